//! A command in named fields: the one form in which scripts, levels and saves hold it.

use serde::{Deserialize, Serialize};
use terra_life::Rule;

use super::{Cell, Command, Crisis, Heading, Power, StormKind, Tier, Time, naming};

/// Beside the names of the powers and the crises.
const OTHER_VERBS: &str = "paint, erase, fill, fertilise, found, rename, remove, remove-settlement, remove-label, \
                           label, storm, glider, gun, law, erosion, erode, terrain-rule, settlers, survey, \
                           land, custom, peoples, raise, lower, smooth, range, plant, spring, river, dry-up, \
                           move, tier, road, remove-road, claim, form-people, name-landmarks, change-name, \
                           remove-name";
/// Percentages of the full height.
const USUAL_LIFT: u8 = 10;
const USUAL_PEAKS: u8 = 90;

/// A command as it is written, such as `{"tick":0,"do":"tsunami","x":40,"y":30}`.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    /// When it is played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tick: Option<Time>,
    #[serde(rename = "do")]
    pub(crate) verb: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) x: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) y: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) radius: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) rule: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) fertility: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) heading: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) storm: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) on: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) people: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) custom: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) amount: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) biome: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) through: Vec<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) tier: Option<String>,
}

impl Command {
    /// Its name in a script or a level.
    pub(crate) fn verb(&self) -> &'static str {
        match self {
            Self::Cast { power, .. } => power.name(),
            Self::Afflict { crisis, .. } => crisis.name(),
            Self::Paint { .. } => "paint",
            Self::Erase { .. } => "erase",
            Self::Fill { .. } => "fill",
            Self::Fertilise { .. } => "fertilise",
            Self::Found { .. } => "found",
            Self::Rename { .. } => "rename",
            Self::Remove { .. } => "remove",
            Self::RemoveSettlement { .. } => "remove-settlement",
            Self::RemoveLabel { .. } => "remove-label",
            Self::Label { .. } => "label",
            Self::Storm { .. } => "storm",
            Self::Glider { .. } => "glider",
            Self::Gun { .. } => "gun",
            Self::Law { .. } => "law",
            Self::SetErosion(_) => "erosion",
            Self::Erode => "erode",
            Self::SetTerrainRule(_) => "terrain-rule",
            Self::SetSettlers(_) => "settlers",
            Self::Survey => "survey",
            Self::Land { .. } => "land",
            Self::Custom { .. } => "custom",
            Self::SetPeoples(_) => "peoples",
            Self::Raise { .. } => "raise",
            Self::Lower { .. } => "lower",
            Self::Smooth { .. } => "smooth",
            Self::Range { .. } => "range",
            Self::Plant { .. } => "plant",
            Self::Spring { .. } => "spring",
            Self::River { .. } => "river",
            Self::DryUp { .. } => "dry-up",
            Self::Move { .. } => "move",
            Self::SetTier { .. } => "tier",
            Self::Road { .. } => "road",
            Self::RemoveRoad { .. } => "remove-road",
            Self::Claim { .. } => "claim",
            Self::FormPeople { .. } => "form-people",
            Self::NameLandmarks => "name-landmarks",
            Self::ChangeName { .. } => "change-name",
            Self::RemoveName { .. } => "remove-name",
        }
    }
}

