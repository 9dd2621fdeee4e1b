//! When a draft or a bookmark is written.

use eframe::egui::Context;

/// The least wait before a draft is written, in seconds and in times the length of the last packing. So a huge map
/// takes only a small share of the machine.
#[derive(Clone, Copy)]
pub struct Delay {
    seconds: f64,
    packings: f64,
}

impl Delay {
    pub const AFTER_AN_EDIT: Self = Self { seconds: 1.0, packings: 4.0 };
    /// Even at Steward's highest speed, this is under 30 s of the game.
    pub const AFTER_TIME_PASSES: Self = Self { seconds: 7.0, packings: 50.0 };

    pub fn seconds(self, packing_seconds: f64) -> f64 {
        self.seconds.max(self.packings * packing_seconds)
    }
}

/// The time by which something is to be done, if anything is.
#[derive(Default)]
pub struct Deadline(Option<f64>);

impl Deadline {
    pub const NOW: Self = Self(Some(0.0));

    /// An earlier deadline stays.
    pub fn bring_forward_to(&mut self, time: f64) {
        self.0 = Some(self.0.map_or(time, |earlier| earlier.min(time)));
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }

    /// Whether the time has come, which clears it. If it is still to come, a frame will be drawn then.
    pub fn take_if_due(&mut self, ctx: &Context) -> bool {
        let Some(due) = self.0 else { return false };
        if due > ctx.time() {
            ctx.request_repaint_after_secs((due - ctx.time()) as f32);
            return false;
        }
        self.clear();
        true
    }
}
