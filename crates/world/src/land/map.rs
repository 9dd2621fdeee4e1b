//! The map's storage: bands of rows of square chunks, each shared between clones until it is written to.
//!
//! That makes a clone cheap, an undo step as large as what changed, and "what changed?" a comparison of pointers. Each
//! chunk also keeps bit masks of its land and its busy cells, so that a tick never visits a quiet cell.

use std::collections::BTreeSet;
use std::sync::Arc;

use terra_life::Grid;

use super::batches::{Batches, first_batch};
use super::relief::Basis;
use super::retouch::{Retouch, Retouches};
use crate::chance::{Noise, Purpose};
use crate::model::{Cell, Cover, Rect, SIDES, Tile};
use crate::rules::Rules;

/// The longest side of a world, in cells.
pub const MAX_SIDE: u32 = 4096;
pub(crate) const CHUNK: i32 = 32;
/// Rows of chunks in a band: few enough that the first write to a clone copies few pointers.
const BAND: usize = 8;
pub(super) const CHUNK_CELLS: usize = (CHUNK * CHUNK) as usize;

/// A bit for each cell of a chunk: a word a row, the lowest bit leftmost.
pub(crate) type Mask = [u32; CHUNK as usize];

#[derive(Clone, Copy)]
pub(crate) enum Layer {
    Land,
    Stricken,
    Recovering,
    UnderLaw,
}

#[derive(Clone)]
struct Chunk {
    tiles: [Tile; CHUNK_CELLS],
    batches: [u8; CHUNK_CELLS],
    masks: [Mask; 4],
    /// The two bits of each cell's [`Cover::code`].
    covers: [Mask; 2],
}

impl Chunk {
    fn set(&mut self, cell: Cell, tile: Tile) {
        let (column, row) = (cell.x % CHUNK, (cell.y % CHUNK) as usize);
        let write =
            |(mask, bit): (&mut Mask, bool)| mask[row] = (mask[row] & !(1 << column)) | (u32::from(bit) << column);
        let before = std::mem::replace(&mut self.tiles[address(cell).2], tile);
        let bits = [tile.land, tile.active_crisis().is_some(), tile.is_recovering(), tile.law != 0];
        self.masks.iter_mut().zip(bits).for_each(write);
        if before.cover != tile.cover {
            let code = Cover::code(tile.cover);
            self.covers.iter_mut().zip([code & 1 != 0, code & 2 != 0]).for_each(write);
        }
    }
}

/// A cell's row of chunks, its chunk in that row, and its tile in that chunk. The cell must be on the map.
#[inline(always)]
pub(super) fn address(cell: Cell) -> (usize, usize, usize) {
    let (x, y, side) = (cell.x as usize, cell.y as usize, CHUNK as usize);
    (y / side, x / side, y % side * side + x % side)
}

/// The cells of the chunk in this column and row of chunks.
pub(crate) fn chunk_area(chunk: Cell) -> Rect {
    Rect::new(chunk.x * CHUNK, chunk.y * CHUNK, CHUNK, CHUNK)
}

/// The chunks that hold an area of the map.
pub(crate) fn chunks_over(area: Rect) -> impl Iterator<Item = Cell> {
    let corners = [Cell::new(area.x, area.y), Cell::new(area.x + area.width - 1, area.y + area.height - 1)];
    let corners = corners.map(|cell| Cell::new(cell.x / CHUNK, cell.y / CHUNK));
    let chunks = if area.area() > 0 { Rect::bounding(corners) } else { Rect::default() };
    chunks.cells()
}

/// The cells whose bits are set in a chunk's mask.
pub(crate) fn masked_cells(chunk: Cell, mask: &Mask) -> impl Iterator<Item = Cell> {
    (0..).zip(mask).flat_map(move |(row, &bits)| {
        let rest = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
        rest.take_while(|&bits| bits != 0)
            .map(move |bits| Cell::new(chunk.x * CHUNK + bits.trailing_zeros() as i32, chunk.y * CHUNK + row))
    })
}

