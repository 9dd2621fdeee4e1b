//! Carts, boats, people and their loads. They share a texture, so that any number of them is one mesh.

use eframe::egui::{Color32, Mesh, Pos2, Rect, Vec2, pos2, vec2};
use terra_world::Good;

use super::canvas::Canvas;
use super::towns::sprite_side;
use crate::app::icons::raster;

/// The drawings lie in rows of this many, each on a square of 32 units with its foot at (16, 27), facing right.
const ACROSS: usize = 5;
const FOOT: Vec2 = vec2(0.5, 27.0 / 32.0);
/// Sides of squares, as shares of a settlement's.
const VEHICLE_SIDE: f32 = 0.42;
const PERSON_SIDE: f32 = 0.23;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pose {
    Walking,
    Working,
    Running,
}

/// Those that move have two steps.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Figure {
    Cart(bool),
    Ferry,
    Skiff,
    Sheep,
    Scaffold,
    Load(Good),
    Person(Pose, bool),
    /// White, to be dyed.
    Tunic(Pose),
}

impl Figure {
    fn all() -> impl Iterator<Item = Self> {
        let poses = [Pose::Walking, Pose::Working, Pose::Running].into_iter();
        let people = poses.flat_map(|pose| [Self::Person(pose, false), Self::Person(pose, true), Self::Tunic(pose)]);
        let things = [Self::Cart(false), Self::Cart(true), Self::Ferry, Self::Skiff, Self::Sheep, Self::Scaffold];
        things.into_iter().chain(Good::ALL.map(Self::Load)).chain(people)
    }

