//! The census, the search and the explanations, through the public interface.

mod census;
mod explain;
mod search;

use terra_life::library::Entry;
use terra_life::{Census, Count, States, Universe, format};

const R_PENTOMINO: &str = "b2o$2o$bo!";
/// It becomes a block-laying switch engine.
const TEN_CELLS: &str = "6bo$4bob2o$4bobo$4bo$2bo$obo!";

fn universe(text: &str) -> Universe {
    format::read_any(text.as_bytes(), &()).unwrap().universe
}

fn under(rule: &str, body: &str) -> Universe {
    universe(&format!("x = 0, y = 0, rule = {rule}\n{body}"))
}

fn entry(name: &str) -> Universe {
    Entry::ALL.iter().find(|entry| entry.name == name).unwrap().pattern().universe
}

fn census_of(universe: &Universe) -> Census {
    terra_life::census(universe, Census::DEFAULT_GENERATIONS).finish().unwrap()
}

fn listed(counts: &[Count]) -> String {
    counts.iter().map(Count::to_string).collect::<Vec<_>>().join(", ")
}

fn after(universe: &Universe, generations: u64) -> States {
    let mut universe = universe.clone();
    universe.advance(generations).unwrap();
    universe.states().clone()
}
