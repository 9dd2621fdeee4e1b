//! Life-like cellular automata: rules, engines and pattern files.

#![warn(missing_docs)]

mod grid;
mod kernel;
#[cfg(test)]
mod naive;
mod rule;
mod topology;

pub use grid::{Edge, Grid};
pub use rule::{Rule, RuleError, parse_rule};
pub use topology::Topology;
