//! The command line: a file for each subcommand.

mod destination;
mod failure;
mod help_files;
mod interrupt;
mod levels;
mod life;
mod map;
mod progress;
mod sim;
pub(crate) mod values;
mod window;

use std::ffi::OsString;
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
    /// List the built-in islands and puzzles
    Levels(levels::Levels),
    /// Run, convert, identify and search for Life patterns
    #[command(subcommand)]
    Life(life::Life),
    /// Print a shell's completion script
    Completions(help_files::Completions),
    /// Write the man pages into a folder
    Manual(help_files::Manual),
}

/// Runs Terra with the process's arguments.
pub fn run() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| without_control_characters(error).exit());
    let code = failure::report(match cli.command {
        Some(Command::Map(args)) => map::run(*args),
        Some(Command::Sim(sim)) => sim.run(),
        Some(Command::Levels(levels)) => levels.run(),
        Some(Command::Life(life)) => life.run(),
        Some(Command::Completions(completions)) => completions.run(Cli::command()),
        Some(Command::Manual(manual)) => manual.run(Cli::command()),
        None => window::run(cli.window),
    });
    interrupt::deliver();
    code
}

/// The parser quotes a wrong argument as it is, so its message is taken from a printable copy of the arguments.
fn without_control_characters(error: clap::Error) -> clap::Error {
    let printable = |argument: OsString| match argument.to_string_lossy() {
        text if text.contains(char::is_control) => failure::printable(&text).into(),
        _ => argument.clone(),
    };
    Cli::try_parse_from(std::env::args_os().map(printable)).err().unwrap_or(error)
}
