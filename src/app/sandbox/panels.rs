//! The top corners: what to do with the file, and how the world runs.

use std::path::PathBuf;

use eframe::egui::{Align2, Button, Context, CursorIcon, Label, Popup, Sense, Separator, Ui, Vec2, vec2};
use terra_atlas::Relief;
use terra_world::{Cell, Command, Past, Ruleset};

use super::{Sandbox, actions, form, peoples, toolbar};
use crate::app::editor::Shortcut;
use crate::app::icons::Icon;
use crate::app::shell::Shell;
use crate::app::widgets::{self, IconButton};
use crate::app::{hand, room, steering, theme};

pub const WORLD_PANEL_WIDTH: f32 = 244.0;
pub const HISTORY_PANEL_WIDTH: f32 = 318.0;
/// Past this, the food ratio tells nothing more.
const PLENTY_PERCENT: u32 = 500;
pub const SPEEDS: [(u8, &str); 3] = [(1, "1×"), (4, "4×"), (16, "16×")];

/// Something that the user asked for, by a button or a key.
#[derive(Clone)]
pub enum Order {
    New,
    Save,
    SaveAs,
    Rename,
    SetHardship(bool),
    Pick,
    Open(PathBuf),
    Export,
    MakeLevel,
    Share(u64),
    Undo,
    Redo,
    Edit(Command),
    Play,
    SendToLab,
    ToggleGazetteer,
    Fit,
    PassYears,
    BackToThePresent,
    GoOnFromHere,
    LookAt(Cell),
    /// Opens the dialog for the settlement or ruin on a cell, or for the people or landmark with a name.
    ChangePlace(Cell),
    ChangeName(String),
}

impl Sandbox {
    pub(super) fn show_panels(&mut self, ctx: &Context, pointed: Option<Cell>, shell: &Shell) -> Option<Order> {
        let below = match self.document.world().past().filter(|_| self.lookback.is_in_the_past()) {
            Some(past) => self.lookback.bar(ctx, past.year()),
            None => toolbar::show(ctx, &mut self.tools, self.document.world(), shell).map(Order::Edit),
        };
        let clicked = self.file_panel(ctx, shell).or(self.history_panel(ctx));
        let world =
            widgets::panel(ctx, "World", Align2::RIGHT_TOP, Vec2::ZERO, |ui| self.world_contents(ui, pointed, shell));
        clicked.or(world.inner).or(below)
    }

