//! `palbatch bench`: experiments that run without a window.

mod baseline;
mod check;
mod overdraw;
mod packing;
mod report;
mod results;
mod scene;
mod shader_math;
mod throughput;
mod timing;

use clap::Subcommand;
use palbatch::Result;

#[derive(Subcommand)]
pub enum Benchmark {
    /// Compare the ways to colour many moving sprites
    Throughput(throughput::Options),
    /// Compare float vertices with packed ones
    Packing(packing::Options),
    /// Time built-in shader functions and their cheap stand-ins
    ShaderMath(shader_math::Options),
    /// Compare summing overdraw on the GPU with reading a frame back
    Overdraw(results::Output),
}

impl Benchmark {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Throughput(options) => throughput::run(&options),
            Self::Packing(options) => packing::run(&options),
            Self::ShaderMath(options) => shader_math::run(&options),
            Self::Overdraw(output) => overdraw::run(&output),
        }
    }
}
