//! Reading a file within a size limit, and writing one whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;

/// The largest file that Terra reads.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// What a message calls this input.
pub fn display_name(path: &Path) -> String {
    if is_standard_input(path) { "standard input".into() } else { path.display().to_string() }
}

fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Reads a whole file, or standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        if is_standard_input(path) {
            return read_within_limit(io::stdin().lock(), 0);
        }
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        read_within_limit(file, length)
    };
    read().with_context(|| format!("cannot read {}", display_name(path)))
}

fn read_within_limit(source: impl Read, expected_length: u64) -> Result<Vec<u8>> {
    const TOO_LARGE: &str = "it is over the limit of 1 GiB";
    ensure!(expected_length <= MAX_FILE_BYTES, TOO_LARGE);
    let mut bytes = Vec::with_capacity(expected_length as usize);
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, TOO_LARGE);
    Ok(bytes)
}

/// Writes a file whole, or leaves what was there as it was.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |out| Ok(out.write_all(bytes)?))
}

/// Like [`write`], for contents that are made as they are written.
pub fn write_with(path: &Path, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let write = || -> Result<()> {
        // Follow a link, so that the rename replaces the file and not the link to it.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Ok(existing) = target.metadata() {
            ensure!(existing.is_file(), "it is not a regular file; choose another name");
            ensure!(!existing.permissions().readonly(), "it is read-only; choose another name");
        }
        let mut file = AtomicWriteFile::open(&target)?;
        let mut buffered = BufWriter::new(&mut file);
        contents(&mut buffered)?;
        buffered.flush()?;
        drop(buffered);
        Ok(file.commit()?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
