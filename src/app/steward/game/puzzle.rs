//! A puzzle: its hand is placed while time stands still, and any change goes back to that moment.

use eframe::egui::{Align2, Context, Label, Pos2, RichText, Ui, Vec2};
use terra_world::{Command, Outcome, Tool};

use super::{Flow, Game};
use crate::app::icons::Icon;
use crate::app::scene::Imprint;
use crate::app::steward::preview::Remark;
use crate::app::steward::tool::ToolDetails;
use crate::app::steward::toolbar::{Extra, Order};
use crate::app::steward::{actions, goals, hud, level, voyage};
use crate::app::{hand, room, theme, widgets};

impl Game {
    /// Whether it is a puzzle whose first moment is known.
    pub(super) fn can_rewind(&self) -> bool {
        self.world.is_puzzle() && self.source.is_some()
    }

    /// Goes back to the puzzle's first moment, and places what the player has placed. What no longer fits is in the
    /// hand again.
    pub(super) fn rewind(&mut self) {
        let Some(source) = self.source.as_ref().filter(|_| self.world.is_puzzle()) else { return };
        self.world = source.first.clone();
        self.scene.clear_effects();
        for command in std::mem::take(&mut self.placed) {
            _ = self.place(&command);
        }
        self.world.take_events();
        (self.ending, self.overlay, self.preview) = (None, None, None);
        self.pause();
        self.edits += 1;
    }

    /// Applies a command, and in a puzzle remembers it.
    pub(super) fn place(&mut self, command: &Command) -> Result<(), terra_world::Refusal> {
        let tool = Tool::of(command).filter(|_| self.world.is_puzzle());
        let imprint = tool.and_then(|tool| Imprint::new(&self.world, command, tool.icon(), tool.colour()));
        self.world.apply(command)?;
        if let Some(imprint) = imprint {
            self.placed.push(command.clone());
            self.scene.imprints.push(imprint);
        }
        Ok(())
    }

    pub(super) fn undo(&mut self) {
        self.placed.pop();
        self.rewind();
    }

    pub(super) fn take_back_last(&mut self, tool: Tool) {
        if let Some(index) = self.placed.iter().rposition(|command| Tool::of(command) == Some(tool)) {
            self.placed.remove(index);
            self.rewind();
        }
    }

    /// Takes the power whose badge is at this point back into the hand, and says whether there was one.
    pub(super) fn pick_up(&mut self, point: Pos2) -> bool {
        let Some(index) = self.scene.imprint_at(point).filter(|_| self.tool.is_none()) else { return false };
        let command = self.placed.remove(index);
        self.rewind();
        self.tool = Tool::of(&command);
        self.aim.unpin();
        true
    }

    pub(super) fn run_or_rewind(&mut self) {
        if self.world.now() == 0 {
            (self.flow, self.tool) = (Flow::Running, None);
            self.aim.unpin();
            self.scene.camera.end_errand();
        } else {
            self.rewind();
        }
    }

    /// The buttons that follow the tools.
    pub(super) fn extras(&self) -> Vec<Extra> {
        let extra = |icon, name, key, is_enabled, order| Extra { icon, name, key, is_enabled, order, is_main: false };
        let has_more = self.details.hints_shown < self.world.hints().len();
        let hint = extra(Icon::Lamp, "Hint", Some(actions::HINT), has_more || !self.world.is_puzzle(), Order::Hint);
        let hint = (!self.world.hints().is_empty()).then_some(hint);
        if !self.can_rewind() {
            return Vec::from_iter(hint);
        }
        let undo = extra(Icon::Undo, "Undo", None, !self.placed.is_empty(), Order::Undo);
        let (icon, name) = if self.world.now() == 0 { (Icon::Play, "Run") } else { (Icon::Reset, "Rewind") };
        let run = Extra { is_main: true, ..extra(icon, name, Some(actions::PAUSE), true, Order::RunOrRewind) };
        [Some(undo), hint, Some(run)].into_iter().flatten().collect()
    }

    /// A puzzle shows all of its hints so far; an island one at a time, like a lesson.
    pub(super) fn show_next_hint(&mut self) {
        let hints = self.world.hints();
        if self.world.is_puzzle() {
            self.details.hints_shown = (self.details.hints_shown + 1).min(hints.len());
        } else if let Some(index) = self.details.hints_shown.checked_rem(hints.len()) {
            self.hints.say(hints[index].clone(), &self.world);
            self.details.hints_shown += 1;
        }
        self.edits += 1;
    }

    /// What to do next, or why the run has failed.
    pub(super) fn puzzle_advice(&self, ctx: &Context) -> Option<Remark> {
        let has_more = self.world.hand().iter().any(|held| held.left > 0);
        let text = match (self.world.outcome(), self.world.now()) {
            (Some(Outcome::Lost(_)), _) => return Some((format!("Not solved. {}", self.world.failure()?), theme::BAD)),
            _ if self.tool.is_some() => return None,
            (None, 0) if self.placed.is_empty() => "Pick a power and place it, or Run to see what would happen",
            (None, 0) if has_more => "Place more, or Run. Click a placed power to move it",
            (None, 0) => "Now Run, or click a placed power to move it",
            _ => return None,
        };
        Some((hand::words(ctx, text), theme::GOLD))
    }

    pub(super) fn describe_puzzle(&self, ui: &mut Ui) {
        hud::tighten(ui);
        if let Some(level) = level::built_in(&self.world) {
            ui.label(theme::caption(&voyage::place_in_order(level)));
        }
        ui.label(theme::title(self.world.level_title().unwrap_or_default(), 20.0));
        self.world.level_blurb().into_iter().for_each(|blurb| _ = ui.label(blurb));
        self.lessons_and_hints(ui, usize::MAX);
    }

    /// The last few of them.
    fn lessons_and_hints(&self, ui: &mut Ui, most: usize) {
        let lessons = self.world.lessons().iter().map(|lesson| (&lesson.text, Icon::Help, theme::AQUA));
        let hints =
            self.world.hints().iter().take(self.details.hints_shown).map(|hint| (hint, Icon::Lamp, theme::GOLD));
        let all = Vec::from_iter(lessons.chain(hints));
        for (text, icon, colour) in &all[all.len().saturating_sub(most)..] {
            ui.horizontal_top(|ui| {
                icon.show(ui, 17.0, *colour);
                ui.add(Label::new(RichText::new(&***text).font(theme::regular(13.5)).color(*colour)).wrap());
            });
        }
    }

    /// The compact layout's one card: the goal, the latest hint, and the advice.
    pub(super) fn show_puzzle_card(&self, ctx: &Context) {
        widgets::panel(ctx, "Puzzle", Align2::LEFT_BOTTOM, Vec2::ZERO, |ui| {
            hud::tighten(ui);
            let has_room = room::shape(ctx) == room::Shape::Upright;
            goals::wins(ui, &self.world);
            if has_room {
                goals::further_stars(ui, &self.world);
            }
            if self.world.now() == 0 {
                self.lessons_and_hints(ui, 1);
            }
            let is_worth_its_room = self.world.now() > 0 || has_room && self.details.hints_shown == 0;
            if let Some((text, colour)) = self.puzzle_advice(ctx).filter(|_| is_worth_its_room) {
                ui.colored_label(colour, text);
            }
        });
    }
}
