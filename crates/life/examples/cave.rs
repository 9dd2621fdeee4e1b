//! Prints a cave: `cargo run -p terra-life --example cave -- SEED`.
//!
//! Rock is alive. Under the majority vote, B5678/S45678, a few generations turn noise into chambers and passages.

use std::num::ParseIntError;

use terra_life::{Edge, Grid, Rect, Rule, soup};

const WIDTH: u32 = 78;
const HEIGHT: u32 = 30;
const ROCK: f64 = 0.45;
const GENERATIONS: u32 = 5;

fn main() -> Result<(), ParseIntError> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse())?;
    let rock = cave(seed);
    for y in 0..HEIGHT as i32 {
        println!("{}", (0..WIDTH as i32).map(|x| if rock.get(x, y) { '#' } else { ' ' }).collect::<String>());
    }
    Ok(())
}

fn cave(seed: u64) -> Grid {
    let noise = soup(Rect::new(0, 0, WIDTH.into(), HEIGHT.into()), ROCK, seed);
    let mut rock = noise.raster(0, 0, 0, WIDTH, HEIGHT);
    for _ in 0..GENERATIONS {
        // With rock all around, the walls close in at the edges.
        rock.step(Rule::TERRAIN, Edge::Alive);
    }
    rock
}

#[test]
fn a_cave_has_room_and_smooth_walls() {
    for seed in 0..20 {
        let rock = cave(seed);
        let share = rock.population() as f64 / f64::from(WIDTH * HEIGHT);
        assert!((0.25..0.65).contains(&share), "{share} of cave {seed} is rock");
        // In noise, half of all cells differ from the next.
        let walls = rock.live_cells().filter(|&(x, y)| !rock.get(x + 1, y)).count();
        assert!(walls < (WIDTH * HEIGHT / 12) as usize, "cave {seed} has {walls} east walls");
    }
}
