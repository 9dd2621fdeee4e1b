//! A level's three stars.

use eframe::egui::{Color32, Painter, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use terra_world::World;

use crate::app::icons::Icon;
use crate::app::theme;

/// A star that has not been won.
pub const UNLIT: Color32 = Color32::from_rgb(0x4A, 0x5D, 0x70);

/// A level of the player's own may offer fewer than three.
pub fn offered(world: &World) -> u8 {
    1 + world.star_standings().len() as u8
}

pub fn in_words(won: u8, offered: u8) -> String {
    format!("{won} of {offered} stars")
}

/// In a row that fills `room`.
pub fn paint(painter: &Painter, room: Rect, won: u8, offered: u8) {
    let side = room.width() / f32::from(offered);
    for place in 0..offered {
        let centre = room.left_center() + vec2((f32::from(place) + 0.5) * side, 0.0);
        let colour = if place < won { theme::GOLD } else { UNLIT };
        Icon::Star.paint(painter, Rect::from_center_size(centre, Vec2::splat(side)), colour);
    }
}

pub fn show(ui: &mut Ui, side: f32, won: u8, offered: u8) {
    let (room, response) = ui.allocate_exact_size(vec2(f32::from(offered) * side, side), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, in_words(won, offered)));
    paint(ui.painter(), room, won, offered);
}
