//! The `terra` program. Its stable interface is the command line; build on `terra-life` and `terra-world` instead.

#[cfg(feature = "window")]
#[doc(hidden)]
pub mod app;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
#[cfg(not(target_arch = "wasm32"))]
mod files;
mod launch;
#[cfg(feature = "window")]
#[doc(hidden)]
pub mod platform;
#[cfg(not(target_arch = "wasm32"))]
mod rule_folders;
mod script;
#[cfg(all(feature = "window", target_arch = "wasm32"))]
mod web;
mod words;

#[cfg(not(target_arch = "wasm32"))]
pub use cli::run;
#[doc(hidden)]
pub use launch::{Launch, Mode};
