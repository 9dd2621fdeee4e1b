//! Fills each pit until it spills, in time that grows with the hollow and not with the map.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, VecDeque};

use super::drainage::NOWHERE;
use super::lakes::hollow_at;
use super::plane::{Plane, Point, way_between};
use super::retouching::way_out;
use crate::land::map::Map;
use crate::land::plane::{self, CellValue};
use crate::model::{AROUND, Cell};
use crate::support::task::Progress;

/// Cells by a level, the lowest first.
type Rising = BinaryHeap<Reverse<(u16, Cell)>>;

/// What is known of a cell.
#[derive(Clone, Copy, PartialEq)]
struct Note {
    /// Where its water ended when that was last asked: at sea, or in a pit that may have been filled since.
    end: Option<(i16, i16)>,
    /// The last flood that reached it, and whether that flood has yet to give it a level.
    flood: u32,
    is_waiting: bool,
}

impl CellValue for Note {
    const OFF_MAP: Self = Self { end: None, flood: 0, is_waiting: false };
}

/// Lets the water out of each hollow that holds one of these cells, and returns the pits that are left.
pub(super) async fn empty(points: &mut Plane, disturbed: &[Cell], map: &Map, progress: Progress) -> Vec<Cell> {
    let mut pits = Vec::new();
    for (done, &start) in disturbed.iter().enumerate() {
        for cell in hollow_at(points, start) {
            let (outlet, point) = (way_out(points, cell, map.retouch(cell).flow), points.get(cell));
            points.set(cell, Point { depth: 0, zone: point.zone.with_lake(false), outlet, ..point });
            pits.extend((outlet == NOWHERE).then_some(cell));
        }
        progress.now_and_then(done, disturbed.len()).await;
    }
    pits
}

/// Gives every pit a way to the sea. Returns the cells that it has put under water.
pub(super) async fn fill(points: &mut Plane, mut pits: Vec<Cell>, progress: Progress) -> Vec<Cell> {
    // A pit that spills into a lower one then finds a way out at once.
    pits.sort_by_key(|&pit| (points.get(pit).height, pit));
    let notes = plane::Plane::blank(points.bounds());
    let mut filler = Filler { points, notes, flood: 0, submerged: Vec::new() };
    for (done, &pit) in pits.iter().enumerate() {
        if !filler.drains(pit) {
            let progress = progress.nth(done, pits.len());
            let exits = filler.rise_from(pit, progress.part(0.0, 0.5)).await;
            filler.settle(exits, progress.part(0.5, 1.0)).await;
        }
        progress.now_and_then(done, pits.len()).await;
    }
    filler.submerged
}

struct Filler<'a> {
    points: &'a mut Plane,
    notes: plane::Plane<Note>,
    flood: u32,
    submerged: Vec<Cell>,
}

impl Filler<'_> {
    /// Whether a cell's water reaches the sea or leaves the map.
    fn drains(&mut self, from: Cell) -> bool {
        let (mut way, mut end) = (Vec::new(), from);
        loop {
            if let Some((x, y)) = self.notes.get(end).end {
                end = Cell::new(x.into(), y.into());
                break;
            }
            let Some(below) = self.points.below(end) else { break };
            way.push(std::mem::replace(&mut end, below));
        }
        way.into_iter().for_each(|cell| self.notes.edit(cell, |note| note.end = Some((end.x as i16, end.y as i16))));
        let end = self.points.get(end);
        end.height == 0 || end.outlet != NOWHERE
    }

    /// Raises water from a pit until it reaches a cell that drains. Every cell below that level that does not drain is
    /// left waiting, and those that do are returned.
    async fn rise_from(&mut self, pit: Cell, progress: Progress) -> BTreeSet<Cell> {
        self.flood += 1;
        let (mut rising, mut exits) = (Rising::new(), BTreeSet::new());
        let (mut level, mut done) = (0, 0);
        self.reach(pit, &mut rising);
        while let Some(Reverse((surface, cell))) = rising.pop() {
            if !exits.is_empty() && surface >= level {
                break;
            }
            level = level.max(surface);
            if self.drains(cell) {
                exits.insert(cell);
                continue;
            }
            self.notes.edit(cell, |note| note.is_waiting = true);
            AROUND.into_iter().for_each(|(dx, dy)| self.reach(cell.offset(dx, dy), &mut rising));
            done += 1;
            progress.now_and_then(done, done + rising.len()).await;
        }
        exits
    }

    fn reach(&mut self, cell: Cell, rising: &mut Rising) {
        if self.notes.get(cell).flood != self.flood {
            self.notes.edit(cell, |note| note.flood = self.flood);
            rising.push(Reverse((self.points.get(cell).surface(), cell)));
        }
    }

    /// Goes back up from the exits, and gives each waiting cell its level and its way out.
    async fn settle(&mut self, exits: BTreeSet<Cell>, progress: Progress) {
        let mut rising: Rising =
            exits.into_iter().map(|exit| Reverse((self.points.get(exit).surface(), exit))).collect();
        // Cells under water come first, so that a hollow is taken whole from one side and has one outflow.
        let mut under_water = VecDeque::new();
        let mut done = 0;
        while let Some(cell) = under_water.pop_front().or_else(|| rising.pop().map(|Reverse((_, cell))| cell)) {
            let level = self.points.get(cell).surface();
            for (_, next) in self.points.neighbours(cell) {
                if !self.notes.get(next).is_waiting {
                    continue;
                }
                // It drains now, whatever becomes of the pit in which its water used to end.
                self.notes
                    .edit(next, |note| (note.is_waiting, note.end) = (false, Some((next.x as i16, next.y as i16))));
                let point = self.points.get(next);
                let depth = level.max(point.surface()) - point.height;
                self.points.set(next, Point { depth, outlet: way_between(next, cell), ..point });
                self.submerged.extend((depth > 0).then_some(next));
                if depth > 0 && point.surface() <= level {
                    under_water.push_back(next);
                } else {
                    rising.push(Reverse((point.surface(), next)));
                }
            }
            done += 1;
            progress.now_and_then(done, done + rising.len() + under_water.len()).await;
        }
    }
}
