//! What happened: the one source for particles, toasts, sound and the chronicle.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Age, Cell, Closure, Crisis, Custom, Good, LinkKind, Loss, Power, Refusal, SettlementId, StormKind, Tier};

/// Something that happened.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// When.
    pub tick: u64,
    /// Where, if it has a place.
    pub at: Option<Cell>,
    /// What.
    pub kind: EventKind,
    /// The settlement that it happened to, if it happened to one.
    pub settlement: Option<SettlementId>,
    pub(crate) cause: Option<Cause>,
}

/// Why a settlement shrank or was abandoned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "`name` says what each is")]
pub enum Cause {
    Crisis(Crisis),
    Stranded,
    Landlocked,
    Hunger,
    Wave,
    Crater,
    Want,
    Quake,
}

impl Cause {
    /// One word, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Crisis(crisis) => crisis.name(),
            Self::Stranded => "flood",
            Self::Landlocked => "silting",
            Self::Hunger => "hunger",
            Self::Wave => "tsunami",
            Self::Crater => "volcano",
            Self::Want => "want",
            Self::Quake => "earthquake",
        }
    }
}

/// The kinds of [`Event`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// A hamlet was founded.
    Founded {
        /// Its name.
        name: Arc<str>,
    },
    /// A settlement climbed a tier.
    Grew {
        /// Its name.
        name: Arc<str>,
        /// Its new tier.
        tier: Tier,
    },
    /// A settlement lost a tier.
    Shrank {
        /// Its name.
        name: Arc<str>,
        /// Its new tier.
        tier: Tier,
    },
    /// A settlement is gone and left a ruin.
    Abandoned {
        /// Its name.
        name: Arc<str>,
        /// Its last tier.
        tier: Tier,
    },
    /// A crisis was announced.
    Omen {
        /// What is coming.
        crisis: Crisis,
    },
    /// A crisis started.
    Outbreak {
        /// Which.
        crisis: Crisis,
    },
    /// A crisis spread.
    Spread {
        /// Which.
        crisis: Crisis,
        /// The cells, or settlements, that it has just reached.
        cells: Vec<Cell>,
    },
    /// A power was fired. The brush is not a power, and sends no such event.
    Fired {
        /// Which.
        power: Power,
    },
    /// A settlement's plague was cured.
    Cured {
        /// Its name.
        name: Arc<str>,
    },
    /// A power has ended drought or famine on some land.
    Cleared {
        /// Which.
        crisis: Crisis,
        /// On how many cells.
        cells: u32,
    },
    /// A glider set sail.
    GliderSailed {
        /// What it brings.
        storm: StormKind,
    },
    /// A glider ran into something in the sea.
    GliderStopped,
    /// A storm was cast, with no glider to bring it.
    StormCast,
    /// A storm opened.
    StormOpened {
        /// What it does to the land.
        storm: StormKind,
    },
    /// A glider gun rose from the sea.
    GunRose {
        /// What its gliders bring.
        storm: StormKind,
    },
    /// A new age began.
    AgeBegan {
        /// Which.
        age: Age,
    },
    /// Too few cities are left, so the finale is off until enough stand again.
    FinaleBroken,
    /// A command was refused, and changed nothing.
    Refused {
        /// The reason.
        why: Refusal,
    },
    /// The game is won.
    Won,
    /// The game is lost.
    Lost {
        /// The reason.
        why: Loss,
    },
    /// Settlers have arrived, and wait for the player to pick a site.
    Offer {
        /// The sites.
        sites: Vec<Cell>,
    },
    /// A settlement has moved to new shore.
    Moved {
        /// Its name.
        name: Arc<str>,
        /// Where it stood.
        from: Cell,
    },
    /// The settlement that has just been founded is a ruin's survivors, under its name.
    Returned {
        /// Its name.
        name: Arc<str>,
    },
    /// A settlement has begun to make another good.
    GoodChanged {
        /// Its name.
        name: Arc<str>,
        /// What it makes now.
        good: Good,
    },
    /// A settlement has too few goods for its tier, and will lose it unless more come.
    Wanting {
        /// Its name.
        name: Arc<str>,
    },
    /// Two settlements have got a road or a ferry.
    Linked {
        /// The name of one end.
        from: Arc<str>,
        /// The name of the other.
        to: Arc<str>,
        /// Road or ferry.
        kind: LinkKind,
    },
    /// Two settlements have lost their road or ferry.
    Unlinked {
        /// The name of one end.
        from: Arc<str>,
        /// The name of the other.
        to: Arc<str>,
        /// Road or ferry.
        kind: LinkKind,
    },
    /// A link has stopped carrying goods.
    LinkClosed {
        /// The name of one end.
        from: Arc<str>,
        /// The name of the other.
        to: Arc<str>,
        /// The reason.
        why: Closure,
    },
    /// A link carries goods again.
    LinkOpened {
        /// The name of one end.
        from: Arc<str>,
        /// The name of the other.
        to: Arc<str>,
    },
    /// Healers have got over the plague by themselves.
    Recovered {
        /// Their settlement's name.
        name: Arc<str>,
    },
    /// An earthquake has broken a pass through mountains.
    PassBroken,
    /// A people has formed.
    PeopleFormed {
        /// Its name.
        name: Arc<str>,
        /// The people that it has split from, if any.
        parent: Option<Arc<str>>,
    },
    /// A people has lost its last settlements.
    PeopleEnded {
        /// Its name.
        name: Arc<str>,
    },
    /// A settlement has joined a people.
    Joined {
        /// Its name.
        name: Arc<str>,
        /// The people's name.
        people: Arc<str>,
        /// The people that it has left, if any.
        left: Option<Arc<str>>,
    },
    /// A settlement has drifted from its people, and belongs to none.
    Parted {
        /// Its name.
        name: Arc<str>,
        /// The people's name.
        people: Arc<str>,
    },
    /// A people waits for the player to pick its custom.
    CustomsOffered {
        /// The people's name.
        people: Arc<str>,
        /// What it can pick from.
        choices: Vec<Custom>,
    },
    /// A people has taken up a custom.
    CustomTaken {
        /// The people's name.
        people: Arc<str>,
        /// Which.
        custom: Custom,
    },
}
