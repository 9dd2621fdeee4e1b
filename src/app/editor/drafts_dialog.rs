//! The list of unsaved work, from every mode and every window.

use eframe::egui::{Align, Context, Label, Layout, RichText, Ui, vec2};

use super::draft_list::Entry;
use crate::app::icons::Icon;
use crate::app::{room, theme, widgets};
use crate::launch::Mode;

const WIDTH: f32 = 600.0;
const ROW_HEIGHT: f32 = 38.0;
const ICON_SIDE: f32 = 26.0;
const BUTTONS_WIDTH: f32 = 230.0;

pub enum DraftsChoice {
    Open(Entry),
    Delete(Entry),
    Close,
}

pub struct DraftsDialog {
    /// Each with whether it is the work that is open in this window.
    rows: Vec<(Entry, bool)>,
    /// The draft whose Delete has been pressed once.
    doomed: Option<String>,
}

impl DraftsDialog {
    pub fn new(rows: Vec<(Entry, bool)>) -> Self {
        Self { rows, doomed: None }
    }

    /// `failure` is the reason why drafts cannot be stored, if there is one.
    pub fn show(&mut self, ctx: &Context, failure: Option<&str>) -> Option<DraftsChoice> {
        let dialog = widgets::modal(ctx, "Drafts", WIDTH, |ui| {
            ui.weak("Unsaved work from every window is kept here until you save or delete it.");
            if let Some(why) = failure {
                ui.label(RichText::new(format!("Your latest changes are not kept: {why}.")).color(theme::BAD));
            }
            ui.separator();
            if self.rows.is_empty() {
                ui.label("You have no unsaved work.");
                ui.separator();
            }
            let mut choice = None;
            for (entry, is_open) in &self.rows {
                choice = choice.or(row(ui, entry, *is_open, &mut self.doomed));
                ui.separator();
            }
            if widgets::lone_footer(ui, |ui| ui.button("Close").clicked()) { Some(DraftsChoice::Close) } else { choice }
        });
        if let Some(DraftsChoice::Delete(deleted)) = &dialog.inner {
            self.rows.retain(|(entry, _)| entry.name != deleted.name);
        }
        if dialog.inner.is_none() && dialog.should_close() { Some(DraftsChoice::Close) } else { dialog.inner }
    }
}

fn row(ui: &mut Ui, entry: &Entry, is_open: bool, doomed: &mut Option<String>) -> Option<DraftsChoice> {
    let size = vec2(ui.available_width(), theme::target(ui, ROW_HEIGHT));
    let has_buttons_below = size.x < 2.0 * BUTTONS_WIDTH;
    let from_the_right = Layout::right_to_left(Align::Center);
    let shown = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        let icon = match entry.mode {
            Mode::Steward => Icon::City,
            Mode::Sandbox => Icon::Island,
            Mode::Lab => Icon::Glider,
        };
        icon.show(ui, ICON_SIDE, theme::GOLD);
        ui.vertical(|ui| {
            ui.set_width(ui.available_width() - if has_buttons_below { 0.0 } else { BUTTONS_WIDTH });
            ui.spacing_mut().item_spacing.y = 2.0;
            let header = &entry.header;
            ui.add(Label::new(theme::strong(&header.title)).truncate());
            let about = format!("{} · {} · {}", entry.mode, header.summary, header.edition.edited.ago());
            let about = Label::new(RichText::new(about).small().weak());
            ui.add(if room::is_compact(ui) { about.wrap() } else { about.truncate() });
        });
        if has_buttons_below {
            None
        } else {
            ui.with_layout(from_the_right, |ui| buttons(ui, entry, is_open, doomed)).inner
        }
    });
    if has_buttons_below {
        let size = if is_open { vec2(size.x, 0.0) } else { size };
        return ui.allocate_ui_with_layout(size, from_the_right, |ui| buttons(ui, entry, is_open, doomed)).inner;
    }
    shown.inner
}

/// From right to left. "Keep" takes the place of "Delete", so that a double click deletes nothing.
fn buttons(ui: &mut Ui, entry: &Entry, is_open: bool, doomed: &mut Option<String>) -> Option<DraftsChoice> {
    let title = &entry.header.title;
    if is_open {
        ui.weak("The one you have open");
    } else if doomed.as_ref() == Some(&entry.name) {
        if ui.button("Keep it").clicked() {
            *doomed = None;
        }
        if ui.button(RichText::new("Delete for good").color(theme::BAD)).clicked() {
            return Some(DraftsChoice::Delete(entry.clone()));
        }
    } else {
        if ui.button("Delete").accessible_name(format!("Delete {title}")).clicked() {
            *doomed = Some(entry.name.clone());
        }
        if ui.button("Open").accessible_name(format!("Open {title}")).clicked() {
            return Some(DraftsChoice::Open(entry.clone()));
        }
    }
    None
}
