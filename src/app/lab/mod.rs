//! The Lab: Life and its relatives on an unbounded plane.

mod actions;
mod exchange;
mod figures;
mod model;
mod panels;
mod pointer;
mod view;

use eframe::egui::{Context, Pos2, Rect, Role, Sense, Ui, Vec2, WidgetInfo};
use terra_life::format::{Notes, Pattern};
use terra_life::library::Entry;
use terra_life::{Cells, Identity, Universe};

pub use self::actions::ALL as ACTIONS;
use self::exchange::{Saving, Task};
use self::model::Bench;
use self::panels::{Drawer, Forms, GoTo};
use self::pointer::{Gesture, Tool};
use self::view::{Births, Colouring, Region, View};
use super::shell::{Cargo, Screen, Shell};
use super::{theme, widgets};

const FIRST_PATTERN: &str = "Gosper glider gun";
/// Cells around the first pattern, for its gliders to be seen leaving.
const FIRST_MARGIN: f64 = 3.0;
/// Seconds between plucks, so that a fast run stays a melody.
const PLUCK_GAP: f64 = 0.11;
/// After a pause the time since the last frame is long, and nothing should jump by it.
const LONGEST_FRAME_SECONDS: f32 = 0.1;

/// The Lab's screen.
#[derive(Default)]
pub struct Lab {
    bench: Bench,
    view: View,
    tool: Tool,
    gesture: Option<Gesture>,
    by_age: bool,
    follows: bool,
    /// Asks for a fit with this many cells to spare, which waits until the panels have their places.
    fit_margin: Option<f64>,
    drawer: Option<Drawer>,
    forms: Forms,
    go_to: Option<GoTo>,
    identity: Option<Identity>,
    /// The pattern's comments are up in a dialog.
    shows_notes: bool,
    tasks: Vec<Task>,
    saving: Option<Saving>,
    /// What the Lab last put on the clipboard.
    copied: String,
    key_pressed_at: f64,
    /// When the engine or a task was last seen with nothing to do.
    idle_at: f64,
    plucked_at: f64,
}

impl Lab {
    pub(super) fn new() -> Self {
        let mut lab = Self { by_age: true, drawer: Some(Drawer::Help), ..Self::default() };
        if let Some(entry) = entry_named(FIRST_PATTERN) {
            lab.open(entry.pattern(), FIRST_MARGIN);
        }
        lab.bench.forget_steps();
        lab
    }

    /// The generation on the screen.
    pub fn universe(&self) -> &Universe {
        self.bench.universe()
    }

    /// Where the middle of a cell is on the screen.
    pub fn position_of(&self, x: i64, y: i64) -> Pos2 {
        self.view.camera.place(terra_life::Rect::new(x, y, 1, 1).into()).center()
    }

    fn open(&mut self, pattern: Pattern, margin: f64) {
        self.tasks.retain(|task| task.is_save);
        self.bench.open(pattern);
        (self.fit_margin, self.follows, self.gesture, self.identity) = (Some(margin), false, None, None);
    }

    /// An empty plane under the same rule.
    fn clear(&mut self) {
        let empty = Universe::new(Cells::new(), self.universe().rule(), self.universe().topology());
        self.open(Pattern::new(empty, Notes::default()), 0.0);
        self.tool = Tool::Draw;
    }

    fn toggle(&mut self, drawer: Drawer) {
        self.drawer = Some(drawer).filter(|_| self.drawer != Some(drawer));
    }

    /// Gives up the work that the strip shows.
    fn cancel_work(&mut self) {
        if self.tasks.pop().is_none() {
            self.bench.stop();
        }
    }

    fn is_covered(&self, shell: &Shell) -> bool {
        shell.is_covered() || self.shows_notes
    }

    /// Panning by hand ends following.
    fn pan(&mut self, by: Vec2) {
        if by != Vec2::ZERO {
            self.view.camera.pan(by);
            self.follows = false;
        }
    }

    /// What a fit shows: the live cells, or without any a bounded grid or the origin.
    fn subject(&self) -> Region {
        let universe = self.bench.merged();
        let grid = universe.topology();
        let (width, height) = (grid.width().unwrap_or(0).into(), grid.height().unwrap_or(0).into());
        let whole_grid = terra_life::Rect::new(grid.left().unwrap_or(0), grid.top().unwrap_or(0), width, height);
        let fills_the_view = width.min(height) > 0 && width.max(height) <= 1024;
        universe.bounds().filter(|_| !fills_the_view).map_or(whole_grid.into(), Region::from)
    }

