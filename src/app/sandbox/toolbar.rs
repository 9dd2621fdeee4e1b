//! The bottom edge: the tools, and over them the settings of the one in hand.

use eframe::egui::{Align2, Context, Separator, Ui, Vec2, vec2};
use terra_world::{Crisis, StormKind, World};

use super::form;
use super::tool::{CARDS, SeaLife, Tool, Tools};
use crate::app::shell::Shell;
use crate::app::theme;
use crate::app::widgets::{self, ToolButton};

/// The room that the tools take under their settings.
const SETTINGS_LIFT: f32 = 85.0;
const FIRST_OF_A_GROUP: [Tool; 3] = [Tool::Settle, Tool::Earthquake, Tool::Crisis];

pub fn show(ctx: &Context, tools: &mut Tools, world: &World, shell: &Shell) {
    widgets::panel(ctx, "Tools", Align2::CENTER_BOTTOM, Vec2::ZERO, |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.horizontal(|ui| {
            for card in &CARDS {
                if FIRST_OF_A_GROUP.contains(&card.tool) {
                    ui.add(Separator::default().spacing(5.0).shrink(10.0));
                }
                let button =
                    ToolButton::new(card.icon, card.action.label).key(shell.key_name(card.action)).tint(card.tint);
                if ui.add(button.selected(tools.tool == card.tool)).clicked() {
                    tools.tool = card.tool;
                }
            }
        });
    });
    widgets::panel(ctx, "Tool settings", Align2::CENTER_BOTTOM, vec2(0.0, -SETTINGS_LIFT), |ui| {
        ui.spacing_mut().slider_width = 110.0;
        ui.horizontal(|ui| settings(ui, tools, world));
    });
}

fn settings(ui: &mut Ui, tools: &mut Tools, world: &World) {
    if let Some((mut radius, largest)) = tools.radius(world) {
        ui.label(theme::caption(if tools.tool == Tool::Earthquake { "Length" } else { "Radius" }));
        if form::number(ui, "Tool size", &mut radius, 0..=largest, "") {
            tools.set_radius(radius);
        }
    }
    match tools.tool {
        Tool::Soil => {
            ui.label(theme::caption("Fertility"));
            form::number(ui, "Fertility", &mut tools.soil_percent, 0..=100, "%");
        }
        Tool::SeaLife => {
            let kinds = [
                (SeaLife::Glider, "Glider"),
                (SeaLife::Gun, "Gun"),
                (SeaLife::Reef, "Reef"),
                (SeaLife::Eater, "Eater"),
            ];
            widgets::segmented(ui, &mut tools.sea_life, &kinds);
            let storms =
                [(StormKind::Flood, "Flood"), (StormKind::Upheaval, "Upheaval"), (StormKind::Uplift, "Uplift")];
            let brings_storms = matches!(tools.sea_life, SeaLife::Glider | SeaLife::Gun);
            ui.add_enabled_ui(brings_storms, |ui| widgets::segmented(ui, &mut tools.storm, &storms));
        }
        Tool::Crisis => {
            let crises = [(Crisis::Drought, "Drought"), (Crisis::Famine, "Famine"), (Crisis::Plague, "Plague")];
            widgets::segmented(ui, &mut tools.crisis, &crises);
        }
        Tool::Storm => {
            form::rule_picker(ui, "The storm's rule", &mut tools.rule);
        }
        Tool::Law => {
            widgets::segmented(ui, &mut tools.repeals, &[(false, "Impose"), (true, "Repeal")]);
            ui.add_enabled_ui(!tools.repeals, |ui| form::rule_picker(ui, "The law's rule", &mut tools.rule));
        }
        _ => {}
    }
    let is_fragile = world.erosion()
        && tools.radius(world).is_some_and(|(radius, _)| (radius as i32) < world.rules().steward.brush_radius);
    let is_shaping = matches!(tools.tool, Tool::Paint | Tool::Erase);
    form::note(
        ui,
        if is_shaping && is_fragile {
            "Erosion will undo a stroke this thin; switch it off to keep one."
        } else {
            tools.tool.card().hint
        },
    );
}
