//! Warmth and rain, from latitude, height and wind. Nothing here knows of any place on Earth.
//!
//! Air takes up water over the sea and gives it off over land, most of all where it climbs. How damp it arrives is
//! worked out for each of eight winds. A place's rain is the dampness of the winds that it has, times how readily air
//! rises at its latitude, in each of two seasons between which those belts follow the sun.

use crate::model::{Cell, Climate, Wind};
use crate::support::field::{Extent, Field, curve, length, mix, ramp};

/// Metres above the sea, for heights from 0 to 1.
const METRES: [(f32, f32); 5] = [(0.0, 0.0), (0.3, 900.0), (0.52, 2000.0), (0.8, 5200.0), (1.0, 6800.0)];
/// The year's mean at sea level, in °C, for degrees from the equator.
const WARMTH: [(f32, f32); 8] =
    [(0.0, 27.0), (20.0, 26.0), (30.0, 21.0), (40.0, 14.5), (50.0, 7.5), (60.0, 0.0), (70.0, -9.0), (90.0, -23.0)];
const COOLING_A_METRE: f32 = 0.005;
/// How readily air rises, for degrees from where the sun stands: much beneath it, hardly at all where it sinks again,
/// and more along the track of the storms.
const RISING: [(f32, f32); 9] = [
    (0.0, 1.0),
    (6.0, 0.95),
    (12.0, 0.6),
    (18.0, 0.05),
    (29.0, 0.05),
    (38.0, 0.31),
    (50.0, 0.43),
    (66.0, 0.47),
    (90.0, 0.15),
];
/// How far the belts move with the seasons, in degrees.
const SEASONAL_SHIFT: f32 = 6.0;
/// A year's rain from air that is as damp as it can be and rises as readily, in millimetres.
const FULL_RAIN: f32 = 3100.0;
/// The distances over which air dries on land, takes up water at sea, and forgets a range that it has crossed, in
/// kilometres.
const DRYING_REACH: f32 = 1650.0;
const WETTING_REACH: f32 = 650.0;
const SHADOW_REACH: f32 = 1100.0;
/// The climb that takes half of the water out of the air, and the descent that halves its rain, in metres.
const HALVING_CLIMB: f32 = 5600.0;
const HALVING_DESCENT: f32 = 2800.0;
const KILOMETRES_A_DEGREE: f32 = 111.0;
/// A map that spans less counts as this many degrees tall, so that it still has a wet side and a dry one.
const LEAST_SPAN: f32 = 8.0;
/// Samples along the longer side.
const LATTICE: i32 = 240;

/// The weather of one place.
#[derive(Clone, Copy)]
pub(super) struct Air {
    /// The means of the year and of its warmest month, in °C.
    pub warmth: f32,
    pub summer: f32,
    /// The rain, as a share of what the sun could dry up.
    pub wetness: f32,
    /// In degrees.
    pub from_equator: f32,
}

pub(super) struct Weather {
    climate: Climate,
    map: Extent,
    /// Millimetres a year.
    rain: Field<f32>,
    /// From 0 where the winds come straight from the sea, to 1 deep in a continent.
    inland: Field<f32>,
}

/// A map as the winds meet it.
struct Ground {
    /// The share of each sample that is land, and its height in metres.
    land: Field<f32>,
    metres: Field<f32>,
    /// For each row.
    latitudes: Vec<f32>,
    /// From one row to the next.
    kilometres: f32,
}

fn latitude_at(climate: Climate, share_down: f32) -> f32 {
    mix(climate.latitudes[0].into(), climate.latitudes[1].into(), share_down) / 100.0
}

