//! Levels: what each key does, and what a wrong one says.

use terra_world::{
    BALANCE, Bot, Command, Crisis, Difficulty, EventKind, Level, Loss, Outcome, Power, Refusal, Scenario, Tier,
    Unplayable, World, generate,
};

use crate::support::*;

pub const SURVIVE: &str = "[[goal]]\nkind = 'survive'\nuntil = '5:00'\n";

/// A level on 60×60 cells of sea with a round island, in which nothing happens but what `rest` says.
pub fn quiet_level(keys: &str, rest: &str) -> String {
    let row = |y| (0..60).map(|x| if at(30, 30).within(15, at(x, y)) { 'O' } else { '.' }).collect::<String>();
    let rows = (0..60).map(row).collect::<Vec<_>>().join("\n");
    format!("title = 'Test'\nsettlers = false\nrandom_waves = false\n{keys}\n[land]\nrows = '''\n{rows}\n'''\n{rest}")
}

pub fn start(text: &str) -> World {
    Level::read(text.as_bytes()).unwrap().start(1, Difficulty::Normal).unwrap()
}

#[test]
fn a_scenario_s_file_is_the_scenario() {
    let level = Level::read(include_bytes!("../../levels/storm-coast.toml")).unwrap();
    let mut games =
        [level.start(4, Difficulty::Harsh), Scenario::StormCoast.start(4, Difficulty::Harsh)].map(Result::unwrap);
    let [own, built_in] = games.each_mut().map(|world| (run(world, 3_000), world.hash()));
    assert!(own == built_in && own.0.iter().any(|event| matches!(event.kind, EventKind::GliderSailed { .. })));
    assert_eq!((level.title(), games[0].scenario()), ("The Storm Coast", None));
}

#[test]
fn land_comes_from_a_source_or_from_rows() {
    let land = |keys: &str| Level::read(format!("title = 'T'\n[land]\n{keys}\n{SURVIVE}").as_bytes()).unwrap().land(3);
    assert_eq!(land("source = 'island'\nsize = [80, 50]\nsmooth = 0"), generate::island(80, 50, 3));
    assert_eq!(land("source = 'island'\nseed = 9"), Scenario::Island.land(9));
    assert_eq!(land("source = 'earth'\nsmooth = 0"), generate::earth(192, 108));
    let cave = generate::smooth(generate::noise(192, 108, 550_000, 3), rule("B678/S345678"), 7);
    assert_eq!(land("source = 'noise'\ndensity = 55\nrule = 'B678/S345678'\nsmooth = 7"), cave);
    let drawn = land("rows = '''\n  .O \n  O..O\n'''");
    assert_eq!((drawn.width(), drawn.live_cells().collect::<Vec<_>>()), (4, vec![(1, 0), (0, 1), (3, 1)]));
}

#[test]
fn placements_stand_at_the_start_and_cost_nothing() {
    let placed = "[[settlement]]\nx = 30\ny = 16\nname = 'Île <&>'\ntier = 'town'\n\
                  [[place]]\ndo = 'plague'\nx = 30\ny = 16\n[[place]]\ndo = 'reef'\nx = 4\ny = 4\n";
    let world = start(&quiet_level("", &format!("{placed}{SURVIVE}")));
    let town = &world.settlements()[0];
    assert_eq!((&*town.name, town.tier, town.at, town.plague), ("Île <&>", Tier::Town, at(30, 16), Some(0)));
    assert_eq!((world.reefs().len(), world.energy()), (1, Some(100)));
    assert!(world.chronicle()[0].text.contains("Île <&>"));

    let text = quiet_level("", &format!("{SURVIVE}[[settlement]]\nx = 2\ny = 2\n"));
    let refusal = Level::read(text.as_bytes()).unwrap().start(1, Difficulty::Calm).err();
    assert_eq!(refusal, Some(Unplayable::Misplaced { line: text.lines().count() - 2, why: Refusal::NeedsLand }));
}

