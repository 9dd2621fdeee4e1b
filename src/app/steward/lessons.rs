//! The tutorial, and the lesson that each new threat gets once.

use eframe::egui::{Align, Align2, Color32, Context, Label, Layout, RichText, Sense, StrokeKind, Ui, Vec2, pos2, vec2};
use terra_world::{BALANCE, Crisis, Ruleset, Tier, Tool};

use super::demo::Demo;
use super::hud::tier_icon;
use super::tool::{ToolDetails, casting};
use super::words::{self, capitalised};
use super::{actions, trade_lesson};
use crate::app::icons::Icon;
use crate::app::keys::Action;
use crate::app::scene::emblem;
use crate::app::shell::Shell;
use crate::app::widgets::{self, closed_by_escape, default_button, side_by_side};
use crate::app::{hand, room, theme};

const WIDTH: f32 = 790.0;
const NARROW_WIDTH: f32 = 400.0;
const TAP_TWICE: &str = "Tap twice: once on the map to aim, and again on the same place to cast.";
const SYMBOL: f32 = 28.0;
/// Narrower columns go one under the other.
const LEAST_COLUMN: f32 = 195.0;
/// In the compact layout, a picture takes at most this share of the window's height.
const PICTURE_SHARE: f32 = 0.27;
/// A picture that has its words beside it.
const SMALL_PICTURE: Vec2 = vec2(112.0, 84.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lesson {
    Pairings,
    Goal,
    Drought,
    Famine,
    Plague,
    Glider,
    Gun,
    Trade,
}

/// The pages that a first game opens with.
pub fn tutorial(game: Ruleset) -> &'static [Lesson] {
    &help(game)[..2]
}

pub fn help(game: Ruleset) -> &'static [Lesson] {
    match game {
        Ruleset::Peoples => &[Lesson::Trade, Lesson::Pairings, Lesson::Glider, Lesson::Gun],
        _ => &[Lesson::Pairings, Lesson::Goal, Lesson::Glider, Lesson::Gun],
    }
}

impl Lesson {
    /// Its name in the player's record. Never change one.
    pub fn id(self) -> &'static str {
        ["pairings", "goal", "drought", "famine", "plague", "glider", "gun", "trade"][self as usize]
    }

    fn title(self) -> &'static str {
        match self {
            Self::Pairings => "Three troubles, three powers",
            Self::Goal => "Grow five cities, and hold them",
            Self::Trade => "The land decides",
            Self::Drought => "Drought!",
            Self::Famine => "Famine!",
            Self::Plague => "Plague!",
            Self::Glider => "A glider brings a storm",
            Self::Gun => "A gun fires glider after glider",
        }
    }

    fn crisis(self) -> Option<Crisis> {
        match self {
            Self::Drought => Some(Crisis::Drought),
            Self::Famine => Some(Crisis::Famine),
            Self::Plague => Some(Crisis::Plague),
            Self::Pairings | Self::Goal | Self::Glider | Self::Gun | Self::Trade => None,
        }
    }

    fn demos(self) -> Vec<Demo> {
        match self {
            Self::Pairings => Crisis::ALL.iter().copied().map(Demo::cure).collect(),
            Self::Glider => vec![Demo::landfall(), Demo::reef()],
            Self::Gun => vec![Demo::eater()],
            Self::Goal | Self::Trade | Self::Drought | Self::Famine | Self::Plague => {
                self.crisis().map(Demo::cure).into_iter().collect()
            }
        }
    }
}

pub enum Closed {
    Done,
    /// The player wants to be taken to the threat that the lesson is about.
    ShowMe(Lesson),
}

/// One or more lessons, a page each.
pub struct Primer {
    game: Ruleset,
    pages: Vec<Lesson>,
    page: usize,
    demos: Vec<Demo>,
}

impl Primer {
    pub fn new(game: Ruleset, pages: &[Lesson]) -> Self {
        Self { game, pages: pages.to_vec(), page: 0, demos: pages[0].demos() }
    }

