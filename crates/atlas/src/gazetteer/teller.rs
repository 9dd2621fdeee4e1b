//! Turning events into sentences. Each kind of event has several wordings, which are used in turn.

use std::collections::BTreeMap;

use terra_world::{
    Cell, Disaster, Happening, LandmarkKind, NationId, Past, SettlementId, What, World, capitalised, listed,
};

use super::Sentence;

/// Wordings of one thing. In each, `{word}` stands for what is given under that word, and `{Word}` for the same with a
/// capital. `{year}` is the year of the sentence's first event.
pub(super) type Wordings = &'static [&'static str];

pub(super) struct Teller<'a> {
    world: &'a World,
    pub past: &'a Past,
    /// The events that happened to each settlement, by their places in the history.
    by_town: BTreeMap<SettlementId, Vec<usize>>,
    /// How often each list of wordings has been used, by its first.
    uses: BTreeMap<&'static str, usize>,
}

pub(super) fn in_words(count: usize) -> String {
    const WORDS: [&str; 13] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    WORDS.get(count).map_or_else(|| count.to_string(), |&word| word.into())
}

pub(super) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", in_words(count), if count == 1 { one } else { many })
}

/// The point of the compass at which one cell lies from another.
pub(super) fn bearing(from: Cell, to: Cell) -> &'static str {
    let (east, south) = (to.x - from.x, to.y - from.y);
    // An eighth of a turn has sides in the ratio of about 5 to 12.
    let leans = |along: i32, across: i32| if 12 * along.abs() > 5 * across.abs() { along.signum() } else { 0 };
    const POINTS: [[&str; 3]; 3] =
        [["north-west", "north", "north-east"], ["west", "away", "east"], ["south-west", "south", "south-east"]];
    POINTS[(leans(south, east) + 1) as usize][(leans(east, south) + 1) as usize]
}

fn with_article(name: &str) -> String {
    if name.to_lowercase().starts_with("the ") { name.into() } else { format!("the {name}") }
}

impl<'a> Teller<'a> {
    pub fn new(world: &'a World, past: &'a Past) -> Self {
        let mut by_town: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (index, one) in past.happenings().iter().enumerate() {
            one.what.town().into_iter().for_each(|town| by_town.entry(town).or_default().push(index));
        }
        Self { world, past, by_town, uses: BTreeMap::new() }
    }

    pub fn event(&self, index: usize) -> &'a Happening {
        &self.past.happenings()[index]
    }

    /// Every event with its place in the history.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = (usize, &'a What)> + use<'a> {
        self.past.happenings().iter().map(|one| &one.what).enumerate()
    }

    /// Those that happened to a settlement.
    pub fn events_of(&self, town: SettlementId) -> Vec<(usize, &'a What)> {
        self.by_town.get(&town).into_iter().flatten().map(|&index| (index, &self.event(index).what)).collect()
    }

    /// The next of some wordings, filled in. A user's words are put in as they are, whatever brackets they hold.
    pub fn phrase(&mut self, wordings: Wordings, words: &[(&str, &str)]) -> String {
        let uses = self.uses.entry(wordings[0]).or_default();
        let wording = wordings[*uses % wordings.len()];
        *uses += 1;
        let filled = |piece: &str| {
            let Some((key, rest)) = piece.split_once('}') else { return piece.to_owned() };
            let given = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(key));
            let (_, value) = given.unwrap_or_else(|| panic!("nothing is given for {key} in {wording:?}"));
            let value = if key.starts_with(char::is_uppercase) { capitalised(value) } else { (*value).into() };
            value + rest
        };
        wording.split('{').map(filled).collect()
    }

    pub fn say(&mut self, events: &[usize], wordings: Wordings, words: &[(&str, &str)]) -> Sentence {
        let first_year = self.event(events[0]).year.to_string();
        let text = self.phrase(wordings, &[words, &[("year", &first_year)]].concat());
        let year = events.iter().map(|&index| self.event(index).year).max().unwrap_or(0);
        Sentence { year, text, events: events.to_vec() }
    }

    pub fn year_of(&self, event: usize) -> String {
        self.event(event).year.to_string()
    }

    pub fn town_name(&self, id: SettlementId) -> &'a str {
        self.past.town(id).map_or("a place now forgotten", |town| &town.name)
    }

    /// At most a few, and then how many more.
    pub fn town_names(&self, ids: &[SettlementId]) -> String {
        const MOST: usize = 4;
        let named = if ids.len() > MOST { &ids[..MOST - 1] } else { ids };
        let mut names: Vec<_> = named.iter().map(|&id| self.town_name(id).to_owned()).collect();
        names.extend((ids.len() > MOST).then(|| format!("{} more", in_words(ids.len() - named.len()))));
        listed(&names, "and")
    }

    pub fn people_name(&self, id: NationId) -> String {
        self.past.people(id).map_or("strangers".into(), |people| with_article(&people.name))
    }

    pub fn disaster(&self, index: usize) -> Option<&'a Disaster> {
        self.past.disasters().get(index)
    }

    pub fn disaster_name(&self, index: usize) -> String {
        self.disaster(index).map_or("a disaster".into(), |disaster| with_article(&disaster.name))
    }

    pub fn landmark_name(&self, index: Option<usize>) -> Option<String> {
        let landmark = self.world.landmarks().get(index?)?;
        let is_bare = matches!(landmark.kind, LandmarkKind::Lake | LandmarkKind::Volcano);
        Some(if is_bare { landmark.name.to_string() } else { with_article(&landmark.name) })
    }
}
