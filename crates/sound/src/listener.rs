//! What a world sounds like: its events as cues, and its state as a mood.

use terra_world::{Cell, Crisis, Event, EventKind, Power, Rect, TICKS_PER_SECOND, Tier, World};

use crate::ambience::Mood;
use crate::cue::Cue;
use crate::signal::{mix, unit};
use crate::synth::Message;

const MOOD_EVERY: u64 = TICKS_PER_SECOND / 2;
/// An area is looked at in at most this many places each way, so that listening costs the same on any map.
const SAMPLES_ACROSS: i32 = 96;
/// The food ratios, in percent, at which the pad is barest and fullest.
const FOOD: (f32, f32) = (80.0, 150.0);
/// The least that an active crisis weighs on the mood, and the stricken cells or settlements at which it weighs all.
const FAINTEST: f32 = 0.6;
const WORST_CELLS: f32 = 400.0;
const WORST_SETTLEMENTS: f32 = 4.0;
/// A Sandbox has no energy; its tsunami lies in the middle.
const SANDBOX_ENERGY: f32 = 0.5;

/// Follows one world at a time, and says what a [`Synth`](crate::Synth) should do.
#[derive(Default)]
pub struct Listener {
    seed: Option<u64>,
    /// The last mood that was told, and the tick at which it was taken.
    mood: Option<(Mood, u64)>,
    /// When drought and famine last spread, which gives away an outbreak too small for the samples to hit.
    drought_spread: Option<u64>,
    famine_spread: Option<u64>,
    /// While a storm is on, the world at the last terrain step: against it, births show.
    before: Option<World>,
}

impl Listener {
    /// Call it as often as the world is shown, with the events since the last call.
    pub fn hear(&mut self, world: &World, events: &[Event], mut tell: impl FnMut(Message)) {
        if self.seed != Some(world.seed()) {
            *self = Self { seed: Some(world.seed()), ..Self::default() };
            tell(Message::Key(world.seed()));
        }
        for event in events {
            match event.kind {
                EventKind::Spread { crisis: Crisis::Drought, .. } => self.drought_spread = Some(event.tick),
                EventKind::Spread { crisis: Crisis::Famine, .. } => self.famine_spread = Some(event.tick),
                _ => {}
            }
            if let Some(cue) = cue(world, event) {
                tell(Message::Play(cue, event.at.map_or(0.0, |at| pan(world, at.x))));
            }
        }
        for tick in events.chunk_by(|one, next| one.tick == next.tick) {
            if let Some((cue, at)) = lesser_news(world, tick) {
                tell(Message::Play(cue, at.map_or(0.0, |at| pan(world, at.x))));
            }
        }
        self.hear_births(world, &mut tell);
        if self.mood.is_none_or(|(_, taken)| world.now().abs_diff(taken) >= MOOD_EVERY) {
            let mood = self.take_mood(world);
            if self.mood.replace((mood, world.now())).is_none_or(|(told, _)| told != mood) {
                tell(Message::Mood(Some(mood)));
            }
        }
    }

    /// The world is no longer shown: the ambience fades until the next call of [`hear`](Self::hear).
    pub fn leave(&mut self, mut tell: impl FnMut(Message)) {
        if std::mem::take(self).mood.is_some() {
            tell(Message::Mood(None));
        }
    }

    fn take_mood(&self, world: &World) -> Mood {
        let (mut drought, mut famine) = (0, 0);
        let (cells, weight) = sample(world.realm());
        for tile in cells.map(|cell| world.tile(cell)).filter(|tile| tile.land) {
            drought += weight * u32::from(tile.crisis == Some(Crisis::Drought));
            famine += weight * u32::from(tile.crisis == Some(Crisis::Famine));
        }
        let is_recent = |tick: u64| world.now().abs_diff(tick) <= world.rules().crises.spread_every;
        let blight =
            |cells: u32, spread: Option<u64>| severity(cells.max(spread.is_some_and(is_recent).into()), WORST_CELLS);
        let sick = world.settlements().iter().filter(|settlement| settlement.plague.is_some()).count();
        Mood {
            plenty: unit((world.food_percent() as f32 - FOOD.0) / (FOOD.1 - FOOD.0)),
            drought: blight(drought, self.drought_spread),
            famine: blight(famine, self.famine_spread),
            plague: severity(sick as u32, WORST_SETTLEMENTS),
            storm: if world.storms().is_empty() { 0.0 } else { 1.0 },
        }
    }

    /// One pluck a terrain step, for the storm with the most births, from where they are.
    fn hear_births(&mut self, world: &World, mut tell: impl FnMut(Message)) {
        let step = |world: &World| world.now() / world.rules().terrain_every;
        if let Some(before) = &self.before {
            if step(before) == step(world) {
                return;
            }
            let births = world.storms().iter().map(|storm| births(before, world, Rect::around(storm.at, storm.radius)));
            if let Some((count, x)) = births.flatten().max() {
                tell(Message::Play(Cue::Births { count }, pan(world, x)));
            }
        }
        self.before = (!world.storms().is_empty()).then(|| world.clone());
    }
}

