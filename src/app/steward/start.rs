//! The start screen, over the very island that Play will begin on.

use eframe::egui::epaint::MarginF32;
use eframe::egui::{Align, Align2, Button, Context, Grid, Label, Layout, RichText, Ui, Vec2, vec2};
use serde::{Deserialize, Serialize};
use terra_world::{Difficulty, Ruleset, Scenario, TICKS_PER_SECOND, World};

use super::record::Score;
use super::voyage::Progress;
use super::words::{self, capitalised};
use crate::app::icons::Icon;
use crate::app::pacing::Pacer;
use crate::app::scene::{Home, Look, Scene};
use crate::app::shell::Shell;
use crate::app::widgets::{self, IconButton, SeedField, default_button};
use crate::app::{room, theme};
use crate::platform::{self, Link};

const WIDTH: f32 = 268.0;
const TITLE_SIZE: f32 = 46.0;
const SHEET_TITLE_SIZE: f32 = 38.0;
const SHEET_SHARE: f32 = 0.68;
const BLURB_HEIGHT: f32 = 34.0;
const SECTION_GAP: f32 = 8.0;
const SEED_WIDTH: f32 = 130.0;
const SCORES_SHOWN: usize = 5;
/// What the menu and the mode bar cover.
const COVERED: MarginF32 = MarginF32 { left: 300.0, right: 0.0, top: 50.0, bottom: 0.0 };
/// The island's first minutes pass this many times faster, so that it is soon alive.
const HASTE: u64 = 40;
const HASTE_UNTIL: u64 = 5 * 60 * TICKS_PER_SECOND;

/// What a new game is made from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    pub game: Ruleset,
    pub scenario: Scenario,
    pub seed: u64,
    pub difficulty: Difficulty,
}

pub enum Choice {
    Play(Setup),
    Continue,
    FirstIsland,
    Voyage,
}

/// What the start screen shows, to be kept for the next launch.
#[derive(Serialize, Deserialize)]
pub struct StartView {
    game: Option<Ruleset>,
    scenario: String,
    seed: u64,
    difficulty: String,
    invited: bool,
}

pub struct StartScreen {
    setup: Setup,
    seed: SeedField,
    /// A link or the command line has named this island, so it is the first offer.
    is_invited: bool,
    /// The player has picked an island here, so Enter plays it.
    has_chosen: bool,
    /// The compact layout's sheet shows the choices, and not only their summary.
    is_unfolded: bool,
    /// The Voyage's stars that have been won, if any, and all that there are.
    stars: Option<(usize, usize)>,
    /// The player has yet to finish a game.
    is_newcomer: bool,
    island: World,
    scene: Scene,
    pacer: Pacer,
}

impl StartScreen {
    pub fn new(setup: Setup, is_invited: bool) -> Self {
        Self {
            setup,
            seed: SeedField::new(setup.seed),
            is_invited,
            has_chosen: false,
            is_unfolded: false,
            stars: None,
            is_newcomer: false,
            island: island(setup),
            scene: Scene::default(),
            pacer: Pacer::default(),
        }
    }

    pub fn view(&self) -> StartView {
        let Setup { game, scenario, seed, difficulty } = self.setup;
        let (scenario, difficulty) = (scenario.id().into(), difficulty.to_string());
        StartView { game: Some(game), scenario, seed, difficulty, invited: self.is_invited }
    }

