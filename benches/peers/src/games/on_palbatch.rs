//! The game scenes on palbatch, with its default settings and the art as it was saved.

use palbatch::{Art, Camera, Color, Frame, Graphics, Headless, Image, LivePalette, Order, Result};
use palbatch::{Sheet, Sprite, SpriteBatch};

use super::bursts::{self, Player};
use super::scenes::{SCREEN, Scene};
use super::sheet::SHADOW;
use super::world::{self, Pose, Stage, World};
use crate::turn::Report;

/// The sheet and its palettes, on the GPU.
pub struct Assets {
    sheet: Sheet,
    palettes: Vec<LivePalette>,
    scale: f32,
}

impl Assets {
    pub fn new(gfx: &mut Graphics, scene: Scene, art: &Art) -> Result<Self> {
        let own = art.image().palette()?;
        let mut palettes = Vec::new();
        for tint in world::tints() {
            palettes.push(gfx.palette(&own.map(|color| color.multiply(tint)))?);
        }
        Ok(Self { sheet: gfx.sheet(art)?, palettes, scale: scene.sprite_scale() })
    }

    #[inline]
    pub fn sprite(&self, pose: Pose) -> Sprite {
        let sprite = self.plain_sprite(pose).tint(Color::WHITE.with_alpha(pose.alpha));
        sprite.palette(&self.palettes[usize::from(pose.palette)])
    }

    /// In the art's own colours.
    #[inline]
    pub fn plain_sprite(&self, Pose { position, rotation, frame, .. }: Pose) -> Sprite {
        self.sheet.sprite(frame).at(position.x, position.y).scale(self.scale).rotation(rotation)
    }
}

pub fn run_batch(scene: Scene, art: &Art) -> Result<Report> {
    let mut headless = Headless::new(SCREEN.x, SCREEN.y)?;
    let assets = Assets::new(headless.graphics(), scene, art)?;
    let World { mut stage, actors, .. } = World::new(scene, art);
    let mut batch = SpriteBatch::new();
    batch.order = if scene.is_sorted() { Order::LayerThenY } else { Order::Added };
    // A shadow moves with a copy of its walker. Their ys tie, so the shadow is painted first.
    let mut owners = Vec::new();
    for actor in actors {
        stage.show(&actor, |pose| {
            batch.add(assets.sprite(pose));
            owners.push(actor);
        });
    }
    let shadow = assets.sheet.frame(SHADOW);
    let draw = |frame: &mut Frame| {
        stage.tick += 1;
        batch.update_with(&mut owners, |sprite, actor| {
            stage.step(actor);
            sprite.position = actor.position;
            if sprite.frame != shadow {
                let pose = stage.pose(actor);
                sprite.rotation = pose.rotation;
                sprite.frame = assets.sheet.frame(pose.frame);
            }
        });
        frame.with_material(scene.blend(), |frame| {
            through_camera(frame, stage, |frame| frame.draw(&mut batch));
        });
    };
    Ok(bursts::time(&mut Palbatch { headless, draw }))
}

pub fn run_immediate(scene: Scene, art: &Art) -> Result<Report> {
    let mut headless = Headless::new(SCREEN.x, SCREEN.y)?;
    let assets = Assets::new(headless.graphics(), scene, art)?;
    let mut world = World::new(scene, art);
    let draw = |frame: &mut Frame| {
        world.stage.tick += 1;
        frame.with_material(scene.blend(), |frame| {
            through_camera(frame, world.stage, |frame| {
                world.play(|pose| frame.draw(assets.sprite(pose)));
            });
        });
    };
    Ok(bursts::time(&mut Palbatch { headless, draw }))
}

fn through_camera(frame: &mut Frame, stage: Stage, draw: impl FnOnce(&mut Frame)) {
    match stage.camera() {
        Some(center) => frame.with_camera(&Camera::new(center), draw),
        None => draw(frame),
    }
}

struct Palbatch<F> {
    headless: Headless,
    draw: F,
}

impl<F: FnMut(&mut Frame)> Player for Palbatch<F> {
    fn frame(&mut self) {
        self.headless.draw(&mut self.draw);
    }

    fn wait_for_gpu(&mut self) {
        self.headless.wait_for_gpu();
    }

    fn screenshot(&mut self) -> Image {
        self.headless.screenshot().expect("GL reports no error")
    }

    fn renderer(&mut self) -> String {
        self.headless.graphics().device().renderer.clone()
    }
}
