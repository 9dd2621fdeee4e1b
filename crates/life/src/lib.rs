//! Life-like cellular automata: rules, engines and pattern files.
//!
//! | To | Use |
//! |---|---|
//! | run a pattern on the unbounded plane, or on a torus or another [`Topology`] | [`Universe`], with [`Options`] |
//! | run a Hensel, Generations or Larger than Life rule, or a `.rule` file | [`Automaton`] and [`States`] |
//! | step a fixed rectangle, such as a game's map | [`Grid`] |
//! | make, combine and draw sets of cells | [`Cells`] and [`soup()`] |
//! | read and write RLE, macrocell and other files | [`mod@format`] |
//! | name a still life, an oscillator or a spaceship | [`identify()`] |
//! | tell a gun, a puffer or a methuselah too, or measure an oscillator | [`explain()`], and [`explore()`] for its rule |
//! | take a pattern's ash apart | [`census()`] |
//! | search Catagolue's soups | [`SoupSearch`] |
//! | get well-known patterns and logic gates | [`library`] |
//!
//! ```
//! use terra_life::format;
//!
//! let mut acorn = format::read(b"x = 7, y = 3, rule = B3/S23\nbo$3bo$2o2b3o!")?.universe;
//! acorn.advance(5206_u32)?;
//! assert_eq!(acorn.population(), 633_u32.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Any rule can be given at run time. The crate reads no clock and opens no file, and its results
//! are the same on every machine. `cargo run -p terra-life --example cave` runs a cave generator.

#![warn(missing_docs)]

mod analysis;
mod answers;
mod automaton;
mod cells;
mod census;
mod engine;
mod explain;
pub mod format;
mod generations;
mod grid;
mod identify;
mod kernel;
pub mod library;
#[cfg(test)]
mod naive;
mod rule;
mod search;
mod soup;
mod states;
#[doc(hidden)]
pub mod task;
mod topology;
mod universe;

#[doc(hidden)]
pub use automaton::{Arrangement, BlockRule, MAX_RULE_FILE_BYTES, rule_file_name};
pub use automaton::{Automaton, Neighbourhood, RuleFileError, RuleFiles, parse_automaton};
pub use cells::{Bounds, Cells, Rect};
use cells::{CellsBuilder, Quad, QuadtreeBuilder};
pub use census::{Behaviour, Census, Count, Growth, Object, census};
pub use explain::{Expansion, Explanation, Exploration, Measures, Transition, explain, explore};
pub use generations::{GenerationsError, parse_generations};
pub use grid::{Edge, Grid};
pub use identify::{Identity, Kind, Search, identify};
pub use num_bigint::{BigInt, BigUint};
pub use rule::{Rule, RuleError, parse_rule};
#[doc(hidden)]
pub use search::quick_census;
pub use search::{Change, Haul, HaulError, SearchError, Sighting, SoupSearch, Soups, Symmetry, SymmetryError};
pub use soup::{soup, soup_under};
pub use states::States;
#[doc(hidden)]
pub use task::Progress;
pub use task::Task;
pub use topology::Topology;
pub use universe::{Engine, Options, StepError, Universe};
