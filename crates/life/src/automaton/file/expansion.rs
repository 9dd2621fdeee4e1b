//! What one line of a table stands for: a transition for each value of its bound variables, in each orientation.

use crate::format::text::quoted;

/// A list of states, by its place among a table's lists. The first are the states by themselves.
pub(super) type SetNumber = u32;

#[derive(Clone, Copy)]
pub(super) enum Input {
    Any(SetNumber),
    /// By its place in [`Transition::bound`].
    Bound(u8),
}

pub(super) struct Transition {
    /// The cell, its neighbours clockwise, and the result.
    pub entries: Vec<Input>,
    pub bound: Vec<SetNumber>,
}

pub(super) enum Symmetry {
    /// Every order of the neighbours.
    Permute,
    /// This many turns of the ring of neighbours, evenly spaced, and perhaps their mirror images.
    Ring { turns: usize, reflects: bool },
}

impl Symmetry {
    pub(super) fn named(name: &str, neighbours: usize) -> Result<Self, String> {
        let (turns, reflects) = match (name, neighbours) {
            ("permute", _) => return Ok(Self::Permute),
            ("none", _) => (1, false),
            ("reflect", 2) | ("rotate2", 6) => (2, false),
            ("reflect_horizontal", 4 | 8) => (1, true),
            ("rotate3", 6) => (3, false),
            ("rotate4", 4 | 8) => (4, false),
            ("rotate4reflect", 4 | 8) => (4, true),
            ("rotate6", 6) => (6, false),
            ("rotate6reflect", 6) => (6, true),
            ("rotate8", 8) => (8, false),
            ("rotate8reflect", 8) => (8, true),
            _ => return Err(format!("{} is not a symmetry of this neighborhood", quoted(name))),
        };
        Ok(Self::Ring { turns, reflects })
    }

    /// Visits each orientation of a cell and its neighbours, until `visit` says no.
    fn orientations(&self, inputs: &mut [SetNumber], mut visit: impl FnMut(&[SetNumber]) -> bool) -> bool {
        let Self::Ring { turns, reflects } = *self else {
            inputs[1..].sort_unstable();
            while visit(inputs) {
                if !next_permutation(&mut inputs[1..]) {
                    return true;
                }
            }
            return false;
        };
        let turn = (inputs.len() - 1) / turns;
        for _ in 0..=usize::from(reflects) {
            for _ in 0..turns {
                if !visit(inputs) {
                    return false;
                }
                inputs[1..].rotate_left(turn);
            }
            // The mirror runs through the north neighbour.
            inputs[2..].reverse();
        }
        true
    }
}

/// Puts the items in the next order by the dictionary, unless this is the last.
fn next_permutation(items: &mut [SetNumber]) -> bool {
    let Some(pivot) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let successor = items.iter().rposition(|&item| item > items[pivot]).unwrap_or(pivot);
    items.swap(pivot, successor);
    items[pivot + 1..].reverse();
    true
}

impl Transition {
    /// Visits the inputs and the result of each transition that this one stands for, until `visit` says no.
    pub(super) fn expand(
        &self,
        sets: &[Vec<u8>],
        symmetry: &Symmetry,
        visit: &mut dyn FnMut(&[SetNumber], u8) -> bool,
    ) {
        let values: Vec<&[u8]> = self.bound.iter().map(|&set| &sets[set as usize][..]).collect();
        let mut chosen = vec![0; values.len()];
        let mut entries = vec![0; self.entries.len()];
        loop {
            for (set, entry) in entries.iter_mut().zip(&self.entries) {
                *set = match *entry {
                    Input::Any(set) => set,
                    Input::Bound(variable) => values[usize::from(variable)][chosen[usize::from(variable)]].into(),
                };
            }
            let [inputs @ .., result] = &mut entries[..] else { return };
            let result = sets[*result as usize][0];
            if !symmetry.orientations(inputs, |inputs| visit(inputs, result)) {
                return;
            }
            // The choices count up like an odometer, the first variable fastest.
            let Some(wheel) = (0..chosen.len()).find(|&wheel| chosen[wheel] + 1 < values[wheel].len()) else { return };
            chosen[wheel] += 1;
            chosen[..wheel].fill(0);
        }
    }
}
