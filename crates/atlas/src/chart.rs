//! All that is known of a map, gathered once for every export.

use terra_life::Grid;
use terra_world::{Cell, Tier, World};

use crate::distance::Shore;
use crate::relief::Relief;
use crate::task::Progress;

/// From the least to the most deserving of room for its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PlaceKind {
    Ruin,
    Settlement(Tier),
    Label,
}

impl PlaceKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ruin => "ruin",
            Self::Settlement(_) => "settlement",
            Self::Label => "label",
        }
    }
}

/// Anything with a name.
pub(crate) struct Place {
    pub x: i32,
    pub y: i32,
    pub name: String,
    pub kind: PlaceKind,
}

pub(crate) fn places(world: &World) -> Vec<Place> {
    let settlements = world.settlements().iter().map(|one| (one.at, &one.name, PlaceKind::Settlement(one.tier)));
    let ruins = world.ruins().iter().map(|ruin| (ruin.at, &ruin.name, PlaceKind::Ruin));
    let labels = world.labels().iter().map(|label| (label.at, &label.text, PlaceKind::Label));
    let named = settlements.chain(ruins).chain(labels);
    named.map(|(at, name, kind)| Place { x: at.x, y: at.y, name: name.to_string(), kind }).collect()
}

pub(crate) struct Chart {
    pub world: World,
    /// The land that is shown, which is the world's without its hidden corners.
    pub land: Grid,
    pub seed: u64,
    pub relief: Relief,
    pub shore: Shore,
    pub places: Vec<Place>,
}

impl Chart {
    pub async fn new(world: World, progress: Progress) -> Self {
        let (mut land, seed) = (world.land(), world.seed());
        for corner in world.hidden_corners() {
            land.set(corner.x, corner.y, false);
        }
        let relief = Relief::of(&world).within(progress.part(0.0, 0.75)).await;
        let shore = Shore::new(&land, progress.part(0.75, 1.0)).await;
        Self { places: places(&world), world, land, seed, relief, shore }
    }

    /// From 0 to 1. Sea and freshly painted land count as what they will be once the soil has recovered.
    pub fn fertility(&self, x: i32, y: i32) -> f32 {
        let bounds = self.world.bounds();
        let tile = self.world.tile(Cell::new(x.clamp(0, bounds.width - 1), y.clamp(0, bounds.height - 1)));
        f32::from(tile.fertility.max(tile.natural_fertility)) / 255.0
    }
}
