//! What the player asks about and picks, with no tool in hand: settlements, sites and customs.

use eframe::egui::Context;
use terra_world::{Cell, Command, Site, Tool};

use super::{Game, PANEL_OVERLAP, give_keys_back};
use crate::app::shell::Shell;
use crate::app::steward::{actions, customs_panel, inspector, landing_panel};
use crate::app::{hand, room};

impl Game {
    pub(super) fn inspect(&mut self, ctx: &Context) {
        let site = self.aimed_site().map(|site| site.at);
        let town = self.aim.cell().and_then(|cell| inspector::settlement_near(&self.world, cell));
        self.scene.focus = site.or(town.map(|town| town.at).filter(|_| self.tool.is_none()));
        let is_in_dock = room::is_compact(ctx) && hand::is_finger(ctx);
        let Some(cell) = self.aim.cell().filter(|_| site.is_none() && !is_in_dock) else { return };
        let advised = town.filter(|_| self.tool.is_none() && self.ending.is_none() && !self.world.is_puzzle());
        let counsel = advised.and_then(|town| self.counsellor.ask(&self.world, town.id));
        inspector::show(ctx, &self.world, cell, self.scene.camera.to_screen(cell), counsel);
    }

    /// The offered site that the player points at, with no tool in hand or in its panel.
    pub(super) fn aimed_site(&self) -> Option<&Site> {
        let aimed = self.pointed_site.or(self.aim.cell().filter(|_| self.tool.is_none()))?;
        self.world.offer()?.site_near(aimed)
    }

    pub(super) fn go_to_next_site(&mut self, ctx: &Context) {
        let Some(offer) = self.world.offer() else { return };
        let aimed = offer.sites.iter().position(|site| Some(site.at) == self.aim.pinned());
        let Some(site) = offer.sites.get(aimed.map_or(0, |index| (index + 1) % offer.sites.len())) else { return };
        self.tool = None;
        self.aim.pin(site.at);
        give_keys_back(ctx);
    }

    /// Shows the settlers and the peoples under these floors, and returns the new floor at the left.
    pub(super) fn show_choices(&mut self, ctx: &Context, [left, right]: [f32; 2], shell: &Shell) -> f32 {
        let takes_focus = self.overlay.is_none() && shell.pressed(ctx, actions::CUSTOM);
        let custom = customs_panel::show(ctx, &self.world, right - PANEL_OVERLAP, takes_focus, shell);
        let aimed = self.aimed_site().map(|site| site.at);
        let landing = self.ending.is_none().then(|| landing_panel::show(ctx, &self.world, left - PANEL_OVERLAP, aimed));
        let landing = landing.unwrap_or_default();
        self.pointed_site = landing.pointed;
        if let Some(command) = custom.or(landing.picked.map(|at| Command::Land { at })) {
            self.give(&command);
            give_keys_back(ctx);
        }
        landing.floor
    }

    /// Puts the tool that would help the aimed settlement in hand, and marks and returns its place.
    pub(super) fn take_counsel(&mut self) -> Option<Cell> {
        let town = inspector::settlement_near(&self.world, self.aim.cell()?).filter(|_| !self.world.is_puzzle())?;
        let command = self.counsellor.ask(&self.world, town.id)?.command.as_ref()?;
        self.tool = Tool::of(command);
        self.aim.pin(command.target()?);
        command.target()
    }
}
