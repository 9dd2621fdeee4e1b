//! A game's events, result and state, as `terra sim` prints them.

use serde::Serialize;
use serde_json::{Result, Value, json};
use terra_atlas::link_json;
use terra_world::{Cell, Crisis, Event, EventKind, Good, Outcome, Ruleset, Settlement, Tier, Tile, World};

/// A struct and not a map, so that the fields keep this order.
#[derive(Serialize)]
struct EventLine {
    tick: u64,
    event: &'static str,
    #[serde(flatten)]
    place: Value,
    #[serde(flatten)]
    details: Value,
}

/// An event's line. Those beyond the documented set have one only if `all` is asked for.
pub(super) fn event(event: &Event, all: bool) -> Result<Option<String>> {
    let described = main_event(&event.kind).or_else(|| if all { further_event(&event.kind) } else { None });
    let place = event.at.map_or(json!({}), |Cell { x, y }| json!({ "x": x, "y": y }));
    let line = described.map(|(name, details)| EventLine { tick: event.tick, event: name, place, details });
    line.as_ref().map(serde_json::to_string).transpose()
}

fn pairs(cells: &[Cell]) -> Vec<[i32; 2]> {
    cells.iter().map(|cell| [cell.x, cell.y]).collect()
}

fn main_event(kind: &EventKind) -> Option<(&'static str, Value)> {
    let settlement = |name: &str, tier: Tier| json!({ "name": name, "tier": tier.name() });
    Some(match kind {
        EventKind::Founded { name } => ("founded", settlement(name, Tier::Hamlet)),
        EventKind::Grew { name, tier } => ("grew", settlement(name, *tier)),
        EventKind::Shrank { name, tier } => ("shrank", settlement(name, *tier)),
        EventKind::Abandoned { name, tier } => ("abandoned", settlement(name, *tier)),
        EventKind::Outbreak { crisis } => ("crisis", json!({ "crisis": crisis.name() })),
        EventKind::GliderSailed { storm } => ("crisis", json!({ "crisis": "storm", "storm": storm.name() })),
        EventKind::StormCast => ("crisis", json!({ "crisis": "storm" })),
        EventKind::Spread { crisis, cells } => ("spread", json!({ "crisis": crisis.name(), "cells": pairs(cells) })),
        EventKind::Fired { power } if power.cures().is_none() => {
            ("power", json!({ "power": "reef", "shape": power.name() }))
        }
        EventKind::Fired { power } => ("power", json!({ "power": power.name() })),
        EventKind::Cured { name } => ("cured", json!({ "name": name })),
        EventKind::Refused { why } => ("refused", json!({ "why": why.to_string() })),
        EventKind::Won => ("won", json!({})),
        EventKind::Lost { .. } => ("lost", json!({})),
        EventKind::Offer { sites } => ("offer", json!({ "sites": pairs(sites) })),
        EventKind::Moved { name, from } => ("moved", json!({ "name": name, "from": [from.x, from.y] })),
        EventKind::Linked { from, to, kind } => ("linked", json!({ "from": from, "to": to, "kind": kind })),
        EventKind::Unlinked { from, to, kind } => ("unlinked", json!({ "from": from, "to": to, "kind": kind })),
        EventKind::PeopleFormed { name, parent } => ("people", json!({ "name": name, "parent": parent })),
        EventKind::Joined { name, people, left } => ("joined", json!({ "name": name, "people": people, "left": left })),
        EventKind::CustomsOffered { people, choices } => ("customs", json!({ "people": people, "choices": choices })),
        EventKind::CustomTaken { people, custom } => ("custom", json!({ "people": people, "custom": custom })),
        _ => return None,
    })
}

fn further_event(kind: &EventKind) -> Option<(&'static str, Value)> {
    Some(match kind {
        EventKind::Omen { crisis } => ("omen", json!({ "crisis": crisis.name() })),
        EventKind::Cleared { crisis, cells } => ("cleared", json!({ "crisis": crisis.name(), "count": cells })),
        EventKind::GliderStopped => ("stopped", json!({})),
        EventKind::StormOpened { storm } => ("landfall", json!({ "storm": storm.name() })),
        EventKind::GunRose { storm } => ("gun", json!({ "storm": storm.name() })),
        EventKind::AgeBegan { age } => ("age", json!({ "name": age.name() })),
        EventKind::FinaleBroken => ("finale-broken", json!({})),
        EventKind::Returned { name } => ("returned", json!({ "name": name })),
        EventKind::GoodChanged { name, good } => ("good", json!({ "name": name, "good": good })),
        EventKind::Wanting { name } => ("wanting", json!({ "name": name })),
        EventKind::LinkClosed { from, to, why } => ("closed", json!({ "from": from, "to": to, "by": why.name() })),
        EventKind::LinkOpened { from, to } => ("opened", json!({ "from": from, "to": to })),
        EventKind::Recovered { name } => ("recovered", json!({ "name": name })),
        EventKind::PassBroken => ("pass", json!({})),
        EventKind::Parted { name, people } => ("parted", json!({ "name": name, "people": people })),
        EventKind::PeopleEnded { name } => ("people-ended", json!({ "name": name })),
        _ => return None,
    })
}

