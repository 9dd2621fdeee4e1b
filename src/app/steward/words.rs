//! Small pieces of wording that several screens share.

use terra_world::{Cell, World};

pub use crate::words::{capitalised, clock, seconds};

/// "Kyme", "Kyme and Iolkos" or "3 settlements".
pub fn settlements(world: &World, cells: &[Cell]) -> String {
    let names: Vec<_> = cells.iter().filter_map(|&cell| world.settlement_at(cell)).map(|town| &*town.name).collect();
    if names.len() > 2 { format!("{} settlements", names.len()) } else { names.join(" and ") }
}

/// "near Kyme".
pub fn whereabouts(world: &World, cell: Cell) -> String {
    let nearest = world.settlements().iter().min_by_key(|town| town.at.distance_squared(cell));
    nearest.map_or_else(|| "in the wilds".into(), |town| format!("near {}", town.name))
}

pub fn map_name(world: &World) -> &'static str {
    world.scenario().map_or("Your own map", |scenario| scenario.name())
}

/// "The Island · normal · seed 7".
pub fn identity(world: &World) -> String {
    format!("{} · {} · seed {}", map_name(world), world.difficulty().unwrap_or_default(), world.seed())
}
