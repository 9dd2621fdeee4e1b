//! Steward: the god game, from its start screen to its end.

mod actions;
mod aim;
mod crisis_panel;
mod customs_panel;
mod demo;
mod dialogs;
mod ending;
mod game;
mod hints;
mod hud;
mod inspector;
mod keeping;
mod landing_panel;
mod leaders;
mod lessons;
mod news;
mod preview;
mod record;
mod saga;
mod start;
mod threats;
mod timelapse;
mod tool;
mod toolbar;
mod trade;
mod trade_lesson;
mod words;

use anyhow::Result;
use eframe::egui::{Context, Pos2, Ui};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use terra_atlas::{Recipe, Source};
use terra_world::{Cell, Difficulty, Grid, Ruleset, Scenario, Unplayable, World};

pub use self::actions::ALL as ACTIONS;
use self::game::{Exit, Game, GameView};
use self::keeping::Details;
pub use self::keeping::carry_over_autosaves;
use self::record::Record;
use self::start::{Choice, Setup, StartScreen, StartView};
use super::editor::draft_list::{self, Entry};
use super::editor::{Draft, Save, Snapshot, Stamp, TERRA_FILES, Task, Waiting, has_got_focus};
use super::shell::{Delivery, Screen, Shell};
use crate::launch::Mode;
use crate::platform::{self, File, Link};

/// What a map of the player's own gave, and a sentence for them if it was probably misread.
type Read<T> = (T, Option<String>);

/// Where the player is.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum View {
    Start(StartView),
    Playing(GameView),
}

/// The god game's screens.
pub struct Steward {
    /// While there is one, it hides the game.
    start_screen: Option<Box<StartScreen>>,
    game: Option<Box<Game>>,
    /// The latest unfinished game among the drafts, for a window that has none of its own.
    stored_game: Option<Entry>,
    record: Record,
    /// The start screen has yet to take in what other windows have stored.
    is_stale: bool,
    /// The games whose tutorial this window has shown.
    tutorials_shown: Vec<Ruleset>,
    /// A game being made from a map of the player's own.
    preparing: Option<Task<Result<Read<World>, String>>>,
}

impl Steward {
    pub(super) fn new(shell: &mut Shell) -> Self {
        let record: Record = shell.load();
        let setup = Setup {
            game: shell.launch.ruleset(),
            scenario: Scenario::default(),
            seed: shell.launch.seed.unwrap_or_else(platform::fresh_seed),
            difficulty: shell.launch.difficulty.unwrap_or(record.difficulty()),
        };
        Self {
            start_screen: Some(Box::new(StartScreen::new(setup, asks_for_a_game(shell)))),
            game: None,
            stored_game: None,
            record,
            is_stale: true,
            tutorials_shown: Vec::new(),
            preparing: None,
        }
    }

    /// The world being played, if any.
    pub fn world(&self) -> Option<&World> {
        self.shown_game().map(Game::world)
    }

    /// Where one of its cells is on the screen.
    pub fn position_of(&self, cell: Cell) -> Option<Pos2> {
        self.shown_game().map(|game| game.position_of(cell))
    }

    fn shown_game(&self) -> Option<&Game> {
        if self.start_screen.is_some() { None } else { self.game.as_deref() }
    }

    /// This window's own game, unless it is over.
    fn unfinished(&self) -> Option<&World> {
        self.game.as_deref().map(Game::world).filter(|world| world.outcome().is_none())
    }

    fn start(&mut self, setup: Setup, shell: &mut Shell) {
        self.record.set_difficulty(setup.difficulty, &shell.platform);
        match setup.scenario.level().under(setup.game).start(setup.seed, setup.difficulty) {
            Ok(world) => self.offer(world, shell),
            Err(why) => shell.warn(format!("This island cannot be played: {why}. Try another seed.")),
        }
    }

    /// Plays `world`, after the shell's question if that would cost the player a game.
    fn offer(&mut self, world: World, shell: &mut Shell) {
        if world.now() > 0 && self.unfinished().is_some_and(|unfinished| unfinished.hash() == world.hash()) {
            self.start_screen = None;
            return;
        }
        shell.replace_work(Mode::Steward, |steward: &mut Self, ctx, shell| steward.play(ctx, world, shell));
    }

