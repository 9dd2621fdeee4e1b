//! How a universe is run. No option changes a result, only the time and the memory that it takes.

use std::fmt;

const MEGABYTE: u64 = 1 << 20;

/// The method that advances a [`Universe`](crate::Universe).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever of the others is quicker, judged again as the run goes on.
    #[default]
    Auto,
    /// Steps every area that is changing. Best for soups and chaos. A pattern over 2^61 cells from the origin is run on
    /// HashLife all the same.
    Tiles,
    /// Remembers what each square becomes. Best for regular patterns and very long runs. Larger than Life has one
    /// engine only, which counts as [`Engine::Tiles`].
    HashLife,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
        })
    }
}

/// The engine, threads and memory that a [`Universe`](crate::Universe) may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub(crate) engine: Engine,
    pub(crate) threads: usize,
    pub(crate) memory: u64,
}

impl Options {
    /// The default for [`Options::memory`]: 4000 MB, or 500 MB where addresses have 32 bits.
    pub const DEFAULT_MEMORY: u64 = if usize::BITS > 32 { 4000 * MEGABYTE } else { 500 * MEGABYTE };
    /// More threads than this are never started.
    pub const MAX_THREADS: usize = 256;

    /// Chooses the engine. The default is [`Engine::Auto`].
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the threads that the engines may use. The default, 0, is one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.min(Self::MAX_THREADS), ..self }
    }

    /// Caps the engines' memory, in bytes.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self { engine: Engine::Auto, threads: 0, memory: Self::DEFAULT_MEMORY }
    }
}

/// Why a universe stopped short. It holds its last complete generation, and can be used as before.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    /// The pattern has outgrown [`Options::memory`].
    #[error("the pattern needs more than the {} MB of memory that it may use", .limit.div_ceil(MEGABYTE))]
    Memory {
        /// The cap, in bytes.
        limit: u64,
    },
    /// The generations asked for, or the pattern's coordinates, have more than [`Cells::MAX_BITS`](crate::Cells) bits.
    #[error("a run must stay under 2^{0} generations and within 2^{0} cells of the origin", crate::Cells::MAX_BITS)]
    TooFar,
    /// The rule does not run on this grid. [`Automaton::grid_for`](crate::Automaton::grid_for) tells beforehand.
    #[error("Larger than Life runs on a plane or an unshifted torus, at least twice its range each way")]
    Grid,
}
