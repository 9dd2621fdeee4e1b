//! A game in the compact layout. The dock shows one thing at a time, and what is urgent stacks over it as cards.

use eframe::egui::epaint::MarginF32;
use eframe::egui::{Context, Ui};
use terra_world::{Cell, Command, Ruleset};

use super::{Flow, Game, give_keys_back};
use crate::app::room::{self, Shape};
use crate::app::shell::Shell;
use crate::app::steward::threats::Threat;
use crate::app::steward::toolbar::{self, Order};
use crate::app::steward::{actions, crisis_panel, customs_panel, hud, inspector, landing_panel};
use crate::app::{hand, widgets};

/// The room that is kept for cards: under the island when upright, and at its left when lying.
const CARD_ROOM: (f32, f32) = (170.0, 140.0);
/// The island is not made smaller than this for them.
const LEAST_ISLAND: (f32, f32) = (250.0, 470.0);
/// So much of the sea at each side may be out of sight on an upright screen, where the width sets the zoom.
const SEA_CROP: f32 = 8.0;
/// A settlement's sheet leaves most of the window to the settlement.
const INSPECTOR_SHARE: f32 = 0.42;
const DETAILS_SHARE: f32 = 0.7;
/// The view stays this long on what has been cast, and then goes back to the whole island.
const SECONDS_TO_WATCH: f64 = 3.0;

/// What the home view keeps clear of.
pub(super) fn margin(ctx: &Context) -> MarginF32 {
    let (clear, mut covered) = (room::clear(ctx), room::covered(ctx));
    if room::shape(ctx) == Shape::Upright {
        covered.bottom += (clear.height() - LEAST_ISLAND.0).clamp(0.0, CARD_ROOM.0);
        (covered.left, covered.right) = (-SEA_CROP, -SEA_CROP);
    } else {
        covered.left += (clear.width() - LEAST_ISLAND.1).clamp(0.0, CARD_ROOM.1);
        // The bar covers only a corner, which is sea.
        covered.top /= 2.0;
    }
    covered
}

impl Game {
    pub(super) fn show_compact_panels(&mut self, ctx: &Context, threats: &[Threat], is_in_front: bool, shell: &Shell) {
        let is_paused = self.flow != Flow::Running;
        let from_bar =
            toolbar::top_bar(ctx, &self.world, self.tool, (is_paused, self.speed), self.shows_details, shell);
        let from_dock = self.show_dock(ctx, shell);
        let has_sheet = self.shows_details || self.tapped_settlement(ctx).is_some();
        let from_cards =
            if self.ending.is_some() || has_sheet { None } else { self.show_cards(ctx, threats, is_in_front, shell) };
        [from_bar, from_dock, from_cards].into_iter().flatten().for_each(|order| self.carry_out(ctx, order));
        self.go_home_when_due(ctx);
    }

    fn show_dock(&mut self, ctx: &Context, shell: &Shell) -> Option<Order> {
        if self.shows_details {
            let ((), is_closed) = widgets::sheet(
                ctx,
                if self.world.is_puzzle() { "The puzzle" } else { "Your island" },
                DETAILS_SHARE,
                |ui| self.show_details(ui, shell),
            );
            return is_closed.then_some(Order::ToggleDetails);
        }
        if let Some(town) = self.tapped_settlement(ctx).and_then(|at| self.world.settlement_at(at)) {
            let counsel = if self.ending.is_none() && !self.world.is_puzzle() {
                self.counsellor.ask(&self.world, town.id)
            } else {
                None
            };
            return inspector::sheet(ctx, &self.world, town, counsel, INSPECTOR_SHARE);
        }
        if self.ending.is_some() {
            self.way_to_result(ctx)
        } else if self.tool.is_some() || self.aimed_site().is_some() {
            toolbar::aiming(ctx, &self.world, self.tool, &self.advice(ctx, shell), self.offer())
        } else {
            toolbar::tools(ctx, &self.world, None, &self.extras(), shell)
        }
    }

