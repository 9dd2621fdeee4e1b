//! A pattern that never changes: every operation gives a new one.

use num_bigint::{BigInt, BigUint};
use pyo3::prelude::*;
use terra_life::format::{self, Format, Notes};
use terra_life::{Automaton, Cells, Rect, States, Topology, Universe};
use terra_life::{census, explain, parse_automaton};

use crate::work::{finish, interruptible, json, step_error, value_error};

/// The most cells that are listed or turned, and the most in an array.
const MAX_LISTED: u32 = 1 << 27;
const MAX_ARRAY: u64 = 1 << 31;

#[pyclass(frozen, module = "terra_life._native")]
pub struct Pattern(format::Pattern);

/// Each object's apgcode and cells.
type Ash = Vec<(String, Pattern)>;

/// The texts of `.rule` files that Python has read.
struct RuleTexts(Vec<Vec<u8>>);

impl terra_life::RuleFiles for RuleTexts {
    fn find(&self, name: &str) -> Result<Option<(Vec<u8>, String)>, String> {
        let is_named =
            |text: &&Vec<u8>| terra_life::rule_file_name(text).is_some_and(|own| own.eq_ignore_ascii_case(name));
        Ok(self.0.iter().find(is_named).map(|text| (text.clone(), format!("the rule file {name}"))))
    }

    fn places(&self) -> Vec<String> {
        vec!["rule_files".into()]
    }
}

fn for_python(number: impl Into<terra_life::BigInt>) -> BigInt {
    BigInt::from_signed_bytes_le(&number.into().to_signed_bytes_le())
}

fn from_python(number: impl Into<BigInt>) -> terra_life::BigInt {
    terra_life::BigInt::from_signed_bytes_le(&number.into().to_signed_bytes_le())
}

pub fn parse_rule(text: &str, rule_files: Vec<Vec<u8>>) -> PyResult<(Automaton, Topology)> {
    parse_automaton(text, &RuleTexts(rule_files)).map_err(value_error)
}

impl From<format::Pattern> for Pattern {
    fn from(pattern: format::Pattern) -> Self {
        Self(pattern)
    }
}

impl Pattern {
    fn universe(&self) -> Universe {
        self.0.universe.clone()
    }

    fn with_universe(&self, universe: Universe) -> Self {
        let mut pattern = self.0.clone();
        pattern.universe = universe;
        pattern.into()
    }

    fn with_states(&self, states: States) -> Self {
        let mut universe = self.universe();
        universe.set_states(states);
        self.with_universe(universe)
    }

    fn listable(&self) -> PyResult<States> {
        let states = self.universe().states().clone();
        if states.population() > MAX_LISTED.into() || states.bounds().is_some_and(|bounds| bounds.to_rect().is_none()) {
            return Err(value_error(format!("this takes at most {MAX_LISTED} cells, within 2^62 of the origin")));
        }
        Ok(states)
    }
}

#[pymethods]
impl Pattern {
    /// The pattern, and warnings that it may have been misread.
    #[staticmethod]
    fn read(py: Python, bytes: &[u8], rule: Option<&str>, rule_files: Vec<Vec<u8>>) -> PyResult<(Self, Vec<String>)> {
        let read = match rule {
            Some(rule) => {
                let (automaton, grid) = parse_rule(rule, rule_files)?;
                py.detach(|| format::read_any_under(bytes, automaton, grid))
            }
            None => py.detach(|| format::read_any(bytes, &RuleTexts(rule_files))),
        };
        let pattern = read.map_err(value_error)?;
        let warnings = pattern.warnings.iter().map(ToString::to_string).collect();
        Ok((pattern.into(), warnings))
    }

    /// From a state for each cell, row by row.
    #[staticmethod]
    fn from_rows(
        rows: &[u8],
        width: usize,
        corner: (i32, i32),
        rule: &str,
        rule_files: Vec<Vec<u8>>,
    ) -> PyResult<Self> {
        let (automaton, grid) = parse_rule(rule, rule_files)?;
        if let Some(state) = rows.iter().find(|&&state| u16::from(state) >= automaton.states()) {
            return Err(value_error(format!("{automaton} has no state {state}")));
        }
        let place = |at: usize| (i64::from(corner.0) + (at % width) as i64, i64::from(corner.1) + (at / width) as i64);
        let occupied = rows.iter().enumerate().filter(|(_, state)| **state != 0);
        let states: States = occupied.map(|(at, &state)| (place(at).0, place(at).1, state)).collect();
        let universe = Universe::of_states(states.clone(), automaton, grid);
        if *universe.states() != states {
            return Err(value_error(format!("some cells lie outside the grid {grid}, whose middle is the origin")));
        }
        Ok(format::Pattern::new(universe, Notes::default()).into())
    }

    fn rule(&self) -> String {
        let universe = self.universe();
        format!("{}{}", universe.automaton(), universe.topology())
    }

    fn rule_file(&self) -> Option<String> {
        self.universe().automaton().rule_file().map(String::from)
    }

    fn is_hexagonal(&self) -> bool {
        self.universe().automaton().neighbourhood() == terra_life::Neighbourhood::Hexagonal
    }

