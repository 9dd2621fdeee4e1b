//! Small worlds to measure in, and a naive stepper to check against.

use terra_world::{Bot, Cell, Command, Crisis, Event, EventKind, Grid, Power, Rect, Rule, World};

pub const SPREAD: u64 = 45;

pub fn at(x: i32, y: i32) -> Cell {
    Cell::new(x, y)
}

/// A Sandbox in which nobody settles unasked.
pub fn empty_of_people(land: &Grid, seed: u64) -> World {
    let mut world = World::sandbox(land, seed);
    world.apply(&Command::SetSettlers(false)).unwrap();
    world
}

pub fn mainland(side: u32, seed: u64) -> World {
    empty_of_people(&Grid::from_fn(side, side, |_, _| true), seed)
}

pub fn ocean(side: u32, seed: u64) -> World {
    empty_of_people(&Grid::new(side, side), seed)
}

/// Land from column `shore` eastward: a straight coast, which the terrain rule keeps.
pub fn coast(side: u32, shore: i32, seed: u64) -> World {
    empty_of_people(&Grid::from_fn(side, side, |x, _| x >= shore), seed)
}

pub fn run(world: &mut World, ticks: u64) -> Vec<Event> {
    (0..ticks).for_each(|_| world.tick());
    world.take_events()
}

/// Lets a bot play until `done` or the game's end, and returns the events.
pub fn play(world: &mut World, bot: Bot, mut done: impl FnMut(&World) -> bool) -> Vec<Event> {
    while world.outcome().is_none() && !done(world) {
        if let Some(command) = bot.decide(world) {
            world.apply(&command).unwrap();
        }
        world.tick();
    }
    world.take_events()
}

pub fn found(world: &mut World, at: Cell) {
    world.apply(&Command::Found { at }).unwrap();
}

pub fn afflict(world: &mut World, crisis: Crisis, at: Cell, radius: u32) {
    world.apply(&Command::Afflict { crisis, at, radius: Some(radius) }).unwrap();
}

pub fn cast(world: &mut World, power: Power, at: Cell) {
    world.apply(&Command::cast(power, at)).unwrap();
}

pub fn stricken(world: &World, crisis: Crisis) -> Vec<Cell> {
    world.bounds().cells().filter(|&cell| world.tile(cell).crisis == Some(crisis)).collect()
}

pub fn ticks_of(events: &[Event], wanted: impl Fn(&EventKind) -> bool) -> Vec<u64> {
    events.iter().filter(|event| wanted(&event.kind)).map(|event| event.tick).collect()
}

pub fn cells_of(grid: &Grid) -> impl Iterator<Item = Cell> + use<> {
    Rect::new(0, 0, grid.width() as i32, grid.height() as i32).cells()
}

/// One step, a cell at a time, under the rule that `rule_at` gives for each.
pub fn naive_step(grid: &Grid, beyond_edge: bool, rule_at: impl Fn(Cell) -> Rule) -> Grid {
    Grid::from_fn(grid.width(), grid.height(), |x, y| {
        let alive = |cell: &Cell| if grid.contains(cell.x, cell.y) { grid.get(cell.x, cell.y) } else { beyond_edge };
        let neighbours = Rect::around(at(x, y), 1).cells().filter(|&cell| cell != at(x, y)).filter(alive).count();
        let rule = rule_at(at(x, y));
        (if grid.get(x, y) { rule.survival() } else { rule.birth() }) >> neighbours & 1 == 1
    })
}

pub fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}
