//! Finding what is worth a name. Lengths here are in units of feature size, which is also how finely the map is read.
#![expect(clippy::float_arithmetic, reason = "these operations give the same bits on every machine")]

use std::cmp::Reverse;

use super::spine;
use crate::land::relief::{Biome, Relief};
use crate::model::{AROUND, Cell, Landmark, LandmarkKind, Rect, SIDES};
use crate::support::field::Field;
use crate::support::groups::gather;

const SHORTEST_RIVER: f32 = 22.0;
const SMALLEST_LAKE: f32 = 3.0;
/// A map of Steward's size has at most so many rivers and lakes with names, and a larger one more.
const MOST_WATERS: usize = 8;
const STEWARD_AREA: f32 = 192.0 * 108.0;

/// A landmark that has no name yet.
pub(super) struct Find {
    pub kind: LandmarkKind,
    pub spine: Vec<Cell>,
    pub breadth: i32,
    /// The forms that its name can take, with a star for the word that is its own.
    pub forms: &'static [&'static str],
}

impl Find {
    pub fn spot(kind: LandmarkKind, at: Cell, breadth: i32) -> Self {
        Self { kind, spine: vec![at], breadth, forms: forms(kind) }
    }
}

fn forms(kind: LandmarkKind) -> &'static [&'static str] {
    match kind {
        LandmarkKind::Sea => &["* Sea", "Sea of *", "* Deep", "* Ocean"],
        LandmarkKind::Range => &["* Mountains", "* Range", "* Peaks", "* Heights"],
        LandmarkKind::River => &["River *"],
        LandmarkKind::Forest => &["* Forest", "* Woods", "Forest of *", "* Wilds"],
        LandmarkKind::Desert => &["* Desert", "* Sands", "* Waste"],
        LandmarkKind::Marsh => &["* Marshes", "* Fens"],
        LandmarkKind::Lake => &["Lake *"],
        LandmarkKind::Island => &["Isle of *", "* Isle"],
        LandmarkKind::Volcano => &["Mount *"],
        LandmarkKind::Bay => &["Bay of *"],
        LandmarkKind::Pass => &["* Pass"],
    }
}

/// Whether a cell is of the ground that a kind of landmark is made of.
pub(super) fn is_of_kind(kind: LandmarkKind, relief: &Relief, Cell { x, y }: Cell) -> bool {
    let biome = relief.biome(x, y);
    match kind {
        LandmarkKind::Sea | LandmarkKind::Bay => biome.is_none(),
        LandmarkKind::Range => matches!(biome, Some(Biome::Mountains | Biome::Snow)),
        LandmarkKind::River => relief.river_width(x, y) > 0.0,
        LandmarkKind::Forest => matches!(biome, Some(Biome::Forest | Biome::Jungle | Biome::Taiga)),
        LandmarkKind::Desert => biome == Some(Biome::Desert),
        LandmarkKind::Marsh => biome == Some(Biome::Marsh),
        LandmarkKind::Lake => relief.is_lake(x, y),
        LandmarkKind::Island | LandmarkKind::Pass => biome.is_some(),
        LandmarkKind::Volcano => true,
    }
}

impl Landmark {
    /// Whether enough of it is left, after whatever has been done to the land since it was named.
    pub fn stands_in(&self, relief: &Relief) -> bool {
        let reach = relief.unit() as i32;
        let is_there =
            |cell: &&Cell| Rect::around(**cell, reach).cells().any(|near| is_of_kind(self.kind, relief, near));
        2 * self.spine.iter().filter(is_there).count() >= self.spine.len()
    }
}

/// What makes a stretch of one kind of ground a landmark.
struct Measure {
    kind: LandmarkKind,
    /// Gaps are closed: a place counts if this share of the ground around it is of the kind.
    density: f32,
    least_depth: f32,
    least_area: usize,
    /// How far one name holds.
    territory: i32,
    /// How many can have a name, on a map of Steward's size.
    most: usize,
}

#[rustfmt::skip]
const MEASURES: [Measure; 6] = [
    Measure { kind: LandmarkKind::Sea, density: 0.8, least_depth: 5.5, least_area: 300, territory: 95, most: 3 },
    Measure { kind: LandmarkKind::Range, density: 0.25, least_depth: 1.4, least_area: 45, territory: 42, most: 8 },
    Measure { kind: LandmarkKind::Forest, density: 0.5, least_depth: 3.4, least_area: 130, territory: 42, most: 6 },
    Measure { kind: LandmarkKind::Desert, density: 0.5, least_depth: 4.0, least_area: 160, territory: 60, most: 3 },
    Measure { kind: LandmarkKind::Marsh, density: 0.45, least_depth: 3.0, least_area: 90, territory: 40, most: 2 },
    Measure { kind: LandmarkKind::Island, density: 0.5, least_depth: 2.5, least_area: 40, territory: MAX_TERRITORY, most: 8 },
];
const MAX_TERRITORY: i32 = 10_000;
/// Land that is larger than this is no island.
const LARGEST_ISLAND: usize = 900;

