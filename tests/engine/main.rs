//! Pixels read back from real GL, against what they should be. With no GL, these fail.

mod batching;
mod embedding;
mod lifetimes;
mod palettes;
mod pixels;
mod random_scenes;
mod reference;
mod support;
mod text;
mod uploads;
