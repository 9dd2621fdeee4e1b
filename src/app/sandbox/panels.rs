//! The top corners: what to do with the file, and how the world runs.

use std::path::PathBuf;

use eframe::egui::{Align2, Button, Context, Label, Modifiers, Popup, Separator, Ui, Vec2, vec2};
use terra_world::{Cell, Command};

use super::{Sandbox, actions, form};
use crate::app::icons::Icon;
use crate::app::shell::Shell;
use crate::app::widgets::{self, IconButton};
use crate::app::{steering, theme};

pub const WORLD_PANEL_WIDTH: f32 = 244.0;
/// Past this, the food ratio tells nothing more.
const PLENTY_PERCENT: u32 = 500;
const SPEEDS: [(u8, &str); 3] = [(1, "1×"), (4, "4×"), (16, "16×")];

/// Something that the user asked for, by a button or a key.
#[derive(Clone)]
pub enum Order {
    New,
    Save,
    SaveAs,
    Pick,
    Open(PathBuf),
    Export,
    Share(u64),
    Undo,
    Redo,
    Edit(Command),
    Play,
    SendToLab,
}

impl Sandbox {
    pub(super) fn file_panel(&self, ctx: &Context) -> Option<Order> {
        let mut order = None;
        widgets::panel(ctx, "File", Align2::LEFT_TOP, Vec2::ZERO, |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.horizontal(|ui| {
                let mut button = |ui: &mut Ui, icon, name, letter, enabled, given: Order| {
                    let key = format!("{}+{letter}", ui.format_modifiers(Modifiers::COMMAND));
                    if ui.add_enabled(enabled, IconButton::new(icon, name).key(&key)).clicked() {
                        order = Some(given);
                    }
                };
                let menu = ui.add(IconButton::new(Icon::Menu, "File menu"));
                button(ui, Icon::New, "New world", "N", true, Order::New);
                button(ui, Icon::Save, "Save the map", "S", true, Order::Save);
                button(ui, Icon::Export, "Export the map", "E", true, Order::Export);
                ui.add(Separator::default().shrink(5.0));
                button(ui, Icon::Undo, "Undo", "Z", self.document.can_undo(), Order::Undo);
                button(ui, Icon::Redo, "Redo", "Y", self.document.can_redo(), Order::Redo);
                if let Some(chosen) = Popup::menu(&menu).show(|ui| self.file_menu(ui)).and_then(|menu| menu.inner) {
                    order = Some(chosen);
                }
            });
        });
        order
    }

    fn file_menu(&self, ui: &mut Ui) -> Option<Order> {
        const WIDTH: f32 = 230.0;
        ui.set_width(WIDTH);
        let share = self
            .island_seed
            .filter(|_| self.document.revision() == 0)
            .map(|seed| ("Share this island", Order::Share(seed)));
        let entries = [
            ("New world…", Order::New),
            ("Open…", Order::Pick),
            ("Save", Order::Save),
            ("Save as…", Order::SaveAs),
            ("Export…", Order::Export),
        ];
        let mut order = None;
        for (name, given) in entries.into_iter().chain(share) {
            order = ui.button(name).clicked().then_some(given).or(order);
        }
        if !self.keeper.recent().is_empty() {
            ui.separator();
            ui.label(theme::caption("Recent"));
        }
        for path in self.keeper.recent() {
            let entry = ui.add(Button::new(path.file_name().unwrap_or_default().to_string_lossy()).truncate());
            order =
                entry.on_hover_text(path.display().to_string()).clicked().then(|| Order::Open(path.clone())).or(order);
        }
        order
    }

    pub(super) fn world_panel(&mut self, ctx: &Context, pointed: Option<Cell>, shell: &Shell) -> Option<Order> {
        let panel = widgets::panel(ctx, "World", Align2::RIGHT_TOP, Vec2::ZERO, |ui| {
            ui.set_width(WORLD_PANEL_WIDTH);
            self.facts(ui, pointed);
            ui.separator();
            self.clock_controls(ui, shell);
            let edit = self.switches(ui, shell).map(Order::Edit);
            ui.separator();
            let wide = vec2(WORLD_PANEL_WIDTH, ui.spacing().interact_size.y);
            let play = ui.add_sized(wide, widgets::primary_button("Play this world")).clicked().then_some(Order::Play);
            let lab =
                ui.add_sized(wide, Button::new("Send this land to the Lab")).clicked().then_some(Order::SendToLab);
            edit.or(play).or(lab)
        });
        panel.inner
    }

    fn facts(&self, ui: &mut Ui, pointed: Option<Cell>) {
        let (world, bounds) = (self.document.world(), self.document.world().bounds());
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add(Label::new(theme::title(self.keeper.title(), 18.0)).truncate());
            let state = if self.document.is_unsaved() { " · unsaved" } else { "" };
            form::note(ui, format!("{} × {} · seed {}{state}", bounds.width, bounds.height, world.seed()));
            form::note(
                ui,
                match (pointed, world.settlements().len()) {
                    (Some(cell), _) if world.tile(cell).land => {
                        format!("{}, {} · soil {}%", cell.x, cell.y, u32::from(world.tile(cell).fertility) * 100 / 255)
                    }
                    (_, 0) => "Nobody lives here".into(),
                    (_, 1) => "1 settlement".into(),
                    (_, count) if world.food_percent() >= PLENTY_PERCENT => {
                        format!("{count} settlements · plenty of food")
                    }
                    (_, count) => format!("{count} settlements · food {:.2}", world.food_percent() as f32 / 100.0),
                },
            );
        });
    }

    fn clock_controls(&mut self, ui: &mut Ui, shell: &Shell) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let (icon, name) = if self.is_paused { (Icon::Play, "Let time run") } else { (Icon::Pause, "Stop time") };
            let pause = IconButton::new(icon, name).key(shell.key_name(actions::PAUSE)).selected(self.is_paused);
            self.is_paused ^= ui.add(pause).clicked();
            self.is_paused &= !widgets::segmented(ui, &mut self.speed, &SPEEDS).changed();
            if ui.add(IconButton::new(Icon::Fit, "Show the whole map").key(shell.key_name(steering::FIT))).clicked() {
                self.scene.camera.fit();
            }
        });
    }

    fn switches(&self, ui: &mut Ui, shell: &Shell) -> Option<Command> {
        let world = self.document.world();
        let (mut settlers, mut erosion, mut rule) = (world.settlers(), world.erosion(), world.terrain_rule());
        let mut command = None;
        if ui.checkbox(&mut settlers, "Settlers").on_hover_text("People found hamlets by themselves.").changed() {
            command = Some(Command::SetSettlers(settlers));
        }
        ui.horizontal(|ui| {
            let switch = ui.checkbox(&mut erosion, "Erosion").on_hover_text("The terrain rule rounds every coast.");
            if switch.changed() {
                command = Some(Command::SetErosion(erosion));
            }
            if ui.add(IconButton::new(Icon::Step, "Erode one step").key(shell.key_name(actions::ERODE))).clicked() {
                command = Some(Command::Erode);
            }
        });
        if ui.horizontal(|ui| form::rule_picker(ui, "The terrain rule", &mut rule)).inner {
            command = Some(Command::SetTerrainRule(rule));
        }
        command
    }
}
