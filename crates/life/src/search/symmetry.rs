//! The ways in which Catagolue lays out 256 random bits as a soup.

use std::fmt;
use std::str::FromStr;

use crate::grid::set_bits;

const SIDE: i64 = 16;

type Point = (i64, i64);

/// A soup's symmetry, by Catagolue's name: `C1`, `D2_+1`, `D8_4`, `8x32` and so on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry(usize);

/// The name is not one of [`Symmetry::all`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the symmetries are {}", NAMES.join(", "))]
#[non_exhaustive]
pub struct SymmetryError;

#[rustfmt::skip]
const NAMES: [&str; 29] = [
    "C1", "C2_1", "C2_2", "C2_4", "C4_1", "C4_4", "D2_+1", "D2_+2", "D2_x", "D4_+1", "D4_+2", "D4_+4", "D4_x1", "D4_x4",
    "D8_1", "D8_4", "8x32", "4x64", "2x128", "1x256", "D2_+1_gO1s0", "D2_+1_gO1s1", "D2_+1_gO1s2",
    "C3_1", "C6", "D2_xo", "D6_1", "D6_1o", "D12",
];
/// How many of them, from the first, are for squares. The rest are for hexagons.
const ON_SQUARES: usize = 23;

impl Symmetry {
    /// Every one, with C1 first and those of hexagonal rules last.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..NAMES.len()).map(Self)
    }

    /// Whether it is a symmetry of hexagons only.
    pub fn is_hexagonal(self) -> bool {
        self.0 >= ON_SQUARES
    }

    /// `keeps_c2_2` is false for all but the roots that start with `l_`, whose `C2_2` soups are not transposed. A
    /// cell may come twice.
    pub(super) fn lay_out(self, bits: [u8; 32], keeps_c2_2: bool) -> Vec<Point> {
        let name = NAMES[self.0];
        let width = match name {
            "8x32" => 32,
            "4x64" => 64,
            "2x128" => 128,
            "1x256" => 256,
            _ => SIDE,
        };
        let mut block = Vec::with_capacity(256);
        for (eight, first) in bits.as_chunks().0.iter().zip((0..).step_by(64)) {
            let live = set_bits(u64::from_be_bytes(*eight).reverse_bits()).map(|bit| first + i64::from(bit));
            block.extend(live.map(|bit| (bit & (width - 1), bit >> width.ilog2())));
        }
        let is_off_centre = width != SIDE || matches!(name, "C1" | "D2_x" | "D2_xo");
        let (left, top) = if is_off_centre { (width / 2, 128 / width) } else { (0, 0) };
        let top = if name == "D2_xo" { -top } else { top };
        // Bits are read from the right.
        let points = arranged(name, block, keeps_c2_2).into_iter().map(|(x, y)| (left - 1 - x, y - top));
        points.collect()
    }
}

/// The block has its corner at the origin, and its copies meet it there.
fn arranged(name: &str, block: Vec<Point>, keeps_c2_2: bool) -> Vec<Point> {
    if !name.starts_with(['C', 'D']) || name == "C1" {
        return block;
    }
    let transposed = map(&block, |(x, y)| (y, x));
    let mirrored = |triangle: Vec<Point>| [map(&triangle, |(x, y)| (y, x)), triangle].concat();
    let upper = mirrored(block.iter().copied().filter(|(x, y)| x >= y).collect());
    let lower = mirrored(block.iter().copied().filter(|(x, y)| x <= y).collect());
    // The last digit tells where the middle is: 1 on a cell, 2 on an edge and 4 on a corner.
    let gaps = (i64::from(name.ends_with(['2', '4'])), i64::from(name.ends_with('4')));
    let half_turn = |points: &[Point]| [points.to_vec(), map(points, |(x, y)| (-gaps.0 - x, -gaps.1 - y))].concat();
    let quarters = |points: &[Point], beside: &[Point]| {
        half_turn(&[points.to_vec(), map(beside, |(x, y)| (-gaps.0 - x, y))].concat())
    };
    let with_image_above = |gap: i64, skew: i64| [map(&block, |(x, y)| (x - skew, -gap - y)), block.clone()].concat();
    match name {
        "C2_2" if !keeps_c2_2 => half_turn(&transposed),
        "C2_1" | "C2_2" | "C2_4" => half_turn(&block),
        "C4_1" | "C4_4" => quarters(&block, &transposed),
        "D2_+1" => with_image_above(0, 0),
        "D2_+2" => with_image_above(1, 0),
        "D2_+1_gO1s0" => with_image_above(2, 0),
        "D2_+1_gO1s1" => with_image_above(2, 1),
        "D2_+1_gO1s2" => with_image_above(2, 2),
        "D2_x" => upper,
        "D2_xo" => map(&upper, |(x, y)| (x, -y)),
        "D4_+1" | "D4_+2" | "D4_+4" => quarters(&block, &block),
        "D4_x1" | "D4_x4" => quarters(&upper, &lower),
        "D8_1" | "D8_4" => quarters(&upper, &upper),
        "C3_1" => thirds(&map(&block, |(x, y)| (x - 8, y + 8))),
        "C6" => thirds(&half_turn(&block)),
        "D6_1" => thirds(&map(&upper, |(x, y)| (x - 8, y + 8))),
        "D6_1o" => thirds(&map(&upper, |(x, y)| (x, -y))),
        "D12" => thirds(&[map(&upper, |(x, y)| (x - 8, y + 8)), map(&upper, |(x, y)| (8 - x, -8 - y))].concat()),
        _ => block,
    }
}

fn map(points: &[Point], to: impl Fn(Point) -> Point) -> Vec<Point> {
    points.iter().copied().map(to).collect()
}

/// With their turns by a third on hexagons, where x runs to the left.
fn thirds(points: &[Point]) -> Vec<Point> {
    points.iter().flat_map(|&(x, y)| [(x, y), (y, -x - y), (-x - y, x)]).collect()
}

impl FromStr for Symmetry {
    type Err = SymmetryError;

    fn from_str(text: &str) -> Result<Self, SymmetryError> {
        NAMES.iter().position(|name| name.eq_ignore_ascii_case(text.trim())).map(Self).ok_or(SymmetryError)
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[self.0])
    }
}
