//! Every family on every engine, against a stepper that takes one cell at a time.

use terra_life::{
    Automaton, BigUint, Engine, Options, Rect, States, StepError, Topology, Universe, identify, parse_automaton,
};

use crate::random::{Dice, Family, Sample};

const CASES: u64 = 24;
const GRIDS: [&str; 8] = ["", "", "", "P23,17", "T23,17", "T23+4,17", "K23*,17", "S17"];

/// A literal rectangle of cells, in which a live background is really there.
struct Naive {
    area: Rect,
    cells: Vec<u8>,
    background: u8,
}

impl Naive {
    fn get(&self, grid: &str, x: i32, y: i32) -> u8 {
        let (width, height) = (self.area.width as i32, self.area.height as i32);
        let (over_x, over_y) = (x.div_euclid(width), y.div_euclid(height));
        let (x, y) = match grid {
            _ if (over_x, over_y) == (0, 0) => (x, y),
            "T23,17" => (x, y),
            "T23+4,17" => (x + 4 * over_y, y),
            "K23*,17" => (if over_y == 0 { x } else { width - 1 - x }, y),
            "S17" if over_x != 0 && over_y != 0 => (x.clamp(0, width - 1), y.clamp(0, height - 1)),
            "S17" => (y.clamp(0, height - 1), x.clamp(0, width - 1)),
            _ => return self.background,
        };
        self.cells[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize]
    }

    fn step(&mut self, sample: &Sample, grid: &str) {
        let width = self.area.width as i32;
        let next = |at: i32| (sample.next)(&|dx, dy| self.get(grid, at % width + dx, at / width + dy));
        self.cells = (0..self.cells.len() as i32).map(next).collect();
        self.background = (sample.next)(&|_, _| self.background);
    }

    fn states(&self) -> States {
        let (Rect { x, y, .. }, width) = (self.area, self.area.width as i64);
        (0..).zip(&self.cells).map(|(at, state)| (x + at % width, y + at / width, state ^ self.background)).collect()
    }
}

fn equals_the_naive_stepper(family: Family) {
    for seed in 0..CASES {
        let mut dice = Dice::new(seed);
        let sample = dice.sample(family);
        let automaton = sample.automaton();
        let grid = dice.pick(&GRIDS[..if family == Family::Range { 5 } else { 8 }]);
        let topology: Topology = grid.parse().unwrap();
        let steps = [1 + dice.below(4), 1 + dice.below(if family == Family::Range { 3 } else { 9 })];
        let reach = sample.range as u64 * (steps[0] + steps[1]) as u64;
        let (filled, area) = match (topology.left(), topology.top(), topology.width(), topology.height()) {
            (Some(x), Some(y), Some(width), Some(height)) => [Rect::new(x, y, width.into(), height.into()); 2].into(),
            _ => {
                let far = dice.pick(&[0, 0, 1 << 50]);
                let [x, y] = [far, -far].map(|at| at + dice.below(120) as i64 - 80);
                let [width, height] = [70, 30].map(|most| 1 + dice.below(most) as u64);
                let grown = Rect::new(x - reach as i64, y - reach as i64, width + 2 * reach, height + 2 * reach);
                (Rect::new(x, y, width, height), grown)
            }
        };
        let start = Universe::of_states(dice.soup(filled, automaton.states()), automaton, topology);
        let start = start.with_generation(dice.below(2).into());
        let background = u8::from(start.background());
        let cells = start.states().raster(area.x, area.y, 0, area.width as u32, area.height as u32);
        let mut naive = Naive { area, cells: cells.iter().map(|state| state ^ background).collect(), background };
        let mut universes = [Engine::Tiles, Engine::HashLife, Engine::Auto]
            .map(|engine| (engine, start.clone().with_options(Options::default().engine(engine))));
        for generations in steps {
            (0..generations).for_each(|_| naive.step(&sample, grid));
            for (engine, universe) in &mut universes {
                universe.advance(generations).unwrap();
                let case = format!("seed {seed} on {engine}, grid {grid}: {}", sample.text);
                assert_eq!(universe.states(), &naive.states(), "{case}");
                assert_eq!(u8::from(universe.background()), naive.background, "{case}");
            }
        }
    }
}

#[test]
fn hensel() {
    equals_the_naive_stepper(Family::Hensel);
}

#[test]
fn map() {
    equals_the_naive_stepper(Family::Map);
}

#[test]
fn hexagonal_and_von_neumann() {
    equals_the_naive_stepper(Family::OtherLattice);
}

#[test]
fn wolfram() {
    equals_the_naive_stepper(Family::Wolfram);
}

#[test]
fn generations() {
    equals_the_naive_stepper(Family::Generations);
}

#[test]
fn history() {
    equals_the_naive_stepper(Family::History);
}

#[test]
fn larger_than_life() {
    equals_the_naive_stepper(Family::Range);
}

