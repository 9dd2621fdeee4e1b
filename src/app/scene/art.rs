//! The drawings that stand on the map, on a 64-unit square, lit from the left like the hills.

use eframe::egui::{Context, Id, TextureId, Vec2, vec2};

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
const DOME_SHADE: &str = "#2a62b0";
const CYPRESS: &str = "#2c6440";
const TIMBER: &str = "#7b4b2c";
const OPENING: &str = "#3b3f5c";

/// Something to draw. Each tier has its own outline: a hut, a cluster, walls, a temple with a lighthouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sprite {
    Hamlet(Plan),
    Village(Plan),
    Town(Plan),
    City(Plan),
    Ruin,
    Boat { westward: bool },
}

/// How a settlement is laid out, so that neighbours differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plan {
    /// The buildings change sides. Each is still lit from the left.
    reversed: bool,
    /// A blue dome in place of a house or a keep.
    domed: bool,
}

impl Plan {
    /// For a number from 0 to 1.
    pub fn pick(luck: f32) -> Self {
        let choice = (luck * 4.0) as u8;
        Self { reversed: choice & 1 != 0, domed: choice & 2 != 0 }
    }

    /// The lighthouse's lamp, from the foot, as shares of the side.
    pub fn beacon(self) -> Vec2 {
        vec2(self.x(54.0), 11.0) / 64.0 - FOOT
    }

    fn x(self, x: f32) -> f32 {
        if self.reversed { 64.0 - x } else { x }
    }

    fn house_or_chapel(self, x: f32, y: f32, scale: f32) -> String {
        if self.domed { chapel(self.x(x), y) } else { house(self.x(x), y, scale) }
    }
}

/// Which of a sprite's two pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Plate {
    Daylight,
    /// Black but for the windows, to be added at night.
    Lamps,
}

impl Sprite {
    /// A texture with at least this many pixels a side. Sizes go up in steps, so that zooming makes only a few.
    ///
    /// Drawing them all at once, at dusk or in a zoom, would stall a frame. So they take turns, and meanwhile a sprite
    /// keeps its last size and its lamps stay dark.
    pub fn texture(self, ctx: &Context, plate: Plate, pixels: f32) -> Option<TextureId> {
        const STEPS_AN_OCTAVE: f32 = 3.0;
        let pixels = ((pixels.max(1.0).log2() * STEPS_AN_OCTAVE).ceil() / STEPS_AN_OCTAVE).exp2().ceil() as u32;
        let (key, turn, pass) = ((self, plate), Id::unique("sprite's turn"), ctx.cumulative_pass_nr());
        if let Some(known) = raster::known(ctx, key, pixels) {
            return Some(known);
        }
        let (last, is_taken) = ctx.data(|data| (data.get_temp(Id::unique(key)), data.get_temp(turn) == Some(pass)));
        if is_taken && (last.is_some() || plate == Plate::Lamps) {
            ctx.request_repaint();
            return last;
        }
        let texture = raster::texture(ctx, key, pixels, || self.svg(plate));
        ctx.data_mut(|data| {
            data.insert_temp(Id::unique(key), texture);
            data.insert_temp(turn, pass);
        });
        Some(texture)
    }

