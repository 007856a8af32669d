//! Sprites and quads that were drawn one by one, waiting to go out together.

use std::ops::Range;

use glam::Affine2;

use super::grouping::Stretch;
use crate::batch::{Item, Items, View};
use crate::{Coloring, Quad, Sprite};

const QUAD: u32 = 1 << 31;

#[derive(Default)]
pub(super) struct Queue {
    sprites: Vec<Sprite>,
    quads: Vec<Quad>,
    /// Each item's index, with `QUAD` set for a quad. It is only kept once there is one.
    order: Vec<u32>,
    /// The one camera among what waits.
    pub view: Option<View>,
    pub stretches: Vec<Stretch>,
}

impl Queue {
    #[inline]
    pub fn len(&self) -> usize {
        self.sprites.len() + self.quads.len()
    }

    #[inline]
    pub fn push_sprite(&mut self, sprite: Sprite) {
        if !self.quads.is_empty() {
            self.order.push(self.sprites.len() as u32);
        }
        prefetch(self.sprites.as_ptr().wrapping_add(self.sprites.len() + 64));
        self.sprites.push(sprite);
    }

    #[inline]
    pub fn push_quad(&mut self, quad: Quad) {
        if self.quads.is_empty() {
            self.order.extend(0..self.sprites.len() as u32);
        }
        self.order.push(self.quads.len() as u32 | QUAD);
        self.quads.push(quad);
    }

    pub fn coloring_mut(&mut self, position: usize) -> &mut Coloring {
        match self.entry(position) {
            index @ ..QUAD => &mut self.sprites[index as usize].coloring,
            index => &mut self.quads[(index - QUAD) as usize].coloring,
        }
    }

    /// Moves what is at `positions` by a transform that only shifts, turns and scales evenly.
    pub fn transform(&mut self, positions: Range<usize>, transform: Affine2) {
        let (scale, angle) = (transform.x_axis.length(), transform.x_axis.to_angle());
        for position in positions {
            match self.entry(position) {
                index @ ..QUAD => {
                    let sprite = &mut self.sprites[index as usize];
                    sprite.position = transform.transform_point2(sprite.position);
                    sprite.scale *= scale;
                    sprite.rotation += angle;
                }
                index => {
                    let quad = &mut self.quads[(index - QUAD) as usize];
                    quad.corners = quad.corners.map(|corner| transform.transform_point2(corner));
                }
            }
        }
    }

    /// What stands for the item at `position` in [`in_order`](Self::in_order).
    pub fn entry(&self, position: usize) -> u32 {
        self.order.get(position).copied().unwrap_or(position as u32)
    }

    pub fn in_order<'a>(&'a self, order: &'a [u32]) -> Mixed<'a> {
        Mixed { queue: self, order }
    }

    pub fn part(&self, positions: Range<usize>) -> Part<'_> {
        if self.quads.is_empty() {
            Part::Sprites(&self.sprites[positions])
        } else {
            Part::Mixed(Mixed { queue: self, order: &self.order[positions] })
        }
    }

    pub fn clear(&mut self) {
        self.sprites.clear();
        self.quads.clear();
        self.order.clear();
        self.stretches.clear();
        self.view = None;
    }
}

/// A long queue is filled at the speed of memory, and a server core fetches too little ahead.
#[inline(always)]
fn prefetch(_address: *const Sprite) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch may name any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}

pub(super) enum Part<'a> {
    Sprites(&'a [Sprite]),
    Mixed(Mixed<'a>),
}

pub(super) struct Mixed<'a> {
    queue: &'a Queue,
    order: &'a [u32],
}

impl Items for Mixed<'_> {
    fn len(&self) -> usize {
        self.order.len()
    }

    #[inline]
    fn get(&self, position: usize) -> Item<'_> {
        match self.order[position] {
            index @ ..QUAD => Item::Sprite(&self.queue.sprites[index as usize]),
            index => Item::Quad(&self.queue.quads[(index - QUAD) as usize]),
        }
    }
}
