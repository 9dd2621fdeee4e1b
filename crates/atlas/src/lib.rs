//! Pictures in, painted maps and map files out.
//!
//! A [`Recipe`] turns a [`Source`] into a [`Map`], which exports itself in any [`Format`]. Whatever may take long is a
//! [`Task`], which shows its progress and can be cancelled, with or without threads.
//!
//! ```
//! use terra_atlas::{Format, Recipe, Source, Surface};
//!
//! let mut recipe = Recipe::new(Source::Noise(0.55));
//! recipe.connect = Some(Surface::Sea);
//! let cave = recipe.make().finish()?;
//! let files = cave.export(vec![(Format::Tmx, "cave.tmx".into())]).finish()?;
//! assert!(files[0].main.starts_with(b"<?xml"));
//! # Ok::<(), terra_atlas::Error>(())
//! ```
#![warn(missing_docs)]

mod chart;
mod connect;
mod distance;
mod error;
mod export;
mod fonts;
mod gazetteer;
mod heights;
mod key;
mod lattice;
mod map;
mod paint;
pub mod palette;
mod picture;
mod png_rows;
mod preview;
mod realms;
mod recipe;
mod region;
mod relief;
mod settling;
mod size;
mod source;
mod timelapse;
mod warning;

pub use connect::Surface;
pub use error::Error;
#[doc(hidden)]
pub use export::link_json;
pub use export::{Export, Format};
#[doc(hidden)]
pub use fonts::system_font;
#[doc(hidden)]
pub use gazetteer::{Chapter, Entry, Gazetteer, Sentence, Subject};
pub use heights::Heights;
pub use key::{KEY_COLOURS, KEY_WATER};
pub use map::Map;
pub use paint::{CellSize, GridShape, Painting, Paper, PaperSize, Style, Theme};
pub use picture::{LandMode, Picture, Rgb, Tracing, is_picture};
pub use recipe::Recipe;
pub use relief::{Biome, Ground, Lake, Relief, River, RiverPoint};
pub use source::Source;
pub use task::Task;
pub use terra_world::generate::Shape;
use terra_world::support::{field, noise, task};
pub use terra_world::{NameSet, Names, Wind};
pub use timelapse::timelapse;
pub use warning::Warning;
