//! Gives bare land its people without a history: by letting ticks pass, or from a save.

use terra_life::Grid;
use terra_world::{Cell, Command, Crisis, EventKind, Ruin, Settlement, TICKS_PER_SECOND, World};

use crate::field::extent;
use crate::map::Map;
use crate::relief::feature_unit;
use crate::task::Progress;

/// One settlement in about this many ends as a ruin.
const SETTLEMENTS_A_RUIN: usize = 6;
/// Cells from a ruin to the nearest settlement, on a map of the usual size.
const RUIN_ROOM: i32 = 4;
const TICKS_BETWEEN_MISFORTUNES: u64 = 5 * TICKS_PER_SECOND;

/// Applies a command that may be refused without harm, such as founding a hamlet where the land has gone.
fn attempt(world: &mut World, command: Command) {
    let _ = world.apply(&command);
    world.take_events();
}

/// Lets time pass with settlers on and erosion off.
pub(crate) async fn settle(mut world: World, ticks: u64, progress: Progress) -> World {
    const PARTS: u64 = 10_000;
    let switches = [Command::SetErosion(world.erosion()), Command::SetSettlers(world.settlers())];
    attempt(&mut world, Command::SetErosion(false));
    attempt(&mut world, Command::SetSettlers(true));
    let (older, bounds) = (world.ruins().to_vec(), world.bounds());
    let unit = feature_unit((bounds.width, bounds.height));
    let [town_room, ruin_room] =
        [world.rules().people.spacing - 1, RUIN_ROOM].map(|cells| (cells as f32 * unit) as i32);
    for tick in 0..ticks {
        if world.now().is_multiple_of(TICKS_BETWEEN_MISFORTUNES) {
            clear_resettled_ruins(&mut world, &older, ruin_room);
            misfortune(&mut world);
        }
        world.tick();
        for event in world.take_events() {
            if let (EventKind::Founded { .. }, Some(at)) = (event.kind, event.at) {
                move_on_if_crowded(&mut world, at, town_room);
            }
        }
        progress.at((tick / ticks.div_ceil(PARTS)) as i32, ticks.min(PARTS) as i32).await;
    }
    clear_resettled_ruins(&mut world, &older, ruin_room);
    switches.into_iter().for_each(|switch| attempt(&mut world, switch));
    world
}

/// On a large map, settlers who kept only their usual distance would line the whole coast with names.
fn move_on_if_crowded(world: &mut World, at: Cell, room: i32) {
    let is_crowded = world.settlements().iter().any(|other| other.at != at && other.at.within(room, at));
    if is_crowded && world.labels().iter().all(|label| label.at != at) {
        attempt(world, Command::Remove { at });
    }
}

/// A Sandbox has no crises of its own, and so no ruins. Plague makes them without touching the land, and in a lonely
/// settlement it seldom spreads.
fn misfortune(world: &mut World) {
    let settlements = world.settlements();
    let lost = world.ruins().len() + settlements.iter().filter(|settlement| settlement.plague.is_some()).count();
    if settlements.len() < 2 || lost * SETTLEMENTS_A_RUIN >= settlements.len() {
        return;
    }
    let is_lonely = |one: &&Settlement| {
        let near = settlements.iter().filter(|other| one.at.within(world.rules().crises.plague_reach, other.at));
        let by_a_ruin = world.ruins().iter().any(|ruin| one.at.within(world.rules().people.spacing, ruin.at));
        one.plague.is_none() && near.count() == 1 && !by_a_ruin
    };
    if let Some(at) = settlements.iter().rev().find(is_lonely).map(|settlement| settlement.at) {
        attempt(world, Command::Afflict { crisis: Crisis::Plague, at, radius: None });
    }
}

/// A ruin that newcomers have built beside would lie under their emblem. The `older` ones are the user's, and stay.
fn clear_resettled_ruins(world: &mut World, older: &[Ruin], room: i32) {
    let is_resettled = |at: Cell| world.settlements().iter().any(|settlement| settlement.at.within(room, at));
    let cleared: Vec<_> = world
        .ruins()
        .iter()
        .filter(|ruin| is_resettled(ruin.at) && !older.contains(ruin))
        .map(|ruin| ruin.at)
        .collect();
    cleared.into_iter().for_each(|at| attempt(world, Command::Remove { at }));
}

/// The saved world with the map's land, which was made from `stretched`: its own at the map's size. With another seed
/// it is a new world, to which only the names are moved.
pub(crate) async fn carry_over(saved: &World, stretched: &Grid, map: Map, progress: Progress) -> World {
    let (old, new) = ((saved.bounds().width, saved.bounds().height), extent(stretched));
    if saved.seed() == map.seed() {
        let world = if old == new {
            saved.clone().into_sandbox()
        } else {
            saved.resized(stretched, progress.part(0.0, 0.9)).await
        };
        return reshape(world, stretched, &map, progress.part(0.9, 1.0)).await;
    }
    let moved = |at: Cell| at.resized(old, new);
    let mut world = map.into_world();
    for settlement in saved.settlements() {
        let at = moved(settlement.at);
        attempt(&mut world, Command::Paint { at, radius: Some(0) });
        attempt(&mut world, Command::Found { at });
        attempt(&mut world, Command::Rename { at, name: settlement.name.to_string() });
    }
    for label in saved.labels() {
        attempt(&mut world, Command::Label { at: moved(label.at), text: label.text.to_string() });
    }
    world
}

/// Smoothing and connecting make a new coast, so a map that they change is surveyed afresh.
async fn reshape(mut world: World, before: &Grid, map: &Map, progress: Progress) -> World {
    let (bounds, radius) = (world.bounds(), Some(0));
    attempt(&mut world, Command::SetTerrainRule(map.rule));
    for y in (0..bounds.height).filter(|&y| before.row(y as u32) != map.land().row(y as u32)) {
        for at in (0..bounds.width).filter(|&x| before.get(x, y) != map.land().get(x, y)).map(|x| Cell::new(x, y)) {
            attempt(
                &mut world,
                if before.get(at.x, y) { Command::Erase { at, radius } } else { Command::Paint { at, radius } },
            );
        }
        progress.at(y, bounds.height).await;
    }
    if *before != map.land {
        attempt(&mut world, Command::Survey);
    }
    world
}
