//! The proof that a pattern has settled: every cluster repeats by itself, and no two will ever meet.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::catalogue::{Catalogue, Placed};
use super::clusters::clusters;
use super::track::Track;
use crate::StepError;
use crate::analysis::{Moment, least_common_multiple};

/// A settled pattern, in pieces.
pub(crate) struct Ash {
    pub generation: u64,
    pub pieces: Vec<Placed>,
}

/// Why a pattern is not known to have settled.
pub(super) enum Doubt {
    /// Something does not repeat in the generations that were watched.
    Active,
    /// Two things may meet, and will have passed each other after this many generations if they do not.
    Approaching(u64),
}

impl Ash {
    /// Allows periods of up to `longest`.
    pub(super) async fn of(
        moment: &Moment,
        longest: u64,
        catalogue: &mut Catalogue,
    ) -> Result<Result<Self, Doubt>, StepError> {
        let mut pieces = Vec::new();
        for cluster in clusters(&mut catalogue.stepper, moment, longest).await? {
            match catalogue.look_up(&cluster, moment.generation, longest).await? {
                Some(placed) => pieces.push(placed),
                None => return Ok(Err(Doubt::Active)),
            }
        }
        let ash = Self { generation: moment.generation, pieces };
        Ok(ash.check_paths(longest, 2 * catalogue.stepper.automaton().range()).map(|()| ash))
    }

    /// The apgcode of each object.
    pub(super) fn codes(&self) -> Vec<Arc<str>> {
        self.pieces.iter().flat_map(|placed| placed.piece.codes()).collect()
    }

    /// Whether all of it moves alike, so that it repeats as a whole.
    pub(crate) fn keeps_together(&self) -> bool {
        self.pieces.windows(2).all(|pair| pair[0].piece.track.heading() == pair[1].piece.track.heading())
    }

    /// The pieces are known to keep apart for `watched` generations. Those that stay put have then been everywhere
    /// that they will ever be.
    fn check_paths(&self, watched: u64, distance: i64) -> Result<(), Doubt> {
        let mut fleets: BTreeMap<_, (Track, Vec<Track>)> = BTreeMap::new();
        for track in self.pieces.iter().map(Placed::track) {
            let (whole, members) = fleets.entry(track.heading()).or_insert((track, Vec::new()));
            whole.include(&track);
            members.push(track);
        }
        let fleets: Vec<_> = fleets.into_values().collect();
        for (index, (whole, members)) in fleets.iter().enumerate() {
            let common_period = members.iter().map(|track| track.period).fold(1, least_common_multiple);
            if whole.shift != (0, 0) && common_period > watched && has_close_pair(members, distance) {
                return Err(Doubt::Active);
            }
            for (other_whole, others) in &fleets[..index] {
                for track in members.iter().filter(|track| track.parting(other_whole, distance).is_some()) {
                    if let Some(time) = others.iter().find_map(|other| track.parting(other, distance)) {
                        return Err(Doubt::Approaching(time as u64 + 1));
                    }
                }
            }
        }
        Ok(())
    }
}

fn has_close_pair(tracks: &[Track], distance: i64) -> bool {
    (0..tracks.len()).any(|index| tracks[..index].iter().any(|other| other.parting(&tracks[index], distance).is_some()))
}
