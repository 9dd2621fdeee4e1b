//! Pattern files, identification and the library, through the public interface.

mod cases;
mod forms;
mod gates;
mod identify;
mod mutation;
mod warnings;
mod writing;

use terra_life::format::{self, Format, Pattern};

fn read(bytes: impl AsRef<[u8]>) -> Pattern {
    let bytes = bytes.as_ref();
    format::read(bytes).unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(bytes)))
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    let bytes = bytes.as_ref();
    format::read(bytes).err().unwrap_or_else(|| panic!("read {}", String::from_utf8_lossy(bytes))).to_string()
}

fn cells(pattern: &Pattern) -> Vec<(i64, i64)> {
    pattern.universe.cells().live_cells().collect()
}

fn rule(pattern: &Pattern) -> String {
    format!("{}{}", pattern.universe.rule(), pattern.universe.topology())
}

fn written(pattern: &Pattern, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    format::write(pattern, format, &mut bytes).unwrap();
    bytes
}
