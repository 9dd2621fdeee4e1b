//! Sandbox in the compact layout: a bar with the menu, and a dock with the tools or one sheet.

use eframe::egui::epaint::MarginF32;
use eframe::egui::{Align2, Context, Ui, Vec2};
use terra_world::{Cell, Past};

use super::panels::Order;
use super::{Sandbox, toolbar};
use crate::app::icons::Icon;
use crate::app::shell::Shell;
use crate::app::{mode_bar, room, theme, widgets};
use crate::launch::Mode;

/// The gazetteer has a search and its chapters over its list.
const GAZETTEER_SHARE: f32 = 0.62;
/// The usual card of a tool's settings, and the card with the years.
const CARD_HEIGHTS: (f32, f32) = (84.0, 62.0);

impl Sandbox {
    /// A sheet hides the tools, so none is in hand.
    pub(super) fn has_sheet(&self, ctx: &Context) -> bool {
        room::is_compact(ctx) && (self.shows_world || self.gazetteer.is_some())
    }

    /// What the home view keeps clear of.
    pub(super) fn compact_margin(&self, ctx: &Context) -> MarginF32 {
        let mut covered = room::covered(ctx) + room::GAP;
        if !self.has_sheet(ctx) {
            covered.bottom += CARD_HEIGHTS.0;
        }
        if self.last_year().is_some() && room::shape(ctx) == room::Shape::Upright {
            covered.top += CARD_HEIGHTS.1;
        }
        covered
    }

    pub(super) fn show_compact_panels(
        &mut self,
        ctx: &Context,
        pointed: Option<Cell>,
        shell: &mut Shell,
    ) -> Option<Order> {
        let from_bar = self.top_bar(ctx, shell);
        let from_dock = self.dock(ctx, pointed, shell);
        if let Some(last) = self.last_year().filter(|_| !self.shows_world) {
            widgets::panel(ctx, "History", Align2::CENTER_TOP, Vec2::ZERO, |ui| self.lookback.slider(ui, last));
        }
        from_bar.or(from_dock)
    }

    fn dock(&mut self, ctx: &Context, pointed: Option<Cell>, shell: &Shell) -> Option<Order> {
        let is_in_the_past = self.lookback.is_in_the_past();
        if self.shows_world {
            let contents = |ui: &mut Ui| self.world_contents(ui, pointed, shell);
            let (order, is_closed) = widgets::sheet(ctx, "The world", widgets::USUAL_SHEET_SHARE, contents);
            self.shows_world = !is_closed;
            order
        } else if let Some(gazetteer) = &mut self.gazetteer {
            let contents = |ui: &mut Ui| gazetteer.show(ui, ui.available_height() - 1.0, !is_in_the_past);
            let (order, is_closed) = widgets::sheet(ctx, "Gazetteer", GAZETTEER_SHARE, contents);
            order.or(is_closed.then_some(Order::ToggleGazetteer))
        } else if let Some(last) = self.document.world().past().map(Past::year).filter(|_| is_in_the_past) {
            self.lookback.bar(ctx, last)
        } else {
            toolbar::show(ctx, &mut self.tools, self.document.world(), shell).map(Order::Edit)
        }
    }

    fn top_bar(&mut self, ctx: &Context, shell: &mut Shell) -> Option<Order> {
        let mut state = (self, shell, None);
        widgets::top_bar(
            ctx,
            &mut state,
            |ui, (sandbox, shell, order)| *order = mode_bar::menu(ui, Mode::Sandbox, shell, |ui, _| sandbox.menu(ui)),
            |ui, (sandbox, ..)| sandbox.title(ui),
            |ui, (sandbox, shell, order)| {
                ui.add_enabled_ui(!sandbox.lookback.is_in_the_past(), |ui| sandbox.pause_button(ui, shell));
                *order = order.take().or(sandbox.redo_button(ui)).or(sandbox.undo_button(ui));
            },
        );
        state.2
    }

    fn title(&mut self, ui: &mut Ui) {
        let (title, bounds) = (self.document.properties().title(), self.world().bounds());
        let size = format!("{} × {}", bounds.width, bounds.height);
        let detail = if self.document.history.is_unsaved() { "Unsaved" } else { &size };
        let (button, room) = widgets::bar_title(ui, &format!("The world: {title}, {detail}"), self.shows_world);
        widgets::paint_row_words(ui, room, title, (detail, theme::MUTED));
        self.shows_world ^= button.clicked();
    }

    fn menu(&self, ui: &mut Ui) -> Option<Order> {
        let mut entries = vec![
            (Icon::New, "New world", Order::New),
            (Icon::Export, "Export the map", Order::Export),
            (Icon::Save, "Save the map", Order::Save),
            (Icon::Copy, "Save as…", Order::SaveAs),
            (Icon::Goal, "Make a level…", Order::MakeLevel),
            (Icon::Clock, "Let years pass", Order::PassYears),
            (Icon::Book, "Gazetteer", Order::ToggleGazetteer),
            (Icon::Label, "Rename…", Order::Rename),
            (Icon::Fit, "Overview", Order::Fit),
        ];
        entries.extend(self.document.island_seed().map(|seed| (Icon::Share, "Share this island", Order::Share(seed))));
        widgets::menu_grid(ui, &entries).or(self.recent_files(ui))
    }
}
