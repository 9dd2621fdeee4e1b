//! A society on a copy of its map at another size. Its lands and links are stretched, until they are next renewed.

use super::holding::Run;
use super::{Grant, Holding, Landings, Society};
use crate::model::{Cell, Link, path_through};
use crate::people::People;
use crate::support::field::Extent;

impl Society {
    /// `people` are the settlements in their new places. Some may be missing.
    pub fn resized(&self, people: &People, from: Extent, to: Extent) -> Self {
        let holding = |holding: &Holding| {
            people.get(holding.id)?;
            let runs = resized_runs(&holding.runs, from, to).into();
            Some(Holding { runs, placed: true, ..holding.clone() })
        };
        let link = |link: &Link| {
            let between = link.cells[1..link.cells.len() - 1].iter().map(|cell| cell.resized(from, to));
            let corners: Vec<_> =
                [people.get(link.from)?.at].into_iter().chain(between).chain([people.get(link.to)?.at]).collect();
            Some(Link { cells: path_through(&corners).into(), closed: None, cut: None, ..link.clone() })
        };
        let grant = |grant: &Grant| {
            let to_whom = grant.to;
            resized_runs(&[grant.run], from, to).into_iter().map(move |run| Grant { run, to: to_whom })
        };
        let mut grants: Vec<_> = self.grants.iter().flat_map(grant).collect();
        grants.sort_by_key(|grant| grant.run);
        Self {
            grants,
            drawn_links: self.drawn_links.iter().filter_map(link).collect(),
            holdings: self.holdings.iter().filter_map(holding).collect(),
            links: self.links.iter().filter_map(link).collect(),
            reshaping: None,
            landings: Landings::default(),
            layout: None,
            ..self.clone()
        }
    }
}

fn resized_runs(runs: &[Run], from: Extent, to: Extent) -> Vec<Run> {
    // The first new cell whose middle lies at or past an old edge.
    let edge = |at: Cell| {
        Cell::new((2 * at.x * to.0 + from.0 - 1) / (2 * from.0), (2 * at.y * to.1 + from.1 - 1) / (2 * from.1))
    };
    let stretched = |&(y, x, length): &Run| {
        let (first, past) = (edge(Cell::new(x, y)), edge(Cell::new(x + length, y + 1)));
        (first.y..past.y).map(move |y| (y, first.x, past.x - first.x))
    };
    let mut runs: Vec<Run> = runs.iter().flat_map(stretched).filter(|&(.., length)| length > 0).collect();
    runs.sort_unstable();
    runs
}
