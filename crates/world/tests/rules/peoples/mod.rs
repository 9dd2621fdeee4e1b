//! The rules of Peoples.

mod customs;
mod landings;
mod nations;
mod outlook;
mod saves;
mod trade;

use std::collections::BTreeSet;

use terra_world::{
    Cell, Command, Difficulty, Good, Grid, Level, Ruleset, Scenario, Settlement, SettlementId, TICKS_PER_SECOND, World,
};

use crate::support::*;

const SECOND: u64 = TICKS_PER_SECOND;

fn game(seed: u64) -> World {
    Scenario::Island.level().under(Ruleset::Peoples).start(seed, Difficulty::Normal).unwrap()
}

/// A game without troubles, with these lines of rules.
fn peaceful(land: &str, seed: u64, rules: &str) -> World {
    let text = format!(
        "title = 'T'\ngame = 'peoples'\nrandom_waves = false\n[land]\nsource = '{land}'\n[rules]\n{rules}\n\
         [[goal]]\nkind = 'survive'\nuntil = '19:00'"
    );
    Level::read(text.as_bytes()).unwrap().start(seed, Difficulty::Normal).unwrap()
}

/// The same once it has filled with hamlets, at random sites. No more will come.
fn filled(land: &str, seed: u64, rules: &str) -> World {
    let quick = "landings.first = 0\nlandings.choosing = 1\nlandings.wait = 1\nlandings.wait_each = 0";
    let mut world = peaceful(land, seed, &format!("{quick}\n{rules}"));
    run(&mut world, SECOND);
    world.apply(&Command::SetSettlers(false)).unwrap();
    run(&mut world, SECOND);
    assert!(world.settlements().len() >= 12 && world.offer().is_none());
    world
}

/// A Sandbox of one long, narrow, low island, with a settlement in each of these columns.
fn street(columns: &[i32]) -> World {
    let land = Grid::from_fn(160, 60, |x, y| (6..154).contains(&x) && (26..34).contains(&y));
    let mut world = World::sandbox_under(Ruleset::Peoples, &land, 3);
    world.apply(&Command::SetSettlers(false)).unwrap();
    world.apply(&Command::Fertilise { at: at(80, 30), radius: Some(99), fertility: 255 }).unwrap();
    run(&mut world, SECOND);
    columns.iter().for_each(|&x| found(&mut world, at(x, 26)));
    world
}

fn freely(world: &mut World, command: Command) {
    world.apply_freely(&command).unwrap();
}

fn town(world: &World, id: SettlementId) -> &Settlement {
    world.settlement(id).unwrap()
}

fn good_of(world: &World, id: SettlementId) -> Good {
    world.holding(id).unwrap().good
}

fn neighbours(world: &World, id: SettlementId) -> Vec<SettlementId> {
    world.links().iter().filter(|link| link.is_open()).filter_map(|link| link.beyond(id)).collect()
}

/// What a settlement and its neighbours by open links make.
fn goods_within_one_link(world: &World, id: SettlementId) -> BTreeSet<Good> {
    neighbours(world, id).into_iter().chain([id]).map(|maker| good_of(world, maker)).collect()
}

fn goods_of(world: &World, id: SettlementId) -> BTreeSet<Good> {
    world.holding(id).unwrap().goods.iter().collect()
}

/// A cell of a settlement's land, about this far from it, with as much of that land around it as can be.
fn in_the_land_of(world: &World, id: SettlementId, distance: i32) -> Cell {
    let (holding, home) = (world.holding(id).unwrap(), town(world, id).at);
    let ring = holding.cells().filter(|&cell| home.within(distance, cell) && !home.within(distance - 1, cell));
    ring.max_by_key(|&cell| holding.cells().filter(|&other| cell.within(6, other)).count()).unwrap_or(home)
}
