//! What the player can hold: a power or the brush.

use eframe::egui::Color32;
use terra_world::{Cell, Command, Power, Ruleset, World};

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

impl From<terra_world::Tool> for Tool {
    fn from(tool: terra_world::Tool) -> Self {
        Self::ALL[tool as usize]
    }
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

    /// The tool that gives a command.
    pub fn giving(command: &Command) -> Option<Self> {
        let at = command.target()?;
        Self::ALL.into_iter().find(|tool| tool.command(at) == *command)
    }

    /// Whether it dabs as it is dragged, and stays in hand. In Peoples a dab is as dear as a power, and is cast like one.
    pub fn is_dragged(self, world: &World) -> bool {
        self.is_brush() && world.ruleset() == Ruleset::Classic && !world.is_puzzle()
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

    /// How many a puzzle's hand still holds.
    pub fn left_in(self, world: &World) -> Option<u32> {
        Some(world.hand().iter().find(|held| Self::from(held.tool) == self)?.left)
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

    pub fn purpose(self, world: &World) -> &'static str {
        let shapes = world.ruleset() == Ruleset::Peoples;
        match self {
            Self::Raise if world.is_puzzle() => "Turns a patch of sea into land.",
            Self::Sink if world.is_puzzle() => "Turns a patch of land into sea.",
            Self::Earthquake if shapes => "Cures plague on its four beams, and breaks passes through mountains.",
            Self::Tsunami if shapes => {
                "Ends drought inside its ring, and flattens shore forest into fields, and vines at its middle."
            }
            Self::Volcano if shapes => "Ends famine under its lava. It leaves wine country and a lake, or an island.",
            Self::Raise if shapes => "Adds land: an islet, or a causeway for a road.",
            Self::Sink if shapes => "Digs a lake, which gives fish and new shore to settle.",
            Self::Earthquake => "Cures plague in every settlement on its four beams.",
            Self::Tsunami => "Ends drought inside its ring.",
            Self::Volcano => "Ends famine under its lava.",
            Self::Reef => "Stops one glider, if it lies on the glider's lane.",
            Self::Eater => "The answer to a glider gun: it swallows every glider on a lane.",
            Self::Raise => "Adds coast, which in time grows more food.",
            Self::Sink => "Removes coast, to reopen a harbour.",
        }
    }

    /// The same in a game, which may be a puzzle.
    pub fn side_effect_in(self, world: &World) -> &'static str {
        self.side_effect(if self.is_brush() && world.is_puzzle() { Ruleset::Peoples } else { world.ruleset() })
    }

    pub fn side_effect(self, game: Ruleset) -> &'static str {
        let shapes = game == Ruleset::Peoples;
        match self {
            Self::Earthquake if shapes => "The beams scar the soil, and cut roads for a while.",
            Self::Raise | Self::Sink if shapes => "What is too thin dissolves.",
            Self::Earthquake => "The beams scar the soil.",
            Self::Tsunami => "The wave salts shores and hurts harbours.",
            Self::Volcano => "Aim beside a settlement: the crater would swallow it.",
            Self::Reef => "The hit uses it up.",
            Self::Eater => "It cannot stand close to a gun.",
            Self::Raise | Self::Sink => "It works only at the water's edge.",
        }
    }
}
