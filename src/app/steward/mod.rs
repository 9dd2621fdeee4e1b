//! Steward: the god game, from its start screen to its end.

mod actions;
mod aim;
mod crisis_panel;
mod customs_panel;
mod daily;
mod demo;
mod dialogs;
mod ending;
mod game;
mod goals;
mod hints;
mod hud;
mod inspector;
mod keeping;
mod landing_panel;
mod leaders;
mod lessons;
mod level;
mod level_dialogs;
mod menus;
mod news;
mod preview;
mod record;
mod saga;
mod stars;
mod start;
mod threats;
mod timelapse;
pub(super) mod tool;
mod toolbar;
mod trade;
mod trade_lesson;
mod voyage;
mod words;

use anyhow::Result;
use eframe::egui::{Context, Pos2, Ui};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use terra_atlas::{Recipe, Source};
use terra_world::{BuiltIn, Cell, Difficulty, Grid, Ruleset, Scenario, Unplayable, World};

pub use self::actions::ALL as ACTIONS;
use self::game::{Game, GameView};
use self::keeping::Details;
pub use self::keeping::carry_over_autosaves;
use self::menus::Menu;
use self::record::Record;
use self::start::{Setup, StartScreen, StartView};
use self::voyage::Progress;
use super::editor::draft_list::Entry;
use super::editor::{Draft, Save, Snapshot, Stamp, TERRA_FILES, Task, Waiting};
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
    /// With the name of the level that is chosen.
    Voyage(String),
}

/// A game that is about to be played.
struct Opening {
    world: World,
    source: Option<level::Source>,
    /// The player has yet to see the level's goals.
    needs_briefing: bool,
}

impl From<World> for Opening {
    fn from(world: World) -> Self {
        Self { source: level::Source::of(&world), needs_briefing: true, world }
    }
}

impl From<level::Source> for Opening {
    fn from(source: level::Source) -> Self {
        Self { world: source.first.clone(), source: Some(source), needs_briefing: true }
    }
}

/// The world with which a level's file starts.
pub(super) fn first_moment(file: &File) -> Result<World, String> {
    Ok(level::Source::read(&file.bytes, &file.name)?.first)
}

/// The god game's screens.
pub struct Steward {
    menu: Option<Menu>,
    game: Option<Box<Game>>,
    /// The latest unfinished game among the drafts, for a window that has none of its own.
    stored_game: Option<Entry>,
    record: Record,
    progress: Progress,
    /// The start screen has yet to take in what other windows have stored.
    is_stale: bool,
    /// The games whose tutorial this window has shown.
    tutorials_shown: Vec<Ruleset>,
    /// A game being made from a map or a level of the player's own.
    preparing: Option<Task<Result<Read<Opening>, String>>>,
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
            menu: Some(Menu::Start(Box::new(StartScreen::new(setup, asks_for_a_game(shell))))),
            progress: shell.load(),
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
        if self.menu.is_some() { None } else { self.game.as_deref() }
    }

    /// This window's own game, unless it is over.
    fn unfinished(&self) -> Option<&World> {
        self.game.as_deref().filter(|game| !game.is_over()).map(Game::world)
    }

    fn start(&mut self, setup: Setup, shell: &mut Shell) {
        self.record.set_difficulty(setup.difficulty, &shell.platform);
        match setup.scenario.level().under(setup.game).start(setup.seed, setup.difficulty) {
            Ok(world) => self.offer(world.into(), shell),
            Err(why) => shell.warn(format!("This island cannot be played: {why}. Try another seed.")),
        }
    }

    fn start_level(&mut self, level: &BuiltIn, needs_briefing: bool, shell: &mut Shell) {
        self.progress.reread(&shell.platform);
        match level.level.begin(self.progress.voyagers()) {
            Ok(world) => self.offer(Opening { needs_briefing, ..world.into() }, shell),
            Err(why) => shell.warn(format!("This level cannot be played: {why}.")),
        }
    }

    /// Plays a game, after the shell's question if that would cost the player another.
    fn offer(&mut self, opening: Opening, shell: &mut Shell) {
        let world = &opening.world;
        if world.now() > 0 && self.unfinished().is_some_and(|unfinished| unfinished.hash() == world.hash()) {
            self.menu = None;
            return;
        }
        shell.replace_work(Mode::Steward, |steward: &mut Self, ctx, shell| steward.play(ctx, opening, shell));
    }

    fn play(&mut self, ctx: &Context, Opening { world, source, needs_briefing }: Opening, shell: &mut Shell) {
        let (is_new, is_level) = (world.now() == 0, level::is_level(&world));
        // The tutorial teaches the usual powers and goal, which a level may not have.
        let with_tutorial = is_new && !self.tutorials_shown.contains(&world.ruleset()) && !is_level;
        self.tutorials_shown.extend(with_tutorial.then_some(world.ruleset()));
        if let Some(age) = world.age().filter(|_| is_new && !with_tutorial && !is_level) {
            shell.proclaim(age.name(), age.blurb());
        }
        let mut game = Game::new(ctx, world, source, Details::default());
        if with_tutorial {
            game.show_tutorial();
        } else if !is_new {
            // Only a file brings a game that is under way.
            game.mark_saved();
        } else if is_level && needs_briefing && !game.world().is_puzzle() {
            game.show_briefing();
        }
        self.game = Some(Box::new(game));
        self.menu = None;
    }

    fn prepare_level(&mut self, ctx: &Context, text: Vec<u8>, name: String) {
        let read = move || Ok((level::Source::read(&text, &name)?.into(), None));
        self.preparing = Some(Task::once(ctx, "Opening the level", read));
    }

    /// Makes a game on a map of the player's own, in the background: it may be huge.
    fn prepare(
        &mut self,
        ctx: &Context,
        shell: &Shell,
        start: impl FnOnce(Ruleset, Difficulty) -> Result<Read<World>, String> + Send + 'static,
    ) {
        let (game, difficulty) = self.chosen_game(shell);
        let start = move || start(game, difficulty).map(|(world, doubt)| (world.into(), doubt));
        self.preparing = Some(Task::once(ctx, "Finding a home on your map", start));
    }

    fn chosen_game(&self, shell: &Shell) -> (Ruleset, Difficulty) {
        match (&self.menu, self.world()) {
            (Some(Menu::Start(screen)), _) => (screen.setup().game, screen.setup().difficulty),
            (_, world) => (
                world.map_or(shell.launch.ruleset(), World::ruleset),
                world.and_then(World::difficulty).unwrap_or_default(),
            ),
        }
    }
}

