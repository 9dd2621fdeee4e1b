//! The world's peoples, in its panel. Here each can be renamed, and given any custom.

use eframe::egui::{Button, ComboBox, CursorIcon, Label, ScrollArea, Sense, Ui, vec2};
use terra_world::{Cell, Command, Custom, Nation, World};

use super::panels::Order;
use crate::app::{emblems, hand, room, theme};

const BANNER: [f32; 2] = [14.0, 18.0];
const CUSTOM_WIDTH: f32 = 128.0;
/// More rows than fit in this height scroll.
const TALLEST: f32 = 122.0;

pub fn list(ui: &mut Ui, world: &World) -> Option<Order> {
    if world.nations().is_empty() {
        return None;
    }
    ui.separator();
    if room::is_compact(ui) {
        return world
            .nations()
            .iter()
            .fold(None, |picked, nation| ui.horizontal(|ui| row(ui, nation)).inner.or(picked));
    }
    let row_height = ui.spacing().interact_size.y;
    let list =
        ScrollArea::vertical().max_height(TALLEST).show_rows(ui, row_height, world.nations().len(), |ui, shown| {
            world.nations()[shown]
                .iter()
                .fold(None, |picked, nation| ui.horizontal(|ui| row(ui, nation)).inner.or(picked))
        });
    list.inner
}

fn row(ui: &mut Ui, nation: &Nation) -> Option<Order> {
    let (rect, _) = ui.allocate_exact_size(BANNER.into(), Sense::hover());
    emblems::paint_banner(ui.painter(), rect, nation.banner);
    let name_room =
        vec2(ui.available_width() - CUSTOM_WIDTH - ui.spacing().item_spacing.x, theme::target(ui, rect.height()));
    let name = match room::is_compact(ui) {
        true => ui.add_sized(name_room, Button::new(&*nation.name).truncate()),
        false => ui.add_sized(name_room, Label::new(&*nation.name).truncate().sense(Sense::CLICK)),
    };
    let is_renamed =
        name.on_hover_cursor(CursorIcon::Text).on_hover_text(hand::words(ui, "Click to rename them")).clicked();
    let mut custom = nation.custom;
    let shown = custom.map_or("No custom", Custom::title);
    let list =
        ComboBox::from_id_salt(nation.id.0).selected_text(shown).width(CUSTOM_WIDTH).truncate().show_ui(ui, |ui| {
            for &other in Custom::ALL {
                let card = format!("{} {}", other.gift(), other.price());
                ui.selectable_value(&mut custom, Some(other), other.title()).on_hover_text(card);
            }
        });
    let name = nation.name.to_string();
    list.response.accessible_name(format!("Custom of the {name}"));
    match custom.filter(|&custom| Some(custom) != nation.custom) {
        Some(custom) => Some(Order::Edit(Command::Custom { people: name, custom })),
        None => is_renamed.then_some(Order::ChangeName(name)),
    }
}

/// What the settlement on a cell makes and has, in a line.
pub fn trade_at(world: &World, cell: Cell) -> Option<String> {
    let town = world.settlement_at(cell)?;
    let holding = world.holding(town.id)?;
    Some(format!("Makes {} · has {}", holding.good.name(), holding.goods.counted()))
}
