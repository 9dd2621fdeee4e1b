//! Small versioned JSON files that Terra keeps for itself. One that cannot be used is kept aside, never overwritten.
//!
//! Another window may have changed a file since it was read, so there is no way to write a whole copy back: a change
//! is made to what the file holds at that moment.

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
    /// Whether the user is told when a change cannot be stored.
    const IS_MISSED: bool = true;

    /// On failure the file has been moved out of the way, and the error tells the user so.
    fn load(platform: &Platform) -> Result<Self, String> {
        Self::load_from(platform, Self::SHELF)
    }

    fn load_from(platform: &Platform, shelf: Shelf) -> Result<Self, String> {
        platform.store.load(shelf, Self::FILE).and_then(parse).map_err(|error| {
            let kept = keep_aside(platform, shelf, Self::FILE);
            format!("Your {} could not be read, so they start afresh: {error:#}. {kept}", Self::TITLE)
        })
    }

    fn update(platform: &Platform, change: impl FnOnce(&mut Self) + Send + 'static) {
        Self::update_on(platform, Self::SHELF, change);
    }

    fn update_on(platform: &Platform, shelf: Shelf, change: impl FnOnce(&mut Self) + Send + 'static) {
        let complaint = Self::IS_MISSED.then(|| format!("your {} could not be stored", Self::TITLE));
        platform.store.update(shelf, Self::FILE, complaint, |bytes| {
            let mut contents = parse(bytes)?;
            change(&mut contents);
            Ok(serde_json::to_vec_pretty(&Versioned { version: Self::VERSION, contents })?)
        });
    }
}

/// Moves a stored file out of the way, and returns a sentence on that for the user.
pub fn keep_aside(platform: &Platform, shelf: Shelf, name: &str) -> String {
    match platform.store.set_aside(shelf, name) {
        Ok(place) => format!("The file is kept, unchanged, as {place}."),
        Err(error) => format!("The file could not be moved aside: {error:#}."),
    }
}

#[derive(Serialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    contents: T,
}

fn parse<T: Stored>(bytes: Option<Vec<u8>>) -> Result<T> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let Some(bytes) = bytes else { return Ok(T::default()) };
    let text = decode_text(&bytes);
    let header: Header = serde_json::from_str(&text).context("the file is damaged")?;
    ensure!(header.version <= T::VERSION, "a newer Terra wrote the file");
    serde_json::from_str(&text).context("the file is damaged")
}
