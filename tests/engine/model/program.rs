//! A random program, as plain data. A number that picks a sheet, a palette or a sprite counts round
//! among those that there are, so a program stays valid as its steps are shrunk away.

use std::fmt;

use palbatch::*;

pub const BATCH_ORDERS: [Order; 3] = [Order::Added, Order::Layer, Order::LayerThenY];
pub const FRAMES_A_SHEET: usize = 4;
pub const PALETTE_LEN: usize = 6;
/// The map's cells have an odd size, and there are this many around each place that is visited.
pub const CELL: u32 = 5;
pub const CELLS_A_SIDE: i32 = 10;
/// The places in the world that a frame can visit. Each is on a cell's corner.
pub const PLACES: [Vec2; 3] = [Vec2::ZERO, vec2(16_400.0, -7_000.0), vec2(-70_000.0, 60_000.0)];

/// How the renderer is set up. None of it may change the picture.
#[derive(Clone, Copy, Debug)]
pub struct Mode {
    pub layout: Layout,
    pub depth_path: DepthPath,
    pub optimizations: Optimizations,
}

impl Mode {
    pub fn apply(self, gfx: &mut Graphics) {
        gfx.set_layout(self.layout);
        gfx.set_depth_path(self.depth_path);
        gfx.set_optimizations(self.optimizations);
    }
}

#[derive(Clone)]
pub struct Program(pub Vec<Shot>);

/// One frame, and then `repeats` more that draw the same and edit nothing.
#[derive(Clone, Debug)]
pub struct Shot {
    /// Cameras and all that is put in the world are moved by this, which is one of [`PLACES`].
    pub place: Vec2,
    pub repeats: u32,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub enum Step {
    Sprites(Vec<SpriteSpec>),
    /// A sprite at the camera's centre.
    Hero(SpriteSpec),
    /// A quad of this size, which has the sprite's position, picture, colours and layer.
    Quad(SpriteSpec, Vec2),
    Batch(usize, Option<Placement>),
    Map,
    Edit(Edit),
    SetTime(f64),
    Stats,
    Flush,
    Screenshot,
    Clear(Color),
    With(Scope, Vec<Step>),
}

#[derive(Clone, Copy, Debug)]
pub enum Scope {
    Camera(Camera),
    Layer(i16),
    Material { blend: Blend, effect: bool },
    Scissor(Region),
}

#[derive(Clone, Debug)]
pub enum Edit {
    LoadSheet {
        art: ArtSpec,
        apart: bool,
    },
    DropSheet(usize),
    MakePalette([Color; PALETTE_LEN]),
    SetPalette(usize, [Color; PALETTE_LEN]),
    DropPalette(usize),
    /// Makes and drops enough to have the engine free what it may.
    Churn,
    Batch(usize, BatchEdit),
    SetTile {
        layer: usize,
        cell: IVec2,
        tile: Option<Tile>,
    },
    ColorMap {
        palette: usize,
    },
}

#[derive(Clone, Debug)]
pub enum BatchEdit {
    Add(Vec<SpriteSpec>),
    Replace(usize, SpriteSpec),
    Move(usize, Vec2),
    MoveAll(Vec2),
    ToggleVisible(usize),
    Remove(usize),
    Clear,
    SetOrder(Order),
    /// Drops the batch for a new one with copies of its sprites.
    Copy,
}

/// A batch's own transform and opacity.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub position: Vec2,
    pub scale: Vec2,
    pub rotation: f32,
    pub opacity: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct ArtSpec {
    pub seed: u8,
    pub frame_size: UVec2,
    /// Whether some texels are translucent.
    pub soft: bool,
    /// Whether the frames were saved trimmed, each from a larger picture.
    pub trimmed: bool,
}

#[derive(Clone, Debug)]
pub struct SpriteSpec {
    pub sheet: usize,
    pub frame: usize,
    pub at: Vec2,
    pub with: Vec<Tweak>,
}

/// One way in which a sprite is not plain. A later one replaces an earlier one of its kind.
#[derive(Clone, Copy, Debug)]
pub enum Tweak {
    Layer(i16),
    Palette(usize),
    Mask([u8; 3]),
    Tint(Color),
    Opacity(f32),
    Flash(Color),
    Flip(bool, bool),
    Scale(f32, f32),
    Rotation(f32),
    /// The middle of the bottom edge.
    PivotAtFeet,
    PivotAt(f32, f32),
    /// A plain rectangle of this size in place of the picture.
    Block(f32, f32),
    Hidden,
}

/// One step a line, as the derived form would fill pages.
impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for shot in &self.0 {
            writeln!(f, "\nat {}, drawn {} times:", shot.place, shot.repeats + 1)?;
            write_steps(f, &shot.steps, 1)?;
        }
        Ok(())
    }
}

fn write_steps(f: &mut fmt::Formatter, steps: &[Step], depth: usize) -> fmt::Result {
    for step in steps {
        write!(f, "{}", "    ".repeat(depth))?;
        if let Step::With(scope, inner) = step {
            writeln!(f, "with {scope:?}:")?;
            write_steps(f, inner, depth + 1)?;
        } else {
            writeln!(f, "{step:?}")?;
        }
    }
    Ok(())
}
