//! Pixels read back from real GL, against what they should be. With no GL, these fail.

mod batch_edits;
mod batching;
mod camera;
mod cliffs;
mod combined;
mod culling;
mod depth;
mod diagnostics;
mod embedding;
mod layers;
mod lifetimes;
mod maps;
mod materials;
mod memory;
mod model;
mod odd_input;
mod palettes;
mod pixels;
mod random_scenes;
mod reference;
mod seeded;
mod settings;
mod shapes;
mod support;
mod text;
mod uploads;
