//! How each shape of world is sketched. Lengths are shares of the sheet's height. A seed keeps its map in every release.
#![expect(clippy::float_arithmetic, reason = "these operations give the same bits on every machine")]

use super::sketch::{CENTRE, Ink, Knot, Pen, Place, Sketch, WIDTH, Way};

/// The same stroke with another reach.
fn narrowed(knots: &[Knot], share: f32) -> Vec<Knot> {
    knots.iter().map(|knot| Knot { reach: knot.reach * share, ..*knot }).collect()
}

fn tip(knots: &[Knot]) -> (Place, Way) {
    let (before, last) = (knots[knots.len() - 2].at, knots[knots.len() - 1].at);
    (last, Way::between(before, last))
}

/// An island with a hill on it, longer one way than the other.
fn isle(sketch: &mut Sketch, pen: &mut Pen, at: Place, way: Way, reach: f32) {
    let (way, long) = (way.turned(pen.between(-0.4, 0.4)), reach * pen.between(0.8, 3.2));
    let taper = pen.between(0.3, 0.9);
    let knots = pen.wander(way.beyond(at, -long / 2.0), way, long, (reach, reach * taper), 0.25);
    sketch.add(if pen.happens(0.6) { Ink::Range } else { Ink::Upland }, narrowed(&knots, 1.1));
    sketch.add(Ink::Land, knots);
}

/// A chain of islands that curves away and dwindles.
fn chain(sketch: &mut Sketch, pen: &mut Pen, (mut at, mut way): (Place, Way), mut reach: f32, isles: usize) {
    let curve = pen.between(-0.22, 0.22);
    for _ in 0..isles {
        way = way.turned(curve);
        at = way.beyond(at, reach * pen.between(2.6, 4.2) + 0.015);
        let size = reach * pen.between(0.5, 1.2);
        isle(sketch, pen, at, way, size);
        reach *= pen.between(0.7, 1.0);
    }
}

/// Land that runs out from a knot and tapers, often with a spine of hills and islands beyond.
fn peninsula(sketch: &mut Sketch, pen: &mut Pen, root: Knot, way: Way) {
    let (distance, reach) = (root.reach + pen.between(0.1, 0.34), pen.between(0.05, 0.11));
    let end = pen.between(0.012, 0.05);
    let knots = pen.wander(root.at, way, distance, (reach, end), 0.2);
    if pen.happens(0.55) {
        sketch.add(if pen.happens(0.5) { Ink::Range } else { Ink::Upland }, narrowed(&knots[2..], 0.8));
    }
    if pen.happens(0.5) {
        let (size, isles) = (pen.between(0.014, 0.034), pen.count(1, 4));
        chain(sketch, pen, tip(&knots), size, isles);
    }
    sketch.add(Ink::Land, knots);
}

/// Water that runs in toward a knot from one way. It narrows, or opens into a sea behind a strait.
fn gulf(sketch: &mut Sketch, pen: &mut Pen, head: Knot, way: Way) {
    let mouth = way.beyond(head.at, head.reach + 0.1);
    let reaches = if pen.happens(0.3) { (0.012, pen.between(0.04, 0.07)) } else { (pen.between(0.04, 0.1), 0.012) };
    let distance = 0.1 + head.reach * pen.between(0.45, 1.0);
    sketch.add(Ink::Sea, pen.wander(mouth, way.back(), distance, reaches, 0.18));
}

/// A range that keeps to one side of a stroke, as ranges follow coasts.
fn range_along(sketch: &mut Sketch, pen: &mut Pen, knots: &[Knot], aside: f32) {
    let (first, reach) = (pen.count(0, 2), pen.between(0.04, 0.07));
    let last = pen.count(first + 3, knots.len() - 1);
    let crest = knots[first..=last].windows(2).map(|pair| {
        let across = Way::between(pair[0].at, pair[1].at).turned(1.0);
        Knot { at: across.beyond(pair[0].at, aside * pair[0].reach), reach: reach * pen.between(0.7, 1.3) }
    });
    let crest: Vec<_> = crest.collect();
    sketch.add(Ink::Range, crest);
}

