//! Steward's keys.

use eframe::egui::Key;

use crate::app::keys::Action;
use crate::app::steering::{FIT, PAN_DOWN, PAN_LEFT, PAN_RIGHT, PAN_UP, ZOOM_IN, ZOOM_OUT};

pub const EARTHQUAKE: Action = Action::new("steward.earthquake", "Earthquake", Key::Num1);
pub const TSUNAMI: Action = Action::new("steward.tsunami", "Tsunami", Key::Num2);
pub const VOLCANO: Action = Action::new("steward.volcano", "Volcano", Key::Num3);
pub const REEF: Action = Action::new("steward.reef", "Reef", Key::Num4);
pub const EATER: Action = Action::new("steward.eater", "Eater", Key::Num5);
pub const RAISE: Action = Action::new("steward.raise", "Raise land", Key::Num6);
pub const SINK: Action = Action::new("steward.sink", "Sink land", Key::Num7);
pub const CAST: Action = Action::new("steward.cast", "Use the tool at the cursor", Key::Enter);
pub const NEXT_THREAT: Action = Action::new("steward.next_threat", "Aim at the next threat", Key::N);
pub const NEXT_SETTLEMENT: Action = Action::new("steward.next_settlement", "Go to the next settlement", Key::T);
pub const NEXT_SITE: Action = Action::new("steward.next_site", "Aim at the next site that settlers offer", Key::L);
pub const CUSTOM: Action = Action::new("steward.custom", "Go to a choice of custom", Key::C);
pub const CURSOR_LEFT: Action = Action::new("steward.cursor_left", "Cursor left", Key::ArrowLeft);
pub const CURSOR_RIGHT: Action = Action::new("steward.cursor_right", "Cursor right", Key::ArrowRight);
pub const CURSOR_UP: Action = Action::new("steward.cursor_up", "Cursor up", Key::ArrowUp);
pub const CURSOR_DOWN: Action = Action::new("steward.cursor_down", "Cursor down", Key::ArrowDown);
pub const PAUSE: Action = Action::new("steward.pause", "Pause", Key::Space);
pub const SPEED: Action = Action::new("steward.speed", "Next speed", Key::F);
pub const HINT: Action = Action::new("steward.hint", "A level's hint", Key::I);
pub const HELP: Action = Action::new("steward.help", "How to play", Key::H);

pub const ALL: &[Action] = &[
    EARTHQUAKE,
    TSUNAMI,
    VOLCANO,
    REEF,
    EATER,
    RAISE,
    SINK,
    CAST,
    NEXT_THREAT,
    NEXT_SETTLEMENT,
    NEXT_SITE,
    CUSTOM,
    CURSOR_LEFT,
    CURSOR_RIGHT,
    CURSOR_UP,
    CURSOR_DOWN,
    PAUSE,
    SPEED,
    PAN_LEFT,
    PAN_RIGHT,
    PAN_UP,
    PAN_DOWN,
    ZOOM_IN,
    ZOOM_OUT,
    FIT,
    HINT,
    HELP,
];
