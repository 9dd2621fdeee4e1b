//! Which settlements rise, so that there are few cities and many villages, and what becomes of the peoples.

use super::Year;
use crate::chance::{Dice, Purpose};
use crate::model::{Condition, Custom, Settlement, Tier};

/// What it takes to become a village, a town and a city.
struct Step {
    /// The years since it last rose or fell.
    years: u32,
    /// The most that may be of this tier or over, as a percentage of all.
    share: usize,
    /// How far it must be from any other that is, in units of feature size.
    room: i32,
}

const STEPS: [Step; 3] = [
    Step { years: 15, share: 62, room: 0 },
    Step { years: 25, share: 24, room: 14 },
    Step { years: 35, share: 8, room: 26 },
];

const FEW: usize = 3;

impl Year<'_> {
    pub(super) fn grow(&mut self) {
        let mut dice = self.dice(Purpose::Growing);
        for index in 0..self.world.settlements().len() {
            let town = &self.world.settlements()[index];
            if dice.below(1_000) < self.vigour(town) && self.may_rise(town) {
                self.world.people.settlements[index].tier = Tier::ALL[town.tier as usize + 1];
            }
        }
        self.take_up_customs(&mut dice);
        self.let_one_secede(&mut dice);
    }

    /// Its chance of rising in a year, in thousandths.
    fn vigour(&self, town: &Settlement) -> u32 {
        let goods = self.world.holding(town.id).map_or(0, |holding| holding.goods.count()) as u32;
        let is_on_river = self.relief.river_width(town.at.x, town.at.y) > 0.0;
        let vigour = (1 + goods + 2 * u32::from(is_on_river) + u32::from(town.harbour)).pow(2);
        // Where there is hardly a city, a town has no rival.
        if town.tier == Tier::Town && self.world.count(Tier::City) < FEW { 3 * vigour } else { vigour }
    }

    fn may_rise(&self, town: &Settlement) -> bool {
        let (Some(step), Some(record)) = (STEPS.get(town.tier as usize), self.past().town(town.id)) else {
            return false;
        };
        let all = self.world.settlements();
        let greater: Vec<_> = all.iter().filter(|other| other.tier > town.tier).collect();
        matches!(self.world.condition(town), Condition::Growing(_))
            && self.number >= record.changed + step.years
            && 100 * greater.len() < step.share * all.len()
            && greater.iter().all(|other| !other.at.within(self.unit.times(step.room), town.at))
    }

    /// The further parts of a large people go their own way, under their largest settlement.
    fn let_one_secede(&mut self, dice: &mut Dice) -> Option<()> {
        /// A people of more settlements than the first figure splits about once in so many years. Of a few peoples, a smaller one does.
        const TOO_LARGE: (usize, usize) = (26, 9);
        const YEARS: u32 = 35;
        let (world, most) = (&*self.world, if self.world.nations().len() <= FEW { TOO_LARGE.1 } else { TOO_LARGE.0 });
        let members = world.nations().iter().map(|nation| (world.society.members(Some(nation.id)), nation.id));
        let (members, people) = members.max_by_key(|(members, _)| members.len())?;
        if members.len() <= most || dice.below(YEARS) != 0 {
            return None;
        }
        let (towns, chief) = (world.settlements(), world.settlement(self.past().people(people)?.chief?)?.at);
        let rivals = members.iter().map(|&index| &towns[index]).filter(|town| town.tier > Tier::Hamlet);
        let rival = rivals.max_by_key(|town| town.at.distance_squared(chief) * i64::from(town.tier.rank()))?.at;
        let is_nearer =
            |&index: &usize| towns[index].at.distance_squared(rival) < towns[index].at.distance_squared(chief);
        let leavers: Vec<_> = members.into_iter().filter(is_nearer).collect();
        let (society, mut parts) = self.world.society_parts();
        society.secede(&leavers, people, &mut parts);
        Some(())
    }

    fn take_up_customs(&mut self, dice: &mut Dice) {
        /// A people takes one up about so many years after it forms, once it has lived through something.
        const YEARS: u32 = 60;
        let without = self.world.nations().iter().filter(|nation| nation.custom.is_none());
        let ready: Vec<_> =
            without.filter(|_| dice.below(YEARS) == 0).map(|nation| (nation.id, nation.name.clone())).collect();
        for (id, name) in ready {
            let (society, mut parts) = self.world.society_parts();
            // A history's roads keep off the mountains.
            let choices = society.draw_customs(&society.members(Some(id)), dice);
            if let Some(custom) = choices.into_iter().find(|&custom| custom != Custom::Mountaineers) {
                society.take_up(&name, custom, &mut parts).expect("the people is there");
            }
        }
    }
}
