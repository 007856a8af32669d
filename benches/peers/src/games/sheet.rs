//! Puts all the art on one sheet, so that walkers and translucent colours share a palette, as they
//! do in a real atlas.

use palbatch::{Art, ArtFrame, Color, Error, Image, Region, Result, UVec2};

use super::art;

pub const SHADOW: usize = 0;
pub const GLOW: usize = 1;
pub const BALL: usize = 2;
/// The walkers are all the frames from here on.
pub const FIRST_WALKER: usize = 3;

/// Lays the frames out untrimmed, in a square grid. Empty cells among `walkers` are left out.
pub fn assemble(mut walkers: Vec<Image>) -> Result<Art> {
    walkers.retain(|walker| walker.pixels().iter().any(|pixel| pixel.a > 0));
    let Some(walker_height) = walkers.first().map(|walker| walker.size().y) else {
        return Err(Error::Invalid("the sheet has no visible pixel".into()));
    };
    let mut pictures = vec![art::shadow(), art::glow(), art::ball()];
    pictures.extend(walkers);

    let cell = pictures.iter().map(Image::size).fold(UVec2::ONE, UVec2::max);
    let columns = (pictures.len() as f32).sqrt().ceil() as u32;
    let size = cell * UVec2::new(columns, (pictures.len() as u32).div_ceil(columns));
    let mut pixels = vec![Color::TRANSPARENT; size.x as usize * size.y as usize];
    let mut frames = Vec::new();
    for (picture, i) in pictures.iter().zip(0..) {
        let corner = cell * UVec2::new(i % columns, i / columns);
        for at in points(picture.size()) {
            let (color, place) = (picture[at.into()], corner + at);
            if color.a > 0 {
                pixels[(place.y * size.x + place.x) as usize] = color;
            }
        }
        frames.push(ArtFrame::new(Region { corner, size: picture.size() }));
    }
    // A shadow has its walker's position, so its pivot makes the bottoms of their cells meet.
    frames[SHADOW].pivot.y = frames[SHADOW].size.y as f32 - walker_height as f32 / 2.0;

    let image = Image::new(size.x, size.y, pixels)?;
    if let Err(error) = image.palette() {
        return Err(Error::Invalid(format!("with the shadow, the glow and the ball, {error}")));
    }
    Art::new(image, frames)
}

/// The same art with each frame cut to its visible box, as a texture packer would leave it.
pub fn trimmed(art: &Art) -> Result<Art> {
    let trim = |whole: &ArtFrame| {
        let region = visible_box(art.image(), whole.region);
        let mut frame = ArtFrame::trimmed(region, region.corner - whole.region.corner, whole.size);
        frame.pivot = whole.pivot;
        frame
    };
    Art::new(art.image().clone(), art.frames().iter().map(trim).collect())
}

/// The box around the visible pixels of `region`, which must have some.
pub fn visible_box(image: &Image, region: Region) -> Region {
    let (mut least, mut greatest) = (UVec2::MAX, UVec2::ZERO);
    for at in points(region.size).map(|at| region.corner + at) {
        if image[at.into()].a > 0 {
            least = least.min(at);
            greatest = greatest.max(at);
        }
    }
    Region { corner: least, size: greatest - least + 1 }
}

fn points(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)))
}