    fn name(&self) -> String {
        self.0.notes.name.clone()
    }

    fn generation(&self) -> BigInt {
        for_python(self.universe().generation().clone())
    }

    fn population(&self) -> BigInt {
        for_python(self.universe().population())
    }

    fn bounds(&self) -> Option<(BigInt, BigInt, BigInt, BigInt)> {
        let bounds = self.universe().states().bounds()?;
        Some((for_python(bounds.x), for_python(bounds.y), for_python(bounds.width), for_python(bounds.height)))
    }

    fn get(&self, x: i64, y: i64) -> u8 {
        self.universe().states().get(x, y)
    }

    fn cells(&self) -> PyResult<Vec<(i64, i64, u8)>> {
        Ok(self.listable()?.iter().collect())
    }

    fn rows(&self, x: i64, y: i64, width: u32, height: u32) -> PyResult<Vec<u8>> {
        if u64::from(width) * u64::from(height) > MAX_ARRAY {
            return Err(value_error("an array has at most 2^31 cells; ask for a part of the pattern"));
        }
        Ok(self.universe().states().raster(x, y, 0, width, height))
    }

    fn equals(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.universe(), other.universe());
        (ours.automaton(), ours.topology(), ours.background())
            == (theirs.automaton(), theirs.topology(), theirs.background())
            && ours.states() == theirs.states()
    }

    /// In the format that a file of this name would have.
    fn write(&self, py: Python, name: &str) -> PyResult<Vec<u8>> {
        let unknown = || value_error("end the name in .rle, .cells or .mc (each also with .gz), or .png");
        let (kind, is_gzipped): (Format, bool) = Format::for_file(name).ok_or_else(unknown)?;
        let (pattern, mut bytes) = (self.0.clone(), Vec::new());
        let write = if is_gzipped { format::write_gzipped } else { format::write };
        py.detach(move || write(&pattern, kind, &mut bytes).map(|()| bytes)).map_err(value_error)
    }

    fn advance(&self, py: Python, generations: BigUint) -> PyResult<Self> {
        let mut universe = self.universe();
        universe.schedule(from_python(generations).into_parts().1);
        // A clone leaves the engine's memory behind.
        let advanced = interruptible(py, move |keep_going| universe.work(|_| keep_going()).map(|()| universe.clone()))?;
        Ok(self.with_universe(advanced.map_err(step_error)?))
    }

    fn under(&self, rule: &str, rule_files: Vec<Vec<u8>>) -> PyResult<Self> {
        let ((automaton, grid), mut universe) = (parse_rule(rule, rule_files)?, self.universe());
        universe.set_automaton(automaton, grid);
        Ok(self.with_universe(universe))
    }

    fn shift(&self, right: BigInt, down: BigInt) -> PyResult<Self> {
        let states = self.universe().states().clone();
        let corner_bits = states.bounds().map_or(0, |bounds| bounds.x.bits().max(bounds.y.bits()));
        if right.bits().max(down.bits()).max(corner_bits) >= Cells::MAX_BITS.into() {
            return Err(value_error(format!("a pattern must stay within 2^{} cells of the origin", Cells::MAX_BITS)));
        }
        Ok(self.with_states(states.translated(from_python(right), from_python(down))))
    }

    /// Maps the cells by a matrix of -1, 0 and 1, row by row.
    fn transform(&self, py: Python, matrix: [i8; 4]) -> PyResult<Self> {
        let ([a, b, c, d], states) = (matrix.map(|entry| i64::from(entry.signum())), self.listable()?);
        Ok(self.with_states(
            py.detach(|| states.iter().map(|(x, y, state)| (a * x + b * y, c * x + d * y, state)).collect()),
        ))
    }

    fn crop(&self, x: i64, y: i64, width: u64, height: u64) -> Self {
        self.with_states(self.universe().states().clipped(Rect::new(x, y, width, height)))
    }

    fn overlaid(&self, top: &Self) -> Self {
        self.with_states(self.universe().states().overlaid(top.universe().states()))
    }

    fn without(&self, other: &Self) -> Self {
        self.with_states(self.universe().states().without(&other.universe().states().occupied()))
    }

    fn identify(&self, py: Python, generations: u64) -> PyResult<(String, String)> {
        let explanation = finish(py, explain(&self.universe(), generations))?.map_err(step_error)?;
        Ok((json(&explanation)?, explanation.to_string()))
    }

    /// The JSON, the sentence and the objects.
    fn census(&self, py: Python, generations: u64) -> PyResult<(String, String, Ash)> {
        let mut blank = self.universe();
        let census = finish(py, census(&blank, generations))?.map_err(step_error)?;
        blank.set_generation(blank.generation() + census.generations);
        let objects = census.objects.iter().map(|object| {
            let mut universe = blank.clone();
            universe.set_states(object.states());
            (object.apgcode().into(), format::Pattern::new(universe, Notes::named(object.name().unwrap_or(""))).into())
        });
        Ok((json(&census)?, census.to_string(), objects.collect()))
    }
}
