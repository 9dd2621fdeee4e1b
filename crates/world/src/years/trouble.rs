//! Droughts, famines and plagues, which last for years.

use super::Year;
use crate::chance::{Dice, Purpose};
use crate::hazards;
use crate::land::Layer;
use crate::model::{Cause, Crisis, DisasterKind, What};
use crate::past::Trouble;
use crate::rules::YEAR;

/// The cells around a settlement that a drought or famine lies on. Its roads leave through them.
const FIELDS: i32 = 2;
const RECOVERY_CHANCE: u32 = 42;
const IMMUNE_YEARS: u64 = 25;

impl Year<'_> {
    pub(super) fn start_trouble(&mut self, kind: DisasterKind, dice: &mut Dice) -> Option<()> {
        let towns = self.world.settlements();
        let (one, other) = (dice.pick(towns)?, dice.pick(towns)?);
        // Plague begins where many people meet.
        let first = if kind == DisasterKind::Plague && other.tier > one.tier { other } else { one };
        let (at, sick) = (first.at, Vec::from_iter((kind == DisasterKind::Plague).then_some(first.id)));
        let years = if kind == DisasterKind::Famine { dice.between(3, 7) } else { dice.between(4, 9) };
        let (until, reach) = (self.number + years as u32 - 1, dice.between(14, 28));
        let disaster = self.begin(kind, at, None)?;
        self.past_mut().trouble = Some(Trouble { disaster, until, reach, sick });
        Some(())
    }

    pub(super) fn lay_trouble(&mut self) {
        let Some(Trouble { disaster, reach, sick, .. }) = self.past().trouble.clone() else { return };
        let (centre, cause) = (self.past().disasters[disaster].at, self.past().disasters[disaster].kind.cause());
        let (Cause::Crisis(crisis), mut dice) = (cause, self.dice(Purpose::Trouble)) else { return };
        let reach = i64::from(self.unit.times(reach)).pow(2).max(1);
        for town in self.world.settlements().to_vec() {
            // At its edge it comes only in some years.
            let chance = 100 - 60 * town.at.distance_squared(centre) / reach;
            let is_struck = match crisis {
                Crisis::Plague => sick.contains(&town.id),
                _ => chance >= 40 && dice.chance(chance as u32),
            };
            let world = &mut *self.world;
            let radius = if crisis == Crisis::Plague { 0 } else { FIELDS };
            let strike =
                || hazards::afflict(crisis, town.at, radius, &mut world.map, &mut world.people, &world.cx).ok();
            if let Some(event) = is_struck.then(strike).flatten() {
                world.events.push(event);
                self.past_mut().note_struck(town.id, disaster);
            }
        }
    }

    pub(super) fn lift_trouble(&mut self) {
        let (mut dice, world) = (self.dice(Purpose::Trouble), &mut *self.world);
        world.map.edit_layer(Layer::Stricken, |tile| tile.set_crisis(None));
        let (mut caught, mut still_sick) = (Vec::new(), Vec::new());
        for town in world.people.settlements.iter_mut().filter(|town| town.plague.is_some()) {
            town.plague = None;
            caught.push(town.id);
            if dice.chance(RECOVERY_CHANCE) {
                town.immune_until = world.cx.now + IMMUNE_YEARS * YEAR;
            } else {
                still_sick.push(town.id);
            }
        }
        let (year, past) = (self.number, self.past_mut());
        let Some(Trouble { disaster, until, reach, .. }) = past.trouble.take() else { return };
        let is_plague = past.disasters[disaster].kind == DisasterKind::Plague;
        caught.into_iter().filter(|_| is_plague).for_each(|town| past.note_struck(town, disaster));
        if year >= until || is_plague && still_sick.is_empty() {
            past.note(What::Passed { disaster });
        } else {
            past.trouble = Some(Trouble { disaster, until, reach, sick: still_sick });
        }
    }
}
