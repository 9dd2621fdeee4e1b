//! The one page that a game of Peoples opens with. The rest is taught on the map.

use eframe::egui::{Align2, RichText, Sense, Ui, Vec2, pos2};
use terra_world::{Good, Goods, Rules, Ruleset, Tier};

use super::hud::tier_icon;
use super::lessons::fact;
use super::words::{self, capitalised};
use crate::app::icons::Icon;
use crate::app::{emblems, room, theme, widgets};

const GOOD_RADIUS: f32 = 19.0;
const GOOD_WIDTH: f32 = 80.0;
const TIER_SIDE: f32 = 48.0;
const PIP_RADIUS: f32 = 5.5;

pub fn page(ui: &mut Ui) {
    let rules = Rules::of(Ruleset::Peoples);
    ui.label("Each settlement makes one good from its land, and sends it by road or ferry to its neighbours, but no further.");
    let columns = if widgets::has_room_for_columns(ui, Good::ALL.len(), GOOD_WIDTH) { Good::ALL.len() } else { 3 };
    let radius = if room::is_compact(ui) { 0.75 * GOOD_RADIUS } else { GOOD_RADIUS };
    widgets::grid(ui, Good::ALL.len(), columns, |ui, index| {
        let good = Good::ALL[index];
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(2.2 * radius), Sense::hover());
            emblems::paint_good(ui.painter(), rect.center(), radius, good);
            ui.label(theme::strong(good.title()));
            ui.label(RichText::new(good.source()).small().weak());
        });
    });
    ui.separator();
    ui.label("The more different goods it has, the further it grows.");
    ui.columns_const::<4, _>(|columns| {
        let needs = [1].into_iter().chain(rules.trade.goods);
        columns.iter_mut().zip(Tier::ALL).zip(needs).for_each(|((ui, tier), needed)| rung(ui, tier, needed));
    });
    ui.separator();
    let siege =
        format!("Grow five cities, and hold them through a siege of {}, to win.", words::clock(rules.steward.finale));
    let facts = [
        (Icon::Boat, theme::AQUA, "You pick where settlers land. Put different goods side by side."),
        (
            Icon::Volcano,
            theme::GOLD,
            "An untouched island is seldom enough. Lakes give fish, volcanoes give wine, and both give new shore to settle.",
        ),
        (Icon::Shield, theme::GOOD, &siege),
    ];
    facts.into_iter().for_each(|(icon, colour, text)| fact(ui, icon, colour, text));
}

fn rung(ui: &mut Ui, tier: Tier, needed: usize) {
    ui.vertical_centered(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let colour = if tier == Tier::City { theme::GOLD } else { theme::TEXT };
        let is_compact = room::is_compact(ui);
        let symbol = tier_icon(tier).show(ui, if is_compact { 0.7 * TIER_SIDE } else { TIER_SIDE }, colour).rect;
        let goods: Goods = [Good::Grain, Good::Timber, Good::Fish, Good::Wine].into_iter().take(needed).collect();
        let name = capitalised(tier.name());
        let is_narrow = ui.available_width() < 2.0 * GOOD_WIDTH;
        let words = if is_narrow { format!("{name}: {needed}") } else { format!("{name}: {}", goods.counted()) };
        ui.label(theme::strong(words).color(colour));
        let (row, _) =
            ui.allocate_exact_size(Vec2::new(2.6 * PIP_RADIUS * (needed - 1) as f32, 2.4 * PIP_RADIUS), Sense::hover());
        emblems::paint_pips(ui.painter(), row.left_center(), PIP_RADIUS, goods, needed);
        if tier != Tier::City {
            let between = pos2(ui.max_rect().right(), symbol.center().y);
            ui.painter().text(between, Align2::CENTER_CENTER, "→", theme::regular(24.0), theme::MUTED);
        }
    });
}
