//! Carries out a plan's commands, in order. It decides nothing.

use glam::UVec2;
use miniquad::UniformsSource;

use super::buffers::{Buffers, LentBuffers};
use super::color_passes::{ColorPasses, SAMPLERS};
use super::gl::{Context, ContextCheck, EnabledAttributes, Feed, Floats, Gl, GpuTimer, Integer};
use super::numbering::Numbering;
use super::textures::Textures;
use super::uniforms::Uniforms;
use super::variant::Variant;
use super::{Device, FrameStats, Log, Pipelines, Surface, ms_since, now};
use crate::plan::{
    Attribute, Command, Depth, Draw, Features, Pages, Plan, Source, SurfaceInfo, VertexStore,
};
use crate::record::Shading;
use crate::resources::{Palettes, Resources};
use crate::{Blend, Color, Error, Layout, Region, Result};

/// A draw could not be made, because the driver refused its shader.
pub(crate) struct ShaderRefused;

pub(crate) struct Executor {
    pub device: Device,
    pub pipelines: Pipelines,
    pub color_passes: ColorPasses,
    pub log: Log,
    /// The figures that do not follow from the draws: uploads and times.
    pub costs: FrameStats,
    check: ContextCheck,
    buffers: Buffers,
    textures: Textures,
    numbering: Numbering,
    timer: Option<GpuTimer>,
    window_is_multisampled: Option<bool>,
    /// What the current pass has been given.
    scissor: Region,
    attributes: EnabledAttributes,
}

impl Executor {
    pub fn new(gl: &mut Gl, renderer: u32) -> Result<Self> {
        let device = Device::of(gl)?;
        gl.commit_frame();
        let mut executor = Self {
            pipelines: Pipelines::new(),
            color_passes: ColorPasses::default(),
            log: Log::default(),
            costs: FrameStats::default(),
            check: ContextCheck::new(gl, renderer),
            buffers: Buffers::new(&device),
            textures: Textures::new(gl),
            numbering: Numbering::new(gl),
            timer: None,
            window_is_multisampled: None,
            scissor: Region::default(),
            attributes: EnabledAttributes::default(),
            device,
        };
        gl.unbind_vertex_buffer();
        // Drawing cannot fail, so this is where a driver that refuses the shaders is reported.
        executor.plain_pipeline(gl)?;
        Ok(executor)
    }

