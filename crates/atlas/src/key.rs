//! A key: a picture whose colours place biomes, mountains and rivers.

use std::collections::{BTreeMap, BTreeSet};

use terra_life::Grid;
use terra_world::{Biome, Cell, Rect, generate};

use crate::distance::{PARTS, distances};
use crate::field::{Extent, Field, NEIGHBOURS, extent, grid_from_fn};
use crate::picture::OPAQUE_OVER;
use crate::task::Progress;
use crate::{Picture, Rgb};

/// The colour of each biome in a key. White, black and clear pixels place nothing. Any other colour counts as the
/// nearest of these and [`KEY_WATER`].
pub const KEY_COLOURS: &[(Biome, Rgb)] = &[
    (Biome::Grassland, Rgb([0x82, 0xBE, 0x5A])),
    (Biome::Scrub, Rgb([0xB4, 0xA0, 0x64])),
    (Biome::Forest, Rgb([0x14, 0x64, 0x1E])),
    (Biome::Hills, Rgb([0x96, 0x64, 0x28])),
    (Biome::Mountains, Rgb([0x6E, 0x64, 0x5F])),
    (Biome::Snow, Rgb([0xC8, 0xC8, 0xC8])),
    (Biome::Desert, Rgb([0xEB, 0xD2, 0x82])),
    (Biome::Savanna, Rgb([0xF0, 0x96, 0x28])),
    (Biome::Jungle, Rgb([0x00, 0xB4, 0x50])),
    (Biome::Marsh, Rgb([0x3C, 0x96, 0x8C])),
    (Biome::Taiga, Rgb([0x0A, 0x46, 0x50])),
    (Biome::Tundra, Rgb([0xAA, 0x82, 0xB4])),
    (Biome::Ice, Rgb([0xB4, 0xF0, 0xFF])),
];
/// In a key, this is sea, or a river where it is thin.
pub const KEY_WATER: Rgb = Rgb([0x28, 0x50, 0xC8]);
/// Colours that are closer than this are the same but for noise.
const SAME: i32 = 20;
/// Water is a river unless it holds a disc whose radius is this share of the longer side.
const RIVER_SHARE: f32 = 1.0 / 200.0;

#[derive(Clone, Copy, PartialEq)]
enum Paint {
    Nothing,
    Water,
    Biome(Biome),
}

fn paints() -> impl Iterator<Item = (Paint, Rgb)> {
    let others = [(Paint::Water, KEY_WATER), (Paint::Nothing, Rgb([0; 3])), (Paint::Nothing, Rgb([u8::MAX; 3]))];
    KEY_COLOURS.iter().map(|&(biome, colour)| (Paint::Biome(biome), colour)).chain(others)
}

/// The nearest of the paints that are `allowed`, and its squared distance.
fn nearest(pixel: [u8; 4], allowed: impl Fn(Paint) -> bool) -> (Paint, i32) {
    let paints = paints().filter(|&(paint, _)| pixel[3] > OPAQUE_OVER && allowed(paint));
    paints
        .map(|(paint, colour)| (paint, colour.squared_distance(pixel)))
        .min_by_key(|found| found.1)
        .unwrap_or((Paint::Nothing, 0))
}

pub(crate) fn is_water(pixel: [u8; 4]) -> bool {
    pixel[2] > pixel[0] && nearest(pixel, |_| true).0 == Paint::Water
}

/// The paint of a pixel that is one of the key's colours, or lies in a field of its own colour.
fn sure_paint(picture: &Picture, x: i32, y: i32) -> Option<Paint> {
    let pixel @ [red, green, blue, _] = picture.pixel(x, y);
    let (paint, distance) = nearest(pixel, |_| true);
    let is_like =
        |&(dx, dy): &(i32, i32)| Rgb([red, green, blue]).squared_distance(picture.pixel(x + dx, y + dy)) < SAME * SAME;
    (distance < SAME * SAME || NEIGHBOURS.iter().all(is_like)).then_some(paint)
}

/// Where two paints blend, a pixel is one of those two, however like a third it may look.
fn paint_at(picture: &Picture, at: Cell) -> Paint {
    sure_paint(picture, at.x, at.y).unwrap_or_else(|| {
        let around: Vec<_> =
            Rect::around(at, 2).cells().filter_map(|near| sure_paint(picture, near.x, near.y)).collect();
        nearest(picture.pixel(at.x, at.y), |paint| around.is_empty() || around.contains(&paint)).0
    })
}

/// A key, read for a map of some size.
pub(crate) struct Key {
    pub biomes: Field<Option<Biome>>,
    /// Each from its source, and before the river that it joins.
    pub rivers: Vec<Vec<Cell>>,
    /// The cells that those rivers cover, and how far they may reach to each side.
    banks: Vec<Cell>,
    reach: i32,
}

