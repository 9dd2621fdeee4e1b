//! Soups, searches and hauls.

use pyo3::prelude::*;
use terra_life::{SoupSearch, Soups, Symmetry, format};

use crate::pattern::{Pattern, parse_rule};
use crate::work::{finish, interruptible, json, value_error};

fn soups(rule: &str, root: &str, symmetry: &str) -> PyResult<Soups> {
    let (automaton, grid) = parse_rule(rule, Vec::new())?;
    if grid.is_bounded() {
        return Err(value_error(format!("a search's soups are on the unbounded plane; leave out {grid}")));
    }
    Ok(Soups::new(automaton, root, symmetry.parse().map_err(value_error)?))
}

#[pyfunction]
pub fn soup(rule: &str, root: &str, symmetry: &str, index: u64) -> PyResult<Pattern> {
    Ok(soups(rule, root, symmetry)?.pattern(index).into())
}

#[pyfunction]
pub fn symmetries() -> Vec<String> {
    Symmetry::all().map(|symmetry| symmetry.to_string()).collect()
}

#[pyclass(frozen, module = "terra_life._native")]
pub struct Haul(terra_life::Haul);

#[pymethods]
impl Haul {
    #[staticmethod]
    fn read(bytes: &[u8]) -> PyResult<Self> {
        let haul = serde_json::from_str(&format::decode_text(bytes));
        Ok(Self(haul.map_err(|error| value_error(format!("it is not a haul that Terra can read: {error}")))?))
    }

    fn write(&self) -> PyResult<String> {
        json(&self.0)
    }

    fn summary(&self) -> PyResult<String> {
        json(&self.0.summary())
    }

    fn counts(&self) -> PyResult<String> {
        json(&self.0.counts())
    }

    fn merged(&self, other: &Self) -> PyResult<Self> {
        let mut sum = self.0.clone();
        sum.merge(&other.0).map_err(|error| value_error(format!("the hauls cannot be added: {error}")))?;
        Ok(Self(sum))
    }
}

#[pyclass(frozen, module = "terra_life._native")]
pub struct Search(SoupSearch);

#[pymethods]
impl Search {
    #[new]
    fn new(rule: &str, root: &str, symmetry: &str, numbers: (u64, u64), earlier: Option<&Haul>) -> PyResult<Self> {
        let (soups, numbers) = (soups(rule, root, symmetry)?, numbers.0..numbers.1);
        let other_search = |error| value_error(format!("the haul is of another search: {error}"));
        Ok(Self(match earlier {
            Some(Haul(earlier)) => SoupSearch::resume(soups, numbers, earlier.clone()).map_err(other_search)?,
            None => SoupSearch::new(soups, numbers),
        }))
    }

    fn probe(&self, py: Python) -> PyResult<()> {
        let explosive = |error| value_error(format!("{error}; even_if_explosive=True searches it all the same"));
        finish(py, self.0.probe())?.map_err(explosive)
    }

    fn run(&self, py: Python, threads: usize) -> PyResult<()> {
        interruptible(py, |keep_going| self.0.run(threads, keep_going))?.map_err(value_error)
    }

    fn haul(&self) -> Haul {
        Haul(self.0.haul())
    }
}
