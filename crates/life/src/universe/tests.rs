//! Every engine, on every instruction set, against the naive stepper.

use num_bigint::BigInt;
use proptest::prelude::*;

use super::*;
use crate::automaton::Family;
use crate::{Grid, Rect, naive};

const ENGINES: [Engine; 3] = [Engine::Tiles, Engine::HashLife, Engine::Auto];
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const ACORN: [(i64, i64); 7] = [(1, 0), (3, 1), (0, 2), (1, 2), (4, 2), (5, 2), (6, 2)];
const R_PENTOMINO: [(i64, i64); 5] = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];

fn on_plane(cells: impl IntoIterator<Item = (i64, i64)>, rule: &str, options: Options) -> Universe {
    Universe::new(Cells::from_iter(cells), rule.parse().unwrap(), Topology::UNBOUNDED).with_options(options)
}

fn soup(side: u32, rule: &str, options: Options) -> Universe {
    let cells = Cells::from_grid(&naive::soup(side, side, 3), -7, -90);
    on_plane(cells.live_cells(), rule, options)
}

fn with(engine: Engine) -> Options {
    Options::default().engine(engine)
}

/// Where a cell just outside a grid really is, as bgolly has it. Counted from the corner.
fn wrapped(kind: &str, shift: i32, (w, h): (i32, i32), (x, y): (i32, i32)) -> Option<(i32, i32)> {
    let (over_x, over_y) = (x.div_euclid(w), y.div_euclid(h));
    let (mirror_x, mirror_y) = (if over_y == 0 { x } else { w - 1 - x }, if over_x == 0 { y } else { h - 1 - y });
    let (x, y) = match kind {
        "T{w}{s},{h}" => (x + over_y * shift, y),
        "T{w},{h}{s}" => (x, y + over_x * shift),
        "K{w}*{s},{h}" => (mirror_x - i32::from(over_y != 0 && w % 2 == 0 && shift % w != 0), y),
        "K{w},{h}*{s}" => (x, mirror_y - i32::from(over_x != 0 && h % 2 == 0 && shift % h != 0)),
        "C{w},{h}" | "S{w}" if over_x != 0 && over_y != 0 => (x.clamp(0, w - 1), y.clamp(0, h - 1)),
        "C{w},{h}" => (mirror_x, mirror_y),
        "S{w}" => (y.clamp(0, h - 1), x.clamp(0, w - 1)),
        "T0,{h}" if over_x == 0 => (x, y),
        "T{w},0" if over_y == 0 => (x, y),
        _ => return None,
    };
    Some((x.rem_euclid(w), y.rem_euclid(h)))
}

