//! The command line, tested through the real binary: a module for each subcommand, and for what they all share.

mod answers;
mod docs;
mod help_files;
mod history;
#[cfg(unix)]
mod interruption;
mod land;
mod levels;
mod life;
mod map;
#[cfg(target_os = "linux")]
mod memory;
mod outputs;
mod releases;
mod sim;
mod support;
mod values;
mod window;
