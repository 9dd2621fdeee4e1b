//! Which customs a people is offered: those with a root in its land, or in what it has lived through.

use super::holding::Holding;
use super::{Parts, Society};
use crate::chance::Dice;
use crate::model::{Crisis, Custom, EventKind, Good, LinkKind, NationId, Power, Refusal};

const CHOICES: usize = 3;
/// How many times as likely a custom is if it has a root.
const ROOTED: usize = 6;
/// A settlement this near to a trouble has lived through it.
const WITNESS_REACH: i32 = 14;

/// What a settlement may have lived through.
#[derive(Clone, Copy)]
pub(super) enum Trial {
    Drought,
    Famine,
    Plague,
    Wave,
    Quake,
    Fire,
    Storm,
    Want,
}

impl Trial {
    /// The trial that an event is, and how far it is felt.
    fn of(event: &EventKind) -> Option<(Self, i32)> {
        Some(match event {
            EventKind::Outbreak { crisis: Crisis::Drought } => (Self::Drought, WITNESS_REACH),
            EventKind::Outbreak { crisis: Crisis::Famine } => (Self::Famine, WITNESS_REACH),
            EventKind::Outbreak { crisis: Crisis::Plague } | EventKind::Cured { .. } => (Self::Plague, 0),
            EventKind::Fired { power: Power::Tsunami } => (Self::Wave, WITNESS_REACH),
            EventKind::Fired { power: Power::Earthquake } => (Self::Quake, WITNESS_REACH),
            EventKind::Fired { power: Power::Volcano } => (Self::Fire, WITNESS_REACH),
            EventKind::StormOpened { .. } => (Self::Storm, WITNESS_REACH),
            EventKind::Wanting { .. } => (Self::Want, 0),
            _ => return None,
        })
    }

    fn bit(self) -> u8 {
        1 << self as u8
    }
}

enum Root {
    LivedThrough(Trial),
    Makes(Good),
    HasFerry,
    HasGoods(usize),
}

fn root(custom: Custom) -> (Root, &'static str) {
    use Root::*;
    match custom {
        Custom::DykeBuilders => (LivedThrough(Trial::Wave), "They have seen a great wave."),
        Custom::Wardens => (LivedThrough(Trial::Plague), "They have shut their doors on plague."),
        Custom::Navigators => (HasFerry, "They already keep a ferry."),
        Custom::Mountaineers => (Makes(Good::Stone), "They quarry the hills."),
        Custom::Traders => (HasGoods(3), "Their markets are busy."),
        Custom::Artisans => (Makes(Good::Wine), "They have learnt to make wine."),
        Custom::WellDiggers => (LivedThrough(Trial::Drought), "They have lived through drought."),
        Custom::Foragers => (LivedThrough(Trial::Famine), "They have lived through famine."),
        Custom::Hoarders => (LivedThrough(Trial::Want), "They have known want."),
        Custom::Masons => (LivedThrough(Trial::Quake), "They have felt the earth shake."),
        Custom::FireKeepers => (LivedThrough(Trial::Fire), "They have watched a volcano rise."),
        Custom::Foresters => (Makes(Good::Timber), "They live among the trees."),
        Custom::Herders => (Makes(Good::Wool), "They keep flocks."),
        Custom::StiltDwellers => (LivedThrough(Trial::Storm), "They have seen a storm move the shore."),
        Custom::Healers => (LivedThrough(Trial::Plague), "They have nursed the sick."),
        Custom::Pilgrims => (LivedThrough(Trial::Fire), "They have seen your fire, and believe."),
        Custom::CanalCutters => (Makes(Good::Fish), "They fish still waters."),
        Custom::Builders => (Makes(Good::Grain), "Their granaries are full."),
    }
}

impl Society {
    /// Notes what the settlements have lived through, from this event on.
    pub fn remember(&mut self, first: usize, parts: &mut Parts) {
        for event in &parts.events[first..] {
            if let EventKind::Abandoned { name, .. } = &event.kind
                && parts.cx.is_game()
            {
                self.landings.heirs.push(name.clone());
            }
            let Some(((trial, reach), at)) = Trial::of(&event.kind).zip(event.at) else { continue };
            for (holding, town) in self.holdings.iter_mut().zip(&parts.people.settlements) {
                if town.at.within(reach, at) {
                    holding.trials |= trial.bit();
                }
            }
        }
    }

    fn has_root(&self, members: &[usize], custom: Custom) -> bool {
        let has_ferry = |id| self.links.iter().any(|link| link.kind == LinkKind::Ferry && link.beyond(id).is_some());
        let is_rooted = |holding: &Holding| match root(custom).0 {
            Root::LivedThrough(trial) => holding.trials & trial.bit() != 0,
            Root::Makes(good) => holding.good == good,
            Root::HasFerry => has_ferry(holding.id),
            Root::HasGoods(count) => holding.goods.count() >= count,
        };
        members.iter().any(|&index| is_rooted(&self.holdings[index]))
    }

    /// Why a custom suits a people, if it does.
    pub fn root_of(&self, nation: NationId, custom: Custom) -> Option<&'static str> {
        self.has_root(&self.members(Some(nation)), custom).then(|| root(custom).1)
    }

    /// Three different customs. One that another people has is drawn only when all are taken.
    pub fn draw_customs(&self, founders: &[usize], dice: &mut Dice) -> Vec<Custom> {
        let is_free = |&custom: &Custom| self.nations.list.iter().all(|nation| nation.custom != Some(custom));
        let mut customs: Vec<_> = Custom::ALL.iter().copied().filter(is_free).collect();
        if customs.len() < CHOICES {
            customs = Custom::ALL.to_vec();
        }
        let tickets_for = |custom| vec![custom; if self.has_root(founders, custom) { ROOTED } else { 1 }];
        let mut tickets: Vec<_> = customs.into_iter().flat_map(tickets_for).collect();
        let mut choices = Vec::new();
        while let Some(&custom) = dice.pick(&tickets).filter(|_| choices.len() < CHOICES) {
            tickets.retain(|&other| other != custom);
            choices.push(custom);
        }
        choices
    }

    /// Gives a people its custom.
    pub fn take_up(&mut self, people: &str, custom: Custom, parts: &mut Parts) -> Result<(), Refusal> {
        let id = self.nations.named(people).ok_or(Refusal::NoSuchPeople)?.id;
        let at = self.members(Some(id)).first().map(|&index| parts.people.settlements[index].at);
        for nation in self.nations.list.iter_mut().filter(|nation| nation.id == id) {
            (nation.custom, nation.choices) = (Some(custom), Vec::new());
            parts.events.push(parts.cx.event(at, EventKind::CustomTaken { people: nation.name.clone(), custom }));
        }
        self.spread_customs(parts);
        Ok(())
    }

    /// Gives each settlement its people's custom, which may change its land.
    pub fn spread_customs(&mut self, parts: &mut Parts) {
        let mut has_changed = false;
        for (holding, town) in self.holdings.iter().zip(&mut parts.people.settlements) {
            let custom = holding.nation.and_then(|nation| self.nations.get(nation)?.custom);
            has_changed |= std::mem::replace(&mut town.custom, custom) != custom;
        }
        if has_changed {
            self.renew(parts);
        }
    }
}
