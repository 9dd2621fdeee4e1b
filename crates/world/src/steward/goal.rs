//! What wins a game or a star.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::{Cell, Crisis, Good, LinkKind, Tier, Time, Tool};

/// One condition of a win, or of a star. `docs/levels.md` says when each is met.
///
/// Settlements are known by their names. Where `name` may be left out, the goal is then about all of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
#[expect(missing_docs, reason = "`describe` says what each is")]
pub enum Goal {
    Siege {},
    Settlements {
        count: u32,
        #[serde(default = "any_tier")]
        tier: Tier,
    },
    Survive {
        until: Time,
    },
    Calm {},
    Land {
        x: i32,
        y: i32,
        #[serde(default)]
        radius: u8,
    },
    Sea {
        x: i32,
        y: i32,
        #[serde(default)]
        radius: u8,
    },
    Grown {
        name: Arc<str>,
        tier: Tier,
    },
    Cured {
        crisis: Crisis,
    },
    Fed {
        percent: u32,
    },
    Shore {
        name: Option<Arc<str>>,
    },
    Joined {
        from: Arc<str>,
        to: Arc<str>,
    },
    Apart {
        from: Arc<str>,
        to: Arc<str>,
    },
    NoGuns {},
    Linked {
        from: Arc<str>,
        to: Arc<str>,
        by: Option<LinkKind>,
    },
    Links {
        count: u32,
        by: Option<LinkKind>,
    },
    Makes {
        name: Arc<str>,
        good: Good,
    },
    Gets {
        name: Arc<str>,
        good: Good,
    },
    Goods {
        name: Arc<str>,
        count: u32,
    },
    Peoples {
        count: u32,
        #[serde(default)]
        size: u32,
    },
    Kin {
        from: Arc<str>,
        to: Arc<str>,
    },
    Within {
        time: Time,
    },
    Powers {
        most: u32,
        tool: Option<Tool>,
    },
    Energy {
        most: u32,
    },
    Storms {
        most: u32,
    },
    Unharmed {
        name: Option<Arc<str>>,
    },
    NoFall {
        name: Option<Arc<str>>,
    },
    NoRuin {
        name: Option<Arc<str>>,
    },
}

fn any_tier() -> Tier {
    Tier::Hamlet
}

/// A goal, with the words that its level gives it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WordedGoal {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<Arc<str>>,
    #[serde(flatten)]
    pub goal: Goal,
}

impl From<Goal> for WordedGoal {
    fn from(goal: Goal) -> Self {
        Self { text: None, goal }
    }
}

/// A disc of the map that a goal is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    /// Its middle.
    pub at: Cell,
    /// 0 for one cell, such as a settlement's.
    pub radius: i32,
}

impl Goal {
    /// The disc that it marks on the map, if any.
    pub(crate) fn spot(&self) -> Option<Spot> {
        match *self {
            Self::Land { x, y, radius } | Self::Sea { x, y, radius } => {
                Some(Spot { at: Cell::new(x, y), radius: radius.into() })
            }
            _ => None,
        }
    }

    /// The settlements that it names.
    pub(crate) fn names(&self) -> Vec<&Arc<str>> {
        match self {
            Self::Grown { name, .. }
            | Self::Makes { name, .. }
            | Self::Gets { name, .. }
            | Self::Goods { name, .. } => {
                vec![name]
            }
            Self::Joined { from, to }
            | Self::Apart { from, to }
            | Self::Linked { from, to, .. }
            | Self::Kin { from, to } => {
                vec![from, to]
            }
            Self::Shore { name } | Self::Unharmed { name } | Self::NoFall { name } | Self::NoRuin { name } => {
                name.iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether it is met at the start, and can never be met again once it is not.
    pub(crate) fn is_a_limit(&self) -> bool {
        matches!(
            self,
            Self::Within { .. }
                | Self::Powers { .. }
                | Self::Energy { .. }
                | Self::Storms { .. }
                | Self::Unharmed { .. }
                | Self::NoFall { .. }
                | Self::NoRuin { .. }
        )
    }

    /// Whether it is about goods, links or peoples, which Classic lacks.
    pub fn needs_peoples(&self) -> bool {
        matches!(
            self,
            Self::Linked { .. }
                | Self::Links { .. }
                | Self::Makes { .. }
                | Self::Gets { .. }
                | Self::Goods { .. }
                | Self::Peoples { .. }
                | Self::Kin { .. }
        )
    }
}
