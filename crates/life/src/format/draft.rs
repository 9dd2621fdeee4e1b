//! What every reader gathers beside the cells, and where it puts them.

use std::str::FromStr;

use super::error::Result;
use super::runs::Alphabet;
use super::text::{Line, after, quoted};
use super::{Notes, Pattern, Warning};
use crate::{BigInt, BigUint, Cells, Rule, Topology, Universe, parse_rule};

/// Far more than any run reaches, and few enough that reading a number stays quick.
const MAX_DIGITS: usize = 10_000;
/// As far from the origin as the largest macrocell reaches.
const MAX_POSITION_BITS: u64 = Cells::MAX_BITS as u64 - 1;

pub struct Draft {
    pub notes: Notes,
    pub generation: BigUint,
    /// The top-left corner, where the file gives it.
    pub corner: Option<(BigInt, BigInt)>,
    pub alphabet: Alphabet,
    pub warnings: Vec<Warning>,
    rule: Rule,
    topology: Topology,
    rule_is_forced: bool,
}

impl Draft {
    pub fn new(forced: Option<(Rule, Topology)>) -> Self {
        let (rule, topology) = forced.unwrap_or_default();
        Self {
            notes: Notes::default(),
            generation: BigUint::default(),
            corner: None,
            alphabet: Alphabet::TwoState,
            warnings: Vec::new(),
            rule,
            topology,
            rule_is_forced: forced.is_some(),
        }
    }

    /// Takes the rule that `line` gives as `text`.
    pub fn set_rule(&mut self, text: &str, line: &Line) -> Result<()> {
        let text = text.trim();
        let history_grid = after(text, "LifeHistory").filter(|grid| grid.is_empty() || grid.starts_with(':'));
        if history_grid.is_some() {
            self.alphabet = Alphabet::History;
        }
        if !self.rule_is_forced {
            let text = history_grid.map_or_else(|| text.to_owned(), |grid| format!("Life{grid}"));
            (self.rule, self.topology) = parse_rule(&text).map_err(|error| line.error(error))?;
        }
        Ok(())
    }

    pub fn set_generation(&mut self, text: &str, line: &Line) -> Result<()> {
        self.generation = big_number(&text.replace(',', ""))
            .ok_or_else(|| line.error(format!("{} is not a generation; write a whole number from 0", quoted(text))))?;
        Ok(())
    }

    pub fn set_corner(&mut self, text: &str, line: &Line) -> Result<()> {
        let wrong =
            || line.error(format!("{} is not a position; write x and y, within ±2^{MAX_POSITION_BITS}", quoted(text)));
        let coordinate = |word: &str| big_number(word).filter(|at: &BigInt| at.bits() <= MAX_POSITION_BITS);
        self.corner = Some(pair(text, coordinate).ok_or_else(wrong)?);
        Ok(())
    }

    /// Where the top-left corner of a pattern that claims this size goes, as Golly places it.
    pub fn corner_for(&self, width: u64, height: u64) -> (BigInt, BigInt) {
        let grid = self.topology;
        let fits = |length: u64, side: Option<u32>| length > 0 && side.is_none_or(|side| length <= side.into());
        match &self.corner {
            Some(corner) => corner.clone(),
            None if grid.is_bounded() && fits(width, grid.width()) && fits(height, grid.height()) => {
                (-BigInt::from(width / 2), -BigInt::from(height / 2))
            }
            None => (grid.left().unwrap_or(0).into(), grid.top().unwrap_or(0).into()),
        }
    }

    pub fn finish(mut self, cells: Cells) -> Pattern {
        let universe = Universe::new(cells.clone(), self.rule, self.topology).with_generation(self.generation);
        let clipped = self.topology.is_bounded() && universe.population() != cells.population();
        if clipped {
            self.warnings.push(Warning::OutsideGrid(self.topology));
        }
        Pattern { universe, notes: self.notes, clipped, warnings: self.warnings }
    }
}

fn big_number<T: FromStr>(text: &str) -> Option<T> {
    Some(text.trim()).filter(|text| text.len() <= MAX_DIGITS)?.parse().ok()
}

/// Exactly two values, with blanks or a comma between them.
pub fn pair<T>(text: &str, parse: impl Fn(&str) -> Option<T>) -> Option<(T, T)> {
    let mut words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let both = (parse(words.next()?)?, parse(words.next()?)?);
    words.next().is_none().then_some(both)
}
