//! The world's story in plain sentences.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::hazards::sea::Sea;
use crate::model::{Age, Cause, Crisis, Event, EventKind, Loss, Power, SettlementId, Tier};
use crate::people::People;

/// Past this, the oldest minor entry gives way to each new one.
const MAX_ENTRIES: usize = 600;

/// One sentence of the chronicle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// When it happened.
    pub tick: u64,
    /// What happened.
    pub text: Arc<str>,
    /// Whether a short telling would keep it.
    pub major: bool,
}

/// Oldest first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Chronicle(pub Arc<Vec<Entry>>);

impl Chronicle {
    /// Tells of an event that has just happened, in a game of this age.
    pub fn write(&mut self, event: &Event, people: &People, sea: &Sea, age: Option<Age>) {
        let Some((text, major)) = sentence(event, people, sea, age) else { return };
        // A gun's storms land on one shore every few seconds: once says it.
        if self.0.iter().rev().take(3).any(|entry| *entry.text == text) {
            return;
        }
        let entries = Arc::make_mut(&mut self.0);
        if entries.len() >= MAX_ENTRIES {
            entries.remove(entries.iter().position(|entry| !entry.major).unwrap_or(1));
        }
        entries.push(Entry { tick: event.tick, text: text.into(), major });
    }
}

/// What has harmed a settlement, as the subject of a sentence.
pub(super) fn subject(cause: Cause) -> &'static str {
    match cause {
        Cause::Crisis(Crisis::Drought) => "Thirst",
        Cause::Crisis(Crisis::Famine) => "Famine",
        Cause::Crisis(Crisis::Plague) => "Plague",
        Cause::Stranded => "The rising sea",
        Cause::Landlocked => "The loss of its harbour",
        Cause::Hunger => "Hunger",
        Cause::Wave => "A great wave",
        Cause::Crater => "Fire",
        Cause::Want => "Want of goods",
        Cause::Quake => "An earthquake",
    }
}

/// An event's sentence if it has one, and whether that is major.
fn sentence(event: &Event, people: &People, sea: &Sea, age: Option<Age>) -> Option<(String, bool)> {
    let place = || event.at.and_then(|at| people.nearest_settlement(at)).map_or("the empty shore", |town| &town.name);
    Some(match &event.kind {
        EventKind::Founded { name } if event.settlement == Some(SettlementId(1)) => {
            (format!("The first boats landed, and {name} was founded."), true)
        }
        EventKind::Founded { name } => (format!("{name} was founded."), false),
        EventKind::Grew { name, tier } => (format!("{name} grew into a {}.", tier.name()), *tier == Tier::City),
        EventKind::Shrank { name, tier } => {
            (format!("{} wore {name} down to a {}.", subject(event.cause?), tier.name()), *tier == Tier::Town)
        }
        EventKind::Abandoned { name, .. } if event.cause != Some(Cause::Crater) => {
            (format!("{} drove the last people from {name}.", subject(event.cause?)), true)
        }
        EventKind::Abandoned { name, tier } => (format!("The {} of {name} sank into the fire.", tier.name()), true),
        EventKind::Outbreak { crisis: Crisis::Drought } => (format!("The wells ran dry near {}.", place()), false),
        EventKind::Outbreak { crisis: Crisis::Famine } => (format!("The harvest failed near {}.", place()), false),
        EventKind::Outbreak { crisis: Crisis::Plague } => (format!("Plague broke out in {}.", place()), false),
        EventKind::Cleared { crisis: Crisis::Drought, .. } => {
            (format!("A great wave watered the fields of {}.", place()), false)
        }
        EventKind::Cleared { .. } => (format!("A volcano rose near {}, and its ash fed the hungry.", place()), false),
        EventKind::Cured { name } => (format!("The earth shook, and the plague left {name}."), false),
        EventKind::Fired { power: Power::Eater } => (format!("An eater was set to guard {}.", place()), false),
        EventKind::GliderStopped if sea.guns.is_empty() => (format!("A glider broke up off {}.", place()), false),
        EventKind::StormOpened { storm } => (format!("A storm brought {} to {}.", storm.name(), place()), false),
        EventKind::GunRose { .. } => (format!("A glider gun rose from the sea off {}.", place()), true),
        EventKind::AgeBegan { age } => (format!("{} began.", age.name()), true),
        EventKind::FinaleBroken => ("Too few cities were left, and the guns sank to wait.".into(), true),
        EventKind::Won if age == Some(Age::Finale) => ("The cities held, and the sea fell quiet.".into(), true),
        EventKind::Won => ("All that was asked had been done.".into(), true),
        EventKind::Lost { why: Loss::Deserted } => ("Nobody was left to tell of it.".into(), true),
        EventKind::Lost { why: Loss::GoalMissed } => ("What was asked could no longer be done.".into(), true),
        EventKind::Lost { why: Loss::OutOfTime } => ("The world grew old before its cities were safe.".into(), true),
        EventKind::Moved { name, .. } => (format!("The people of {name} moved to new shore."), false),
        EventKind::Returned { name } => (format!("The survivors of {name} came back, and kept its name."), true),
        EventKind::GoodChanged { name, good } => (format!("{name} turned to {}.", good.name()), false),
        EventKind::Recovered { name } => (format!("The healers of {name} drove out the plague."), false),
        EventKind::PassBroken => (format!("A pass opened in the mountains near {}.", place()), false),
        EventKind::PeopleFormed { name, parent: None } => {
            (format!("The {name} became a people, around {}.", place()), true)
        }
        EventKind::PeopleFormed { name, parent: Some(parent) } => {
            (format!("The {name} broke away from the {parent}."), true)
        }
        EventKind::PeopleEnded { name } => (format!("The {name} were a people no more."), true),
        EventKind::Joined { name, people, left: Some(left) } => {
            (format!("{name} left the {left} for the {people}."), true)
        }
        EventKind::CustomTaken { people, custom } => {
            (format!("The {people} became {}.", custom.title().to_lowercase()), true)
        }
        _ => return None,
    })
}