    fn svg(self) -> String {
        let body = match self {
            Self::Cart(step) => cart(step),
            Self::Ferry => FERRY.into(),
            Self::Skiff => SKIFF.into(),
            Self::Sheep => SHEEP.into(),
            Self::Scaffold => SCAFFOLD.into(),
            Self::Load(good) => LOADS[good as usize].into(),
            Self::Person(pose, step) => person(pose, step),
            Self::Tunic(pose) => return format!(r##"<path fill="#fff" d="{}"/>"##, tunic(pose)),
        };
        format!(r##"<g stroke="#2b2230" stroke-width="1">{body}</g>"##)
    }
}

const SHADOW: &str = r##"<ellipse cx="1" cy="0" rx="6" ry="2" fill="#10203a" opacity=".35" stroke="none"/>"##;
const FERRY: &str = r##"<path d="M-15 1q7 3 15 2t14-2" fill="none" stroke="#fff" stroke-opacity=".6" stroke-width="1.6"/>
<path d="M4-25v20" stroke-width="1.4"/><path fill="#fdf7e8" d="M0-23h9q4.5 7 1 14H0q3-7 0-14z"/>
<path fill="#e9814f" stroke="none" d="M3.5-22.5h2.6q3.5 6.5.7 13H3.7q2.8-6.5-.2-13z"/>
<path fill="#8a5632" d="M-14-8q3 3.5 6 3.5H8q3 0 6.5-4.5Q13 1.5 7 1.5H-7Q-13 1.5-14-8z"/>"##;
const SKIFF: &str = r##"<path d="M-14 1.5q14 4 28 0" fill="none" stroke="#fff" stroke-opacity=".6" stroke-width="1.4"/>
<path d="M3-11l11-11" stroke-width="1.4"/><path d="M14-22V0" stroke="#fff" stroke-width=".6"/>
<path fill="#a9713f" d="M-13-7H11Q9 1.5 5 1.5H-7Q-12 1.5-13-7z"/>"##;
const SHEEP: &str = r##"<path d="M-4 0v-4M3 0v-4" stroke-width="1.8"/>
<path fill="#fdf7e8" d="M-6-3a3 3 0 0 1-1-6 3.5 3.5 0 0 1 6-2 3.5 3.5 0 0 1 6 2 3 3 0 0 1-1 6z"/>
<ellipse cx="7" cy="-6" rx="2.3" ry="2.8" fill="#3b3440"/>"##;
const SCAFFOLD: &str = r##"<g fill="none"><path stroke-width="3" d="M-8 0v-24M8 0v-24M-11-9h22M-11-20h22M-8-9l16-11"/>
<path stroke="#e0b878" stroke-width="1.6" d="M-8 0v-24M8 0v-24M-11-9h22M-11-20h22M-8-9l16-11"/></g>"##;
/// In the order of [`Good::ALL`], and in the goods' colours.
const LOADS: [&str; 6] = [
    r##"<path fill="#f5d562" d="M-10 0l2-7-4-8q6-6 12-1 6-5 12 1l-4 8 2 7z"/><path d="M-8-7H8M0-16V0" stroke="#a9772a"/>"##,
    r##"<path fill="#8a5632" d="M-13 0v-6h24v6zM-11-6v-6H9v6z"/><g fill="#ecc98e"><circle cx="11" cy="-3" r="3"/>
    <circle cx="9" cy="-9" r="3"/></g><path fill="#6fcb7a" d="M-10-11q0-9 7-6 6-3 7 6z"/>"##,
    r##"<path fill="#a8aeb8" d="M-12 0v-8H0v8zM0 0v-8h12v8z"/><path fill="#cfd4dc" d="M-6-8v-8H6v8z"/>"##,
    r##"<path fill="#fbf3e6" d="M-8 0a5 5 0 0 1-2-9.5 6 6 0 0 1 10-4 6 6 0 0 1 10 4A5 5 0 0 1 8 0z"/>"##,
    r##"<path fill="#62bef5" d="M-12-10q8-11 17-3l7-5-1 12-6-3q-8 7-17-1z"/><circle cx="-7" cy="-11" r=".6"/>
    <path fill="#c79a58" d="M-9 0l-2-7h22L9 0z"/>"##,
    r##"<path fill="#d9558c" d="M-9 0q-6-9 1-13v-4h4v4q7 4 1 13zM3 0q-6-9 1-13v-4h4v4q7 4 1 13z"/>"##,
];

fn cart(step: bool) -> String {
    let legs = if step { "M5-6l-1.5 6M11-6l1.5 6" } else { "M5-6l1 6M11-6l-1 6" };
    let spokes = if step { "M-10.5-3.5h7M-7-7v7" } else { "M-9.5-6l5 5M-4.5-6l-5 5" };
    format!(
        r##"<g transform="scale(2.3 1)">{SHADOW}</g><path d="{legs}" stroke-width="1.8"/>
        <path fill="#8f8279" d="M3.5-9q0-2 3-2H10l1.5-3 .3-2.5 1.2 2 2.3 3.5-1.5 1-1.3-1Q13-5 10-5H6Q3.5-5 3.5-9z"/>
        <path d="M-1-6.5l9-2"/><path fill="#a9713f" d="M-14.5-10H1L0-5h-13.5z"/>
        <circle cx="-7" cy="-3.5" r="3.7" fill="#e0b878"/><path d="{spokes}" stroke-width=".7"/>"##
    )
}

fn tunic(pose: Pose) -> &'static str {
    match pose {
        Pose::Walking => "M-2.5-15.5h5L4-6h-8z",
        Pose::Working => "M-.5-16l4.6 1.5L3-6h-7.5z",
        Pose::Running => "M0-16.5l4.7 1.7L2.5-6-5-7.5z",
    }
}

fn person(pose: Pose, step: bool) -> String {
    let (head, limbs, tool) = match (pose, step) {
        (Pose::Walking, false) => (0.0, "M-1-7l-3 7M1-7l3 7M-2-14l-3 5M2-14l3 5", ""),
        (Pose::Walking, true) => (0.0, "M-1-7v7M1-7l.5 7M-2-14l-1.5 6M2-14l1.5 6", ""),
        (Pose::Working, false) => (2.5, "M-2-7l-2 7M1-7l2 7M3-14l5-3", "M7-14l3-10M6.5-24.5q4-1 7 2"),
        (Pose::Working, true) => (3.5, "M-2-7l-2 7M1-7l2 7M3-14l3 5", "M4-10l9 5M14.5-8q0 4-3 7"),
        (Pose::Running, false) => (3.3, "M-2-7l-3 3-4-1M1-7l4 2v5M0-15l-4-7M4-14l5-7", ""),
        (Pose::Running, true) => (3.3, "M-2-7l-1 7M1-7l2 3-4 2M0-15l-2-8M4-14l4-8", ""),
    };
    let cloth = tunic(pose);
    format!(
        r##"{SHADOW}<g fill="none"><path d="{tool}" stroke-width="1.7"/><path d="{limbs}" stroke-width="3"/>
        <path d="{limbs}" stroke="#e9b384" stroke-width="1.4"/></g><path d="{cloth}" stroke-width="2"/>
        <circle cx="{head}" cy="-19" r="3.2" fill="#f0c096"/>
        <path d="M{head} -22.2a3.2 3.2 0 0 0-3 4.4l2-2 3.5-.5z" fill="#4a3020" stroke="none"/>"##
    )
}

fn sheet() -> String {
    let drawings: String = (Figure::all().enumerate())
        .map(|(index, figure)| {
            let (x, y) = (32 * (index % ACROSS) + 16, 32 * (index / ACROSS) + 27);
            format!(r#"<g transform="translate({x} {y})">{}</g>"#, figure.svg())
        })
        .collect();
    let side = 32 * ACROSS;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" stroke-linejoin="round"
        stroke-linecap="round">{drawings}</svg>"#
    )
}

/// Where a figure stands on the screen, which way it faces, and how solid it is.
#[derive(Clone, Copy)]
pub struct Stance {
    pub foot: Pos2,
    pub faces_left: bool,
    pub opacity: f32,
}

impl Stance {
    /// `ahead` and `up` are in points.
    pub fn shifted(self, ahead: f32, up: f32) -> Self {
        Self { foot: self.foot + vec2(if self.faces_left { -ahead } else { ahead }, -up), ..self }
    }
}

/// A batch of figures.
pub struct Figures {
    mesh: Mesh,
    light: Color32,
    vehicle: f32,
    person: f32,
}

impl Figures {
    pub fn new(canvas: &Canvas<'_>) -> Self {
        let side = sprite_side(canvas);
        let (vehicle, person) = (VEHICLE_SIDE * side, PERSON_SIDE * side);
        Self { mesh: Mesh::default(), light: canvas.sky.tint(), vehicle, person }
    }

