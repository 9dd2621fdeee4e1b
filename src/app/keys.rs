//! Actions that the user can bind to any key.

use std::collections::BTreeMap;

use eframe::egui::Key;
use serde::{Deserialize, Serialize};

/// Something done with one key. A mode lists its own in the shell's `ACTIONS`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Action {
    /// Its name in the settings file, such as `steward.pause`. Never rename one.
    id: &'static str,
    pub label: &'static str,
    default: Key,
}

impl Action {
    pub const fn new(id: &'static str, label: &'static str, default: Key) -> Self {
        Self { id, label, default }
    }
}

pub const MUTE: Action = Action::new("mute", "Mute", Key::M);
pub const FULL_SCREEN: Action = Action::new("full_screen", "Full screen", Key::F11);
pub const SETTINGS: Action = Action::new("settings", "Settings", Key::F10);
/// The actions that work in every mode.
pub const EVERYWHERE: &[Action] = &[MUTE, FULL_SCREEN, SETTINGS];

/// The keys that the user has changed: action to key, both by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<String, String>);

impl Bindings {
    pub fn key(&self, action: Action) -> Key {
        self.0.get(action.id).and_then(|name| Key::from_name(name)).unwrap_or(action.default)
    }

    /// The key as a button or a hint shows it.
    pub fn name(&self, action: Action) -> &'static str {
        match self.key(action) {
            key @ (Key::Equals | Key::Plus | Key::Period | Key::Comma | Key::OpenBracket | Key::CloseBracket) => {
                key.symbol_or_name()
            }
            Key::Minus => "-",
            key => key.name(),
        }
    }

    /// Binds `key` to `action`. A rival that had the key gets the action's old one, so nothing is left without a key.
    pub fn bind(&mut self, action: Action, key: Key, rivals: impl IntoIterator<Item = Action>) {
        let old = self.key(action);
        for rival in rivals {
            if self.key(rival) == key {
                self.0.insert(rival.id.into(), old.name().into());
            }
        }
        self.0.insert(action.id.into(), key.name().into());
    }
}

/// Escape and Tab get the user out of things, and a modifier alone is no key.
pub fn can_be_bound(key: Key) -> bool {
    let is_modifier = ["Shift", "Control", "Alt", "Super"].iter().any(|modifier| key.name().starts_with(modifier));
    !is_modifier && !matches!(key, Key::Escape | Key::Tab)
}

/// The keys that work the widget which has the keyboard's focus.
pub fn works_widgets(key: Key) -> bool {
    matches!(key, Key::Space | Key::Enter | Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight)
}
