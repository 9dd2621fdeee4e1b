//! Commands: all that a player, a bot or a script can do to a world.

use terra_life::Rule;

use super::{Biome, Cell, Crisis, Custom, Heading, Power, StormKind, Tier};

/// The longest name or label, in characters.
pub const MAX_TEXT_CHARS: usize = 200;

/// The most cells that one river or range passes.
pub(crate) const MAX_PATH_CELLS: usize = 100_000;

/// Something to do to a world. Steward allows `Cast`, `Paint` and `Erase` at their usual size, `SetSettlers`, `Land`
/// and `Custom`.
///
/// A `radius` of `None` is the usual size, and 0 is one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Fires a power.
    Cast {
        /// Which.
        power: Power,
        /// Where.
        at: Cell,
        /// Its size; for an earthquake, the beams' length. Reefs and eaters have one size.
        radius: Option<u32>,
    },
    /// Raises a disc of land.
    Paint {
        /// Its centre.
        at: Cell,
        /// Its size.
        radius: Option<u32>,
    },
    /// Sinks a disc of land, except under settlements.
    Erase {
        /// Its centre.
        at: Cell,
        /// Its size.
        radius: Option<u32>,
    },
    /// Turns a connected region of sea to land, or of land to sea.
    Fill {
        /// A cell of the region.
        at: Cell,
    },
    /// Sets the natural fertility of a disc.
    Fertilise {
        /// Its centre.
        at: Cell,
        /// Its size.
        radius: Option<u32>,
        /// From 0 to 255.
        fertility: u8,
    },
    /// Founds a hamlet on any land cell.
    Found {
        /// Where.
        at: Cell,
    },
    /// Renames a settlement or a ruin.
    Rename {
        /// Its cell.
        at: Cell,
        /// Its new name.
        name: String,
    },
    /// Removes the settlement, ruin and label on a cell, without a trace.
    Remove {
        /// The cell.
        at: Cell,
    },
    /// Places a label, or rewrites the one that is there.
    Label {
        /// Where.
        at: Cell,
        /// What it says.
        text: String,
    },
    /// Starts drought or famine on a disc, or plague in the settlements in it.
    Afflict {
        /// Which.
        crisis: Crisis,
        /// Its centre.
        at: Cell,
        /// Its size. Plague's usual size is one cell.
        radius: Option<u32>,
    },
    /// Opens a storm at once.
    Storm {
        /// The rule inside it.
        rule: Rule,
        /// Its centre.
        at: Cell,
        /// Its size.
        radius: Option<u32>,
    },
    /// Launches a glider in open sea.
    Glider {
        /// Its middle.
        at: Cell,
        /// Where it goes.
        heading: Heading,
        /// What it brings.
        storm: StormKind,
    },
    /// Raises a glider gun in open sea.
    Gun {
        /// Where its gliders appear.
        at: Cell,
        /// Where they go.
        heading: Heading,
        /// What they bring.
        storm: StormKind,
    },
    /// Puts a disc under a rule of its own for good.
    Law {
        /// The rule, or `None` to give the disc back to the terrain rule.
        rule: Option<Rule>,
        /// Its centre.
        at: Cell,
        /// Its size.
        radius: Option<u32>,
    },
    /// Runs or pauses the terrain rule and the laws.
    SetErosion(bool),
    /// Runs one terrain step now.
    Erode,
    /// Changes the terrain rule.
    SetTerrainRule(Rule),
    /// Lets people found settlements unasked, or stops them.
    SetSettlers(bool),
    /// Removes the label on a cell, and nothing else.
    RemoveLabel {
        /// The cell.
        at: Cell,
    },
    /// Removes the settlement or ruin on a cell, and leaves a label there.
    RemoveSettlement {
        /// The cell.
        at: Cell,
    },
    /// Forgets the heights, cover and rivers, and finds them afresh from the land as it is now.
    Survey,
    /// Picks one of the sites that settlers offer.
    Land {
        /// The site, or a cell within two of it.
        at: Cell,
    },
    /// Picks a people's custom: in a game one of its choices, and in Sandbox any.
    Custom {
        /// The people's name.
        people: String,
        /// Which.
        custom: Custom,
    },
    /// Lets lands, links and peoples grow in a Sandbox, or forgets them.
    SetPeoples(bool),
    /// Heaps up the ground of a disc, most at its middle. The sea stays sea.
    Raise {
        /// Its centre.
        at: Cell,
        /// Its size.
        radius: Option<u32>,
        /// How much at the middle, as a percentage of the full height.
        amount: u8,
    },
    /// Hollows out the ground of a disc, most at its middle. It stays land, though a lake may fill it.
    Lower {
        /// Its centre.
        at: Cell,
        /// Its size.
        radius: Option<u32>,
        /// How much at the middle, as a percentage of the full height.
        amount: u8,
    },
    /// Evens out the ground of a disc.
    Smooth {
        /// Its centre.
        at: Cell,
        /// Its size.
        radius: Option<u32>,
    },
    /// Draws a range of mountains, with streams on its flanks.
    Range {
        /// Where its crest begins.
        at: Cell,
        /// The cells through which the crest goes on, in straight lines.
        through: Vec<Cell>,
        /// How far it spreads to each side.
        radius: Option<u32>,
        /// The height of its peaks, as a percentage of the full height.
        amount: u8,
    },
    /// Gives the land of a disc a biome, whatever its height and climate. Hills, mountains and snow also raise it.
    Plant {
        /// Its centre.
        at: Cell,
        /// Its size.
        radius: Option<u32>,
        /// Which.
        biome: Biome,
    },
    /// Starts a river, which finds its own way down.
    Spring {
        /// Its source.
        at: Cell,
    },
    /// Draws a river, and cuts its bed through whatever is in the way. From its end it finds its own way down.
    River {
        /// One of its ends.
        at: Cell,
        /// The cells through which it goes on, in straight lines.
        through: Vec<Cell>,
    },
    /// Dries up each river that crosses a disc, with its tributaries.
    DryUp {
        /// Its centre.
        at: Cell,
        /// Its size.
        radius: Option<u32>,
    },
    /// Moves a settlement or a ruin, as it is.
    Move {
        /// Its cell.
        at: Cell,
        /// Where it goes.
        to: Cell,
    },
    /// Makes a settlement larger or smaller.
    SetTier {
        /// Its cell.
        at: Cell,
        /// Its new size.
        tier: Tier,
    },
    /// Draws a road between the settlements nearest to its two ends, or a ferry if most of it is water. It stays as drawn.
    Road {
        /// One of its ends.
        at: Cell,
        /// The cells through which it goes on, in straight lines.
        through: Vec<Cell>,
    },
    /// Removes the nearest road or ferry for good.
    RemoveRoad {
        /// A cell on it, or near it.
        at: Cell,
    },
    /// Gives the land of a disc, and the settlements in it, to a people for good.
    Claim {
        /// Its centre.
        at: Cell,
        /// Its size.
        radius: Option<u32>,
        /// The people's name, or `None` for nobody.
        people: Option<String>,
    },
    /// Makes a settlement the first of a new people.
    FormPeople {
        /// Its cell.
        at: Cell,
    },
    /// Names the rivers, ranges, forests, lakes and seas that have no name yet.
    NameLandmarks,
    /// Renames a people, a landmark such as a river, or a disaster.
    ChangeName {
        /// Its name now.
        name: String,
        /// Its new name.
        to: String,
    },
    /// Takes a landmark's name off the map.
    RemoveName {
        /// The name.
        name: String,
    },
}