    fn play(&mut self, ctx: &Context, world: World, shell: &mut Shell) {
        let is_new = world.now() == 0;
        // The tutorial teaches the usual powers and goal, which a level of the player's own may not have.
        let is_own_level = world.level_title().is_some() && world.scenario().is_none();
        let with_tutorial = is_new && !self.tutorials_shown.contains(&world.ruleset()) && !is_own_level;
        self.tutorials_shown.extend(with_tutorial.then_some(world.ruleset()));
        if is_new
            && !with_tutorial
            && let Some(age) = world.age()
        {
            shell.proclaim(age.name(), age.blurb());
        }
        let mut game = Game::new(ctx, world, Details::default());
        if with_tutorial {
            game.show_tutorial();
        } else if !is_new {
            // Only a file brings a game that is under way.
            game.mark_saved();
        }
        self.game = Some(Box::new(game));
        self.start_screen = None;
    }

    fn open_start_screen(&mut self, screen: StartScreen) {
        self.leave();
        self.start_screen = Some(Box::new(screen));
        self.is_stale = true;
    }

    fn show_start_screen(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.is_stale || has_got_focus(ui) {
            self.is_stale = false;
            self.record.reread(&shell.platform);
            let stored = draft_list::unsaved(&shell.platform.store);
            self.stored_game = stored.into_iter().find(|entry| entry.mode == Mode::Steward);
        }
        let own = self.unfinished().map(|world| format!("{} · {}", words::map_name(world), words::progress(world)));
        let stored =
            self.stored_game.as_ref().map(|entry| format!("{} · {}", entry.header.title, entry.header.summary));
        let has_own = own.is_some();
        let Some(screen) = &mut self.start_screen else { return };
        match screen.show(ui, own.or(stored).as_deref(), self.record.scores(), shell) {
            Some(Choice::Play(setup)) => self.start(setup, shell),
            Some(Choice::Continue) if has_own => {
                self.start_screen = None;
                ui.request_repaint();
            }
            Some(Choice::Continue) => {
                if let Some(entry) = self.stored_game.take() {
                    shell.open_draft(entry);
                }
                self.is_stale = true;
            }
            None => {}
        }
    }

    fn take_exit(&mut self, exit: Exit, shell: &mut Shell) {
        let Some(world) = self.world() else { return };
        let (scenario, difficulty) = (world.scenario().unwrap_or_default(), world.difficulty().unwrap_or_default());
        let fresh = Setup { game: world.ruleset(), scenario, difficulty, seed: platform::fresh_seed() };
        match exit {
            Exit::StartScreen => self.open_start_screen(StartScreen::new(fresh, false)),
            Exit::NewIsland => self.start(fresh, shell),
            Exit::SameIsland => self.start(Setup { seed: world.seed(), ..fresh }, shell),
            Exit::Save => self.save_work(shell),
        }
    }

    /// Makes a game on a map of the player's own, in the background: it may be huge.
    fn prepare(
        &mut self,
        ctx: &Context,
        shell: &Shell,
        start: impl FnOnce(Ruleset, Difficulty) -> Result<Read<World>, String> + Send + 'static,
    ) {
        let (game, difficulty) = self.chosen_game(shell);
        self.preparing = Some(Task::once(ctx, "Finding a home on your map", move || start(game, difficulty)));
    }

    fn chosen_game(&self, shell: &Shell) -> (Ruleset, Difficulty) {
        match (&self.start_screen, self.world()) {
            (Some(screen), _) => (screen.setup().game, screen.setup().difficulty),
            (None, world) => (
                world.map_or(shell.launch.ruleset(), World::ruleset),
                world.and_then(World::difficulty).unwrap_or_default(),
            ),
        }
    }
}

