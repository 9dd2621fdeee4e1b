//! Small pieces of wording that several screens share.

use std::borrow::Cow;
use std::cmp::Ordering;

use eframe::egui::Color32;
use terra_world::{Cell, Crisis, Finding, World};

use super::{daily, level};
use crate::app::theme;
pub use crate::words::{capitalised, clock, seconds};

/// "Kyme", "Kyme and Iolkos" or "3 settlements".
pub fn settlements(world: &World, cells: &[Cell]) -> String {
    let names: Vec<_> = cells.iter().filter_map(|&cell| world.settlement_at(cell)).map(|town| &*town.name).collect();
    if names.len() > 2 { format!("{} settlements", names.len()) } else { names.join(" and ") }
}

/// "near Kyme".
pub fn whereabouts(world: &World, cell: Cell) -> String {
    let nearest = world.settlements().iter().min_by_key(|town| town.at.distance_squared(cell));
    nearest.map_or_else(|| "in the wilds".into(), |town| format!("near {}", town.name))
}

pub const DAILY: &str = "Daily island";

/// The daily island is known by its seed, on whichever day it is played.
pub fn map_name(world: &World) -> Cow<'static, str> {
    match (world.scenario(), world.level_title()) {
        _ if daily::date(world).is_some() => DAILY.into(),
        (None, Some(title)) if world.level_name().is_some() => format!("The Voyage: {title}").into(),
        (Some(scenario), _) => scenario.name().into(),
        // Marked, so that a level's scores never count as those of a scenario with the same title.
        (None, Some(title)) => format!("Level: {title}").into(),
        (None, None) => "Your own map".into(),
    }
}

/// "normal · seed 7 · 1:10".
pub fn progress(world: &World) -> String {
    if level::is_level(world) {
        return clock(world.now());
    }
    format!("{} · seed {} · {}", world.difficulty().unwrap_or_default(), world.seed(), clock(world.now()))
}

/// "The Island · Peoples · normal · seed 7".
pub fn identity(world: &World) -> String {
    if level::is_level(world) {
        return map_name(world).into();
    }
    let (game, difficulty) = (world.ruleset().title(), world.difficulty().unwrap_or_default());
    format!("{} · {game} · {difficulty} · seed {}", map_name(world), world.seed())
}

/// What a crisis's cure is called between the cast and its arrival.
pub fn cure_on_its_way(crisis: Crisis) -> &'static str {
    match crisis {
        Crisis::Drought => "a wave is on its way",
        Crisis::Plague => "a quake is on its way",
        _ => "its cure is on its way",
    }
}

/// A sentence on a change to trade, in the colour of its worth.
pub fn finding(finding: &Finding) -> (String, Color32) {
    let colour = match finding.worth {
        Ordering::Greater => theme::GOOD,
        Ordering::Equal => theme::TEXT,
        Ordering::Less => theme::BAD,
    };
    (finding.text.trim_end_matches('.').into(), colour)
}
