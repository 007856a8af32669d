//! A character creator. The body, clothes and hair are separate files, each with a swap of its own,
//! and a `Figure` draws them as one. Use the arrow keys, or click.

#![deny(unsafe_code)]

use palbatch::*;

/// From back to front. Each has a file for each animation, such as `hair-walk.png`.
const PARTS: [&str; 3] = ["body", "clothes", "hair"];
const ANIMATIONS: [&str; 2] = ["walk", "wave"];
/// A file has a row of this many frames for each style.
const STEPS: usize = 4;

// The shades that the files are painted in.
const SKIN_RAMP: [u32; 3] = [0xc98a68, 0xeab48c, 0xf8d0a8];
const CLOTH_RAMP: [u32; 3] = [0x2b3f94, 0x3f63cf, 0x6c95f0];
const HAIR_RAMP: [u32; 3] = [0x6b3220, 0x9c4f2a, 0xcc7d3e];

const PANEL: Rect = Rect::new(168.0, 8.0, 144.0, 164.0);
const PAPER: Color = Color::hex(0xf4ecd8);
const GOLD: Color = Color::hex(0xffd25e);

/// One line of the menu.
struct Setting {
    label: &'static str,
    choices: Choices,
    chosen: usize,
}

enum Choices {
    Names(&'static [&'static str]),
    Colors([u32; 6]),
}

// The settings' places in the menu.
const SKIN: usize = 0;
const HAIRCUT: usize = 1;
const HAIR: usize = 2;
const OUTFIT: usize = 3;
const CLOTH: usize = 4;
const ANIMATION: usize = 5;
const OUTLINE: usize = 6;
const OPACITY: usize = 7;

fn menu() -> [Setting; 8] {
    use Choices::{Colors, Names};
    [
        ("Skin", Colors([0xf2c6a4, 0xdba070, 0xa86e48, 0x74482f, 0x86b45c, 0x9c9ce0]), 1),
        ("Haircut", Names(&["Spiky", "Long", "Ponytail", "Curly"]), 2),
        ("Hair", Colors([0x9c4f2a, 0x3c3450, 0xe0b04c, 0xd0502c, 0xc4c8dc, 0x2fa89c]), 5),
        ("Outfit", Names(&["Tunic", "Robe", "Armour"]), 2),
        ("Cloth", Colors([0x3f63cf, 0xcc3344, 0x35985a, 0x8448b8, 0xe08a2c, 0x4c4c64]), 1),
        ("Move", Names(&["Walk", "Wave"]), 1),
        ("Outline", Names(&["Off", "On"]), 1),
        ("Opacity", Names(&["100%", "75%", "50%", "25%"]), 0),
    ]
    .map(|(label, choices, chosen)| Setting { label, choices, chosen })
}

struct Creator {
    /// For each animation, a sheet for each part.
    sheets: Vec<[Sheet; 3]>,
    /// One for each part. It serves all that part's sheets.
    palettes: [LivePalette; 3],
    menu: [Setting; 8],
    cursor: usize,
    scenery: Sheet,
    panel: NineSlice,
    font: Font,
}

impl Creator {
    fn new(gfx: &mut Frame) -> Result<Self> {
        let mut sheets = Vec::new();
        for animation in ANIMATIONS {
            let [body, clothes, hair] = PARTS.map(|part| {
                let art = Art::load(format!("assets/creator/{part}-{animation}.png"))?;
                gfx.sheet(&art.cut(Grid::new(28, 34))?.with_pivot(Pivot::BOTTOM))
            });
            sheets.push([body?, clothes?, hair?]);
        }
        let [skin, cloth, hair] = PARTS.map(|_| gfx.palette(&Swap::default()));
        let scenery = Art::load("assets/scenery.png")?.cut(Grid::new(448, 128))?;
        let ui = Art::load("assets/brawl/ui.png")?.cut(Grid::new(12, 12))?;
        Ok(Self {
            sheets,
            palettes: [skin?, cloth?, hair?],
            menu: menu(),
            cursor: 0,
            scenery: gfx.sheet(&scenery.with_pivot(Pivot::TOP_LEFT))?,
            panel: gfx.nine_slice(&ui, 1, Some(Region::new(4, 4, 4, 4)))?,
            font: Font::load("assets/pixel.fnt")?,
        })
    }

    /// Moves each part's ramp to the colour that is chosen for it.
    fn dye(&self, gfx: &mut Graphics) -> Result<()> {
        let dyes = [(SKIN_RAMP, SKIN), (CLOTH_RAMP, CLOTH), (HAIR_RAMP, HAIR)];
        for (palette, (ramp, setting)) in self.palettes.iter().zip(dyes) {
            if let Setting { choices: Choices::Colors(colors), chosen, .. } = self.menu[setting] {
                let swap = Swap::dye(&ramp.map(Color::hex), Color::hex(colors[chosen]));
                gfx.set_palette(palette, &swap)?;
            }
        }
        Ok(())
    }

    /// The hero's sprites, from back to front.
    fn parts(&self, time: f64) -> [Sprite; 3] {
        let sheets = &self.sheets[self.menu[ANIMATION].chosen];
        let styles = [0, self.menu[OUTFIT].chosen, self.menu[HAIRCUT].chosen];
        let step = (time * 6.0) as usize % STEPS;
        [0, 1, 2].map(|i| sheets[i].sprite(styles[i] * STEPS + step).palette(&self.palettes[i]))
    }

