//! Tiles that are stepped a pass at a time, and read or edited in between without a tree being built.

use super::Tiles;
use super::sheet::corner;
use crate::analysis::Cell;
use crate::automaton::Family;
use crate::engine::workers::Team;
use crate::engine::{Cost, Full, Setup};
use crate::kernel::{Isa, MARGIN, Program, TILE_HEIGHT, TILE_WIDTH, Tile};
use crate::{Automaton, Options, States, StepError, Topology};

/// A pattern on the unbounded plane, within 2^60 of the origin.
pub(crate) struct OpenTiles {
    pub(super) tiles: Tiles,
    /// Larger than Life has none, so its generations can only be [shown](OpenTiles::show).
    pub(super) setup: Option<Setup>,
    pub(super) isa: Isa,
    memory: u64,
}

impl OpenTiles {
    /// The most generations in a pass.
    pub(crate) const PASS: u64 = MARGIN as u64;
    /// A small pattern around this cell starts in one tile.
    pub(crate) const MIDDLE: (i64, i64) = (TILE_WIDTH as i64 / 2, TILE_HEIGHT as i64 / 2);

    pub(crate) fn new(automaton: &Automaton, options: Options, states: &States) -> Result<Self, StepError> {
        let (isa, memory) = (Isa::best(), options.memory);
        let setup = || Setup { program: Program::new(automaton), topology: Topology::UNBOUNDED, options, isa };
        let setup = (!matches!(automaton.0, Family::Range(_))).then(setup);
        let tiles = Tiles::new(automaton.planes(), states, memory).map_err(full(memory))?;
        Ok(Self { tiles, setup, isa, memory })
    }

    pub(crate) fn can_step(&self) -> bool {
        self.setup.is_some()
    }

    /// Advances by up to [`OpenTiles::PASS`] generations, and returns the cost. There is none if every tile has slept
    /// through the pass, which proves that the pattern repeats in place after so many generations.
    pub(crate) fn pass(&mut self, generations: u64, odd: bool) -> Result<Option<Cost>, StepError> {
        let setup = self.setup.as_ref().expect("the caller has asked whether it can step");
        self.tiles.pass(setup, generations as u32, odd, Team::ALONE).map_err(full(self.memory))
    }

    /// Takes a generation that was made elsewhere, as if a pass had led to it.
    pub(crate) fn show(&mut self, states: &States) -> Result<(), StepError> {
        self.tiles.sheet.succeed(states).map_err(full(self.memory))?;
        self.tiles.list_all();
        self.tiles.last_pass = None;
        Ok(())
    }

    pub(crate) fn clear(&mut self) {
        self.tiles.sheet.clear();
        self.tiles.restart();
    }

    pub(crate) fn set(&mut self, cells: impl IntoIterator<Item = Cell>) -> Result<(), StepError> {
        cells.into_iter().try_for_each(|cell| self.tiles.set(cell)).map_err(full(self.memory))
    }

    pub(crate) fn population(&self) -> u64 {
        self.tiles.population(self.isa)
    }

    /// Appends the cells, in no order.
    pub(crate) fn list(&self, cells: &mut Vec<Cell>) {
        self.tiles.sheet.survey(self.isa).list(&self.tiles.sheet, Topology::UNBOUNDED.rect(0), cells);
    }

    /// The cells that the last pass has changed: the top-left of some rows, and a word for each.
    pub(crate) fn changes(&self) -> impl Iterator<Item = (i64, i64, [u64; TILE_HEIGHT])> {
        let sheet = &self.tiles.sheet;
        let changes = self.tiles.awake.iter().map(|tile| (tile.number as usize, sheet.changes(tile.number as usize)));
        changes.filter(|(_, changes)| *changes != Tile::EMPTY).map(|(number, Tile(rows))| {
            let (x, y) = corner(sheet.places[number]);
            (x, y, rows)
        })
    }

    /// Marks the 3×3 blocks of cells in state 1: at least those that the last pass has changed, or `all` but the empty
    /// one. A block is nine bits in reading order, the north-west cell lowest. None is around a cell in a higher state.
    pub(crate) fn mark_blocks(&self, all: bool, seen: &mut [bool; 512]) {
        let sheet = &self.tiles.sheet;
        if all {
            (1..sheet.len()).for_each(|number| sheet.mark_blocks(number, &sheet.occupied(number), seen));
        }
        for number in self.tiles.awake.iter().map(|tile| tile.number as usize).filter(|_| !all) {
            sheet.mark_blocks(number, &sheet.changes(number), seen);
        }
    }
}

fn full(limit: u64) -> impl Fn(Full) -> StepError {
    move |Full| StepError::Memory { limit }
}