impl Ground {
    fn new(climate: Climate, heights: &Field<u16>) -> Self {
        const ASIDE: i32 = 3;
        let longer = heights.width.max(heights.height).max(LATTICE);
        let size = ((heights.width * LATTICE / longer).max(1), (heights.height * LATTICE / longer).max(1));
        let mean = |x: i32, y: i32, value: &dyn Fn(u16) -> f32| {
            let place = |index: i32| Cell::new(ASIDE * x + index % ASIDE, ASIDE * y + index / ASIDE);
            let cells = (0..ASIDE * ASIDE)
                .map(|index| place(index).resized((ASIDE * size.0, ASIDE * size.1), heights.extent()));
            cells.map(|cell| value(heights[(cell.x, cell.y)])).sum::<f32>() / (ASIDE * ASIDE) as f32
        };
        let span = (latitude_at(climate, 0.0) - latitude_at(climate, 1.0)).abs().max(LEAST_SPAN);
        let metres = Field::tabulated(size, |x, y| mean(x, y, &|height| metres_of(height)));
        Self {
            land: Field::tabulated(size, |x, y| mean(x, y, &|height| f32::from(height > 0))),
            metres: Field::tabulated(size, |x, y| metres.blurred(x, y)),
            latitudes: (0..size.1).map(|row| latitude_at(climate, (row as f32 + 0.5) / size.1 as f32)).collect(),
            kilometres: span * KILOMETRES_A_DEGREE / size.1 as f32,
        }
    }

    /// How damp one wind is at each sample, from 0 to 1, and the highest ground that it has lately crossed.
    fn blow(&self, wind: Wind) -> (Field<f32>, Field<f32>) {
        let (size, (dx, dy)) = (self.land.extent(), wind.upwind());
        let (mut damp, mut crest) = (Field::filled(size, 1.0_f32), Field::filled(size, 0.0_f32));
        // Air comes from three samples, which spreads it sideways. All three are done before the one that they feed.
        let sources = if dx != 0 && dy != 0 {
            [(dx, 0), (dx, dy), (0, dy)]
        } else {
            [(dx - dy, dy - dx), (dx, dy), (dx + dy, dy + dx)]
        };
        let from_upwind = |step: i32, side: i32, way: i32| if way > 0 { side - 1 - step } else { step };
        for index in 0..size.0 * size.1 {
            let (column, row) =
                if dy == 0 { (index / size.1, index % size.1) } else { (index % size.0, index / size.0) };
            let (x, y) = (from_upwind(column, size.0, dx), from_upwind(row, size.1, dy));
            let mean =
                |field: &Field<f32>| sources.iter().map(|(dx, dy)| field.near(x + dx, y + dy)).sum::<f32>() / 3.0;
            let latitude = self.latitudes[y as usize];
            let narrowing = (1.0 - latitude * latitude / 7500.0).max(0.2);
            let way = self.kilometres
                * length(dx as f32 * narrowing, dy as f32)
                * if dx != 0 && dy != 0 { 0.67 } else { 1.0 };
            let (came, height, land) = (mean(&damp), self.metres[(x, y)], self.land[(x, y)]);
            let crossed = mean(&crest) / (1.0 + way / SHADOW_REACH);
            let after_climb = came / (1.0 + (height - crossed).max(0.0) / HALVING_CLIMB);
            // Where it rains much, woods give most of it back to the air.
            let far_inland = 0.95 * curve(&RISING, latitude.abs()).sqrt() - 0.12;
            let over_land = far_inland + (after_climb - far_inland) / (1.0 + way / DRYING_REACH);
            let over_sea = 1.0 - (1.0 - came) / (1.0 + way / WETTING_REACH);
            damp[(x, y)] = mix(over_sea, over_land, land);
            crest[(x, y)] = crossed.max(height) * mix(1.0 / (1.0 + way / WETTING_REACH), 1.0, land);
        }
        (damp, crest)
    }
}

fn metres_of(height: u16) -> f32 {
    curve(&METRES, f32::from(height) / f32::from(u16::MAX))
}

