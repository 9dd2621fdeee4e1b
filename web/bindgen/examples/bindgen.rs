//! Does the job of `wasm-bindgen --target web INPUT --out-dir FOLDER`, in the version that the program is built with.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, folder] = &arguments[..] else { bail!("usage: bindgen INPUT.wasm FOLDER") };
    Bindgen::new().input_path(input).web(true)?.typescript(true).remove_name_section(true).generate(folder)
}
