use terra_life::{
    Automaton, Behaviour, Cells, Expansion, Explanation, Kind, Rect, Rule, Topology, Transition, Universe, explain,
    explore, identify, soup,
};

use crate::{R_PENTOMINO, TEN_CELLS, after, entry, listed, under, universe};

const SPACE_RAKE: &str = "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$\
    11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!";

fn explained(universe: &Universe) -> Explanation {
    explain(universe, 4096).finish().unwrap()
}

#[test]
fn well_known_objects_have_their_published_figures() {
    let cases = [
        ("xs4_33", 0.0, Some(0.0), 1),
        ("xp2_7", 4.0, Some(0.8), 1),
        ("xp2_7e", 8.0, Some(0.8), 2),
        ("xp2_318c", 2.0, Some(0.25), 2),
        ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", 42.67, Some(0.73), 3),
        ("xp15_4r4z4r4", 22.4, Some(1.0), 15),
        ("xq4_153", 4.0, None, 2),
        ("xq4_6frc", 11.0, None, 2),
    ];
    let rounded = |figure: f64| (figure * 100.0).round() / 100.0;
    for (code, heat, volatility, modulus) in cases {
        let found = explained(&universe(code));
        assert_eq!(found.behaviour(), None);
        let measures = found.measures.unwrap();
        assert_eq!(
            (rounded(measures.heat), measures.volatility.map(rounded), measures.modulus),
            (heat, volatility, modulus)
        );
    }
    let ranges = [
        ("xs4_33", "B/S3a", "B1e2-a345678/S012345678"),
        ("xp2_7", "B3i/S2i", "B2-a345678/S01c2345678"),
        ("xq4_153", "B3aijn/S2ae3jnr", "B2ikn34-r5-n678/S0234-k5678"),
    ];
    for (code, least, greatest) in ranges {
        let range = explained(&universe(code)).measures.unwrap().rule_range.unwrap();
        assert_eq!((range.0.to_string(), range.1.to_string()), (least.into(), greatest.into()));
    }
}

#[test]
fn a_transition_is_needed_exactly_when_switching_it_changes_the_pattern() {
    let across_four_leaves = universe("#CXRLE Pos=-2,-1\nbo2bo$o$o3bo$4o!");
    let patterns = [
        across_four_leaves,
        universe("xp8_gk2gb3z11"),
        entry("Gosper glider gun"),
        under("/2/3", "2A$2B!"),
        under("B2/S34H", "2o$2o!"),
        under("B0123478/S01234678", "bo$2bo$3o!"),
        under("B017/S01", "2o$2o!"),
    ];
    for pattern in patterns {
        let rule = pattern.automaton().clone();
        let found = explore(&pattern, 4096).finish().unwrap();
        let range = found.explanation.measures.and_then(|measures| measures.rule_range);
        for transition in Transition::all(&rule) {
            let Ok(other_rule) = transition.switched_in(&rule) else { continue };
            let (mut old, mut new) = (pattern.clone(), pattern.clone());
            new.set_automaton(other_rule, Topology::UNBOUNDED);
            let is_changed = (0..64).any(|_| {
                let differs = old.states() != new.states() || old.background() != new.background();
                old.advance(1_u8).and_then(|()| new.advance(1_u8)).unwrap();
                differs
            });
            assert_eq!(found.needed.contains(&transition), is_changed, "{transition} in {rule}");
            if let Some((least, greatest)) = range.as_ref().filter(|_| found.explanation.identity.after == 0) {
                assert_eq!(transition.is_in(least) == transition.is_in(greatest), is_changed, "{transition} in {rule}");
            }
        }
    }
}

#[test]
fn guns_puffers_and_rakes_are_told_apart() {
    let cases = [
        (entry("Gosper glider gun"), "gun of period 30, making 1 × glider"),
        (entry("Simkin glider gun"), "gun of period 120, making 1 × glider"),
        (universe(SPACE_RAKE), "rake of period 20 at c/2 orthogonal, making 1 × glider"),
        (universe(TEN_CELLS), "puffer of period 288 at c/12 diagonal, making 8 × block"),
    ];
    for (pattern, sentence) in cases {
        let found = explained(&pattern);
        assert_eq!((found.identity.kind, found.to_string()), (Kind::Unknown, sentence.into()));
    }
}

#[test]
fn growth_that_is_no_gun_s_is_told_by_its_pace() {
    // Each generation, one cell is added at the end of a line.
    let stretched = under("W16", "o!");
    let cases = [
        (entry("Gosper glider gun"), Some(Expansion::Linear)),
        (stretched, Some(Expansion::Linear)),
        (under("B12345678/S012345678", "o!"), Some(Expansion::Quadratic)),
        (entry("Acorn"), None),
        (universe("xq4_153"), None),
    ];
    for (pattern, expansion) in cases {
        assert_eq!(explain(&pattern, 1024).finish().unwrap().expansion, expansion, "{}", pattern.automaton());
    }
}

