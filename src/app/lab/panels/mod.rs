//! The Lab's panels: the pattern's facts top left, bars along the bottom, and a rail of drawers on the right.

mod bars;
mod compact;
mod explorer;
mod facts;
mod help;
mod identity;
mod library;
mod notes;
mod palette;
mod probe;
mod rules;
mod save;
mod search;
mod soup;
mod strip;
mod tabs;
mod thumbnails;
mod transitions;

use eframe::egui::{Align2, Context, Rect, ScrollArea, Ui, Vec2, vec2};
use serde::{Deserialize, Serialize};

pub use self::notes::title;
pub use self::strip::GoTo;
use super::searching::Searcher;
use super::{Lab, actions};
use crate::app::icons::Icon;
use crate::app::keys::Action;
use crate::app::shell::Shell;
use crate::app::widgets::{self, IconButton, ToolButton};
use crate::app::{room, theme};

/// What the panels take of the window's edges, in points.
const TOP_ROOM: f32 = 76.0;
pub const TABS_ROOM: f32 = 56.0;
const BAR_ROOM: f32 = 74.0;
const STRIP_ROOM: f32 = 58.0;
const RAIL_ROOM: f32 = 112.0;
const DRAWER_WIDTH: f32 = 296.0;
/// A panel's margins and border, and the gap beside it.
const PANEL_CHROME: Vec2 = vec2(34.0, 28.0);
const DRAWER_TITLE_ROOM: f32 = 40.0;
/// Keeps the end of a row clear of the scroll bar.
const SCROLL_BAR_ROOM: f32 = 10.0;

/// The panels that open beside the rail, one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Drawer {
    Library,
    Rules,
    Soup,
    Identity,
    Save,
    Help,
    Explorer,
    Search,
}

impl Drawer {
    fn title(self) -> &'static str {
        match self {
            Self::Library => "Pattern library",
            Self::Rules => "Rules and worlds",
            Self::Soup => "Random soup",
            Self::Identity => "What is it?",
            Self::Save => "Save the pattern",
            Self::Help => "The Game of Life",
            Self::Explorer => "Rule explorer",
            Self::Search => "Soup search",
        }
    }

    /// The share of an upright window that it may take. One that does not act on the plane can hide more of it.
    fn share(self) -> f32 {
        match self {
            Self::Rules | Self::Explorer | Self::Save | Self::Search => 0.68,
            Self::Identity => 0.45,
            _ => widgets::USUAL_SHEET_SHARE,
        }
    }

    /// The drawers that share its button on the rail, each with the name of its tab.
    fn tabs(self) -> &'static [(Self, &'static str)] {
        match self {
            Self::Rules | Self::Explorer => &[(Self::Rules, "Choose"), (Self::Explorer, "Explore")],
            Self::Soup | Self::Search => &[(Self::Soup, "One soup"), (Self::Search, "Search")],
            _ => &[],
        }
    }
}

/// What the drawers keep while they are shut.
#[derive(Default)]
pub struct Forms {
    library: library::Form,
    rules: rules::Form,
    soup: soup::Form,
    transitions: transitions::Form,
    search: search::Form,
    thumbnails: thumbnails::Thumbnails,
}

impl Forms {
    /// What was typed for one pattern does not apply to the next.
    pub fn forget_typing(&mut self) {
        self.rules = rules::Form::default();
    }
}

impl Lab {
    /// The drawers that have a button.
    const RAIL: [(Icon, Action, Drawer); 4] = [
        (Icon::Book, actions::LIBRARY, Drawer::Library),
        (Icon::Law, actions::RULES, Drawer::Rules),
        (Icon::Dice, actions::SOUP, Drawer::Soup),
        (Icon::Search, actions::IDENTIFY, Drawer::Identity),
    ];

    /// The part of the window that no panel covers.
    pub(super) fn free_area(&self, ctx: &Context) -> Rect {
        if room::is_compact(ctx) {
            let clear = room::clear(ctx);
            let under_tabs = if self.tabs.len() > 1 { clear.top() + TABS_ROOM + room::GAP } else { clear.top() };
            return clear.with_min_y(under_tabs.min(clear.bottom()));
        }
        let window = ctx.content_rect();
        let left = theme::EDGE + facts::WIDTH + PANEL_CHROME.x;
        let top = TOP_ROOM + if self.tabs.len() > 1 { TABS_ROOM } else { 0.0 };
        let right = RAIL_ROOM + self.drawer.map_or(0.0, |_| DRAWER_WIDTH + PANEL_CHROME.x);
        Rect::from_min_max(window.min + vec2(left, top), window.max - vec2(right, BAR_ROOM))
    }

    pub(super) fn show_panels(&mut self, ctx: &Context, shell: &mut Shell) {
        widgets::panel(ctx, "Pattern", Align2::LEFT_TOP, Vec2::ZERO, |ui| self.show_facts(ui, shell));
        widgets::panel(ctx, "Lab menu", Align2::RIGHT_TOP, Vec2::ZERO, |ui| self.show_rail(ui, shell));
        if let Some(drawer) = self.drawer {
            let offset = vec2(theme::EDGE - RAIL_ROOM, TOP_ROOM - theme::EDGE);
            widgets::panel(ctx, drawer.title(), Align2::RIGHT_TOP, offset, |ui| self.show_drawer(drawer, ui, shell));
        }
        self.show_tabs(ctx, shell);
        self.show_bars(ctx, shell);
        self.show_strip(ctx, shell);
    }

