//! What a search has found, and in which soups. It is the same in whatever order they were searched.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::soups::Yield;
use super::{Soups, Symmetry};
use crate::{Automaton, Count, library};

const VERSION: u32 = 1;

/// Why a haul cannot be merged or searched on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HaulError {
    /// The two are of different soups.
    #[error("one has the {what} `{one}`, and the other `{other}`")]
    Differs {
        /// `rule`, `root` or `symmetry`.
        what: &'static str,
        /// This haul's.
        one: String,
        /// The other's.
        other: String,
    },
    /// Both have this soup, which would be counted twice.
    #[error("both have soup {0}, which would be counted twice")]
    Overlaps(u64),
}

/// How common an object is in two hauls.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// Its canonical apgcode.
    pub apgcode: String,
    /// Its common name, if either haul's rule gives it one.
    pub name: Option<&'static str>,
    /// How many a soup leaves in the first, on average.
    pub before: f64,
    /// And in the second.
    pub after: f64,
}

/// The counts of a search so far. As JSON it is the file of `terra life search --haul`, which every later release reads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Haul(Record);

/// A haul as its file has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Record {
    #[serde(deserialize_with = "known_version")]
    terra_haul: u32,
    rule: String,
    root: String,
    symmetry: String,
    /// The first soup and one past the last. They rise, and none touches the next.
    searched: Vec<(u64, u64)>,
    objects: BTreeMap<String, Tally>,
    unsettled: Tally,
}

/// A count, and the lowest numbers of the soups that added to it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Tally {
    count: u64,
    soups: Vec<u64>,
}

impl Tally {
    fn add(&mut self, count: u64, soups: &[u64], most: usize) {
        self.count = self.count.saturating_add(count);
        for &soup in soups {
            match self.soups.binary_search(&soup) {
                Err(place) if place < most => self.soups.insert(place, soup),
                _ => {}
            }
        }
        self.soups.truncate(most);
    }
}

impl Haul {
    /// The soups that are kept for each object.
    pub const SAMPLES: usize = 10;
    /// The unsettled soups that are listed. Any more are only counted.
    pub const LISTED_UNSETTLED: usize = 1000;

    /// One of no soups yet.
    pub fn new(soups: &Soups) -> Self {
        Self(Record {
            terra_haul: VERSION,
            rule: soups.automaton.to_string(),
            root: soups.root.clone(),
            symmetry: soups.symmetry.to_string(),
            searched: Vec::new(),
            objects: BTreeMap::new(),
            unsettled: Tally::default(),
        })
    }

    /// Its rule, as [`Automaton`] prints it.
    pub fn rule(&self) -> &str {
        &self.0.rule
    }

    /// Its root.
    pub fn root(&self) -> &str {
        &self.0.root
    }

    /// Its symmetry.
    pub fn symmetry(&self) -> Symmetry {
        self.0.symmetry.parse().unwrap_or_default()
    }

    /// The numbers of its soups.
    pub fn searched(&self) -> impl Iterator<Item = Range<u64>> {
        self.0.searched.iter().map(|&(start, end)| start..end)
    }

    /// How many soups that is.
    pub fn soups(&self) -> u64 {
        self.searched().map(|range| range.end - range.start).sum()
    }

    /// How many objects they left.
    pub fn objects(&self) -> u64 {
        self.0.objects.values().fold(0, |sum, tally| tally.count.saturating_add(sum))
    }

    /// How many there were of each kind, the commonest first.
    pub fn counts(&self) -> Vec<Count> {
        let automaton = self.rule().parse::<Automaton>().ok();
        let name = |code: &str| library::common_name(code, automaton.as_ref()?);
        Count::sorted(self.0.objects.iter().map(|(code, tally)| Count::new(code, name(code), tally.count)))
    }

    /// The lowest numbers of the soups that left an object.
    pub fn samples(&self, apgcode: &str) -> &[u64] {
        self.0.objects.get(apgcode).map_or(&[], |tally| &tally.soups)
    }

    /// The lowest numbers of the soups that did not settle. Those that grow steadily are also counted, by their `yl`
    /// codes, but no other object of such a soup is.
    pub fn unsettled(&self) -> &[u64] {
        &self.0.unsettled.soups
    }

    /// How many did not settle.
    pub fn unsettled_count(&self) -> u64 {
        self.0.unsettled.count
    }

