//! The screens on which a game is picked, and the ways from a game back to them.

use eframe::egui::{Context, Ui};
use terra_world::{BuiltIn, LevelKind, Scenario};

use super::game::Exit;
use super::start::{Choice, Setup, StartScreen};
use super::voyage::{self, VoyageScreen};
use super::{Opening, Steward, level, words};
use crate::app::editor::{draft_list, has_got_focus};
use crate::app::shell::{Screen, Shell};
use crate::launch::Mode;
use crate::platform;

/// A screen that hides the game.
pub enum Menu {
    Start(Box<StartScreen>),
    Voyage(Box<VoyageScreen>),
}

impl Steward {
    pub(super) fn show_menu(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.refresh(ui, shell);
        match self.menu {
            Some(Menu::Start(_)) => self.show_start_screen(ui, shell),
            _ => self.show_voyage(ui, shell),
        }
    }

    fn open_menu(&mut self, menu: Menu) {
        self.leave();
        self.menu = Some(menu);
        self.is_stale = true;
    }

    pub(super) fn open_start_screen(&mut self, screen: StartScreen) {
        self.open_menu(Menu::Start(Box::new(screen)));
    }

    pub(super) fn open_voyage(&mut self, chosen: &'static BuiltIn) {
        self.open_menu(Menu::Voyage(Box::new(VoyageScreen::new(chosen))));
    }

    /// Takes in what other windows have stored.
    fn refresh(&mut self, ctx: &Context, shell: &Shell) {
        if std::mem::take(&mut self.is_stale) || has_got_focus(ctx) {
            self.record.reread(&shell.platform);
            self.progress.reread(&shell.platform);
            let stored = draft_list::unsaved(&shell.platform.store);
            self.stored_game = stored.into_iter().find(|entry| entry.mode == Mode::Steward);
        }
    }

    fn show_voyage(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let under_way = self.unfinished().filter(|_| self.game.as_ref().is_some_and(|game| game.has_begun()));
        let under_way = under_way.and_then(level::built_in);
        let Some(Menu::Voyage(screen)) = &mut self.menu else { return };
        match screen.show(ui, under_way, &self.progress, shell) {
            Some(voyage::Choice::Play(level)) => self.start_level(level, false, shell),
            Some(voyage::Choice::Continue) => self.menu = None,
            Some(voyage::Choice::Back) => self.open_start_screen(StartScreen::new(self.usual_setup(shell), false)),
            None => return,
        }
        ui.request_repaint();
    }

    fn next_island(&self) -> &'static BuiltIn {
        voyage::suggestion(&self.progress, LevelKind::Island, None)
    }

    fn usual_setup(&self, shell: &Shell) -> Setup {
        let (game, difficulty) = (shell.launch.ruleset(), self.record.difficulty());
        Setup { game, scenario: Scenario::default(), seed: platform::fresh_seed(), difficulty }
    }

    fn show_start_screen(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let own = self.unfinished().map(|world| format!("{} · {}", words::map_name(world), words::progress(world)));
        let stored =
            self.stored_game.as_ref().map(|entry| format!("{} · {}", entry.header.title, entry.header.summary));
        let has_own = own.is_some();
        let Some(Menu::Start(screen)) = &mut self.menu else { return };
        match screen.show(ui, own.or(stored).as_deref(), self.record.scores(), &self.progress, shell) {
            Some(Choice::FirstIsland) => self.start_level(self.next_island(), true, shell),
            Some(Choice::Voyage) => {
                self.open_voyage(self.next_island());
                ui.request_repaint();
            }
            Some(Choice::Play(setup)) => self.start(setup, shell),
            Some(Choice::Continue) if has_own => {
                self.menu = None;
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

    pub(super) fn take_exit(&mut self, exit: Exit, shell: &mut Shell) {
        let Some(world) = self.world() else { return };
        if level::is_level(world) && !matches!(exit, Exit::Save) {
            return self.leave_level(exit, level::built_in(world), shell);
        }
        let (scenario, difficulty) = (world.scenario().unwrap_or_default(), world.difficulty().unwrap_or_default());
        let fresh = Setup { game: world.ruleset(), scenario, difficulty, seed: platform::fresh_seed() };
        match exit {
            Exit::StartScreen => self.open_start_screen(StartScreen::new(fresh, false)),
            Exit::NewIsland | Exit::Onward => self.start(fresh, shell),
            Exit::SameIsland => self.start(Setup { seed: world.seed(), ..fresh }, shell),
            Exit::Save => self.save_work(shell),
        }
    }

    fn leave_level(&mut self, exit: Exit, built_in: Option<&'static BuiltIn>, shell: &mut Shell) {
        match (exit, built_in, self.game.as_ref().and_then(|game| game.source())) {
            (Exit::SameIsland, Some(level), _) => self.start_level(level, false, shell),
            (Exit::SameIsland, _, Some(source)) => {
                self.offer(Opening { needs_briefing: false, ..source.clone().into() }, shell);
            }
            (Exit::Onward, Some(level), _) => match self.progress.next(level.level.kind(), Some(level.name)) {
                Some(next) if level.level.kind() == LevelKind::Puzzle => self.start_level(next, false, shell),
                next => self.open_voyage(next.unwrap_or(level)),
            },
            (_, Some(level), _) => self.open_voyage(level),
            (_, None, _) => self.open_start_screen(StartScreen::new(self.usual_setup(shell), false)),
        }
    }
}
