//! What no command of Steward can bring about at will.

use super::*;
use crate::steward::{Difficulty, Scenario};

/// Drops a row of live cells into a gun, and counts the gliders that it fires in ten periods, after two to break in.
fn shots_after_a_hit(mut world: World) -> usize {
    let gun = Gun::behind(Glider::new(Cell::new(26, 12), Heading::SouthEast, StormKind::Flood));
    assert!(world.has_room_for(&gun));
    world.raise_gun(gun);
    world.sea.add((8..20).map(|x| gun.origin.offset(x, 4)));
    let mut shots_in = |periods| {
        (0..periods * GUN_PERIOD * BALANCE.terrain_every).for_each(|_| world.tick());
        world.take_events().iter().filter(|event| matches!(event.kind, EventKind::GliderSailed { .. })).count()
    };
    assert!(shots_in(2) < 2, "the gun is not broken");
    shots_in(10)
}

#[test]
fn a_gun_that_debris_breaks_is_rebuilt_in_steward_and_lost_in_sandbox() {
    let game = Scenario::Island.start(1, Difficulty::Normal).unwrap();
    assert_eq!(shots_after_a_hit(game.clone()), 10);
    assert_eq!(shots_after_a_hit(game.into_sandbox()), 0);
}