fn cue(world: &World, event: &Event) -> Option<Cue> {
    let settled = |tier: Tier| {
        let at = event.at.unwrap_or_default();
        Cue::Settled { tier: tier as u8, tune: (at.y as u32) << 16 | at.x as u32 }
    };
    Some(match event.kind {
        EventKind::Founded { .. } => settled(Tier::Hamlet),
        EventKind::Grew { tier, .. } => settled(tier),
        EventKind::Shrank { .. } => Cue::Shrank,
        EventKind::Abandoned { .. } => Cue::Abandoned,
        EventKind::Omen { .. } => Cue::Omen,
        EventKind::Outbreak { crisis: Crisis::Drought } => Cue::Drought,
        EventKind::Outbreak { crisis: Crisis::Famine } => Cue::Famine,
        EventKind::Outbreak { crisis: Crisis::Plague } => Cue::Plague,
        EventKind::Fired { power: Power::Earthquake } => Cue::Earthquake,
        EventKind::Fired { power: Power::Tsunami } => Cue::Tsunami { energy: energy_left(world) },
        EventKind::Fired { power: Power::Volcano } => Cue::Volcano,
        EventKind::Fired { .. } => Cue::Reef,
        EventKind::Cured { .. } | EventKind::Recovered { .. } => Cue::Cured,
        EventKind::Cleared { .. } => Cue::Cleared,
        EventKind::GliderSailed { .. } => Cue::Glider,
        EventKind::GliderStopped => Cue::GliderStopped,
        EventKind::StormOpened { .. } => Cue::Storm,
        EventKind::GunRose { .. } => Cue::Gun,
        EventKind::AgeBegan { .. } => Cue::Age,
        EventKind::FinaleBroken => Cue::Setback,
        EventKind::Refused { .. } => Cue::Refused,
        EventKind::Offer { .. } => Cue::Landing,
        EventKind::Moved { .. } => Cue::Moved,
        EventKind::Returned { .. } => Cue::Returned,
        EventKind::PassBroken => Cue::Pass,
        EventKind::PeopleFormed { .. } => Cue::PeopleFormed,
        EventKind::PeopleEnded { .. } => Cue::PeopleEnded,
        EventKind::CustomsOffered { .. } => Cue::CustomsOffered,
        EventKind::CustomTaken { .. } => Cue::CustomTaken,
        EventKind::Won => Cue::Won,
        EventKind::Lost { .. } => Cue::Lost,
        _ => return None,
    })
}

/// One change of the land can alter many links, goods and peoples in a tick. Only the weightiest of those is heard,
/// and only a want of goods is heard beside another event.
fn lesser_news(world: &World, tick: &[Event]) -> Option<(Cue, Option<Cell>)> {
    let ranked = tick.iter().filter_map(|event| {
        let (rank, cue) = match event.kind {
            EventKind::Wanting { .. } => (0, Cue::Wanting),
            EventKind::GoodChanged { .. } => (1, Cue::NewGood),
            EventKind::Joined { .. } => (2, Cue::Joined),
            EventKind::Parted { .. } => (3, Cue::Parted),
            EventKind::LinkClosed { .. } => (4, Cue::LinkClosed),
            EventKind::Linked { .. } => (5, Cue::Linked),
            EventKind::Unlinked { .. } => (6, Cue::Unlinked),
            EventKind::LinkOpened { .. } => (7, Cue::LinkOpened),
            _ => return None,
        };
        Some((rank, cue, event.at))
    });
    let (_, lesser, at) = ranked.min_by_key(|&(rank, ..)| rank)?;
    (lesser == Cue::Wanting || tick.iter().all(|event| cue(world, event).is_none())).then_some((lesser, at))
}

/// From 0 for a tsunami that took the last energy to 1 for one fired from a full pool.
fn energy_left(world: &World) -> f32 {
    let most = world.rules().steward.energy_cap.saturating_sub(world.rules().tsunami.cost).max(1);
    world.energy().map_or(SANDBOX_ENERGY, |energy| energy as f32 / most as f32)
}

fn pan(world: &World, x: i32) -> f32 {
    let realm = world.realm();
    2.0 * (x as f32 - realm.x as f32) / realm.width as f32 - 1.0
}

fn severity(count: u32, worst: f32) -> f32 {
    if count == 0 { 0.0 } else { mix(FAINTEST, 1.0, unit(count as f32 / worst)) }
}

/// About how many cells of an area have risen, and their mean column; `None` if none have.
fn births(before: &World, now: &World, area: Rect) -> Option<(u32, i32)> {
    let (cells, weight) = sample(area.intersection(now.bounds()));
    let born = cells.filter(|&cell| now.tile(cell).land && !before.tile(cell).land);
    let (count, columns) = born.fold((0, 0), |(count, columns), cell| (count + 1, columns + cell.x));
    (count > 0).then(|| (count as u32 * weight, columns / count))
}

/// An even lattice of cells over an area, and how many cells each stands for.
fn sample(area: Rect) -> (impl Iterator<Item = Cell>, u32) {
    let stride = 1 + (area.width.max(area.height) - 1).max(0) / SAMPLES_ACROSS;
    let along = move |start: i32, length: i32| (start..start + length).step_by(stride as usize);
    let cells = along(area.y, area.height).flat_map(move |y| along(area.x, area.width).map(move |x| Cell::new(x, y)));
    (cells, (stride * stride) as u32)
}
