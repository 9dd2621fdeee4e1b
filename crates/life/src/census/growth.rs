//! Guns, puffers and rakes: something active that comes back, and each time has made the same objects.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use super::catalogue::Catalogue;
use super::clusters::clusters;
use super::{Count, growth_code, streams};
use crate::analysis::{Cell, Moment, Shift, divisors, normalised};
use crate::{StepError, library};

/// Clusters are cut as they keep apart for this long. What a gun has just made is then loose, where a longer watch
/// would join it to the gun by its trail.
const WATCHED: u64 = 4;
/// The longest period of a loose object.
const LONGEST_LOOSE: u64 = 64;
/// The cells may take this many times as long to repeat as the population does.
const MOST_TURNS: u64 = 4;

/// What a pattern does that is not simply to repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Behaviour {
    /// It stays put, and sends out spaceships.
    Gun,
    /// It moves, and leaves things behind that do not.
    Puffer,
    /// It moves, and sends out only spaceships.
    Rake,
    /// It comes to be still lifes, oscillators and spaceships that leave each other alone, or nothing.
    Settles,
}

impl fmt::Display for Behaviour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Rake => "rake",
            Self::Settles => "settles",
        })
    }
}

/// How a pattern grows for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Growth {
    /// A gun, a puffer or a rake.
    pub behaviour: Behaviour,
    /// The generations after which its active part is back.
    pub period: u64,
    /// How far that has then moved, to the right and down. Of several that go different ways, this is one.
    pub shift: (i64, i64),
    /// What it makes in a period, the commonest first.
    pub emits: Vec<Count>,
    /// The generation at which it was seen, and the cells of each active part with what lies near it.
    generation: u64,
    engines: Vec<Vec<Cell>>,
}

impl Growth {
    /// A puffer's or a rake's speed and heading, as for [`Identity::speed`](crate::Identity::speed).
    pub fn speed(&self) -> Option<String> {
        crate::identify::speed(self.period, self.shift)
    }

    /// `made` has the apgcode of each kind of object, whether it moves, and how many there are in a period.
    pub(super) fn new<'a>(
        catalogue: &Catalogue,
        generation: u64,
        period: u64,
        shift: Shift,
        made: impl Iterator<Item = (&'a str, bool, u64)> + Clone,
        engines: Vec<Vec<Cell>>,
    ) -> Self {
        let behaviour = match made.clone().all(|(_, is_ship, _)| is_ship) {
            _ if shift == (0, 0) => Behaviour::Gun,
            true => Behaviour::Rake,
            false => Behaviour::Puffer,
        };
        let name = |code: &str| library::common_name(code, catalogue.stepper.automaton());
        let emits = Count::sorted(made.map(|(code, _, count)| Count::new(code, name(code), count)));
        Self { behaviour, period, shift, emits, generation, engines }
    }

    /// Catagolue's code for each active part, or only its start if the rest would take more than that work.
    pub(super) async fn codes(&self, catalogue: &mut Catalogue, work: u64) -> Result<Vec<Arc<str>>, StepError> {
        let mut codes = Vec::new();
        for engine in &self.engines {
            let code = growth_code::of(&mut catalogue.stepper, engine, self.generation, self.period, work).await?;
            codes.push(code.into());
        }
        Ok(codes)
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of period {}", self.behaviour, self.period)?;
        self.speed().iter().try_for_each(|speed| write!(f, " at {speed}"))?;
        let emits: Vec<_> = self.emits.iter().map(Count::to_string).collect();
        write!(f, ", making {}", emits.join(", "))
    }
}

/// One generation, as loose objects and clusters that do not repeat by themselves.
struct Survey {
    clusters: Vec<Vec<Cell>>,
    /// How many there are of each, and whether it moves.
    loose: BTreeMap<(Arc<str>, bool), u64>,
    /// Each shape, and where it lies.
    active: BTreeMap<Vec<Cell>, BTreeSet<Shift>>,
}

impl Survey {
    async fn new(catalogue: &mut Catalogue, moment: &Moment) -> Result<Self, StepError> {
        let clusters = clusters(&mut catalogue.stepper, moment, WATCHED).await?;
        let (mut loose, mut active) = (BTreeMap::new(), BTreeMap::<_, BTreeSet<_>>::new());
        for cluster in &clusters {
            if let Some(placed) = catalogue.look_up(cluster, moment.generation, LONGEST_LOOSE).await? {
                for part in &placed.piece.parts {
                    *loose.entry((part.apgcode.clone(), part.track.shift != (0, 0))).or_default() += 1;
                }
            } else {
                let (origin, shape) = normalised(cluster);
                active.entry(shape.collect()).or_default().insert(origin);
            }
        }
        Ok(Self { clusters, loose, active })
    }

