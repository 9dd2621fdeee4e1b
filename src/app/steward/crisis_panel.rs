//! The live list of threats at the bottom left. Each row names its answer, and a click goes there.

use eframe::egui::{Align, Align2, Context, Label, Rect, Response, ScrollArea, Ui, Vec2, pos2, vec2};

use super::threats::Threat;
use super::tool::ToolDetails;
use crate::app::icons::Icon;
use crate::app::shell::Shell;
use crate::app::{hand, room, theme, widgets};

const ROW: Vec2 = vec2(218.0, 42.0);
const ICON_SIDE: f32 = 24.0;
/// The room at a row's right for its answer, in the wide layout and in the compact one.
const ANSWER_WIDTHS: (f32, f32) = (66.0, 82.0);
/// The height that its caption and margins take.
const CHROME: f32 = 62.0;
/// More rows than fit in this share of the window's height scroll.
const TALLEST: f32 = 0.5;
/// The same for a card, which ends in half a row to show that there are more.
const TALLEST_CARD: f32 = 0.16;
const CARD_CHROME: f32 = 12.0;

/// In the wide layout it stays under the `ceiling`. Returns the threat that was clicked.
pub fn show<'a>(ctx: &Context, threats: &'a [Threat], ceiling: f32, shell: &Shell) -> Option<&'a Threat> {
    let panel = widgets::panel(ctx, "Crises", Align2::LEFT_BOTTOM, Vec2::ZERO, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        if room::is_compact(ui) {
            return list(ui, threats, card_height(ui), shell);
        }
        ui.set_width(ROW.x);
        let caption = ui.label(theme::caption("Crises")).rect;
        if threats.iter().any(|threat| threat.answer.is_some()) {
            let over_answers = pos2(caption.left() + ROW.x - ANSWER_WIDTHS.0 / 2.0 - 6.0, caption.center().y);
            let place = Rect::from_center_size(over_answers, vec2(ANSWER_WIDTHS.0, caption.height()));
            ui.place(place, Label::new(theme::caption("Cure")));
        }
        if threats.is_empty() {
            ui.horizontal(|ui| {
                Icon::Check.show(ui, 18.0, theme::GOOD);
                ui.label("All is calm");
            });
            return None;
        }
        let window = ctx.content_rect();
        let height = (window.height() * TALLEST).min(window.bottom() - ceiling - CHROME).max(ROW.y);
        list(ui, threats, height, shell)
    });
    panel.inner
}

fn card_height(ui: &Ui) -> f32 {
    let pitch = theme::FINGER + ui.spacing().item_spacing.y;
    let share = if room::shape(ui) == room::Shape::Lying { TALLEST } else { TALLEST_CARD };
    let height = (ui.content_rect().height() * share).min(widgets::card_column(ui, Align::Min).height() - CARD_CHROME);
    (((height / pitch - 0.5).floor() + 0.5) * pitch).max(theme::FINGER)
}

fn list<'a>(ui: &mut Ui, threats: &'a [Threat], height: f32, shell: &Shell) -> Option<&'a Threat> {
    let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        threats.iter().fold(None, |chosen, threat| row(ui, threat, shell).clicked().then_some(threat).or(chosen))
    });
    list.inner
}

fn row(ui: &mut Ui, threat: &Threat, shell: &Shell) -> Response {
    let advice = match threat.answer {
        Some(tool) => format!(": use {}", tool.title()),
        None if threat.must_be_awaited() => ": wait until it begins".into(),
        None => String::new(),
    };
    let (icon, colour) = threat.look;
    let is_urgent = threat.answer.is_some() && !threat.is_omen;
    let name = format!("{} {}{advice}", threat.title, threat.detail);
    let response = widgets::row_button(ui, widgets::row_size(ui, ROW), &name, is_urgent.then_some(colour));
    let inner = response.rect.shrink2(vec2(6.0, 3.0));
    let (badge, rest) = inner.split_left_right_at_x(inner.left() + ICON_SIDE);
    let sign = match threat.answer {
        Some(tool) => Some((tool.icon(), tool.title(), theme::GOLD)),
        None if threat.must_be_awaited() => Some((Icon::Clock, "Wait", theme::TEXT)),
        None => None,
    };
    let answer_width = if room::is_compact(ui) { ANSWER_WIDTHS.1 } else { ANSWER_WIDTHS.0 };
    let (text, answer) = rest.split_left_right_at_x(rest.right() - sign.map_or(0.0, |_| answer_width));
    let painter = ui.painter();
    icon.paint(painter, badge, colour);
    widgets::paint_row_words(ui, text.with_min_x(text.left() + 5.0), &threat.title, (&threat.detail, theme::MUTED));
    if let Some((icon, name, colour)) = sign {
        let symbol = Rect::from_center_size(pos2(answer.center().x, answer.top() + 11.0), Vec2::splat(20.0));
        icon.paint(painter, symbol, colour);
        painter.text(answer.center_bottom(), Align2::CENTER_BOTTOM, name, theme::bold(11.0), colour);
    }
    if let Some(tool) = threat.answer.filter(|_| !room::is_compact(ui) && !hand::is_finger(ui)) {
        painter.text(
            answer.right_top(),
            Align2::RIGHT_TOP,
            shell.key_name(tool.action()),
            theme::regular(10.5),
            theme::MUTED,
        );
    }
    if threat.must_be_awaited() { response.on_hover_text("It cannot be cured until it has begun.") } else { response }
}
