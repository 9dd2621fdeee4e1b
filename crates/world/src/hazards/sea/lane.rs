//! Lanes: where a glider is going, and where to start one so that it reaches a place.

use super::Sea;
use super::glider::{Arrival, Glider};
use crate::land::Map;
use crate::model::{Cell, Heading, Power, Rect, StormKind};
use crate::rules::Rules;

const GENERATIONS_A_CELL: u64 = 4;

/// The course of one glider, or of all the gliders of a gun.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lane {
    /// Where the glider is now, or where the gun's gliders appear.
    pub from: Cell,
    /// Where the voyage ends, at the coast or at the edge.
    pub to: Cell,
    /// Its direction.
    pub heading: Heading,
    /// What it brings.
    pub storm: StormKind,
    /// Where the storm will open, or `None` if the lane misses the land.
    pub landfall: Option<Cell>,
    /// How long the voyage will take.
    pub ticks_left: u64,
    /// Whether this is a gun's lane.
    pub gun: bool,
    /// Whether a reef or an eater waits where it will stop this glider cleanly; for a gun, an eater.
    pub guarded: bool,
    /// In cells.
    pub(crate) length: i32,
    glider: Glider,
}

impl Lane {
    pub(crate) fn of(glider: Glider, map: &Map, rules: &Rules) -> Self {
        let (mut ahead, mut generations) = (glider, 0);
        let arrival = loop {
            match ahead.arrival(map) {
                Some(arrival) => break arrival,
                None => (ahead, generations) = (ahead.next(), generations + 1),
            }
        };
        Self {
            from: glider.centre(),
            to: ahead.centre(),
            heading: glider.heading,
            storm: glider.storm,
            landfall: if let Arrival::Landfall(cell) = arrival { Some(cell) } else { None },
            ticks_left: (generations + 1) * rules.terrain_every,
            gun: false,
            guarded: false,
            length: ((generations + 1) / GENERATIONS_A_CELL) as i32,
            glider,
        }
    }

    /// The power that answers it: an eater for a gun, a reef for a glider.
    pub fn answer(&self) -> Power {
        if self.gun { Power::Eater } else { Power::Reef }
    }

    /// The cells that the middle of the glider passes.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (heading, from) = (self.heading, self.from);
        (0..=self.length).map(move |along| heading.place(from, (along, along)))
    }

    /// How far along the lane a cell is, and how far to its side.
    pub(crate) fn locate(&self, cell: Cell) -> (i32, i32) {
        let (x, y) = self.heading.locate(self.glider.origin, cell);
        (x.min(y), x - y)
    }

    /// The reverse of [`Lane::locate`].
    pub(crate) fn place(&self, along: i32, aside: i32) -> Cell {
        self.heading.place(self.glider.origin, (along + aside.max(0), along + (-aside).max(0)))
    }

    /// The square of the distance from the lane to a cell.
    pub(crate) fn distance_squared(&self, cell: Cell) -> i64 {
        let (x, y) = self.heading.locate(self.from, cell);
        let along = x.midpoint(y).clamp(0, self.length);
        self.heading.place(self.from, (along, along)).distance_squared(cell)
    }
}

impl Sea {
    /// The lane of every gun, and then of every glider.
    pub(crate) fn lanes(&self, map: &Map, rules: &Rules) -> Vec<Lane> {
        let guns = self.guns.iter().map(|gun| Lane { gun: true, ..Lane::of(gun.shot(), map, rules) });
        let mut lanes: Vec<_> = guns.chain(self.gliders.iter().map(|&glider| Lane::of(glider, map, rules))).collect();
        for reef in &self.reefs {
            let mut stopped: Vec<_> = lanes.iter_mut().filter(|lane| !lane.guarded && reef.guards(lane)).collect();
            if reef.power == Power::Reef {
                // A block is used up by the first glider to reach it.
                stopped.sort_by_key(|lane| lane.locate(reef.at).0);
                stopped.truncate(1);
            }
            stopped.into_iter().for_each(|lane| lane.guarded = true);
        }
        lanes
    }
}

/// Every place, nearest first, from which a glider has open water all the way to the coast in front of `target`.
pub(crate) fn approach(map: &Map, target: Cell, heading: Heading, storm: StormKind) -> impl Iterator<Item = Glider> {
    let is_clear = move |glider: &Glider| Rect::around(glider.centre(), 3).cells().all(|cell| !map.is_land(cell));
    (0..)
        .map(move |back: i32| Glider::new(heading.place(target, (-back, -back)), heading, storm))
        .skip_while(move |glider| map.realm().contains(glider.origin) && !is_clear(glider))
        .take_while(move |glider| map.realm().contains(glider.origin) && is_clear(glider))
}
