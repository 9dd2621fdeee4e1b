//! The Lab: Life and its relatives on an unbounded plane.

mod actions;
mod exchange;
mod exploring;
mod figures;
mod identifying;
mod keeping;
mod model;
mod panels;
mod pointer;
mod rule_files;
mod searching;
mod tabs;
mod view;

use anyhow::Result;
use eframe::egui::{Context, Painter, Pos2, Rect, Role, Sense, Ui, Vec2, WidgetInfo};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use terra_life::format::{Notes, Pattern};
use terra_life::library::Entry;
use terra_life::{Neighbourhood, Object, States, Universe};

pub use self::actions::ALL as ACTIONS;
use self::exchange::Incoming;
use self::exploring::Explorer;
use self::identifying::Identification;
use self::model::{Document, PasteMode, Speed, State};
pub(super) use self::panels::TABS_ROOM;
use self::panels::{Drawer, Forms, GoTo};
use self::pointer::{Gesture, Tool};
use self::searching::{Opening, Searcher};
pub(super) use self::tabs::TabLabel;
use self::view::{Births, Colouring, Region, View, Viewpoint};
use super::editor::view_input::frame_seconds;
use super::editor::{Draft, Drags, Snapshot, Stamp, Task};
use super::shell::{Delivery, Screen, Shell};
use super::{hand, room, theme, widgets};
use crate::launch::Mode;

const FIRST_PATTERN: &str = "Gosper glider gun";
/// Cells around the first pattern, for its gliders to be seen leaving.
const FIRST_MARGIN: f64 = 3.0;
/// Seconds between plucks, so that a fast run stays a melody.
const PLUCK_GAP: f64 = 0.11;

/// Where the user is in the pattern.
#[derive(Serialize, Deserialize)]
struct Place {
    running: bool,
    speed: usize,
    tool: Tool,
    #[serde(default)]
    state: u8,
    #[serde(default)]
    paste_mode: PasteMode,
    by_age: bool,
    follows: bool,
    drawer: Option<Drawer>,
    /// `None` for the whole pattern.
    camera: Option<Viewpoint>,
}

/// The Lab's screen.
#[derive(Default)]
pub struct Lab {
    document: Document,
    view: View,
    tool: Tool,
    /// The state to draw with. See [`Lab::drawing_state`].
    picked_state: u8,
    drags: Drags,
    gesture: Option<Gesture>,
    by_age: bool,
    follows: bool,
    /// Asks for a fit with this many cells to spare, which waits until the panels have their places.
    fit_margin: Option<f64>,
    /// Asks in the same way for a fit of this part only.
    fit_region: Option<Region>,
    drawer: Option<Drawer>,
    /// The compact layout's sheet with the pattern's facts is open.
    shows_facts: bool,
    /// What the compact layout's dialog for pasting holds, while it is up.
    text_to_paste: Option<String>,
    /// The cell that a finger last touched, since it cannot hover there.
    touched: Option<(i64, i64)>,
    forms: Forms,
    go_to: Option<GoTo>,
    identification: Option<Identification>,
    explorer: Option<Explorer>,
    /// From when its drawer is first opened.
    searcher: Option<Searcher>,
    opening: Option<Opening>,
    /// The pattern is a soup of the search, so the next find may take its place.
    is_find: bool,
    /// The pattern's comments are up in a dialog.
    shows_notes: bool,
    /// A file or a paste that is being read.
    reading: Option<Task<Result<Incoming, String>>>,
    /// What the Lab last put on the clipboard.
    copied: String,
    /// Every tab from the left, and the place of this one.
    tabs: Vec<TabLabel>,
    own_tab: usize,
    has_come_to_front: bool,
    /// The camera has had a real screen.
    has_been_shown: bool,
    key_pressed_at: f64,
    /// When the engine was last seen with nothing to do.
    idle_at: f64,
    plucked_at: f64,
}

impl Lab {
    pub(super) fn new() -> Self {
        let state = entry_named(FIRST_PATTERN).map(|entry| State::new(entry.pattern())).unwrap_or_default();
        Self { drawer: Some(Drawer::Help), ..Self::showing(state, false, FIRST_MARGIN) }
    }

    fn showing(state: State, is_unsaved: bool, margin: f64) -> Self {
        let mut lab = Self { by_age: true, has_come_to_front: true, ..Self::default() };
        lab.document.open(state, is_unsaved);
        lab.document.forget_steps();
        lab.greet_pattern(margin);
        lab
    }

    /// The generation on the screen.
    pub fn universe(&self) -> &Universe {
        self.document.universe()
    }

    /// The rectangle that is selected.
    pub fn selected_area(&self) -> Option<terra_life::Rect> {
        self.document.selected_area()
    }

    /// Where the middle of a cell is on the screen.
    pub fn position_of(&self, x: i64, y: i64) -> Pos2 {
        self.view.camera.place(terra_life::Rect::new(x, y, 1, 1).into()).center()
    }

