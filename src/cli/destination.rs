//! Where a command's outputs go: checked before the work, and written so that none of it is lost.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

use super::failure::WrongCall;
use super::interrupt;
use crate::files::{self, is_standard_stream};

/// Refuses two outputs in one place, and any that cannot be written.
pub fn check(outputs: &[&Path]) -> Result<()> {
    for (index, output) in outputs.iter().enumerate() {
        if outputs[..index].iter().any(|earlier| is_same(earlier, output)) {
            bail!(WrongCall(format!("two outputs would be written to {}; give each its own name", name(output))));
        }
    }
    outputs.iter().filter(|output| !is_standard_stream(output)).try_for_each(|output| files::check_writable(output))
}

/// Whether two outputs are one, however they are spelled or linked.
pub fn is_same(one: &Path, other: &Path) -> bool {
    if is_standard_stream(one) || is_standard_stream(other) {
        return one == other;
    }
    files::resolved(one) == files::resolved(other)
}

/// Refuses outputs that would replace `input`. The caller leaves out those that are a later version of it.
pub fn protect(input: &Path, outputs: &[&Path]) -> Result<()> {
    let handle = if is_standard_stream(input) { Handle::stdin().ok() } else { regular_file(input) };
    let Some(handle) = handle else { return Ok(()) };
    for output in outputs.iter().filter(|output| !is_standard_stream(output)) {
        let message = || format!("{} is also an input, and would be lost; give the output another name", name(output));
        ensure!(regular_file(output).as_ref() != Some(&handle), WrongCall(message()));
    }
    Ok(())
}

/// Anything else, such as a named pipe, might block when opened.
fn regular_file(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

fn name(output: &Path) -> String {
    if is_standard_stream(output) { "standard output".into() } else { output.display().to_string() }
}

/// Writes a file whole or not at all, or standard output for `-`.
pub fn write(output: &Path, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    if is_standard_stream(output) {
        let mut out = BufWriter::new(io::stdout().lock());
        return contents(&mut out).and_then(|()| Ok(out.flush()?)).context("cannot write standard output");
    }
    // A signal would leave the temporary file behind.
    interrupt::postpone();
    files::write_with(output, contents)
}

/// Keeps what a run had reached beside its output, as `a.gen736.rle` for `a.rle`, under a name that is not taken.
pub fn write_beside(
    output: &Path,
    mark: &str,
    extension: &str,
    contents: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<PathBuf> {
    let mut path = output.with_extension(format!("{mark}.{extension}"));
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = output.with_extension(format!("{mark}-{number}.{extension}"));
    }
    write(&path, contents)?;
    Ok(path)
}

/// What an error adds about the outcome of [`write_beside`].
pub fn keep_sentence(what: &str, kept: Result<PathBuf>) -> String {
    match kept {
        Ok(path) => format!(". The {what} is kept in {}", path.display()),
        Err(error) => format!(". The {what} could not be kept: {error:#}"),
    }
}

/// Where the result is printed: standard output, unless an output takes that.
pub fn for_result(outputs: &[&Path]) -> Box<dyn Write> {
    if outputs.iter().any(|output| is_standard_stream(output)) {
        Box::new(io::stderr())
    } else {
        Box::new(io::stdout())
    }
}

/// A writer whose failure waits for [`Self::finish`], so that a closed pipe does not stop work that has files to write.
pub struct DeferredErrors<W> {
    inner: W,
    result: io::Result<()>,
}

impl<W: Write> DeferredErrors<W> {
    pub fn new(inner: W) -> Self {
        Self { inner, result: Ok(()) }
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        Ok(self.result?)
    }
}

impl<W: Write> Write for DeferredErrors<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.result.is_ok() {
            self.result = self.inner.write_all(bytes);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.result.is_ok() {
            self.result = self.inner.flush();
        }
        Ok(())
    }
}
