//! The finale: while the cities stand, glider guns rise one after another.

use super::{Age, Game};
use crate::balance::{BALANCE, TICKS_PER_SECOND};
use crate::dice::{Dice, Purpose};
use crate::event::EventKind;
use crate::geometry::Rect;
use crate::sea::Gun;
use crate::storm::StormKind;
use crate::world::World;

const TRIES: usize = 80;
const FIRST_GUN_AFTER: u64 = 4 * TICKS_PER_SECOND;
/// No gun rises this close to the end, when its gliders could not land in time.
const LAST_GUN_BEFORE: u64 = 15 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Finale {
    pub(crate) started: u64,
    pub(crate) next_gun: u64,
}

impl Finale {
    pub(super) fn ends(self) -> u64 {
        self.started + BALANCE.steward.finale
    }
}

impl World {
    /// During the finale, the ticks for which the cities must still hold.
    pub fn finale_ticks_left(&self) -> Option<u64> {
        Some(self.game.as_ref()?.finale?.ends().saturating_sub(self.now))
    }

    pub(super) fn run_finale(&mut self, game: &mut Game) {
        match (&mut game.finale, self.has_its_cities()) {
            (None, false) => {}
            (None, true) => {
                game.finale = Some(Finale { started: self.now, next_gun: self.now + FIRST_GUN_AFTER });
                self.emit(None, EventKind::AgeBegan { age: Age::Finale });
            }
            (Some(_), false) => {
                game.finale = None;
                self.sea.sink_guns();
                self.emit(None, EventKind::FinaleBroken);
            }
            (Some(finale), true) if self.now >= finale.next_gun && self.now + LAST_GUN_BEFORE < finale.ends() => {
                let rose = self.raise_next_gun();
                let gap = (BALANCE.steward.finale - LAST_GUN_BEFORE) / game.difficulty.level().guns;
                finale.next_gun = self.now + if rose { gap } else { 2 * TICKS_PER_SECOND };
            }
            (Some(_), true) => {}
        }
    }

    /// Raises a gun in open water if chance finds some, and otherwise where it sinks least. Says whether one rose.
    fn raise_next_gun(&mut self) -> bool {
        let mut dice = self.dice(Purpose::Guns);
        if let Some(gun) = self.find_open_site(&mut dice) {
            self.raise_gun(gun);
            return true;
        }
        let storm = StormKind::ALL[dice.below(StormKind::ALL.len() as u32) as usize];
        let Some(site) = self.cheapest_gun_site(storm) else { return false };
        self.raise_gun_on(site);
        true
    }

    fn find_open_site(&self, dice: &mut Dice) -> Option<Gun> {
        (0..TRIES).find_map(|_| {
            let gun = self.pick_approach(dice).into_iter().rev().map(Gun::behind).find(|gun| self.has_room_for(gun))?;
            let is_crossed = self
                .lanes()
                .iter()
                .any(|lane| Rect::bounding([lane.from, lane.to]).intersection(gun.keep_out()).area() > 0);
            if is_crossed || !self.is_fair_voyage(gun.shot()) || !self.spares_other_guns(&gun) {
                return None;
            }
            Some(gun)
        })
    }
}
