//! Many small patterns on one sheet of tiles, each on a plot of its own.
//!
//! A small pattern has only a few tiles awake, so by itself it leaves lanes empty and pays for each pass. Side by side
//! they fill the vectors and share that cost.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::sheet::corner;
use super::survey::Survey;
use super::{COST_PER_TILE, OpenTiles, SWEEP_FROM};
use crate::analysis::Cell;
use crate::engine::Cost;
use crate::kernel::{Place, TILE_WIDTH, Tile};
use crate::{Rect, StepError};

/// The width of a plot in tiles, and in cells.
const PLOT_TILES: i64 = 1 << 14;
const PLOT_WIDTH: i64 = PLOT_TILES * TILE_WIDTH as i64;

pub(crate) struct Plots {
    open: OpenTiles,
    /// The numbers of each plot's tiles.
    members: Vec<Vec<u32>>,
    /// The sheet's numbering that those are from, and how many of its tiles they cover.
    listed: (u64, usize),
    survey: Survey,
}

/// What the last pass has done on a plot.
#[derive(Clone, Copy, Default)]
pub(crate) struct Activity {
    pub cost: Cost,
    /// A hash of the cells that it changed, if there are any.
    pub changes: Option<u64>,
}

impl Plots {
    /// No cell may come this far from the middle of its plot.
    pub(crate) const REACH: u64 = PLOT_WIDTH as u64 / 4;

    /// The tiles must be able to step.
    pub(crate) fn new(open: OpenTiles) -> Self {
        Self { open, members: Vec::new(), listed: (0, 1), survey: Survey::default() }
    }

    /// Starts again with so many empty plots.
    pub(crate) fn reset(&mut self, plots: usize) {
        self.open.clear();
        self.open.tiles.sweep_at = (SWEEP_FROM * plots).min(self.open.tiles.sheet.capacity / 2);
        self.members.resize_with(plots, Vec::new);
    }

    /// Advances every plot by up to [`OpenTiles::PASS`] generations.
    pub(crate) fn pass(&mut self, generations: u64, odd: bool) -> Result<(), StepError> {
        self.open.pass(generations, odd).map(drop)
    }

    /// That of each plot.
    pub(crate) fn activity(&self) -> Vec<Activity> {
        let (tiles, mut all) = (&self.open.tiles, vec![Activity::default(); self.members.len()]);
        let cost = COST_PER_TILE * self.open.setup.as_ref().map_or(1, |setup| setup.program.weight());
        for number in tiles.awake.iter().map(|tile| tile.number as usize) {
            let (place, changes) = (tiles.sheet.places[number], tiles.sheet.changes(number));
            let activity = &mut all[plot_of(place)];
            activity.cost += cost;
            if changes != Tile::EMPTY {
                let hash = FxBuildHasher.hash_one((place, changes.0));
                activity.changes = Some(activity.changes.unwrap_or(0).wrapping_add(hash));
            }
        }
        all
    }

    /// Adds to each plot's list the row and the column of each cell that was in state 0 before the last pass, and is
    /// not now.
    pub(crate) fn list_new_places(&self, lists: &mut [Vec<(i64, i64)>]) {
        let sheet = &self.open.tiles.sheet;
        for number in self.open.tiles.awake.iter().map(|tile| tile.number as usize) {
            let (plot, (x, y)) = (plot_of(sheet.places[number]), corner(sheet.places[number]));
            sheet.list_new_places(number, (x - middle_of(plot), y), &mut lists[plot]);
        }
    }

    pub(crate) fn plot(&mut self, index: usize) -> Plot<'_> {
        let mut plot = Plot { plots: self, index };
        plot.look();
        plot
    }

    /// Brings the lists of members up to date.
    fn list_members(&mut self) {
        let sheet = &self.open.tiles.sheet;
        if self.listed.0 != sheet.numbering {
            self.members.iter_mut().for_each(Vec::clear);
            self.listed = (sheet.numbering, 1);
        }
        for number in std::mem::replace(&mut self.listed.1, sheet.len())..sheet.len() {
            self.members[plot_of(sheet.places[number])].push(number as u32);
        }
    }
}

/// One plot, whose cells are counted from its own middle.
pub(crate) struct Plot<'a> {
    plots: &'a mut Plots,
    index: usize,
}

impl Plot<'_> {
    pub(crate) fn set(&mut self, cells: impl IntoIterator<Item = Cell>) -> Result<(), StepError> {
        let middle = middle_of(self.index);
        self.plots.open.set(cells.into_iter().map(|cell| Cell { x: cell.x + middle, ..cell }))?;
        self.look();
        Ok(())
    }

    /// Removes every cell.
    pub(crate) fn clear(self) {
        let Plots { open, members, .. } = self.plots;
        members[self.index].iter().for_each(|&number| open.tiles.sheet.erase(number as usize));
    }

    /// The smallest rectangle around the cells.
    pub(crate) fn extent(&self) -> Option<Rect> {
        self.plots.survey.extent()
    }

    /// A bit for each of 64 columns, or rows, from `first` on: whether it has a cell.
    pub(crate) fn used_lines(&self, are_columns: bool, first: i64) -> u64 {
        self.plots.survey.used_lines(are_columns, first)
    }

    /// Appends the cells in an area, in no order.
    pub(crate) fn list(&self, area: Rect, cells: &mut Vec<Cell>) {
        self.plots.survey.list(&self.plots.open.tiles.sheet, area, cells);
    }

    fn look(&mut self) {
        self.plots.list_members();
        let Plots { open, members, survey, .. } = self.plots;
        survey.take(open.isa, &open.tiles.sheet, &members[self.index], middle_of(self.index));
    }
}

fn plot_of((_, column): Place) -> usize {
    ((column + PLOT_TILES / 2) / PLOT_TILES) as usize
}

fn middle_of(plot: usize) -> i64 {
    plot as i64 * PLOT_WIDTH
}
