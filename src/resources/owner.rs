//! Makes sheets, targets and palettes, and frees orphans when those need room.

use glam::UVec2;
use slab::Slab;

use super::atlas::{Atlas, Space};
use super::frames::ImagePalette;
use super::{Collector, FrameInfo, NumberingId, Place, Resource, ResourceTable, Usage};
use crate::batch::PaletteKey;
use crate::color::Recipe;
use crate::{Art, ArtFrame, Color, FrameId, Image, Region, Result};

/// A table is first searched for orphans at this length, and then each time that it has doubled.
const FIRST_FRAME_COLLECTION: usize = 4096;
const FIRST_PALETTE_COLLECTION: usize = 256;

/// What these count as against the collector's budgets, so that their number is bounded as well as
/// their texels.
const PALETTE_COST: u64 = 16 << 10;
const FRAME_COST: u64 = 1 << 10;
const LEAST_SHEET_COST: u64 = 4 << 10;
const LEAST_PAGE_COST: u64 = 256 << 10;

/// Adds to a [`Usage`] all that batches, maps and waiting draws hold.
pub(crate) type Holders<'a> = &'a dyn Fn(&Resources, &mut Usage);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Placement {
    /// On a shared page, with a second copy as indices if it can be swapped.
    Swappable,
    /// On a shared page.
    Plain,
    /// On a texture of its own.
    Apart,
}

/// What the GPU must do to an atlas page.
pub(crate) enum PageChange {
    /// Fills a region with premultiplied texels, making the page if it is new.
    Paint {
        page: u16,
        page_size: UVec2,
        region: Region,
        texels: Vec<Color>,
    },
    Delete {
        page: u16,
    },
}

/// What has run short.
#[derive(Clone, Copy, PartialEq)]
enum Shortage {
    SharedPages,
    OwnPages,
    /// Frames, or pages of either kind.
    AnySheets,
    Palettes,
}

struct SheetEntry {
    frames: Vec<FrameId>,
    /// Its colours, and perhaps its indices.
    spaces: [Option<Space>; 2],
    numbering: Option<NumberingId>,
    cost: u64,
}

pub(crate) struct Resources {
    pub table: ResourceTable,
    pub collector: Collector,
    pub page_changes: Vec<PageChange>,
    atlas: Atlas,
    /// Glyphs and targets count as sheets of one frame.
    sheets: Slab<SheetEntry>,
    next_frame_collection: usize,
    next_palette_collection: usize,
}

impl Resources {
    /// Starts the first page with the white pixel, which counts as sheet 0.
    pub fn new(renderer: u32, max_texture_side: u32) -> Result<Self> {
        let mut atlas = Atlas::new(max_texture_side);
        let space = atlas.allocate_on_new_page(UVec2::ONE)?;
        let pixel = Art::from(Image::from_fn(1, 1, |_, _| Color::WHITE));
        let white = FrameInfo {
            colors: place(space, UVec2::ZERO),
            ..FrameInfo::measure(&pixel.frames()[0], pixel.image(), None)
        };
        let mut resources = Self {
            table: ResourceTable::new(renderer, white, max_texture_side),
            collector: Collector::new(renderer),
            page_changes: Vec::new(),
            atlas,
            sheets: Slab::new(),
            next_frame_collection: FIRST_FRAME_COLLECTION,
            next_palette_collection: FIRST_PALETTE_COLLECTION,
        };
        resources.paint(space, UVec2::ONE, vec![Color::WHITE]);
        resources.insert_sheet(Vec::new(), [Some(space), None], UVec2::ONE);
        Ok(resources)
    }

