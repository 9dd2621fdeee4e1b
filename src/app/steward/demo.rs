//! The moving pictures of the lessons: tiny real worlds, played by a script and drawn like the game itself.

use eframe::egui::{Sense, StrokeKind, Ui, Vec2};
use terra_life::Grid;
use terra_world::{Cell, Command, Crisis, Heading, Power, StormKind, TICKS_PER_SECOND, World};

use crate::app::pacing::Pacer;
use crate::app::scene::{Home, Look, Scene};
use crate::app::settings::Settings;
use crate::app::theme;

const SECOND: u64 = TICKS_PER_SECOND;
/// A seed that puts no mountain on the islands.
const SEED: u64 = 4;
/// A map goes on this far beyond its picture, so that its edge and its corner islets stay out of sight.
const BEYOND: i32 = 24;
/// How long the ghost shows before the answer is cast.
const AIMING: u64 = 3 * SECOND / 2;
/// After this many showings the picture rests on its ghost, so that a window left alone costs nothing.
const SHOWINGS: u32 = 8;

pub struct Demo {
    start: World,
    world: World,
    /// The tick at which the answer is cast, and the answer.
    answer: Option<(u64, Command)>,
    length: u64,
    speed: u64,
    showings: u32,
    scene: Scene,
    pacer: Pacer,
}

impl Demo {
    /// A crisis on a small island, and the power that ends it.
    pub fn cure(crisis: Crisis) -> Self {
        const MIDDLE: Cell = framed(24, 18);
        const TOWNS: [Cell; 2] = [framed(14, 12), framed(33, 12)];
        let is_land = |x: i32, y: i32| (x - MIDDLE.x).pow(2) * 4 + (y - MIDDLE.y).pow(2) * 8 < 1300;
        let mut world = settled(&map((48, 36), is_land), &TOWNS);
        let (at, patch, size) = match crisis {
            Crisis::Drought => (MIDDLE.offset(0, 2), 4, 10),
            Crisis::Famine => (MIDDLE.offset(0, 2), 5, 8),
            _ => (MIDDLE.offset(0, -6), 12, 15),
        };
        stage(&mut world, &Command::Afflict { crisis, at, radius: Some(patch) });
        Self::new(
            world,
            Some((3 * SECOND, Command::Cast { power: crisis.cure(), at, radius: Some(size) })),
            8 * SECOND,
            1,
        )
    }

    /// A glider that nothing stops.
    pub fn landfall() -> Self {
        Self::new(glider_coast(), None, 17 * SECOND, 2)
    }

    /// A glider, and the reef that stops it.
    pub fn reef() -> Self {
        let world = glider_coast();
        let answer = answer_to_lane(&world, Power::Reef, framed(19, 15), 3 * SECOND);
        Self::new(world, answer, 17 * SECOND, 2)
    }

    /// A gun, and the eater that swallows all its gliders.
    pub fn eater() -> Self {
        let mut world = settled(&coast((96, 44), framed(86, 52), 24), &[framed(67, 38)]);
        stage(&mut world, &Command::Gun { at: framed(42, 12), heading: Heading::SouthEast, storm: StormKind::Flood });
        let answer = answer_to_lane(&world, Power::Eater, framed(56, 26), 5 * SECOND);
        Self::new(world, answer, 36 * SECOND, 2)
    }

    fn new(start: World, answer: Option<(u64, Command)>, length: u64, speed: u64) -> Self {
        let (scene, pacer) = (Scene::default(), Pacer::default());
        Self { world: start.clone(), start, answer, length, speed, showings: 0, scene, pacer }
    }

