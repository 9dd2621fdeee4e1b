//! Saves: a whole snapshot behind a header that says what it is and whether it is intact.
//!
//! | Bytes | Hold (numbers are little-endian) |
//! |---|---|
//! | 0–7 | `\x89TERRA\r\n` |
//! | 8–11 | the format's version |
//! | 12–19 | the body's length |
//! | 20–23 | the CRC-32 of bytes 8–19 and the body |
//! | 24– | the body: the world in that version's form, deflated |

mod check;
mod migrate;
mod relief;
mod tiles;
mod v1;
mod v2;

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use self::v2::WorldFile;
use crate::world::World;

const MAGIC: &[u8; 8] = b"\x89TERRA\r\n";
/// Raise it when a field is added, so that an older Terra does not open the save and lose that field.
const VERSION: u32 = 5;
const HEADER_BYTES: usize = 24;
/// Above the largest world with a power over all of it.
const MAX_SNAPSHOT_BYTES: u64 = 1 << 30;

/// Why a save cannot be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// It does not begin as a save does.
    #[error("it is not a Terra save")]
    NotASave,
    /// Its end is missing.
    #[error("the save is cut short; try another copy of it")]
    Cut,
    /// Its checksum or its contents are wrong.
    #[error("the save is damaged ({0}); try another copy of it")]
    Damaged(&'static str),
    /// A later release wrote it.
    #[error(
        "the save is in format {0}, from a newer Terra, and this one reads up to {VERSION}; update Terra to open it"
    )]
    Newer(u32),
}

fn checksum(version_and_length: &[u8], body: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(version_and_length);
    hasher.update(body);
    hasher.finalize()
}

/// The version and the checked body of a save.
fn unwrap(bytes: &[u8]) -> Result<(u32, &[u8]), SaveError> {
    if !World::is_save(bytes) {
        return Err(SaveError::NotASave);
    }
    let (header, body) = bytes.split_at_checked(HEADER_BYTES).ok_or(SaveError::Cut)?;
    let number =
        |from: usize, to: usize| header[from..to].iter().rev().fold(0, |sum, &byte| (sum << 8) | u64::from(byte));
    let (version, length, sum) = (number(8, 12) as u32, number(12, 20), number(20, 24) as u32);
    if version > VERSION {
        Err(SaveError::Newer(version))
    } else if (body.len() as u64) < length {
        Err(SaveError::Cut)
    } else if !header.starts_with(MAGIC) || checksum(&header[8..20], body) != sum {
        Err(SaveError::Damaged("its checksum is wrong"))
    } else {
        Ok((version, body))
    }
}

impl World {
    /// Whether these bytes begin as a save does, intact or not.
    pub fn is_save(bytes: &[u8]) -> bool {
        // Without the line end, which a transfer as text would have changed.
        bytes.starts_with(&MAGIC[..6])
    }

    /// The whole world as a save. The same world gives the same bytes.
    pub fn to_save(&self) -> Vec<u8> {
        let snapshot = WorldFile::of(self.clone()).into_bytes();
        let mut deflater = DeflateEncoder::new(Vec::new(), Compression::fast());
        let body = deflater.write_all(&snapshot).and_then(|()| deflater.finish()).expect("memory takes any write");
        let version_and_length = [&VERSION.to_le_bytes()[..], &(body.len() as u64).to_le_bytes()].concat();
        [&MAGIC[..], &version_and_length, &checksum(&version_and_length, &body).to_le_bytes(), &body].concat()
    }

    /// Opens a save from this or any earlier release.
    pub fn from_save(bytes: &[u8]) -> Result<Self, SaveError> {
        const UNREADABLE: SaveError = SaveError::Damaged("its contents cannot be read");
        let (version, body) = unwrap(bytes)?;
        let mut snapshot = Vec::new();
        DeflateDecoder::new(body).take(MAX_SNAPSHOT_BYTES).read_to_end(&mut snapshot).map_err(|_| UNREADABLE)?;
        let file: WorldFile = match version {
            1 => migrate::from_v1(postcard::from_bytes(&snapshot).map_err(|_| UNREADABLE)?),
            _ => WorldFile::from_bytes(&snapshot).ok_or(UNREADABLE)?,
        };
        drop(snapshot);
        let mut world = file.into_world().map_err(SaveError::Damaged)?;
        check::check(&world).map_err(SaveError::Damaged)?;
        world.lay_out_if_quick();
        Ok(world)
    }
}
