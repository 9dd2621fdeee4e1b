//! Life-like cellular automata: rules, engines and pattern files.

#![warn(missing_docs)]

mod cells;
mod engine;
pub mod format;
mod generations;
mod grid;
mod identify;
mod kernel;
pub mod library;
#[cfg(test)]
mod naive;
mod rule;
mod soup;
mod topology;
mod universe;

pub use cells::{Bounds, Cells, CellsBuilder, Quad, QuadError, QuadtreeBuilder, Rect, Run};
pub use generations::{GenerationsError, parse_generations};
pub use grid::{Edge, Grid};
pub use identify::{Identity, Kind, Search, identify};
pub use num_bigint::{BigInt, BigUint};
pub use rule::{Rule, RuleError, parse_rule};
pub use soup::soup;
pub use topology::Topology;
pub use universe::{Engine, Options, StepError, Universe};
