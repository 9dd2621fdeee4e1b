//! The Life patterns of the sea. Each is drawn for a glider that heads south-east, and mirrored for the others.

/// The glider's four phases. After the last it is the first again, one cell on.
pub(super) const GLIDER: [[(i32, i32); 5]; 4] = [
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)],
    [(0, 1), (2, 1), (1, 2), (2, 2), (1, 3)],
    [(2, 1), (0, 2), (2, 2), (1, 3), (2, 3)],
    [(1, 1), (2, 2), (3, 2), (1, 3), (2, 3)],
];

pub(super) const BLOCK: &[&str] = &["OO", "OO"];
pub(super) const EATER: &[&str] = &["OO..", "O.O.", "..O.", "..OO"];

/// The lanes on which each stops a glider cleanly, best first: x − y of its corner, seen from the glider's origin.
pub(super) const BLOCK_LANES: &[i32] = &[0, -1, 1, -2, 2, -3, 5, -6];
pub(super) const EATER_LANES: &[i32] = &[0];

/// Bill Gosper's glider gun.
pub(super) const GUN: &[&str] = &[
    "........................O...........",
    "......................O.O...........",
    "............OO......OO............OO",
    "...........O...O....OO............OO",
    "OO........O.....O...OO..............",
    "OO........O...O.OO....O.O...........",
    "..........O.....O.......O...........",
    "...........O...O....................",
    "............OO......................",
];
/// The far corner of all that a gun covers as it works.
pub(super) const GUN_CORNER: (i32, i32) = (35, 11);
pub(super) const GUN_PERIOD: u64 = 30;
/// At the end of each period a new glider has this origin and phase.
pub(super) const MUZZLE: ((i32, i32), u8) = ((22, 8), 3);
