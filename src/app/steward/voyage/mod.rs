//! The Voyage's screen, on which an island or a puzzle is picked.

mod chart;
mod progress;

use eframe::egui::epaint::MarginF32;
use eframe::egui::{Align, Align2, Context, Key, Label, Layout, Rect, RichText, ScrollArea, Ui, Vec2, vec2};
use terra_world::{BuiltIn, LevelKind, Voyagers, World, listed};

use self::chart::Chart;
use self::progress::MOST_STARS;
pub use self::progress::Progress;
use super::start::wide_button;
use super::{customs_panel, goals, level, stars};
use crate::app::icons::Icon;
use crate::app::scene::{Look, Scene};
use crate::app::shell::Shell;
use crate::app::widgets::{self, IconButton};
use crate::app::{room, theme};
use crate::platform::Link;

const WIDTH: f32 = 280.0;
/// What the panel and the mode bar cover.
const COVERED: MarginF32 = MarginF32 { left: WIDTH + 44.0, right: 10.0, top: 56.0, bottom: 12.0 };
/// What a panel's frame and the window's edges take of its height.
const PANEL_CHROME: f32 = 44.0;
const SHEET_SHARE: f32 = 0.52;
/// A window that is narrower than this, for its height, gets a taller chart.
const TALL: f32 = 0.52;
const PUZZLES_ACROSS: usize = 5;
const LOG_WIDTH: f32 = 520.0;
const KINDS: [(LevelKind, &str); 2] = [(LevelKind::Island, "Islands"), (LevelKind::Puzzle, "Puzzles")];

pub enum Choice {
    Play(&'static BuiltIn),
    Continue,
    Back,
}

pub struct VoyageScreen {
    chosen: &'static BuiltIn,
    /// The chosen level's first moment. A puzzle's is also the picture.
    first: Option<World>,
    scene: Scene,
    chart: Option<Chart>,
    shows_log: bool,
    /// The chosen level is the one that is being played.
    can_continue: bool,
}

/// Such as "Puzzle 3 of 15".
pub fn place_in_order(level: &BuiltIn) -> String {
    let (kind, alike) = (level.level.kind(), Vec::from_iter(BuiltIn::of_kind(level.level.kind())));
    let number = alike.iter().position(|other| other.name == level.name).unwrap_or(0) + 1;
    format!("{} {number} of {}", crate::words::capitalised(kind.name()), alike.len())
}

/// The level of a kind that the player would want next.
pub fn suggestion(progress: &Progress, kind: LevelKind, after: Option<&str>) -> &'static BuiltIn {
    let last_played = after.and_then(BuiltIn::named);
    let first = || BuiltIn::of_kind(kind).next();
    progress.next(kind, after).or(last_played).or_else(first).expect("the Voyage has levels of both kinds")
}

impl VoyageScreen {
    pub fn new(chosen: &'static BuiltIn) -> Self {
        Self {
            chosen,
            first: chosen.level.begin(None).ok(),
            scene: Scene::default(),
            chart: None,
            shows_log: false,
            can_continue: false,
        }
    }

