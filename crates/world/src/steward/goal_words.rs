//! A goal in a player's words: what it asks, and what is wrong while it is not met.

use std::sync::Arc;

use super::goal::Goal;
use crate::model::naming::counted;
use crate::model::{LinkKind, Tier, Time, Tool, capitalised};
use crate::rules::Rules;

fn settlements(count: u32, tier: Tier) -> String {
    match (count, tier) {
        (1, Tier::Hamlet) => "a settlement".into(),
        (1, _) => format!("a {}", tier.name()),
        (_, Tier::Hamlet) => counted(count, "settlement", "settlements"),
        (_, Tier::City) => counted(count, "city", "cities"),
        _ => counted(count, tier.name(), &format!("{}s", tier.name())),
    }
}

fn links(count: u32, by: Option<LinkKind>) -> String {
    match by {
        Some(LinkKind::Road) => counted(count, "road", "roads"),
        Some(LinkKind::Ferry) => counted(count, "ferry", "ferries"),
        None => counted(count, "road or ferry", "roads and ferries"),
    }
}

fn uses(count: u32, tool: Option<Tool>) -> String {
    tool.map_or_else(|| counted(count, "power", "powers"), |tool| tool.counted(count))
}

/// In the words of the toolbar, which has no "dab".
fn brush_limit(verb: &str, most: u32) -> String {
    match most {
        0 => format!("{verb} no land"),
        1 => format!("{verb} land only once"),
        _ => format!("{verb} land at most {most} times"),
    }
}

fn or<'a>(name: &'a Option<Arc<str>>, anyone: &'a str) -> &'a str {
    name.as_deref().unwrap_or(anyone)
}

impl Goal {
    /// What it asks of the player, in a few words.
    pub fn describe(&self, rules: &Rules) -> String {
        match self {
            Self::Siege {} => {
                let cities = settlements(rules.steward.goal_cities as u32, Tier::City);
                format!("Hold {cities} for {}", Time(rules.steward.finale))
            }
            Self::Settlements { count, tier } => format!("Have {}", settlements(*count, *tier)),
            Self::Survive { until } => format!("Last until {until}"),
            Self::Calm {} => "End every trouble".into(),
            Self::Land { .. } => "Have land at the mark".into(),
            Self::Sea { .. } => "Have sea at the mark".into(),
            Self::Grown { name, tier: Tier::Hamlet } => format!("Keep {name} standing"),
            Self::Grown { name, tier } => format!("Make {name} a {}", tier.name()),
            Self::Cured { crisis } => format!("End the {}", crisis.name()),
            Self::Fed { percent } => format!("Grow {percent}% of the food that is needed"),
            Self::Shore { name } => format!("Give {} a sound shore", or(name, "every settlement")),
            Self::Joined { from, to } => format!("Join {from} to {to} by land"),
            Self::Apart { from, to } => format!("Put water between {from} and {to}"),
            Self::NoGuns {} => "Leave no gun firing".into(),
            Self::Linked { from, to, by: None } => format!("Link {from} and {to}"),
            Self::Linked { from, to, by: Some(by) } => format!("Link {from} and {to} by {}", by.name()),
            Self::Links { count, by } => format!("Have {} open", links(*count, *by)),
            Self::Makes { name, good } => format!("Have {name} make {}", good.name()),
            Self::Gets { name, good } => format!("Bring {} to {name}", good.name()),
            Self::Goods { name, count } => format!("Give {name} {}", counted(*count, "good", "goods")),
            Self::Peoples { count, size } => {
                let peoples = if *count == 1 { "a people".into() } else { counted(*count, "people", "peoples") };
                let size = if *size > 1 { format!(" of {size} settlements") } else { String::new() };
                format!("Have {peoples}{size}")
            }
            Self::Kin { from, to } => format!("Make {from} and {to} one people"),
            Self::Within { time } => format!("Win by {time}"),
            Self::Powers { most, tool: Some(Tool::Paint) } => brush_limit("Raise", *most),
            Self::Powers { most, tool: Some(Tool::Erase) } => brush_limit("Sink", *most),
            Self::Powers { most: 0, tool } => format!("Use {}", uses(0, *tool)),
            Self::Powers { most, tool } => format!("Use at most {}", uses(*most, *tool)),
            Self::Energy { most } => format!("Spend at most {most} energy"),
            Self::Storms { most: 0 } => "Let no storm open".into(),
            Self::Storms { most } => format!("Let at most {} open", counted(*most, "storm", "storms")),
            Self::Unharmed { name } => format!("Keep {} unharmed", or(name, "every settlement")),
            Self::NoFall { name: None } => "Let no settlement shrink".into(),
            Self::NoFall { name: Some(name) } => format!("Never let {name} shrink"),
            Self::NoRuin { name: None } => "Lose no settlement".into(),
            Self::NoRuin { name: Some(name) } => format!("Do not lose {name}"),
        }
    }

    /// A sentence on what is wrong, given the count that it has reached and the first settlement that is to blame.
    pub(super) fn shortfall(&self, reached: u32, culprit: Option<&str>) -> String {
        let culprit = culprit.unwrap_or("A settlement");
        let only = if reached == 0 { "" } else { "only " };
        let sentence = match self {
            Self::Siege {} => "the cities have not held through the siege".into(),
            Self::Settlements { tier, .. } => format!("you have {only}{}", settlements(reached, *tier)),
            Self::Survive { until } => format!("it is not yet {until}"),
            Self::Calm {} => "some trouble is left".into(),
            Self::Land { .. } => "there is sea at the mark".into(),
            Self::Sea { .. } => "there is land at the mark".into(),
            Self::Grown { name, tier } => format!("{name} is not a {}", tier.name()),
            Self::Cured { crisis } => format!("some {} is left", crisis.name()),
            Self::Fed { .. } => format!("the land gives only {reached}% of the food that is needed"),
            Self::Shore { .. } => format!("{culprit} lacks land around it, or sea beside it"),
            Self::Joined { from, to } => format!("water lies between {from} and {to}"),
            Self::Apart { from, to } => format!("land joins {from} to {to}"),
            Self::NoGuns {} => "a gun is still firing".into(),
            Self::Linked { from, to, by } => format!("{} is open between {from} and {to}", links(0, *by)),
            Self::Links { by, .. } => format!("you have {only}{} open", links(reached, *by)),
            Self::Makes { name, good } => format!("{name} does not make {}", good.name()),
            Self::Gets { name, good } => format!("no {} reaches {name}", good.name()),
            Self::Goods { name, .. } => format!("{name} has {only}{}", counted(reached, "good", "goods")),
            Self::Peoples { .. } => "too few settlements have joined a people".into(),
            Self::Kin { from, to } => format!("{from} and {to} are not one people"),
            Self::Within { time } => format!("it is past {time}"),
            Self::Powers { tool, .. } => format!("you used {}", uses(reached, *tool)),
            Self::Energy { .. } => format!("you spent {reached} energy"),
            Self::Storms { .. } => format!("{} opened", counted(reached, "storm", "storms")),
            Self::Unharmed { .. } => format!("{culprit} was harmed"),
            Self::NoFall { .. } => format!("{culprit} shrank"),
            Self::NoRuin { .. } => format!("{culprit} fell into ruin"),
        };
        capitalised(sentence) + "."
    }
}
