//! A world's relief under edits: it changes only near them, and does not depend on when it is read.

use terra_atlas::{Biome, Format, Map, Relief, Source};
use terra_life::Grid;
use terra_world::{Cell, Command, Difficulty, World};

use crate::support::{HALF_A_MINUTE, export, island, make, relief, still, summit, wait, way_down};

fn brush(world: &mut World, at: Cell, radius: u32, land: bool) {
    let radius = Some(radius);
    world.apply(&if land { Command::Paint { at, radius } } else { Command::Erase { at, radius } }).unwrap();
}

fn painted_island(seed: u64) -> World {
    let mut world = still(World::sandbox(&Grid::new(192, 108), seed));
    for (x, y, radius) in [(70, 50, 34), (110, 56, 30), (135, 40, 18)] {
        brush(&mut world, Cell::new(x, y), radius, true);
        wait(&mut world, 120);
    }
    world
}

#[test]
fn a_world_starts_with_the_relief_of_its_land_and_seed() {
    let map = make(Source::Earth, |_| {});
    assert!(Relief::new(map.land(), map.seed()) == relief(&map.into_world()));
}

#[test]
fn erasing_a_cell_changes_nothing_a_dozen_cells_away_except_downstream() {
    let large = make(Source::Island, |recipe| recipe.size = Some((600, 400)));
    for world in (0..5).map(island).chain([large]).map(Map::into_world).chain([painted_island(1)]) {
        let before = relief(&world);
        let (x, y) = before.rivers()[0].cells()[before.rivers()[0].cells().len() / 4];
        for pond in [summit(&world), Cell::new(x, y)] {
            let mut world = world.clone();
            brush(&mut world, pond, 0, false);
            let after = relief(&world);
            let near = |cell: Cell| pond.within(12, cell);
            let sources = world.bounds().cells().filter(|&cell| near(cell));
            let downstream: Vec<_> = sources.flat_map(|cell| way_down(&after, cell)).collect();
            assert_eq!(after.biome(pond.x, pond.y), None);
            for cell in world.bounds().cells().filter(|&cell| !near(cell)) {
                let [old, new] = [&before, &after].map(|relief| relief.ground(cell.x, cell.y));
                assert_eq!((old.height, old.moisture, old.downstream), (new.height, new.moisture, new.downstream));
                assert!(old.river == new.river || downstream.contains(&cell), "{cell:?}");
            }
            brush(&mut world, pond, 0, true);
            assert!(relief(&world) == before, "land that comes back is as it was");
        }
    }
}

#[test]
fn an_island_painted_on_empty_sea_has_the_heights_and_rivers_of_one_made_so() {
    let world = painted_island(3);
    let (painted, made) = (relief(&world), Relief::new(&world.land(), 3));
    for (x, y) in world.land().live_cells() {
        assert_eq!(painted.ground(x, y), made.ground(x, y));
    }
    assert!(made.rivers().len() >= 3 && made.rivers().len() == painted.rivers().len());
    assert!(made.rivers().iter().all(|river| painted.rivers().contains(river)));
    for biome in [Biome::Forest, Biome::Mountains] {
        assert!(world.land().live_cells().any(|(x, y)| painted.biome(x, y) == Some(biome)));
    }
}

#[test]
fn new_land_changes_no_older_height_and_lets_rivers_reach_the_sea() {
    for mut world in [still(island(2).into_world()), painted_island(2)] {
        wait(&mut world, HALF_A_MINUTE);
        let (land, before) = (world.land(), relief(&world));
        let river = before.rivers().iter().max_by_key(|river| river.cells().len()).unwrap();
        let &(x, y) = river.cells().last().unwrap();
        brush(&mut world, Cell::new(x, y), 12, true);
        let after = relief(&world);
        assert!(land.live_cells().all(|(x, y)| after.ground(x, y).height == before.ground(x, y).height));
        assert!(after.rivers().iter().any(|longer| longer.cells().starts_with(river.cells())));
        let mut way_on = way_down(&after, Cell::new(x, y));
        assert!(!world.tile(way_on.pop().unwrap()).land && way_on.len() > 5, "{way_on:?}");
        assert!(way_on.iter().all(|cell| after.ground(cell.x, cell.y).river > 0.0));
    }
}

#[test]
fn a_save_s_exports_show_its_own_relief_until_it_is_surveyed_again() {
    let mut world = island(4).into_world();
    let pond = summit(&world);
    let heights = |map: &Map| export(map, Format::HeightRaw).main;
    let before = heights(&Map::from(world.clone()));
    brush(&mut world, pond, 0, false);
    let after = heights(&make(Source::open(&world.to_save()).unwrap(), |_| {}));
    let samples = world.bounds().cells().zip(before.chunks(2).zip(after.chunks(2)));
    let changed: Vec<_> = samples.filter(|(_, (old, new))| old != new).map(|(cell, _)| cell).collect();
    assert!(changed.len() > 50 && changed.iter().all(|&cell| pond.within(12, cell)));

    let afresh = |map: &Map| heights(&make(Source::Grid(map.land().clone()), |recipe| recipe.seed = Some(4)));
    let smoothed = make(Source::open(&world.to_save()).unwrap(), |recipe| recipe.smooth = Some(1));
    world.apply(&Command::Survey).unwrap();
    for map in [smoothed, Map::from(world)] {
        assert!(heights(&map) == afresh(&map));
    }
}

#[test]
fn a_save_in_format_1_looks_as_its_land_did() {
    let world = World::from_save(include_bytes!("../../../world/tests/fixtures/format-1-steward.terra")).unwrap();
    let (own, as_it_was) = (relief(&world), Relief::new(&world.land(), world.seed()));
    assert!(world.bounds().grown(-2).cells().all(|Cell { x, y }| own.ground(x, y) == as_it_was.ground(x, y)));
    assert_eq!(own.rivers(), as_it_was.rivers());
}

#[test]
fn a_game_on_a_sandbox_s_land_keeps_its_relief() {
    let mut world = island(1).into_world();
    let pond = summit(&world);
    brush(&mut world, pond, 5, false);
    let game = world.steward_on_its_land(world.ruleset(), Difficulty::Normal).unwrap();
    assert!(relief(&World::from_save(&game.to_save()).unwrap()) == relief(&world));
}
