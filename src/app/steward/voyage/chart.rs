//! The chart: a sea in which the Voyage's islands lie small, joined by their routes. Mist hides those not yet open.

use eframe::egui::epaint::{MarginF32, QuadraticBezierShape};
use eframe::egui::{
    Align2, Color32, CursorIcon, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    vec2,
};
use terra_world::{BuiltIn, Cell, Grid, LevelKind, World};

use super::progress::{MOST_STARS, Progress};
use crate::app::icons::Icon;
use crate::app::scene::{Home, Look, Scene};
use crate::app::shell::Shell;
use crate::app::steward::stars;
use crate::app::{emblems, room, theme};

const SIZE: (u32, u32) = (300, 200);
/// The most cells that an island takes.
const ISLAND: Vec2 = vec2(54.0, 36.0);
/// The middle of each island, in the Voyage's order.
const PLACES: [(i32, i32); 10] =
    [(38, 168), (108, 164), (44, 102), (182, 170), (40, 36), (256, 160), (122, 32), (260, 96), (214, 34), (150, 100)];
/// The points between the middles of two islands, for each point a cell, which is the room for a name.
const PITCH: f32 = 70.0;
const SEED: u64 = 12;
const STAR: f32 = 13.0;
const BANNER: Vec2 = vec2(17.0, 22.0);

pub struct Chart {
    /// Its rows are further apart, for an upright phone.
    pub is_tall: bool,
    world: World,
    scene: Scene,
}

fn stretched(y: i32, is_tall: bool) -> i32 {
    if is_tall { y * 8 / 5 } else { y }
}

fn islands(is_tall: bool) -> impl Iterator<Item = (&'static BuiltIn, Cell)> {
    BuiltIn::of_kind(LevelKind::Island).zip(PLACES.map(|(x, y)| Cell::new(x, stretched(y, is_tall))))
}

impl Chart {
    pub fn new(is_tall: bool) -> Self {
        let mut sea = Grid::new(SIZE.0, stretched(SIZE.1 as i32, is_tall) as u32);
        islands(is_tall).for_each(|(island, middle)| lay_small(&island.level.land(0), middle, &mut sea));
        Self { is_tall, world: World::sandbox(&sea, SEED), scene: Scene::default() }
    }

    /// Returns the island that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        margin: MarginF32,
        chosen: &BuiltIn,
        progress: &Progress,
        shell: &Shell,
    ) -> Option<&'static BuiltIn> {
        let look = Look {
            still: shell.is_covered(),
            nights: false,
            steerable: false,
            home: Home::Part(self.world.bounds()),
            margin,
            ..shell.settings.look()
        };
        self.scene.show(ui, ui.max_rect(), &self.world, &look);
        for (_, middle) in islands(self.is_tall).filter(|(island, _)| !progress.is_open(island)) {
            self.scene.mist(ui, middle, ISLAND * 0.5);
        }
        self.paint_routes(ui.painter(), progress);
        let mut clicked = None;
        for (number, (island, middle)) in (1..).zip(islands(self.is_tall)) {
            let area = Rect::from_center_size(self.scene.camera.to_screen(middle), ISLAND * self.scene.camera.zoom());
            let mark = Mark { island, number, area, is_chosen: island.name == chosen.name, progress };
            clicked = mark.show(ui, PITCH * self.scene.camera.zoom()).then_some(island).or(clicked);
        }
        clicked
    }

    fn paint_routes(&self, painter: &Painter, progress: &Progress) {
        let camera = &self.scene.camera;
        for (from, start) in islands(self.is_tall) {
            for (_, end) in islands(self.is_tall).filter(|(to, _)| from.opens.contains(&to.name)) {
                let ends = [start, end].map(|cell| camera.to_screen(cell));
                let bend = ends[0].lerp(ends[1], 0.5) + 0.12 * (ends[1] - ends[0]).rot90();
                let curve = [ends[0], bend, ends[1]];
                let curve = QuadraticBezierShape::from_points_stroke(curve, false, Color32::TRANSPARENT, Stroke::NONE);
                let is_at_sea = |point: &Pos2| !self.is_near_land(camera.cell_toward(*point));
                let dots = (ends[0].distance(ends[1]) / 9.0) as u16;
                let colour = if progress.stars(from) > 0 { theme::GOLD } else { theme::TEXT.gamma_multiply(0.3) };
                let points = (0..dots).map(|dot| curve.sample(f32::from(dot) / f32::from(dots))).filter(is_at_sea);
                painter.extend(points.map(|point| Shape::circle_filled(point, 1.8, colour)));
            }
        }
    }

    fn is_near_land(&self, cell: Cell) -> bool {
        terra_world::Rect::around(cell, 2).cells().any(|cell| self.world.tile(cell).land)
    }
}

