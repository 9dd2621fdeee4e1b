//! Takes a periodic cluster apart into the objects that would each do the same alone.
//!
//! Cells that touch, in space or from one generation to the next, form an island. Islands can only need each other
//! at an empty cell between them, where some of them would cause a birth that the rest prevent. So the objects are
//! found by colouring the islands so that no colour causes a birth by itself.

use std::collections::BTreeSet;

use super::groups::Groups;
use crate::analysis::{Cell, Stepper};
use crate::automaton::{Block, Family};
use crate::grid::set_bits;

/// Four colours are enough for any still life.
const MOST_COLOURS: u8 = 4;
/// Islands that are more, or take more tries than this to colour, stay one object.
const MOST_ISLANDS: usize = 256;
const MOST_TRIES: u32 = 1 << 18;

/// A cell in the block around another.
#[derive(Clone, Copy)]
struct Neighbour {
    /// The row and the column of that other.
    middle: (i64, i64),
    /// Among the cells of all phases.
    number: usize,
    /// In the block.
    place: usize,
    state: u8,
}

/// An empty cell between islands.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Gap {
    islands: Vec<usize>,
    /// A bit for each subset of those, set if that subset alone would cause a birth.
    births: u16,
}

impl Gap {
    fn subset(&self, is_member: impl Fn(usize) -> bool) -> u16 {
        self.islands.iter().rev().fold(0, |subset, &island| subset << 1 | u16::from(is_member(island)))
    }

    fn has_birth(&self, subset: u16) -> bool {
        self.births >> subset & 1 == 1
    }
}

/// Takes the generations from `first` to a period later, both included. Returns those of each object.
pub(super) fn separate(stepper: &Stepper, first: u64, phases: Vec<Vec<Cell>>) -> Vec<Vec<Vec<Cell>>> {
    if matches!(stepper.automaton().0, Family::Range(_)) {
        return vec![phases];
    }
    let (island_of, islands, gaps) = find_islands(stepper, first, &phases);
    let objects = split((0..islands).collect(), &gaps.iter().collect::<Vec<_>>());
    let mut object_of = vec![0; islands];
    for (number, object) in objects.iter().enumerate() {
        object.iter().for_each(|&island| object_of[island] = number);
    }
    let mut separated = vec![vec![Vec::new(); phases.len()]; objects.len()];
    let cells = phases.iter().enumerate().flat_map(|(time, phase)| phase.iter().map(move |&cell| (time, cell)));
    for ((time, cell), island) in cells.zip(island_of) {
        separated[object_of[island]][time].push(cell);
    }
    separated
}

/// The island of each cell of each phase, the number of islands, and the gaps at which they matter to each other.
fn find_islands(stepper: &Stepper, first: u64, phases: &[Vec<Cell>]) -> (Vec<usize>, usize, BTreeSet<Gap>) {
    let mut groups = Groups::new(phases.iter().map(Vec::len).sum());
    let (mut neighbours, mut empty_cells) = (Vec::new(), Vec::new());
    let mut start = 0;
    for (generation, pair) in (first..).zip(phases.windows(2)) {
        let next_start = start + pair[0].len();
        list_neighbours(&pair[0], start, &mut neighbours);
        let (mut now, mut next) = (Cursor { cells: &pair[0], index: 0 }, Cursor { cells: &pair[1], index: 0 });
        for near in neighbours.chunk_by(|a, b| a.middle == b.middle) {
            let successor = next.find(near[0].middle).map(|index| next_start + index);
            if let Some(own) = successor.or_else(|| now.find(near[0].middle).map(|index| start + index)) {
                near.iter().for_each(|neighbour| groups.join(own, neighbour.number));
            } else if near[1..].iter().any(|other| groups.leader(other.number) != groups.leader(near[0].number)) {
                empty_cells.push((stepper.is_odd(generation), near.to_vec()));
            }
        }
        start = next_start;
    }
    // The last phase is the first over again.
    (0..phases[0].len()).for_each(|number| groups.join(number, start + number));
    let (island_of, islands) = groups.numbered();
    let gaps = empty_cells.iter().filter_map(|(odd, near)| gap_between(stepper, *odd, near, &island_of)).collect();
    (island_of, islands, gaps)
}

/// Each cell of a phase as a neighbour of nine, in the reading order of those. The cells are numbered from `start`.
fn list_neighbours(phase: &[Cell], start: usize, neighbours: &mut Vec<Neighbour>) {
    neighbours.clear();
    for place in 0..9 {
        neighbours.extend(phase.iter().zip(start..).map(|(cell, number)| {
            let middle = (cell.y + 1 - place as i64 / 3, cell.x + 1 - place as i64 % 3);
            Neighbour { middle, number, place, state: cell.state }
        }));
    }
    // The nine runs are in order already, and the stable sort only merges them.
    neighbours.sort_by_key(|neighbour| neighbour.middle);
}

/// Looks for places, in reading order, among cells that are in that order too.
struct Cursor<'a> {
    cells: &'a [Cell],
    index: usize,
}

