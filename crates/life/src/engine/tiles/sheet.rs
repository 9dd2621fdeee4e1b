//! The tiles themselves: where each lies, who its neighbours are, and the way to and from [`Cells`].

use rustc_hash::FxHashMap;

use crate::cells::tree::LEAF_SIDE;
use crate::engine::{Full, memory};
use crate::kernel::{Around, MARGIN, OWN_BITS, TILE_SIDE, Tile};
use crate::{Cells, CellsBuilder};

/// The tile that stands for every missing one. It is always empty.
pub(super) const NOWHERE: u32 = 0;
/// A tile's own position in [`Around`].
pub(super) const SELF: usize = 4;
/// Two copies of the cells, the links, and a share of the [`Cells`] that are handed in and out.
const BYTES_PER_TILE: u64 = 2000;
const SIDE: i64 = TILE_SIDE as i64;
/// A tile has the area of a little over this many leaves.
pub(super) const LEAVES_PER_TILE: u64 = (TILE_SIDE.pow(2) / LEAF_SIDE.pow(2)) as u64;

/// Row and column, counted in tiles.
type Place = (i64, i64);

pub(super) struct Sheet {
    pub now: Vec<Tile>,
    /// The tiles as the pass will leave them. A sleeping tile is the same in both.
    pub next: Vec<Tile>,
    pub around: Vec<Around>,
    places: Vec<Place>,
    numbers: FxHashMap<Place, u32>,
    pub capacity: usize,
}

impl Sheet {
    pub(super) fn new(cells: &Cells, memory: u64) -> Result<Self, Full> {
        let capacity = (memory / BYTES_PER_TILE).min(i32::MAX as u64);
        if cells.leaves() > capacity * (LEAVES_PER_TILE + 1) {
            return Err(Full);
        }
        let mut sheet = Self {
            now: vec![Tile::EMPTY],
            next: vec![Tile::EMPTY],
            around: vec![Around::default()],
            places: vec![Place::default()],
            numbers: FxHashMap::default(),
            capacity: capacity as usize,
        };
        for (top, leaves) in cells.bands() {
            leaves.iter().try_for_each(|(left, leaf)| sheet.add_leaf(*left, top, leaf.rows()))?;
        }
        Ok(sheet)
    }

    fn add_leaf(&mut self, left: i64, top: i64, rows: &[u32]) -> Result<(), Full> {
        let (row, column) = (top.div_euclid(SIDE), left.div_euclid(SIDE));
        let (y, x) = (top.rem_euclid(SIDE) as usize, left.rem_euclid(SIDE) as u32);
        let (upper, lower) = rows.split_at(rows.len().min(TILE_SIDE - y));
        for (row, y, rows) in [(row, y, upper), (row + 1, 0, lower)] {
            for (column, dropped, raised) in [(column, 0, x + MARGIN), (column + 1, TILE_SIDE as u32 - x, MARGIN)] {
                let placed = |bits: u32| (u64::from(bits) >> dropped << raised) & OWN_BITS;
                if placed(rows.iter().fold(0, |used, bits| used | bits)) != 0 {
                    let number = self.tile_at((row, column))?;
                    let tile = self.now[number as usize].0[y..].iter_mut();
                    tile.zip(rows).for_each(|(word, &bits)| *word |= placed(bits));
                }
            }
        }
        Ok(())
    }

    pub(super) fn cells(&self) -> Cells {
        let mut builder = CellsBuilder::new();
        for (tile, (row, column)) in self.now.iter().zip(&self.places) {
            builder.add_column(column * SIDE - i64::from(MARGIN), row * SIDE, &tile.0);
        }
        builder.finish()
    }

    pub(super) fn len(&self) -> usize {
        self.now.len()
    }

    /// A tile's neighbour, which is made if it is missing.
    pub(super) fn neighbour(&mut self, number: u32, direction: usize) -> Result<u32, Full> {
        self.tile_at(beside(self.places[number as usize], direction))
    }

    fn tile_at(&mut self, place: Place) -> Result<u32, Full> {
        match self.numbers.get(&place) {
            Some(&number) => Ok(number),
            None if self.len() >= self.capacity => Err(Full),
            None => {
                memory::push(&mut self.now, Tile::EMPTY);
                memory::push(&mut self.next, Tile::EMPTY);
                Ok(self.link(place))
            }
        }
    }

    fn link(&mut self, place: Place) -> u32 {
        let number = self.places.len() as u32;
        self.places.push(place);
        self.numbers.insert(place, number);
        let around: Around = std::array::from_fn(|to| self.numbers.get(&beside(place, to)).map_or(NOWHERE, |&n| n));
        self.around.push(around);
        for (direction, &other) in around.iter().enumerate().filter(|&(_, &other)| other != NOWHERE) {
            self.around[other as usize][2 * SELF - direction] = number;
        }
        number
    }

    /// Drops the empty tiles that are not `wanted`, and puts the rest in reading order, which keeps neighbours close in
    /// memory. Returns the old numbers in their new order.
    pub(super) fn sweep(&mut self, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        let kept = (1..self.len()).filter(|&number| wanted(number) || self.now[number] != Tile::EMPTY);
        let mut kept: Vec<_> = kept.map(|number| (self.places[number], number)).collect();
        kept.sort();
        self.next.truncate(1);
        self.around.truncate(1);
        self.places.truncate(1);
        self.numbers.clear();
        for &(place, number) in &kept {
            self.next.push(self.now[number]);
            self.link(place);
        }
        self.now.clone_from(&self.next);
        kept.into_iter().map(|(_, number)| number).collect()
    }
}

fn beside((row, column): Place, direction: usize) -> Place {
    (row + direction as i64 / 3 - 1, column + direction as i64 % 3 - 1)
}
