//! Sandbox: a world to build and to wreck, and the map maker.

mod actions;
mod document;
mod export;
mod form;
mod keeper;
mod naming;
mod new_world;
mod opening;
mod panels;
mod pointer;
mod preview;
mod tool;
mod toolbar;
mod tracing;
mod work;

use std::time::Duration;

use eframe::egui::epaint::MarginF32;
use eframe::egui::{Context, Pos2, Ui};
use terra_world::{Cell, Command, Difficulty, EventKind, TICKS_PER_SECOND, World};
use web_time::Instant;

pub use self::actions::ALL as ACTIONS;
use self::document::{Document, Revision};
use self::export::Exporting;
use self::form::Outcome;
use self::keeper::Keeper;
use self::naming::Naming;
use self::new_world::NewWorld;
use self::opening::Arrival;
use self::panels::Order;
use self::tool::{Kit, Tool};
use self::work::{Product, Work};
use super::pacing::Pacer;
use super::scene::{Look, Scene};
use super::shell::{Cargo, Screen, Shell};
use super::theme;
use crate::launch::Mode;
use crate::platform::{Job, Link, fresh_seed};
use crate::words::capitalised;

/// What the panels cover.
const MARGIN: MarginF32 = MarginF32 { left: 14.0, right: panels::WORLD_PANEL_WIDTH + 52.0, top: 74.0, bottom: 154.0 };
/// A world too large for its speed runs slower, rather than the window.
const TICKING_TIME_A_FRAME: Duration = Duration::from_millis(10);
/// An edit that may touch more cells than this is made in the background.
const QUICK_EDIT_CELLS: i64 = 500_000;

enum Dialog {
    NewWorld(Box<NewWorld>),
    Export(Box<Exporting>),
    Naming(Naming),
}

/// The map maker's screen.
pub struct Sandbox {
    document: Document,
    keeper: Keeper,
    scene: Scene,
    kit: Kit,
    /// Where the stroke in hand has got to.
    last_dab: Option<Cell>,
    pacer: Pacer,
    speed: u8,
    is_paused: bool,
    dialog: Option<Dialog>,
    work: Option<Work>,
    export_choices: export::Choices,
    island_seed: Option<u64>,
    /// A new world that waits for the user's word on unsaved work, and the revision that they have agreed to drop.
    waiting: Option<Arrival>,
    may_drop: Option<Revision>,
    /// Until then, the shell cannot have known that a restored draft is unsaved.
    shell_knows_of_work: bool,
}

impl Sandbox {
    pub(super) fn new(_ctx: &Context, shell: &mut Shell) -> Self {
        let (mut keeper, draft) = Keeper::open(shell);
        let draft = draft.filter(|draft| draft.is_unsaved() || shell.launch.seed.is_none());
        let seed = shell.launch.seed.unwrap_or_else(fresh_seed);
        if draft.is_none() {
            keeper.start_over(None, None);
        } else if draft.as_ref().is_some_and(Document::is_unsaved) {
            shell.toast("Your unsaved map is as you left it.");
        }
        Self {
            island_seed: draft.is_none().then_some(seed),
            document: draft.unwrap_or_else(|| Document::new(opening::island(seed).world, false)),
            keeper,
            scene: Scene::default(),
            kit: Kit::default(),
            last_dab: None,
            pacer: Pacer::default(),
            speed: 1,
            is_paused: false,
            dialog: None,
            work: None,
            export_choices: export::Choices::default(),
            waiting: None,
            may_drop: None,
            shell_knows_of_work: false,
        }
    }

    /// The world that is open.
    pub fn world(&self) -> &World {
        self.document.world()
    }

    /// Where a cell is in the window.
    pub fn place_of(&self, cell: Cell) -> Pos2 {
        self.scene.camera.to_screen(cell)
    }

    /// A refusal comes back as an event, and is shown with the others.
    fn apply(&mut self, command: &Command) {
        if self.document.apply(command).is_ok() && command.target().is_some() && self.kit.tool.needs_time() {
            self.is_paused = false;
        }
    }

