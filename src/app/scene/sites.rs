//! The sites that settlers offer: a marker for each, and the links that it would have.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use eframe::egui::{Color32, Pos2, Rect, Stroke, Vec2, vec2};
use terra_world::{Cell, Offer, Site, Tier, World};

use super::art::{Plan, Plate, Sprite};
use super::camera::centre_of;
use super::canvas::{Canvas, Mote, key_of, luck};
use super::course::Courses;
use super::wares::{self, Scale, Wares};
use super::{links, towns};
use crate::app::{room, theme};

/// In points: the radius of a marker, how far its middle stands from its site, and the least side of what picks it.
const RADIUS: f32 = 18.0;
const STALK: f32 = 36.0;
const FINGER: f32 = 48.0;
/// Until so many settlements stand, every marker says what it is for.
const EXPLAINED_UNTIL: usize = 2;
const SAIL: Color32 = Color32::from_rgb(0xC6, 0xEE, 0xEA);

/// Where a marker stands from its site: how far out, and in which direction.
type Berth = (u8, u8);
pub type Berths = BTreeMap<Cell, Berth>;

/// What lies on the ground: the links that each site would have, and a ring round the site itself.
pub fn draw_ground(canvas: &mut Canvas<'_>, world: &World, courses: &mut Courses, focus: Option<Cell>) {
    let Some(offer) = world.offer() else { return };
    for site in &offer.sites {
        let is_focus = focus == Some(site.at);
        let routes: Vec<_> = site.links.iter().map(|link| courses.route(link, world)).collect();
        let links = links::proposed(canvas, &routes, is_focus, Color32::WHITE);
        canvas.painter.add(links);
        draw_plot(canvas, site.at, is_focus);
        if let Some(mover) = offer.mover.and_then(|mover| world.settlement(mover)) {
            draw_move(canvas, mover.at, site.at);
        }
    }
}

/// The ground that would be built on, which ripples to catch the eye.
pub fn draw_plot(canvas: &Canvas<'_>, at: Cell, has_hut: bool) {
    let (foot, side) = (canvas.camera.to_screen(at), towns::sprite_side(canvas));
    let (radius, ripple) = (0.2 * side, canvas.phase(1.8, 0.35));
    canvas.painter.circle_filled(foot, radius, theme::GOLD.gamma_multiply(0.35));
    canvas.arc(foot, radius, [0.0, 1.0], 1.8, theme::GOLD);
    canvas.painter.circle_stroke(foot, radius * (1.0 + 1.6 * ripple), (2.0, theme::GOLD.gamma_multiply(1.0 - ripple)));
    if has_hut {
        let hut = Sprite::Hamlet(Plan::pick(luck(key_of(at), 4)));
        towns::stamp(canvas, hut, Plate::Daylight, foot, side, Color32::WHITE.gamma_multiply(0.85));
    }
}

/// Arrows that arch from the settlement that would move to where it would go.
fn draw_move(canvas: &Canvas<'_>, from: Cell, to: Cell) {
    const PITCH: f32 = 20.0;
    let (start, end) = (canvas.camera.to_screen(from), canvas.camera.to_screen(to));
    let point = |share: f32| start.lerp(end, share) + Vec2::UP * 0.6 * start.distance(end) * share * (1.0 - share);
    let arrows = (start.distance(end) / PITCH).clamp(2.0, 100.0).round();
    for arrow in 0..arrows as u8 {
        let share = (f32::from(arrow) + canvas.phase(0.7, 0.0)) / arrows;
        let (tip, heading) = (point(share), (point(share) - point(share - 0.01)).normalized());
        canvas.arrowhead(tip + heading * 2.2, heading * 10.5, theme::INK.gamma_multiply(0.6));
        canvas.arrowhead(tip, heading * 7.0, theme::AQUA);
    }
}

