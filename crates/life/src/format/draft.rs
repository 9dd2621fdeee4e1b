//! What every reader gathers beside the cells, and where it puts them.

use std::str::FromStr;

use super::alphabet::Alphabet;
use super::error::Result;
use super::text::{Line, quoted};
use super::{Notes, Pattern, Warning};
use crate::{Automaton, BigInt, BigUint, Cells, RuleFiles, States, Topology, Universe, parse_automaton, parse_rule};

/// Far more than any run reaches, and few enough that reading a number stays quick.
const MAX_DIGITS: usize = 10_000;
/// Reading a rule can take a second, so a file may not ask for that over and over.
const MAX_RULES_GIVEN: u32 = 100;
/// As far from the origin as the largest macrocell reaches.
const MAX_POSITION_BITS: u64 = Cells::MAX_BITS as u64 - 1;

/// Which rule a pattern is read under.
pub enum RuleChoice {
    /// The file's, if it is a [`Rule`](crate::Rule) or LifeHistory.
    OnlyCounting,
    /// The file's.
    Any,
    Forced(Automaton, Topology),
}

pub struct Draft<'a> {
    pub notes: Notes,
    pub generation: BigUint,
    /// The top-left corner, where the file gives it.
    pub corner: Option<(BigInt, BigInt)>,
    pub alphabet: Alphabet,
    pub warnings: Vec<Warning>,
    automaton: Automaton,
    topology: Topology,
    choice: RuleChoice,
    files: &'a dyn RuleFiles,
    /// How often the file has given a rule.
    rules_given: u32,
}

impl<'a> Draft<'a> {
    pub fn new(choice: RuleChoice, files: &'a dyn RuleFiles) -> Self {
        let (automaton, topology) = match &choice {
            RuleChoice::Forced(automaton, topology) => (automaton.clone(), *topology),
            _ => Default::default(),
        };
        Self {
            notes: Notes::default(),
            generation: BigUint::default(),
            corner: None,
            alphabet: Alphabet::Plain(automaton.states()),
            warnings: Vec::new(),
            automaton,
            topology,
            choice,
            files,
            rules_given: 0,
        }
    }

    pub fn automaton(&self) -> &Automaton {
        &self.automaton
    }

    pub fn states(&self) -> u16 {
        self.automaton.states()
    }

    /// Takes the rule that `line` gives as `text`.
    pub fn set_rule(&mut self, text: &str, line: &Line) -> Result<()> {
        self.rules_given += 1;
        if self.rules_given > MAX_RULES_GIVEN {
            return Err(line.error(format!("the file gives its rule over {MAX_RULES_GIVEN} times; give it once")));
        }
        let text = text.trim();
        let (name, grid) = text.split_at(text.find(':').unwrap_or(text.len()));
        let name = name.to_ascii_lowercase();
        let read = match &self.choice {
            RuleChoice::Forced(automaton, topology) => Ok((automaton.clone(), *topology)),
            RuleChoice::Any => parse_automaton(text, self.files),
            RuleChoice::OnlyCounting => {
                let text = if name == "lifehistory" { &format!("Life{grid}") } else { text };
                parse_rule(text).map(|(rule, topology)| (rule.into(), topology))
            }
        };
        (self.automaton, self.topology) = read.map_err(|error| line.error(error))?;
        let has_marks = (name.ends_with("history") || name.ends_with("super")) && self.automaton.rule_file().is_none();
        self.alphabet = match self.states() {
            2 if has_marks => Alphabet::WithoutMarks,
            states => Alphabet::Plain(states),
        };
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

    pub fn finish(mut self, states: States) -> Pattern {
        let universe =
            Universe::of_states(states.clone(), self.automaton, self.topology).with_generation(self.generation);
        let clipped = self.topology.is_bounded() && universe.states().population() != states.population();
        if clipped {
            self.warnings.push(Warning::OutsideGrid(self.topology));
        }
        Pattern { universe, notes: self.notes, clipped, warnings: self.warnings, encloses_rule: false }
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
