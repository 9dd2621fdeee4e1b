//! What each custom does. `model/custom.rs` has its card, and a test holds the two together.

use super::figures::{Percent, Ticks};
use crate::model::{Crisis, Custom, Good, TICKS_PER_SECOND};

/// What may single a settlement out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Threat {
    Glider,
    Blight,
    Plague,
}

/// The rules that a custom can change. Each percentage is of the usual figure.
pub(crate) struct Ways {
    pub never_makes: Option<Good>,
    pub draws: Option<Threat>,
    pub reach: Percent,
    pub water_reach: Percent,
    pub growth: Percent,
    pub patience: Percent,
    pub tribute: Percent,
    pub volcano_cost: Percent,
    pub brush_cost: Percent,
    /// From drought, famine and plague.
    pub harm: [Percent; 3],
    pub recovers_after: Option<Ticks>,
    pub has_dykes: bool,
    pub has_wardens: bool,
    pub crosses_mountains: bool,
    pub trades_far: bool,
    pub has_second_good: bool,
    pub withstands_quakes: bool,
    pub keeps_forest: bool,
    pub needs_no_shore: bool,
}

const USUAL: Ways = Ways {
    never_makes: None,
    draws: None,
    reach: 100,
    water_reach: 100,
    growth: 100,
    patience: 100,
    tribute: 100,
    volcano_cost: 100,
    brush_cost: 100,
    harm: [100; 3],
    recovers_after: None,
    has_dykes: false,
    has_wardens: false,
    crosses_mountains: false,
    trades_far: false,
    has_second_good: false,
    withstands_quakes: false,
    keeps_forest: false,
    needs_no_shore: false,
};

impl Ways {
    pub fn of(custom: Option<Custom>) -> &'static Self {
        let Some(custom) = custom else { return &USUAL };
        match custom {
            Custom::DykeBuilders => &Self { has_dykes: true, never_makes: Some(Good::Fish), ..USUAL },
            Custom::Wardens => &Self { has_wardens: true, ..USUAL },
            Custom::Navigators => &Self { water_reach: 200, draws: Some(Threat::Glider), ..USUAL },
            Custom::Mountaineers => &Self { crosses_mountains: true, water_reach: 0, ..USUAL },
            Custom::Traders => &Self { trades_far: true, ..USUAL },
            Custom::Artisans => &Self { has_second_good: true, growth: 50, ..USUAL },
            Custom::WellDiggers => &Self { harm: [0, 200, 100], ..USUAL },
            Custom::Foragers => &Self { harm: [200, 0, 100], ..USUAL },
            Custom::Hoarders => &Self { patience: 500, tribute: 0, ..USUAL },
            Custom::Masons => &Self { withstands_quakes: true, ..USUAL },
            Custom::FireKeepers => &Self { volcano_cost: 50, never_makes: Some(Good::Timber), ..USUAL },
            Custom::Foresters => &Self { keeps_forest: true, never_makes: Some(Good::Grain), ..USUAL },
            Custom::Herders => &Self { reach: 133, draws: Some(Threat::Blight), ..USUAL },
            Custom::StiltDwellers => &Self { needs_no_shore: true, harm: [100, 100, 200], ..USUAL },
            Custom::Healers => {
                &Self { recovers_after: Some(12 * TICKS_PER_SECOND), never_makes: Some(Good::Wine), ..USUAL }
            }
            Custom::Pilgrims => &Self { tribute: 200, draws: Some(Threat::Plague), ..USUAL },
            Custom::CanalCutters => &Self { brush_cost: 50, never_makes: Some(Good::Stone), ..USUAL },
            Custom::Builders => &Self { growth: 200, patience: 25, ..USUAL },
        }
    }

    pub fn harm_from(&self, crisis: Crisis) -> Percent {
        self.harm[crisis as usize]
    }
}
