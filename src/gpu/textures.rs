//! The atlas pages and the two tables. Changes wait here until there is a context to send them.

use glam::UVec2;
use miniquad::{FilterMode, TextureAccess, TextureId, TextureParams, TextureSource};

use super::offscreen::Offscreen;
use super::table::Table;
use super::{Context, Floats, Surface};
use crate::batch::{FrameInfo, PaletteKey, Place};
use crate::{Color, FrameId, Palette, Region, Result};

/// These match `shaders/compact.glsl` and `shaders/sprite.vert`.
const FRAMES_PER_LINE: usize = 256;
const PALETTES_PER_LINE: usize = 8;
const PAGE_STRIDE: f32 = 16384.0;

#[derive(Clone, Copy)]
pub(super) struct Page {
    pub texture: TextureId,
    pub size: UVec2,
    target: Option<Offscreen>,
}

enum PageChange {
    Paint { page_size: UVec2, region: Region, texels: Vec<Color> },
    Delete,
}

impl Page {
    fn plain(ctx: &mut Context, spare: &mut Vec<Self>, size: UVec2) -> Self {
        let reused = spare.extract_if(.., |page| page.target.is_none()).next();
        let texture = reused.map_or_else(|| new_rgba(ctx, UVec2::ONE), |page| page.texture);
        resize(ctx, texture, size);
        Self { texture, size, target: None }
    }

    fn delete(self, ctx: &mut Context) {
        match self.target {
            Some(target) => target.delete(ctx),
            None => delete(ctx, self.texture),
        }
    }
}

pub(crate) struct Textures {
    pages: Vec<Option<Page>>,
    /// Freed pages, shrunk to a pixel. miniquad never forgets a texture, so they are used again.
    spare: Vec<Page>,
    changes: Vec<(u16, PageChange)>,
    pub(super) frames: Table<[f32; 4]>,
    pub(super) palettes: Table<Color>,
    /// One transparent pixel.
    pub(super) blank: TextureId,
    /// Only the compact layout reads the frame table, and old contexts cannot hold one.
    has_frame_table: bool,
}

impl Textures {
    pub(super) fn new(ctx: &mut Context, has_frame_table: bool) -> Self {
        Self {
            pages: Vec::new(),
            spare: Vec::new(),
            changes: Vec::new(),
            frames: Table::new(ctx, 2 * FRAMES_PER_LINE),
            palettes: Table::new(ctx, PALETTES_PER_LINE * Palette::MAX_LEN),
            blank: ctx.new_texture_from_rgba8(1, 1, &[0; 4]),
            has_frame_table,
        }
    }

    pub fn max_palettes(max_texture_side: u32) -> usize {
        max_texture_side as usize * PALETTES_PER_LINE
    }

    /// Fills a region of a page, which is made if it is new.
    pub fn paint(&mut self, page: u16, page_size: UVec2, region: Region, texels: Vec<Color>) {
        self.changes.push((page, PageChange::Paint { page_size, region, texels }));
    }

    /// Makes a page that can be drawn into. This ends the current pass.
    pub fn add_target(
        &mut self,
        ctx: &mut Context,
        page: u16,
        size: UVec2,
        floats: Option<Floats>,
    ) -> Result<Surface> {
        // The page's number may have belonged to one that still waits to be deleted.
        self.upload(ctx);
        let reused = self.spare.extract_if(.., |page| page.target.is_some()).next();
        let mut target = reused.and_then(|page| page.target).unwrap_or_else(|| Offscreen::new(ctx));
        // The caller frees the page if this fails.
        let resized = target.resize(ctx, size, floats);
        *slot(&mut self.pages, page) =
            Some(Page { texture: target.color, size, target: Some(target) });
        resized?;
        let mut surface = target.surface();
        surface.page = Some(page);
        Ok(surface)
    }

    /// Where a palette's first entry is.
    pub(super) fn palette_origin(&self, key: PaletteKey) -> glam::Vec2 {
        let texel =
            [key.row() % PALETTES_PER_LINE * Palette::MAX_LEN, key.row() / PALETTES_PER_LINE];
        (glam::Vec2::from(texel.map(|n| n as f32)) + 0.5) * self.palettes.step()
    }

