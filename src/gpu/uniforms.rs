//! What a draw tells its shader.

use glam::Vec3;
use miniquad::{UniformBlockLayout, UniformDesc, UniformType};

use super::Surface;
use super::color_passes::Inputs;
use super::textures::Textures;
use super::variant::Variant;
use crate::plan::{Draw, MAX_VIEWS, Pages};
use crate::record::View;

/// Depths stay a little inside what GL clips to.
const FARTHEST: f32 = 0.99;
/// How many floats the uniforms that are not arrays take.
const SINGLE_FLOATS: usize = 16;

/// Floats in the order of [`layout`], tightly packed, as miniquad reads them.
pub(super) struct Uniforms {
    pub floats: [f32; SINGLE_FLOATS + 3 * Pages::MAX + 8 * MAX_VIEWS],
    len: usize,
}

pub(super) fn layout(variant: &Variant) -> UniformBlockLayout {
    use UniformType::{Float1, Float2, Float3, Float4};
    let uniforms = vec![
        UniformDesc::new("u_clip", Float4),
        UniformDesc::new("u_depth", Float2),
        UniformDesc::new("u_frame_step", Float2),
        UniformDesc::new("u_palette_step", Float1),
        UniformDesc::new("u_opacity", Float1),
        UniformDesc::new("u_time", Float1),
        UniformDesc::new("u_count", Float1),
        UniformDesc::new("u_pass", Float4),
        UniformDesc::new("u_pages", Float3).array(variant.pages),
        UniformDesc::new("u_axes", Float4).array(variant.views),
        UniformDesc::new("u_origins", Float4).array(variant.views),
    ];
    UniformBlockLayout { uniforms }
}

impl Uniforms {
    pub fn new(
        draw: &Draw,
        variant: Variant,
        views: &[View],
        surface: &Surface,
        textures: &Textures,
        inputs: &Inputs,
    ) -> Self {
        let mut uniforms = Self { floats: [0.0; _], len: 0 };
        uniforms.push(bytemuck::cast_slice(&surface.clip_transform()));
        // A tag's rank follows the paint order, and other records are counted from the front. Each
        // item has a depth of its own, or GPUs could not reject whole tiles early.
        let nearer = 2.0 * FARTHEST / draw.ranks as f32;
        uniforms.push(&if draw.format.tagged { [-nearer, FARTHEST] } else { [nearer, -FARTHEST] });
        uniforms.push(textures.frames.step().as_ref());
        uniforms.push(&[textures.palettes.step().y, views[0].opacity, draw.state.moment.time]);
        uniforms.push(&[inputs.count]);
        uniforms.push(&inputs.pass);

        for slot in 0..variant.pages {
            let describe = |&page| (1.0 / textures.page(page).size.as_vec2()).extend(page.into());
            uniforms.push(draw.pages.as_slice().get(slot).map_or(Vec3::NEG_ONE, describe).as_ref());
        }
        let views = (0..variant.views).map(|slot| views.get(slot).unwrap_or(&View::SCREEN));
        for view in views.clone() {
            uniforms.push(&view.transform.matrix2.to_cols_array());
        }
        for view in views {
            uniforms.push(bytemuck::cast_slice(&[view.anchor, view.transform.translation]));
        }
        uniforms
    }

    fn push(&mut self, floats: &[f32]) {
        self.floats[self.len..][..floats.len()].copy_from_slice(floats);
        self.len += floats.len();
    }
}
