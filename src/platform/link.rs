//! Links that open Terra on a given game, map or pattern.
//!
//! Everything is in the address's fragment, which a browser never sends to the host:
//! `#mode=steward&game=peoples&seed=7&difficulty=harsh`, `#mode=sandbox&game=peoples&seed=7`, `#mode=lab&rle=…`.
//! A link that names no game means Classic. `#mode=steward&level=landfall` opens one of the Voyage's levels, and
//! `#mode=steward&text=…` a level's whole text, as zlib in base64url.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use terra_life::{RuleFiles, format};
use terra_world::{BuiltIn, Difficulty, Ruleset, Scenario};

use super::system;

/// Browsers take far more, but chat and mail programs cut longer links.
const MAX_FRAGMENT_BYTES: usize = 8_000;
/// No level that packs into a link comes near this.
const MAX_LEVEL_BYTES: u64 = 2 << 20;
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
    /// One of the Voyage's levels.
    Voyage {
        /// Its name.
        level: &'static str,
    },
    /// A level of the user's own.
    Level {
        /// The whole of it.
        text: String,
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
            Self::Voyage { level } => format!("mode=steward&level={level}"),
            Self::Level { text } => format!("mode=steward&text={}", packed(text)?),
            Self::Sandbox { game, seed } => format!("mode=sandbox&game={}&seed={seed}", game.name()),
            Self::Lab { rle } => format!("mode=lab&rle={}", utf8_percent_encode(rle.trim_end(), ESCAPED)),
        };
        let (length, what) = (fragment.len(), if matches!(self, Self::Level { .. }) { "level" } else { "pattern" });
        ensure!(
            length <= MAX_FRAGMENT_BYTES,
            "This {what} is too large for a link ({length} characters, of {MAX_FRAGMENT_BYTES}). Save it as a file."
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
            "steward" if let Some(name) = field("level")? => {
                Self::Voyage { level: BuiltIn::named(&name).context("its level is unknown")?.name }
            }
            "steward" if let Some(text) = field("text")? => Self::Level { text: unpacked(&text)? },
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

fn packed(text: &str) -> Result<String> {
    ensure!(text.len() as u64 <= MAX_LEVEL_BYTES, "This level is too large for a link. Save it as a file.");
    let mut bytes = Vec::new();
    ZlibEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut bytes)?;
    Ok(BASE64_URL_SAFE_NO_PAD.encode(bytes))
}

fn unpacked(field: &str) -> Result<String> {
    const DAMAGED: &str = "its level is cut short or garbled";
    let (bytes, mut text) = (BASE64_URL_SAFE_NO_PAD.decode(field).ok().context(DAMAGED)?, Vec::new());
    ZlibDecoder::new(&bytes[..]).take(MAX_LEVEL_BYTES + 1).read_to_end(&mut text).ok().context(DAMAGED)?;
    ensure!(text.len() as u64 <= MAX_LEVEL_BYTES, "its level is over {} MiB", MAX_LEVEL_BYTES >> 20);
    String::from_utf8(text).ok().filter(|text| !text.is_empty()).context(DAMAGED)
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
