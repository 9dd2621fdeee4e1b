//! The keys that are the same in every program, and so cannot be changed.

use eframe::egui::{Context, Key, Modifiers, Ui};

use crate::app::icons::Icon;
use crate::app::shell::Shell;
use crate::app::widgets::IconButton;

#[derive(Clone, Copy, PartialEq)]
pub enum Shortcut {
    New,
    Open,
    Save,
    SaveAs,
    Export,
    Undo,
    Redo,
    SelectAll,
    NewTab,
    CloseTab,
    NextTab,
    PreviousTab,
}

const PLAIN: Modifiers = Modifiers::COMMAND;
const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
/// A browser keeps Ctrl with these keys for its own tabs and windows.
const RESERVED: Modifiers = if cfg!(target_arch = "wasm32") { Modifiers::ALT } else { PLAIN };

/// Those with Shift come first, since the others would match them too.
const KEYS: [(Modifiers, Key, Shortcut); 15] = [
    (Modifiers::CTRL.plus(Modifiers::SHIFT), Key::Tab, Shortcut::PreviousTab),
    (SHIFTED, Key::S, Shortcut::SaveAs),
    (SHIFTED, Key::Z, Shortcut::Redo),
    (RESERVED, Key::N, Shortcut::New),
    (PLAIN, Key::O, Shortcut::Open),
    (PLAIN, Key::S, Shortcut::Save),
    (PLAIN, Key::E, Shortcut::Export),
    (PLAIN, Key::Z, Shortcut::Undo),
    (PLAIN, Key::Y, Shortcut::Redo),
    (PLAIN, Key::A, Shortcut::SelectAll),
    (Modifiers::CTRL, Key::Tab, Shortcut::NextTab),
    (RESERVED, Key::T, Shortcut::NewTab),
    (RESERVED, Key::W, Shortcut::CloseTab),
    (RESERVED, Key::PageDown, Shortcut::NextTab),
    (RESERVED, Key::PageUp, Shortcut::PreviousTab),
];

impl Shortcut {
    /// Takes one of these shortcuts out of this frame's input, if it was pressed.
    pub fn take(ctx: &Context, shell: &Shell, wanted: &[Self]) -> Option<Self> {
        if shell.is_covered() {
            return None;
        }
        let is_typing = ctx.text_edit_focused();
        // With Alt, many keyboards type a letter such as ñ or ś.
        if is_typing && ctx.input(|input| input.modifiers.alt) {
            return None;
        }
        for (modifiers, key, shortcut) in KEYS {
            let is_ours = wanted.contains(&shortcut) && !(is_typing && shortcut.works_on_text());
            if is_ours && ctx.input_mut(|input| input.consume_key(modifiers, key)) {
                return Some(shortcut);
            }
        }
        None
    }

    /// The keys on which a browser must not act as well, in the form that `web/site/keys.js` takes.
    #[cfg(target_arch = "wasm32")]
    pub fn claimed_keys() -> Vec<String> {
        let held = |modifiers: Modifiers| if modifiers.alt { "Alt" } else { "Command" };
        KEYS.iter().map(|(modifiers, key, _)| format!("{}+{}", held(*modifiers), key.name())).collect()
    }

    fn works_on_text(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::SelectAll)
    }

    /// An icon button that does the same, and whose tooltip names the key. Says whether it was clicked.
    pub fn button(self, ui: &mut Ui, icon: Icon, name: &str, is_enabled: bool) -> bool {
        let hint = self.hint(ui);
        ui.add_enabled(is_enabled, IconButton::new(icon, name).key(&hint)).clicked()
    }

    /// Its keys, to show to the user.
    pub fn hint(self, ui: &Ui) -> String {
        let (modifiers, key, _) = KEYS.iter().rfind(|(.., shortcut)| *shortcut == self).expect("each has a key");
        format!("{}+{}", ui.format_modifiers(*modifiers), key.name())
    }
}
