//! A hash of a set's shape that does not depend on where the set lies.
//!
//! It is the sum of `ACROSS`^x × `DOWN`^y over the cells, in wrapping arithmetic. A move multiplies it by a known
//! factor, and a shared square is added up once.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::Cells;
use super::tree::{LEAF_LEVEL, Tree};

/// Odd, so that negative powers exist.
const ACROSS: u64 = 0x9e37_79b9_7f4a_7c15;
const DOWN: u64 = 0xc2b2_ae3d_27d4_eb53;

/// For each byte of a row, the sum for each value that it can have.
static BYTE_SUMS: [[u64; 256]; 8] = {
    let mut sums = [[0_u64; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (byte, value) = (index / 256, index % 256_usize);
        if value > 0 {
            let lowest = ACROSS.wrapping_pow(8 * byte as u32 + value.trailing_zeros());
            sums[byte][value] = sums[byte][value & (value - 1)].wrapping_add(lowest);
        }
        index += 1;
    }
    sums
};

impl Cells {
    /// The hash of the cells' places, counted from `(left, top)`.
    pub(crate) fn fingerprint(&self, left: &BigInt, top: &BigInt) -> u64 {
        let root_corner = -(BigInt::from(1) << (self.level - 1));
        let sum = sum(&self.root, self.level, &mut FxHashMap::default());
        let across = power(ACROSS, low_bits(&(&root_corner - left)));
        let down = power(DOWN, low_bits(&(root_corner - top)));
        sum.wrapping_mul(across).wrapping_mul(down)
    }
}

/// What some rows add to [`Cells::fingerprint`], if their first cell is so far right and down of where it counts from.
pub(crate) fn fingerprint_of_column(right: i64, down: i64, rows: &[u64]) -> u64 {
    let sum = sum_of_rows(rows.iter().map(|row| row.to_le_bytes()));
    // The tree's rows are numbered one lower.
    sum.wrapping_mul(power(ACROSS, right as u64)).wrapping_mul(power(DOWN, (down - 1) as u64))
}

fn sum_of_rows<const BYTES: usize>(rows: impl DoubleEndedIterator<Item = [u8; BYTES]>) -> u64 {
    rows.rev().fold(0, |below: u64, row| {
        let bytes = BYTE_SUMS.iter().zip(row);
        bytes
            .fold(0, |sum: u64, (sums, byte)| sum.wrapping_add(sums[usize::from(byte)]))
            .wrapping_add(below.wrapping_mul(DOWN))
    })
}

fn sum(tree: &Tree, level: u32, known: &mut FxHashMap<usize, u64>) -> u64 {
    if tree.is_empty() {
        return 0;
    }
    if level == LEAF_LEVEL {
        return sum_of_rows(tree.rows().iter().map(|row| row.to_le_bytes()));
    }
    if let Some(&sum) = known.get(&tree.address()) {
        return sum;
    }
    let half = 1_u64.unbounded_shl(level - 1);
    let [nw, ne, sw, se] = tree.children().each_ref().map(|child| sum(child, level - 1, known));
    let across = power(ACROSS, half);
    let (north, south) = (nw.wrapping_add(ne.wrapping_mul(across)), sw.wrapping_add(se.wrapping_mul(across)));
    let sum = north.wrapping_add(south.wrapping_mul(power(DOWN, half)));
    known.insert(tree.address(), sum);
    sum
}

/// An odd number's powers repeat within 2^64, so these bits of an exponent are all that matter.
fn low_bits(number: &BigInt) -> u64 {
    u64::try_from(number & BigInt::from(u64::MAX)).unwrap_or(0)
}

fn power(mut base: u64, mut exponent: u64) -> u64 {
    let mut product = 1_u64;
    while exponent > 0 {
        if exponent & 1 == 1 {
            product = product.wrapping_mul(base);
        }
        base = base.wrapping_mul(base);
        exponent >>= 1;
    }
    product
}