    fn has(&self, shape: &[Cell], place: Shift) -> bool {
        self.active.get(shape).is_some_and(|places| places.contains(&place))
    }

    /// The loose objects that a later survey has more of, unless it has fewer of any.
    fn gains(&self, later: &Self) -> Option<BTreeMap<(Arc<str>, bool), u64>> {
        let mut gains = later.loose.clone();
        for (object, &count) in &self.loose {
            let gain = gains.get_mut(object)?;
            *gain = gain.checked_sub(count)?;
        }
        gains.retain(|_, gain| *gain > 0);
        Some(gains)
    }

    /// Each active cluster's shape, its place, and the shortest move that takes it to one in a later survey.
    fn moves(&self, later: &Self) -> Option<Vec<(&[Cell], Shift, Shift)>> {
        let mut moves = Vec::new();
        for (shape, places) in &self.active {
            let later_places = later.active.get(shape)?;
            for &(x, y) in places {
                let shifts = later_places.iter().map(|later| (later.0 - x, later.1 - y));
                let shift = match later_places.contains(&(x, y)) {
                    true => (0, 0),
                    false => shifts.min_by_key(|shift| shift.0.abs() + shift.1.abs())?,
                };
                moves.push((&shape[..], (x, y), shift));
            }
        }
        Some(moves)
    }
}

/// Takes a pattern whose population gains the same every `population_period` generations.
pub(super) async fn find(
    catalogue: &mut Catalogue,
    mut start: Moment,
    population_period: u64,
) -> Result<Option<Growth>, StepError> {
    let last_start = start.generation + population_period;
    let mut first = Survey::new(catalogue, &start).await?;
    // In a loop of stable parts, there are times when nothing but a glider is on its way.
    while first.active.is_empty() && start.generation < last_start {
        start = catalogue.stepper.future_of(&start, 2 * WATCHED).await?;
        first = Survey::new(catalogue, &start).await?;
    }
    let (mut later, mut periods) = (start.clone(), divisors(MOST_TURNS * population_period));
    periods.retain(|period| period.is_multiple_of(catalogue.stepper.beat()));
    let mut futures = Vec::new();
    for period in periods {
        later = catalogue.stepper.future_of(&later, start.generation + period - later.generation).await?;
        futures.push(later.clone());
        let second = Survey::new(catalogue, &later).await?;
        let (Some(moves), Some(gains)) = (first.moves(&second), first.gains(&second)) else { continue };
        if moves.is_empty() || gains.is_empty() {
            continue;
        }
        let last = catalogue.stepper.future_of(&later, period).await?;
        let third = Survey::new(catalogue, &last).await?;
        let goes_on =
            |&(shape, (x, y), (right, down)): &(_, Shift, Shift)| third.has(shape, (x + 2 * right, y + 2 * down));
        if moves.iter().all(goes_on) && second.gains(&third).as_ref() == Some(&gains) {
            let engines = engines(&first, &moves);
            let shift = engines.keys().copied().next_back().unwrap_or_default();
            let made = gains.iter().map(|((code, is_ship), &count)| (&**code, *is_ship, count));
            let engines = engines.into_values().collect();
            return Ok(Some(Growth::new(catalogue, start.generation, period, shift, made, engines)));
        }
    }
    for later in futures {
        if let Some(growth) = streams::find(catalogue, &start, &later).await? {
            return Ok(Some(growth));
        }
    }
    Ok(None)
}

/// The active clusters that move alike, with all that lies near them. Where any move, those that stay are only debris.
fn engines(survey: &Survey, moves: &[(&[Cell], Shift, Shift)]) -> BTreeMap<Shift, Vec<Cell>> {
    const NEAR: i64 = 48;
    let any_moves = moves.iter().any(|&(.., shift)| shift != (0, 0));
    let mut corners: BTreeMap<Shift, [i64; 4]> = BTreeMap::new();
    for &(shape, (x, y), shift) in moves.iter().filter(|&&(.., shift)| (shift != (0, 0)) == any_moves) {
        let [left, top, right, bottom] = corners.entry(shift).or_insert([x, y, x, y]);
        for cell in shape {
            (*left, *right) = ((x + cell.x).min(*left), (x + cell.x).max(*right));
            (*top, *bottom) = ((y + cell.y).min(*top), (y + cell.y).max(*bottom));
        }
    }
    let gather = |[left, top, right, bottom]: [i64; 4]| {
        let is_near = |cell: &Cell| {
            (left - NEAR..=right + NEAR).contains(&cell.x) && (top - NEAR..=bottom + NEAR).contains(&cell.y)
        };
        survey.clusters.iter().filter(|cluster| cluster.iter().any(is_near)).flatten().copied().collect()
    };
    corners.into_iter().map(|(shift, corners)| (shift, gather(corners))).collect()
}