    fn file_panel(&self, ctx: &Context, shell: &Shell) -> Option<Order> {
        let mut order = None;
        widgets::panel(ctx, "File", Align2::LEFT_TOP, Vec2::ZERO, |ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.horizontal(|ui| {
                let mut button = |ui: &mut Ui, icon, name, shortcut: Shortcut, given: Order| {
                    if shortcut.button(ui, icon, name, true) {
                        order = Some(given);
                    }
                };
                let menu = ui.add(IconButton::new(Icon::Menu, "File menu"));
                button(ui, Icon::New, "New world", Shortcut::New, Order::New);
                button(ui, Icon::Save, "Save the map", Shortcut::Save, Order::Save);
                button(ui, Icon::Export, "Export the map", Shortcut::Export, Order::Export);
                ui.add(Separator::default().shrink(5.0));
                order = order.take().or(self.undo_button(ui)).or(self.redo_button(ui));
                ui.add(Separator::default().shrink(5.0));
                if ui.add(IconButton::new(Icon::Clock, "Let years pass")).clicked() {
                    order = Some(Order::PassYears);
                }
                let book = IconButton::new(Icon::Book, "Gazetteer").key(shell.key_name(actions::GAZETTEER));
                if ui.add(book.selected(self.gazetteer.is_some())).clicked() {
                    order = Some(Order::ToggleGazetteer);
                }
                if let Some(chosen) = Popup::menu(&menu).show(|ui| self.file_menu(ui)).and_then(|menu| menu.inner) {
                    order = Some(chosen);
                }
            });
        });
        order
    }

    pub(super) fn undo_button(&self, ui: &mut Ui) -> Option<Order> {
        Shortcut::Undo.button(ui, Icon::Undo, "Undo", self.document.history.can_undo()).then_some(Order::Undo)
    }

    pub(super) fn redo_button(&self, ui: &mut Ui) -> Option<Order> {
        Shortcut::Redo.button(ui, Icon::Redo, "Redo", self.document.history.can_redo()).then_some(Order::Redo)
    }

    /// The present year, in a world that has a history.
    pub(super) fn last_year(&self) -> Option<u32> {
        self.document.world().past().map(Past::year).filter(|&last| last > 0)
    }

    /// The slider over the years, and the gazetteer if it is open.
    fn history_panel(&mut self, ctx: &Context) -> Option<Order> {
        /// From the top of the window, and what the tools need at its bottom.
        const ROOM: (f32, f32) = (60.0, 196.0);
        let last = self.last_year();
        if last.is_none() && self.gazetteer.is_none() {
            return None;
        }
        let panel = widgets::panel(ctx, "History", Align2::LEFT_TOP, vec2(0.0, ROOM.0), |ui| {
            ui.set_width(HISTORY_PANEL_WIDTH);
            let top = ui.cursor().top();
            last.into_iter().for_each(|last| self.lookback.slider(ui, last));
            let height = ctx.content_rect().height() - ROOM.0 - ROOM.1 - (ui.cursor().top() - top);
            self.gazetteer.as_mut()?.show(ui, height, !self.lookback.is_in_the_past())
        });
        panel.inner
    }

    fn file_menu(&self, ui: &mut Ui) -> Option<Order> {
        const WIDTH: f32 = 230.0;
        ui.set_width(WIDTH);
        let share = self.document.island_seed().map(|seed| ("Share this island", Order::Share(seed)));
        let entries = [
            ("New world…", Order::New),
            ("Open…", Order::Pick),
            ("Save", Order::Save),
            ("Save as…", Order::SaveAs),
            ("Rename…", Order::Rename),
            ("Export…", Order::Export),
            ("Make a level…", Order::MakeLevel),
        ];
        let mut order = None;
        for (name, given) in entries.into_iter().chain(share) {
            order = ui.button(name).clicked().then_some(given).or(order);
        }
        order.or(self.recent_files(ui))
    }

    pub(super) fn recent_files(&self, ui: &mut Ui) -> Option<Order> {
        let mut order = None;
        if !self.recent.recent.is_empty() {
            ui.separator();
            ui.label(theme::caption("Recent"));
        }
        for path in &self.recent.recent {
            let entry = ui.add(Button::new(path.file_name().unwrap_or_default().to_string_lossy()).truncate());
            order =
                entry.on_hover_text(path.display().to_string()).clicked().then(|| Order::Open(path.clone())).or(order);
        }
        order
    }

    pub(super) fn world_contents(&mut self, ui: &mut Ui, pointed: Option<Cell>, shell: &Shell) -> Option<Order> {
        widgets::set_panel_width(ui, WORLD_PANEL_WIDTH);
        let rename = self.facts(ui, pointed);
        ui.separator();
        let changes = ui.add_enabled_ui(!self.lookback.is_in_the_past(), |ui| {
            self.clock_controls(ui, shell);
            self.switches(ui, shell).or(peoples::list(ui, self.world()))
        });
        ui.separator();
        let wide = vec2(ui.available_width(), ui.spacing().interact_size.y);
        let play = ui.add_sized(wide, widgets::primary_button("Play this world")).clicked().then_some(Order::Play);
        let lab = ui.add_sized(wide, Button::new("Send this land to the Lab")).clicked().then_some(Order::SendToLab);
        rename.or(changes.inner).or(play).or(lab)
    }

    fn facts(&self, ui: &mut Ui, pointed: Option<Cell>) -> Option<Order> {
        let mut order = None;
        let (world, bounds) = (self.world(), self.world().bounds());
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            // The compact layout has the title in its bar.
            if !room::is_compact(ui) {
                let title = Label::new(theme::title(self.document.properties().title(), 18.0)).sense(Sense::CLICK);
                let title = ui.add(title.truncate()).on_hover_cursor(CursorIcon::Text);
                let title = title.on_hover_text(hand::words(ui, "Click to rename the map"));
                order = title.clicked().then_some(Order::Rename);
            }
            let state = if self.document.history.is_unsaved() { " · unsaved" } else { "" };
            form::note(ui, format!("{} × {} · seed {}{state}", bounds.width, bounds.height, world.seed()));
            if let Some(trade) = self.scene.focus.and_then(|at| peoples::trade_at(world, at)) {
                form::note(ui, trade);
                return;
            }
            form::note(
                ui,
                match (pointed, world.settlements().len()) {
                    (Some(cell), _) if world.tile(cell).land && !world.hidden_corners().contains(&cell) => {
                        let country =
                            self.scene.relief().and_then(|relief| country_at(relief, cell)).unwrap_or_default();
                        let soil = u32::from(world.tile(cell).fertility) * 100 / 255;
                        format!("{}, {}{country} · soil {soil}%", cell.x, cell.y)
                    }
                    (_, 0) => "Nobody lives here".into(),
                    (_, 1) => "1 settlement".into(),
                    (_, count) if world.past().is_some() => format!("{count} settlements"),
                    (_, count) if world.food_percent() >= PLENTY_PERCENT => {
                        format!("{count} settlements · plenty of food")
                    }
                    (_, count) => format!("{count} settlements · food {:.2}", world.food_percent() as f32 / 100.0),
                },
            );
        });
        order
    }

    pub(super) fn pause_button(&mut self, ui: &mut Ui, shell: &Shell) {
        let (icon, name) = if self.is_paused { (Icon::Play, "Let time run") } else { (Icon::Pause, "Stop time") };
        let pause = IconButton::new(icon, name).key(shell.key_name(actions::PAUSE)).selected(self.is_paused);
        self.is_paused ^= ui.add(pause).clicked();
    }

    fn clock_controls(&mut self, ui: &mut Ui, shell: &Shell) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            if !room::is_compact(ui) {
                self.pause_button(ui, shell);
            }
            self.is_paused &= !widgets::segmented(ui, &mut self.speed, &SPEEDS).clicked();
            if ui.add(IconButton::new(Icon::Fit, "Show the whole map").key(shell.key_name(steering::FIT))).clicked() {
                self.scene.camera.fit();
            }
        });
    }

    fn switches(&self, ui: &mut Ui, shell: &Shell) -> Option<Order> {
        const PEOPLES: &str = "Settlements claim land, trade goods along roads, and gather into peoples.";
        const HARDSHIP: &str = "Hunger and a lost shore shrink settlements and end them, as in a game.";
        let world = self.document.world();
        let (mut settlers, mut erosion, mut rule) = (world.settlers(), world.erosion(), world.terrain_rule());
        let mut hardship = self.document.properties().hardship;
        let (mut command, mut order) = (None, None);
        // In a world with a history only its years bring settlers, and its peoples stay.
        let has_no_history = world.past().is_none();
        ui.horizontal(|ui| {
            if has_no_history
                && ui.checkbox(&mut settlers, "Settlers").on_hover_text("People found hamlets by themselves.").changed()
            {
                command = Some(Command::SetSettlers(settlers));
            }
            if ui.checkbox(&mut hardship, "Hardship").on_hover_text(HARDSHIP).changed() {
                order = Some(Order::SetHardship(hardship));
            }
        });
        ui.horizontal(|ui| {
            ui.set_min_height(widgets::ICON_BUTTON_SIDE);
            let switch = ui.checkbox(&mut erosion, "Erosion").on_hover_text("The terrain rule rounds every coast.");
            if switch.changed() {
                command = Some(Command::SetErosion(erosion));
            }
            if ui.add(IconButton::new(Icon::Step, "Erode one step").key(shell.key_name(actions::ERODE))).clicked() {
                command = Some(Command::Erode);
            }
            let mut has_peoples = world.ruleset() == Ruleset::Peoples;
            if has_no_history && ui.checkbox(&mut has_peoples, "Peoples").on_hover_text(PEOPLES).changed() {
                command = Some(Command::SetPeoples(has_peoples));
            }
        });
        if widgets::flow(ui, |ui| form::rule_picker(ui, "The terrain rule", &mut rule)) {
            command = Some(Command::SetTerrainRule(rule));
        }
        command.map(Order::Edit).or(order)
    }
}

/// The biome and the height of a cell, to follow its place in a line.
fn country_at(relief: &Relief, cell: Cell) -> Option<String> {
    let ground = relief.ground(cell.x, cell.y);
    let kind = if ground.lake { "lake" } else { relief.biome(cell.x, cell.y)?.name() };
    Some(format!(" · {kind}, {:.0}% high", 100.0 * ground.height))
}
