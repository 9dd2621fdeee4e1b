//! Key pictures, whose colours place biomes, mountains and rivers.

use image::ImageFormat;
use terra_atlas::{Biome, Error, KEY_COLOURS, LandMode, Map, Picture, Recipe, Source};
use terra_world::{Cell, Rect};

use crate::support::{encode, make, png, relief, share, summit};

const WISH: &[u8] = include_bytes!("land-pictures/wish.png");

fn keyed(file: &[u8], size: Option<(u32, u32)>) -> Map {
    make(Source::open(file).unwrap(), |recipe| (recipe.tracing.mode, recipe.size) = (LandMode::Key, size))
}

/// `scale` is the map's cells to a pixel of the picture.
fn assert_grants_the_wish(map: Map, scale: f32) {
    let world = map.into_world();
    let relief = relief(&world);
    let cell = |x: i32, y: i32| Cell::new((x as f32 * scale) as i32, (y as f32 * scale) as i32);
    let patch = |x, y| Rect::around(cell(x, y), (14.0 * scale) as i32).cells();
    assert!(patch(62, 80).all(|at| relief.biome(at.x, at.y) == Some(Biome::Forest)));
    assert!(patch(172, 82).all(|at| relief.biome(at.x, at.y) == Some(Biome::Desert)));
    let crest = (35..125).map(|y| cell(122, y));
    assert!(share(crest, |at| relief.biome(at.x, at.y) == Some(Biome::Mountains)) > 0.95);
    assert!(summit(&world).x.abs_diff(cell(122, 0).x) < (12.0 * scale) as u32);
    for on_the_river in [cell(105, 77), cell(96, 86), cell(87, 112), cell(81, 122)] {
        let around = || Rect::around(on_the_river, (2.0 * scale).max(2.0) as i32).cells();
        assert!(around().all(|at| world.tile(at).land), "the river is sea at {on_the_river:?}");
        assert!(around().any(|at| relief.ground(at.x, at.y).river > 0.0), "no river at {on_the_river:?}");
    }
}

#[test]
fn a_wish_is_granted_at_any_size_and_from_a_jpeg() {
    assert_grants_the_wish(keyed(WISH, None), 1.0);
    assert_grants_the_wish(keyed(WISH, Some((720, 480))), 3.0);
    assert_grants_the_wish(keyed(WISH, Some((120, 80))), 0.5);
    assert_grants_the_wish(
        keyed(&encode(image::load_from_memory(WISH).unwrap().into_rgb8(), ImageFormat::Jpeg), None),
        1.0,
    );
}

#[test]
fn each_documented_colour_places_its_biome_on_another_source_s_land_and_white_places_nothing() {
    let stripe = |x: i32| KEY_COLOURS.get((x - 60) as usize / 5).filter(|_| x >= 60);
    let key =
        png(192, 108, |x, _| stripe(x).map_or([255; 4], |(_, colour)| [colour.0[0], colour.0[1], colour.0[2], 255]));
    let plain = make(Source::Island, |_| {});
    let map = make(Source::Island, |recipe| recipe.key = Some(Picture::decode(&key).unwrap()));
    assert_eq!(map.land(), plain.land());
    let relief = relief(&map.into_world());
    assert_eq!(KEY_COLOURS.len(), Biome::ALL.len());
    for (x, y) in plain.land().live_cells().filter(|&(_, y)| (2..106).contains(&y)) {
        let biome = relief.biome(x, y).unwrap();
        assert!(stripe(x).map_or(!biome.is_climatic(), |&(wished, _)| biome == wished), "({x}, {y})");
    }
}

#[test]
fn a_key_of_another_size_is_refused_with_both_sizes() {
    let mut recipe = Recipe::new(Source::Island);
    recipe.key = Some(Picture::decode(WISH).unwrap());
    let error = recipe.make().finish().err().unwrap();
    assert!(matches!(error, Error::KeySize { .. }));
    assert!(["240x160", "192x108"].iter().all(|size| error.to_string().contains(size)), "{error}");
}
