//! People, seen from close by: at work on their land, fleeing from harm, and building.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use eframe::egui::{Color32, Pos2, Vec2, lerp, remap_clamp, vec2};
use terra_atlas::{Biome, Relief};
use terra_world::{Cell, Condition, Cover, Event, EventKind, Good, Holding, Settlement, TICKS_PER_SECOND, World};

use super::camera::{cell_of, centre_of};
use super::canvas::{Canvas, key_of, luck, swell};
use super::figures::{Figures, Pose, Stance};
use super::towns;
use crate::app::emblems;

/// People come into sight between these zooms.
const ZOOMS: std::ops::RangeInclusive<f32> = 8.5..=10.5;
/// How long it takes to build, to flee from a ruin, and to move.
const ERRAND_TICKS: u64 = 9 * TICKS_PER_SECOND;
const MAX_ERRANDS: usize = 32;
/// Walking out, working, and carrying the good home.
const WORKDAY_SECONDS: f32 = 24.0;
const PLACES_TRIED: u32 = 48;
/// Turning by this again and again spreads directions evenly.
const GOLDEN_ANGLE: f32 = 2.4;
const LINEN: Color32 = Color32::from_rgb(0xF1, 0xE6, 0xCC);

/// What a settlement's people are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doing {
    Working,
    Fleeing,
    Building,
}

/// A settlement that is new, has grown or has moved.
struct Errand {
    at: Cell,
    moved_from: Option<Cell>,
    since: u64,
}

#[derive(Default)]
pub struct Folk {
    errands: VecDeque<Errand>,
}

/// How far an errand has come, from 0 to 1, while it lasts. It goes by the world's clock, and so stops in a pause.
fn progress(since: u64, world: &World) -> Option<f32> {
    world.now().checked_sub(since).filter(|&age| age < ERRAND_TICKS).map(|age| age as f32 / ERRAND_TICKS as f32)
}

impl Folk {
    pub fn notice(&mut self, event: &Event) {
        let moved_from = match event.kind {
            EventKind::Founded { .. } | EventKind::Grew { .. } => None,
            EventKind::Moved { from, .. } => Some(from),
            _ => return,
        };
        self.errands.extend(event.at.map(|at| Errand { at, moved_from, since: event.tick }));
        self.errands.drain(..self.errands.len().saturating_sub(MAX_ERRANDS));
    }

    pub fn doing(&self, world: &World, town: &Settlement) -> Doing {
        let is_new = |errand: &Errand| errand.at == town.at && progress(errand.since, world).is_some();
        let condition = (town.damage > 0 || town.plague.is_some()).then(|| world.condition(town));
        match condition {
            Some(Condition::Stricken(_) | Condition::Stranded) => Doing::Fleeing,
            Some(Condition::Hungry | Condition::Landlocked) => Doing::Working,
            Some(_) => Doing::Building,
            None if self.errands.iter().any(is_new) => Doing::Building,
            None => Doing::Working,
        }
    }

    /// With `calm`, those on a journey stand half-way.
    pub fn draw(
        &self,
        canvas: &Canvas<'_>,
        world: &World,
        visible: &[&Settlement],
        relief: Option<&Relief>,
        calm: bool,
    ) {
        let opacity = remap_clamp(canvas.camera.zoom(), ZOOMS, 0.0..=1.0);
        let mut crowd = Crowd { canvas, world, figures: Figures::new(canvas), opacity, dye: LINEN };
        let journey = |since| progress(since, world).map(|share| if calm { 0.5 } else { share });
        if opacity > 0.0 {
            for ruin in world.ruins().iter().filter(|ruin| canvas.shows_cell(ruin.at)) {
                journey(ruin.since).into_iter().for_each(|share| crowd.flee(ruin.at, 7, Some(share)));
            }
            for (town, holding) in visible.iter().filter_map(|town| Some((town, world.holding(town.id)?))) {
                crowd.dye = world.nation_of(town.id).map_or(LINEN, |nation| emblems::banner_colour(nation.banner));
                match self.doing(world, town) {
                    Doing::Working => crowd.work(town, holding, relief),
                    Doing::Fleeing => crowd.flee(town.at, 3 + town.tier.rank(), None),
                    Doing::Building => crowd.build(town),
                }
            }
        }
        // A whole settlement on the move is seen from any height.
        (crowd.opacity, crowd.dye) = (1.0, LINEN);
        for errand in &self.errands {
            if let (Some(from), Some(share)) = (errand.moved_from, journey(errand.since)) {
                crowd.move_house(from, errand.at, share);
            }
        }
        crowd.figures.paint(canvas);
    }
}

