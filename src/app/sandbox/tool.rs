//! The tools, their settings, and the commands that they give.

use eframe::egui::{Color32, Context, Key};
use serde::{Deserialize, Serialize};
use terra_life::Rule;
use terra_world::{Biome, Cell, Command, Crisis, Heading, NationId, Power, StormKind, World};

use crate::app::icons::Icon;
use crate::app::keys::Action;
use crate::app::{hand, theme};

/// A disc of radius 3 is the smallest that the terrain rule keeps; one more keeps a stroke's shape too.
const LEAST_USUAL_BRUSH: u32 = 4;
/// On a large map, the usual brush has this many radii to the longer side.
const BRUSHES_A_SIDE: u32 = 64;
const LARGEST_BRUSH: u32 = 128;
const USUAL_CRISIS_RADIUS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    Move,
    Paint,
    Erase,
    Fill,
    Height,
    Plant,
    River,
    Soil,
    Settle,
    Road,
    Border,
    Label,
    Earthquake,
    Tsunami,
    Volcano,
    SeaLife,
    Crisis,
    Storm,
    Law,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SeaLife {
    Glider,
    Gun,
    Reef,
    Eater,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sculpting {
    Raise,
    Lower,
    Smooth,
    Range,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Watering {
    Draw,
    Spring,
    DryUp,
}

/// How the pointer works a tool.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grip {
    Click,
    /// It acts all along a drag.
    Brush,
    /// It acts on the whole of a drag, at its end.
    Line,
}

/// How a tool is shown. Its name is its action's label.
pub struct Card {
    pub tool: Tool,
    pub action: Action,
    pub icon: Icon,
    pub tint: Color32,
    pub hint: &'static str,
}

const fn card(tool: Tool, action: Action, icon: Icon, tint: Color32, hint: &'static str) -> Card {
    Card { tool, action, icon, tint, hint }
}

/// In the order of [`Tool`].
#[rustfmt::skip]
pub const CARDS: [Card; 19] = [
    card(Tool::Move, Action::new("sandbox.move", "Move", Key::V), Icon::Move, theme::TEXT,
        "Drag to move the view. The right button does that with any tool."),
    card(Tool::Paint, Action::new("sandbox.paint", "Paint", Key::B), Icon::Brush, theme::TEXT,
        "Drag to raise land."),
    card(Tool::Erase, Action::new("sandbox.erase", "Erase", Key::X), Icon::Eraser, theme::TEXT,
        "Drag to sink land."),
    card(Tool::Fill, Action::new("sandbox.fill", "Fill", Key::G), Icon::Fill, theme::TEXT,
        "Click a lake to fill it, or an island to sink it."),
    card(Tool::Height, Action::new("sandbox.height", "Height", Key::H), Icon::Mountain, theme::GOOD,
        "Drag, or hold still."),
    card(Tool::Plant, Action::new("sandbox.plant", "Plant", Key::P), Icon::Trees, theme::GOOD,
        "Drag over land. What you plant holds in any climate."),
    card(Tool::River, Action::new("sandbox.river", "River", Key::N), Icon::River, theme::GOOD,
        "Drag along its course. It cuts its bed, and finds its own way on."),
    card(Tool::Soil, Action::new("sandbox.soil", "Soil", Key::F), Icon::Sprout, theme::GOOD,
        "People need soil over 25%."),
    card(Tool::Settle, Action::new("sandbox.settle", "Settle", Key::T), Icon::Village, theme::GOLD,
        "Click land to found a hamlet, or a settlement or a ruin to change it."),
    card(Tool::Road, Action::new("sandbox.road", "Road", Key::O), Icon::Road, theme::GOLD,
        "Drag from one settlement to another. Over water it is a ferry."),
    card(Tool::Border, Action::new("sandbox.border", "Border", Key::U), Icon::Banner, theme::GOLD,
        "Drag to give land, and the settlements on it."),
    card(Tool::Label, Action::new("sandbox.label", "Label", Key::L), Icon::Label, theme::GOLD,
        "Click to name a sea or a region. Click a name to change or remove it."),
    card(Tool::Earthquake, Action::new("sandbox.earthquake", "Earthquake", Key::Num1), Icon::Earthquake, theme::PLAGUE,
        "Cures plague, and cracks the land."),
    card(Tool::Tsunami, Action::new("sandbox.tsunami", "Tsunami", Key::Num2), Icon::Tsunami, theme::AQUA,
        "Ends drought, and washes the shore away."),
    card(Tool::Volcano, Action::new("sandbox.volcano", "Volcano", Key::Num3), Icon::Volcano, theme::BAD,
        "Ends famine, and leaves rich soil round a crater."),
    card(Tool::SeaLife, Action::new("sandbox.sea_life", "Sea life", Key::Num4), Icon::Glider, theme::AQUA,
        "Gliders bring storms; reefs stop them."),
    card(Tool::Crisis, Action::new("sandbox.crisis", "Crisis", Key::Num5), Icon::Drought, theme::DROUGHT,
        "Plague needs a settlement."),
    card(Tool::Storm, Action::new("sandbox.storm", "Storm", Key::Num6), Icon::Storm, theme::STORM,
        "Rules the land for five seconds."),
    card(Tool::Law, Action::new("sandbox.law", "Law", Key::Num7), Icon::Law, theme::STORM,
        "Rules for good, with erosion on."),
];

impl Tool {
    pub fn card(self) -> &'static Card {
        &CARDS[self as usize]
    }

    /// Whether it has the size that all brushes share.
    fn is_brush(self) -> bool {
        matches!(self, Self::Paint | Self::Erase | Self::Plant | Self::Soil | Self::Border | Self::Law)
    }

    /// Whether nothing comes of it until time passes.
    pub fn needs_time(self) -> bool {
        matches!(
            self,
            Self::Earthquake | Self::Tsunami | Self::Volcano | Self::SeaLife | Self::Crisis | Self::Storm | Self::Law
        )
    }

    /// The radius at first and at most, for a tool that has one.
    fn sizes(self, world: &World) -> Option<(u32, u32)> {
        let side = world.bounds().width.max(world.bounds().height) as u32;
        let usual = match self {
            _ if self.is_brush() => return Some(((side / BRUSHES_A_SIDE).max(LEAST_USUAL_BRUSH), LARGEST_BRUSH)),
            Self::Height => return Some((2 * (side / BRUSHES_A_SIDE).max(LEAST_USUAL_BRUSH), LARGEST_BRUSH)),
            Self::Earthquake => world.rules().power_radius(Power::Earthquake) as u32,
            Self::Tsunami => world.rules().power_radius(Power::Tsunami) as u32,
            Self::Volcano => world.rules().power_radius(Power::Volcano) as u32,
            Self::Crisis => USUAL_CRISIS_RADIUS,
            Self::Storm => world.rules().storms.radius as u32,
            _ => return None,
        };
        Some((usual, side.max(usual)))
    }
}