type Row = Arc<[Arc<Chunk>]>;

#[derive(Clone)]
pub(crate) struct Map {
    bounds: Rect,
    /// Where people live, and the only land that feeds them.
    realm: Rect,
    bands: Vec<Arc<[Row]>>,
    /// A bit for each chunk that the next terrain step may change.
    awake: Grid,
    output: u64,
    fertile_above: u8,
    pub(crate) batches: Batches,
    basis: Arc<Basis>,
    retouches: Retouches,
    /// Whether land, cover or relief has changed since [`Map::take_reshaped`].
    reshaped: bool,
}

/// A chunk to write to: copied first, with the pointers that lead to it, if a clone shares it.
fn unshared(bands: &mut [Arc<[Row]>], row: usize, column: usize) -> &mut Chunk {
    let band = Arc::make_mut(&mut bands[row / BAND]);
    Arc::make_mut(&mut Arc::make_mut(&mut band[row % BAND])[column])
}

impl Map {
    /// A map of this land, with seeded soil. Land past [`MAX_SIDE`] is cut off.
    pub(crate) fn new(land: &Grid, realm: Option<Rect>, seed: u64, rules: &Rules) -> Self {
        let [width, height] = [land.width(), land.height()].map(|side| side.clamp(1, MAX_SIDE) as i32);
        let bounds = Rect::new(0, 0, width, height);
        let soil = Noise::new(Purpose::Soil.seed(seed), 22, 2);
        Self::from_fn(bounds, realm.unwrap_or(bounds), rules, |cell| {
            let (land, natural_fertility) = (land.get(cell.x, cell.y), (soil.at(cell.x, cell.y) >> 8) as u8);
            let fertility = if land { natural_fertility } else { 0 };
            (Tile { land, natural_fertility, fertility, ..Tile::default() }, first_batch(land))
        })
    }

    /// A map with this tile and this batch in each cell.
    pub(crate) fn from_fn(bounds: Rect, realm: Rect, rules: &Rules, contents: impl Fn(Cell) -> (Tile, u8)) -> Self {
        let fertile_above = rules.soil.fertile_above;
        let [across, down] = [bounds.width, bounds.height].map(|side| (side + CHUNK - 1) / CHUNK);
        let mut output = 0;
        let mut build = |place: Cell| {
            let mut chunk = Chunk {
                tiles: [Tile::default(); CHUNK_CELLS],
                batches: [Batches::NEVER; CHUNK_CELLS],
                masks: Default::default(),
                covers: Default::default(),
            };
            for cell in chunk_area(place).intersection(bounds).cells() {
                let (tile, batch) = contents(cell);
                chunk.set(cell, tile);
                chunk.batches[address(cell).2] = batch;
                output += if realm.contains(cell) { tile.output(fertile_above) } else { 0 };
            }
            Arc::new(chunk)
        };
        let rows: Vec<Row> = (0..down).map(|y| (0..across).map(|x| build(Cell::new(x, y))).collect()).collect();
        let bands = rows.chunks(BAND).map(Arc::from).collect();
        let awake = Grid::from_fn(across as u32, down as u32, |_, _| true);
        let (batches, basis, retouches) = (Batches::default(), Arc::default(), Retouches::none(bounds));
        Self { bounds, realm, bands, awake, output, fertile_above, batches, basis, retouches, reshaped: false }
    }

    /// Makes the whole map the realm.
    pub(crate) fn widen_realm(&mut self) {
        self.realm = self.bounds;
        self.output = self.bounds.cells().map(|cell| self.tile(cell).output(self.fertile_above)).sum();
    }

    /// Makes the land that there is now the first batch, and forgets all that has sunk or been given, drawn or planted.
    pub(crate) fn forget_relief(&mut self) {
        self.set_batches(Batches::default(), |_, chunk| chunk.tiles.map(|tile| first_batch(tile.land)));
        self.retouches = Retouches::none(self.bounds);
        self.set_basis(self.basis.without_given_cells());
    }

