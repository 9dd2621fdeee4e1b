//! The drawings that stand on the map, on a 64-unit square, lit from the left like the hills.

use eframe::egui::{Context, TextureId, Vec2, vec2};

use crate::app::icons::raster;

/// Where on its square a drawing meets the ground, as shares of the side.
pub const FOOT: Vec2 = vec2(0.5, 0.66);

const WALL: &str = "#fdf7e8";
const WALL_SHADE: &str = "#b4b9c8";
const TILE: &str = "#e9814f";
const TILE_SHADE: &str = "#b9512f";
const STONE: &str = "#e3d2ae";
const STONE_SHADE: &str = "#a4947f";
const THATCH: &str = "#f0c565";
const THATCH_SHADE: &str = "#bd8a3c";
const DOME: &str = "#3f8fe0";
const CYPRESS: &str = "#2c6440";
const TIMBER: &str = "#7b4b2c";
const OPENING: &str = "#3b3f5c";

/// Something to draw. Each tier has its own outline: a hut, a cluster, walls, a temple with a lighthouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sprite {
    Hamlet,
    Village,
    Town,
    City,
    Ruin,
    Boat,
}

/// Which of a sprite's two pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Plate {
    Daylight,
    /// Black but for the windows, to be added at night.
    Lamps,
}

impl Sprite {
    /// The lighthouse's lamp, from the foot, as shares of the side.
    pub const BEACON: Vec2 = vec2(54.0 / 64.0 - FOOT.x, 11.0 / 64.0 - FOOT.y);

    /// A texture with at least this many pixels a side. Sizes go up in steps, so that zooming makes only a few.
    pub fn texture(self, ctx: &Context, plate: Plate, pixels: f32) -> TextureId {
        const STEPS_AN_OCTAVE: f32 = 3.0;
        let stepped = ((pixels.max(1.0).log2() * STEPS_AN_OCTAVE).ceil() / STEPS_AN_OCTAVE).exp2();
        raster::texture(ctx, (self, plate), stepped.ceil() as u32, || self.svg(plate))
    }

    fn svg(self, plate: Plate) -> String {
        let (ground, body) = match self {
            Self::Hamlet => (yard(15.0), hamlet()),
            Self::Village => (yard(20.0), village()),
            Self::Town => (yard(24.0), town()),
            Self::City => (yard(30.0), city()),
            Self::Ruin => (String::new(), ruin()),
            Self::Boat => (String::new(), boat()),
        };
        let under = match plate {
            Plate::Daylight => format!(r##"{ground}<g stroke="#27222e" stroke-width="2.2" opacity=".85">{body}</g>"##),
            Plate::Lamps => "<style>path{fill:#000} .opening{fill:#ffc85a}</style>".into(),
        };
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64" stroke-linejoin="round">{under}{body}</svg>"#
        )
    }
}

