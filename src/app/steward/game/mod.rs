//! A game being played: its time, its input and its panels.

mod choices;
mod compact;
mod orders;
mod overlays;
mod panels;
mod puzzle;

use eframe::egui::epaint::MarginF32;
use eframe::egui::{Context, Pos2, Ui};
use serde::{Deserialize, Serialize};
use terra_world::{Cell, Command, Outcome, Ruleset, TICKS_PER_SECOND, Tool, World};

use super::aim::Aim;
use super::ending::Ending;
use super::hints::Hints;
use super::keeping::Details;
use super::lessons::{self, Lesson, Primer};
use super::level::{self, Source};
use super::news;
use super::preview::Preview;
use super::record::Record;
use super::threats;
use super::tool::ToolDetails;
use super::toolbar::{Order, SPEEDS};
use super::trade::Counsellor;
use super::voyage::Progress;
use crate::app::editor::{Shortcut, Stamp};
use crate::app::pacing::Pacer;
use crate::app::scene::{Home, Look, Scene, Viewpoint};
use crate::app::shell::Shell;
use crate::app::{hand, room};

/// What the panels cover, roughly: the island's corners are sea.
const COVERED: MarginF32 = MarginF32 { left: 90.0, right: 90.0, top: 60.0, bottom: 110.0 };
/// The settlers and the peoples have panels that reach far down each side.
const COVERED_IN_PEOPLES: MarginF32 = MarginF32 { left: 190.0, right: 190.0, ..COVERED };
/// A puzzle's corners may matter.
const COVERED_IN_A_PUZZLE: MarginF32 = MarginF32 { left: 240.0, right: 240.0, top: 64.0, bottom: 140.0 };
/// A panel that hangs under another keeps a little less from it than from the window's edge.
const PANEL_OVERLAP: f32 = 4.0;
/// A game younger than this, in which nothing has been cast, is replaced without a question.
const WORTH_KEEPING: u64 = 60 * TICKS_PER_SECOND;

enum Overlay {
    Primer(Primer),
    Briefing,
    Menu,
    Ending,
}

#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Running,
    Paused,
    /// Paused after a lesson, until the player has tried what it taught.
    Waiting,
}

/// How the player left a game, to be kept for the next launch.
#[derive(Serialize, Deserialize)]
pub struct GameView {
    speed: u8,
    /// The game is over, and the player has put its result away.
    looking_around: bool,
    camera: Option<Viewpoint>,
}

/// What the player asks for that is beyond the game itself.
pub enum Exit {
    Save,
    StartScreen,
    NewIsland,
    SameIsland,
    /// To the Voyage's next level.
    Onward,
}

pub struct Game {
    world: World,
    /// `None` in free play, and for a level that is known only from a later save.
    source: Option<Source>,
    /// What has been placed in a puzzle, in order.
    placed: Vec<Command>,
    scene: Scene,
    home: Home,
    pacer: Pacer,
    flow: Flow,
    speed: u8,
    tool: Option<Tool>,
    aim: Aim,
    preview: Option<Preview>,
    counsellor: Counsellor,
    hints: Hints,
    /// The offered site whose row in the panel is pointed at.
    pointed_site: Option<Cell>,
    /// The compact layout's sheet with the goal, the resources and the peoples is open.
    shows_details: bool,
    /// When the compact layout's view goes back to the whole island.
    goes_home_at: Option<f64>,
    overlay: Option<Overlay>,
    ending: Option<Ending>,
    /// How often the keys for the next threat and the next settlement have been pressed.
    visits: usize,
    details: Details,
    was_running: bool,
    /// Counts the casts, and the starts and stops of time.
    edits: u64,
    /// The tick at which a file of the player's held this game, unless something has been cast since.
    saved_at: Option<u64>,
}

