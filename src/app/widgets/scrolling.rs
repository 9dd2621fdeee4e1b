//! Contents that scroll, over buttons that stay in sight.

use eframe::egui::{Align, Id, Layout, Rect, ScrollArea, Sense, Ui, UiBuilder, vec2};

use crate::app::{room, theme};

/// With less height than this, a footer scrolls with the rest.
const LEAST_HEIGHT_FOR_A_FOOTER: f32 = 3.5 * theme::FINGER;
const FOOTER_GAP: f32 = 2.0;

/// What [`scrolled`] and the [`footer`] inside it tell each other. There is one for each layer.
#[derive(Clone, Copy, Default)]
struct Footer {
    /// The room that was kept for it in the last frame. `None` if it scrolls.
    place: Option<Rect>,
    /// What it has taken in this frame.
    height: f32,
}

fn footer_id(ui: &Ui) -> Id {
    ui.layer_id().id.with("footer")
}

/// Contents that are as high as they need, up to `height`, and then scroll.
pub fn scrolled<R>(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let (id, gap) = (footer_id(ui), ui.spacing().item_spacing.y + FOOTER_GAP);
    let last: Footer = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let keeps_footer = room::is_compact(ui) && height >= LEAST_HEIGHT_FOR_A_FOOTER;
    let first_guess = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), 0.0));
    let place = keeps_footer.then(|| last.place.unwrap_or(first_guess));
    ui.data_mut(|data| data.insert_temp(id, Footer { place, height: 0.0 }));

    let height = (if last.height > 0.0 { height - last.height - gap } else { height }).max(0.0);
    let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    let shown = list.auto_shrink([!room::is_compact(ui), true]).show(ui, contents);

    let mut footer: Footer = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    footer.place = (footer.height > 0.0).then(|| {
        ui.add_space(FOOTER_GAP);
        ui.allocate_exact_size(vec2(first_guess.width(), footer.height), Sense::hover()).0
    });
    if footer.place != last.place {
        ui.request_repaint();
    }
    ui.data_mut(|data| data.insert_temp(id, footer));
    shown.inner
}

/// The row of buttons that ends a dialog or a sheet. In the compact layout it wraps, and stays in sight while the rest
/// scrolls.
pub fn footer<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    let id = footer_id(ui);
    // Its buttons keep their identity when what stands over them changes, as it does from mouse to finger.
    let row = UiBuilder::new().scope_id(id.with("row"));
    if !room::is_compact(ui) {
        return ui.scope_builder(row, |ui| ui.horizontal(buttons).inner).inner;
    }
    let Some(place) = ui.data(|data| data.get_temp::<Footer>(id)).and_then(|footer| footer.place) else {
        return ui.horizontal_wrapped(buttons).inner;
    };
    let mut outside = ui.new_child(row.max_rect(place).layout(Layout::top_down(Align::Min)));
    outside.set_clip_rect(ui.content_rect());
    let row = outside.horizontal_wrapped(buttons);
    ui.data_mut(|data| data.insert_temp(id, Footer { place: Some(place), height: row.response.rect.height() }));
    row.inner
}

/// A footer of one button, which in the compact layout fills it.
pub fn lone_footer<R>(ui: &mut Ui, button: impl FnOnce(&mut Ui) -> R) -> R {
    footer(ui, |ui| if room::is_compact(ui) { ui.vertical_centered_justified(button).inner } else { button(ui) })
}

/// Small buttons in a row. The wide layout wraps them, and the compact one, whose rows are high, scrolls them.
pub fn chips(ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        if room::is_compact(ui) {
            ScrollArea::horizontal().show(ui, |ui| ui.horizontal(buttons));
        } else {
            ui.spacing_mut().button_padding.x = 6.0;
            ui.horizontal_wrapped(buttons);
        }
    });
}

/// A row of controls, which in the compact layout wraps.
pub fn flow<R>(ui: &mut Ui, controls: impl FnOnce(&mut Ui) -> R) -> R {
    if room::is_compact(ui) { ui.horizontal_wrapped(controls).inner } else { ui.horizontal(controls).inner }
}

/// In a row that wraps, begins a new line unless this much fits on the present one.
pub fn keep_together(ui: &mut Ui, width: f32) {
    let is_line_begun = ui.cursor().left() > ui.max_rect().left() + 1.0;
    if ui.layout().main_wrap && is_line_begun && ui.available_size_before_wrap().x < width {
        ui.end_row();
    }
}
