//! The window, driven through its real widgets with no display: a module for each mode.
#![cfg(feature = "window")]

mod drafts;
mod lab;
mod monkey;
mod phone;
mod sandbox;
mod shell;
mod steward;
pub mod support;