    pub fn from_view(StartView { game, scenario, seed, difficulty, invited }: StartView) -> Option<Self> {
        let game = game.unwrap_or(if invited { Ruleset::Classic } else { Ruleset::Peoples });
        Some(Self::new(
            Setup { game, scenario: scenario.parse().ok()?, seed, difficulty: difficulty.parse().ok()? },
            invited,
        ))
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// `unfinished` describes the game that can be continued.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        unfinished: Option<&str>,
        scores: &[Score],
        progress: &Progress,
        shell: &mut Shell,
    ) -> Option<Choice> {
        self.stars = (!progress.is_empty()).then(|| progress.total());
        self.is_newcomer = progress.is_empty() && scores.is_empty() && unfinished.is_none();
        self.show_island(ui, shell);
        let before = self.setup;
        let choice = if room::is_compact(ui) {
            self.show_sheet(ui, unfinished, scores, shell)
        } else {
            best_scores_panel(ui, scores, self.setup);
            widgets::panel(ui, "Start", Align2::LEFT_CENTER, Vec2::ZERO, |ui| self.show_menu(ui, unfinished, shell))
                .inner
        };
        self.has_chosen |= before != self.setup;
        if (Setup { difficulty: self.setup.difficulty, ..before }) != self.setup {
            self.island = island(self.setup);
            self.scene.reset();
        }
        choice
    }

    /// Whether Enter plays a new game, and does not continue the old one.
    fn offers_new_game(&self, unfinished: Option<&str>) -> bool {
        unfinished.is_none() && !self.is_newcomer || self.has_an_island_in_mind()
    }

    fn has_an_island_in_mind(&self) -> bool {
        self.is_invited || self.has_chosen || self.seed.seed().is_none()
    }

    /// A newcomer is offered its first island.
    fn voyage_button(&self, ui: &mut Ui) -> Option<Choice> {
        let is_clicked = match self.stars {
            None if self.is_newcomer => {
                if wide_button(ui, "Begin the Voyage", !self.has_an_island_in_mind()) {
                    return Some(Choice::FirstIsland);
                }
                wide_button(ui, "All islands and puzzles", false)
            }
            None => wide_button(ui, "The Voyage: islands and puzzles", false),
            Some((won, all)) => wide_button(ui, &format!("The Voyage: {won} of {all} stars"), false),
        };
        is_clicked.then_some(Choice::Voyage)
    }

    fn show_menu(&mut self, ui: &mut Ui, unfinished: Option<&str>, shell: &mut Shell) -> Option<Choice> {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 6.0;
        title(ui, TITLE_SIZE);
        let (mut choice, offers_new_game) = (None, self.offers_new_game(unfinished));
        if let Some(game) = unfinished.filter(|_| !self.is_invited) {
            choice = continue_button(ui, game, !offers_new_game);
        }
        choice = self.voyage_button(ui).or(choice);
        ui.separator();
        self.choose(ui, shell);
        choice = self.play_button(ui, offers_new_game).or(choice);
        if let Some(game) = unfinished.filter(|_| self.is_invited) {
            ui.separator();
            choice = choice.or(continue_button(ui, game, false));
        }
        choice
    }

    /// The choices are folded away at first, so that the island has the screen.
    fn show_sheet(
        &mut self,
        ctx: &Context,
        unfinished: Option<&str>,
        scores: &[Score],
        shell: &mut Shell,
    ) -> Option<Choice> {
        widgets::plain_sheet(ctx, "Start", SHEET_SHARE, |ui| {
            let (mut choice, offers_new_game) = (None, self.offers_new_game(unfinished));
            if self.is_unfolded {
                self.is_unfolded = !widgets::title_row(ui, "A new game");
                self.choose(ui, shell);
                best_scores(ui, scores, self.setup);
            } else {
                title(ui, SHEET_TITLE_SIZE);
                ui.add_space(SECTION_GAP);
                if let Some(game) = unfinished {
                    choice = continue_button(ui, game, !offers_new_game);
                    ui.separator();
                }
                choice = self.voyage_button(ui).or(choice);
                self.is_unfolded = self.summary(ui);
            }
            widgets::footer(ui, |ui| self.play_button(ui, offers_new_game)).or(choice)
        })
    }

    /// The choices as one button. Says whether it was pressed.
    fn summary(&self, ui: &mut Ui) -> bool {
        let Setup { game, scenario, seed, difficulty } = self.setup;
        let place = if self.is_daily() { words::DAILY } else { scenario.name() };
        let (button, room) = widgets::bar_title(ui, "Choose the island and the game", false);
        let detail = format!("{} · {difficulty} · seed {seed}", game.title());
        widgets::paint_row_words(ui, room, place, (&detail, theme::MUTED));
        button.clicked()
    }

