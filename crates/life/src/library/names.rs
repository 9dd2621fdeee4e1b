//! What hobbyists call the objects of Conway's Life.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::{Automaton, Rule};

/// A line for each: its canonical apgcode, a blank, and its name.
const LIST: &str = include_str!("names.txt");

fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    LIST.lines().filter_map(|line| line.split_once(' '))
}

/// The common name of the object with this canonical apgcode. Names are known for Conway's Life only, marked or not.
pub fn common_name(apgcode: &str, automaton: &Automaton) -> Option<&'static str> {
    static NAMES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| entries().collect());
    let rule = automaton.without_marks().as_ref().unwrap_or(automaton).as_rule();
    if rule == Some(Rule::CONWAY) { NAMES.get(apgcode).copied() } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{format, identify};

    #[test]
    fn every_named_code_is_what_its_own_cells_identify_as() {
        let found = |code: &str| identify(&format::read(code.as_bytes()).unwrap().universe, 300).unwrap();
        let wrong: Vec<_> = entries()
            .filter(|(code, _)| code.starts_with('x'))
            .map(|(code, name)| (code, name, found(code)))
            .filter(|(code, name, identity)| {
                (identity.apgcode.as_deref(), identity.name, identity.after) != (Some(code), Some(name), 0)
            })
            .collect();
        assert!(wrong.is_empty(), "{wrong:#?}");
        assert!(entries().count() > 300);
        assert_eq!(common_name("xs4_33", &Rule::TERRAIN.into()), None);
    }
}
