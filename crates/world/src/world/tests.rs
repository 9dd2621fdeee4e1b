//! What cannot be tried through the public interface.

use crate::*;

/// Thirty generations.
const GUN_PERIOD: u64 = 240;

/// Drops a row of live cells into a gun, and counts the gliders that it fires in ten periods, after two to break in.
fn shots_after_a_hit(mut world: World) -> usize {
    let gun = Gun::behind(Glider::new(Cell::new(26, 12), Heading::SouthEast, StormKind::Flood));
    assert!(gun.water().cells().all(|cell| world.map.is_sea(cell)));
    world.sea.raise_gun(gun, &world.cx, &mut world.events);
    world.sea.add((8..20).map(|x| gun.origin.offset(x, 4)));
    let mut shots_in = |periods| {
        (0..periods * GUN_PERIOD).for_each(|_| world.tick());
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

#[test]
fn the_game_runs_with_any_figure_at_either_end_of_its_range() {
    let busy = "[[settlement]]\nx = 30\ny = 16\ntier = 'city'\n[[settlement]]\nx = 16\ny = 30\n\
                [[place]]\ndo = 'plague'\nx = 16\ny = 30\n[[place]]\ndo = 'famine'\nx = 30\ny = 18\n\
                [[place]]\ndo = 'drought'\nx = 40\ny = 30\n[[place]]\ndo = 'storm'\nx = 30\ny = 44\nrule = 'B3/S23'\n\
                [[place]]\ndo = 'glider'\nx = 4\ny = 4\nheading = 'south-east'\nstorm = 'flood'\n[[goal]]\nkind = 'siege'\n";
    let early =
        ["steward.first_omen = 1", "steward.strife_from = 1", "steward.storms_from = 1", "steward.goal_cities = 1"];
    let letter = |x, y| if Cell::new(30, 30).within(15, Cell::new(x, y)) { 'O' } else { '.' };
    let rows: String = (0..60).flat_map(|y| (0..60).map(move |x| letter(x, y)).chain(['\n'])).collect();
    let games =
        Rules::extremes().into_iter().flat_map(|line| Ruleset::ALL.iter().map(move |game| (game.name(), line.clone())));
    for (game, line) in games {
        let others = early.iter().filter(|other| other.split(' ').next() != line.split(' ').next());
        let rules: String = others.copied().chain([line.as_str()]).map(|line| format!("{line}\n")).collect();
        let text = format!("title = 'T'\ngame = '{game}'\n[land]\nrows = '''\n{rows}'''\n[rules]\n{rules}{busy}");
        let mut world = Level::read(text.as_bytes()).unwrap().start(1, Difficulty::Normal).unwrap();
        for &power in Power::ALL {
            let _ = world.apply(&Command::cast(power, Cell::new(42, 42)));
        }
        for _ in 0..300 {
            if let Some(command) = Bot::Expert.decide(&world) {
                world.apply(&command).unwrap();
            }
            world.tick();
        }
        assert!(world.score() < 100_000, "{line}");
        assert_eq!(World::from_save(&world.to_save()).unwrap().hash(), world.hash(), "{line}");
    }
}
