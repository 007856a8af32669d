//! `palbatch bench`: experiments that run without a window.

mod baseline;
mod scene;
mod throughput;
mod timing;

use clap::Subcommand;
use palbatch::Result;

#[derive(Subcommand)]
pub enum Benchmark {
    /// Compare the ways to colour many moving sprites
    Throughput(throughput::Options),
}

impl Benchmark {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Throughput(options) => throughput::run(&options),
        }
    }
}
