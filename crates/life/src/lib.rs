//! Life-like cellular automata: rules, engines and pattern files.

#![warn(missing_docs)]

mod cells;
mod engine;
mod grid;
mod kernel;
#[cfg(test)]
mod naive;
mod rule;
mod topology;
mod universe;

pub use cells::{Bounds, Cells, CellsBuilder, Quad, QuadError, QuadtreeBuilder, Rect, Run};
pub use grid::{Edge, Grid};
pub use num_bigint::{BigInt, BigUint};
pub use rule::{Rule, RuleError, parse_rule};
pub use topology::Topology;
pub use universe::{Engine, Options, StepError, Universe};
