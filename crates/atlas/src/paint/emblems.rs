//! Settlements, ruins and volcanoes. Lengths here are in pens.

use terra_world::{LandmarkKind, Tier};

use super::claims::{Area, Claims};
use super::marks::{Marks, Point, Stamp};
use super::parchment::RED_INK;
use super::{Sheet, Style, scenery};
use crate::chart::{Place, PlaceKind};
use crate::palette::rgb;

pub(super) fn draw(sheet: &Sheet<'_>, claims: &mut Claims) -> Marks {
    const VOLCANO: f32 = 21.0;
    let mut marks = Marks::default();
    // On a painted map the cone shows by its own light and shade.
    let volcanoes = sheet.chart.landmarks.iter().filter(|landmark| landmark.kind == LandmarkKind::Volcano);
    for at in volcanoes.map(|volcano| volcano.middle()).filter(|_| sheet.style == Style::Parchment) {
        let (at, size) = (((at.x as f32 + 0.5) * sheet.scale, (at.y as f32 + 0.5) * sheet.scale), VOLCANO * sheet.pen);
        scenery::volcano(Stamp { at, size }, sheet.pen, &mut marks);
        claims.take(Area::around((at.0, at.1 - 0.35 * size), 0.7 * size, 0.75 * size));
    }
    let mut places: Vec<&Place> = sheet.chart.places.iter().filter(|place| place.kind != PlaceKind::Label).collect();
    places.sort_by_key(|place| (place.kind != PlaceKind::Ruin, place.y));
    for place in places {
        emblem(sheet, place, &mut marks);
        claims.take(emblem_area(sheet, place));
    }
    marks
}

fn position(sheet: &Sheet<'_>, place: &Place) -> Point {
    ((place.x as f32 + 0.5) * sheet.scale, (place.y as f32 + 0.5) * sheet.scale)
}

/// Pixels a pen for emblems. They shrink on a large and crowded map, where settlements stand close together on the sheet.
fn emblem_pen(sheet: &Sheet<'_>) -> f32 {
    const NEIGHBOUR_CELLS: f32 = 9.0;
    const WIDEST_EMBLEM: f32 = 30.0;
    const CROWD: usize = 200;
    if sheet.chart.places.len() < CROWD || sheet.chart.world.past().is_some() {
        sheet.pen
    } else {
        sheet.pen.min(NEIGHBOUR_CELLS * sheet.scale / WIDEST_EMBLEM)
    }
}

pub(super) fn emblem_area(sheet: &Sheet<'_>, place: &Place) -> Area {
    let (half_width, half_height) = match place.kind {
        PlaceKind::Label => (0.0, 0.0),
        PlaceKind::Ruin | PlaceKind::Settlement(Tier::Hamlet) => (6.5, 7.0),
        PlaceKind::Settlement(Tier::Village) => (10.5, 8.0),
        PlaceKind::Settlement(Tier::Town) => (12.0, 10.0),
        PlaceKind::Settlement(Tier::City) => (15.5, 13.0),
    };
    Area::around(position(sheet, place), half_width * emblem_pen(sheet), half_height * emblem_pen(sheet))
}

/// Houses and towers seen from the side. Each tier has its own outline, so it reads in black and white too.
fn emblem(sheet: &Sheet<'_>, place: &Place, marks: &mut Marks) {
    let stamp = Stamp { at: position(sheet, place), size: emblem_pen(sheet) };
    let (wall, ink, line) = (sheet.paper(), sheet.ink(), stamp.size);
    let roof = if sheet.style == Style::Parchment { RED_INK } else { rgb(0xCF5F3A) };
    // A building from the middle of its foot, half its width, the height of its wall and that of its roof.
    let mut building = |(x, y): Point, half: f32, height: f32, pitch: f32| {
        marks.outlined(stamp.rectangle((x - half, y - height), (x + half, y)), wall, ink, line);
        let eaves = [(x - half - 1.0, y - height), (x, y - height - pitch), (x + half + 1.0, y - height)];
        marks.outlined(stamp.polygon(&eaves).filter(|_| pitch > 0.0), roof, ink, line);
        marks.fill(stamp.rectangle((x - 0.9, y - height + 1.8), (x + 0.9, y - height + 4.4)), ink, 1.0);
    };
    match place.kind {
        PlaceKind::Settlement(Tier::Hamlet) => building((0.0, 4.5), 3.8, 4.8, 4.6),
        PlaceKind::Settlement(Tier::Village) => {
            [(0.5, 2.0), (-5.5, 6.0), (5.5, 6.5)].into_iter().for_each(|at| building(at, 3.4, 4.6, 4.2))
        }
        PlaceKind::Settlement(Tier::Town) => {
            building((0.0, 3.0), 4.0, 8.0, 5.0);
            building((0.0, 8.0), 8.0, 5.5, 0.0);
            [-8.0, 8.0].into_iter().for_each(|x| building((x, 8.0), 2.6, 9.5, 4.5));
        }
        PlaceKind::Settlement(Tier::City) => {
            building((0.0, 5.0), 3.0, 15.0, 6.0);
            [-6.0, 6.0].into_iter().for_each(|x| building((x, 5.0), 3.4, 8.5, 4.5));
            building((0.0, 11.0), 12.0, 6.5, 0.0);
            [-12.0, 12.0].into_iter().for_each(|x| building((x, 11.0), 2.8, 11.5, 5.0));
        }
        PlaceKind::Ruin => {
            for (x, top) in [(-4.0, -5.5), (0.0, 0.0), (4.0, -2.8)] {
                let column = [(x - 1.2, 4.0), (x - 1.2, top), (x + 1.2, top + 1.5), (x + 1.2, 4.0)];
                marks.outlined(stamp.polygon(&column), wall, ink, 0.8 * line);
            }
            marks.outlined(stamp.rectangle((-6.2, 4.0), (6.2, 5.6)), wall, ink, 0.8 * line);
        }
        PlaceKind::Label => {}
    }
}
