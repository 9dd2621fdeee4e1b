//! A world, drawn. A shader paints the ground from textures; what stands, sails or threatens is laid over it.

mod art;
mod camera;
mod canvas;
mod course;
mod crises;
mod feedback;
mod figures;
mod folk;
mod ghost;
mod gpu;
mod ground;
mod harbours;
mod landmarks;
mod lands;
mod level_marks;
mod links;
mod names;
mod outlook;
mod peoples;
mod powers;
mod region;
mod sea_life;
mod sites;
mod sky;
mod storms;
mod strips;
#[cfg(test)]
mod tests;
mod towns;
mod traffic;
mod wares;

use eframe::egui::epaint::MarginF32;
use eframe::egui::layers::ShapeIdx;
use eframe::egui::{Color32, Pos2, Rect, Response, Role, Sense, Shape, Ui, Vec2, WidgetInfo, pos2, vec2};
use terra_world::{Cell, Command, Event, Outlook, Ruleset, World};

use self::camera::cell_of;
pub use self::camera::{Camera, Viewpoint};
use self::canvas::{Canvas, luck};
use self::crises::Blights;
pub use self::crises::emblem;
use self::feedback::Feedback;
use self::folk::Folk;
use self::ghost::Ghost;
pub use self::gpu::{Detail, bake_without_gpu, install};
use self::ground::Ground;
pub use self::level_marks::Imprint;
use self::names::Targets;
use self::outlook::Foresight;
use self::peoples::{Geometry, Peoples};
pub use self::sea_life::storm_colour;
use self::sky::Sky;
use super::theme;

/// A longer gap between frames counts as this long.
const LONGEST_FRAME: f32 = 0.25;
/// The sea that the home view of [`Home::Land`] shows around the land, in cells.
const SEA_ROOM: i32 = 7;

/// What the camera shows until the user moves it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Home {
    /// The whole map, with its edge marked.
    #[default]
    Map,
    /// The land where people live, as it was when first shown or has been settled since, in a sea with no edge.
    Land,
    /// These cells, in a sea with no edge.
    Part(terra_world::Rect),
}

/// How to show a world in this frame.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// No shake, no pulsing, no drifting.
    pub reduced_motion: bool,
    /// Square cells instead of the painted land.
    pub bare_cells: bool,
    pub detail: Detail,
    /// The world is paused: nothing moves by itself, and once all has come to rest no frame is asked for.
    pub still: bool,
    /// Names and labels.
    pub names: bool,
    /// Day and night; otherwise it is always noon.
    pub nights: bool,
    /// The wheel, pinches and drags move the camera.
    pub steerable: bool,
    /// A drag with the left button, or one finger, pans too.
    pub drag_pans: bool,
    pub home: Home,
    /// [`Home::Land`] draws back to show the glider guns.
    pub frames_guns: bool,
    /// What panels cover at each side.
    pub margin: MarginF32,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            reduced_motion: false,
            bare_cells: false,
            detail: Detail::Full,
            still: false,
            names: true,
            nights: true,
            steerable: true,
            drag_pans: false,
            home: Home::default(),
            frames_guns: true,
            margin: MarginF32::ZERO,
        }
    }
}

impl Look {
    fn sky(&self, world: &World) -> Sky {
        Sky::at(if self.nights && !self.bare_cells { world.now() } else { 0 })
    }
}

/// What the user did with the picture.
pub struct View {
    pub response: Response,
    /// The cell under the pointer, unless that is off the map or over a panel.
    pub cell: Option<Cell>,
}

/// What belongs to one map, and is made anew for another.
struct Stage {
    identity: (terra_world::Rect, u64, Ruleset),
    land: terra_world::Rect,
    /// `None` without a GPU that can hold the map.
    ground: Option<Ground>,
    blights: Blights,
}

impl Stage {
    fn new(ui: &Ui, world: &World, home: Home) -> Self {
        // The corner islets do not count.
        let inland = || world.realm().grown(-1).cells().filter(|&cell| world.tile(cell).land);
        let land = Some(home).filter(|&home| home == Home::Land).map(|_| terra_world::Rect::bounding(inland()));
        Self {
            identity: (world.bounds(), world.seed(), world.ruleset()),
            land: land.filter(|land| land.area() > 0).map_or(world.realm(), |land| land.grown(SEA_ROOM)),
            ground: (gpu::has_room_for(ui.ctx(), world.bounds()) == Some(true)).then(|| Ground::new(ui.ctx(), world)),
            blights: Blights::new(world),
        }
    }

