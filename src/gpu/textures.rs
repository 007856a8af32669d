//! The GPU's side of the resources: the atlas pages, the frame table and the palette table.

use glam::{UVec2, Vec2};
use miniquad::TextureId;

use super::Surface;
use super::gl::{Floats, Gl};
use super::offscreen::Offscreen;
use super::table::Table;
use crate::batch::PaletteKey;
use crate::resources::{
    FRAMES_PER_LINE, PALETTES_PER_LINE, PageChange, Resources, TEXELS_PER_FRAME,
};
use crate::{Color, Palette, Result};

#[derive(Clone, Copy)]
pub(super) struct Page {
    pub texture: TextureId,
    pub size: UVec2,
    target: Option<Offscreen>,
}

impl Page {
    fn resize(&mut self, gl: &mut Gl, size: UVec2) {
        self.size = size;
        match &mut self.target {
            Some(target) => target.allocate(gl, size),
            None => gl.texture_resize(self.texture, size.x, size.y, None),
        }
    }

    fn delete(self, gl: &mut Gl) {
        match self.target {
            Some(target) => target.delete(gl),
            None => gl.unbind_and_delete_texture(self.texture),
        }
    }
}

pub(super) struct Textures {
    pages: Vec<Option<Page>>,
    /// Freed pages, shrunk to a pixel. miniquad never forgets a texture, so they are used again.
    spare: Vec<Page>,
    pub frames: Table<[f32; 4]>,
    pub palettes: Table<Color>,
    /// One transparent pixel.
    pub blank: TextureId,
}

impl Textures {
    pub fn new(gl: &mut Gl) -> Self {
        Self {
            pages: Vec::new(),
            spare: Vec::new(),
            frames: Table::new(gl, TEXELS_PER_FRAME * FRAMES_PER_LINE),
            palettes: Table::new(gl, PALETTES_PER_LINE * Palette::MAX_LEN),
            blank: gl.new_texture_from_rgba8(1, 1, &[0; 4]),
        }
    }

    /// Carries out the resources' changes. Returns how many bytes it sent.
    pub fn update(&mut self, gl: &mut Gl, resources: &mut Resources) -> u64 {
        let table = &mut resources.table;
        let mut changed = std::mem::take(&mut table.changed_frame_lines);
        let lines = table.frame_extent().div_ceil(FRAMES_PER_LINE);
        let mut sent = self
            .frames
            .update(gl, lines, &mut changed, |line, texels| table.write_frame_line(line, texels));
        table.changed_frame_lines = changed;

        let palettes = &mut table.palettes;
        let mut changed = std::mem::take(&mut palettes.changed_lines);
        let lines = palettes.extent().div_ceil(PALETTES_PER_LINE);
        sent += self
            .palettes
            .update(gl, lines, &mut changed, |line, texels| palettes.write_line(line, texels));
        palettes.changed_lines = changed;

        for change in resources.page_changes.drain(..) {
            match change {
                PageChange::Paint { page, page_size, region, texels } => {
                    let texture = self.page_to_paint(gl, page, page_size);
                    let (corner, size) = (region.corner.as_ivec2(), region.size.as_ivec2());
                    let bytes = bytemuck::cast_slice(&texels);
                    gl.texture_update_part(texture, corner.x, corner.y, size.x, size.y, bytes);
                    sent += bytes.len() as u64;
                }
                PageChange::Delete { page } => {
                    if let Some(mut page) = self.slot(page).take() {
                        page.resize(gl, UVec2::ONE);
                        self.spare.push(page);
                    }
                }
            }
        }
        sent
    }

    /// Makes a page that can be drawn into. If this fails, the caller must still free the page.
    pub fn add_target(
        &mut self,
        gl: &mut Gl,
        page: u16,
        size: UVec2,
        floats: Option<Floats>,
    ) -> Result<Surface> {
        let reused = self.spare.extract_if(.., |page| page.target.is_some()).next();
        let mut target = reused.and_then(|page| page.target).unwrap_or_else(|| Offscreen::new(gl));
        let resized = target.resize(gl, size, floats);
        *self.slot(page) = Some(Page { texture: target.color, size, target: Some(target) });
        let mut surface = target.surface();
        surface.page = Some(page);
        resized.map(|()| surface)
    }

    /// Where a palette's first entry is.
    pub fn palette_origin(&self, key: PaletteKey) -> Vec2 {
        let texel =
            [key.row() % PALETTES_PER_LINE * Palette::MAX_LEN, key.row() / PALETTES_PER_LINE];
        (Vec2::from(texel.map(|number| number as f32)) + 0.5) * self.palettes.step()
    }

    /// The GPU memory that they take.
    pub fn bytes(&self) -> u64 {
        let page_bytes = |page: &Page| 4 * page.size.as_u64vec2().element_product();
        let pages: u64 = self.pages.iter().flatten().map(page_bytes).sum();
        pages + self.frames.bytes() + self.palettes.bytes()
    }

    pub fn page(&self, page: u16) -> &Page {
        self.pages[usize::from(page)].as_ref().expect("a page is kept while a draw uses it")
    }

    pub fn delete(self, gl: &mut Gl) {
        self.pages.into_iter().flatten().chain(self.spare).for_each(|page| page.delete(gl));
        for texture in [self.frames.texture, self.palettes.texture, self.blank] {
            gl.unbind_and_delete_texture(texture);
        }
    }

    /// Makes the page if it is new.
    fn page_to_paint(&mut self, gl: &mut Gl, number: u16, size: UVec2) -> TextureId {
        if self.slot(number).is_none() {
            let reused = self.spare.extract_if(.., |page| page.target.is_none()).next();
            let mut page = reused.unwrap_or_else(|| Page {
                texture: gl.new_rgba_texture(UVec2::ONE),
                size,
                target: None,
            });
            page.resize(gl, size);
            *self.slot(number) = Some(page);
        }
        self.page(number).texture
    }

    fn slot(&mut self, page: u16) -> &mut Option<Page> {
        self.pages.resize(self.pages.len().max(usize::from(page) + 1), None);
        &mut self.pages[usize::from(page)]
    }
}
