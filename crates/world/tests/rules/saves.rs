//! Saves: whole, exact, and honest about damage.

use std::io::{Read, Write};

use terra_world::{
    Biome, Bot, Command, Crisis, Difficulty, EventKind, Heading, Power, Refusal, SaveError, Scenario, SettlementId,
    StormKind, Tier, World,
};

use crate::support::*;

/// A Sandbox with something of everything under way.
fn busy_sandbox() -> World {
    let mut world = coast(70, 45, 11);
    [at(45, 10), at(55, 12)].into_iter().for_each(|cell| found(&mut world, cell));
    afflict(&mut world, Crisis::Plague, at(45, 10), 0);
    afflict(&mut world, Crisis::Famine, at(60, 50), 6);
    afflict(&mut world, Crisis::Drought, at(60, 25), 4);
    let commands = [
        Command::Label { at: at(3, 3), text: "Île <&>".into() },
        Command::Law { rule: Some(rule("B36/S125")), at: at(66, 66), radius: None },
        Command::Storm { rule: rule("B1357/S1357"), at: at(45, 60), radius: Some(7) },
        Command::Gun { at: at(26, 14), heading: Heading::SouthEast, storm: StormKind::Flood },
        Command::cast(Power::Eater, at(10, 50)),
    ];
    commands.iter().for_each(|command| world.apply(command).unwrap());
    run(&mut world, 250);
    Power::ALL[..3].iter().for_each(|&power| cast(&mut world, power, at(54, 44)));
    run(&mut world, 13);
    world
}

fn assert_goes_on_exactly(mut world: World, bot: Bot) {
    let mut loaded = World::from_save(&world.to_save()).unwrap();
    let end = world.now() + 2_000;
    assert_eq!(play(&mut loaded, bot, |world| world.now() == end), play(&mut world, bot, |world| world.now() == end));
    assert_eq!(loaded.to_save(), world.to_save());
}

#[test]
fn a_save_made_mid_eruption_and_mid_storm_goes_on_exactly() {
    let world = busy_sandbox();
    assert_eq!((world.active_powers().len(), world.storms().len(), world.gliders().len()), (3, 1, 1));
    assert_goes_on_exactly(world, Bot::Idle);
}

#[test]
fn a_game_saved_in_any_age_goes_on_exactly() {
    let mut world = Scenario::Island.start(1, Difficulty::Normal).unwrap();
    for end in [1_700, 17_000, 31_003] {
        play(&mut world, Bot::Expert, |world| world.now() == end);
        assert_goes_on_exactly(world.clone(), Bot::Expert);
    }
}

#[test]
fn format_1_opens_whole() {
    assert_open_whole(
        include_bytes!("../fixtures/format-1-sandbox.terra"),
        include_bytes!("../fixtures/format-1-steward.terra"),
    );
}

#[test]
fn format_2_opens_whole() {
    assert_open_whole(
        include_bytes!("../fixtures/format-2-sandbox.terra"),
        include_bytes!("../fixtures/format-2-steward.terra"),
    );
    let mut level = World::from_save(include_bytes!("../fixtures/format-2-level.terra")).unwrap();
    assert_eq!(
        (level.level_title(), level.rules().tsunami.cost, level.rules().people.need),
        (Some("Everything"), 7, [1, 2, 3, 4])
    );
    assert_eq!(
        (level.goals().len(), level.ruins()[0].id, level.settlements()[0].id),
        (6, SettlementId(1), SettlementId(2))
    );
    assert_eq!(level.footprint(&Command::cast(Power::Volcano, at(9, 9))).refusal, Some(Refusal::NotInLevel));
    assert_eq!(ticks_of(&run(&mut level, 600), |kind| *kind == EventKind::StormCast), [2_500]);
}

/// It is `terra map` of a key and heights with a latitude, copied at another size, and then drawn on by a script.
#[test]
fn format_3_opens_whole() {
    let world = World::from_save(include_bytes!("../fixtures/format-3-relief.terra")).unwrap();
    let relief = world.relief().finish();
    assert_eq!((world.bounds().width, world.bounds().height, &*world.labels()[0].text), (80, 60, "Île <&>"));
    assert!(relief.height(22, 30) > 0.85 && relief.is_lake(45, 30) && relief.river_width(40, 41) > 0.0);
    let biomes = [(60, 30), (35, 20), (50, 40)].map(|(x, y)| relief.biome(x, y));
    assert_eq!(biomes, [Biome::Desert, Biome::Marsh, Biome::Jungle].map(Some));
    assert_goes_on_exactly(world, Bot::Idle);
}

