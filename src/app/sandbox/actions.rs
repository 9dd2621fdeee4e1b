//! Sandbox's keys.

use eframe::egui::{Context, Key};
use terra_world::Command;

use super::Sandbox;
use super::panels::Order;
use super::tool::CARDS;
use crate::app::editor::Shortcut;
use crate::app::keys::Action;
use crate::app::shell::Shell;
use crate::app::steering::{self, FIT, PAN_DOWN, PAN_LEFT, PAN_RIGHT, PAN_UP, ZOOM_IN, ZOOM_OUT};

pub const PAUSE: Action = Action::new("sandbox.pause", "Stop or run time", Key::Space);
pub const EROSION: Action = Action::new("sandbox.erosion", "Erosion on or off", Key::R);
pub const ERODE: Action = Action::new("sandbox.erode", "Erode one step", Key::Period);
pub const SMALLER: Action = Action::new("sandbox.smaller", "Smaller tool", Key::OpenBracket);
pub const LARGER: Action = Action::new("sandbox.larger", "Larger tool", Key::CloseBracket);
pub const GAZETTEER: Action = Action::new("sandbox.gazetteer", "Gazetteer", Key::J);
const OTHERS: [Action; 13] =
    [PAUSE, GAZETTEER, EROSION, ERODE, SMALLER, LARGER, PAN_LEFT, PAN_RIGHT, PAN_UP, PAN_DOWN, ZOOM_IN, ZOOM_OUT, FIT];

pub const ALL: &[Action] = &{
    let mut all = [PAUSE; CARDS.len() + OTHERS.len()];
    let mut index = 0;
    while index < all.len() {
        all[index] = if index < CARDS.len() { CARDS[index].action } else { OTHERS[index - CARDS.len()] };
        index += 1;
    }
    all
};

/// A key changes a tool's size by one part in this many, and by a cell at least.
const SIZE_STEPS: u32 = 5;

impl Sandbox {
    pub(super) fn take_keys(&mut self, ctx: &Context, shell: &Shell) -> Option<Order> {
        let pressed = |action| shell.pressed(ctx, action);
        self.tools.tool = CARDS.iter().find(|card| pressed(card.action)).map_or(self.tools.tool, |card| card.tool);
        self.is_paused ^= pressed(PAUSE);
        steering::steer(ctx, shell, &mut self.scene.camera);
        let world = self.document.world();
        if let Some((radius, largest)) = self.tools.radius(world).filter(|_| pressed(SMALLER) || pressed(LARGER)) {
            let step = (radius / SIZE_STEPS).max(1);
            self.tools.set_radius(if pressed(LARGER) {
                (radius + step).min(largest)
            } else {
                radius.saturating_sub(step)
            });
        }
        let edits = [(EROSION, Command::SetErosion(!world.erosion())), (ERODE, Command::Erode)];
        let edit = edits.into_iter().find(|(action, _)| pressed(*action)).map(|(_, command)| Order::Edit(command));
        let edit = edit.filter(|_| !self.lookback.is_in_the_past());
        edit.or(pressed(GAZETTEER).then_some(Order::ToggleGazetteer)).or_else(|| shortcut(ctx, shell))
    }
}

fn shortcut(ctx: &Context, shell: &Shell) -> Option<Order> {
    let orders = [
        (Shortcut::New, Order::New),
        (Shortcut::Save, Order::Save),
        (Shortcut::SaveAs, Order::SaveAs),
        (Shortcut::Export, Order::Export),
        (Shortcut::Undo, Order::Undo),
        (Shortcut::Redo, Order::Redo),
    ];
    let pressed = Shortcut::take(ctx, shell, &orders.each_ref().map(|(shortcut, _)| *shortcut))?;
    orders.into_iter().find(|(shortcut, _)| *shortcut == pressed).map(|(_, order)| order)
}