impl Command {
    /// Fires a power at its usual size.
    pub fn cast(power: Power, at: Cell) -> Self {
        Self::Cast { power, at, radius: None }
    }

    /// The corners of a line that it draws or moves along, from its first; none for any other command.
    pub(crate) fn corners(&self) -> Vec<Cell> {
        match self {
            Self::Range { at, through, .. } | Self::River { at, through } | Self::Road { at, through } => {
                [&[*at], &through[..]].concat()
            }
            Self::Move { at, to } => vec![*at, *to],
            _ => Vec::new(),
        }
    }

    /// Where it is aimed, if anywhere.
    pub fn target(&self) -> Option<Cell> {
        match *self {
            Self::Cast { at, .. }
            | Self::Paint { at, .. }
            | Self::Erase { at, .. }
            | Self::Fill { at }
            | Self::Fertilise { at, .. }
            | Self::Found { at }
            | Self::Rename { at, .. }
            | Self::Remove { at }
            | Self::RemoveLabel { at }
            | Self::RemoveSettlement { at }
            | Self::Label { at, .. }
            | Self::Afflict { at, .. }
            | Self::Storm { at, .. }
            | Self::Glider { at, .. }
            | Self::Gun { at, .. }
            | Self::Land { at }
            | Self::Raise { at, .. }
            | Self::Lower { at, .. }
            | Self::Smooth { at, .. }
            | Self::Range { at, .. }
            | Self::Plant { at, .. }
            | Self::Spring { at }
            | Self::River { at, .. }
            | Self::DryUp { at, .. }
            | Self::Move { at, .. }
            | Self::SetTier { at, .. }
            | Self::Road { at, .. }
            | Self::RemoveRoad { at }
            | Self::Claim { at, .. }
            | Self::FormPeople { at }
            | Self::Law { at, .. } => Some(at),
            Self::Custom { .. }
            | Self::NameLandmarks
            | Self::ChangeName { .. }
            | Self::RemoveName { .. }
            | Self::SetPeoples(_)
            | Self::SetErosion(_)
            | Self::Erode
            | Self::SetTerrainRule(_)
            | Self::SetSettlers(_)
            | Self::Survey => None,
        }
    }
}

