//! The command line: a file for each subcommand.

mod failure;
mod window;

use std::process::ExitCode;

use clap::Parser;

/// A cellular automaton as a living world: a god game, a map maker and a Life lab.
#[derive(Parser)]
#[command(name = "terra", version)]
struct Cli {
    #[command(flatten)]
    window: window::Args,
}

/// Runs Terra with the process's arguments.
pub fn run() -> ExitCode {
    failure::report(window::run(Cli::parse().window))
}
