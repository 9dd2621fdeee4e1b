//! Birth and survival rules, and the ways in which people write them.

use std::fmt;
use std::str::FromStr;

use crate::Topology;

/// One bit for each number of neighbours, from 0 to 8.
const ALL_COUNTS: u16 = 0x1ff;
/// The letters that Hensel's notation puts after a count.
const HENSEL_LETTERS: &str = "cekainyqjrtwz-";
/// How much of a refused rule an error quotes. A `MAP` rule is 89 characters long.
const QUOTED_CHARS: usize = 100;

/// A two-state rule that depends only on how many of a cell's eight neighbours are alive.
///
/// ```
/// use terra_life::Rule;
///
/// assert_eq!("23/3".parse(), Ok(Rule::CONWAY));
/// assert_eq!("Copy".parse::<Rule>().unwrap().to_string(), "B1357/S1357");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rule {
    birth: u16,
    survival: u16,
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const CONWAY: Self = Self::of(b"3", b"23");
    /// The majority vote that rounds coasts, B5678/S45678.
    pub const TERRAIN: Self = Self::of(b"5678", b"45678");
    /// The named worlds. A name made of digits lists survival first.
    pub const NAMED: &'static [(&'static str, Self)] = &[
        ("Conway", Self::CONWAY),
        ("Copy", Self::of(b"1357", b"1357")),
        ("3/3", Self::of(b"3", b"3")),
        ("13/3", Self::of(b"3", b"13")),
        ("34/3", Self::of(b"3", b"34")),
        ("35/3", Self::of(b"3", b"35")),
        ("2/3", Self::of(b"3", b"2")),
        ("24/3", Self::of(b"3", b"24")),
        ("245/3", Self::of(b"3", b"245")),
        ("125/36", Self::of(b"36", b"125")),
        ("Anti-Conway", Self::of(b"0123478", b"01234678")),
        ("Anti Copy", Self::of(b"02468", b"02468")),
        ("Terrain", Self::TERRAIN),
    ];

    /// Bit `n` of each mask stands for `n` live neighbours. Bits past 8 are ignored.
    pub const fn new(birth: u16, survival: u16) -> Self {
        Self { birth: birth & ALL_COUNTS, survival: survival & ALL_COUNTS }
    }

    const fn of(birth: &[u8], survival: &[u8]) -> Self {
        Self::new(mask(birth), mask(survival))
    }

    /// Bit `n` is set if a dead cell with `n` live neighbours comes alive.
    pub const fn birth(self) -> u16 {
        self.birth
    }

    /// Bit `n` is set if a live cell with `n` live neighbours stays alive.
    pub const fn survival(self) -> u16 {
        self.survival
    }

    /// Whether a cell is alive in the next generation.
    pub const fn next(self, alive: bool, neighbours: u32) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        neighbours <= 8 && counts >> neighbours & 1 == 1
    }

    /// Whether the background flashes: B0 without S8.
    pub const fn strobes(self) -> bool {
        self.next(false, 0) && !self.next(true, 8)
    }

    /// Whether the background is alive. Under B0 with S8 it always is; under B0 without S8, on odd generations.
    pub const fn background(self, odd_generation: bool) -> bool {
        self.next(false, 0) && (odd_generation || self.next(true, 8))
    }

    /// The rule that the cells which differ from the background obey in one step. It never has B0.
    pub(crate) fn on_differences(self, odd_generation: bool) -> Self {
        let (before, after) = (self.background(odd_generation), self.background(!odd_generation));
        let counts = |differs: bool| {
            (0..=8).fold(0, |counts, n| {
                let next = self.next(differs != before, if before { 8 - n } else { n });
                counts | u16::from(next != after) << n
            })
        };
        Self::new(counts(false), counts(true))
    }
}

const fn mask(digits: &[u8]) -> u16 {
    match digits {
        [] => 0,
        [digit, rest @ ..] => 1 << (*digit - b'0') | mask(rest),
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |counts: u16| -> String {
            (0..=8).filter(|n| counts >> n & 1 == 1).map(|n| char::from(b'0' + n)).collect()
        };
        f.pad(&format!("B{}/S{}", digits(self.birth), digits(self.survival)))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A rule that Terra cannot run. The message quotes the rule and says what kind it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot run the rule \"{rule}\": {reason}")]
pub struct RuleError {
    rule: String,
    reason: String,
}

impl RuleError {
    pub(crate) fn new(rule: &str, reason: impl Into<String>) -> Self {
        let rule = rule.trim().chars().filter(|c| !c.is_control()).take(QUOTED_CHARS).collect();
        Self { rule, reason: reason.into() }
    }

    pub(crate) fn grid_not_allowed(rule: &str) -> Self {
        Self::new(rule, "a bounded grid cannot be used here; leave out the part from the colon")
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    /// Reads `B3/S23`, `b3s23`, `S23/B3`, `23/3`, `Life` or a world's name. [`parse_rule`] also takes a grid.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        if text.contains(':') {
            return Err(RuleError::grid_not_allowed(text));
        }
        read(text).map_err(|reason| RuleError::new(text, reason))
    }
}

/// Reads a rule with an optional bounded grid, such as `B3/S23:T30,20`. `format!("{rule}{topology}")` writes it back.
pub fn parse_rule(text: &str) -> Result<(Rule, Topology), RuleError> {
    let (rule, grid) = text.split_once(':').unwrap_or((text, ""));
    let both = read(rule).and_then(|rule| Ok((rule, Topology::read(grid)?)));
    both.map_err(|reason| RuleError::new(text, reason))
}

