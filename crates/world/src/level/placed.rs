//! What is on a level's map before the first tick.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use terra_life::Rule;

use super::rows::Runs;
use crate::hazards::sea::{Glider, Gun, Reef, Sea};
use crate::land::{Map, Terrain};
use crate::model::{Cell, Command, Crisis, Heading, Power, Refusal, StormKind, Tier};

#[derive(Clone)]
pub(crate) enum Placed {
    Settlement { at: Cell, name: Option<Arc<str>>, tier: Tier, harbour: Option<bool> },
    Patch(Patch),
    Life(Life),
    Command(Command),
}

/// Something that is laid on cells of any shape.
#[derive(Clone)]
pub(crate) enum Patch {
    Blight(Crisis, Runs),
    Law(Rule, Runs),
    Life(Runs),
}

impl Patch {
    pub fn lay(&self, map: &mut Map, terrain: &mut Terrain, sea: &mut Sea) -> Result<(), Refusal> {
        match self {
            Self::Blight(crisis, runs) => {
                let land: Vec<_> = runs.cells().filter(|&cell| map.is_land(cell)).collect();
                land.into_iter().for_each(|cell| map.edit(cell, |tile| tile.set_crisis(Some(*crisis))));
            }
            Self::Law(rule, runs) => terrain.lay_down_law(Some(*rule), runs.cells(), map)?,
            Self::Life(runs) => sea.add(runs.cells().filter(|&cell| map.is_sea(cell))),
        }
        Ok(())
    }
}

/// A pattern in the sea, in any phase. Unlike a command's, it needs no room around it, and a reef never wears away.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Life {
    kind: Pattern,
    x: i32,
    y: i32,
    heading: Option<Heading>,
    storm: Option<StormKind>,
    /// The generations that it has run.
    #[serde(default)]
    age: u8,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Pattern {
    Glider,
    Gun,
    Reef,
    Eater,
}

impl Life {
    /// The patterns that a sea has names for.
    pub fn all_in(sea: &Sea) -> Vec<Self> {
        let sailing = |kind, glider: Glider, age| {
            let Cell { x, y } = glider.centre();
            Self { kind, x, y, heading: Some(glider.heading), storm: Some(glider.storm), age }
        };
        let standing = |reef: &Reef| {
            let (kind, heading) =
                if reef.power == Power::Eater { (Pattern::Eater, Some(reef.faces)) } else { (Pattern::Reef, None) };
            Self { kind, x: reef.at.x, y: reef.at.y, heading, storm: None, age: 0 }
        };
        let guns = sea.guns.iter().map(|gun| sailing(Pattern::Gun, gun.shot(), gun.phase()));
        let gliders = sea.gliders.iter().map(|&glider| sailing(Pattern::Glider, glider, glider.phase));
        guns.chain(gliders).chain(sea.reefs.iter().map(standing)).collect()
    }

    pub fn at(self) -> Cell {
        Cell::new(self.x, self.y)
    }

    pub fn lay(self, map: &Map, sea: &mut Sea) -> Result<(), Refusal> {
        let heading = self.heading.unwrap_or(Heading::SouthEast);
        let glider = Glider::new(self.at(), heading, self.storm.unwrap_or(StormKind::Flood));
        match self.kind {
            Pattern::Glider => sea.lay_glider(glider, self.age),
            Pattern::Gun => sea.lay_gun(Gun::behind(glider), self.age),
            Pattern::Reef => sea.add_reef(Reef::lasting(Power::Reef, self.at(), heading)),
            Pattern::Eater => sea.add_reef(Reef::lasting(Power::Eater, self.at(), heading)),
        }
        let origins = sea.gliders.iter().map(|glider| glider.origin).chain(sea.guns.iter().map(|gun| gun.origin));
        let is_on_map = origins.chain(sea.cells.iter().copied()).all(|cell| map.bounds().contains(cell));
        if is_on_map { Ok(()) } else { Err(Refusal::OffMap) }
    }
}
