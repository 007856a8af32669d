//! Finds a description's images and makes one of them.

use std::path::{Path, PathBuf};

use glam::UVec2;

use crate::art::compose::{self, Piece};
use crate::formats::files;
use crate::{ArtFrame, Color, Error, Image, Region, Result, Stored};

pub(super) struct Page {
    /// The file that describes it.
    described_in: PathBuf,
    pub image_name: Option<String>,
    pub size: Option<UVec2>,
    pub premultiplied: bool,
    pub frames: Vec<ArtFrame>,
}

impl Page {
    pub fn new(described_in: &Path, image_name: Option<&str>) -> Self {
        let image_name =
            image_name.map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned);
        Self {
            described_in: described_in.to_owned(),
            image_name,
            size: None,
            premultiplied: false,
            frames: Vec::new(),
        }
    }

    /// Descriptions often name a path on the artist's computer, or a file since renamed. So after
    /// the name as given come its last part, and then the description's own name.
    fn candidates(&self, only_page: bool) -> Vec<PathBuf> {
        let beside = |name: &str| files::beside(&self.described_in, name);
        let mut paths = Vec::new();
        if let Some(name) = self.image_name.as_ref().map(|name| name.replace('\\', "/")) {
            paths.extend((!name.starts_with('/') && !name.contains(':')).then(|| beside(&name)));
            let last_part = beside(name.rsplit('/').next().unwrap_or_default());
            paths.extend([last_part.clone(), last_part.with_extension("png")]);
        }
        if only_page || paths.is_empty() {
            let own = &self.described_in;
            paths.extend([own.with_extension("png"), own.with_extension("").with_extension("png")]);
        }
        paths.dedup();
        paths
    }

    /// The first candidate that is of the right size, or else the first that is there.
    fn image(&self, only_page: bool) -> Result<(PathBuf, Image)> {
        let candidates = self.candidates(only_page);
        let mut first = None;
        for path in candidates.iter().filter(|path| files::exists(path)) {
            let found = Image::load(path).map(|image| (path.clone(), image));
            let right = |(_, image): &(_, Image)| {
                self.size.is_none_or(|size| size == image.size())
                    && self.frames.iter().all(|frame| frame.region.fits_in(image.size()))
            };
            if found.as_ref().is_ok_and(right) {
                return found;
            }
            first.get_or_insert(found);
        }
        first.unwrap_or_else(|| {
            let tried: Vec<_> = candidates.iter().map(|path| path.display().to_string()).collect();
            Err(Error::Invalid(format!("its image is missing; looked for {}", tried.join(", "))))
        })
    }
}

/// The pages side by side, with their frames. The images' paths are added to `files`.
pub(super) fn join(pages: Vec<Page>, files: &mut Vec<PathBuf>) -> Result<(Image, Vec<ArtFrame>)> {
    Error::check_limit("the number of pages", pages.len() as u64, 1024)?;
    let (mut images, mut pixels) = (Vec::new(), Image::budget());
    for page in &pages {
        let only_page =
            pages.iter().filter(|other| other.described_in == page.described_in).nth(1).is_none();
        let (path, image) = page.image(only_page)?;
        pixels.spend(image.pixels().len() as u64)?;
        if let Some(outside) = page.frames.iter().find(|frame| !frame.region.fits_in(image.size()))
        {
            let (name, path, UVec2 { x, y }) = (&outside.name, path.display(), image.size());
            return Err(Error::Invalid(format!(
                "frame {name:?} lies outside {path}, which is {x}×{y}"
            )));
        }
        images.push(if page.premultiplied { image.map(Color::unpremultiplied) } else { image });
        files.push(path);
    }
    let (size, corners) = compose::arrange(images.iter().map(Image::size))?;
    let mut frames = Vec::new();
    for (mut page, &corner) in pages.into_iter().zip(&corners) {
        page.frames.iter_mut().for_each(|frame| frame.region.corner += corner);
        frames.append(&mut page.frames);
    }
    if images.len() == 1 {
        return Ok((images.remove(0), frames));
    }
    let piece = |(image, to): (_, UVec2)| {
        let region = Region { corner: UVec2::ZERO, size: Image::size(image) };
        Piece { image, region, stored: Stored::Upright, to }
    };
    let pieces: Vec<_> = images.iter().zip(corners).map(piece).collect();
    Ok((compose::keeping_given_indices(size, &pieces), frames))
}