impl Game {
    /// A game that is already under way starts paused.
    pub fn new(ctx: &Context, world: World, source: Option<Source>, mut details: Details) -> Self {
        let ending = world.outcome().map(|outcome| Ending::new(ctx, &world, outcome, details.best));
        let placed = std::mem::take(&mut details.placed);
        let mut game = Self {
            home: level::home(source.as_ref().map_or(&world, |source| &source.first)),
            source,
            placed: placed.iter().filter_map(|line| line.command().ok()).collect(),
            flow: if world.now() == 0 && !world.is_puzzle() { Flow::Running } else { Flow::Paused },
            overlay: if ending.is_some() { Some(Overlay::Ending) } else { None },
            world,
            ending,
            scene: Scene::default(),
            pacer: Pacer::default(),
            speed: 1,
            tool: None,
            aim: Aim::default(),
            preview: None,
            counsellor: Counsellor::default(),
            hints: Hints::default(),
            pointed_site: None,
            shows_details: false,
            goes_home_at: None,
            visits: 0,
            details,
            was_running: false,
            edits: 0,
            saved_at: None,
        };
        if game.world.outcome() != Some(Outcome::Won) {
            game.rewind();
        }
        game
    }

    pub fn show_briefing(&mut self) {
        self.overlay = Some(Overlay::Briefing);
    }

    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    /// A puzzle that has failed is not: it can be rewound.
    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    pub fn show_tutorial(&mut self) {
        self.open_primer(lessons::tutorial(self.world.ruleset()));
    }

    fn open_primer(&mut self, pages: &[Lesson]) {
        self.overlay = Some(Overlay::Primer(Primer::new(self.world.ruleset(), pages)));
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn position_of(&self, cell: Cell) -> Pos2 {
        self.scene.camera.to_screen(cell)
    }

    pub fn pause(&mut self) {
        self.flow = Flow::Paused;
        self.pacer = Pacer::default();
    }

    pub fn details(&self) -> Details {
        let placed = self.placed.iter().map(|command| terra_world::Line::new(0, command)).collect();
        Details { placed, ..self.details.clone() }
    }

    /// An unfinished game stays among the drafts even once it is in a file, so that it can be continued.
    pub fn stamp(&self) -> Stamp {
        let is_unsaved = !self.is_over() && self.world.outcome() != Some(Outcome::Won) && !self.world.is_puzzle();
        Stamp { edits: self.edits, clock: self.world.now(), is_unsaved }
    }

    pub fn mark_saved(&mut self) {
        self.saved_at = Some(self.world.now());
    }

    pub fn has_begun(&self) -> bool {
        self.details.has_acted || self.world.now() >= WORTH_KEEPING
    }

    /// Whether the player would miss it if another game took its place.
    pub fn is_worth_keeping(&self) -> bool {
        self.has_begun() && self.stamp().is_unsaved && self.saved_at != Some(self.world.now())
    }

    pub fn view(&self) -> GameView {
        let looking_around = self.ending.is_some() && self.overlay.is_none();
        GameView { speed: self.speed, looking_around, camera: self.scene.camera.viewpoint() }
    }

    pub fn restore_view(&mut self, view: GameView) {
        if SPEEDS.iter().any(|&(speed, _)| speed == view.speed) {
            self.speed = view.speed;
        }
        if view.looking_around {
            self.overlay = None;
        }
        self.scene.camera.return_to(view.camera);
    }

    /// With `is_held`, a dialog of Steward's own covers the game.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        is_held: bool,
        record: &mut Record,
        progress: &mut Progress,
        shell: &mut Shell,
    ) -> Option<Exit> {
        let is_in_front = !is_held && self.overlay.is_none() && !shell.is_covered();
        let is_running = is_in_front && self.flow == Flow::Running && self.world.outcome().is_none();
        self.advance(ui, is_running);
        // The list would aim a puzzle's powers for the player.
        let threats = if self.world.is_puzzle() { Vec::new() } else { threats::list(&self.world) };
        let saves = !is_held && Shortcut::take(ui, shell, &[Shortcut::Save, Shortcut::SaveAs]).is_some();
        if is_in_front {
            self.take_keys(ui, &threats, shell);
        }
        self.show_world(ui, is_running, is_in_front, shell);
        if room::is_compact(ui) {
            self.show_compact_panels(ui, &threats, is_in_front, shell);
        } else {
            self.show_panels(ui, &threats, is_in_front, shell);
        }
        self.pass_on_events(shell);
        let exit = self.show_overlay(ui, &threats, shell);
        self.notice_ending(ui, record, progress, shell);
        if is_running {
            self.teach(&threats, record, shell);
        }
        if saves { Some(Exit::Save) } else { exit }
    }

