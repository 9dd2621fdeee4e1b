//! The row of tabs, which is there while several patterns are open.

use eframe::egui::{
    Align, Align2, Context, CursorIcon, Label, Layout, Rect, Response, RichText, Role, ScrollArea, Sense, Ui,
    UiBuilder, Vec2, WidgetInfo, vec2,
};

use super::{PANEL_CHROME, TOP_ROOM};
use crate::app::editor::Shortcut;
use crate::app::icons::Icon;
use crate::app::lab::{Lab, TabLabel};
use crate::app::shell::Shell;
use crate::app::{hand, room, theme, widgets};

const HEIGHT: f32 = 26.0;
const GAP: f32 = 2.0;
const PADDING: f32 = 8.0;
/// Tabs share the room between these widths, and then the row scrolls.
const WIDTHS: (f32, f32) = (92.0, 168.0);
const MARK_RADIUS: f32 = 3.0;
const DUPLICATE: &str = "Duplicate this tab";

impl Lab {
    pub(super) fn show_tabs(&mut self, ctx: &Context, shell: &mut Shell) {
        if self.tabs.len() < 2 {
            return;
        }
        let (free, height) = (self.free_area(ctx), theme::target(ctx, HEIGHT));
        let is_new_here = std::mem::take(&mut self.has_come_to_front);
        let offset = vec2(free.left(), TOP_ROOM) - Vec2::splat(theme::EDGE);
        let anchor = if room::is_compact(ctx) { Align2::CENTER_TOP } else { Align2::LEFT_TOP };
        widgets::panel(ctx, "Tabs", anchor, offset, |ui| {
            let line = if room::is_compact(ui) { ui.available_width() } else { free.width() - PANEL_CHROME.x };
            let room = line - height - GAP;
            let width =
                (room / self.tabs.len() as f32 - GAP).clamp(WIDTHS.0 + 2.0 * (height - HEIGHT), WIDTHS.1).floor();
            ui.spacing_mut().item_spacing.x = GAP;
            ui.spacing_mut().interact_size.y = height;
            ui.style_mut().always_scroll_the_only_direction = true;
            ui.horizontal(|ui| {
                let row = ScrollArea::horizontal().max_width(room).min_scrolled_width(room);
                row.show(ui, |ui| self.show_tab_row(ui, width, is_new_here, shell));
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(height), Sense::hover());
                if icon_at(ui, rect, Icon::Copy, DUPLICATE).on_hover_text(DUPLICATE).clicked() {
                    self.add_duplicate_tab(shell);
                }
            });
        });
    }

    fn show_tab_row(&self, ui: &mut Ui, width: f32, scrolls_to_front: bool, shell: &mut Shell) {
        for (place, label) in self.tabs.iter().enumerate() {
            let is_front = place == self.own_tab;
            let (tab, cross) = tab(ui, label, place + 1, width, is_front);
            if is_front && scrolls_to_front {
                tab.scroll_to_me(None);
            }
            if cross.clicked() || tab.middle_clicked() {
                self.close_tab(place, shell);
            } else if tab.clicked() {
                Self::show_tab(place, shell);
            }
        }
    }

    pub(super) fn show_new_tab_button(&self, ui: &mut Ui, shell: &mut Shell) {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(HEIGHT - 2.0 * GAP), Sense::hover());
        let hint = hand::with_key(ui, "New tab", &Shortcut::NewTab.hint(ui));
        if icon_at(ui, rect, Icon::Plus, "New tab").on_hover_text(hint).clicked() {
            self.add_empty_tab(shell);
        }
    }
}

fn icon_at(ui: &mut Ui, rect: Rect, icon: Icon, name: &str) -> Response {
    let response =
        ui.interact(rect, ui.scope_id().with(name), Sense::click()).on_hover_cursor(CursorIcon::PointingHand);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    widgets::paint_face(ui, &response, false);
    icon.paint(
        ui.painter(),
        rect.shrink(if room::is_compact(ui) { 13.0 } else { 4.0 }),
        if response.hovered() { theme::TEXT } else { theme::MUTED },
    );
    response
}

/// Returns the tab, and the cross that closes it.
fn tab(ui: &mut Ui, label: &TabLabel, number: usize, width: f32, is_front: bool) -> (Response, Response) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, theme::target(ui, HEIGHT)), Sense::click());
    let name = format!("Tab {number}: {}", label.title);
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_front, &name));
    ui.painter().rect_filled(rect, theme::CONTROL_RADIUS, theme::RAISED);
    let colour = widgets::paint_face(ui, &response, is_front);
    let (mut words, cross) = rect.split_left_right_at_x(rect.right() - rect.height());
    words.min.x += PADDING;
    if label.is_unsaved {
        ui.painter().circle_filled(words.left_center() + vec2(MARK_RADIUS, 0.0), MARK_RADIUS, colour);
        words.min.x += 2.0 * MARK_RADIUS + PADDING / 2.0;
    }
    let mut inner = ui.new_child(UiBuilder::new().max_rect(words).layout(Layout::left_to_right(Align::Center)));
    let title = RichText::new(&label.title).font(theme::regular(13.0)).color(colour);
    inner.add(Label::new(title).truncate().selectable(false).show_tooltip_when_elided(false));
    let cross = icon_at(
        ui,
        if room::is_compact(ui) { cross } else { cross.shrink(3.0) },
        Icon::Close,
        &format!("Close tab {number}"),
    );
    let hint = if label.is_unsaved { format!("{}, not saved to a file", label.title) } else { label.title.clone() };
    (response.on_hover_text(hint), cross.on_hover_text(hand::with_key(ui, "Close", &Shortcut::CloseTab.hint(ui))))
}