/// The tool in hand, and how each is set.
pub struct Tools {
    pub tool: Tool,
    /// The compact layout's card with its settings has been put away.
    pub hides_settings: bool,
    /// What the user has chosen for each tool; the brushes share Paint's.
    radii: [Option<u32>; CARDS.len()],
    pub soil_percent: u8,
    pub sculpting: Sculpting,
    /// What one dab adds or takes away, and the height of a range's peaks, as percentages of the full height.
    pub lift_percent: u8,
    pub peak_percent: u8,
    pub biome: Biome,
    pub watering: Watering,
    pub sea_life: SeaLife,
    /// What gliders bring.
    pub storm: StormKind,
    pub crisis: Crisis,
    /// For storms and laws.
    pub rule: Rule,
    /// The Law brush gives land back to the terrain rule.
    pub repeals: bool,
    /// The Settle tool drags what stands to another place.
    pub moves: bool,
    pub removes_roads: bool,
    /// Whom the Border brush gives land to.
    pub people: Option<NationId>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            tool: Tool::Paint,
            hides_settings: false,
            radii: [None; CARDS.len()],
            soil_percent: 100,
            sculpting: Sculpting::Raise,
            lift_percent: 3,
            peak_percent: 90,
            biome: Biome::Forest,
            watering: Watering::Draw,
            sea_life: SeaLife::Glider,
            storm: StormKind::Flood,
            crisis: Crisis::Drought,
            rule: Rule::CONWAY,
            repeals: false,
            moves: false,
            removes_roads: false,
            people: Some(NationId(0)),
        }
    }
}

impl Tools {
    pub fn grip(&self) -> Grip {
        match self.tool {
            Tool::Height if self.sculpting == Sculpting::Range => Grip::Line,
            Tool::River if self.watering == Watering::Draw => Grip::Line,
            Tool::Settle if self.moves => Grip::Line,
            Tool::Road if !self.removes_roads => Grip::Line,
            tool if tool.is_brush() || tool == Tool::Height => Grip::Brush,
            _ => Grip::Click,
        }
    }

