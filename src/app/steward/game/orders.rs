//! What the player's keys, buttons and clicks do to a game.

use eframe::egui::{Context, Key, Ui};
use terra_world::{Cell, Command, Tool};

use super::{Flow, Game, Overlay, covered, give_keys_back};
use crate::app::editor::Shortcut;
use crate::app::shell::Shell;
use crate::app::steward::preview::Preview;
use crate::app::steward::threats::Threat;
use crate::app::steward::tool::ToolDetails;
use crate::app::steward::toolbar::{self, Order};
use crate::app::steward::{actions, lessons, words};
use crate::app::{room, steering, theme, widgets};

impl Game {
    pub(super) fn take_keys(&mut self, ui: &Ui, threats: &[Threat], shell: &Shell) {
        let orders = [
            (actions::CAST, Order::Use),
            (actions::PAUSE, Order::TogglePause),
            (actions::SPEED, Order::Speed(toolbar::next_speed(self.speed))),
            (actions::HELP, Order::Help),
            (actions::HINT, Order::Hint),
        ];
        for (action, order) in Tool::ALL.iter().map(|&tool| (tool.action(), Order::Pick(tool))).chain(orders) {
            if shell.pressed(ui, action) {
                self.carry_out(ui, order);
            }
        }
        if Shortcut::take(ui, shell, &[Shortcut::Undo]).is_some() {
            self.carry_out(ui, Order::Undo);
        }
        let is_compact = room::is_compact(ui);
        if widgets::take_press(ui, Key::Escape) {
            let order = match self.tool {
                _ if is_compact && self.shows_details => Order::ToggleDetails,
                Some(_) => Order::PutDown,
                None => Order::Menu,
            };
            self.carry_out(ui, order);
        }
        self.shows_details |= is_compact && shell.pressed(ui, actions::CUSTOM);
        let answerable: Vec<_> = threats.iter().filter(|threat| threat.answer.is_some()).collect();
        if shell.pressed(ui, actions::NEXT_THREAT)
            && let Some(index) = self.next_of(answerable.len())
        {
            self.go_to(ui, answerable[index]);
        }
        if shell.pressed(ui, actions::NEXT_SETTLEMENT)
            && let Some(index) = self.next_of(self.world.settlements().len())
        {
            self.look_at(self.world.settlements()[index].at);
        }
        if shell.pressed(ui, actions::NEXT_SITE) {
            self.go_to_next_site(ui);
        }
        steering::steer(ui, shell, &mut self.scene.camera);
        self.aim.follow_keys(ui, shell, &self.world, &mut self.scene.camera, ui.max_rect() - covered(ui, &self.world));
    }

    fn next_of(&mut self, count: usize) -> Option<usize> {
        self.visits += 1;
        (self.visits - 1).checked_rem(count)
    }

    pub(super) fn carry_out(&mut self, ctx: &Context, order: Order) {
        match order {
            Order::Pick(_) if self.ending.is_some() => {}
            Order::Pick(tool) => {
                if self.world.now() > 0 && tool.is_in(&self.world) {
                    self.rewind();
                }
                if tool.left_in(&self.world) == Some(0) && self.tool != Some(tool) {
                    self.take_back_last(tool);
                }
                self.tool = Some(tool).filter(|_| self.tool != Some(tool) && tool.is_in(&self.world));
                self.shows_details = false;
                give_keys_back(ctx);
            }
            Order::PutDown => {
                self.tool = None;
                self.flow = if self.flow == Flow::Waiting { Flow::Running } else { self.flow };
                if room::is_compact(ctx) {
                    self.aim.unpin();
                    self.scene.camera.end_errand();
                }
            }
            Order::ToggleDetails => self.shows_details ^= true,
            Order::Use => self.use_tool(ctx),
            Order::UseAtMark => {
                self.aim.return_to_mark();
                self.use_tool(ctx);
            }
            Order::Undo => self.undo(),
            Order::Hint => self.show_next_hint(),
            Order::RunOrRewind => self.run_or_rewind(),
            Order::TogglePause if self.can_rewind() && (self.world.now() == 0 || self.world.outcome().is_some()) => {
                self.run_or_rewind();
            }
            Order::Speed(speed) if self.world.is_puzzle() && self.world.now() == 0 => self.speed = speed,
            Order::TogglePause => self.flow = if self.flow == Flow::Running { Flow::Paused } else { Flow::Running },
            Order::Speed(speed) => (self.speed, self.flow) = (speed, Flow::Running),
            Order::Fit => self.scene.camera.fit(),
            Order::Help => self.open_primer(lessons::help(self.world.ruleset())),
            Order::Menu => self.overlay = Some(if self.ending.is_some() { Overlay::Ending } else { Overlay::Menu }),
        }
        ctx.request_repaint();
    }

    /// Casts exactly what the ghost shows. With no tool in hand it picks a site, or takes up a settlement's counsel.
    fn use_tool(&mut self, ctx: &Context) {
        self.refresh_preview();
        if let Some(Preview { command, .. }) = self.preview.take() {
            if self.give(&command) {
                self.visits = 0;
                self.aim.spend_mark();
                // A power is put down, so that its ghost does not hide it and a stray click does not cast another.
                self.tool =
                    self.tool.filter(|tool| tool.is_dragged(&self.world) || tool.left_in(&self.world) > Some(0));
                self.flow = if self.flow == Flow::Waiting { Flow::Running } else { self.flow };
                if self.tool.is_none() && room::is_compact(ctx) {
                    self.finish_errand(ctx);
                }
            }
        } else if let Some(site) = self.aimed_site() {
            self.give(&Command::Land { at: site.at });
            self.aim.unpin();
        } else if self.ending.is_none()
            && let Some(place) = self.take_counsel()
            && room::is_compact(ctx)
        {
            self.scene.camera.glide_to(place);
        }
    }

    /// Says whether the world took the command.
    pub(super) fn give(&mut self, command: &Command) -> bool {
        if let Err(why) = self.place(command) {
            self.scene.float(command.target().unwrap_or_default(), words::capitalised(why), theme::BAD);
            return false;
        }
        self.edits += 1;
        self.hints.note_command(&self.world);
        self.details.has_acted = true;
        self.saved_at = None;
        true
    }

    /// Moves the view to a threat, with its answer in hand and aimed. If it needs none now, no tool is in hand.
    pub(super) fn go_to(&mut self, ctx: &Context, threat: &Threat) {
        self.tool = threat.answer.filter(|tool| tool.is_in(&self.world));
        self.look_at(threat.aim(&self.world));
        give_keys_back(ctx);
    }

    pub(super) fn look_at(&mut self, cell: Cell) {
        self.aim.pin(cell);
        self.scene.camera.glide_to(cell);
    }
}