    /// All that the wide layout shows in its top corners.
    fn show_details(&mut self, ui: &mut Ui, shell: &Shell) {
        hud::tighten(ui);
        if self.world.is_puzzle() {
            self.describe_puzzle(ui);
            ui.separator();
            hud::goal_contents(ui, &self.world);
            return;
        }
        let has_peoples = !self.world.nations().is_empty();
        let is_asking = customs_panel::undecided(&self.world).is_some();
        let mut custom = None;
        if is_asking {
            custom = customs_panel::contents(ui, &self.world, shell.pressed(ui, actions::CUSTOM), shell);
            ui.separator();
        }
        let clicked = hud::goal_contents(ui, &self.world);
        ui.separator();
        hud::resources(ui, &self.world, self.tool);
        if self.world.ruleset() == Ruleset::Peoples && self.world.offer().is_none() && self.ending.is_none() {
            landing_panel::next_landing(ui, &self.world);
        }
        if has_peoples && !is_asking {
            ui.separator();
            customs_panel::contents(ui, &self.world, false, shell);
        }
        if let Some(command) = custom {
            self.give(&command);
            self.shows_details = customs_panel::undecided(&self.world).is_some();
        }
        if let Some(cell) = clicked {
            (self.shows_details, self.tool) = (false, None);
            self.look_at(cell);
            give_keys_back(ui);
        }
    }

    fn show_cards(&mut self, ctx: &Context, threats: &[Threat], is_in_front: bool, shell: &Shell) -> Option<Order> {
        let is_upright = room::shape(ctx) == Shape::Upright;
        let is_aiming = self.tool.is_some() || self.aimed_site().is_some();
        self.pointed_site = None;
        if self.world.offer().is_some() && !(is_upright && is_aiming) {
            let landing = landing_panel::show(ctx, &self.world, 0.0, self.aimed_site().map(|site| site.at));
            // Upright, the advice on a site would push its row from under the pointer.
            self.pointed_site = landing.pointed.filter(|_| !is_upright && !hand::is_finger(ctx));
            if let Some(at) = landing.picked {
                self.give(&Command::Land { at });
                self.aim.unpin();
                give_keys_back(ctx);
            }
        }
        if !threats.is_empty()
            && let Some(threat) = crisis_panel::show(ctx, threats, 0.0, shell)
        {
            self.go_to(ctx, threat);
        }
        if is_aiming || !is_in_front {
            return None;
        }
        // One more card at most, so that the island stays in sight.
        if let Some(cell) = self.aim.pinned().filter(|_| hand::is_finger(ctx))
            && let Some(is_closed) = inspector::card(ctx, &self.world, cell)
        {
            is_closed.then_some(Order::PutDown)
        } else if self.can_rewind() {
            self.show_puzzle_card(ctx);
            None
        } else if self.flow != Flow::Running {
            toolbar::notice(ctx, &hand::words(ctx, "Paused. Click to go on")).then_some(Order::TogglePause)
        } else if self.hints.show(ctx, 0.0, &self.scene.camera).is_some() {
            None
        } else {
            let nation = customs_panel::undecided(&self.world)?;
            toolbar::notice(ctx, &format!("Pick the custom of the {}", nation.name)).then_some(Order::ToggleDetails)
        }
    }

    /// The settlement that a finger has marked, with no tool in hand.
    fn tapped_settlement(&self, ctx: &Context) -> Option<Cell> {
        let is_asking = hand::is_finger(ctx) && self.tool.is_none() && self.aimed_site().is_none();
        Some(inspector::settlement_near(&self.world, self.aim.pinned().filter(|_| is_asking)?)?.at)
    }

    /// The whole island is too small to aim at, so a finger's first tap also goes closer.
    pub(super) fn follow_tap(&mut self, ctx: &Context, cell: Cell) {
        self.shows_details = false;
        if let Some(town) = self.tapped_settlement(ctx) {
            self.scene.camera.glide_to(town);
        } else if self.tool.is_some() {
            self.scene.camera.close_in_on(cell);
        }
    }

    /// After a cast, the mark goes, and soon the view does too.
    pub(super) fn finish_errand(&mut self, ctx: &Context) {
        self.aim.unpin();
        self.goes_home_at = Some(ctx.time() + SECONDS_TO_WATCH);
    }

    fn go_home_when_due(&mut self, ctx: &Context) {
        let Some(due) = self.goes_home_at else { return };
        if self.tool.is_some() || self.aim.pinned().is_some() {
            self.goes_home_at = None;
        } else if ctx.time() >= due {
            self.goes_home_at = None;
            self.scene.camera.end_errand();
        }
        ctx.request_repaint_after_secs((due - ctx.time()).max(0.0) as f32);
    }
}
