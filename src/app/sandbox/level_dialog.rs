//! The dialog that makes a level of the world: to try at once, to save, or to pass on as a link.

use eframe::egui::{Context, DragValue, RichText, Ui};
use terra_world::{Draft, Goal, LevelKind, Ruleset, TICKS_PER_SECOND, Tool, World};

use super::form::{self, Outcome};
use super::goal_editor;
use crate::app::editor::{Save, Task, Waiting};
use crate::app::shell::{Delivery, Shell};
use crate::app::steward::tool::ToolDetails;
use crate::app::{theme, widgets};
use crate::launch::Mode;
use crate::platform::{File, Filter, Link};
use crate::words::capitalised;

const WIDTH: f32 = 640.0;
const MOST_GOALS: usize = 6;
const MOST_CHARACTERS: usize = 200;
const PUZZLE_TICKS: u64 = 12 * TICKS_PER_SECOND;
const ISLAND_TICKS: u64 = 20 * 60 * TICKS_PER_SECOND;
const LEVELS: Filter = Filter { name: "Terra level", extensions: &["toml"] };
const KINDS: [(LevelKind, &str); 2] = [(LevelKind::Island, "Island"), (LevelKind::Puzzle, "Puzzle")];

#[derive(Clone, Copy)]
enum Use {
    Save,
    Try,
    Share,
}

#[derive(Default)]
pub struct LevelDialog {
    /// The level's text is being written, which may need the relief.
    writing: Option<Task<(Use, Result<String, String>)>>,
    /// Why the last one was not, and of which draft that was.
    complaint: Option<(String, Draft)>,
}

pub fn first_draft(world: &World, title: &str) -> Draft {
    Draft {
        title: title.into(),
        hints: vec![String::new()],
        game: world.ruleset(),
        time_limit: Some(ISLAND_TICKS),
        ..Draft::default()
    }
}

impl LevelDialog {
    pub fn show(&mut self, ctx: &Context, draft: &mut Draft, world: &World, shell: &mut Shell) -> Outcome<()> {
        self.complaint.take_if(|(_, about)| about != draft);
        let dialog = widgets::modal(ctx, "Make a level", WIDTH, |ui| {
            form::note(ui, "It starts from the world as it is now: its land, settlements, troubles and sea life.");
            terms(ui, draft);
            ui.separator();
            goals(ui, draft, world);
            ui.separator();
            if let Some((complaint, _)) = &self.complaint {
                ui.label(RichText::new(complaint).color(theme::BAD)).scroll_to_me(None);
            }
            widgets::footer(ui, buttons)
        });
        match Outcome::of(dialog) {
            Outcome::Cancelled if self.writing.is_none() => return Outcome::Cancelled,
            Outcome::Done(purpose) => {
                let (world, draft) = (world.clone(), draft.clone());
                let write = move || (purpose, world.level_text(&draft).map_err(|why| format!("{}.", capitalised(why))));
                self.writing = Some(Task::once(ctx, "Writing the level", write));
            }
            _ => {}
        }
        match Task::wait(&mut self.writing, ctx) {
            Waiting::Done((purpose, Ok(text))) => return self.deliver(ctx, purpose, text, draft, shell),
            Waiting::Done((_, Err(why))) => self.complaint = Some((why, draft.clone())),
            Waiting::Working | Waiting::Cancelled => {}
        }
        Outcome::Open
    }

    fn deliver(&mut self, ctx: &Context, purpose: Use, text: String, draft: &Draft, shell: &mut Shell) -> Outcome<()> {
        let name = format!("{}.toml", draft.title.trim());
        match purpose {
            Use::Save => shell.save(Save::new(name, LEVELS, move || text.clone().into_bytes())),
            Use::Try => shell.send(Mode::Steward, Delivery::Level(File { name, bytes: text.into_bytes(), path: None })),
            Use::Share => {
                shell.share(ctx, &Link::Level { text });
                return Outcome::Open;
            }
        }
        Outcome::Done(())
    }
}