    /// Opens a pattern with so many cells to spare around it, after the shell's question if there is work to lose.
    /// Once it is open, `then` can set it running.
    fn offer(pattern: Pattern, margin: f64, shell: &mut Shell, then: impl FnOnce(&mut Self) + 'static) {
        shell.replace_work(Mode::Lab, move |lab: &mut Self, _, _| {
            lab.document.open(State::new(pattern), false);
            lab.greet_pattern(margin);
            then(lab);
        });
    }

    /// Drops all that belonged to the last pattern.
    fn greet_pattern(&mut self, margin: f64) {
        self.fit_margin = Some(margin);
        self.follows = false;
        self.gesture = None;
        self.touched = None;
        self.reading = None;
        self.opening = None;
        self.is_find = false;
        self.forms.forget_typing();
    }

    /// An empty plane under the same rule.
    fn empty_pattern(&self) -> Pattern {
        let (automaton, grid) = (self.universe().automaton().clone(), self.universe().topology());
        Pattern::new(Universe::of_states(States::default(), automaton, grid), Notes::default())
    }

    fn clear(&self, shell: &mut Shell) {
        Self::offer(self.empty_pattern(), 0.0, shell, |lab| lab.tool = Tool::Draw);
    }

    fn toggle(&mut self, drawer: Drawer) {
        self.drawer = Some(drawer).filter(|_| self.drawer != Some(drawer));
    }

    /// Gives up the work that the strip shows, and says whether there was any.
    fn cancel_work(&mut self, ctx: &Context, shell: &mut Shell) -> bool {
        if shell.saves.progress(ctx).is_some() {
            shell.saves.cancel();
            shell.toast("Save cancelled");
            return true;
        }
        if self.reading.take().is_some() || self.opening.take().is_some() {
            return true;
        }
        if self.identification.as_mut().and_then(|asked| asked.task.take()).is_some() {
            return true;
        }
        let was_moving = self.document.leap().is_some() || self.document.is_running();
        self.document.stop();
        was_moving
    }

    fn is_covered(&self, shell: &Shell) -> bool {
        shell.is_covered() || self.shows_notes || self.text_to_paste.is_some()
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
        let universe = self.document.merged();
        let grid = universe.topology();
        let (width, height) = (grid.width().unwrap_or(0).into(), grid.height().unwrap_or(0).into());
        let whole_grid = terra_life::Rect::new(grid.left().unwrap_or(0), grid.top().unwrap_or(0), width, height);
        let fills_the_view = width.min(height) > 0 && width.max(height) <= 1024;
        universe.states().bounds().filter(|_| !fills_the_view).map_or(whole_grid.into(), Region::from)
    }

    fn aim_camera(&mut self, ctx: &Context, canvas: Rect) {
        let (old_canvas, old_free) = (self.view.camera.canvas(), self.view.camera.free());
        let (free, was_shown) = (self.free_area(ctx), std::mem::replace(&mut self.has_been_shown, true));
        let subject = |lab: &Self| lab.document.selected_area().map_or_else(|| lab.subject(), Region::from);
        self.view.camera.is_hexagonal = self.universe().automaton().neighbourhood() == Neighbourhood::Hexagonal;
        if room::is_compact(ctx) && was_shown && free != old_free {
            self.view.camera.change_screen(canvas, free, ctx.pixels_per_point(), subject(self));
        } else {
            self.view.camera.set_screen(canvas, free, ctx.pixels_per_point());
            let has_drawer_opened = old_canvas == canvas && free.right() < old_free.right();
            if has_drawer_opened && !self.document.is_empty() {
                self.view.camera.uncover(subject(self), old_free);
            }
        }
        if let Some(margin) = self.fit_margin.take() {
            self.view.camera.fit(self.subject().grown(margin));
        }
        if let Some(region) = self.fit_region.take() {
            self.view.camera.fit(region);
        }
        let may_follow = self.follows && self.gesture.is_none() && !self.universe().states().is_empty();
        if may_follow && self.view.camera.follow(self.subject(), frame_seconds(ctx)) {
            ctx.request_repaint();
        }
    }

    /// The objects of the ash, while the answer is up. Those that the pointer is on in its list stand out.
    fn outline_objects(&self, painter: &Painter) {
        let Some(asked) = &self.identification else { return };
        let objects = asked.objects_at(self.universe().generation()).into_iter().flatten();
        let is_pointed_at = |object: &Object| asked.pointed_at.as_deref() == Some(object.apgcode());
        self.view.paint_objects(painter, objects.map(|(object, area)| (object, area, is_pointed_at(object))));
    }