    pub fn chosen(&self) -> &'static BuiltIn {
        self.chosen
    }

    fn choose(&mut self, level: &'static BuiltIn) {
        if level.name != self.chosen.name {
            *self = Self { chart: self.chart.take(), ..Self::new(level) };
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        under_way: Option<&BuiltIn>,
        progress: &Progress,
        shell: &mut Shell,
    ) -> Option<Choice> {
        self.show_picture(ui, progress, shell);
        self.can_continue = under_way.is_some_and(|level| level.name == self.chosen.name);
        let choice = if room::is_compact(ui) {
            widgets::plain_sheet(ui, "The Voyage", SHEET_SHARE, |ui| self.contents(ui, progress, shell))
        } else {
            let height = ui.max_rect().height() - PANEL_CHROME;
            let panel = widgets::panel(ui, "The Voyage", Align2::LEFT_TOP, Vec2::ZERO, |ui| {
                ui.set_width(WIDTH);
                ScrollArea::vertical()
                    .max_height(height)
                    .min_scrolled_height(height)
                    .show(ui, |ui| self.contents(ui, progress, shell))
                    .inner
            });
            panel.inner
        };
        if let Some(people) = progress.voyagers().filter(|_| self.shows_log) {
            self.shows_log = show_log(ui, people);
            return None;
        }
        choice.or_else(|| (!shell.is_covered() && widgets::take_press(ui, Key::Escape)).then_some(Choice::Back))
    }

    fn show_picture(&mut self, ui: &mut Ui, progress: &Progress, shell: &mut Shell) {
        let margin = if room::is_compact(ui) { room::covered(ui) } else { COVERED };
        match &self.first {
            Some(world) if world.is_puzzle() => {
                let home = level::home(world);
                let look = Look { still: true, steerable: false, home, margin, ..shell.settings.look() };
                self.scene.show(ui, ui.max_rect(), world, &look);
            }
            _ => {
                let is_tall = room::shape(ui) == room::Shape::Upright && ui.max_rect().aspect_ratio() < TALL;
                self.chart.take_if(|chart| chart.is_tall != is_tall);
                let chart = self.chart.get_or_insert_with(|| Chart::new(is_tall));
                if let Some(island) = chart.show(ui, margin, self.chosen, progress, shell) {
                    self.choose(island);
                }
            }
        }
    }

    fn contents(&mut self, ui: &mut Ui, progress: &Progress, shell: &mut Shell) -> Option<Choice> {
        let goes_back = self.heading(ui, progress);
        if self.chosen.level.kind() == LevelKind::Puzzle && !room::is_compact(ui) {
            self.puzzle_grid(ui, progress);
        }
        ui.separator();
        self.card(ui, progress, shell);
        if self.chosen.level.kind() == LevelKind::Puzzle && room::is_compact(ui) {
            self.puzzle_grid(ui, progress);
        }
        if let Some(people) = progress.voyagers().filter(|_| self.chosen.level.kind() == LevelKind::Island) {
            self.shows_log |= people_row(ui, people);
        }
        let choice = widgets::footer(ui, |ui| self.play_button(ui, progress));
        if goes_back { Some(Choice::Back) } else { choice }
    }

    /// Says whether the way back was taken.
    fn heading(&mut self, ui: &mut Ui, progress: &Progress) -> bool {
        let mut kind = self.chosen.level.kind();
        let mut tabs = |ui: &mut Ui| {
            widgets::segmented(ui, &mut kind, &KINDS);
            let (won, all) = progress.total();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(theme::strong(format!("{won} of {all}")));
                Icon::Star.show(ui, 16.0, theme::GOLD);
            });
        };
        let goes_back = if room::is_compact(ui) {
            widgets::closable_row(ui, "Start screen", tabs)
        } else {
            let title = |ui: &mut Ui| _ = ui.label(theme::title("The Voyage", 28.0));
            let is_closed = widgets::closable_row(ui, "Start screen", title);
            ui.horizontal(&mut tabs);
            is_closed
        };
        if kind != self.chosen.level.kind() {
            self.choose(suggestion(progress, kind, None));
        }
        goes_back
    }

    fn puzzle_grid(&mut self, ui: &mut Ui, progress: &Progress) {
        let puzzles = Vec::from_iter(BuiltIn::of_kind(LevelKind::Puzzle));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            widgets::grid(ui, puzzles.len(), PUZZLES_ACROSS, |ui, index| {
                let (puzzle, won) = (puzzles[index], progress.stars(puzzles[index]));
                let is_chosen = puzzle.name == self.chosen.name;
                let name = format!("{}: {}", puzzle.level.title(), stars::in_words(won, MOST_STARS));
                let tint = Some(if is_chosen { theme::GOLD } else { theme::MUTED.gamma_multiply(0.5) });
                let tile = widgets::row_button(ui, vec2(ui.available_width(), theme::FINGER), &name, tint);
                let (inner, colour) = (tile.rect.shrink(4.0), if is_chosen { theme::GOLD } else { theme::TEXT });
                widgets::paint_line(ui, inner, Align2::CENTER_TOP, &(index + 1).to_string(), theme::bold(15.0), colour);
                let row = Rect::from_center_size(inner.center_bottom() - vec2(0.0, 7.0), vec2(36.0, 12.0));
                stars::paint(ui.painter(), row, won, MOST_STARS);
                if tile.on_hover_text(puzzle.level.title()).clicked() {
                    self.choose(puzzle);
                }
            });
        });
    }

    fn card(&self, ui: &mut Ui, progress: &Progress, shell: &mut Shell) {
        let level = &self.chosen.level;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add(IconButton::new(Icon::Share, "Share")).clicked() {
                    shell.share(ui, &Link::Voyage { level: self.chosen.name });
                }
                stars::show(ui, 16.0, progress.stars(self.chosen), MOST_STARS);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(theme::title(level.title(), 20.0)).truncate());
                });
            });
        });
        ui.label(level.blurb());
        if let Some(world) = &self.first {
            goals::statement(ui, world);
        }
    }

    fn play_button(&self, ui: &mut Ui, progress: &Progress) -> Option<Choice> {
        if self.can_continue {
            let goes_on = widgets::default_button(ui, "Continue").then_some(Choice::Continue);
            return ui.button("Start again").clicked().then_some(Choice::Play(self.chosen)).or(goes_on);
        }
        if !progress.is_open(self.chosen) {
            let titles = Vec::from_iter(progress::openers(self.chosen).map(|opener| opener.level.title()));
            let why = RichText::new(format!("Win {} to sail here.", listed(&titles, "or"))).color(theme::GOLD);
            ui.add(Label::new(why).wrap());
            return None;
        }
        wide_button(ui, if self.chosen.level.kind() == LevelKind::Island { "Set sail" } else { "Solve it" }, true)
            .then_some(Choice::Play(self.chosen))
    }
}

/// Says whether it was clicked.
fn people_row(ui: &mut Ui, people: &Voyagers) -> bool {
    let title = format!("The {}", people.name);
    let row =
        widgets::row_button(ui, vec2(ui.available_width(), theme::FINGER), &format!("{title}: their story"), None);
    let (flag, words) = row.rect.shrink2(vec2(8.0, 4.0)).split_left_right_at_x(row.rect.left() + 38.0);
    let cloth = Align2::LEFT_CENTER.align_size_within_rect(vec2(22.0, 28.0), flag);
    crate::app::emblems::paint_banner(ui.painter(), cloth, people.banner);
    widgets::paint_row_words(ui, words, &title, ("sail with you. Read their story", theme::MUTED));
    row.clicked()
}

/// Says whether it stays open.
fn show_log(ctx: &Context, people: &Voyagers) -> bool {
    let dialog = widgets::modal(ctx, &format!("The {}", people.name), LOG_WIDTH, |ui| {
        for chapter in &people.story {
            ui.horizontal(|ui| {
                customs_panel::banner(ui, people.banner);
                ui.label(theme::strong(&*chapter.title));
            });
            ui.label(RichText::new(&*chapter.text).font(theme::serif(14.5)));
        }
        widgets::footer(ui, |ui| widgets::default_button(ui, "Close"))
    });
    !dialog.inner && !dialog.should_close()
}