#[derive(Serialize)]
struct Census {
    hamlet: usize,
    village: usize,
    town: usize,
    city: usize,
}

#[derive(Serialize)]
struct GameResult {
    seed: u64,
    outcome: &'static str,
    ticks: u64,
    settlements: Census,
    hash: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stars: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<String>,
}

fn game_result(world: &World, stars: Option<u8>) -> GameResult {
    let [hamlet, village, town, city] = Tier::ALL.map(|tier| world.count(tier));
    GameResult {
        seed: world.seed(),
        outcome: match world.outcome() {
            Some(Outcome::Won) => "won",
            Some(Outcome::Lost(_)) => "lost",
            None => "running",
        },
        ticks: world.now(),
        settlements: Census { hamlet, village, town, city },
        hash: format!("{:016x}", world.hash()),
        score: world.difficulty().map(|_| world.score()),
        stars,
        why: stars.and_then(|_| world.failure()),
    }
}

pub(super) fn result(world: &World, stars: Option<u8>) -> Result<String> {
    serde_json::to_string(&game_result(world, stars))
}

pub(super) fn in_words(world: &World, stars: Option<u8>) -> String {
    let GameResult {
        seed, outcome, ticks, settlements: Census { hamlet, village, town, city }, hash, score, why, ..
    } = game_result(world, stars);
    let time = crate::words::clock(ticks);
    let census = format!("hamlets {hamlet}, villages {village}, towns {town}, cities {city}");
    let score = score.map(|score| format!("; score {score}")).unwrap_or_default();
    let stars = stars.map(|stars| format!("; stars {stars}")).unwrap_or_default();
    let why = why.map(|why| format!(". {why}")).unwrap_or_default();
    format!("Seed {seed}: {outcome} after {ticks} ticks ({time}); {census}{score}{stars}; hash {hash}{why}")
}

pub(super) fn state(world: &World) -> Result<String> {
    let bounds = world.bounds();
    let rows = |letter: fn(Tile) -> char| -> Vec<String> {
        (0..bounds.height).map(|y| (0..bounds.width).map(|x| letter(world.tile(Cell::new(x, y)))).collect()).collect()
    };
    let mut state = json!({
        "tick": world.now(),
        "land": rows(|tile| if tile.land { 'O' } else { '.' }),
        "crisis": rows(|tile| match tile.crisis {
            Some(Crisis::Drought) => 'd',
            Some(Crisis::Famine) => 'f',
            _ => '.',
        }),
        "food_ratio": f64::from(world.food_percent()) / 100.0,
        "energy": world.energy(),
        "settlements": Value::from_iter(world.settlements().iter().map(|town| settlement(world, town))),
        "sea_life": pairs(world.sea_life()),
    });
    if world.ruleset() == Ruleset::Peoples {
        state["claimed"] = world.claimed().into();
        state["links"] = world.links().iter().map(link_json).collect();
        state["peoples"] =
            world.nations().iter().map(|nation| json!({ "name": nation.name, "custom": nation.custom })).collect();
        state["saga"] = world.saga().into();
    }
    serde_json::to_string(&state)
}

fn settlement(world: &World, town: &Settlement) -> Value {
    let mut fields = json!({
        "id": town.id.0, "x": town.at.x, "y": town.at.y, "name": town.name, "tier": town.tier.name(),
        "plague": town.plague.is_some(), "damage": f64::from(town.damage) / 1_000.0,
    });
    if let Some(holding) = world.holding(town.id) {
        fields["good"] = holding.good.name().into();
        fields["goods"] = holding.goods.iter().map(Good::name).collect();
        fields["people"] = json!(world.nation_of(town.id).map(|nation| &nation.name));
    }
    fields
}
