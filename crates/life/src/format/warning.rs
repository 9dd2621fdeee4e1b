//! What is doubtful about a file that could be read.

use std::fmt;

use crate::Topology;

/// A sign that the cells read are not the ones meant. Its text gives the line, the cause and what to try.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// RLE ends without its `!`.
    NoEndMark,
    /// A count on this line starts with 0, or ends with one where a letter should be.
    ZeroForO(usize),
    /// The last count, on this line, has no letter after it.
    CountWithoutLetter(usize),
    /// A macrocell has nodes that its last one does not use.
    UnusedNodes,
    /// Another pattern starts on this line, and was left out.
    SecondPatternSkipped(usize),
    /// Another pattern starts on this line, and was read as part of the first.
    SecondPatternMerged(usize),
    /// Cells lay outside this bounded grid, and were dropped.
    OutsideGrid(Topology),
    /// A zip archive holds this many patterns, and only the first was read.
    FirstInArchive(usize),
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ONE_AT_A_TIME: &str = "give Terra one pattern at a time";
        match self {
            Self::NoEndMark => {
                write!(formatter, "the pattern does not end with `!`, so it is probably cut short; copy it again")
            }
            Self::ZeroForO(line) => write!(
                formatter,
                "line {line}: a zero (`0`) stands where the letter `o` is expected, so live cells are missing; \
                 write `o` for a live cell"
            ),
            Self::CountWithoutLetter(line) => {
                write!(
                    formatter,
                    "line {line}: the count before `!` has no letter, so cells may be missing; add its `o`"
                )
            }
            Self::UnusedNodes => write!(
                formatter,
                "the macrocell's last node leaves out earlier ones, so it is probably cut short; copy it again"
            ),
            Self::SecondPatternSkipped(line) => {
                write!(
                    formatter,
                    "line {line}: a second pattern starts here, and only the first was read; {ONE_AT_A_TIME}"
                )
            }
            Self::SecondPatternMerged(line) => {
                write!(
                    formatter,
                    "line {line}: a second pattern starts here, and both were read as one; {ONE_AT_A_TIME}"
                )
            }
            Self::FirstInArchive(count) => {
                write!(
                    formatter,
                    "the zip archive holds {count} patterns, and only the first was read; unpack it for the others"
                )
            }
            Self::OutsideGrid(grid) => {
                write!(formatter, "cells outside the grid {grid} were dropped; a larger grid would keep them")
            }
        }
    }
}
