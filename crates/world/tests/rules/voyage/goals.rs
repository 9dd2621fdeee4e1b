//! Each kind of goal: when it is met, what it says, and where it points.

use terra_world::{Bot, Command, Crisis, Level, Loss, Outcome, Power, Rule, Spot, Tier, Tool, World};

use crate::levels::{SURVIVE, quiet_level, start};
use crate::support::*;

/// A strip of forest, fields and hills with a settlement in each, and a fourth on an islet.
fn strip(rest: &str) -> World {
    let rows = format!("{}{}{}", "80.\n".repeat(10), "5.16f16g16h8.10s\n".repeat(14), ".\n".repeat(10));
    let towns = [("Wood", 12), ("Farm", 28), ("Hill", 46), ("Isle", 64)];
    let towns = towns.map(|(name, x)| format!("[[settlement]]\nx = {x}\ny = 16\nname = '{name}'\ntier = 'village'\n"));
    let keys = "title = 'T'\ngame = 'peoples'\nsettlers = false\nrandom_waves = false";
    start(&format!("{keys}\n[land]\nrows = '''\n{rows}'''\n{}{rest}", towns.concat()))
}

#[test]
fn each_goal_is_met_only_once_what_it_asks_has_happened() {
    let (paint, erase) = (|at| Command::Paint { at, radius: Some(9) }, |at| Command::Erase { at, radius: Some(9) });
    let plague = Command::Afflict { crisis: Crisis::Plague, at: at(28, 16), radius: None };
    let famine = Command::Afflict { crisis: Crisis::Famine, at: at(20, 16), radius: Some(9) };
    let (crater, vines) = (Tool::Volcano.at(at(12, 16)), Tool::Volcano.at(at(28, 21)));
    let flood = Command::Storm { rule: Rule::CONWAY, at: at(64, 16), radius: Some(7) };
    let cases = [
        ("kind = 'land'\nx = 57\ny = 16\nradius = 2", false, paint(at(57, 16)), "Have land at the mark"),
        ("kind = 'sea'\nx = 57\ny = 16\nradius = 2", true, paint(at(57, 16)), "Have sea at the mark"),
        ("kind = 'joined'\nfrom = 'Wood'\nto = 'Isle'", false, paint(at(57, 16)), "Join Wood to Isle by land"),
        ("kind = 'apart'\nfrom = 'Wood'\nto = 'Hill'", false, erase(at(37, 16)), "Put water between Wood and Hill"),
        (
            "kind = 'linked'\nfrom = 'Isle'\nto = 'Hill'\nby = 'road'",
            false,
            paint(at(57, 16)),
            "Link Isle and Hill by road",
        ),
        ("kind = 'linked'\nfrom = 'Wood'\nto = 'Farm'", true, famine.clone(), "Link Wood and Farm"),
        ("kind = 'links'\ncount = 2\nby = 'road'", true, famine.clone(), "Have 2 roads open"),
        ("kind = 'gets'\nname = 'Farm'\ngood = 'timber'", true, famine.clone(), "Bring timber to Farm"),
        ("kind = 'goods'\nname = 'Farm'\ncount = 3", true, famine.clone(), "Give Farm 3 goods"),
        ("kind = 'makes'\nname = 'Farm'\ngood = 'wine'", false, vines.clone(), "Have Farm make wine"),
        ("kind = 'cured'\ncrisis = 'famine'", true, famine, "End the famine"),
        ("kind = 'cured'\ncrisis = 'plague'", true, plague.clone(), "End the plague"),
        ("kind = 'fed'\npercent = 900", true, erase(at(37, 16)), "Grow 900% of the food that is needed"),
        (
            "kind = 'grown'\nname = 'Hill'\ntier = 'town'",
            false,
            Command::SetTier { at: at(46, 16), tier: Tier::City },
            "Make Hill a town",
        ),
        ("kind = 'peoples'\ncount = 1", false, Command::FormPeople { at: at(46, 16) }, "Have a people"),
        ("kind = 'shore'\nname = 'Isle'", true, paint(at(64, 16)), "Give Isle a sound shore"),
        ("kind = 'storms'\nmost = 0", true, flood, "Let no storm open"),
        ("kind = 'unharmed'\nname = 'Farm'", true, plague, "Keep Farm unharmed"),
        ("kind = 'no-fall'", true, crater.clone(), "Let no settlement shrink"),
        ("kind = 'no-ruin'\nname = 'Wood'", true, crater, "Do not lose Wood"),
        ("kind = 'within'\ntime = '0:02'", true, vines, "Win by 0:02"),
    ];
    for (goal, holds_at_first, deed, words) in cases {
        let mut world = strip(&format!("{SURVIVE}[[star]]\n{goal}"));
        let before = world.star_standings().remove(0);
        world.apply_freely(&deed).unwrap();
        run(&mut world, 240);
        let after = world.star_standings().remove(0);
        assert_eq!((before.holds, after.holds, &*before.words), (holds_at_first, !holds_at_first, words));
        assert_eq!([before.shortfall.is_none(), after.shortfall.is_none()], [before.holds, after.holds]);
    }
}

