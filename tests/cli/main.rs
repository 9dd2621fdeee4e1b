//! The command line, tested through the real binary: a module for each subcommand.

mod docs;
mod help_files;
mod life;
mod map;
mod sim;
mod support;
mod window;
