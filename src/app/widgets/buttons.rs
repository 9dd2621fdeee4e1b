//! Buttons. Each has an accessible name and shows where the keyboard's focus is.

use eframe::egui::{
    Align2, Button, Color32, CursorIcon, Rect, Response, RichText, Role, Sense, Stroke, StrokeKind, Ui, Vec2, Widget,
    WidgetInfo, WidgetText, pos2, vec2,
};

use crate::app::icons::Icon;
use crate::app::{hand, room, theme};

pub const ICON_BUTTON_SIDE: f32 = 32.0;
pub const PRIMARY_BUTTON_SIZE: Vec2 = vec2(96.0, 34.0);
const TOOL_SIZE: Vec2 = vec2(66.0, 60.0);
/// The least that holds the longest name.
pub(super) const COMPACT_TOOL_SIZE: Vec2 = vec2(76.0, 54.0);
const TOOL_ICON_SIDE: f32 = 26.0;
const KEY_CAP: Vec2 = vec2(14.0, 14.0);
/// The opacity of a tool that costs more than the player has.
const UNAFFORDABLE: f32 = 0.55;

/// Paints a button's face for its state, and returns the colour for what stands on it.
pub fn paint_face(ui: &Ui, response: &Response, selected: bool) -> Color32 {
    let (fill, border) = match (selected, response.hovered()) {
        (true, _) => (theme::GOLD.gamma_multiply(0.16), Stroke::new(1.0, theme::GOLD.gamma_multiply(0.85))),
        (false, true) => (theme::HOVERED, Stroke::NONE),
        (false, false) => (Color32::TRANSPARENT, Stroke::NONE),
    };
    let border = if response.has_focus() { Stroke::new(2.0, theme::AQUA) } else { border };
    ui.painter().rect(response.rect, theme::CONTROL_RADIUS, fill, border, StrokeKind::Inside);
    if selected { theme::GOLD } else { theme::TEXT }
}

fn allocate(ui: &mut Ui, size: Vec2, name: &str, selected: Option<bool>) -> Response {
    let response = ui.allocate_response(size, Sense::click()).on_hover_cursor(CursorIcon::PointingHand);
    response.widget_info(|| WidgetInfo { selected, ..WidgetInfo::labeled(Role::Button, ui.is_enabled(), name) });
    response
}

pub fn icon_button_side(ui: &Ui) -> f32 {
    theme::target(ui, ICON_BUTTON_SIDE)
}

/// A square button that shows only an icon. Its name and key appear as a tooltip.
pub struct IconButton<'a> {
    icon: Icon,
    name: &'a str,
    key: Option<&'a str>,
    selected: Option<bool>,
}

impl<'a> IconButton<'a> {
    pub fn new(icon: Icon, name: &'a str) -> Self {
        Self { icon, name, key: None, selected: None }
    }

    /// The key that does the same.
    pub fn key(self, key: &'a str) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Makes it a switch, on or off.
    pub fn selected(self, selected: bool) -> Self {
        Self { selected: Some(selected), ..self }
    }
}

impl Widget for IconButton<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let response = allocate(ui, Vec2::splat(icon_button_side(ui)), self.name, self.selected);
        let colour = paint_face(ui, &response, self.selected == Some(true));
        self.icon.paint(ui.painter(), response.rect.shrink(if room::is_compact(ui) { 10.0 } else { 6.0 }), colour);
        let tooltip = |ui: &mut Ui| {
            ui.label(self.key.map_or_else(|| self.name.to_owned(), |key| hand::with_key(ui, self.name, key)));
        };
        response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip)
    }
}

/// A toolbar's button: an icon over its name, with its key in one corner and its cost in the other.
pub struct ToolButton<'a> {
    icon: Icon,
    name: &'a str,
    key: Option<&'a str>,
    cost: Option<(u32, f32)>,
    count: Option<u32>,
    tint: Option<Color32>,
    selected: bool,
    room: f32,
}

impl<'a> ToolButton<'a> {
    pub fn new(icon: Icon, name: &'a str) -> Self {
        Self { icon, name, key: None, cost: None, count: None, tint: None, selected: false, room: TOOL_SIZE.x }
    }

    /// No wider than this, unless its name is. In the compact layout it is just as wide.
    pub fn within(self, width: f32) -> Self {
        Self { room: width, ..self }
    }

    /// The key that picks it.
    pub fn key(self, key: &'a str) -> Self {
        Self { key: Some(key), ..self }
    }

