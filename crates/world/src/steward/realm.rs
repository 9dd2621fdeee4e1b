//! Whether a map can be played, and on a large one, where.

use terra_life::{Grid, Rule};

use crate::chance::{Dice, Purpose};
use crate::land::generate::{USUAL_SIZE, USUAL_STEPS, smooth};
use crate::land::{MAX_SIDE, Map};
use crate::model::{Cell, Rect, Refusal};
use crate::people::room_for_settlements;
use crate::rules::Rules;

/// Realms are compared in blocks of this side.
const BLOCK: i32 = 12;

/// The seed picks among the realms that are at least this good, as a percentage of the best.
const GOOD_ENOUGH: i64 = 80;

/// Why Steward cannot be played on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unplayable {
    /// A side is past [`MAX_SIDE`].
    #[error("the map is over the limit of {MAX_SIDE} cells a side")]
    TooLarge,
    /// Once the terrain rule has rounded it, the coast is too short for the cities that win the game.
    #[error(
        "its coast has room for {room} settlements and a game needs {needed}; give it more land with sea around it"
    )]
    TooLittleCoast {
        /// How many settlements fit.
        room: usize,
        /// How many must.
        needed: usize,
    },
    /// Something that the level places does not fit its land.
    #[error("line {line}: {why}")]
    Misplaced {
        /// The line of the level that places it.
        line: usize,
        /// Why it does not fit.
        why: Refusal,
    },
}

impl Unplayable {
    /// Why, without the line of the level.
    pub(crate) fn cause(self) -> String {
        match self {
            Self::Misplaced { why, .. } => why.to_string(),
            _ => self.to_string(),
        }
    }
}

/// The map with its realm, and what that realm will yield once `erosion` has rounded it. Its coast must have room for
/// the settlements that are `needed`.
pub(crate) fn playable_map(
    land: &Grid,
    erosion: Option<Rule>,
    needed: usize,
    seed: u64,
    rules: &Rules,
) -> Result<(Map, u64), Unplayable> {
    if land.width().max(land.height()) > MAX_SIDE {
        return Err(Unplayable::TooLarge);
    }
    let rounded = erosion.map_or_else(|| land.clone(), |rule| smooth(land.clone(), rule, USUAL_STEPS));
    let realm = choose_realm(&rounded, seed);
    let trial = Map::new(&rounded, Some(realm), seed, rules);
    let output = trial.output();
    let room = room_for_settlements(&trial, needed, rules);
    drop(trial);
    if room < needed {
        return Err(Unplayable::TooLittleCoast { room, needed });
    }
    Ok((Map::new(land, Some(realm), seed, rules), output))
}

/// A region the size of a generated world, with a long coast, much land and much open sea.
fn choose_realm(land: &Grid, seed: u64) -> Rect {
    let whole = Rect::new(0, 0, land.width() as i32, land.height() as i32);
    // A side that is only a little too long is kept whole.
    let side = |length: i32, usual: u32| if length <= usual as i32 * 4 / 3 { length } else { usual as i32 };
    let (width, height) = (side(whole.width, USUAL_SIZE.0), side(whole.height, USUAL_SIZE.1));
    if (width, height) == (whole.width, whole.height) {
        return whole;
    }
    let blocks = Rect::new(0, 0, whole.width / BLOCK + 1, whole.height / BLOCK + 1);
    let census: Vec<_> = blocks.cells().map(|block| count_land_and_coast(land, block)).collect();
    let corners = Rect::new(0, 0, (whole.width - width) / BLOCK + 1, (whole.height - height) / BLOCK + 1);
    let merit = |corner: Cell| {
        let covered = Rect::new(corner.x, corner.y, (width / BLOCK).max(1), (height / BLOCK).max(1)).cells();
        let counts = covered.map(|block| census[(block.y * blocks.width + block.x) as usize]);
        let (land, coast) = counts.fold((0, 0), |sum, count| (sum.0 + count.0, sum.1 + count.1));
        let sea = (i64::from(width * height) - land).max(0);
        coast * (2 * land).min(sea)
    };
    let merits: Vec<_> = corners.cells().map(|corner| (corner, merit(corner))).collect();
    let best = merits.iter().map(|&(_, merit)| merit).max().unwrap_or(0);
    let good: Vec<_> = merits.into_iter().filter(|&(_, merit)| merit * 100 >= best * GOOD_ENOUGH).collect();
    let corner = Dice::new(seed, Purpose::Realm, 0).pick(&good).map_or_else(Cell::default, |&(corner, _)| corner);
    Rect::new(corner.x * BLOCK, corner.y * BLOCK, width, height)
}

fn count_land_and_coast(land: &Grid, block: Cell) -> (i64, i64) {
    let cells = Rect::new(block.x * BLOCK, block.y * BLOCK, BLOCK, BLOCK).cells();
    cells.fold((0, 0), |(area, coast), Cell { x, y }| {
        let here = land.get(x, y);
        let differs = |x, y| land.contains(x, y) && land.get(x, y) != here;
        (area + i64::from(here), coast + i64::from(land.contains(x, y) && (differs(x + 1, y) || differs(x, y + 1))))
    })
}