    /// Returns the new sheet's number and its frames.
    pub fn add_sheet(
        &mut self,
        art: &Art,
        placement: Placement,
        holders: Holders,
    ) -> Result<(usize, &[FrameId])> {
        let shared = placement != Placement::Apart;
        let art =
            art.for_atlas(self.atlas.shared_side(), |size| shared && self.atlas.shares(size))?;
        let (image, size) = (art.image(), art.image().size());
        self.make_room_for_frames(art.frames().len(), holders)?;
        let palette =
            (placement == Placement::Swappable).then(|| ImagePalette::of(image)).flatten();
        let colors = self.allocate(size, shared, holders)?;
        let indices = palette.as_ref().map(|_| self.allocate(size, shared, holders)).transpose();
        let indices = indices.inspect_err(|_| self.free(colors))?;

        let mut texels = image.pixels().to_vec();
        Color::premultiply_all(&mut texels);
        self.paint(colors, size, texels);
        if let Some((space, palette)) = indices.zip(palette.as_ref()) {
            self.paint(space, size, index_texels(palette, image.pixels()));
        }

        let sheet = self.sheets.vacant_key();
        let numbering = palette.as_ref().map(|own| self.table.palettes.add_numbering(own.colors));
        let register = |frame: &ArtFrame| {
            self.table.add_frame(FrameInfo {
                colors: place(colors, frame.region.corner),
                indices: indices.map(|space| place(space, frame.region.corner)),
                numbering: numbering.unwrap_or_default(),
                sheet: sheet as u32,
                ..FrameInfo::measure(frame, image, palette.as_ref())
            })
        };
        let frames = art.frames().iter().map(register).collect();
        self.insert_sheet(frames, [Some(colors), indices], size);
        self.sheets[sheet].numbering = numbering;
        Ok((sheet, &self.sheets[sheet].frames))
    }

    /// Sets a page aside for drawing into, which the caller must make on the GPU. Returns the
    /// sheet's number, its frame and the page.
    pub fn add_target(&mut self, size: UVec2, holders: Holders) -> Result<(usize, FrameId, u16)> {
        self.make_room_for_frames(1, holders)?;
        let space = self.allocate(size, false, holders)?;
        let sheet = self.sheets.vacant_key();
        let id = self.table.add_frame(FrameInfo {
            colors: place(space, UVec2::ZERO),
            sheet: sheet as u32,
            ..FrameInfo::unknown(&ArtFrame::new(Region { corner: UVec2::ZERO, size }))
        });
        self.insert_sheet(vec![id], [Some(space), None], size);
        self.table.targets.sheets.grow(sheet + 1);
        self.table.targets.sheets.insert(sheet);
        Ok((sheet, id, space.page))
    }

    pub fn add_palette(&mut self, recipe: &Recipe, holders: Holders) -> Result<PaletteKey> {
        if self.table.palettes.len() >= self.next_palette_collection {
            self.collect(Shortage::Palettes, false, holders);
            self.next_palette_collection =
                FIRST_PALETTE_COLLECTION.max(2 * self.table.palettes.len());
        }
        for all in [false, true] {
            if self.table.palettes.is_full() {
                self.collect(Shortage::Palettes, all, holders);
            }
        }
        self.table.palettes.add(recipe)
    }

    /// Whether the GPU's copy of anything is out of date.
    pub fn has_changes(&self) -> bool {
        let table = &self.table;
        !(self.page_changes.is_empty()
            && table.changed_frame_lines.is_empty()
            && table.palettes.changed_lines.is_empty())
    }

    pub fn remove(&mut self, resource: Resource) {
        self.collector.forget(resource);
        match resource {
            Resource::Palette(key) => self.table.palettes.remove(key),
            Resource::Sheet(sheet) => {
                let SheetEntry { frames, spaces, numbering, .. } = self.sheets.remove(sheet);
                numbering.into_iter().for_each(|id| self.table.palettes.remove_numbering(id));
                self.table.targets.sheets.remove(sheet);
                frames.into_iter().for_each(|id| self.table.remove_frame(id));
                spaces.into_iter().flatten().for_each(|space| self.free(space));
            }
        }
    }

    fn make_room_for_frames(&mut self, more: usize, holders: Holders) -> Result<()> {
        if self.table.frame_count() + more > self.next_frame_collection {
            self.collect(Shortage::AnySheets, false, holders);
            self.next_frame_collection = (2 * (self.table.frame_count() + more))
                .clamp(FIRST_FRAME_COLLECTION, ResourceTable::MAX_FRAMES);
        }
        if self.table.check_room_for_frames(more).is_err() {
            self.collect(Shortage::AnySheets, true, holders);
        }
        self.table.check_room_for_frames(more)
    }