/// Draws the markers, clear of every alert that has been drawn. Returns what picks each site.
pub fn draw_markers(
    canvas: &mut Canvas<'_>,
    world: &World,
    berths: &mut Berths,
    focus: Option<Cell>,
) -> Vec<(Rect, Cell)> {
    let last_berths = std::mem::take(berths);
    let Some(offer) = world.offer() else { return Vec::new() };
    if let Some(mover) = offer.mover.and_then(|mover| world.settlement(mover)) {
        let outline = towns::outline(canvas, mover);
        canvas.dashed_ring(outline.center(), towns::ring_radius(outline) + 4.0, theme::AQUA);
    }
    let plots = offer.sites.iter().map(|site| (plot(canvas, site.at), site.at));
    let mut targets: Vec<_> = plots.collect();
    canvas.taken.extend(targets.iter().map(|&(rect, _)| rect.shrink(FINGER / 4.0)));
    let mut markers: Vec<Rect> = Vec::new();
    for site in &offer.sites {
        let wares = wares_of(world, site);
        let (centre, berth) = place(canvas, world, site, &markers, last_berths.get(&site.at).copied());
        berths.insert(site.at, berth);
        let is_focus = focus == Some(site.at);
        draw_marker(canvas, world, offer, site, centre, is_focus);
        let area = marker_area(centre, wares);
        markers.push(area);
        canvas.taken.push(area);
        targets.push((area, site.at));
    }
    for (site, area) in offer.sites.iter().zip(markers) {
        // A small island would be buried under three captions, and the card of sites says the same.
        let is_focus = focus == Some(site.at);
        let has_room =
            is_focus || world.settlements().len() < EXPLAINED_UNTIL || !room::is_compact(canvas.painter.ctx());
        if let Some((text, colour)) = caption(world, offer, site, is_focus).filter(|_| has_room) {
            canvas.caption(area, &text, colour);
        }
    }
    targets
}

/// What the site that the player asks about would get along its links, and give.
pub fn draw_promise(canvas: &mut Canvas<'_>, world: &World, courses: &mut Courses, site: &Site) {
    let routes: Vec<_> = site.links.iter().map(|link| courses.route(link, world)).collect();
    wares::draw_changes(canvas, world, &site.changes, None);
    links::draw_imports(canvas, world, &routes, site.id);
}

pub fn wares_of(world: &World, site: &Site) -> Wares {
    let mover = world.settlement(site.id);
    let usual = world.rules().trade.goods[Tier::City as usize - 1];
    let needed = mover.map_or(usual, |mover| world.goods_needed(mover, Tier::City));
    Wares { good: site.good, goods: site.goods, needed, scale: Scale::Large, summary: None }
}

fn plot(canvas: &Canvas<'_>, at: Cell) -> Rect {
    Rect::from_center_size(canvas.camera.to_screen(at), Vec2::splat(0.75 * FINGER))
}

/// The disc with its ring, and the pill under it.
fn marker_area(centre: Pos2, wares: Wares) -> Rect {
    let disc = Rect::from_center_size(centre, Vec2::splat(FINGER));
    disc.union(Rect::from_center_size(pill_centre(centre), wares.size()))
}

fn pill_centre(centre: Pos2) -> Pos2 {
    centre + Vec2::DOWN * (RADIUS + 6.0)
}

