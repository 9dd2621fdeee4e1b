//! The `terra` program. Its stable interface is the command line; build on `terra-life` and `terra-world` instead.

mod cli;
mod files;

pub use cli::run;
