//! What a command would do, drawn from the very footprint and forecast that the world will act on.

use eframe::egui::layers::ShapeIdx;
use eframe::egui::{Rect, Shape, Vec2, vec2};
use terra_world::{Cell, Command, Effect, Forecast, Harm, Power, ReefOutcome, Refusal, Touch, World};

use super::canvas::{Canvas, SMALL_BADGE};
use super::region::{Region, edged};
use super::{map_rect, sea_life, towns};
use crate::app::icons::Icon;
use crate::app::theme;

/// A forecast, kept while the command and the world stay as they are.
pub struct Ghost {
    command: Command,
    seen: World,
    forecast: Forecast,
    whole: Region,
    /// Where a crisis ends, and where land is lost.
    healed: Region,
    lost: Region,
}

impl Ghost {
    pub fn new(world: &World, command: &Command) -> Self {
        let forecast = world.forecast(command);
        let cures = if let Command::Cast { power, .. } = command { power.cures() } else { None };
        let cells = |test: &dyn Fn(&&Touch) -> bool| {
            Region::new(forecast.footprint.touches.iter().filter(test).map(|touch| touch.cell))
        };
        let sinks = |effect| matches!(effect, Effect::Crack | Effect::Wash | Effect::Crater | Effect::Sink);
        Self {
            whole: cells(&|touch| touch.effect != Effect::Reef),
            healed: cells(&|touch| cures.is_some() && world.tile(touch.cell).active_crisis() == cures),
            lost: cells(&|touch| sinks(touch.effect) && world.tile(touch.cell).land),
            command: command.clone(),
            seen: world.clone(),
            forecast,
        }
    }

    pub fn is_for(&self, world: &World, command: &Command) -> bool {
        let moment = |world: &World| {
            (
                world.now() / world.rules().terrain_every,
                world.energy(),
                world.sea_life().len(),
                world.settlements().len(),
            )
        };
        self.command == *command && moment(world) == moment(&self.seen) && world.changed_since(&self.seen).is_empty()
    }

    /// The footprint goes in `ground`, a place kept for it beneath settlements and badges. With `has_outlook`, the land
    /// that is lost is left for the outlook to show.
    pub fn draw(&self, canvas: &mut Canvas<'_>, world: &World, ground: ShapeIdx, has_outlook: bool) {
        let Forecast { footprint, cured, protected, harmed, .. } = &self.forecast;
        let cured = [&cured[..], protected].concat();
        let colour = match footprint.refusal {
            None if !cured.is_empty() || self.forecast.cleared > 0 => theme::GOOD,
            None => theme::TEXT,
            Some(Refusal::TooDear { .. }) => theme::MUTED,
            Some(_) => theme::BAD,
        };
        let outline = match self.command.target().filter(|_| self.is_round()) {
            Some(at) => {
                let (centre, radius) = (canvas.camera.to_screen(at), canvas.points(footprint.radius as f32 + 0.4));
                Shape::Vec(
                    edged(colour)
                        .map(|stroke| Shape::circle_stroke(centre, radius - stroke.width / 2.0, stroke))
                        .into(),
                )
            }
            None => self.whole.trace(canvas, colour),
        };
        let marks = vec![
            self.whole.fill(canvas, colour.gamma_multiply(0.09)),
            self.healed.trace(canvas, theme::GOOD),
            if has_outlook { Shape::Noop } else { self.lost.fill(canvas, theme::BAD.gamma_multiply(0.6)) },
            outline,
        ];
        canvas.painter.set(ground, marks);
        for gun in world.guns().iter().filter(|_| footprint.refusal == Some(Refusal::NearGun)) {
            let area = map_rect(gun.keep_out_under(world.rules()));
            let corners = [area.left_top(), area.right_top(), area.right_bottom(), area.left_bottom(), area.left_top()];
            canvas.line(corners.map(|corner| canvas.camera.project(corner)).to_vec(), 1.2, theme::BAD);
        }
        if let Command::Cast { power: Power::Reef | Power::Eater, .. } = self.command {
            self.draw_reef(canvas, world);
        }
        for (&at, harm) in harmed.iter().map(|(at, harm)| (at, Some(*harm))).chain(cured.iter().map(|at| (at, None))) {
            if let Some(settlement) = world.settlement_at(at) {
                mark_fate(canvas, towns::outline(canvas, settlement), harm, has_outlook);
            }
        }
    }

    /// Whether the footprint is a disc large enough for a circle to outline it truly.
    fn is_round(&self) -> bool {
        const LEAST_RADIUS: i32 = 5;
        self.forecast.footprint.radius >= LEAST_RADIUS
            && !matches!(self.command, Command::Cast { power: Power::Earthquake, .. })
    }

