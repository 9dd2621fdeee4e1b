//! The border of each settlement's land, and of each people's.

use std::collections::{BTreeMap, BTreeSet};

use eframe::egui::{Color32, Pos2, Vec2, pos2};
use terra_world::{Cell, Holding, Rect, Settlement, SettlementId, World};

use super::camera::centre_of;
use super::canvas::Canvas;
use super::course::{Course, smooth};
use super::strips::Strips;
use super::towns::DOT_ZOOM;
use crate::app::{emblems, theme};

/// A shorter loop, round a pond or a crag, is left out.
const LEAST_LOOP: usize = 22;
/// Water is taken for a lake if land lies within this many cells of it in every direction.
const WIDEST_LAKE: i32 = 16;
/// The most lands that are traced in a frame.
const TRACED_A_FRAME: usize = 8;
/// Clockwise from the top: the step out through each side of a cell, and the corner at which that side starts.
const SIDES: [((i32, i32), (i32, i32)); 4] = [((0, -1), (0, 0)), ((1, 0), (1, 0)), ((0, 1), (1, 1)), ((-1, 0), (0, 1))];

/// What lies across a border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beyond {
    Sea,
    Lake,
    Wilderness,
    Neighbour(SettlementId),
}

/// A stretch of border, with the land on its right.
pub struct Stretch {
    pub beyond: Beyond,
    pub course: Course,
}

/// A side of a cell, as an index into [`SIDES`].
type Side = (Cell, usize);

fn outside((cell, side): Side) -> Cell {
    let (dx, dy) = SIDES[side].0;
    cell.offset(dx, dy)
}

fn start_of((cell, side): Side) -> Pos2 {
    let (dx, dy) = SIDES[side].1;
    pos2((cell.x + dx) as f32, (cell.y + dy) as f32)
}

fn end_of((cell, side): Side) -> Pos2 {
    start_of((cell, (side + 1) % 4))
}

/// A land's border, cut wherever what lies across it changes. So two neighbours draw their border alike.
pub fn trace(world: &World, holding: &Holding) -> Vec<Stretch> {
    let area = Rect::bounding(holding.cells()).grown(1);
    let mut claimed = vec![false; area.area() as usize];
    let index = |cell: Cell| ((cell.y - area.y) * area.width + cell.x - area.x) as usize;
    holding.cells().for_each(|cell| claimed[index(cell)] = true);
    let near: Vec<_> = world.holdings().iter().filter(|other| other.may_reach(area)).collect();
    let beyond = |side: Side| match near.iter().find(|other| other.claims(outside(side))) {
        Some(other) => Beyond::Neighbour(other.id),
        None if world.tile(outside(side)).land => Beyond::Wilderness,
        None => Beyond::Sea,
    };
    let sides = holding.cells().flat_map(|cell| (0..4).map(move |side| (cell, side)));
    let mut untraced: BTreeSet<Side> = sides.filter(|&side| !claimed[index(outside(side))]).collect();
    let mut stretches = Vec::new();
    while let Some(first) = untraced.pop_first() {
        let following = |&(cell, side): &Side| {
            let ahead = outside((cell, (side + 1) % 4));
            let turns = [(cell, (side + 1) % 4), (ahead, side), (outside((ahead, side)), (side + 3) % 4)];
            turns.into_iter().find(|turn| untraced.remove(turn))
        };
        let mut ring: Vec<_> = std::iter::successors(Some(first), following).map(|side| (side, beyond(side))).collect();
        if ring.len() >= LEAST_LOOP {
            let change = ring.iter().position(|&(_, across)| across != ring[ring.len() - 1].1);
            ring.rotate_left(change.unwrap_or(0));
            stretches.extend(ring.chunk_by(|one, next| one.1 == next.1).map(|sides| Stretch::along(sides, world)));
        }
    }
    stretches
}

fn is_landlocked(water: Cell, world: &World) -> bool {
    let meets_land = |way: Cell| (1..=WIDEST_LAKE).any(|out| world.tile(water.offset(way.x * out, way.y * out)).land);
    Rect::around(Cell::default(), 1).cells().filter(|&way| way != Cell::default()).all(meets_land)
}

impl Stretch {
    fn along(sides: &[(Side, Beyond)], world: &World) -> Self {
        let (first, beyond) = sides[0];
        let is_lake = beyond == Beyond::Sea && is_landlocked(outside(sides[sides.len() / 2].0), world);
        let middles = sides.iter().map(|&(side, _)| start_of(side).lerp(end_of(side), 0.5));
        let mut places = Vec::from_iter([start_of(first)].into_iter().chain(middles));
        places.push(end_of(sides[sides.len() - 1].0));
        smooth(&mut places, if beyond == Beyond::Sea { 3 } else { 6 }, |_| true);
        Self { beyond: if is_lake { Beyond::Lake } else { beyond }, course: Course::through(&places) }
    }

    fn points(&self, canvas: &Canvas<'_>) -> Vec<Pos2> {
        self.course.trace(canvas.camera, 0.0..self.course.length())
    }
}

/// The borders that have been in view, kept until a land near them changes.
#[derive(Default)]
pub struct Lands {
    seen: Vec<Holding>,
    borders: BTreeMap<SettlementId, Border>,
}

