//! The command line: a file for each subcommand.

mod failure;
mod life;
mod map;
mod sim;
mod window;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A cellular automaton as a living world: a god game, a map maker and a Life lab.
#[derive(Parser)]
#[command(name = "terra", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::Args,
}

#[derive(Subcommand)]
enum Command {
    Map(Box<map::Args>),
    /// Play games without a window
    Sim(sim::Sim),
    /// Run, convert and identify Life patterns
    #[command(subcommand)]
    Life(life::Life),
}

/// Runs Terra with the process's arguments.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    failure::report(match cli.command {
        Some(Command::Map(args)) => map::run(*args),
        Some(Command::Sim(sim)) => sim.run(),
        Some(Command::Life(life)) => life.run(),
        None => window::run(cli.window),
    })
}
