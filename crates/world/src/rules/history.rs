//! Where the figures of a history differ from those of Peoples. `unit` is the map's size of features, in hundredths of a cell.

use super::Rules;
use super::figures::*;

/// The ticks in a year of history.
pub const YEAR: Ticks = 120;

impl Rules {
    /// The figures that a world with a history keeps for good.
    pub(crate) fn with_history(&self, unit: u32) -> Self {
        // It builds fewer roads than a game does, so fewer goods reach each settlement.
        Self { stretch: Some(unit * 4 / 5), trade: Trade { goods: [1, 2, 3], ..self.trade.clone() }, ..self.clone() }
    }

    /// Those that hold only while its years pass. Every power is over within one.
    pub(crate) fn while_years_pass(&self, unit: u32) -> Self {
        let blight = |damage| Blight { chance: 0, damage };
        Self {
            people: People { need: [20, 35, 55, 80], healing: 20, cut_off: 40, ..self.people.clone() },
            crises: Crises {
                spread_every: YEAR / 3,
                drought: blight(45),
                famine: blight(60),
                plague_incubation: 1,
                plague_chance: 0,
                plague_damage: 90,
                ..self.crises.clone()
            },
            tsunami: Tsunami { speed: 10_000, wash_chance: 0, harbour_damage: 0, ..self.tsunami.clone() },
            volcano: Volcano { crater: 1, duration: YEAR / 3, harden_chance: 50, ..self.volcano.clone() },
            trade: Trade { patience: 40 * YEAR, vineyard: 0, plague_chance: 20, ..self.trade.clone() },
            kinship: Kinship { near: (21 * unit / 100) as Cells, time: 16 * YEAR, hardship: 600, fading: 80 * YEAR },
            ..self.clone()
        }
    }
}
