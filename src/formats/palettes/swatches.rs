//! Adobe Swatch Exchange, which shares the extension `.ase` with Aseprite. It is big-endian.

use glam::{Mat3, Vec3};

use crate::formats::bytes::Reader;
use crate::{Color, Palette, Result};

pub(super) fn decode(bytes: &[u8]) -> Result<Palette> {
    let mut reader = Reader::new(bytes);
    reader.take(8)?;
    let mut colors = Vec::new();
    for _ in 0..reader.u32()?.swap_bytes() {
        let (kind, len) = (reader.u16()?.swap_bytes(), reader.u32()?.swap_bytes());
        let block = reader.take(len as usize)?;
        // The other blocks open and close groups.
        if kind == 1 {
            colors.push(swatch(block)?);
        }
    }
    Ok(colors.into())
}

fn swatch(mut block: Reader) -> Result<Color> {
    let name_len = block.u16()?.swap_bytes();
    block.take(2 * usize::from(name_len))?;
    let model = block.array()?.map(|letter: u8| letter.to_ascii_uppercase());
    let mut next = || block.array().map(f32::from_be_bytes);
    let rgb = match &model {
        b"RGB " => Vec3::new(next()?, next()?, next()?),
        b"GRAY" => Vec3::splat(next()?),
        // The file has no profile for its inks, so this is the plain conversion.
        b"CMYK" => (1.0 - Vec3::new(next()?, next()?, next()?)) * (1.0 - next()?),
        b"LAB " => return Ok(from_lab(next()? * 100.0, next()?, next()?)),
        _ => return Err(block.error("a swatch has an unknown colour model")),
    };
    let [r, g, b] = rgb.to_array().map(Color::byte);
    Ok(Color::rgb(r, g, b))
}

/// CIELAB under D50, as Adobe has it.
fn from_lab(l: f32, a: f32, b: f32) -> Color {
    const WHITE: Vec3 = Vec3::new(0.9642, 1.0, 0.8252);
    const XYZ_TO_SRGB: Mat3 = Mat3::from_cols_array(&[
        3.1339, -0.9788, 0.0719, -1.6169, 1.9161, -0.2290, -0.4906, 0.0335, 1.4052,
    ]);
    let uncompress =
        |t: f32| if t > 6.0 / 29.0 { t * t * t } else { (t - 4.0 / 29.0) * 108.0 / 841.0 };
    let xyz = ((l + 16.0) / 116.0 + Vec3::new(a / 500.0, 0.0, -b / 200.0)).map(uncompress) * WHITE;
    let [r, g, b] = (XYZ_TO_SRGB * xyz).to_array().map(fast_srgb8::f32_to_srgb8);
    Color::rgb(r, g, b)
}
