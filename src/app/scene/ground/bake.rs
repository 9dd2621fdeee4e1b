//! What the ground's textures hold, one texel a cell. Signed channels store 0 as 128.

use eframe::egui::{lerp, remap_clamp};
use terra_atlas::Relief;
use terra_world::{Cell, Cover, Crisis, Good, Mark, Rect, Tile, World};

use super::plane::Plane;
use super::{COAST_CLEARANCE, DEPTH_REACH, LAKE_DEPTH, SHORE_REACH, Texels};

/// How far a change of land or famine shows in the coast layer, in cells.
pub const COAST_MARGIN: i32 = DEPTH_REACH as i32;
/// The radius of each tier's fields, in cells.
pub const FARM_RADII: [f32; 4] = [5.0, 6.5, 7.5, 9.0];
/// In Peoples, how much is tilled beside a settlement and how far off that comes to nothing, if it makes grain and if not.
const GRAIN_FIELDS: (f32, f32) = (0.85, 22.0);
const OTHER_FIELDS: (f32, f32) = (0.3, 26.0);
/// How far the distance to the shore is exact, and how far it is smoothed.
const EXACT_REACH: usize = 8;
const SMOOTHING: usize = 2;
/// How far famine dims the land and sea around it.
const GLOOM_REACH: usize = 10;
/// Fertility above this is drawn as volcanic soil.
const RICHEST_ORDINARY: f32 = 0.78;
/// Volcanic soil still glows until it has lost this much of its fertility.
const LAVA_SPAN: f32 = 9.0;

pub fn share(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}

pub fn signed(value: f32) -> u8 {
    (128.5 + value.max(-1.0) * 127.0) as u8
}

/// A value for each cell of an area, row by row.
pub fn values_of<T>(area: Rect, value: impl Fn(Cell) -> T) -> Vec<T> {
    let mut values = Vec::with_capacity(area.area() as usize);
    area.cells().for_each(|cell| values.push(value(cell)));
    values
}

/// What of a tile the coast layer depends on.
pub fn coast_inputs(tile: Tile) -> (bool, bool) {
    (tile.land, tile.active_crisis() == Some(Crisis::Famine))
}

/// Signed distance to the shore; shallowness; famine's gloom; nearness to a settlement. Lakes count as sea.
pub fn coast(world: &World, relief: Option<&Relief>, area: Rect) -> Texels {
    let window = area.grown(COAST_MARGIN);
    let (width, height, margin) = (window.width as usize, window.height as usize, COAST_MARGIN as usize);
    let mut inputs = values_of(window, |cell| coast_inputs(world.tile(cell)));
    for corner in world.hidden_corners().into_iter().filter(|&corner| window.contains(corner)) {
        inputs[((corner.y - window.y) * window.width + corner.x - window.x) as usize] = (false, false);
    }
    if let Some(relief) = relief.filter(|relief| relief.has_lakes()) {
        window.cells().zip(&mut inputs).for_each(|(cell, (land, _))| *land &= !relief.is_lake(cell.x, cell.y));
    }
    let land = Plane::from_fn(width, height, |x, y| f32::from(inputs[y * width + x].0));
    let famine = Plane::from_fn(width, height, |x, y| f32::from(inputs[y * width + x].1));

    let open = if inputs[0].0 { [u8::MAX, u8::MAX, 0, 0] } else { [signed(-1.0), 0, 0, 0] };
    let mut texels = vec![open; area.area() as usize];
    let places = || (0..area.height as usize).flat_map(|y| (0..area.width as usize).map(move |x| (x, y)));
    if !land.is_uniform() {
        let distance = land.trimmed(margin - EXACT_REACH - SMOOTHING).signed_distance(EXACT_REACH as f32);
        let smooth = distance.trimmed(EXACT_REACH).blurred(SMOOTHING);
        let mass = land.blurred(margin);
        for (texel, (x, y)) in texels.iter_mut().zip(places()) {
            texel[0] = signed(clear_of_centre(smooth.get(x, y), land.get(x + margin, y + margin) > 0.0) / SHORE_REACH);
            texel[1] = share((DEPTH_REACH - depth(-smooth.get(x, y), mass.get(x, y))) / (DEPTH_REACH - LAKE_DEPTH));
        }
    }
    if let Some(relief) = relief.filter(|relief| relief.has_lagoons()) {
        shallow_lagoons(relief, area, &mut texels);
    }
    if inputs.iter().any(|&(_, famine)| famine) {
        let gloom = famine.trimmed(margin - GLOOM_REACH).blurred(GLOOM_REACH);
        texels
            .iter_mut()
            .zip(places())
            .for_each(|(texel, (x, y))| texel[2] = share(2.0 * gloom.get(x, y).max(0.0).sqrt()));
    }
    mark_farms(world, area, &mut texels);
    texels
}