/// Shrinks a level's land, and lays it in the sea around `middle`.
fn lay_small(land: &Grid, middle: Cell, sea: &mut Grid) {
    let inside = terra_world::Rect::new(0, 0, land.width() as i32, land.height() as i32).grown(-1);
    let area = terra_world::Rect::bounding(inside.cells().filter(|cell| land.get(cell.x, cell.y)));
    let scale = (vec2(area.width as f32, area.height as f32) / ISLAND).max_elem();
    let reach = Cell::new(ISLAND.x as i32 / 2 + 1, ISLAND.y as i32 / 2 + 1);
    for step in terra_world::Rect::new(-reach.x, -reach.y, 2 * reach.x + 1, 2 * reach.y + 1).cells() {
        let source = area.centre().offset((step.x as f32 * scale) as i32, (step.y as f32 * scale) as i32);
        let samples = terra_world::Rect::around(source, 1).cells();
        if samples.filter(|&cell| area.contains(cell) && land.get(cell.x, cell.y)).count() > 4 {
            sea.set(middle.x + step.x, middle.y + step.y, true);
        }
    }
}

/// An island as something to click, with its name and stars.
struct Mark<'a> {
    island: &'a BuiltIn,
    number: u32,
    area: Rect,
    is_chosen: bool,
    progress: &'a Progress,
}

impl Mark<'_> {
    /// Says whether it was clicked. A name wider than `room` gives way to the island's number.
    fn show(&self, ui: &mut Ui, room: f32) -> bool {
        let (title, is_open) = (self.island.level.title(), self.progress.is_open(self.island));
        let (won, painter) = (self.progress.stars(self.island), ui.painter());
        let side = theme::target(ui, 0.0);
        let target = Rect::from_center_size(self.area.center(), self.area.size().max(Vec2::splat(side)));
        let response = ui.interact(target, ui.scope_id().with(self.island.name), Sense::click());
        let name =
            format!("{title}: {}", if is_open { stars::in_words(won, MOST_STARS) } else { "not yet open".into() });
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, self.is_chosen, &name));

        let letter = |text: String| painter.layout_no_wrap(text, theme::bold(13.0), Color32::PLACEHOLDER);
        let words = Some(letter(title.into())).filter(|words| is_open && words.size().x + 16.0 < room);
        let words = words.unwrap_or_else(|| letter(self.number.to_string()));
        let stars_size = if is_open { vec2(f32::from(MOST_STARS) * STAR, STAR + 1.0) } else { Vec2::ZERO };
        let is_in_a_row = room::is_compact(ui) && words.size().x < STAR * 2.0;
        let inner = if is_in_a_row {
            vec2(words.size().x + stars_size.x * 1.1, words.size().y)
        } else {
            vec2(words.size().x.max(stars_size.x), words.size().y + stars_size.y)
        };
        let anchor = if is_open { self.area.center_bottom() + vec2(0.0, inner.y * 0.2) } else { self.area.center() };
        let inner = Rect::from_center_size(anchor, inner);
        let border = match (response.has_focus(), self.is_chosen, response.hovered()) {
            (true, ..) => Stroke::new(2.0, theme::AQUA),
            (_, true, _) => Stroke::new(1.5, theme::GOLD),
            (.., true) => Stroke::new(1.0, theme::TEXT),
            _ => theme::HAIRLINE,
        };
        painter.rect(inner.expand2(vec2(8.0, 3.0)), theme::CONTROL_RADIUS, theme::GLASS, border, StrokeKind::Inside);
        let [first, second] = if is_in_a_row {
            [Align2::LEFT_CENTER, Align2::RIGHT_CENTER]
        } else {
            [Align2::CENTER_TOP, Align2::CENTER_BOTTOM]
        };
        let colour = if self.is_chosen {
            theme::GOLD
        } else if is_open {
            theme::TEXT
        } else {
            theme::MUTED
        };
        painter.galley(first.align_size_within_rect(words.size(), inner).min, words, colour);
        if is_open {
            stars::paint(painter, second.align_size_within_rect(stars_size, inner), won, MOST_STARS);
        }
        self.paint_people(painter, is_open, won);
        response.on_hover_cursor(CursorIcon::PointingHand).clicked()
    }

    /// The people's banner stands on each island that it has won, and its ship lies off the chosen one.
    fn paint_people(&self, painter: &Painter, is_open: bool, won: u8) {
        if let Some(people) = self.progress.voyagers().filter(|_| won > 0) {
            let foot = self.area.center() - vec2(0.0, 2.0);
            let top = foot - vec2(0.0, BANNER.y + 9.0);
            painter.line_segment([foot, top], Stroke::new(2.0, theme::INK));
            emblems::paint_banner(painter, Align2::CENTER_TOP.anchor_size(top, BANNER), people.banner);
        }
        if self.is_chosen && is_open {
            let berth = self.area.lerp_inside(vec2(0.04, 0.08));
            painter.circle(berth, 13.0, theme::GOLD, Stroke::new(1.5, theme::INK));
            Icon::Boat.paint(painter, Rect::from_center_size(berth, Vec2::splat(18.0)), theme::INK);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_island_has_its_place_and_some_land_there() {
        assert_eq!(islands(false).count(), BuiltIn::of_kind(LevelKind::Island).count());
        let chart = Chart::new(false);
        for (island, middle) in islands(false) {
            let land = terra_world::Rect::around(middle, 18).cells().filter(|&cell| chart.world.tile(cell).land);
            assert!(land.count() > 100, "{}", island.name);
        }
    }
}
