//! What kind of object a pattern is: run it until it repeats, then go round once more to name it.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::analysis::{Namer, Phases, Repeat, RepeatFinder, Stepper, greatest_common_divisor, horizons};
use crate::{StepError, Task, Universe, library};

/// A pattern that starts its period with more cells than this has no phase that is small enough for a code.
const MAX_NAMED_POPULATION: u64 = 16 * Namer::MAX_POPULATION;
/// Going through every phase of a longer period would take hours, so that gets an `ov_` code too.
pub(crate) const MAX_NAMED_PERIOD: u64 = 1 << 22;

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
    /// Its canonical apgcode, the same for every phase and orientation. Under a rule file, whose symmetry
    /// is not known, each orientation has its own.
    pub apgcode: Option<String>,
    /// Its common name, if the library has it.
    pub name: Option<&'static str>,
}

impl Identity {
    pub(crate) fn without_period(kind: Kind, after: u64) -> Self {
        Self { kind, after, period: None, shift: (0, 0), apgcode: None, name: None }
    }

    /// A spaceship's speed and heading as hobbyists write it, such as `c/4 diagonal` or `(2,1)c/6 oblique`.
    pub fn speed(&self) -> Option<String> {
        speed(self.period?, self.shift)
    }
}

/// The speed of something that moves so far in a period, unless it stays put.
pub(crate) fn speed(period: u64, shift: (i64, i64)) -> Option<String> {
    let (across, down) = (shift.0.unsigned_abs(), shift.1.unsigned_abs());
    let (far, near) = (across.max(down), across.min(down));
    if far == 0 {
        return None;
    }
    if near != 0 && near != far {
        return Some(format!("({far},{near})c/{period} oblique"));
    }
    let common = greatest_common_divisor(far, period);
    let unless_one = |mark: &str, number: u64| if number == 1 { String::new() } else { format!("{mark}{number}") };
    let heading = if near == 0 { "orthogonal" } else { "diagonal" };
    Some(format!("{}c{} {heading}", unless_one("", far / common), unless_one("/", period / common)))
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generations = format!("{} generation{}", self.after, if self.after == 1 { "" } else { "s" });
        match (self.kind, self.after) {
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

/// Runs a pattern for up to `generations` to see whether it repeats. [`explain`](crate::explain()) tells more.
pub fn identify(universe: &Universe, generations: u64) -> Result<Identity, StepError> {
    let mut search = Search::new(universe, generations);
    loop {
        if let Some(identity) = search.step()? {
            return Ok(identity);
        }
    }
}

/// [`identify`], a little at a time, for a caller that must stay responsive.
pub struct Search {
    /// The lock is only there to keep a search `Sync`.
    task: Mutex<Task<Result<Identity, StepError>>>,
    answer: Option<Result<Identity, StepError>>,
}

impl Search {
    /// Starts a search of up to `generations`.
    pub fn new(universe: &Universe, generations: u64) -> Self {
        let universe = universe.clone();
        let task = Task::new(|progress| async move {
            let mut finder = RepeatFinder::new(Stepper::new(&universe)?.reporting(progress, generations), generations);
            for horizon in horizons(generations) {
                if let Some(repeat) = finder.look_until(horizon).await? {
                    return identity_of(&mut finder.stepper, &repeat, None).await;
                }
            }
            Ok(Identity::without_period(Kind::Unknown, generations))
        });
        Self { task: Mutex::new(task), answer: None }
    }

    /// The share of the generations that has been tried.
    pub fn progress(&self) -> f32 {
        self.task().fraction()
    }

    /// Does a little of the work. Gives the answer once there is one.
    pub fn step(&mut self) -> Result<Option<Identity>, StepError> {
        if self.answer.is_none() {
            let answer = self.task().step();
            self.answer = answer;
        }
        self.answer.clone().transpose()
    }

    fn task(&self) -> MutexGuard<'_, Task<Result<Identity, StepError>>> {
        self.task.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Names what repeats. `visit` is shown each generation of one period, the first and the last both.
pub(crate) async fn identity_of(
    stepper: &mut Stepper,
    repeat: &Repeat,
    mut visit: Option<&mut (dyn FnMut(&Phases) + Send)>,
) -> Result<Identity, StepError> {
    let &Repeat { ref start, period, shift } = repeat;
    if start.states.is_empty() {
        return Ok(Identity::without_period(Kind::Empty, start.generation));
    }
    let mut namer = Namer::new(stepper.automaton());
    let is_named = start.population() <= MAX_NAMED_POPULATION && period <= MAX_NAMED_PERIOD;
    if start.states.is_listable() && (is_named || visit.is_some()) {
        let (mut phases, mut cells) = (Phases::new(stepper, start)?, Vec::new());
        loop {
            if phases.tiles.population() <= Namer::MAX_POPULATION {
                phases.list(&mut cells);
                namer.consider(&cells, phases.is_odd());
            }
            if let Some(visit) = &mut visit {
                visit(&phases);
            }
            if phases.generation == start.generation + period {
                break;
            }
            phases.advance().await?;
        }
    }
    let kind = match (period, shift) {
        (1, (0, 0)) => Kind::StillLife,
        (_, (0, 0)) => Kind::Oscillator,
        _ => Kind::Spaceship,
    };
    let code = namer.finish(period, shift, start.states.population());
    let name = library::common_name(&code, stepper.automaton());
    Ok(Identity { kind, after: start.generation, period: Some(period), shift, apgcode: Some(code), name })
}
