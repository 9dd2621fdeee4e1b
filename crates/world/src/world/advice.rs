//! Where a command would do good: for the window's hints and snapping, and for the bots.

use super::parts::World;
use crate::hazards::sea::{Lane, ReefOutcome};
use crate::model::{Cell, Command, Power, Rect, Refusal, Settlement, Siting};

/// Run-aheads that one search for a clean site may spend.
const MAX_TRIALS: usize = 10;

impl World {
    /// A place on `lane`, as close to `near` as can be, where a reef or an eater stops it cleanly.
    pub fn clean_site(&self, power: Power, lane: &Lane, near: Cell) -> Option<Cell> {
        let is_free = |&site: &Cell| {
            let refusal = self.footprint(&Command::cast(power, site)).refusal;
            matches!(refusal, None | Some(Refusal::TooDear { .. }))
        };
        let wanted = if power == Power::Eater { ReefOutcome::Swallows } else { ReefOutcome::Stops };
        let works = |&site: &Cell| self.sea.foresee_reef(power, site, &self.map, &self.cx).as_ref() == Some(&wanted);
        lane.reef_sites(power, near).filter(is_free).take(MAX_TRIALS).find(works)
    }

    /// The best place to answer a lane: off the coast, where the most gliders are still to pass.
    pub fn suggest_site(&self, lane: &Lane) -> Option<Cell> {
        self.clean_site(lane.answer(), lane, lane.offshore())
    }

    /// Moves a reef or an eater to a clean place on the lane beside it, where the difficulty allows. Any other command
    /// comes back as it is.
    pub fn snap(&self, command: Command) -> Command {
        let Command::Cast { power: power @ (Power::Reef | Power::Eater), at, .. } = command else { return command };
        if !self.cx.difficulty_rules().snaps || !self.bounds().contains(at) {
            return command;
        }
        let reach = i64::from(self.rules().storms.snap_reach).pow(2);
        let beside = self.lanes().into_iter().filter(|lane| lane.distance_squared(at) <= reach);
        let lane = beside.min_by_key(|lane| (lane.guarded, lane.answer() != power, lane.distance_squared(at)));
        lane.and_then(|lane| self.clean_site(power, &lane, at)).map_or(command, |site| Command::cast(power, site))
    }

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
        let reach = self.rules().steward.brush_radius;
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
