//! The finale: while the cities stand, glider guns rise one after another.

use super::{Age, Game};
use crate::balance::{BALANCE, TICKS_PER_SECOND};
use crate::dice::{Dice, Purpose};
use crate::event::EventKind;
use crate::geometry::Rect;
use crate::sea::Gun;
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
                let gun = self.find_gun_site(&mut self.dice(Purpose::Guns));
                let gap = (BALANCE.steward.finale - LAST_GUN_BEFORE) / game.difficulty.level().guns;
                finale.next_gun = self.now + if gun.is_some() { gap } else { 2 * TICKS_PER_SECOND };
                gun.into_iter().for_each(|gun| self.raise_gun(gun));
            }
            (Some(_), true) => {}
        }
    }

    fn find_gun_site(&self, dice: &mut Dice) -> Option<Gun> {
        (0..TRIES).find_map(|_| {
            let gun = self.pick_approach(dice).into_iter().rev().map(Gun::behind).find(|gun| self.has_room_for(gun))?;
            let is_crossed = self
                .lanes()
                .iter()
                .any(|lane| Rect::bounding([lane.from, lane.to]).intersection(gun.keep_out()).area() > 0);
            (!is_crossed && self.is_fair_voyage(gun.shot())).then_some(gun)
        })
    }

    fn has_room_for(&self, gun: &Gun) -> bool {
        let water = gun.area().grown(2);
        self.realm().intersection(water) == water
            && self.sea.is_empty_in(gun.keep_out())
            && water.cells().all(|cell| self.map.is_sea(cell))
    }
}
