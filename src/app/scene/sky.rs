//! Day and night. The night is short, and bright enough to play in.

use eframe::egui::{Color32, lerp, remap_clamp};
use terra_world::TICKS_PER_SECOND;

const DAY_TICKS: u64 = 180 * TICKS_PER_SECOND;
const NOON: [f32; 3] = [1.0, 1.0, 1.0];
const MOONLIGHT: [f32; 3] = [0.62, 0.82, 1.04];
/// The share of the day, the colour of the light, and how brightly the windows are lit.
const HOURS: [(f32, [f32; 3], f32); 7] = [
    (0.0, NOON, 0.0),
    (0.56, NOON, 0.0),
    (0.66, [1.12, 0.97, 0.88], 0.25),
    (0.74, MOONLIGHT, 1.0),
    (0.86, MOONLIGHT, 1.0),
    (0.94, [1.06, 0.99, 1.0], 0.15),
    (1.0, NOON, 0.0),
];

#[derive(Clone, Copy)]
pub struct Sky {
    /// What every colour on the ground is multiplied by.
    pub light: [f32; 3],
    /// From 0 by day to 1 at night.
    pub lamps: f32,
}

impl Sky {
    pub fn at(tick: u64) -> Self {
        let hour = (tick % DAY_TICKS) as f32 / DAY_TICKS as f32;
        let next = HOURS.partition_point(|&(start, ..)| start <= hour).clamp(1, HOURS.len() - 1);
        let (from, to) = (HOURS[next - 1], HOURS[next]);
        let share = remap_clamp(hour, from.0..=to.0, 0.0..=1.0);
        Self {
            light: [0, 1, 2].map(|index| lerp(from.1[index]..=to.1[index], share)),
            lamps: lerp(from.2..=to.2, share),
        }
    }

    /// The tint for a sprite, which stays brighter than the ground.
    pub fn tint(self) -> Color32 {
        let [red, green, blue] = self.light.map(|share| (lerp(share..=1.0, 0.45) * 255.0) as u8);
        Color32::from_rgb(red, green, blue)
    }
}
