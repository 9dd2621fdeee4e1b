//! In Peoples, the settlements that are nearest to being the cities that win, each with its goods.

use std::cmp::Reverse;

use eframe::egui::{Align2, Rect, Ui, Vec2, pos2, vec2};
use terra_world::{Cell, Settlement, Tier, World};

use super::hud::{tier_icon, way_to_city};
use super::trade;
use crate::app::{emblems, theme, widgets};

const ROW: Vec2 = vec2(218.0, 23.0);
/// The height of the line that shows how far it has grown.
const TRACK: f32 = 2.5;
const MOST_ROWS: usize = 6;
const PIP_RADIUS: f32 = 4.0;
const PIPS_WIDTH: f32 = 62.0;

/// Those that have the goods come first, and of those the furthest grown.
pub fn of(world: &World) -> Vec<&Settlement> {
    let lacks = |town: &Settlement| {
        let has = world.holding(town.id).map_or(0, |holding| holding.goods.count());
        if town.tier == Tier::City { 0 } else { world.goods_needed(town, Tier::City).saturating_sub(has) }
    };
    let mut leaders: Vec<_> = world.settlements().iter().collect();
    leaders.sort_by_key(|town| (lacks(town), Reverse(town.tier)));
    leaders.truncate(world.rules().steward.goal_cities.min(MOST_ROWS));
    leaders
}

/// Returns the settlement that was clicked.
pub fn show(ui: &mut Ui, world: &World) -> Option<Cell> {
    let list = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        of(world).into_iter().fold(None, |clicked, town| row(ui, world, town).then_some(town.at).or(clicked))
    });
    list.inner
}

fn row(ui: &mut Ui, world: &World, town: &Settlement) -> bool {
    let Some(holding) = world.holding(town.id) else { return false };
    let name = format!("{}, a {} with {}", town.name, town.tier.name(), holding.goods.counted());
    let response = widgets::row_button(ui, widgets::row_size(ui, ROW), &name, holding.falls_at.map(|_| theme::BAD));
    let (painter, rect) = (ui.painter(), response.rect);
    let colour = if town.tier == Tier::City { theme::GOLD } else { theme::TEXT };
    let track = rect.shrink2(vec2(6.0, 0.0)).with_min_y(rect.bottom() - TRACK);
    painter.rect_filled(track, 1, theme::HOVERED);
    painter.rect_filled(track.split_left_right_at_fraction(way_to_city(town, world)).0, 1, theme::GOLD);
    let rect = rect.with_max_y(track.top());
    tier_icon(town.tier).paint(
        painter,
        Rect::from_center_size(rect.left_center() + vec2(13.0, 0.0), Vec2::splat(16.0)),
        colour,
    );
    let first_pip = pos2(rect.right() - PIPS_WIDTH, rect.center().y);
    let name_room = painter.with_clip_rect(rect.with_max_x(first_pip.x - 2.0 * PIP_RADIUS));
    name_room.text(rect.left_center() + vec2(26.0, 0.0), Align2::LEFT_CENTER, &town.name, theme::regular(12.5), colour);
    emblems::paint_pips(painter, first_pip, PIP_RADIUS, holding.goods, world.goods_needed(town, Tier::City));
    let explain = |ui: &mut Ui| {
        ui.label(format!("{}: {:.0}% of the way to a city", town.name, 100.0 * way_to_city(town, world)));
        trade::goods(ui, world, town, holding);
    };
    response.on_hover_ui(explain).clicked()
}
