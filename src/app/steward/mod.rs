//! Steward: the god game.

use eframe::egui::{Context, Ui};

use super::keys::Action;
use super::shell::{Cargo, Screen, Shell};

pub const ACTIONS: &[Action] = &[];

/// The god game's screens.
pub struct Steward;

impl Steward {
    pub(super) fn new(_ctx: &Context, _shell: &mut Shell) -> Self {
        Self
    }
}

impl Screen for Steward {
    fn ui(&mut self, _ui: &mut Ui, _shell: &mut Shell) {}

    fn receive(&mut self, _ctx: &Context, _cargo: Cargo, _shell: &mut Shell) {}
}
