//! The live list of threats at the bottom left. Each row names its answer, and a click goes there.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align2, Context, CursorIcon, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    pos2, vec2,
};

use super::threats::Threat;
use crate::app::icons::Icon;
use crate::app::shell::Shell;
use crate::app::{theme, widgets};

const ROW: Vec2 = vec2(218.0, 42.0);
const ICON_SIDE: f32 = 24.0;
/// The room at a row's right for its answer.
const ANSWER_WIDTH: f32 = 66.0;
/// More rows than fit in this share of the window's height scroll.
const TALLEST: f32 = 0.5;

/// Returns the threat that was clicked.
pub fn show<'a>(ctx: &Context, threats: &'a [Threat], shell: &Shell) -> Option<&'a Threat> {
    let panel = widgets::panel(ctx, "Crises", Align2::LEFT_BOTTOM, Vec2::ZERO, |ui| {
        ui.set_width(ROW.x);
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.label(theme::caption("Crises"));
        if threats.is_empty() {
            ui.horizontal(|ui| {
                Icon::Check.show(ui, 18.0, theme::GOOD);
                ui.label("All is calm");
            });
            return None;
        }
        let height = ctx.content_rect().height() * TALLEST;
        let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            threats.iter().fold(None, |chosen, threat| row(ui, threat, shell).clicked().then_some(threat).or(chosen))
        });
        list.inner
    });
    panel.inner
}

fn row(ui: &mut Ui, threat: &Threat, shell: &Shell) -> Response {
    let (rect, response) = ui.allocate_exact_size(ROW, Sense::click());
    let advice = match threat.answer {
        Some(tool) => format!(": use {}", tool.name()),
        None if threat.must_be_awaited() => ": wait until it begins".into(),
        None => String::new(),
    };
    response
        .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{} {}{advice}", threat.title, threat.detail)));

    let (icon, colour) = threat.look;
    let is_urgent = threat.answer.is_some() && !threat.is_omen;
    let rest = if is_urgent { colour.gamma_multiply(0.16) } else { theme::RAISED.gamma_multiply(0.5) };
    let fill = if response.hovered() { theme::HOVERED } else { rest };
    let border = if is_urgent { Stroke::new(1.0, colour.gamma_multiply(0.6)) } else { Stroke::NONE };
    let border = if response.has_focus() { Stroke::new(2.0, theme::AQUA) } else { border };
    ui.painter().rect(rect, theme::CONTROL_RADIUS, fill, border, StrokeKind::Inside);

    let inner = rect.shrink2(vec2(6.0, 3.0));
    let (badge, rest) = inner.split_left_right_at_x(inner.left() + ICON_SIDE);
    let sign = match threat.answer {
        Some(tool) => Some((tool.icon(), tool.name(), theme::GOLD)),
        None if threat.must_be_awaited() => Some((Icon::Clock, "Wait", theme::TEXT)),
        None => None,
    };
    let (text, answer) = rest.split_left_right_at_x(rest.right() - sign.map_or(0.0, |_| ANSWER_WIDTH));
    let painter = ui.painter();
    icon.paint(painter, badge, colour);
    paint_words(ui, text.shrink2(vec2(5.0, 0.0)).with_max_x(text.right()), threat);
    if let Some((icon, name, colour)) = sign {
        let symbol = Rect::from_center_size(pos2(answer.center().x, answer.top() + 11.0), Vec2::splat(20.0));
        icon.paint(painter, symbol, colour);
        painter.text(answer.center_bottom(), Align2::CENTER_BOTTOM, name, theme::bold(11.0), colour);
    }
    if let Some(tool) = threat.answer {
        painter.text(
            answer.right_top(),
            Align2::RIGHT_TOP,
            shell.key_name(tool.action()),
            theme::regular(10.5),
            theme::MUTED,
        );
    }
    let response = response.on_hover_cursor(CursorIcon::PointingHand);
    if threat.must_be_awaited() { response.on_hover_text("It cannot be cured until it has begun.") } else { response }
}

fn paint_words(ui: &Ui, room: Rect, threat: &Threat) {
    let lines = [
        (&threat.title, theme::bold(13.5), theme::TEXT, Align2::LEFT_TOP),
        (&threat.detail, theme::regular(12.0), theme::MUTED, Align2::LEFT_BOTTOM),
    ];
    for (text, font, colour, corner) in lines {
        let mut job = LayoutJob::simple_singleline(text.clone(), font, colour);
        job.wrap = TextWrapping::truncate_at_width(room.width());
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(corner.align_size_within_rect(galley.size(), room).min, galley, colour);
    }
}
