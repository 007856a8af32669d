use palbatch::*;

/// A name, a row of the sheet, and the colours of skin, cloth and trim.
pub type Costume = (&'static str, usize, [u32; 3]);

pub const COSTUMES: [Costume; 5] = [
    ("Sir Azure", 0, [0xc2987a, 0x355bc2, 0xc2a735]),
    ("Dame Ember", 0, [0x8a5a3c, 0xc22f3a, 0xb4bccc]),
    ("Wren", 2, [0xc2987a, 0x2f9e5a, 0xc86428]),
    ("Old Snow", 1, [0xd8a088, 0x7a48c8, 0xd8d8e0]),
    ("Brokk", 3, [0xc2987a, 0x607088, 0xd88820]),
];

/// Each is tougher than the last.
pub const ENEMIES: [Costume; 4] = [
    ("goblin", 2, [0x6fa04a, 0x6a4028, 0x303840]),
    ("drowned", 3, [0x68a0a8, 0x28485a, 0x3a7850]),
    ("warlock", 1, [0xa090b8, 0x801838, 0x282030]),
    ("shade", 0, [0xc03030, 0x201830, 0x484060]),
];

/// Entries of `tiles.png`.
const WATER: Cycle = Cycle { range: 2..8, speed: 5.0 };
const FLAMES: std::ops::Range<usize> = 21..23;
const NIGHT: Color = Color::hex(0x6058a8);
const SUNSET: Color = Color::hex(0xffb488);

/// A palette that follows the light.
pub struct Lit {
    pub live: LivePalette,
    day: Palette,
}

pub struct Assets {
    pub people: Sheet,
    pub heroes: Vec<Lit>,
    pub enemies: Vec<Lit>,
    pub island: TileMap,
    land: Lit,
    pub heart: Sheet,
    pub panel: NineSlice,
    pub font: Font,
    pub theme: Sound,
    pub swing: Sound,
    pub hit: Sound,
    pub hurt: Sound,
}

impl Lit {
    fn new(gfx: &mut Graphics, day: Palette) -> Result<Self> {
        Ok(Self { live: gfx.palette(&day)?, day })
    }
}

impl Assets {
    pub fn load(gfx: &mut Frame) -> Result<Self> {
        let people = gfx.sheet(&Art::load("assets/heroes.png")?.cut(Grid::new(20, 26))?)?;
        let own = people.palette()?;
        let mut dress = |(_, _, colors): &Costume| {
            let ramps = own.get(2..).unwrap_or_default().chunks(3).zip(colors);
            let swap = ramps.fold(Swap::default(), |all, (ramp, &color)| {
                all + Swap::dye(ramp, Color::hex(color))
            });
            Lit::new(gfx, own.apply(&swap))
        };
        let heroes = COSTUMES.iter().map(&mut dress).collect::<Result<_>>()?;
        let enemies = ENEMIES.iter().map(&mut dress).collect::<Result<_>>()?;

        let mut island = gfx.tile_map(Map::load("assets/brawl/island.tmx")?)?;
        let land = Lit::new(gfx, island.art[0].image().palette()?.clone())?;
        island.set_coloring(0, &land.live);

        let ui = Art::load("assets/brawl/ui.png")?.cut(Grid::new(12, 12))?;
        let sound = |name| Sound::load(format!("assets/brawl/{name}.wav"));
        Ok(Self {
            heart: gfx.sheet(&ui)?,
            panel: gfx.nine_slice(&ui, 1, Some(Region::new(4, 4, 4, 4)))?,
            font: Font::load("assets/pixel.fnt")?,
            theme: sound("theme")?,
            swing: sound("swing")?,
            hit: sound("hit")?,
            hurt: sound("hurt")?,
            people,
            heroes,
            enemies,
            island,
            land,
        })
    }

    /// Moves the water, and takes every palette from day, at 0, through sunset to night, at 1.
    pub fn light(&self, gfx: &mut Graphics, dusk: f32, time: f64) {
        let light = Color::WHITE.lerp(SUNSET, dusk * 2.0).lerp(NIGHT, dusk * 2.0 - 1.0);
        let land = self.land.day.map(|color| color.multiply(light)).cycle(&[WATER], time);
        let land = FLAMES
            .zip(self.land.day.iter().skip(FLAMES.start))
            .fold(land, |land, (i, &flame)| land.swap_index(i, flame));
        // These are the palettes' own lengths, which fitted when they were made.
        let _ = gfx.set_palette(&self.land.live, &land);
        // People stay a little brighter, so that the fight can be read.
        let light = light.lerp(Color::WHITE, 0.45);
        for lit in self.heroes.iter().chain(&self.enemies) {
            let _ = gfx.set_palette(&lit.live, &lit.day.map(|color| color.multiply(light)));
        }
    }
}
