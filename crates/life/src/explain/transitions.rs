//! The transitions that a pattern uses. Any other can be switched without changing what it does.

use std::fmt;

use crate::analysis::Phases;
use crate::automaton::{BLOCKS, Family, SELF};
use crate::{Arrangement, Automaton, BlockRule, RuleError};

/// One birth or survival of a rule in Hensel's letters, such as `B3a`, `S2i` or `S8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition {
    alive: bool,
    arrangement: Arrangement,
}

impl Transition {
    /// Births and then survivals. There are none unless the rule is written with them, as `B3/S23` and `345/2/4` are.
    pub fn all(automaton: &Automaton) -> Vec<Self> {
        let Some(rule) = automaton.block_rule().filter(BlockRule::is_isotropic) else { return Vec::new() };
        let arrangements =
            (0..=rule.neighbourhood().size()).flat_map(|count| Arrangement::all(count, rule.neighbourhood()));
        let of = |alive| arrangements.clone().map(move |arrangement| Self { alive, arrangement });
        of(false).chain(of(true)).collect()
    }

    #[doc(hidden)]
    pub fn new(alive: bool, arrangement: Arrangement) -> Self {
        Self { alive, arrangement }
    }

    /// Whether the rule has this birth or survival.
    pub fn is_in(self, automaton: &Automaton) -> bool {
        automaton.block_rule().is_some_and(|rule| rule.has(self.alive, self.arrangement))
    }

    /// The same rule, with this if it lacked it and otherwise without. Some families cannot have B0.
    pub fn switched_in(self, automaton: &Automaton) -> Result<Automaton, RuleError> {
        match automaton.block_rule().filter(BlockRule::is_isotropic) {
            Some(rule) => automaton.with_block_rule(rule.with(self.alive, self.arrangement, !self.is_in(automaton))),
            None => Err(RuleError::new(&automaton.to_string(), "it is not written as births and survivals")),
        }
    }
}

impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = self.arrangement.letter().map(String::from).unwrap_or_default();
        f.pad(&format!("{}{}{letter}", if self.alive { 'S' } else { 'B' }, self.arrangement.count()))
    }
}

/// Gathers the 3×3 blocks that come up as a pattern runs.
pub(super) struct UsedBlocks {
    automaton: Automaton,
    rule: BlockRule,
    /// Where the background is dead and where it is alive, as the tiles number them.
    seen: [[bool; BLOCKS as usize]; 2],
}

impl UsedBlocks {
    /// For a two-state or a Generations rule over the 3×3 block.
    pub(super) fn new(automaton: &Automaton) -> Option<Self> {
        let (Family::TwoState(rule) | Family::Generations(rule, _)) = automaton.0 else { return None };
        Some(Self { automaton: automaton.clone(), rule, seen: [[false; BLOCKS as usize]; 2] })
    }

    /// Takes the generations in turn.
    pub(super) fn add(&mut self, phase: &Phases, is_first: bool) {
        // B0 decides what the background is, so it matters even where no empty block is left.
        self.seen[0][0] = true;
        let seen = &mut self.seen[usize::from(self.automaton.background(phase.is_odd()))];
        seen[0] = true;
        // A block that stays as it was is a new one if the background has flashed.
        phase.tiles.mark_blocks(is_first || self.automaton.strobes(), seen);
    }

    /// As the rule numbers them, with only the cell and its neighbours.
    fn blocks(&self) -> Vec<u16> {
        let counted = self.rule.neighbourhood().mask() | SELF;
        let mut blocks = Vec::new();
        for (seen, background) in self.seen.iter().zip([0, BLOCKS - 1]) {
            let marked = (0..BLOCKS).filter(|&block| seen[usize::from(block)]);
            blocks.extend(marked.map(|block| (block.reverse_bits() >> 7 ^ background) & counted));
        }
        blocks
    }

    fn transition_of(&self, block: u16) -> Transition {
        Transition { alive: block & SELF != 0, arrangement: Arrangement::of(block, self.rule.neighbourhood()) }
    }

    pub(super) fn transitions(&self) -> Vec<Transition> {
        let used: Vec<_> = self.blocks().into_iter().map(|block| self.transition_of(block)).collect();
        Transition::all(&self.automaton).into_iter().filter(|transition| used.contains(transition)).collect()
    }

    /// The least and the greatest rule that treat these blocks alike.
    pub(super) fn rule_range(&self) -> Option<(Automaton, Automaton)> {
        let (blocks, transitions) = (self.blocks(), self.transitions());
        let is_used = |block| match self.rule.is_isotropic() {
            true => transitions.contains(&self.transition_of(block)),
            false => blocks.contains(&block),
        };
        let otherwise = |alive| self.automaton.with_block_rule(self.rule.where_else(is_used, alive)).ok();
        otherwise(false).zip(otherwise(true))
    }
}