    fn edit(&mut self, ctx: &Context, command: Command) {
        let reach = match command {
            Command::Fill { .. } | Command::Erode => i64::MAX,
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
        self.work = Some(Work::new(ctx, "Reshaping the world", Job::once(ctx, edit)));
    }

    fn obey(&mut self, ctx: &Context, order: Order, shell: &mut Shell) {
        match order {
            Order::New => self.dialog = Some(Dialog::NewWorld(Box::new(NewWorld::new(None)))),
            Order::Save => self.keeper.save(ctx, &self.document, shell),
            Order::SaveAs => self.keeper.save_as(shell),
            Order::Pick => shell.pick_file(),
            Order::Open(path) => shell.platform.open_path(&path),
            Order::Export => self.dialog = Some(Dialog::Export(Box::new(Exporting::new()))),
            Order::Share(seed) => shell.share(ctx, &Link::Sandbox { seed }),
            Order::Undo => self.document.undo(),
            Order::Redo => self.document.redo(),
            Order::Edit(command) => self.edit(ctx, command),
            Order::SendToLab => shell.send(Mode::Lab, Cargo::Land(self.world().land())),
            Order::Play => {
                let (land, seed) = (self.world().land(), self.world().seed());
                let check = move || match World::steward(&land, seed, Difficulty::default()) {
                    Ok(_) => Ok(Product::Playable),
                    Err(why) => Err(format!("This world cannot be played: {why}.")),
                };
                self.work = Some(Work::new(ctx, "Looking for harbours", Job::once(ctx, check)));
            }
        }
    }

    fn pass_time(&mut self, ctx: &Context, is_running: bool, shell: &mut Shell) {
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
                _ => self.scene.notice(event),
            }
        }
    }

    fn show_dialog(&mut self, ctx: &Context, shell: &mut Shell) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let is_open = match &mut dialog {
            Dialog::NewWorld(dialog) => dialog.show(ctx, shell).then(|order| self.make(ctx, order)),
            Dialog::Naming(dialog) => dialog.show(ctx).then(|command| self.edit(ctx, command)),
            Dialog::Export(dialog) => {
                let outcome =
                    dialog.show(ctx, &mut self.export_choices, self.document.world(), self.keeper.title(), shell);
                outcome.then(|work| self.work = Some(work))
            }
        };
        self.dialog = is_open.then_some(dialog);
    }

    fn follow_work(&mut self, ctx: &Context, shell: &mut Shell) {
        let Some(mut work) = self.work.take() else { return };
        match work.show(ctx) {
            Outcome::Open => self.work = Some(work),
            Outcome::Cancelled => shell.toast("Cancelled"),
            Outcome::Done(Err(why)) => shell.warn(why),
            Outcome::Done(Ok(Product::Read(contents))) => self.take_file(ctx, contents),
            Outcome::Done(Ok(Product::Made(arrival))) => self.offer(*arrival, shell),
            Outcome::Done(Ok(Product::Edited(world))) => self.document.adopt(*world),
            Outcome::Done(Ok(Product::Exported(names))) => shell.toast(format!("Exported {names}")),
            Outcome::Done(Ok(Product::Playable)) => {
                shell.send(Mode::Steward, Cargo::World(Box::new(self.world().clone()), None))
            }
        }
    }
}

impl Screen for Sandbox {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let ctx = &ui.ctx().clone();
        self.shell_knows_of_work = true;
        let is_free = self.dialog.is_none() && self.work.is_none() && !shell.is_covered();
        let typed = is_free.then(|| self.take_keys(ctx, shell)).flatten();
        self.pass_time(ctx, is_free && !self.is_paused, shell);

        let look = Look {
            still: !is_free || self.is_paused,
            nights: false,
            drag_pans: self.kit.tool == Tool::Move,
            margin: MARGIN,
            ..shell.settings.look()
        };
        let view = self.scene.show(ui, ui.max_rect(), self.document.world(), &look);
        if is_free {
            self.follow_pointer(ui, &view);
        } else {
            self.end_stroke();
        }
        toolbar::show(ctx, &mut self.kit, self.document.world(), shell);
        let clicked = self.file_panel(ctx).or(self.world_panel(ctx, view.cell, shell));
        if let Some(order) = typed.or(clicked).filter(|_| is_free) {
            self.obey(ctx, order, shell);
            ctx.request_repaint();
        }
        self.show_dialog(ctx, shell);
        self.follow_work(ctx, shell);
        self.keeper.update(ctx, &mut self.document, shell);
    }

    fn receive(&mut self, ctx: &Context, cargo: Cargo, shell: &mut Shell) {
        if !std::mem::replace(&mut self.shell_knows_of_work, true) && self.document.is_unsaved() {
            return shell.send(Mode::Sandbox, cargo);
        }
        self.open(ctx, cargo, shell);
    }

    fn unsaved_work(&self) -> Option<String> {
        let may_drop = self.may_drop == Some(self.document.revision()) && self.dialog.is_some();
        (self.document.is_unsaved() && !may_drop).then(|| "the changes to your map".into())
    }

    fn save_work(&mut self, ctx: &Context, shell: &mut Shell) {
        self.keeper.save(ctx, &self.document, shell);
    }

    fn discard_work(&mut self, _shell: &mut Shell) {
        self.keeper.discard(&self.document);
    }

    fn leave(&mut self, shell: &mut Shell) {
        self.end_stroke();
        self.keeper.flush(&self.document, shell);
    }
}