struct Border {
    area: Rect,
    stretches: Vec<Stretch>,
    is_stale: bool,
}

/// The holdings of one list that the other lacks, or has otherwise.
pub fn differing(
    lists: [&[Holding]; 2],
    is_same: impl Fn(&Holding, &Holding) -> bool + Copy,
) -> impl Iterator<Item = &Holding> {
    let is_alike = lists[0].len() == lists[1].len()
        && lists[0].iter().zip(lists[1]).all(|(one, other)| one.id == other.id && is_same(one, other));
    let pairs = [(lists[0], lists[1]), (lists[1], lists[0])].into_iter().filter(move |_| !is_alike);
    pairs.flat_map(move |(list, others)| {
        let twin = move |holding: &Holding| others.binary_search_by_key(&holding.id, |other| other.id);
        list.iter().filter(move |holding| !twin(holding).is_ok_and(|index| is_same(holding, &others[index])))
    })
}

impl Lands {
    /// Traces what is new among these settlements' borders, and says whether any is left for the next frame.
    pub fn update(&mut self, world: &World, towns: &[&Settlement]) -> bool {
        let changed = differing([&self.seen, world.holdings()], Holding::has_same_land);
        let changed: Vec<_> = changed.map(|holding| Rect::bounding(holding.cells()).grown(1)).collect();
        if !changed.is_empty() {
            self.seen = world.holdings().to_vec();
            self.borders.retain(|id, _| towns.iter().any(|town| town.id == *id));
            for border in self.borders.values_mut() {
                border.is_stale |= changed.iter().any(|area| area.overlaps(border.area));
            }
        }
        let is_wanted = |town: &&&Settlement| self.borders.get(&town.id).is_none_or(|border| border.is_stale);
        let wanted: Vec<_> = towns.iter().filter(is_wanted).filter_map(|town| world.holding(town.id)).collect();
        for holding in wanted.iter().take(TRACED_A_FRAME) {
            let area = Rect::bounding(holding.cells());
            self.borders.insert(holding.id, Border { area, stretches: trace(world, holding), is_stale: false });
        }
        wanted.len() > TRACED_A_FRAME
    }

    pub fn draw(&self, canvas: &Canvas<'_>, world: &World, towns: &[&Settlement], focus: Option<&Settlement>) {
        let mut strips = Strips::new(&canvas.painter);
        let width = canvas.points(0.2).clamp(1.6, 3.0);
        let people_of = |id| world.holding(id).and_then(|holding| holding.nation);
        for town in towns {
            let banner = world.nation_of(town.id).map(|nation| emblems::banner_colour(nation.banner));
            for stretch in self.stretches_in_view(canvas, town.id) {
                let neighbour = if let Beyond::Neighbour(id) = stretch.beyond { Some(id) } else { None };
                let is_frontier = neighbour.and_then(people_of) != people_of(town.id);
                match banner.filter(|_| is_frontier) {
                    _ if stretch.beyond == Beyond::Lake => {}
                    Some(colour) => {
                        let (depth, colour) = if stretch.beyond == Beyond::Sea {
                            (0.4, colour.gamma_multiply(0.7))
                        } else {
                            (1.8, colour)
                        };
                        let wash = (canvas.points(depth * stretch_of(world)), colour.gamma_multiply(0.34));
                        strips.edging(&stretch.points(canvas), (width, colour), wash);
                    }
                    None if is_frontier || stretch.beyond == Beyond::Sea || neighbour > Some(town.id) => {}
                    None if canvas.camera.zoom() < DOT_ZOOM => {}
                    None => draw_bounds(canvas, &mut strips, &stretch.course),
                }
            }
        }
        for stretch in focus.into_iter().flat_map(|town| self.stretches_in_view(canvas, town.id)) {
            let wash = (canvas.points(2.6), Color32::WHITE.gamma_multiply(0.42));
            strips.edging(&stretch.points(canvas), (width + 0.4, Color32::WHITE), wash);
        }
        strips.paint(&canvas.painter);
    }

    fn stretches_in_view(&self, canvas: &Canvas<'_>, id: SettlementId) -> impl Iterator<Item = &Stretch> {
        let shows = |area: Rect| canvas.shows(centre_of(area.centre()), area.width.max(area.height) as f32 / 2.0 + 1.0);
        self.borders.get(&id).filter(|border| shows(border.area)).into_iter().flat_map(|border| &border.stretches)
    }
}

/// How many times as wide as in a game its lands are.
pub fn stretch_of(world: &World) -> f32 {
    world.land_reach() as f32 / world.rules().trade.reach as f32
}

/// The faint line between two lands: light above its own shadow, like a low wall.
fn draw_bounds(canvas: &Canvas<'_>, strips: &mut Strips, course: &Course) {
    let points = course.trace(canvas.camera, 0.0..course.length());
    let width = canvas.points(0.12).clamp(1.0, 2.0);
    let shadow: Vec<_> = points.iter().map(|&point| point + Vec2::splat(0.7 * width)).collect();
    strips.line(&shadow, width, theme::INK.gamma_multiply(0.3));
    strips.line(&points, width, theme::TEXT.gamma_multiply(0.45));
}
