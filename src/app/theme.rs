//! The one look of every mode: ivory and gold on translucent deep-sea glass.

use std::cell::Cell;
use std::sync::Arc;

use eframe::egui::epaint::text::{FallbackRequest, FontInsert};
use eframe::egui::style::{HandleShape, Selection, Spacing, WidgetVisuals, Widgets};
use eframe::egui::{
    Color32, Context, CornerRadius, CursorIcon, FontData, FontDefinitions, FontFamily, FontId, Margin, RichText,
    Shadow, Stroke, Style, TextStyle, Theme, Vec2, Visuals, vec2,
};

use super::room;

/// Ordinary text.
pub const TEXT: Color32 = Color32::from_rgb(0xF4, 0xEE, 0xDF);
/// Captions and hints.
pub const MUTED: Color32 = Color32::from_rgb(0xA9, 0xBB, 0xC8);
/// Dark text on a light fill, and the outline of what stands on the map.
pub const INK: Color32 = Color32::from_rgb(0x0C, 0x1A, 0x2A);
/// Whatever is chosen, and the main action of a screen.
pub const GOLD: Color32 = Color32::from_rgb(0xF0, 0xC4, 0x6A);
/// Shallow water, the second accent.
pub const AQUA: Color32 = Color32::from_rgb(0x7F, 0xD6, 0xCF);
/// A cure, a gain.
pub const GOOD: Color32 = Color32::from_rgb(0x8F, 0xE3, 0x9A);
/// Harm, a refusal.
pub const BAD: Color32 = Color32::from_rgb(0xFF, 0x7D, 0x6B);
/// Drought, the lightest of the crises in greyscale.
pub const DROUGHT: Color32 = Color32::from_rgb(0xFF, 0xC9, 0x78);
/// Famine.
pub const FAMINE: Color32 = Color32::from_rgb(0xB9, 0xBC, 0xC4);
/// Plague.
pub const PLAGUE: Color32 = Color32::from_rgb(0xD2, 0x86, 0xFF);
/// Storms in general.
pub const STORM: Color32 = Color32::from_rgb(0x74, 0xD4, 0xFF);
/// What lies behind everything.
pub const BACKDROP: Color32 = Color32::from_rgb(0x0B, 0x1D, 0x33);
/// A panel over the world.
pub const GLASS: Color32 = Color32::from_rgba_unmultiplied_const(0x0A, 0x18, 0x29, 218);
/// A dialog, a menu or a tooltip, which may lie over other text.
pub const SOLID: Color32 = Color32::from_rgb(0x10, 0x22, 0x37);
/// The face of a control at rest, and the track of a meter.
pub const RAISED: Color32 = Color32::from_rgba_unmultiplied_const(0xBF, 0xDD, 0xF5, 22);
/// The face of a control under the pointer.
pub const HOVERED: Color32 = Color32::from_rgba_unmultiplied_const(0xBF, 0xDD, 0xF5, 48);
/// Borders and separators.
pub const HAIRLINE: Stroke = Stroke { width: 1.0, color: Color32::from_rgba_unmultiplied_const(0xE8, 0xDC, 0xC0, 38) };
/// The shadow under a panel.
pub const SHADOW: Shadow = Shadow { offset: [0, 4], blur: 18, spread: 0, color: Color32::from_black_alpha(70) };

/// The corners of a panel.
pub const PANEL_RADIUS: CornerRadius = CornerRadius::same(12);
/// The corners of a sheet.
pub const SHEET_RADIUS: CornerRadius = CornerRadius::same(16);
/// The corners of a control.
pub const CONTROL_RADIUS: CornerRadius = CornerRadius::same(8);
/// Points between a panel and the window's edge.
pub const EDGE: f32 = 12.0;

/// The least side of anything that can be pressed in the compact layout.
pub const FINGER: f32 = 44.0;
/// The least size of any text in the compact layout.
const LEGIBLE: f32 = 14.0;

thread_local! {
    /// Whether the frame that is being drawn is compact. Every font is made here, so no text can be left too small.
    static IS_COMPACT: Cell<bool> = const { Cell::new(false) };
}

const BOLD: &str = "bold";
const SERIF: &str = "serif";

/// The side of something that can be pressed, given its side in the wide layout.
pub fn target(ctx: &Context, side: f32) -> f32 {
    if room::is_compact(ctx) { side.max(FINGER) } else { side }
}

fn font(size: f32, family: FontFamily) -> FontId {
    FontId::new(if IS_COMPACT.get() { size.max(LEGIBLE) } else { size }, family)
}

/// The text face.
pub fn regular(size: f32) -> FontId {
    font(size, FontFamily::Proportional)
}

/// The face for figures and names.
pub fn bold(size: f32) -> FontId {
    font(size, FontFamily::Name(BOLD.into()))
}

/// The face for titles.
pub fn serif(size: f32) -> FontId {
    font(size, FontFamily::Name(SERIF.into()))
}

/// The face for text that is set in columns.
pub fn monospace(size: f32) -> FontId {
    font(size, FontFamily::Monospace)
}

/// A title in spaced gold serifs.
pub fn title(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(serif(size)).color(GOLD).extra_letter_spacing(size * 0.03)
}

/// Bold text at the ordinary size.
pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold(14.0)).color(TEXT)
}

