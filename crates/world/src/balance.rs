//! Every figure of the game, in one table. Those marked *fixed* define the game; the rest are tuned until
//! `cargo run --release -p terra-world --example balance` holds.

use figures::*;

/// Ticks in a second at normal speed. Fixed.
pub const TICKS_PER_SECOND: Ticks = 60;
const SECOND: Ticks = TICKS_PER_SECOND;
const MINUTE: Ticks = 60 * SECOND;

/// The units and sections of [`Balance`].
pub mod figures {
    /// A time, at 60 to the second.
    pub type Ticks = u64;
    /// A time counted in spread ticks.
    pub type Spreads = u8;
    /// A distance in cells.
    pub type Cells = i32;
    /// A share or a chance, in hundredths.
    pub type Percent = u32;
    /// Damage, in thousandths of a point.
    pub type Damage = u32;
    /// Energy, in whole points.
    pub type Energy = u32;
    /// Fertility, from 0 (barren) to 255 (volcanic soil).
    pub type Fertility = u8;

    macro_rules! sections {
        ($($(#[$doc:meta])+ $name:ident { $($(#[$field_doc:meta])+ $field:ident: $unit:ty,)+ })+) => {$(
            $(#[$doc])+
            #[derive(Clone, Debug)]
            #[non_exhaustive]
            pub struct $name { $($(#[$field_doc])+ pub $field: $unit,)+ }
        )+};
    }

    sections! {
        /// How soil changes. Rates are for each spread tick.
        Soil {
            /// Land is fertile above this: a quarter.
            fertile_above: Fertility,
            /// How fast new land reaches its natural fertility.
            recovery: Fertility,
            /// How fast cracked, salted or burnt land does.
            scar_recovery: Fertility,
            /// How fast volcanic soil wears out.
            wear: Fertility,
        }
        /// Settlements and their food.
        People {
            /// The least distance between settlements that found themselves.
            spacing: Cells,
            /// The food ratio that founding needs.
            founding_food: Percent,
            /// The wait after a founding.
            founding_wait: Ticks,
            /// What each settlement that stands adds to that wait.
            founding_wait_each: Ticks,
            /// What each ruin adds to it in Steward: settlers shun a land where others have died.
            founding_wait_each_ruin: Ticks,
            /// What each tier eats, in cells of perfect soil.
            need: [u32; 4],
            /// The food ratio at which growth starts.
            growth_food: Percent,
            /// The food ratio at which growth is fastest.
            plenty_food: Percent,
            /// How long a hamlet, a village and a town take to grow, at the fastest.
            growth_time: [Ticks; 3],
            /// The damage that costs a tier. Fixed.
            tier_damage: Damage,
            /// Damage that fades each tick in good times.
            healing: Damage,
            /// Damage a tick, by tier, at the worst of hunger. The small starve first, so that need falls gradually.
            hunger: [Damage; 4],
            /// How far under 100% the food ratio is at the worst of hunger.
            hunger_depth: Percent,
            /// Damage a tick to a settlement without land around it or sea near it.
            cut_off: Damage,
            /// How near the sea a harbour must be.
            harbour_reach: Cells,
            /// How many of the 24 cells around a settlement must be land.
            least_land: usize,
        }
        /// Drought or famine.
        Blight {
            /// The chance of each try to spread. Fixed.
            chance: Percent,
            /// Damage a tick to a settlement on it.
            damage: Damage,
        }
        /// What the crises share, and each one's own figures.
        Crises {
            /// The time between spread ticks.
            spread_every: Ticks,
            /// The age from which a stricken cell spreads. Fixed.
            spreads_from: Spreads,
            /// The age at which a stricken cell burns out.
            burns_out_at: Spreads,
            /// Drought. Fixed.
            drought: Blight,
            /// Famine.
            famine: Blight,
            /// How far plague jumps.
            plague_reach: Cells,
            /// How long a settlement is sick before it infects others.
            plague_incubation: Spreads,
            /// The chance of each jump, on each spread tick.
            plague_chance: Percent,
            /// Damage a tick from plague.
            plague_damage: Damage,
        }
        /// The earthquake.
        Earthquake {
            /// Its price in Steward.
            cost: Energy,
            /// The length of each beam.
            length: Cells,
            /// Cells that a beam runs in 100 ticks. Fixed.
            speed: Cells,
            /// How long a settlement that it touches is immune. Fixed.
            immunity: Ticks,
            /// The fertility that scarred soil keeps.
            soil_kept: Percent,
        }
        /// The tsunami.
        Tsunami {
            /// Its price in Steward.
            cost: Energy,
            /// Where the ring stops.
            radius: Cells,
            /// Cells that the ring runs in 100 ticks.
            speed: Cells,
            /// The chance that a shore cell is washed away.
            wash_chance: Percent,
            /// How far from the sea fields are salted.
            salt_reach: Cells,
            /// The fertility that salted soil keeps.
            soil_kept: Percent,
            /// Damage to each settlement on the shore that it crosses.
            harbour_damage: Damage,
        }
        /// The volcano.
        Volcano {
            /// Its price in Steward.
            cost: Energy,
            /// How far lava flows.
            radius: Cells,
            /// The crater's radius: a smaller one would heal shut.
            crater: Cells,
            /// How long it erupts. Fixed.
            duration: Ticks,
            /// The chance each tick that an outer cell hardens. Fixed.
            harden_chance: Percent,
            /// What land raised from the sea wears down to: too poor to farm.
            bare_rock: Fertility,
        }
        /// Storms and the sea's Life layer.
        Storms {
            /// The radius of a storm.
            radius: Cells,
            /// How long a storm lasts.
            duration: Ticks,
            /// How long a flood takes to grow from a point.
            flood_growth: Ticks,
            /// The price of a reef in Steward.
            reef_cost: Energy,
            /// The price of an eater in Steward.
            eater_cost: Energy,
            /// How long a reef or an eater stands in Steward.
            reef_life: Ticks,
            /// How long debris floats before the tide takes it.
            tide: Ticks,
            /// How close to a gun nothing can be cast.
            gun_clearance: Cells,
            /// How far from a lane a reef still snaps to it.
            snap_reach: Cells,
        }
        /// Steward's budget, goal and calendar.
        Steward {
            /// The most energy that the pool holds.
            energy_cap: Energy,
            /// Thousandths of a point of energy a second, with nobody alive.
            base_income: u32,
            /// What a settlement of each tier adds to that.
            tier_income: [u32; 4],
            /// The price of a dab of the brush.
            brush_cost: Energy,
            /// The brush's radius: the smallest that the terrain rule keeps.
            brush_radius: Cells,
            /// The cities to hold. Fixed.
            goal_cities: usize,
            /// How long to hold them.
            finale: Ticks,
            /// When the world's time runs out.
            time_limit: Ticks,
            /// When the first crisis is announced.
            first_omen: Ticks,
            /// How long before a crisis its omen shows.
            warning: Ticks,
            /// After this long with no new threat, the next wave comes at once.
            longest_lull: Ticks,
            /// When crises begin to come together.
            strife_from: Ticks,
            /// When storms begin.
            storms_from: Ticks,
            /// The chance that a wave of threats has a glider, once storms have begun.
            glider_chance: Percent,
            /// The chance that a drought or plague starts in two places, once crises come together.
            twin_chance: Percent,
            /// The chance, at full pressure, that a wave has a second crisis.
            compound_chance: Percent,
            /// The time that makes half of full pressure.
            pressure_time: Ticks,
            /// The sum of tiers (a hamlet 1, a city 4) that makes the other half.
            pressure_tiers: u64,
        }
        /// What a difficulty changes.
        Level {
            /// What the untouched land can feed, in cells of perfect soil, whatever its size.
            harvest: u32,
            /// Scales the income of energy.
            income: Percent,
            /// The gap between waves of threats, at no pressure and at full pressure.
            gap: [Ticks; 2],
            /// The radius of a new drought or famine, at no pressure and at full pressure.
            patch: [Cells; 2],
            /// The guns that rise in the finale.
            guns: u64,
            /// Whether reefs and eaters snap to a clean lane.
            snaps: bool,
            /// Scales the score.
            score: Percent,
        }
    }
}

/// The shape of [`BALANCE`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Balance {
    /// The time between terrain steps. Fixed.
    pub terrain_every: Ticks,
    /// How soil changes.
    pub soil: Soil,
    /// Settlements and their food.
    pub people: People,
    /// Drought, famine and plague.
    pub crises: Crises,
    /// The cure for plague.
    pub earthquake: Earthquake,
    /// The cure for drought.
    pub tsunami: Tsunami,
    /// The cure for famine.
    pub volcano: Volcano,
    /// Storms, gliders and reefs.
    pub storms: Storms,
    /// Steward's budget, goal and calendar.
    pub steward: Steward,
    /// Calm, normal and harsh.
    pub levels: [Level; 3],
}

/// The game's figures. Those not marked as fixed may be retuned in any release.
pub static BALANCE: Balance = Balance {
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
        snap_reach: 9,
    },
    steward: Steward {
        energy_cap: 100,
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
        twin_chance: 60,
        compound_chance: 70,
        pressure_time: 12 * MINUTE,
        pressure_tiers: 55,
    },
    levels: [
        Level {
            harvest: 3_300,
            income: 125,
            gap: [38 * SECOND, 31 * SECOND],
            patch: [2, 3],
            guns: 2,
            snaps: true,
            score: 60,
        },
        Level {
            harvest: 3_000,
            income: 100,
            gap: [34 * SECOND, 25 * SECOND],
            patch: [2, 4],
            guns: 3,
            snaps: true,
            score: 100,
        },
        Level {
            harvest: 2_950,
            income: 81,
            gap: [32 * SECOND, 23 * SECOND],
            patch: [3, 4],
            guns: 4,
            snaps: false,
            score: 160,
        },
    ],
};
