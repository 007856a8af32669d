//! The five ways to give each character its own colours, shared by the demo and the benchmark.

use std::fmt;

use clap::ValueEnum;
use palbatch::{Art, Color, Graphics, Image, LivePalette, Result, Sheet, Sprite};

/// The most characters that the commands accept.
pub const MAX_CHARACTERS: i64 = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Method {
    /// One colour over the whole sprite: the reference for speed
    Tint,
    /// Three white sprites stacked, each tinted
    Layers,
    /// A recoloured texture for each costume
    Baked,
    /// Three 3:3:2 colours in the vertex colour
    Mask,
    /// A palette for each costume
    Indexed,
}

impl Method {
    pub fn sprites_per_character(self) -> usize {
        if self == Self::Layers { 3 } else { 1 }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// The colours of a character's three parts.
pub type Costume = [Color; 3];

/// What one method needs on the GPU to show some art in some costumes.
pub struct Wardrobe {
    method: Method,
    costumes: Vec<Costume>,
    sheets: Vec<Sheet>,
    palettes: Vec<LivePalette>,
    /// The texture memory that the method cannot do without.
    pub bytes: u64,
}

impl Wardrobe {
    /// `parts` are the art's own three colours, which each costume replaces.
    pub fn new(
        gfx: &mut Graphics,
        method: Method,
        (art, parts): (&Art, Costume),
        costumes: &[Costume],
    ) -> Result<Self> {
        let mask = art.image().to_mask(parts);
        let repaint = |paint: &dyn Fn(Color) -> Color| art.with_image(mask.map(paint));
        let mut palettes = Vec::new();
        let sheets = match method {
            Method::Tint => vec![gfx.sheet(&repaint(&|texel| dress(texel, [Color::WHITE; 3]))?)?],
            Method::Mask => vec![gfx.sheet(&art.with_image(mask.clone())?)?],
            Method::Layers => (0..3)
                .map(|part| gfx.sheet(&repaint(&|texel| layer(texel, part))?))
                .collect::<Result<_>>()?,
            Method::Baked => costumes
                .iter()
                .map(|&costume| gfx.sheet_apart(&repaint(&|texel| dress(texel, costume))?))
                .collect::<Result<_>>()?,
            Method::Indexed => {
                let own = art.image().palette()?;
                let entries = Image::new(own.len() as u32, 1, own.to_vec())?.to_mask(parts);
                for &costume in costumes {
                    palettes
                        .push(gfx.palette(entries.map(|entry| dress(entry, costume)).pixels())?);
                }
                vec![gfx.sheet(art)?]
            }
        };
        let texels = sheets.len() * mask.pixels().len() + palettes.len() * 256;
        Ok(Self { method, costumes: costumes.to_vec(), sheets, palettes, bytes: 4 * texels as u64 })
    }

    /// The sprites of one character, bottom first. Costumes count round again past the last.
    pub fn sprites(&self, costume: usize) -> impl Iterator<Item = Sprite> {
        let costume = costume % self.costumes.len();
        let colors = self.costumes[costume];
        (0..self.method.sprites_per_character()).map(move |part| {
            let sprite = self.sheet(costume, part).sprite(0);
            match self.method {
                Method::Tint => sprite.tint(colors[1]),
                Method::Layers => sprite.tint(colors[part]),
                Method::Baked => sprite,
                Method::Mask => sprite.mask(colors),
                Method::Indexed => sprite.palette(&self.palettes[costume]),
            }
        })
    }

    pub fn sheet(&self, costume: usize, part: usize) -> &Sheet {
        match self.method {
            Method::Baked => &self.sheets[costume % self.sheets.len()],
            _ => &self.sheets[part],
        }
    }
}

/// The part that a mask's texel belongs to, and how bright it is. Outlines go with the first.
fn part_and_shade(texel: Color) -> (usize, u8) {
    let shades = [texel.r, texel.g, texel.b];
    let part = shades.iter().position(|&shade| shade > 0).unwrap_or(0);
    (part, shades[part])
}

fn dress(texel: Color, costume: Costume) -> Color {
    let (part, shade) = part_and_shade(texel);
    costume[part].multiply(Color::rgba(shade, shade, shade, texel.a))
}

fn layer(texel: Color, part: usize) -> Color {
    if part_and_shade(texel).0 == part {
        dress(texel, [Color::WHITE; 3])
    } else {
        Color::TRANSPARENT
    }
}
