//! Figures as pictures: a meter and a line graph.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align2, Color32, Mesh, Painter, Pos2, Rect, Response, Role, Sense, Stroke, TextFormat, Ui, Vec2, Widget,
    WidgetInfo, vec2,
};

use crate::app::theme;

const METER_HEIGHT: f32 = 8.0;
const LEGEND_GAP: f32 = 2.0;
const GRID_LINES: u8 = 3;

/// A bar filled to a share between 0 and 1.
pub struct Meter<'a> {
    name: &'a str,
    share: f32,
    colour: Color32,
    width: Option<f32>,
    mark: Option<f32>,
}

impl<'a> Meter<'a> {
    /// `name` is only for screen readers.
    pub fn new(name: &'a str, share: f32, colour: Color32) -> Self {
        Self { name, share: share.clamp(0.0, 1.0), colour, width: None, mark: None }
    }

    /// Its width in points, where it should not take all there is.
    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// A notch at a share that matters, such as a cost or a threshold.
    pub fn mark(self, share: f32) -> Self {
        Self { mark: Some(share.clamp(0.0, 1.0)), ..self }
    }
}

impl Widget for Meter<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let size = vec2(self.width.unwrap_or_else(|| ui.available_width()), METER_HEIGHT);
        let (track, response) = ui.allocate_exact_size(size, Sense::hover());
        response.widget_info(|| WidgetInfo {
            value: Some(f64::from(self.share)),
            ..WidgetInfo::labeled(Role::ProgressIndicator, true, self.name)
        });
        let (painter, radius) = (ui.painter(), METER_HEIGHT / 2.0);
        painter.rect_filled(track, radius, theme::HOVERED);
        if self.share > 0.0 {
            painter.rect_filled(track.split_left_right_at_fraction(self.share).0, radius, self.colour);
        }
        if let Some(mark) = self.mark {
            let x = track.left() + mark * track.width();
            painter.vline(x, track.y_range().expand(2.0), Stroke::new(3.5, theme::INK));
            painter.vline(x, track.y_range().expand(2.0), Stroke::new(1.5, theme::TEXT));
        }
        response
    }
}

/// Evenly spaced samples over time. Each line has its own scale, from zero to its peak, which the legend gives.
pub struct LineGraph<'a> {
    name: &'a str,
    size: Vec2,
    lines: Vec<(&'a str, Color32, Vec<f32>)>,
    ends: Option<[String; 2]>,
}

impl<'a> LineGraph<'a> {
    /// `name` is only for screen readers.
    pub fn new(name: &'a str, size: Vec2) -> Self {
        Self { name, size, lines: Vec::new(), ends: None }
    }

    /// Writes the times of the first sample and the last under the lines.
    pub fn between(self, first: String, last: String) -> Self {
        Self { ends: Some([first, last]), ..self }
    }

    /// Adds a line. One with an empty name has no entry in the legend.
    pub fn line(mut self, name: &'a str, colour: Color32, samples: impl IntoIterator<Item = f32>) -> Self {
        self.lines.push((name, colour, samples.into_iter().collect()));
        self
    }
}

impl Widget for LineGraph<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let (rect, response) = ui.allocate_exact_size(self.size, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, self.name));
        let painter = ui.painter();
        let mut legend = LayoutJob::default();
        legend.wrap.max_width = rect.width();
        for (name, colour, samples) in self.lines.iter().filter(|(name, ..)| !name.is_empty()) {
            // It breaks only between its entries.
            let entry = format!("{name} (peak {})", (peak(samples) * 10.0).round() / 10.0).replace(' ', "\u{A0}");
            legend.append(&format!("{entry}    "), 0.0, TextFormat::simple(theme::regular(11.5), *colour));
        }
        let mut plot = rect;
        if !legend.is_empty() {
            let legend = painter.layout_job(legend);
            plot.max.y -= legend.size().y + LEGEND_GAP;
            painter.galley(plot.left_bottom() + vec2(0.0, LEGEND_GAP), legend, theme::TEXT);
        }
        if let Some(ends) = self.ends {
            let write = |(text, corner): (String, Align2)| {
                painter.text(corner.pos_in_rect(&plot), corner, text, theme::regular(11.5), theme::MUTED).top()
            };
            let corners = [Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM];
            plot.max.y = ends.into_iter().zip(corners).map(write).fold(plot.bottom(), f32::min);
        }
        for line in 0..GRID_LINES {
            let y = plot.top() + plot.height() * f32::from(line) / f32::from(GRID_LINES - 1);
            painter.hline(plot.x_range(), y, Stroke::new(1.0, theme::RAISED));
        }
        for (_, colour, samples) in &self.lines {
            paint_line(painter, plot, &plotted(samples, peak(samples), plot), *colour);
        }
        response
    }
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().copied().fold(0.0, f32::max)
}

/// Where the samples fall. Those that share a two-point column are drawn as their greatest.
fn plotted(samples: &[f32], peak: f32, plot: Rect) -> Vec<Pos2> {
    let columns = samples.chunks(samples.len().div_ceil((plot.width() as usize / 2).max(1)).max(1));
    let last = columns.len().saturating_sub(1).max(1) as f32;
    let height = |column: &[f32]| column.iter().copied().fold(0.0, f32::max) / peak.max(f32::MIN_POSITIVE);
    columns
        .enumerate()
        .map(|(index, column)| plot.lerp_inside(vec2(index as f32 / last, 1.0 - height(column))))
        .collect()
}

fn paint_line(painter: &Painter, plot: Rect, points: &[Pos2], colour: Color32) {
    let mut wash = Mesh::default();
    for (index, point) in (0..).step_by(2).zip(points) {
        wash.colored_vertex(*point, colour.gamma_multiply(0.25 * (plot.bottom() - point.y) / plot.height()));
        wash.colored_vertex(Pos2::new(point.x, plot.bottom()), Color32::TRANSPARENT);
        if index > 0 {
            wash.add_triangle(index - 2, index - 1, index);
            wash.add_triangle(index - 1, index, index + 1);
        }
    }
    painter.add(wash);
    painter.line(points.to_vec(), Stroke::new(1.6, colour));
}
