//! Where the figures of Peoples differ from Classic's. They are tuned until
//! `cargo run --release -p terra-world --example peoples` holds.

use super::Rules;
use super::classic::{CALM, CLASSIC, HARSH, MINUTE, NORMAL, SECOND};
use super::figures::*;
use crate::model::Ruleset;

pub(super) const PEOPLES: Rules = Rules {
    ruleset: Ruleset::Peoples,
    people: People { spacing: 12, growth_time: [50 * SECOND, 110 * SECOND, 180 * SECOND], ..CLASSIC.people },
    crises: Crises { plague_chance: 4, ..CLASSIC.crises },
    volcano: Volcano { bare_rock: 110, ..CLASSIC.volcano },
    steward: Steward {
        first_energy: 50,
        brush_cost: 20,
        brush_radius: 4,
        time_limit: 20 * MINUTE,
        twin_chance: 30,
        compound_chance: 30,
        longest_lull: 55 * SECOND,
        ..CLASSIC.steward
    },
    levels: [
        DifficultyRules { gap: [54 * SECOND, 46 * SECOND], ..CALM },
        DifficultyRules { gap: [50 * SECOND, 40 * SECOND], ..NORMAL },
        DifficultyRules { gap: [42 * SECOND, 32 * SECOND], ..HARSH },
    ],
    ..CLASSIC
};
