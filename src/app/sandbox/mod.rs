//! Sandbox: a world to build and to wreck, and the map maker.

mod actions;
mod climate;
mod compact;
mod document;
mod export;
mod export_choices;
mod form;
mod gazetteer;
mod goal_editor;
mod heights;
mod keeping;
mod level_dialog;
mod names;
mod naming;
mod new_world;
mod opening;
mod panels;
mod peoples;
mod pointer;
mod preview;
mod tool;
mod toolbar;
mod tracing;
mod years;

use std::time::Duration;

use anyhow::Result;
use eframe::egui::epaint::MarginF32;
use eframe::egui::{Context, Pos2, Ui};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use terra_atlas::Warning;
use terra_world::{Cell, Command, Difficulty, EventKind, Ruleset, TICKS_PER_SECOND, World};
use web_time::Instant;

pub use self::actions::ALL as ACTIONS;
use self::document::Document;
use self::export::Exporting;
use self::gazetteer::GazetteerPanel;
use self::keeping::RecentFiles;
pub use self::keeping::carry_over_draft;
use self::level_dialog::LevelDialog;
use self::naming::{Change, Naming};
use self::new_world::NewWorld;
use self::opening::{Arrival, Contents};
use self::panels::Order;
use self::pointer::Gesture;
use self::tool::{Tool, Tools};
use self::years::{Lookback, PassingYears};
use super::editor::{Draft, Drags, Header, Snapshot, Stamp, Task, Waiting, job_of};
use super::pacing::Pacer;
use super::scene::{Look, Scene, Viewpoint};
use super::shell::{Delivery, Screen, Shell};
use super::{hand, room, theme};
use crate::launch::Mode;
use crate::platform::{Link, fresh_seed};
use crate::words::capitalised;

/// What the panels cover.
const MARGIN: MarginF32 = MarginF32 { left: 14.0, right: panels::WORLD_PANEL_WIDTH + 52.0, top: 74.0, bottom: 154.0 };
const SLIDER_HEIGHT: f32 = 52.0;
/// A world too large for its speed runs slower, rather than the window.
const TICKING_TIME_A_FRAME: Duration = Duration::from_millis(10);
/// An edit that may touch more cells than this is made in the background.
const QUICK_EDIT_CELLS: i64 = 500_000;

enum Dialog {
    NewWorld(Box<NewWorld>),
    Export(Box<Exporting>),
    Level(Box<LevelDialog>),
    Naming(Naming),
    Years(PassingYears),
}

/// What comes of a piece of background work.
enum Product {
    Read(Box<Contents>),
    Made(Box<Arrival>, Option<Warning>),
    Edited(Box<World>),
    Playable,
    /// The names of the files written, and the texts in them that no font could letter.
    Exported(String, Vec<String>),
}

/// Where the user is in the map.
#[derive(Serialize, Deserialize)]
struct View {
    paused: bool,
    speed: u8,
    tool: Tool,
    camera: Option<Viewpoint>,
}

/// The map maker's screen.
pub struct Sandbox {
    document: Document,
    recent: RecentFiles,
    scene: Scene,
    tools: Tools,
    drags: Drags,
    gesture: Option<Gesture>,
    pacer: Pacer,
    speed: u8,
    is_paused: bool,
    dialog: Option<Dialog>,
    task: Option<Task<Result<Product, String>>>,
    export_choices: export_choices::Choices,
    lookback: Lookback,
    /// While it is open.
    gazetteer: Option<GazetteerPanel>,
    /// The compact layout's sheet with the world's facts and switches is open.
    shows_world: bool,
    /// Where a finger last was on the map, since it cannot hover there.
    touched: Option<Pos2>,
    /// The rules that a new world begins under.
    new_worlds: Ruleset,
}

impl Sandbox {
    pub(super) fn new(shell: &mut Shell) -> Self {
        let island = opening::island(shell.launch.ruleset(), shell.launch.seed.unwrap_or_else(fresh_seed));
        Self {
            document: Document::new(island.world, island.properties),
            recent: shell.load(),
            scene: Scene::default(),
            tools: Tools::default(),
            drags: Drags::default(),
            gesture: None,
            pacer: Pacer::default(),
            speed: 1,
            is_paused: false,
            dialog: None,
            task: None,
            export_choices: export_choices::Choices::default(),
            lookback: Lookback::default(),
            gazetteer: None,
            shows_world: false,
            touched: None,
            new_worlds: shell.launch.ruleset(),
        }
    }