impl Key {
    pub async fn read(picture: &Picture, size: Extent, progress: Progress) -> Self {
        let biome = |x, y| match paint_at(picture, Cell::new(x, y).resized(size, picture.extent())) {
            Paint::Biome(biome) => Some(biome),
            Paint::Nothing | Paint::Water => None,
        };
        let biomes = Field::from_fn(size, progress.part(0.0, 0.4), biome).await;
        let pixels =
            grid_from_fn(picture.extent(), progress.part(0.4, 0.7), |x, y| is_water(picture.pixel(x, y))).await;
        let mut water = generate::resample(&pixels, size.0 as u32, size.1 as u32);
        let reach = (RIVER_SHARE * size.0.max(size.1) as f32) as i32 + 1;
        let from_land = distances(size, progress.part(0.7, 0.8), |x, y| !water.get(x, y)).await;
        let is_wide = |x, y| f32::from(from_land[(x, y)]) > reach as f32 * PARTS;
        let from_sea = distances(size, progress.part(0.8, 0.9), is_wide).await;
        // A line that is thinner than a cell is a river all the same.
        for cell in pixels.live_cells().map(|(x, y)| Cell::new(x, y).resized(extent(&pixels), size)) {
            water.set(cell.x, cell.y, true);
        }
        let is_thin = |&(x, y): &(i32, i32)| f32::from(from_sea[(x, y)]) > (reach + 1) as f32 * PARTS;
        let mut thin: Vec<_> = water.live_cells().filter(is_thin).map(|(x, y)| Cell::new(x, y)).collect();
        thin.sort_by_key(|cell| from_sea[(cell.x, cell.y)]);
        let mut key = Self { biomes, rivers: Vec::new(), banks: Vec::new(), reach };
        let mut untraced = BTreeSet::from_iter(thin.iter().copied());
        for (done, &mouth) in thin.iter().enumerate() {
            if untraced.remove(&mouth) {
                key.trace(mouth, &mut untraced);
            }
            progress.part(0.9, 1.0).now_and_then(done, thin.len()).await;
        }
        key.rivers.reverse();
        key.plant_banks();
        key
    }

    /// Finds the rivers in the thin water that is joined to `mouth`: the longest, and then its branches.
    fn trace(&mut self, mouth: Cell, untraced: &mut BTreeSet<Cell>) {
        let (mut cells, mut downstream, mut visited) = (vec![mouth], BTreeMap::new(), 0);
        while let Some(&cell) = cells.get(visited) {
            for next in NEIGHBOURS.map(|(dx, dy)| cell.offset(dx, dy)).into_iter().filter(|next| untraced.remove(next))
            {
                downstream.insert(next, cell);
                cells.push(next);
            }
            visited += 1;
        }
        let (mut beds, mut covered) = (BTreeSet::new(), BTreeSet::new());
        for &source in cells.iter().rev() {
            if covered.contains(&source) {
                continue;
            }
            let way = std::iter::successors(Some(source), |cell| {
                downstream.get(cell).filter(|_| !beds.contains(cell)).copied()
            });
            let way: Vec<_> = way.collect();
            if way.len() as i32 > 3 * self.reach {
                covered.extend(way.iter().flat_map(|&cell| Rect::around(cell, 2 * self.reach).cells()));
                beds.extend(way.iter().copied());
                self.rivers.push(way);
            }
        }
        if !beds.is_empty() {
            self.banks.extend(cells);
        }
    }

    /// Gives the cells under a river's paint the biome that is nearest.
    fn plant_banks(&mut self) {
        let nearest = |&cell: &Cell| {
            let planted =
                Rect::around(cell, 2 * self.reach).cells().filter(|at| self.biomes.near(at.x, at.y).is_some());
            planted.min_by_key(|at| at.distance_squared(cell)).and_then(|at| self.biomes.near(at.x, at.y))
        };
        let biomes: Vec<_> = self.banks.iter().map(nearest).collect();
        self.banks.iter().zip(biomes).for_each(|(cell, biome)| self.biomes[(cell.x, cell.y)] = biome);
    }

    /// Makes land of the rivers that were taken for sea: those that have land on both sides.
    pub fn bridge_rivers(&self, land: &mut Grid) {
        let has_land = |cell: Cell, (dx, dy): (i32, i32)| {
            (1..=3 * self.reach).any(|out| land.get(cell.x + out * dx, cell.y + out * dy))
        };
        let is_between_banks =
            |&cell: &Cell| NEIGHBOURS.iter().any(|&(dx, dy)| has_land(cell, (dx, dy)) && has_land(cell, (-dx, -dy)));
        let bridged: Vec<_> = self.banks.iter().copied().filter(is_between_banks).collect();
        bridged.into_iter().for_each(|cell| land.set(cell.x, cell.y, true));
    }
}
