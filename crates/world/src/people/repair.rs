//! Where the brush mends what a storm or a power has done to a settlement's shore.

use super::{Settlement, Siting};
use crate::balance::BALANCE;
use crate::command::{Command, Refusal};
use crate::geometry::{Cell, Rect};
use crate::world::World;

impl World {
    /// A dab of the brush that gives a stranded or landlocked settlement its shore back or, from further off, brings
    /// the shore toward it. The pool may be too low to pay for it.
    pub fn suggest_repair(&self, town: &Settlement) -> Option<Command> {
        const SEARCH: i32 = 14;
        let needs_land = town.siting == Siting::Stranded;
        let dab =
            |at| if needs_land { Command::Paint { at, radius: None } } else { Command::Erase { at, radius: None } };
        let is_wanted =
            |cell: &Cell| *cell != town.at && self.bounds().contains(*cell) && self.tile(*cell).land == needs_land;
        let nearest = Rect::around(town.at, SEARCH)
            .cells()
            .filter(is_wanted)
            .min_by_key(|cell| cell.distance_squared(town.at))?;
        let reach = BALANCE.steward.brush_radius;
        let mut places: Vec<_> = self.bounds().disc(if needs_land { town.at } else { nearest }, reach).collect();
        // Aim a brush's width from the town, so that it ends up on the new shore.
        places.sort_by_key(|place| {
            (place.distance_squared(town.at) - i64::from(reach + 1).pow(2)).abs() * 4
                + if needs_land { place.distance_squared(nearest) } else { 0 }
        });
        places.into_iter().take(6).map(dab).find(|dab| {
            let ghost = self.forecast(dab);
            matches!(ghost.footprint.refusal, None | Some(Refusal::TooDear { .. })) && ghost.harmed.is_empty()
        })
    }
}
