//! The units and sections of [`Rules`](crate::Rules).

// After each figure stands the range to which a level may set it.

pub use self::DifficultyRules as Level;
use super::changes::Figure;
use crate::model::TICKS_PER_SECOND;

/// The most that a level may give a land's reach.
pub(super) const FURTHEST_REACH: Cells = 40;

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

/// Five hours.
const LONGEST: Ticks = 5 * 60 * 60 * TICKS_PER_SECOND;

macro_rules! sections {
    ($($(#[$doc:meta])+ $name:ident { $($(#[$field_doc:meta])+ $field:ident: $unit:ty $(= $range:expr)?,)+ })+) => {$(
        $(#[$doc])+
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub struct $name { $($(#[$field_doc])+ pub $field: $unit,)+ }

        impl $name {
            pub(super) fn figures(&mut self) -> Vec<Figure<'_>> {
                vec![$($(Figure { name: stringify!($field), range: $range, field: &mut self.$field },)?)+]
            }
        }
    )+};
}

sections! {
    /// How soil changes. Rates are for each spread tick.
    Soil {
        /// Land is fertile above this: a quarter.
        fertile_above: Fertility = 0..=255,
        /// How fast new land reaches its natural fertility.
        recovery: Fertility = 0..=255,
        /// How fast cracked, salted or burnt land does.
        scar_recovery: Fertility = 0..=255,
        /// How fast volcanic soil wears out.
        wear: Fertility = 0..=255,
    }
    /// Settlements and their food.
    People {
        /// The least distance between settlements that found themselves.
        spacing: Cells = 1..=200,
        /// The food ratio that founding needs.
        founding_food: Percent = 0..=1_000,
        /// The wait after a founding.
        founding_wait: Ticks = 0..=LONGEST,
        /// What each settlement that stands adds to that wait.
        founding_wait_each: Ticks = 0..=LONGEST,
        /// What each ruin adds to it in Steward: settlers shun a land where others have died.
        founding_wait_each_ruin: Ticks = 0..=LONGEST,
        /// What each tier eats, in cells of perfect soil.
        need: [u32; 4] = 1..=100_000,
        /// The food ratio at which growth starts.
        growth_food: Percent = 0..=1_000,
        /// The food ratio at which growth is fastest.
        plenty_food: Percent = 0..=1_000,
        /// How long a hamlet, a village and a town take to grow, at the fastest.
        growth_time: [Ticks; 3] = 1..=LONGEST,
        /// The damage that costs a tier. Fixed.
        tier_damage: Damage = 100..=1_000_000,
        /// Damage that fades each tick in good times.
        healing: Damage = 0..=1_000_000,
        /// Damage a tick, by tier, at the worst of hunger. The small starve first, so that need falls gradually.
        hunger: [Damage; 4] = 0..=1_000_000,
        /// How far under 100% the food ratio is at the worst of hunger.
        hunger_depth: Percent = 1..=100,
        /// Damage a tick to a settlement without land around it or sea near it.
        cut_off: Damage = 0..=1_000_000,
        /// How near the sea a harbour must be.
        harbour_reach: Cells = 0..=50,
        /// How many of the 24 cells around a settlement must be land.
        least_land: usize = 1..=8,
    }
    /// Drought or famine.
    Blight {
        /// The chance of each try to spread. Fixed.
        chance: Percent = 0..=100,
        /// Damage a tick to a settlement on it.
        damage: Damage = 0..=1_000_000,
    }
    /// What the crises share, and each one's own figures.
    Crises {
        /// The time between spread ticks.
        spread_every: Ticks = 1..=LONGEST,
        /// The age from which a stricken cell spreads. Fixed.
        spreads_from: Spreads = 0..=255,
        /// The age at which a stricken cell burns out.
        burns_out_at: Spreads = 0..=255,
        /// Drought. Fixed.
        drought: Blight,
        /// Famine.
        famine: Blight,
        /// How far plague jumps.
        plague_reach: Cells = 0..=1_000,
        /// How long a settlement is sick before it infects others.
        plague_incubation: Spreads = 0..=255,
        /// The chance of each jump, on each spread tick.
        plague_chance: Percent = 0..=100,
        /// Damage a tick from plague.
        plague_damage: Damage = 0..=1_000_000,
    }
    /// The earthquake.
    Earthquake {
        /// Its price in Steward.
        cost: Energy = 0..=10_000,
        /// The length of each beam.
        length: Cells = 1..=200,
        /// Cells that a beam runs in 100 ticks. Fixed.
        speed: Cells = 1..=10_000,
        /// How long a settlement that it touches is immune. Fixed.
        immunity: Ticks = 0..=LONGEST,
        /// The fertility that scarred soil keeps.
        soil_kept: Percent = 0..=100,
    }
    /// The tsunami.
    Tsunami {
        /// Its price in Steward.
        cost: Energy = 0..=10_000,
        /// Where the ring stops.
        radius: Cells = 1..=50,
        /// Cells that the ring runs in 100 ticks.
        speed: Cells = 1..=10_000,
        /// The chance that a shore cell is washed away.
        wash_chance: Percent = 0..=100,
        /// How far from the sea fields are salted.
        salt_reach: Cells = 0..=50,
        /// The fertility that salted soil keeps.
        soil_kept: Percent = 0..=100,
        /// Damage to each settlement on the shore that it crosses.
        harbour_damage: Damage = 0..=1_000_000,
    }
    /// The volcano.
    Volcano {
        /// Its price in Steward.
        cost: Energy = 0..=10_000,
        /// How far lava flows.
        radius: Cells = 1..=50,
        /// The crater's radius: a smaller one would heal shut.
        crater: Cells = 0..=50,
        /// How long it erupts. Fixed.
        duration: Ticks = 1..=LONGEST,
        /// The chance each tick that an outer cell hardens. Fixed.
        harden_chance: Percent = 0..=100,
        /// What land raised from the sea wears down to: too poor to farm.
        bare_rock: Fertility = 0..=255,
    }
    /// Storms and the sea's Life layer.
    Storms {
        /// The radius of a storm.
        radius: Cells = 1..=50,
        /// How long a storm lasts.
        duration: Ticks = 1..=LONGEST,
        /// How long a flood takes to grow from a point.
        flood_growth: Ticks = 1..=LONGEST,
        /// The price of a reef in Steward.
        reef_cost: Energy = 0..=10_000,
        /// The price of an eater in Steward.
        eater_cost: Energy = 0..=10_000,
        /// How long a reef or an eater stands in Steward.
        reef_life: Ticks = 0..=LONGEST,
        /// How long debris floats before the tide takes it.
        tide: Ticks = 0..=LONGEST,
        /// How close to a gun nothing can be cast.
        gun_clearance: Cells = 0..=50,
        /// Whether a gun in a game keeps land off itself, and is rebuilt when it breaks.
        guns_last: bool = 0..=1,
        /// How far from a lane a reef still snaps to it.
        snap_reach: Cells = 0..=50,
    }
    /// Steward's budget, goal and calendar.
    Steward {
        /// The most energy that the pool holds.
        energy_cap: Energy = 1..=10_000,
        /// How full the pool is at the start.
        first_energy: Percent = 0..=100,
        /// Thousandths of a point of energy a second, with nobody alive.
        base_income: u32 = 0..=100_000,
        /// What a settlement of each tier adds to that.
        tier_income: [u32; 4] = 0..=1_000,
        /// The price of a dab of the brush.
        brush_cost: Energy = 0..=10_000,
        /// The brush's radius: the smallest that the terrain rule keeps.
        brush_radius: Cells = 0..=50,
        /// The cities to hold. Fixed.
        goal_cities: usize = 1..=100,
        /// How long to hold them.
        finale: Ticks = 1..=LONGEST,
        /// When the world's time runs out.
        time_limit: Ticks = 1..=LONGEST,
        /// When the first crisis is announced.
        first_omen: Ticks = 0..=LONGEST,
        /// How long before a crisis its omen shows.
        warning: Ticks = 1..=LONGEST,
        /// After this long with no new threat, the next wave comes at once.
        longest_lull: Ticks = 0..=LONGEST,
        /// When crises begin to come together.
        strife_from: Ticks = 0..=LONGEST,
        /// When storms begin.
        storms_from: Ticks = 0..=LONGEST,
        /// The chance that a wave of threats has a glider, once storms have begun.
        glider_chance: Percent = 0..=100,
        /// How far into the gap before the next wave that glider sets sail.
        glider_lag: Percent = 0..=100,
        /// The chance that a drought or plague starts in two places, once crises come together.
        twin_chance: Percent = 0..=100,
        /// The chance, at full pressure, that a wave has a second crisis.
        compound_chance: Percent = 0..=100,
        /// The time that makes half of full pressure.
        pressure_time: Ticks = 1..=LONGEST,
        /// The sum of tiers (a hamlet 1, a city 4) that makes the other half.
        pressure_tiers: u64 = 1..=10_000,
    }
    /// Lands, goods and links, in Peoples.
    Trade {
        /// How far a settlement's land reaches, on foot over open ground.
        reach: Cells = 1..=FURTHEST_REACH as u64,
        /// How far its water reaches.
        water_reach: Cells = 0..=FURTHEST_REACH as u64 / 2,
        /// What a step through forest costs, against one over open ground.
        forest_cost: Percent = 100..=200,
        /// What a step over hills costs.
        hill_cost: Percent = 100..=200,
        /// What a cell beside the settlement counts toward grain, timber, stone, wool, fish and wine. One further off
        /// counts less. For fish, it is a cell of sheltered shore.
        weights: [u32; 6] = 0..=1_000,
        /// How rich in another good a land must be, against the one that it makes, for that to change.
        lead: Percent = 100..=1_000,
        /// The different goods that a village, a town and a city need.
        goods: [usize; 3] = 1..=6,
        /// How long a settlement holds out with too few goods before it falls a tier.
        patience: Ticks = 1..=LONGEST,
        /// How long a road that an earthquake has cut takes to heal.
        road_healing: Ticks = 0..=LONGEST,
        /// How far from a volcano's middle its lava becomes wine country, and from a tsunami's it is flattened.
        vineyard: Cells = 0..=50,
        /// The chance that plague travels an open link, on each spread tick.
        plague_chance: Percent = 0..=100,
    }
    /// How settlers come, in a game of Peoples.
    Landings {
        /// When the first arrive.
        first: Ticks = 0..=LONGEST,
        /// How long they wait for the player to pick.
        choosing: Ticks = 1..=LONGEST,
        /// The wait after a landing.
        wait: Ticks = 0..=LONGEST,
        /// What each settlement that stands adds to that wait.
        wait_each: Ticks = 0..=LONGEST,
        /// With this many settlements the island is full.
        most: usize = 1..=200,
    }
    /// How kinship gathers, in Peoples.
    Kinship {
        /// The longest link on which it grows strong without shared hardship.
        near: Cells = 1..=200,
        /// How long that takes on a link so long. A shorter one is quicker.
        time: Ticks = 60..=LONGEST,
        /// How much faster it gathers while both ends suffer the same trouble.
        hardship: Percent = 100..=10_000,
        /// How long strong kinship takes to fade to nothing on a closed link.
        fading: Ticks = 60..=LONGEST,
    }
    /// What a difficulty changes.
    DifficultyRules {
        /// What the untouched land can feed, in cells of perfect soil, whatever its size.
        harvest: u32 = 1..=1_000_000,
        /// Scales the income of energy.
        income: Percent = 0..=1_000,
        /// The gap between waves of threats, at no pressure and at full pressure.
        gap: [Ticks; 2] = 60..=LONGEST,
        /// The radius of a new drought or famine, at no pressure and at full pressure.
        patch: [Cells; 2] = 0..=50,
        /// In Peoples, scales how long a settlement holds out with too few goods.
        patience: Percent = 1..=1_000,
        /// The guns that rise in the finale.
        guns: u64 = 0..=16,
        /// Whether reefs and eaters snap to a clean lane.
        snaps: bool = 0..=1,
        /// Scales the score.
        score: Percent = 0..=1_000,
    }
}