    fn draw_hero(&self, frame: &mut Frame, time: f64) {
        let parts = self.parts(time);
        let outline = (self.menu[OUTLINE].chosen == 1).then_some(PAPER);
        let opacity = 1.0 - 0.25 * self.menu[OPACITY].chosen as f32;
        frame
            .draw(Figure::new(parts).at(112.0, 158.0).scale(3.0).outline(outline).opacity(opacity));

        // Beside it, each part by itself.
        for (i, part) in parts.into_iter().rev().enumerate() {
            let top = 8.0 + 56.0 * i as f32;
            self.panel.sprites(8.0, top, 46.0, 52.0).for_each(|piece| frame.draw(piece));
            frame.draw(part.at(31.0, top + 38.0));
            frame.draw(self.text(PARTS[2 - i]).pivot(Pivot::TOP).at(31.0, top + 39.0));
        }
    }

    fn draw_menu(&self, frame: &mut Frame) {
        self.panel.sprites_in(PANEL).for_each(|piece| frame.draw(piece));
        let title = self.text("New hero").size(16.0).color(GOLD);
        frame.draw(title.pivot(Pivot::TOP).at(PANEL.center().x, 14.0));
        for (line, setting) in self.menu.iter().enumerate() {
            let (area, color) = (line_area(line), if line == self.cursor { GOLD } else { PAPER });
            if line == self.cursor {
                frame.draw(Sprite::from(area).opacity(0.12));
            }
            frame.draw(self.text(setting.label).color(color).position(area.min + vec2(4.0, 4.0)));
            match setting.choices {
                Choices::Names(names) => {
                    let words = ["<", names[setting.chosen], ">"];
                    for (word, x) in words.into_iter().zip([57.0, 89.0, 121.0]) {
                        let word = self.text(word).color(color).pivot(Pivot::TOP);
                        frame.draw(word.position(area.min + vec2(x, 4.0)));
                    }
                }
                Choices::Colors(colors) => {
                    for (i, color) in colors.into_iter().enumerate() {
                        if i == setting.chosen {
                            frame.draw(Sprite::from(swatch_area(line, i).grow(Vec2::ONE)));
                        }
                        frame.draw(Sprite::from(swatch_area(line, i)).tint(Color::hex(color)));
                    }
                }
            }
        }
    }

    fn text<'a>(&'a self, words: &'a str) -> Text<'a> {
        Text::new(words).font(&self.font).size(8.0).color(PAPER)
    }

    fn click(&mut self, point: Vec2) {
        let Some(line) = (0..self.menu.len()).find(|&line| line_area(line).contains(point)) else {
            return;
        };
        self.cursor = line;
        let setting = &mut self.menu[line];
        let swatch = (0..setting.count()).find(|&i| swatch_area(line, i).contains(point));
        match setting.choices {
            Choices::Colors(_) => setting.chosen = swatch.unwrap_or(setting.chosen),
            Choices::Names(_) => {
                let on_left_arrow = swatch == Some(0);
                setting.chosen =
                    turn(setting.chosen, setting.count(), on_left_arrow, !on_left_arrow);
            }
        }
    }
}

impl Game for Creator {
    fn update(&mut self, app: &mut App) {
        let [up, down, left, right] =
            [Key::Up, Key::Down, Key::Left, Key::Right].map(|key| app.input.keys.pressed(key));
        self.cursor = turn(self.cursor, self.menu.len(), up, down);
        let setting = &mut self.menu[self.cursor];
        setting.chosen = turn(setting.chosen, setting.count(), left, right);
        if app.input.mouse.pressed(MouseButton::Left) {
            self.click(app.input.pointer);
        }
    }

    fn draw(&mut self, frame: &mut Frame, app: &mut App) {
        self.dye(frame).expect("the palettes were made by this renderer");
        // The sky, the mountains, the hills and the ground.
        for (strip, top) in [0.0, 14.0, 14.0, 142.0].into_iter().enumerate() {
            frame.draw(self.scenery.sprite(strip).flip_x(true).at(444.0, top));
        }
        self.draw_hero(frame, app.time);
        self.draw_menu(frame);
    }
}

impl Setting {
    fn count(&self) -> usize {
        match self.choices {
            Choices::Names(names) => names.len(),
            Choices::Colors(colors) => colors.len(),
        }
    }
}

/// Steps back or on among `count` things, going round at the ends.
fn turn(index: usize, count: usize, back: bool, on: bool) -> usize {
    (index + count + usize::from(on) - usize::from(back)) % count
}

fn line_area(line: usize) -> Rect {
    Rect::new(PANEL.min.x + 6.0, 37.0 + 16.0 * line as f32, PANEL.size().x - 12.0, 16.0)
}

fn swatch_area(line: usize, swatch: usize) -> Rect {
    Rect::new(52.0 + 13.0 * swatch as f32, 3.0, 10.0, 10.0).translate(line_area(line).min)
}

fn main() -> Result<()> {
    run(Window::new("Creator").pixels(320, 180), Creator::new)
}
