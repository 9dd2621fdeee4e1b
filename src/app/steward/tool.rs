//! What the player can hold: a power or the brush.

use eframe::egui::Color32;
use terra_world::{Cell, Command, Power, Ruleset, Tool, World};

use super::actions;
use crate::app::icons::Icon;
use crate::app::keys::Action;
use crate::app::scene::emblem;
use crate::app::theme;

/// The tool that casts a power.
pub fn casting(power: Power) -> Option<Tool> {
    Tool::of(&Command::cast(power, Cell::default()))
}

/// How the window shows and handles a tool.
pub trait ToolDetails: Copy {
    fn power(self) -> Option<Power>;
    /// Whether it dabs as it is dragged, and stays in hand. In Peoples a dab is as dear as a power, and is cast like one.
    fn is_dragged(self, world: &World) -> bool;
    fn is_brush(self) -> bool;
    fn cost(self, world: &World) -> u32;
    /// Whether the game's level gives it to the player.
    fn is_in(self, world: &World) -> bool;
    /// How many a puzzle's hand still holds.
    fn left_in(self, world: &World) -> Option<u32>;
    fn action(self) -> Action;
    /// What the toolbar calls it.
    fn title(self) -> &'static str;
    fn icon(self) -> Icon;
    /// A power wears the colour of what it answers.
    fn colour(self) -> Color32;
    fn purpose(self, world: &World) -> &'static str;
    fn side_effect(self, game: Ruleset) -> &'static str;
    /// The same in a game, which may be a puzzle.
    fn side_effect_in(self, world: &World) -> &'static str;
}

impl ToolDetails for Tool {
    fn power(self) -> Option<Power> {
        match self {
            Self::Earthquake => Some(Power::Earthquake),
            Self::Tsunami => Some(Power::Tsunami),
            Self::Volcano => Some(Power::Volcano),
            Self::Reef => Some(Power::Reef),
            Self::Eater => Some(Power::Eater),
            Self::Paint | Self::Erase => None,
        }
    }

    fn is_dragged(self, world: &World) -> bool {
        self.is_brush() && world.ruleset() == Ruleset::Classic && !world.is_puzzle()
    }

    fn is_brush(self) -> bool {
        self.power().is_none()
    }

    fn cost(self, world: &World) -> u32 {
        world.rules().cost(&self.at(Cell::default())).unwrap_or(0)
    }

    fn is_in(self, world: &World) -> bool {
        world.allows(&self.at(Cell::default()))
    }

    fn left_in(self, world: &World) -> Option<u32> {
        Some(world.hand().iter().find(|held| held.tool == self)?.left)
    }

    fn action(self) -> Action {
        match self {
            Self::Earthquake => actions::EARTHQUAKE,
            Self::Tsunami => actions::TSUNAMI,
            Self::Volcano => actions::VOLCANO,
            Self::Reef => actions::REEF,
            Self::Eater => actions::EATER,
            Self::Paint => actions::RAISE,
            Self::Erase => actions::SINK,
        }
    }

    fn title(self) -> &'static str {
        self.action().label
    }

    fn icon(self) -> Icon {
        match self {
            Self::Earthquake => Icon::Earthquake,
            Self::Tsunami => Icon::Tsunami,
            Self::Volcano => Icon::Volcano,
            Self::Reef => Icon::Reef,
            Self::Eater => Icon::Eater,
            Self::Paint => Icon::Raise,
            Self::Erase => Icon::Sink,
        }
    }

    fn colour(self) -> Color32 {
        self.power().map_or(theme::TEXT, |power| power.cures().map_or(theme::STORM, |crisis| emblem(crisis).1))
    }

    fn purpose(self, world: &World) -> &'static str {
        let shapes = world.ruleset() == Ruleset::Peoples;
        match self {
            Self::Paint if world.is_puzzle() => "Turns a patch of sea into land.",
            Self::Erase if world.is_puzzle() => "Turns a patch of land into sea.",
            Self::Earthquake if shapes => "Cures plague on its four beams, and breaks passes through mountains.",
            Self::Tsunami if shapes => {
                "Ends drought inside its ring, and flattens shore forest into fields, and vines at its middle."
            }
            Self::Volcano if shapes => "Ends famine under its lava. It leaves wine country and a lake, or an island.",
            Self::Paint if shapes => "Adds land: an islet, or a causeway for a road.",
            Self::Erase if shapes => "Digs a lake, which gives fish and new shore to settle.",
            Self::Earthquake => "Cures plague in every settlement on its four beams.",
            Self::Tsunami => "Ends drought inside its ring.",
            Self::Volcano => "Ends famine under its lava.",
            Self::Reef => "Stops one glider, if it lies on the glider's lane.",
            Self::Eater => "The answer to a glider gun: it swallows every glider on a lane.",
            Self::Paint => "Adds coast, which in time grows more food.",
            Self::Erase => "Removes coast, to reopen a harbour.",
        }
    }

    fn side_effect_in(self, world: &World) -> &'static str {
        self.side_effect(if self.is_brush() && world.is_puzzle() { Ruleset::Peoples } else { world.ruleset() })
    }

    fn side_effect(self, game: Ruleset) -> &'static str {
        let shapes = game == Ruleset::Peoples;
        match self {
            Self::Earthquake if shapes => "The beams scar the soil, and cut roads for a while.",
            Self::Paint | Self::Erase if shapes => "What is too thin dissolves.",
            Self::Earthquake => "The beams scar the soil.",
            Self::Tsunami => "The wave salts shores and hurts harbours.",
            Self::Volcano => "Aim beside a settlement: the crater would swallow it.",
            Self::Reef => "The hit uses it up.",
            Self::Eater => "It cannot stand close to a gun.",
            Self::Paint | Self::Erase => "It works only at the water's edge.",
        }
    }
}
