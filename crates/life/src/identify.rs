//! What kind of object a pattern is: run it until it repeats, then go round once more to name it.

use std::collections::HashMap;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::format::apgcode;
use crate::{Neighbourhood, Rect, States, StepError, Universe, library};

/// The search gives up on a pattern with more cells than this.
const MAX_POPULATION: u32 = 500_000;
/// A phase with more cells or a longer side gets no code of its own, only Catagolue's `ov_` for "oversized".
const MAX_CODED_POPULATION: u32 = 4096;
const MAX_CODED_SIDE: u64 = 4096;

/// The kinds of pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// No cell differs from the background.
    Empty,
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back somewhere else.
    Spaceship,
    /// It did not repeat in the generations that were tried.
    Unknown,
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Empty => "empty",
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Unknown => "unknown",
        })
    }
}

/// What a pattern is, or what it turns into. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// Its kind.
    pub kind: Kind,
    /// The generations that it takes to become that: 0 if it is so already. For an unknown, how many were tried.
    pub after: u64,
    /// The generations between repeats, unless it is empty or unknown.
    pub period: Option<u64>,
    /// How far it moves in a period, to the right and down.
    pub shift: (i64, i64),
    /// Its canonical apgcode, the same for every phase and orientation. Only two-state rules on the square lattice that
    /// are the same in every orientation have one.
    pub apgcode: Option<String>,
    /// Its common name, if the library has it.
    pub name: Option<&'static str>,
}

impl Identity {
    fn without_period(kind: Kind, after: u64) -> Self {
        Self { kind, after, period: None, shift: (0, 0), apgcode: None, name: None }
    }

    /// A spaceship's speed and heading as hobbyists write it, such as `c/4 diagonal` or `(2,1)c/6 oblique`.
    pub fn speed(&self) -> Option<String> {
        let period = self.period.filter(|_| self.kind == Kind::Spaceship)?;
        let (across, down) = (self.shift.0.unsigned_abs(), self.shift.1.unsigned_abs());
        let (far, near) = (across.max(down), across.min(down));
        if near != 0 && near != far {
            return Some(format!("({far},{near})c/{period} oblique"));
        }
        let common = (1..=far).rev().find(|divisor| far % divisor == 0 && period % divisor == 0)?;
        let unless_one = |mark: &str, number: u64| if number == 1 { String::new() } else { format!("{mark}{number}") };
        let heading = if near == 0 { "orthogonal" } else { "diagonal" };
        Some(format!("{}c{} {heading}", unless_one("", far / common), unless_one("/", period / common)))
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generations = format!("{} generation{}", self.after, if self.after == 1 { "" } else { "s" });
        match (self.kind, self.after) {
            (Kind::Unknown, 0) => return write!(f, "unknown: over the limit of {MAX_POPULATION} cells"),
            (Kind::Unknown, _) => return write!(f, "unknown: no repeat within {generations}"),
            (_, 0) => {}
            _ => write!(f, "after {generations}, ")?,
        }
        write!(f, "{}", self.kind)?;
        if let Some(period) = self.period.filter(|_| self.kind != Kind::StillLife) {
            write!(f, " of period {period}")?;
        }
        if let Some(speed) = self.speed() {
            write!(f, ", moving ({}, {}) at {speed}", self.shift.0, self.shift.1)?;
        }
        self.apgcode.iter().try_for_each(|code| write!(f, ": {code}"))?;
        self.name.iter().try_for_each(|name| write!(f, " ({name})"))
    }
}

/// Runs a pattern for up to `generations` to see whether it repeats.
pub fn identify(universe: &Universe, generations: u64) -> Result<Identity, StepError> {
    let mut search = Search::new(universe, generations);
    loop {
        if let Some(identity) = search.step()? {
            return Ok(identity);
        }
    }
}

/// [`identify`], a generation at a time, for a caller that must stay responsive.
pub struct Search {
    universe: Universe,
    elapsed: u64,
    limit: u64,
    /// When each shape was first seen, by its hash.
    seen: HashMap<u64, u64>,
    lap: Option<Lap>,
}

/// One more period after a hash has come up again. It proves the repeat, and meets every phase for the apgcode.
struct Lap {
    first_seen: u64,
    period: u64,
    start: States,
    start_area: Rect,
    best_code: Option<String>,
}

impl Search {
    /// Starts a search of up to `generations`.
    pub fn new(universe: &Universe, generations: u64) -> Self {
        // Marks are no part of what an object is.
        let mut universe = universe.without_marks().unwrap_or_else(|| universe.clone());
        if let Some(far) = universe.states().bounds().filter(|bounds| bounds.to_rect().is_none()) {
            universe.set_states(universe.states().translated(-far.x, -far.y));
        }
        Self { universe, elapsed: 0, limit: generations, seen: HashMap::new(), lap: None }
    }