/// It is `terra map --seed 7 --years 300` with a list of names, and then a script with one of each edit to a history.
#[test]
fn format_4_opens_whole() {
    let world = World::from_save(include_bytes!("../fixtures/format-4-history.terra")).unwrap();
    let (past, city) = (world.past().unwrap(), &world.settlements()[0]);
    assert_eq!((past.year(), past.happenings().len(), past.disasters().len()), (300, 225, 9));
    assert_eq!(
        (&*city.name, city.tier, &*world.nation_of(city.id).unwrap().name),
        ("Île <&>", Tier::City, "Free Folk")
    );
    assert_eq!((world.names().unwrap().listed().len(), &*world.landmarks()[0].name), (3, "Deep"));
    assert!(world.links().iter().any(|link| link.from == city.id && link.cells.contains(&at(96, 30))));
    let then = world.in_year(100);
    assert!(then.settlements().len() < world.settlements().len() && then.land() != world.land());
    assert_eq!(world.clone().after_years(5).finish().past().unwrap().year(), 305);
    assert_goes_on_exactly(world, Bot::Idle);
}

/// They are a puzzle with one of its two powers placed, and an island that was begun with voyagers and has lost a town.
#[test]
fn format_5_opens_whole() {
    let mut puzzle = World::from_save(include_bytes!("../fixtures/format-5-puzzle.terra")).unwrap();
    assert_eq!((puzzle.level_name(), puzzle.hints().len(), puzzle.hand()[0].left), (Some("crossroads"), 2, 1));
    cast(&mut puzzle, Power::Earthquake, at(68, 42));
    play(&mut puzzle, Bot::Idle, |_| false);
    assert_eq!(puzzle.stars(), 3);

    let island = World::from_save(include_bytes!("../fixtures/format-5-island.terra")).unwrap();
    let (voyagers, stars) = (island.voyagers().unwrap(), island.star_standings());
    assert_eq!((&*voyagers.name, &*voyagers.story[0].text), ("Île <&>", "They sailed."));
    assert_eq!((&island.nations()[0].name, island.basis().is_plain()), (&voyagers.name, false));
    assert_eq!((&*stars[0].words, stars[0].holds, stars[1].progress.as_deref()), ("Keep Ys", false, Some("35 of 99")));
    assert_eq!((&*island.lessons()[0].text, island.level_view().unwrap().width), ("Ys is gone.", 40));
    assert_goes_on_exactly(island, Bot::Expert);
}

#[test]
fn the_hash_leaves_out_the_chronicle_and_the_save_s_form() {
    let world = busy_sandbox();
    let save = world.to_save();
    let mut snapshot = contents(&save);
    let sentence = snapshot.windows(11).position(|bytes| bytes == b"first boats").unwrap();
    snapshot[sentence..sentence + 11].copy_from_slice(b"first ships");
    let reworded = World::from_save(&with_contents(&save, &snapshot)).unwrap();
    assert!(reworded.chronicle()[0].text.contains("first ships"));
    assert_eq!(reworded.hash(), world.hash());
}

fn contents(save: &[u8]) -> Vec<u8> {
    let mut snapshot = Vec::new();
    flate2::read::DeflateDecoder::new(&save[24..]).read_to_end(&mut snapshot).unwrap();
    snapshot
}

/// A save of the same version, with a right checksum over other contents.
fn with_contents(save: &[u8], snapshot: &[u8]) -> Vec<u8> {
    let mut deflater = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::none());
    deflater.write_all(snapshot).unwrap();
    let body = deflater.finish().unwrap();
    let head = [&save[8..12], &(body.len() as u64).to_le_bytes()].concat();
    let sum = crc32fast::hash(&[&head[..], &body].concat());
    [&save[..8], &head, &sum.to_le_bytes(), &body].concat()
}