    pub fn delete_page(&mut self, page: u16) {
        self.changes.push((page, PageChange::Delete));
    }

    pub fn set_frame(&mut self, id: FrameId, frame: &FrameInfo) {
        let entry = |Place { page, texel }| {
            let x = f32::from(texel.x) + PAGE_STRIDE * f32::from(page);
            [x, texel.y.into(), frame.size.x, frame.size.y]
        };
        if self.has_frame_table {
            let entries = [frame.colors, frame.indices.unwrap_or_default()].map(entry);
            self.frames.edit(2 * id.index(), 2).copy_from_slice(&entries);
        }
    }

    pub fn set_palette(&mut self, key: PaletteKey, colors: &[Color]) {
        let row = self.palettes.edit(key.row() * Palette::MAX_LEN, Palette::MAX_LEN);
        let (used, rest) = row.split_at_mut(colors.len());
        used.copy_from_slice(colors);
        Color::premultiply_all(used);
        rest.fill(Color::TRANSPARENT);
    }

    /// The GPU memory that they take.
    pub fn bytes(&self) -> u64 {
        let page_bytes = |page: &Page| 4 * page.size.as_u64vec2().element_product();
        let pages: u64 = self.pages.iter().flatten().map(page_bytes).sum();
        pages + self.frames.bytes() + self.palettes.bytes()
    }

    pub(super) fn page(&self, page: u16) -> Page {
        self.pages[usize::from(page)].expect("a live frame's page has been uploaded")
    }

    /// Returns how many bytes it sent.
    pub(super) fn upload(&mut self, ctx: &mut Context) -> u64 {
        let mut sent = self.frames.upload(ctx) + self.palettes.upload(ctx);
        for (page, change) in self.changes.drain(..) {
            let page = slot(&mut self.pages, page);
            match change {
                PageChange::Paint { page_size: size, region, texels } => {
                    let page = page.get_or_insert_with(|| Page::plain(ctx, &mut self.spare, size));
                    let (corner, size) = (region.corner.as_ivec2(), region.size.as_ivec2());
                    let bytes = bytemuck::cast_slice(&texels);
                    ctx.texture_update_part(
                        page.texture,
                        corner.x,
                        corner.y,
                        size.x,
                        size.y,
                        bytes,
                    );
                    sent += bytes.len() as u64;
                }
                PageChange::Delete => {
                    self.spare.extend(page.take().inspect(|page| match page.target {
                        Some(mut target) => target.allocate(ctx, UVec2::ONE),
                        None => resize(ctx, page.texture, UVec2::ONE),
                    }))
                }
            }
        }
        sent
    }

    pub(super) fn delete(self, ctx: &mut Context) {
        self.pages.into_iter().flatten().chain(self.spare).for_each(|page| page.delete(ctx));
        [self.frames.texture, self.palettes.texture, self.blank]
            .into_iter()
            .for_each(|id| delete(ctx, id));
    }
}

fn slot(pages: &mut Vec<Option<Page>>, page: u16) -> &mut Option<Page> {
    pages.resize(pages.len().max(usize::from(page) + 1), None);
    &mut pages[usize::from(page)]
}

/// An unfiltered RGBA texture whose contents are not yet set.
pub(super) fn new_rgba(ctx: &mut Context, size: UVec2) -> TextureId {
    ctx.new_texture(TextureAccess::Static, TextureSource::Empty, unfiltered(size))
}

/// Its contents are then not set.
pub(super) fn resize(ctx: &mut Context, texture: TextureId, size: UVec2) {
    ctx.texture_resize(texture, size.x, size.y, None);
}

pub(super) fn unfiltered(size: UVec2) -> TextureParams {
    let nearest = FilterMode::Nearest;
    TextureParams {
        width: size.x,
        height: size.y,
        min_filter: nearest,
        mag_filter: nearest,
        ..Default::default()
    }
}

pub(super) fn delete(ctx: &mut Context, texture: TextureId) {
    // Otherwise miniquad would go on believing that it is bound.
    ctx.commit_frame();
    ctx.delete_texture(texture);
}