    fn advance(&mut self, ctx: &Context, is_running: bool) {
        let rate =
            if is_running && self.world.is_ready_to_tick() { u64::from(self.speed) * TICKS_PER_SECOND } else { 0 };
        for _ in 0..self.pacer.due(ctx.time(), rate as f64) {
            self.world.tick();
        }
        if is_running != self.was_running {
            self.was_running = is_running;
            self.edits += 1;
        }
    }

    fn pass_on_events(&mut self, shell: &mut Shell) {
        let events = self.world.take_events();
        for event in &events {
            self.scene.notice(event);
            if !self.world.is_puzzle() {
                news::announce(event, &self.world, shell);
            }
        }
        shell.platform.speaker.follow(&self.world, &events);
    }

    fn show_world(&mut self, ui: &mut Ui, is_running: bool, is_in_front: bool, shell: &Shell) {
        let has_brush = self.tool.is_some_and(|tool| tool.is_dragged(&self.world));
        let look = Look {
            still: !is_running,
            drag_pans: !has_brush,
            home: self.home,
            // A phone has no room to spare. A badge at the edge points to each gun.
            frames_guns: !room::is_compact(ui),
            margin: covered(ui, &self.world),
            ..shell.settings.look()
        };
        let mut view = self.scene.show(ui, ui.max_rect(), &self.world, &look);
        if !is_in_front {
            return;
        }
        if view.response.secondary_clicked() && !hand::is_finger(ui) {
            self.tool = None;
        }
        let pointer = view.response.interact_pointer_pos().or(view.response.hover_pos());
        if let Some(point) = pointer.filter(|_| self.tool.is_none()) {
            view.cell = self.scene.site_at(point).or_else(|| self.scene.settlement_at(point)).or(view.cell);
        }
        if pointer.is_some_and(|point| view.response.clicked() && self.pick_up(point)) {
            ui.request_repaint();
        } else if self.aim.follow_pointer(ui, &view, &self.scene.camera, self.tool, &self.world) {
            self.carry_out(ui, Order::Use);
        } else if let Some(cell) = self.aim.pinned().filter(|_| view.response.clicked() && room::is_compact(ui)) {
            self.follow_tap(ui, cell);
        }
        self.refresh_preview();
        if let Some(preview) = &self.preview {
            self.scene.ghost(ui, &self.world, &preview.command);
        }
        if let Some(cell) = self.aim.pinned() {
            self.scene.cursor(ui, cell);
        }
        self.inspect(ui);
    }

    fn refresh_preview(&mut self) {
        let aimed = self.tool.zip(self.aim.cell()).filter(|_| self.ending.is_none());
        self.preview = aimed.map(|(tool, cell)| Preview::refresh(self.preview.take(), &self.world, tool, cell));
    }
}

fn covered(ctx: &Context, world: &World) -> MarginF32 {
    if room::is_compact(ctx) {
        compact::margin(ctx)
    } else if world.is_puzzle() {
        COVERED_IN_A_PUZZLE
    } else if world.ruleset() == Ruleset::Peoples {
        COVERED_IN_PEOPLES
    } else {
        COVERED
    }
}

/// After a button was worked from the keyboard, the arrows and Enter belong to the cursor again.
fn give_keys_back(ctx: &Context) {
    ctx.memory_mut(|memory| memory.focused().into_iter().for_each(|widget| memory.surrender_focus(widget)));
}