impl Line {
    /// The line that reads back as this command.
    pub fn new(tick: u64, command: &Command) -> Self {
        let at = command.target();
        let line = Self {
            tick: Some(Time(tick)),
            verb: command.verb().into(),
            x: at.map(|at| at.x),
            y: at.map(|at| at.y),
            through: command.corners().iter().skip(1).map(|cell| [cell.x, cell.y]).collect(),
            ..Self::default()
        };
        match *command {
            Command::Cast { radius, .. }
            | Command::Afflict { radius, .. }
            | Command::Paint { radius, .. }
            | Command::Erase { radius, .. }
            | Command::Smooth { radius, .. }
            | Command::DryUp { radius, .. } => Self { radius, ..line },
            Command::Raise { radius, amount, .. }
            | Command::Lower { radius, amount, .. }
            | Command::Range { radius, amount, .. } => Self { radius, amount: Some(amount), ..line },
            Command::Plant { radius, biome, .. } => Self { radius, biome: Some(biome.name().into()), ..line },
            Command::Fertilise { radius, fertility, .. } => Self { radius, fertility: Some(fertility), ..line },
            Command::Rename { name: ref text, .. } | Command::Label { ref text, .. } => {
                Self { text: Some(text.clone()), ..line }
            }
            Command::Storm { rule, radius, .. } => Self { radius, rule: Some(rule.to_string()), ..line },
            Command::Law { rule, radius, .. } => Self { radius, rule: rule.map(|rule| rule.to_string()), ..line },
            Command::SetTerrainRule(rule) => Self { rule: Some(rule.to_string()), ..line },
            Command::Glider { heading, storm, .. } | Command::Gun { heading, storm, .. } => {
                Self { heading: Some(heading.name().into()), storm: Some(storm.name().into()), ..line }
            }
            Command::SetErosion(on) | Command::SetSettlers(on) | Command::SetPeoples(on) => {
                Self { on: Some(on), ..line }
            }
            Command::Custom { ref people, custom } => {
                Self { people: Some(people.clone()), custom: Some(custom.name().into()), ..line }
            }
            Command::SetTier { tier, .. } => Self { tier: Some(tier.name().into()), ..line },
            Command::Claim { radius, ref people, .. } => Self { radius, people: people.clone(), ..line },
            Command::ChangeName { ref name, ref to } => {
                Self { name: Some(name.clone()), text: Some(to.clone()), ..line }
            }
            Command::RemoveName { ref name } => Self { name: Some(name.clone()), ..line },
            Command::Fill { .. }
            | Command::Move { .. }
            | Command::Road { .. }
            | Command::RemoveRoad { .. }
            | Command::FormPeople { .. }
            | Command::NameLandmarks
            | Command::Found { .. }
            | Command::Remove { .. }
            | Command::RemoveSettlement { .. }
            | Command::RemoveLabel { .. }
            | Command::Land { .. }
            | Command::Spring { .. }
            | Command::River { .. }
            | Command::Erode
            | Command::Survey => line,
        }
    }

    /// The command that it stands for, or what is wrong with it.
    pub fn command(&self) -> Result<Command, String> {
        let verb = self.verb.trim().to_lowercase();
        let radius = self.radius;
        if let Ok(power) = naming::find(&verb, Power::ALL, Power::name) {
            return Ok(Command::Cast { power, at: self.at()?, radius });
        }
        if let Ok(crisis) = naming::find(&verb, Crisis::ALL, Crisis::name) {
            return Ok(Command::Afflict { crisis, at: self.at()?, radius });
        }
        Ok(match verb.as_str() {
            "paint" => Command::Paint { at: self.at()?, radius },
            "erase" => Command::Erase { at: self.at()?, radius },
            "fill" => Command::Fill { at: self.at()? },
            "fertilise" => {
                let fertility = self.needs(self.fertility, "a \"fertility\", from 0 to 255")?;
                Command::Fertilise { at: self.at()?, radius, fertility }
            }
            "found" => Command::Found { at: self.at()? },
            "rename" => Command::Rename { at: self.at()?, name: self.text()? },
            "remove" => Command::Remove { at: self.at()? },
            "remove-settlement" => Command::RemoveSettlement { at: self.at()? },
            "remove-label" => Command::RemoveLabel { at: self.at()? },
            "label" => Command::Label { at: self.at()?, text: self.text()? },
            "storm" => Command::Storm { at: self.at()?, rule: self.rule()?, radius },
            "glider" => Command::Glider { at: self.at()?, heading: self.heading()?, storm: self.storm()? },
            "gun" => Command::Gun { at: self.at()?, heading: self.heading()?, storm: self.storm()? },
            "law" if self.rule.is_none() => Command::Law { at: self.at()?, rule: None, radius },
            "law" => Command::Law { at: self.at()?, rule: Some(self.rule()?), radius },
            "erosion" => Command::SetErosion(self.on()?),
            "erode" => Command::Erode,
            "terrain-rule" => Command::SetTerrainRule(self.rule()?),
            "settlers" => Command::SetSettlers(self.on()?),
            "survey" => Command::Survey,
            "land" => Command::Land { at: self.at()? },
            "custom" => Command::Custom {
                people: self.needs(self.people.clone(), "a \"people\", by its name")?,
                custom: self.needs(self.custom.as_deref(), "a \"custom\", such as \"wardens\"")?.parse()?,
            },
            "peoples" => Command::SetPeoples(self.on()?),
            "raise" => Command::Raise { at: self.at()?, radius, amount: self.amount(USUAL_LIFT)? },
            "lower" => Command::Lower { at: self.at()?, radius, amount: self.amount(USUAL_LIFT)? },
            "smooth" => Command::Smooth { at: self.at()?, radius },
            "range" => {
                Command::Range { at: self.at()?, through: self.through(), radius, amount: self.amount(USUAL_PEAKS)? }
            }
            "plant" => {
                let biome = self.needs(self.biome.as_deref(), "a \"biome\", such as \"forest\"")?.parse()?;
                Command::Plant { at: self.at()?, radius, biome }
            }
            "spring" => Command::Spring { at: self.at()? },
            "river" => Command::River { through: self.some_way()?, at: self.at()? },
            "dry-up" => Command::DryUp { at: self.at()?, radius },
            "move" => match self.through()[..] {
                [to] => Command::Move { at: self.at()?, to },
                _ => return Err("move needs \"through\" with the one cell that it goes to, such as [[40,30]]".into()),
            },
            "tier" => {
                let tier = self.needs(self.tier.as_deref(), "a \"tier\", such as \"town\"")?;
                Command::SetTier { at: self.at()?, tier: naming::find(tier, &Tier::ALL, Tier::name)? }
            }
            "road" => Command::Road { through: self.some_way()?, at: self.at()? },
            "remove-road" => Command::RemoveRoad { at: self.at()? },
            "claim" => Command::Claim { at: self.at()?, radius, people: self.people.clone() },
            "form-people" => Command::FormPeople { at: self.at()? },
            "name-landmarks" => Command::NameLandmarks,
            "change-name" => Command::ChangeName { name: self.name()?, to: self.text()? },
            "remove-name" => Command::RemoveName { name: self.name()? },
            _ => {
                let powers = Power::ALL.iter().map(|power| power.name());
                let known: Vec<_> = powers.chain(Crisis::ALL.iter().map(|crisis| crisis.name())).collect();
                let known = known.join(", ");
                return Err(format!("there is no command {:?}; \"do\" is one of {known}, {OTHER_VERBS}", self.verb));
            }
        })
    }