    pub fn show(&mut self, ctx: &Context, shell: &Shell) -> Option<Closed> {
        let lesson = self.pages[self.page];
        let width = if lesson.crisis().is_some() { NARROW_WIDTH } else { WIDTH };
        let dialog = widgets::modal(ctx, lesson.title(), width, |ui| {
            page(ui, self.game, lesson, &mut self.demos, shell);
            ui.add_space(if room::is_compact(ui) { 0.0 } else { SYMBOL / 3.0 });
            widgets::footer(ui, |ui| ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.buttons(ui)).inner)
        });
        // A click outside does not close it: a lesson may open under a player who is busy clicking.
        let escaped = closed_by_escape(&dialog);
        dialog.inner.or(escaped.then_some(Closed::Done))
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<Closed> {
        if let [lesson] = self.pages[..] {
            let show_me = default_button(ui, "Show me");
            return ui.button("Got it").clicked().then_some(Closed::Done).or(show_me.then_some(Closed::ShowMe(lesson)));
        }
        let is_last = self.page + 1 == self.pages.len();
        let onward = default_button(ui, if is_last { "Begin" } else { "Next" });
        let skipped = !is_last && ui.button("Skip").clicked();
        if self.page > 0 && ui.button("Back").clicked() {
            self.turn_to(self.page - 1);
        } else if onward && !is_last {
            self.turn_to(self.page + 1);
        }
        ui.weak(format!("{} of {}", self.page + 1, self.pages.len()));
        (skipped || onward && is_last).then_some(Closed::Done)
    }

    fn turn_to(&mut self, page: usize) {
        (self.page, self.demos) = (page, self.pages[page].demos());
    }
}

fn page(ui: &mut Ui, game: Ruleset, lesson: Lesson, demos: &mut [Demo], shell: &Shell) {
    let mut picture = |ui: &mut Ui, index: usize, height: f32| {
        let height = if room::is_compact(ui) { height.min(PICTURE_SHARE * ui.content_rect().height()) } else { height };
        demos[index].show(ui, vec2(ui.available_width(), height), &shell.settings);
    };
    match (lesson, lesson.crisis()) {
        (_, Some(crisis)) => {
            picture(ui, 0, 270.0);
            cure(ui, game, crisis, Some(aiming_advice(crisis)), shell);
            if hand::is_finger(ui) {
                ui.colored_label(theme::GOLD, TAP_TWICE);
            }
        }
        (Lesson::Pairings, _) => {
            if hand::is_finger(ui) {
                ui.label("Pick a power, and cover the trouble with it. Each cures one thing, and has a price.");
                ui.colored_label(theme::GOLD, TAP_TWICE);
            } else {
                ui.label("Pick a power, by its button or its number key, and aim it to cover the trouble. Each cures one thing, and has a price.");
            }
            let has_columns = widgets::has_room_for_columns(ui, Crisis::ALL.len(), LEAST_COLUMN);
            side_by_side(ui, Crisis::ALL.len(), LEAST_COLUMN, |ui, index| {
                let crisis = Crisis::ALL[index];
                if has_columns {
                    picture(ui, index, 186.0);
                    return cure(ui, game, crisis, None, shell);
                }
                ui.horizontal_top(|ui| {
                    ui.allocate_ui(SMALL_PICTURE, |ui| picture(ui, index, SMALL_PICTURE.y));
                    ui.vertical(|ui| cure(ui, game, crisis, None, shell));
                });
            });
        }
        (Lesson::Glider, _) => side_by_side(ui, 2, LEAST_COLUMN, |ui, index| {
            let glider = (Icon::Glider, "Glider", theme::STORM);
            picture(ui, index, 246.0);
            if index == 0 {
                heading(ui, [glider, (Icon::Storm, "Storm", theme::BAD)], "brings a", None);
                ui.label("These five cells sail straight down the marked lane. Where they land, a storm (a flood, an upheaval or an uplift) tears up the coast.");
            } else {
                answer(ui, glider, Tool::Reef, shell);
                let aim = match hand::is_finger(ui) {
                    true => "Tap the lane ahead of the glider, and tap again if the reef is green.",
                    false => "Point at the lane, ahead of the glider, and click when the reef turns green.",
                };
                ui.label(format!("{aim} The glider breaks on it, and both are gone."));
            }
        }),
        (Lesson::Gun, _) => {
            picture(ui, 0, 330.0);
            answer(ui, (Icon::Gun, "Glider gun", theme::STORM), Tool::Eater, shell);
            ui.label(
                "A gun cannot be destroyed, and a reef stops only one shot. One eater on its lane swallows them all.",
            );
        }
        (Lesson::Trade, _) => {
            trade_lesson::page(ui);
            keys(ui, &[(actions::NEXT_SITE, "next site")], shell);
        }
        _ => goal(ui, shell),
    }
}

fn aiming_advice(crisis: Crisis) -> &'static str {
    match crisis {
        Crisis::Drought => "Drought spreads fast. Get all of it inside the ring, and as few harbours as you can.",
        Crisis::Famine => "Cover all of the famine with lava, and keep the crater off your people.",
        _ => "Plague leaps between settlements. Line a beam up with every sick one.",
    }
}

fn cure(ui: &mut Ui, game: Ruleset, crisis: Crisis, advice: Option<&str>, shell: &Shell) {
    let Some(tool) = casting(crisis.cure()) else { return };
    let (icon, colour) = emblem(crisis);
    answer(ui, (icon, &capitalised(crisis.name()), colour), tool, shell);
    if let Some(advice) = advice {
        ui.label(advice);
    }
    ui.label(RichText::new(tool.side_effect(game)).small().weak());
}