impl Cursor<'_> {
    fn find(&mut self, place: (i64, i64)) -> Option<usize> {
        let place_at = |index: usize| self.cells.get(index).map(|cell| (cell.y, cell.x));
        while place_at(self.index).is_some_and(|here| here < place) {
            self.index += 1;
        }
        (place_at(self.index) == Some(place)).then_some(self.index)
    }
}

fn gap_between(stepper: &Stepper, odd: bool, near: &[Neighbour], island_of: &[usize]) -> Option<Gap> {
    let mut islands: Vec<_> = near.iter().map(|neighbour| island_of[neighbour.number]).collect();
    islands.sort_unstable();
    islands.dedup();
    let mut births = 0;
    // Cells that touch are one island, so at most four lie around a cell.
    for subset in 1..(1_u64 << islands.len()) - 1 {
        let mut block = Block::default();
        for &Neighbour { number, place, state, .. } in near {
            if set_bits(subset).any(|member| islands[member as usize] == island_of[number]) {
                block[place] = state;
            }
        }
        births |= u16::from(stepper.automaton().next_in(block, odd) != 0) << subset;
    }
    (births != 0).then_some(Gap { islands, births })
}

/// Divides rising islands that can stand together into sets that cannot be divided further.
fn split(islands: Vec<usize>, gaps: &[&Gap]) -> Vec<Vec<usize>> {
    let index_of = |island: usize| islands.binary_search(&island).ok();
    let matters = |gap: &&Gap| {
        let present = gap.subset(|island| index_of(island).is_some());
        (1..present).any(|subset| subset & !present == 0 && gap.has_birth(subset))
    };
    let gaps: Vec<_> = gaps.iter().copied().filter(matters).collect();
    let mut groups = Groups::new(islands.len());
    for gap in &gaps {
        let members: Vec<_> = gap.islands.iter().filter_map(|&island| index_of(island)).collect();
        members.windows(2).for_each(|pair| groups.join(pair[0], pair[1]));
    }
    let (numbers, count) = groups.numbered();
    let mut linked = vec![(Vec::new(), Vec::new()); count];
    for (&island, &number) in islands.iter().zip(&numbers) {
        linked[number].0.push(island);
    }
    for gap in gaps {
        if let Some(index) = gap.islands.iter().find_map(|&island| index_of(island)) {
            linked[numbers[index]].1.push(gap);
        }
    }
    linked.into_iter().flat_map(|(islands, gaps)| split_linked(islands, &gaps)).collect()
}

fn split_linked(islands: Vec<usize>, gaps: &[&Gap]) -> Vec<Vec<usize>> {
    let needs_company = |gap: &&Gap| {
        let mut members = gap.islands.iter().enumerate();
        members.any(|(bit, island)| gap.has_birth(1 << bit) && islands.binary_search(island).is_ok())
    };
    if !gaps.iter().any(needs_company) {
        return islands.into_iter().map(|island| vec![island]).collect();
    }
    let Some(colours) = Colouring::find(&islands, gaps) else { return vec![islands] };
    let of_colour =
        |colour| islands.iter().zip(&colours).filter(move |(_, own)| **own == colour).map(|(&island, _)| island);
    (0..MOST_COLOURS).flat_map(|colour| split(of_colour(colour).collect(), gaps)).collect()
}

/// A search for a colouring with more than one colour.
struct Colouring<'a> {
    islands: &'a [usize],
    /// For each island, the gaps at which it is the last to be coloured.
    completed: Vec<Vec<&'a Gap>>,
    colours: Vec<u8>,
    tries: u32,
}

impl<'a> Colouring<'a> {
    fn find(islands: &'a [usize], gaps: &[&'a Gap]) -> Option<Vec<u8>> {
        if islands.len() > MOST_ISLANDS {
            return None;
        }
        let mut completed = vec![Vec::new(); islands.len()];
        for &gap in gaps {
            if let Some(last) = gap.islands.iter().rev().find_map(|island| islands.binary_search(island).ok()) {
                completed[last].push(gap);
            }
        }
        let mut search = Self { islands, completed, colours: Vec::new(), tries: 0 };
        (2..=MOST_COLOURS).any(|allowed| search.extend(0, allowed)).then_some(search.colours)
    }

    fn extend(&mut self, used: u8, allowed: u8) -> bool {
        if self.colours.len() == self.islands.len() {
            return used > 1;
        }
        for colour in 0..allowed.min(used + 1) {
            self.tries += 1;
            self.colours.push(colour);
            if self.tries < MOST_TRIES && self.last_fits() && self.extend(used.max(colour + 1), allowed) {
                return true;
            }
            self.colours.pop();
        }
        false
    }

    fn last_fits(&self) -> bool {
        let colour_of = |island| self.islands.binary_search(&island).ok().map(|index| self.colours[index]);
        let has_birth = |gap: &&Gap| {
            (0..MOST_COLOURS).any(|colour| gap.has_birth(gap.subset(|island| colour_of(island) == Some(colour))))
        };
        !self.completed[self.colours.len() - 1].iter().any(has_birth)
    }
}