/// A body of land about 1 long, lying one way, with `limbs` peninsulas and nearly as many gulfs.
fn landmass(pen: &mut Pen, way: Way, limbs: usize) -> Sketch {
    let mut sketch = Sketch::default();
    let (long, reaches) = (pen.between(0.6, 1.05), (pen.between(0.17, 0.27), pen.between(0.09, 0.22)));
    let spine = pen.wander((0.0, 0.0), way, long, reaches, 0.2);
    sketch.add(Ink::Land, spine.clone());
    let aside = pen.side() * pen.between(0.2, 0.6);
    range_along(&mut sketch, pen, &spine, aside);
    let outward = |pen: &mut Pen| {
        let (knot, way) = pen.along(&spine);
        let bend = pen.side() * pen.between(0.35, 2.6);
        (knot, way.turned(bend))
    };
    let (knot, way) = outward(pen);
    let (ink, distance) = (if pen.happens(0.5) { Ink::Range } else { Ink::Upland }, pen.between(0.2, 0.4));
    sketch.add(ink, pen.wander(knot.at, way, distance, (0.06, 0.04), 0.2));
    for _ in 0..limbs.saturating_sub(2) {
        let (head, way) = outward(pen);
        gulf(&mut sketch, pen, head, way);
    }
    for _ in 0..limbs {
        let (root, way) = outward(pen);
        peninsula(&mut sketch, pen, root, way);
    }
    sketch
}

/// A way that is roughly along the sheet.
fn lengthwise(pen: &mut Pen) -> Way {
    Way(pen.side(), 0.0).turned(pen.between(-0.22, 0.22))
}

/// A landmass that lies along the sheet. Of two, it is the one that need shrink less to fit.
fn long_landmass(pen: &mut Pen, limbs: usize) -> Sketch {
    let [one, other] = [(); 2].map(|()| {
        let way = lengthwise(pen);
        landmass(pen, way, limbs)
    });
    if one.height() < other.height() { one } else { other }
}

pub(super) fn continent(pen: &mut Pen) -> Sketch {
    let mut sketch = Sketch::default();
    for _ in 0..pen.count(2, 4) {
        let (at, way) = ((pen.between(0.15, WIDTH - 0.15), 0.5 + pen.side() * pen.between(0.2, 0.38)), pen.way());
        let (size, isles) = (pen.between(0.012, 0.035), pen.count(1, 4));
        chain(&mut sketch, pen, (at, way), size, isles);
    }
    let limbs = pen.count(4, 7);
    sketch.place(long_landmass(pen, limbs), CENTRE, (WIDTH - 0.16, 0.9));
    sketch
}

pub(super) fn world(pen: &mut Pen) -> Sketch {
    let mut sketch = Sketch::default();
    for _ in 0..pen.count(5, 8) {
        let (at, way) = ((pen.between(0.15, WIDTH - 0.15), pen.between(0.15, 0.85)), pen.way());
        let (size, isles) = (pen.between(0.008, 0.02), pen.count(2, 6));
        chain(&mut sketch, pen, (at, way), size, isles);
    }
    // The sheet is cut into uneven columns, and some of those in two.
    let shares: Vec<_> = (0..pen.count(2, 3)).map(|_| pen.between(0.6, 1.4)).collect();
    let mut left = 0.03;
    for share in &shares {
        let width = (WIDTH - 0.06) * share / shares.iter().sum::<f32>();
        let is_cut = shares.len() == 2 || pen.happens(0.55);
        let edges = if is_cut { vec![0.06, pen.between(0.32, 0.68), 0.94] } else { vec![0.06, 0.94] };
        for pair in edges.windows(2) {
            let height = pair[1] - pair[0];
            let way = lengthwise(pen).turned(f32::from(width < height)).turned(pen.between(-0.25, 0.25));
            let middle = (left + width * pen.between(0.36, 0.64), pair[0].midpoint(pair[1]) + pen.between(-0.05, 0.05));
            let (fill, limbs) = (pen.between(0.85, 1.25), pen.count(3, 6));
            sketch.place(landmass(pen, way, limbs), middle, (width * fill, height * fill));
        }
        left += width;
    }
    sketch
}