#[test]
fn a_standing_has_its_author_s_words_its_progress_and_its_places() {
    let stars = "[[star]]\nkind = 'kin'\nfrom = 'Wood'\nto = 'Hill'\ntext = 'Unite <them>'\n\
                 [[star]]\nkind = 'peoples'\ncount = 1\nsize = 5\n[rules]\nkinship.time = 120\nkinship.near = 30\n";
    let mut world = strip(&format!("[[goal]]\nkind = 'settlements'\ncount = 7\n{stars}"));
    let kin = world.star_standings().remove(0);
    assert_eq!((&*kin.words, kin.holds), ("Unite <them>", false));
    assert_eq!(kin.spots, [12, 46].map(|x| Spot { at: at(x, 16), radius: 0 }));
    run(&mut world, 300);
    let progress =
        [world.goal_standings(), world.star_standings()].concat().into_iter().map(|one| (one.holds, one.progress));
    let expected = [(false, Some("4 of 7".into())), (true, None), (false, Some("3 of 5".into()))];
    assert_eq!(Vec::from_iter(progress), expected);
}

#[test]
fn calm_counts_the_waves_that_are_still_to_come() {
    let wave = |tick| format!("[[wave]]\ntick = {tick}\ndo = 'famine'\nx = 30\ny = 30\n");
    let mut world = start(&quiet_level("", &format!("{}{}[[goal]]\nkind = 'calm'", wave(100), wave(600))));
    let progress = [50, 100, 500].map(|ticks| {
        run(&mut world, ticks);
        world.goal_standings().remove(0).progress
    });
    assert_eq!(progress, [Some("2 to come".into()), Some("1 to come".into()), None]);
}

#[test]
fn stars_count_what_the_player_used_and_only_on_a_win() {
    let rest = "[[wave]]\ntick = 5\ndo = 'tsunami'\nx = 9\ny = 9\n[[goal]]\nkind = 'survive'\nuntil = 60\n\
                [[star]]\nkind = 'powers'\nmost = 1\ntool = 'reef'\n[[star]]\nkind = 'energy'\nmost = 36\n";
    let stars = |powers: &[Power]| {
        let mut world = start(&quiet_level("", rest));
        (0..).zip(powers).for_each(|(index, &power)| cast(&mut world, power, at(3 + 9 * index, 3)));
        world = World::from_save(&world.to_save()).unwrap();
        assert_eq!(world.stars(), 0);
        play(&mut world, Bot::Idle, |_| false);
        world.stars()
    };
    use Power::{Reef, Tsunami};
    assert_eq!([&[Reef][..], &[Reef, Reef], &[Reef, Tsunami], &[Reef, Reef, Tsunami]].map(stars), [3, 2, 2, 1]);
}

#[test]
fn an_island_is_lost_as_soon_as_a_goal_cannot_be_met() {
    let mut world = strip(&format!("{SURVIVE}[[goal]]\nkind = 'no-ruin'"));
    cast(&mut world, Power::Volcano, at(46, 16));
    world.tick();
    assert_eq!(world.outcome(), Some(Outcome::Lost(Loss::GoalMissed)));
    assert_eq!(
        (world.failure().unwrap(), world.goal_standings()[1].spots[0].at),
        ("Hill fell into ruin.".into(), at(46, 16))
    );
}

