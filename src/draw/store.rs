//! Puts art into the atlas and takes it out again.

use glam::UVec2;
use slab::Slab;

use crate::art::{Atlas, Space};
use crate::batch::{Catalog, Core, FrameInfo, Place};
use crate::gpu::Textures;
use crate::{Art, ArtFrame, Color, FrameId, Image, Region, Result, Surface};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Placement {
    /// On a shared page, with a second copy as indices if it can be swapped.
    Swappable,
    /// On a shared page.
    Plain,
    /// On a texture of its own.
    Apart,
}

struct Entry {
    frames: Vec<FrameId>,
    spaces: Vec<Space>,
}

pub(super) struct SheetStore {
    atlas: Atlas,
    entries: Slab<Entry>,
}

impl SheetStore {
    /// Starts the first page with the white pixel, and says where that is. It counts as sheet 0.
    pub fn new(max_side: u32, textures: &mut Textures) -> Result<(Self, Place)> {
        let mut sheets = Self { atlas: Atlas::new(max_side), entries: Slab::new() };
        let space = sheets.atlas.allocate(UVec2::ONE)?;
        sheets.paint(textures, space, UVec2::ONE, vec![Color::WHITE]);
        sheets.entries.insert(Entry { frames: Vec::new(), spaces: vec![space] });
        Ok((sheets, place(space, UVec2::ZERO)))
    }

    /// Returns the new sheet's number and its frames.
    pub fn add(
        &mut self,
        art: &Art,
        placement: Placement,
        catalog: &mut Catalog,
        textures: &mut Textures,
    ) -> Result<(usize, &[FrameId])> {
        catalog.check_room_for_frames(art.frames().len())?;
        let (image, size) = (art.image(), art.image().size());
        let colors = match placement {
            Placement::Apart => self.atlas.allocate_page(size)?,
            _ => self.atlas.allocate(size)?,
        };
        let mut texels = image.pixels().to_vec();
        Color::premultiply_all(&mut texels);
        self.paint(textures, colors, size, texels);

        let mut indices = None;
        if let Some(texels) =
            (placement == Placement::Swappable).then(|| index_texels(image)).flatten()
        {
            let space = self.atlas.allocate(size).inspect_err(|_| self.free(textures, colors))?;
            self.paint(textures, space, size, texels);
            indices = Some(space);
        }

        let sheet = self.entries.vacant_key();
        let all_hard = Color::all_hard(image.pixels());
        let entries = indices.and_then(|_| image.palette().ok()).map_or(&[][..], |own| own);
        let register = |frame: &ArtFrame| {
            let info = FrameInfo {
                colors: place(colors, frame.region.corner),
                indices: indices.map(|space| place(space, frame.region.corner)),
                hard: all_hard || image.rows(frame.region).all(Color::all_hard),
                core: Core::of(image, frame.region, entries),
                sheet: sheet as u32,
                ..FrameInfo::of(frame)
            };
            let id = catalog.add_frame(info);
            textures.set_frame(id, &info);
            id
        };
        let frames = art.frames().iter().map(register).collect();
        self.entries
            .insert(Entry { frames, spaces: [colors].into_iter().chain(indices).collect() });
        Ok((sheet, &self.entries[sheet].frames))
    }

    /// Like [`add`](Self::add), for a page that `create` makes for drawing into.
    pub fn add_target(
        &mut self,
        frame: &ArtFrame,
        catalog: &mut Catalog,
        textures: &mut Textures,
        create: impl FnOnce(&mut Textures, u16) -> Result<Surface>,
    ) -> Result<(usize, FrameId, Surface)> {
        catalog.check_room_for_frames(1)?;
        let space = self.atlas.allocate_page(frame.size)?;
        let surface = create(textures, space.page).inspect_err(|_| self.free(textures, space))?;
        let sheet = self.entries.vacant_key();
        let info = FrameInfo {
            colors: place(space, UVec2::ZERO),
            sheet: sheet as u32,
            ..FrameInfo::of(frame)
        };
        let id = catalog.add_frame(info);
        textures.set_frame(id, &info);
        self.entries.insert(Entry { frames: vec![id], spaces: vec![space] });
        Ok((sheet, id, surface))
    }

    pub fn remove(&mut self, sheet: usize, catalog: &mut Catalog, textures: &mut Textures) {
        let Entry { frames, spaces } = self.entries.remove(sheet);
        frames.into_iter().for_each(|id| catalog.remove_frame(id));
        spaces.into_iter().for_each(|space| self.free(textures, space));
    }

    fn paint(&self, textures: &mut Textures, space: Space, size: UVec2, texels: Vec<Color>) {
        let region = Region { corner: space.corner, size };
        textures.paint(space.page, self.atlas.page_size(space.page), region, texels);
    }

    fn free(&mut self, textures: &mut Textures, space: Space) {
        if self.atlas.free(space) {
            textures.delete_page(space.page);
        }
    }
}

fn place(space: Space, within: UVec2) -> Place {
    Place { page: space.page, texel: (space.corner + within).as_u16vec2() }
}

/// The index in R, and in A whether the art shows anything there. None if it cannot be swapped.
fn index_texels(image: &Image) -> Option<Vec<Color>> {
    let texel = |(&index, pixel): (&u8, &Color)| {
        Color::rgba(index, 0, 0, if pixel.a == 0 { 0 } else { 255 })
    };
    Some(image.indices().ok()?.iter().zip(image.pixels()).map(texel).collect())
}
