//! A world written as a level reads back as that world.

use terra_world::{
    Biome, Command, Crisis, Draft, Goal, Heading, Level, Power, Ruleset, Scenario, StormKind, Tier, Time, Tool, World,
};

use crate::support::*;

const ODD_TEXT: &str = "Île \"<&>\" \\n ''' # [x]";

fn draft(game: Ruleset) -> Draft {
    let goals = vec![Goal::Survive { until: Time(600) }];
    Draft { title: ODD_TEXT.into(), blurb: ODD_TEXT.into(), game, goals, ..Draft::default() }
}

fn read_back(world: &World, draft: &Draft) -> World {
    Level::read(world.level_text(draft).unwrap().as_bytes()).unwrap().begin(None).unwrap()
}

/// An island on which something of everything has been done.
fn worked_island(seed: u64) -> World {
    let mut world = World::sandbox_under(Ruleset::Peoples, &Scenario::Island.land(7), seed);
    run(&mut world, 1_800);
    let first = world.settlements()[0].at;
    let commands = [
        Command::Rename { at: first, name: ODD_TEXT.into() },
        Command::SetTier { at: first, tier: Tier::Town },
        Command::Label { at: at(3, 3), text: ODD_TEXT.into() },
        Command::Plant { at: at(80, 45), radius: Some(6), biome: Biome::Desert },
        Command::Range { at: at(100, 40), through: vec![at(110, 60)], radius: Some(5), amount: 90 },
        Command::Lower { at: at(90, 58), radius: Some(6), amount: 60 },
        Command::Law { rule: Some(rule("B5678/S345678")), at: at(96, 54), radius: Some(4) },
        Command::cast(Power::Volcano, at(170, 90)),
        Command::Gun { at: at(30, 14), heading: Heading::SouthEast, storm: StormKind::Uplift },
        Command::cast(Power::Eater, at(8, 90)),
        Command::cast(Power::Reef, at(180, 8)),
    ];
    commands.iter().for_each(|command| world.apply(command).unwrap());
    run(&mut world, 350);
    afflict(&mut world, Crisis::Plague, first, 0);
    afflict(&mut world, Crisis::Drought, at(85, 50), 3);
    afflict(&mut world, Crisis::Famine, at(105, 50), 2);
    world.apply(&Command::Storm { rule: rule("B1357/S1357"), at: at(20, 70), radius: Some(7) }).unwrap();
    world
}

#[test]
fn a_level_starts_as_the_world_that_it_was_written_from() {
    for seed in [3, u64::MAX] {
        let world = worked_island(seed);
        let game = read_back(&world, &draft(Ruleset::Peoples));
        let (before, after) = (world.relief().finish(), game.relief().finish());
        assert!(before.has_lakes() && world.gliders().len() == 1 && world.land() == game.land());
        for cell in world.bounds().cells().filter(|&cell| world.tile(cell).land) {
            let (old, new) = (world.tile(cell), game.tile(cell));
            assert_eq!(
                (old.crisis, old.law, world.good_at(cell)),
                (new.crisis, new.law, game.good_at(cell)),
                "{cell:?}"
            );
            assert!(old.natural_fertility.abs_diff(new.natural_fertility) <= 8);
            assert_eq!(before.is_lake(cell.x, cell.y), after.is_lake(cell.x, cell.y));
        }
        let towns = |world: &World| {
            Vec::from_iter(
                world.settlements().iter().map(|town| (town.at, town.name.clone(), town.tier, town.plague.is_some())),
            )
        };
        let roads = |world: &World| Vec::from_iter(world.links().iter().map(|link| link.cells.clone()));
        assert_eq!((towns(&game), roads(&game), game.labels()), (towns(&world), roads(&world), world.labels()));
        assert_eq!((game.sea_life(), game.lanes(), game.reefs()), (world.sea_life(), world.lanes(), world.reefs()));
        assert_eq!((game.storms()[0].rule, game.laws(), game.seed()), (world.storms()[0].rule, world.laws(), seed));
        assert_eq!((game.level_title(), game.level_blurb()), (Some(ODD_TEXT), Some(ODD_TEXT)));
    }
}

#[test]
fn a_draft_s_terms_are_the_level_s() {
    let mut world = coast(60, 30, 1);
    found(&mut world, at(30, 30));
    let stars =
        vec![Goal::NoRuin { name: Some(world.settlements()[0].name.clone()) }, Goal::Powers { most: 1, tool: None }];
    let island =
        Draft { powers: vec![Tool::Reef], time_limit: Some(900), settlers: false, stars, ..draft(Ruleset::Classic) };
    let game = read_back(&world, &island);
    assert_eq!(Vec::from_iter(game.star_standings().into_iter().map(|star| star.goal)), island.stars);
    assert_eq!((game.rules().steward.time_limit, game.settlers(), game.is_puzzle()), (900, false, false));
    assert_eq!([Tool::Reef, Tool::Paint].map(|tool| game.allows(&tool.at(at(1, 1)))), [true, false]);
    let puzzle = Draft { hand: vec![(Tool::Erase, 2)], hints: vec![ODD_TEXT.into(), " ".into()], ..island };
    let game = read_back(&world, &puzzle);
    assert_eq!((game.hand()[0].given, game.hints()), (2, &[ODD_TEXT.into()][..]));
}

#[test]
fn a_draft_that_would_not_play_says_why() {
    let cause = |draft: Draft| ocean(40, 1).level_text(&draft).unwrap_err().to_string();
    assert!(cause(Draft::default()).starts_with("a title"));
    assert!(cause(Draft { title: "Two\nlines".into(), ..Draft::default() }).starts_with("a title"));
    assert!(cause(Draft { title: "T".into(), ..Draft::default() }).starts_with("its coast has room for 0"));
    assert!(cause(Draft { time_limit: Some(60), ..draft(Ruleset::Classic) }).starts_with("the game is over by then"));
}

#[test]
fn a_usual_island_takes_a_few_kilobytes() {
    let world = World::sandbox(&Scenario::Island.land(7), 7);
    assert!(world.level_text(&draft(Ruleset::Classic)).unwrap().len() < 4_000);
}
