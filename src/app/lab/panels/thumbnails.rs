//! Little pictures of patterns, and of objects by their apgcodes.

use std::collections::HashMap;

use eframe::egui::{Align2, Color32, Mesh, Painter, Rect, Vec2, vec2};
use terra_life::{Automaton, Topology, Universe, format};

use crate::app::lab::view;
use crate::app::theme;

const MOST_POINTS_A_CELL: f32 = 7.0;
/// With more codes than this, it starts afresh.
const MOST_KEPT: usize = 2000;

/// The cells of the codes that have been shown under one rule.
#[derive(Default)]
pub struct Thumbnails {
    rule: Automaton,
    decoded: HashMap<String, Option<Universe>>,
}

impl Thumbnails {
    /// An object on a dark square. A code that holds no cells gets a sign instead.
    pub fn paint(&mut self, painter: &Painter, rect: Rect, apgcode: &str, rule: &Automaton) {
        let rule = rule.without_marks().unwrap_or_else(|| rule.clone());
        if self.rule != rule || self.decoded.len() > MOST_KEPT {
            *self = Self { rule: rule.clone(), decoded: HashMap::new() };
        }
        let decode = || Some(format::read_any_under(apgcode.as_bytes(), rule, Topology::UNBOUNDED).ok()?.universe);
        painter.rect_filled(rect, 6.0, Color32::from_black_alpha(110));
        match self.decoded.entry(apgcode.into()).or_insert_with(decode) {
            Some(universe) => thumbnail(painter, rect, universe),
            None => {
                let sign = if apgcode.starts_with("yl") { "∞" } else { "…" };
                painter.text(rect.center(), Align2::CENTER_CENTER, sign, theme::bold(rect.height() / 2.0), theme::GOLD);
            }
        }
    }
}

/// A small pattern, in the middle of `rect`.
pub fn thumbnail(painter: &Painter, rect: Rect, universe: &Universe) {
    let colours = view::has_own_colours(universe.automaton()).then(|| view::colours(universe.automaton()));
    let Some(area) = universe.states().bounds().and_then(|bounds| bounds.to_rect()) else { return };
    let size = vec2(area.width as f32, area.height as f32);
    let side = ((rect.size() - Vec2::splat(4.0)) / size).min_elem().min(MOST_POINTS_A_CELL);
    let side = if side < 1.0 { side } else { side.floor() };
    let corner = (rect.center() - size * side / 2.0).round();
    let inner = Vec2::splat(if side < 4.0 { side } else { side - 1.0 });
    // As shapes, squares of a single point would not be drawn.
    let mut squares = Mesh::default();
    for (x, y, state) in universe.states().iter() {
        let at = corner + vec2((x - area.x) as f32, (y - area.y) as f32) * side;
        let colour = colours.as_ref().map_or(theme::AQUA, |colours| colours[usize::from(state)]);
        squares.add_colored_rect(Rect::from_min_size(at, inner), colour);
    }
    painter.add(squares);
}
