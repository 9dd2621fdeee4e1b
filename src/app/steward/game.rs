//! A game being played: its time, its input and its panels.

use eframe::egui::epaint::MarginF32;
use eframe::egui::{Context, Key, Pos2, Ui};
use terra_world::{Cell, TICKS_PER_SECOND, World};

use super::aim::Aim;
use super::dialogs::{self, MenuChoice};
use super::ending::{self, Ending};
use super::lessons::{self, Closed, Lesson, Primer};
use super::preview::{Preview, Remark};
use super::record::Record;
use super::threats::{self, Threat};
use super::tool::Tool;
use super::toolbar::{self, Order, SPEEDS};
use super::{actions, crisis_panel, hud, inspector, news, words};
use crate::app::pacing::Pacer;
use crate::app::scene::{Home, Look, Scene};
use crate::app::shell::Shell;
use crate::app::stored::Stored;
use crate::app::{steering, theme};
use crate::platform;

/// What the panels cover, roughly: the island's corners are sea.
const COVERED: MarginF32 = MarginF32 { left: 90.0, right: 90.0, top: 60.0, bottom: 110.0 };

enum Overlay {
    Primer(Primer),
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

/// Where the player goes from a game.
pub enum Exit {
    StartScreen,
    NewIsland,
    SameIsland,
}

pub struct Game {
    world: World,
    scene: Scene,
    pacer: Pacer,
    flow: Flow,
    speed: u8,
    tool: Option<Tool>,
    aim: Aim,
    preview: Option<Preview>,
    overlay: Option<Overlay>,
    ending: Option<Ending>,
    /// How often the keys for the next threat and the next settlement have been pressed.
    visits: usize,
    has_changed: bool,
}

impl Game {
    /// A game that is already under way starts paused.
    pub fn new(ctx: &Context, world: World, with_tutorial: bool) -> Self {
        let ending = world.outcome().map(|outcome| Ending::new(ctx, &world, outcome, None));
        let tutorial = with_tutorial.then(|| Overlay::Primer(Primer::new(lessons::TUTORIAL)));
        Self {
            flow: if world.now() == 0 { Flow::Running } else { Flow::Paused },
            overlay: if ending.is_some() { Some(Overlay::Ending) } else { tutorial },
            has_changed: ending.is_none(),
            world,
            ending,
            scene: Scene::default(),
            pacer: Pacer::default(),
            speed: 1,
            tool: None,
            aim: Aim::default(),
            preview: None,
            visits: 0,
        }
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

    /// Whether the world has changed since the last call.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    /// With `is_held`, a dialog of Steward's own covers the game.
    pub fn show(&mut self, ui: &mut Ui, is_held: bool, record: &mut Record, shell: &mut Shell) -> Option<Exit> {
        let is_in_front = !is_held && self.overlay.is_none() && !shell.is_covered();
        let is_running = is_in_front && self.flow == Flow::Running && self.ending.is_none();
        self.advance(ui, is_running);
        let threats = threats::list(&self.world);
        if is_in_front {
            self.take_keys(ui, &threats, shell);
        }
        self.show_world(ui, is_running, is_in_front, shell);
        self.show_panels(ui, &threats, shell);
        self.pass_on_events(shell);
        let exit = self.show_overlay(ui, &threats, shell);
        self.notice_ending(ui, record, shell);
        if is_running {
            self.teach(&threats, record, shell);
        }
        exit
    }

    fn advance(&mut self, ctx: &Context, is_running: bool) {
        let rate = if is_running { u64::from(self.speed) * TICKS_PER_SECOND } else { 0 };
        for _ in 0..self.pacer.due(ctx.time(), rate as f64) {
            self.world.tick();
            self.has_changed = true;
        }
    }

    fn pass_on_events(&mut self, shell: &mut Shell) {
        let events = self.world.take_events();
        for event in &events {
            self.scene.notice(event);
            news::announce(event, &self.world, shell);
        }
        shell.platform.speaker.follow(&self.world, &events);
    }

    fn take_keys(&mut self, ui: &Ui, threats: &[Threat], shell: &Shell) {
        let faster = SPEEDS.iter().map(|&(speed, _)| speed).find(|&speed| speed > self.speed).unwrap_or(1);
        let orders = [
            (actions::CAST, Order::Use),
            (actions::PAUSE, Order::TogglePause),
            (actions::SPEED, Order::Speed(faster)),
            (actions::HELP, Order::Help),
        ];
        for (action, order) in Tool::ALL.map(|tool| (tool.action(), Order::Pick(tool))).into_iter().chain(orders) {
            if shell.pressed(ui, action) {
                self.obey(ui, order);
            }
        }
        if dialogs::take_press(ui, Key::Escape) && self.tool.take().is_none() {
            self.obey(ui, Order::Menu);
        }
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
        steering::steer(ui, shell, &mut self.scene.camera);
        self.aim.follow_keys(ui, shell, &self.world, &mut self.scene.camera, ui.max_rect() - COVERED);
    }

    fn next_of(&mut self, count: usize) -> Option<usize> {
        self.visits += 1;
        (self.visits - 1).checked_rem(count)
    }

    fn show_world(&mut self, ui: &mut Ui, is_running: bool, is_in_front: bool, shell: &Shell) {
        let has_brush = self.tool.is_some_and(Tool::is_brush);
        let look = Look {
            still: !is_running,
            drag_pans: !has_brush,
            home: Home::Land,
            margin: COVERED,
            ..shell.settings.look()
        };
        let view = self.scene.show(ui, ui.max_rect(), &self.world, &look);
        if !is_in_front {
            return;
        }
        if view.response.secondary_clicked() {
            self.tool = None;
        }
        if self.aim.follow_pointer(&view, &self.scene.camera, has_brush) {
            self.obey(ui, Order::Use);
        }
        self.refresh_preview();
        if let Some(preview) = &self.preview {
            self.scene.ghost(ui, &self.world, &preview.command);
        }
        if let Some(cell) = self.aim.pinned() {
            self.scene.cursor(ui, cell);
        }
        if let Some(cell) = self.aim.cell() {
            inspector::show(ui, &self.world, cell);
        }
    }

    fn refresh_preview(&mut self) {
        let aimed = self.tool.zip(self.aim.cell()).filter(|_| self.ending.is_none());
        self.preview = aimed.map(|(tool, cell)| Preview::refresh(self.preview.take(), &self.world, tool, cell));
    }

    fn show_panels(&mut self, ctx: &Context, threats: &[Threat], shell: &Shell) {
        hud::show(ctx, &self.world, self.tool);
        if let Some(threat) = crisis_panel::show(ctx, threats, shell) {
            self.go_to(ctx, threat);
        }
        let offer = self.tool.filter(|_| self.aim.pinned().is_some() && self.preview.is_some());
        let orders = [
            toolbar::tools(ctx, &self.world, self.tool, shell),
            toolbar::advice(ctx, &self.advice(shell), offer, shell),
            toolbar::controls(ctx, &self.world, self.flow != Flow::Running, self.speed, shell),
        ];
        orders.into_iter().flatten().for_each(|order| self.obey(ctx, order));
    }

    fn advice(&self, shell: &Shell) -> Vec<Remark> {
        if self.overlay.is_some() {
            return Vec::new();
        }
        let state = match self.flow {
            _ if self.ending.is_some() => Some("The game is over. Esc shows the result".into()),
            Flow::Running => None,
            Flow::Waiting => Some("Time waits while you aim".into()),
            Flow::Paused if self.tool.is_some() => Some("Paused".into()),
            Flow::Paused => Some(format!("Paused. Press {} to go on", shell.key_name(actions::PAUSE))),
        };
        let purpose = self.tool.map(|tool| (tool.purpose().into(), theme::TEXT));
        let forecast = self.preview.as_ref().map_or_else(|| Vec::from_iter(purpose), |preview| preview.remarks.clone());
        state.map(|state| (state, theme::GOLD)).into_iter().chain(forecast).collect()
    }

    fn obey(&mut self, ctx: &Context, order: Order) {
        match order {
            Order::Pick(tool) => {
                self.tool = Some(tool).filter(|_| self.tool != Some(tool));
                give_keys_back(ctx);
            }
            Order::Use => self.use_tool(),
            Order::TogglePause => self.flow = if self.flow == Flow::Running { Flow::Paused } else { Flow::Running },
            Order::Speed(speed) => (self.speed, self.flow) = (speed, Flow::Running),
            Order::Fit => self.scene.camera.fit(),
            Order::Help => self.overlay = Some(Overlay::Primer(Primer::new(lessons::HELP))),
            Order::Menu => self.overlay = Some(if self.ending.is_some() { Overlay::Ending } else { Overlay::Menu }),
        }
        ctx.request_repaint();
    }

    /// Casts exactly what the ghost shows.
    fn use_tool(&mut self) {
        self.refresh_preview();
        let Some(Preview { command, .. }) = self.preview.take() else { return };
        match self.world.apply(&command) {
            Ok(()) => {
                (self.has_changed, self.visits) = (true, 0);
                // A power is put down, so that its ghost does not hide it and a stray click does not cast another.
                self.tool = self.tool.filter(|tool| tool.is_brush());
                self.flow = if self.flow == Flow::Waiting { Flow::Running } else { self.flow };
            }
            Err(why) => self.scene.float(command.target().unwrap_or_default(), words::capitalised(why), theme::BAD),
        }
    }

    /// Moves the view to a threat, with its answer in hand and aimed.
    fn go_to(&mut self, ctx: &Context, threat: &Threat) {
        self.tool = threat.answer.or(self.tool);
        self.look_at(threat.aim(&self.world));
        give_keys_back(ctx);
    }

    fn look_at(&mut self, cell: Cell) {
        self.aim.pin(cell);
        self.scene.camera.glide_to(cell);
    }

    fn show_overlay(&mut self, ctx: &Context, threats: &[Threat], shell: &mut Shell) -> Option<Exit> {
        let exit = match self.overlay.as_mut()? {
            Overlay::Primer(primer) => {
                if let Closed::ShowMe(lesson) = primer.show(ctx, shell)? {
                    self.practise(ctx, lesson, threats);
                }
                None
            }
            Overlay::Menu => match dialogs::menu(ctx, &self.world, shell)? {
                MenuChoice::Resume => None,
                MenuChoice::Help => {
                    self.obey(ctx, Order::Help);
                    return None;
                }
                MenuChoice::Quit => Some(Exit::StartScreen),
            },
            Overlay::Ending => match self.ending.as_mut()?.show(ctx, &self.world, shell)? {
                ending::Choice::LookAround => None,
                ending::Choice::NewIsland => Some(Exit::NewIsland),
                ending::Choice::SameIsland => Some(Exit::SameIsland),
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
        if self.tool.is_some_and(|tool| self.world.energy() >= Some(tool.cost())) {
            self.flow = Flow::Waiting;
        }
    }

    fn teach(&mut self, threats: &[Threat], record: &mut Record, shell: &Shell) {
        if self.overlay.is_none()
            && let Some(lesson) = threats.iter().filter_map(|threat| threat.lesson).find(|&lesson| record.learn(lesson))
        {
            self.overlay = Some(Overlay::Primer(Primer::new(&[lesson])));
            record.store(&shell.platform);
        }
    }

    fn notice_ending(&mut self, ctx: &Context, record: &mut Record, shell: &Shell) {
        let Some(outcome) = self.world.outcome().filter(|_| self.ending.is_none()) else { return };
        let best = record.enter(&self.world, platform::today());
        record.store(&shell.platform);
        self.ending = Some(Ending::new(ctx, &self.world, outcome, best));
        (self.overlay, self.tool) = (Some(Overlay::Ending), None);
    }
}

/// After a button was worked from the keyboard, the arrows and Enter belong to the cursor again.
fn give_keys_back(ctx: &Context) {
    ctx.memory_mut(|memory| memory.focused().into_iter().for_each(|widget| memory.surrender_focus(widget)));
}
