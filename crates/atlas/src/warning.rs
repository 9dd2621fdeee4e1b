//! What is doubtful about a map that could be made.

use std::fmt;

use crate::Rgb;

/// A sign that a map is not the one meant. Its text names the cause and what to try; the caller adds the file's name,
/// and the flag or control that does it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// The picture is a map that Terra painted.
    PaintedByTerra,
    /// The picture looks like heights. [`LandMode::Between`](crate::LandMode) these greys reads it better.
    Heights {
        /// The grey of the lowest land.
        land: Rgb,
        /// The grey of the highest sea.
        sea: Rgb,
    },
    /// The picture is a coloured map. [`LandMode::Between`](crate::LandMode) these colours reads it better.
    Coloured {
        /// What seems to be the land's colour.
        land: Rgb,
        /// What seems to be the sea's.
        sea: Rgb,
    },
    /// Over 98% of the picture was read as land.
    NearlyAllLand,
    /// Under 2% of the picture was read as land.
    NearlyAllSea,
    /// History passed on a map that is all land or all sea, so nobody settled.
    NoCoastToSettle,
    /// History passed on a map with a coast, and still nobody settled.
    NobodySettled,
    /// Years passed, and nobody found a place to live.
    NoLandToLiveOn,
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::PaintedByTerra => {
                "Terra painted this picture, and its colours do not say where the land is; use the map's .terra save, \
                 .cells grid or mask instead"
            }
            Self::Heights { .. } => {
                "the picture looks like heights, so its dark, low ground was read as land; read it as heights, or \
                 give the greys of the lowest land and the highest sea"
            }
            Self::Coloured { .. } => {
                "the picture is coloured, but was read as a dark shape on a pale ground; give the colours of the land \
                 and the sea"
            }
            Self::NearlyAllLand => "more than 98% of the picture was read as land; read it another way",
            Self::NearlyAllSea => "less than 2% of the picture was read as land; read it another way",
            Self::NoCoastToSettle => "nobody settled, because people settle on a coast; give the map both land and sea",
            Self::NoLandToLiveOn => {
                "nobody settled, because people need land that is not rock, ice or dry desert; give the map more of it"
            }
            Self::NobodySettled => {
                "nobody settled, because people need a fertile coast and time to find it; give the map more land or \
                 a longer history"
            }
        })
    }
}