fn read(text: &str) -> Result<Rule, &'static str> {
    let text: String = text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase()).collect();
    named(&text).or_else(|| spelled(&text)).ok_or_else(|| why_not(&text))
}

fn named(text: &str) -> Option<Rule> {
    let plain = |name: &str| name.to_ascii_lowercase().replace([' ', '-', '_', '\''], "");
    let wanted = plain(text);
    let wanted = wanted.strip_suffix("world").unwrap_or(&wanted);
    let aliases = [("Life", Rule::CONWAY), ("Conway's Life", Rule::CONWAY)];
    let mut worded = Rule::NAMED.iter().chain(&aliases).filter(|(name, _)| !name.contains('/'));
    worded.find(|(name, _)| plain(name) == wanted).map(|&(_, rule)| rule)
}

/// Reads counts in either order, with or without their letters. Without letters, survival comes first.
fn spelled(text: &str) -> Option<Rule> {
    let (first, second) = match text.split_once(['/', '_']) {
        Some(halves) => halves,
        None if text.starts_with(['b', 's']) => text.split_at(text[1..].find(['b', 's']).map_or(text.len(), |i| i + 1)),
        None => return None,
    };
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let counts = |half: &str, letter: char| {
        let mut digits = half.strip_prefix(letter).unwrap_or(half).chars();
        digits.try_fold(0, |counts, digit| Some(counts | 1 << digit.to_digit(9)?))
    };
    Some(Rule::new(counts(birth, 'b')?, counts(survival, 's')?))
}

/// Names the family of a rule that is not a plain birth and survival rule.
fn why_not(text: &str) -> &'static str {
    let spelled_without = |unwanted: &str| spelled(&text.replace(|c| unwanted.contains(c), "")).is_some();
    let spelled_before = |suffix: char| text.strip_suffix(suffix).and_then(spelled).is_some();
    if text.is_empty() {
        "it is empty; write a rule such as B3/S23"
    } else if text.starts_with("map") {
        "it is a MAP rule, which depends on where the neighbours are; here they are only counted"
    } else if is_generations(text) {
        "it is a Generations rule, with more than two states; here a rule has two"
    } else if spelled_without("9") {
        "it has the digit 9, but a cell has eight neighbours, so counts stop at 8"
    } else if spelled_before('h') {
        "it uses the hexagonal neighbourhood (H); here all eight neighbours count"
    } else if spelled_before('v') {
        "it uses the von Neumann neighbourhood (V); here all eight neighbours count"
    } else if text.contains(|c: char| c.is_ascii_digit()) && spelled_without(HENSEL_LETTERS) {
        "it is a non-totalistic rule in Hensel notation, which depends on where the neighbours are; \
         here they are only counted"
    } else if text.starts_with('r') && text.contains(",c") {
        "it is a Larger than Life rule; here only the eight nearest neighbours count"
    } else {
        "there is no rule of that name here; write births and survivals as in B3/S23, or name a world such as Conway"
    }
}

fn is_generations(text: &str) -> bool {
    let states = text.split('/').nth(2).map(|part| part.trim_start_matches(['c', 'g']));
    states.or(text.strip_prefix('g')).is_some_and(|states| states.starts_with(|c: char| c.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_reads() {
        let life = ["B3/S23", "b3s23", "S23/B3", "s23b3", "23/3", "Life", " b3 / s32 ", "B3_S23", "conway", "B3/23"];
        for text in life {
            assert_eq!(text.parse(), Ok(Rule::new(0b1000, 0b1100)), "{text}");
        }
        for text in ["B2/S", "/2", "B2", "S/B2", "b2s", "B2/"] {
            assert_eq!(text.parse(), Ok(Rule::new(0b100, 0)), "{text}");
        }
        assert_eq!("S23".parse(), Ok(Rule::new(0, 0b1100)));
    }

    #[test]
    fn the_thirteen_worlds_read_by_name() {
        let expected = "B3/S23 B1357/S1357 B3/S3 B3/S13 B3/S34 B3/S35 B3/S2 B3/S24 B3/S245 B36/S125 \
                        B0123478/S01234678 B02468/S02468 B5678/S45678";
        let read: Vec<_> = Rule::NAMED.iter().map(|(name, _)| name.parse::<Rule>().unwrap().to_string()).collect();
        assert_eq!(read.join(" "), expected);
        assert!(Rule::NAMED.iter().all(|&(name, rule)| name.to_uppercase().parse() == Ok(rule)));
        assert_eq!("anti_copy world".parse::<Rule>(), "Anti Copy".parse());
    }

    #[test]
    fn other_families_are_refused_by_name() {
        let cases = [
            ("B39/S23", "digit 9"),
            ("B2-a/S12", "Hensel"),
            ("B3/S2-i34q", "Hensel"),
            ("B2/S34H", "hexagonal"),
            ("B13/S012V", "von Neumann"),
            ("345/2/4", "Generations"),
            ("B2/S/C3", "Generations"),
            ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7o", "MAP"),
            ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
            ("WireWorld", "no rule of that name"),
            ("Banks-I", "no rule of that name"),
            ("Star", "no rule of that name"),
            ("23", "no rule of that name"),
            ("B3/B3", "no rule of that name"),
            ("bé", "no rule of that name"),
            ("B3/S23:T8", "bounded grid"),
            ("", "empty"),
        ];
        for (text, kind) in cases {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(text) && message.contains(kind), "{message}");
        }
    }

    #[test]
    fn anti_conway_is_life_in_negative() {
        let rule: Rule = "Anti-Conway".parse().unwrap();
        assert_eq!([rule.on_differences(false), rule.on_differences(true)], [Rule::CONWAY; 2]);
    }
}
