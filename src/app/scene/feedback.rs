//! What answers an event: particles, floating words and a shake. All of it is capped, and soon over.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use eframe::egui::{Color32, Pos2, Rect, Vec2, lerp, vec2};
use terra_world::{Cell, Event, EventKind, Power};

use super::camera::centre_of;
use super::canvas::{Canvas, Mote, luck, swell};
use crate::app::{emblems, theme};

/// The oldest give way past these.
const MAX_PARTICLES: usize = 600;
const MAX_WORDS: usize = 16;
/// Minor news has no words while so many float.
const FEW_WORDS: usize = 3;
/// Nor within so many cells of others.
const ELBOW_ROOM: Vec2 = vec2(24.0, 10.0);
const WORD_SECONDS: f32 = 2.6;
/// In points: where words start above their place, how far they rise, and the room that a line takes.
const WORD_LIFT: f32 = 40.0;
const WORD_RISE: f32 = 18.0;
const WORD_LINE: f32 = 25.0;
/// A shake's first swing in points, and how many times a second it falls to 1/e.
const QUAKE_SHAKE: f32 = 6.0;
const ERUPTION_SHAKE: f32 = 3.0;
const SHAKE_DECAY: f32 = 4.0;

/// A kind of burst. Lengths are in cells.
struct Burst {
    mote: Mote,
    colour: Color32,
    count: u32,
    seconds: f32,
    spread: f32,
    rise: f32,
    radii: (f32, f32),
}

const FOUNDING: Burst =
    Burst { mote: Mote::Star, colour: theme::GOOD, count: 18, seconds: 1.5, spread: 4.5, rise: 2.5, radii: (0.9, 0.4) };
const NEW_TIER: Burst =
    Burst { colour: theme::GOLD, count: 26, spread: 10.0, rise: 0.5, radii: (0.95, 0.5), ..FOUNDING };
const CURE: Burst = Burst { mote: Mote::Dot, count: 14, spread: 3.5, rise: 5.0, radii: (0.45, 0.2), ..FOUNDING };
const SPLASH: Burst = Burst { colour: theme::TEXT, count: 24, seconds: 0.9, spread: 5.0, rise: 0.0, ..CURE };
const SMOKE: Burst = Burst {
    mote: Mote::Cloud,
    colour: Color32::from_rgba_premultiplied(104, 104, 110, 150),
    count: 12,
    seconds: 3.2,
    spread: 3.0,
    rise: 10.0,
    radii: (0.8, 2.4),
};
const GLINT: Burst = Burst { count: 8, seconds: 1.1, spread: 3.0, radii: (0.7, 0.3), ..NEW_TIER };
const ALARM: Burst = Burst { colour: theme::BAD, count: 12, spread: 5.0, rise: -2.0, ..GLINT };
const DUST: Burst = Burst {
    colour: Color32::from_rgba_premultiplied(122, 108, 86, 135),
    count: 7,
    seconds: 1.6,
    rise: 2.0,
    radii: (0.4, 1.0),
    ..SMOKE
};

struct Particle {
    burst: &'static Burst,
    origin: Pos2,
    travel: Vec2,
    age: f32,
    lifetime: f32,
}

struct Words {
    place: Pos2,
    text: String,
    colour: Color32,
    age: f32,
    /// Lines above others that were already floating nearby.
    line: u8,
    /// It gives way to other news.
    is_minor: bool,
}

impl Words {
    fn is_within(&self, reach: Vec2, at: Cell) -> bool {
        ((self.place - centre_of(at)).abs() - reach).max_elem() < 0.0
    }
}

#[derive(Default)]
pub struct Feedback {
    particles: VecDeque<Particle>,
    words: VecDeque<Words>,
    shake: f32,
    spawned: u32,
    /// The tick at which a people last formed, and where one last lost a settlement.
    formed_at: Option<u64>,
    last_loss: Option<Cell>,
}