/// Why a command was refused. Each reads as a short sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has been won or lost.
    #[error("the game is over")]
    GameOver,
    /// The target is not on the map.
    #[error("that is off the map")]
    OffMap,
    /// Steward does not allow this command, or a size of one's own.
    #[error("only Sandbox allows that command or a radius")]
    SandboxOnly,
    /// The pool holds too little.
    #[error("not enough energy: it costs {cost} and you have {energy}")]
    TooDear {
        /// What the command costs.
        cost: u32,
        /// What the pool holds.
        energy: u32,
    },
    /// Steward's brush works only where land meets sea.
    #[error("the brush only works on the coast")]
    NotCoast,
    /// A reef, glider or gun would touch land or the edge.
    #[error("that needs open sea")]
    NeedsOpenSea,
    /// A reef, glider or gun would touch something that lives in the sea.
    #[error("something in the sea is in the way")]
    SeaIsBusy,
    /// Nothing can be cast close to a gun.
    #[error("too close to a glider gun")]
    NearGun,
    /// There is no land here that the command could act on.
    #[error("that needs land, and a crisis needs land that has no other")]
    NeedsLand,
    /// A settlement already stands here.
    #[error("a settlement already stands there")]
    Occupied,
    /// There is no settlement, ruin or label to act on.
    #[error("there is no settlement there")]
    NothingThere,
    /// The settlement is immune or already sick.
    #[error("that settlement is immune or already sick")]
    Immune,
    /// A name or label is blank, too long or holds a control character.
    #[error("a name or label is one line of 1 to {MAX_TEXT_CHARS} characters")]
    BadText,
    /// The world holds as many of these as it can.
    #[error("a world holds at most {limit} {what}")]
    TooMany {
        /// Of what.
        what: &'static str,
        /// How many it can hold.
        limit: usize,
    },
    /// The level does not give the player this power.
    #[error("this level does not allow that power")]
    NotInLevel,
    /// No settlers are offering this site.
    #[error("no settlers are offering a site there")]
    NotOffered,
    /// No people has this name.
    #[error("no people has that name")]
    NoSuchPeople,
    /// The people has picked its custom, or this is not among its choices.
    #[error("that custom is not among the people's choices")]
    NotAChoice,
    /// In Peoples the brush works inland too, but it must have something to change.
    #[error("the brush would change nothing there")]
    NoChange,
    /// A river or a spring would lie wholly in water.
    #[error("that needs dry land")]
    NeedsDryLand,
    /// There is no river to dry up.
    #[error("there is no river there")]
    NoRiver,
    /// Roads and borders belong to the rules of Peoples.
    #[error("that needs Peoples to be switched on")]
    NeedsPeoples,
    /// A road must join two settlements.
    #[error("a road runs from one settlement to another")]
    NeedsTwoEnds,
    /// There is no road or ferry to remove.
    #[error("there is no road or ferry there")]
    NoRoad,
    /// No people, landmark or disaster has this name.
    #[error("nothing has that name")]
    NoSuchName,
    /// Another people, landmark or disaster has this name.
    #[error("that name is taken")]
    NameTaken,
    /// A puzzle's hand holds no more of this power.
    #[error("you have placed all that you have of that")]
    NoneLeft,
    /// A puzzle's powers are placed before its first tick.
    #[error("the puzzle has run; go back to its start to place more")]
    PuzzleHasRun,
}