    /// Takes free room if there is any, then the room of orphans, and only then a new page.
    fn allocate(&mut self, size: UVec2, may_share: bool, holders: Holders) -> Result<Space> {
        let shares = may_share && self.atlas.shares(size);
        let free_room =
            |atlas: &mut Atlas| may_share.then(|| atlas.allocate_on_shared_page(size)).flatten();
        if let Some(space) = free_room(&mut self.atlas) {
            return Ok(space);
        }
        self.collect(
            if shares { Shortage::SharedPages } else { Shortage::OwnPages },
            false,
            holders,
        );
        if self.atlas.is_full() {
            self.collect(Shortage::AnySheets, true, holders);
        }
        match free_room(&mut self.atlas) {
            Some(space) => Ok(space),
            None if shares => self.atlas.allocate_on_new_page(size),
            None => self.atlas.allocate_page(size),
        }
    }

    /// Frees the orphans that the collector gives up, or with `all` every idle one.
    fn collect(&mut self, shortage: Shortage, all: bool, holders: Holders) {
        // Asking the holders costs the most, and is seldom needed.
        if self.victims(shortage, all).is_empty() {
            return;
        }
        let mut held = Usage::default();
        held.fit(&self.table);
        held.include(&self.collector.drawn);
        holders(self, &mut held);
        self.collector.mark_used(&held);
        for resource in self.victims(shortage, all) {
            self.remove(resource);
        }
    }

    fn victims(&self, shortage: Shortage, all: bool) -> Vec<Resource> {
        self.collector.victims(all, &|resource| match resource {
            Resource::Palette(_) => (shortage == Shortage::Palettes).then_some(PALETTE_COST),
            Resource::Sheet(sheet) => {
                let SheetEntry { spaces, cost, .. } = &self.sheets[sheet];
                let mut spaces = spaces.iter().flatten();
                let helps = match shortage {
                    Shortage::SharedPages => spaces.any(Space::is_shared),
                    Shortage::OwnPages => !spaces.all(Space::is_shared),
                    Shortage::AnySheets => true,
                    Shortage::Palettes => false,
                };
                helps.then_some(*cost)
            }
        })
    }

    fn insert_sheet(&mut self, frames: Vec<FrameId>, spaces: [Option<Space>; 2], size: UVec2) {
        let bytes = 4 * size.as_u64vec2().element_product();
        let cost_of =
            |space: &Space| if space.is_shared() { bytes } else { bytes.max(LEAST_PAGE_COST) };
        let texels: u64 = spaces.iter().flatten().map(cost_of).sum();
        let cost = (texels + FRAME_COST * frames.len() as u64).max(LEAST_SHEET_COST);
        self.sheets.insert(SheetEntry { frames, spaces, numbering: None, cost });
    }

    fn paint(&mut self, Space { page, corner, .. }: Space, size: UVec2, texels: Vec<Color>) {
        let (page_size, region) = (self.atlas.page_size(page), Region { corner, size });
        self.page_changes.push(PageChange::Paint { page, page_size, region, texels });
    }

    fn free(&mut self, space: Space) {
        if self.atlas.free(space) {
            self.page_changes.push(PageChange::Delete { page: space.page });
        }
    }
}

fn place(space: Space, within: UVec2) -> Place {
    Place { page: space.page, texel: (space.corner + within).as_u16vec2() }
}

/// The index in R, and in A what the palette's entry is multiplied by.
fn index_texels(palette: &ImagePalette, pixels: &[Color]) -> Vec<Color> {
    let least_visible = if palette.alpha_apart { 0 } else { 255 };
    let texel = |(&index, pixel): (&u8, &Color)| {
        let alpha = if pixel.bits() >> 24 == 0 { 0 } else { pixel.bits() >> 24 | least_visible };
        Color::from((u32::from(index) | alpha << 24).to_le_bytes())
    };
    palette.indices.iter().zip(pixels).map(texel).collect()
}