/// Land that runs off the page on one side. Returns its coast, and the way out to sea.
fn mainland(sketch: &mut Sketch, pen: &mut Pen) -> (Vec<Knot>, Way) {
    const DEPTH: f32 = 0.5;
    let seaward = pen.way();
    let (middle, along) = (seaward.beyond(CENTRE, pen.between(-0.04, 0.14)), seaward.turned(1.0));
    let half = 0.25 + 0.9 * along.0.abs() + 0.45 * along.1.abs();
    let bow = pen.between(-0.28, 0.22);
    let knot = |step: i32| {
        let share = step as f32 / 5.0;
        let at =
            seaward.beyond(along.beyond(middle, half * share), pen.between(-0.08, 0.08) + bow * (0.35 - share * share));
        Knot { at, reach: 0.06 }
    };
    let coast: Vec<_> = (-5..=5).map(knot).collect();
    for (back, reach) in [(0.14, 0.14), (0.4, 0.3), (2.0 * DEPTH, 1.4 * DEPTH)] {
        sketch.add(Ink::Land, coast.iter().map(|knot| Knot { at: seaward.beyond(knot.at, -back), reach }).collect());
    }
    (coast[1..coast.len() - 1].to_vec(), seaward)
}

fn ranges_behind(sketch: &mut Sketch, pen: &mut Pen, coast: &[Knot], seaward: Way, ranges: usize) {
    for _ in 0..ranges {
        let ((knot, way), inland) = (pen.along(coast), pen.between(0.1, 0.45));
        let (way, distance) = (way.turned(pen.between(-0.35, 0.35)), pen.between(0.4, 0.9));
        let start = way.beyond(seaward.beyond(knot.at, -inland), -distance / 2.0);
        sketch.add(Ink::Range, pen.wander(start, way, distance, (0.07, 0.05), 0.15));
    }
}

pub(super) fn coast(pen: &mut Pen) -> Sketch {
    let mut sketch = Sketch::default();
    let (coast, seaward) = mainland(&mut sketch, pen);
    let ranges = pen.count(2, 3);
    ranges_behind(&mut sketch, pen, &coast, seaward, ranges);
    for _ in 0..pen.count(2, 4) {
        let (reach, way) = (pen.between(0.15, 0.35), seaward.turned(pen.between(-0.3, 0.3)));
        let head = Knot { at: way.beyond(pen.along(&coast).0.at, -reach), reach };
        gulf(&mut sketch, pen, head, way);
    }
    for _ in 0..pen.count(2, 4) {
        let root = Knot { at: seaward.beyond(pen.along(&coast).0.at, -0.05), reach: 0.05 };
        let way = seaward.turned(pen.between(-0.45, 0.45));
        peninsula(&mut sketch, pen, root, way);
    }
    for _ in 0..pen.count(1, 3) {
        let ((knot, way), offshore) = (pen.along(&coast), pen.between(0.12, 0.38));
        let (size, isles) = (pen.between(0.015, 0.05), pen.count(1, 4));
        chain(&mut sketch, pen, (seaward.beyond(knot.at, offshore), way), size, isles);
    }
    sketch
}

/// A long arm of the sea, which forks `forks` times over.
fn fjord(sketch: &mut Sketch, pen: &mut Pen, mouth: Place, way: Way, (distance, reach): (f32, f32), forks: usize) {
    let knots = pen.wander(mouth, way, distance, (reach, 0.0045), 0.2);
    for _ in 0..if forks > 0 { pen.count(1, 3) } else { 0 } {
        let (knot, way) = pen.along(&knots[1..6]);
        let bend = pen.side() * pen.between(0.3, 0.7);
        let size = (distance * pen.between(0.25, 0.45), 0.75 * knot.reach);
        fjord(sketch, pen, knot.at, way.turned(bend), size, forks - 1);
    }
    sketch.add(Ink::Sea, knots);
}