impl Screen for Steward {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.menu.is_some() {
            self.show_menu(ui, shell);
        } else if let Some(game) = &mut self.game
            && let Some(exit) = game.show(ui, self.preparing.is_some(), &mut self.record, &mut self.progress, shell)
        {
            self.take_exit(exit, shell);
        }
        match Task::wait(&mut self.preparing, ui) {
            Waiting::Done(Ok((opening, doubt))) => {
                if let Some(doubt) = doubt {
                    shell.warn(doubt);
                }
                self.offer(opening, shell);
            }
            Waiting::Done(Err(why)) => shell.warn(why),
            Waiting::Working | Waiting::Cancelled => {}
        }
    }

    fn receive(&mut self, ctx: &Context, delivery: Delivery, shell: &mut Shell) {
        let seed = shell.launch.seed.unwrap_or_else(platform::fresh_seed);
        match delivery {
            Delivery::World(world, _) if world.difficulty().is_some() => self.offer((*world).into(), shell),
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
            Delivery::Link(Link::Voyage { level }) => {
                BuiltIn::named(level).into_iter().for_each(|level| self.start_level(level, true, shell));
            }
            Delivery::Link(Link::Level { text }) => {
                self.prepare_level(ctx, text.into_bytes(), "this link's level".into())
            }
            Delivery::Level(file) => self.prepare_level(ctx, file.bytes, file.name),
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
        self.game.as_ref().map(|game| keeping::snapshot(game.world(), game.source(), game.details()))
    }

    fn restore(&mut self, ctx: &Context, draft: &Draft, _shell: &mut Shell) -> Result<()> {
        let mut game =
            Game::new(ctx, keeping::read_game(draft.file(0)?)?, keeping::read_source(draft)?, draft.details()?);
        game.pause();
        self.game = Some(Box::new(game));
        Ok(())
    }

    fn show_work(&mut self) {
        self.menu = None;
    }

    fn view(&self) -> Value {
        match (&self.menu, &self.game) {
            (Some(Menu::Start(screen)), _) => json!(View::Start(screen.view())),
            (Some(Menu::Voyage(screen)), _) => json!(View::Voyage(screen.chosen().name.into())),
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
                self.menu = None;
            }
            (Ok(View::Voyage(name)), _) => BuiltIn::named(&name).into_iter().for_each(|level| self.open_voyage(level)),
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
