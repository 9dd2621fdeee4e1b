//! Zip archives, in which a pattern travels with its rule. Nothing is ever unpacked to a disk.

use std::io::Read;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};

use super::text::{MAX_UNPACKED_BYTES, quoted};
use crate::MAX_RULE_FILE_BYTES;

const MAX_ENTRIES: u64 = 100_000;
const PATTERN_ENDINGS: [&str; 7] = [".rle", ".mc", ".cells", ".lif", ".life", ".mcl", ".gz"];

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

pub struct Archive<'a> {
    zip: ZipSliceArchive<&'a [u8]>,
    entries: Vec<Entry>,
}

struct Entry {
    /// Without its folders.
    name: String,
    method: CompressionMethod,
    size: u64,
    place: ZipArchiveEntryWayfinder,
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the zip archive is cut short or damaged ({cause}); download or copy it again")
}

impl<'a> Archive<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, String> {
        let zip = ZipArchive::from_slice(bytes).map_err(damaged)?;
        let (mut entries, mut records, mut count) = (Vec::new(), zip.entries(), 0);
        while let Some(record) = records.next_entry().map_err(damaged)? {
            count += 1;
            if count.max(zip.entries_hint()) > MAX_ENTRIES {
                return Err(format!("the zip archive is over the limit of {MAX_ENTRIES} files; unpack it first"));
            }
            let path = String::from_utf8_lossy(record.file_path().as_ref()).into_owned();
            let name = path.rsplit(['/', '\\']).next().unwrap_or_default().into();
            let (method, size) = (record.compression_method(), record.uncompressed_size_hint());
            entries.push(Entry { name, method, size, place: record.wayfinder() });
        }
        // macOS adds a hidden file for each real one.
        entries.retain(|entry| !entry.name.starts_with('.'));
        Ok(Self { zip, entries })
    }

    fn patterns(&self) -> impl Iterator<Item = &Entry> {
        let is_pattern = |name: &str| PATTERN_ENDINGS.iter().any(|ending| name.to_ascii_lowercase().ends_with(ending));
        self.entries.iter().filter(move |entry| is_pattern(&entry.name))
    }

    pub fn pattern_count(&self) -> usize {
        self.patterns().count()
    }

    pub fn first_pattern(&self) -> Result<Vec<u8>, String> {
        let none = || format!("the zip archive holds no pattern: no name ends in {}", PATTERN_ENDINGS.join(", "));
        self.unpack(self.patterns().next().ok_or_else(none)?, MAX_UNPACKED_BYTES)
    }

    /// Each pattern's name and bytes.
    pub fn each_pattern(&self) -> impl Iterator<Item = (&str, Result<Vec<u8>, String>)> {
        self.patterns().map(|entry| (entry.name.as_str(), self.unpack(entry, MAX_UNPACKED_BYTES)))
    }

    /// `NAME.rule`, in whichever folder, and what to call it.
    pub fn rule(&self, name: &str) -> Result<Option<(Vec<u8>, String)>, String> {
        let file = format!("{name}.rule");
        let Some(entry) = self.entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(&file)) else {
            return Ok(None);
        };
        Ok(Some((self.unpack(entry, MAX_RULE_FILE_BYTES as u64)?, format!("{file} in the zip archive"))))
    }

    fn unpack(&self, entry: &Entry, limit: u64) -> Result<Vec<u8>, String> {
        let name = quoted(&entry.name);
        if entry.size > limit {
            return Err(format!("{name} in the zip archive unpacks to over the limit of {} MB", limit >> 20));
        }
        let packed = self.zip.get_entry(entry.place).map_err(damaged)?;
        let contents: Box<dyn Read> = match entry.method {
            CompressionMethod::STORE => Box::new(packed.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed.data())),
            _ => return Err(format!("{name} is packed by a method other than deflate; unpack the zip archive first")),
        };
        let mut bytes = Vec::new();
        packed.verifying_reader(contents.take(entry.size)).read_to_end(&mut bytes).map_err(damaged)?;
        Ok(bytes)
    }
}
