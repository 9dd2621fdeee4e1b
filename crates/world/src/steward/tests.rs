//! Whom threats are aimed at.

use super::Board;
use crate::chance::{Dice, Purpose};
use crate::rules::Threat;
use crate::*;

/// The percentage of many such threats that would be aimed at a cell.
fn share(world: &mut World, threat: Threat, at: Cell) -> usize {
    let World { map, people, society, sea, storms, cx, events, .. } = world;
    let (board, mut dice) =
        (Board { map, people, society, sea, storms, cx, events }, Dice::new(1, Purpose::Schedule, 0));
    (0..10_000).filter(|_| board.pick_victim(threat, &mut dice) == Some(at)).count().div_ceil(100)
}

/// Two hamlets with a road between them.
fn neighbours() -> (World, [Cell; 2]) {
    let mut world = World::sandbox_under(Ruleset::Peoples, &Grid::from_fn(60, 40, |_, y| (16..24).contains(&y)), 1);
    let cells = [Cell::new(20, 16), Cell::new(34, 16)];
    cells.iter().for_each(|&at| world.apply(&Command::Found { at }).unwrap());
    (world, cells)
}

#[test]
fn a_custom_that_draws_a_threat_draws_three_times_its_share_of_that_one_alone() {
    let threats = [Threat::Glider, Threat::Blight, Threat::Plague];
    for (custom, drawn) in [Custom::Navigators, Custom::Herders, Custom::Pilgrims].into_iter().zip(threats) {
        let (mut world, [first, _]) = neighbours();
        world.people.settlements[0].custom = Some(custom);
        for threat in threats {
            let expected = if threat == drawn { 75 } else { 50 };
            assert!(share(&mut world, threat, first).abs_diff(expected) <= 2, "{custom:?}");
        }
    }
}

#[test]
fn gliders_aim_at_what_a_city_depends_on() {
    let (mut world, [_, supplier]) = neighbours();
    world.people.settlements[0].tier = Tier::City;
    world.society.holdings[0].good = Good::Wine;
    assert!(share(&mut world, Threat::Glider, supplier).abs_diff(56) <= 2);
    assert!(share(&mut world, Threat::Plague, supplier).abs_diff(20) <= 2);
    world.society.holdings[1].good = Good::Wine;
    assert!(share(&mut world, Threat::Glider, supplier).abs_diff(20) <= 2);
}