fn shape(fill: &str, path: &str) -> String {
    let class = if fill == OPENING { "opening" } else { "" };
    format!(r#"<path class="{class}" fill="{fill}" d="{path}"/>"#)
}

/// Shapes whose paths start from one point.
fn at(x: f32, y: f32, scale: f32, shapes: &[(&str, &str)]) -> String {
    let shapes: String = shapes.iter().map(|(fill, path)| shape(fill, path)).collect();
    format!(r#"<g transform="translate({x} {y}) scale({scale})">{shapes}</g>"#)
}

/// The trodden ground under a settlement, and its shadow.
fn yard(radius: f32) -> String {
    let depth = radius * 0.42;
    format!(
        r##"<ellipse cx="33.5" cy="46" rx="{radius}" ry="{depth}" fill="#14233a" opacity=".35"/>
        <ellipse cx="32" cy="44" rx="{radius}" ry="{depth}" fill="#d9c595"/>"##
    )
}

fn house(x: f32, y: f32, scale: f32) -> String {
    let shapes = [
        (WALL_SHADE, "M1 0l7-2v-7l-7 1z"),
        (WALL, "M-8 0h9v-8l-4.5-4.5L-8-8z"),
        (TILE_SHADE, "M-3.5-13l7-1.5L9-9 1.5-7z"),
        (TILE, "M-9-7.5l5.5-6 7-1.5 2.5 3-7 1.7-2.5-1.2-4.3 4.7z"),
        (OPENING, "M-5 0v-5h3v5zM3.3-3.3v-2.6l2.6-.7v2.6z"),
    ];
    at(x, y, scale, &shapes)
}

fn hut(x: f32, y: f32, scale: f32) -> String {
    let shapes = [
        (WALL_SHADE, "M-7-8v7q7 4 14 0v-7z"),
        (WALL, "M-7-8v7q4.5 2.5 10 1.7V-8z"),
        (THATCH_SHADE, "M0-18l9.5 11Q0-2.5-9.5-7z"),
        (THATCH, "M0-18l3 13Q-4-4.3-9.5-7z"),
        (OPENING, "M-3.5.7v-3.2a1.8 1.8 0 0 1 3.6 0V1z"),
    ];
    at(x, y, scale, &shapes)
}

fn cypress(x: f32, y: f32) -> String {
    at(x, y, 1.0, &[(CYPRESS, "M0-15q5 10 1.5 15h-3Q-5-5 0-15z")])
}

fn tower(x: f32, y: f32) -> String {
    let shapes = [
        (STONE_SHADE, "M-4.5 0v-17h2.2v2h1.2v-2h2.2v2h1.2v-2h2.2V0q-4.5 2-9 0z"),
        (STONE, "M-4.5 0v-17h2.2v2h1.2v-2h2.2v2h.6V.8Q-1.5 1.2-4.5 0z"),
        (OPENING, "M-2-7.5V-11h2v3.5z"),
    ];
    at(x, y, 1.0, &shapes)
}

fn hamlet() -> String {
    [cypress(41.0, 44.0), hut(30.0, 46.0, 1.1)].concat()
}

fn village() -> String {
    [cypress(21.0, 39.0), house(34.0, 39.0, 1.0), house(22.0, 48.0, 0.95), house(41.0, 50.0, 1.0)].concat()
}

fn town() -> String {
    let rampart = [
        (
            STONE,
            "M-19-3v-9l3 .7v2l3 .6v-2l3 .5v2l3 .3v-2h3v2h2.5v-2h3v2H4v-2h3v2l3-.3v-2l3-.5v2l3-.6v-2l3-.7v9Q0 4-19-3z",
        ),
        (STONE_SHADE, "M8 0v-8.2l2-.2v-2l3-.5v2l3-.6v-2l3-.7v9Q14-1 8 0z"),
        (OPENING, "M-3 .5v-4a3 3 0 0 1 6 0v4z"),
    ];
    let flag = [(TIMBER, "M-.4 0v-9h.8v9z"), (DOME, "M0-9l7 2.2-7 2.2z")];
    let houses = [house(23.0, 39.0, 0.9), house(42.0, 40.0, 0.9), at(32.0, 20.0, 1.0, &flag), tower(32.0, 35.0)];
    [houses.concat(), house(32.0, 45.0, 0.85), at(32.0, 53.0, 1.0, &rampart), tower(12.5, 49.0), tower(51.5, 49.0)]
        .concat()
}

fn city() -> String {
    let temple = [
        (STONE, "M-19 8l3-8h32l3 8z"),
        (WALL, "M-15.5 1v-3h31v3z"),
        (OPENING, "M-12-2v-12h24v12z"),
        (WALL, "M-13.5-2v-12h3v12zM-7.5-2v-12h3v12zM-1.5-2v-12h3v12zM4.5-2v-12h3v12zM10.5-2v-12h3v12z"),
        (TILE, "M-16.5-15.5L0-24.5l16.5 9z"),
        (WALL, "M-15-13.5V-16L0-22l15 6v2.5z"),
        (THATCH, "M-8-16.3L0-19.8l8 3.5z"),
    ];
    let lighthouse = [
        (WALL_SHADE, "M-5 0l2-30h6L5 0z"),
        (WALL, "M-5 0l2-30h4l.5 30z"),
        (TILE, "M-4-15l.3-4.5h7.4L4-15z"),
        (OPENING, "M-2.5-31v-5h5v5z"),
        (TILE_SHADE, "M-4.5-29.5v-2h9v2zM-4-36l4-4.5 4 4.5z"),
    ];
    let chapel = [
        (DOME, "M-5.5-9a5.5 6 0 0 1 11 0z"),
        (WALL_SHADE, "M-6.5 0v-9h13v9z"),
        (WALL, "M-6.5 0v-9h9.5v9z"),
        (OPENING, "M-3.2 0v-4a1.6 1.6 0 0 1 3.2 0v4z"),
    ];
    let back = [cypress(7.0, 42.0), at(28.0, 34.0, 1.0, &temple), at(54.0, 44.5, 1.0, &lighthouse)];
    let front =
        [house(12.0, 49.0, 0.9), house(48.0, 52.0, 0.85), at(23.5, 54.0, 1.0, &chapel), house(37.0, 55.5, 0.85)];
    back.concat() + &front.concat()
}

fn ruin() -> String {
    let stones = [
        (STONE_SHADE, "M-11 2v-2.5h21V2zM11 5l1-3 6 2-1 3z"),
        (WALL_SHADE, "M-9 0v-13h-1.2v-2h6v2h-1.2V0zM-1.8 0v-6.5l3.6-2.5v9zM5 0v-5l3.6 1.5V0z"),
    ];
    at(31.0, 44.0, 1.0, &stones)
}

fn boat() -> String {
    let shapes = [
        (TIMBER, "M-13-6q3 3 6 3H7q3 0 6.5-4Q12 2.5 6 2.5H-6Q-12 2.5-13-6z"),
        (WALL, "M-5-19H6q4 7 1 14H-5q3-7 0-14z"),
        (TILE, "M-1-19h3q3.6 7 .6 14H-.8q3-7-.2-14z"),
    ];
    at(32.0, 42.0, 2.0, &shapes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tiers_differ_in_outline_alone() {
        let outline = |sprite: Sprite| -> Vec<bool> {
            let image = raster::rasterise(&sprite.svg(Plate::Daylight), 48).unwrap();
            image.pixels().iter().map(|pixel| pixel.a() > 127).collect()
        };
        let outlines = [Sprite::Ruin, Sprite::Hamlet, Sprite::Village, Sprite::Town, Sprite::City].map(outline);
        for pair in outlines.windows(2) {
            let area = pair[0].iter().filter(|&&covered| covered).count();
            let differing = pair[0].iter().zip(&pair[1]).filter(|(smaller, larger)| smaller != larger).count();
            assert!(area > 0 && differing > area / 4, "{differing} pixels differ, of {area}");
        }
    }
}
