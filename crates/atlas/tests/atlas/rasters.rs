//! The mask and the heights.

use image::{ColorType, GenericImageView};
use serde_json::Value;
use terra_atlas::{Format, Source};

use crate::support::{cells, export, island, make, ragged, shown_land};

#[test]
fn the_mask_is_black_land_on_white_sea() {
    let map = ragged(2);
    let mask = image::load_from_memory(&export(&map, Format::Mask).main).unwrap();
    assert_eq!(mask.dimensions(), (70, 45));
    for (x, y) in cells(map.land()) {
        assert_eq!(mask.get_pixel(x as u32, y as u32).0, if map.land().get(x, y) { [0, 0, 0, 255] } else { [255; 4] });
    }
}

#[test]
fn both_height_files_agree_and_put_all_land_above_all_sea() {
    for map in [island(1), ragged(3), make(Source::Earth, |_| {}), make(Source::Noise(1.0), |_| {})] {
        let (png, raw) = (export(&map, Format::HeightPng), export(&map, Format::HeightRaw));
        let picture = image::load_from_memory(&png.main).unwrap();
        assert_eq!(
            (picture.color(), picture.dimensions()),
            (ColorType::L16, (map.land().width(), map.land().height()))
        );
        let samples: Vec<u16> = raw.main.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        assert!(picture.into_luma16().into_raw() == samples);

        let about: Value = serde_json::from_slice(&raw.companion.unwrap()).unwrap();
        assert_eq!((&about["width"], &about["height"]), (&map.land().width().into(), &map.land().height().into()));
        let sea_level = about["sea_level"].as_u64().unwrap() as u16;
        let land = shown_land(&map);
        for ((x, y), &sample) in cells(&land).zip(&samples) {
            assert!(if land.get(x, y) { sample > sea_level } else { sample < sea_level });
        }
        let levels: std::collections::BTreeSet<_> = samples.iter().collect();
        assert!(levels.len() > 256, "8 bits would have held them");
    }
}
