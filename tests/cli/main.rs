//! The command line, tested through the real binary: a module for each subcommand.

mod life;
mod sim;
mod support;
