//! What the powers have made of the ground: passes, fields and wine country.

use super::drainage::NOWHERE;
use super::plane::{Plane, Point};
use crate::land::map::{Map, masked_cells};
use crate::model::{Cell, Cover};

/// The floor of a pass: among the hills, under the bare rock.
pub(super) const PASS_HEIGHT: u16 = (0.42 * u16::MAX as f32) as u16;
/// Too dry for trees, and too wet for scrub.
const FIELD_MOISTURE: u8 = 112;

/// Lays the covers of one chunk on ground that has just been sloped.
pub(super) fn cover_chunk(sloped: &mut Plane, unsunk: &Plane, map: &Map, place: Cell) {
    for cell in masked_cells(place, &map.covered_in(place)) {
        let point = sloped.get(cell);
        if map.tile(cell).cover != Some(Cover::Pass) {
            sloped.set(cell, Point { moisture: FIELD_MOISTURE, ..point });
        } else if point.height <= PASS_HEIGHT {
            sloped.set(cell, Point { zone: point.zone.gone_wild(), ..point });
        } else {
            let is_no_higher =
                |below| map.tile(below).cover == Some(Cover::Pass) || unsunk.get(below).height <= PASS_HEIGHT;
            let outlet = if sloped.below(cell).is_some_and(is_no_higher) { point.outlet } else { NOWHERE };
            sloped.set(cell, Point { height: PASS_HEIGHT, outlet, zone: point.zone.gone_wild(), ..point });
        }
    }
}
