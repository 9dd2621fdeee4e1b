//! Rules that come with a pattern: after it in the same text, or beside it in a zip archive.

use std::cell::Cell;

use super::zip::Archive;
use crate::{RuleFiles, rule_file_name};

const HEADING: &str = "@RULE";
/// What ends a rule in a forum's or a chat's post.
const FENCES: [&str; 2] = ["[/code]", "\n```"];

/// Looks for a rule among those that came with the pattern, and then elsewhere.
pub struct Enclosed<'a> {
    /// The text from its first rule on.
    pub text: &'a str,
    pub archive: Option<&'a Archive<'a>>,
    pub elsewhere: &'a dyn RuleFiles,
    pub was_used: Cell<bool>,
}

/// Where each rule of a text starts.
fn headings(text: &str) -> impl Iterator<Item = usize> {
    let starts_line = |at: usize| {
        let before = text[..at].trim_end_matches([' ', '\t']);
        let before = before.strip_suffix("[code]").unwrap_or(before);
        before.is_empty() || before.ends_with('\n')
    };
    // Searching for one character is several times quicker than for a word, which matters in a large soup.
    text.match_indices('@').map(|(at, _)| at).filter(move |&at| text[at..].starts_with(HEADING) && starts_line(at))
}

/// A text's pattern, and the rules that follow it.
pub fn split(text: &str) -> (&str, &str) {
    text.split_at(headings(text).next().unwrap_or(text.len()))
}

impl Enclosed<'_> {
    fn in_text(&self, name: &str) -> Option<&str> {
        let ends = headings(self.text).skip(1).chain([self.text.len()]);
        let mut rules = headings(self.text).zip(ends).map(|(start, end)| &self.text[start..end]);
        let rule =
            rules.find(|rule| rule_file_name(rule.as_bytes()).is_some_and(|own| own.eq_ignore_ascii_case(name)))?;
        Some(&rule[..FENCES.iter().filter_map(|fence| rule.find(fence)).min().unwrap_or(rule.len())])
    }
}

impl RuleFiles for Enclosed<'_> {
    fn find(&self, name: &str) -> Result<Option<(Vec<u8>, String)>, String> {
        let found = match (self.in_text(name), self.archive) {
            (Some(rule), _) => Some((rule.into(), format!("the {HEADING} after the pattern"))),
            (None, Some(archive)) => archive.rule(name)?,
            (None, None) => None,
        };
        self.was_used.set(found.is_some());
        if found.is_some() { Ok(found) } else { self.elsewhere.find(name) }
    }

    fn places(&self) -> Vec<String> {
        let own = if self.archive.is_some() { "the zip archive" } else { "the text after the pattern" };
        [own.into()].into_iter().chain(self.elsewhere.places()).collect()
    }
}
