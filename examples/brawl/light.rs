//! Dusk and torches. Light is drawn in greys, and `assets/brawl/light.png` turns it into colours:
//! its rows go from day through gold and rose to night.

use palbatch::*;

/// These two are the same in every row, so they glow.
pub const FLAME: Color = Color::hex(0xfff0a0);
pub const MAGIC: Color = Color::hex(0xc8a8ff);

/// The steps between the table's rows, and how light it is at night and next to a fire.
const STEPS: f32 = 8.0;
const MOONLIGHT: f32 = 1.0 / STEPS;
const FIRELIGHT: f32 = 6.0 / STEPS;
/// How far a torch's light reaches.
const REACH: f32 = 76.0;
/// Night crosses the island from the east, and this much of the world lies between it and day.
const TWILIGHT: f32 = 520.0;
const FIREFLIES: usize = 48;

/// The light at one moment.
pub struct Evening {
    /// It is night to the east of this.
    night: f32,
    torches: Vec<Vec2>,
    pub fireflies: Vec<Vec2>,
    time: f32,
}

/// The middle of each torch, which is any tile that is animated.
pub fn torches(map: &Map) -> Vec<Vec2> {
    let (cells, size) = (map.cell_at(map.bounds[1]), map.cell_size.as_vec2());
    let middle = |i| (ivec2(i % cells.x, i / cells.x).as_vec2() + 0.5) * size;
    let burns = |&point: &Vec2| map.kinds_at(point).any(|kind| kind.animation.is_some());
    (0..cells.x * cells.y).map(middle).filter(burns).collect()
}

impl Evening {
    /// `dusk` goes from 0 to 1.
    pub fn new(size: Vec2, torches: &[Vec2], dusk: f32, time: f32) -> Self {
        let night = (size.x + TWILIGHT) * (1.0 - dusk);
        let mut random = fastrand::Rng::with_seed(3);
        let firefly = |_| {
            let home = size * (0.15 + 0.7 * vec2(random.f32(), random.f32()));
            let phase = time + 100.0 * random.f32();
            (home + 14.0 * vec2((0.7 * phase).sin(), (0.45 * phase).cos())).round()
        };
        let fireflies = (0..FIREFLIES).map(firefly).filter(|at| at.x > night).collect();
        Self { night, torches: torches.to_vec(), fireflies, time }
    }

    /// A round pool of firelight. Under the sky's light it comes to `FIRELIGHT`, and never to day.
    pub fn fire(&self, center: Vec2, radius: f32, strength: f32) -> Circle {
        let sky = self.sky_at(center.x);
        let middle = grey((FIRELIGHT - sky) / (1.0 - sky).max(0.01));
        Circle::new(center, radius).gradient(faded(middle, strength), Color::TRANSPARENT)
    }

    /// Draws the rest of the lights, for figures that stand on the ground and may be flashing.
    pub fn draw(&self, frame: &mut Frame, figures: &[(Sprite, bool)]) {
        for &firefly in &self.fireflies {
            frame.draw(self.fire(firefly, 7.0, 0.4));
        }
        for &torch in &self.torches {
            let phase = self.time + torch.x + 0.3 * torch.y;
            let flicker = 2.0 * (9.0 * phase).sin() + (23.0 * phase).sin();
            frame.draw(self.fire(torch, REACH + flicker, 1.0));
        }
        for &torch in &self.torches {
            figures.iter().for_each(|&(figure, _)| frame.draw(cast_shadow(torch, figure)));
        }
        // The sky comes after those shadows, so that they take away only the fires' light.
        self.draw_sky(frame);
        for &(figure, _) in figures {
            let underfoot = figure.stretch(1.0, 0.2).position(figure.position + 2.0 * Vec2::Y);
            frame.draw(underfoot.tint(Color::BLACK).opacity(0.7));
        }
        // A figure takes one whole row, so that no dither or shadow crawls over it. That is never
        // a dark one, so that the fight can be read.
        for &(figure, flashing) in figures {
            let fire: f32 = self.torches.iter().map(|&own| strength(own, figure.position)).sum();
            let light = self.sky_at(figure.position.x).max(0.45 + 0.4 * fire) + f32::from(flashing);
            frame.draw(figure.flash(grey((light * STEPS).round() / STEPS), 1.0));
        }
    }

    fn sky_at(&self, x: f32) -> f32 {
        MOONLIGHT + (1.0 - MOONLIGHT) * ((self.night - x) / TWILIGHT).clamp(0.0, 1.0)
    }

    /// Day, twilight and night, side by side.
    fn draw_sky(&self, frame: &mut Frame) {
        let [start, end] = frame.visible();
        let edges = [start.x, self.night - TWILIGHT, self.night, end.x];
        for pair in edges.map(|x| x.clamp(start.x, end.x)).windows(2) {
            let [west, east] = [pair[0], pair[1]].map(|x| faded(Color::WHITE, self.sky_at(x)));
            let band = Quad::rect(pair[0], start.y, pair[1] - pair[0], end.y - start.y);
            frame.draw(band.colors([west, east, east, west]));
        }
    }
}

/// How much of a torch's light reaches a point, from 0 to 1.
fn strength(torch: Vec2, point: Vec2) -> f32 {
    (1.0 - torch.distance(point) / REACH).max(0.0)
}

/// The shape of a figure, laid on the ground from its feet and away from a torch.
fn cast_shadow(torch: Vec2, figure: Sprite) -> Quad {
    let (feet, away) = (figure.position, (figure.position - torch).normalize_or(Vec2::Y));
    let (head, side) = (feet + 44.0 * away, 9.0 * away.perp());
    let corners = [head - 1.5 * side, head + 1.5 * side, feet + side, feet - side];
    let dark = (3.0 * strength(torch, feet)).min(0.8);
    let [far, near] = [0.6 * dark, dark].map(|opacity| faded(Color::BLACK, opacity));
    Quad::new(corners).frame(figure.frame).gradient(far, near)
}

fn grey(light: f32) -> Color {
    Color::BLACK.lerp(Color::WHITE, light)
}

fn faded(color: Color, opacity: f32) -> Color {
    color.with_alpha((opacity * 255.0).round() as u8)
}