    /// Makes sure that `ctx` is this renderer's, and is the current one.
    pub fn enter<'a>(&self, ctx: &'a mut Context) -> Gl<'a> {
        self.check.enter(ctx)
    }

    pub fn begin_frame(&mut self, gl: &mut Gl) {
        // miniquad forgets its bindings, which raw GL calls are about to change.
        gl.commit_frame();
        self.log.begin_frame();
        let gpu_ms = self.timer.as_mut().and_then(|timer| timer.begin(gl));
        self.costs = FrameStats { gpu_ms, ..FrameStats::default() };
    }

    pub fn end_frame(&mut self, gl: &mut Gl) {
        self.buffers.end_frame(gl);
        self.color_passes.end_frame();
        gl.unbind_vertex_buffer();
        self.timer.iter_mut().for_each(|timer| timer.end(gl));
    }

    /// Lends the vertex buffers to the planner.
    pub fn store<'a>(&'a mut self, gl: &'a Gl) -> impl VertexStore + 'a {
        LentBuffers { gl, buffers: &mut self.buffers, costs: &mut self.costs }
    }

    /// Sends what has changed among the resources.
    pub fn update_textures(&mut self, gl: &mut Gl, resources: &mut Resources) {
        self.costs.uploaded_bytes += self.textures.update(gl, resources);
    }

    /// Runs a plan on `surface`. With `counts`, the area of each draw is also added up there.
    pub fn execute(
        &mut self,
        gl: &mut Gl,
        plan: &Plan,
        (surface, counts): (&Surface, Option<&Surface>),
        resources: &mut Resources,
    ) -> Result<(), ShaderRefused> {
        let (start, mut outcome) = (now(), Ok(()));
        self.begin_pass(gl, surface);
        for command in &plan.commands {
            match command {
                Command::Clear { region, color } if !surface.is_empty() => {
                    surface.set_scissor(gl, *region);
                    self.scissor = *region;
                    self.clear(gl, *color);
                }
                Command::Clear { .. } => {}
                Command::Draw(draw) => {
                    let stand_ins = &plan.stand_ins[draw.stand_ins.clone()];
                    resources.table.palettes.show(draw.state.moment.palette_version, stand_ins);
                    if resources.has_changes() {
                        self.update_textures(gl, resources);
                    }
                    let palettes = &resources.table.palettes;
                    outcome = outcome.and(self.draw(gl, draw, plan, surface, palettes));
                    self.log.record(draw, plan, surface, || surface.read(gl));
                    if let Some(counts) = counts {
                        self.begin_pass(gl, counts);
                        outcome =
                            outcome.and(self.draw(gl, &counting(draw), plan, counts, palettes));
                        self.begin_pass(gl, surface);
                    }
                }
            }
        }
        gl.disable_attributes(&mut self.attributes, u64::MAX);
        gl.end_render_pass();
        self.costs.driver_ms += ms_since(start);
        outcome
    }

    /// Makes an atlas page that can be drawn into.
    pub fn add_target(
        &mut self,
        gl: &mut Gl,
        (page, size, floats): (u16, UVec2, Option<Floats>),
        resources: &mut Resources,
    ) -> Result<Surface> {
        // The page's number may have belonged to one that still waits to be deleted.
        self.update_textures(gl, resources);
        self.unmask(gl);
        self.textures.add_target(gl, page, size, floats)
    }

    pub fn describe(&mut self, gl: &mut Gl, surface: &Surface) -> SurfaceInfo {
        // Asking waits for the driver, so it is done once.
        surface.info(|| {
            *self.window_is_multisampled.get_or_insert_with(|| {
                surface.begin(gl);
                let sample_buffers = gl.integer(Integer::SampleBuffers);
                gl.end_render_pass();
                sample_buffers != 0
            })
        })
    }

    pub fn start_timer(&mut self) {
        self.timer = self.timer.take().or_else(|| GpuTimer::new(&self.device));
    }

    pub fn stats(&self) -> FrameStats {
        let FrameStats {
            uploaded_bytes,
            buffer_allocations,
            cpu_ms,
            upload_ms,
            driver_ms,
            gpu_ms,
            ..
        } = self.costs;
        let texture_bytes = self.texture_bytes();
        FrameStats {
            uploaded_bytes,
            buffer_allocations,
            texture_bytes,
            cpu_ms,
            upload_ms,
            driver_ms,
            gpu_ms,
            ..self.log.stats()
        }
    }

    pub fn texture_bytes(&self) -> u64 {
        self.textures.bytes() + self.color_passes.bytes()
    }

    pub fn buffer_bytes(&self) -> u64 {
        self.buffers.bytes()
    }

    pub fn delete(self, gl: &mut Gl) {
        self.timer.into_iter().for_each(|timer| timer.delete(gl));
        self.check.delete(gl);
        self.pipelines.delete(gl);
        self.color_passes.delete(gl);
        self.numbering.delete(gl);
        self.buffers.delete(gl);
        self.textures.delete(gl);
    }

    fn begin_pass(&mut self, gl: &mut Gl, surface: &Surface) {
        surface.begin(gl);
        self.scissor = Region { corner: UVec2::ZERO, size: surface.size() };
    }

    fn clear(&mut self, gl: &mut Gl, color: Color) {
        self.unmask(gl);
        let [r, g, b, a] =
            <[u8; 4]>::from(color.premultiplied()).map(|byte| f32::from(byte) / 255.0);
        gl.clear(Some((r, g, b, a)), None, None);
    }

    fn draw(
        &mut self,
        gl: &mut Gl,
        draw: &Draw,
        plan: &Plan,
        surface: &Surface,
        palettes: &Palettes,
    ) -> Result<(), ShaderRefused> {
        if draw.slots == 0 || surface.is_empty() {
            return Ok(());
        }
        let variant = Variant::of(draw);
        let sent = &mut self.costs.uploaded_bytes;
        let inputs = self.color_passes.prepare(gl, draw, (&self.textures, palettes), sent);
        let pipeline = self.pipelines.get(gl, variant, draw.state.scope.shading.blend);
        let pipeline = pipeline.map_err(|_| ShaderRefused)?;
        let is_compact = draw.format.layout == Layout::Compact;
        let [quads, instances] = if is_compact { [1, draw.slots] } else { [draw.slots, 1] };
        let counts_instances =
            pipeline.attributes.iter().any(|(_, own)| own.source == Source::InstanceNumber);
        self.numbering.reserve(gl, quads, if counts_instances { instances } else { 0 });

        let mut textures = [self.textures.blank; 2 + Pages::MAX + SAMPLERS.len()];
        textures[..2]
            .copy_from_slice(&[self.textures.frames.texture, self.textures.palettes.texture]);
        for (texture, &page) in textures[2..].iter_mut().zip(draw.pages.as_slice()) {
            // A target cannot be read while it is drawn into.
            if surface.page != Some(page) {
                *texture = self.textures.page(page).texture;
            }
        }
        textures[2 + variant.pages..][..SAMPLERS.len()].copy_from_slice(&inputs.textures);
        let uniforms = Uniforms::new(
            draw,
            variant,
            &plan.views[draw.views.clone()],
            surface,
            &self.textures,
            &inputs,
        );
        gl.apply_pipeline(&pipeline.id);
        gl.apply_bindings_from_slice(&[], self.numbering.indices, &textures);
        gl.apply_uniforms(UniformsSource::table(&uniforms.floats));
        if std::mem::replace(&mut self.scissor, draw.state.scope.scissor) != self.scissor {
            surface.set_scissor(gl, self.scissor);
        }
        if draw.format.depth != Depth::Off {
            gl.clear(None, Some(1.0), None);
        }

        let (records, numbers) = (self.buffers.get(draw.buffer), &self.numbering.numbers);
        let feeds = pipeline.attributes.iter().map(|(location, attribute): &(u32, Attribute)| {
            let (buffer, start, stride, per_instance) = match attribute.source {
                Source::Record(word) => {
                    (records, draw.first_word + word, draw.format.record_words(), is_compact)
                }
                Source::VertexNumber => (numbers, 0, 1, false),
                Source::InstanceNumber => (numbers, 0, 1, true),
            };
            Feed { location: *location, attribute, buffer, start, stride, per_instance }
        });
        gl.draw_quads(&mut self.attributes, feeds, [quads, instances], self.device.instancing);
        Ok(())
    }

    /// The last pipeline, which may be the caller's, would mask a clear.
    fn unmask(&mut self, gl: &mut Gl) {
        if let Ok(pipeline) = self.plain_pipeline(gl) {
            gl.apply_pipeline(&pipeline);
        }
    }

    fn plain_pipeline(&mut self, gl: &mut Gl) -> Result<miniquad::Pipeline> {
        let layout = if self.device.instancing { Layout::Compact } else { Layout::Merged };
        let pipeline = self.pipelines.get(gl, Variant::least(layout, None), Blend::Normal);
        pipeline.map(|pipeline| pipeline.id).map_err(Error::invalid)
    }
}

/// The same quads, each adding its weight to every pixel that it covers.
fn counting(draw: &Draw) -> Draw {
    let mut counting = draw.clone();
    let weight = draw.state.scope.shading.weight;
    counting.state.scope.shading =
        Shading { blend: Blend::Add, effect: Some(Pipelines::COUNT), color_pass: None, weight };
    counting.features -= Features::TINTED | Features::FADED | Features::FLASHED;
    counting
}
