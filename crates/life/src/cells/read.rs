//! Cells in reading order, and as pixels.

use std::iter;

use super::Cells;
use super::tree::{Block, LEAF_LEVEL, LEAF_SIDE, Tree};
use crate::Grid;
use crate::grid::set_bits;

/// Cells are listed from a root of at most this level, so that their coordinates have room to spare in 64 bits.
const LISTED_LEVEL: u32 = 63;
/// A root this many levels above a pixel reaches every pixel that a raster can name.
const PIXEL_LEVELS: u32 = 66;

/// Live cells that follow each other in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The first cell's column.
    pub x: i64,
    /// The row.
    pub y: i64,
    /// The number of cells.
    pub len: u64,
}

impl Cells {
    /// The live cells within 2^62 of the origin as `(x, y)`, in reading order.
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> + use<> {
        self.words().flat_map(|(x, y, bits)| set_bits(bits).map(move |bit| (x + i64::from(bit), y)))
    }

    /// The same cells as [`Cells::live_cells`], in runs that are as long as they can be.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> + use<> {
        let mut words = self.words();
        let mut word = words.next();
        iter::from_fn(move || {
            let (x, y, bits) = word?;
            let mut run = Run { x: x + i64::from(bits.trailing_zeros()), y, len: 0 };
            while let Some((x, y, bits)) = word
                && (x + i64::from(bits.trailing_zeros()), y) == (run.x + run.len as i64, run.y)
            {
                // Adding the lowest bit carries through the lowest run and clears it.
                let rest = bits & bits.wrapping_add(bits & bits.wrapping_neg());
                run.len += u64::from((bits >> bits.trailing_zeros()).trailing_ones());
                word = if rest == 0 { words.next() } else { Some((x, y, rest)) };
            }
            Some(run)
        })
    }

    /// The same cells as [`Cells::live_cells`], as `(x, y, bits)` where bit `i` is the cell at `(x + i, y)`. No word is
    /// zero, and no two share a cell.
    pub(crate) fn words(&self) -> impl Iterator<Item = (i64, i64, u64)> + use<> {
        self.bands().flat_map(|(top, leaves)| {
            let (mut row, mut next) = (0, 0);
            iter::from_fn(move || {
                while row < LEAF_SIDE {
                    let (x, leaf) = &leaves[next];
                    let word = (*x, top + row as i64, u64::from(leaf.rows()[row]));
                    (row, next) = if next + 1 == leaves.len() { (row + 1, 0) } else { (row, next + 1) };
                    if word.2 != 0 {
                        return Some(word);
                    }
                }
                None
            })
        })
    }

    /// The leaves that are not empty, a row of leaves at a time: its top row, and each leaf's left column.
    pub(crate) fn bands(&self) -> impl Iterator<Item = (i64, Vec<(i64, Tree)>)> + use<> {
        let level = self.level.min(LISTED_LEVEL);
        let corner = -(1 << (level - 1));
        let mut stack = vec![(level, corner + 1, vec![(corner, self.root_at(level))])];
        iter::from_fn(move || {
            loop {
                let (level, top, trees) = stack.pop()?;
                if level == LEAF_LEVEL {
                    return Some((top, trees));
                }
                let half = 1 << (level - 1);
                for (west, top) in [(2, top + half), (0, top)] {
                    let halves =
                        trees.iter().flat_map(|(x, tree)| [*x, x + half].into_iter().zip(&tree.children()[west..]));
                    let band: Vec<_> =
                        halves.filter(|(_, tree)| !tree.is_empty()).map(|(x, t)| (x, t.clone())).collect();
                    if !band.is_empty() {
                        stack.push((level - 1, top, band));
                    }
                }
            }
        })
    }

    /// A picture in which a pixel is 2^`zoom` cells wide and is set if any of them is alive. `(x, y)` is the top-left
    /// pixel, so it starts at the cell `(x << zoom, y << zoom)`. The time goes with the pixels, not with the cells.
    pub fn raster(&self, x: i64, y: i64, zoom: u32, width: u32, height: u32) -> Grid {
        // Once a pixel is as wide as the root, zooming out further changes nothing.
        let zoom = zoom.min(self.level);
        let level = self.level.clamp(zoom + 1, zoom + PIXEL_LEVELS);
        let corner = -(1_i128 << (level - 1 - zoom));
        let mut raster = Raster { pixels: Grid::new(width, height), zoom };
        raster.draw(&self.root_at(level), level, corner - i128::from(x), corner - i128::from(y));
        raster.pixels
    }
}

/// The tree's lattice is one row below the pixels', so the last row of a square falls in the pixel under it.
struct Raster {
    pixels: Grid,
    zoom: u32,
}

impl Raster {
    fn draw(&mut self, tree: &Tree, level: u32, x: i128, y: i128) {
        let side = 1 << (level - self.zoom);
        let (width, height) = (self.pixels.width().into(), self.pixels.height().into());
        if tree.is_empty() || x >= width || y >= height || x + side <= 0 || y + side < 0 {
            return;
        }
        if level == self.zoom {
            let summary = tree.summary();
            self.pixels.add_bits(x as i64, y as i64, summary.above_last_row.into());
            self.pixels.add_bits(x as i64, y as i64 + 1, summary.in_last_row.into());
        } else if level == LEAF_LEVEL {
            self.draw_leaf(tree.rows(), x as i64, y as i64);
        } else {
            for (quarter, child) in (0..).zip(tree.children()) {
                self.draw(child, level - 1, x + quarter % 2 * side / 2, y + quarter / 2 * side / 2);
            }
        }
    }

    fn draw_leaf(&mut self, rows: &Block, x: i64, y: i64) {
        let mut merged = [0; LEAF_SIDE + 1];
        (0..LEAF_SIDE).for_each(|row| merged[(row + 1) >> self.zoom] |= rows[row]);
        for (&row, y) in merged[..=LEAF_SIDE >> self.zoom].iter().zip(y..) {
            self.pixels.add_bits(x, y, (0..self.zoom).fold(row, |row, _| halved(row)).into());
        }
    }
}

/// A bit for each pair of bits, set if either is.
fn halved(bits: u32) -> u32 {
    let steps = [(1, 0x3333_3333), (2, 0x0f0f_0f0f), (4, 0x00ff_00ff), (8, 0x0000_ffff)];
    steps.iter().fold((bits | bits >> 1) & 0x5555_5555, |bits, (shift, mask)| (bits | bits >> shift) & mask)
}
