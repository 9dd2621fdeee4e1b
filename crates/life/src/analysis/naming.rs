//! An object's canonical apgcode: the shortest of all its phases and orientations, and of equals the first in order.

use super::{Cell, Orientation, Shift, area_of};
use crate::Automaton;
use crate::format::apgcode::{Encoder, Ruler};

/// A phase with a longer side gets no code of its own, only Catagolue's `ov_` for "oversized".
const MAX_SIDE: u64 = 4096;

pub(crate) struct Namer {
    automaton: Automaton,
    orientations: Vec<Orientation>,
    encoder: Encoder,
    ruler: Ruler,
    /// The lengths that the present phase is known to have.
    lengths: Vec<(Orientation, usize)>,
    turned: Vec<Cell>,
    best: Option<String>,
}

impl Namer {
    /// Nor does a phase with more cells than this.
    pub(crate) const MAX_POPULATION: u64 = 4096;

    pub(crate) fn new(automaton: &Automaton) -> Self {
        let orientations = Orientation::all_for(automaton);
        let (encoder, ruler, lengths, turned) = Default::default();
        Self { automaton: automaton.clone(), orientations, encoder, ruler, lengths, turned, best: None }
    }

    /// Takes one phase of the object. Those in which a flashing background is alive do not count.
    pub(crate) fn consider(&mut self, cells: &[Cell], odd_generation: bool) {
        let area = area_of(cells);
        let is_oversized = cells.len() as u64 > Self::MAX_POPULATION || area.width.max(area.height) > MAX_SIDE;
        if is_oversized || odd_generation && self.automaton.strobes() {
            return;
        }
        self.lengths.clear();
        for index in 0..self.orientations.len() {
            let orientation = self.orientations[index];
            if self.is_too_long(cells, (area.x, area.y), orientation) {
                continue;
            }
            self.turned.clear();
            self.turned.extend(super::moved(cells, (-area.x, -area.y)).map(|cell| orientation.apply(cell)));
            let code = self.encoder.encode(&self.turned, &self.automaton);
            if self.best.as_deref().is_none_or(|best| (code.len(), code) < (best.len(), best)) {
                self.best = Some(code.into());
            }
        }
    }

    /// Most codes of a long period are longer than the best, which is far quicker to find out than to write them.
    fn is_too_long(&mut self, cells: &[Cell], (left, top): Shift, orientation: Orientation) -> bool {
        let Some(best) = self.best.as_ref().filter(|_| self.automaton.states() == 2) else { return false };
        if let Some(&(_, length)) = self.lengths.iter().find(|(known, _)| *known == orientation) {
            return length > best.len();
        }
        let places = cells.iter().map(|cell| orientation.place(cell.x - left, cell.y - top));
        let [length, mirrored] = self.ruler.lengths(places.map(|(x, y)| (x as i16, y as i16)));
        self.lengths.push((orientation.mirrored(), mirrored));
        length > best.len()
    }

    /// The code of the phases that it has been given. It is then ready for another object.
    pub(crate) fn finish(&mut self, period: u64, shift: Shift, population: impl std::fmt::Display) -> String {
        let prefix = match (period, shift) {
            (1, (0, 0)) => format!("s{population}"),
            (_, (0, 0)) => format!("p{period}"),
            _ => format!("q{period}"),
        };
        match self.best.take() {
            Some(code) => format!("x{prefix}_{code}"),
            None => format!("ov_{prefix}"),
        }
    }
}