    /// Takes the relief of another map with the same land.
    pub(crate) fn copy_relief(&mut self, other: &Self) {
        self.set_batches(other.batches, |place, own| other.chunk(place).unwrap_or(own).batches);
        (self.basis, self.retouches) = (other.basis.clone(), other.retouches.clone());
    }

    pub(crate) fn basis(&self) -> &Arc<Basis> {
        &self.basis
    }

    /// A surveyor of the old basis is of no more use.
    pub(crate) fn set_basis(&mut self, basis: Basis) {
        self.basis = Arc::new(basis);
        self.reshaped = true;
    }

    pub(crate) fn retouches(&self) -> &Retouches {
        &self.retouches
    }

    #[inline]
    pub(crate) fn retouch(&self, cell: Cell) -> Retouch {
        self.retouches.cells.get(cell)
    }

    /// Changes what is laid over a cell's relief. Off the map it does nothing.
    pub(crate) fn edit_retouch(&mut self, cell: Cell, change: impl FnOnce(&mut Retouch)) {
        self.retouches.cells.edit(cell, change);
        self.reshaped = true;
    }

    /// The size of hills and rivers, in cells.
    pub(crate) fn unit(&self) -> f32 {
        self.basis.unit((self.bounds.width, self.bounds.height))
    }

    fn set_batches(&mut self, batches: Batches, numbers: impl Fn(Cell, &Chunk) -> [u8; CHUNK_CELLS]) {
        for place in chunks_over(self.bounds) {
            let Some(chunk) = self.chunk(place) else { continue };
            let numbers = numbers(place, chunk);
            if numbers != chunk.batches {
                unshared(&mut self.bands, place.y as usize, place.x as usize).batches = numbers;
            }
        }
        self.batches = batches;
        self.reshaped = true;
    }

    /// Whether land or cover has changed since the last call.
    pub(crate) fn take_reshaped(&mut self) -> bool {
        std::mem::take(&mut self.reshaped)
    }

    /// The cells of a chunk that have a cover.
    pub(crate) fn covered_in(&self, place: Cell) -> Mask {
        let either = |chunk: &Chunk| std::array::from_fn(|row| chunk.covers[0][row] | chunk.covers[1][row]);
        self.chunk(place).map(either).unwrap_or_default()
    }

    /// Takes the covers of another map of the same size.
    pub(crate) fn copy_covers(&mut self, other: &Self) {
        for place in chunks_over(self.bounds) {
            for cell in masked_cells(place, &other.covered_in(place)) {
                self.edit(cell, |tile| tile.cover = other.tile(cell).cover);
            }
        }
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.bounds
    }

    pub(crate) fn realm(&self) -> Rect {
        self.realm
    }

    /// The food that the realm yields: 255 for each cell of perfect soil.
    pub(crate) fn output(&self) -> u64 {
        self.output
    }

