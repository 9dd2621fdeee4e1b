//! Steward: the god game, from its start screen to its end.

mod actions;
mod aim;
mod autosave;
mod crisis_panel;
mod demo;
mod dialogs;
mod ending;
mod game;
mod hud;
mod inspector;
mod lessons;
mod news;
mod preview;
mod record;
mod start;
mod threats;
mod timelapse;
mod tool;
mod toolbar;
mod words;

use eframe::egui::{Context, Pos2, Ui};
use terra_atlas::{Recipe, Source};
use terra_world::{Cell, Difficulty, Grid, Scenario, TICKS_PER_SECOND, World};

pub use self::actions::ALL as ACTIONS;
use self::autosave::Autosave;
use self::game::{Exit, Game};
use self::record::Record;
use self::start::{Choice, Setup, StartScreen};
use super::shell::{Cargo, Screen, Shell};
use super::stored::Stored;
use crate::platform::{self, File, Job, Link};

/// A game younger than this is replaced without a question.
const WORTH_KEEPING: u64 = 60 * TICKS_PER_SECOND;

enum Stage {
    Start(Box<StartScreen>),
    Playing(Box<Game>),
}

/// The god game's screens.
pub struct Steward {
    stage: Stage,
    /// The unfinished game, while it is not the one on stage.
    parked: Option<World>,
    record: Record,
    autosave: Autosave,
    has_shown_tutorial: bool,
    /// A game being made from a map of the player's own.
    preparing: Option<Job<Result<World, String>>>,
    /// A game that waits for the player to give up the unfinished one.
    newcomer: Option<World>,
}

impl Steward {
    pub(super) fn new(shell: &mut Shell) -> Self {
        let record = Record::load(&shell.platform).unwrap_or_else(|complaint| {
            shell.warn(complaint);
            Record::default()
        });
        let setup = Setup {
            scenario: Scenario::default(),
            seed: shell.launch.seed.unwrap_or_else(platform::fresh_seed),
            difficulty: shell.launch.difficulty.unwrap_or(record.difficulty()),
        };
        let (autosave, parked) = Autosave::open(shell);
        let stage = Stage::Start(Box::new(StartScreen::new(setup)));
        Self { stage, parked, record, autosave, has_shown_tutorial: false, preparing: None, newcomer: None }
    }

    /// The world being played, if any.
    pub fn world(&self) -> Option<&World> {
        self.game().map(Game::world)
    }

    /// Where one of its cells is on the screen.
    pub fn position_of(&self, cell: Cell) -> Option<Pos2> {
        self.game().map(|game| game.position_of(cell))
    }

    fn game(&self) -> Option<&Game> {
        if let Stage::Playing(game) = &self.stage { Some(game) } else { None }
    }

    /// The game that the autosave holds, or soon will.
    fn unfinished(&self) -> Option<&World> {
        self.world().filter(|world| world.outcome().is_none()).or(self.parked.as_ref())
    }

    fn park(&mut self, shell: &mut Shell) {
        self.leave(shell);
        self.parked = self.unfinished().cloned();
    }

    fn start(&mut self, ctx: &Context, setup: Setup, shell: &mut Shell) {
        self.record.set_difficulty(setup.difficulty);
        self.record.store(&shell.platform);
        match setup.scenario.start(setup.seed, setup.difficulty) {
            Ok(world) => self.propose(ctx, world, shell),
            Err(why) => shell.warn(format!("This island cannot be played: {why}. Try another seed.")),
        }
    }

    /// Plays `world`, after asking if that would cost the player a game.
    fn propose(&mut self, ctx: &Context, world: World, shell: &mut Shell) {
        let is_at_stake = |unfinished: &World| unfinished.now() >= WORTH_KEEPING && unfinished.hash() != world.hash();
        if world.outcome().is_none() && self.unfinished().is_some_and(is_at_stake) {
            self.newcomer = Some(world);
        } else {
            self.play(ctx, world, shell);
        }
    }

    fn play(&mut self, ctx: &Context, world: World, shell: &mut Shell) {
        if world.outcome().is_some() {
            self.park(shell);
        } else {
            self.parked = None;
        }
        let is_new = world.now() == 0;
        let with_tutorial = is_new && !std::mem::replace(&mut self.has_shown_tutorial, true);
        if let Some(age) = world.age().filter(|_| is_new && !with_tutorial) {
            shell.proclaim(age.name(), age.blurb());
        }
        self.stage = Stage::Playing(Box::new(Game::new(ctx, world, with_tutorial)));
        ctx.request_repaint();
    }

    fn show_start_screen(&mut self, setup: Setup, shell: &mut Shell) {
        self.park(shell);
        self.stage = Stage::Start(Box::new(StartScreen::new(setup)));
    }

