//! What a map maker changes in a world with a history, and that it stays changed.

use terra_world::{Cell, Command, Refusal, Settlement, Tier, World};

use crate::support::{CONTINENTS, disc, json, old_island, wait};

/// Other edits, some time, and a save.
fn after_more_work(mut world: World) -> World {
    let far = world.settlements().last().unwrap().at;
    for command in
        [Command::Raise { at: far, radius: Some(3), amount: 2 }, Command::Paint { at: Cell::new(9, 9), radius: None }]
    {
        world.apply(&command).unwrap();
    }
    wait(&mut world, 600);
    World::from_save(&world.to_save()).unwrap()
}

fn ends(world: &World, link: usize) -> [Settlement; 2] {
    [world.links()[link].from, world.links()[link].to].map(|end| world.settlement(end).unwrap().clone())
}

#[test]
fn a_new_name_is_in_every_story_and_every_year() {
    let mut world = old_island();
    let (town, people, landmark) = (&world.settlements()[0], &world.nations()[0], &world.landmarks()[0]);
    let old = [&town.name, &people.name, &landmark.name].map(|name| name.to_string());
    let commands = [
        Command::Rename { at: town.at, name: "Hope".into() },
        Command::ChangeName { name: old[1].clone(), to: "Free Folk".into() },
        Command::ChangeName { name: old[2].to_uppercase(), to: "Deep".into() },
    ];
    commands.iter().for_each(|command| world.apply(command).unwrap());
    assert_eq!(
        world.apply(&Command::ChangeName { name: "Deep".into(), to: "free folk".into() }),
        Err(Refusal::NameTaken)
    );
    assert_eq!(world.apply(&Command::RemoveName { name: old[2].clone() }), Err(Refusal::NoSuchName));
    let world = after_more_work(world);
    for text in
        [world.clone(), world.in_year(280), world.after_years(20).finish()].map(|world| json(&world).to_string())
    {
        assert!(["Hope", "Free Folk", "Deep"].iter().all(|new| text.contains(new)));
        assert!(!old.iter().any(|old| text.contains(old)), "{old:?}");
    }
}

#[test]
fn a_drawn_road_and_a_removed_one_stay_so() {
    let mut world = CONTINENTS[0].clone();
    let ([one, other], [first, second]) = (ends(&world, 0), ends(&world, 5));
    let bend = Cell::new(first.at.x, second.at.y);
    world.apply(&Command::RemoveRoad { at: world.links()[0].middle() }).unwrap();
    world.apply(&Command::Road { at: first.at, through: vec![bend, second.at] }).unwrap();
    assert_eq!(
        world.apply(&Command::Road { at: one.at, through: vec![one.at.offset(1, 0)] }),
        Err(Refusal::NeedsTwoEnds)
    );
    let world = after_more_work(world);
    let between = |ends| world.links().iter().find(|link| link.ends() == ends);
    assert!(between((one.id, other.id)).is_none());
    assert!(between((first.id, second.id)).unwrap().cells.contains(&bend));
}

#[test]
fn a_moved_settlement_keeps_its_name_its_size_its_story_and_its_road() {
    let mut world = CONTINENTS[0].clone();
    let ([town, _], to) = (ends(&world, 0), world.links()[0].cells[3]);
    world.apply(&Command::Move { at: town.at, to }).unwrap();
    world.apply(&Command::SetTier { at: to, tier: Tier::City }).unwrap();
    let world = after_more_work(world);
    let moved = world.settlement_at(to).unwrap();
    assert_eq!((moved.id, &moved.name, moved.tier), (town.id, &town.name, Tier::City));
    assert!(world.links().iter().any(|link| link.from == town.id && link.cells[0] == to));
    assert_eq!(world.in_year(499).settlement(town.id).unwrap().at, to);
}

#[test]
fn a_painted_border_gives_land_and_settlements_to_a_people_for_good() {
    let mut world = CONTINENTS[0].clone();
    let people = world.nations()[0].clone();
    let is_foreign = |town: &&Settlement| world.nation_of(town.id).is_some_and(|nation| nation.id != people.id);
    let mut foreign = world.settlements().iter().filter(is_foreign).cloned();
    let (won, rebel) = (foreign.next().unwrap(), foreign.rfind(|_| true).unwrap());
    world.apply(&Command::Claim { at: won.at, radius: Some(6), people: Some(people.name.to_string()) }).unwrap();
    world.apply(&Command::FormPeople { at: rebel.at }).unwrap();
    let world = after_more_work(world);
    let side = |cell| world.owner(cell).and_then(|town| world.nation_of(town.id)).map(|nation| nation.id);
    let land = world.land();
    assert!(disc(won.at, 5).filter(|cell| land.get(cell.x, cell.y)).all(|cell| side(cell) == Some(people.id)));
    assert_eq!(side(rebel.at), world.nations().last().map(|nation| nation.id));
    assert_eq!(world.nations().len(), CONTINENTS[0].nations().len() + 1);
}

#[test]
fn a_history_goes_on_with_every_settlement_removed() {
    let mut world = old_island();
    let (name, sites) =
        (world.settlements()[0].name.clone(), Vec::from_iter(world.settlements().iter().map(|town| town.at)));
    sites.into_iter().for_each(|at| world.apply(&Command::Remove { at }).unwrap());
    assert!(!json(&world.in_year(150)).to_string().contains(&*name));
    let later = World::from_save(&world.to_save()).unwrap().after_years(100).finish();
    assert!(!json(&later)["settlements"].as_array().unwrap().is_empty());
}
