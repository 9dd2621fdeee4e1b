//! What Peoples remembers beside the chronicle: each settlement's life, and each people's.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::chronicle::{Entry, subject};
use crate::model::{Cause, Cell, Crisis, Custom, Event, EventKind, SettlementId, Tier};
use crate::people::People;
use crate::society::Society;

/// Past this, a life's oldest minor entry gives way to each new one.
const MAX_ENTRIES: usize = 8;
const MAX_PEOPLES: usize = 200;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Life {
    pub entries: Vec<Entry>,
    /// The tick at which it first became a city.
    pub city_since: Option<u64>,
    /// The tiers that it has lost, and what took the last.
    pub falls: u32,
    pub fell_to: Option<String>,
    pub plagues: u32,
    pub has_returned: bool,
    /// The people that it last left, and the one that it joined.
    pub changed_sides: Option<(Arc<str>, Arc<str>)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct PeopleLife {
    pub name: Arc<str>,
    pub cradle: Arc<str>,
    pub parent: Option<Arc<str>>,
    pub custom: Option<Custom>,
    pub has_ended: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub(super) lives: Arc<BTreeMap<SettlementId, Arc<Life>>>,
    /// Oldest first.
    pub(super) peoples: Arc<Vec<PeopleLife>>,
}

impl Memory {
    pub fn biography(&self, id: SettlementId) -> &[Entry] {
        self.lives.get(&id).map_or(&[], |life| &life.entries)
    }

    pub fn end_of(&self, id: SettlementId) -> Option<&str> {
        self.lives.get(&id)?.fell_to.as_deref()
    }

    pub fn write(&mut self, event: &Event, people: &People, society: &Society) {
        self.write_of_peoples(event, people);
        match &event.kind {
            EventKind::Founded { .. } => {
                Arc::make_mut(&mut self.lives).retain(|&id, _| people.name_of(id).is_some());
            }
            EventKind::Outbreak { crisis: Crisis::Plague } => self.note_plague(event.at.as_slice(), event.tick, people),
            EventKind::Spread { crisis: Crisis::Plague, cells } => self.note_plague(cells, event.tick, people),
            _ => {}
        }
        let Some((id, (text, major))) = event.settlement.zip(sentence(event, people, society)) else { return };
        let life = self.life(id);
        life.add(Entry { tick: event.tick, text: text.into(), major });
        match &event.kind {
            EventKind::Grew { tier: Tier::City, .. } => life.city_since = life.city_since.or(Some(event.tick)),
            EventKind::Shrank { .. } | EventKind::Abandoned { .. } => {
                life.falls += 1;
                life.fell_to = event.cause.map(|cause| subject(cause).to_lowercase());
            }
            EventKind::Returned { .. } => life.has_returned = true,
            EventKind::Joined { people, left: Some(left), .. } => {
                life.changed_sides = Some((left.clone(), people.clone()))
            }
            _ => {}
        }
    }

    fn life(&mut self, id: SettlementId) -> &mut Life {
        Arc::make_mut(Arc::make_mut(&mut self.lives).entry(id).or_default())
    }

    fn note_plague(&mut self, cells: &[Cell], tick: u64, people: &People) {
        for town in cells.iter().filter_map(|&cell| people.settlement_at(cell)) {
            let life = self.life(town.id);
            life.plagues += 1;
            let text = if life.plagues == 1 { "Caught the plague." } else { "Caught the plague again." };
            life.add(Entry { tick, text: text.into(), major: false });
        }
    }

    fn write_of_peoples(&mut self, event: &Event, people: &People) {
        let (name, custom, has_ended) = match &event.kind {
            EventKind::PeopleFormed { name, parent } => {
                let cradle = event.at.and_then(|at| people.settlement_at(at)).map(|town| town.name.clone());
                let (name, parent) = (name.clone(), parent.clone());
                let peoples = Arc::make_mut(&mut self.peoples);
                if peoples.len() >= MAX_PEOPLES {
                    peoples.remove(peoples.iter().position(|life| life.has_ended).unwrap_or(0));
                }
                peoples.push(PeopleLife {
                    name,
                    cradle: cradle.unwrap_or_default(),
                    parent,
                    custom: None,
                    has_ended: false,
                });
                return;
            }
            EventKind::CustomTaken { people, custom } => (people, Some(*custom), false),
            EventKind::PeopleEnded { name } => (name, None, true),
            _ => return,
        };
        if let Some(life) = Arc::make_mut(&mut self.peoples).iter_mut().rfind(|life| life.name == *name) {
            (life.custom, life.has_ended) = (custom.or(life.custom), has_ended);
        }
    }
}

impl Life {
    fn add(&mut self, entry: Entry) {
        if self.entries.len() >= MAX_ENTRIES {
            self.entries.remove(self.entries.iter().position(|entry| !entry.major).unwrap_or(1));
        }
        self.entries.push(entry);
    }
}

/// What an event adds to its settlement's life, and whether that is major.
fn sentence(event: &Event, people: &People, society: &Society) -> Option<(String, bool)> {
    let making = || {
        let good = event.settlement.and_then(|id| society.holding(id)).map(|holding| holding.good);
        good.map_or_else(String::new, |good| format!(", and made {}", good.name()))
    };
    Some(match &event.kind {
        EventKind::Founded { .. } if people.foundings == 1 => {
            (format!("Founded by the first boats{}.", making()), true)
        }
        EventKind::Founded { .. } => (format!("Founded{}.", making()), true),
        EventKind::Returned { name } => (format!("Its founders were the survivors of Old {name}."), true),
        EventKind::Moved { .. } => (format!("Moved to new shore{}.", making()), true),
        EventKind::Grew { tier, .. } => (format!("Grew into a {}.", tier.name()), *tier == Tier::City),
        EventKind::Shrank { tier, .. } => {
            (format!("{} wore it down to a {}.", subject(event.cause?), tier.name()), true)
        }
        EventKind::Abandoned { .. } if event.cause == Some(Cause::Crater) => ("Sank into the fire.".into(), true),
        EventKind::Abandoned { .. } => (format!("{} drove its last people away.", subject(event.cause?)), true),
        EventKind::GoodChanged { good, .. } => (format!("Switched to {}.", good.name()), false),
        EventKind::Joined { people, left: None, .. } => (format!("Became one of the {people}."), true),
        EventKind::Joined { people, left: Some(left), .. } => (format!("Left the {left} for the {people}."), true),
        EventKind::Parted { people, .. } => (format!("Drifted away from the {people}."), true),
        _ => return None,
    })
}
