//! Maps that can be made, but are probably not the ones meant.

use image::ImageFormat;
use terra_atlas::{Format, LandMode, Painting, Source, Style, Warning};
use terra_life::Grid;

use crate::support::{differences, encode, export, island, land_in, make, png, ragged, shown_land};

const SKETCH: &[u8] = include_bytes!("../../../../docs/images/map-sketch.jpg");

fn warnings(file: &[u8], fill: bool) -> Vec<Warning> {
    make(Source::open(file).unwrap(), |recipe| recipe.tracing.fill = fill).warnings().to_vec()
}

/// The land when the picture is read as its one warning advises.
fn land_as_advised(file: &[u8]) -> Grid {
    let [Warning::Heights { land, sea } | Warning::Coloured { land, sea }] = warnings(file, false)[..] else {
        panic!("{:?}", warnings(file, false));
    };
    land_in(file, LandMode::Between { land, sea }, false)
}

/// The same pixels without Terra's mark, as another program would save them.
fn saved_again(file: &[u8]) -> Vec<u8> {
    encode(image::load_from_memory(file).unwrap(), ImageFormat::Png)
}

fn from_middle(x: i32, y: i32) -> f32 {
    ((x - 80) as f32).hypot((y - 60) as f32)
}

fn disc(inside: [u8; 3], outside: [u8; 3], grain: i32) -> Vec<u8> {
    png(160, 120, |x, y| {
        let colour = if from_middle(x, y) < 40.0 { inside } else { outside };
        let speck = |channel: i32| (x * x * 31 + y * y * 17 + x * y * channel) % (2 * grain + 1) - grain;
        let grainy = |channel: usize| (i32::from(colour[channel]) + speck(channel as i32 + 3)).clamp(0, 255) as u8;
        [grainy(0), grainy(1), grainy(2), 255]
    })
}

#[test]
fn a_map_that_terra_painted_is_known_in_either_style() {
    for style in [Style::Painted, Style::Parchment] {
        let mut painting = Painting::default();
        (painting.style, painting.scale) = (style, Some(2));
        let file = export(&island(7), Format::Png(painting)).main;
        assert_eq!(warnings(&file, false), [Warning::PaintedByTerra]);
        if style == Style::Painted {
            assert!(matches!(warnings(&saved_again(&file), false)[..], [Warning::Coloured { .. }]));
        }
    }
}

#[test]
fn terras_own_heights_give_their_land_back_when_read_as_advised() {
    for map in [island(7), ragged(2)] {
        let file = export(&map, Format::HeightPng).main;
        assert_eq!(differences(&land_as_advised(&file), &shown_land(&map)), 0);
    }
    let unmarked = saved_again(&export(&island(7), Format::HeightPng).main);
    assert!(matches!(warnings(&unmarked, false)[..], [Warning::Heights { .. }]));
}

#[test]
fn a_grey_hill_looks_like_heights() {
    let hill = png(160, 120, |x, y| {
        let grey = (20.0 + (50.0 - from_middle(x, y)).max(0.0) * 4.5) as u8;
        [grey, grey, grey, 255]
    });
    assert!(matches!(warnings(&hill, false)[..], [Warning::Heights { .. }]));
    let expected = Grid::from_fn(160, 120, |x, y| (50.0 - from_middle(x, y)) * 4.5 >= 1.0);
    assert_eq!(differences(&land_as_advised(&hill), &expected), 0);
}

#[test]
fn a_coloured_map_is_told_its_two_colours() {
    let expected = Grid::from_fn(160, 120, |x, y| from_middle(x, y) < 40.0);
    for file in [disc([60, 160, 60], [30, 60, 190], 30), disc([220, 200, 130], [150, 200, 240], 0)] {
        assert!(matches!(warnings(&file, false)[..], [Warning::Coloured { .. }]));
        assert_eq!(differences(&land_as_advised(&file), &expected), 0);
    }
}

#[test]
fn a_picture_that_is_read_rightly_gets_no_warning() {
    let blurred = png(160, 120, |x, y| {
        let grey = ((from_middle(x, y) - 35.0) * 16.0) as u8;
        [grey, grey, grey, 255]
    });
    let files = [
        blurred,
        disc([0; 3], [255; 3], 0),
        disc([30; 3], [140; 3], 15),
        disc([20, 30, 140], [255; 3], 0),
        disc([40, 110, 50], [170, 210, 240], 10),
        disc([30; 3], [230, 200, 140], 20),
        disc([255; 3], [40, 110, 50], 0),
        export(&ragged(1), Format::Mask).main,
    ];
    for (index, file) in files.iter().enumerate() {
        assert_eq!(warnings(file, false), [], "picture {index}");
    }
    let outline = png(160, 120, |x, y| match from_middle(x, y) {
        ..38.0 => [150, 220, 120, 255],
        ..40.0 => [0, 0, 0, 255],
        _ => [170, 210, 240, 255],
    });
    assert_eq!(warnings(&outline, true), []);
    assert_eq!(warnings(SKETCH, false), [Warning::NearlyAllSea]);
}

#[test]
fn a_history_in_which_nobody_settles_says_why() {
    let after = |source, ticks| make(source, |recipe| recipe.settle = ticks).warnings().to_vec();
    assert_eq!(after(Source::Grid(Grid::from_fn(60, 50, |_, _| true)), 3000), [Warning::NoCoastToSettle]);
    assert_eq!(after(Source::Noise(0.0), 3000), [Warning::NoCoastToSettle]);
    assert_eq!(after(Source::Grid(Grid::from_fn(60, 50, |x, y| (x, y) == (9, 9))), 3000), [Warning::NobodySettled]);
    assert_eq!([after(Source::Island, 3000), after(Source::Sea, 0)], [[], []]);
}
