//! Gives each step of a program to the engine and to the reference.

use palbatch::*;
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;

use super::program::{Placement, Program, Scope, Step};
use super::sprites::Twin;
use super::world::World;
use crate::reference::{EFFECT, Scene, State, Ties};

/// How one frame went.
pub struct Report {
    pub stats: FrameStats,
    /// The share of its pixels that could be checked.
    pub sure_share: f64,
}

/// Fails at the first picture that is wrong.
pub fn play(stage: &mut Stage, program: &Program) -> Result<Vec<Report>, TestCaseError> {
    let Stage { headless, effect, ties } = stage;
    let mut world = World::new(headless.graphics());
    let mut reports = Vec::new();
    for shot in &program.0 {
        for repeat in 0..=shot.repeats {
            let mut frame = headless.frame();
            frame.clear(Color::BLACK);
            frame.set_time(0.0);
            let scene = Scene::new(frame.size().as_uvec2(), *ties);
            let mut player =
                Player { world: &mut world, scene, effect, place: shot.place, edits: repeat == 0 };
            player.play(&mut frame, &shot.steps, State::default())?;
            let stats = frame.finish();
            player.compare(&headless.screenshot().unwrap())?;
            prop_assert_eq!(stats.stale_sprites, 0);
            reports.push(Report { stats, sure_share: player.scene.flush().sure_share() });
            world.frame_number += 1;
        }
    }
    Ok(reports)
}

/// Compiling shaders takes most of the time, so programs share a renderer and its effect.
pub struct Stage {
    pub headless: Headless,
    effect: Effect,
    ties: Ties,
}

impl Stage {
    pub fn new(mut headless: Headless, ties: Ties) -> Self {
        let effect = headless.frame().effect(EFFECT).unwrap();
        Self { headless, effect, ties }
    }
}

/// Plays one frame.
struct Player<'a> {
    world: &'a mut World,
    scene: Scene,
    effect: &'a Effect,
    place: Vec2,
    /// Whether edits are made, or passed over as the frame is repeated.
    edits: bool,
}

impl Player<'_> {
    fn play(&mut self, frame: &mut Frame, steps: &[Step], state: State) -> TestCaseResult {
        steps.iter().try_for_each(|step| self.step(frame, step, state))
    }

    fn step(&mut self, frame: &mut Frame, step: &Step, state: State) -> TestCaseResult {
        // A HUD stays on the screen, wherever the world is visited.
        let origin = if state.camera.is_some() { self.place } else { Vec2::ZERO };
        match *step {
            Step::Sprites(ref specs) => {
                for spec in specs {
                    self.sprite(
                        frame,
                        Twin::new(spec, origin + spec.at, &self.world.assets),
                        state,
                    );
                }
            }
            Step::Hero(ref spec) => {
                let position = state.camera.map_or(spec.at, |camera| camera.center);
                self.sprite(frame, Twin::new(spec, position, &self.world.assets), state);
            }
            Step::Quad(ref spec, size) => {
                let twin = Twin::new(spec, origin + spec.at, &self.world.assets);
                self.quad(frame, twin, size, state);
            }
            Step::Batch(index, placement) => {
                let moved = |own: Placement| Placement { position: origin + own.position, ..own };
                self.batch(frame, index, placement.map(moved), state);
            }
            Step::Map => self.world.level.draw(frame, &mut self.scene, state, &self.world.assets),
            Step::Edit(ref edit) if self.edits => self.world.edit(frame, edit, self.place),
            Step::Edit(_) => {}
            Step::SetTime(time) => {
                frame.set_time(time);
                self.scene.time = time;
            }
            Step::Stats => prop_assert_eq!(frame.stats().stale_sprites, 0),
            Step::Flush => {
                frame.flush();
                self.scene.flush();
            }
            Step::Screenshot => self.compare(&frame.screenshot())?,
            Step::Clear(color) => {
                frame.clear(color);
                self.scene.clear(color, state);
            }
            Step::With(scope, ref steps) => self.scope(frame, scope, steps, state)?,
        }
        Ok(())
    }

    fn scope(
        &mut self,
        frame: &mut Frame,
        scope: Scope,
        steps: &[Step],
        outer: State,
    ) -> TestCaseResult {
        match scope {
            Scope::Camera(mut camera) => {
                camera.center += self.place;
                let state = State { camera: Some(camera), ..outer };
                frame.with_camera(&camera, |frame| self.play(frame, steps, state))
            }
            Scope::Layer(layer) => {
                frame.with_layer(layer, |frame| self.play(frame, steps, State { layer, ..outer }))
            }
            Scope::Material { blend, effect } => {
                let material = if effect { self.effect.into() } else { Material::default() };
                let state = State { blend, effect, ..outer };
                frame.with_material(material.blend(blend), |frame| self.play(frame, steps, state))
            }
            Scope::Scissor(region) => {
                let state = outer.with_scissor(region);
                frame.with_scissor(region, |frame| self.play(frame, steps, state))
            }
        }
    }

    fn sprite(&mut self, frame: &mut Frame, twin: Twin, state: State) {
        frame.draw(twin.sprite);
        if let Some(figure) = twin.figure(&self.world.assets) {
            self.scene.draw(figure, state);
            self.world.assets.note_drawn(twin.uses, self.world.frame_number);
        }
    }

    fn quad(&mut self, frame: &mut Frame, twin: Twin, size: Vec2, state: State) {
        let (quad, figure) = twin.quad(size, &self.world.assets);
        frame.draw(quad);
        if let Some(figure) = figure {
            self.scene.draw(figure, state);
            self.world.assets.note_drawn(twin.uses, self.world.frame_number);
        }
    }

    fn batch(&mut self, frame: &mut Frame, index: usize, at: Option<Placement>, state: State) {
        let World { assets, batches, .. } = &mut *self.world;
        let node = batches[index].draw(frame, at);
        let figures = batches[index].twins().filter_map(|twin| twin.figure(assets)).collect();
        self.scene.draw_batch(figures, node, state);
    }

    fn compare(&mut self, found: &Image) -> TestCaseResult {
        let number = self.world.frame_number;
        let outcome = self.scene.flush().compare(found);
        outcome.map_err(|wrong| TestCaseError::fail(format!("frame {number}, {wrong}")))
    }
}