    /// What it costs, and the energy at hand. While that is too little, the button is dim and fills up.
    pub fn cost(self, cost: u32, available: f32) -> Self {
        Self { cost: Some((cost, available)), ..self }
    }

    /// How many are left, in place of a cost. With none the button is dim.
    pub fn count(self, left: u32) -> Self {
        Self { count: Some(left), ..self }
    }

    /// The icon's own colour.
    pub fn tint(self, tint: Color32) -> Self {
        Self { tint: Some(tint), ..self }
    }

    /// Whether it is the tool in hand.
    pub fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }
}

impl Widget for ToolButton<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let name = ui.painter().layout_no_wrap(self.name.to_owned(), theme::regular(11.5), Color32::PLACEHOLDER);
        let is_compact = room::is_compact(ui);
        let size = if is_compact {
            vec2(self.room, COMPACT_TOOL_SIZE.y)
        } else {
            vec2(self.room.floor().min(TOOL_SIZE.x).max(name.size().x + 10.0), TOOL_SIZE.y)
        };
        let response = allocate(ui, size, self.name, Some(self.selected));
        ui.painter().rect_filled(response.rect.shrink(1.0), theme::CONTROL_RADIUS, theme::RAISED.gamma_multiply(0.7));
        let colour = paint_face(ui, &response, self.selected);
        let (painter, inner) = (ui.painter(), response.rect.shrink2(vec2(5.0, 3.0)));
        let mut opacity = if self.count == Some(0) { UNAFFORDABLE } else { 1.0 };
        if let Some(left) = self.count {
            let figure_colour = if left > 0 { theme::GOLD } else { theme::MUTED };
            painter.text(inner.right_top(), Align2::RIGHT_TOP, format!("×{left}"), theme::bold(12.0), figure_colour);
        }
        if let Some((cost, available)) = self.cost {
            let affordable = available >= cost as f32;
            let cost_colour = if affordable { theme::GOLD } else { theme::BAD };
            let figure = painter.text(inner.right_top(), Align2::RIGHT_TOP, cost, theme::bold(10.5), cost_colour);
            let drop = if is_compact { 2.5 } else { 4.5 };
            let bolt = Rect::from_center_size(figure.center_bottom() + vec2(0.0, drop), Vec2::splat(10.0));
            Icon::Energy.paint(painter, bolt, cost_colour.gamma_multiply(0.75));
            if !affordable {
                opacity = UNAFFORDABLE;
                let saved_up = inner.left()..=inner.lerp_inside(vec2(available / cost as f32, 0.0)).x;
                painter.hline(saved_up, inner.bottom(), Stroke::new(2.0, theme::GOLD));
            }
        }
        if let Some(key) = self.key.filter(|_| !is_compact && !hand::is_finger(ui)) {
            let legend = painter.layout_no_wrap(key.to_owned(), theme::regular(9.5), theme::MUTED);
            let cap = Rect::from_min_size(inner.min + vec2(-1.0, 1.0), vec2(legend.size().x + 6.0, 0.0).max(KEY_CAP));
            painter.rect(cap, 3, theme::INK.gamma_multiply(0.6), theme::HAIRLINE, StrokeKind::Inside);
            painter.galley(cap.center() - legend.size() / 2.0, legend, theme::MUTED);
        }
        let lift = if is_compact { 9.0 } else { 5.0 };
        let icon = Rect::from_center_size(inner.center() - vec2(0.0, lift), Vec2::splat(TOOL_ICON_SIDE));
        self.icon.paint(painter, icon, self.tint.unwrap_or(colour).gamma_multiply(opacity));
        let name_corner = pos2(inner.center().x - name.size().x / 2.0, inner.bottom() - name.size().y - 1.0);
        painter.galley(name_corner, name, colour.gamma_multiply(opacity));
        response
    }
}

/// The gold button for the main action of a screen.
pub fn primary_button(text: &str) -> Button<'static> {
    Button::new(RichText::new(text).font(theme::bold(15.0)).color(theme::INK))
        .fill(theme::GOLD)
        .corner_radius(theme::CONTROL_RADIUS)
        .min_size(PRIMARY_BUTTON_SIZE)
}

/// A link, which in the compact layout is a button: a line of text is too low for a finger.
pub fn link(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    if room::is_compact(ui) { ui.add(Button::new(text).min_size(Vec2::splat(theme::FINGER))) } else { ui.link(text) }
}
