//! The ground that a settlement stands on, and the landmark that it is known by.

use super::landmarks::is_of_kind;
use super::{Places, Unit};
use crate::land::Map;
use crate::land::relief::{Biome, Relief};
use crate::model::{Cell, LandmarkKind, Rect, Setting};

/// With the landmark's place in the list, if it has a name.
pub(crate) fn setting_of(at: Cell, places: &Places, relief: &Relief, map: &Map) -> (Setting, Option<usize>) {
    let unit = Unit::of(map);
    let is_near = |kind, cells| map.bounds().disc(at, cells).any(|cell| is_of_kind(kind, relief, cell));
    let is_on = |kind| is_of_kind(kind, relief, at);
    let is_on_river = Rect::around(at, 1).cells().any(|cell| is_of_kind(LandmarkKind::River, relief, cell));
    let is_by_sea = is_near(LandmarkKind::Sea, unit.times(2));
    // With how far past a landmark's breadth it is still the one, in units.
    let (setting, kind, slack) = match () {
        () if is_on_river && is_by_sea => (Setting::Mouth, LandmarkKind::River, 2),
        () if is_near(LandmarkKind::Lake, 2) => (Setting::Lakeside, LandmarkKind::Lake, 5),
        () if is_on_river => (Setting::River, LandmarkKind::River, 1),
        () if is_by_sea => (Setting::Shore, LandmarkKind::Sea, 8),
        () if is_near(LandmarkKind::Range, unit.times(4)) => (Setting::Foothills, LandmarkKind::Range, 8),
        () if is_on(LandmarkKind::Forest) => (Setting::Forest, LandmarkKind::Forest, 4),
        () if is_on(LandmarkKind::Desert) => (Setting::Desert, LandmarkKind::Desert, 4),
        () if is_on(LandmarkKind::Marsh) => (Setting::Marsh, LandmarkKind::Marsh, 4),
        () if relief.biome(at.x, at.y) == Some(Biome::Hills) => return (Setting::Hills, None),
        () => return (Setting::Open, None),
    };
    let near = places.landmarks.iter().enumerate().filter(|(_, landmark)| {
        let reach = landmark.breadth + unit.times(slack) + 1;
        landmark.kind == kind && landmark.is_shown && landmark.distance_squared(at) <= i64::from(reach).pow(2)
    });
    (setting, near.min_by_key(|(_, landmark)| landmark.distance_squared(at)).map(|(index, _)| index))
}