    pub fn hint(&self, ctx: &Context) -> String {
        let hint = match (self.tool, self.sculpting, self.watering) {
            (Tool::Move, ..) if hand::is_finger(ctx) => "Drag to move the view. Two fingers do that with any tool.",
            (Tool::Height, Sculpting::Lower, _) => "A hollow fills to a lake.",
            (Tool::Height, Sculpting::Range, _) => "Drag along its crest.",
            (Tool::River, _, Watering::Spring) => "Click land, and a river runs down from there.",
            (Tool::River, _, Watering::DryUp) => "Click a river to remove it and its tributaries.",
            (Tool::Settle, ..) if self.moves => "Drag a settlement or a ruin to another place.",
            (Tool::Road, ..) if self.removes_roads => "Click a road or a ferry.",
            (tool, ..) => tool.card().hint,
        };
        hand::words(ctx, hint)
    }

    /// What a tool that takes a [line](Grip::Line) does along these cells.
    pub fn command_along(&self, world: &World, cells: &[Cell]) -> Option<Command> {
        let (&at, through) = cells.split_first()?;
        let (through, radius) = (through.to_vec(), self.radius(world).map(|(radius, _)| radius));
        Some(match self.tool {
            Tool::Height => Command::Range { at, through, radius, amount: self.peak_percent },
            Tool::Settle => Command::Move { at, to: *through.last()? },
            Tool::Road => Command::Road { at, through },
            _ if through.is_empty() => Command::Spring { at },
            _ => Command::River { at, through },
        })
    }

    /// The radius of the tool in hand and the largest that it can have.
    pub fn radius(&self, world: &World) -> Option<(u32, u32)> {
        let (usual, largest) = self.tool.sizes(world)?;
        Some((self.radii[self.slot()].unwrap_or(usual).min(largest), largest))
    }

    pub fn set_radius(&mut self, radius: u32) {
        self.radii[self.slot()] = Some(radius);
    }

    fn slot(&self) -> usize {
        (if self.tool.is_brush() { Tool::Paint } else { self.tool }) as usize
    }

    /// What the tool in hand does at a cell, if it needs no more from the user.
    pub fn command(&self, world: &World, at: Cell) -> Option<Command> {
        let radius = self.radius(world).map(|(radius, _)| radius);
        Some(match self.tool {
            Tool::Move | Tool::Label => return None,
            Tool::Paint => Command::Paint { at, radius },
            Tool::Erase => Command::Erase { at, radius },
            Tool::Fill => Command::Fill { at },
            Tool::Height => match self.sculpting {
                Sculpting::Raise => Command::Raise { at, radius, amount: self.lift_percent },
                Sculpting::Lower => Command::Lower { at, radius, amount: self.lift_percent },
                Sculpting::Smooth => Command::Smooth { at, radius },
                Sculpting::Range => return None,
            },
            Tool::Plant => Command::Plant { at, radius, biome: self.biome },
            Tool::River if self.watering == Watering::DryUp => Command::DryUp { at, radius },
            Tool::River => Command::Spring { at },
            Tool::Soil => {
                Command::Fertilise { at, radius, fertility: (u32::from(self.soil_percent) * 255 / 100) as u8 }
            }
            Tool::Settle => Command::Found { at },
            Tool::Road => Command::RemoveRoad { at },
            Tool::Border => {
                let people = self.people.and_then(|id| world.nation(id)).map(|nation| nation.name.to_string());
                Command::Claim { at, radius, people }
            }
            Tool::Earthquake => Command::Cast { power: Power::Earthquake, at, radius },
            Tool::Tsunami => Command::Cast { power: Power::Tsunami, at, radius },
            Tool::Volcano => Command::Cast { power: Power::Volcano, at, radius },
            Tool::SeaLife => self.sea_command(world, at),
            Tool::Crisis => Command::Afflict { crisis: self.crisis, at, radius },
            Tool::Storm => Command::Storm { rule: self.rule, at, radius },
            Tool::Law => Command::Law { rule: Some(self.rule).filter(|_| !self.repeals), at, radius },
        })
    }

    /// Gliders head for the middle of the map.
    fn sea_command(&self, world: &World, at: Cell) -> Command {
        let middle = world.bounds().centre();
        let heading = match (at.x <= middle.x, at.y <= middle.y) {
            (true, true) => Heading::SouthEast,
            (false, true) => Heading::SouthWest,
            (true, false) => Heading::NorthEast,
            (false, false) => Heading::NorthWest,
        };
        match self.sea_life {
            SeaLife::Glider => Command::Glider { at, heading, storm: self.storm },
            SeaLife::Gun => Command::Gun { at, heading, storm: self.storm },
            SeaLife::Reef => world.snap(Command::cast(Power::Reef, at)),
            SeaLife::Eater => world.snap(Command::cast(Power::Eater, at)),
        }
    }
}