    fn chunk(&self, place: Cell) -> Option<&Chunk> {
        let (column, row) = (usize::try_from(place.x).ok()?, usize::try_from(place.y).ok()?);
        Some(self.bands.get(row / BAND)?.get(row % BAND)?.get(column)?)
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &Row {
        &self.bands[row / BAND][row % BAND]
    }

    /// Off the map there is only empty sea.
    #[inline(always)]
    pub(crate) fn tile(&self, cell: Cell) -> Tile {
        if !self.bounds.contains(cell) {
            return Tile::default();
        }
        let (row, chunk, tile) = address(cell);
        self.row(row)[chunk].tiles[tile]
    }

    /// The batch in which a cell first rose: see [`Batches`].
    #[inline]
    pub(crate) fn batch(&self, cell: Cell) -> u8 {
        if !self.bounds.contains(cell) {
            return Batches::NEVER;
        }
        let (row, chunk, tile) = address(cell);
        self.row(row)[chunk].batches[tile]
    }

    pub(crate) fn is_land(&self, cell: Cell) -> bool {
        self.tile(cell).land
    }

    pub(crate) fn is_sea(&self, cell: Cell) -> bool {
        self.bounds.contains(cell) && !self.is_land(cell)
    }

    /// Land with sea on one of its four sides.
    pub(crate) fn is_shore(&self, cell: Cell) -> bool {
        self.is_land(cell) && SIDES.iter().any(|&(dx, dy)| self.is_sea(cell.offset(dx, dy)))
    }

    /// Changes a cell. Off the map it does nothing.
    pub(crate) fn edit(&mut self, cell: Cell, change: impl FnOnce(&mut Tile)) {
        let before = self.tile(cell);
        let mut after = before;
        change(&mut after);
        if after == before || !self.bounds.contains(cell) {
            return;
        }
        let (row, column, index) = address(cell);
        let chunk = unshared(&mut self.bands, row, column);
        chunk.set(cell, after);
        if after.land && chunk.batches[index] == Batches::NEVER {
            chunk.batches[index] = self.batches.admit();
        }
        if self.realm.contains(cell) {
            self.output = self.output + after.output(self.fertile_above) - before.output(self.fertile_above);
        }
        self.reshaped |= (after.land, after.cover) != (before.land, before.cover);
        if (after.land, after.law) != (before.land, before.law) {
            self.wake(Rect::around(cell, 1));
        }
    }

    /// Gives a cell back all that it once had, as if nothing had happened to it since.
    pub(crate) fn restore(&mut self, cell: Cell, tile: Tile, batch: u8, retouch: Retouch) {
        self.edit(cell, |now| *now = tile);
        self.edit_retouch(cell, |now| *now = retouch);
        let (row, column, index) = address(cell);
        unshared(&mut self.bands, row, column).batches[index] = batch;
    }

    /// Edits every cell in a layer, a chunk at a time. `change` must leave land, law and cover as they are.
    pub(crate) fn edit_layer(&mut self, layer: Layer, change: impl Fn(&mut Tile)) {
        for place in chunks_over(self.bounds) {
            let mask = *self.mask(place, layer);
            if mask == Mask::default() {
                continue;
            }
            let chunk = unshared(&mut self.bands, place.y as usize, place.x as usize);
            masked_cells(place, &mask).for_each(|cell| {
                let before = chunk.tiles[address(cell).2];
                let mut after = before;
                change(&mut after);
                chunk.set(cell, after);
                if self.realm.contains(cell) {
                    self.output = self.output + after.output(self.fertile_above) - before.output(self.fertile_above);
                }
            });
        }
    }

    pub(crate) fn set_land(&mut self, cell: Cell, land: bool) {
        self.edit(cell, |tile| tile.set_land(land));
    }

    /// A chunk's mask; empty off the map.
    pub(crate) fn mask(&self, place: Cell, layer: Layer) -> &Mask {
        self.chunk(place).map_or(&[0; CHUNK as usize], |chunk| &chunk.masks[layer as usize])
    }

    pub(crate) fn has_any(&self, layer: Layer) -> bool {
        chunks_over(self.bounds).any(|place| self.mask(place, layer) != &Mask::default())
    }

    /// Every cell in a layer, chunk by chunk.
    pub(crate) fn cells_in(&self, layer: Layer) -> Vec<Cell> {
        let mut cells = Vec::new();
        for place in chunks_over(self.bounds) {
            let mask = self.mask(place, layer);
            if mask != &Mask::default() {
                masked_cells(place, mask).for_each(|cell| cells.push(cell));
            }
        }
        cells
    }

    pub(crate) fn wake(&mut self, area: Rect) {
        for place in chunks_over(area.intersection(self.bounds)) {
            self.awake.set(place.x, place.y, true);
        }
    }

    pub(crate) fn awake_chunks(&self) -> Vec<Cell> {
        self.awake.live_cells().map(|(x, y)| Cell::new(x, y)).collect()
    }

    pub(crate) fn sleep(&mut self, place: Cell) {
        self.awake.set(place.x, place.y, false);
    }

    pub(crate) fn land(&self) -> Grid {
        let mut land = Grid::new(self.bounds.width as u32, self.bounds.height as u32);
        for y in 0..self.bounds.height {
            let bits = |chunk: &Arc<Chunk>| u64::from(chunk.masks[Layer::Land as usize][(y % CHUNK) as usize]);
            let pairs = self.row((y / CHUNK) as usize).chunks(2);
            let words: Vec<u64> = pairs.map(|pair| bits(&pair[0]) | (pair.get(1).map_or(0, bits) << CHUNK)).collect();
            land.set_row(y as u32, &words);
        }
        land
    }

    pub(crate) fn changed_since(&self, older: &Self) -> Vec<Rect> {
        if self.bounds != older.bounds {
            return vec![self.bounds];
        }
        self.unshared_with(older).map(|place| chunk_area(place).intersection(self.bounds)).collect()
    }

    /// The chunks in which land, batches, covers or retouches differ from those of an older map.
    pub(crate) fn reshaped_since(&self, older: &Self) -> BTreeSet<Cell> {
        fn shape(chunk: &Chunk) -> (&Mask, &[u8; CHUNK_CELLS], &[Mask; 2]) {
            (&chunk.masks[Layer::Land as usize], &chunk.batches, &chunk.covers)
        }
        let is_reshaped = |&place: &Cell| self.chunk(place).map(shape) != older.chunk(place).map(shape);
        self.unshared_with(older).filter(is_reshaped).chain(self.retouched_since(older)).collect()
    }

    fn retouched_since<'a>(&'a self, older: &'a Self) -> impl Iterator<Item = Cell> {
        self.retouches.cells.chunks_changed_since(&older.retouches.cells)
    }

