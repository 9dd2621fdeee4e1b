//! A pattern's name, author and comments, and their `#` lines.

use std::io::{self, Write};

/// What people wrote about a pattern. An empty text stands for none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// What it is called.
    pub name: String,
    /// Who found it, and often when.
    pub author: String,
    /// Everything else, a line each.
    pub comments: Vec<String>,
}

impl Notes {
    /// A name and nothing more.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Takes in a line that starts with `#`. A second name or author, or an unknown letter, is kept as a comment.
    pub(super) fn read_line(&mut self, line: &str) {
        let line = line.strip_prefix(['#', '!']).unwrap_or(line);
        let (letter, text) = line.split_at_checked(1).unwrap_or(("", line));
        match letter {
            "N" if self.name.is_empty() => self.name = text.trim().into(),
            "O" if self.author.is_empty() => self.author = text.trim().into(),
            "N" | "O" | "C" | "c" | "D" => self.add_comment(text),
            _ => self.add_comment(line),
        }
    }

    /// Keeps any indent but the one blank after the comment's mark: comments hold tables and pictures.
    pub(super) fn add_comment(&mut self, text: &str) {
        self.comments.push(text.strip_prefix(' ').unwrap_or(text).into());
    }

    pub(super) fn write_lines(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_fields(["#N ", "#O "], out)?;
        self.comment_lines().try_for_each(|line| writeln!(out, "{}", format!("#C {line}").trim_end()))
    }

    /// Writes the name and the author, each on one line after its mark.
    pub(super) fn write_fields(&self, marks: [&str; 2], out: &mut dyn Write) -> io::Result<()> {
        let mut fields = marks.into_iter().zip([&self.name, &self.author]).filter(|(_, text)| !text.trim().is_empty());
        fields.try_for_each(|(mark, text)| writeln!(out, "{mark}{}", text.replace(char::is_control, " ").trim()))
    }

    /// The comments, cut at every line break so that none can escape into the cells.
    pub(super) fn comment_lines(&self) -> impl Iterator<Item = &str> {
        self.comments.iter().flat_map(|comment| comment.split("\r\n")).flat_map(|text| text.split(['\n', '\r']))
    }
}
