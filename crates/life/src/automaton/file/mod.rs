//! Golly's `.rule` files: a table or a tree of transitions, and the states' colours and names.

mod expansion;
mod table;
mod tree;

use self::table::Table;
use self::tree::Tree;
use super::colours::{Colour, along};
use super::{Block, Neighbourhood};
use crate::format::text::{self, Line, Lines};

/// The size limit of a `.rule` file.
pub const MAX_RULE_FILE_BYTES: usize = 64 << 20;
const MAX_NAME_BYTES: usize = 200;
const MAX_STATE_NAME_CHARS: usize = 60;

/// What is wrong with a `.rule` file. Its text gives the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct RuleFileError {
    line: usize,
    cause: String,
}

type Result<T> = std::result::Result<T, RuleFileError>;

fn fault(line: &Line, cause: impl Into<String>) -> RuleFileError {
    RuleFileError { line: line.number, cause: cause.into() }
}

pub(crate) struct RuleFile {
    pub name: String,
    /// The file, with `\n` line ends.
    pub text: String,
    pub states: u16,
    pub neighbourhood: Neighbourhood,
    pub colours: Vec<Option<Colour>>,
    pub state_names: Vec<Option<String>>,
    transitions: Transitions,
}

enum Transitions {
    Table(Table),
    Tree(Tree),
}

impl PartialEq for RuleFile {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for RuleFile {}

/// Whether a text can name a `.rule` file. Such a name leads out of no folder, and needs no quoting in a header or JSON.
pub(super) fn is_rule_name(text: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || "-_.+()[]'&=@~^".contains(c);
    (1..=MAX_NAME_BYTES).contains(&text.len()) && !text.starts_with('.') && text.chars().all(is_plain)
}

/// The name on the `@RULE` line with which these bytes start, if they are a `.rule` file.
pub fn rule_file_name(bytes: &[u8]) -> Option<String> {
    let start = text::decode_start(bytes, 1 << 16);
    Some(name_on(&first_line(&start)?)?.into())
}

fn first_line(text: &str) -> Option<Line<'_>> {
    Lines::new(text).filled().find(|line| !line.text.starts_with('#'))
}

fn name_on<'a>(line: &Line<'a>) -> Option<&'a str> {
    line.text.strip_prefix("@RULE")?.split_whitespace().next().filter(|name| is_rule_name(name))
}

/// The first section with one of these headings, and its lines that are neither blank nor comments.
fn section<'a>(text: &'a str, headings: &[&str]) -> Option<(Line<'a>, impl Iterator<Item = Line<'a>> + use<'a>)> {
    let mut lines = Lines::new(text);
    let heading =
        lines.find(|line| line.text.split_whitespace().next().is_some_and(|word| headings.contains(&word)))?;
    let body = lines.filled().take_while(|line| !line.text.starts_with('@'));
    Some((heading, body.filter(|line| !line.text.starts_with('#'))))
}

/// A line without its comment.
fn uncommented<'a>(line: &Line<'a>) -> &'a str {
    line.text.split('#').next().unwrap_or_default().trim_end()
}

impl RuleFile {
    pub(super) fn read(bytes: &[u8]) -> Result<Self> {
        let at_start = |cause: String| RuleFileError { line: 1, cause };
        if bytes.len() > MAX_RULE_FILE_BYTES {
            return Err(at_start(format!("the file is over the limit of {} MB", MAX_RULE_FILE_BYTES >> 20)));
        }
        let text = text::tidy(text::characters(bytes)).into_owned();
        let Some((first, name)) = first_line(&text).and_then(|line| Some((line, name_on(&line)?))) else {
            return Err(at_start("a rule file starts with @RULE and a name of letters, digits, - and _".into()));
        };
        let (heading, body) = section(&text, &["@TABLE", "@TREE"])
            .ok_or_else(|| fault(&first, "the rule has neither a @TABLE nor a @TREE"))?;
        let (states, neighbourhood, transitions) = if heading.text.starts_with("@TABLE") {
            let table = Table::read(&heading, body)?;
            (table.states, table.neighbourhood, Transitions::Table(table))
        } else {
            let tree = Tree::read(&heading, body)?;
            (tree.states, tree.neighbourhood, Transitions::Tree(tree))
        };
        if transitions.next([0; 9]) != 0 {
            return Err(fault(&heading, "empty space must stay in state 0, and under this rule it does not"));
        }
        let (colours, state_names) = (read_colours(&text, states), read_state_names(&text, states));
        Ok(Self { name: name.into(), states, neighbourhood, colours, state_names, transitions, text })
    }

    pub(super) fn rename(&mut self, name: &str) {
        if name != self.name {
            let rest = self.text.split_once("@RULE").and_then(|(_, rest)| rest.split_once('\n'));
            self.text = format!("@RULE {name}\n{}", rest.unwrap_or_default().1);
            self.name = name.into();
        }
    }

    pub(super) fn next(&self, block: Block) -> u8 {
        self.transitions.next(block)
    }
}

impl Transitions {
    fn next(&self, block: Block) -> u8 {
        match self {
            Self::Table(table) => table.next(block),
            Self::Tree(tree) => tree.next(block),
        }
    }
}

/// A line is a state and its colour, or two colours that the states from 1 run between. As in Golly, others are skipped.
fn read_colours(text: &str, states: u16) -> Vec<Option<Colour>> {
    let mut colours = vec![None; states.into()];
    for line in section(text, &["@COLORS"]).into_iter().flat_map(|(_, body)| body) {
        let words = uncommented(&line).split([' ', '\t', ',']).filter(|word| !word.is_empty());
        match words.map_while(|word| word.parse::<u8>().ok()).take(6).collect::<Vec<_>>()[..] {
            [r, g, b, to_r, to_g, to_b] => {
                for state in 1..states {
                    colours[usize::from(state)] = Some(along(&[[r, g, b], [to_r, to_g, to_b]], state - 1, states - 1));
                }
            }
            [state, r, g, b, ..] if u16::from(state) < states => colours[usize::from(state)] = Some([r, g, b]),
            _ => {}
        }
    }
    colours
}

fn read_state_names(text: &str, states: u16) -> Vec<Option<String>> {
    let mut names = vec![None; states.into()];
    for line in section(text, &["@NAMES"]).into_iter().flat_map(|(_, body)| body) {
        if let Some((state, name)) = line.text.split_once([' ', '\t'])
            && let Some(slot) = state.parse().ok().and_then(|state: usize| names.get_mut(state))
        {
            *slot = Some(name.trim().chars().filter(|c| !c.is_control()).take(MAX_STATE_NAME_CHARS).collect());
        }
    }
    names
}