    fn draw_reef(&self, canvas: &mut Canvas<'_>, world: &World) {
        let footprint = &self.forecast.footprint;
        let (verdict, colour) = match (&self.forecast.reef, footprint.refusal) {
            (_, Some(Refusal::NearGun)) => ("Too close to the gun", theme::BAD),
            (Some(ReefOutcome::Stops), _) => ("Stops one glider", theme::GOOD),
            (Some(ReefOutcome::Swallows), _) => ("Stops every glider on this lane", theme::GOOD),
            (Some(ReefOutcome::Mess { landfall: Some(_), .. }), _) => ("Bursts, and the storm still lands", theme::BAD),
            (Some(ReefOutcome::Mess { .. }), _) => ("Bursts into a mess", theme::BAD),
            (Some(_), _) => ("No glider comes this way", theme::TEXT),
            (None, _) => ("Needs open, empty sea", theme::BAD),
        };
        if let Some(ReefOutcome::Mess { debris, landfall }) = &self.forecast.reef {
            debris.iter().for_each(|&cell| sea_life::draw_cell(canvas, cell, theme::BAD.gamma_multiply(0.5)));
            if let &Some(landfall) = landfall {
                canvas.dashed_ring(
                    canvas.camera.to_screen(landfall),
                    canvas.points(world.rules().storms.radius as f32),
                    theme::BAD,
                );
            }
        }
        footprint.cells().for_each(|cell| sea_life::draw_cell(canvas, cell, colour));
        canvas.flush();
        if !footprint.touches.is_empty() {
            let area = map_rect(terra_world::Rect::bounding(footprint.cells()));
            let (middle, radius) = (canvas.camera.project(area.center()), canvas.points(0.7 * area.width()) + 7.0);
            canvas.arc(middle, radius, [0.0, 1.0], 1.5, colour);
            // On the side away from the nearest glider, which it would hide.
            let toward = world.gliders().iter().map(|glider| canvas.camera.to_screen(glider.centre()) - middle);
            let nearest = toward.min_by(|one, other| one.length_sq().total_cmp(&other.length_sq()));
            let away = if nearest.is_some_and(|toward| toward.y < 0.0) { Vec2::DOWN } else { Vec2::UP };
            canvas.tag(middle + away * (radius + 16.0), verdict, colour);
        }
    }
}

/// Marks a settlement that would be harmed, or else cured. One can be both, so the marks take different sides.
fn mark_fate(canvas: &mut Canvas<'_>, outline: Rect, harm: Option<Harm>, is_crowded: bool) {
    let (middle, radius) = (outline.center(), towns::ring_radius(outline));
    let Some(harm) = harm else {
        return canvas.badge(middle + (radius + 3.0) * Vec2::RIGHT, SMALL_BADGE, Icon::Check, theme::GOOD);
    };
    let fate = match harm {
        Harm::Battered => {
            return canvas.badge(middle + (radius + 3.0) * Vec2::LEFT, SMALL_BADGE, Icon::Warning, theme::BAD);
        }
        Harm::Landlocked => "Cut off from the sea",
        Harm::Stranded => "Loses its land",
        _ => "Destroyed",
    };
    canvas.dashed_ring(middle, radius + 4.0, theme::BAD);
    if is_crowded {
        canvas.caption(Rect::from_center_size(middle, Vec2::splat(2.0 * radius + 10.0)), fate, theme::BAD);
    } else {
        canvas.tag(middle - Vec2::Y * (radius + 18.0), fate, theme::BAD);
    }
}

/// Four brackets round a cell.
pub fn draw_cursor(canvas: &Canvas<'_>, cell: Cell) {
    let (middle, reach) = (canvas.camera.to_screen(cell), canvas.points(0.5) + 7.0);
    for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
        let tip = middle + corner * reach;
        canvas.line(vec![tip - vec2(6.0 * corner.x, 0.0), tip, tip - vec2(0.0, 6.0 * corner.y)], 2.0, theme::GOLD);
    }
}

#[cfg(test)]
mod tests {
    use terra_world::Grid;

    use super::*;
    use crate::app::scene::camera::centre_of;

    #[test]
    fn the_ghost_covers_the_footprint_and_nothing_else() {
        let world = World::sandbox(&Grid::from_fn(80, 60, |x, _| x < 30), 1);
        for power in [Power::Earthquake, Power::Tsunami, Power::Volcano] {
            let command = Command::cast(power, Cell::new(28, 6));
            let (ghost, footprint) = (Ghost::new(&world, &command), world.footprint(&command));
            let area: f32 = ghost.whole.runs.iter().map(Rect::area).sum();
            assert_eq!(area as usize, footprint.touches.len(), "{power:?}");
            assert!(footprint.cells().all(|cell| ghost.whole.runs.iter().any(|run| run.contains(centre_of(cell)))));
        }
    }

    #[test]
    fn a_ghost_is_dropped_when_a_paused_world_is_edited() {
        let mut world = World::sandbox(&Grid::from_fn(40, 40, |x, _| x < 20), 1);
        let command = Command::cast(Power::Volcano, Cell::new(15, 20));
        let ghost = Ghost::new(&world, &command);
        assert!(ghost.is_for(&world, &command));
        world.apply(&Command::Found { at: Cell::new(15, 20) }).unwrap();
        assert!(!ghost.is_for(&world, &command));
    }
}