#[test]
fn a_level_has_its_own_powers_and_rules_and_leaves_classic_alone() {
    let rules = "[rules]\ntsunami.cost = 7\ntsunami.radius = 5\nsteward.time_limit = '5:30'\n";
    let mut world = start(&quiet_level("powers = ['Tsunami', 'paint']", &format!("{rules}{SURVIVE}")));
    let wave = Command::cast(Power::Tsunami, at(30, 30));
    assert_eq!(world.footprint(&wave).touches.len(), 81);
    world.apply(&wave).unwrap();
    assert_eq!(world.apply(&Command::cast(Power::Volcano, at(30, 30))), Err(Refusal::NotInLevel));
    assert_eq!(world.apply(&Command::Erase { at: at(15, 30), radius: None }), Err(Refusal::NotInLevel));
    world.apply(&Command::Paint { at: at(15, 30), radius: None }).unwrap();
    assert_eq!((world.energy(), world.rules().steward.time_limit), (Some(89), 330 * 60));
    assert_eq!((wave.cost(), BALANCE.tsunami.radius), (Some(30), 22));
}

#[test]
fn scripted_waves_come_on_time_and_a_crisis_is_announced() {
    let waves = "[[wave]]\ntick = '0:10'\ndo = 'famine'\nx = 30\ny = 30\nradius = 1\n\
                 [[wave]]\ntick = 400\ndo = 'glider'\nx = 5\ny = 5\nheading = 'south-east'\nstorm = 'uplift'\n";
    let mut world = start(&quiet_level("", &format!("{waves}{SURVIVE}")));
    let events = run(&mut world, 600);
    let ticks = |kind: EventKind| ticks_of(&events, |other| *other == kind);
    assert_eq!(ticks(EventKind::Omen { crisis: Crisis::Famine }), [300]);
    assert_eq!(ticks(EventKind::GliderSailed { storm: terra_world::StormKind::Uplift }), [400]);
    assert_eq!(ticks(EventKind::Outbreak { crisis: Crisis::Famine }), [600]);
    assert_eq!(stricken(&world, Crisis::Famine).len(), 5);
    let later = play(&mut world, Bot::Idle, |_| false);
    assert!(!later.iter().any(|event| matches!(event.kind, EventKind::Omen { .. } | EventKind::AgeBegan { .. })));
    assert_eq!((world.outcome(), world.now()), (Some(Outcome::Won), 5 * 3_600));
}

#[test]
fn a_game_is_won_when_all_its_goals_are_met_at_once() {
    let rest = "[rules]\nsteward.time_limit = '0:40'\n[[wave]]\ntick = 60\ndo = 'drought'\nx = 30\ny = 30\n\
                [[goal]]\nkind = 'calm'\n[[goal]]\nkind = 'land'\nx = 14\ny = 30\n[[goal]]\nkind = 'sea'\nx = 9\ny = 9\n";
    let outcome = |commands: &[Command]| {
        let mut world = start(&quiet_level("", rest));
        run(&mut world, 100);
        commands.iter().for_each(|command| world.apply(command).unwrap());
        play(&mut world, Bot::Idle, |_| false);
        world.outcome().unwrap()
    };
    let cure = Command::cast(Power::Tsunami, at(30, 30));
    let dab = Command::Paint { at: at(15, 30), radius: None };
    assert_eq!(outcome(&[cure.clone(), dab.clone()]), Outcome::Won);
    assert_eq!([outcome(&[cure]), outcome(&[dab])], [Outcome::Lost(Loss::OutOfTime); 2]);

    let towns = "[[settlement]]\nx = 30\ny = 16\ntier = 'city'\n[[settlement]]\nx = 30\ny = 44\n\
                 [[goal]]\nkind = 'settlements'\ncount = 2\ntier = 'village'\n";
    let mut world = start(&quiet_level("", towns));
    let events = play(&mut world, Bot::Idle, |_| false);
    assert_eq!(ticks_of(&events, |kind| matches!(kind, EventKind::Grew { .. })), [world.now()]);
    assert_eq!(world.outcome(), Some(Outcome::Won));
}

#[test]
fn a_saved_level_goes_on_without_its_file() {
    let rest = format!(
        "[rules]\ndrought.chance = 90\n[[wave]]\ntick = 900\ndo = 'drought'\nx = 30\ny = 30\n\
         [[wave]]\ntick = 950\ndo = 'terrain-rule'\nrule = 'B3/S23'\n{SURVIVE}"
    );
    let mut world = start(&quiet_level("powers = []", &rest));
    run(&mut world, 100);
    let mut loaded = World::from_save(&world.to_save()).unwrap();
    assert_eq!(loaded.footprint(&Command::cast(Power::Reef, at(3, 3))).refusal, Some(Refusal::NotInLevel));
    assert_eq!(run(&mut loaded, 1_200), run(&mut world, 1_200));
    assert_eq!(
        (loaded.hash(), loaded.level_title(), loaded.terrain_rule()),
        (world.hash(), Some("Test"), rule("B3/S23"))
    );
}

