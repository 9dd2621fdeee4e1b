//! The sources of land.

use terra_world::generate::{self, EARTH_SIZE, resample, smooth};
use terra_world::{Grid, Noise, Rule, Scenario};

use crate::support::*;

fn percent_land(land: &Grid) -> u64 {
    land.population() * 100 / u64::from(land.width() * land.height())
}

#[test]
fn an_island_is_radial_plus_perlin_and_then_four_terrain_steps() {
    let (mut outer_rim, mut beyond_chance) = (0, 0);
    for seed in 0..12 {
        let rough = generate::island(192, 108, seed);
        for cell in cells_of(&rough) {
            let radial = 1.0 - ((f64::from(cell.x) - 95.5) / 96.0).hypot((f64::from(cell.y) - 53.5) / 54.0);
            let perlin_needed = (0.55 - 0.7 * radial) / 0.5;
            let land = rough.get(cell.x, cell.y);
            assert!(if land { perlin_needed < 1.0 } else { perlin_needed > 0.0 }, "seed {seed} at {cell:?}");
            if (0.48..0.52).contains(&perlin_needed) {
                outer_rim += 1;
                beyond_chance += i32::from(land);
            }
        }
        let finished = (0..4).fold(rough, |land, _| naive_step(&land, true, |_| rule("B5678/S45678")));
        assert_eq!(Scenario::Island.land(seed), finished);
        assert!((21..=32).contains(&percent_land(&finished)), "seed {seed}");
    }
    // Where the noise must pass its middle value, half the cells are land.
    assert!((42..=58).contains(&(beyond_chance * 100 / outer_rim)));
}

#[test]
fn noise_settles_at_the_measured_shares() {
    for (per_million, settled) in [(400_000, 13), (450_000, 30), (500_000, 53), (550_000, 77)] {
        let rough = generate::noise(192, 108, per_million, 1);
        assert!(percent_land(&rough).abs_diff(u64::from(per_million / 10_000)) <= 1);
        assert!(percent_land(&smooth(rough, Rule::TERRAIN, 40)).abs_diff(settled) <= 4, "at {per_million}");
    }
}

#[test]
fn smoothing_stops_early_only_when_that_changes_nothing() {
    let mut expected = generate::noise(40, 30, 500_000, 5);
    let rough = expected.clone();
    for steps in 1..=61 {
        expected = naive_step(&expected, true, |_| Rule::TERRAIN);
        assert_eq!(smooth(rough.clone(), Rule::TERRAIN, steps), expected);
    }
    assert_eq!(smooth(rough, Rule::TERRAIN, u32::MAX), expected);
}

#[test]
fn a_cell_is_land_when_at_least_half_of_its_pixels_are() {
    // Five blocks of 2×2, holding 0 to 4 land pixels.
    let pixels = Grid::from_fn(10, 2, |x, y| x % 2 + 2 * y < x / 2);
    assert_eq!(resample(&pixels, 5, 1), Grid::from_fn(5, 1, |x, _| x >= 2));
    assert_eq!(resample(&resample(&pixels, 30, 6), 10, 2), pixels);
}

#[test]
fn earth_keeps_japan_and_new_zealand() {
    let earth = smooth(generate::earth(EARTH_SIZE.0, EARTH_SIZE.1), Rule::TERRAIN, 40);
    let is_land = |latitude: i32, longitude: i32| earth.get((longitude + 180) * 2, (90 - latitude) * 2);
    assert!(is_land(36, 138) && is_land(-45, 169) && is_land(23, 10));
    assert!(!is_land(0, -150) && !is_land(30, -40));
}

#[test]
fn perlin_noise_is_smooth_and_centred() {
    let noise = Noise::new(9, 32, 3);
    let values: Vec<_> = (-2_000..2_000).map(|x| i64::from(noise.at(x, x / 7))).collect();
    assert!(values.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 5_000));
    assert!((values.iter().sum::<i64>() / 4_000 - 32_768).abs() < 2_000);
}

#[test]
fn a_seed_keeps_its_map() {
    let fingerprint = |land: Grid| {
        land.live_cells().fold(0_u32, |sum, (x, y)| sum.wrapping_mul(31).wrapping_add((y * 4_096 + x) as u32))
    };
    let mut maps: Vec<_> = Scenario::ALL.iter().map(|scenario| scenario.land(7)).collect();
    maps.extend([
        generate::noise(192, 108, 450_000, 7),
        generate::island(500, 700, u64::MAX),
        generate::earth(720, 360),
    ]);
    let pinned = [2629623524, 4244544145, 1479118444, 2923790658, 2629623524, 1641802465, 528733409, 4087863229];
    assert_eq!(maps.into_iter().map(fingerprint).collect::<Vec<_>>(), pinned);
}
