//! The kind of country on each cell: all that lands, goods and links follow from.

use crate::land::relief::{Biome, Relief, Surveyor};
use crate::land::{CellValue, Map, Plane, chunk_area};
use crate::model::{AROUND, Cell, Cover, Good, Rect, SIDES};
use crate::support::task::Task;

/// Water is sheltered if land lies within this many cells of it in most directions.
pub(super) const SHELTER_REACH: i32 = 9;
const SHELTERED_DIRECTIONS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellKind {
    Open,
    Forest,
    Hills,
    Dry,
    Vines,
    Mountain,
    Water,
    Outside,
}

impl CellValue for CellKind {
    const OFF_MAP: Self = Self::Outside;
}

impl CellKind {
    fn read(cell: Cell, map: &Map, relief: &Relief) -> Self {
        let tile = map.tile(cell);
        if !tile.land || relief.is_lake(cell.x, cell.y) {
            return Self::Water;
        }
        match (relief.biome(cell.x, cell.y), tile.cover) {
            // Vines climb the cone that a volcano builds in Sandbox.
            (_, Some(Cover::Vines)) if map.retouch(cell).lift > 0 => Self::Vines,
            (Some(Biome::Mountains | Biome::Snow | Biome::Ice), _) => Self::Mountain,
            (_, Some(Cover::Vines)) => Self::Vines,
            (_, Some(Cover::Fields)) => Self::Open,
            (Some(Biome::Forest | Biome::Jungle | Biome::Taiga), _) => Self::Forest,
            (Some(Biome::Hills), _) => Self::Hills,
            (Some(Biome::Scrub | Biome::Desert | Biome::Tundra), _) => Self::Dry,
            (Some(Biome::Grassland | Biome::Savanna | Biome::Marsh) | None, _) => Self::Open,
        }
    }

    pub fn is_land(self) -> bool {
        !matches!(self, Self::Water | Self::Outside)
    }

    pub fn good(self) -> Option<Good> {
        match self {
            Self::Open => Some(Good::Grain),
            Self::Forest => Some(Good::Timber),
            Self::Hills | Self::Mountain => Some(Good::Stone),
            Self::Dry => Some(Good::Wool),
            Self::Vines => Some(Good::Wine),
            Self::Water | Self::Outside => None,
        }
    }
}

/// A clone is cheap.
#[derive(Clone)]
pub(crate) struct Country {
    kinds: Plane<CellKind>,
    /// What the kinds were read from.
    map: Map,
    relief: Relief,
}

impl Country {
    pub fn new(map: &Map, surveyor: &Surveyor, seed: u64) -> Self {
        let relief = surveyor.relief_with_lakes(map, seed);
        let (from_map, from_relief) = (map.clone(), relief.clone());
        let read = move |cell| CellKind::read(cell, &from_map, &from_relief);
        let bounds = map.bounds();
        let kinds = Task::new(|progress| Plane::from_fn(bounds, progress, read)).finish();
        Self { kinds, map: map.clone(), relief }
    }

    /// Whether it is true to this map.
    pub fn is_of(&self, map: &Map) -> bool {
        !map.is_reshaped_since(&self.map)
    }

    /// The same as [`Country::new`], in time that grows with what has changed.
    pub fn updated(&self, map: &Map, surveyor: &Surveyor, seed: u64) -> Self {
        let relief = surveyor.relief_with_lakes(map, seed);
        let mut stale = relief.changed_since(&self.relief);
        for area in map.reshaped_since(&self.map).into_iter().map(|place| chunk_area(place).intersection(map.bounds()))
        {
            if !stale.contains(&area) {
                stale.push(area);
            }
        }
        let mut kinds = self.kinds.clone();
        for cell in stale.into_iter().flat_map(Rect::cells) {
            kinds.set(cell, CellKind::read(cell, map, &relief));
        }
        Self { kinds, map: map.clone(), relief }
    }

    #[inline]
    pub fn kind(&self, cell: Cell) -> CellKind {
        self.kinds.get(cell)
    }

    /// The kinds of an area, row by row.
    pub fn read(&self, area: Rect) -> Vec<CellKind> {
        self.kinds.read(area)
    }

    /// Changes a cell of a country that is only a sketch.
    pub fn suppose(&mut self, cell: Cell, kind: CellKind) {
        self.kinds.set(cell, kind);
    }

    /// Small areas that cover every cell whose kind differs from that in an older country.
    pub fn changed_since(&self, older: &Self) -> Vec<Rect> {
        let differing = |area: Rect| {
            let pairs = self.kinds.read(area).into_iter().zip(older.kinds.read(area));
            let indices = (0..).zip(pairs).filter(|(_, (new, old))| new != old).map(|(index, _)| index);
            Rect::bounding(indices.map(|index| Cell::new(area.x + index % area.width, area.y + index / area.width)))
        };
        self.kinds.changed_since(&older.kinds).into_iter().map(differing).collect()
    }

    /// The water on the four sides of a cell.
    pub fn water_beside(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        SIDES.into_iter().map(move |(dx, dy)| cell.offset(dx, dy)).filter(|&side| self.kind(side) == CellKind::Water)
    }

    /// Whether a cell of water lies in a lake or a bay.
    pub fn is_sheltered(&self, water: Cell) -> bool {
        let is_open = |&(dx, dy): &(i32, i32)| {
            (1..=SHELTER_REACH).all(|out| !self.kind(water.offset(dx * out, dy * out)).is_land())
        };
        AROUND.into_iter().filter(is_open).nth(AROUND.len() - SHELTERED_DIRECTIONS).is_none()
    }
}
