//! What the player can hold: a power or the brush.

use eframe::egui::Color32;
use terra_world::{Cell, Command, Power, World};

use super::actions;
use crate::app::icons::Icon;
use crate::app::keys::Action;
use crate::app::scene::emblem;
use crate::app::theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Earthquake,
    Tsunami,
    Volcano,
    Reef,
    Eater,
    Raise,
    Sink,
}

impl Tool {
    pub const ALL: [Self; 7] =
        [Self::Earthquake, Self::Tsunami, Self::Volcano, Self::Reef, Self::Eater, Self::Raise, Self::Sink];

    pub fn casting(power: Power) -> Option<Self> {
        Self::ALL.into_iter().find(|tool| tool.power() == Some(power))
    }

    pub fn power(self) -> Option<Power> {
        match self {
            Self::Earthquake => Some(Power::Earthquake),
            Self::Tsunami => Some(Power::Tsunami),
            Self::Volcano => Some(Power::Volcano),
            Self::Reef => Some(Power::Reef),
            Self::Eater => Some(Power::Eater),
            Self::Raise | Self::Sink => None,
        }
    }

    pub fn is_brush(self) -> bool {
        self.power().is_none()
    }

    pub fn command(self, at: Cell) -> Command {
        match self.power() {
            Some(power) => Command::cast(power, at),
            None if self == Self::Raise => Command::Paint { at, radius: None },
            None => Command::Erase { at, radius: None },
        }
    }

    pub fn cost(self, world: &World) -> u32 {
        world.rules().cost(&self.command(Cell::default())).unwrap_or(0)
    }

    /// Whether the game's level gives it to the player.
    pub fn is_in(self, world: &World) -> bool {
        world.allows(&self.command(Cell::default()))
    }

    pub fn action(self) -> Action {
        match self {
            Self::Earthquake => actions::EARTHQUAKE,
            Self::Tsunami => actions::TSUNAMI,
            Self::Volcano => actions::VOLCANO,
            Self::Reef => actions::REEF,
            Self::Eater => actions::EATER,
            Self::Raise => actions::RAISE,
            Self::Sink => actions::SINK,
        }
    }

    pub fn name(self) -> &'static str {
        self.action().label
    }

    pub fn icon(self) -> Icon {
        match self {
            Self::Earthquake => Icon::Earthquake,
            Self::Tsunami => Icon::Tsunami,
            Self::Volcano => Icon::Volcano,
            Self::Reef => Icon::Reef,
            Self::Eater => Icon::Eater,
            Self::Raise => Icon::Raise,
            Self::Sink => Icon::Sink,
        }
    }

    /// A power wears the colour of what it answers.
    pub fn colour(self) -> Color32 {
        self.power().map_or(theme::TEXT, |power| power.cures().map_or(theme::STORM, |crisis| emblem(crisis).1))
    }

    pub fn purpose(self) -> &'static str {
        match self {
            Self::Earthquake => "Cures plague in every settlement on its four beams.",
            Self::Tsunami => "Ends drought inside its ring.",
            Self::Volcano => "Ends famine under its lava.",
            Self::Reef => "Stops one glider, if it lies on the glider's lane.",
            Self::Eater => "Swallows every glider on a lane.",
            Self::Raise => "Adds coast, which in time grows more food.",
            Self::Sink => "Removes coast, to reopen a harbour.",
        }
    }

    pub fn side_effect(self) -> &'static str {
        match self {
            Self::Earthquake => "The beams scar the soil.",
            Self::Tsunami => "The wave salts shores and hurts harbours.",
            Self::Volcano => "The crater swallows any settlement.",
            Self::Reef => "The hit uses it up.",
            Self::Eater => "It cannot stand close to a gun.",
            Self::Raise | Self::Sink => "It works only at the water's edge.",
        }
    }
}
