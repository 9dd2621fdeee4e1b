//! Each way to find the land in a picture, against the shape that was drawn.

use terra_atlas::{LandMode, Rgb};
use terra_life::Grid;

use crate::support::{differences, land_in, png, regions};

const SIZE: (u32, u32) = (400, 300);
const GREEN: [u8; 3] = [58, 125, 68];
const BLUE: [u8; 3] = [40, 90, 200];

/// How far a pixel is inside a three-lobed island, roughly in pixels, and its angle from the middle.
fn polar(x: i32, y: i32) -> (f32, f32) {
    let (x, y) = (x as f32 - 200.0, y as f32 - 150.0);
    let angle = y.atan2(x);
    (100.0 + 28.0 * (3.0 * angle).sin() - x.hypot(y), angle)
}

fn island() -> Grid {
    Grid::from_fn(SIZE.0, SIZE.1, |x, y| polar(x, y).0 > 0.0)
}

fn two_colours(land: [u8; 3], sea: [u8; 3]) -> Vec<u8> {
    png(SIZE.0, SIZE.1, |x, y| {
        let [red, green, blue] = if polar(x, y).0 > 0.0 { land } else { sea };
        [red, green, blue, 255]
    })
}

/// Pencil on grainy paper, so unevenly lit that the pencil at the left is paler than the paper at the right.
fn photograph(is_pencil: impl Fn(f32, f32) -> bool) -> Vec<u8> {
    let mut state = 1_u32;
    png(SIZE.0, SIZE.1, |x, y| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let (inside, angle) = polar(x, y);
        let light = 245.0 - 0.33 * x as f32 - 0.1 * y as f32;
        let tone = light * if is_pencil(inside, angle) { 0.5 } else { 1.0 } + (state >> 24) as f32 / 12.0 - 10.0;
        [tone as u8, (0.97 * tone) as u8, (0.9 * tone) as u8, 255]
    })
}

#[test]
fn light_reads_a_white_on_black_mask() {
    assert_eq!(land_in(&two_colours([255; 3], [0; 3]), LandMode::Light, false), island());
}

#[test]
fn colours_tell_green_land_from_a_blue_sea() {
    let (file, land, sea) = (two_colours(GREEN, BLUE), Rgb([70, 140, 60]), Rgb([30, 80, 220]));
    assert_eq!(land_in(&file, LandMode::Dark, false).population(), 400 * 300, "both are dark");
    for mode in [LandMode::Land(land), LandMode::Sea(sea), LandMode::Between { land, sea }] {
        assert_eq!(differences(&land_in(&file, mode, false), &island()), 0, "{mode:?}");
    }
}

#[test]
fn auto_takes_the_tone_of_the_border_for_sea() {
    for (land, sea) in [([255; 3], [0; 3]), ([0; 3], [255; 3]), ([170; 3], [230; 3]), (GREEN, BLUE)] {
        assert_eq!(differences(&land_in(&two_colours(land, sea), LandMode::Auto, false), &island()), 0, "{land:?}");
    }
}

#[test]
fn auto_reads_an_unevenly_lit_photograph() {
    let found = land_in(&photograph(|inside, _| inside > 0.0), LandMode::Auto, false);
    assert!(differences(&found, &island()) < 400);
    assert_eq!(land_in(&photograph(|_, _| false), LandMode::Auto, false).population(), 0, "bare paper has no land");
}

#[test]
fn fill_closes_the_gaps_in_an_outline_and_leaves_its_bays() {
    let is_gap = |angle: f32| [-2.0, 0.4, 1.9].iter().any(|gap| (angle - gap).abs() < 0.04);
    let file = photograph(|inside, angle| (0.0..4.0).contains(&inside) && !is_gap(angle));
    assert_eq!(regions(&land_in(&file, LandMode::Auto, false), false).len(), 1, "the outline leaks");
    let found = land_in(&file, LandMode::Auto, true);
    assert!(differences(&found, &island()) < 400);
    assert_eq!((regions(&found, true).len(), regions(&found, false).len()), (1, 1));
}

#[test]
fn colours_are_read_as_people_write_them() {
    for text in ["#3a7d44", "3A7D44", " #3a7d44 "] {
        assert_eq!(text.parse::<Rgb>().unwrap(), Rgb(GREEN));
    }
    assert_eq!("#f80".parse::<Rgb>().unwrap(), Rgb([255, 136, 0]));
    assert!(["", "#", "#3a7d4", "green", "#3a7d4é"].iter().all(|text| text.parse::<Rgb>().is_err()));
}
