//! All that is known of a map, gathered once for every export.

use terra_life::Grid;
use terra_world::{Cell, Landmark, LandmarkKind, Rect, Tier, World};

use crate::distance::Shore;
use crate::field::{NEIGHBOURS, extent, grid_from_fn, ramp};
use crate::realms::{Realm, realms};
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

fn places(world: &World) -> Vec<Place> {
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
    /// If there are any: the cells that lakes cover, and their shore, which is above zero inside them.
    pub lakes: Option<(Grid, Shore)>,
    pub places: Vec<Place>,
    pub landmarks: Vec<Landmark>,
    pub realms: Vec<Realm>,
}

impl Chart {
    pub async fn new(world: World, progress: Progress) -> Self {
        let (mut land, seed) = (world.land(), world.seed());
        for corner in world.hidden_corners() {
            land.set(corner.x, corner.y, false);
        }
        let relief = Relief::of(&world).within(progress.part(0.0, 0.75)).await;
        let shore = Shore::new(&land, progress.part(0.75, 0.9)).await;
        let mut lakes = None;
        if relief.has_lakes() {
            let cells = grid_from_fn(extent(&land), progress.part(0.9, 0.92), |x, y| relief.is_lake(x, y)).await;
            let shore = Shore::new(&cells, progress.part(0.92, 0.96)).await;
            lakes = Some((cells, shore));
        }
        let landmarks = relief.landmarks(&world).into_iter().cloned().collect();
        let realms = realms(&world, &relief, progress.part(0.96, 1.0)).await;
        Self { places: places(&world), world, land, seed, relief, shore, lakes, landmarks, realms }
    }

    /// Every name that a picture of it may show.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let places = self.places.iter().map(|place| place.name.as_str());
        let peoples = self.realms.iter().map(|realm| &*realm.people.name);
        places.chain(self.landmarks.iter().map(|landmark| &*landmark.name)).chain(peoples)
    }

    /// The name of the river or the lake that has these cells.
    pub fn name_of_water(&self, kind: LandmarkKind, cells: &[Cell]) -> Option<&str> {
        let area = Rect::bounding(cells.iter().copied());
        let is_this = |landmark: &&Landmark| {
            let shared = landmark.spine.iter().filter(|cell| area.contains(**cell) && cells.contains(cell));
            landmark.kind == kind && 2 * shared.count() > landmark.spine.len()
        };
        self.landmarks.iter().find(is_this).map(|landmark| &*landmark.name)
    }

    /// How many cells a place is inside a lake; negative outside.
    pub fn in_lake(&self, x: f32, y: f32) -> f32 {
        const NO_LAKE_NEAR: f32 = -1000.0;
        self.lakes.as_ref().map_or(NO_LAKE_NEAR, |(_, shore)| shore.between(x, y))
    }

    /// From 0 beside water that is no wider than a river to 1 beside open water, which alone has surf and beaches.
    pub fn exposure(&self, x: i32, y: i32) -> f32 {
        self.room_near(x, y, -1.0, self.relief.unit())
    }

    /// The same for land: 0 on a spit or an islet.
    pub fn breadth(&self, x: i32, y: i32) -> f32 {
        self.room_near(x, y, 1.0, (0.5 * self.relief.unit()).max(0.7))
    }

    /// How far one can get from the shore near a cell, on the side where its distance has this sign.
    /// `unit` is the size in cells of what counts as narrow.
    fn room_near(&self, x: i32, y: i32, side: f32, unit: f32) -> f32 {
        /// Nothing that is drawn further from the coast asks.
        const COASTAL_UNITS: f32 = 3.0;
        if self.shore.at(x, y).abs() > COASTAL_UNITS * unit {
            return 1.0;
        }
        let distance = |(dx, dy): (i32, i32)| {
            let reach = (unit * if dx * dy == 0 { 3.0 } else { 2.0 }) as i32;
            side * self.shore.at(x + reach * dx, y + reach * dy)
        };
        let farthest = NEIGHBOURS.map(distance).into_iter().fold(distance((0, 0)), f32::max);
        ramp(0.3 * unit + 0.5, 1.2 * unit + 0.5, farthest)
    }

    /// From 0 to 1. Sea and freshly painted land count as what they will be once the soil has recovered.
    pub fn fertility(&self, x: i32, y: i32) -> f32 {
        let bounds = self.world.bounds();
        let tile = self.world.tile(Cell::new(x.clamp(0, bounds.width - 1), y.clamp(0, bounds.height - 1)));
        f32::from(tile.fertility.max(tile.natural_fertility)) / 255.0
    }
}
