//! The lone cells that the terrain rule leaves in a map's corners.

use terra_atlas::{Format, Map, Painting, Source, Style, timelapse};
use terra_life::Grid;
use terra_world::{Cell, Command, World};

use crate::support::{export, make};

const CORNERS: [(i32, i32); 4] = [(0, 0), (63, 0), (0, 39), (63, 39)];

/// A small island as it is generated, and the same with its corners erased.
fn with_and_without_corners() -> (Map, Map) {
    let with = make(Source::Island, |recipe| recipe.size = Some((64, 40)));
    let mut land = with.land().clone();
    for (x, y) in CORNERS {
        assert!(land.get(x, y));
        land.set(x, y, false);
    }
    (with, make(Source::Grid(land), |_| {}))
}

fn is_above_the_sea(map: &Map, (x, y): (i32, i32)) -> bool {
    let samples = export(map, Format::HeightRaw).main;
    u16::from_le_bytes(samples.as_chunks().0[(y * map.land().width() as i32 + x) as usize]) >= 16_384
}

#[test]
fn whatever_shows_a_map_shows_sea_in_its_corners() {
    let (with, without) = with_and_without_corners();
    let mut parchment = Painting::default();
    (parchment.style, parchment.scale) = (Style::Parchment, Some(4));
    let pictures = [Format::Png(Painting::default()), Format::Png(parchment)];
    for format in pictures.into_iter().chain([Format::Tmx, Format::Tmj, Format::Svg, Format::GeoJson]) {
        assert!(export(&with, format.clone()) == export(&without, format.clone()), "{format:?}");
    }
    assert!(CORNERS.into_iter().all(|corner| !is_above_the_sea(&with, corner)));
    assert!(timelapse(&with.into_world()).finish() == timelapse(&without.into_world()).finish());
}

#[test]
fn grids_masks_and_saves_keep_the_corners() {
    let (with, _) = with_and_without_corners();
    for format in [Format::Cells, Format::Mask, Format::Save] {
        let again = make(Source::open(&export(&with, format).main).unwrap(), |_| {});
        assert_eq!(again.land(), with.land());
    }
}

#[test]
fn a_corner_with_land_beside_it_or_a_hamlet_on_it_stays_land() {
    let mut world =
        World::sandbox(&Grid::from_fn(20, 20, |x, y| [(0, 0), (1, 0), (19, 0), (0, 19)].contains(&(x, y))), 0);
    world.apply(&Command::Found { at: Cell::new(19, 0) }).unwrap();
    let map = Map::from(world);
    assert_eq!([(0, 0), (19, 0), (0, 19)].map(|corner| is_above_the_sea(&map, corner)), [true, true, false]);
}
