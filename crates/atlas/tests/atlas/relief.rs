//! Heights, rivers and biomes.

use terra_atlas::{Biome, Relief, Source};

use crate::support::{cells, island, make, ragged};

#[test]
fn every_river_runs_downhill_to_the_sea() {
    for map in (0..12).map(island).chain([ragged(1), make(Source::Earth, |_| {})]) {
        let (land, relief) = (map.land(), Relief::new(map.land(), map.seed()));
        let mut reaches_the_sea = Vec::new();
        for river in relief.rivers() {
            let (mouth, course) = river.cells().split_last().unwrap();
            assert!(course.iter().all(|&(x, y)| land.get(x, y)));
            for pair in river.cells().windows(2) {
                let ((x, y), (next_x, next_y)) = (pair[0], pair[1]);
                assert_eq!((x - next_x).abs().max((y - next_y).abs()), 1);
                assert!(relief.ground(next_x, next_y).height < relief.ground(x, y).height);
            }
            assert!(land.contains(mouth.0, mouth.1) && !land.get(mouth.0, mouth.1) || reaches_the_sea.contains(mouth));
            reaches_the_sea.extend(course);
        }
    }
}

#[test]
fn an_island_has_rivers_and_varied_country() {
    for map in (0..12).map(island) {
        let relief = Relief::new(map.land(), map.seed());
        assert!(relief.rivers().len() >= 3, "seed {}", map.seed());
        assert!(cells(map.land()).all(|(x, y)| relief.biome(x, y).is_some() == map.land().get(x, y)));
        for biome in [Biome::Grassland, Biome::Forest, Biome::Hills, Biome::Mountains] {
            let is_there = cells(map.land()).any(|(x, y)| relief.biome(x, y) == Some(biome));
            assert!(is_there, "seed {} has no {biome:?}", map.seed());
        }
    }
}

#[test]
fn relief_follows_from_the_land_and_the_seed() {
    let map = island(3);
    assert!(Relief::new(map.land(), 5) == Relief::survey(map.land().clone(), 5).finish());
    assert!(Relief::new(map.land(), 5) != Relief::new(map.land(), 6));
}