    fn aim_camera(&mut self, ctx: &Context, canvas: Rect) {
        self.view.camera.set_screen(canvas, panels::free_area(canvas, self.drawer), ctx.pixels_per_point());
        if let Some(margin) = self.fit_margin.take() {
            self.view.camera.fit(self.subject().grown(margin));
        }
        let may_follow = self.follows && self.gesture.is_none() && !self.universe().cells().is_empty();
        if may_follow && self.view.camera.follow(self.subject(), frame_seconds(ctx)) {
            ctx.request_repaint();
        }
    }

    fn show_plane(&mut self, ui: &mut Ui, shell: &mut Shell, has_stepped: bool) {
        let canvas = ui.allocate_rect(ui.max_rect(), Sense::CLICK | Sense::DRAG);
        canvas.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The plane of cells"));
        if !self.is_covered(shell) {
            self.take_pointer(ui, &canvas, shell);
        }
        self.aim_camera(ui.ctx(), canvas.rect);
        let colouring = Colouring { by_age: self.by_age, steady: shell.settings.reduced_motion };
        let births = self.view.paint(ui.painter(), &self.bench, colouring);
        if let Some(Births { count, pan }) = births.filter(|_| has_stepped && ui.time() - self.plucked_at > PLUCK_GAP) {
            shell.platform.speaker.births(count, pan);
            self.plucked_at = ui.time();
        }
        let draws = matches!(self.tool, Tool::Draw | Tool::Erase) && self.view.camera.shows_cells();
        if let Some(cell) = canvas.hover_pos().map(|position| self.view.camera.cell_at(position)) {
            if draws && self.bench.floating().is_none() && self.universe().topology().contains(cell.0, cell.1) {
                self.view.paint_cursor(ui.painter(), cell);
            }
            self.show_probe(ui, cell);
        }
        if let Some(circuit) = self.bench.document.circuit.clone()
            && let Some(input) = view::show_circuit(ui, &circuit, self.bench.universe(), &self.view.camera)
        {
            self.bench.switch(input);
        }
        // Text cannot be read over a boiling pattern, even through dark glass.
        for panel in widgets::panels_over(ui.ctx(), ui.layer_id()) {
            ui.painter().rect_filled(panel, theme::PANEL_RADIUS, theme::BACKDROP);
        }
    }
}

fn entry_named(name: &str) -> Option<&'static Entry> {
    Entry::ALL.iter().find(|entry| entry.name == name)
}

fn frame_seconds(ctx: &Context) -> f32 {
    ctx.input(|input| input.stable_dt).min(LONGEST_FRAME_SECONDS)
}

impl Screen for Lab {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let ctx = &ui.ctx().clone();
        let has_stepped = self.bench.collect().unwrap_or_else(|why| {
            shell.warn(why);
            false
        });
        self.collect_tasks(ctx, shell);
        if self.tasks.is_empty() && self.bench.leap().is_none() {
            self.idle_at = ctx.time();
        }
        if !self.is_covered(shell) {
            self.take_keys(ctx, shell);
        }
        self.show_plane(ui, shell, has_stepped);
        let drawn = self.bench.revision();
        self.show_panels(ctx, shell);
        if self.bench.revision() != drawn || self.fit_margin.is_some() {
            ctx.request_repaint();
        }
        self.bench.drive(ctx, self.is_covered(shell));
    }

    fn receive(&mut self, ctx: &Context, cargo: Cargo, _shell: &mut Shell) {
        self.drawer.take_if(|drawer| *drawer == Drawer::Help);
        self.take_cargo(ctx, cargo);
    }

    fn unsaved_work(&self) -> Option<String> {
        let has_cells = || !self.universe().cells().is_empty() || self.bench.floating().is_some();
        (self.bench.document.is_unsaved && has_cells()).then(|| "your pattern".into())
    }

    fn save_work(&mut self, _ctx: &Context, shell: &mut Shell) {
        self.save(exchange::FILE_KINDS[0], shell);
    }

    fn leave(&mut self, _shell: &mut Shell) {
        self.gesture = None;
    }
}
