//! Logic gates made of glider streams.
//!
//! A stream is a one and no stream is a zero. Each input is a Gosper gun that fires to the south-east, with an eater
//! as a shutter in front of it. One more gun fires across those lanes, to the south-west. Where two streams cross,
//! their gliders destroy each other without a trace, and that is all the logic there is:
//!
//! - NOT: the crossing stream gets through only if A does not stop it.
//! - AND: the crossing stream stops A, unless B has stopped it first.
//! - OR: the crossing stream stops a fourth gun's, unless A or B has stopped it first.
//!
//! All guns stand in one row and in one phase, an even number of columns apart, so every crossing is the same
//! collision.

use super::{EATER, GOSPER_GUN, shape};
use crate::format::{Notes, Pattern};
use crate::{BigUint, Cells, Rect, Rule, Topology, Universe};

/// Generations between the gliders of a stream.
const PERIOD: u32 = 30;
const GUN: Rect = Rect::new(0, 0, 36, 9);
/// Columns from one parallel gun to the next.
const LANE_SPACING: i64 = 44;
/// The crossing gun's corner, from the nearest other gun's. An odd column and one row lower make the collision clean.
const CROSSING_GUN: (i64, i64) = (71, 1);
/// An eater this many columns to the right of its row, counted from a gun's corner, eats that gun's stream.
const EATER_LANE: i64 = 14;
const SHUTTER_ROW: i64 = 20;
/// The last phase in which a glider has not yet touched the shutter, and that glider.
const APPROACH_PHASE: u32 = 20;
const APPROACHING_GLIDER: [(i64, i64); 5] = [(28, 14), (28, 16), (29, 15), (29, 16), (30, 15)];
/// Rows from a lane's last crossing to its eater: for a stream that is only thrown away, and for the output.
const WASTE_RUN: i64 = 12;
const OUTPUT_RUN: i64 = 28;
/// The lamp watches a square of the lane that is longer than the gap between two gliders, this far before the eater.
const LAMP_SIDE: i64 = 9;
const LAMP_TO_EATER: i64 = 12;

/// The kinds of logic gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gate {
    /// On while its input is off.
    Not,
    /// On while both inputs are.
    And,
    /// On while either input is.
    Or,
}

impl Gate {
    /// Every gate, from the simplest.
    pub const ALL: &[Self] = &[Self::Not, Self::And, Self::Or];

    /// Its name, such as `AND gate`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Not => "NOT gate",
            Self::And => "AND gate",
            Self::Or => "OR gate",
        }
    }

    /// What it does, in a few words.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Not => "The lamp is on while A is off",
            Self::And => "The lamp needs both A and B",
            Self::Or => "The lamp needs A, B or both",
        }
    }

    /// What its output should be for these inputs. [`Circuit::output`] tells what it is.
    pub fn expected(self, inputs: &[bool]) -> bool {
        match self {
            Self::Not => !inputs.contains(&true),
            Self::And => !inputs.contains(&false),
            Self::Or => inputs.contains(&true),
        }
    }

    /// How it works, for someone who is watching it.
    fn about(self) -> &'static str {
        match self {
            Self::Not => "The right gun always fires at the lamp. When A is on, its gliders shoot those down.",
            Self::And => "The right gun shoots down A's gliders, unless B's stop it first. So the lamp needs A and B.",
            Self::Or => "The right gun shoots down the left gun's gliders, unless those of A or B stop it first.",
        }
    }
}

/// A gun and the diagonal that it fires along.
#[derive(Clone, Copy, PartialEq)]
enum Lane {
    /// To the south-east, counted leftwards from the crossing gun.
    Parallel(i64),
    Crossing,
}

impl Lane {
    /// Moves cells that are laid out for a gun at the origin to this lane's gun.
    fn place(self, cells: &Cells) -> Cells {
        match self {
            Self::Parallel(index) => cells.translated(-index * LANE_SPACING, 0),
            Self::Crossing => {
                let right = CROSSING_GUN.0 + GUN.width as i64 - 1;
                cells.live_cells().map(|(x, y)| (right - x, y + CROSSING_GUN.1)).collect()
            }
        }
    }

    fn place_rect(self, rect: Rect) -> Rect {
        self.place(&Cells::filled(rect)).bounds().and_then(|bounds| bounds.to_rect()).unwrap_or_default()
    }
}

/// About where the crossing stream meets a parallel one.
fn crossing_row(parallel: i64) -> i64 {
    (CROSSING_GUN.0 + GUN.width as i64 - 2 * EATER_LANE + parallel * LANE_SPACING) / 2
}

fn eater_at(row: i64) -> Cells {
    shape(EATER).translated(row + EATER_LANE, row)
}

fn evolved(cells: Cells, generations: u32) -> Cells {
    let mut universe = Universe::new(cells, Rule::CONWAY, Topology::UNBOUNDED);
    universe.advance(generations).expect("a few cells fit in memory");
    universe.cells().clone()
}

/// The cells at a shutter in one phase of its gun.
struct ShutterPhase {
    /// The eater with the glider that it is eating.
    eating: Cells,
    /// Those, the eater at rest, and the two gliders that an eater put here would touch.
    touched: Cells,
}