    pub fn show(&mut self, ui: &mut Ui, size: Vec2, settings: &Settings) {
        let rate = if self.is_resting() { 0 } else { self.speed * SECOND };
        for _ in 0..self.pacer.due(ui.time(), rate as f64) {
            self.tick();
        }
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        if !ui.is_rect_visible(rect) {
            return;
        }
        let home = Home::Part(self.world.bounds().grown(-BEYOND));
        let look = Look { home, still: rate == 0, names: false, nights: false, steerable: false, ..settings.look() };
        self.scene.show(ui, rect, &self.world, &look);
        if let Some((due, command)) = &self.answer
            && (due.saturating_sub(AIMING * self.speed)..*due).contains(&self.world.now())
        {
            self.scene.ghost(ui, &self.world, command);
        }
        ui.painter().rect_stroke(rect, 0, theme::HAIRLINE, StrokeKind::Outside);
    }

    fn is_resting(&self) -> bool {
        let pose = self.answer.as_ref().map_or(SECOND, |(due, _)| due - 1);
        self.showings >= SHOWINGS && self.world.now() == pose
    }

    fn tick(&mut self) {
        if self.is_resting() {
            return;
        }
        if self.world.now() >= self.length {
            (self.world, self.showings) = (self.start.clone(), self.showings + 1);
        }
        self.world.tick();
        if let Some((_, command)) = self.answer.as_ref().filter(|(due, _)| *due == self.world.now()) {
            stage(&mut self.world, command);
        }
        self.world.take_events().iter().for_each(|event| self.scene.notice(event));
    }
}

/// The tests show that no script is refused.
fn stage(world: &mut World, command: &Command) {
    let result = world.apply(command);
    debug_assert_eq!(result, Ok(()), "{command:?}");
}

fn settled(land: &Grid, towns: &[Cell]) -> World {
    let mut world = World::sandbox(land, SEED);
    stage(&mut world, &Command::SetSettlers(false));
    towns.iter().for_each(|&at| stage(&mut world, &Command::Found { at }));
    world.take_events();
    world
}

/// A cell counted from the corner of the picture.
const fn framed(x: i32, y: i32) -> Cell {
    Cell::new(x + BEYOND, y + BEYOND)
}

/// A map for a picture of this size.
fn map((width, height): (i32, i32), is_land: impl Fn(i32, i32) -> bool) -> Grid {
    Grid::from_fn((width + 2 * BEYOND) as u32, (height + 2 * BEYOND) as u32, is_land)
}

/// Sea, with a round shore in its bottom right corner.
fn coast(size: (i32, i32), centre: Cell, radius: i32) -> Grid {
    map(size, |x, y| centre.within(radius, Cell::new(x, y)))
}

fn glider_coast() -> World {
    let mut world = settled(&coast((52, 34), framed(46, 38), 23), &[framed(31, 23)]);
    stage(&mut world, &Command::Glider { at: framed(10, 6), heading: Heading::SouthEast, storm: StormKind::Flood });
    world
}

fn answer_to_lane(world: &World, power: Power, near: Cell, due: u64) -> Option<(u64, Command)> {
    let site = world.clean_site(power, world.lanes().first()?, near)?;
    Some((due, Command::cast(power, site)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays one showing, and counts the ticks with a storm.
    fn play(demo: &mut Demo) -> usize {
        let stormy = (0..demo.length).map(|_| {
            demo.tick();
            !demo.world.storms().is_empty()
        });
        stormy.filter(|&storm| storm).count()
    }

    #[test]
    fn each_power_is_seen_to_end_its_crisis_and_spare_the_towns() {
        for &crisis in Crisis::ALL {
            let mut demo = Demo::cure(crisis);
            assert!(!demo.world.outbreaks().is_empty());
            play(&mut demo);
            assert_eq!((demo.world.outbreaks().len(), demo.world.settlements().len()), (0, 2), "{crisis:?}");
        }
    }

    #[test]
    fn only_the_unanswered_glider_brings_a_storm() {
        assert!(play(&mut Demo::landfall()) as u64 > terra_world::BALANCE.storms.flood_growth);
        assert_eq!([play(&mut Demo::reef()), play(&mut Demo::eater())], [0, 0]);
    }
}