pub(super) fn fjords(pen: &mut Pen) -> Sketch {
    let mut sketch = Sketch::default();
    let (coast, seaward) = mainland(&mut sketch, pen);
    let highlands = coast.iter().map(|knot| Knot { at: seaward.beyond(knot.at, -0.12), reach: 0.3 });
    sketch.add(Ink::Upland, highlands.collect());
    ranges_behind(&mut sketch, pen, &coast, seaward, 5);
    for _ in 0..pen.count(22, 36) {
        let ((knot, way), offshore) = (pen.along(&coast), pen.between(0.0, 0.42));
        let size = pen.between(0.08, 0.2);
        isle(&mut sketch, pen, seaward.beyond(knot.at, 0.02 + offshore * offshore), way, size * size);
    }
    let slant = pen.between(-0.25, 0.25);
    for pair in coast.windows(2) {
        let mouth = seaward.beyond(pen.along(pair).0.at, 0.08);
        let (way, size) = (seaward.back().turned(slant), (pen.between(0.22, 0.62), pen.between(0.014, 0.028)));
        fjord(&mut sketch, pen, mouth, way, size, if size.0 > 0.4 { 2 } else { 1 });
    }
    sketch
}

pub(super) fn inland_sea(pen: &mut Pen) -> Sketch {
    let limbs = pen.count(4, 6);
    let mut outline = long_landmass(pen, limbs);
    // What were islands off a landmass would be dots of sea, so only strokes that start in its body are kept.
    let spine = outline.0[0].knots.clone();
    let is_in_body =
        |at: Place| spine.iter().any(|knot| (knot.at.0 - at.0).abs().max((knot.at.1 - at.1).abs()) < knot.reach);
    outline.0.retain(|stroke| stroke.ink != Ink::Land || is_in_body(stroke.knots[0].at));
    let mut sea = Sketch::default();
    sea.place(outline, CENTRE, (WIDTH - 0.26, 0.8));
    let middle_line = sea.0[0].knots.clone();
    let mut sketch = Sketch::default();
    sketch.dot(Ink::Land, CENTRE, WIDTH);
    sketch.0.append(&mut sea.inverted().0);
    // No cape may cut it in two.
    sketch.add(Ink::Sea, narrowed(&middle_line, 0.4));
    for _ in 0..pen.count(2, 5) {
        let ((knot, way), size) = (pen.along(&middle_line), pen.between(0.1, 0.19));
        let at = pen.way().beyond(knot.at, 0.45 * knot.reach);
        isle(&mut sketch, pen, at, way, size * size);
    }
    for _ in 0..pen.count(4, 6) {
        let (at, distance) =
            ((pen.between(0.0, WIDTH), 0.5 + pen.side() * pen.between(0.25, 0.45)), pen.between(0.3, 0.7));
        let way = lengthwise(pen);
        sketch.add(Ink::Range, pen.wander(at, way, distance, (0.07, 0.045), 0.2));
    }
    if pen.happens(0.5) {
        let (end, way) = tip(&middle_line);
        sketch.add(Ink::Sea, pen.wander(end, Way(way.0.signum(), 0.0), 0.9, (0.012, 0.04), 0.08));
    }
    sketch
}

