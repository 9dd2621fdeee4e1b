//! Guns and rakes whose ships are too large or too slow to be told from their engines cluster by cluster.
//!
//! Seen from the engine, a stream of ships is the same after each period, but for a ship more at its far end. So the
//! pattern a period later is the same with something added, and that is what it makes.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ash::Ash;
use super::catalogue::Catalogue;
use super::growth::Growth;
use crate::analysis::{Moment, Shift, Stepper, cells_of, divisors};
use crate::{Rect, States, StepError};

/// The periods that are allowed to what it makes, one try after another.
const SHIP_PERIODS: [u64; 3] = [4, 32, 256];
/// The most cells that it may make in a period.
const MAX_MADE: u64 = 1 << 12;

/// Tries one period. The stepper of the catalogue is used.
pub(super) async fn find(
    catalogue: &mut Catalogue,
    start: &Moment,
    later: &Moment,
) -> Result<Option<Growth>, StepError> {
    let period = later.generation - start.generation;
    let gain = later.population().saturating_sub(start.population());
    let (Some(from), Some(to), 1..=MAX_MADE) = (extent(&start.states), extent(&later.states), gain) else {
        return Ok(None);
    };
    // An engine that moves is at the front of its pattern.
    let (left, top) = (to.x - from.x, to.y - from.y);
    let (right, bottom) = (left + to.width as i64 - from.width as i64, top + to.height as i64 - from.height as i64);
    let mut shifts: Vec<Shift> = [0, left, right].iter().flat_map(|&x| [0, top, bottom].map(|y| (x, y))).collect();
    shifts.sort_by_key(|&(x, y)| (x.abs() + y.abs(), x, y));
    shifts.dedup();
    for shift in shifts {
        let Some(made) = ships_added(catalogue, start, later, shift).await? else { continue };
        let last = catalogue.stepper.future_of(later, period).await?;
        if ships_added(catalogue, later, &last, shift).await?.as_ref() == Some(&made) {
            let made = made.chunk_by(Arc::eq).map(|same| (&*same[0], true, same.len() as u64));
            let engines = vec![cells_of(&start.states)];
            return Ok(Some(Growth::new(catalogue, start.generation, period, shift, made, engines)));
        }
    }
    Ok(None)
}

/// The apgcodes, in order, if the later pattern is the earlier one moved, with nothing but ships added.
async fn ships_added(
    catalogue: &mut Catalogue,
    earlier: &Moment,
    later: &Moment,
    (right, down): Shift,
) -> Result<Option<Vec<Arc<str>>>, StepError> {
    let kept = earlier.states.translated(right, down);
    let added = Moment { generation: later.generation, states: later.states.without(&kept.occupied()) };
    if added.states.is_empty() || added.population() > MAX_MADE || added.states.overlaid(&kept) != later.states {
        return Ok(None);
    }
    let Some(ash) = take_apart(catalogue, &added).await? else { return Ok(None) };
    let mut codes = ash.codes();
    codes.sort();
    Ok(ash.pieces.iter().all(|placed| placed.piece.track.shift != (0, 0)).then_some(codes))
}

async fn take_apart(catalogue: &mut Catalogue, ships: &Moment) -> Result<Option<Ash>, StepError> {
    let generation = ships.generation;
    // A spark that a large ship has left to die is a cluster that never repeats, so the whole is tried as one too.
    for longest in SHIP_PERIODS {
        if let Ok(ash) = Ash::of(ships, longest, catalogue).await? {
            return Ok(Some(ash));
        }
        if let Some(whole) = catalogue.look_up(&cells_of(&ships.states), generation, longest).await? {
            return Ok(Some(Ash { generation, pieces: vec![whole] }));
        }
    }
    Ok(None)
}

/// The period, of up to about `longest`, with which the cells in `area` repeat from `start` on. It goes by baby steps
/// and giant steps, as [`RepeatFinder`](crate::analysis::RepeatFinder) does.
pub(super) async fn period_within(
    stepper: &mut Stepper,
    start: &Moment,
    area: Rect,
    longest: u64,
) -> Result<Option<u64>, StepError> {
    let (beat, wanted) = (stepper.beat(), start.states.clipped(area));
    let stride = longest.isqrt().next_power_of_two().max(beat);
    let mut seen = FxHashMap::default();
    stepper.restore(start)?;
    for time in (0..stride).step_by(beat as usize).chain((stride..=longest + stride).step_by(stride as usize)) {
        let part = stepper.reach(start.generation + time).await?.states.clipped(area);
        let Some(earlier) = seen.insert(part.fingerprint(&area.x.into(), &area.y.into()), time) else { continue };
        stepper.restore(start)?;
        for period in divisors(time - earlier).into_iter().filter(|period| period.is_multiple_of(beat)) {
            if stepper.reach(start.generation + period).await?.states.clipped(area) == wanted {
                return Ok(Some(period));
            }
        }
        break;
    }
    Ok(None)
}

pub(super) fn extent(states: &States) -> Option<Rect> {
    states.bounds()?.to_rect()
}