/// Runs a grid of differences from the background by the literal rule, and every engine beside it.
fn check(
    start: &Universe,
    area: Rect,
    steps: &[u32],
    wrap: impl Fn(i32, i32) -> Option<(i32, i32)>,
) -> Result<(), TestCaseError> {
    let flipped = |grid: &Grid, flip: bool| Grid::from_fn(grid.width(), grid.height(), |x, y| grid.get(x, y) != flip);
    let mut background = start.background();
    let mut literal =
        flipped(&start.cells.raster(area.x, area.y, 0, area.width as u32, area.height as u32), background);
    let variants = ENGINES.iter().flat_map(|&engine| Isa::all().into_iter().map(move |isa| (engine, isa)));
    let mut universes: Vec<_> =
        variants.map(|(engine, isa)| Universe { isa, options: with(engine), ..start.clone() }).collect();
    for &generations in steps {
        for _ in 0..generations {
            let outside = |x, y| wrap(x, y).map_or(background, |(x, y)| literal.get(x, y));
            literal = naive::step(&literal, start.rule(), outside);
            background = start.rule().next(background, if background { 8 } else { 0 });
        }
        let expected = Cells::from_grid(&flipped(&literal, background), area.x, area.y);
        for universe in &mut universes {
            universe.advance(generations)?;
            prop_assert_eq!(universe.cells(), &expected, "{} on {:?}", universe.options.engine, universe.isa);
            prop_assert_eq!(universe.background(), background);
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(naive::seeded(64))]

    #[test]
    fn the_plane_equals_the_naive_stepper(
        rule in naive::any_rule(),
        (width, height, seed) in (1..70_u32, 1..70_u32, any::<u64>()),
        (x, y) in prop_oneof![(-100..100_i64, -100..100_i64), (-1_i64 << 55..1 << 55, -1_i64 << 55..1 << 55)],
        first_generation in 0..2_u32,
        steps in prop_oneof![prop::collection::vec(0..20_u32, 1..4), Just(vec![1; 6]), Just(vec![64])],
    ) {
        let cells = Cells::from_grid(&naive::soup(width, height, seed), x, y);
        let start = Universe::new(cells, rule, Topology::UNBOUNDED).with_generation(first_generation.into());
        let reach: u32 = steps.iter().sum();
        let area = Rect::new(x - i64::from(reach), y - i64::from(reach), (width + 2 * reach).into(), (height + 2 * reach).into());
        check(&start, area, &steps, |_, _| None)?;
    }

    #[test]
    fn bounded_grids_equal_the_naive_stepper(
        rule in naive::any_rule(),
        kind in prop::sample::select(vec![
            "P{w},{h}", "T{w}{s},{h}", "T{w},{h}{s}", "K{w}*{s},{h}", "K{w},{h}*{s}", "C{w},{h}", "S{w}", "T0,{h}",
            "T{w},0", "P0,{h}",
        ]),
        (width, height) in (prop_oneof![1..6_i32, 6..70_i32, Just(64)], prop_oneof![1..6_i32, 6..40_i32]),
        (shift, inset, seed) in (-3..4_i32, prop_oneof![Just(0), 0..9_i32], any::<u64>()),
        steps in prop::collection::vec(1..8_u32, 1..4),
    ) {
        let height = if kind == "S{w}" { width } else { height };
        let suffix = kind.replace("{w}", &width.to_string()).replace("{h}", &height.to_string());
        let topology: Topology = suffix.replace("{s}", &format!("{shift:+}")).parse().unwrap();
        let inner = naive::soup((width - 2 * inset).max(1) as u32, (height - 2 * inset).max(1) as u32, seed);
        let cells = Cells::from_grid(&inner, (inset - width / 2).into(), (inset - height / 2).into());
        // An infinite side is followed for as far as the pattern can reach.
        let reach = 2 * steps.iter().sum::<u32>() as i32;
        let (w, h) = (topology.width().map_or(width + reach, |_| width), topology.height().map_or(height + reach, |_| height));
        let area = Rect::new((-w / 2).into(), (-h / 2).into(), w as u64, h as u64);
        let start = Universe::new(cells.clipped(Rect::new((-width / 2).into(), (-height / 2).into(), width as u64, height as u64)), rule, topology);
        check(&start, area, &steps, |x, y| wrapped(kind, shift, (w, h), (x, y)))?;
    }
}

/// One generation of the rule as it is defined, a cell at a time. Only `area` can come alive.
fn literal_step(universe: &Universe, area: Rect) -> States {
    let occupied: Vec<_> = universe.states().iter().collect();
    let state_at = |x, y| universe.states().get(x, y);
    let next = |x: i64, y: i64| match &universe.automaton().0 {
        Family::Range(rule) => {
            let is_counted = |cell: &&(i64, i64, u8)| rule.has_neighbour((cell.0 - x) as i32, (cell.1 - y) as i32);
            rule.next(state_at(x, y) == 1, occupied.iter().filter(is_counted).count() as u32).into()
        }
        _ => {
            universe.automaton().next(std::array::from_fn(|at| state_at(x + at as i64 % 3 - 1, y + at as i64 / 3 - 1)))
        }
    };
    let rows = area.y..area.y + area.height as i64;
    rows.flat_map(|y| (area.x..area.x + area.width as i64).map(move |x| (x, y, next(x, y)))).collect()
}

#[test]
fn every_family_equals_its_definition_on_every_instruction_set() {
    let cases = [
        ("B2e3-a/S1c23-k4a", 9),
        ("B3/S2-i34q:P70,30", 9),
        ("B3/S2-i34q:P300,200", 3),
        ("B2i3-q6k/S23-a5e8", 9),
        ("B2cek3-acn4ijqr5y/S02-in3ajk4-aqtw6ci", 9),
        ("B2/S34H", 9),
        ("B2/S013V", 9),
        ("345/2/4", 9),
        ("2-a34q/2e3/5:P70,30", 9),
        ("23/3/7", 9),
        ("LifeHistory", 9),
        ("WireWorld", 9),
        ("R5,C0,M1,S34..58,B34..45,NM", 2),
        ("R9,C0,M0,S60..170,B70..150,NC", 2),
        ("R130,C0,M0,S1..700,B200..260,NM:P300,300", 1),
    ];
    for (rule, generations) in cases {
        let (automaton, grid) = crate::parse_automaton(rule, &()).unwrap();
        let cells = crate::soup(Rect::new(-35, -15, 70, 30), 0.4, 1);
        let start = Universe::of_states(cells.into(), automaton, grid);
        let area = if grid.is_bounded() { grid.rect(0) } else { Rect::new(-55, -35, 110, 70) };
        let mut literal = start.clone();
        (0..generations).for_each(|_| literal.set_states(literal_step(&literal, area)));
        assert!(!literal.states().is_empty(), "{rule}");
        for (engine, isa) in ENGINES.into_iter().flat_map(|engine| Isa::all().into_iter().map(move |isa| (engine, isa)))
        {
            let mut universe = Universe { isa, options: with(engine), ..start.clone() };
            universe.advance(generations as u32).unwrap();
            assert_eq!(universe.states(), literal.states(), "{rule} on {engine}, {isa:?}");
        }
    }
}

#[test]
fn a_pattern_that_flies_into_far_walls_is_the_same_on_every_engine() {
    for grid in ["P700,500", "P0,300", "T600,400", "K500*,300"] {
        let start = Universe::new(Cells::from_iter(R_PENTOMINO), Rule::CONWAY, grid.parse().unwrap());
        let [tiles, hashlife, auto] = ENGINES.map(|engine| {
            let mut universe = start.clone().with_options(with(engine));
            universe.advance(2501_u32).unwrap();
            universe.cells
        });
        assert!(tiles == hashlife && tiles == auto, "{grid}");
    }
}

#[test]
fn methuselahs_settle_at_their_known_populations() {
    for engine in ENGINES {
        for (cells, generations, population) in [(&R_PENTOMINO[..], 1103_u32, 116_u32), (&ACORN, 5206, 633)] {
            let mut universe = on_plane(cells.iter().copied(), "Life", with(engine));
            universe.advance(generations).unwrap();
            assert_eq!(universe.population(), population.into(), "{engine}");
        }
    }
}

#[test]
fn b0_rules_count_the_cells_that_differ_from_the_background() {
    let cases = [("Anti-Conway", [6_u32, 7, 9, 8]), ("Anti Copy", [14, 32, 42, 40]), ("B03/S23", [15, 5, 20, 10])];
    for (rule, populations) in cases {
        let mut universe = on_plane(R_PENTOMINO, rule, Options::default());
        for population in populations {
            universe.advance(1_u8).unwrap();
            assert_eq!(universe.population(), population.into(), "{rule}");
        }
    }
}

#[test]
fn a_glider_flies_past_64_bits_and_goes_on() {
    let mut universe = on_plane(GLIDER, "Life", Options::default());
    universe.advance(BigUint::from(1_u8) << 100_u32).unwrap();
    let distance = BigInt::from(1) << 98_u32;
    assert_eq!(universe.cells(), &Cells::from_iter(GLIDER).translated(distance.clone(), distance.clone()));
    universe.set_options(with(Engine::Tiles));
    universe.advance(4_u8).unwrap();
    assert_eq!(universe.bounds().unwrap().x, distance + 1);
    assert_eq!(universe.advance(BigUint::from(1_u8) << Cells::MAX_BITS), Err(StepError::TooFar));
}

#[test]
fn a_population_grows_past_64_bits() {
    let mut universe = on_plane([(0, 0)], "B1357/S02468", Options::default());
    let mut populations = vec![1_u128];
    for exponent in 0..40_u32 {
        universe.advance(1_u64 << exponent).unwrap();
        populations.push(universe.population().try_into().unwrap());
    }
    // The parity of a 3×3 block is a product of two one-dimensional rules, whose counts are Jacobsthal numbers.
    let expected: Vec<_> = (0..=40).map(|k| (((1_u128 << (k + 2)) + 1) / 3).pow(2)).collect();
    assert_eq!(populations, expected);
}

#[test]
fn a_bounded_grid_skips_its_cycles() {
    for engine in ENGINES {
        let mut universe =
            Universe::new(Cells::from_iter(GLIDER), Rule::CONWAY, "T8".parse().unwrap()).with_options(with(engine));
        universe.advance((BigUint::from(1_u8) << 100_u32) + 4_u8).unwrap();
        assert_eq!(universe.cells(), &Cells::from_iter(GLIDER).translated(1, 1), "{engine}");
    }
}

#[test]
fn a_pattern_spreads_along_a_tube() {
    for tube in ["T0,37", "T70,0", "P0,20", "P64,0"] {
        let start =
            Universe::new(soup(120, "B2/S", Options::default()).cells, "B2/S".parse().unwrap(), tube.parse().unwrap());
        let [tiles, hashlife] = [Engine::Tiles, Engine::HashLife].map(|engine| {
            let mut universe = start.clone().with_options(with(engine));
            universe.advance(400_u32).unwrap();
            universe
        });
        let bounds = tiles.bounds().unwrap();
        assert!(bounds.width.max(bounds.height) > 600_u32.into(), "{tube}");
        assert_eq!(tiles.cells(), hashlife.cells(), "{tube}");
    }
}

#[test]
fn a_large_torus_is_the_same_everywhere() {
    const SIDES: (i64, i64) = (5001, 3000);
    let wrapped = |at: i64, side: i64| (at + side / 2).rem_euclid(side) - side / 2;
    let on_corner = |cells: &Cells| -> Cells {
        cells
            .live_cells()
            .map(|(x, y)| (wrapped(x + SIDES.0 / 2, SIDES.0), wrapped(y + SIDES.1 / 2, SIDES.1)))
            .collect()
    };
    for rule in ["Life", "B2/S", "B017/S1"] {
        let mut plane = soup(100, rule, Options::default());
        let mut torus = Universe::new(on_corner(plane.cells()), plane.rule(), "T5001,3000".parse().unwrap());
        for generations in [1_u32, 200, 99] {
            plane.advance(generations).unwrap();
            torus.advance(generations).unwrap();
            assert_eq!(torus.cells(), &on_corner(plane.cells()), "{rule}");
        }
    }
}

#[test]
fn a_glider_crosses_the_seam_of_a_vast_torus() {
    let mut universe = Universe::new(Cells::from_iter(GLIDER), Rule::CONWAY, "T2000000000".parse().unwrap());
    universe.advance(8_000_000_004_u64).unwrap();
    assert_eq!(universe.cells(), &Cells::from_iter(GLIDER).translated(1, 1));
}

#[test]
fn threads_change_nothing() {
    let cases = [
        ("B34/S34", 1100, 41_u32),
        ("B3/S23", 500, 1200),
        ("B3/S2-i34q:T1100,1101", 1200, 41),
        ("B36/S23:K1000,1300*", 1400, 41),
        ("B3/S23:S1200", 1400, 41),
        ("B3/S23:T130,9000", 1100, 41),
    ];
    for (rule, side, generations) in cases {
        let (automaton, grid) = crate::parse_automaton(rule, &()).unwrap();
        let cells = Cells::from_grid(&naive::soup(side, side, 3), -i64::from(side / 2), -i64::from(side / 2));
        let start = Universe::of_states(cells.into(), automaton, grid);
        let runs = [1, 2, 5].map(|threads| {
            let mut universe = start.clone().with_options(with(Engine::Tiles).threads(threads));
            let mut stops = Vec::new();
            universe.schedule(30_u8);
            universe.work(|_| true).unwrap();
            universe.schedule(generations);
            let note = |generation: &BigUint| {
                stops.push(generation.clone());
                true
            };
            universe.work(note).unwrap();
            (universe.cells, stops)
        });
        assert!(!runs[0].0.is_empty() && runs[0] == runs[1] && runs[0] == runs[2], "{rule}");
    }
}

#[test]
fn slices_and_cancelling_lose_nothing() {
    let mut whole = soup(150, "Life", with(Engine::Tiles));
    whole.advance(4096_u32).unwrap();
    for engine in ENGINES {
        let mut universe = soup(150, "Life", with(engine));
        let mut slices = 0;
        while universe.generation() != whole.generation() {
            universe.schedule(whole.generation() - universe.generation());
            universe.work(|_| false).unwrap();
            universe.cancel();
            slices += 1;
        }
        assert!(slices > 1, "{engine}");
        assert_eq!(universe.cells(), whole.cells(), "{engine}");
    }
}

#[test]
fn edits_and_snapshots_reach_the_engine() {
    for engine in ENGINES {
        let mut universe = on_plane(GLIDER, "Life", with(engine));
        let snapshot = universe.clone();
        universe.advance(400_u32).unwrap();
        (0..3).for_each(|x| universe.set(x, 0, true));
        universe.advance(5_u8).unwrap();
        assert!(universe.cells().get(1, -1) && universe.population() == 8_u8.into());
        universe.restore(&snapshot);
        universe.advance(4_u8).unwrap();
        assert_eq!((universe.cells(), universe.generation()), (&snapshot.cells().translated(1, 1), &4_u8.into()));
    }
}

#[test]
fn collecting_garbage_changes_nothing() {
    let mut universe = on_plane(ACORN, "Life", with(Engine::HashLife).memory(400_000));
    universe.advance(1_u32 << 20).unwrap();
    let mut roomy = on_plane(ACORN, "Life", Options::default());
    roomy.advance(1_u32 << 20).unwrap();
    assert_eq!(universe.cells(), roomy.cells());
}

#[test]
fn a_leap_goes_on_through_collections() {
    let [mut cramped, mut roomy] =
        [with(Engine::HashLife).memory(1 << 20), with(Engine::Tiles)].map(|options| soup(64, "B2/S", options));
    let mut slices = 0;
    cramped.schedule(400_u32);
    cramped
        .work(|_| {
            slices += 1;
            slices < 50_000
        })
        .unwrap();
    roomy.advance(400_u32).unwrap();
    assert_eq!(cramped.cells(), roomy.cells(), "after {slices} slices");
}

#[test]
fn the_memory_cap_leaves_the_last_complete_generation() {
    const LIMIT: u64 = 200_000;
    for engine in ENGINES {
        let mut universe = soup(20, "B2/S", with(engine).memory(LIMIT));
        assert_eq!(universe.advance(1_u64 << 40), Err(StepError::Memory { limit: LIMIT }), "{engine}");
        assert!(!universe.is_busy() && universe.generation() > &20_u8.into(), "{engine}");
        let mut roomy = soup(20, "B2/S", Options::default());
        roomy.advance(universe.generation().clone()).unwrap();
        assert_eq!(universe.cells(), roomy.cells(), "{engine}");
    }
}

#[test]
fn auto_changes_its_mind_as_a_soup_settles() {
    let mut universe = soup(200, "Life", Options::default());
    universe.advance(500_u32).unwrap();
    assert_eq!(universe.engine_in_use(), Engine::Tiles);
    universe.advance(1_u64 << 40).unwrap();
    assert_eq!(universe.engine_in_use(), Engine::HashLife);
    universe.set_cells(soup(200, "Life", Options::default()).cells);
    (0..300).for_each(|_| universe.advance(1_u8).unwrap());
    assert_eq!(universe.engine_in_use(), Engine::Tiles);
}

#[test]
fn auto_places_no_bet_on_a_soup_that_is_burning_out() {
    let cells = crate::soup(Rect::new(0, 0, 1000, 1000), 0.5, 1);
    let mut universe = Universe::new(cells, Rule::CONWAY, Topology::UNBOUNDED);
    universe.schedule(100_000_u32);
    while universe.generation() < &1000_u32.into() {
        universe.work(|_| false).unwrap();
        assert_eq!(universe.engine_in_use(), Engine::Tiles);
    }
}
