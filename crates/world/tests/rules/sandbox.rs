//! Sandbox's tools, and clones as undo steps.

use terra_world::{Command, Grid, Power, Refusal};

use crate::support::*;

#[test]
fn fill_takes_one_connected_region() {
    let ring = |x, y| at(20, 20).within(12, at(x, y)) && !at(20, 20).within(6, at(x, y));
    let mut world = empty_of_people(&Grid::from_fn(41, 41, ring), 0);
    world.apply(&Command::Fill { at: at(20, 20) }).unwrap();
    assert_eq!(world.land(), Grid::from_fn(41, 41, |x, y| at(20, 20).within(12, at(x, y))));
    found(&mut world, at(22, 22));
    world.apply(&Command::Fill { at: at(20, 20) }).unwrap();
    assert_eq!(world.land().live_cells().collect::<Vec<_>>(), [(22, 22)]);
}

#[test]
fn names_and_labels_survive_terraforming_and_must_be_one_line() {
    let (mut world, name) = (mainland(40, 0), "<b>\"A&B\"</b> Île");
    found(&mut world, at(10, 10));
    world.apply(&Command::Rename { at: at(10, 10), name: name.into() }).unwrap();
    world.apply(&Command::Label { at: at(12, 12), text: "Here be gliders".into() }).unwrap();
    for bad in [" ".into(), "two\nlines".into(), "x".repeat(201)] {
        assert_eq!(world.apply(&Command::Rename { at: at(10, 10), name: bad }), Err(Refusal::BadText));
    }
    cast(&mut world, Power::Volcano, at(11, 11));
    run(&mut world, 300);
    assert_eq!((&*world.ruins()[0].name, &*world.labels()[0].text), (name, "Here be gliders"));
    world.apply(&Command::Remove { at: at(12, 12) }).unwrap();
    assert_eq!(world.apply(&Command::Remove { at: at(12, 12) }), Err(Refusal::NothingThere));
}

#[test]
fn a_clone_is_untouched_by_later_changes_and_names_only_the_area_that_changed() {
    let mut world = ocean(512, 0);
    let before = world.clone();
    world.apply(&Command::Paint { at: at(300, 200), radius: Some(4) }).unwrap();
    let changed = world.changed_since(&before);
    assert_eq!(before.land().population(), 0);
    assert!(world.land().live_cells().all(|(x, y)| changed.iter().any(|area| area.contains(at(x, y)))));
    assert_eq!(changed.iter().map(|area| area.area()).sum::<i64>(), 32 * 32);
}

#[test]
fn any_power_at_any_size_stays_on_the_map() {
    for (&power, radius) in Power::ALL.iter().zip([u32::MAX; 5]).chain(Power::ALL.iter().zip([0; 5])) {
        let mut world = coast(30, 20, 0);
        let command = Command::Cast { power, at: at(2, 2), radius: Some(radius) };
        assert!(world.footprint(&command).cells().all(|cell| world.bounds().contains(cell)));
        world.apply(&command).unwrap();
        run(&mut world, 200);
        assert!(world.active_powers().is_empty());
    }
}
