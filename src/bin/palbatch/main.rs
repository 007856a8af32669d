//! The `palbatch` command. It uses only the library's public API.

#![deny(unsafe_code)]

mod art;
mod bench;
mod crowd;
mod demo;
mod figures;
mod output;
mod web;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use palbatch::Error;

/// A 2D sprite batching engine with palette swapping. With no command, it runs the demo.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    demo: demo::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Show a crowd of characters, each in its own colours
    Demo(demo::Options),
    /// Measure this machine
    #[command(subcommand)]
    Bench(bench::Benchmark),
    #[command(flatten)]
    Art(art::Tool),
    /// Build this project for the browser
    Web(web::Options),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Demo(cli.demo)) {
        Command::Demo(options) => demo::run(options),
        Command::Art(tool) => tool.run(),
        Command::Web(options) => web::run(&options),
        Command::Bench(benchmark) => benchmark.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whatever read our output, such as `head`, has all that it wants.
        Err(Error::Io(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            // A name from a file must not steer the terminal.
            let unsafe_to_print = |c: char| c.is_control() && c != '\n';
            eprintln!("palbatch: {}", error.to_string().replace(unsafe_to_print, "\u{fffd}"));
            ExitCode::FAILURE
        }
    }
}
