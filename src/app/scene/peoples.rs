//! All that Peoples adds to the map, in the layers in which it is drawn.

use eframe::egui::Rect;
use terra_world::{Cell, Ruleset, Settlement, World};

use super::camera::centre_of;
use super::canvas::Canvas;
use super::course::{Courses, Route};
use super::lands::{Lands, stretch_of};
use super::towns::{CROWD, DOT_ZOOM};
use super::{links, sites, traffic, wares};

/// How far outside the view a settlement may stand for its land to be drawn, in cells.
const USUAL_REACH: f32 = 30.0;

/// The shapes that last from frame to frame.
#[derive(Default)]
pub struct Geometry {
    pub courses: Courses,
    lands: Lands,
    berths: sites::Berths,
}

/// One frame of a world of Peoples.
pub struct Peoples<'a> {
    world: &'a World,
    geometry: &'a mut Geometry,
    focus: Option<Cell>,
    /// The settlement on `focus`.
    chosen: Option<&'a Settlement>,
    /// The settlements whose lands are shown, and the links that are.
    towns: Vec<&'a Settlement>,
    routes: Vec<Route<'a>>,
}

impl<'a> Peoples<'a> {
    /// `None` in Classic. From afar, or in a crowd, only the land and links of the `focus` are shown.
    pub fn new(canvas: &Canvas<'_>, world: &'a World, geometry: &'a mut Geometry, focus: Option<Cell>) -> Option<Self> {
        if world.ruleset() != Ruleset::Peoples {
            return None;
        }
        let chosen = focus.and_then(|cell| world.settlement_at(cell));
        let stretch = stretch_of(world);
        let is_near = |town: &&Settlement| canvas.shows(centre_of(town.at), USUAL_REACH * stretch);
        let mut towns: Vec<_> = world.settlements().iter().filter(is_near).collect();
        // A history's roads and borders are what its map is about, and it has few to each settlement.
        let (least_zoom, crowd) = if world.past().is_some() { (0.0, 4 * CROWD) } else { (DOT_ZOOM, CROWD) };
        let shows_all = canvas.camera.zoom() >= least_zoom && towns.len() <= crowd;
        if !shows_all {
            towns = chosen.into_iter().collect();
        }
        if geometry.lands.update(world, &towns) {
            canvas.painter.ctx().request_repaint();
        }
        geometry.courses.begin_frame();
        let shown =
            world.links().iter().filter(|link| shows_all || chosen.is_some_and(|it| link.beyond(it.id).is_some()));
        let shown = shown.filter(|link| links::is_near_view(canvas, link));
        let routes = shown.map(|link| geometry.courses.route(link, world)).collect();
        Some(Self { world, geometry, focus, chosen, towns, routes })
    }

    /// Borders and links, beneath all else.
    pub fn draw_ground(&mut self, canvas: &mut Canvas<'_>) {
        self.geometry.lands.draw(canvas, self.world, &self.towns, self.chosen);
        links::draw(canvas, self.world, &self.routes, self.chosen);
        if self.world.outcome().is_none() {
            sites::draw_ground(canvas, self.world, &mut self.geometry.courses, self.focus);
        }
    }

    /// Carts and boats, which go behind the houses.
    pub fn draw_traffic(&self, canvas: &Canvas<'_>) {
        traffic::draw(canvas, self.world, &self.routes);
    }

    /// Each settlement's goods. Returns what they cover, in the order of `visible`.
    pub fn draw_wares(&self, canvas: &mut Canvas<'_>, visible: &[&Settlement]) -> Vec<Rect> {
        let pills = wares::draw(canvas, self.world, visible, self.chosen);
        links::draw_breaks(canvas, &self.routes, self.chosen);
        pills
    }

    /// Warnings and offers, which go round the alerts of crises. Returns what picks each offered site.
    pub fn draw_alerts(&mut self, canvas: &mut Canvas<'_>) -> Vec<(Rect, Cell)> {
        if self.world.past().is_none() {
            wares::draw_warnings(canvas, self.world, self.chosen);
        }
        sites::draw_markers(canvas, self.world, &mut self.geometry.berths, self.focus)
    }

    /// What the player has asked about, over the names.
    pub fn draw_answers(&mut self, canvas: &mut Canvas<'_>) {
        if let Some(town) = self.chosen {
            links::draw_imports(canvas, self.world, &self.routes, town.id);
        }
        let mut offered = self.world.offer().into_iter().flat_map(|offer| &offer.sites);
        if let Some(site) = offered.find(|site| Some(site.at) == self.focus) {
            sites::draw_promise(canvas, self.world, &mut self.geometry.courses, site);
        }
    }
}
