//! A 2D sprite batching engine in which a palette is just a sprite's argument.
//!
//! Everything that differs between two sprites is data in a vertex buffer or a row in a texture,
//! never GPU state, so recolouring never costs a draw call.
//!
//! | To | Use |
//! | --- | --- |
//! | open a window | [`run`] |
//! | draw with no window | [`Headless`] |
//! | load art | [`Art`], then [`Graphics::sheet`] |
//! | recolour it | [`Palette`], then [`Graphics::palette`]; or [`Sprite::mask`] |
//! | light it | [`LightTable`], then [`Graphics::lighting`] |
//! | make a game | [`Game`], [`Camera`], [`TileMap`], [`Text`], [`Material`] |
//! | draw | [`Frame::draw`], with a [`Sprite`] or a [`SpriteBatch`] |

// Each reader that is left out leaves a helper or two without a caller.
#![cfg_attr(not(all(feature = "sheets", feature = "tiled")), allow(dead_code))]
#![deny(unsafe_code)]

// Each of these uses only those above it.
mod error;

#[cfg(target_arch = "wasm32")]
mod browser;

mod warnings;

mod color;

mod art;

mod formats;

mod batch;

mod resources;

mod record;

mod plan;

mod gpu;

mod draw;

mod diagnostics;

mod app;

pub use glam::{self, IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
pub use miniquad;

#[cfg(not(target_arch = "wasm32"))]
pub use app::Headless;
#[cfg(feature = "gamepad")]
pub use app::PadButton;
pub use app::{App, Buttons, Game, Hot, Input, Key, MouseButton, Window, run};
#[cfg(feature = "sound")]
pub use app::{Audio, Sound};
pub use art::{
    Art, ArtFrame, Clip, ClipPlayer, Direction, Grid, Image, Pivot, Rect, Region, Slice, SliceKey,
    Stored,
};
pub use art::{Layer, LayerContent, Map, MapObject, Properties, Shape, Tile, TileKind, Tiles};
pub use art::{LightTable, Mismatch, SwapTable};
pub use batch::{
    Batch, Batched, Coloring, FrameId, Order, Quad, QuadBatch, Sprite, SpriteBatch, SpriteId,
};
pub use color::{Color, Cycle, Palette, Recoloring, Rgb332, Swap};
pub use diagnostics::{FrameTimes, Overdraw, OverdrawMeter, Overlay, OverlayPage, Percentiles};
pub use draw::{
    Align, Circle, Draw, Effect, Figure, Font, Frame, Graphics, Lighting, LivePalette, Material,
    NineSlice, Sheet, Target, Text, TileMap,
};
pub use error::{Error, Result};
pub use formats::{read_file, write_file};
#[cfg(not(target_arch = "wasm32"))]
pub use gpu::GlApi;
pub use gpu::{Device, DrawCall, FrameStats, Surface};
pub use plan::{Break, DepthPath, Layout, Optimizations, When};
pub use record::{Blend, Camera};

/// A PNG to try things with: a knight, a wizard, a ranger and a viking, each a row of frames of
/// 20×26 pixels. Their cloth is `0x4678ff` and two darker shades.
pub const SAMPLE_HEROES: &[u8] = include_bytes!("../assets/heroes.png");

/// Compiles the code in the manual.
#[cfg(all(doctest, feature = "tiled"))]
mod manual {
    #[doc = include_str!("../docs/first-game.md")]
    struct FirstGame;
    #[doc = include_str!("../docs/from-macroquad.md")]
    struct FromMacroquad;
    #[doc = include_str!("../docs/drawing.md")]
    struct Drawing;
    #[doc = include_str!("../docs/palettes.md")]
    struct Palettes;
    #[doc = include_str!("../docs/light.md")]
    struct Light;
    #[doc = include_str!("../docs/formats.md")]
    struct Formats;
    #[doc = include_str!("../docs/games.md")]
    struct Games;
    #[doc = include_str!("../docs/maps.md")]
    struct Maps;
    #[doc = include_str!("../docs/diagnostics.md")]
    struct Diagnostics;
    #[doc = include_str!("../README.md")]
    struct Readme;
}
