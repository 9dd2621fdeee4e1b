//! Short messages under the mode bar.

use std::sync::Arc;

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Align2, Area, Context, Galley, Id, Layout, Order, Role, Sense, Stroke, TextFormat, TextStyle, Ui,
    WidgetInfo, vec2,
};

use super::{room, theme, widgets};

const MOST_SHOWN: usize = 3;
const WIDTH: f32 = 440.0;
/// Just under the mode bar.
const TOP: f32 = 72.0;
const TITLE_SIZE: f32 = 26.0;
const FADE_SECONDS: f64 = 0.3;
const SECONDS_A_LETTER: f64 = 0.05;

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    News,
    Proclamation(&'static str),
    Warning,
}

struct Toast {
    tone: Tone,
    text: String,
    /// Set when it is first shown.
    ends_at: Option<f64>,
}

impl Toast {
    fn seconds(&self) -> f64 {
        let reading = self.text.chars().count() as f64 * SECONDS_A_LETTER;
        match self.tone {
            Tone::News => 2.0 + reading,
            Tone::Proclamation(_) => 4.0 + reading,
            Tone::Warning => 5.0 + 2.0 * reading,
        }
    }

    fn show(&mut self, ui: &mut Ui, width: f32) {
        let (now, seconds) = (ui.time(), self.seconds());
        let left = *self.ends_at.get_or_insert(now + seconds) - now;
        ui.request_repaint_after_secs((left - FADE_SECONDS).max(0.0) as f32);
        ui.set_opacity((left / FADE_SECONDS).min(1.0) as f32);
        let mut frame = widgets::glass();
        if self.tone == Tone::Warning {
            frame = frame.stroke(Stroke::new(1.5, theme::BAD)).fill(theme::SOLID);
        }
        let text = self.lettering(ui, width);
        // Centred by hand, because a frame in a centred layout would take the whole width.
        let (rect, response) = ui.allocate_exact_size(text.size() + frame.total_margin().sum(), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Alert, true, text.text()));
        ui.painter().add(frame.paint(rect - frame.total_margin()));
        ui.painter().galley((rect - frame.total_margin()).center_top(), text, theme::TEXT);
    }

    fn lettering(&self, ui: &Ui, width: f32) -> Arc<Galley> {
        let mut job = LayoutJob { halign: Align::Center, ..LayoutJob::default() };
        job.wrap.max_width = width;
        if let Tone::Proclamation(title) = self.tone {
            job.append(&format!("{title}\n"), 0.0, TextFormat::simple(theme::serif(TITLE_SIZE), theme::GOLD));
        }
        job.append(&self.text, 0.0, TextFormat::simple(TextStyle::Body.resolve(ui.style()), theme::TEXT));
        ui.painter().layout_job(job)
    }
}

#[derive(Default)]
pub struct Toasts(Vec<Toast>);

impl Toasts {
    pub fn push(&mut self, tone: Tone, text: String) {
        self.0.retain(|toast| toast.text != text);
        if self.0.len() == MOST_SHOWN {
            let oldest_news = self.0.iter().position(|toast| toast.tone == Tone::News);
            self.0.remove(oldest_news.unwrap_or(0));
        }
        self.0.push(Toast { tone, text, ends_at: None });
    }

    pub fn clear_news(&mut self) {
        self.0.retain(|toast| toast.tone == Tone::Warning);
    }

    /// Toasts take no clicks, so that one never stands between a player and the world. In the wide layout they start
    /// `lower` points further down than usual.
    pub fn show(&mut self, ctx: &Context, lower: f32) {
        self.0.retain(|toast| toast.ends_at.is_none_or(|end| ctx.time() < end));
        if self.0.is_empty() {
            return;
        }
        let area = Area::new(Id::unique("toasts")).order(Order::Tooltip).interactable(false);
        let (window, margins) = (ctx.content_rect(), widgets::glass().total_margin().sum().x);
        let (offset, width) = if room::is_compact(ctx) {
            let column = widgets::card_column(ctx, Align::Center);
            (column.center_top() - window.center_top(), WIDTH.min(column.width() - margins).max(0.0))
        } else {
            (vec2(0.0, TOP + lower), WIDTH)
        };
        area.anchor(Align2::CENTER_TOP, offset).show(ctx, |ui| {
            ui.set_width(width + margins);
            ui.with_layout(Layout::top_down(Align::Center), |ui| {
                for toast in &mut self.0 {
                    ui.scope(|ui| toast.show(ui, width));
                }
            });
        });
    }
}
