//! A draft: one line of JSON that describes a piece of work, and then the files that hold it.
//!
//! A draft is never rewritten. Its successor gets a new name and removes it, so no window can overwrite another's work.

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::launch::Mode;
use crate::platform::Timestamp;

const FORMAT: u32 = 1;
const ENDING: &str = ".draft";
const TITLE_CHARACTERS: usize = 200;

/// Names one state of a piece of work, whatever time has passed in it since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edition {
    /// One window's run of edits. A window that takes up another's work starts a branch of its own.
    pub branch: u64,
    pub edited: Timestamp,
}

/// What a mode gives to be kept.
pub struct Snapshot {
    pub title: String,
    /// A few words that tell it from others of that title.
    pub summary: String,
    /// Whatever the mode needs beside the files.
    pub details: Value,
    /// Makes the files. It may be slow, and runs in the background.
    pub pack: Box<dyn FnOnce() -> Vec<Vec<u8>> + Send>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    version: u32,
    pub title: String,
    pub summary: String,
    /// No file of the user's holds it.
    pub unsaved: bool,
    pub edition: Edition,
    /// Where its branch began, if on earlier work.
    pub parent: Option<Edition>,
    /// The window that wrote it has only let time pass in it.
    pub copy: bool,
    pub written: Timestamp,
    /// The drafts that it takes the place of. A crash may have kept them from being removed.
    pub replaces: Vec<String>,
    details: Value,
    /// The length of each file, in bytes.
    files: Vec<usize>,
}

/// A draft that has been read.
pub struct Draft<'a> {
    pub header: Header,
    files: Vec<&'a [u8]>,
}

impl Header {
    /// For work that follows from no other draft.
    pub fn new(snapshot: &Snapshot, unsaved: bool, edition: Edition) -> Self {
        Self {
            version: FORMAT,
            title: snapshot.title.chars().take(TITLE_CHARACTERS).collect(),
            summary: snapshot.summary.clone(),
            unsaved,
            edition,
            parent: None,
            copy: false,
            written: Timestamp::now(),
            replaces: Vec::new(),
            details: snapshot.details.clone(),
            files: Vec::new(),
        }
    }

    /// `None` if a newer Terra wrote it.
    pub fn parse(line: &[u8]) -> Result<Option<Self>> {
        const DAMAGED: &str = "its first line is damaged";
        let fields: Value = serde_json::from_slice(line).context(DAMAGED)?;
        if fields["version"].as_u64().context(DAMAGED)? > FORMAT.into() {
            return Ok(None);
        }
        serde_json::from_value(fields).context(DAMAGED)
    }

    /// The whole draft.
    pub fn with_files(mut self, files: Vec<Vec<u8>>) -> Vec<u8> {
        self.files = files.iter().map(Vec::len).collect();
        let mut bytes = serde_json::to_vec(&self).expect("a header is plain data");
        bytes.push(b'\n');
        for file in files {
            bytes.extend(file);
        }
        bytes
    }
}

impl<'a> Draft<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        const CUT: &str = "it is cut short";
        let line_end = bytes.iter().position(|&byte| byte == b'\n').context(CUT)?;
        let header = Header::parse(&bytes[..line_end])?.context("a newer Terra wrote it")?;
        let mut rest = &bytes[line_end + 1..];
        let mut files = Vec::new();
        for &length in &header.files {
            files.push(rest.split_off(..length).context(CUT)?);
        }
        ensure!(rest.is_empty(), "it is longer than it says");
        Ok(Self { header, files })
    }

    pub fn file(&self, index: usize) -> Result<&'a [u8]> {
        self.files.get(index).copied().context("a part of it is missing")
    }

    pub fn details<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(&self.header.details).context("its details are damaged")
    }
}

pub fn name_for(mode: Mode, id: u64) -> String {
    format!("{}-{id:x}{ENDING}", mode.id())
}

/// `None` for what is no draft, or has been set aside.
pub fn mode_of(name: &str) -> Option<Mode> {
    let (mode, _) = name.strip_suffix(ENDING)?.split_once('-')?;
    Mode::from_id(mode)
}
