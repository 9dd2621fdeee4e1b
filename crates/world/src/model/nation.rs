//! A people: settlements that kinship has joined.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Custom, Good};

/// What a people is known by. A world counts them from 0, and gives none out twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NationId(pub u32);

/// A people's banner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Banner {
    /// Under [`Banner::COLOURS`]. Peoples share one only when there are more peoples than colours.
    pub colour: u8,
    /// How its cloth is divided: under [`Banner::PATTERNS`].
    pub pattern: u8,
    /// The good that most of its founders made.
    pub emblem: Good,
}

impl Banner {
    /// How many colours there are.
    pub const COLOURS: u8 = 8;
    /// How many patterns there are.
    pub const PATTERNS: u8 = 6;
}

/// A people.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Nation {
    /// Its identity.
    pub id: NationId,
    /// A plural without its article, such as "Kallians".
    pub name: Arc<str>,
    /// Its banner.
    pub banner: Banner,
    /// The tick at which it formed.
    pub since: u64,
    /// Its custom, once one has been picked.
    pub custom: Option<Custom>,
    /// The customs to pick from; empty once one is picked.
    pub choices: Vec<Custom>,
}

/// The people that sails on from one level to the next. Its custom stays behind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Voyagers {
    /// A plural without its article, such as "Kallians".
    pub name: Arc<str>,
    /// Its banner.
    pub banner: Banner,
    /// A chapter for each level that it has won, oldest first.
    pub story: Vec<Chapter>,
}

/// What a people lived through in one level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chapter {
    /// The level's title.
    pub title: Arc<str>,
    /// A sentence or two.
    pub text: Arc<str>,
}