/// A gate's layout. It keeps no state: the inputs and the output are read from a universe's cells.
pub struct Circuit {
    gate: Gate,
    /// A, then B.
    inputs: Vec<Lane>,
    /// Each lane that ends in an eater, and that eater's row. The first is the output.
    ends: Vec<(Lane, i64)>,
    shutter: Cells,
    phases: Vec<ShutterPhase>,
}

impl Circuit {
    /// Lays a gate out.
    pub fn new(gate: Gate) -> Self {
        let [near, middle, far] = [0, 1, 2].map(Lane::Parallel);
        let (output, waste) = (|lane| crossing_row(lane) + OUTPUT_RUN, |lane| crossing_row(lane) + WASTE_RUN);
        let (inputs, ends) = match gate {
            Gate::Not => (vec![near], vec![(Lane::Crossing, output(0))]),
            Gate::And => (vec![middle, near], vec![(middle, output(1)), (Lane::Crossing, waste(1))]),
            Gate::Or => (vec![middle, near], vec![(far, output(2)), (middle, waste(1))]),
        };
        let shutter = eater_at(SHUTTER_ROW);
        let glider: Cells = APPROACHING_GLIDER.into_iter().collect();
        let phase = |age| {
            let eating = evolved(glider.union(&shutter), age);
            let passing = evolved(glider.clone(), age).union(&evolved(glider.clone(), age + PERIOD));
            ShutterPhase { touched: passing.union(&eating).union(&shutter), eating }
        };
        let phases = (0..PERIOD).map(phase).collect();
        Self { gate, inputs, ends, shutter, phases }
    }

    /// The layout of a gate that was saved or shared: one that still has its name, its rule and its place.
    pub fn recognise(pattern: &Pattern) -> Option<Self> {
        let circuit = Self::new(*Gate::ALL.iter().find(|gate| gate.name() == pattern.notes.name)?);
        let marks = |universe: &Universe| (universe.rule(), universe.topology(), universe.bounds().map(|all| all.x));
        (marks(&circuit.pattern().universe) == marks(&pattern.universe)).then_some(circuit)
    }

    /// Which gate it is.
    pub fn gate(&self) -> Gate {
        self.gate
    }

    /// The gate at generation 0, with every input off.
    pub fn pattern(&self) -> Pattern {
        let gun = shape(GOSPER_GUN);
        let inputs = self.inputs.iter().map(|lane| lane.place(&gun.union(&self.shutter)));
        let ends = self.ends.iter().map(|&(lane, row)| lane.place(&gun.union(&eater_at(row))));
        let cells = inputs.chain(ends).fold(Lane::Crossing.place(&gun), |all, part| all.union(&part));
        let notes = Notes { comments: vec![self.gate.about().into()], ..Notes::named(self.gate.name()) };
        Pattern::new(Universe::new(cells, Rule::CONWAY, Topology::UNBOUNDED), notes)
    }

    /// Where each input's gun stands: A, then B if there is one. Inputs are numbered in this order.
    pub fn input_guns(&self) -> impl ExactSizeIterator<Item = Rect> {
        self.inputs.iter().map(|lane| lane.place_rect(GUN))
    }

    /// Where the guns stand that have no switch.
    pub fn steady_guns(&self) -> impl Iterator<Item = Rect> {
        let others = self.ends.iter().map(|&(lane, _)| lane).filter(|lane| *lane != Lane::Crossing);
        others.chain([Lane::Crossing]).filter(|lane| !self.inputs.contains(lane)).map(|lane| lane.place_rect(GUN))
    }

    /// The part of the output lane that [`Circuit::output`] watches.
    pub fn lamp(&self) -> Rect {
        let (lane, eater_row) = self.ends[0];
        let row = eater_row - LAMP_TO_EATER;
        lane.place_rect(Rect::new(row + EATER_LANE, row, LAMP_SIDE as u64, LAMP_SIDE as u64))
    }

    /// Whether gliders are passing the lamp.
    pub fn output(&self, universe: &Universe) -> bool {
        !universe.cells().clipped(self.lamp()).is_empty()
    }

    /// Whether an input is on, which is when its shutter is not there.
    pub fn input(&self, universe: &Universe, input: usize) -> bool {
        let is_there = |part: &Cells| self.inputs[input].place(part).without(universe.cells()).is_empty();
        !is_there(&self.shutter) && !is_there(&self.phase(universe).eating)
    }

    /// Takes an input's shutter away or puts it back, cleanly at any generation.
    pub fn set_input(&self, universe: &mut Universe, input: usize, on: bool) {
        let lane = self.inputs[input];
        let open = universe.cells().without(&lane.place(&self.phase(universe).touched));
        if self.input(universe, input) != on {
            universe.set_cells(if on { open } else { open.union(&lane.place(&self.shutter)) });
        }
    }

    fn phase(&self, universe: &Universe) -> &ShutterPhase {
        let age: BigUint = (universe.generation() + (PERIOD - APPROACH_PHASE)) % PERIOD;
        &self.phases[usize::try_from(age).unwrap_or_default()]
    }
}