    /// The world that is open, in the year that is being looked at.
    pub fn world(&self) -> &World {
        self.lookback.world().unwrap_or(self.document.world())
    }

    /// Where a cell is in the window.
    pub fn place_of(&self, cell: Cell) -> Pos2 {
        self.scene.camera.to_screen(cell)
    }

    /// A refusal comes back as an event, and is shown with the others.
    fn apply(&mut self, command: &Command) {
        if self.document.apply(command).is_ok() && command.target().is_some() && self.tools.tool.needs_time() {
            self.is_paused = false;
        }
    }

    fn edit(&mut self, ctx: &Context, command: Command) {
        let reach = match command {
            Command::Fill { .. } | Command::Erode | Command::SetPeoples(true) => i64::MAX,
            Command::Survey | Command::Spring { .. } | Command::River { .. } | Command::DryUp { .. } => i64::MAX,
            Command::NameLandmarks => i64::MAX,
            // These read the relief, which has yet to be worked out.
            Command::Cast { .. } | Command::Found { .. } | Command::Road { .. } | Command::Move { .. }
                if !self.world().is_ready_to_tick() =>
            {
                i64::MAX
            }
            Command::Cast { radius: Some(radius), .. }
            | Command::Afflict { radius: Some(radius), .. }
            | Command::Storm { radius: Some(radius), .. } => (2 * i64::from(radius) + 1).pow(2),
            _ => 0,
        };
        if reach.min(self.world().bounds().area()) <= QUICK_EDIT_CELLS {
            return self.apply(&command);
        }
        let mut world = self.world().clone();
        let edit = move || world.apply(&command).map(|()| Product::Edited(Box::new(world))).map_err(capitalised);
        self.task = Some(Task::once(ctx, "Reshaping the world", edit));
    }

    fn carry_out(&mut self, ctx: &Context, order: Order, shell: &mut Shell) {
        if matches!(order, Order::Undo | Order::Redo | Order::PassYears | Order::BackToThePresent) {
            self.lookback = Lookback::default();
        }
        match order {
            Order::BackToThePresent => {}
            Order::GoOnFromHere => {
                self.document.adopt(self.world().clone());
                self.lookback = Lookback::default();
            }
            Order::ToggleGazetteer => {
                self.gazetteer = self.gazetteer.is_none().then(GazetteerPanel::default);
                self.shows_world = false;
            }
            Order::Fit => self.scene.camera.fit(),
            Order::PassYears => self.dialog = Some(Dialog::Years(PassingYears::new(self.world()))),
            Order::LookAt(cell) => self.scene.camera.glide_to(cell),
            Order::ChangePlace(at) => self.dialog = Naming::place(self.world(), at).map(Dialog::Naming),
            Order::ChangeName(name) => self.dialog = Some(Dialog::Naming(Naming::by_name(self.world(), &name))),
            Order::New => self.dialog = Some(Dialog::NewWorld(Box::new(NewWorld::new(None)))),
            Order::Save => self.save(false, shell),
            Order::SaveAs => self.save(true, shell),
            Order::Rename => self.dialog = Some(Dialog::Naming(Naming::map(self.document.properties().title()))),
            Order::SetHardship(on) => self.document.properties_mut().hardship = on,
            Order::Pick => shell.pick_file(),
            Order::Open(path) => shell.platform.open_path(&path),
            Order::Export => self.dialog = Some(Dialog::Export(Box::new(Exporting::new()))),
            Order::MakeLevel => self.dialog = Some(Dialog::Level(Box::default())),
            Order::Share(seed) => shell.share(ctx, &Link::Sandbox { game: self.world().ruleset(), seed }),
            Order::Undo => _ = self.document.history.undo(),
            Order::Redo => _ = self.document.history.redo(),
            Order::Edit(command) => self.edit(ctx, command),
            Order::SendToLab => shell.send(Mode::Lab, Delivery::World(Box::new(self.world().clone()), None)),
            Order::Play => {
                let (land, seed) = (self.world().land(), self.world().seed());
                let game = shell.launch.ruleset();
                let check = move || match World::steward_under(game, &land, seed, Difficulty::default()) {
                    Ok(_) => Ok(Product::Playable),
                    Err(why) => Err(format!("This world cannot be played: {why}.")),
                };
                self.task = Some(Task::once(ctx, "Looking for harbours", check));
            }
        }
    }

