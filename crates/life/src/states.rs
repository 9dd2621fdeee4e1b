//! Cells of many states, as one set of [`Cells`] for each bit of the state.

use std::{array, fmt};

use crate::cells::tree::Tree;
use crate::{BigInt, BigUint, Bounds, Cells, CellsBuilder, Rect};

/// The bits of a state.
pub(crate) const MAX_PLANES: usize = u8::BITS as usize;

/// The bits that this many states take.
pub(crate) fn planes_for(states: u16) -> usize {
    states.next_power_of_two().ilog2() as usize
}

/// The state of every cell on the unbounded plane, from 0 to 255. All but finitely many are in state 0.
///
/// Like [`Cells`], it shares its squares, so a clone is cheap and a repetitive pattern is never expanded.
///
/// ```
/// use terra_life::States;
///
/// let wire = States::from_iter([(0, 0, 2), (1, 0, 1), (2, 0, 3)]);
/// assert_eq!(wire.translated(5, 5).get(7, 5), 3);
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct States {
    /// The cells whose state has each bit set, lowest first. The last is not empty.
    planes: Vec<Cells>,
}

impl States {
    /// These cells in one state, and all others in state 0.
    pub fn uniform(cells: &Cells, state: u8) -> Self {
        Self::from_planes((0..MAX_PLANES).map(|bit| if state >> bit & 1 == 1 { cells.clone() } else { Cells::new() }))
    }

    pub(crate) fn from_planes(planes: impl IntoIterator<Item = Cells>) -> Self {
        let mut planes: Vec<_> = planes.into_iter().collect();
        while planes.pop_if(|plane| plane.is_empty()).is_some() {}
        Self { planes }
    }

    pub(crate) fn planes(&self) -> &[Cells] {
        &self.planes
    }

    /// The cells whose state has this bit set.
    pub(crate) fn plane(&self, bit: usize) -> Cells {
        self.planes.get(bit).cloned().unwrap_or_default()
    }

    /// Does the same to every plane. `change` must treat a cell by its place alone.
    pub(crate) fn map(&self, change: impl FnMut(&Cells) -> Cells) -> Self {
        Self::from_planes(self.planes.iter().map(change))
    }

    /// Whether every cell is in state 0.
    pub fn is_empty(&self) -> bool {
        self.planes.is_empty()
    }

    /// A cell's state.
    pub fn get(&self, x: i64, y: i64) -> u8 {
        self.planes.iter().rev().fold(0, |state, plane| state << 1 | u8::from(plane.get(x, y)))
    }

    /// The cells that are not in state 0.
    pub fn occupied(&self) -> Cells {
        self.planes.iter().cloned().reduce(|all, plane| all.union(&plane)).unwrap_or_default()
    }

    /// The cells in a state other than 0.
    pub fn in_state(&self, state: u8) -> Cells {
        (0..MAX_PLANES).fold(self.occupied(), |cells, bit| match state >> bit & 1 {
            1 => cells.intersection(&self.plane(bit)),
            _ => cells.without(&self.plane(bit)),
        })
    }

    /// The cells whose states differ between the two.
    pub fn differences(&self, other: &Self) -> Cells {
        (0..self.planes.len().max(other.planes.len())).fold(Cells::new(), |all, bit| {
            let (ours, theirs) = (self.plane(bit), other.plane(bit));
            all.union(&ours.without(&theirs)).union(&theirs.without(&ours))
        })
    }

    /// The cells in a state over `highest`.
    pub(crate) fn above(&self, highest: u8) -> Cells {
        if u16::from(highest) >> self.planes.len() != 0 {
            return Cells::new();
        }
        // From the lowest bit up, a higher bit overrules what those below it said.
        self.planes.iter().zip(0..).fold(Cells::new(), |above, (plane, bit)| match highest >> bit & 1 {
            1 => above.intersection(plane),
            _ => above.union(plane),
        })
    }

    /// The number of cells that are not in state 0.
    pub fn population(&self) -> BigUint {
        self.occupied().population()
    }