#[test]
fn a_bad_level_names_its_line_and_the_cause() {
    let cases = [
        ("colour = 1", "", 2, "unknown field `colour`"),
        ("format = 2\nstars = 3", "", 2, "update Terra"),
        ("settlers = 'no'", "", 2, "expected a boolean"),
        ("blurb = ''", "", 2, "one line of 1 to 200"),
        ("powers = [\n'reef',\n'meteor']", "", 4, "\"meteor\" is not one of earthquake"),
        ("", "size = [0, 5]", 7, "from 1 to 4096"),
        ("", "size = [5]", 7, "length 1"),
        ("", "density = 50", 7, "density is for"),
        ("", "rule = 'B9/S2'", 7, "B9/S2"),
        ("", "rows = 'O'", 5, "either a source"),
        ("", "smooth = 99999", 7, "from 0 to 1000"),
        ("", "[rules]\nvolcano.cost = 1\nvolcano.size = 3", 9, "volcano has no figure \"size\"; it has cost"),
        ("", "[rules.lava]\ncost = 1", 8, "no section \"lava\""),
        ("", "[rules]\nterrain.every = 0", 8, "terrain.every must be a whole number from 1"),
        ("", "[rules]\npeople.need = [1, 2]", 8, "a list of 4"),
        ("", "[rules]\ndrought.chance = 0.5", 8, "whole number from 0 to 100"),
        ("", "[[settlement]]\nx = 500\ny = 2", 7, "off the map, which is 192×108"),
        ("", "[[settlement]]\nx = 5\ny = 2\ntier = 'empire'", 10, "unknown variant `empire`"),
        ("", "[[place]]\ndo = 'meteor'", 7, "no command \"meteor\""),
        ("", "[[place]]\ndo = 'erode'\ntick = 5", 7, "make it a [[wave]]"),
        ("", "[[wave]]\ndo = 'erode'", 7, "needs a \"tick\""),
        ("", "[[wave]]\ndo = 'erode'\ntick = '1:5'", 9, "minutes and seconds"),
        ("", "[[wave]]\ndo = 'erode'\ntick = '26:00'", 7, "time_limit is 25:00"),
        ("", "[[wave]]\ndo = 'gun'\ntick = 5\nx = 1\ny = 1", 7, "needs a \"heading\""),
        ("", "[[goal]]\nkind = 'gold'", 7, "unknown variant `gold`"),
        ("", "[[goal]]\nkind = 'siege'\ncount = 3", 7, "unknown field `count`"),
        ("", "[[goal]\n", 7, "expected `]`"),
    ];
    let mut wrong = Vec::new();
    for (keys, rest, line, cause) in cases {
        let text = format!("title = 'T'\n{keys}\n[[goal]]\nkind = 'calm'\n[land]\nsource = 'sea'\n{rest}");
        let error = Level::read(text.as_bytes()).err().unwrap();
        if error.line != Some(line) || !error.cause.contains(cause) {
            wrong.push(format!("{keys}{rest}: {error}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    let error = |text: &str| Level::read(text.as_bytes()).err().unwrap().to_string();
    assert!(error("title = 'T'\n[land]\nrows = '''\nOO\n\nO#\n..\n'''").starts_with("line 6: a row has '#'"));
    assert!(error("title = 'T'\n[land]\nsource = 'sea'").contains("needs a [[goal]]"));
    assert!(error(&" ".repeat(21 << 20)).contains("at most 20 MiB"));
}

#[test]
fn a_level_reads_the_same_however_it_was_saved() {
    let clean = quiet_level("", SURVIVE);
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [format!("\u{feff}{}", clean.replace('\n', " \r\n")), clean.replace('\n', "\r")];
    for form in forms.iter().map(String::as_bytes).chain([&utf16[..]]) {
        assert_eq!(Level::read(form).unwrap().start(1, Difficulty::Normal).unwrap().hash(), start(&clean).hash());
    }
}