impl Feedback {
    pub fn notice(&mut self, event: &Event) {
        if let (EventKind::PeopleEnded { name }, Some(at)) = (&event.kind, self.last_loss) {
            self.float(at, format!("The {name} are no more"), theme::FAMINE);
        }
        let Some(at) = event.at else { return };
        if matches!(event.kind, EventKind::Parted { .. } | EventKind::Abandoned { .. }) {
            self.last_loss = Some(at);
        }
        match &event.kind {
            EventKind::Founded { .. } => self.burst(at, &FOUNDING),
            EventKind::Grew { tier, .. } => self.announce(at, &NEW_TIER, format!("Now a {}", tier.name())),
            EventKind::Shrank { tier, .. } => {
                self.burst(at, &SMOKE);
                self.float(at, format!("Down to a {}", tier.name()), theme::BAD);
            }
            EventKind::Abandoned { .. } => {
                self.burst(at, &SMOKE);
                self.float(at, "Abandoned".into(), theme::FAMINE);
            }
            EventKind::Cured { .. } => self.announce(at, &CURE, "Cured".into()),
            EventKind::Cleared { crisis, .. } => self.announce(at, &CURE, format!("Freed from {}", crisis.name())),
            EventKind::GliderStopped => self.announce(at, &SPLASH, "Stopped".into()),
            EventKind::GunRose { .. } => self.burst(at, &SPLASH),
            EventKind::Fired { power: Power::Earthquake } => self.shake = QUAKE_SHAKE,
            EventKind::Fired { power: Power::Volcano } => self.shake = self.shake.max(ERUPTION_SHAKE),
            EventKind::Fired { .. } => self.burst(at, &SPLASH),
            _ => self.notice_of_peoples(event, at),
        }
    }

    /// These often come several at once, so only the rare ones are sure of their words.
    fn notice_of_peoples(&mut self, event: &Event, at: Cell) {
        match &event.kind {
            EventKind::Offer { sites } => sites.iter().for_each(|&site| self.burst(site, &GLINT)),
            EventKind::Moved { name, from } => {
                self.burst(*from, &DUST);
                self.announce(at, &FOUNDING, format!("{name} moves here"));
            }
            EventKind::Returned { name } => self.announce(at, &NEW_TIER, format!("{name} lives again")),
            EventKind::Recovered { .. } => self.announce(at, &CURE, "Recovered".into()),
            EventKind::PassBroken => {
                self.burst(at, &DUST);
                self.float(at, "A pass opens".into(), theme::GOOD);
            }
            EventKind::PeopleFormed { name, .. } => {
                self.formed_at = Some(event.tick);
                self.announce(at, &NEW_TIER, format!("The {name} are a people"));
            }
            EventKind::CustomsOffered { .. } => self.burst(at, &GLINT),
            EventKind::CustomTaken { people, custom } => {
                self.announce(at, &NEW_TIER, format!("The {people}: {}", custom.title()));
            }
            // The founders join as it forms.
            EventKind::Joined { .. } if self.formed_at == Some(event.tick) => self.burst(at, &GLINT),
            EventKind::Joined { people, .. } => self.mention(at, &GLINT, format!("Joins the {people}"), theme::GOLD),
            EventKind::Parted { people, .. } => self.mention(at, &DUST, format!("Leaves the {people}"), theme::FAMINE),
            EventKind::GoodChanged { good, .. } => {
                self.mention(at, &GLINT, format!("Now makes {}", good.name()), emblems::of_good(*good).1);
            }
            // Its countdown has the words.
            EventKind::Wanting { .. } => self.burst(at, &ALARM),
            EventKind::Linked { kind, .. } => self.mention(at, &GLINT, format!("New {}", kind.name()), theme::GOOD),
            EventKind::Unlinked { kind, .. } => {
                self.mention(at, &DUST, format!("A {} is lost", kind.name()), theme::FAMINE)
            }
            EventKind::LinkClosed { why, .. } => {
                self.mention(at, &DUST, format!("Closed by {}", why.name()), theme::BAD)
            }
            EventKind::LinkOpened { .. } => self.mention(at, &GLINT, "Open again".into(), theme::GOOD),
            _ => {}
        }
    }