    /// What the home view shows.
    fn subject(&self, world: &World, look: &Look) -> Rect {
        match look.home {
            Home::Map => map_rect(world.bounds()),
            Home::Land => {
                // The view draws back for the guns, but the land stays in the middle, clear of the corner panels.
                let mut land = map_rect(self.land);
                if world.ruleset() == Ruleset::Peoples {
                    // Its player raises new islands to settle.
                    let homes = world.settlements().iter().map(|town| terra_world::Rect::around(town.at, SEA_ROOM));
                    land = homes.map(map_rect).fold(land, Rect::union);
                }
                let guns = world.guns().iter().filter(|_| look.frames_guns);
                let all = guns.map(|gun| map_rect(gun.area().grown(2))).fold(land, Rect::union);
                let overhang = (land.left() - all.left()).max(all.right() - land.right());
                all.union(land.expand2(Vec2::X * overhang))
            }
            Home::Part(part) => map_rect(part),
        }
    }
}

/// The picture of a world: its camera, its textures and its passing effects.
#[derive(Default)]
pub struct Scene {
    pub camera: Camera,
    /// The cell that the player is asking about. The map says more about the settlement or the offered site on it.
    pub focus: Option<Cell>,
    /// The powers that have been placed in a puzzle.
    pub imprints: Vec<Imprint>,
    stage: Option<Stage>,
    feedback: Feedback,
    ghost: Option<Ghost>,
    /// Where in this frame's shapes a ghost's outlook and footprint belong, until a ghost takes them.
    ghost_places: Option<[ShapeIdx; 2]>,
    foresight: Foresight,
    /// What the ghost's marks must keep off in this frame: all that is taken, and the alerts.
    covered: (Vec<Rect>, Vec<Pos2>),
    folk: Folk,
    geometry: Geometry,
    targets: Targets,
    seconds: f32,
    /// The time of the last frame, if it asked for another.
    last_frame: Option<f64>,
}

impl Scene {
    /// Forgets the last world, and sends the camera home.
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    /// For a world that has gone back in time.
    pub fn clear_effects(&mut self) {
        (self.feedback, self.folk, self.ghost, self.imprints) = Default::default();
    }

    /// Answers an event with particles, words or a shake.
    pub fn notice(&mut self, event: &Event) {
        self.feedback.notice(event);
        self.folk.notice(event);
    }

    /// Lets a few words rise from a cell.
    pub fn float(&mut self, at: Cell, text: impl Into<String>, colour: Color32) {
        self.feedback.float(at, text.into(), colour);
    }

