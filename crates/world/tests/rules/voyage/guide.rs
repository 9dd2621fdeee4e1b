//! Lessons, a level's own seed, and the people that sails on.

use terra_world::{Banner, Bot, Chapter, Command, Difficulty, Good, Level, Tool, Voyagers, World};

use super::play::Game;
use crate::levels::{SURVIVE, quiet_level, start};
use crate::support::*;

#[test]
fn each_lesson_is_given_once_when_it_is_due_and_changes_nothing() {
    let waves =
        "[[wave]]\ntick = 400\ndo = 'drought'\nx = 30\ny = 30\n[[wave]]\ntick = 800\ndo = 'drought'\nx = 20\ny = 30\n";
    let lessons = "[[lesson]]\ntext = 'Again'\non = 'drought'\ntick = 450\n[[lesson]]\ntext = 'Dry'\non = 'drought'\n\
                   tool = 'tsunami'\n[[lesson]]\ntext = 'Never'\non = 'gun'\n[[lesson]]\ntext = 'Later'\ntick = 200\n\
                   x = 1\ny = 2\n[[lesson]]\ntext = 'Hello'\n";
    let [mut taught, mut untaught] =
        [lessons, ""].map(|lessons| start(&quiet_level("", &format!("{waves}{lessons}{SURVIVE}"))));
    run(&mut taught, 150);
    taught = World::from_save(&taught.to_save()).unwrap();
    run(&mut taught, 850);
    let given: Vec<_> = taught.lessons().iter().map(|one| (&*one.text, one.since, one.at, one.tool)).collect();
    let expected = [
        ("Hello", 0, None, None),
        ("Dry", 100, Some(at(30, 30)), Some(Tool::Tsunami)),
        ("Later", 200, Some(at(1, 2)), None),
        ("Again", 500, Some(at(20, 30)), None),
    ];
    assert_eq!(given, expected);
    run(&mut untaught, 1_000);
    assert_eq!(taught.hash(), untaught.hash());
}

const TWO_PEOPLES: &str = "title = 'Kin'\ngame = 'peoples'\nseed = 7\n[land]\nsource = 'island'\n\
                           [rules]\nkinship.time = 300\nlandings.wait = 60\nlandings.wait_each = 0\n\
                           [[goal]]\nkind = 'peoples'\ncount = 2\n[[goal]]\nkind = 'survive'\nuntil = '1:00'";

#[test]
fn a_level_s_own_seed_keeps_its_ground_in_every_game() {
    let level = Level::read(TWO_PEOPLES.as_bytes()).unwrap();
    let (own, other) = (level.begin(None).unwrap(), level.start(8, Difficulty::Normal).unwrap());
    let other = World::from_save(&other.to_save()).unwrap();
    assert_eq!((own.seed(), other.seed()), (7, 8));
    assert!(own.bounds().cells().all(|cell| own.tile(cell) == other.tile(cell)));
    assert!(own.relief().finish() == other.relief().finish());
}

#[test]
fn voyagers_give_the_first_people_its_name_and_banner_and_change_nothing_else() {
    let level = Level::read(TWO_PEOPLES.as_bytes()).unwrap();
    let plain = Game::by_bot(&level.begin(None).unwrap(), Bot::Expert);
    let first = &plain.end.nations()[0];
    assert!(
        plain.moves.iter().any(|(_, one)| matches!(one, Command::Custom { people, .. } if **people == *first.name))
    );

    let story = vec![Chapter { title: "Before".into(), text: "They sailed.".into() }];
    let voyagers =
        Voyagers { name: "Île Folk".into(), banner: Banner { colour: 5, pattern: 2, emblem: Good::Wine }, story };
    let start = World::from_save(&level.begin(Some(&voyagers)).unwrap().to_save()).unwrap();
    let carried = Game::replay(&start, &plain.moves);
    let theirs = &carried.end.nations()[0];
    assert_eq!((&theirs.name, theirs.banner, theirs.custom), (&voyagers.name, voyagers.banner, first.custom));
    assert!(carried.moves == plain.moves && carried.end.now() == plain.end.now());
    assert_eq!((carried.end.settlements(), carried.end.links()), (plain.end.settlements(), plain.end.links()));

    let sailing = carried.end.sailing_on().unwrap();
    assert_eq!((&sailing.name, sailing.story.len(), &*sailing.story[1].title), (&voyagers.name, 2, "Kin"));
    let custom = first.custom.unwrap().title().to_lowercase();
    assert!(sailing.story[1].text.starts_with("The Île Folk ") && sailing.story[1].text.contains(&custom));
    let again = Game::replay(&level.begin(Some(&sailing)).unwrap(), &plain.moves);
    assert_eq!((again.end.sailing_on(), start.sailing_on()), (Some(sailing), None));
}

#[test]
fn a_win_in_classic_gathers_a_people_around_its_greatest_settlement() {
    let rest = "[[settlement]]\nx = 30\ny = 44\n[[settlement]]\nx = 30\ny = 16\nname = 'Kallos'\ntier = 'town'\n\
                [[goal]]\nkind = 'survive'\nuntil = 5";
    let voyagers = Game::by_bot(&start(&quiet_level("", rest)), Bot::Idle).end.sailing_on().unwrap();
    assert!(voyagers.name.starts_with("Kall"));
    assert_eq!(*voyagers.story[0].text, format!("The {} made Kallos a town and kept 2 settlements.", voyagers.name));
}