    fn pass_time(&mut self, ctx: &Context, is_running: bool, shell: &mut Shell) {
        let is_running = is_running && self.world().is_ready_to_tick();
        let rate = if is_running { f64::from(self.speed) * TICKS_PER_SECOND as f64 } else { 0.0 };
        let started = Instant::now();
        for _ in (0..self.pacer.due(ctx.time(), rate)).take_while(|_| started.elapsed() < TICKING_TIME_A_FRAME) {
            self.document.tick();
        }
        let events = self.document.take_events();
        shell.platform.speaker.follow(self.document.world(), &events);
        for event in &events {
            match (&event.kind, event.at) {
                (EventKind::Refused { why }, Some(at)) => self.scene.float(at, capitalised(why), theme::BAD),
                (EventKind::Refused { why }, None) => shell.warn(format!("{}.", capitalised(why))),
                _ => self.scene.notice(event),
            }
        }
    }

    fn show_dialog(&mut self, ctx: &Context, shell: &mut Shell) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let is_open = match &mut dialog {
            Dialog::NewWorld(dialog) => dialog.show(ctx, shell).then(|order| self.make(ctx, order)),
            Dialog::Naming(dialog) => dialog.show(ctx).then(|change| self.rename(change)),
            Dialog::Years(dialog) => dialog.show(ctx, self.document.world()).then(|years| {
                let job = job_of(ctx, years, |world| Ok(Product::Edited(Box::new(world))));
                self.task = Some(Task::new(ctx, "The years pass", job));
            }),
            Dialog::Level(dialog) => {
                let properties = self.document.properties();
                let before = properties
                    .level
                    .clone()
                    .unwrap_or_else(|| level_dialog::first_draft(self.world(), properties.title()));
                let mut draft = before.clone();
                let is_open = dialog.show(ctx, &mut draft, self.world(), shell).then(|()| ());
                if draft != before {
                    self.document.properties_mut().level = Some(draft);
                }
                is_open
            }
            Dialog::Export(dialog) => {
                let world = self.lookback.world().unwrap_or(self.document.world());
                let title = self.document.properties().title();
                dialog.show(ctx, &mut self.export_choices, world, title, shell).then(|task| self.task = Some(task))
            }
        };
        if is_open {
            self.dialog = Some(dialog);
        }
    }

    fn rename(&mut self, change: Change) {
        match change {
            Change::World(commands) => {
                self.document.history.begin_gesture();
                commands.iter().for_each(|command| self.apply(command));
                self.document.history.end_gesture();
            }
            Change::Title(title) if title == self.document.properties().title() => {}
            Change::Title(title) => {
                let properties = self.document.properties_mut();
                properties.title = Some(title);
                // The old file keeps the old name, so the next save asks for a new one.
                properties.path = None;
            }
        }
    }

    fn follow_task(&mut self, ctx: &Context, shell: &mut Shell) {
        match Task::wait(&mut self.task, ctx) {
            Waiting::Working => {}
            Waiting::Cancelled => shell.toast("Cancelled"),
            Waiting::Done(Err(why)) => shell.warn(why),
            Waiting::Done(Ok(Product::Read(contents))) => self.take_file(ctx, *contents),
            Waiting::Done(Ok(Product::Made(arrival, warning))) => {
                if let Some(warning) = warning {
                    shell.warn(format!("{}.", capitalised(warning)));
                }
                let has_stopped_erosion = !arrival.world.erosion();
                opening::offer(*arrival, has_stopped_erosion, shell);
            }
            Waiting::Done(Ok(Product::Edited(world))) => self.document.adopt(*world),
            Waiting::Done(Ok(Product::Exported(names, unlettered))) => {
                shell.toast(format!("Exported {names}"));
                if !unlettered.is_empty() {
                    shell.warn(format!("{}.", capitalised(crate::words::unlettered(&unlettered))));
                }
            }
            Waiting::Done(Ok(Product::Playable)) => {
                shell.send(Mode::Steward, Delivery::World(Box::new(self.world().clone()), None));
            }
        }
    }
}

