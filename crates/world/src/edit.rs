//! The brush, and Sandbox's other tools.

use std::sync::Arc;

use terra_life::Rule;

use crate::command::Refusal;
use crate::geometry::{Cell, Rect, SIDES};
use crate::world::World;

/// The longest name or label, in characters.
pub const MAX_TEXT_CHARS: usize = 200;
const MAX_LABELS: usize = 10_000;
const MAX_LAWS: usize = u8::MAX as usize;

/// A user's words on the map. It stays where it is whatever happens to the land.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// Where.
    pub at: Cell,
    /// What it says.
    pub text: Arc<str>,
}

fn checked_text(text: &str) -> Result<Arc<str>, Refusal> {
    let text = text.trim();
    // XML cannot hold control characters or these two, and a name must survive every export.
    let unwritable = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    if text.is_empty() || text.chars().count() > MAX_TEXT_CHARS || text.contains(unwritable) {
        return Err(Refusal::BadText);
    }
    Ok(text.into())
}

impl World {
    /// Raises or sinks cells, all of them within `area`. The cell under a settlement stays land.
    pub(crate) fn reshape(&mut self, cells: impl Iterator<Item = Cell>, area: Rect, land: bool) {
        let settled = self.settlements.iter().map(|settlement| settlement.at).filter(|&cell| area.contains(cell));
        let settled: Vec<_> = settled.map(|cell| (cell, self.map.tile(cell))).collect();
        cells.for_each(|cell| self.map.set_land(cell, land));
        for (cell, kept) in settled {
            self.map.edit(cell, |tile| *tile = kept);
        }
    }

    pub(crate) fn fill(&mut self, start: Cell) {
        let (mut land, bounds) = (self.map.land(), self.map.bounds());
        let to_land = !land.get(start.x, start.y);
        land.set(start.x, start.y, to_land);
        let mut frontier = std::collections::VecDeque::from([start]);
        let region = std::iter::from_fn(|| {
            let cell = frontier.pop_front()?;
            for next in SIDES.map(|(dx, dy)| cell.offset(dx, dy)) {
                if bounds.contains(next) && land.get(next.x, next.y) != to_land {
                    land.set(next.x, next.y, to_land);
                    frontier.push_back(next);
                }
            }
            Some(cell)
        });
        self.reshape(region, bounds, to_land);
    }

    pub(crate) fn fertilise(&mut self, cells: impl Iterator<Item = Cell>, fertility: u8) {
        for cell in cells {
            self.map.edit(cell, |tile| {
                tile.natural_fertility = fertility;
                tile.fertility = if tile.land { fertility } else { 0 };
                tile.mark = None;
            });
        }
    }

    pub(crate) fn rename(&mut self, at: Cell, name: &str) -> Result<(), Refusal> {
        let name = checked_text(name)?;
        if let Some(settlement) = self.settlements.iter_mut().find(|settlement| settlement.at == at) {
            settlement.name = name;
        } else {
            let ruin = self.ruins.iter().position(|ruin| ruin.at == at).ok_or(Refusal::NothingThere)?;
            Arc::make_mut(&mut self.ruins)[ruin].name = name;
        }
        Ok(())
    }

    pub(crate) fn remove(&mut self, at: Cell) -> Result<(), Refusal> {
        let settlement = self.remove_settlement(at);
        let label = self.remove_label(at);
        settlement.or(label)
    }

    pub(crate) fn remove_settlement(&mut self, at: Cell) -> Result<(), Refusal> {
        let count = |world: &Self| world.settlements.len() + world.ruins.len();
        let before = count(self);
        self.settlements.retain(|settlement| settlement.at != at);
        Arc::make_mut(&mut self.ruins).retain(|ruin| ruin.at != at);
        self.unlock(at);
        if count(self) == before { Err(Refusal::NothingThere) } else { Ok(()) }
    }

    pub(crate) fn remove_label(&mut self, at: Cell) -> Result<(), Refusal> {
        let before = self.labels.len();
        Arc::make_mut(&mut self.labels).retain(|label| label.at != at);
        if self.labels.len() == before { Err(Refusal::NothingThere) } else { Ok(()) }
    }

    pub(crate) fn label(&mut self, at: Cell, text: &str) -> Result<(), Refusal> {
        let text = checked_text(text)?;
        let labels = Arc::make_mut(&mut self.labels);
        match labels.iter().position(|label| label.at == at) {
            Some(index) => labels[index].text = text,
            None if labels.len() < MAX_LABELS => labels.push(Label { at, text }),
            None => return Err(Refusal::TooMany { what: "labels", limit: MAX_LABELS }),
        }
        Ok(())
    }

    pub(crate) fn lay_down_law(
        &mut self,
        cells: impl Iterator<Item = Cell>,
        rule: Option<Rule>,
    ) -> Result<(), Refusal> {
        let law = rule.map_or(Ok(0), |rule| self.law_number(rule))?;
        cells.for_each(|cell| self.map.edit(cell, |tile| tile.law = law));
        Ok(())
    }

    fn law_number(&mut self, rule: Rule) -> Result<u8, Refusal> {
        let index = self.laws.iter().position(|&law| law == rule).unwrap_or(self.laws.len());
        if index == MAX_LAWS {
            return Err(Refusal::TooMany { what: "different laws", limit: MAX_LAWS });
        }
        if index == self.laws.len() {
            self.laws.push(rule);
        }
        Ok(index as u8 + 1)
    }
}
