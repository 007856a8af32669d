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
//! | make a game | [`Game`], [`Camera`], [`TileMap`], [`Text`], [`Material`] |
//! | draw | [`Frame::draw`], with a [`Sprite`] or a [`SpriteBatch`] |

// Each reader that is left out leaves a helper or two without a caller.
#![cfg_attr(not(all(feature = "sheets", feature = "tiled")), allow(dead_code))]

// Each of these uses only those above it.
mod error;

#[cfg(target_arch = "wasm32")]
mod browser;

mod color;

mod art;

mod formats;

mod batch;

mod gpu;

mod draw;

mod diagnostics;

mod app;

pub use glam::{self, IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
pub use miniquad;

pub use app::*;
pub use art::*;
pub use batch::*;
pub use color::*;
pub use diagnostics::*;
pub use draw::*;
pub use error::{Error, Result};
pub use formats::{read_file, write_file};
pub use gpu::*;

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