    fn show_plane(&mut self, ui: &mut Ui, shell: &mut Shell, has_stepped: bool) {
        let canvas = ui.allocate_rect(ui.max_rect(), Sense::CLICK | Sense::DRAG);
        canvas.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The plane of cells"));
        if !self.is_covered(shell) {
            self.take_pointer(ui, &canvas, shell);
        } else {
            self.end_gesture();
        }
        self.aim_camera(ui.ctx(), canvas.rect);
        let colouring = Colouring { by_age: self.by_age, steady: shell.settings.reduced_motion };
        let births = self.view.paint(ui.painter(), &self.document, colouring);
        if let Some(Births { count, pan }) = births.filter(|_| has_stepped && ui.time() - self.plucked_at > PLUCK_GAP) {
            shell.platform.speaker.births(count, pan);
            self.plucked_at = ui.time();
        }
        self.outline_objects(ui.painter());
        let draws = matches!(self.tool, Tool::Draw | Tool::Erase) && self.view.camera.shows_cells();
        let hovered = canvas.hover_pos().map(|position| self.view.camera.cell_at(position));
        if let Some(cell) = hovered
            && draws
            && self.document.floating().is_none()
            && self.universe().topology().contains(cell.0, cell.1)
        {
            self.view.paint_cursor(ui.painter(), cell);
        }
        self.touched = hovered.or(self.touched).filter(|_| hand::is_finger(ui) && !self.document.is_running());
        if let Some(cell) = hovered.or(self.touched) {
            self.show_probe(ui, cell);
        }
        if let Some(circuit) = self.document.circuit().cloned()
            && let Some(input) = view::show_circuit(ui, &circuit, self.document.universe(), &self.view.camera)
        {
            self.document.switch(input);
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

impl Screen for Lab {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let ctx = &ui.ctx().clone();
        let has_stepped = self.document.collect().unwrap_or_else(|why| {
            shell.warn(why);
            false
        });
        self.follow_reading(shell);
        if self.document.leap().is_none() {
            self.idle_at = ctx.time();
        }
        if !self.is_covered(shell) {
            self.take_keys(ctx, shell);
        }
        let is_compact = room::is_compact(ctx);
        if is_compact {
            // The plane is fitted to the room that they leave.
            self.show_compact_panels(ctx, shell);
        }
        self.show_plane(ui, shell, has_stepped);
        let drawn = self.document.revision();
        self.follow_identification(ctx, shell);
        self.follow_explorer(ctx);
        self.follow_search(ctx, shell);
        if !is_compact {
            self.show_panels(ctx, shell);
        }
        self.show_dialogs(ctx, shell);
        self.document.take_losses().into_iter().for_each(|loss| shell.warn(loss));
        if self.document.revision() != drawn || self.fit_margin.is_some() {
            ctx.request_repaint();
        }
        self.document.drive(ctx, self.is_covered(shell));
    }

    fn receive(&mut self, ctx: &Context, delivery: Delivery, shell: &mut Shell) {
        self.drawer.take_if(|drawer| *drawer == Drawer::Help);
        self.take_delivery(ctx, delivery, shell);
    }

    fn leave(&mut self) {
        self.end_gesture();
    }

    fn unsaved_work(&self) -> Option<String> {
        if !self.document.is_unsaved() {
            return None;
        }
        Some(match self.document.earlier_drawing() {
            Some(drawing) => format!("your pattern, as drawn at generation {},", figures::count(drawing.generation())),
            None => "the changes to your pattern".into(),
        })
    }

    fn save_work(&mut self, shell: &mut Shell) {
        self.save_drawing(shell);
    }

    fn stamp(&self) -> Option<Stamp> {
        Some(self.document.stamp())
    }

    fn snapshot(&self) -> Option<Snapshot> {
        Some(self.draft())
    }

    fn restore(&mut self, _ctx: &Context, draft: &Draft, shell: &mut Shell) -> Result<()> {
        self.open_draft(draft, shell)
    }

    fn view(&self) -> Value {
        json!(Place {
            running: self.document.is_running(),
            speed: self.document.speed.0,
            tool: self.tool,
            state: self.picked_state,
            paste_mode: self.document.paste_mode,
            by_age: self.by_age,
            follows: self.follows,
            drawer: self.drawer,
            camera: if self.fit_margin.is_some() { None } else { Some(self.view.camera.viewpoint()) },
        })
    }

    fn restore_view(&mut self, view: &Value, _shell: &mut Shell) {
        let Ok(place) = Place::deserialize(view) else { return };
        self.document.speed = Speed(place.speed).shifted(0);
        self.tool = place.tool;
        self.picked_state = place.state;
        self.document.paste_mode = place.paste_mode;
        self.by_age = place.by_age;
        self.follows = place.follows;
        self.drawer = place.drawer;
        if let Some(viewpoint) = place.camera {
            self.view.camera.return_to(viewpoint);
            self.fit_margin = None;
        }
        if place.running {
            self.document.run_as_same_step();
        }
    }
}
