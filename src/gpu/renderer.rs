//! Issues the draw calls.

use glam::{Vec2, Vec3};
use miniquad::UniformsSource;

use super::geometry::Geometry;
use super::home::Home;
use super::pipelines::{Pipelines, Source, Uniforms};
use super::report::{DrawState, Log};
use super::stream::{Stored, Update};
use super::timer::GpuTimer;
use super::upload::Uploader;
use super::variant::Variant;
use super::{Blend, Context, Device, Stream, Surface, Textures, buffer};
use crate::batch::{
    Catalog, Changes, Detail, Format, Items, Pages, PaletteKey, Policy, Run, Traits, View,
};
use crate::{Color, DepthPath, Error, Layout, Region, Result};

/// A material, as the GPU needs it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Shading {
    /// What a pixel counts as, if not 1. It is only set while overdraw is measured.
    pub weight: Option<f32>,
    pub blend: Blend,
    pub effect: Option<usize>,
    /// For the palette pass: from, to, and how many entries to compare.
    pub pass: Option<(PaletteKey, PaletteKey, u16)>,
}

pub(crate) struct Renderer {
    pub shading: Shading,
    /// In seconds, for effects.
    pub time: f64,
    pub device: Device,
    pub layout: Layout,
    pub depth_path: DepthPath,
    pub log: Log,
    pub scissor: Region,
    /// The surface whose overdraw is being measured, and the one that counts it.
    pub meter: Option<[Surface; 2]>,
    pub timer: Option<GpuTimer>,
    pub textures: Textures,
    pub pipelines: Pipelines,
    home: Home,
    geometry: Geometry,
    uploader: Uploader,
}

impl Renderer {
    pub fn new(ctx: &mut Context, serial: u32) -> Result<Self> {
        let device = Device::of(ctx)?;
        ctx.commit_frame();
        let mut renderer = Self {
            layout: Layout::default(),
            depth_path: DepthPath::default(),
            log: Log::default(),
            scissor: Region::default(),
            meter: None,
            timer: None,
            textures: Textures::new(ctx, device.instancing),
            pipelines: Pipelines::new(),
            shading: Shading::default(),
            time: 0.0,
            home: Home::new(ctx, serial),
            geometry: Geometry::new(ctx),
            uploader: Uploader::new(&device),
            device,
        };
        buffer::unbind(ctx);
        // Drawing cannot fail, so this is where a driver that refuses the shaders is reported.
        renderer.plain_pipeline(ctx)?;
        Ok(renderer)
    }

    /// Makes sure that `ctx` is this renderer's, and is the current one.
    pub fn enter(&self, ctx: &Context) {
        self.home.enter(ctx);
    }

    pub fn begin_frame(&mut self, ctx: &mut Context) {
        self.enter(ctx);
        // miniquad forgets its bindings, which raw GL calls are about to change.
        ctx.commit_frame();
        self.shading = Shading::default();
        self.uploader.staged_this_frame = 0;
        self.log.begin_frame();
        if let Some(timer) = &mut self.timer {
            self.log.stats.gpu_ms = timer.begin(ctx);
        }
    }

    pub fn end_frame(&mut self, ctx: &mut Context) {
        buffer::unbind(ctx);
        self.timer.iter_mut().for_each(|timer| timer.end(ctx));
        ctx.end_render_pass();
        self.log.stats.uploaded_bytes += self.textures.upload(ctx);
    }

    /// The last pipeline, which may be the caller's, would mask a clear.
    pub fn unmask(&mut self, ctx: &mut Context) {
        if let Ok(pipeline) = self.plain_pipeline(ctx) {
            ctx.apply_pipeline(&pipeline);
        }
    }

    pub fn clear(&mut self, ctx: &mut Context, color: Color) {
        self.unmask(ctx);
        let [r, g, b, a] = <[u8; 4]>::from(color.premultiplied()).map(|c| f32::from(c) / 255.0);
        ctx.clear(Some((r, g, b, a)), None, None);
    }

