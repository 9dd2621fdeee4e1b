//! The story of a world's towns and peoples, in a few sentences. Each is true of this world, and of few others.

use super::memory::{Life, Memory, PeopleLife};
use crate::model::{Loss, Outcome, Settlement, Tier, listed};
use crate::people::People;
use crate::society::Society;

/// The peoples and the turns of fortune that are told of.
const MOST_PEOPLES: usize = 3;
const MOST_FORTUNES: usize = 2;
const MOST_CITIES: usize = 5;

struct Teller<'a> {
    memory: &'a Memory,
    people: &'a People,
    society: &'a Society,
}

pub(crate) fn saga(memory: &Memory, people: &People, society: &Society, outcome: Option<Outcome>) -> Vec<String> {
    let teller = Teller { memory, people, society };
    let mut sentences = Vec::from_iter(teller.beginning());
    sentences.extend(teller.peoples());
    sentences.extend(teller.first_city());
    sentences.extend(teller.fortunes().into_iter().flatten().take(MOST_FORTUNES));
    sentences.extend(teller.ending(outcome));
    sentences
}

impl Teller<'_> {
    fn lives(&self) -> impl Iterator<Item = (&Settlement, &Life)> {
        self.people.settlements.iter().filter_map(|town| Some((town, &**self.memory.lives.get(&town.id)?)))
    }

    fn beginning(&self) -> Option<String> {
        let first = *self.memory.lives.keys().next().filter(|id| id.0 == 1)?;
        let name = self.people.name_of(first)?;
        Some(match self.people.get(first).map(|town| town.tier) {
            Some(Tier::City) => format!("The first boats founded {name}, which grew into a city."),
            Some(tier) => format!("The first boats founded {name}, which is a {} today.", tier.name()),
            None => format!("The first boats founded {name}, of which only stones are left."),
        })
    }

    fn peoples(&self) -> Vec<String> {
        let mut peoples: Vec<_> = self.memory.peoples.iter().enumerate().collect();
        peoples.sort_by_key(|(_, life)| life.has_ended);
        peoples.truncate(MOST_PEOPLES);
        peoples.sort_by_key(|&(order, _)| order);
        peoples.into_iter().enumerate().map(|(told, (_, life))| tell_of_people(life, told)).collect()
    }

    fn first_city(&self) -> Option<String> {
        let (first, _) = self
            .memory
            .lives
            .iter()
            .filter_map(|(id, life)| Some((*id, life.city_since?)))
            .min_by_key(|&(_, since)| since)?;
        let name = self.people.name_of(first)?;
        let Some(holding) = self.society.holding(first) else { return Some(format!("{name} was the first city.")) };
        let open = self.society.links.iter().filter(|link| link.is_open());
        let neighbours = open.filter_map(|link| self.society.holding(link.beyond(first)?));
        let supplier = neighbours.filter(|other| other.good != holding.good).max_by_key(|other| other.good);
        let trade = supplier.and_then(|other| {
            let from = self.people.name_of(other.id)?;
            Some(format!(", and trades its {} for the {} of {from}", holding.good.name(), other.good.name()))
        });
        Some(format!("{name} was the first city{}.", trade.unwrap_or_default()))
    }

    /// The most telling first.
    fn fortunes(&self) -> [Option<String>; 5] {
        let returned = self.lives().find(|(_, life)| life.has_returned);
        let ruin = self.people.ruins.iter().rev().filter(|_| returned.is_none()).find_map(|ruin| {
            Some(format!("{} was lost to {}.", ruin.name, self.memory.lives.get(&ruin.id)?.fell_to.as_ref()?))
        });
        let turncoat = self.lives().find_map(|(town, life)| {
            let (left, joined) = life.changed_sides.as_ref()?;
            Some(format!("{} left the {left} for the {joined}.", town.name))
        });
        let fallen = self.lives().filter(|(_, life)| life.falls > 0).max_by_key(|(town, _)| town.tier).and_then(
            |(town, life)| {
                let today = if town.tier == Tier::City {
                    "is a city even so".into()
                } else {
                    format!("is a {}", town.tier.name())
                };
                Some(format!("{} was worn down by {}, and {today}.", town.name, life.fell_to.as_ref()?))
            },
        );
        let sickest = self.lives().filter(|(_, life)| life.plagues >= 2).max_by_key(|(_, life)| life.plagues);
        [
            returned.map(|(town, _)| format!("{} fell, but its survivors came back and kept its name.", town.name)),
            ruin,
            turncoat,
            fallen,
            sickest.map(|(town, life)| match life.plagues {
                2 => format!("Plague came twice to {}.", town.name),
                times => format!("Plague came {times} times to {}.", town.name),
            }),
        ]
    }

    fn ending(&self, outcome: Option<Outcome>) -> Option<String> {
        let cities: Vec<_> = self.people.settlements.iter().filter(|town| town.tier == Tier::City).collect();
        let mut names: Vec<String> = cities.iter().take(MOST_CITIES).map(|city| city.name.to_string()).collect();
        match cities.len().saturating_sub(MOST_CITIES) {
            0 => {}
            1 => names.push(cities[MOST_CITIES].name.to_string()),
            more => names.push(format!("{more} more")),
        }
        let names = listed(&names, "and");
        Some(match (outcome?, cities.len()) {
            (Outcome::Won, 0) => "In the end, all that was asked had been done.".into(),
            (Outcome::Won, _) => format!("In the end {names} stood, and the sea fell quiet."),
            (Outcome::Lost(Loss::Deserted), _) => {
                "Then the last fires went out, and nobody was left to tell of it.".into()
            }
            (Outcome::Lost(Loss::GoalMissed), _) => "In the end, what was asked could no longer be done.".into(),
            (Outcome::Lost(Loss::OutOfTime), 0) => "The world grew old, and ended without a city.".into(),
            (Outcome::Lost(Loss::OutOfTime), _) => format!("The world grew old before {names} could be made safe."),
        })
    }
}

/// The wording turns with the number that have been `told` of, so that the sentences do not drone.
fn tell_of_people(life: &PeopleLife, told: usize) -> String {
    let PeopleLife { name, cradle, parent, custom, has_ended } = life;
    let (origin, and) = match (parent, told % 3) {
        (Some(parent), _) => (format!("The {name} broke away from the {parent}"), "and"),
        (None, 0) => (format!("The roads around {cradle} made a people, the {name}"), "who"),
        (None, 1) => (format!("The {name} gathered around {cradle}"), "and"),
        (None, _) => (format!("From {cradle} came the {name}"), "who"),
    };
    let mut deeds = Vec::from_iter(custom.map(|custom| format!("became {}", custom.title().to_lowercase())));
    deeds.extend(has_ended.then(|| "are now scattered".to_owned()));
    if deeds.is_empty() { format!("{origin}.") } else { format!("{origin}, {and} {}.", deeds.join(" but ")) }
}
