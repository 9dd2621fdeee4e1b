//! Does the job of `wasm-bindgen --target web INPUT --out-dir FOLDER`, in the version that the program is built with,
//! and packs the program as `terra.wasm.gz`.

use std::fs;
use std::num::NonZero;
use std::path::Path;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

/// Zopfli's gzip is 3% smaller than `gzip -9`. More passes gain next to nothing.
const PASSES: NonZero<u64> = NonZero::new(3).unwrap();

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, folder] = &arguments[..] else { bail!("usage: bindgen INPUT.wasm FOLDER") };
    Bindgen::new().input_path(input).web(true)?.typescript(true).remove_name_section(true).generate(folder)?;
    let (program, mut packed) = (fs::read(Path::new(folder).join("terra_bg.wasm"))?, Vec::new());
    let options = zopfli::Options { iteration_count: PASSES, ..zopfli::Options::default() };
    zopfli::compress(options, zopfli::Format::Gzip, &program[..], &mut packed)?;
    Ok(fs::write(Path::new(folder).join("terra.wasm.gz"), packed)?)
}
