//! Small pieces of wording that several screens share.

use terra_world::{Cell, TICKS_PER_SECOND, World};

/// Game time as `12:05`.
pub fn clock(ticks: u64) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A countdown, which shows 0 only when it is over.
pub fn seconds(ticks: u64) -> String {
    format!("{} s", ticks.div_ceil(TICKS_PER_SECOND))
}

pub fn capitalised(text: impl ToString) -> String {
    let text = text.to_string();
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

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
