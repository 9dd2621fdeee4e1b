//! The bottom edge: the tools, and over them the settings of the one in hand.

use eframe::egui::{Align2, Color32, ComboBox, Context, Separator, Ui, vec2};
use terra_atlas::palette;
use terra_world::{Biome, Command, Crisis, NationId, StormKind, World};

use super::form;
use super::tool::{CARDS, Sculpting, SeaLife, Tool, Tools, Watering};
use crate::app::shell::Shell;
use crate::app::widgets::{self, ToolButton};
use crate::app::{emblems, room, theme};
use crate::words::capitalised;

/// The room that the tools take under their settings.
const SETTINGS_LIFT: f32 = 85.0;
const FIRST_OF_A_GROUP: [Tool; 4] = [Tool::Height, Tool::Settle, Tool::Earthquake, Tool::Crisis];
/// The width of the window that is not the buttons' least width: margins, separators, and the longest names.
const SPARE_WIDTH: f32 = 130.0;
/// A caption with its slider and its field, a list, and the choice of a storm.
const NUMBER_WIDTH: f32 = 240.0;
const LIST_WIDTH: f32 = 160.0;
const STORMS_WIDTH: f32 = 210.0;

/// Returns the edit that a button among the settings asked for.
pub fn show(ctx: &Context, tools: &mut Tools, world: &World, shell: &Shell) -> Option<Command> {
    let is_compact = room::is_compact(ctx);
    let wide_room = (ctx.content_rect().width() - SPARE_WIDTH) / CARDS.len() as f32;
    widgets::toolbar(ctx, "Tools", None, |ui| {
        widgets::tool_grid(ui, CARDS.len(), |ui, index, width| {
            let card = &CARDS[index];
            if !is_compact {
                ui.spacing_mut().item_spacing.x = 1.0;
                if FIRST_OF_A_GROUP.contains(&card.tool) {
                    ui.add(Separator::default().spacing(5.0).shrink(10.0));
                }
            }
            let button = ToolButton::new(card.icon, card.action.label).key(shell.key_name(card.action)).tint(card.tint);
            if ui
                .add(button.within(if is_compact { width } else { wide_room }).selected(tools.tool == card.tool))
                .clicked()
            {
                (tools.tool, tools.hides_settings) = (card.tool, false);
            }
        });
    });
    if is_compact && tools.hides_settings {
        return None;
    }
    let mut command = None;
    widgets::panel(ctx, "Tool settings", Align2::CENTER_BOTTOM, vec2(0.0, -SETTINGS_LIFT), |ui| {
        ui.spacing_mut().slider_width = 110.0;
        let mut contents = |ui: &mut Ui| command = widgets::flow(ui, |ui| settings(ui, tools, world));
        if is_compact {
            tools.hides_settings = widgets::closable_row(ui, "Hide the settings", |ui| _ = ui.vertical(contents));
        } else {
            contents(ui);
        }
    });
    command
}

fn settings(ui: &mut Ui, tools: &mut Tools, world: &World) -> Option<Command> {
    if let Some((mut radius, largest)) = tools.radius(world) {
        ui.label(theme::caption(if tools.tool == Tool::Earthquake { "Length" } else { "Radius" }));
        if form::number(ui, "Tool size", &mut radius, 0..=largest, "") {
            tools.set_radius(radius);
        }
    }
    match tools.tool {
        Tool::Height => sculpting(ui, tools),
        Tool::Plant => biome_picker(ui, &mut tools.biome),
        Tool::River => {
            let kinds = [(Watering::Draw, "Draw"), (Watering::Spring, "Spring"), (Watering::DryUp, "Dry up")];
            widgets::segmented(ui, &mut tools.watering, &kinds);
        }
        Tool::Soil => {
            widgets::keep_together(ui, NUMBER_WIDTH);
            ui.label(theme::caption("Fertility"));
            form::number(ui, "Fertility", &mut tools.soil_percent, 0..=100, "%");
        }
        Tool::Settle => _ = widgets::segmented(ui, &mut tools.moves, &[(false, "Found"), (true, "Move")]),
        Tool::Road => _ = widgets::segmented(ui, &mut tools.removes_roads, &[(false, "Draw"), (true, "Remove")]),
        Tool::Border => people_picker(ui, &mut tools.people, world),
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
            widgets::keep_together(ui, STORMS_WIDTH);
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
            widgets::keep_together(ui, form::RULE_PICKER_WIDTH);
            ui.add_enabled_ui(!tools.repeals, |ui| form::rule_picker(ui, "The law's rule", &mut tools.rule));
        }
        _ => {}
    }
    if room::is_compact(ui) {
        // The hint may take several lines, so it comes last.
        let command = command_button(ui, tools);
        hint(ui, tools, world);
        return command;
    }
    hint(ui, tools, world);
    command_button(ui, tools)
}