    pub(super) fn show_compact_panels(&mut self, ctx: &Context, shell: &mut Shell) {
        self.show_top_bar(ctx, shell);
        self.show_dock(ctx, shell);
        self.show_tabs(ctx, shell);
        self.show_strip(ctx, shell);
    }

    pub(super) fn show_dialogs(&mut self, ctx: &Context, shell: &mut Shell) {
        self.shows_notes = self.shows_notes && notes::show_in_full(ctx, &self.document.state().notes);
        self.show_paste_dialog(ctx, shell);
    }

    fn show_rail_button(&mut self, ui: &mut Ui, index: usize, width: f32, shell: &mut Shell) {
        let (icon, action, drawer) = Self::RAIL[index];
        let is_other_tab =
            self.drawer.is_some_and(|open| open != drawer && open.tabs().iter().any(|tab| tab.0 == drawer));
        let is_searching = drawer == Drawer::Soup && self.searcher.as_ref().is_some_and(Searcher::is_running);
        let mut button = ToolButton::new(icon, action.label).key(shell.key_name(action)).within(width);
        if is_searching {
            button = button.tint(theme::GOOD);
        }
        if ui.add(button.selected(self.drawer == Some(drawer) || is_other_tab)).clicked() {
            if is_other_tab {
                self.drawer = None;
            } else if is_searching && self.drawer != Some(drawer) {
                self.drawer = Some(Drawer::Search);
            } else {
                self.perform(action, ui.ctx(), shell);
            }
        }
    }

    fn show_rail(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.spacing_mut().item_spacing.y = 0.0;
        (0..Self::RAIL.len()).for_each(|index| self.show_rail_button(ui, index, f32::INFINITY, shell));
        let new = ToolButton::new(Icon::New, actions::NEW.label).key(shell.key_name(actions::NEW));
        if ui.add(new).on_hover_text("An empty plane under the same rule").clicked() {
            self.clear(shell);
        }
        if ui.add(ToolButton::new(Icon::Save, "Save").selected(self.drawer == Some(Drawer::Save))).clicked() {
            self.toggle(Drawer::Save);
        }
        if ui.add(ToolButton::new(Icon::Share, "Share")).on_hover_text("Copy a link that opens this pattern").clicked()
        {
            self.share(ui.ctx(), shell);
        }
        let to_land = ui.add(ToolButton::new(Icon::Island, "To land")).accessible_name("Make this land");
        if to_land.on_hover_text("Make this land: take the view into Sandbox, with its live cells as land").clicked() {
            self.make_land(shell);
        }
    }

    fn show_drawer(&mut self, drawer: Drawer, ui: &mut Ui, shell: &mut Shell) {
        ui.set_width(DRAWER_WIDTH);
        let is_closed = widgets::title_row(ui, drawer.title());
        let top = ui.cursor().top();
        self.show_drawer_tabs(drawer, ui);
        let chrome = TOP_ROOM + BAR_ROOM + STRIP_ROOM + PANEL_CHROME.y + DRAWER_TITLE_ROOM + ui.cursor().top() - top;
        let height = ui.content_rect().height() - chrome;
        let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        list.show(ui, |ui| self.show_drawer_contents(drawer, ui, shell));
        self.drawer.take_if(|_| is_closed);
    }

    fn show_drawer_tabs(&mut self, mut drawer: Drawer, ui: &mut Ui) {
        let tabs = drawer.tabs();
        if !tabs.is_empty() && widgets::segmented(ui, &mut drawer, tabs).changed() {
            self.drawer = Some(drawer);
        }
    }

    fn show_drawer_contents(&mut self, drawer: Drawer, ui: &mut Ui, shell: &mut Shell) {
        match drawer {
            Drawer::Library => self.show_library(ui, shell),
            Drawer::Rules => self.show_rules(ui, shell),
            Drawer::Soup => self.show_soup(ui, shell),
            Drawer::Identity => self.show_identity(ui, shell),
            Drawer::Save => self.show_save(ui, shell),
            Drawer::Help => self.show_help(ui, shell),
            Drawer::Explorer => self.show_explorer(ui, shell),
            Drawer::Search => self.show_search(ui, shell),
        }
    }

    /// An icon button that does what the action's key does. With `selected` it is a switch.
    fn action_button(&mut self, ui: &mut Ui, shell: &mut Shell, icon: Icon, action: Action, selected: Option<bool>) {
        let mut button = IconButton::new(icon, action.label).key(shell.key_name(action));
        if let Some(selected) = selected {
            button = button.selected(selected);
        }
        if ui.add(button).clicked() {
            self.perform(action, ui.ctx(), shell);
        }
    }
}

/// Small print.
fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.label(eframe::egui::RichText::new(text).font(theme::regular(12.5)).color(theme::MUTED));
}