    fn needs<T>(&self, field: Option<T>, what: &str) -> Result<T, String> {
        field.ok_or_else(|| format!("{} needs {what}", self.verb.trim().to_lowercase()))
    }

    fn at(&self) -> Result<Cell, String> {
        Ok(Cell::new(self.x.ok_or("missing field `x`")?, self.y.ok_or("missing field `y`")?))
    }

    fn amount(&self, usual: u8) -> Result<u8, String> {
        let amount = self.amount.unwrap_or(usual);
        self.needs(Some(amount).filter(|&amount| amount <= 100), "an \"amount\" from 0 to 100")
    }

    fn through(&self) -> Vec<Cell> {
        self.through.iter().map(|&[x, y]| Cell::new(x, y)).collect()
    }

    fn some_way(&self) -> Result<Vec<Cell>, String> {
        self.needs(self.through.first(), "\"through\", the cells that it passes, such as [[40,30],[52,41]]")?;
        Ok(self.through())
    }

    fn name(&self) -> Result<String, String> {
        self.needs(self.name.clone(), "a \"name\"")
    }

    fn text(&self) -> Result<String, String> {
        self.needs(self.text.clone(), "a \"text\"")
    }

    fn on(&self) -> Result<bool, String> {
        self.needs(self.on, "\"on\", which is true or false")
    }

    fn rule(&self) -> Result<Rule, String> {
        let text = self.needs(self.rule.as_deref(), "a \"rule\", such as \"B3/S23\"")?;
        text.parse::<Rule>().map_err(|error| error.to_string())
    }

    fn heading(&self) -> Result<Heading, String> {
        let text = self.needs(self.heading.as_deref(), "a \"heading\", such as \"south-east\"")?;
        naming::find(text, &Heading::ALL, Heading::name)
    }

    fn storm(&self) -> Result<StormKind, String> {
        let text = self.needs(self.storm.as_deref(), "a \"storm\", such as \"flood\"")?;
        naming::find(text, StormKind::ALL, StormKind::name)
    }
}