fn buttons(ui: &mut Ui) -> Outcome<Use> {
    let uses = [
        (ui.add(widgets::primary_button("Save")), Use::Save),
        (ui.button("Try it"), Use::Try),
        (ui.button("Copy a link"), Use::Share),
    ];
    match (uses.into_iter().find(|(button, _)| button.clicked()), ui.button("Close").clicked()) {
        (Some((_, purpose)), _) => Outcome::Done(purpose),
        (None, true) => Outcome::Cancelled,
        (None, false) => Outcome::Open,
    }
}

fn text_row(ui: &mut Ui, name: &str, text: &mut String, example: &str) {
    form::row(ui, name, |ui| {
        let field = widgets::text_field(text).char_limit(MOST_CHARACTERS).hint_text(example);
        ui.add(field.desired_width(f32::INFINITY).min_size(ui.spacing().interact_size)).accessible_name(name);
    });
}

fn terms(ui: &mut Ui, draft: &mut Draft) {
    text_row(ui, "Title", &mut draft.title, "");
    text_row(ui, "Blurb", &mut draft.blurb, "A sentence on how it plays");
    draft.hints.resize(1, String::new());
    text_row(ui, "Hint", &mut draft.hints[0], "Shown on request");
    let mut kind = if draft.hand.is_empty() { LevelKind::Island } else { LevelKind::Puzzle };
    if form::row(ui, "Kind", |ui| widgets::segmented(ui, &mut kind, &KINDS)).changed() {
        turn_into(kind, draft);
    }
    let games = [Ruleset::Peoples, Ruleset::Classic].map(|game| (game, game.title()));
    form::row(ui, "Game", |ui| widgets::segmented(ui, &mut draft.game, &games));
    let limit = draft.time_limit.get_or_insert(ISLAND_TICKS);
    form::row(ui, if kind == LevelKind::Island { "Time limit" } else { "It runs for" }, |ui| {
        goal_editor::time(ui, "Time", limit)
    });
    ui.label(theme::caption(if kind == LevelKind::Island {
        "Allowed powers"
    } else {
        "The hand, placed while time stands still"
    }));
    ui.horizontal_wrapped(|ui| {
        for (tool, count) in &mut draft.hand {
            let field = DragValue::new(count).range(0..=99).prefix(format!("{} × ", tool.title()));
            ui.add(field.speed(0.05)).accessible_name(tool.title());
        }
        if kind == LevelKind::Island {
            Tool::ALL.iter().for_each(|&tool| allow(ui, tool, &mut draft.powers));
        }
    });
    if kind == LevelKind::Island {
        ui.horizontal_wrapped(|ui| {
            ui.checkbox(&mut draft.settlers, "Settlers come");
            ui.checkbox(&mut draft.random_waves, "Troubles come by chance");
        });
    }
}

fn allow(ui: &mut Ui, tool: Tool, powers: &mut Vec<Tool>) {
    let mut is_allowed = powers.contains(&tool);
    if ui.checkbox(&mut is_allowed, tool.title()).changed() {
        powers.retain(|&other| other != tool);
        powers.extend(is_allowed.then_some(tool));
        powers.sort();
    }
}

/// A goal that is still the usual one of the other kind gives way to this kind's.
fn turn_into(kind: LevelKind, draft: &mut Draft) {
    let (hand, ticks, [old, new]) = match kind {
        LevelKind::Island => (Vec::new(), ISLAND_TICKS, [Goal::Calm {}, Goal::Siege {}]),
        LevelKind::Puzzle => {
            let hand = Tool::ALL.iter().map(|&tool| (tool, u32::from(tool == Tool::Tsunami)));
            (hand.collect(), PUZZLE_TICKS, [Goal::Siege {}, Goal::Calm {}])
        }
    };
    (draft.hand, draft.time_limit) = (hand, Some(ticks));
    if draft.goals == [old] {
        draft.goals = vec![new];
    }
}

fn goals(ui: &mut Ui, draft: &mut Draft, world: &World) {
    ui.label(theme::caption("To win, all of these"));
    goal_editor::show(ui, "goal", &mut draft.goals, (1..=MOST_GOALS, Goal::Calm {}), world, draft.game);
    ui.label(theme::caption("A further star for each of these"));
    goal_editor::show(ui, "star", &mut draft.stars, (0..=2, Goal::NoRuin { name: None }), world, draft.game);
}