    /// Draws a world into `rect`.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, world: &World, look: &Look) -> View {
        let sense = if look.steerable { Sense::CLICK | Sense::DRAG } else { Sense::hover() };
        let response = ui.allocate_rect(rect, sense);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "The world"));
        let now = ui.input(|input| input.time);
        let seconds = self.last_frame.map_or(0.0, |last| ((now - last) as f32).clamp(0.0, LONGEST_FRAME));

        let known = self.stage.take().filter(|stage| stage.identity == (world.bounds(), world.seed(), world.ruleset()));
        let mut stage = known.unwrap_or_else(|| Stage::new(ui, world, look.home));
        self.camera.arrange(rect, rect - look.margin, map_rect(world.bounds()).size(), stage.subject(world, look));
        if look.steerable {
            self.camera.steer(&response, look.drag_pans);
        }
        if self.ghost_places.is_some() {
            // The last frame had no ghost.
            self.foresight = Foresight::default();
        }
        let unsettled = self.advance(&mut stage, world, look, seconds);
        self.last_frame = (unsettled || !look.still).then_some(now);
        if self.last_frame.is_some() {
            ui.ctx().request_repaint();
        }
        self.draw(ui, rect, &stage, world, look);
        self.stage = Some(stage);

        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        View { cell: pointer.and_then(|pointer| self.camera.cell_at(pointer)), response }
    }

    /// Shows what a command would do, over the world that was just shown.
    pub fn ghost(&mut self, ui: &Ui, world: &World, command: &Command) {
        let mut canvas = Canvas::new(ui.painter_at(self.camera.screen()), &self.camera, self.seconds, Sky::at(0));
        self.ghost.take_if(|ghost| !ghost.is_for(world, command));
        let place = || [(); 2].map(|()| canvas.painter.add(Shape::Noop));
        let [outlook_place, footprint_place] = self.ghost_places.take().unwrap_or_else(place);
        if world.ruleset() == Ruleset::Peoples {
            self.foresight.update(ui.ctx(), world, command);
        }
        (canvas.taken, canvas.alerts) = std::mem::take(&mut self.covered);
        let ghost = self.ghost.get_or_insert_with(|| Ghost::new(world, command));
        self.foresight.draw(&mut canvas, world, &mut self.geometry.courses, outlook_place);
        ghost.draw(&mut canvas, world, footprint_place, self.foresight.is_telling());
    }

    /// What the ghost's command would do to lands, goods and links, once that has been worked out.
    pub fn outlook(&self) -> Option<&Outlook> {
        self.foresight.outlook()
    }

    /// The cell of the label that was last drawn over this point.
    pub fn label_at(&self, point: Pos2) -> Option<Cell> {
        names::target_at(&self.targets.labels, point)
    }

    /// The cell of the settlement or ruin whose name or picture was last drawn over this point.
    pub fn settlement_at(&self, point: Pos2) -> Option<Cell> {
        names::target_at(&self.targets.settlements, point)
    }

    /// The name of the people or the landmark that was last drawn over this point.
    pub fn region_at(&self, point: Pos2) -> Option<&str> {
        self.targets.regions.iter().find(|(part, _)| part.contains(point)).map(|(_, name)| &**name)
    }

    /// The offered site whose marker was last drawn over this point.
    pub fn site_at(&self, point: Pos2) -> Option<Cell> {
        names::target_at(&self.targets.sites, point)
    }

    /// Which of the imprints is at this point.
    pub fn imprint_at(&self, point: Pos2) -> Option<usize> {
        self.imprints.iter().rposition(|imprint| imprint.is_at(point, &self.camera))
    }

    /// Hides what lies within `reach` cells of a place.
    pub fn mist(&self, ui: &Ui, middle: Cell, reach: Vec2) {
        let mut canvas = Canvas::new(ui.painter_at(self.camera.screen()), &self.camera, self.seconds, Sky::at(0));
        level_marks::draw_mist(&mut canvas, middle, reach);
    }

    /// Marks the cell that the keyboard is aiming at.
    pub fn cursor(&self, ui: &Ui, cell: Cell) {
        let canvas = Canvas::new(ui.painter_at(self.camera.screen()), &self.camera, self.seconds, Sky::at(0));
        ghost::draw_cursor(&canvas, cell);
    }

    /// Lets time pass, and says whether anything has yet to come to rest.
    fn advance(&mut self, stage: &mut Stage, world: &World, look: &Look, seconds: f32) -> bool {
        if !look.still && !look.reduced_motion {
            self.seconds += seconds;
        }
        let answering = self.feedback.advance(seconds);
        let gliding = if look.reduced_motion {
            self.camera.advance(f32::INFINITY, Vec2::ZERO)
        } else {
            self.camera.advance(seconds, self.feedback.shake())
        };
        let shown = self.camera.shown_in(self.camera.screen());
        let shown = terra_world::Rect::bounding(
            [shown.min, shown.max].map(|corner| cell_of(map_rect(world.bounds()).clamp(corner))),
        );
        let baking = stage.ground.as_mut().is_some_and(|ground| ground.update(world, shown, seconds));
        stage.blights.update(world, seconds) || answering || gliding || baking
    }

    /// The relief that is shown, once there is one.
    pub fn relief(&self) -> Option<&terra_atlas::Relief> {
        self.stage.as_ref()?.ground.as_ref()?.relief()
    }

    fn draw(&mut self, ui: &Ui, rect: Rect, stage: &Stage, world: &World, look: &Look) {
        let mut canvas = Canvas::new(ui.painter_at(rect), &self.camera, self.seconds, look.sky(world));
        let under_all = canvas.painter.add(Shape::Noop);
        let visible = towns::visible(&canvas, world);
        let is_over = world.outcome().is_some();
        let lanes = if is_over { Vec::new() } else { sea_life::marked_lanes(world) };
        let mut peoples = Peoples::new(&canvas, world, &mut self.geometry, self.focus);
        if let Some(peoples) = &mut peoples {
            peoples.draw_ground(&mut canvas);
        }
        storms::draw(&mut canvas, world, look.reduced_motion);
        sea_life::draw_lanes(&mut canvas, world, &lanes);
        crises::draw_contagion(&mut canvas, world, &visible);
        powers::draw_quakes(&mut canvas, world);

        self.ghost_places = Some([(); 2].map(|()| canvas.painter.add(Shape::Noop)));
        stage.blights.draw(&mut canvas);
        peoples.iter().for_each(|peoples| peoples.draw_traffic(&canvas));
        towns::draw(&mut canvas, world, &visible);
        if peoples.is_some() && !look.bare_cells {
            self.folk.draw(
                &canvas,
                world,
                &visible,
                stage.ground.as_ref().and_then(Ground::relief),
                look.reduced_motion,
            );
        }
        sea_life::draw(&mut canvas, world);
        powers::draw(&mut canvas, world);
        towns::draw_states(&mut canvas, world, &visible);
        let mut labelled = peoples.as_mut().filter(|_| look.names);
        let pills = labelled.as_ref().map_or_else(Vec::new, |peoples| peoples.draw_wares(&mut canvas, &visible));
        if !is_over {
            crises::draw_alerts(&mut canvas, world, &stage.blights);
        }
        sea_life::draw_alerts(&mut canvas, world, &lanes);
        level_marks::draw_goals(&mut canvas, world);
        self.imprints.iter().for_each(|imprint| imprint.draw(&mut canvas, world.now() > 0));
        if look.names {
            let alerted = labelled.as_mut().filter(|_| !is_over);
            let sites = alerted.map_or_else(Vec::new, |peoples| peoples.draw_alerts(&mut canvas));
            let named = names::draw(&mut canvas, world, &visible, &pills);
            let regions = landmarks::draw(&mut canvas, world, stage.ground.as_ref().and_then(Ground::relief));
            self.targets = Targets { sites, regions, ..named };
        }
        if let Some(peoples) = labelled {
            peoples.draw_answers(&mut canvas);
        }
        self.feedback.draw(&mut canvas, look.reduced_motion);
        self.covered = (std::mem::take(&mut canvas.taken), std::mem::take(&mut canvas.alerts));
        if let Some(ground) = &stage.ground {
            if let Some(work) = ground.loading() {
                canvas.tag(rect.center(), work, theme::TEXT);
            }
            // A callback's rectangle is cut to the window, which would squash the picture.
            let rect = rect.intersect(ui.ctx().viewport_rect());
            let frame = gpu::Frame { decals: canvas.decals, ..self.ground_frame(ui, rect, ground, world, look) };
            canvas.painter.set(under_all, frame.into_shape(rect));
        } else if gpu::has_room_for(ui.ctx(), world.bounds()) == Some(false) {
            canvas.tag(rect.center(), "This device cannot show so large a map", theme::TEXT);
        }
    }

    fn ground_frame(&self, ui: &Ui, rect: Rect, ground: &Ground, world: &World, look: &Look) -> gpu::Frame {
        let shown = self.camera.shown_in(rect);
        let (block, blocks) = gpu::blocks_over(shown);
        let uniforms = gpu::Uniforms {
            origin: shown.min.into(),
            span: shown.size().into(),
            map_size: map_rect(world.bounds()).size().into(),
            pixel: 1.0 / (self.camera.zoom() * ui.pixels_per_point()),
            seconds: self.seconds,
            daylight: look.sky(world).light,
            unit: ground.unit(),
            grain: [0, 1].map(|axis| luck(world.seed() as u32, axis)),
            block,
            blocks_across: blocks.x,
            border: (look.home == Home::Map).into(),
            country: (world.ruleset() == Ruleset::Peoples).into(),
            padding: [0.0; 2],
        };
        gpu::Frame {
            outbox: ground.outbox(),
            uniforms,
            blocks: (blocks.x * blocks.y) as u32,
            bare_cells: look.bare_cells,
            laws: !world.laws().is_empty(),
            decals: Vec::new(),
            pixels: rect.size() * ui.pixels_per_point(),
            detail: look.detail,
            number: ui.ctx().cumulative_frame_nr(),
            asks_for_next: self.last_frame.is_some(),
        }
    }
}

/// A rectangle of cells as map positions.
fn map_rect(area: terra_world::Rect) -> Rect {
    Rect::from_min_size(pos2(area.x as f32, area.y as f32), vec2(area.width as f32, area.height as f32))
}
