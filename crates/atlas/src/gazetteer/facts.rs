//! What the map shows now: the parts of an entry that are not its story.

use std::collections::BTreeSet;

use terra_world::{
    Cell, Good, Landmark, LandmarkKind, Link, LinkKind, Nation, Ruin, Settlement, Tier, What, World, capitalised,
    listed,
};

use super::teller::{Teller, bearing, counted};
use super::{Entry, Subject, cause_in_words};
use crate::field::length;
use crate::lattice::Lattice;
use crate::paint::{Painting, course_of};
use crate::palette;
use crate::relief::Relief;

pub(super) struct Facts<'a> {
    world: &'a World,
    painting: &'a Painting,
    lattice: Lattice,
}

fn length_of(line: impl IntoIterator<Item = (f32, f32)>) -> f64 {
    Vec::from_iter(line).windows(2).map(|pair| f64::from(length(pair[1].0 - pair[0].0, pair[1].1 - pair[0].1))).sum()
}

/// Such as "two cities, five towns and a hamlet".
fn by_size<'a>(towns: impl Iterator<Item = &'a Settlement> + Clone) -> String {
    let part = |tier: Tier| {
        let count = towns.clone().filter(|town| town.tier == tier).count();
        (count > 0).then(|| counted(count, tier.name(), ["hamlets", "villages", "towns", "cities"][tier as usize]))
    };
    listed(&Vec::from_iter(Tier::ALL.into_iter().rev().filter_map(part)), "and")
}

impl<'a> Facts<'a> {
    pub fn new(world: &'a World, relief: &Relief, painting: &'a Painting) -> Self {
        Self {
            world,
            painting,
            lattice: Lattice::new(painting, (world.bounds().width, world.bounds().height), relief.unit()),
        }
    }

    pub fn title(&self) -> String {
        match self.painting.title.trim() {
            "" => "Gazetteer".into(),
            title => title.into(),
        }
    }

    pub fn preface(&self) -> String {
        let (world, word) = (self.world, self.lattice.word());
        let when = world.past().map_or("Here".into(), |past| format!("In the year {}", past.year()));
        let towns =
            if world.settlements().is_empty() { "no settlements".into() } else { by_size(world.settlements().iter()) };
        let mut preface = format!("{when} the land holds {towns}");
        if !world.ruins().is_empty() {
            preface += &format!(", beside {}", counted(world.ruins().len(), "ruin", "ruins"));
        }
        let across = self.painting.cell_size.distance(self.lattice.spacing.into());
        format!("{preface}. A {word} is {across} across, and its number gives its column and then its row.")
    }

    fn entry(&self, subject: Subject, name: &str, kind: &'static str, at: Cell) -> Entry {
        Entry {
            subject,
            name: name.into(),
            kind,
            at: Some(at),
            hex: self.lattice.number_at((at.x, at.y)),
            ..Entry::default()
        }
    }

    fn place(&self, entry: &Entry) -> String {
        format!("{} {}", self.lattice.word(), entry.hex)
    }

    pub fn settlement(&self, town: &Settlement) -> Entry {
        let mut entry = self.entry(Subject::Settlement(town.id), &town.name, town.tier.name(), town.at);
        let (nation, past) = (self.world.nation_of(town.id), self.world.past());
        entry.people = nation.map(|nation| nation.name.to_string());
        entry.good = self.world.holding(town.id).map(|holding| holding.good);
        entry.founded = past.and_then(|past| past.town(town.id)).map(|record| record.founded);
        let is_chief = nation.is_some_and(|nation| self.chief(nation).is_some_and(|chief| chief.id == town.id));
        let what = match &entry.people {
            Some(people) if is_chief => format!("Chief {} of the {people}", entry.kind),
            Some(people) => format!("{} of the {people}", capitalised(entry.kind)),
            None if self.world.nations().is_empty() => capitalised(entry.kind),
            None => format!("Free {}", entry.kind),
        };
        let living = entry.good.map(|good| format!(" Lives by {}.", good.name()));
        entry.summary = format!("{what}, {}.{}", self.place(&entry), living.unwrap_or_default());
        entry.neighbours = self.ways_from(town);
        entry
    }

    fn ways_from(&self, town: &Settlement) -> String {
        let way = |link: &Link| {
            let (other, cells) = (self.world.settlement(link.beyond(town.id)?)?, length_of(course_of(link)));
            Some((
                cells,
                format!("{}, {} {}", other.name, self.painting.cell_size.distance(cells), bearing(town.at, other.at)),
            ))
        };
        let part = |kind: LinkKind| {
            let mut ways: Vec<_> = self.world.links().iter().filter(|link| link.kind == kind).filter_map(way).collect();
            ways.sort_by(|one, other| one.0.total_cmp(&other.0));
            let ways: Vec<_> = ways.into_iter().map(|(_, way)| way).collect();
            (!ways.is_empty()).then(|| format!("By {}: {}.", kind.name(), ways.join("; ")))
        };
        let parts = Vec::from_iter([LinkKind::Road, LinkKind::Ferry].into_iter().filter_map(part));
        if parts.is_empty() { self.nearest_to(town.at) } else { parts.join(" ") }
    }

    fn nearest_to(&self, at: Cell) -> String {
        let others = self.world.settlements().iter().filter(|town| town.at != at);
        others.min_by_key(|town| town.at.distance_squared(at)).map_or_else(String::new, |town| {
            let distance = self.painting.cell_size.distance((town.at.distance_squared(at) as f64).sqrt());
            format!("Nearest roof: {}, {distance} {}.", town.name, bearing(at, town.at))
        })
    }

