//! Packs a file with Zopfli, whose gzip is 3% smaller than `gzip -9`.

use std::fs;
use std::num::NonZero;

use anyhow::{Result, bail};

/// More passes gain next to nothing.
const PASSES: NonZero<u64> = NonZero::new(3).unwrap();

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, output] = &arguments[..] else { bail!("usage: pack INPUT OUTPUT.gz") };
    let mut packed = Vec::new();
    let options = zopfli::Options { iteration_count: PASSES, ..zopfli::Options::default() };
    zopfli::compress(options, zopfli::Format::Gzip, &fs::read(input)?[..], &mut packed)?;
    Ok(fs::write(output, packed)?)
}
