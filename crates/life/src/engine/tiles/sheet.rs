//! The tiles themselves: where each lies, who its neighbours are, and the way to and from [`States`].

use rustc_hash::FxHashMap;

use crate::analysis::Cell;
use crate::cells::tree::LEAF_SIDE;
use crate::engine::{Full, memory};
use crate::kernel::{Around, Awake, CountCells, Isa, MARGIN, OWN_BITS, Place, SELF, TILE_HEIGHT, TILE_WIDTH, Tile};
use crate::states::StatesBuilder;
use crate::{CellsBuilder, States};

/// The tile that stands for every missing one. It is always empty.
const NOWHERE: u32 = 0;
/// Two copies of the cells, the links, and a share of the [`States`] that are handed in and out.
const BYTES_PER_TILE: u64 = 1200;
const WIDTH: i64 = TILE_WIDTH as i64;
const HEIGHT: i64 = TILE_HEIGHT as i64;
/// A tile has the area of this many leaves.
pub(super) const LEAVES_PER_TILE: f64 = (TILE_WIDTH * TILE_HEIGHT) as f64 / LEAF_SIDE.pow(2) as f64;

pub(super) struct Sheet {
    /// For each tile, one of these for each bit of the state.
    pub now: Vec<Tile>,
    pub planes: usize,
    /// The tiles as the pass will leave them. A sleeping tile is the same in both.
    pub next: Vec<Tile>,
    pub around: Vec<Around>,
    pub places: Vec<Place>,
    numbers: FxHashMap<Place, u32>,
    pub capacity: usize,
    /// It changes whenever a tile's number may have.
    pub numbering: u64,
}

impl Sheet {
    pub(super) fn new(states: &States, planes: usize, memory: u64) -> Result<Self, Full> {
        let capacity = (memory / BYTES_PER_TILE / planes as u64).min(i32::MAX as u64);
        if states.leaves() > capacity * LEAVES_PER_TILE.ceil() as u64 {
            return Err(Full);
        }
        let mut sheet = Self {
            now: vec![Tile::EMPTY; planes],
            planes,
            next: vec![Tile::EMPTY; planes],
            around: vec![[NOWHERE; 9]],
            places: vec![Place::default()],
            numbers: FxHashMap::default(),
            capacity: capacity as usize,
            numbering: 0,
        };
        sheet.add(states)?;
        Ok(sheet)
    }

    fn add(&mut self, states: &States) -> Result<(), Full> {
        for (bit, plane) in states.planes().iter().enumerate() {
            for (top, leaves) in plane.bands() {
                leaves.iter().try_for_each(|(left, leaf)| self.add_leaf(bit, *left, top, leaf.rows()))?;
            }
        }
        Ok(())
    }

    /// Takes other cells, and keeps the present ones as a pass does.
    pub(super) fn succeed(&mut self, states: &States) -> Result<(), Full> {
        std::mem::swap(&mut self.now, &mut self.next);
        self.now.fill(Tile::EMPTY);
        self.add(states)
    }

    pub(super) fn set(&mut self, Cell { y, x, state }: Cell) -> Result<(), Full> {
        let number = self.tile_with(x, y)? as usize;
        let (row, column) = (y.rem_euclid(HEIGHT) as usize, x.rem_euclid(WIDTH) as u32 + MARGIN);
        for (bit, Tile(rows)) in self.now[number * self.planes..][..self.planes].iter_mut().enumerate() {
            rows[row] = rows[row] & !(1 << column) | u64::from(state >> bit & 1) << column;
        }
        Ok(())
    }

    pub(super) fn clear(&mut self) {
        self.now.truncate(self.planes);
        self.next.truncate(self.planes);
        self.around.truncate(1);
        self.places.truncate(1);
        self.numbers.clear();
        self.numbering += 1;
    }

    /// Empties a tile, as if it had been so for a pass.
    pub(super) fn erase(&mut self, number: usize) {
        self.now[number * self.planes..][..self.planes].fill(Tile::EMPTY);
        self.next[number * self.planes..][..self.planes].fill(Tile::EMPTY);
    }

    fn add_leaf(&mut self, bit: usize, left: i64, mut top: i64, mut below: &[u32]) -> Result<(), Full> {
        let (column, x) = (left.div_euclid(WIDTH), left.rem_euclid(WIDTH) as u32);
        while !below.is_empty() {
            let (row, y) = (top.div_euclid(HEIGHT), top.rem_euclid(HEIGHT) as usize);
            let rows = below.split_off(..below.len().min(TILE_HEIGHT - y)).unwrap_or_default();
            top += rows.len() as i64;
            for (column, dropped, raised) in [(column, 0, x + MARGIN), (column + 1, TILE_WIDTH as u32 - x, MARGIN)] {
                let placed = |bits: u32| (u64::from(bits) >> dropped << raised) & OWN_BITS;
                if placed(rows.iter().fold(0, |used, bits| used | bits)) != 0 {
                    let number = self.tile_at((row, column))?;
                    let tile = self.now[number as usize * self.planes + bit].0[y..].iter_mut();
                    tile.zip(rows).for_each(|(word, &bits)| *word |= placed(bits));
                }
            }
        }
        Ok(())
    }

