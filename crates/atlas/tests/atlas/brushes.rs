//! What each brush and each power does to the relief.

use terra_atlas::{Biome, Map, Relief};
use terra_life::Grid;
use terra_world::{Cell, Command, Power, Rect, Refusal, World};

use crate::support::{island, make, relief, samples, share, still, summit, wait, way_down};

const SEA_LEVEL: u16 = 16_384;

fn seed_7() -> World {
    still(island(7).into_world())
}

fn after(world: &World, command: Command) -> World {
    let mut world = world.clone();
    world.apply(&command).unwrap();
    world
}

fn height(relief: &Relief, cell: Cell) -> f32 {
    relief.ground(cell.x, cell.y).height
}

fn river_through(relief: &Relief, cell: Cell) -> Option<Vec<Cell>> {
    let river = relief.rivers().iter().find(|river| river.cells().contains(&(cell.x, cell.y)))?;
    Some(river.cells().iter().map(|&(x, y)| Cell::new(x, y)).collect())
}

/// The lowest cell with land this far all round it.
fn inland_plain(world: &World, reach: i32) -> Cell {
    let relief = relief(world);
    let is_inland = |&cell: &Cell| Rect::around(cell, reach).cells().all(|near| world.tile(near).land);
    world.bounds().cells().filter(is_inland).min_by_key(|&cell| height(&relief, cell).to_bits()).unwrap()
}

#[test]
fn raising_adds_its_percentage_at_the_middle_and_nothing_outside() {
    let world = seed_7();
    let at = inland_plain(&world, 8);
    let raised = after(&world, Command::Raise { at, radius: Some(8), amount: 40 });
    let (old, new) = (relief(&world), relief(&raised));
    assert!((height(&new, at) - height(&old, at) - 0.4).abs() < 0.001);
    let lifts: Vec<_> =
        (0..10).map(|out| at.offset(out, 0)).map(|cell| height(&new, cell) - height(&old, cell)).collect();
    assert!(lifts.is_sorted_by(|inner, outer| inner > outer) && lifts[9] == 0.0, "{lifts:?}");
    assert!(world.bounds().cells().all(|cell| at.within(8, cell) || height(&new, cell) == height(&old, cell)));
    let lowered = relief(&after(&raised, Command::Lower { at, radius: Some(8), amount: 40 }));
    assert!(world.bounds().cells().all(|cell| height(&lowered, cell) == height(&old, cell)));
}

#[test]
fn a_hollow_fills_to_a_lake_that_is_land_and_has_one_outflow() {
    let world = seed_7();
    let at = inland_plain(&world, 14);
    let hill = after(&world, Command::Raise { at, radius: Some(14), amount: 50 });
    let dug = after(&hill, Command::Lower { at, radius: Some(5), amount: 45 });
    let relief = relief(&dug);
    let lakes = relief.lakes();
    let lake = lakes.iter().find(|lake| lake.cells.contains(&at)).unwrap();
    assert_eq!(dug.land(), world.land());
    let starts_in_it =
        |river: &&terra_atlas::River| lake.cells.contains(&Cell::new(river.cells()[0].0, river.cells()[0].1));
    let outflows: Vec<_> = relief.rivers().iter().filter(starts_in_it).map(|river| river.cells()[1]).collect();
    assert_eq!(outflows, [(lake.outflow.x, lake.outflow.y)]);
    let samples = samples(&Map::from(dug));
    assert!(lake.cells.iter().all(|cell| samples[(cell.y * 192 + cell.x) as usize] > SEA_LEVEL));
}

#[test]
fn smoothing_takes_the_top_off_a_peak() {
    let world = seed_7();
    let at = summit(&world);
    let (old, new) = (relief(&world), relief(&after(&world, Command::Smooth { at, radius: Some(9) })));
    let roughness = |relief: &Relief| -> f32 {
        let step = |cell: Cell| height(relief, cell) - height(relief, cell.offset(1, 0));
        Rect::around(at, 3).cells().map(|cell| step(cell).powi(2)).sum()
    };
    assert!(height(&new, at) < height(&old, at) && roughness(&new) < roughness(&old) / 2.0);
}

#[test]
fn a_range_is_mountains_all_along_its_crest_with_streams_on_its_flanks() {
    let flat =
        still(World::sandbox(&Grid::from_fn(160, 90, |x, y| Rect::new(5, 5, 150, 80).contains(Cell::new(x, y))), 1));
    let flat = (0..3)
        .fold(flat, |world, _| after(&world, Command::Lower { at: Cell::new(80, 45), radius: Some(200), amount: 100 }));
    let range =
        Command::Range { at: Cell::new(30, 45), through: vec![Cell::new(130, 45)], radius: Some(10), amount: 90 };
    let (old, new) = (relief(&flat), relief(&after(&flat, range)));
    assert!((30..=130).all(|x| matches!(new.biome(x, 45), Some(Biome::Mountains | Biome::Snow))));
    assert!((30..=130).all(|x| [33, 57].iter().all(|&y| new.ground(x, y).height == old.ground(x, y).height)));
    let sources = new.rivers().iter().map(|river| river.cells()[0]);
    assert!(sources.filter(|&(x, y)| new.ground(x, y).height > 0.1).count() >= 4);
}

