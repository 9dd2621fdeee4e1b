//! A game being played: its time, its input and its panels.

mod choices;
mod compact;
mod puzzle;

use eframe::egui::epaint::MarginF32;
use eframe::egui::{Context, Key, Pos2, Ui};
use serde::{Deserialize, Serialize};
use terra_world::{Cell, Command, Outcome, Ruleset, TICKS_PER_SECOND, World};

use super::aim::Aim;
use super::dialogs::{self, MenuChoice};
use super::ending::{self, Ending};
use super::hints::Hints;
use super::keeping::Details;
use super::lessons::{self, Closed, Lesson, Primer};
use super::level::{self, Source};
use super::preview::{Preview, Remark, outlook_remarks};
use super::record::Record;
use super::threats::{self, Threat};
use super::tool::Tool;
use super::toolbar::{self, Offer, Order, SPEEDS};
use super::trade::Counsellor;
use super::voyage::Progress;
use super::{actions, crisis_panel, hud, landing_panel, level_dialogs, news, words};
use crate::app::editor::{Shortcut, Stamp};
use crate::app::pacing::Pacer;
use crate::app::scene::{Home, Look, Scene, Viewpoint};
use crate::app::shell::Shell;
use crate::app::{hand, room, steering, theme, widgets};
use crate::platform;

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

    fn take_keys(&mut self, ui: &Ui, threats: &[Threat], shell: &Shell) {
        let orders = [
            (actions::CAST, Order::Use),
            (actions::PAUSE, Order::TogglePause),
            (actions::SPEED, Order::Speed(toolbar::next_speed(self.speed))),
            (actions::HELP, Order::Help),
            (actions::HINT, Order::Hint),
        ];
        for (action, order) in Tool::ALL.map(|tool| (tool.action(), Order::Pick(tool))).into_iter().chain(orders) {
            if shell.pressed(ui, action) {
                self.carry_out(ui, order);
            }
        }
        if Shortcut::take(ui, shell, &[Shortcut::Undo]).is_some() {
            self.carry_out(ui, Order::Undo);
        }
        let is_compact = room::is_compact(ui);
        if widgets::take_press(ui, Key::Escape) {
            let order = match self.tool {
                _ if is_compact && self.shows_details => Order::ToggleDetails,
                Some(_) => Order::PutDown,
                None => Order::Menu,
            };
            self.carry_out(ui, order);
        }
        self.shows_details |= is_compact && shell.pressed(ui, actions::CUSTOM);
        let answerable: Vec<_> = threats.iter().filter(|threat| threat.answer.is_some()).collect();
        if shell.pressed(ui, actions::NEXT_THREAT)
            && let Some(index) = self.next_of(answerable.len())
        {
            self.go_to(ui, answerable[index]);
        }
        if shell.pressed(ui, actions::NEXT_SETTLEMENT)
            && let Some(index) = self.next_of(self.world.settlements().len())
        {
            self.look_at(self.world.settlements()[index].at);
        }
        if shell.pressed(ui, actions::NEXT_SITE) {
            self.go_to_next_site(ui);
        }
        steering::steer(ui, shell, &mut self.scene.camera);
        self.aim.follow_keys(ui, shell, &self.world, &mut self.scene.camera, ui.max_rect() - covered(ui, &self.world));
    }

    fn next_of(&mut self, count: usize) -> Option<usize> {
        self.visits += 1;
        (self.visits - 1).checked_rem(count)
    }

    fn show_world(&mut self, ui: &mut Ui, is_running: bool, is_in_front: bool, shell: &Shell) {
        let has_brush = self.tool.is_some_and(|tool| tool.is_dragged(&self.world));
        let look = Look {
            still: !is_running,
            drag_pans: !has_brush,
            home: self.world.level_view().map_or(Home::Land, Home::Part),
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

    fn show_panels(&mut self, ctx: &Context, threats: &[Threat], is_in_front: bool, shell: &Shell) {
        let hud = hud::show(ctx, &self.world, self.tool, |ui| self.describe_puzzle(ui));
        if let Some(cell) = hud.clicked {
            self.tool = None;
            self.aim.pin(cell);
            give_keys_back(ctx);
        }
        let is_over = self.ending.is_some();
        let mut left_floor = hud.floors[0];
        if self.world.ruleset() == Ruleset::Peoples && !self.world.is_puzzle() {
            left_floor = self.show_choices(ctx, hud.floors, shell);
        }
        if is_in_front && !is_over {
            left_floor = self.hints.show(ctx, left_floor - PANEL_OVERLAP, &self.scene.camera).unwrap_or(left_floor);
        }
        if !is_over
            && !self.world.is_puzzle()
            && let Some(threat) = crisis_panel::show(ctx, threats, left_floor, shell)
        {
            self.go_to(ctx, threat);
        }
        let subject = self.aim.pinned().or(self.aim.cell()).map(|cell| self.scene.camera.to_screen(cell));
        let orders = [
            if is_over {
                toolbar::way_to_result(ctx)
            } else {
                toolbar::tools(ctx, &self.world, self.tool, &self.extras(), shell)
            },
            toolbar::advice(ctx, &self.advice(ctx, shell), self.offer(), subject, shell),
            toolbar::controls(ctx, &self.world, self.flow != Flow::Running, self.speed, shell),
        ];
        orders.into_iter().flatten().for_each(|order| self.carry_out(ctx, order));
    }

    /// What a button can do on the mark.
    fn offer(&self) -> Option<Offer> {
        let deed = self.tool.map(Tool::name).or(self.aimed_site().map(|_| "Settle"))?;
        let is_offered = self.ending.is_none() && (self.tool.is_some() || self.pointed_site.is_none());
        let mark = self.aim.pinned().filter(|_| is_offered)?;
        Some(Offer { deed, is_shown: self.aim.cell() == Some(mark) })
    }

    fn advice(&self, ctx: &Context, shell: &Shell) -> Vec<Remark> {
        if self.overlay.is_some() || self.ending.is_some() {
            return Vec::new();
        }
        let state = match self.flow {
            _ if self.can_rewind() => None,
            Flow::Running => None,
            Flow::Waiting => Some("Time waits while you aim".into()),
            // In Peoples the line has much to say, and every row of it hides more of the coast.
            Flow::Paused if self.scene.outlook().is_some() && self.preview.is_some() => None,
            Flow::Paused if room::is_compact(ctx) => None,
            Flow::Paused if self.tool.is_some() || hand::is_finger(ctx) => Some("Paused".into()),
            Flow::Paused => Some(format!("Paused. Press {} to go on", shell.key_name(actions::PAUSE))),
        };
        let mut remarks = Vec::from_iter(state.map(|state| (state, theme::GOLD)));
        remarks.extend(self.puzzle_advice(ctx).filter(|_| self.can_rewind()));
        match (self.aimed_site(), &self.preview, self.tool) {
            (Some(site), ..) => remarks.extend(landing_panel::remarks(&self.world, site)),
            (None, Some(preview), _) => {
                remarks.extend(preview.remarks.iter().cloned());
                remarks.extend(self.scene.outlook().into_iter().flat_map(outlook_remarks));
            }
            (None, None, Some(tool)) => {
                let game = self.world.ruleset();
                let more = match (room::is_compact(ctx), hand::is_finger(ctx)) {
                    (true, _) => tool.side_effect(game),
                    (false, true) => "Tap its button again to put it down.",
                    (false, false) => "Esc or a right click puts it down.",
                };
                remarks.extend([(tool.purpose(game).into(), theme::TEXT), (more.into(), theme::MUTED)]);
            }
            (None, None, None) => {}
        }
        remarks
    }

    fn carry_out(&mut self, ctx: &Context, order: Order) {
        match order {
            Order::Pick(_) if self.ending.is_some() => {}
            Order::Pick(tool) => {
                if self.world.now() > 0 && tool.is_in(&self.world) {
                    self.rewind();
                }
                if tool.left_in(&self.world) == Some(0) && self.tool != Some(tool) {
                    self.take_back_last(tool);
                }
                self.tool = Some(tool).filter(|_| self.tool != Some(tool) && tool.is_in(&self.world));
                self.shows_details = false;
                give_keys_back(ctx);
            }
            Order::PutDown => {
                self.tool = None;
                self.flow = if self.flow == Flow::Waiting { Flow::Running } else { self.flow };
                if room::is_compact(ctx) {
                    self.aim.unpin();
                    self.scene.camera.end_errand();
                }
            }
            Order::ToggleDetails => self.shows_details ^= true,
            Order::Use => self.use_tool(ctx),
            Order::UseAtMark => {
                self.aim.return_to_mark();
                self.use_tool(ctx);
            }
            Order::Undo => self.undo(),
            Order::Hint => self.show_next_hint(),
            Order::RunOrRewind => self.run_or_rewind(),
            Order::TogglePause if self.can_rewind() && (self.world.now() == 0 || self.world.outcome().is_some()) => {
                self.run_or_rewind();
            }
            Order::Speed(speed) if self.world.is_puzzle() && self.world.now() == 0 => self.speed = speed,
            Order::TogglePause => self.flow = if self.flow == Flow::Running { Flow::Paused } else { Flow::Running },
            Order::Speed(speed) => (self.speed, self.flow) = (speed, Flow::Running),
            Order::Fit => self.scene.camera.fit(),
            Order::Help => self.open_primer(lessons::help(self.world.ruleset())),
            Order::Menu => self.overlay = Some(if self.ending.is_some() { Overlay::Ending } else { Overlay::Menu }),
        }
        ctx.request_repaint();
    }

    /// Casts exactly what the ghost shows. With no tool in hand it picks a site, or takes up a settlement's counsel.
    fn use_tool(&mut self, ctx: &Context) {
        self.refresh_preview();
        if let Some(Preview { command, .. }) = self.preview.take() {
            if self.give(&command) {
                self.visits = 0;
                // A power is put down, so that its ghost does not hide it and a stray click does not cast another.
                self.tool =
                    self.tool.filter(|tool| tool.is_dragged(&self.world) || tool.left_in(&self.world) > Some(0));
                self.flow = if self.flow == Flow::Waiting { Flow::Running } else { self.flow };
                if self.tool.is_none() && room::is_compact(ctx) {
                    self.finish_errand(ctx);
                }
            }
        } else if let Some(site) = self.aimed_site() {
            self.give(&Command::Land { at: site.at });
            self.aim.unpin();
        } else if self.ending.is_none()
            && let Some(place) = self.take_counsel()
            && room::is_compact(ctx)
        {
            self.scene.camera.glide_to(place);
        }
    }

    /// Says whether the world took the command.
    fn give(&mut self, command: &Command) -> bool {
        if let Err(why) = self.place(command) {
            self.scene.float(command.target().unwrap_or_default(), words::capitalised(why), theme::BAD);
            return false;
        }
        self.edits += 1;
        self.details.has_acted = true;
        self.saved_at = None;
        true
    }

    /// Moves the view to a threat, with its answer in hand and aimed. If it needs none now, no tool is in hand.
    fn go_to(&mut self, ctx: &Context, threat: &Threat) {
        self.tool = threat.answer.filter(|tool| tool.is_in(&self.world));
        self.look_at(threat.aim(&self.world));
        give_keys_back(ctx);
    }

    fn look_at(&mut self, cell: Cell) {
        self.aim.pin(cell);
        self.scene.camera.glide_to(cell);
    }

    fn show_overlay(&mut self, ctx: &Context, threats: &[Threat], shell: &mut Shell) -> Option<Exit> {
        let exit = match self.overlay.as_mut()? {
            Overlay::Briefing if level_dialogs::briefing(ctx, &self.world) => None,
            Overlay::Briefing => return None,
            Overlay::Primer(primer) => {
                if let Closed::ShowMe(lesson) = primer.show(ctx, shell)? {
                    self.practise(ctx, lesson, threats);
                }
                None
            }
            Overlay::Menu => match dialogs::menu(ctx, &self.world, self.source.as_ref(), shell)? {
                MenuChoice::Resume => None,
                MenuChoice::Help => {
                    self.carry_out(ctx, Order::Help);
                    return None;
                }
                MenuChoice::Save => return Some(Exit::Save),
                MenuChoice::Share => return None,
                MenuChoice::Again => Some(Exit::SameIsland),
                MenuChoice::Quit => Some(Exit::StartScreen),
            },
            Overlay::Ending => match self.ending.as_mut()?.show(ctx, &self.world, self.source.is_some(), shell)? {
                ending::Choice::LookAround => None,
                ending::Choice::NewIsland => Some(Exit::NewIsland),
                ending::Choice::SameIsland if self.can_rewind() => {
                    self.rewind();
                    None
                }
                ending::Choice::SameIsland => Some(Exit::SameIsland),
                ending::Choice::Onward => Some(Exit::Onward),
                ending::Choice::Quit => Some(Exit::StartScreen),
            },
        };
        self.overlay = None;
        ctx.request_repaint();
        exit
    }

    fn practise(&mut self, ctx: &Context, lesson: Lesson, threats: &[Threat]) {
        let Some(threat) = threats.iter().find(|threat| threat.lesson == Some(lesson)) else { return };
        self.go_to(ctx, threat);
        // Energy comes only with time, so the game does not wait for a cast that cannot be paid.
        if self.tool.is_some_and(|tool| self.world.energy() >= Some(tool.cost(&self.world))) {
            self.flow = Flow::Waiting;
        }
    }

    fn teach(&mut self, threats: &[Threat], record: &mut Record, shell: &Shell) {
        if !self.world.is_puzzle() {
            self.hints.follow_level(&self.world);
        }
        // The Voyage teaches in its own words, one idea at a time.
        if self.world.is_puzzle() || level::built_in(&self.world).is_some() {
            return;
        }
        let mut lessons = threats.iter().filter_map(|threat| threat.lesson);
        if self.overlay.is_none()
            && let Some(lesson) = lessons.find(|&lesson| record.learn(lesson.id(), &shell.platform))
        {
            self.open_primer(&[lesson]);
        }
        if self.world.ruleset() == Ruleset::Peoples {
            self.hints.follow(&self.world, record, &shell.platform);
        }
    }

    fn notice_ending(&mut self, ctx: &Context, record: &mut Record, progress: &mut Progress, shell: &mut Shell) {
        let Some(outcome) = self.world.outcome().filter(|_| self.ending.is_none()) else { return };
        if outcome != Outcome::Won && self.can_rewind() {
            return self.pause();
        }
        progress.enter(&self.world, &shell.platform);
        if level::built_in(&self.world).is_none() && !self.world.is_puzzle() {
            self.details.best = record.enter(&self.world, platform::today(), &shell.platform);
        }
        self.ending = Some(Ending::new(ctx, &self.world, outcome, self.details.best));
        (self.overlay, self.tool) = (Some(Overlay::Ending), None);
        shell.clear_news();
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
