//! Pixels read back from real GL, against what they should be. With no GL, these fail.

mod batching;
mod camera;
mod culling;
mod diagnostics;
mod embedding;
mod lifetimes;
mod maps;
mod materials;
mod model;
mod odd_input;
mod palettes;
mod pixels;
mod random_scenes;
mod reference;
mod seeded;
mod shapes;
mod shim;
mod support;
mod text;
mod uploads;
