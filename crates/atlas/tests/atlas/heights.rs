//! Heights as an input.

use image::{ImageBuffer, ImageFormat, Luma};
use terra_atlas::{Error, Format, Heights, Map, Picture, Shape, Source};
use terra_world::{Cell, Command};

use crate::support::{encode, export, island, make, relief, samples, summit};

const WEST_PEAK: &[u8] = include_bytes!("land-pictures/height-west-peak.png");

fn of_picture(file: &[u8]) -> Heights {
    Heights::of_picture(&Picture::decode(file).unwrap(), None).unwrap()
}

fn map_of(heights: Heights) -> Map {
    make(Source::Heights(heights), |_| {})
}

fn raw(samples: &[u16]) -> Vec<u8> {
    samples.iter().flat_map(|sample| sample.to_le_bytes()).collect()
}

#[test]
fn a_grey_picture_gives_the_land_and_its_summit() {
    let map = map_of(of_picture(WEST_PEAK).with_sea_level(51).unwrap());
    let greys = image::load_from_memory(WEST_PEAK).unwrap().into_luma8();
    assert!(greys.enumerate_pixels().all(|(x, y, grey)| map.land().get(x as i32, y as i32) == (grey[0] > 51)));
    assert_eq!((100.0 * map.land().population() as f64 / (160.0 * 120.0)).round(), 39.0);
    let world = map.into_world();
    let relief = relief(&world);
    let top = summit(&world);
    assert_eq!(relief.ground(45, 60).height, relief.ground(top.x, top.y).height);
}

#[test]
fn without_a_sea_level_it_is_the_value_along_the_border() {
    let greys = image::load_from_memory(WEST_PEAK).unwrap().into_luma8();
    assert_eq!(of_picture(WEST_PEAK).sea_level(), u16::from(greys[(0, 0)][0]));
}

#[test]
fn heights_that_terra_wrote_come_back_unchanged() {
    let mut dug = island(3).into_world();
    dug.apply(&Command::Lower { at: summit(&dug), radius: Some(4), amount: 70 }).unwrap();
    let coast = make(Source::Shape(Shape::Coast), |recipe| recipe.size = Some((200, 120)));
    for map in [island(7), Map::from(dug), coast] {
        let (picture, raw) = (export(&map, Format::HeightPng), export(&map, Format::HeightRaw));
        let description = raw.companion.as_deref();
        for heights in [of_picture(&picture.main), Heights::of_raw(&raw.main, None, description).unwrap()] {
            let again = map_of(heights);
            assert!(samples(&again) == samples(&map));
            let saved = Source::open(&export(&again, Format::Save).main).unwrap();
            assert!(samples(&make(saved, |_| {})) == samples(&map));
        }
    }
}

#[test]
fn eight_bits_sixteen_bits_and_raw_heights_give_the_same_map() {
    let greys = image::load_from_memory(WEST_PEAK).unwrap().into_luma8();
    let wide: Vec<u16> = greys.iter().map(|&grey| u16::from(grey) * 257).collect();
    let wide_picture = ImageBuffer::<Luma<u16>, _>::from_raw(160, 120, wide.clone()).unwrap();
    let narrow = map_of(of_picture(WEST_PEAK).with_sea_level(51).unwrap());
    for heights in [
        of_picture(&encode(wide_picture, ImageFormat::Png)),
        Heights::of_raw(&raw(&wide), Some((160, 120)), None).unwrap(),
    ] {
        let map = map_of(heights.with_sea_level(51 * 257).unwrap());
        assert!(map.land() == narrow.land() && samples(&map) == samples(&narrow));
    }
}

#[test]
fn eight_bits_lose_no_more_than_their_step() {
    let fine = samples(&island(7));
    let coarse = ImageBuffer::from_fn(192, 108, |x, y| Luma([fine[(y * 192 + x) as usize].div_ceil(257) as u8]));
    let again = samples(&map_of(of_picture(&encode(coarse, ImageFormat::Png)).with_sea_level(64).unwrap()));
    assert!(fine.iter().zip(again).all(|(&fine, again)| fine <= 64 * 257 || fine.abs_diff(again) <= 257));
}

#[test]
fn heights_are_stretched_to_another_size() {
    let source = Source::Heights(of_picture(WEST_PEAK).with_sea_level(51).unwrap());
    let world = make(source, |recipe| recipe.size = Some((480, 360))).into_world();
    assert!(summit(&world).within(4, Cell::new(3 * 45 + 1, 3 * 60 + 1)), "{:?}", summit(&world));
}

#[test]
fn a_wrong_length_level_or_description_is_named() {
    let complaint = |result: Result<Heights, Error>| result.err().unwrap().to_string();
    let wrong_length = complaint(Heights::of_raw(&[0; 1_000], Some((30, 20)), None));
    assert!(["1000", "30x20", "1200"].iter().all(|part| wrong_length.contains(part)), "{wrong_length}");
    assert!(matches!(Heights::of_raw(&[0; 1_000], None, None), Err(Error::RawSizeUnknown(1_000))));
    assert!(matches!(Heights::of_raw(&[], Some((1, 1)), None), Err(Error::EmptyFile)));
    assert!(matches!(Heights::of_raw(&[0; 8], None, Some(b"{\"width\":")), Err(Error::BadDescription(_))));
    assert_eq!(Heights::of_raw(&[0; 2 * 33 * 33], None, None).unwrap().size(), (33, 33));
    assert!(complaint(of_picture(WEST_PEAK).with_sea_level(300)).contains("255"));
}
