//! The atlas pages and the two tables. Changes wait here until there is a context to send them.

use glam::UVec2;
use miniquad::{FilterMode, TextureAccess, TextureId, TextureParams, TextureSource};

use super::Context;
use super::table::Table;
use crate::batch::{FrameInfo, PaletteKey, Place};
use crate::{Color, FrameId, Palette, Region};

/// These match `shaders/compact.glsl` and `shaders/sprite.vert`.
const FRAMES_PER_LINE: usize = 256;
const PALETTES_PER_LINE: usize = 8;
const PAGE_STRIDE: f32 = 16384.0;

#[derive(Clone, Copy)]
pub(super) struct Page {
    pub texture: TextureId,
    pub size: UVec2,
}

enum PageChange {
    Paint { page_size: UVec2, region: Region, texels: Vec<Color> },
    Delete,
}

pub(crate) struct Textures {
    pages: Vec<Option<Page>>,
    changes: Vec<(u16, PageChange)>,
    pub(super) frames: Table<[f32; 4]>,
    pub(super) palettes: Table<Color>,
    /// Only the compact layout reads the frame table, and old contexts cannot hold one.
    has_frame_table: bool,
}

impl Textures {
    pub(super) fn new(ctx: &mut Context, has_frame_table: bool) -> Self {
        Self {
            pages: Vec::new(),
            changes: Vec::new(),
            frames: Table::new(ctx, 2 * FRAMES_PER_LINE),
            palettes: Table::new(ctx, PALETTES_PER_LINE * Palette::MAX_LEN),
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
            self.pages.resize(self.pages.len().max(usize::from(page) + 1), None);
            let page = &mut self.pages[usize::from(page)];
            match change {
                PageChange::Paint { page_size: size, region, texels } => {
                    let page =
                        page.get_or_insert_with(|| Page { texture: new_rgba(ctx, size), size });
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
                    page.take().into_iter().for_each(|page| delete(ctx, page.texture))
                }
            }
        }
        sent
    }

    pub(super) fn delete(self, ctx: &mut Context) {
        let pages = self.pages.iter().flatten().map(|page| page.texture);
        pages.chain([self.frames.texture, self.palettes.texture]).for_each(|id| delete(ctx, id));
    }
}

/// An unfiltered RGBA texture whose contents are not yet set.
pub(super) fn new_rgba(ctx: &mut Context, size: UVec2) -> TextureId {
    ctx.new_texture(TextureAccess::Static, TextureSource::Empty, unfiltered(size))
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

fn delete(ctx: &mut Context, texture: TextureId) {
    // Otherwise miniquad would go on believing that it is bound.
    ctx.commit_frame();
    ctx.delete_texture(texture);
}