    fn svg(self, plate: Plate) -> String {
        let (ground, body) = match self {
            Self::Hamlet(plan) => (yard(14.0), hamlet(plan)),
            Self::Village(plan) => (yard(20.0), village(plan)),
            Self::Town(plan) => (yard(24.0), town(plan)),
            Self::City(plan) => (yard(29.0), city(plan)),
            Self::Ruin => (String::new(), ruin()),
            Self::Boat { westward } => (String::new(), boat(westward)),
        };
        let under = match plate {
            Plate::Daylight => format!(r##"{ground}<g stroke="#2b2230" stroke-width="2.1" opacity=".85">{body}</g>"##),
            Plate::Lamps => "<style>path{fill:#000} .opening{fill:#c8780a}</style>".into(),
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
    let (depth, reach) = (radius * 0.42, (radius + 5.0).min(30.0));
    format!(
        r##"<radialGradient id="shade"><stop offset=".7" stop-color="#10203a" stop-opacity=".5"/>
        <stop offset="1" stop-color="#10203a" stop-opacity="0"/></radialGradient>
        <ellipse cx="34" cy="48.5" rx="{reach}" ry="{}" fill="url(#shade)"/>
        <ellipse cx="32" cy="44.5" rx="{radius}" ry="{depth}" fill="#cdb98b"/>"##,
        depth + 3.0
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

fn chapel(x: f32, y: f32) -> String {
    let shapes = [
        (DOME_SHADE, "M-5.5-9a5.5 6.5 0 0 1 11 0z"),
        (DOME, "M-5.5-9a5.5 6.5 0 0 1 5.5-6.5Q3-13 2.5-9z"),
        (WALL_SHADE, "M-6.5 0v-9h13v9z"),
        (WALL, "M-6.5 0v-9h9.5v9z"),
        (OPENING, "M-3.2 0v-4a1.6 1.6 0 0 1 3.2 0v4z"),
    ];
    at(x, y, 1.0, &shapes)
}

fn hamlet(plan: Plan) -> String {
    [cypress(plan.x(41.0), 44.0), hut(plan.x(30.0), 46.0, 1.1)].concat()
}

fn village(plan: Plan) -> String {
    let back = [cypress(plan.x(21.0), 39.0), plan.house_or_chapel(34.0, 39.0, 1.0)];
    back.concat() + &house(plan.x(22.0), 48.0, 0.95) + &house(plan.x(41.0), 50.0, 1.0)
}

fn town(plan: Plan) -> String {
    let rampart = [
        (
            STONE,
            "M-19-3v-9l3 .7v2l3 .6v-2l3 .5v2l3 .3v-2h3v2h2.5v-2h3v2H4v-2h3v2l3-.3v-2l3-.5v2l3-.6v-2l3-.7v9Q0 4-19-3z",
        ),
        (STONE_SHADE, "M8 0v-8.2l2-.2v-2l3-.5v2l3-.6v-2l3-.7v9Q14-1 8 0z"),
        (OPENING, "M-3 .5v-4a3 3 0 0 1 6 0v4z"),
    ];
    let flag = [(TIMBER, "M-.4 0v-9h.8v9z"), (if plan.domed { TILE } else { DOME }, "M0-9l7 2.2-7 2.2z")];
    let keep = plan.x(if plan.domed { 25.0 } else { 33.0 });
    let back = [at(keep, 20.0, 1.0, &flag), tower(keep, 35.0), house(plan.x(21.0), 41.0, 0.9)];
    let middle = [plan.house_or_chapel(41.0, 39.0, 0.9), house(plan.x(32.0), 45.0, 0.85)];
    [back.concat(), middle.concat(), at(32.0, 53.0, 1.0, &rampart), tower(12.5, 49.0), tower(51.5, 49.0)].concat()
}

fn city(plan: Plan) -> String {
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
    let back =
        [cypress(plan.x(7.0), 42.0), at(plan.x(28.0), 34.0, 1.0, &temple), at(plan.x(54.0), 44.5, 1.0, &lighthouse)];
    let sides = [house(plan.x(12.0), 49.0, 0.9), plan.house_or_chapel(48.0, 52.0, 0.85)];
    [back.concat(), sides.concat(), chapel(plan.x(23.5), 54.0), house(plan.x(37.0), 55.5, 0.85)].concat()
}

fn ruin() -> String {
    let stones = [
        (STONE_SHADE, "M-11 2v-2.5h21V2zM11 5l1-3 6 2-1 3z"),
        (WALL_SHADE, "M-9 0v-13h-1.2v-2h6v2h-1.2V0zM-1.8 0v-6.5l3.6-2.5v9zM5 0v-5l3.6 1.5V0z"),
    ];
    at(31.0, 44.0, 1.0, &stones)
}

fn boat(westward: bool) -> String {
    let shapes = [
        (TIMBER, "M-13-6q3 3 6 3H7q3 0 6.5-4Q12 2.5 6 2.5H-6Q-12 2.5-13-6z"),
        (WALL, "M-5-19H6q4 7 1 14H-5q3-7 0-14z"),
        (TILE, "M-1-19h3q3.6 7 .6 14H-.8q3-7-.2-14z"),
    ];
    let mirror = if westward { "matrix(-1 0 0 1 64 0)" } else { "scale(1)" };
    format!(r#"<g transform="{mirror}">{}</g>"#, at(32.0, 42.0, 2.0, &shapes))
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
        let tiers = [Sprite::Hamlet, Sprite::Village, Sprite::Town, Sprite::City].map(|tier| tier(Plan::default()));
        let outlines: Vec<_> = [Sprite::Ruin].into_iter().chain(tiers).map(outline).collect();
        for pair in outlines.windows(2) {
            let area = pair[0].iter().filter(|&&covered| covered).count();
            let differing = pair[0].iter().zip(&pair[1]).filter(|(smaller, larger)| smaller != larger).count();
            assert!(area > 0 && differing > area / 4, "{differing} pixels differ, of {area}");
        }
    }

    #[test]
    fn new_sizes_are_drawn_one_a_frame_and_nothing_vanishes_meanwhile() {
        let (ctx, sprites) = (Context::default(), [Sprite::Ruin, Sprite::Boat { westward: true }]);
        let frame = |pixels| {
            let mut textures = [None; 2];
            let show = |ui: &mut eframe::egui::Ui| textures = sprites.map(|it| it.texture(ui, Plate::Daylight, pixels));
            ctx.run_ui(Default::default(), show).textures_delta.clear();
            textures.map(Option::unwrap)
        };
        let [small, between, large] = [16.0, 32.0, 32.0].map(frame);
        assert_eq!(between, [large[0], small[1]]);
        assert!(small[0] != large[0] && small[1] != large[1]);
    }
}
