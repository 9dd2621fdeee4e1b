//! When a disaster comes, of what kind, what it is called, and the harm that one does at a stroke.

use std::sync::Arc;

use super::Year;
use crate::chance::{Dice, Purpose};
use crate::model::DisasterKind::{self, *};
use crate::model::{Cell, Disaster, LandmarkKind, Settlement, Tier, What};
use crate::people::shrink;

/// It is dealt out and shuffled again, so that a history has some of each.
const DECK: [DisasterKind; 11] =
    [Drought, Drought, Famine, Plague, Plague, Eruption, Wave, Flood, Silting, Earthquake, Earthquake];
/// Fewer settlements than this are left in peace.
const FEWEST: usize = 6;

fn names(kind: DisasterKind) -> &'static [&'static str] {
    match kind {
        Drought => {
            &["Long Thirst", "Dust Years", "Great Drought", "Brown Summers", "Parching", "Empty Wells", "Red Sun"]
        }
        Famine => &["Lean Years", "Great Hunger", "Black Harvest", "Locust Years", "Bark Bread Years", "Wheat Rot"],
        Plague => {
            &["Grey Fever", "Sweating Death", "Red Cough", "Sleeping Sickness", "Sailors' Pox", "Pale Death", "Shivers"]
        }
        Eruption => &["Night of Fire", "Year of Ash", "Burning", "Dark Noon", "Rain of Stones"],
        Wave => &["Great Wave", "Wall of Water", "Midnight Wave", "Green Wave", "Sea's Leap"],
        Flood => &["Drowning", "Equinox Flood", "Black Tide", "Winter Surge", "Nine Days' Storm"],
        Silting => &["Sand Gale", "Yellow Storm", "Long Wind", "Dune Winter", "Choking Tide"],
        Earthquake => &["Great Shaking", "Sundering", "Night of Bells", "Breaking", "Harvest Quake", "Long Tremor"],
    }
}

/// What goes before the name of a disaster that is not the first to have it.
fn ordinal(number: usize) -> String {
    const WORDS: [&str; 9] = ["", "Second ", "Third ", "Fourth ", "Fifth ", "Sixth ", "Seventh ", "Eighth ", "Ninth "];
    let ending = if number % 100 / 10 == 1 { "th" } else { ["th", "st", "nd", "rd"].get(number % 10).unwrap_or(&"th") };
    WORDS.get(number - 1).map_or_else(|| format!("{number}{ending} "), |&word| word.into())
}

impl Year<'_> {
    /// Returns the middle of the eruption, if it is one.
    pub(super) fn bring_disaster(&mut self) -> Option<Cell> {
        let (mut dice, count) = (self.dice(Purpose::Disasters), self.world.settlements().len());
        if count < FEWEST || self.past().trouble.is_some() || !dice.chance((2 + count as u32 / 13).min(35)) {
            return None;
        }
        let dealt = self.past().disasters.len();
        let mut deck = DECK;
        Dice::new(self.world.seed(), Purpose::DisasterDeck, (dealt / DECK.len()) as u64).shuffle(&mut deck);
        deck.rotate_left(dealt % DECK.len());
        // One that finds no place, such as a wave with no shore, gives way to the next.
        let kind = deck.into_iter().find(|&kind| self.try_to_strike(kind, &mut dice).is_some())?;
        self.world.record_and_forget_events();
        if self.past().trouble.is_none() {
            self.past_mut().note(What::Passed { disaster: dealt });
        }
        (kind == Eruption).then(|| self.past().disasters[dealt].at)
    }

    fn try_to_strike(&mut self, kind: DisasterKind, dice: &mut Dice) -> Option<()> {
        match kind {
            Drought | Famine | Plague => self.start_trouble(kind, dice),
            Eruption => self.erupt(dice),
            Wave => self.send_wave(dice),
            Flood | Silting => self.shift_shore(kind, dice),
            Earthquake => self.shake(dice),
        }
    }

    /// Enters a disaster into the history, with the kind, the place and the breadth of any landmark that it makes.
    pub(super) fn begin(
        &mut self,
        kind: DisasterKind,
        at: Cell,
        makes: Option<(LandmarkKind, Cell, i32)>,
    ) -> Option<usize> {
        let world = &mut *self.world;
        let near = world.people.nearest_settlement(at)?.id;
        let landmark = makes.map(|(kind, at, breadth)| {
            world.places.name_spot(kind, (at, breadth), &world.map, &world.people, world.cx.seed)
        });
        let earlier = self.past().disasters.iter().filter(|disaster| disaster.kind == kind).count();
        let (names, first) = (names(kind), (self.world.seed() % 7) as usize);
        let name = [&ordinal(earlier / names.len() + 1), names[(first + earlier) % names.len()]].concat().into();
        let (year, past) = (self.number, self.past_mut());
        Arc::make_mut(&mut past.disasters).push(Disaster { kind, name, year, at, near, landmark });
        let disaster = past.disasters.len() - 1;
        past.note(What::Began { disaster });
        Some(disaster)
    }

    /// Strikes each settlement for which `tiers_lost` has an answer. One with too few to lose becomes a ruin.
    pub(super) fn batter(&mut self, disaster: usize, tiers_lost: impl Fn(&Self, Cell) -> Option<u32>) {
        let cause = self.past().disasters[disaster].kind.cause();
        for index in (0..self.world.settlements().len()).rev() {
            let Settlement { id, at, tier, .. } = self.world.settlements()[index];
            let Some(lost) = tiers_lost(self, at) else { continue };
            self.past_mut().note_struck(id, disaster);
            let world = &mut *self.world;
            if lost >= tier.rank() {
                world.people.abandon(index, cause, &mut world.map, &world.cx, &mut world.events);
            } else {
                (0..lost)
                    .for_each(|_| shrink(&mut world.people.settlements[index], cause, &world.cx, &mut world.events));
            }
        }
    }
}

/// More tiers than any settlement has.
pub(super) const ALL_TIERS: u32 = Tier::ALL.len() as u32;
