//! The names of peoples and landmarks, lettered along their shapes where they cover nothing else. Lengths here are in pens.

use terra_world::{Cell, Landmark, LandmarkKind};

use super::claims::{Area, Claims};
use super::course::Course;
use super::lettering::{Lettering, Line};
use super::marks::{Marks, Point};
use super::parchment::{INK, WATER_INK};
use super::{Sheet, Style};
use crate::field::length;
use crate::palette::{self, Colour, blend, rgb};
use crate::realms::Realm;
use crate::task::Progress;

/// A name that finds no room tries again at each of these shares of its size.
const SHRINKING: [f32; 4] = [1.0, 0.85, 0.72, 0.6];
const SMALLEST: f32 = 10.5;

pub(super) struct RegionName {
    pub text: String,
    /// `people`, or a landmark's kind.
    pub kind: &'static str,
    pub lettering: Lettering,
    pub course: Course,
    /// On parchment, and on a painted map.
    pub colours: [Colour; 2],
}

pub(super) fn draw(sheet: &Sheet<'_>, names: &[RegionName], marks: &mut Marks) {
    for name in names {
        let writing = name.lettering.set(&name.text).along(&name.course);
        let (letters, halo, opacity) = match sheet.style {
            Style::Painted => (name.colours[1], rgb(0x14262E), 0.55),
            Style::Parchment => (name.colours[0], sheet.paper(), 0.55),
        };
        marks.stroke(writing.shape(), halo, opacity, 3.0 * sheet.lettering_pen());
        marks.write(writing, letters);
    }
}

/// The names of peoples and ranges, which need long stretches of room. One that finds none is left out.
pub(super) async fn lay_out_the_great(sheet: &Sheet<'_>, claims: &mut Claims, progress: Progress) -> Vec<RegionName> {
    let ranges = sheet.chart.landmarks.iter().filter(|landmark| landmark.kind == LandmarkKind::Range);
    let mut names = Vec::from_iter(ranges.filter_map(|range| name_landmark(sheet, range, claims)));
    for (done, realm) in (0..).zip(&sheet.chart.realms) {
        names.extend(name_people(sheet, realm, claims));
        progress.at(done, sheet.chart.realms.len() as i32).await;
    }
    names
}

/// The other landmarks'. Those that must stay on one spot choose first.
pub(super) async fn lay_out_the_rest(sheet: &Sheet<'_>, claims: &mut Claims, progress: Progress) -> Vec<RegionName> {
    let mut landmarks =
        Vec::from_iter(sheet.chart.landmarks.iter().filter(|landmark| landmark.kind != LandmarkKind::Range));
    landmarks.sort_by_key(|landmark| landmark.spine.len() > 1);
    let mut names = Vec::new();
    for (done, landmark) in (0..).zip(&landmarks) {
        names.extend(name_landmark(sheet, landmark, claims));
        progress.at(done, landmarks.len() as i32).await;
    }
    names
}

fn position(sheet: &Sheet<'_>, cell: Cell) -> Point {
    ((cell.x as f32 + 0.5) * sheet.scale, (cell.y as f32 + 0.5) * sheet.scale)
}

/// Takes the first course on which every letter is free and on ground that `suits`, as large as can be.
fn settle<Courses: Iterator<Item = Course>>(
    sheet: &Sheet<'_>,
    (text, usual): (&str, Lettering),
    claims: &mut Claims,
    courses: impl Fn(&Line) -> Courses,
    suits: impl Fn(Point) -> bool,
) -> Option<(Lettering, Course)> {
    let smallest = SMALLEST * sheet.lettering_pen();
    SHRINKING.into_iter().find_map(|share| {
        let lettering = Lettering { size: (usual.size * share).max(smallest), spacing: usual.spacing * share, ..usual };
        let line = lettering.set(text);
        // With a space at each end, and none between the letters, or another name would run into it.
        let steps = (line.width / (0.5 * line.size)) as i32 + 1;
        let areas = |course: &Course| {
            let points = Vec::from_iter((0..=steps).map(|step| course.at(line.width * step as f32 / steps as f32)));
            points.into_iter().map(|point| Area::around(point, 0.45 * line.size, 0.45 * line.size))
        };
        let fits = |course: &Course| areas(course).all(|area| suits(area.centre) && claims.is_free(area));
        let course = courses(&line).find(fits)?;
        areas(&course).for_each(|area| claims.take(area));
        Some((lettering, course))
    })
}

