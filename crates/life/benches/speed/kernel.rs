//! Cell updates a second on one thread, where every cell is changing, beside a stepper that takes a cell at a time.

use std::time::Instant;

use terra_life::{Cells, Engine, Options, Rect, Rule, Topology, Universe, soup};

use crate::{Result, median};

const SIDE: usize = 2048;
const AREA: Rect = Rect::new(-(SIDE as i64) / 2, -(SIDE as i64) / 2, SIDE as u64, SIDE as u64);
/// Few enough for a Life soup to keep all of its tiles awake.
const GENERATIONS: u32 = 512;
const NAIVE_GENERATIONS: u32 = 4;
/// The built-in circuit, a rule given at run time, and one that also needs the correction for eight neighbours.
const RULES: [&str; 3] = ["B3/S23", "B36/S23", "B38/S238"];

pub fn report(rounds: usize) -> Result<()> {
    let cells = soup(AREA, 0.5, 0);
    let torus: Topology = format!("T{SIDE}").parse()?;
    println!("\n| Rule | Space | Billion cell updates a second | Of B3/S23's | Times the naive stepper |");
    println!("|---|---|---|---|---|");
    for (space, topology) in [("torus", torus), ("plane", Topology::UNBOUNDED)] {
        let mut conway = None;
        for rule in RULES {
            let rule = rule.parse()?;
            let naive = naive_rate(&cells, rule, torus)?;
            let rate = median((0..rounds).map(|_| engine_rate(&cells, rule, topology)).collect::<Result<_>>()?);
            let share = rate / *conway.get_or_insert(rate);
            println!("| {rule} | {space} | {:.0} | {share:.2} | {:.0} |", rate / 1e9, rate / naive);
        }
    }
    Ok(())
}

/// On the plane, only the soup's first square is counted, though the engine also steps what grows out of it.
fn engine_rate(cells: &Cells, rule: Rule, topology: Topology) -> Result<f64> {
    let options = Options::default().engine(Engine::Tiles).threads(1);
    let mut universe = Universe::new(cells.clone(), rule, topology).with_options(options);
    let start = Instant::now();
    universe.advance(GENERATIONS)?;
    Ok(rate(GENERATIONS, start))
}

/// A byte for each cell, on a torus. Its result is checked against the engine's.
fn naive_rate(cells: &Cells, rule: Rule, torus: Topology) -> Result<f64> {
    let bytes = |cells: &Cells| -> Vec<u8> {
        let grid = cells.raster(AREA.x, AREA.y, 0, SIDE as u32, SIDE as u32);
        (0..SIDE * SIDE).map(|at| grid.get((at % SIDE) as i32, (at / SIDE) as i32).into()).collect()
    };
    let first = bytes(cells);
    let start = Instant::now();
    let last = (0..NAIVE_GENERATIONS).fold(first, |now, _| naive_step(&now, rule));
    let rate = rate(NAIVE_GENERATIONS, start);
    let mut universe = Universe::new(cells.clone(), rule, torus);
    universe.advance(NAIVE_GENERATIONS)?;
    if last == bytes(universe.cells()) { Ok(rate) } else { Err(format!("the steppers disagree under {rule}").into()) }
}

fn naive_step(now: &[u8], rule: Rule) -> Vec<u8> {
    let next = |at: usize| {
        let (x, y) = (at % SIDE + SIDE, at / SIDE + SIDE);
        let row = |y: usize| (x - 1..x + 2).map(|x| now[y % SIDE * SIDE + x % SIDE]).sum::<u8>();
        u8::from(rule.next(now[at] == 1, (row(y - 1) + row(y) + row(y + 1) - now[at]).into()))
    };
    (0..now.len()).map(next).collect()
}

fn rate(generations: u32, start: Instant) -> f64 {
    f64::from(generations) * (SIDE * SIDE) as f64 / start.elapsed().as_secs_f64()
}
