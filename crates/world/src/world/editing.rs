//! The commands with which a map maker changes places and names.

use std::sync::Arc;

use super::parts::World;
use crate::model::{Cell, Refusal, Tier, checked_text};

fn is_same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.trim().to_lowercase()
}

impl World {
    pub(super) fn move_place(&mut self, at: Cell, to: Cell) -> Result<(), Refusal> {
        self.people.carry(at, to, &mut self.map, &self.cx)?;
        if self.cx.is_peoples() {
            let (society, mut parts) = self.society_parts();
            society.follow_move(at, to, &mut parts);
        }
        Ok(())
    }

    pub(super) fn set_tier(&mut self, at: Cell, tier: Tier) -> Result<(), Refusal> {
        let town = self.people.settlement_at_mut(at).ok_or(Refusal::NothingThere)?;
        (town.tier, town.growth) = (tier, 0);
        self.society.mark_as_placed(town.id);
        Ok(())
    }

    /// Every name that is changed by name and not by place. A people's is here twice if it has a history.
    fn names_mut(&mut self) -> Vec<&mut Arc<str>> {
        let mut names = Vec::from_iter(self.society.nations.list.iter_mut().map(|nation| &mut nation.name));
        names.extend(Arc::make_mut(&mut self.places.landmarks).iter_mut().map(|landmark| &mut landmark.name));
        if let Some(past) = &mut self.past {
            names.extend(Arc::make_mut(&mut past.peoples).iter_mut().map(|people| &mut people.name));
            names.extend(Arc::make_mut(&mut past.disasters).iter_mut().map(|disaster| &mut disaster.name));
        }
        names
    }

    pub(super) fn change_name(&mut self, old: &str, new: &str) -> Result<(), Refusal> {
        let new = checked_text(new)?;
        let (named, others): (Vec<_>, Vec<_>) = self.names_mut().into_iter().partition(|name| is_same_name(name, old));
        if named.is_empty() {
            return Err(Refusal::NoSuchName);
        }
        if others.iter().any(|name| is_same_name(name, &new)) {
            return Err(Refusal::NameTaken);
        }
        named.into_iter().for_each(|name| *name = new.clone());
        Ok(())
    }

    pub(super) fn remove_name(&mut self, name: &str) -> Result<(), Refusal> {
        let landmarks = &mut self.places.landmarks;
        let index = landmarks.iter().position(|landmark| landmark.is_shown && is_same_name(&landmark.name, name));
        Arc::make_mut(landmarks)[index.ok_or(Refusal::NoSuchName)?].is_shown = false;
        Ok(())
    }
}