#[test]
fn an_earthquake_breaks_a_pass_through_mountains_however_they_were_made() {
    let planted = "[[place]]\ndo = 'plant'\nbiome = 'mountains'\nx = 25\ny = 12\nradius = 7\n";
    for (row, place) in [("5.17g6m17g5.\n", ""), ("5.40g5.\n", planted)] {
        let rows = format!("{}{}{}", "50.\n".repeat(8), row.repeat(9), ".\n".repeat(8));
        let towns = "[[settlement]]\nx = 14\ny = 12\n[[settlement]]\nx = 36\ny = 12\n";
        let land = format!("[land]\nrows = '''\n{rows}'''\n[rules]\ntrade.water_reach = 0\n");
        let mut world =
            start(&format!("title = 'T'\ngame = 'peoples'\nsettlers = false\n{land}{towns}{place}{SURVIVE}"));
        assert!(world.links().is_empty());
        cast(&mut world, Power::Earthquake, at(20, 13));
        run(&mut world, 200);
        assert_eq!(world.links().len(), 1, "{row}");
    }
}

#[test]
fn a_wrong_goal_hand_lesson_or_patch_names_its_line_and_the_cause() {
    let cases = [
        ("[[star]]\nkind = 'calm'\n[[star]]\nkind = 'calm'\n[[star]]\nkind = 'calm'", 10, "at most 2 [[star]]"),
        ("[[star]]\nkind = 'no-ruin'\nname = 'Ys'", 6, "no [[settlement]] is named \"Ys\""),
        ("[[star]]\nkind = 'links'\ncount = 1", 6, "game = \"peoples\""),
        ("[[star]]\nkind = 'calm'\ntext = ''", 6, "one line of 1 to 200"),
        ("[[star]]\nkind = 'within'\ntime = '26:00'", 6, "over by then"),
        ("[hand]\nmeteor = 1", 7, "unknown variant `meteor`"),
        ("[hand]\nreef = 0", 6, "from 1 to 99"),
        ("[hand]\nreef = 1\n[rules]\nsteward.time_limit = '1:01'", 9, "at most 1:00"),
        ("[[lesson]]\ntext = 'Hi'\non = 'rain'", 8, "unknown variant `rain`"),
        ("[[lesson]]\ntext = 'Hi'\nx = 3", 6, "both x and y"),
        ("[[patch]]\nkind = 'soil'\nrows = 'O'", 6, "soil needs a fertility"),
        ("[[patch]]\nkind = 'life'\nx = 2147483647\nrows = 'OO'", 6, "off the map"),
        ("[[patch]]\nkind = 'life'\nrows = '99999999999O'", 8, "too large"),
        ("[[patch]]\nkind = 'life'\nrows = 'O3'", 8, "ends in a number"),
        ("[[life]]\nkind = 'gun'\nx = -4\ny = 0", 6, "off the map"),
        ("[solution]\nmoves = [\n{ do = 'reef', x = 1, y = 1 }]", 8, "needs a \"tick\""),
        ("soil = [9, 3]", 6, "poorest, richest"),
    ];
    for (rest, line, cause) in cases {
        let text = format!("title = 'T'\n[[goal]]\nkind = 'calm'\n[land]\nsource = 'sea'\n{rest}");
        let error = Level::read(text.as_bytes()).err().unwrap();
        assert!(error.line == Some(line) && error.cause.contains(cause), "{rest}: {error}");
    }
    let error = |text: &str| Level::read(text.as_bytes()).err().unwrap().cause;
    assert!(error(&quiet_level("view = [50, 0, 11, 5]", SURVIVE)).contains("inside the map's 60×60"));
    assert!(error(&quiet_level("", "[[goal]]\nkind = 'no-ruin'")).contains("all met at the start"));
    assert!(error(&quiet_level("", &SURVIVE.repeat(21))).contains("at most 20 goals"));
    let whole = format!("[[patch]]\nkind = 'life'\nrows = '''\n{}'''\n", "60O\n".repeat(60));
    assert!(error(&quiet_level("", &(whole.repeat(5) + SURVIVE))).contains("4 times over"));
    let teeming = format!("[[patch]]\nkind = 'life'\nrows = '''\n{}'''\n", "400O\n".repeat(251));
    let text = format!("title = 'T'\n[land]\nsource = 'sea'\nsize = [400, 400]\n{teeming}{SURVIVE}");
    assert!(error(&text).contains("at most 100000 live cells"));
}
