//! A finished map.

use terra_life::{Grid, Rule};
use terra_world::{Command, World};

use crate::Warning;

/// A finished map: its land, and whatever stands on it.
#[derive(Clone)]
pub struct Map {
    pub(crate) land: Grid,
    pub(crate) seed: u64,
    pub(crate) rule: Rule,
    /// Soil and people take far more memory than land, so they are left until something needs them.
    pub(crate) world: Option<World>,
    pub(crate) warnings: Vec<Warning>,
}

impl Map {
    /// Which cells are land.
    pub fn land(&self) -> &Grid {
        &self.land
    }

    /// The seed of its relief, soil and names.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Signs that its recipe did not give what was meant, to show to whoever asked for it.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// How many settlements stand on it.
    pub fn settlements(&self) -> usize {
        self.world.as_ref().map_or(0, |world| world.settlements().len())
    }

    pub(crate) fn area(&self) -> u64 {
        u64::from(self.land.width()) * u64::from(self.land.height())
    }

    /// Whether over 98% is land or under 2%, which in a picture means that it was read the wrong way.
    pub fn is_nearly_blank(&self) -> bool {
        let (land, cells) = (self.land.population(), self.area());
        100 * land.min(cells - land) < 2 * cells
    }

    /// The map as a Sandbox.
    pub fn into_world(self) -> World {
        self.world.unwrap_or_else(|| sandbox(&self.land, self.seed, self.rule))
    }

    pub(crate) fn world(&mut self) -> &World {
        self.world.get_or_insert_with(|| sandbox(&self.land, self.seed, self.rule))
    }
}

impl From<World> for Map {
    fn from(world: World) -> Self {
        Self {
            land: world.land(),
            seed: world.seed(),
            rule: world.terrain_rule(),
            world: Some(world.into_sandbox()),
            warnings: Vec::new(),
        }
    }
}

fn sandbox(land: &Grid, seed: u64, rule: Rule) -> World {
    let mut world = World::sandbox(land, seed);
    world.apply(&Command::SetTerrainRule(rule)).expect("a Sandbox allows it");
    world
}