pub(super) fn find(relief: &Relief, bounds: Rect) -> Vec<Find> {
    let unit = relief.unit();
    let growth = (bounds.area() as f32 / (unit * unit) / STEWARD_AREA).max(1.0);
    let grown = |most: usize| (most as f32 * growth) as usize;
    let broadest = |measure: &Measure| stretches(measure, relief, bounds).into_iter().take(grown(measure.most));
    let (mut finds, most) = (Vec::from_iter(MEASURES.iter().flat_map(broadest)), grown(MOST_WATERS));

    let mut rivers = Vec::from_iter(relief.rivers().iter().map(|river| river.cells()));
    rivers.retain(|cells| cells.len() as f32 >= SHORTEST_RIVER * unit);
    rivers.sort_by_key(|cells| Reverse(cells.len()));
    finds.extend(rivers.into_iter().take(most).map(|cells| {
        let cells = cells.iter().step_by(unit as usize).map(|&(x, y)| Cell::new(x, y));
        let spine = cells.filter(|&cell| bounds.contains(cell)).collect();
        Find { kind: LandmarkKind::River, spine, breadth: 0, forms: forms(LandmarkKind::River) }
    }));
    finds.extend(lakes(relief).take(most));
    finds
}

/// The largest first.
pub(super) fn lakes(relief: &Relief) -> impl Iterator<Item = Find> {
    let mut lakes = relief.lakes();
    lakes.retain(|lake| lake.cells.len() as f32 >= SMALLEST_LAKE * relief.unit() * relief.unit());
    lakes.sort_by_key(|lake| Reverse(lake.cells.len()));
    lakes.into_iter().filter_map(|lake| {
        let centre = Rect::bounding(lake.cells.iter().copied()).centre();
        let at = lake.cells.iter().copied().min_by_key(|cell| cell.distance_squared(centre))?;
        Some(Find::spot(LandmarkKind::Lake, at, (lake.cells.len() / 3).isqrt() as i32))
    })
}

/// The stretches of one kind of ground, the broadest first.
fn stretches(measure: &Measure, relief: &Relief, bounds: Rect) -> Vec<Find> {
    let unit = relief.unit();
    let size = ((bounds.width as f32 / unit) as i32, (bounds.height as f32 / unit) as i32);
    if size.0.min(size.1) == 0 {
        return Vec::new();
    }
    let cell_of = |(x, y): (f32, f32)| Cell::new(((x + 0.5) * unit) as i32, ((y + 0.5) * unit) as i32);
    let is_of = |x, y| f32::from(is_of_kind(measure.kind, relief, cell_of((x as f32, y as f32))));
    let density = Field::tabulated(size, is_of).averaged(1);
    let depths = spine::depths(&Field::tabulated(size, |x, y| density[(x, y)] > measure.density));

    let mut places: Vec<_> = Rect::new(0, 0, size.0, size.1).cells().collect();
    places.retain(|place| depths[(place.x, place.y)] >= measure.least_depth);
    places.sort_by(|one, other| depths[(other.x, other.y)].total_cmp(&depths[(one.x, one.y)]));
    let (mut is_named, mut finds) = (Field::filled(size, false), Vec::new());
    for start in places {
        if is_named[(start.x, start.y)] {
            continue;
        }
        let area = take_territory(start, measure.territory, &depths, &mut is_named);
        if area < measure.least_area || measure.kind == LandmarkKind::Island && area > LARGEST_ISLAND {
            continue;
        }
        // Nothing about a sea says which way it runs, and a level name reads best.
        let levelness = if measure.kind == LandmarkKind::Sea { 6.0 } else { 0.8 };
        let line = spine::through(start, &depths, measure.territory.min(MEASURES[0].territory), levelness);
        let spine = line.into_iter().map(cell_of).filter(|&cell| bounds.contains(cell)).collect();
        let is_gulf = measure.kind == LandmarkKind::Sea && is_hemmed_in(start, &depths);
        let forms = if is_gulf { &["Gulf of *", "* Sound"] } else { forms(measure.kind) };
        finds.push(Find { kind: measure.kind, spine, breadth: (depths[(start.x, start.y)] * unit) as i32, forms });
    }
    finds
}

/// Marks the ground that one name covers, and returns how much that is.
fn take_territory(start: Cell, territory: i32, depths: &Field<f32>, is_named: &mut Field<bool>) -> usize {
    is_named[(start.x, start.y)] = true;
    let cells = gather(start, |cell, cells| {
        for next in SIDES.map(|(dx, dy)| cell.offset(dx, dy)) {
            let is_inside = depths.contains(next.x, next.y) && depths[(next.x, next.y)] > 0.0;
            if is_inside && start.within(territory, next) && !std::mem::replace(&mut is_named[(next.x, next.y)], true) {
                cells.push(next);
            }
        }
    });
    cells.len()
}

/// Whether a shore lies near in most directions.
fn is_hemmed_in(start: Cell, depths: &Field<f32>) -> bool {
    const NEAR: i32 = 22;
    let meets_shore = |&(dx, dy): &(i32, i32)| {
        let mut ray = (1..=NEAR).map(|out| start.offset(dx * out, dy * out));
        ray.any(|cell| depths.contains(cell.x, cell.y) && depths[(cell.x, cell.y)] == 0.0)
    };
    AROUND.into_iter().filter(meets_shore).count() >= 6
}
