//! The command line: a file for each subcommand.

mod failure;
mod help_files;
mod life;
mod map;
mod sim;
mod window;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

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
    /// Print a shell's completion script
    Completions(help_files::Completions),
    /// Write the man pages into a folder
    Manual(help_files::Manual),
}

/// Runs Terra with the process's arguments.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    failure::report(match cli.command {
        Some(Command::Map(args)) => map::run(*args),
        Some(Command::Sim(sim)) => sim.run(),
        Some(Command::Life(life)) => life.run(),
        Some(Command::Completions(completions)) => completions.run(Cli::command()),
        Some(Command::Manual(manual)) => manual.run(Cli::command()),
        None => window::run(cli.window),
    })
}
