//! A world as it was in an earlier year, rebuilt from its history. So it needs no copy of that year, and it has the
//! names, the sites and the roads that the user has changed since.

use std::sync::Arc;

use crate::model::{Nation, Ruin, Settlement, Tier, What};
use crate::past::{Past, PeopleRecord, TownRecord};
use crate::people::has_sea_near;
use crate::rules::YEAR;
use crate::society::{Holding, Kinship};
use crate::world::World;

impl World {
    /// As it was at the end of a year of its history.
    #[doc(hidden)]
    pub fn in_year(&self, year: u32) -> Self {
        let mut world = self.clone();
        let Some(whole) = self.past.as_ref().filter(|past| year < past.year) else { return world };
        whole.scars.iter().rev().take_while(|scar| scar.year > year).for_each(|scar| scar.undo(&mut world.map));
        let later = whole.disasters.iter().filter(|disaster| disaster.year > year);
        for made in later.filter_map(|disaster| disaster.landmark) {
            Arc::make_mut(&mut world.places.landmarks).get_mut(made).into_iter().for_each(|made| made.is_shown = false);
        }
        let past = rewound(whole, year);
        world.people_from(&past, whole);
        world.society_from(&past);
        world.past = Some(past);
        world.events.clear();
        world
    }

    fn people_from(&mut self, past: &Past, whole: &Past) {
        let settlement = |town: &TownRecord| {
            let harbour = has_sea_near(town.at, |cell| self.map.is_sea(cell), &self.cx.rules);
            let custom = town.people.and_then(|people| past.people(people)?.custom);
            Settlement { tier: town.tier, custom, ..Settlement::hamlet(town.id, town.at, town.name.clone(), harbour) }
        };
        let settlements = past.towns.iter().filter(|town| town.fell.is_none()).map(settlement).collect();
        let ruin = |town: &TownRecord| {
            let since = u64::from(town.fell.filter(|_| !town.is_built_over)?) * YEAR;
            Some(Ruin { id: town.id, at: town.at, name: town.name.clone(), since })
        };
        let older = self.people.ruins.iter().filter(|ruin| whole.town(ruin.id).is_none()).cloned();
        let falls = past.happenings.iter().filter(|one| matches!(one.what, What::Fell { .. }));
        let ruins = falls.filter_map(|fall| ruin(past.town(fall.what.town()?)?));
        self.people.ruins = Arc::new(older.chain(ruins).collect());
        self.people.settlements = settlements;
    }

    fn society_from(&mut self, past: &Past) {
        let nation = |people: &PeopleRecord| Nation {
            id: people.id,
            name: people.name.clone(),
            banner: people.banner,
            since: u64::from(people.formed) * YEAR,
            custom: people.custom,
            choices: Vec::new(),
        };
        let holding = |town: &TownRecord| Holding { nation: town.people, ..Holding::new(town.id, town.good) };
        let (society, mut parts) = self.society_parts();
        society.nations.list = past.peoples.iter().filter(|people| people.ended.is_none()).map(nation).collect();
        society.holdings = past.towns.iter().filter(|town| town.fell.is_none()).map(holding).collect();
        for holding in &mut society.holdings {
            holding.nation = holding.nation.filter(|&id| society.nations.get(id).is_some());
        }
        society.links.clear();
        society.drawn_links.retain(|link| parts.people.get(link.from).and(parts.people.get(link.to)).is_some());
        parts.map.take_reshaped();
        society.renew(&mut parts);
        let people_of = |id| society.holding(id).and_then(|holding| holding.nation);
        let within_peoples =
            society.links.iter().filter(|link| people_of(link.from).is_some_and(|one| people_of(link.to) == Some(one)));
        society.kinship = Kinship::strong_along(within_peoples);
    }
}

/// The history up to a year, with its records as they then were.
fn rewound(whole: &Past, year: u32) -> Past {
    let mut past = Past { year, trouble: None, ..whole.clone() };
    Arc::make_mut(&mut past.happenings).retain(|one| one.year <= year);
    Arc::make_mut(&mut past.disasters).retain(|disaster| disaster.year <= year);
    past.scars.retain(|scar| scar.year <= year);
    let as_founded = |town: &TownRecord| TownRecord {
        tier: Tier::Hamlet,
        people: None,
        changed: town.founded,
        fell: None,
        is_built_over: false,
        ..town.clone()
    };
    let mut towns: Vec<_> = whole.towns.iter().filter(|town| town.founded <= year).map(as_founded).collect();
    let as_formed = |people: &PeopleRecord| PeopleRecord { custom: None, ended: None, ..people.clone() };
    let mut peoples: Vec<_> = whole.peoples.iter().filter(|people| people.formed <= year).map(as_formed).collect();
    for one in past.happenings.iter() {
        if let Some(town) = one.what.town().and_then(|id| towns.iter_mut().find(|town| town.id == id)) {
            match one.what {
                What::Founded { good, .. } | What::Turned { good, .. } => town.good = good,
                What::Grew { tier, .. } | What::Shrank { tier, .. } => (town.tier, town.changed) = (tier, one.year),
                What::Fell { .. } => town.fell = Some(one.year),
                What::BuiltOver { .. } => town.is_built_over = true,
                What::Sided { people, .. } => town.people = people,
                _ => {}
            }
        }
        for record in &mut peoples {
            match one.what {
                What::Formed { people, town, .. } | What::Led { people, town } if people == record.id => {
                    record.chief = Some(town);
                }
                What::TookCustom { people, custom } if people == record.id => record.custom = Some(custom),
                What::Ended { people } if people == record.id => record.ended = Some(one.year),
                _ => {}
            }
        }
    }
    Past { towns: Arc::new(towns), peoples: Arc::new(peoples), ..past }
}
