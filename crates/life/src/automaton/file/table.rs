//! `@TABLE`: transitions in order, of which the first that fits a cell decides. If none does, the cell stays as it is.

use std::collections::BTreeMap;

use super::expansion::{Input, SetNumber, Symmetry, Transition};
use super::{Block, Line, Neighbourhood, Result, fault, uncommented};
use crate::automaton::MIDDLE;
use crate::format::text::quoted;

/// The limits of a table once its variables and symmetries are written out: transitions, and those times its states.
const MAX_TRANSITIONS: usize = 4_000_000;
const MAX_TRANSITIONS_BY_STATES: usize = 128_000_000;

/// A neighbourhood's name, and the places in a block of a transition's inputs: the cell, then clockwise around it.
const LAYOUTS: [(&str, Neighbourhood, &[usize]); 4] = [
    ("Moore", Neighbourhood::Moore, &[4, 1, 2, 5, 8, 7, 6, 3, 0]),
    ("vonNeumann", Neighbourhood::VonNeumann, &[4, 1, 5, 7, 3]),
    ("hexagonal", Neighbourhood::Hexagonal, &[4, 1, 5, 8, 7, 3, 0]),
    ("oneDimensional", Neighbourhood::VonNeumann, &[4, 3, 5]),
];
const SETTINGS: &str = "n_states:, neighborhood: and symmetries: must come first";

pub(super) struct Table {
    pub states: u16,
    pub neighbourhood: Neighbourhood,
    places: &'static [usize],
    /// For each 64 transitions, each input and each state: which of them take that state there.
    takers: Vec<u64>,
    outputs: Vec<u8>,
}

/// A table as it is written.
#[derive(Default)]
struct Listing<'a> {
    states: Option<u16>,
    layout: Option<(Neighbourhood, &'static [usize])>,
    symmetry: Option<(&'a str, Line<'a>)>,
    /// Each state by itself, and then the distinct lists that variables stand for.
    sets: Vec<Vec<u8>>,
    set_numbers: BTreeMap<Vec<u8>, SetNumber>,
    variables: BTreeMap<&'a str, SetNumber>,
    transitions: Vec<(Transition, Line<'a>)>,
}

impl Table {
    pub(super) fn read<'a>(heading: &Line<'a>, body: impl Iterator<Item = Line<'a>>) -> Result<Self> {
        let mut listing = Listing::default();
        for line in body {
            listing.read_line(line).map_err(|cause| fault(&line, cause))?;
        }
        let (Some(states), Some((neighbourhood, places)), Some((name, line))) =
            (listing.states, listing.layout, listing.symmetry)
        else {
            return Err(fault(heading, SETTINGS));
        };
        let symmetry = Symmetry::named(name, places.len() - 1).map_err(|cause| fault(&line, cause))?;
        let count = listing.count(&symmetry, states)?;
        let takers = vec![0; count.div_ceil(64) * places.len() * usize::from(states)];
        let mut table = Self { states, neighbourhood, places, takers, outputs: Vec::with_capacity(count) };
        for (transition, _) in &listing.transitions {
            transition.expand(&listing.sets, &symmetry, &mut |inputs, output| {
                table.add(inputs, output, &listing.sets);
                true
            });
        }
        Ok(table)
    }

    fn add(&mut self, inputs: &[SetNumber], output: u8, sets: &[Vec<u8>]) {
        let (number, states) = (self.outputs.len(), usize::from(self.states));
        let group = &mut self.takers[number / 64 * inputs.len() * states..];
        for (takers, &set) in group.chunks_exact_mut(states).zip(inputs) {
            sets[set as usize].iter().for_each(|&state| takers[usize::from(state)] |= 1 << (number % 64));
        }
        self.outputs.push(output);
    }

    pub(super) fn next(&self, block: Block) -> u8 {
        let states = usize::from(self.states);
        for (group, outputs) in self.takers.chunks_exact(self.places.len() * states).zip(self.outputs.chunks(64)) {
            let mut inputs = group.chunks_exact(states).zip(self.places);
            let narrowed = |fitting: u64, (takers, &place): (&[u64], &usize)| {
                Some(fitting & takers[usize::from(block[place])]).filter(|&fitting| fitting != 0)
            };
            if let Some(fitting) = inputs.try_fold(u64::MAX, narrowed) {
                return outputs[fitting.trailing_zeros() as usize];
            }
        }
        block[MIDDLE]
    }
}

type Reason<T> = std::result::Result<T, String>;

