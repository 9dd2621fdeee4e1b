//! The gazetteer: each people, settlement, ruin and landmark, and the chronicle, in prose that can be read aloud.
//!
//! An entry's summary and neighbours say what the map shows now. Its story tells only what the history has recorded, and
//! each sentence of it lists the events that it tells of.

mod chronicle;
mod facts;
mod peoples;
mod ruins;
mod teller;
mod towns;

use std::cmp::Reverse;

use terra_world::{Cause, Cell, Good, Landmark, NationId, SettlementId, World, YEAR};

use self::facts::Facts;
use self::teller::Teller;
use crate::paint::Painting;
use crate::relief::Relief;
use crate::task::Task;

/// One sentence of a story.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    /// The year of the last event that it tells of.
    pub year: u32,
    /// The sentence.
    pub text: String,
    /// Places in the history's list of happenings. There are none in a world with no history.
    pub events: Vec<usize>,
}

impl Sentence {
    /// As a paragraph.
    pub fn joined(sentences: &[Self]) -> String {
        Vec::from_iter(sentences.iter().map(|sentence| sentence.text.as_str())).join(" ")
    }

    /// A line that a world with no history has kept.
    fn remembered(entry: &terra_world::Entry) -> Self {
        Self { year: (entry.tick / YEAR) as u32, text: entry.text.to_string(), events: Vec::new() }
    }
}

/// What an entry is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "each name says it all")]
pub enum Subject {
    People(NationId),
    Settlement(SettlementId),
    Ruin(SettlementId),
    Landmark,
    #[default]
    Years,
}

/// One entry.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "most names say it all")]
pub struct Entry {
    pub subject: Subject,
    pub name: String,
    /// Such as `city`, `ruin` or `river`.
    pub kind: &'static str,
    pub at: Option<Cell>,
    /// The number of its hexagon or square.
    pub hex: String,
    pub people: Option<String>,
    pub good: Option<Good>,
    pub founded: Option<u32>,
    pub fell: Option<u32>,
    pub cause: Option<String>,
    /// Those, in a line.
    pub summary: String,
    pub story: Vec<Sentence>,
    /// What lies around it, in a line.
    pub neighbours: String,
}

/// The entries of one kind.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each name says it all")]
pub struct Chapter {
    pub title: &'static str,
    pub entries: Vec<Entry>,
}

/// A world in words.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each name says it all")]
pub struct Gazetteer {
    pub title: String,
    pub preface: String,
    /// Only those that have entries.
    pub chapters: Vec<Chapter>,
    /// Oldest first. The last chapter has it too, fifty years at a time.
    pub chronicle: Vec<Sentence>,
}

impl Gazetteer {
    /// The painting gives the title, the grid and the distances.
    pub fn of(world: World, painting: Painting) -> Task<Self> {
        Task::new(|progress| async move { Self::new(&world, &Relief::of(&world).within(progress).await, &painting) })
    }

    pub(crate) fn new(world: &World, relief: &Relief, painting: &Painting) -> Self {
        let (facts, mut teller) =
            (Facts::new(world, relief, painting), world.past().map(|past| Teller::new(world, past)));
        // First, so that its wording does not depend on what came later.
        let chronicle = match &mut teller {
            Some(teller) => teller.chronicle(),
            None => world.chronicle().iter().map(Sentence::remembered).collect(),
        };
        let mut peoples = Vec::from_iter(world.nations());
        peoples.sort_by_key(|nation| Reverse(facts.members(nation).count()));
        let mut peoples: Vec<_> = peoples.into_iter().map(|nation| facts.people(nation)).collect();
        let mut towns = Vec::from_iter(world.settlements());
        towns.sort_by_key(|town| (Reverse(town.tier), town.name.to_lowercase()));
        let mut towns: Vec<_> = towns.into_iter().map(|town| facts.settlement(town)).collect();
        let mut ruins: Vec<_> = world.ruins().iter().map(|ruin| facts.ruin(ruin)).collect();
        ruins.sort_by_key(|ruin| ruin.name.to_lowercase());
        let mut landmarks: Vec<&Landmark> = relief.landmarks(world);
        landmarks.sort_by_key(|landmark| landmark.kind as u8);
        let landmarks = landmarks.into_iter().map(|landmark| facts.landmark(landmark, teller.as_mut())).collect();
        for entry in peoples.iter_mut().chain(&mut towns).chain(&mut ruins) {
            entry.story = match (&mut teller, entry.subject) {
                (Some(teller), Subject::People(id)) => teller.people(id),
                (Some(teller), Subject::Settlement(id)) => teller.settlement(id),
                (Some(teller), Subject::Ruin(id)) => teller.ruin(id),
                (None, Subject::Settlement(id) | Subject::Ruin(id)) => {
                    world.biography(id).iter().map(Sentence::remembered).collect()
                }
                _ => Vec::new(),
            };
        }
        let chapters = [
            ("Peoples", peoples),
            ("Settlements", towns),
            ("Ruins", ruins),
            ("The land", landmarks),
            ("Chronicle", by_years(&chronicle)),
        ];
        let chapters = chapters.into_iter().filter(|(_, entries)| !entries.is_empty());
        let chapters = chapters.map(|(title, entries)| Chapter { title, entries }).collect();
        Self { title: facts.title(), preface: facts.preface(), chapters, chronicle }
    }

    /// Every entry, in order.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.chapters.iter().flat_map(|chapter| &chapter.entries)
    }

    pub(crate) fn entry(&self, subject: Subject) -> Option<&Entry> {
        self.entries().find(|entry| entry.subject == subject)
    }
}

fn by_years(chronicle: &[Sentence]) -> Vec<Entry> {
    const SPAN: u32 = 50;
    let first_year = |sentence: &Sentence| sentence.year.saturating_sub(1) / SPAN * SPAN + 1;
    let entry = |story: &[Sentence]| {
        let name = format!("Years {} to {}", first_year(&story[0]), first_year(&story[0]) + SPAN - 1);
        Entry { name, kind: "years", story: story.to_vec(), ..Entry::default() }
    };
    chronicle.chunk_by(|one, next| first_year(one) == first_year(next)).map(entry).collect()
}

/// How a ruin's cause is told in a word or two.
fn cause_in_words(cause: Cause) -> &'static str {
    match cause {
        Cause::Crater => "a volcano",
        Cause::Wave => "a great wave",
        Cause::Stranded => "the sea",
        Cause::Landlocked => "the sand",
        Cause::Quake => "an earthquake",
        Cause::Want => "want of trade",
        Cause::Crisis(_) | Cause::Hunger => cause.name(),
    }
}