    /// A burst, with words if there are few others to read.
    fn mention(&mut self, at: Cell, burst: &'static Burst, text: String, colour: Color32) {
        self.burst(at, burst);
        let is_in_the_way = |words: &Words| words.text == text || words.is_within(ELBOW_ROOM, at);
        if self.words.len() < FEW_WORDS && !self.words.iter().any(is_in_the_way) {
            self.float(at, text, colour);
            self.words.back_mut().into_iter().for_each(|words| words.is_minor = true);
        }
    }

    fn announce(&mut self, at: Cell, burst: &'static Burst, text: String) {
        self.burst(at, burst);
        self.float(at, text, burst.colour);
    }

    fn burst(&mut self, at: Cell, burst: &'static Burst) {
        for _ in 0..burst.count {
            self.spawned = self.spawned.wrapping_add(1);
            let [turn, reach, rise, life] = [0, 1, 2, 3].map(|purpose| luck(self.spawned, purpose));
            let travel = Vec2::angled(TAU * turn) * burst.spread * lerp(0.5..=1.0, reach) - Vec2::Y * burst.rise * rise;
            let lifetime = burst.seconds * lerp(0.6..=1.0, life);
            self.particles.push_back(Particle { burst, origin: centre_of(at), travel, age: 0.0, lifetime });
        }
        self.particles.drain(..self.particles.len().saturating_sub(MAX_PARTICLES));
    }

    pub fn float(&mut self, at: Cell, text: String, colour: Color32) {
        const NEARBY: Vec2 = vec2(14.0, 4.0);
        let place = centre_of(at);
        let is_near = |words: &Words| words.is_within(NEARBY, at);
        self.words.retain(|words| !(is_near(words) && words.text == text));
        self.words.retain(|words| !(words.is_minor && words.is_within(ELBOW_ROOM, at)));
        if let Some(minor) =
            self.words.iter().position(|words| words.is_minor).filter(|_| self.words.len() >= FEW_WORDS)
        {
            self.words.remove(minor);
        }
        let is_free = |line: &u8| !self.words.iter().any(|words| is_near(words) && words.line == *line);
        let line = (0..MAX_WORDS as u8).find(is_free).unwrap_or(0);
        self.words.push_back(Words { place, text, colour, age: 0.0, line, is_minor: false });
        self.words.drain(..self.words.len().saturating_sub(MAX_WORDS));
    }

    /// Lets time pass, and says whether anything is left to show.
    pub fn advance(&mut self, seconds: f32) -> bool {
        const STILL: f32 = 0.1;
        self.particles.iter_mut().for_each(|particle| particle.age += seconds);
        self.particles.retain(|particle| particle.age < particle.lifetime);
        self.words.iter_mut().for_each(|words| words.age += seconds);
        self.words.retain(|words| words.age < WORD_SECONDS);
        self.shake = if self.shake > STILL { self.shake * (-SHAKE_DECAY * seconds).exp() } else { 0.0 };
        !self.particles.is_empty() || !self.words.is_empty() || self.shake > 0.0
    }

    /// How far the picture is thrown, in points.
    pub fn shake(&self) -> Vec2 {
        // The logarithm of what is left runs evenly with time.
        let clock = self.shake.max(f32::MIN_POSITIVE).ln();
        self.shake * vec2((clock * 15.0).sin(), (clock * 11.0).cos())
    }

    /// With `calm`, things appear where they would have flown to, and only fade.
    pub fn draw(&self, canvas: &mut Canvas<'_>, calm: bool) {
        let progress = |share: f32| if calm { 0.7 } else { 1.0 - (1.0 - share).powi(3) };
        for Particle { burst, origin, travel, age, lifetime } in &self.particles {
            let share = age / lifetime;
            let point = canvas.camera.project(*origin + *travel * lerp(0.3..=1.0, progress(share)));
            let radius = canvas.points(lerp(burst.radii.0..=burst.radii.1, share));
            canvas.mote(
                burst.mote,
                point,
                radius,
                burst.colour.gamma_multiply((2.0 - 2.0 * share).min(12.0 * share).min(1.0)),
            );
        }
        canvas.flush();
        for words in Vec::from_iter(self.words.iter().filter(|words| canvas.shows(words.place, 0.0))) {
            let share = words.age / WORD_SECONDS;
            let lift = WORD_LIFT + WORD_RISE * progress(share) + WORD_LINE * f32::from(words.line);
            let middle = canvas.camera.project(words.place) - vec2(0.0, lift);
            let opacity = (3.0 * swell(0.05 + 0.95 * share)).min(1.0);
            if words.is_minor && canvas.covers_an_alert(Rect::from_center_size(middle, vec2(120.0, 2.0 * WORD_LINE))) {
                continue;
            }
            canvas.tag(middle, &words.text, words.colour.gamma_multiply(opacity));
        }
    }
}