    /// Whether its relief may differ from that of an older map.
    pub(crate) fn is_reshaped_since(&self, older: &Self) -> bool {
        !Arc::ptr_eq(&self.basis, &older.basis) || !self.reshaped_since(older).is_empty()
    }

    /// Whether it differs from an older map in what no tile shows.
    pub(crate) fn is_retouched_since(&self, older: &Self) -> bool {
        !Arc::ptr_eq(&self.basis, &older.basis) || self.retouched_since(older).next().is_some()
    }

    /// Whether a chunk's land is just what the map was made with.
    pub(super) fn is_as_made(&self, place: Cell) -> bool {
        let has_first_land = |chunk: &Chunk| chunk.tiles.map(|tile| first_batch(tile.land)) == chunk.batches;
        let is_bare = self.covered_in(place) == Mask::default() && !self.retouches.may_lie_in(chunk_area(place));
        is_bare && self.chunk(place).is_none_or(has_first_land)
    }

    /// The chunks that it does not share with another map.
    fn unshared_with<'a>(&'a self, older: &'a Self) -> impl Iterator<Item = Cell> {
        let rows = differing(&self.bands, &older.bands)
            .flat_map(|(band, new, old)| differing(new, old).map(move |(row, new, old)| (band * BAND + row, new, old)));
        rows.flat_map(|(y, new, old)| differing(new, old).map(move |(x, ..)| Cell::new(x as i32, y as i32)))
    }
}

/// The places at which two lists do not share their item, with both items.
pub(super) fn differing<'a, T: ?Sized>(
    new: &'a [Arc<T>],
    old: &'a [Arc<T>],
) -> impl Iterator<Item = (usize, &'a T, &'a T)> {
    let pairs = new.iter().zip(old).enumerate().filter(|(_, (new, old))| !Arc::ptr_eq(new, old));
    pairs.map(|(index, (new, old))| (index, &**new, &**old))
}