    fn take_exit(&mut self, ctx: &Context, exit: Exit, shell: &mut Shell) {
        let Some(world) = self.world() else { return };
        let (scenario, difficulty) = (world.scenario().unwrap_or_default(), world.difficulty().unwrap_or_default());
        let fresh = Setup { scenario, difficulty, seed: platform::fresh_seed() };
        match exit {
            Exit::StartScreen => self.show_start_screen(fresh, shell),
            Exit::NewIsland => self.start(ctx, fresh, shell),
            Exit::SameIsland => self.start(ctx, Setup { seed: world.seed(), ..fresh }, shell),
        }
    }

    /// Makes a game on a map of the player's own, in the background: it may be huge.
    fn prepare(
        &mut self,
        ctx: &Context,
        seed: Option<u64>,
        shell: &Shell,
        land: impl FnOnce() -> Result<Grid, String> + Send + 'static,
    ) {
        let seed = seed.or(shell.launch.seed).unwrap_or_else(platform::fresh_seed);
        let difficulty = self.chosen_difficulty();
        let make = move || {
            World::steward(&land()?, seed, difficulty).map_err(|why| format!("This map cannot be played: {why}."))
        };
        self.preparing = Some(Job::once(ctx, make));
    }

    fn chosen_difficulty(&self) -> Difficulty {
        match &self.stage {
            Stage::Start(screen) => screen.difficulty(),
            Stage::Playing(game) => game.world().difficulty().unwrap_or_default(),
        }
    }

    fn admit_newcomer(&mut self, ctx: &Context, shell: &mut Shell) {
        if let Some(prepared) = self.preparing.as_mut().and_then(Job::poll) {
            self.preparing = None;
            match prepared {
                Ok(world) => self.propose(ctx, world, shell),
                Err(why) => shell.warn(why),
            }
        }
        if self.preparing.is_some() && dialogs::cancels_preparing(ctx) {
            self.preparing = None;
        }
        let Some(world) = self.newcomer.take() else { return };
        match self.unfinished().map_or(Some(true), |unfinished| dialogs::replace(ctx, unfinished)) {
            Some(true) => self.play(ctx, world, shell),
            Some(false) => {}
            None => self.newcomer = Some(world),
        }
    }

    fn keep_saved(&mut self, ctx: &Context, shell: &Shell) {
        let Stage::Playing(game) = &mut self.stage else { return };
        let has_changed = game.take_change();
        if game.world().outcome().is_none() {
            self.autosave.update(ctx, game.world(), has_changed, shell);
        } else if has_changed {
            self.autosave.discard(shell);
        }
    }
}

impl Screen for Steward {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let is_held = self.preparing.is_some() || self.newcomer.is_some();
        match &mut self.stage {
            Stage::Start(screen) => match screen.show(ui, self.parked.as_ref(), self.record.scores(), shell) {
                Some(Choice::Play(setup)) => self.start(ui, setup, shell),
                Some(Choice::Continue) => self.parked.take().into_iter().for_each(|world| self.play(ui, world, shell)),
                None => {}
            },
            Stage::Playing(game) => {
                if let Some(exit) = game.show(ui, is_held, &mut self.record, shell) {
                    self.take_exit(ui, exit, shell);
                }
            }
        }
        self.keep_saved(ui, shell);
        self.admit_newcomer(ui, shell);
    }

    fn receive(&mut self, ctx: &Context, cargo: Cargo, shell: &mut Shell) {
        match cargo {
            Cargo::World(world, _) if world.difficulty().is_some() => self.propose(ctx, *world, shell),
            Cargo::World(world, _) => self.prepare(ctx, Some(world.seed()), shell, move || Ok(world.land())),
            Cargo::Land(land) => self.prepare(ctx, None, shell, move || Ok(land)),
            Cargo::File(file) => self.prepare(ctx, None, shell, move || land_of(&file)),
            Cargo::Link(Link::Steward { seed, difficulty, scenario }) => {
                self.show_start_screen(Setup { scenario, seed, difficulty }, shell);
            }
            Cargo::Link(_) => {}
        }
    }

    fn leave(&mut self, shell: &mut Shell) {
        let Stage::Playing(game) = &mut self.stage else { return };
        game.pause();
        if game.world().outcome().is_none() {
            self.autosave.flush(game.world(), shell);
        }
    }
}

fn land_of(file: &File) -> Result<Grid, String> {
    let map = Source::open(&file.bytes).and_then(|source| Recipe::new(source).make().finish());
    map.map(|map| map.land().clone()).map_err(|error| format!("Cannot open {}: {error}", file.name))
}