fn hint(ui: &mut Ui, tools: &Tools, world: &World) {
    const TOO_THIN: &str = "Erosion will undo a stroke this thin; switch it off to keep one.";
    let is_fragile = world.erosion()
        && tools.radius(world).is_some_and(|(radius, _)| (radius as i32) < world.rules().steward.brush_radius);
    let is_shaping = matches!(tools.tool, Tool::Paint | Tool::Erase);
    form::note(ui, if is_shaping && is_fragile { TOO_THIN.into() } else { tools.hint(ui) });
}

fn command_button(ui: &mut Ui, tools: &Tools) -> Option<Command> {
    const SURVEY: &str = "Forget the heights, woods and rivers, and find them afresh from the coast as it is now.";
    const NAME: &str = "Name the rivers, ranges, forests, lakes and seas that have no name yet.";
    match tools.tool {
        Tool::Height => ui.button("Survey again").on_hover_text(SURVEY).clicked().then_some(Command::Survey),
        Tool::Label => ui.button("Name the land").on_hover_text(NAME).clicked().then_some(Command::NameLandmarks),
        _ => None,
    }
}

fn people_picker(ui: &mut Ui, chosen: &mut Option<NationId>, world: &World) {
    const NOBODY: &str = "Nobody";
    if chosen.is_some_and(|id| world.nation(id).is_none()) && !world.nations().is_empty() {
        *chosen = Some(world.nations()[0].id);
    }
    widgets::keep_together(ui, LIST_WIDTH);
    let shown = chosen.and_then(|id| world.nation(id)).map_or(NOBODY, |nation| &nation.name);
    let list = ComboBox::from_id_salt("Land goes to").width(130.0).truncate().selected_text(shown).show_ui(ui, |ui| {
        for nation in world.nations() {
            ui.selectable_value(
                chosen,
                Some(nation.id),
                (form::swatch(emblems::banner_colour(nation.banner)), &*nation.name),
            );
        }
        ui.selectable_value(chosen, None, NOBODY);
    });
    list.response.accessible_name("Land goes to");
}

fn sculpting(ui: &mut Ui, tools: &mut Tools) {
    use Sculpting::{Lower, Raise, Range, Smooth};
    let kinds = [(Raise, "Raise"), (Lower, "Lower"), (Smooth, "Smooth"), (Range, "Range")];
    widgets::segmented(ui, &mut tools.sculpting, &kinds);
    let (name, percent, range) = match tools.sculpting {
        Range => ("Peaks", &mut tools.peak_percent, 10..=100),
        _ => ("Strength", &mut tools.lift_percent, 1..=20),
    };
    ui.spacing_mut().slider_width = 70.0;
    widgets::keep_together(ui, NUMBER_WIDTH);
    ui.add_enabled_ui(tools.sculpting != Smooth, |ui| {
        ui.set_row_height(ui.spacing().interact_size.y);
        ui.label(theme::caption(name));
        form::number(ui, name, percent, range, "%");
    });
}

fn biome_picker(ui: &mut Ui, chosen: &mut Biome) {
    let swatch = |biome| {
        let [red, green, blue] = palette::biome(biome);
        form::swatch(Color32::from_rgb(red, green, blue))
    };
    widgets::keep_together(ui, LIST_WIDTH);
    ui.label(swatch(*chosen));
    let list = ComboBox::from_id_salt("Biome").height(form::list_height(ui));
    let list = list.selected_text(capitalised(chosen.name())).show_ui(ui, |ui| {
        // With the usual gaps, the last two would be scrolled out of sight.
        ui.spacing_mut().item_spacing.y = 0.0;
        for &biome in Biome::ALL {
            ui.selectable_value(chosen, biome, (swatch(biome), capitalised(biome.name())));
        }
    });
    list.response.accessible_name("Biome");
}