    pub fn ruin(&self, ruin: &Ruin) -> Entry {
        let mut entry = self.entry(Subject::Ruin(ruin.id), &ruin.name, "ruin", ruin.at);
        let record = self.world.past().and_then(|past| past.town(ruin.id));
        let mut happenings = self.world.past().into_iter().flat_map(|past| past.happenings());
        let cause = happenings.find_map(|one| match one.what {
            What::Fell { town, cause, .. } if town == ruin.id => Some(cause),
            _ => None,
        });
        (entry.founded, entry.fell) = (record.map(|record| record.founded), record.and_then(|record| record.fell));
        entry.good = record.map(|record| record.good);
        entry.people =
            record.and_then(|record| self.world.past()?.people(record.people?)).map(|people| people.name.to_string());
        let remembered = self.world.remembered_end(ruin.id);
        entry.cause = cause.map(|cause| cause.name()).or(remembered).map(String::from);
        let what = if self.world.tile(ruin.at).land { "Ruin" } else { "Sunken ruin" };
        let when = entry.fell.map(|year| format!(" in {year}")).unwrap_or_default();
        let end = cause.map(cause_in_words).or(remembered).map(|cause| format!(" Lost to {cause}{when}."));
        entry.summary = format!("{what}, {}.{}", self.place(&entry), end.unwrap_or_default());
        entry.neighbours = self.nearest_to(ruin.at);
        entry
    }

    pub fn members(&self, nation: &Nation) -> impl Iterator<Item = &'a Settlement> + Clone {
        let (world, id) = (self.world, nation.id);
        world.settlements().iter().filter(move |town| world.nation_of(town.id).is_some_and(|people| people.id == id))
    }

    fn chief(&self, nation: &Nation) -> Option<&'a Settlement> {
        let recorded = self.world.past().and_then(|past| self.world.settlement(past.people(nation.id)?.chief?));
        recorded.or_else(|| self.members(nation).min_by_key(|town| std::cmp::Reverse(town.tier)))
    }

    pub fn people(&self, nation: &Nation) -> Entry {
        let chief = self.chief(nation);
        let at = chief.map_or(self.world.bounds().centre(), |chief| chief.at);
        let mut entry = self.entry(Subject::People(nation.id), &nation.name, "people", at);
        entry.founded = self.world.past().and_then(|past| past.people(nation.id)).map(|record| record.formed);
        let seat = chief.map(|chief| format!(", led from {} ({})", chief.name, self.place(&entry))).unwrap_or_default();
        let emblem = match nation.banner.emblem {
            Good::Grain => "an ear of grain",
            Good::Timber => "a tree",
            Good::Stone => "a hewn stone",
            Good::Wool => "a fleece",
            Good::Fish => "a fish",
            Good::Wine => "grapes",
        };
        let (holds, cloth) = (capitalised(by_size(self.members(nation))), palette::banner_ink(nation.banner).1);
        entry.summary = format!("{holds}{seat}. Their banner is {cloth}, with {emblem}.");
        let people_at = |end| self.world.nation_of(end);
        let ends = self.world.links().iter().flat_map(|link| [(link.from, link.to), (link.to, link.from)]);
        let beyond = ends.filter(|&(near, _)| people_at(near) == Some(nation)).filter_map(|(_, far)| people_at(far));
        let others: BTreeSet<_> =
            beyond.filter(|&other| other != nation).map(|other| format!("the {}", other.name)).collect();
        if !others.is_empty() {
            entry.neighbours = format!("Neighbours: {}.", listed(&Vec::from_iter(others), "and"));
        }
        entry
    }

    pub fn landmark(&self, landmark: &Landmark, teller: Option<&mut Teller<'_>>) -> Entry {
        let mut entry = self.entry(Subject::Landmark, &landmark.name, landmark.kind.name(), landmark.middle());
        let index = self.world.landmarks().iter().position(|other| std::ptr::eq(other, landmark));
        let [first, last] = [0, landmark.spine.len() - 1]
            .map(|end| landmark.spine[end])
            .map(|end| self.lattice.number_at((end.x, end.y)));
        let (kind, word) = (capitalised(entry.kind), self.lattice.word());
        let long = self
            .painting
            .cell_size
            .distance(length_of(landmark.spine.iter().map(|cell| (cell.x as f32, cell.y as f32))));
        entry.summary = match landmark.kind {
            LandmarkKind::River => format!("{kind}, {long} from its source in {word} {first} to {word} {last}."),
            LandmarkKind::Range if first != last => format!("{kind}, {long} from {word} {first} to {word} {last}."),
            _ if landmark.spine.len() > 1 => format!("{kind}, around {}.", self.place(&entry)),
            _ => format!("{kind}, {}.", self.place(&entry)),
        };
        let happenings = self.world.past().into_iter().flat_map(|past| past.happenings());
        let towns = happenings.filter_map(|one| match one.what {
            What::Founded { town, landmark, .. } if landmark == index => {
                self.world.settlement(town).map(|town| &*town.name)
            }
            _ => None,
        });
        let towns = Vec::from_iter(towns);
        if !towns.is_empty() {
            entry.neighbours = format!("Beside it: {}.", listed(&towns, "and"));
        }
        entry.story = teller.zip(index).map(|(teller, index)| teller.landmark(index)).unwrap_or_default();
        entry
    }
}