impl<'a> Listing<'a> {
    fn read_line(&mut self, line: Line<'a>) -> Reason<()> {
        let text = uncommented(&line);
        if let Some((name, value)) = text.split_once(':') {
            return self.read_setting(name.trim(), value.trim(), line);
        }
        let (Some(states), Some((_, places))) = (self.states, self.layout) else { return Err(SETTINGS.into()) };
        let mut words: Vec<_> = text.split([' ', '\t', ',', '=', '{', '}']).filter(|word| !word.is_empty()).collect();
        match words[..] {
            ["var", name, ref members @ ..] if !members.is_empty() => return self.define(name, members),
            _ if states <= 10 && !text.contains(',') && words.len() <= places.len() && text.is_ascii() => {
                words = words.iter().flat_map(|word| (0..word.len()).map(|at| &word[at..=at])).collect();
            }
            _ => {}
        }
        let Some(words) = words.get(..=places.len()) else {
            return Err(format!("{} is not a transition, which has {} entries", quoted(text), places.len() + 1));
        };
        let transition = self.transition(words)?;
        self.transitions.push((transition, line));
        Ok(())
    }

    fn read_setting(&mut self, name: &str, value: &'a str, line: Line<'a>) -> Reason<()> {
        match name {
            "n_states" if self.states.is_none() => {
                let states = value.parse().ok().filter(|states| (2..=256).contains(states));
                let states = states.ok_or("n_states must be from 2 to 256")?;
                self.states = Some(states);
                for state in 0..states {
                    self.number_of(vec![state as u8]);
                }
            }
            "neighborhood" if self.layout.is_none() => {
                let layout = LAYOUTS.iter().find(|layout| layout.0.eq_ignore_ascii_case(value));
                let choice = || format!("{} is not Moore, vonNeumann, hexagonal or oneDimensional", quoted(value));
                self.layout = Some(layout.map(|layout| (layout.1, layout.2)).ok_or_else(choice)?);
            }
            "symmetries" if self.symmetry.is_none_or(|(earlier, _)| earlier == value) => {
                self.symmetry = Some((value, line));
            }
            _ => return Err(format!("{} is not n_states, neighborhood or symmetries, given once", quoted(name))),
        }
        Ok(())
    }

    fn define(&mut self, name: &'a str, members: &[&str]) -> Reason<()> {
        let (mut states, mut is_listed) = (Vec::new(), [false; 256]);
        for member in members {
            let set = &self.sets[self.set_of(member)? as usize];
            states.extend(set.iter().filter(|&&state| !std::mem::replace(&mut is_listed[usize::from(state)], true)));
        }
        let number = self.number_of(states);
        self.variables.insert(name, number);
        Ok(())
    }

    fn number_of(&mut self, states: Vec<u8>) -> SetNumber {
        *self.set_numbers.entry(states).or_insert_with_key(|states| {
            self.sets.push(states.clone());
            self.sets.len() as SetNumber - 1
        })
    }

    fn set_of(&self, word: &str) -> Reason<SetNumber> {
        let states = self.states.unwrap_or(0);
        let state = || word.parse().ok().filter(|&state| state < SetNumber::from(states));
        let unknown = || format!("{} is neither a state under {states} nor a variable defined above", quoted(word));
        self.variables.get(word).copied().or_else(state).ok_or_else(unknown)
    }

    /// A variable that a transition names more than once has the same state each time.
    fn transition(&self, words: &[&str]) -> Reason<Transition> {
        let is_repeated = |word: &&str| words.iter().filter(|&other| other == word).count() > 1;
        let mut bound: Vec<_> = words.iter().copied().filter(|word| self.variables.contains_key(word)).collect();
        bound.retain(is_repeated);
        // Where two readings fit one cell, Golly takes the first in this order.
        bound.sort_unstable();
        bound.dedup();
        let input = |word: &&str| match bound.binary_search(word) {
            Ok(variable) => Ok(Input::Bound(variable as u8)),
            Err(_) => self.set_of(word).map(Input::Any),
        };
        let entries = words.iter().map(input).collect::<Reason<Vec<_>>>()?;
        if let Some(&Input::Any(set)) = entries.last()
            && self.sets[set as usize].len() > 1
        {
            return Err(format!("the result {} is not among the inputs", quoted(words[words.len() - 1])));
        }
        Ok(Transition { entries, bound: bound.iter().map(|name| self.variables[name]).collect() })
    }

    /// The transitions that the table stands for. It allocates nothing for them, and stops at the limit.
    fn count(&self, symmetry: &Symmetry, states: u16) -> Result<usize> {
        let limit = MAX_TRANSITIONS.min(MAX_TRANSITIONS_BY_STATES / usize::from(states));
        let mut count = 0;
        for (transition, line) in &self.transitions {
            transition.expand(&self.sets, symmetry, &mut |_, _| {
                count += 1;
                count <= limit
            });
            if count > limit {
                let cause = format!("written out in full, the table is over the limit of {limit} transitions");
                return Err(fault(line, cause));
            }
        }
        Ok(count)
    }
}