    pub(super) fn states(&self) -> States {
        let mut builder = StatesBuilder::default();
        for (planes, (x, y)) in self.now.chunks_exact(self.planes).zip(self.places.iter().copied().map(corner)) {
            for (builder, plane) in builder.0.iter_mut().zip(planes) {
                builder.add_column(x, y, &plane.0);
            }
        }
        builder.finish()
    }

    pub(super) fn population(&self, isa: Isa) -> u64 {
        isa.run(CountCells { tiles: &self.now[self.planes..], planes: self.planes })
    }

    pub(super) fn add_occupied(&self, builder: &mut CellsBuilder) {
        for (planes, (x, y)) in self.now.chunks_exact(self.planes).zip(self.places.iter().copied().map(corner)) {
            for plane in planes {
                builder.add_column(x, y, &plane.0);
            }
        }
    }

    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    /// A tile's planes.
    pub(super) fn tile(&self, number: usize) -> &[Tile] {
        &self.now[number * self.planes..][..self.planes]
    }

    /// A tile's neighbour, which is made if it is missing.
    pub(super) fn neighbour(&mut self, number: u32, direction: usize) -> Result<u32, Full> {
        match self.around[number as usize][direction] {
            NOWHERE => self.tile_at(beside(self.places[number as usize], direction)),
            other => Ok(other),
        }
    }

    /// The same for the tile that has a cell.
    #[inline]
    pub(super) fn tile_with(&mut self, x: i64, y: i64) -> Result<u32, Full> {
        let (place, newest) = ((y.div_euclid(HEIGHT), x.div_euclid(WIDTH)), self.len() - 1);
        if newest != NOWHERE as usize && self.places[newest] == place { Ok(newest as u32) } else { self.tile_at(place) }
    }

    fn tile_at(&mut self, place: Place) -> Result<u32, Full> {
        match self.numbers.get(&place) {
            Some(&number) => Ok(number),
            None if self.len() >= self.capacity => Err(Full),
            None => {
                let most_bytes = self.capacity as u64 * (self.planes * size_of::<Tile>()) as u64;
                for _ in 0..self.planes {
                    memory::push(&mut self.now, Tile::EMPTY, most_bytes);
                    memory::push(&mut self.next, Tile::EMPTY, most_bytes);
                }
                Ok(self.link(place))
            }
        }
    }

    fn link(&mut self, place: Place) -> u32 {
        let number = self.places.len() as u32;
        self.places.push(place);
        self.numbers.insert(place, number);
        self.around.push([NOWHERE; 9]);
        for direction in 0..9 {
            if let Some(&other) = self.numbers.get(&beside(place, direction)) {
                self.around[number as usize][direction] = other;
                self.around[other as usize][2 * SELF - direction] = number;
            }
        }
        number
    }

    /// Drops the empty tiles that are not `awake`, and puts the rest in reading order, which keeps neighbours close in
    /// memory. `awake` is in rising order, and is given the new numbers.
    pub(super) fn sweep(&mut self, awake: &mut Vec<Awake>) {
        let mut listed = awake.iter().copied().peekable();
        let tiles =
            (1..self.len()).map(|old| (self.places[old], old, listed.next_if(|tile| tile.number == old as u32)));
        let is_used = |number| self.tile(number).iter().any(|plane| *plane != Tile::EMPTY);
        let mut kept: Vec<_> = tiles.filter(|&(_, old, listed)| listed.is_some() || is_used(old)).collect();
        kept.sort_by_key(|&(place, ..)| place);
        let mut renumbered = vec![NOWHERE; self.len()];
        kept.iter().zip(1..).for_each(|(&(_, old, _), number)| renumbered[old] = number);
        awake.clear();
        self.next.truncate(self.planes);
        self.places.truncate(1);
        let mut around = Vec::with_capacity(kept.len() + 1);
        around.push([NOWHERE; 9]);
        for (place, old, listed) in kept {
            self.next.extend_from_slice(&self.now[old * self.planes..][..self.planes]);
            self.places.push(place);
            around.push(self.around[old].map(|other| renumbered[other as usize]));
            awake.extend(listed.map(|tile| Awake { number: renumbered[old], ..tile }));
        }
        self.now.clone_from(&self.next);
        self.around.clone_from(&around);
        self.numbers.clear();
        self.numbers.extend(self.places.iter().copied().zip(0..).skip(1));
        self.numbering += 1;
    }
}

/// The cell that the first bit of a tile's first row stands for.
pub(super) fn corner((row, column): Place) -> (i64, i64) {
    (column * WIDTH - i64::from(MARGIN), row * HEIGHT)
}

fn beside((row, column): Place, direction: usize) -> Place {
    (row + direction as i64 / 3 - 1, column + direction as i64 % 3 - 1)
}
