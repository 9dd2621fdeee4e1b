//! A quick test of whether a cluster is a ship. Most are not, and the catalogue would take long to say so.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::StepError;
use crate::analysis::{Cell, area_of, moved, normalised, shift_between};
use crate::engine::OpenTiles;

/// The longest side and period of a ship.
const MAX_SIDE: u64 = 16;
pub(super) const MAX_PERIOD: u64 = 32;
const MOST_VERDICTS: usize = 1 << 14;

pub(super) struct FlightTest {
    /// Where clusters are tried by themselves, and whether each has flown, by its hash.
    trial: OpenTiles,
    verdicts: FxHashMap<u64, bool>,
}

impl FlightTest {
    pub(super) fn new(trial: OpenTiles) -> Self {
        Self { trial, verdicts: FxHashMap::default() }
    }

    /// Whether a cluster seems to be a ship.
    pub(super) fn flies(&mut self, cluster: &[Cell]) -> Result<bool, StepError> {
        let area = area_of(cluster);
        if area.width.max(area.height) > MAX_SIDE {
            return Ok(false);
        }
        let shape: Vec<_> = normalised(cluster).1.collect();
        let hash = FxBuildHasher.hash_one(&shape);
        if let Some(&verdict) = self.verdicts.get(&hash) {
            return Ok(verdict);
        }
        if self.verdicts.len() >= MOST_VERDICTS {
            self.verdicts.clear();
        }
        let verdict = self.comes_back_elsewhere(&shape)?;
        self.verdicts.insert(hash, verdict);
        Ok(verdict)
    }

    fn comes_back_elsewhere(&mut self, shape: &[Cell]) -> Result<bool, StepError> {
        let start: Vec<_> = moved(shape, (OpenTiles::MIDDLE.0, OpenTiles::MIDDLE.1 / 2)).collect();
        self.trial.clear();
        self.trial.set(start.iter().copied())?;
        for _ in 0..MAX_PERIOD / OpenTiles::PASS {
            if self.trial.pass(OpenTiles::PASS, false)?.is_none() {
                break;
            }
            if self.trial.population() == start.len() as u64 {
                let mut cells = Vec::new();
                self.trial.list(&mut cells);
                cells.sort_unstable();
                if let Some(shift) = shift_between(&start, &cells) {
                    return Ok(shift != (0, 0));
                }
            }
        }
        Ok(false)
    }
}
