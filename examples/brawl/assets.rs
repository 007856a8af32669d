use palbatch::*;

use crate::light;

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

pub struct Assets {
    pub people: Sheet,
    pub heroes: Vec<LivePalette>,
    pub enemies: Vec<LivePalette>,
    pub island: TileMap,
    land: LivePalette,
    pub lighting: Lighting,
    pub torches: Vec<Vec2>,
    pub heart: Sheet,
    pub panel: NineSlice,
    pub font: Font,
    pub theme: Sound,
    pub swing: Sound,
    pub hit: Sound,
    pub hurt: Sound,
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
            gfx.palette(&own.apply(&swap))
        };
        let heroes = COSTUMES.iter().map(&mut dress).collect::<Result<_>>()?;
        let enemies = ENEMIES.iter().map(&mut dress).collect::<Result<_>>()?;

        let mut island = gfx.tile_map(Map::load("assets/brawl/island.tmx")?)?;
        let land = gfx.palette(island.art[0].image().palette()?)?;
        island.set_coloring(0, &land);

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
            lighting: gfx.lighting(&LightTable::load("assets/brawl/light.png")?)?.dither(0.5),
            torches: light::torches(&island),
            people,
            heroes,
            enemies,
            island,
            land,
        })
    }

    pub fn move_water(&self, gfx: &mut Graphics, time: f64) -> Result<()> {
        gfx.set_palette(&self.land, &self.island.art[0].image().palette()?.cycle(&[WATER], time))
    }
}