    /// Brings `stream` up to date with `items`.
    pub fn update(
        &mut self,
        ctx: &Context,
        stream: &mut Stream,
        (items, changed): (&impl Items, &Changes),
        catalog: &Catalog,
        (view, surface): (&View, &Surface),
    ) {
        let policy = Policy {
            layout: self.usable_layout(),
            depth_path: if surface.has_depth() {
                self.usable_depth_path()
            } else {
                DepthPath::Never
            },
            effect: self.shading.effect.is_some() || self.meter.is_some(),
            software: self.device.is_software(),
            surface_pixels: surface.size().as_vec2().element_product(),
        };
        let update = Update { ctx, uploader: &mut self.uploader, catalog, items };
        stream.update(update, changed, |summary, current| policy.choose(summary, view, current));
        self.log.stats.uploaded_bytes += std::mem::take(&mut self.uploader.bytes);
        self.log.stats.buffer_allocations += std::mem::take(&mut self.uploader.allocations);
    }

    pub fn draw(
        &mut self,
        ctx: &mut Context,
        stream: &Stream,
        view: &View,
        surface: &Surface,
        batch: bool,
    ) {
        self.log.stats.sprites += u64::from(stream.summary.drawn) + stream.culled as u64;
        self.log.stats.culled_sprites += stream.culled as u64;
        self.log.stats.stale_sprites += u64::from(stream.summary.stale);
        let visible = !stream.runs.is_empty() && !surface.is_empty();
        let Some(stored) = stream.stored.as_ref().filter(|_| visible) else {
            return;
        };
        self.log.stats.uploaded_bytes += self.textures.upload(ctx);
        match stored.format {
            Format { layout: Layout::Merged, .. } => self.geometry.reserve_indices(ctx, stored.len),
            Format { reversed: true, .. } => self.geometry.reserve_ranks(ctx, stored.len),
            _ => {}
        }
        let traits = stream.summary.traits | Traits::when(view.opacity < 1.0, Traits::TINTED);
        if stored.format.reversed {
            ctx.clear(None, Some(1.0), None);
            self.log.stats.depth_draws += stream.runs.len() as u32;
        }
        for i in 0..stream.runs.len() {
            let run =
                &stream.runs[if stored.format.reversed { stream.runs.len() - 1 - i } else { i }];
            let uniforms = self.uniforms(stored, &run.pages, view, surface);
            let variant = self.variant(stored, run, traits);
            self.draw_run(ctx, stored, run, variant, &uniforms, surface);
            let (shading, scissor, pages) = (self.shading, self.scissor, run.pages);
            let state = DrawState {
                surface: *surface,
                scissor,
                shading,
                view: *view,
                variant,
                pages,
                uniforms,
                batch,
            };
            self.log.record(ctx, state, run.positions.len(), traits, i > 0);
        }
        self.log.stats.texture_bytes = self.textures.bytes();
        if let Some([_, counts]) = self.meter.filter(|[measured, _]| measured == surface) {
            self.count_overdraw(ctx, stream, stored, view, [surface, &counts]);
        }
    }

    /// Draws the same quads again, each adding its weight to every pixel that it covers.
    fn count_overdraw(
        &mut self,
        ctx: &mut Context,
        stream: &Stream,
        stored: &Stored,
        view: &View,
        [surface, counts]: [&Surface; 2],
    ) {
        let counting =
            Shading { blend: Blend::Add, effect: Some(Pipelines::COUNT), ..Shading::default() };
        let shading = std::mem::replace(&mut self.shading, counting);
        counts.resume(ctx, self.scissor);
        for run in &stream.runs {
            let uniforms = Uniforms {
                count: shading.weight.unwrap_or(1.0),
                ..self.uniforms(stored, &run.pages, view, counts)
            };
            self.draw_run(
                ctx,
                stored,
                run,
                self.variant(stored, run, Traits::PLAIN),
                &uniforms,
                counts,
            );
        }
        surface.resume(ctx, self.scissor);
        self.shading = shading;
    }

    pub fn delete(self, ctx: &mut Context) {
        self.timer.into_iter().for_each(|timer| timer.delete(ctx));
        self.home.delete(ctx);
        self.pipelines.delete(ctx);
        self.geometry.delete(ctx);
        self.uploader.delete(ctx);
        self.textures.delete(ctx);
    }

    fn variant(&self, stored: &Stored, run: &Run, traits: Traits) -> Variant {
        Variant::new(stored.format, traits, run.pages.as_slice().len(), self.shading.effect)
    }