/// So many steps out from 0 to each side, the nearest first.
fn outward(steps: i32) -> impl Iterator<Item = f32> + Clone {
    (0..=2 * steps).map(|turn| if turn % 2 == 0 { turn / 2 } else { -(turn + 1) / 2 } as f32)
}

fn name_landmark(sheet: &Sheet<'_>, landmark: &Landmark, claims: &mut Claims) -> Option<RegionName> {
    use LandmarkKind::*;
    let (pen, breadth) = (sheet.lettering_pen(), landmark.breadth as f32 * sheet.scale);
    let spine = Course::through(landmark.spine.iter().map(|&cell| position(sheet, cell)).collect());
    let (size, spacing, in_capitals) = match landmark.kind {
        Sea => ((0.22 * breadth / pen).clamp(16.0, 27.0), 0.3, false),
        Range => (15.0, 0.22, true),
        Forest | Desert | Marsh => (16.0, 0.14, false),
        River => (11.5, 0.08, false),
        Lake | Island | Volcano | Bay | Pass => (12.0, 0.05, false),
    };
    let text = if in_capitals { landmark.name.to_uppercase() } else { landmark.name.to_string() };
    let usual = (text.as_str(), Lettering { size: size * pen, spacing, italic: landmark.kind != Range });
    let inland = |(x, y): Point| sheet.inland(x, y);
    let (lettering, course) = match landmark.kind {
        River => settle(sheet, usual, claims, |line| beside_a_river(&spine, line), |point| inland(point) > 4.0),
        Sea => settle(sheet, usual, claims, |line| over(&spine, breadth, line), |point| inland(point) < -12.0),
        Range | Forest | Desert | Marsh => {
            settle(sheet, usual, claims, |line| over(&spine, breadth, line), |point| inland(point) > 2.0)
        }
        Lake | Island | Volcano | Bay | Pass => {
            let middle = position(sheet, landmark.middle());
            settle(sheet, usual, claims, |line| round_a_spot(middle, breadth, line), |_| true)
        }
    }?;
    let colours = match landmark.kind {
        kind if kind.is_water() => [blend(WATER_INK, INK, 0.15), rgb(0xD5F0F5)],
        Forest | Marsh => [rgb(0x46552A), rgb(0xE9F5D0)],
        _ => [rgb(0x634326), rgb(0xFBEBCB)],
    };
    Some(RegionName { text, kind: landmark.kind.name(), lettering, course, colours })
}

/// Along the middle of a region, or as near to that as may be.
fn over(spine: &Course, breadth: f32, line: &Line) -> impl Iterator<Item = Course> + use<> {
    let (slack, step) = ((spine.length() - 0.7 * line.width).max(line.size) / 2.0, 0.6 * line.size);
    let shifts = outward((slack / (2.0 * step)) as i32).map(|turn| 2.0 * step * turn);
    let asides = outward((0.8 * breadth / step) as i32 + 2).map(|turn| step * turn);
    let mut places: Vec<_> = shifts.flat_map(|shift| asides.clone().map(move |aside| (shift, aside))).collect();
    places.sort_by(|one, other| length(0.3 * one.0, one.1).total_cmp(&length(0.3 * other.0, other.1)));
    let (spine, width) = (spine.clone(), line.width);
    places.into_iter().map(move |(shift, aside)| spine.arc_beside(spine.length() / 2.0 + shift, width, aside))
}