fn assert_open_whole(sandbox: &[u8], game: &[u8]) {
    let sandbox = World::from_save(sandbox).unwrap();
    assert_eq!((sandbox.seed(), sandbox.now(), sandbox.bounds().width, sandbox.difficulty()), (11, 263, 70, None));
    assert_eq!((&*sandbox.labels()[0].text, sandbox.laws()), ("Île <&>", &[rule("B36/S125")][..]));
    assert_eq!(
        (sandbox.active_powers().len(), sandbox.storms().len(), sandbox.guns().len(), sandbox.reefs().len()),
        (3, 1, 1, 1)
    );
    assert!(sandbox.settlements()[0].plague.is_some() && sandbox.tile(at(60, 25)).crisis == Some(Crisis::Drought));

    let game = World::from_save(game).unwrap();
    assert_eq!(
        (game.seed(), game.difficulty(), game.scenario()),
        (1, Some(Difficulty::Normal), Some(Scenario::Island))
    );
    assert!(game.count(Tier::City) >= 5 && game.finale_ticks_left().is_some() && game.guns().len() == 1);
    assert!(game.chronicle().len() > 50 && game.frames().len() > 60);
    assert_goes_on_exactly(game, Bot::Expert);
}

#[test]
fn a_cut_damaged_newer_or_foreign_file_is_named_for_what_it_is() {
    let save = busy_sandbox().to_save();
    let error = |bytes: &[u8]| World::from_save(bytes).err().unwrap();
    assert!((6..save.len()).step_by(37).all(|length| error(&save[..length]) == SaveError::Cut));
    for place in (20..save.len()).step_by(41) {
        let mut flipped = save.clone();
        flipped[place] ^= 4;
        assert!(matches!(error(&flipped), SaveError::Damaged(_)));
    }
    assert_eq!(error(&[&save[..8], &[99], &save[9..]].concat()), SaveError::Newer(99));
    assert_eq!([error(b""), error(b"\x89PNG\r\n")], [SaveError::NotASave, SaveError::NotASave]);
}

#[test]
fn wrong_contents_behind_a_right_checksum_are_refused_or_harmless() {
    let mut peoples = busy_sandbox();
    [at(45, 25), at(45, 36)].into_iter().for_each(|cell| found(&mut peoples, cell));
    peoples.apply(&Command::SetPeoples(true)).unwrap();
    run(&mut peoples, 60);
    let release_1 = include_bytes!("../fixtures/format-1-sandbox.terra").to_vec();
    let saves = [(release_1, 5), (busy_sandbox().to_save(), 6), (peoples.to_save(), 6)];
    for (save, planes) in saves {
        let snapshot = contents(&save);
        let mut refused = 0;
        // The size, and all that follows the planes of cells.
        for place in (0..120).chain((planes * 70 * 70..snapshot.len()).step_by(23)) {
            let mut wrong = snapshot.clone();
            wrong[place] = wrong[place].wrapping_add(place as u8 | 1);
            match World::from_save(&with_contents(&save, &wrong)) {
                Ok(mut world) => drop(run(&mut world, 10)),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 50);
    }
}

/// A save holds a rule as its text.
#[test]
fn any_rule_reads_back_from_its_text() {
    for bits in 0..1_u32 << 18 {
        let written = terra_world::Rule::new((bits >> 9) as u16, (bits & 511) as u16);
        assert_eq!(rule(&written.to_string()), written);
    }
}

#[test]
fn a_history_with_a_wrong_number_is_refused_or_harmless() {
    let save = include_bytes!("../fixtures/format-4-history.terra");
    let snapshot = contents(save);
    let past = snapshot.windows(7).position(|bytes| bytes == b"\"past\":").unwrap();
    let digits = (past..snapshot.len()).filter(|&place| snapshot[place].is_ascii_digit());
    let mut opened = 0;
    for place in digits.step_by(67) {
        let mut wrong = snapshot.clone();
        wrong[place] = if wrong[place] == b'9' { b'1' } else { b'9' };
        let Ok(world) = World::from_save(&with_contents(save, &wrong)) else { continue };
        opened += 1;
        assert!(world.in_year(150).past().is_some());
    }
    assert!(opened > 10);
}