/// A ring of low islands with this radius, broken by passes.
fn ring(pen: &mut Pen, radius: f32) -> Sketch {
    /// This bend, this many times, goes round once.
    const STEPS: usize = 28;
    const BEND: f32 = 0.112_673;
    let mut sketch = Sketch::default();
    let (mut way, bulges, windward) = (pen.way(), [(); 3].map(|()| (pen.way(), pen.between(0.1, 0.55))), pen.way());
    let long = pen.between(1.0, 1.7);
    let knot = |_| {
        way = way.turned(BEND);
        let facing = |other: Way| (way.0 * other.0 + way.1 * other.1).max(0.0);
        let bulge: f32 =
            bulges.iter().map(|&(toward, size)| size * facing(toward) * facing(toward) * facing(toward)).sum();
        let (x, y) = way.beyond((0.0, 0.0), radius * (0.75 + bulge + pen.between(-0.03, 0.03)));
        Knot { at: (x * long, y), reach: (0.014 + 0.04 * facing(windward)) * pen.between(0.6, 1.6) }
    };
    let mut knots: Vec<_> = (0..STEPS).map(knot).collect();
    knots.push(knots[0]);
    sketch.add(Ink::Lagoon, knots.clone());
    let mut first = 0;
    while first < STEPS {
        let parts = if pen.happens(0.4) { 0 } else { pen.count(2, 7) };
        sketch.add(Ink::Land, knots[first..=(first + parts).min(STEPS - 1)].to_vec());
        first += parts + 1;
    }
    for _ in 0..pen.count(2, 9) {
        let (rim, inward) = (pen.along(&knots).0.at, pen.between(0.45, 0.85));
        sketch.dot(Ink::Land, (rim.0 * inward, rim.1 * inward), pen.between(0.004, 0.014));
    }
    if pen.happens(0.65) {
        let (at, way) = (pen.way().beyond((0.0, 0.0), pen.between(0.0, 0.3) * radius), pen.way());
        let size = radius * pen.between(0.1, 0.24);
        sketch.dot(Ink::Upland, at, 1.6 * size);
        sketch.add(Ink::Land, pen.wander(at, way, 1.5 * size, (size, 0.5 * size), 0.25));
    }
    sketch
}

pub(super) fn atoll(pen: &mut Pen) -> Sketch {
    let mut sketch = Sketch::default();
    let (side, has_a_twin) = (pen.side(), pen.happens(0.5));
    let (aside, width) = if has_a_twin { (0.22, 1.15) } else { (pen.between(0.0, 0.12), 1.4) };
    sketch.place(ring(pen, 0.36), (CENTRE.0 - side * aside, 0.5), (width, 0.82));
    let beyond = (CENTRE.0 + side * 0.6, pen.between(0.28, 0.72));
    if has_a_twin {
        sketch.place(ring(pen, 0.2), beyond, (0.38, 0.36));
    }
    sketch
}

pub(super) fn isles(pen: &mut Pen) -> Sketch {
    let mut sketch = Sketch::default();
    let (slope, bow) = (pen.between(-0.2, 0.2), pen.between(-0.3, 0.3));
    let on_the_arc = |step: i32| {
        let along = step as f32 / 4.0;
        Knot { at: (CENTRE.0 + 0.68 * along, CENTRE.1 + slope * along + bow * (along * along - 0.4)), reach: 0.0 }
    };
    let arc: Vec<_> = (-4..=4).map(on_the_arc).collect();
    for _ in 0..pen.count(16, 26) {
        let ((knot, way), aside) = (pen.along(&arc), pen.between(-0.3, 0.3));
        let (size, isles) = (pen.between(0.09, 0.2), pen.count(1, 3));
        let way = if pen.happens(0.5) { way } else { way.back() };
        chain(&mut sketch, pen, (way.turned(1.0).beyond(knot.at, aside), way), size * size, isles);
    }
    let greater = pen.count(3, 4);
    for index in 0..greater {
        let (knot, aside) = (arc[(2 * index + 1) * arc.len() / (2 * greater)], pen.between(-0.16, 0.16));
        let (side, way, limbs) = (pen.between(0.26, 0.56), pen.way(), pen.count(2, 4));
        sketch.place(landmass(pen, way, limbs), (knot.at.0, knot.at.1 + aside), (side, side));
    }
    sketch
}
