//! Rivers that someone draws, starts or dries up.

use std::collections::{BTreeMap, BTreeSet};

use super::plane::way_between;
use super::reading::Relief;
use super::river::River;
use crate::land::map::Map;
use crate::model::{Cell, Rect, Refusal, path_through};
use crate::support::field::{Extent, length};

/// The sides of a valley that a river cuts climb the full height in this many units.
const VALLEY_UNITS: f32 = 9.0;

pub(crate) fn spring(relief: &Relief, map: &mut Map, at: Cell) -> Result<(), Refusal> {
    if relief.points.get(at).is_water() {
        return Err(Refusal::NeedsDryLand);
    }
    start_river(map, at);
    Ok(())
}

fn start_river(map: &mut Map, source: Cell) {
    map.edit_retouch(source, |retouch| (retouch.is_spring, retouch.is_dried) = (true, false));
}

/// Draws a river from the higher end of a path.
pub(crate) fn draw_downhill(relief: &Relief, map: &mut Map, mut path: Vec<Cell>) -> Result<(), Refusal> {
    let level = |end: Option<&Cell>| end.map(|&end| relief.points.get(end).level());
    if level(path.first()) < level(path.last()) {
        path.reverse();
    }
    draw(relief, map, &[path])
}

/// Draws a river along each path. A tributary should come before the river that it joins.
pub(crate) fn draw(relief: &Relief, map: &mut Map, paths: &[Vec<Cell>]) -> Result<(), Refusal> {
    let mut cutter = Cutter::new(relief, true);
    paths.iter().for_each(|path| cutter.cut(map, &without_loops(path)));
    if cutter.beds.is_empty() { Err(Refusal::NeedsDryLand) } else { Ok(()) }
}

/// Draws the rivers of a map of another size. `relief` is that of `map`.
pub(crate) fn copy(relief: &Relief, map: &mut Map, original: &Relief) {
    let size = |relief: &Relief| (relief.points.bounds().width, relief.points.bounds().height);
    let mut cutter = Cutter::new(relief, false);
    for river in original.rivers().iter().rev() {
        // A lake's outflow is cut from its shore on, or it would drain the lake.
        let skipped = usize::from(original.points.get(river.cell(0)).is_water());
        let corners: Vec<_> = scaled_course(river, size(original), size(relief)).skip(skipped).collect();
        cutter.cut(map, &without_loops(&path_through(&corners)));
    }
}

fn scaled_course(river: &River, from: Extent, to: Extent) -> impl Iterator<Item = Cell> {
    let scaled = |along: f32, from: i32, to: i32| ((along * to as f32 / from as f32) as i32).clamp(0, to - 1);
    river.course().iter().map(move |point| Cell::new(scaled(point.x, from.0, to.0), scaled(point.y, from.1, to.1)))
}

fn without_loops(path: &[Cell]) -> Vec<Cell> {
    let last_visits: BTreeMap<Cell, usize> = path.iter().copied().zip(0..).collect();
    let steps = std::iter::successors(path.first(), |cell| path.get(last_visits[cell] + 1));
    steps.copied().collect()
}

struct Cutter<'a> {
    relief: &'a Relief,
    /// Whether a river crosses a lake at the water's level, or else drains it.
    keeps_lakes: bool,
    /// The level to which each cell of a bed has been cut.
    beds: BTreeMap<Cell, u16>,
}

impl<'a> Cutter<'a> {
    fn new(relief: &'a Relief, keeps_lakes: bool) -> Self {
        Self { relief, keeps_lakes, beds: BTreeMap::new() }
    }

    fn is_kept_water(&self, cell: Cell) -> bool {
        let point = self.relief.points.get(cell);
        point.height == 0 || (self.keeps_lakes && point.is_water())
    }

    fn level(&self, cell: Cell) -> u16 {
        self.beds.get(&cell).copied().unwrap_or(self.relief.points.get(cell).height)
    }

    /// Each stretch of dry land along the path gets a river of its own.
    fn cut(&mut self, map: &mut Map, path: &[Cell]) {
        let stretches: Vec<_> = path.split_inclusive(|&cell| self.is_kept_water(cell)).collect();
        for stretch in stretches {
            if !self.is_kept_water(stretch[0]) {
                start_river(map, stretch[0]);
                self.cut_stretch(map, stretch);
            }
        }
    }

    fn cut_stretch(&mut self, map: &mut Map, stretch: &[Cell]) {
        let onward = self.relief.points.way_down(stretch[stretch.len() - 1]).skip(1);
        let mut way = stretch.iter().copied().chain(onward).enumerate().peekable();
        let (mut level, mut cuts) = (u16::MAX, Vec::new());
        while let Some((step, cell)) = way.next() {
            let ground = self.level(cell);
            // Past its drawn end it is cut only until the ground has fallen to its bed.
            if self.is_kept_water(cell) || (step >= stretch.len() && ground < level) {
                break;
            }
            level = ground.min(level.saturating_sub(1).max(1));
            let flow = way.peek().map(|&(_, next)| way_between(cell, next));
            map.edit_retouch(cell, |retouch| {
                retouch.lower_to(level);
                retouch.flow = flow;
            });
            self.beds.insert(cell, level);
            cuts.push((cell, level, ground - level));
        }
        cuts.into_iter().for_each(|(cell, level, depth)| self.slope_banks(map, cell, level, depth));
    }

    /// Makes a valley of what would be a slot.
    fn slope_banks(&self, map: &mut Map, bed: Cell, level: u16, depth: u16) {
        let climb = f32::from(u16::MAX) / (VALLEY_UNITS * self.relief.unit);
        for bank in Rect::around(bed, (f32::from(depth) / climb) as i32).cells() {
            let ceiling = (f32::from(level) + climb * length((bank.x - bed.x) as f32, (bank.y - bed.y) as f32)) as u16;
            if ceiling < self.level(bank) && !self.beds.contains_key(&bank) {
                map.edit_retouch(bank, |retouch| retouch.lower_to(ceiling));
            }
        }
    }
}

/// Dries up the rivers that cross a disc, and their tributaries.
pub(crate) fn dry_up(relief: &Relief, map: &mut Map, at: Cell, radius: i32) -> Result<(), Refusal> {
    let mut dry_beds = BTreeSet::new();
    for river in relief.rivers() {
        if dry_beds.contains(&river.mouth()) || river.bed().any(|(cell, _)| at.within(radius, cell)) {
            for (cell, _) in river.bed() {
                // Any cell of its bed may be a spring's, or the source of a part that was cut off.
                map.edit_retouch(cell, |retouch| (retouch.is_spring, retouch.is_dried) = (false, true));
                dry_beds.insert(cell);
            }
        }
    }
    if dry_beds.is_empty() { Err(Refusal::NoRiver) } else { Ok(()) }
}