    /// The smallest rectangle around them, unless there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        self.occupied().bounds()
    }

    /// Those of them within 2^62 of the origin as `(x, y, state)`, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (i64, i64, u8)> + use<> {
        self.words().flat_map(|(x, y, words)| {
            let occupied = words.iter().fold(0, |all, word| all | word);
            crate::grid::set_bits(occupied).map(move |bit| (x + i64::from(bit), y, state_at(&words, bit)))
        })
    }

    /// As [`Cells::words`], with a word of each plane.
    fn words(&self) -> impl Iterator<Item = (i64, i64, [u64; MAX_PLANES])> + use<> {
        let mut planes: Vec<_> = self.planes.iter().map(|plane| plane.words().peekable()).collect();
        std::iter::from_fn(move || {
            let (y, x) = planes.iter_mut().filter_map(|words| words.peek().map(|&(x, y, _)| (y, x))).min()?;
            let mut words = [0; MAX_PLANES];
            for (word, plane) in words.iter_mut().zip(&mut planes) {
                *word = plane.next_if(|next| (next.0, next.1) == (x, y)).map_or(0, |next| next.2);
            }
            Some((x, y, words))
        })
    }

    /// These states, but where the other's are not 0, those.
    #[must_use]
    pub fn overlaid(&self, top: &Self) -> Self {
        let planes = self.planes.len().max(top.planes.len());
        let covered = if planes > 1 { top.occupied() } else { Cells::new() };
        Self::from_planes((0..planes).map(|bit| self.plane(bit).without(&covered).union(&top.plane(bit))))
    }

    /// The same, with these cells in state 0.
    #[must_use]
    pub fn without(&self, cells: &Cells) -> Self {
        self.map(|plane| plane.without(cells))
    }

    /// What is inside a rectangle.
    #[must_use]
    pub fn clipped(&self, rect: Rect) -> Self {
        self.map(|plane| plane.clipped(rect))
    }

    /// What is outside a rectangle.
    #[must_use]
    pub fn cleared(&self, rect: Rect) -> Self {
        self.map(|plane| plane.cleared(rect))
    }

    /// The same pattern, moved as by [`Cells::translated`].
    #[must_use]
    pub fn translated(&self, dx: impl Into<BigInt>, dy: impl Into<BigInt>) -> Self {
        let (dx, dy) = (dx.into(), dy.into());
        self.map(|plane| plane.translated(dx.clone(), dy.clone()))
    }

    /// As [`Cells::raster`], with a state for each pixel, in reading order. A pixel of several cells shows state 1 if it
    /// has one in that state, and if it has only others, one of the pattern's commonest.
    pub fn raster(&self, x: i64, y: i64, zoom: u32, width: u32, height: u32) -> Vec<u8> {
        let mut pixels = vec![0; width as usize * height as usize];
        let mut paint = |cells: &Cells, change: &dyn Fn(u8) -> u8| {
            let lit = cells.raster(x, y, zoom, width, height);
            for (x, y) in lit.live_cells() {
                let pixel = &mut pixels[y as usize * width as usize + x as usize];
                *pixel = change(*pixel);
            }
        };
        if zoom == 0 || self.planes.len() < 2 {
            self.planes.iter().zip(0..).for_each(|(plane, bit)| paint(plane, &|state| state | 1 << bit));
        } else {
            let others = self.above(1);
            let common = self.common_state(others.clone());
            paint(&others, &|_| common);
            paint(&self.planes[0].without(&others), &|_| 1);
        }
        pixels
    }

    /// A state that many of these cells have: bit by bit, it sides with the majority.
    fn common_state(&self, mut cells: Cells) -> u8 {
        self.planes.iter().rev().fold(0, |state, plane| {
            let with = cells.intersection(plane);
            let is_set = with.population() * 2_u8 > cells.population();
            cells = if is_set { with } else { cells.without(plane) };
            state << 1 | u8::from(is_set)
        })
    }

    /// About how much memory it takes.
    #[doc(hidden)]
    pub fn bytes(&self) -> u64 {
        self.planes.iter().map(Cells::bytes).sum()
    }

    /// A hash of the cells' states and places, counted from `(left, top)`.
    pub(crate) fn fingerprint(&self, left: &BigInt, top: &BigInt) -> u64 {
        joined_fingerprints(self.planes.iter().map(|plane| plane.fingerprint(left, top)))
    }

    /// The level of the smallest root that holds every plane.
    pub(crate) fn level(&self) -> u32 {
        self.planes.iter().map(Cells::level).max().unwrap_or(Cells::new().level())
    }

    /// Whether [`States::iter`] lists every cell, with room to spare for adding and subtracting coordinates.
    pub(crate) fn is_listable(&self) -> bool {
        self.level() <= 60
    }

    /// About the number of 32×32 squares in use.
    pub(crate) fn leaves(&self) -> u64 {
        self.planes.iter().map(Cells::leaves).max().unwrap_or(0)
    }

    /// The same, counting a shared square once.
    pub(crate) fn distinct_leaves(&self) -> u64 {
        self.planes.iter().map(Cells::distinct_leaves).max().unwrap_or(0)
    }

    /// Each plane's root at [`States::level`].
    pub(crate) fn roots(&self) -> [Tree; MAX_PLANES] {
        array::from_fn(|bit| self.planes.get(bit).map(|plane| plane.root_at(self.level())).unwrap_or_default())
    }
}

/// Empty planes at the end make no difference.
pub(crate) fn joined_fingerprints(planes: impl IntoIterator<Item = u64>) -> u64 {
    planes.into_iter().zip(0..).fold(0, |joined, (plane, bit)| joined ^ plane.rotate_left(23 * bit))
}

fn state_at(words: &[u64; MAX_PLANES], bit: u32) -> u8 {
    words.iter().rev().fold(0, |state, word| state << 1 | (word >> bit & 1) as u8)
}

impl From<Cells> for States {
    /// The live cells are in state 1.
    fn from(cells: Cells) -> Self {
        Self::from_planes([cells])
    }
}

impl FromIterator<(i64, i64, u8)> for States {
    /// Each cell should be given once.
    fn from_iter<I: IntoIterator<Item = (i64, i64, u8)>>(cells: I) -> Self {
        let mut builder = StatesBuilder::default();
        cells.into_iter().for_each(|(x, y, state)| builder.add_run(x, y, 1, state));
        builder.finish()
    }
}

impl fmt::Debug for States {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LISTED: usize = 64;
        let first: Vec<_> = self.iter().take(LISTED).collect();
        f.debug_struct("States").field("population", &self.population()).field("first", &first).finish()
    }
}

/// A [`CellsBuilder`] for each plane.
#[derive(Default)]
pub(crate) struct StatesBuilder(pub [CellsBuilder; MAX_PLANES]);

impl StatesBuilder {
    pub(crate) fn add_run(&mut self, x: i64, y: i64, len: u64, state: u8) {
        crate::grid::set_bits(state.into()).for_each(|bit| self.0[bit as usize].add_run(x, y, len));
    }

    pub(crate) fn finish(self) -> States {
        States::from_planes(self.0.map(CellsBuilder::finish))
    }
}