/// How much of a season each of [`Wind::ALL`] blows. `from_sun` is degrees north of where the sun stands.
fn wind_shares(climate: Climate, from_sun: f32) -> [f32; 8] {
    let (east, south) = match climate.wind {
        Some(wind) => (wind.upwind().0 as f32, wind.upwind().1 as f32),
        None => {
            // The trade winds blow toward the sun, and the westerlies away from it.
            let is_north_up = climate.latitudes[0] >= climate.latitudes[1];
            let poleward = if (from_sun > 0.0) == is_north_up { -1.0 } else { 1.0 };
            let trades = ramp(36.0, 28.0, from_sun.abs());
            (mix(-1.0, 1.0, trades), poleward * mix(-0.45, 0.3, trades))
        }
    };
    let steadiness = if climate.wind.is_some() { 12.0 } else { 3.0 };
    let shares = Wind::ALL.map(|wind| {
        let (dx, dy) = (wind.upwind().0 as f32, wind.upwind().1 as f32);
        let agreement = ((dx * east + dy * south) / length(dx, dy) / length(east, south).max(1.0)).max(0.0);
        0.25 + steadiness * agreement * agreement * agreement
    });
    let sum: f32 = shares.iter().sum();
    shares.map(|share| share / sum)
}

impl Weather {
    pub fn new(climate: Climate, heights: &Field<u16>) -> Self {
        let ground = Ground::new(climate, heights);
        let (size, winds) = (ground.land.extent(), Wind::ALL.map(|wind| ground.blow(wind)));
        let (mut rain, mut inland) = (Field::filled(size, 0.0), Field::filled(size, 0.0));
        for (y, &latitude) in (0..).zip(&ground.latitudes) {
            for sun in [SEASONAL_SHIFT, -SEASONAL_SHIFT] {
                let (shares, rising) = (wind_shares(climate, latitude - sun), curve(&RISING, (latitude - sun).abs()));
                // In its summer, warm land draws in the air of a sea that lies to its east or toward the equator.
                let monsoon = f32::from(latitude * sun > 0.0)
                    * ramp(4.0, 12.0, latitude.abs())
                    * ramp(52.0, 36.0, latitude.abs());
                let is_equator_below = (latitude > 0.0) == (climate.latitudes[0] >= climate.latitudes[1]);
                let drawn = climate.wind.unwrap_or(if is_equator_below { Wind::SouthEast } else { Wind::NorthEast });
                for x in 0..size.0 {
                    let height = ground.metres[(x, y)];
                    let arriving = |(damp, crest): &(Field<f32>, Field<f32>)| {
                        // Air that has come down from a range is warm and holds its water.
                        damp[(x, y)] / (1.0 + (crest[(x, y)] - height).max(0.0) / HALVING_DESCENT)
                    };
                    let damp: f32 = winds.iter().zip(shares).map(|(wind, share)| share * arriving(wind)).sum();
                    let onshore = arriving(&winds[drawn as usize]);
                    let summer_rain =
                        monsoon * ramp(0.35, 1.0, onshore) * mix(0.42, 0.6, ramp(18.0, 26.0, latitude.abs()));
                    rain[(x, y)] += FULL_RAIN / 2.0 * (damp * damp.sqrt() * rising + summer_rain);
                    inland[(x, y)] += ramp(0.95, 0.38, damp) / 2.0;
                }
            }
        }
        let blurred = |field: Field<f32>| Field::tabulated(size, |x, y| field.blurred(x, y));
        Self { climate, map: heights.extent(), rain: blurred(rain), inland: blurred(blurred(inland)) }
    }

    /// The map's height in cells.
    pub fn rows(&self) -> f32 {
        self.map.1 as f32
    }

    /// At a place on the map, in cells, with ground of this height.
    pub fn at(&self, x: f32, y: f32, height: u16) -> Air {
        let (across, down) = (x / self.map.0 as f32, y / self.map.1 as f32);
        let read =
            |field: &Field<f32>| field.between(across * field.width as f32 - 0.5, down * field.height as f32 - 0.5);
        let (from_equator, inland) = (latitude_at(self.climate, down).abs().min(90.0), read(&self.inland));
        let seasons = ramp(5.0, 65.0, from_equator);
        let warmth =
            curve(&WARMTH, from_equator) + seasons * mix(3.0, -3.0, inland) - COOLING_A_METRE * metres_of(height);
        let summer = warmth + 1.0 + seasons * mix(8.0, 21.0, inland);
        let drying = 100.0 + 28.0 * (warmth.max(0.0) + summer.max(0.0));
        Air { warmth, summer, wetness: read(&self.rain) / drying, from_equator }
    }
}
