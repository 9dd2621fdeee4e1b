//! Seeded random starts.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::automaton::Family;
use crate::{Automaton, Cells, CellsBuilder, Rect, States};

/// A density is rounded to this many binary places.
const DENSITY_BITS: u32 = 16;

/// Fills `area` with cells that are each alive with the chance `density`. A seed gives the same soup everywhere.
pub fn soup(area: Rect, density: f64, seed: u64) -> Cells {
    let mut random = Pcg64::seed_from_u64(seed);
    let chance = (density.clamp(0.0, 1.0) * f64::from(1 << DENSITY_BITS)).round() as u32;
    let mut builder = CellsBuilder::new();
    for row in 0..area.height {
        for column in (0..area.width).step_by(u64::BITS as usize) {
            let unused = u64::from(u64::BITS).saturating_sub(area.width - column);
            builder.add_bits(area.x + column as i64, area.y + row as i64, word(chance, &mut random) >> unused);
        }
    }
    builder.finish()
}

/// The same soup in state 1. Under a `.rule` file, where no state is known to be the live one, each of its cells has any
/// state but 0 instead.
pub fn soup_under(automaton: &Automaton, area: Rect, density: f64, seed: u64) -> States {
    let cells = soup(area, density, seed);
    if !matches!(automaton.0, Family::File(_)) {
        return cells.into();
    }
    let (mut random, choices) = (Pcg64::seed_from_u64(!seed), u32::from(automaton.states() - 1));
    cells.live_cells().map(|(x, y)| (x, y, 1 + (random.next_u32() % choices) as u8)).collect()
}

/// 64 cells at once. From the lowest binary place up, OR with fair bits takes a chance p to (1 + p) / 2 and AND to p / 2.
fn word(chance: u32, random: &mut Pcg64) -> u64 {
    if chance >> DENSITY_BITS != 0 {
        return u64::MAX;
    }
    (chance.trailing_zeros()..DENSITY_BITS).fold(0, |word, place| {
        if chance >> place & 1 == 1 { word | random.next_u64() } else { word & random.next_u64() }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_soup_fills_its_area_at_its_density() {
        let area = Rect::new(-70, 3, 250, 400);
        for density in [0.0, 0.1, 0.375, 0.5, 0.93, 1.0] {
            let cells = soup(area, density, 7);
            let share = cells.live_cells().count() as f64 / 100_000.0;
            assert!((share - density).abs() < 0.005, "{share} for {density}");
            assert!(cells.is_empty() || cells.bounds().unwrap().to_rect() == Some(area));
        }
        assert!(soup(area, 0.5, 7) != soup(area, 0.5, 8));
    }
}
