//! Gliders and the guns that fire them.

use serde::{Deserialize, Serialize};

use super::shapes::{GLIDER, GUN, GUN_CORNER, GUN_PERIOD, MUZZLE};
use crate::land::Map;
use crate::model::{Cell, Heading, Rect, StormKind};
use crate::rules::Rules;

/// A glider, and the storm that it brings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Glider {
    /// Where it is going.
    pub heading: Heading,
    /// What it brings.
    pub storm: StormKind,
    pub(crate) origin: Cell,
    pub(crate) phase: u8,
}

impl Glider {
    pub(crate) fn new(centre: Cell, heading: Heading, storm: StormKind) -> Self {
        Self { heading, storm, origin: heading.place(centre, (-1, -2)), phase: 0 }
    }

    /// Its five live cells.
    pub fn cells(&self) -> [Cell; 5] {
        GLIDER[usize::from(self.phase % 4)].map(|cell| self.heading.place(self.origin, cell))
    }

    /// Its middle, which moves along its lane.
    pub fn centre(&self) -> Cell {
        self.heading.place(self.origin, (1, 2))
    }

    /// The same glider a generation later.
    pub(super) fn next(self) -> Self {
        match self.phase {
            0..3 => Self { phase: self.phase + 1, ..self },
            _ => Self { phase: 0, origin: self.heading.place(self.origin, (1, 1)), ..self },
        }
    }

    /// What ends its voyage before its next generation, if anything.
    pub(super) fn arrival(self, map: &Map) -> Option<Arrival> {
        let mut cells = self.cells().into_iter().chain(self.next().cells());
        let landfall = cells.clone().find(|&cell| map.is_land(cell)).map(Arrival::Landfall);
        landfall.or_else(|| cells.any(|cell| !map.realm().contains(cell)).then_some(Arrival::Gone))
    }
}

pub(super) enum Arrival {
    Landfall(Cell),
    Gone,
}

/// A Gosper gun, which fires a glider every 30 generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gun {
    /// Where its gliders go.
    pub heading: Heading,
    /// What they bring.
    pub storm: StormKind,
    pub(crate) origin: Cell,
    pub(crate) generations: u64,
}

impl Gun {
    /// The gun whose gliders appear where `glider` is.
    pub(crate) fn behind(glider: Glider) -> Self {
        let (x, y) = MUZZLE.0;
        Self {
            heading: glider.heading,
            storm: glider.storm,
            origin: glider.heading.place(glider.origin, (-x, -y)),
            generations: 0,
        }
    }

    /// The generations since it last fired.
    pub(crate) fn phase(&self) -> u8 {
        (self.generations % GUN_PERIOD) as u8
    }

    /// Its live cells as it rises.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.heading.draw(self.origin, GUN)
    }

    /// All that it covers as it works.
    pub fn area(&self) -> Rect {
        Rect::bounding([self.origin, self.heading.place(self.origin, GUN_CORNER)])
    }

    /// The open water that it needs.
    pub(crate) fn water(&self) -> Rect {
        self.area().grown(2)
    }

    /// Where nothing can be cast: one stray cell would break it.
    pub fn keep_out_under(&self, rules: &Rules) -> Rect {
        self.area().grown(rules.storms.gun_clearance)
    }

    /// Each of its gliders, as it first appears.
    pub(crate) fn shot(&self) -> Glider {
        Glider {
            heading: self.heading,
            storm: self.storm,
            origin: self.heading.place(self.origin, MUZZLE.0),
            phase: MUZZLE.1,
        }
    }
}
