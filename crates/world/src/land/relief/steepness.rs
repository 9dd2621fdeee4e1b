//! How steep the ground is, which is all that invented heights follow from. A seed keeps its heights in every release,
//! so the sums here must not change.

use super::basis::Landform;
use super::coarse::Coarse;
use super::survey::{Patch, Setting};
use crate::land::generate::Uplift;
use crate::model::{Biome, Cell};
use crate::support::field::{Field, extent, mix, ramp};
use crate::support::noise::{chance, rough, stream};
use crate::support::task::Progress;

/// The distance between mountain ranges, in units.
const RANGE_SPACING: f32 = 46.0;
/// The steepness of plains and of the crest of a range.
const STEEPNESS: (f32, f32) = (22.0, 175.0);

/// Plains crossed by ranges, all of it uneven enough for streams to wander.
pub(super) async fn steepness(patch: &Patch, setting: &Setting, progress: Progress) -> Field<u8> {
    let (corner, size, unit) = (patch.corner, extent(&patch.land), setting.unit);
    let [ranges, gaps, knolls, stones] =
        ["ranges", "gaps", "knolls", "stones"].map(|purpose| stream(setting.seed, purpose));
    let shaped = match setting.basis.landform {
        Landform::Shaped(shape) if patch.is_first() => Some(Uplift::new(shape, size, setting.seed)),
        _ => None,
    };
    let seeded = |x: f32, y: f32| {
        let crest = ramp(0.3, 0.0, rough(ranges, 3, x / RANGE_SPACING + 0.5, y / RANGE_SPACING + 0.5).abs());
        let present = ramp(-0.25, 0.15, rough(gaps, 2, x / RANGE_SPACING, y / RANGE_SPACING));
        mix(STEEPNESS.0, STEEPNESS.1, crest * present)
    };
    let key = setting.basis.zones.as_ref().filter(|_| patch.is_first());
    let uplift = |x: f32, y: f32| {
        let keyed =
            key.and_then(|key| key.near((x * unit) as i32, (y * unit) as i32).planted_biome()).map(steepness_of);
        let broad = keyed.or_else(|| Some(shaped.as_ref()?.at(x * unit, y * unit))).unwrap_or_else(|| seeded(x, y));
        broad * (1.0 + rough(knolls, 2, x / 5.0, y / 5.0)).max(0.3)
    };
    let uplift = Coarse::new(corner, size, unit, progress.part(0.0, 0.5), uplift).await;
    let uneven = |cell: Cell| (uplift.at(cell) * (0.6 + 0.8 * chance(stones, cell.x, cell.y))) as u8;
    Field::from_fn(
        size,
        progress.part(0.5, 1.0),
        |x, y| if patch.land.get(x, y) { uneven(corner.offset(x, y)) } else { 0 },
    )
    .await
}

fn steepness_of(biome: Biome) -> f32 {
    match biome {
        Biome::Snow => 230.0,
        Biome::Mountains => 190.0,
        Biome::Hills => 70.0,
        Biome::Marsh => 5.0,
        _ => 15.0,
    }
}
