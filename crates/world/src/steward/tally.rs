//! What has happened in a game that its goals may ask about, and that the world no longer shows.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::{Event, EventKind, Tool};
use crate::people::People;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    /// How often the player has used each of [`Tool::ALL`].
    pub used: [u32; 7],
    pub spent: u32,
    pub storms: u32,
    /// The names of the settlements that have been damaged, that have lost a tier, and that have been abandoned. Each
    /// list holds the next.
    pub harmed: Vec<Arc<str>>,
    pub fallen: Vec<Arc<str>>,
    pub ruined: Vec<Arc<str>>,
}

fn add(names: &mut Vec<Arc<str>>, name: &Arc<str>) {
    if !names.contains(name) {
        names.push(name.clone());
    }
}

impl Tally {
    /// How often the player has used a tool, or all of them.
    pub fn uses(&self, tool: Option<Tool>) -> u32 {
        tool.map_or_else(|| self.used.iter().copied().fold(0, u32::saturating_add), |tool| self.used[tool as usize])
    }

    pub fn note_use(&mut self, tool: Tool, cost: u32) {
        self.used[tool as usize] = self.used[tool as usize].saturating_add(1);
        self.spent = self.spent.saturating_add(cost);
    }

    pub fn note(&mut self, events: &[Event], people: &People) {
        for town in people.settlements.iter().filter(|town| town.damage > 0) {
            add(&mut self.harmed, &town.name);
        }
        for event in events {
            if let EventKind::Shrank { name, .. } | EventKind::Abandoned { name, .. } = &event.kind {
                add(&mut self.harmed, name);
                add(&mut self.fallen, name);
            }
            match &event.kind {
                EventKind::Abandoned { name, .. } => add(&mut self.ruined, name),
                EventKind::StormOpened { .. } => self.storms = self.storms.saturating_add(1),
                _ => {}
            }
        }
    }
}
