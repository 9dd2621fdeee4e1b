//! Reading a file within a size limit, and writing one whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;

/// The largest file that Terra reads.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// What a message calls this input.
pub fn display_name(path: &Path) -> String {
    if is_standard_stream(path) { "standard input".into() } else { path.display().to_string() }
}

/// Whether this is `-`: standard input as an input, and on the command line standard output as an output.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Reads a whole file, or standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        if is_standard_stream(path) {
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
#[cfg(feature = "window")]
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |out| Ok(out.write_all(bytes)?))
}

/// Writes contents that are made as they are written: whole, or leaving what was there as it was.
pub fn write_with(path: &Path, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let write = || -> Result<()> {
        let mut file = start_replacing(path)?;
        let mut buffered = BufWriter::new(&mut file);
        contents(&mut buffered)?;
        buffered.flush()?;
        drop(buffered);
        Ok(file.commit()?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Fails as [`write_with`] would fail to start, and changes nothing.
pub fn check_writable(path: &Path) -> Result<()> {
    let attempt = start_replacing(path).and_then(|file| Ok(file.discard()?));
    attempt.with_context(|| format!("cannot write {}", path.display()))
}

fn start_replacing(path: &Path) -> Result<AtomicWriteFile> {
    let folder = folder_of(path);
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    if let Ok(existing) = path.metadata() {
        ensure!(existing.is_file(), "it is not a regular file; choose another name");
        ensure!(!existing.permissions().readonly(), "it is read-only; choose another name");
    }
    Ok(AtomicWriteFile::open(resolved(path))?)
}

/// The file that a write to `path` makes or replaces: at the end of any links, and not a link itself.
pub fn resolved(path: &Path) -> PathBuf {
    /// As in Linux. It ends a loop of links.
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { break };
        path = folder_of(&path).join(target);
    }
    match (path.canonicalize(), folder_of(&path).canonicalize(), path.file_name()) {
        (Ok(existing), ..) => existing,
        (_, Ok(folder), Some(name)) => folder.join(name),
        _ => path,
    }
}

/// The folder that a file is in.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