#[test]
fn the_code_of_a_long_period_is_the_least_of_all_its_phases() {
    let mut oscillator = universe("xp15_4r4z4r4");
    let neighbours = [("xp8_gk2gb3z11", 70, 9), ("xp2_7e", 3, 47)];
    for (code, right, down) in neighbours {
        oscillator.set_cells(oscillator.cells().union(&universe(code).cells().translated(right, down)));
    }
    let code = identify(&oscillator, 200).unwrap().apgcode.unwrap();
    assert!(code.starts_with("xp120_"), "{code}");
    for generations in (7..120).step_by(13) {
        let mut other = oscillator.clone();
        other.set_cells(after(&oscillator, generations).occupied().live_cells().map(|(x, y)| (-y, x)).collect());
        assert_eq!(identify(&other, 200).unwrap().apgcode.as_ref(), Some(&code));
    }
}

#[test]
fn a_gun_is_no_gun_if_its_gliders_are_eaten_far_away() {
    let gun = entry("Gosper glider gun");
    let eater = entry("Gun and eater").cells().without(gun.cells());
    let mut far = gun.clone();
    far.set_cells(gun.cells().union(&eater.translated(600, 600)));
    let found = explained(&far);
    assert_eq!((found.identity.period, found.behaviour()), (Some(30), Some(Behaviour::Settles)));
    assert!(found.identity.after > 2400);
}

#[test]
fn what_settles_without_repeating_has_a_lifespan_and_a_census() {
    let r = explained(&universe(R_PENTOMINO));
    assert_eq!((r.identity.kind, r.behaviour(), r.lifespan()), (Kind::Unknown, Some(Behaviour::Settles), Some(1103)));
    let pair = explained(&universe("3o5$9bo$10bo$8b3o!"));
    assert_eq!((pair.lifespan(), listed(&pair.census.unwrap().counts)), (Some(0), "1 × blinker, 1 × glider".into()));
    let t_tetromino = explained(&universe("3o$bo!"));
    assert_eq!((t_tetromino.lifespan(), listed(&t_tetromino.census.unwrap().counts)), (Some(9), "4 × blinker".into()));
    assert_eq!(explained(&entry("Acorn")).behaviour(), None);
}

#[test]
fn a_repeat_is_found_exactly_when_looking_at_every_generation_finds_it() {
    for (rule, grid) in [("B3/S23", "T7,6"), ("B35/S234", "T5,5"), ("B013/S2", "P5,4"), ("23/3/4", "T8,8")] {
        let (rule, grid): (Automaton, Topology) = (rule.parse().unwrap(), grid.parse().unwrap());
        for seed in 0..25 {
            let start = Universe::of_states(soup(Rect::new(-4, -4, 8, 8), 0.4, seed).into(), rule.clone(), grid);
            let (mut seen, mut now) = (Vec::new(), start.clone());
            let first = loop {
                let shown = (now.states().clone(), now.background());
                if let Some(first) = seen.iter().position(|earlier| *earlier == shown) {
                    break first as u64;
                }
                seen.push(shown);
                now.advance(1_u8).unwrap();
            };
            let complete = seen.len() as u64;
            let found = identify(&start, complete).unwrap();
            assert_eq!(found.after, first, "{rule}, seed {seed}");
            if !after(&start, first).is_empty() {
                assert_eq!(found.period, Some(complete - first));
                assert_eq!(identify(&start, complete - 1).unwrap().kind, Kind::Unknown);
            }
        }
    }
}

#[test]
fn a_ship_of_twenty_million_cells_is_identified() {
    let mut fleet = Cells::from_iter([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    for doubling in 0..11 {
        fleet = fleet.union(&fleet.translated(8 << doubling, 0));
        fleet = fleet.union(&fleet.translated(0, 8 << doubling));
    }
    assert_eq!(fleet.population(), (5_u32 << 22).into());
    let found = identify(&Universe::new(fleet, Rule::CONWAY, Topology::UNBOUNDED), 4096).unwrap();
    assert_eq!(found.to_string(), "spaceship of period 4, moving (1, 1) at c/4 diagonal: ov_q4");
}

#[test]
fn a_code_of_many_states_reads_back_as_its_object() {
    for (rule, body) in [("/2/3", "2A$2B!"), ("345/2/4", "2A$2B$2C!"), ("/2/9", "2A$2B$2C$2D$2E$2F$2G$2H!")] {
        let code = identify(&under(rule, body), 10).unwrap().apgcode.unwrap();
        let again = identify(&universe(&format!("#R {rule}\n{code}")), 10).unwrap();
        assert_eq!((again.kind, again.after, again.apgcode), (Kind::Spaceship, 0, Some(code.clone())));
        assert!(terra_life::format::read(code.as_bytes()).err().unwrap().to_string().contains("give its rule"));
    }
}