/// Whether a good comes from this cell. Without a relief, any land will do for those that depend on it.
pub fn yields(good: Good, cell: Cell, world: &World, relief: Option<&Relief>) -> bool {
    let tile = world.tile(cell);
    let source = match (relief.and_then(|relief| relief.biome(cell.x, cell.y)), tile.cover) {
        _ if !tile.land => Good::Fish,
        (_, Some(Cover::Vines)) => Good::Wine,
        (None, _) => return !matches!(good, Good::Fish | Good::Wine),
        (Some(Biome::Forest), _) => Good::Timber,
        (Some(Biome::Scrub), _) => Good::Wool,
        (Some(Biome::Grassland), _) => Good::Grain,
        _ => Good::Stone,
    };
    source == good && tile.active_crisis().is_none()
}

struct Crowd<'a> {
    canvas: &'a Canvas<'a>,
    world: &'a World,
    figures: Figures,
    opacity: f32,
    dye: Color32,
}

impl Crowd<'_> {
    fn stance(&self, place: Pos2, heading: Vec2, opacity: f32) -> Stance {
        Stance {
            foot: self.canvas.camera.project(place),
            faces_left: heading.x < 0.0,
            opacity: self.opacity * opacity.min(1.0),
        }
    }

    fn step(&self, period: f32, key: u32) -> bool {
        self.canvas.phase(period, luck(key, 9)) < 0.5
    }

    fn is_dry(&self, place: Pos2) -> bool {
        self.world.tile(cell_of(place)).land
    }

    /// Half the width of a settlement's picture, in cells.
    fn doorstep(&self, town: &Settlement) -> f32 {
        towns::outline(self.canvas, town).width() / 2.0 / self.canvas.camera.zoom()
    }

    fn work(&mut self, town: &Settlement, holding: &Holding, relief: Option<&Relief>) {
        let (home, world) = (centre_of(town.at), self.world);
        let tried = (0..PLACES_TRIED).map(|attempt| {
            let key = key_of(town.at) ^ attempt << 10;
            // The nearest places are tried first.
            let reach = lerp(5.0..=12.0, attempt as f32 / PLACES_TRIED as f32);
            (key, home + Vec2::angled(GOLDEN_ANGLE * attempt as f32) * reach)
        });
        let is_theirs = |place: Pos2| holding.good == Good::Fish || holding.claims(cell_of(place));
        let places =
            tried.filter(|&(_, place)| is_theirs(place) && yields(holding.good, cell_of(place), world, relief));
        for (key, place) in places.take(1 + town.tier.rank() as usize) {
            match holding.good {
                Good::Fish => self.fish(place, key),
                Good::Wool => self.herd(place, key),
                good => self.labour(home.lerp(place, self.doorstep(town) / home.distance(place)), place, good, key),
            }
        }
    }

    fn labour(&mut self, door: Pos2, place: Pos2, good: Good, key: u32) {
        const WALK: f32 = 0.18;
        let (day, out) = (self.canvas.phase(WORKDAY_SECONDS, luck(key, 8)), place - door);
        let can_walk = [0.0, 0.33, 0.66].into_iter().all(|share| self.is_dry(door + out * share));
        let share = if can_walk { day.min(1.0 - day) / WALK } else { 1.0 };
        if share >= 1.0 {
            return self.figures.person(self.stance(place, out, 1.0), Pose::Working, self.step(1.0, key), self.dye);
        }
        let is_homeward = day > 0.5;
        let stance = self.stance(door + out * share, if is_homeward { -out } else { out }, 6.0 * share);
        self.figures.person(stance, Pose::Walking, self.step(0.55, key), self.dye);
        if is_homeward {
            self.figures.burden(stance, good);
        }
    }

    fn fish(&mut self, place: Pos2, key: u32) {
        let bob = 0.06 * (TAU * self.canvas.phase(2.6, luck(key, 8))).sin();
        let stance = self.stance(place + Vec2::Y * bob, Vec2::X * (luck(key, 10) - 0.5), 1.0);
        self.figures.person(stance, Pose::Walking, true, self.dye);
        self.figures.skiff(stance.shifted(0.0, -1.0));
    }

    fn herd(&mut self, place: Pos2, key: u32) {
        if luck(key, 10) < 0.5 {
            self.figures.person(self.stance(place, Vec2::X, 1.0), Pose::Walking, true, self.dye);
        }
        for sheep in 0..2_u8 {
            let turn = Vec2::angled(TAU * self.canvas.phase(70.0, luck(key, 8) + f32::from(sheep) / 2.0));
            let grazing = place + turn * vec2(1.5, 0.9);
            if self.is_dry(grazing) {
                self.figures.sheep(self.stance(grazing, -turn.rot90(), 1.0));
            }
        }
    }

    /// They run out once, if `once` says how far they have come, or else again and again.
    fn flee(&mut self, at: Cell, count: u32, once: Option<f32>) {
        let ways = (0..4 * count).map(|way| (key_of(at) ^ way << 10, Vec2::angled(GOLDEN_ANGLE * way as f32)));
        let run = |heading: Vec2, share: f32| centre_of(at) + heading * lerp(2.0..=10.0, share);
        let is_open =
            |&(_, heading): &(u32, Vec2)| (0..5_u8).all(|step| self.is_dry(run(heading, f32::from(step) / 4.0)));
        for (key, heading) in Vec::from_iter(ways.filter(is_open).take(count as usize)) {
            let share =
                once.map_or(self.canvas.phase(3.6, luck(key, 8)), |share| share * lerp(0.6..=1.0, luck(key, 8)));
            let stance = self.stance(run(heading, share), heading, 3.0 * swell(once.unwrap_or(share)));
            self.figures.person(stance, Pose::Running, self.step(0.3, key), self.dye);
        }
    }

    fn build(&mut self, town: &Settlement) {
        for side in [-1.0, 1.0_f32] {
            let wall = centre_of(town.at) + vec2(side * self.doorstep(town), 0.6);
            let stance = self.stance(wall, Vec2::X * -side, 1.0);
            let builder = stance.shifted(-0.13 * towns::sprite_side(self.canvas), -2.0);
            self.figures.scaffold(stance);
            self.figures.person(builder, Pose::Working, self.step(0.5, key_of(town.at) ^ side.to_bits()), self.dye);
        }
    }

    /// A file of people, who take to boats where there is water.
    fn move_house(&mut self, from: Cell, to: Cell, share: f32) {
        const FILE: u8 = 7;
        let (start, along) = (centre_of(from), centre_of(to) - centre_of(from));
        for walker in 0..FILE {
            let share = 1.4 * share - 0.4 * f32::from(walker) / f32::from(FILE);
            let place = start + along * share;
            let stance = self.stance(place, along, 8.0 * swell(share));
            let step = self.step(0.45, walker.into());
            match (self.is_dry(place), walker % 3 == 0) {
                (true, true) => self.figures.cart(stance, step, Good::Timber),
                (true, false) => self.figures.person(stance, Pose::Walking, step, self.dye),
                (false, true) => self.figures.ferry(stance, None),
                (false, false) => {}
            }
        }
    }
}
