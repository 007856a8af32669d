use glam::{Vec3, Vec3Swizzles};

use super::Image;
use crate::color::Perceived;
use crate::{Color, Error, Palette, Result};

/// How much of a colour's own hue is lost for each unit of the light's saturation.
const WASH: f32 = 2.5;

/// What each of a game's colours becomes at each level of light, for a
/// [`Lighting`](crate::Lighting).
///
/// Its first row lists the colours, as they are in full light, and each later row is darker. As a
/// file, it is a PNG of those rows.
///
/// ```
/// # use palbatch::*;
/// let colors = [0xfff0a0, 0x78c45c, 0x2f6f3c, 0x29366f, 0x1a1c2c].map(Color::hex);
/// let table = LightTable::derive(&colors, 6, &[Color::hex(0x202050)])?.glow(&colors[..1]);
/// assert_eq!(table.rows()[5][0], colors[0]);
/// assert_eq!(table.rows()[5][2], colors[4]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct LightTable {
    rows: Vec<Palette>,
}

impl LightTable {
    /// The most levels: one for each grey that a light can be.
    pub const MAX_LEVELS: usize = 256;

    /// A table from its rows, brightest first. They must all be as long as the first.
    pub fn new(rows: Vec<Palette>) -> Result<Self> {
        check(rows.first().map_or(&[], |colors| colors), rows.len())?;
        if rows.iter().any(|row| row.len() != rows[0].len()) {
            return Err(Error::invalid("each row of a light table must be as long as the first"));
        }
        Ok(Self { rows })
    }

    /// Works out a table of `levels` rows that holds only `colors`.
    ///
    /// From row to row, the light fades evenly from white through each colour of `fade`. So
    /// `&[Color::BLACK]` is plain darkness, a dark blue makes shadows lean to blue, and an orange
    /// before that gives a sunset. Each entry is the colour that is nearest in Oklab to how it would
    /// look in that light, and is never lighter than in the row above.
    pub fn derive(colors: &[Color], levels: usize, fade: &[Color]) -> Result<Self> {
        check(colors, levels)?;
        if fade.is_empty() {
            return Err(Error::invalid("a light table needs a colour to fade to, such as black"));
        }
        let oklab = |color: Color| Perceived::from(color).0;
        let visible = colors.iter().filter(|color| color.a != 0);
        let choices = Vec::from_iter(visible.map(|&color| (color, oklab(color))));
        let stops = Vec::from_iter([Color::WHITE].iter().chain(fade).map(|&stop| oklab(stop)));

        let mut rows = vec![Palette::from(colors.to_vec())];
        for level in 1..levels {
            let along = (level * fade.len()) as f32 / (levels - 1) as f32;
            let stop = (along as usize).min(fade.len() - 1);
            let light = stops[stop].lerp(stops[stop + 1], along - stop as f32);
            let shade = |(&own, &above): (&Color, &Color)| {
                let (wanted, lightest) = (in_light(oklab(own), light), oklab(above).x);
                let allowed = choices.iter().filter(|choice| own.a != 0 && choice.1.x <= lightest);
                let gap = |choice: &(Color, Vec3)| choice.1.distance_squared(wanted);
                let nearest = allowed.min_by(|a, b| gap(a).total_cmp(&gap(b)));
                nearest.map_or(own, |choice| choice.0.with_alpha(own.a))
            };
            rows.push(colors.iter().zip(rows[level - 1].iter()).map(shade).collect());
        }
        Ok(Self { rows })
    }

    /// Makes `colors` glow in the dark: they stay as they are at every level. One that the table
    /// lacks stands for its nearest, as it does in a lit picture.
    #[must_use = "this returns the changed table"]
    pub fn glow(mut self, colors: &[Color]) -> Self {
        for &color in colors.iter().filter(|color| color.a != 0) {
            if let Some(index) = self.colors().nearest(color) {
                let own = self.colors()[index];
                self.rows.iter_mut().for_each(|row| row[index] = own);
            }
        }
        self
    }

    /// The colours in full light: the first row.
    pub fn colors(&self) -> &Palette {
        &self.rows[0]
    }

    /// A row for each level, brightest first.
    pub fn rows(&self) -> &[Palette] {
        &self.rows
    }

    /// A pixel for each entry. Columns past the last colour are transparent.
    pub(crate) fn to_image(&self, width: usize) -> Image {
        Image::from_fn(width as u32, self.rows.len() as u32, |x, y| {
            self.rows[y as usize].get(x as usize).copied().unwrap_or(Color::TRANSPARENT)
        })
    }
}

fn check(colors: &[Color], levels: usize) -> Result<()> {
    if levels < 2 {
        return Err(Error::invalid("a light table needs at least two rows: full light and dark"));
    }
    if colors.iter().all(|color| color.a == 0) {
        return Err(Error::invalid("a light table's first row lists colours, but this has none"));
    }
    let (most_levels, most_colors) = (LightTable::MAX_LEVELS as u64, Palette::MAX_LEN as u64);
    Error::check_limit("the light table's number of levels", levels as u64, most_levels)?;
    Error::check_limit("the light table's number of colours", colors.len() as u64, most_colors)
}

/// How `color` looks in `light`, all in Oklab. The lightnesses multiply, and each one's hue counts
/// for as much as the other is light. A strongly coloured light also washes out the colour's own hue,
/// or grass by a fire would be mud.
fn in_light(color: Vec3, light: Vec3) -> Vec3 {
    let [black, white] = [Color::BLACK, Color::WHITE].map(|color| Perceived::from(color).0.x);
    let share = |of: Vec3| (of.x - black) / (white - black);
    let own_hue = (1.0 - WASH * light.yz().length() / light.x).max(0.0);
    let tone = color.yz() * share(light) * own_hue + light.yz() * share(color);
    Vec3::new(black + (color.x - black) * share(light), tone.x, tone.y)
}