/// The small spaced capitals that head a group of controls. At the compact layout's size, capitals would shout.
pub fn caption(text: &str) -> RichText {
    if IS_COMPACT.get() {
        return RichText::new(text).font(bold(LEGIBLE)).color(MUTED);
    }
    RichText::new(text.to_uppercase()).font(bold(10.5)).color(MUTED).extra_letter_spacing(1.1)
}

/// Gives a context the theme. Its fonts can be used from the next pass on, so call this before the first.
pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.add_font_provider(Arc::new(system_font));
    ctx.set_theme(Theme::Dark);
    ctx.all_styles_mut(restyle);
}

/// Gives the theme the sizes of the compact layout, or of the wide one.
pub fn fit(ctx: &Context, is_compact: bool) {
    IS_COMPACT.set(is_compact);
    if is_compact != (ctx.global_style().spacing.interact_size.y == FINGER) {
        ctx.all_styles_mut(restyle);
    }
}

/// For a letter that no built-in font has.
fn system_font(request: &FallbackRequest<'_>) -> Option<FontInsert> {
    let (file, index) = terra_atlas::system_font(request.cluster.chars().next()?)?;
    let name = format!("system font at {:p}", file.as_ptr());
    Some(FontInsert::new(&name, FontData::from_blob(Arc::new(file), index), Vec::new()))
}

fn fonts() -> FontDefinitions {
    const REGULAR: &str = "regular";
    let mut fonts = FontDefinitions::default();
    let faces =
        [(REGULAR, notosans::REGULAR_TTF), (BOLD, notosans::BOLD_TTF), (SERIF, dejavu::serif_condensed::regular())];
    for (name, bytes) in faces {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
    }
    let fallbacks = fonts.families.get(&FontFamily::Monospace).cloned().unwrap_or_default();
    let families = [
        (FontFamily::Proportional, [REGULAR, SERIF]),
        (FontFamily::Name(BOLD.into()), [BOLD, SERIF]),
        (FontFamily::Name(SERIF.into()), [SERIF, REGULAR]),
    ];
    for (family, names) in families {
        fonts.families.insert(family, names.into_iter().map(String::from).chain(fallbacks.clone()).collect());
    }
    fonts
}

fn restyle(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, regular(12.0)),
        (TextStyle::Body, regular(14.0)),
        (TextStyle::Button, regular(14.0)),
        (TextStyle::Heading, serif(22.0)),
        (TextStyle::Monospace, monospace(13.0)),
    ]
    .into();
    style.spacing = Spacing::default();
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 6.0);
    spacing.button_padding = vec2(11.0, 4.0);
    spacing.interact_size = vec2(36.0, 28.0);
    spacing.window_margin = Margin::same(18);
    spacing.menu_margin = Margin::same(10);
    spacing.slider_rail_height = 5.0;
    spacing.slider_width = 130.0;
    spacing.icon_width = 17.0;
    spacing.icon_width_inner = 9.0;
    spacing.icon_spacing = 7.0;
    spacing.tooltip_width = 300.0;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.25;
    style.visuals = visuals();
    if IS_COMPACT.get() {
        enlarge(style);
    }
}

fn enlarge(style: &mut Style) {
    let spacing = &mut style.spacing;
    spacing.interact_size = Vec2::splat(FINGER);
    spacing.button_padding.x = 14.0;
    spacing.menu_margin = Margin::same(6);
    spacing.icon_width = 22.0;
    spacing.icon_width_inner = 12.0;
    spacing.combo_height = 6.5 * FINGER;
    // No finger hovers, so a scroll bar must show by itself that there is more.
    spacing.scroll.dormant_handle_opacity = 0.35;
    spacing.scroll.floating_width = 3.0;
    spacing.scroll.bar_outer_margin = -5.0;
    style.interaction.tooltip_delay = 0.4;
    style.visuals.handle_shape = HandleShape::Rect { aspect_ratio: 0.5 };
}

fn visuals() -> Visuals {
    let control = |fill: Color32, border: Stroke| WidgetVisuals {
        // Slider handles and check boxes use this one, and must hide what is under them.
        bg_fill: SOLID.blend(fill).blend(HOVERED),
        weak_bg_fill: fill,
        bg_stroke: border,
        corner_radius: CornerRadius::same(6),
        fg_stroke: Stroke::new(1.5, TEXT),
        expansion: 0.0,
    };
    let chosen = Stroke::new(1.0, GOLD);
    Visuals {
        widgets: Widgets {
            noninteractive: control(Color32::TRANSPARENT, HAIRLINE),
            inactive: control(RAISED, Stroke::NONE),
            hovered: control(HOVERED, HAIRLINE),
            active: control(HOVERED, chosen),
            open: control(HOVERED, HAIRLINE),
        },
        selection: Selection { bg_fill: Color32::from_rgb(0x68, 0x59, 0x36), stroke: Stroke::new(1.0, GOLD) },
        weak_text_color: Some(MUTED),
        hyperlink_color: AQUA,
        faint_bg_color: RAISED,
        extreme_bg_color: Color32::from_black_alpha(110),
        warn_fg_color: GOLD,
        error_fg_color: BAD,
        window_corner_radius: PANEL_RADIUS,
        window_shadow: SHADOW,
        window_fill: SOLID,
        window_stroke: HAIRLINE,
        menu_corner_radius: CONTROL_RADIUS,
        panel_fill: BACKDROP,
        popup_shadow: SHADOW,
        slider_trailing_fill: true,
        handle_shape: HandleShape::Circle,
        interact_cursor: Some(CursorIcon::PointingHand),
        ..Visuals::dark()
    }
}
