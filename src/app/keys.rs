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

    /// Binds `key` to `action`, and returns the rivals that had it. Each gets the action's old key if that clashes
    /// nowhere, and else a free one. `modes` lists each mode's actions.
    pub fn bind(&mut self, action: Action, key: Key, modes: &[&[Action]]) -> Vec<Action> {
        let old = self.key(action);
        self.set(action, key);
        let displaced = self.holders(key, action, modes);
        for &rival in &displaced {
            let mut candidates = [old, rival.default].into_iter().chain(spare_keys());
            let free = candidates.find(|&key| self.holders(key, rival, modes).is_empty());
            self.set(rival, free.unwrap_or(old));
        }
        displaced
    }

    /// Two actions that one key would set off together.
    pub fn clash(&self, modes: &[&[Action]]) -> Option<(Action, Action)> {
        let mut actions = EVERYWHERE.iter().chain(modes.iter().copied().flatten());
        actions.find_map(|&action| Some((action, *self.holders(self.key(action), action, modes).first()?)))
    }

    /// The other actions on this key, in any mode where `action` works.
    fn holders(&self, key: Key, action: Action, modes: &[&[Action]]) -> Vec<Action> {
        let is_everywhere = EVERYWHERE.contains(&action);
        let shared = modes.iter().copied().filter(|mode| is_everywhere || mode.contains(&action));
        let mut holders = Vec::new();
        for &rival in shared.flatten().chain(EVERYWHERE) {
            if rival != action && self.key(rival) == key && !holders.contains(&rival) {
                holders.push(rival);
            }
        }
        holders
    }

    fn set(&mut self, action: Action, key: Key) {
        self.0.insert(action.id.into(), key.name().into());
    }
}

/// Letters, then digits, then function keys.
fn spare_keys() -> impl Iterator<Item = Key> {
    let characters = ('A'..='Z').chain('0'..='9').map(String::from);
    characters.chain((1..=12).map(|number| format!("F{number}"))).filter_map(|name| Key::from_name(&name))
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
