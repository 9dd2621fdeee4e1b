//! The people that sails on from a level that is won, and its story.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::chance::{Dice, Purpose};
use crate::model::{Banner, Chapter, Good, Nation, NationId, Settlement, Tier, Voyagers, listed};
use crate::names::NameSet;
use crate::people::People;
use crate::society::{Society, name_for_people};

/// Past this, the oldest chapter gives way to each new one.
const MOST_CHAPTERS: usize = 40;
const MOST_MOURNED: usize = 2;

/// Those who came, or else the largest people, or else a new one from the greatest settlement. A level that is won
/// again has its chapter rewritten.
pub(crate) fn sailing_on(
    title: &str,
    ruined: &[Arc<str>],
    people: &People,
    society: &Society,
    seed: u64,
) -> Option<Voyagers> {
    let nations = &society.nations;
    let largest = || nations.list.iter().rev().max_by_key(|nation| society.members(Some(nation.id)).len());
    let nation = if nations.voyagers.is_some() { nations.get(NationId(0)) } else { largest() };
    let is_theirs = |town: &&Settlement| {
        nation.is_none_or(|nation| society.holding(town.id).is_some_and(|holding| holding.nation == Some(nation.id)))
    };
    let towns: Vec<_> = people.settlements.iter().filter(is_theirs).collect();
    let chief = towns.iter().max_by_key(|town| (town.tier, Reverse(town.id)))?;
    let mut voyagers = match (&nations.voyagers, nation) {
        (Some(voyagers), _) => voyagers.clone(),
        (None, Some(nation)) => Voyagers { name: nation.name.clone(), banner: nation.banner, story: Vec::new() },
        (None, None) => gathered_around(chief, seed),
    };
    let text = chapter(&voyagers.name, chief, towns.len(), nation, ruined).into();
    match voyagers.story.iter_mut().find(|chapter| *chapter.title == *title) {
        Some(chapter) => chapter.text = text,
        None => voyagers.story.push(Chapter { title: title.into(), text }),
    }
    voyagers.story.drain(..voyagers.story.len().saturating_sub(MOST_CHAPTERS));
    Some(voyagers)
}

fn gathered_around(chief: &Settlement, seed: u64) -> Voyagers {
    let mut dice = Dice::new(seed, Purpose::Peoples, chief.id.0);
    let name = name_for_people(&chief.name, NameSet::Greek, &mut dice, |_| false);
    let [colour, pattern] = [Banner::COLOURS, Banner::PATTERNS].map(|choices| dice.below(choices.into()) as u8);
    Voyagers { name, banner: Banner { colour, pattern, emblem: Good::Fish }, story: Vec::new() }
}

fn chapter(name: &str, chief: &Settlement, towns: usize, nation: Option<&Nation>, ruined: &[Arc<str>]) -> String {
    let seat = match chief.tier {
        Tier::Hamlet => format!("settled at {}", chief.name),
        tier => format!("made {} a {}", chief.name, tier.name()),
    };
    let mut deeds = vec![seat];
    deeds.extend((towns > 1).then(|| format!("kept {towns} settlements")));
    let custom = nation.and_then(|nation| nation.custom);
    deeds.extend(custom.map(|custom| format!("lived as {}", custom.title().to_lowercase())));
    let mourning = match ruined.len() {
        0 => String::new(),
        1..=MOST_MOURNED => format!(" They still mourn {}.", listed(ruined, "and")),
        count => format!(" They left {count} ruins behind."),
    };
    format!("The {name} {}.{mourning}", listed(&deeds, "and"))
}
