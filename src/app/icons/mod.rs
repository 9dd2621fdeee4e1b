//! Icons: outlines on a 24-unit square, tinted when they are painted.

pub mod raster;
mod shapes;

use eframe::egui::emath::GuiRounding;
use eframe::egui::{Color32, Painter, Pos2, Rect, Response, Sense, Ui, Vec2, pos2};

pub use shapes::Icon;

/// The whole of a texture.
pub const WHOLE: Rect = Rect { min: Pos2::ZERO, max: pos2(1.0, 1.0) };

impl Icon {
    /// Paints the icon in the largest square that fits the middle of `rect`.
    pub fn paint(self, painter: &Painter, rect: Rect, colour: Color32) {
        let scale = painter.pixels_per_point();
        let pixels = (rect.size().min_elem() * scale).round().max(1.0);
        let size = Vec2::splat(pixels / scale);
        let square = Rect::from_min_size((rect.center() - size / 2.0).round_to_pixels(scale), size);
        let texture = raster::texture(painter.ctx(), self, pixels as u32, || self.svg());
        painter.image(texture, square, WHOLE, colour);
    }

    /// Adds the icon to a layout, as an ornament beside text.
    pub fn show(self, ui: &mut Ui, size: f32, colour: Color32) -> Response {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
        self.paint(ui.painter(), rect, colour);
        response
    }

    fn svg(self) -> String {
        let (stroked, filled) = self.paths();
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" stroke-linecap="round" stroke-linejoin="round">
            <path d="{stroked}" fill="none" stroke="#fff" stroke-width="1.8"/>
            <path d="{filled}" fill="#fff" fill-rule="evenodd" stroke="#fff" stroke-width=".6"/></svg>"##
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_icon_is_visible_and_unlike_the_others() {
        let mut seen = Vec::new();
        for icon in Icon::ALL {
            let image = raster::rasterise(&icon.svg(), 24).unwrap();
            let inked = image.pixels().iter().filter(|pixel| pixel.a() > 127).count();
            assert!((12..400).contains(&inked), "{icon:?} covers {inked} of 576 pixels");
            assert!(!seen.contains(&image), "{icon:?} repeats another icon");
            seen.push(image);
        }
    }
}