#[test]
fn any_biome_can_be_planted_on_a_plain_or_a_peak() {
    let world = seed_7();
    for at in [inland_plain(&world, 6), summit(&world)] {
        for &biome in Biome::ALL {
            let (old, new) = (relief(&world), relief(&after(&world, Command::Plant { at, radius: Some(5), biome })));
            for cell in Rect::around(at, 9).cells() {
                let expected = if at.within(5, cell) { Some(biome) } else { old.biome(cell.x, cell.y) };
                assert_eq!(new.biome(cell.x, cell.y), expected, "{cell:?}");
            }
        }
    }
}

#[test]
fn a_spring_runs_down_to_water_and_can_be_dried_up() {
    let world = seed_7();
    let (at, old) = (summit(&world), relief(&world));
    assert_eq!(river_through(&old, at), None);
    let watered = after(&world, Command::Spring { at });
    let new = relief(&watered);
    let mut way = way_down(&new, at);
    assert!(!world.tile(way.pop().unwrap()).land && way.iter().all(|cell| new.ground(cell.x, cell.y).river > 0.0));
    let dried = relief(&after(&watered, Command::DryUp { at, radius: Some(0) }));
    assert!(
        dried.rivers().len() == old.rivers().len() && old.rivers().iter().all(|river| dried.rivers().contains(river))
    );
    assert_eq!(world.clone().apply(&Command::DryUp { at, radius: Some(0) }), Err(Refusal::NoRiver));
    assert_eq!(world.clone().apply(&Command::Spring { at: Cell::new(5, 5) }), Err(Refusal::NeedsDryLand));
}

#[test]
fn a_drawn_river_cuts_through_a_range_whichever_end_it_is_drawn_from() {
    let world = seed_7();
    let peak = summit(&world);
    let ends = [peak.offset(-12, 0), peak.offset(12, 0)];
    let [one, other] = [[0, 1], [1, 0]]
        .map(|[from, to]| relief(&after(&world, Command::River { at: ends[from], through: vec![ends[to]] })));
    assert!((-12..=12).all(|step| one.ground(peak.x + step, peak.y).river > 0.0));
    assert!(height(&one, peak) < ends.map(|end| height(&relief(&world), end)).into_iter().fold(0.0, f32::max));
    assert!(one == other);
}

#[test]
fn a_pond_on_seed_7_leaves_the_massif_and_the_far_rivers() {
    let (world, pond) = (seed_7(), Cell::new(107, 62));
    let saved = World::from_save(&world.to_save()).unwrap();
    let (old, new) = (relief(&world), relief(&after(&saved, Command::Erase { at: pond, radius: Some(0) })));
    assert!(world.bounds().cells().all(|cell| pond.within(12, cell) || height(&old, cell) == height(&new, cell)));
    let is_far = |river: &&terra_atlas::River| river.cells().iter().all(|&(x, y)| !pond.within(12, Cell::new(x, y)));
    assert!(old.rivers().iter().filter(is_far).all(|river| new.rivers().contains(river)));
}

#[test]
fn a_volcano_is_a_cone_with_a_crater() {
    let settled = make(terra_atlas::Source::Island, |recipe| (recipe.seed, recipe.settle) = (Some(7), 30_000));
    let at = Cell::new(75, 66);
    let old = relief(&settled.clone().into_world());
    let mut world = after(&settled.into_world(), Command::cast(Power::Volcano, at));
    wait(&mut world, 600);
    let new = relief(&world);
    let ring = |relief: &Relief, radius: i32| {
        let cells: Vec<_> = Rect::around(at, radius)
            .cells()
            .filter(|&cell| at.within(radius, cell) && !at.within(radius - 1, cell))
            .collect();
        cells.iter().map(|&cell| height(relief, cell)).sum::<f32>() / cells.len() as f32
    };
    let rim = (1..8).max_by_key(|&radius| ring(&new, radius).to_bits()).unwrap();
    assert!(ring(&new, rim) > ring(&old, rim) + 0.35 && height(&new, at) < ring(&new, rim) - 0.2);
    assert!(ring(&new, rim) > ring(&new, rim + 3) && ring(&new, rim + 3) > ring(&new, rim + 6));
}

#[test]
fn an_earthquake_leaves_a_pass_in_a_range_and_a_scarp_on_a_plain() {
    let shaken = |at: Cell| {
        let mut world = after(&seed_7(), Command::cast(Power::Earthquake, at));
        wait(&mut world, 600);
        world.apply(&Command::SetErosion(true)).unwrap();
        wait(&mut world, 600);
        relief(&world)
    };
    let (old, peak, plain) = (relief(&seed_7()), summit(&seed_7()), inland_plain(&seed_7(), 10));
    let pass = shaken(peak);
    assert!(height(&old, peak) > 0.9 && (-5..=5).all(|step| height(&pass, peak.offset(step, 0)) < 0.52));
    let scarp = shaken(plain);
    let lift = |cell: Cell| height(&scarp, cell) - height(&old, cell);
    assert!(share(3..9, |step| lift(plain.offset(step, -2)) > lift(plain.offset(step, 2)) + 0.04) > 0.5);
}
