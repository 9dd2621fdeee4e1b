//! Names and labels, each where it covers nothing else. Lengths here are in pens.

use std::cmp::Reverse;

use terra_world::Tier;

use super::claims::{Area, Claims};
use super::emblems::emblem_area;
use super::lettering::Lettering;
use super::marks::{Marks, Point};
use super::parchment::WATER_INK;
use super::regions::{self, RegionName};
use super::{Sheet, Style};
use crate::chart::{Place, PlaceKind};
use crate::palette::rgb;
use crate::task::Progress;

/// Below this width of pen, in pixels, a painted map is data rather than a picture, and names would hide it.
const SMALLEST_NAMED_PEN: f32 = 0.45;

#[derive(Clone, Copy)]
pub(super) struct Name {
    pub lettering: Lettering,
    pub area: Area,
    has_room: bool,
}

/// A name for each place, in the chart's order, and those of peoples and landmarks. The greater choose first.
pub(super) async fn lay_out(
    sheet: &Sheet<'_>,
    claims: &mut Claims,
    progress: Progress,
) -> (Vec<Name>, Vec<RegionName>) {
    let mut places: Vec<_> = sheet.chart.places.iter().enumerate().collect();
    places.sort_by_key(|(_, place)| Reverse(place.kind));
    let (large, small) =
        places.split_at(places.partition_point(|(_, place)| place.kind >= PlaceKind::Settlement(Tier::Town)));
    let mut names = settle_names(sheet, large, claims, progress.nth(0, 4)).await;
    let mut others = regions::lay_out_the_great(sheet, claims, progress.nth(1, 4)).await;
    names.extend(settle_names(sheet, small, claims, progress.nth(2, 4)).await);
    others.extend(regions::lay_out_the_rest(sheet, claims, progress.nth(3, 4)).await);
    names.sort_by_key(|&(index, _)| index);
    (names.into_iter().map(|(_, name)| name).collect(), others)
}

async fn settle_names(
    sheet: &Sheet<'_>,
    places: &[(usize, &Place)],
    claims: &mut Claims,
    progress: Progress,
) -> Vec<(usize, Name)> {
    let mut names = Vec::new();
    for &(index, place) in places {
        names.push((index, settle_name(sheet, place, claims)));
        progress.at(names.len() as i32, places.len() as i32).await;
    }
    names
}

/// A name with no room at all is left out; a label never is.
pub(super) async fn draw(sheet: &Sheet<'_>, claims: &mut Claims, progress: Progress) -> Marks {
    let mut marks = Marks::default();
    if sheet.style == Style::Painted && sheet.pen < SMALLEST_NAMED_PEN {
        return marks;
    }
    let (names, others) = lay_out(sheet, claims, progress).await;
    regions::draw(sheet, &others, &mut marks);
    for (place, name) in sheet.chart.places.iter().zip(names).filter(|(_, name)| name.has_room) {
        let at_sea = place.kind == PlaceKind::Label && !sheet.chart.land.get(place.x, place.y);
        let (letters, halo, opacity) = match sheet.style {
            Style::Painted => (sheet.paper(), rgb(0x14262E), 0.75),
            Style::Parchment if at_sea => (WATER_INK, sheet.paper(), 0.4),
            Style::Parchment => (sheet.ink(), sheet.paper(), 0.85),
        };
        let writing = name.lettering.set(&place.name).around(name.area.centre);
        marks.stroke(writing.shape(), halo, opacity, 3.6 * sheet.lettering_pen());
        marks.write(writing, letters);
    }
    marks
}

/// Finds a name its place beside the emblem, smaller if it must be.
fn settle_name(sheet: &Sheet<'_>, place: &Place, claims: &mut Claims) -> Name {
    let (size, spacing, italic) = match place.kind {
        PlaceKind::Ruin => (12.5, 0.02, true),
        PlaceKind::Settlement(Tier::Hamlet) => (13.0, 0.02, false),
        PlaceKind::Settlement(Tier::Village) => (14.5, 0.02, false),
        PlaceKind::Settlement(Tier::Town) => (17.0, 0.03, false),
        PlaceKind::Settlement(Tier::City) => (20.0, 0.07, false),
        PlaceKind::Label => (23.0, 0.16, true),
    };
    let is_label = place.kind == PlaceKind::Label;
    // A long name shrinks until it fits across the sheet.
    let usual = Lettering { size: size * sheet.lettering_pen(), spacing, italic };
    let size = usual.size * (0.85 * sheet.width / usual.width(&place.name)).min(1.0);
    let letterings = [1.0, 0.8].map(|shrink| Lettering { size: size * shrink, ..usual });
    let best = |lettering| {
        let free = areas_for_name(sheet, place, lettering).filter(|&area| claims.is_free(area));
        let area = free.min_by_key(|&area| if is_label { 0 } else { clutter(sheet, area) })?;
        Some(Name { lettering, area, has_room: true })
    };
    let name = letterings.into_iter().find_map(best).unwrap_or_else(|| {
        let area = areas_for_name(sheet, place, letterings[1]).next().expect("there are always several");
        Name { lettering: letterings[1], area, has_room: is_label }
    });
    if name.has_room {
        // With a space to each side, or two names would read as one.
        claims.take(Area { half_width: name.area.half_width + 0.5 * name.lettering.size, ..name.area });
    }
    name
}

/// How much a name would hide. It reads best out at sea, next best on land, and worst across the coast.
fn clutter(sheet: &Sheet<'_>, area: Area) -> usize {
    let land = area.land_under(sheet);
    land + 4 * land.min(Area::PROBES - land)
}

/// Where a name may go, best first, each moved in from the edge of the sheet as far as it needs.
fn areas_for_name(sheet: &Sheet<'_>, place: &Place, lettering: Lettering) -> impl Iterator<Item = Area> {
    const AROUND: [Point; 12] = [
        (0.0, 1.0),
        (1.0, 0.0),
        (-1.0, 0.0),
        (0.0, -1.0),
        (1.0, 0.6),
        (-1.0, 0.6),
        (1.0, -0.6),
        (-1.0, -0.6),
        (0.6, 1.0),
        (-0.6, 1.0),
        (0.6, -1.0),
        (-0.6, -1.0),
    ];
    let emblem = emblem_area(sheet, place);
    let (half_width, half_height) = (lettering.width(&place.name) / 2.0, 0.5 * lettering.size);
    let gap = 3.2 * sheet.lettering_pen();
    let margin = super::furniture::margin(sheet) + gap;
    let within = move |centre: f32, half: f32, side: f32| centre.min(side - half - margin).max(half + margin);
    let on_the_spot = (place.kind == PlaceKind::Label).then_some((0.0, 0.0));
    on_the_spot.into_iter().chain(AROUND).map(move |(right, down)| {
        let x = emblem.centre.0 + right * (emblem.half_width + half_width + gap);
        let y = emblem.centre.1 + down * (emblem.half_height + half_height + gap);
        Area::around(
            (within(x, half_width, sheet.width), within(y, half_height, sheet.height)),
            half_width,
            half_height,
        )
    })
}
