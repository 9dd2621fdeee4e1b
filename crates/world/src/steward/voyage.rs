//! Whom a threat is aimed at, and from where a glider sails to them.

use super::board::Board;
use crate::chance::Dice;
use crate::hazards::sea::{Glider, Lane, approach};
use crate::model::{Cell, Heading, Rect, Settlement, StormKind, Tier};
use crate::rules::{Threat, Ways};

/// The shortest voyage that gives a player time to answer, and the longest that a glider makes.
const VOYAGE: (i32, usize) = (14, 70);
/// How many times as likely a victim is whose custom draws the threat.
const DRAW: u32 = 3;

impl Board<'_> {
    /// A settlement's cell. The larger it is, the likelier; and so if its custom draws this threat or, for a glider, if
    /// a city depends on it.
    pub(super) fn pick_victim(&self, threat: Threat, dice: &mut Dice) -> Option<Cell> {
        let suppliers = if threat == Threat::Glider { self.society.sole_suppliers(self.people) } else { Vec::new() };
        let tickets = |town: &Settlement| {
            let dependants = suppliers.iter().filter(|&&supplier| supplier == town.id).count() as u32;
            let draw = if Ways::of(town.custom).draws == Some(threat) { DRAW } else { 1 };
            (town.tier.rank() + dependants * Tier::City.rank()) * draw
        };
        let mut ticket = dice.below(self.people.settlements.iter().map(tickets).sum());
        let victim = self.people.settlements.iter().find(|town| match ticket.checked_sub(tickets(town)) {
            Some(rest) => {
                ticket = rest;
                false
            }
            None => true,
        });
        victim.map(|settlement| settlement.at)
    }

    /// A glider's possible starts toward one of the settlements, nearest first.
    pub(super) fn pick_approach(&self, dice: &mut Dice) -> Vec<Glider> {
        let victim = self.pick_victim(Threat::Glider, dice).map(|victim| dice.cell_near(victim, 3));
        let (heading, storm) = (Heading::ALL[dice.below(4) as usize], StormKind::ALL[dice.below(3) as usize]);
        victim.map_or_else(Vec::new, |victim| approach(self.map, victim, heading, storm).take(VOYAGE.1).collect())
    }

    /// Whether a glider from here leaves time to answer, crosses no other lane, and lands where people live.
    pub(super) fn is_fair_voyage(&self, glider: Glider) -> bool {
        let lane = Lane::of(glider, self.map, &self.cx.rules);
        let reach = self.cx.rules.storms.radius / 2;
        let threatens = |landfall: Cell| self.people.settlements.iter().any(|town| landfall.within(reach, town.at));
        let course = Rect::bounding([lane.from, lane.to]).grown(4);
        let crosses = |other: &Lane| Rect::bounding([other.from, other.to]).overlaps(course);
        lane.length >= VOYAGE.0 && lane.landfall.is_some_and(threatens) && !self.lanes().iter().any(crosses)
    }
}
