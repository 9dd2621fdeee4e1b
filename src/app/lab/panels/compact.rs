//! The Lab in the compact layout: a bar with the menu, and a dock with the controls or one drawer.

use eframe::egui::{Context, TextEdit, Ui};

use super::{Drawer, note, notes};
use crate::app::icons::Icon;
use crate::app::keys::Action;
use crate::app::lab::{Lab, actions, figures, view};
use crate::app::room::{self, Shape};
use crate::app::shell::Shell;
use crate::app::{mode_bar, theme, widgets};
use crate::launch::Mode;

const GAP: f32 = 2.0;
/// From this width on, the tools and time share a row.
const WIDTH_FOR_ONE_ROW: f32 = 740.0;
const PASTE_DIALOG_WIDTH: f32 = 420.0;

#[derive(Clone, Copy)]
enum Entry {
    Action(Action),
    Save,
    Share,
    MakeLand,
    NewTab,
    SelectAll,
    Paste,
}

impl Lab {
    pub(super) fn show_top_bar(&mut self, ctx: &Context, shell: &mut Shell) {
        widgets::top_bar(
            ctx,
            &mut (self, shell),
            |ui, (lab, shell)| {
                if let Some(entry) = mode_bar::menu(ui, Mode::Lab, shell, |ui, _| lab.show_menu(ui)) {
                    lab.carry_out(ui, entry, shell);
                }
            },
            |ui, (lab, _)| lab.show_title(ui),
            |ui, (lab, shell)| {
                // A sheet hides the dock's own.
                if lab.drawer.is_some() || lab.shows_facts {
                    lab.show_run_button(ui, shell);
                } else {
                    lab.action_button(ui, shell, Icon::Help, actions::HELP, None);
                }
            },
        );
    }

    fn show_title(&mut self, ui: &mut Ui) {
        let (title, universe) = (notes::title(&self.document.state().notes), self.document.merged());
        let [generation, population] = [universe.generation(), &universe.population()].map(figures::brief);
        let cells = if population == "1" { "cell" } else { "cells" };
        let detail = format!("Generation {generation} · {population} {cells}");
        let (button, room) = widgets::bar_title(ui, &format!("The pattern: {title}. {detail}"), self.shows_facts);
        let short = format!("Gen. {generation} · {population} {cells}");
        widgets::paint_row_words(ui, room, &title, (&short, theme::MUTED));
        if button.clicked() {
            (self.shows_facts, self.drawer) = (!self.shows_facts, None);
        }
    }

    fn show_menu(&self, ui: &mut Ui) -> Option<Entry> {
        let follow = if self.follows { "Stop following" } else { "Follow it" };
        let mut entries = vec![
            (Icon::New, actions::NEW.label, Entry::Action(actions::NEW)),
            (Icon::Plus, "New tab", Entry::NewTab),
            (Icon::Save, "Save", Entry::Save),
            (Icon::Share, "Share", Entry::Share),
            (Icon::Select, "Select all", Entry::SelectAll),
            (Icon::Paste, "Paste…", Entry::Paste),
            (Icon::Goal, "Go to…", Entry::Action(actions::GO_TO)),
            (Icon::Follow, follow, Entry::Action(actions::FOLLOW)),
            (Icon::Island, "Make this land", Entry::MakeLand),
        ];
        if !view::has_own_colours(self.universe().automaton()) {
            let name = if self.by_age { "One colour" } else { actions::AGES.label };
            entries.push((Icon::Clock, name, Entry::Action(actions::AGES)));
        }
        widgets::menu_grid(ui, &entries)
    }

    fn carry_out(&mut self, ctx: &Context, entry: Entry, shell: &mut Shell) {
        (self.drawer, self.shows_facts) = (None, false);
        match entry {
            Entry::Action(action) => self.perform(action, ctx, shell),
            Entry::Save => self.drawer = Some(Drawer::Save),
            Entry::Share => self.share(ctx, shell),
            Entry::MakeLand => self.make_land(shell),
            Entry::NewTab => self.add_empty_tab(shell),
            Entry::SelectAll => self.document.select_all(),
            Entry::Paste => self.text_to_paste = Some(String::new()),
        }
    }

    pub(super) fn show_dock(&mut self, ctx: &Context, shell: &mut Shell) {
        self.shows_facts &= self.drawer.is_none();
        if let Some(drawer) = self.drawer {
            let ((), is_closed) = widgets::sheet(ctx, drawer.title(), drawer.share(), |ui| {
                self.show_drawer_tabs(drawer, ui);
                self.show_drawer_contents(drawer, ui, shell);
            });
            self.drawer.take_if(|_| is_closed);
        } else if self.shows_facts {
            let title = notes::title(&self.document.state().notes);
            let contents = |ui: &mut Ui| self.show_facts(ui, shell);
            self.shows_facts = !widgets::sheet(ctx, &title, widgets::USUAL_SHEET_SHARE, contents).1;
        } else {
            widgets::toolbar(ctx, "Controls", None, |ui| self.show_controls(ui, shell));
        }
    }

    fn show_controls(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::tool_grid(ui, Self::RAIL.len(), |ui, index, width| self.show_rail_button(ui, index, width, shell));
        let has_one_row = ui.available_width() >= WIDTH_FOR_ONE_ROW;
        // Upright, seven buttons are spread over the first row.
        let is_spread = room::shape(ui) == Shape::Upright && !has_one_row;
        let spread = ((ui.available_width() - 7.0 * theme::FINGER) / 6.0 - 0.1).max(0.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = if is_spread { spread } else { GAP };
            self.show_tools(ui, shell);
            self.show_undo_and_redo(ui);
            self.action_button(ui, shell, Icon::Fit, actions::FIT, None);
            if !has_one_row {
                ui.end_row();
            }
            ui.spacing_mut().item_spacing.x = if is_spread { 0.0 } else { GAP };
            self.show_steps(ui, shell);
            self.show_speed(ui, shell);
        });
    }

    /// A phone gives a page the clipboard only through a text field.
    pub(super) fn show_paste_dialog(&mut self, ctx: &Context, shell: &mut Shell) {
        let Some(text) = &mut self.text_to_paste else { return };
        let copied = &self.copied;
        let dialog = widgets::modal(ctx, "Paste a pattern", PASTE_DIALOG_WIDTH, |ui| {
            note(ui, "Put RLE or an apgcode here.");
            ui.add(TextEdit::multiline(text).desired_rows(3).desired_width(f32::INFINITY))
                .accessible_name("Text to paste");
            let own = !copied.is_empty() && ui.button("Paste what you last copied here").clicked();
            let typed = widgets::footer(ui, |ui| {
                let is_pressed = ui.add_enabled(!text.trim().is_empty(), widgets::primary_button("Paste")).clicked();
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
                is_pressed
            });
            own.then(|| copied.clone()).or(typed.then(|| text.clone()))
        });
        self.text_to_paste.take_if(|_| dialog.inner.is_some() || dialog.should_close());
        if let Some(text) = dialog.inner {
            self.paste(ctx, text, shell);
        }
    }
}
