//! Classic's figures. Those marked *fixed* define the game; the rest are tuned until
//! `cargo run --release -p terra-world --example balance` holds.

use super::Rules;
use super::figures::*;
use crate::model::{Ruleset, TICKS_PER_SECOND};

pub(super) const SECOND: Ticks = TICKS_PER_SECOND;
pub(super) const MINUTE: Ticks = 60 * SECOND;

/// Classic's figures. Those not marked as fixed may be retuned in any release.
pub static BALANCE: Rules = CLASSIC;

pub(super) const CLASSIC: Rules = Rules {
    ruleset: Ruleset::Classic,
    terrain_every: 8,
    soil: Soil { fertile_above: 63, recovery: 2, scar_recovery: 1, wear: 1 },
    people: People {
        spacing: 9,
        founding_food: 115,
        founding_wait: 3 * SECOND,
        founding_wait_each: SECOND,
        founding_wait_each_ruin: 2 * SECOND,
        need: [45, 75, 115, 165],
        growth_food: 105,
        plenty_food: 140,
        growth_time: [70 * SECOND, 130 * SECOND, 200 * SECOND],
        tier_damage: 30_000,
        healing: 8,
        hunger: [24, 18, 13, 10],
        hunger_depth: 25,
        cut_off: 15,
        harbour_reach: 4,
        least_land: 3,
    },
    crises: Crises {
        spread_every: 45,
        spreads_from: 2,
        burns_out_at: 80,
        drought: Blight { chance: 25, damage: 40 },
        famine: Blight { chance: 20, damage: 50 },
        plague_reach: 16,
        plague_incubation: 9,
        plague_chance: 12,
        plague_damage: 30,
    },
    earthquake: Earthquake { cost: 25, length: 28, speed: 60, immunity: 600, soil_kept: 30 },
    tsunami: Tsunami {
        cost: 30,
        radius: 22,
        speed: 40,
        wash_chance: 30,
        salt_reach: 3,
        soil_kept: 30,
        harbour_damage: 8_000,
    },
    volcano: Volcano { cost: 35, radius: 9, crater: 3, duration: 180, harden_chance: 6, bare_rock: 50 },
    storms: Storms {
        radius: 10,
        duration: 5 * SECOND,
        flood_growth: 3 * SECOND,
        reef_cost: 12,
        eater_cost: 35,
        reef_life: 2 * MINUTE,
        tide: 20 * SECOND,
        gun_clearance: 6,
        guns_last: true,
        snap_reach: 9,
    },
    steward: Steward {
        energy_cap: 100,
        first_energy: 100,
        base_income: 1_400,
        tier_income: [25, 45, 80, 125],
        brush_cost: 4,
        brush_radius: 3,
        goal_cities: 5,
        finale: 2 * MINUTE,
        time_limit: 25 * MINUTE,
        first_omen: 25 * SECOND,
        warning: 5 * SECOND,
        longest_lull: 44 * SECOND,
        strife_from: 2 * MINUTE + 15 * SECOND,
        storms_from: 4 * MINUTE + 30 * SECOND,
        glider_chance: 65,
        glider_lag: 0,
        twin_chance: 60,
        compound_chance: 70,
        pressure_time: 12 * MINUTE,
        pressure_tiers: 55,
    },
    // Only Peoples reads these three.
    trade: Trade {
        reach: 21,
        water_reach: 10,
        forest_cost: 130,
        hill_cost: 160,
        weights: [8, 17, 42, 24, 85, 34],
        lead: 160,
        goods: [2, 3, 4],
        patience: MINUTE,
        road_healing: 20 * SECOND,
        vineyard: 6,
        plague_chance: 5,
    },
    landings: Landings { first: 5 * SECOND, choosing: 10 * SECOND, wait: 6 * SECOND, wait_each: 2 * SECOND, most: 18 },
    kinship: Kinship { near: 17, time: 2 * MINUTE, hardship: 600, fading: 90 * SECOND },
    levels: [CALM, NORMAL, HARSH],
    stretch: None,
};

pub(super) const CALM: DifficultyRules = DifficultyRules {
    harvest: 3_300,
    income: 125,
    gap: [38 * SECOND, 31 * SECOND],
    patch: [2, 3],
    patience: 100,
    guns: 2,
    snaps: true,
    score: 60,
};

pub(super) const NORMAL: DifficultyRules = DifficultyRules {
    harvest: 3_000,
    income: 100,
    gap: [34 * SECOND, 25 * SECOND],
    patch: [2, 4],
    patience: 100,
    guns: 3,
    snaps: true,
    score: 100,
};

pub(super) const HARSH: DifficultyRules = DifficultyRules {
    harvest: 2_950,
    income: 81,
    gap: [32 * SECOND, 23 * SECOND],
    patch: [3, 4],
    patience: 100,
    guns: 4,
    snaps: false,
    score: 160,
};
