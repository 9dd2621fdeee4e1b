//! Names and labels, each placed where it covers nothing, or else left out.

use std::cmp::Reverse;
use std::iter::repeat;
use std::sync::Arc;

use eframe::egui::{Align2, Color32, FontId, Pos2, Rect, Vec2, pos2, vec2};
use terra_world::{Cell, Settlement, Tier, World};

use super::camera::centre_of;
use super::canvas::Canvas;
use super::towns;
use crate::app::{room, theme};

/// The most names that are tried in a frame, the largest settlements' first.
const MAX_NAMES: usize = 120;
const NAME_SIZES: [f32; 4] = [10.5, 11.0, 11.5, 13.5];
/// Names grow by this share at each of these zooms. Steps keep the number of font sizes small.
const GROWTH: f32 = 0.16;
const GROWTH_ZOOMS: [f32; 2] = [8.5, 13.0];
const LABEL_SIZE: f32 = 17.0;
/// The grey of its stones.
const RUIN_COLOUR: Color32 = Color32::from_rgb(0xD5, 0xD8, 0xDC);

/// What a click can pick: where each thing lies on the screen, and its cell.
#[derive(Default)]
pub struct Targets {
    pub labels: Vec<(Rect, Cell)>,
    pub settlements: Vec<(Rect, Cell)>,
    pub sites: Vec<(Rect, Cell)>,
    /// The parts of the names of peoples and landmarks.
    pub regions: Vec<(Rect, Arc<str>)>,
}

/// Of several, the one drawn last, which lies on top.
pub fn target_at(targets: &[(Rect, Cell)], point: Pos2) -> Option<Cell> {
    targets.iter().rev().find(|(rect, _)| rect.contains(point)).map(|&(_, cell)| cell)
}

/// `pills` are what the goods under each of the `visible` cover, in a world that has goods.
pub fn draw(canvas: &mut Canvas<'_>, world: &World, visible: &[&Settlement], pills: &[Rect]) -> Targets {
    let mut targets = Targets::default();
    let mut labels = world.labels().iter().filter(|label| canvas.shows(centre_of(label.at), 0.0)).collect::<Vec<_>>();
    labels.truncate(MAX_NAMES);
    for label in labels {
        let galley =
            canvas.painter.layout_no_wrap(label.text.to_string(), theme::serif(LABEL_SIZE), Color32::PLACEHOLDER);
        let rect = Rect::from_center_size(canvas.camera.to_screen(label.at), galley.size());
        canvas.lettering(rect.min, galley, if world.tile(label.at).land { theme::TEXT } else { theme::AQUA });
        canvas.taken.push(rect);
        targets.labels.push((rect, label.at));
    }
    let growth = 1.0 + GROWTH * GROWTH_ZOOMS.iter().filter(|&&zoom| canvas.camera.zoom() > zoom).count() as f32;
    let mut settlements = Vec::from_iter(visible.iter().zip(pills.iter().chain(repeat(&Rect::NOTHING))));
    settlements.sort_by_key(|(settlement, _)| Reverse(settlement.tier));
    for (settlement, &pill) in settlements.into_iter().take(MAX_NAMES) {
        let font = theme::bold(NAME_SIZES[settlement.tier as usize] * growth);
        let colour = if settlement.tier == Tier::City { theme::GOLD } else { theme::TEXT };
        let outline = towns::outline(canvas, settlement);
        let name = write_beside(canvas, outline, pill, &settlement.name, font, colour);
        targets.settlements.extend(name.into_iter().chain([outline.union(pill)]).map(|rect| (rect, settlement.at)));
    }
    let ruins: Vec<_> =
        world.ruins().iter().rev().filter_map(|ruin| Some((ruin, towns::ruin_outline(canvas, ruin)?))).collect();
    for (ruin, outline) in ruins.into_iter().take(MAX_NAMES) {
        let font = theme::regular(NAME_SIZES[0] * growth);
        let name = write_beside(canvas, outline, Rect::NOTHING, &ruin.name, font, RUIN_COLOUR);
        targets.settlements.extend(name.into_iter().chain([outline]).map(|rect| (rect, ruin.at)));
    }
    targets
}

/// Returns where the name went, if there was room for it.
fn write_beside(
    canvas: &mut Canvas<'_>,
    owner: Rect,
    pill: Rect,
    name: &str,
    font: FontId,
    colour: Color32,
) -> Option<Rect> {
    let galley = canvas.painter.layout_no_wrap(name.into(), font, Color32::PLACEHOLDER);
    let with_pill = owner.with_max_y(owner.bottom().max(pill.bottom()));
    // On a phone the coast lies at the screen's edge, which would cut many a name in two.
    let screen = if room::is_compact(canvas.painter.ctx()) { canvas.camera.screen() } else { Rect::EVERYTHING };
    let below_or_above = free_place(with_pill, galley.size(), screen, &canvas.taken);
    let elsewhere =
        || [pill, owner].into_iter().find_map(|part| free_place(part, galley.size(), screen, &canvas.taken));
    let rect = if pill.is_positive() { below_or_above.or_else(elsewhere) } else { below_or_above }?;
    canvas.lettering(rect.min, galley, colour);
    canvas.taken.push(rect);
    Some(rect)
}

/// Room for something of `size` below, beside or above `owner`, and on the `screen`.
fn free_place(owner: Rect, size: Vec2, screen: Rect, taken: &[Rect]) -> Option<Rect> {
    // Text has room above and below its letters, but none at its ends.
    const CLEARANCE: Vec2 = vec2(2.5, -1.5);
    let gap = Vec2::X * (CLEARANCE.x + 0.5);
    // Over or under its owner, a name can slide along to stay on the screen.
    let (left, right) = (screen.left() + size.x / 2.0, screen.right() - size.x / 2.0);
    let middle = if screen.intersects(owner) { owner.center().x.min(right).max(left) } else { owner.center().x };
    let places = [
        Align2::CENTER_TOP.anchor_size(pos2(middle, owner.bottom()), size),
        Align2::LEFT_CENTER.anchor_size(owner.right_center() + gap, size),
        Align2::RIGHT_CENTER.anchor_size(owner.left_center() - gap, size),
        Align2::CENTER_BOTTOM.anchor_size(pos2(middle, owner.top()), size),
    ];
    let mut whole = places.into_iter().filter(|place| screen.expand(0.5).contains_rect(*place));
    whole.find(|place| !taken.iter().any(|other| other.intersects(place.expand2(CLEARANCE))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_moves_round_its_settlement_and_gives_up_when_there_is_no_room() {
        let owner = Rect::from_center_size(pos2(100.0, 100.0), vec2(40.0, 40.0));
        let mut taken = vec![owner];
        while let Some(place) = free_place(owner, vec2(70.0, 16.0), Rect::EVERYTHING, &taken) {
            assert!(taken.iter().all(|other| !other.intersect(place).is_positive()));
            taken.push(place);
        }
        assert_eq!(taken.len(), 5);
        assert!(taken[1].top() >= owner.bottom());
    }

    #[test]
    fn a_name_at_the_edge_of_the_screen_slides_in() {
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(360.0, 640.0));
        let owner = Rect::from_center_size(pos2(350.0, 100.0), vec2(30.0, 30.0));
        let place = free_place(owner, vec2(70.0, 16.0), screen, &[owner]).unwrap();
        assert_eq!(place, Rect::from_min_max(pos2(290.0, 115.0), pos2(360.0, 131.0)));
    }
}
