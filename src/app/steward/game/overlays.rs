//! What interrupts a game: its lessons, its menu and its end.

use eframe::egui::Context;
use terra_world::{Outcome, Ruleset};

use super::{Exit, Flow, Game, Overlay};
use crate::app::shell::Shell;
use crate::app::steward::dialogs::{self, MenuChoice};
use crate::app::steward::ending::{self, Ending};
use crate::app::steward::lessons::{Closed, Lesson};
use crate::app::steward::record::Record;
use crate::app::steward::threats::Threat;
use crate::app::steward::tool::ToolDetails;
use crate::app::steward::toolbar::Order;
use crate::app::steward::voyage::Progress;
use crate::app::steward::{level, level_dialogs};
use crate::platform;

impl Game {
    pub(super) fn show_overlay(&mut self, ctx: &Context, threats: &[Threat], shell: &mut Shell) -> Option<Exit> {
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

    pub(super) fn teach(&mut self, threats: &[Threat], record: &mut Record, shell: &Shell) {
        if self.world.is_puzzle() {
            return;
        }
        self.hints.follow_level(&self.world);
        let mut lessons = threats.iter().filter_map(|threat| threat.lesson);
        // The Voyage teaches in its own words, and free play need not say the same again.
        if level::built_in(&self.world).is_some() {
            return lessons.for_each(|lesson| _ = record.learn(lesson.id(), &shell.platform));
        }
        if self.overlay.is_none()
            && let Some(lesson) = lessons.find(|&lesson| record.learn(lesson.id(), &shell.platform))
        {
            self.open_primer(&[lesson]);
        }
        if self.world.ruleset() == Ruleset::Peoples {
            self.hints.follow(&self.world, record, &shell.platform);
        }
    }

    pub(super) fn notice_ending(
        &mut self,
        ctx: &Context,
        record: &mut Record,
        progress: &mut Progress,
        shell: &mut Shell,
    ) {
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
