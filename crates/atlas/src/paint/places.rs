//! Settlements, ruins and labels, each name where it covers nothing else. Lengths here are in pens.

use std::cmp::Reverse;

use terra_world::Tier;

use super::lettering::Lettering;
use super::marks::{Marks, Point, Stamp};
use super::parchment::{RED_INK, WATER_INK};
use super::{Sheet, Style};
use crate::chart::{Place, PlaceKind};
use crate::field::Field;
use crate::palette::rgb;
use crate::task::Progress;

/// Below this width of pen, in pixels, a painted map is data rather than a picture, and names would hide it.
const SMALLEST_NAMED_PEN: f32 = 0.45;

/// A rectangle of the sheet, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub centre: Point,
    pub half_width: f32,
    pub half_height: f32,
}

impl Area {
    pub fn around(centre: Point, half_width: f32, half_height: f32) -> Self {
        Self { centre, half_width, half_height }
    }
}

/// The parts of the sheet that are taken, in small blocks.
pub(super) struct Claims {
    taken: Field<bool>,
    block: f32,
}

impl Claims {
    pub fn new(sheet: &Sheet<'_>) -> Self {
        let block = 2.0 * sheet.lettering_pen();
        Self {
            taken: Field::filled(((sheet.width / block) as i32 + 1, (sheet.height / block) as i32 + 1), false),
            block,
        }
    }

    pub fn take(&mut self, area: Area) {
        for (x, y) in self.blocks(area) {
            if self.taken.contains(x, y) {
                self.taken[(x, y)] = true;
            }
        }
    }

    /// Whether an area is all on the sheet and all free.
    pub fn is_free(&self, area: Area) -> bool {
        self.blocks(area).all(|(x, y)| self.taken.contains(x, y) && !self.taken[(x, y)])
    }

    fn blocks(&self, area: Area) -> impl Iterator<Item = (i32, i32)> + use<> {
        let span =
            |centre: f32, half: f32| ((centre - half) / self.block) as i32..=((centre + half) / self.block) as i32;
        let columns = span(area.centre.0, area.half_width);
        span(area.centre.1, area.half_height).flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }
}

pub(super) async fn draw(sheet: &Sheet<'_>, named: bool, claims: &mut Claims, progress: Progress) -> Marks {
    let mut marks = Marks::default();
    let mut places: Vec<&Place> = sheet.chart.places.iter().collect();
    places.sort_by_key(|place| place.y);
    for place in places.iter().filter(|place| place.kind != PlaceKind::Label) {
        emblem(sheet, place, &mut marks);
        claims.take(emblem_area(sheet, place));
        progress.at(0, 1).await;
    }
    if named && (sheet.style == Style::Parchment || sheet.pen >= SMALLEST_NAMED_PEN) {
        places.sort_by_key(|place| Reverse(place.kind));
        for (done, place) in places.iter().enumerate() {
            name(sheet, place, claims, &mut marks);
            progress.at(done as i32, places.len() as i32).await;
        }
    }
    marks
}

fn position(sheet: &Sheet<'_>, place: &Place) -> Point {
    ((place.x as f32 + 0.5) * sheet.scale, (place.y as f32 + 0.5) * sheet.scale)
}

/// Pixels a pen for emblems. They shrink on a large map, where settlements stand close together on the sheet.
fn emblem_pen(sheet: &Sheet<'_>) -> f32 {
    const NEIGHBOUR_CELLS: f32 = 9.0;
    const WIDEST_EMBLEM: f32 = 30.0;
    sheet.pen.min(NEIGHBOUR_CELLS * sheet.scale / WIDEST_EMBLEM)
}

fn emblem_area(sheet: &Sheet<'_>, place: &Place) -> Area {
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

/// Writes a name beside its emblem, smaller if it must be. One with no room at all is left out; a label never is.
fn name(sheet: &Sheet<'_>, place: &Place, claims: &mut Claims, marks: &mut Marks) {
    let (size, spacing, italic) = match place.kind {
        PlaceKind::Ruin => (12.5, 0.02, true),
        PlaceKind::Settlement(Tier::Hamlet) => (13.0, 0.02, false),
        PlaceKind::Settlement(Tier::Village) => (14.5, 0.02, false),
        PlaceKind::Settlement(Tier::Town) => (17.0, 0.03, false),
        PlaceKind::Settlement(Tier::City) => (20.0, 0.07, false),
        PlaceKind::Label => (23.0, 0.16, true),
    };
    let letterings =
        [1.0, 0.8].map(|shrink| Lettering { size: size * shrink * sheet.lettering_pen(), spacing, italic });
    let mut choices = letterings
        .into_iter()
        .flat_map(|lettering| areas_for_name(sheet, place, lettering).map(move |area| (lettering, area)));
    let fallback = choices.clone().next().filter(|_| place.kind == PlaceKind::Label);
    let Some((lettering, area)) = choices.find(|&(_, area)| claims.is_free(area)).or(fallback) else { return };
    claims.take(area);
    let at_sea = place.kind == PlaceKind::Label && !sheet.chart.land.get(place.x, place.y);
    let (letters, halo, opacity) = match sheet.style {
        Style::Painted => (sheet.paper(), rgb(0x14262E), 0.75),
        Style::Parchment => {
            (if at_sea { WATER_INK } else { sheet.ink() }, sheet.paper(), if at_sea { 0.4 } else { 0.85 })
        }
    };
    let shape = lettering.shape(&place.name, area.centre);
    marks.stroke(shape.clone(), halo, opacity, 3.6 * sheet.lettering_pen());
    marks.fill(shape, letters, 1.0);
}

/// Where a name may go, best first, each moved in from the edge of the sheet as far as it needs.
fn areas_for_name(sheet: &Sheet<'_>, place: &Place, lettering: Lettering) -> impl Iterator<Item = Area> + Clone {
    const AROUND: [Point; 8] =
        [(0.0, 1.0), (1.0, 0.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.7), (-1.0, 0.7), (1.0, -0.7), (-1.0, -0.7)];
    let emblem = emblem_area(sheet, place);
    let (half_width, half_height) = (lettering.width(&place.name) / 2.0, 0.5 * lettering.size);
    let gap = 2.2 * sheet.lettering_pen();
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