    /// The share of the generations that has been tried.
    pub fn progress(&self) -> f32 {
        (self.elapsed as f32 / self.limit.max(1) as f32).min(1.0)
    }

    /// Looks at one generation. Gives the answer once there is one.
    pub fn step(&mut self) -> Result<Option<Identity>, StepError> {
        let unknown = Identity::without_period(Kind::Unknown, self.elapsed);
        let Some(bounds) = self.universe.states().bounds() else {
            return Ok(Some(Identity::without_period(Kind::Empty, self.elapsed)));
        };
        let Some(area) = bounds.to_rect().filter(|_| self.universe.population() <= MAX_POPULATION.into()) else {
            return Ok(Some(unknown));
        };
        let elapsed = self.elapsed;
        if let Some(lap) = self.lap.take_if(|lap| elapsed == lap.first_seen + 2 * lap.period) {
            let shift = (area.x - lap.start_area.x, area.y - lap.start_area.y);
            if lap.start.translated(shift.0, shift.1) == *self.universe.states() {
                return Ok(Some(self.conclude(lap, shift)));
            }
        }
        if self.lap.is_none() {
            let first_seen = *self.seen.entry(self.hash(area)).or_insert(elapsed);
            let (period, start) = (elapsed - first_seen, self.universe.states().clone());
            self.lap = (period > 0).then_some(Lap { first_seen, period, start, start_area: area, best_code: None });
        }
        match &mut self.lap {
            Some(lap) => lap.consider(&self.universe, area),
            None if elapsed >= self.limit => return Ok(Some(unknown)),
            None => {}
        }
        self.universe.advance(1u8)?;
        self.elapsed += 1;
        Ok(None)
    }

    /// The same wherever the shape lies, but for a bounded axis, along which the place matters.
    fn hash(&self, area: Rect) -> u64 {
        let grid = self.universe.topology();
        let (left, top) = (grid.left().unwrap_or(area.x), grid.top().unwrap_or(area.y));
        let mut hasher = DefaultHasher::new();
        self.universe.background().hash(&mut hasher);
        for (bit, plane) in (0..).zip(self.universe.states().planes()) {
            plane.runs().for_each(|run| [bit, run.x - left, run.y - top, run.len as i64].hash(&mut hasher));
        }
        hasher.finish()
    }

    fn conclude(&self, lap: Lap, shift: (i64, i64)) -> Identity {
        let (kind, prefix) = match (lap.period, shift) {
            (1, (0, 0)) => (Kind::StillLife, format!("s{}", self.universe.population())),
            (period, (0, 0)) => (Kind::Oscillator, format!("p{period}")),
            (period, _) => (Kind::Spaceship, format!("q{period}")),
        };
        let code = lap.best_code.map_or_else(|| format!("ov_{prefix}"), |code| format!("x{prefix}_{code}"));
        let name = library::common_name(&code, self.universe.rule());
        let apgcode = has_apgcodes(&self.universe).then_some(code);
        Identity { kind, after: lap.first_seen, period: Some(lap.period), shift, apgcode, name }
    }
}

fn has_apgcodes(universe: &Universe) -> bool {
    let automaton = universe.automaton();
    let is_isotropic = automaton.block_rule().is_some_and(|rule| rule.is_isotropic());
    is_isotropic && automaton.states() == 2 && automaton.neighbourhood() != Neighbourhood::Hexagonal
}

impl Lap {
    /// Keeps the shortest code of this phase's eight orientations and those before, and of equals the first in order.
    fn consider(&mut self, universe: &Universe, area: Rect) {
        let is_negative = universe.automaton().strobes() && universe.background();
        let is_oversized =
            universe.population() > MAX_CODED_POPULATION.into() || area.width.max(area.height) > MAX_CODED_SIDE;
        if is_negative || is_oversized || !has_apgcodes(universe) {
            return;
        }
        let mut cells: Vec<_> = universe.cells().live_cells().collect();
        // Reflections in a diagonal and in an axis, by turns, pass through all eight.
        let codes = (0..8).map(|turn| {
            cells.iter_mut().for_each(|(x, y)| (*x, *y) = if turn % 2 == 0 { (*y, *x) } else { (-*x, *y) });
            apgcode::encode(&cells)
        });
        self.best_code = codes.chain(self.best_code.take()).min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    }
}
