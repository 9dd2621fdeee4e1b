//! Carts and boats. One plies each open link, and leaves each end with the good that is made there.

use terra_world::{Good, LinkKind, World};

use super::canvas::{Canvas, luck};
use super::course::Route;
use super::figures::{Figures, Stance};

/// From further off, they would be specks.
const LEAST_ZOOM: f32 = 3.5;
/// In cells a second.
const SPEED: f32 = 1.4;
/// How long one stays at each end.
const REST_SECONDS: f32 = 9.0;
/// It comes into sight over this many cells, as it leaves the houses.
const DOORSTEP: f32 = 2.5;

/// A cart or a boat on its way.
pub struct Trip {
    /// From the link's older end, in cells.
    pub along: f32,
    pub is_outward: bool,
    pub load: Good,
}

/// What is on a link at this time, if anything is.
pub fn trip(world: &World, Route { link, course }: &Route<'_>, seconds: f32) -> Option<Trip> {
    let leg = course.length() / SPEED + REST_SECONDS;
    let legs = seconds / leg + 2.0 * luck(link.from.0 as u32, link.to.0 as u32);
    let (is_outward, travelled) = (legs % 2.0 < 1.0, legs.fract() * leg * SPEED);
    let load = world.holding(if is_outward { link.from } else { link.to })?.good;
    let along = if is_outward { travelled } else { course.length() - travelled };
    (link.is_open() && travelled < course.length()).then_some(Trip { along, is_outward, load })
}

pub fn draw(canvas: &Canvas<'_>, world: &World, routes: &[Route<'_>]) {
    let mut figures = Figures::new(canvas);
    for route in routes.iter().filter(|_| canvas.camera.zoom() >= LEAST_ZOOM) {
        let Some(Trip { along, is_outward, load }) = trip(world, route, canvas.seconds) else { continue };
        let course = &route.course;
        // Its way is judged over a long stretch, so that it does not turn round at every bend.
        let is_eastward = course.at(along + 6.0).x > course.at(along - 6.0).x;
        let stance = Stance {
            foot: canvas.camera.project(course.at(along)),
            faces_left: is_eastward != is_outward,
            opacity: along.min(course.length() - along) / DOORSTEP,
        };
        if route.link.kind == LinkKind::Road {
            figures.cart(stance.shifted(0.0, -1.0), (along * 2.2).fract() < 0.5, load);
        } else {
            figures.ferry(stance.shifted(0.0, 0.6 * (1.7 * along).sin() - 2.0), Some(load));
        }
    }
    figures.paint(canvas);
}