fn shallow_lagoons(relief: &Relief, area: Rect, texels: &mut [[u8; 4]]) {
    for (cell, texel) in area.cells().zip(texels) {
        let depth = lerp(DEPTH_REACH..=LAKE_DEPTH, f32::from(texel[1]) / 255.0);
        if depth > 0.0 {
            texel[1] = share((DEPTH_REACH - relief.sea_depth(cell.x, cell.y, depth)) / (DEPTH_REACH - LAKE_DEPTH));
        }
    }
}

/// Smoothing may push the coast over a cell's centre. This puts it back, and keeps cracks and islets wide enough to see.
fn clear_of_centre(distance: f32, land: bool) -> f32 {
    const REBOUND: f32 = 0.7;
    const MOST_REBOUND: f32 = 0.55;
    let side = if land { 1.0 } else { -1.0 };
    let shortfall = COAST_CLEARANCE - side * distance;
    if shortfall > 0.0 { side * (COAST_CLEARANCE + (REBOUND * shortfall).min(MOST_REBOUND)) } else { distance }
}

/// Depth follows the share of land around, so that bays are shallow and capes and islets steep.
fn depth(offshore: f32, land_share: f32) -> f32 {
    const SLOPES: (f32, f32) = (0.7, 2.3);
    // The blur is square, which shows only in its faint fringe.
    const FRINGE: f32 = 0.02;
    const LANDLOCKED: std::ops::RangeInclusive<f32> = 0.58..=0.72;
    // The distance from a straight coast at which the blur gives this share.
    let by_mass = DEPTH_REACH * (1.0 - (2.0 * land_share * land_share / (land_share.abs() + FRINGE)).sqrt());
    let depth = by_mass.max(SLOPES.0 * offshore).min(SLOPES.1 * offshore).max(0.0);
    lerp(depth..=LAKE_DEPTH, remap_clamp(land_share, LANDLOCKED, 0.0..=1.0))
}

fn mark_farms(world: &World, area: Rect, texels: &mut [[u8; 4]]) {
    for settlement in world.settlements() {
        let radius = FARM_RADII[settlement.tier as usize];
        for cell in Rect::around(settlement.at, radius as i32).intersection(area).cells() {
            let nearness = 1.0 - (cell.distance_squared(settlement.at) as f32).sqrt() / radius;
            let farm = &mut texels[((cell.y - area.y) * area.width + cell.x - area.x) as usize][3];
            *farm = share(1.5 * nearness).max(*farm);
        }
    }
}

/// Wine country; fields where forest was felled; a pass; how much of a settlement's land is tilled.
pub fn country(world: &World, area: Rect) -> Texels {
    let texel = |cell| {
        let cover = world.tile(cell).cover;
        let [vines, fields, pass] =
            [Cover::Vines, Cover::Fields, Cover::Pass].map(|kind| share((cover == Some(kind)).into()));
        [vines, fields, pass, 0]
    };
    let mut texels = values_of(area, texel);
    let near = world
        .settlements()
        .iter()
        .filter(|town| area.grown(GRAIN_FIELDS.1.max(OTHER_FIELDS.1) as i32).contains(town.at));
    for (town, holding) in near.filter_map(|town| Some((town, world.holding(town.id)?))) {
        let (most, reach) = if holding.good == Good::Grain { GRAIN_FIELDS } else { OTHER_FIELDS };
        for cell in holding.cells().filter(|&cell| area.contains(cell)) {
            let nearness = 1.0 - (cell.distance_squared(town.at) as f32).sqrt() / reach;
            texels[((cell.y - area.y) * area.width + cell.x - area.x) as usize][3] = share(most * nearness);
        }
    }
    texels
}

/// Fertility; drought (+) or famine (-); a scar (+) or salt (-); a law (+) or lava (-).
pub fn soil(world: &World, area: Rect) -> Texels {
    values_of(area, |cell| soil_texel(world.tile(cell)))
}

fn soil_texel(tile: Tile) -> [u8; 4] {
    // The sea takes the soil that it would have, so that none of its barrenness bleeds ashore.
    let actual = f32::from(if tile.land { tile.fertility } else { tile.natural_fertility });
    let natural = f32::from(tile.natural_fertility);
    let mut fertility = (actual / 255.0).min(RICHEST_ORDINARY);
    let loss = remap_clamp(actual, natural..=0.5 * natural - 1.0, 0.0..=1.0);
    let (mut scar, mut heat) = (0.0, 0.0);
    match tile.mark {
        Some(Mark::Volcanic) => {
            fertility = lerp(fertility..=1.0, remap_clamp(actual, natural..=256.0, 0.0..=1.0));
            heat = remap_clamp(actual, 255.0 - LAVA_SPAN..=255.0, 0.0..=1.0);
        }
        Some(Mark::Salted) => scar = -loss,
        Some(_) => scar = loss,
        None => {}
    }
    let crisis = match tile.active_crisis() {
        Some(Crisis::Drought) => 1.0,
        Some(_) => -1.0,
        None => 0.0,
    };
    [share(fertility), signed(crisis), signed(scar), signed(if tile.law > 0 { 1.0 } else { -heat })]
}
