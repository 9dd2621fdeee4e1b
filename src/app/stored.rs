//! Small versioned JSON files that Terra keeps for itself. One that cannot be used is kept aside, never overwritten.

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use terra_life::format::decode_text;

use crate::platform::{Platform, Shelf};

pub trait Stored: Default + Serialize + DeserializeOwned {
    const SHELF: Shelf;
    const FILE: &'static str;
    const VERSION: u32;
    /// What a message calls the contents, in the plural.
    const TITLE: &'static str;

    /// On failure the file has been moved out of the way, and the error tells the user so.
    fn load(platform: &Platform) -> Result<Self, String> {
        let stored = platform.store.load(Self::SHELF, Self::FILE);
        stored.and_then(|bytes| bytes.map_or_else(|| Ok(Self::default()), |bytes| parse(&bytes))).map_err(|error| {
            let kept = keep_aside(platform, Self::SHELF, Self::FILE).unwrap_or_else(|failure| failure);
            format!("Your {} could not be read, so they start afresh: {error:#}. {kept}", Self::TITLE)
        })
    }

    fn store(&self, platform: &Platform) {
        if let Ok(bytes) = serde_json::to_vec_pretty(&Versioned { version: Self::VERSION, contents: self }) {
            platform.store.save(Self::SHELF, Self::FILE, bytes);
        }
    }
}

/// Moves a stored file out of the way. Either result is a sentence for the user.
pub fn keep_aside(platform: &Platform, shelf: Shelf, name: &str) -> Result<String, String> {
    match platform.store.set_aside(shelf, name) {
        Ok(place) => Ok(format!("The file is kept, unchanged, as {place}.")),
        Err(error) => Err(format!("The file could not be moved aside: {error:#}.")),
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

fn parse<T: Stored>(bytes: &[u8]) -> Result<T> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let text = decode_text(bytes);
    let header: Header = serde_json::from_str(&text).context("the file is damaged")?;
    ensure!(header.version <= T::VERSION, "a newer Terra wrote the file");
    serde_json::from_str(&text).context("the file is damaged")
}