    fn draw_run(
        &mut self,
        ctx: &mut Context,
        stored: &Stored,
        run: &Run,
        variant: Variant,
        uniforms: &Uniforms,
        surface: &Surface,
    ) {
        let pages = run.pages.as_slice();
        let Ok(pipeline) = self.pipelines.get(ctx, variant, self.shading.blend) else { return };
        let mut textures = [self.textures.palettes.texture; 2 + Pages::MAX];
        textures[0] = self.textures.frames.texture;
        for (texture, &page) in textures[2..].iter_mut().zip(pages) {
            // A target cannot be read while it is drawn into.
            let own = surface.page == Some(page);
            *texture = if own { self.textures.blank } else { self.textures.page(page).texture };
        }
        ctx.apply_pipeline(&pipeline.id);
        ctx.apply_bindings_from_slice(&[], self.geometry.indices, &textures);
        ctx.apply_uniforms(UniformsSource::table(uniforms));

        let bytes = 4 * stored.format.words();
        let start = stored.slots(run.positions.clone()).start * bytes;
        let count = run.positions.len() as i32;
        stored.buffer.bind(ctx);
        if stored.format.layout == Layout::Merged {
            let divisor = self.device.instancing.then_some(0);
            pipeline.feed(ctx, Source::Sprites, bytes / 4, start, divisor);
            ctx.draw(0, 6 * count, 1);
        } else {
            pipeline.feed(ctx, Source::Sprites, bytes, start, Some(1));
            self.geometry.sides.bind(ctx);
            pipeline.feed(ctx, Source::Sides, 8, 0, Some(0));
            self.geometry.ranks.bind(ctx);
            pipeline.feed(ctx, Source::Ranks, 4, 4 * (stored.len - run.positions.end), Some(1));
            ctx.draw(0, 6, count);
        }
        pipeline.unfeed(ctx);
    }

    fn uniforms(&self, stored: &Stored, pages: &Pages, view: &View, surface: &Surface) -> Uniforms {
        // Depth must grow from sprite to sprite, or GPUs cannot reject whole tiles early. Where a
        // 16-bit buffer cannot tell two apart, the one drawn first stays, which is still right.
        let step = 1.98 / stored.len as f32;
        let depth = match stored.format.layout {
            _ if !stored.format.reversed => Vec2::ZERO,
            Layout::Compact => Vec2::new(step, -0.99),
            Layout::Merged => Vec2::new(-step, 0.99),
        };
        let page = |slot| {
            let describe =
                |&page| (1.0 / self.textures.page(page).size.as_vec2()).extend(page.into());
            pages.as_slice().get(slot).map_or(Vec3::NEG_ONE, describe)
        };
        Uniforms {
            axes: view.transform.matrix2.to_cols_array(),
            origin: view.transform.translation,
            zoom: if view.aligned { view.zoom() } else { 0.0 },
            clip: surface.clip_transform(),
            opacity: view.opacity,
            depth,
            frame_step: self.textures.frames.step(),
            palette_step: self.textures.palettes.step().y,
            time: self.time as f32,
            rows: self.shading.pass.map_or([Vec2::ZERO; 2], |(from, to, _)| {
                [from, to].map(|key| self.textures.palette_origin(key))
            }),
            count: self.shading.pass.map_or(0.0, |pass| pass.2.into()),
            pages: std::array::from_fn(page),
        }
    }

    pub fn may_cull(&self) -> bool {
        self.usable_depth_path() == DepthPath::Auto
    }

    /// Only plain drawing hides what is behind it, and the meter must see everything.
    fn usable_depth_path(&self) -> DepthPath {
        let plain = self.shading == Shading::default() && self.meter.is_none();
        if plain { self.depth_path } else { DepthPath::Never }
    }

    fn usable_layout(&self) -> Layout {
        if self.device.instancing { self.layout } else { Layout::Merged }
    }

    fn plain_pipeline(&mut self, ctx: &mut Context) -> Result<miniquad::Pipeline> {
        let format = Format { layout: self.usable_layout(), detail: Detail::Bare, reversed: false };
        let pipeline =
            self.pipelines.get(ctx, Variant::new(format, Traits::PLAIN, 1, None), Blend::Normal);
        pipeline.map(|pipeline| pipeline.id).map_err(Error::invalid)
    }
}