    /// Each object of either haul, with how many a soup leaves in this one and in the other. The objects whose numbers
    /// differ most, beyond what chance would explain, come first.
    pub fn compared_with(&self, other: &Self) -> Vec<Change> {
        let per_soup = |haul: &Self, code: &str| {
            haul.0.objects.get(code).map_or(0.0, |tally| tally.count as f64 / haul.soups().max(1) as f64)
        };
        let mut names = BTreeMap::new();
        for Count { apgcode, name, .. } in [self, other].into_iter().flat_map(Self::counts) {
            let known: &mut Option<_> = names.entry(apgcode).or_default();
            *known = known.or(name);
        }
        let change = |(apgcode, name): (String, _)| Change {
            before: per_soup(self, &apgcode),
            after: per_soup(other, &apgcode),
            apgcode,
            name,
        };
        let mut changes: Vec<_> = names.into_iter().map(change).collect();
        let surprise = |change: &Change| (change.after - change.before).powi(2) / (change.after + change.before);
        changes.sort_by(|a, b| surprise(b).total_cmp(&surprise(a)));
        changes
    }

    /// Adds the haul of other soups of the same rule, root and symmetry. If that fails, nothing has changed.
    pub fn merge(&mut self, other: &Self) -> Result<(), HaulError> {
        self.check_same_soups(other)?;
        let mut ranges = [&self.0.searched[..], &other.0.searched].concat();
        ranges.sort_unstable();
        let mut joined: Vec<(u64, u64)> = Vec::new();
        for (start, end) in ranges {
            match joined.last_mut() {
                Some(last) if start < last.1 => return Err(HaulError::Overlaps(start)),
                Some(last) if start == last.1 => last.1 = end,
                _ => joined.push((start, end)),
            }
        }
        self.0.searched = joined;
        for (code, tally) in &other.0.objects {
            self.count(code, tally.count, &tally.soups);
        }
        self.0.unsettled.add(other.0.unsettled.count, &other.0.unsettled.soups, Self::LISTED_UNSETTLED);
        Ok(())
    }

    pub(super) fn check_same_soups(&self, other: &Self) -> Result<(), HaulError> {
        let (ours, theirs) = (&self.0, &other.0);
        let fields = [
            ("rule", &ours.rule, &theirs.rule),
            ("root", &ours.root, &theirs.root),
            ("symmetry", &ours.symmetry, &theirs.symmetry),
        ];
        match fields.into_iter().find(|(_, one, other)| one != other) {
            Some((what, one, other)) => Err(HaulError::Differs { what, one: one.clone(), other: other.clone() }),
            None => Ok(()),
        }
    }

    /// The parts of `wanted` that it lacks, rising.
    pub(super) fn missing(&self, wanted: Range<u64>) -> Vec<Range<u64>> {
        let starts = [0].into_iter().chain(self.searched().map(|range| range.end));
        let ends = self.searched().map(|range| range.start).chain([u64::MAX]);
        let gaps = starts.zip(ends).map(|(start, end)| start.max(wanted.start)..end.min(wanted.end));
        gaps.filter(|gap| !gap.is_empty()).collect()
    }

    /// Adds a soup whose number is higher than any that it has.
    pub(super) fn push(&mut self, index: u64, soup: &Yield) {
        match self.0.searched.last_mut() {
            Some((_, end)) if *end == index => *end += 1,
            _ => self.0.searched.push((index, index + 1)),
        }
        soup.codes.iter().for_each(|code| self.count(code, 1, &[index]));
        if !soup.has_settled {
            self.0.unsettled.add(1, &[index], Self::LISTED_UNSETTLED);
        }
    }

    fn count(&mut self, code: &str, count: u64, soups: &[u64]) {
        let tally = match self.0.objects.get_mut(code) {
            Some(tally) => tally,
            None => self.0.objects.entry(code.into()).or_default(),
        };
        tally.add(count, soups, Self::SAMPLES);
    }
}

impl<'de> Deserialize<'de> for Haul {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let record = Record::deserialize(deserializer)?;
        match record.fault() {
            Some(fault) => Err(D::Error::custom(fault)),
            None => Ok(Self(record)),
        }
    }
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(D::Error::custom(format!("it is in format {other}, which needs a later Terra"))),
    }
}

impl Record {
    fn fault(&self) -> Option<&'static str> {
        let rises = |numbers: &[u64]| numbers.is_sorted_by(|a, b| a < b);
        let is_code = |code: &String| code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if self.symmetry.parse::<Symmetry>().is_err() {
            Some("its symmetry is unknown")
        } else if !rises(&self.searched.iter().flat_map(|&(start, end)| [start, end]).collect::<Vec<_>>()) {
            Some("its ranges of soups are out of order")
        } else if !self.objects.values().chain([&self.unsettled]).all(|tally| rises(&tally.soups)) {
            Some("its sample soups are out of order")
        } else if !self.objects.keys().all(is_code) {
            Some("it names an object by something that is no apgcode")
        } else {
            None
        }
    }
}
