//! The world's story in plain sentences.

use std::sync::Arc;

use crate::balance::BALANCE;
use crate::crisis::Crisis;
use crate::event::{Event, EventKind};
use crate::people::{Condition, Settlement, Tier};
use crate::power::Power;
use crate::steward::Loss;
use crate::world::World;

/// Past this, the oldest minor entry gives way to each new one.
const MAX_ENTRIES: usize = 600;

/// One sentence of the chronicle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// When it happened.
    pub tick: u64,
    /// What happened.
    pub text: Arc<str>,
    /// Whether a short telling would keep it.
    pub major: bool,
}

impl World {
    /// The world's story, oldest first.
    pub fn chronicle(&self) -> &[Entry] {
        &self.chronicle
    }

    pub(crate) fn write_chronicle(&mut self, event: &Event) {
        let Some((text, major)) = self.sentence(event) else { return };
        // A gun's storms land on one shore every few seconds: once says it.
        if self.chronicle.iter().rev().take(3).any(|entry| *entry.text == text) {
            return;
        }
        let entries = Arc::make_mut(&mut self.chronicle);
        if entries.len() >= MAX_ENTRIES {
            entries.remove(entries.iter().position(|entry| !entry.major).unwrap_or(1));
        }
        entries.push(Entry { tick: event.tick, text: text.into(), major });
    }

    /// What is harming a settlement, as the subject of a sentence.
    fn affliction(&self, town: &Settlement) -> &'static str {
        match self.condition(town) {
            Condition::Stricken(Crisis::Drought) => "Thirst",
            Condition::Stricken(Crisis::Famine) => "Famine",
            Condition::Stricken(Crisis::Plague) => "Plague",
            Condition::Stranded => "The rising sea",
            Condition::Landlocked => "The loss of its harbour",
            Condition::Hungry => "Hunger",
            Condition::ShortOfFood | Condition::Growing(_) | Condition::Thriving => "A great wave",
        }
    }

    fn sentence(&self, event: &Event) -> Option<(String, bool)> {
        let place = || event.at.and_then(|at| self.nearest_settlement(at)).map_or("the empty shore", |town| &town.name);
        let town = event.at.and_then(|at| self.settlement_at(at));
        Some(match &event.kind {
            EventKind::Founded { name } if self.foundings == 1 => {
                (format!("The first boats landed, and {name} was founded."), true)
            }
            EventKind::Founded { name } => (format!("{name} was founded."), false),
            EventKind::Grew { name, tier } => (format!("{name} grew into a {}.", tier.name()), *tier == Tier::City),
            EventKind::Shrank { name, tier } => {
                (format!("{} wore {name} down to a {}.", self.affliction(town?), tier.name()), *tier == Tier::Town)
            }
            EventKind::Abandoned { name, .. } if town?.damage >= BALANCE.people.tier_damage => {
                (format!("{} drove the last people from {name}.", self.affliction(town?)), true)
            }
            EventKind::Abandoned { name, tier } => (format!("The {} of {name} sank into the fire.", tier.name()), true),
            EventKind::Outbreak { crisis: Crisis::Drought } => (format!("The wells ran dry near {}.", place()), false),
            EventKind::Outbreak { crisis: Crisis::Famine } => (format!("The harvest failed near {}.", place()), false),
            EventKind::Outbreak { crisis: Crisis::Plague } => (format!("Plague broke out in {}.", place()), false),
            EventKind::Cleared { crisis: Crisis::Drought, .. } => {
                (format!("A great wave watered the fields of {}.", place()), false)
            }
            EventKind::Cleared { .. } => {
                (format!("A volcano rose near {}, and its ash fed the hungry.", place()), false)
            }
            EventKind::Cured { name } => (format!("The earth shook, and the plague left {name}."), false),
            EventKind::Fired { power: Power::Eater } => (format!("An eater was set to guard {}.", place()), false),
            EventKind::GliderStopped if self.sea.guns.is_empty() => {
                (format!("A glider broke up off {}.", place()), false)
            }
            EventKind::StormOpened { storm } => (format!("A storm brought {} to {}.", storm.name(), place()), false),
            EventKind::GunRose { .. } => (format!("A glider gun rose from the sea off {}.", place()), true),
            EventKind::AgeBegan { age } => (format!("{} began.", age.name()), true),
            EventKind::FinaleBroken => ("Too few cities were left, and the guns sank to wait.".into(), true),
            EventKind::Won => ("The cities held, and the sea fell quiet.".into(), true),
            EventKind::Lost { why: Loss::Deserted } => ("Nobody was left to tell of it.".into(), true),
            EventKind::Lost { why: Loss::OutOfTime } => {
                ("The world grew old before its cities were safe.".into(), true)
            }
            _ => return None,
        })
    }
}