impl Screen for Sandbox {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let ctx = &ui.ctx().clone();
        let is_free = self.dialog.is_none() && self.task.is_none() && !shell.is_covered();
        let typed = if is_free { self.take_keys(ctx, shell) } else { None };
        let is_in_the_past = self.lookback.is_in_the_past();
        self.pass_time(ctx, is_free && !self.is_paused && !is_in_the_past, shell);
        self.lookback.follow(ctx, self.document.world());

        let world = self.lookback.world().unwrap_or(self.document.world());
        let beside_gazetteer = if self.gazetteer.is_some() { panels::HISTORY_PANEL_WIDTH + 38.0 } else { 0.0 };
        let under_slider = if self.gazetteer.is_none() && world.past().is_some() { SLIDER_HEIGHT } else { 0.0 };
        let wide_margin = MarginF32 { left: MARGIN.left + beside_gazetteer, top: MARGIN.top + under_slider, ..MARGIN };
        let has_tool = !is_in_the_past && !self.has_sheet(ctx);
        let look = Look {
            still: !is_free || self.is_paused || is_in_the_past,
            nights: false,
            drag_pans: self.tools.tool == Tool::Move || !has_tool,
            margin: if room::is_compact(ctx) { self.compact_margin(ctx) } else { wide_margin },
            ..shell.settings.look()
        };
        let view = self.scene.show(ui, ui.max_rect(), world, &look);
        let lingers = hand::is_finger(ctx) && look.drag_pans && !view.response.dragged();
        self.touched = view.response.interact_pointer_pos().or(self.touched).filter(|_| lingers);
        let pointed = view.cell.or_else(|| self.scene.camera.cell_at(self.touched?));
        self.scene.focus = view.response.hover_pos().or(self.touched).and_then(|point| self.scene.settlement_at(point));
        if let Some(gazetteer) = &mut self.gazetteer {
            gazetteer.follow(ctx, world, self.document.stamp().edits, self.export_choices.painting());
            let picked = view.response.interact_pointer_pos().filter(|_| look.drag_pans && view.response.clicked());
            picked.and_then(|point| self.scene.settlement_at(point)).into_iter().for_each(|at| gazetteer.choose_at(at));
            self.scene.focus = self.scene.focus.or(gazetteer.place());
        }
        if is_free && has_tool {
            self.follow_pointer(ui, &view);
        } else {
            self.end_stroke();
        }
        let clicked = if room::is_compact(ctx) {
            self.show_compact_panels(ctx, pointed, shell)
        } else {
            self.show_panels(ctx, pointed, shell)
        };
        if is_free && let Some(order) = typed.or(clicked) {
            self.carry_out(ctx, order, shell);
            ctx.request_repaint();
        }
        self.show_dialog(ctx, shell);
        self.follow_task(ctx, shell);
    }

    fn receive(&mut self, ctx: &Context, delivery: Delivery, shell: &mut Shell) {
        self.open(ctx, delivery, shell);
    }

    fn leave(&mut self) {
        self.end_stroke();
    }

    fn unsaved_work(&self) -> Option<String> {
        self.document.history.is_unsaved().then(|| "the changes to your map".into())
    }

    fn save_work(&mut self, shell: &mut Shell) {
        self.save(false, shell);
    }

    fn stamp(&self) -> Option<Stamp> {
        Some(self.document.stamp())
    }

    fn snapshot(&self) -> Option<Snapshot> {
        Some(self.draft())
    }

    fn wants(&self, draft: &Header, shell: &Shell) -> bool {
        let is_seed_for_sandbox = shell.launch.mode == Some(Mode::Sandbox);
        shell.launch.seed.is_none() || draft.unsaved && !is_seed_for_sandbox
    }

    fn restore(&mut self, _ctx: &Context, draft: &Draft, _shell: &mut Shell) -> Result<()> {
        self.open_draft(draft)
    }

    fn view(&self) -> Value {
        let camera = self.scene.camera.viewpoint();
        json!(View { paused: self.is_paused, speed: self.speed, tool: self.tools.tool, camera })
    }

    fn restore_view(&mut self, view: &Value, _shell: &mut Shell) {
        let Ok(view) = View::deserialize(view) else { return };
        self.is_paused = view.paused;
        if panels::SPEEDS.iter().any(|&(speed, _)| speed == view.speed) {
            self.speed = view.speed;
        }
        self.tools.tool = view.tool;
        self.scene.camera.return_to(view.camera);
    }
}
