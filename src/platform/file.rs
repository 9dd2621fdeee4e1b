//! Files as the window sees them, wherever they came from.

use std::path::PathBuf;

/// A file that was picked, dropped or pasted.
#[derive(Clone, Debug)]
pub struct File {
    /// Its name, without folders.
    pub name: String,
    /// Where it lies, if it is on a disk that Terra can write to.
    pub path: Option<PathBuf>,
    /// All of its contents.
    pub bytes: Vec<u8>,
}

/// A kind of file that a dialog offers.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    /// What the user reads: "Pictures".
    pub name: &'static str,
    /// In lower case, without the dot.
    pub extensions: &'static [&'static str],
}

/// A suggested name may hold the user's text; this replaces what some file system would refuse or take for a folder.
pub fn safe_name(name: &str) -> String {
    name.replace(|letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter), "-")
}
