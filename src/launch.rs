//! What the window is asked to open with.

use std::fmt;

use terra_world::{Difficulty, Ruleset};

/// One of Terra's three faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Mode {
    /// The god game.
    #[default]
    Steward,
    /// The map maker.
    Sandbox,
    /// Conway's Life and its relatives.
    Lab,
}

impl fmt::Display for Mode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Steward => "Steward",
            Self::Sandbox => "Sandbox",
            Self::Lab => "Lab",
        })
    }
}

/// The window's options.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Launch {
    /// The mode to open [default: the file's own, steward with --seed or --difficulty, or else the last one used]
    #[arg(long)]
    pub mode: Option<Mode>,
    /// The seed of the first world [default: a new one]
    #[arg(long, value_name = "N")]
    #[cfg_attr(not(target_arch = "wasm32"), arg(value_parser = crate::cli::values::any_count))]
    pub seed: Option<u64>,
    /// Steward's difficulty: calm, normal or harsh [default: the last one played]
    #[arg(long, value_name = "D")]
    pub difficulty: Option<Difficulty>,
    /// The rules of a new world: peoples or classic [default: peoples]
    #[arg(long)]
    pub game: Option<Ruleset>,
}

#[cfg(feature = "window")]
impl Launch {
    /// The rules that a new world begins under.
    pub fn ruleset(&self) -> Ruleset {
        self.game.unwrap_or(Ruleset::Peoples)
    }
}