type Symbol<'a> = (Icon, &'a str, Color32);

fn answer(ui: &mut Ui, threat: Symbol<'_>, tool: Tool, shell: &Shell) {
    heading(ui, [threat, (tool.icon(), tool.title(), theme::GOLD)], "→", Some(shell.key_name(tool.action())));
}

/// Two things in icons and words, and what joins them.
fn heading(ui: &mut Ui, symbols: [Symbol<'_>; 2], joint: &str, key: Option<&str>) {
    let (key, is_compact) = (key.filter(|_| !hand::is_finger(ui)), room::is_compact(ui));
    text_row(ui, |ui| {
        ui.spacing_mut().item_spacing.x = if is_compact { 2.0 } else { 4.0 };
        for (index, (icon, name, colour)) in symbols.into_iter().enumerate() {
            if index > 0 {
                ui.weak(joint);
            }
            icon.show(ui, if is_compact { 18.0 } else { SYMBOL * 0.8 }, colour);
            ui.label(theme::strong(name).color(colour));
        }
        key.into_iter().for_each(|key| key_cap(ui, key));
    });
}

/// A row that wraps, and is no higher than in the wide layout, since nothing in it is pressed.
fn text_row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = if room::is_compact(ui) { 22.0 } else { SYMBOL };
        ui.horizontal_wrapped(contents);
    });
}

fn key_cap(ui: &mut Ui, key: &str) {
    let text = ui.painter().layout_no_wrap(key.into(), theme::bold(11.5), theme::TEXT);
    let (rect, _) = ui.allocate_exact_size(text.size() + vec2(11.0, 4.0), Sense::hover());
    ui.painter().rect(rect, 4, theme::HOVERED, theme::HAIRLINE, StrokeKind::Inside);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, theme::TEXT);
}

fn goal(ui: &mut Ui, shell: &Shell) {
    ui.columns_const::<4, _>(|columns| {
        for (ui, tier) in columns.iter_mut().zip(Tier::ALL) {
            ui.vertical_centered(|ui| {
                let colour = if tier == Tier::City { theme::GOLD } else { theme::TEXT };
                let side = if room::is_compact(ui) { 1.5 * SYMBOL } else { 2.5 * SYMBOL };
                let symbol = tier_icon(tier).show(ui, side, colour).rect;
                ui.label(theme::strong(capitalised(tier.name())).color(colour));
                if tier != Tier::City {
                    let between = pos2(ui.max_rect().right(), symbol.center().y);
                    ui.painter().text(between, Align2::CENTER_CENTER, "→", theme::regular(SYMBOL), theme::MUTED);
                }
            });
        }
    });
    ui.separator();
    let siege = format!("Five cities bring a siege. Hold them for {} to win.", words::clock(BALANCE.steward.finale));
    let corner = if room::is_compact(ui) { "bottom" } else { "bottom left" };
    let troubles =
        hand::words(ui, &format!("Every trouble is listed at the {corner}. Click one to pick up its answer."));
    let facts = [
        (Icon::Food, theme::GOOD, "People settle and grow by themselves, while there is food to spare."),
        (Icon::Energy, theme::GOLD, "Powers cost energy, which refills slowly. Make each one count."),
        (Icon::Warning, theme::DROUGHT, &troubles),
        (Icon::Shield, theme::AQUA, &siege),
    ];
    facts.into_iter().for_each(|(icon, colour, text)| fact(ui, icon, colour, text));
    keys(ui, &[], shell);
}

pub fn fact(ui: &mut Ui, icon: Icon, colour: Color32, text: &str) {
    ui.horizontal(|ui| {
        icon.show(ui, SYMBOL * 0.8, colour);
        ui.add(Label::new(text).wrap());
    });
}

fn keys(ui: &mut Ui, more: &[(Action, &str)], shell: &Shell) {
    ui.separator();
    if hand::is_finger(ui) {
        ui.weak("Drag to move the map, and pinch to zoom. Tap a place to hear of it, or hold a button to learn what it does.");
        return;
    }
    let keys = [
        (actions::PAUSE, "pause and aim"),
        (actions::SPEED, "faster"),
        (actions::NEXT_THREAT, "next threat"),
        (actions::CAST, "use the tool"),
        (actions::HELP, "this help"),
    ];
    text_row(ui, |ui| {
        for &(action, meaning) in keys.iter().chain(more) {
            key_cap(ui, shell.key_name(action));
            ui.add(Label::new(RichText::new(meaning).small().weak()).extend());
            ui.add_space(SYMBOL / 3.0);
        }
    });
}
