//! Links that open Terra on a given game, map or pattern.
//!
//! Everything is in the address's fragment, which a browser never sends to the host:
//! `#mode=steward&game=peoples&seed=7&difficulty=harsh`, `#mode=sandbox&game=peoples&seed=7`, `#mode=lab&rle=…`.
//! A link that names no game means Classic.

use std::borrow::Cow;
use std::cell::Cell;

use anyhow::{Context, Result, anyhow, bail, ensure};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use terra_life::{RuleFiles, format};
use terra_world::{Difficulty, Ruleset, Scenario};

use super::system;

/// Browsers take far more, but chat and mail programs cut longer links.
const MAX_FRAGMENT_BYTES: usize = 8_000;
/// RLE's `$` stays readable. Its closing `!` does not: programs that find links in text take it for punctuation.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'$').remove(b'/').remove(b'-').remove(b':').remove(b',');

/// What a link opens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    /// A game on a generated island.
    Steward {
        /// Which game.
        game: Ruleset,
        /// The island's seed.
        seed: u64,
        /// How hard it is.
        difficulty: Difficulty,
        /// The kind of island.
        scenario: Scenario,
    },
    /// A generated island in Sandbox.
    Sandbox {
        /// The game whose rules it runs by.
        game: Ruleset,
        /// The island's seed.
        seed: u64,
    },
    /// A pattern in the Lab.
    Lab {
        /// A whole RLE file, with its rule; empty for an empty Lab.
        rle: String,
    },
}

impl Link {
    /// The whole address: this page's in a browser, and on a desktop that of the site which the build names.
    pub fn address(&self) -> Result<String> {
        let fragment = match self {
            Self::Steward { game, seed, difficulty, scenario } => {
                let (game, difficulty, scenario) = (game.name(), difficulty.name(), scenario.id());
                format!("mode=steward&game={game}&seed={seed}&difficulty={difficulty}&scenario={scenario}")
            }
            Self::Sandbox { game, seed } => format!("mode=sandbox&game={}&seed={seed}", game.name()),
            Self::Lab { rle } => format!("mode=lab&rle={}", utf8_percent_encode(rle.trim_end(), ESCAPED)),
        };
        let length = fragment.len();
        ensure!(
            length <= MAX_FRAGMENT_BYTES,
            "This pattern is too large for a link ({length} characters, of {MAX_FRAGMENT_BYTES}). Save it as a file."
        );
        Ok(format!("{}#{fragment}", system::site()))
    }

    /// Whether some text is meant as a link to Terra, good or not.
    pub fn is_one(text: &str) -> bool {
        let text = text.trim();
        text.contains("#mode=") && !text.contains('\n')
    }

    /// Reads an address. Fields that it does not know are left for later releases.
    pub fn parse(address: &str) -> Result<Self> {
        let fragment = address.trim().split_once('#').map_or("", |(_, fragment)| fragment);
        Self::from_fragment(fragment).context("cannot open this link")
    }

    fn from_fragment(fragment: &str) -> Result<Self> {
        // Some programs escape a link once more, which can triple it.
        ensure!(fragment.len() <= 3 * MAX_FRAGMENT_BYTES, "it is too long");
        let field = |name: &str| -> Result<Option<Cow<'_, str>>> {
            let value = fragment.split('&').find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
            let decoded = value.map(|value| percent_decode_str(value).decode_utf8()).transpose();
            decoded.map_err(|_| anyhow!("its {name} is garbled"))
        };
        let seed = || match field("seed")? {
            Some(seed) => seed.parse().map_err(|_| anyhow!("its seed is not a whole number from 0 to {}", u64::MAX)),
            None => Ok(super::fresh_seed()),
        };
        let game = || one_of(Ruleset::ALL, Ruleset::name, field("game")?).context("its game is unknown");
        Ok(match field("mode")?.context("it names no mode")?.as_ref() {
            "steward" => Self::Steward {
                game: game()?,
                seed: seed()?,
                difficulty: one_of(Difficulty::ALL, Difficulty::name, field("difficulty")?)
                    .context("its difficulty is unknown")?,
                scenario: one_of(Scenario::ALL, Scenario::id, field("scenario")?).context("its scenario is unknown")?,
            },
            "sandbox" => Self::Sandbox { game: game()?, seed: seed()? },
            "lab" => Self::Lab { rle: whole_rle(field("rle")?.unwrap_or_default().into_owned())? },
            _ => bail!("its mode is not steward, sandbox or lab"),
        })
    }
}

/// The choice of this name, or the default if none is named.
fn one_of<T: Copy + Default>(choices: &[T], name_of: fn(T) -> &'static str, name: Option<Cow<'_, str>>) -> Option<T> {
    name.map_or(Some(T::default()), |name| choices.iter().copied().find(|&choice| name_of(choice) == name))
}

/// Notes that a pattern's rule is a file. The Lab looks for that among the user's.
#[derive(Default)]
struct NeedsFile(Cell<bool>);

impl RuleFiles for NeedsFile {
    fn find(&self, _: &str) -> Result<Option<(Vec<u8>, String)>, String> {
        self.0.set(true);
        Ok(None)
    }

    fn places(&self) -> Vec<String> {
        Vec::new()
    }
}

fn whole_rle(rle: String) -> Result<String> {
    if !rle.is_empty() {
        // A link that was cut would otherwise open as part of a pattern.
        ensure!(rle.trim_end().ends_with('!'), "its pattern is cut short");
        let needs_file = NeedsFile::default();
        if let Err(error) = format::read_any(rle.as_bytes(), &needs_file)
            && !needs_file.0.get()
        {
            return Err(error).context("its pattern is unreadable");
        }
    }
    Ok(rle)
}
