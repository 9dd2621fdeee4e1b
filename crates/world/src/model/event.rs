//! What happened: the one source for particles, toasts, sound and the chronicle.

use std::sync::Arc;

use super::{Age, Cell, Crisis, Loss, Power, Refusal, SettlementId, StormKind, Tier};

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
    /// The settlement that was founded, grew, shrank, was abandoned or was cured.
    pub settlement: Option<SettlementId>,
    pub(crate) cause: Option<Cause>,
}

/// Why a settlement shrank or was abandoned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Crisis(Crisis),
    Stranded,
    Landlocked,
    Hunger,
    Wave,
    Crater,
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
}