/// Where a marker hides least: off the shore if there is room, in the open, and never on an alert or another marker.
/// It keeps its `last` berth unless another is far better, so that it does not dodge the pointer.
fn place(canvas: &Canvas<'_>, world: &World, site: &Site, markers: &[Rect], last: Option<Berth>) -> (Pos2, Berth) {
    const DIRECTIONS: u8 = 12;
    const COST_OF_MOVING: f32 = 2500.0;
    let at = site.at;
    let water = terra_world::Rect::around(at, 5).cells().filter(|&cell| !world.tile(cell).land);
    let seaward = water.fold(Vec2::UP * 0.1, |sum, cell| sum + (centre_of(cell) - centre_of(at))).normalized();
    let shape = marker_area(Pos2::ZERO, wares_of(world, site));
    let reach = shape.size() / 2.0 + Vec2::splat(10.0);
    let anchor = canvas.in_the_open(canvas.camera.to_screen(at), Vec2::ZERO);
    let ways =
        Vec::from_iter(site.links.iter().flat_map(|link| &*link.cells).map(|&cell| canvas.camera.to_screen(cell)));
    let candidate = |ring: u8, direction: u8| {
        let heading = Vec2::angled(TAU * f32::from(direction) / f32::from(DIRECTIONS));
        let wanted = anchor + heading * (STALK + 14.0 + 34.0 * f32::from(ring));
        let area = Rect::from_center_size(canvas.in_the_open(wanted, reach), shape.size());
        let is_barred = canvas.covers_an_alert(area) || markers.iter().any(|other| other.intersects(area));
        // All of these count as square points hidden.
        let awkward = 250.0 * (1.0 - heading.dot(seaward)) + 14.0 * area.center().distance(anchor);
        let crossed = ways.iter().filter(|&&way| area.contains(way)).count() as f32 * canvas.points(22.0);
        let on_its_site = if area.expand(6.0).contains(anchor) { 3.0 * COST_OF_MOVING } else { 0.0 };
        let moving = if last == Some((ring, direction)) { 0.0 } else { COST_OF_MOVING };
        let cost = awkward + crossed + on_its_site + moving + 2.0 * canvas.hidden_by(area);
        ((is_barred, cost as u32), area, (ring, direction))
    };
    let ring = |ring| (0..DIRECTIONS).map(move |direction| candidate(ring, direction));
    let best = |rings: std::ops::Range<u8>| rings.flat_map(ring).min_by_key(|&(rank, ..)| rank);
    let found = best(0..2).filter(|&((is_barred, _), ..)| !is_barred).or_else(|| best(2..6));
    found.map_or((anchor, (0, 0)), |(_, area, berth)| (area.center() - shape.center().to_vec2(), berth))
}

fn draw_marker(canvas: &mut Canvas<'_>, world: &World, offer: &Offer, site: &Site, centre: Pos2, is_focus: bool) {
    let foot = canvas.camera.to_screen(site.at);
    let toward = (foot - centre).normalized();
    let radius = RADIUS + if is_focus { 2.0 } else { 0.0 };
    if canvas.in_the_open(foot, Vec2::ZERO) == foot {
        let stalk = vec![centre, foot - toward * 0.2 * towns::sprite_side(canvas)];
        canvas.line(stalk, 2.0, theme::GOLD);
    } else {
        canvas.arrowhead(centre + toward * (radius + 17.0), toward * 13.0, theme::GOLD);
    }
    canvas.mote(Mote::Puff, centre, 2.1 * radius, theme::GOLD.gamma_multiply(if is_focus { 0.8 } else { 0.4 }));
    canvas.flush();
    canvas.painter.circle(centre, radius - 1.0, SAIL, Stroke::new(6.0, theme::SOLID));
    let left = offer.ends.saturating_sub(world.now()) as f32 / (offer.ends - offer.since).max(1) as f32;
    canvas.arc(centre, radius + 2.0, [0.0, left], 3.0, theme::GOLD);
    let bob = Vec2::Y * (TAU * canvas.phase(2.4, luck(key_of(site.at), 6))).sin();
    let boat = Sprite::Boat { westward: toward.x < 0.0 };
    towns::stamp(canvas, boat, Plate::Daylight, centre + bob + vec2(0.0, 0.36 * radius), 1.6 * RADIUS, Color32::WHITE);
    wares_of(world, site).paint(canvas, pill_centre(centre), Some(theme::GOLD));
}

fn caption(world: &World, offer: &Offer, site: &Site, is_focus: bool) -> Option<(String, Color32)> {
    if let Some(mover) = offer.mover.and_then(|mover| world.settlement(mover)) {
        return Some((format!("Move {} here", mover.name), theme::AQUA));
    }
    match &offer.heirs_of {
        Some(name) if is_focus => Some((format!("Rebuild {name} here"), theme::GOLD)),
        _ if site.is_on_new_shore => Some(("Your new shore".into(), theme::AQUA)),
        _ => (is_focus || world.settlements().len() < EXPLAINED_UNTIL).then(|| ("Settle here".into(), theme::GOLD)),
    }
}
