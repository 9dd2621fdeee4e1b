use eframe::egui::epaint::{ClippedPrimitive, Primitive};
use eframe::egui::{Align2, Context, Pos2, RawInput, ViewportId};
use terra_world::{Crisis, Grid, Heading, Power, Rule, StormKind};

use super::canvas::{BADGE, Threat};
use super::*;
use crate::app::icons::Icon;
use crate::app::widgets;

mod peoples;

const SCREEN: Rect = Rect { min: Pos2::ZERO, max: pos2(800.0, 450.0) };
const TOWN: Cell = Cell::new(62, 20);

/// A scene of an island with every threat on it, at 20 frames a second. The world itself stands still.
struct Showing {
    ctx: Context,
    scene: Scene,
    world: World,
    frame: u32,
    screen: Rect,
    ghost: Option<Command>,
}

impl Showing {
    fn new() -> Self {
        let mut world =
            World::sandbox(&Grid::from_fn(110, 70, |x, y| Cell::new(70, 40).within(24, Cell::new(x, y))), 1);
        let commands = [
            Command::Found { at: TOWN },
            Command::Afflict { crisis: Crisis::Plague, at: TOWN, radius: None },
            Command::Afflict { crisis: Crisis::Drought, at: Cell::new(58, 44), radius: Some(5) },
            Command::Afflict { crisis: Crisis::Famine, at: Cell::new(82, 36), radius: Some(5) },
            Command::Storm { rule: Rule::CONWAY, at: Cell::new(72, 58), radius: None },
            Command::Glider { at: Cell::new(34, 8), heading: Heading::SouthEast, storm: StormKind::Flood },
            Command::cast(Power::Volcano, Cell::new(72, 40)),
        ];
        commands.iter().for_each(|command| world.apply(command).unwrap());
        world.take_events();
        Self::of(world)
    }

    fn of(world: World) -> Self {
        let ctx = Context::default();
        theme::install(&ctx);
        Self { ctx, scene: Scene::default(), world, frame: 0, screen: SCREEN, ghost: None }
    }

    /// Every vertex of a frame, and whether it asked for another.
    fn show(&mut self, look: &Look) -> (Vec<(Pos2, Color32)>, bool) {
        self.frame += 1;
        let time = Some(f64::from(self.frame) / 20.0);
        let input = RawInput { screen_rect: Some(self.screen), time, ..Default::default() };
        let mut output = self.ctx.run_ui(input, |ui| {
            self.scene.show(ui, self.screen, &self.world, look);
            self.ghost.iter().for_each(|command| self.scene.ghost(ui, &self.world, command));
        });
        output.textures_delta.clear();
        let vertices = |ClippedPrimitive { primitive, .. }| match primitive {
            Primitive::Mesh(mesh) => mesh.vertices,
            _ => Vec::new(),
        };
        let vertices = self.ctx.tessellate(output.shapes, 1.0).into_iter().flat_map(vertices);
        let wants_more = output.viewport_output[&ViewportId::ROOT].repaint_delay.is_zero();
        (vertices.map(|vertex| (vertex.pos, vertex.color)).collect(), wants_more)
    }

    fn quake(&mut self) {
        self.world.apply(&Command::cast(Power::Earthquake, Cell::new(70, 50))).unwrap();
        self.world.take_events().iter().for_each(|event| self.scene.notice(event));
    }
}

#[test]
fn with_reduced_motion_nothing_shakes_drifts_or_flashes() {
    for reduced_motion in [false, true] {
        let (mut showing, look) = (Showing::new(), Look { reduced_motion, ..Look::default() });
        showing.show(&look);
        let home = showing.scene.camera.to_screen(TOWN);
        showing.quake();
        let (first, _) = showing.show(&look);
        for _ in 0..5 {
            assert_eq!(showing.show(&look).0 == first, reduced_motion);
            assert_eq!(showing.scene.camera.to_screen(TOWN) == home, reduced_motion);
        }
    }
}

#[test]
fn a_paused_scene_comes_to_rest_and_asks_for_no_frame() {
    let (mut showing, paused) = (Showing::new(), Look { still: true, ..Look::default() });
    bake_without_gpu(&showing.ctx);
    showing.quake();
    let frames = (0..200).take_while(|_| showing.show(&paused).1).count();
    assert!((2..200).contains(&frames), "{frames}");
    assert!(showing.show(&Look::default()).1);
}

#[test]
fn a_view_smaller_than_its_margins_still_draws() {
    for size in [vec2(90.0, 20.0), vec2(1.0, 1.0), vec2(20.0, 400.0)] {
        let mut showing = Showing { screen: Rect::from_min_size(Pos2::ZERO, size), ..Showing::new() };
        showing.scene.float(TOWN, "Cured", theme::GOOD);
        for _ in 0..3 {
            let (vertices, _) = showing.show(&Look { margin: MarginF32::same(100.0), ..Look::default() });
            assert!(!vertices.is_empty() && vertices.iter().all(|(point, _)| point.is_finite()), "{size}");
            showing.scene.camera.glide_to(TOWN);
        }
    }
}

#[test]
fn a_threat_under_a_panel_has_its_badge_beside_the_panel() {
    let Showing { ctx, scene, .. } = Showing::new();
    let (mut panel, mut badge) = (Rect::NOTHING, Pos2::ZERO);
    for _ in 0..3 {
        let mut output = ctx.run_ui(RawInput { screen_rect: Some(SCREEN), ..Default::default() }, |ui| {
            let mut canvas = Canvas::new(ui.painter_at(SCREEN), &scene.camera, 0.0, Sky::at(0));
            badge = canvas.alert(pos2(700.0, 60.0), BADGE, Icon::Storm, theme::STORM, Threat::Here);
            let contents = |ui: &mut Ui| ui.allocate_space(vec2(220.0, 90.0));
            panel = widgets::panel(ui, "Goal", Align2::RIGHT_TOP, Vec2::ZERO, contents).response.rect;
        });
        output.textures_delta.clear();
    }
    assert!(panel.contains(pos2(700.0, 60.0)) && SCREEN.shrink(BADGE).contains(badge));
    assert!((BADGE..3.0 * BADGE).contains(&panel.distance_to_pos(badge)), "{badge} and {panel}");
}