    fn choose(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.choose_map(ui);
        self.choose_seed(ui, shell);
        self.choose_game(ui);
        self.choose_difficulty(ui);
    }

    fn play_button(&self, ui: &mut Ui, is_default: bool) -> Option<Choice> {
        let button = ui.add_enabled_ui(self.seed.seed().is_some(), |ui| wide_button(ui, "Play", is_default));
        button.inner.then_some(Choice::Play(self.setup))
    }

    fn is_daily(&self) -> bool {
        self.setup.scenario == Scenario::default() && self.setup.seed == platform::today().seed()
    }

    fn show_island(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let is_young = self.island.now() < HASTE_UNTIL;
        let speed = if shell.is_covered() {
            0
        } else if is_young {
            HASTE
        } else {
            1
        };
        for _ in 0..self.pacer.due(ui.time(), (speed * TICKS_PER_SECOND) as f64) {
            self.island.tick();
        }
        self.island.take_events();
        shell.platform.speaker.follow(&self.island, &[]);
        let look = Look {
            still: speed == 0,
            nights: false,
            drag_pans: true,
            home: Home::Land,
            margin: if room::is_compact(ui) { room::covered(ui) } else { COVERED },
            ..shell.settings.look()
        };
        self.scene.show(ui, ui.max_rect(), &self.island, &look);
    }

    fn choose_map(&mut self, ui: &mut Ui) {
        let (today, is_daily) = (platform::today(), self.is_daily());
        ui.label(theme::caption("Free play"));
        ui.columns_const::<2, _>(|columns| {
            let scenarios = Scenario::ALL.iter().map(|&scenario| (Some(scenario), scenario.name()));
            for (index, (scenario, name)) in scenarios.chain([(None, words::DAILY)]).enumerate() {
                let is_chosen = scenario.map_or(is_daily, |scenario| !is_daily && scenario == self.setup.scenario);
                let button = Button::new(name.trim_start_matches("The ")).selected(is_chosen);
                if columns[index % 2].add(button).clicked() {
                    self.setup.scenario = scenario.unwrap_or_default();
                    match scenario {
                        None => self.set_seed(today.seed()),
                        Some(_) if is_daily => self.set_seed(platform::fresh_seed()),
                        Some(_) => {}
                    }
                }
            }
        });
        let daily = format!("The island of {today}: everyone gets the same one today.");
        let blurb = if is_daily { &daily } else { self.setup.scenario.blurb() };
        ui.allocate_ui(vec2(ui.available_width(), BLURB_HEIGHT), |ui| {
            ui.set_min_height(BLURB_HEIGHT);
            ui.label(RichText::new(blurb).small().weak());
        });
    }

    fn set_seed(&mut self, seed: u64) {
        self.setup.seed = seed;
        self.seed = SeedField::new(seed);
    }

    fn choose_seed(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.horizontal(|ui| {
            ui.label(theme::caption("Seed"));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                if ui.add_enabled(self.seed.seed().is_some(), IconButton::new(Icon::Share, "Share")).clicked() {
                    let Setup { game, scenario, seed, difficulty } = self.setup;
                    shell.share(ui, &Link::Steward { game, seed, difficulty, scenario });
                }
                if ui.add(IconButton::new(Icon::Dice, "Another island")).clicked() {
                    self.set_seed(platform::fresh_seed());
                }
                self.seed.show(ui, SEED_WIDTH);
            });
        });
        self.seed.show_complaint(ui);
        self.setup.seed = self.seed.seed().unwrap_or(self.setup.seed);
    }

    fn choose_game(&mut self, ui: &mut Ui) {
        let options = [Ruleset::Peoples, Ruleset::Classic].map(|game| (game, game.title()));
        choice_row(ui, "Game", &mut self.setup.game, &options);
        let blurb = match self.setup.game {
            Ruleset::Peoples => "Shape the land, so that trade makes cities.",
            _ => "Cure each trouble. People do the rest.",
        };
        ui.label(RichText::new(blurb).small().weak());
    }

    fn choose_difficulty(&mut self, ui: &mut Ui) {
        let names: Vec<_> = Difficulty::ALL.iter().map(capitalised).collect();
        let options: Vec<_> = Difficulty::ALL.iter().copied().zip(names.iter().map(String::as_str)).collect();
        choice_row(ui, "Level", &mut self.setup.difficulty, &options);
        let blurb = match self.setup.difficulty {
            Difficulty::Calm => "Forgiving: good for a first game.",
            Difficulty::Normal => "Won by good decisions, in 10 to 15 minutes.",
            _ => "Often lost, and reefs do not snap to their lane.",
        };
        ui.label(RichText::new(blurb).small().weak());
    }
}

