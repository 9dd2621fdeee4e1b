//! Where the figures of Peoples differ from Classic's. They are tuned until
//! `cargo run --release -p terra-world --example peoples` holds.

use super::Rules;
use super::classic::{CALM, CLASSIC, HARSH, MINUTE, NORMAL, SECOND};
use super::figures::*;
use crate::model::Ruleset;

pub(super) const PEOPLES: Rules = Rules {
    ruleset: Ruleset::Peoples,
    people: People { spacing: 12, growth_time: [MINUTE, 2 * MINUTE, 190 * SECOND], ..CLASSIC.people },
    crises: Crises { plague_chance: 4, ..CLASSIC.crises },
    volcano: Volcano { bare_rock: 110, ..CLASSIC.volcano },
    steward: Steward {
        first_energy: 50,
        tier_income: [20, 35, 55, 80],
        brush_cost: 20,
        brush_radius: 4,
        time_limit: 20 * MINUTE,
        storms_from: 3 * MINUTE + 30 * SECOND,
        glider_chance: 90,
        glider_lag: 55,
        twin_chance: 30,
        compound_chance: 5,
        longest_lull: 55 * SECOND,
        ..CLASSIC.steward
    },
    levels: [
        DifficultyRules { gap: [75 * SECOND, 65 * SECOND], patience: 300, guns: 1, ..CALM },
        DifficultyRules { gap: [39 * SECOND, 29 * SECOND], income: 96, ..NORMAL },
        DifficultyRules { gap: [35 * SECOND, 25 * SECOND], income: 79, ..HARSH },
    ],
    ..CLASSIC
};
