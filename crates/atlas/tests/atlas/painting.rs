//! The painted picture and the parchment.

use std::io::Cursor;

use image::RgbImage;
use terra_atlas::{Biome, CellSize, Error, Format, GridShape, Map, Painting, Relief, River, Source, Style};

use crate::support::{AWKWARD_NAME, LABEL, cells, export, inhabited, make, ragged};

fn file(map: &Map, change: impl FnOnce(&mut Painting)) -> Vec<u8> {
    let mut painting = Painting::default();
    painting.scale = Some(4);
    change(&mut painting);
    export(map, Format::Png(painting)).main
}

fn picture(map: &Map, change: impl FnOnce(&mut Painting)) -> RgbImage {
    image::load_from_memory(&file(map, change)).unwrap().into_rgb8()
}

fn changed_pixels(one: &RgbImage, other: &RgbImage) -> Vec<(u32, u32)> {
    one.enumerate_pixels().filter(|&(x, y, pixel)| pixel != other.get_pixel(x, y)).map(|(x, y, _)| (x, y)).collect()
}

#[test]
fn the_painted_map_shows_water_at_sea_and_ground_on_land_at_any_scale() {
    let map = ragged(8);
    let relief = Relief::new(map.land(), map.seed());
    let by_a_river = |x: i32, y: i32| {
        relief.rivers().iter().flat_map(River::cells).any(|cell| (cell.0 - x).abs() <= 1 && (cell.1 - y).abs() <= 1)
    };
    let is_land = |x, y| map.land().get(x, y);
    let on_the_coast =
        |x, y| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].iter().any(|at| is_land(at.0, at.1) != is_land(x, y));
    for scale in [1, 3, 11] {
        let picture = picture(&map, |painting| painting.scale = Some(scale));
        assert_eq!(picture.dimensions(), (70 * scale, 45 * scale));
        // Where a cell has several pixels, those on the waterline are blends.
        for (x, y) in cells(map.land()).filter(|&(x, y)| !by_a_river(x, y) && (scale == 1 || !on_the_coast(x, y))) {
            let pixel = picture.get_pixel(x as u32 * scale + scale / 2, y as u32 * scale + scale / 2);
            let [red, green, blue] = pixel.0.map(i32::from);
            let is_right = match relief.biome(x, y) {
                None => blue > red,
                Some(Biome::Hills | Biome::Mountains | Biome::Snow) => blue < red + 50,
                Some(_) => green > blue + 10,
            };
            assert!(is_right, "{x}, {y} is {pixel:?} at scale {scale}");
        }
    }
}

#[test]
fn names_are_drawn_at_their_places_and_kept_as_text_unless_hidden() {
    let (map, at) = inhabited();
    for style in [Style::Painted, Style::Parchment] {
        let with = |unnamed| move |painting: &mut Painting| (painting.style, painting.unnamed) = (style, unnamed);
        let changed = changed_pixels(&picture(&map, with(false)), &picture(&map, with(true)));
        let is_near = |&&(x, y): &&(u32, u32)| x.abs_diff(4 * at.x as u32) < 60 && y.abs_diff(4 * at.y as u32) < 20;
        assert!(changed.iter().filter(is_near).count() > 300);

        let texts = |unnamed| {
            let reader = png::Decoder::new(Cursor::new(file(&map, with(unnamed)))).read_info().unwrap();
            reader.info().utf8_text.iter().map(|chunk| chunk.get_text().unwrap()).collect::<Vec<_>>()
        };
        assert_eq!((texts(false), texts(true)), (vec![format!("{AWKWARD_NAME}\n{LABEL}")], vec![]));
    }
}

#[test]
fn a_square_grid_falls_on_every_so_many_cells() {
    let map = ragged(8);
    let with = |grid| picture(&map, |painting| (painting.grid, painting.grid_size) = (grid, Some(5)));
    let ruled = changed_pixels(&with(None), &with(Some(GridShape::Square)));
    assert!(ruled.iter().all(|(x, y)| (x + 1) % 20 < 2 || (y + 1) % 20 < 2));
    assert!(ruled.len() > 13 * 180 + 8 * 280);
}

#[test]
fn a_hex_grid_has_its_centres_one_grid_size_apart() {
    let map = ragged(8);
    let with = |grid| picture(&map, |painting| (painting.grid, painting.grid_size) = (grid, Some(5)));
    let ruled = changed_pixels(&with(None), &with(Some(GridShape::Hex)));
    let side = 20.0 / 3_f32.sqrt();
    let centres = (-1..12).flat_map(|row| (-1..16).map(move |column| (column, row)));
    let centres: Vec<_> = centres
        .map(|(column, row): (i32, i32)| {
            (20.0 * column as f32 + 10.0 * (1 - row % 2) as f32, side * (1.0 + 1.5 * row as f32))
        })
        .collect();
    for &(x, y) in &ruled {
        let mut gaps: Vec<_> = centres.iter().map(|at| (at.0 - x as f32 - 0.5).hypot(at.1 - y as f32 - 0.5)).collect();
        gaps.sort_by(f32::total_cmp);
        assert!(gaps[1] - gaps[0] < 2.5, "{x}, {y} is not between two hexagons");
    }
    assert!(ruled.len() > 280 * 180 / 10);
}

#[test]
fn a_map_of_any_shape_goes_into_every_format() {
    let mut parchment = Painting::default();
    (parchment.style, parchment.grid, parchment.title) = (Style::Parchment, Some(GridShape::Hex), "Long ".repeat(60));
    for (size, density) in [((1, 1), 0.0), ((1, 1), 1.0), ((2, 300), 0.5), ((300, 1), 0.5), ((40, 40), 1.0)] {
        let map = make(Source::Noise(density), |recipe| (recipe.size, recipe.settle) = (Some(size), 300));
        for format in [Format::Png(Painting::default()), Format::Png(parchment.clone()), Format::HeightPng] {
            let picture = image::load_from_memory(&export(&map, format).main).unwrap();
            assert_eq!(picture.width() * size.1, picture.height() * size.0);
        }
        for format in [Format::Tmj, Format::GeoJson] {
            serde_json::from_slice::<serde_json::Value>(&export(&map, format).main).unwrap();
        }
        assert!(matches!(Source::open(&export(&map, Format::Svg).main), Ok(Source::Picture(_))));
    }
}

#[test]
fn a_scale_past_the_limit_is_refused_with_the_largest_that_fits() {
    let mut painting = Painting::default();
    painting.scale = Some(9);
    assert!(matches!(painting.scale_for((4096, 4096)), Err(Error::ScaleTooLarge { largest: 8, .. })));
    painting.scale = Some(u32::MAX);
    assert!(matches!(painting.scale_for((1000, 1)), Err(Error::ScaleTooLarge { largest: 65, .. })));
}

#[test]
fn a_cell_size_is_a_number_and_a_unit() {
    for (text, read) in [("2km", "2 km"), (" 0.5 sea miles ", "0.5 sea miles"), ("1 mile", "1 mile")] {
        assert_eq!(text.parse::<CellSize>().unwrap().to_string(), read);
    }
    assert!(["", "2", "km", "0 km", "-1 km", "1,5 km", "1e3 km"].iter().all(|text| text.parse::<CellSize>().is_err()));
}
