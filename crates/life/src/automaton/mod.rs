//! Every rule that the Lab runs, in one type. [`Rule`] is the narrow case: two states, and neighbours only counted.

mod block;
mod colours;
mod file;
mod hensel;
mod marks;
mod names;
mod range;
mod spelling;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub(crate) use self::block::{BLOCKS, SELF};
pub use self::block::{BlockRule, Neighbourhood};
use self::file::RuleFile;
pub use self::file::{MAX_RULE_FILE_BYTES, RuleFileError, rule_file_name};
pub use self::hensel::Arrangement;
pub(crate) use self::marks::WALL;
pub use self::names::{RuleFiles, parse_automaton};
pub(crate) use self::range::RangeRule;
use crate::states::planes_for;
use crate::{Rule, RuleError, States, Topology};

/// The states of a cell and its eight neighbours, in reading order.
pub(crate) type Block = [u8; 9];
/// The cell's own place in a [`Block`].
const MIDDLE: usize = 4;

/// A rule of any family: birth and survival, Hensel, `MAP`, hexagonal, von Neumann, Wolfram, Generations, History, Super,
/// Larger than Life, or a `.rule` file. It prints in Golly's canonical spelling, and a clone is cheap.
///
/// ```
/// use terra_life::Automaton;
///
/// let star_wars: Automaton = "B2/S345/C4".parse()?;
/// assert_eq!((star_wars.to_string(), star_wars.states()), ("345/2/4".into(), 4));
/// # Ok::<(), terra_life::RuleError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Automaton(pub(crate) Family);

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Family {
    TwoState(BlockRule),
    /// With this many states. A cell that fails to survive counts up through them, and then is empty.
    Generations(BlockRule, u16),
    History(BlockRule),
    Super(BlockRule),
    Range(Arc<RangeRule>),
    File(Arc<RuleFile>),
}

impl Automaton {
    /// Reads the text of a `.rule` file.
    pub fn from_rule_file(bytes: &[u8]) -> Result<Self, RuleFileError> {
        Ok(Self(Family::File(Arc::new(RuleFile::read(bytes)?))))
    }

    /// The number of states, from 2 to 256. State 0 is empty space.
    pub fn states(&self) -> u16 {
        match &self.0 {
            Family::TwoState(_) => 2,
            Family::Generations(_, states) => *states,
            Family::History(_) => marks::HISTORY_STATES,
            Family::Super(_) => marks::SUPER_STATES,
            Family::Range(rule) => rule.states,
            Family::File(file) => file.states,
        }
    }

    /// The same rule as a [`Rule`], if it is one.
    pub fn as_rule(&self) -> Option<Rule> {
        match &self.0 {
            Family::TwoState(rule) => rule.as_rule(),
            _ => None,
        }
    }

    /// Which of the eight nearest cells count, or under Larger than Life the lattice that they lie on.
    pub fn neighbourhood(&self) -> Neighbourhood {
        match &self.0 {
            Family::TwoState(rule) | Family::Generations(rule, _) | Family::History(rule) | Family::Super(rule) => {
                rule.neighbourhood()
            }
            Family::Range(rule) => rule.lattice(),
            Family::File(file) => file.neighbourhood,
        }
    }

    /// Whether the background flashes: a cell is born with no live neighbour, and dies with all of them.
    pub fn strobes(&self) -> bool {
        self.background(true) != self.background(false)
    }

    /// Whether empty space is alive, as for [`Rule::background`]. With more than two states it never is.
    pub fn background(&self, odd_generation: bool) -> bool {
        match &self.0 {
            Family::TwoState(rule) => rule.background(odd_generation),
            Family::Range(rule) => rule.background(odd_generation),
            _ => false,
        }
    }

    /// The text of the `.rule` file that defines it, unless Terra knows the rule without one.
    pub fn rule_file(&self) -> Option<&str> {
        match &self.0 {
            Family::File(file) if file.text != names::WIREWORLD => Some(&file.text),
            _ => None,
        }
    }

    /// The two-state rule that a History or Super rule adds its marks to. The odd states are that rule's live cells.
    pub fn without_marks(&self) -> Option<Self> {
        match self.0 {
            Family::History(rule) | Family::Super(rule) => Some(Self(Family::TwoState(rule))),
            _ => None,
        }
    }

    /// What the states of another rule become under this one. The marks of History and Super give way to their live
    /// cells, unless this rule has marks too. Any other state that this rule lacks becomes its highest, as in Golly.
    pub fn adopt(&self, states: &States, from: &Self) -> States {
        let highest = (self.states() - 1) as u8;
        let lacking = states.above(highest);
        let live = || States::from(states.plane(0));
        match (from.without_marks(), self.without_marks()) {
            (Some(_), None) => live(),
            _ if lacking.is_empty() => states.clone(),
            // History's highest state is the wall, which would kill.
            (_, Some(_)) => states.without(&lacking).overlaid(&live().map(|live| live.intersection(&lacking))),
            _ => states.overlaid(&States::uniform(&lacking, highest)),
        }
    }