#[test]
fn tables() {
    equals_the_naive_stepper(Family::Table);
}

#[test]
fn trees() {
    equals_the_naive_stepper(Family::Tree);
}

fn universe(rule: &str, cells: impl IntoIterator<Item = (i64, i64, u8)>) -> Universe {
    let (automaton, grid) = parse_automaton(rule, &()).unwrap();
    Universe::of_states(States::from_iter(cells), automaton, grid)
}

fn glider(state: u8) -> [(i64, i64, u8); 5] {
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| (x, y, state))
}

#[test]
fn a_super_glider_keeps_its_colour_and_leaves_its_own_trail() {
    for (state, trail) in [(1, 2), (9, 10), (11, 12), (13, 0), (25, 0)] {
        let mut flown = universe("LifeSuper", glider(state));
        flown.advance(40_u8).unwrap();
        let ship = States::from_iter(glider(state)).translated(10, 10);
        assert_eq!(flown.states().in_state(state), ship.occupied());
        assert_eq!(flown.states().get(5, 6), trail);
    }
}

#[test]
fn long_runs_agree_between_engines_and_on_threads() {
    for (rule, side, generations) in
        [("345/2/4", 40, 300), ("LifeHistory", 60, 3000), ("tlife", 60, 3000), ("WireWorld", 900, 9)]
    {
        let automaton: Automaton = rule.parse().unwrap();
        let soup = Dice::new(1).soup(Rect::new(-9, -9, side, side), automaton.states().min(6));
        let start = Universe::of_states(soup, automaton, Topology::UNBOUNDED);
        let runs = [(Engine::Tiles, 1), (Engine::Tiles, 3), (Engine::HashLife, 1), (Engine::Auto, 1)].map(
            |(engine, threads)| {
                let mut universe = start.clone().with_options(Options::default().engine(engine).threads(threads));
                universe.advance(generations as u32).unwrap();
                universe.states().clone()
            },
        );
        assert!(!runs[0].is_empty() && runs.iter().all(|run| *run == runs[0]), "{rule}");
    }
}

#[test]
fn a_ship_of_three_states_flies_past_64_bits() {
    let ship = [(0, 0, 2), (1, 0, 1), (0, 1, 2), (1, 1, 1)];
    let mut brain = universe("Brian's Brain", ship);
    let identity = identify(&brain, 10).unwrap();
    assert_eq!((identity.period, identity.shift, identity.apgcode.as_deref()), (Some(1), (1, 0), Some("xq1_03_3")));
    brain.advance(BigUint::from(1_u8) << 70_u8).unwrap();
    assert_eq!(brain.states(), &States::from_iter(ship).translated(1_i128 << 70, 0));
}

#[test]
fn larger_than_life_with_b0_equals_the_same_small_rule() {
    for (wide, narrow) in [("R1,C0,S2-3,B0,3", "B03/S23"), ("R1,C0,S0-4,6-8,B0-4,7-8", "AntiLife")] {
        let [wide, narrow] = [wide, narrow].map(|rule| {
            let mut universe = universe(rule, glider(1));
            universe.advance(7_u8).unwrap();
            (universe.states().clone(), universe.background())
        });
        assert_eq!(wide, narrow);
    }
}

#[test]
fn larger_than_life_stops_at_the_memory_cap_and_on_a_grid_that_it_cannot_run() {
    let mut growing = universe("R9,C0,S0-360,B1-360", glider(1)).with_options(Options::default().memory(100_000));
    assert_eq!(growing.advance(1000_u32), Err(StepError::Memory { limit: 100_000 }));
    assert_eq!(growing.bounds().unwrap().width, growing.generation() * 18_u8 + 3_u8);
    growing.set_automaton(growing.automaton().clone(), "K50".parse().unwrap());
    assert_eq!(growing.advance(1_u8), Err(StepError::Grid));
}

#[test]
fn a_change_of_rule_keeps_what_is_alive() {
    let row = |universe: &Universe| (0..6).map(|x| universe.states().get(x, 0)).collect::<Vec<_>>();
    let marked = universe("LifeSuper", (0..).zip([1, 2, 3, 4, 13, 14]).map(|(x, state)| (x, 0, state)));
    for (rule, expected) in [("Life", [1, 0, 1, 0, 1, 0]), ("LifeHistory", [1, 2, 3, 4, 1, 0])] {
        let mut changed = marked.clone();
        changed.set_automaton(rule.parse().unwrap(), Topology::UNBOUNDED);
        assert_eq!(row(&changed), expected, "{rule}");
    }
    let mut fading = universe("/2/9", (0..6).map(|x| (x, 0, x as u8 + 1)));
    fading.set_automaton("/2/4".parse().unwrap(), Topology::UNBOUNDED);
    assert_eq!(row(&fading), [1, 2, 3, 3, 3, 3]);
}