/// On either bank of a river, where it is straightest.
fn beside_a_river(river: &Course, line: &Line) -> impl Iterator<Item = Course> + use<> {
    let (width, size) = (line.width, line.size);
    let middles = (0..((river.length() - width) / size) as i32).map(|step| width / 2.0 + step as f32 * size);
    let straightness = |middle: f32| {
        let (from, to) = (river.at(middle - width / 2.0), river.at(middle + width / 2.0));
        length(to.0 - from.0, to.1 - from.1) / width + 0.1 * (to.0 - from.0).abs() / width
    };
    let mut middles: Vec<_> = middles.filter(|&middle| straightness(middle) > 0.85).collect();
    middles.sort_by(|&one, &other| straightness(other).total_cmp(&straightness(one)));
    let river = river.clone();
    middles.into_iter().flat_map(move |middle| [-0.85, 0.85].map(|bank| river.arc_beside(middle, width, bank * size)))
}

/// Level, and on it if it is large enough, or else beside it.
fn round_a_spot((x, y): Point, radius: f32, line: &Line) -> impl Iterator<Item = Course> + use<> {
    let (half, size) = (line.width / 2.0, line.size);
    let on_it = (half < 1.2 * radius).then_some((0.0, 0.0));
    let sides = [(0.0, 1.0), (0.0, -1.0), (1.0, 0.0), (-1.0, 0.0), (0.7, 0.8), (-0.7, 0.8), (0.7, -0.8), (-0.7, -0.8)];
    let beside = [0.7, 1.5, 2.4].into_iter().flat_map(move |gap| {
        sides.map(|(right, down)| (right * (half + radius + gap * size), down * (radius + gap * size)))
    });
    on_it
        .into_iter()
        .chain(beside)
        .map(move |(right, down)| Course::through(vec![(x + right - half, y + down), (x + right + half, y + down)]))
}

/// In spaced capitals across the heart of its country.
fn name_people(sheet: &Sheet<'_>, realm: &Realm, claims: &mut Claims) -> Option<RegionName> {
    const SLOPES: [Point; 7] =
        [(1.0, 0.0), (0.97, -0.24), (0.97, 0.24), (0.87, -0.5), (0.87, 0.5), (0.6, -0.8), (0.6, 0.8)];
    const MOST_TRIED: usize = 1_500;
    let (pen, step) = (sheet.lettering_pen(), sheet.chart.relief.unit() as usize);
    let depth = |(x, y): Point| {
        (realm.depth(x / sheet.scale, y / sheet.scale) * sheet.scale).min(sheet.inland(x, y) * sheet.pen)
    };
    let columns = || (realm.area.x..realm.area.x + realm.area.width).step_by(step);
    let cells = (realm.area.y..realm.area.y + realm.area.height)
        .step_by(step)
        .flat_map(|y| columns().map(move |x| Cell::new(x, y)));
    let mut hearts: Vec<_> = cells.map(|cell| position(sheet, cell)).map(|point| (depth(point), point)).collect();
    hearts.retain(|&(depth, _)| depth > 0.0);
    hearts.sort_by(|one, other| other.0.total_cmp(&one.0));
    let size = (0.55 * (hearts.len() as f32).sqrt()).clamp(15.0, 25.0);
    hearts.truncate(MOST_TRIED);

    let text = realm.people.name.to_uppercase();
    let usual = (text.as_str(), Lettering { size: size * pen, spacing: 0.4, italic: false });
    let courses = |line: &Line| {
        let (half, hearts) = (line.width / 2.0, &hearts);
        let arc = move |(x, y): Point, (dx, dy): Point| {
            let bow = 0.12 * half;
            let end = |side: f32| (x + side * half * dx - bow * dy, y + side * half * dy + bow * dx);
            Course::through(vec![end(-1.0), (x, y), end(1.0)]).arc_beside(half, 2.0 * half, 0.0)
        };
        hearts.chunks(MOST_TRIED / 5).flat_map(move |hearts| {
            SLOPES.into_iter().flat_map(move |slope| hearts.iter().map(move |&(_, heart)| arc(heart, slope)))
        })
    };
    let (lettering, course) = settle(sheet, usual, claims, courses, |point| depth(point) > 2.0 * pen)?;
    let bright = palette::banner(realm.people.banner).map(|channel| f32::from(channel) / 255.0);
    let colours = [blend(palette::banner_ink(realm.people.banner).0, INK, 0.42), blend(bright, [1.0; 3], 0.55)];
    Some(RegionName { text, kind: "people", lettering, course, colours })
}