    pub fn paint(mut self, canvas: &Canvas<'_>) {
        if !self.mesh.is_empty() {
            let pixels = ((0.8 * self.vehicle * canvas.painter.pixels_per_point()) as u32).next_power_of_two();
            self.mesh.texture_id = raster::texture(canvas.painter.ctx(), "figures", pixels * ACROSS as u32, sheet);
            canvas.painter.add(self.mesh);
        }
    }

    pub fn cart(&mut self, stance: Stance, step: bool, load: Good) {
        let (side, unit) = (self.vehicle, self.vehicle / 32.0);
        self.add(Figure::Load(load), stance.shifted(-6.8 * unit, 9.0 * unit), 0.66 * side, Color32::WHITE);
        self.add(Figure::Cart(step), stance, side, Color32::WHITE);
    }

    pub fn ferry(&mut self, stance: Stance, load: Option<Good>) {
        let (side, unit) = (1.1 * self.vehicle, 1.1 * self.vehicle / 32.0);
        if let Some(good) = load {
            self.add(Figure::Load(good), stance.shifted(-5.5 * unit, 4.0 * unit), 0.56 * side, Color32::WHITE);
        }
        self.add(Figure::Ferry, stance, side, Color32::WHITE);
    }

    pub fn person(&mut self, stance: Stance, pose: Pose, step: bool, dye: Color32) {
        self.add(Figure::Person(pose, step), stance, self.person, Color32::WHITE);
        self.add(Figure::Tunic(pose), stance, self.person, dye);
    }

    /// What a person carries on the head.
    pub fn burden(&mut self, stance: Stance, good: Good) {
        self.add(Figure::Load(good), stance.shifted(0.0, 0.66 * self.person), 0.55 * self.person, Color32::WHITE);
    }

    pub fn skiff(&mut self, stance: Stance) {
        self.add(Figure::Skiff, stance, self.person, Color32::WHITE);
    }

    pub fn sheep(&mut self, stance: Stance) {
        self.add(Figure::Sheep, stance, self.person, Color32::WHITE);
    }

    pub fn scaffold(&mut self, stance: Stance) {
        self.add(Figure::Scaffold, stance, 1.4 * self.person, Color32::WHITE);
    }

    fn add(&mut self, figure: Figure, stance: Stance, side: f32, dye: Color32) {
        let index = Figure::all().position(|other| other == figure).unwrap_or_default();
        let corner = pos2((index % ACROSS) as f32, (index / ACROSS) as f32) / ACROSS as f32;
        let mut square = Rect::from_min_size(corner, Vec2::splat(1.0 / ACROSS as f32));
        if stance.faces_left {
            std::mem::swap(&mut square.min.x, &mut square.max.x);
        }
        let rect = Rect::from_min_size(stance.foot - FOOT * side, Vec2::splat(side));
        self.mesh.add_rect_with_uv(rect, square, (dye * self.light).gamma_multiply(stance.opacity.clamp(0.0, 1.0)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_figure_is_drawn_unlike_the_others_and_within_its_own_square() {
        const SIDE: usize = 64;
        let image = raster::rasterise(&sheet(), (SIDE * ACROSS) as u32).unwrap();
        let mut seen = Vec::new();
        for index in 0..Figure::all().count() {
            let pixel = |x, y| image.pixels()[(index / ACROSS * SIDE + y) * SIDE * ACROSS + index % ACROSS * SIDE + x];
            let square: Vec<_> = (0..SIDE * SIDE).map(|at| pixel(at % SIDE, at / SIDE)).collect();
            let rim = (0..SIDE).flat_map(|at| [(at, 0), (at, SIDE - 1), (0, at), (SIDE - 1, at)]);
            assert!(square.iter().filter(|pixel| pixel.a() > 127).count() > 100, "figure {index} is missing");
            assert!(rim.map(|(x, y)| pixel(x, y).a()).all(|alpha| alpha < 160), "figure {index} is cut off");
            assert!(!seen.contains(&square), "figure {index} repeats another");
            seen.push(square);
        }
    }
}