impl Screen for Steward {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.start_screen.is_some() {
            self.show_start_screen(ui, shell);
        } else if let Some(game) = &mut self.game
            && let Some(exit) = game.show(ui, self.preparing.is_some(), &mut self.record, shell)
        {
            self.take_exit(exit, shell);
        }
        match Task::wait(&mut self.preparing, ui) {
            Waiting::Done(Ok((world, doubt))) => {
                if let Some(doubt) = doubt {
                    shell.warn(doubt);
                }
                self.offer(world, shell);
            }
            Waiting::Done(Err(why)) => shell.warn(why),
            Waiting::Working | Waiting::Cancelled => {}
        }
    }

    fn receive(&mut self, ctx: &Context, delivery: Delivery, shell: &mut Shell) {
        let seed = shell.launch.seed.unwrap_or_else(platform::fresh_seed);
        match delivery {
            Delivery::World(world, _) if world.difficulty().is_some() => self.offer(*world, shell),
            Delivery::World(world, _) => {
                self.prepare(ctx, shell, move |game, difficulty| {
                    playable(world.steward_on_its_land(game, difficulty), None)
                });
            }
            Delivery::Land(land) => self.prepare(ctx, shell, move |game, difficulty| {
                playable(World::steward_under(game, &land, seed, difficulty), None)
            }),
            Delivery::File(file) => self.prepare(ctx, shell, move |game, difficulty| {
                let (land, doubt) = land_of(&file)?;
                playable(World::steward_under(game, &land, seed, difficulty), doubt)
            }),
            Delivery::Link(Link::Steward { game, seed, difficulty, scenario }) => {
                self.open_start_screen(StartScreen::new(Setup { game, scenario, seed, difficulty }, true));
            }
            Delivery::Link(_) => {}
        }
    }

    fn leave(&mut self) {
        if let Some(game) = &mut self.game {
            game.pause();
        }
    }

    fn unsaved_work(&self) -> Option<String> {
        let world = self.game.as_ref().filter(|game| game.is_worth_keeping())?.world();
        Some(format!("your unfinished game ({} · {})", words::map_name(world), words::progress(world)))
    }

    fn save_work(&mut self, shell: &mut Shell) {
        let Some(game) = &self.game else { return };
        let world = game.world().clone();
        let (name, hash) = (dialogs::file_name(&world, "terra"), world.hash());
        let save = Save::new(name, TERRA_FILES, move || world.to_save());
        shell.save(save.then(Mode::Steward, move |steward: &mut Self, _, _| {
            if let Some(game) = steward.game.as_mut().filter(|game| game.world().hash() == hash) {
                game.mark_saved();
            }
        }));
    }

    fn stamp(&self) -> Option<Stamp> {
        self.game.as_ref().map(|game| game.stamp())
    }

    fn snapshot(&self) -> Option<Snapshot> {
        self.game.as_ref().map(|game| keeping::snapshot(game.world(), game.details()))
    }

    fn restore(&mut self, ctx: &Context, draft: &Draft, _shell: &mut Shell) -> Result<()> {
        let mut game = Game::new(ctx, keeping::read_game(draft.file(0)?)?, draft.details()?);
        game.pause();
        self.game = Some(Box::new(game));
        Ok(())
    }

    fn show_work(&mut self) {
        self.start_screen = None;
    }

    fn view(&self) -> Value {
        match (&self.start_screen, &self.game) {
            (Some(screen), _) => json!(View::Start(screen.view())),
            (None, game) => json!(game.as_ref().map(|game| View::Playing(game.view()))),
        }
    }

    fn restore_view(&mut self, view: &Value, shell: &mut Shell) {
        if asks_for_a_game(shell) {
            return;
        }
        match (View::deserialize(view), &mut self.game) {
            (Ok(View::Playing(view)), Some(game)) => {
                game.restore_view(view);
                self.start_screen = None;
            }
            (Ok(View::Start(view)), _) => {
                if let Some(screen) = StartScreen::from_view(view) {
                    self.open_start_screen(screen);
                }
            }
            _ => {}
        }
    }
}

/// Whether the command line has named an island or a difficulty.
fn asks_for_a_game(shell: &Shell) -> bool {
    shell.launch.seed.is_some() || shell.launch.difficulty.is_some()
}

fn land_of(file: &File) -> Result<Read<Grid>, String> {
    let map = Source::open(&file.bytes).and_then(|source| Recipe::new(source).make().finish());
    let map = map.map_err(|error| format!("Cannot open {}: {error}", file.name))?;
    let doubt = map.warnings().first().map(|warning| format!("{}: {warning}. Open it in Sandbox for that.", file.name));
    Ok((map.land().clone(), doubt))
}

fn playable(game: Result<World, Unplayable>, doubt: Option<String>) -> Result<Read<World>, String> {
    match game {
        Ok(world) => Ok((world, doubt)),
        Err(why) => Err(format!("This map cannot be played: {why}. {}", doubt.unwrap_or_default())),
    }
}
