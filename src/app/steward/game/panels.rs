//! A game's panels in the wide layout, and the advice that both layouts give.

use eframe::egui::Context;
use terra_world::{Ruleset, Tool};

use super::{Flow, Game, Overlay, PANEL_OVERLAP, give_keys_back};
use crate::app::shell::Shell;
use crate::app::steward::preview::Remark;
use crate::app::steward::threats::Threat;
use crate::app::steward::tool::ToolDetails;
use crate::app::steward::toolbar::{self, Offer, Order};
use crate::app::steward::{actions, crisis_panel, hud, landing_panel};
use crate::app::{hand, room, theme};

impl Game {
    pub(super) fn show_panels(&mut self, ctx: &Context, threats: &[Threat], is_in_front: bool, shell: &Shell) {
        let hud = hud::show(ctx, &self.world, self.tool, |ui| self.describe_puzzle(ui));
        if let Some(cell) = hud.clicked {
            self.tool = None;
            self.aim.pin(cell);
            give_keys_back(ctx);
        }
        let is_over = self.ending.is_some();
        let mut left_floor = hud.floors[0];
        if self.world.ruleset() == Ruleset::Peoples && !self.world.is_puzzle() {
            left_floor = self.show_choices(ctx, hud.floors, shell);
        }
        if is_in_front && !is_over {
            left_floor = self.hints.show(ctx, left_floor - PANEL_OVERLAP, &self.scene.camera).unwrap_or(left_floor);
        }
        if !is_over
            && !self.world.is_puzzle()
            && let Some(threat) = crisis_panel::show(ctx, threats, left_floor, shell)
        {
            self.go_to(ctx, threat);
        }
        let is_aiming = self.tool.is_some() || self.aimed_site().is_some();
        let subject =
            self.aim.pinned().or(self.aim.cell()).filter(|_| is_aiming).map(|cell| self.scene.camera.to_screen(cell));
        let orders = [
            if is_over {
                self.way_to_result(ctx)
            } else {
                toolbar::tools(ctx, &self.world, self.tool, &self.extras(), shell)
            },
            toolbar::advice(ctx, &self.advice(ctx, shell), self.offer(), subject, shell),
            toolbar::controls(ctx, &self.world, self.flow != Flow::Running, self.speed, shell),
        ];
        orders.into_iter().flatten().for_each(|order| self.carry_out(ctx, order));
    }

    pub(super) fn way_to_result(&self, ctx: &Context) -> Option<Order> {
        if matches!(self.overlay, Some(Overlay::Ending)) { None } else { toolbar::way_to_result(ctx, &self.world) }
    }

    /// What a button can do on the mark.
    pub(super) fn offer(&self) -> Option<Offer> {
        let deed = self.tool.map(Tool::title).or(self.aimed_site().map(|_| "Settle"))?;
        let is_offered = self.ending.is_none() && (self.tool.is_some() || self.pointed_site.is_none());
        let mark = self.aim.pinned().filter(|_| is_offered)?;
        Some(Offer { deed, is_shown: self.aim.cell() == Some(mark) })
    }

    pub(super) fn advice(&self, ctx: &Context, shell: &Shell) -> Vec<Remark> {
        if self.overlay.is_some() || self.ending.is_some() {
            return Vec::new();
        }
        let state = match self.flow {
            _ if self.can_rewind() => None,
            Flow::Running => None,
            Flow::Waiting => Some("Time waits while you aim".into()),
            // In Peoples the line has much to say, and every row of it hides more of the coast.
            Flow::Paused if self.scene.outlook().is_some() && self.preview.is_some() => None,
            Flow::Paused if room::is_compact(ctx) => None,
            Flow::Paused if self.tool.is_some() || hand::is_finger(ctx) => Some("Paused".into()),
            Flow::Paused => Some(format!("Paused. Press {} to go on", shell.key_name(actions::PAUSE))),
        };
        let mut remarks = Vec::from_iter(state.map(|state| (state, theme::GOLD)));
        remarks.extend(self.puzzle_advice(ctx).filter(|_| self.can_rewind()));
        match (self.aimed_site(), &self.preview, self.tool) {
            (Some(site), ..) => remarks.extend(landing_panel::remarks(&self.world, site)),
            (None, Some(preview), _) => {
                remarks.extend(preview.remarks.iter().cloned());
                remarks.extend(self.scene.outlook().into_iter().flat_map(|outlook| preview.remarks_on(outlook)));
            }
            (None, None, Some(tool)) => {
                let more = match (room::is_compact(ctx), hand::is_finger(ctx)) {
                    (true, _) => tool.side_effect_in(&self.world),
                    (false, true) => "Tap its button again to put it down.",
                    (false, false) => "Esc or a right click puts it down.",
                };
                remarks.extend([(tool.purpose(&self.world).into(), theme::TEXT), (more.into(), theme::MUTED)]);
            }
            (None, None, None) => {}
        }
        remarks
    }
}