    /// The births and survivals of a rule that is spelled with them.
    #[doc(hidden)]
    pub fn block_rule(&self) -> Option<BlockRule> {
        match self.0 {
            Family::TwoState(rule) | Family::Generations(rule, _) | Family::History(rule) | Family::Super(rule) => {
                Some(rule)
            }
            Family::Range(_) | Family::File(_) => None,
        }
    }

    /// A rule of the same family with other births and survivals.
    #[doc(hidden)]
    pub fn with_block_rule(&self, rule: BlockRule) -> Result<Self, RuleError> {
        let family = match self.0 {
            Family::Generations(_, states) => Family::Generations(rule, states),
            Family::History(_) => Family::History(rule),
            Family::Super(_) => Family::Super(rule),
            _ => Family::TwoState(rule),
        };
        let changed = Self(family);
        match changed.fault() {
            Some(reason) => Err(RuleError::new(&changed.to_string(), reason)),
            None => Ok(changed),
        }
    }

    /// The grid on which it runs when asked for this one. Larger than Life needs twice its range each way.
    pub fn grid_for(&self, grid: Topology) -> Result<Topology, RuleError> {
        let Family::Range(rule) = &self.0 else { return Ok(grid) };
        grid.simple_and_at_least(2 * rule.range).ok_or_else(|| {
            RuleError::new(&format!("{self}{grid}"), "Larger than Life runs on a plane (:P) or an unshifted torus (:T)")
        })
    }

    fn fault(&self) -> Option<&'static str> {
        match self.0 {
            Family::Generations(rule, _) if rule.next(0) => Some("a Generations rule cannot have B0"),
            Family::History(rule) | Family::Super(rule) if rule.background(true) != rule.background(false) => {
                Some("History and Super cannot mark a rule whose background flashes")
            }
            _ => None,
        }
    }

    pub(crate) fn is_life_history(&self) -> bool {
        matches!(self.0, Family::History(rule) if rule.as_rule() == Some(Rule::CONWAY))
    }

    /// How far away a cell's furthest neighbour is.
    pub(crate) fn range(&self) -> i64 {
        if let Family::Range(rule) = &self.0 { rule.range.into() } else { 1 }
    }

    /// Whether the states over 1 are the stages of a cell's death.
    pub(crate) fn decays(&self) -> bool {
        matches!(self.0, Family::Generations(..) | Family::Range(_))
    }

    /// The bits that a state takes.
    pub(crate) fn planes(&self) -> usize {
        planes_for(self.states())
    }

    /// The next state of a block's middle cell, with the background taken as state 0 in both generations.
    ///
    /// # Panics
    /// Under Larger than Life, which looks further.
    pub(crate) fn next(&self, block: Block) -> u8 {
        self.next_in(block, false)
    }

    /// The same in an odd or an even generation, which differ if the background flashes.
    pub(crate) fn next_in(&self, block: Block, odd: bool) -> u8 {
        match &self.0 {
            Family::TwoState(rule) => rule.next_difference(block::bits(block, |state| state == 1), odd).into(),
            Family::Generations(rule, states) => {
                decayed(block[MIDDLE], rule.next(block::bits(block, |state| state == 1)), *states)
            }
            Family::History(rule) | Family::Super(rule) => marks::next(rule, block),
            Family::File(file) => file.next(block),
            Family::Range(_) => unreachable!("Larger than Life has an engine of its own"),
        }
    }
}

/// What a state becomes under Generations, given whether the two-state rule would have the cell alive.
fn decayed(state: u8, is_favoured: bool, states: u16) -> u8 {
    match state {
        0 => is_favoured.into(),
        1 if is_favoured => 1,
        _ if u16::from(state) + 1 >= states => 0,
        _ => state + 1,
    }
}

impl From<Rule> for Automaton {
    fn from(rule: Rule) -> Self {
        Self(Family::TwoState(rule.into()))
    }
}

impl Default for Automaton {
    fn default() -> Self {
        Rule::CONWAY.into()
    }
}

impl FromStr for Automaton {
    type Err = RuleError;

    /// Reads any spelling or built-in name. [`parse_automaton`] also takes a grid, and looks for `.rule` files.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        if text.contains(':') {
            return Err(RuleError::grid_not_allowed(text));
        }
        Ok(parse_automaton(text, &())?.0)
    }
}

impl fmt::Display for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&spelling::write(&self.0))
    }
}

impl fmt::Debug for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