#[cfg(test)]
mod tests {
    use terra_world::{Closure, Command, Custom, Good, Grid, LinkKind, World};

    use super::*;

    /// One of each kind that Peoples adds, all in one tick and `apart` cells from each other.
    fn news_of_peoples(apart: i32) -> Vec<Event> {
        let mut world = World::sandbox(&Grid::from_fn(9, 9, |_, _| true), 1);
        world.apply(&Command::Found { at: Cell::new(4, 4) }).unwrap();
        let pattern = world.take_events().remove(0);
        let name = || "Kallos".into();
        let kinds = [
            EventKind::GoodChanged { name: name(), good: Good::Wine },
            EventKind::Linked { from: name(), to: name(), kind: LinkKind::Road },
            EventKind::Unlinked { from: name(), to: name(), kind: LinkKind::Ferry },
            EventKind::LinkClosed { from: name(), to: name(), why: Closure::Quake },
            EventKind::LinkOpened { from: name(), to: name() },
            EventKind::Joined { name: name(), people: name(), left: None },
            EventKind::Parted { name: name(), people: name() },
            EventKind::Wanting { name: name() },
            EventKind::Offer { sites: vec![Cell::new(1, 1)] },
            EventKind::CustomsOffered { people: name(), choices: Vec::new() },
            EventKind::PeopleFormed { name: name(), parent: None },
            EventKind::Moved { name: name(), from: Cell::new(1, 1) },
            EventKind::Returned { name: name() },
            EventKind::Recovered { name: name() },
            EventKind::PassBroken,
            EventKind::CustomTaken { people: name(), custom: Custom::Navigators },
        ];
        let event = |(place, kind)| {
            let mut event = pattern.clone();
            (event.at, event.kind) = (Some(Cell::new(apart * place, 0)), kind);
            event
        };
        (0..).zip(kinds).map(event).collect()
    }

    #[test]
    fn every_event_of_peoples_has_its_sight() {
        for mut event in news_of_peoples(0) {
            let mut feedback = Feedback::default();
            feedback.notice(&event);
            assert!(!feedback.particles.is_empty(), "{event:?}");
            if let EventKind::Parted { people, .. } = event.kind {
                (event.at, event.kind) = (None, EventKind::PeopleEnded { name: people });
                feedback.notice(&event);
                assert_eq!(feedback.words.back().unwrap().text, "The Kallos are no more");
            }
        }
    }

    #[test]
    fn minor_news_keeps_to_few_words_and_gives_way() {
        for (apart, words) in [(1, 1), (40, FEW_WORDS)] {
            let (mut feedback, news) = (Feedback::default(), news_of_peoples(apart));
            news[..10].iter().for_each(|event| feedback.notice(event));
            assert_eq!(feedback.words.len(), words);
            feedback.notice(&news[10]);
            assert_eq!(feedback.words.len(), words);
            assert_eq!(feedback.words.back().unwrap().text, "The Kallos are a people");
        }
    }

    #[test]
    fn a_flood_of_events_is_capped_and_soon_over() {
        let mut feedback = Feedback { shake: QUAKE_SHAKE, ..Feedback::default() };
        for index in 0..1000 {
            feedback.announce(Cell::new(index * 20, 0), &NEW_TIER, "Now a city".into());
        }
        assert_eq!((feedback.particles.len(), feedback.words.len()), (MAX_PARTICLES, MAX_WORDS));
        let busy_frames = (0..600).take_while(|_| feedback.advance(1.0 / 60.0)).count();
        assert!((60..200).contains(&busy_frames), "{busy_frames}");
        assert_eq!(feedback.shake(), Vec2::ZERO);
    }
}
