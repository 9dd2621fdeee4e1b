//! The built-in patterns: well-known objects of Conway's Life, something to see in each named world, and logic gates.

mod entries;
mod families;
mod gates;
mod names;
mod worlds;

pub use self::entries::{Entry, Shelf};
pub use self::gates::{Circuit, Gate};
pub(crate) use self::names::common_name;
pub use self::worlds::World;
use crate::{Cells, format};

const GLIDER: &str = "bo$2bo$3o!";
const EATER: &str = "2o$obo$2bo$2b2o!";
const GOSPER_GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
/// The word TERRA.
const LETTERING: &str = "3ob3ob2o2b2o3bo$bo2bo3bobobobobobo$bo2b2o2b2o2b2o2b3o$bo2bo3bobobobobobo$bo2b3obobobobobobo!";

/// The cells of a built-in RLE body, with their top-left corner at the origin.
fn shape(rle: &str) -> Cells {
    format::read(rle.as_bytes()).expect("the built-in patterns are RLE").universe.cells().clone()
}