fn title(ui: &mut Ui, size: f32) {
    ui.vertical_centered(|ui| {
        ui.label(theme::title("TERRA", size));
        ui.weak("Be the god of a living island.");
    });
}

fn choice_row<T: Copy + PartialEq>(ui: &mut Ui, caption: &str, value: &mut T, options: &[(T, &str)]) {
    ui.horizontal(|ui| {
        ui.label(theme::caption(caption));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| widgets::segmented(ui, value, options));
    });
}

/// A Sandbox has the game's land and people, without its troubles.
fn island(setup: Setup) -> World {
    World::sandbox_under(setup.game, &setup.scenario.land(setup.seed), setup.seed)
}

fn continue_button(ui: &mut Ui, game: &str, is_default: bool) -> Option<Choice> {
    let is_clicked = wide_button(ui, "Continue", is_default);
    ui.vertical_centered(|ui| ui.label(RichText::new(game).small().weak()));
    if is_clicked { Some(Choice::Continue) } else { None }
}

/// It is as tall whether or not it is the default, so that nothing moves when that changes.
pub fn wide_button(ui: &mut Ui, text: &str, is_default: bool) -> bool {
    let column = ui.vertical_centered_justified(|ui| {
        if is_default {
            default_button(ui, text)
        } else {
            ui.add(Button::new(text).min_size(widgets::PRIMARY_BUTTON_SIZE)).clicked()
        }
    });
    column.inner
}

/// Those of the chosen game, at the chosen difficulty.
fn chosen_scores(scores: &[Score], setup: Setup) -> Vec<&Score> {
    let is_chosen = |score: &&Score| score.game == setup.game && score.difficulty == setup.difficulty.name();
    scores.iter().filter(is_chosen).take(SCORES_SHOWN).collect()
}

fn best_scores_panel(ctx: &Context, scores: &[Score], setup: Setup) {
    if !chosen_scores(scores, setup).is_empty() {
        widgets::panel(ctx, "Best scores", Align2::RIGHT_BOTTOM, Vec2::ZERO, |ui| best_scores(ui, scores, setup));
    }
}

fn best_scores(ui: &mut Ui, scores: &[Score], setup: Setup) {
    let scores = chosen_scores(scores, setup);
    if scores.is_empty() {
        return;
    }
    ui.label(theme::caption(&format!("Best scores: {}, {}", setup.game.title(), setup.difficulty)));
    let is_compact = room::is_compact(ui);
    let table = Grid::new("scores").num_columns(if is_compact { 2 } else { 4 });
    table.min_row_height(0.0).spacing(vec2(12.0, 3.0)).show(ui, |ui| {
        for score in scores {
            ui.label(theme::strong(score.points.to_string()).color(if score.won { theme::GOLD } else { theme::MUTED }));
            let result = format!("{} in {}", if score.won { "won" } else { "lost" }, words::clock(score.ticks));
            let facts = [score.map.clone(), format!("seed {}", score.seed), result];
            if is_compact {
                ui.add(Label::new(facts.join(" · ")).wrap()).on_hover_text(&score.date);
            } else {
                facts.iter().for_each(|fact| _ = ui.small(fact).on_hover_text(&score.date));
            }
            ui.end_row();
        }
    });
}
