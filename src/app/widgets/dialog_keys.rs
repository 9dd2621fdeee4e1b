//! Enter and Escape in a dialog.

use eframe::egui::{Context, Event, Key, ModalResponse, Ui};

use super::primary_button;

/// The gold button. Enter presses it, unless the keyboard's focus is on something else.
pub fn default_button(ui: &mut Ui, text: &str) -> bool {
    let clicked = ui.add(primary_button(text)).clicked();
    let is_free =
        ui.is_enabled() && ui.memory(|memory| memory.focused().is_none() && memory.allows_interaction(ui.layer_id()));
    clicked || is_free && take_press(ui, Key::Enter)
}

pub fn closed_by_escape<R>(dialog: &ModalResponse<R>) -> bool {
    dialog.is_top_modal && take_press(&dialog.response.ctx, Key::Escape)
}

/// Takes a fresh press of the key out of this frame's input.
pub fn take_press(ctx: &Context, wanted: Key) -> bool {
    let is_press =
        |event: &Event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted);
    ctx.input_mut(|input| input.events.iter().position(is_press).map(|index| input.events.remove(index)).is_some())
}
