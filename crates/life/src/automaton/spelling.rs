//! Rules over the 3×3 block as text: the spellings that people use, and Golly's canonical one.

use std::sync::Arc;

use base64::Engine as _;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::block::{BlockRule, Neighbourhood, Notation, SELF};
use super::hensel::Arrangement;
use super::{Family, RangeRule};
use crate::Rule;

const BASE64: GeneralPurpose = GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));
const SUFFIXES: [(Neighbourhood, &str); 3] =
    [(Neighbourhood::Hexagonal, "H"), (Neighbourhood::VonNeumann, "V"), (Neighbourhood::Moore, "")];
const HENSEL_LETTERS: &str = "aceijknqrtwyz";

/// Why a text is no spelling of a rule.
pub(super) enum Misspelt {
    /// It does not look like one, so it may be a name.
    Unrecognised,
    Because(String),
}

impl From<&str> for Misspelt {
    fn from(reason: &str) -> Self {
        Self::Because(reason.into())
    }
}

type Result<T> = std::result::Result<T, Misspelt>;

/// Reads a text without blanks.
pub(super) fn read(text: &str) -> Result<Family> {
    if let Ok(rule) = text.parse::<Rule>() {
        return Ok(Family::TwoState(rule.into()));
    }
    if let Some(digits) = text.strip_prefix("MAP") {
        return read_map(digits);
    }
    let text = text.to_ascii_lowercase();
    if text.contains(',') {
        return Ok(Family::Range(Arc::new(RangeRule::read(&text).map_err(Misspelt::Because)?)));
    }
    if let Some(number) = text.strip_prefix('w').and_then(|number| number.parse::<u32>().ok()) {
        return read_wolfram(number);
    }
    read_counts(&text)
}

/// Each row is the one above it a generation later, and stays as it is.
fn read_wolfram(number: u32) -> Result<Family> {
    let number = u8::try_from(number).ok().filter(|number| number % 2 == 0);
    let number = number.ok_or("a Wolfram rule's number is even, and from 0 to 254")?;
    let next = |block: u16| block & SELF != 0 || number >> (block >> 6) & 1 == 1;
    Ok(Family::TwoState(BlockRule::new(Neighbourhood::Moore, Notation::Wolfram(number), next)))
}

/// The blocks that a `MAP` rule has a bit for, in its order.
fn mapped_blocks(neighbourhood: Neighbourhood, has_two_states: bool) -> Vec<u16> {
    let used = neighbourhood.mask() | SELF;
    let blocks = (0..=used).filter(|block| block & !used == 0);
    // Whatever Golly's Help says, this is how Golly runs such a rule, and so what its patterns need.
    if has_two_states && neighbourhood == Neighbourhood::Hexagonal {
        return blocks.map(mirrored_hexagon).collect();
    }
    blocks.collect()
}

/// The hexagon's top row and its bottom row change places.
fn mirrored_hexagon(block: u16) -> u16 {
    (block & 0o003) << 7 | block & 0o070 | (block & 0o600) >> 7
}

fn read_map(text: &str) -> Result<Family> {
    // A slash is also a digit of base 64, so only the length tells where the states begin.
    for neighbourhood in [Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann] {
        let bits = 2_usize << neighbourhood.size();
        let Some((digits, rest)) = text.split_at_checked(bits.div_ceil(6)) else { continue };
        let rest = rest.trim_start_matches('=');
        let states = rest.strip_prefix('/').filter(|states| states.len() <= 3);
        if let Ok(bytes) = BASE64.decode(digits)
            && (rest.is_empty() || states.is_some())
        {
            let blocks = mapped_blocks(neighbourhood, count_of_states(states)? == 2);
            let bit_of = |block| blocks.iter().position(|&mapped| mapped == block);
            let next = |block| bit_of(block).is_some_and(|bit| bytes[bit / 8] << (bit % 8) >= 0x80);
            return with_states(BlockRule::new(neighbourhood, Notation::Map, next), states);
        }
    }
    Err("a MAP rule has 86 digits of base 64, or 22 on hexagons, or 6 for four neighbours".into())
}

fn count_of_states(text: Option<&str>) -> Result<u16> {
    match text.map(|text| text.trim_start_matches(['c', 'g']).parse()) {
        None => Ok(2),
        Some(Ok(states @ 2..=256)) => Ok(states),
        Some(_) => Err("a Generations rule has from 2 to 256 states, as in 345/2/4 or B2/S345/C4".into()),
    }
}

fn with_states(rule: BlockRule, states: Option<&str>) -> Result<Family> {
    Ok(match count_of_states(states)? {
        2 => Family::TwoState(rule),
        states => Family::Generations(rule, states),
    })
}

/// `B2-a/S12`, `12/2-a`, `345/2/4`, `B2/S345/C4` or Catagolue's `g4b2s345`, with or without `H` or `V`.
fn read_counts(text: &str) -> Result<Family> {
    let is_spelt = |c: char| c.is_ascii_digit() || HENSEL_LETTERS.contains(c) || "bsghv/_-".contains(c);
    if !text.chars().all(is_spelt) {
        let is_lettered_hexagon = text.ends_with('h') && text.contains('/') && text.contains(['o', 'm', 'p']);
        return Err(match is_lettered_hexagon {
            true => "Terra only counts the neighbours of a hexagonal rule, and takes no letters o, m or p".into(),
            false => Misspelt::Unrecognised,
        });
    }
    let has = |suffix: &str| text.contains(&suffix.to_ascii_lowercase());
    let (neighbourhood, suffix) = SUFFIXES.into_iter().find(|(_, suffix)| has(suffix)).ok_or(Misspelt::Unrecognised)?;
    let text = text.replacen(&suffix.to_ascii_lowercase(), "", 1);
    let (states, text) = match text.strip_prefix('g').and_then(|rest| Some(rest.split_at(rest.find(['b', 's'])?))) {
        Some((states, rest)) => (Some(states.trim_end_matches('/')), rest),
        None => (None, text.as_str()),
    };
    let (first, second, states) = match text.split(['/', '_']).collect::<Vec<_>>()[..] {
        [first, second, count] if states.is_none() => (first, second, Some(count)),
        [first, second] => (first, second, states),
        [both] if both.starts_with(['b', 's']) => {
            let (first, second) = both.split_at(both[1..].find(['b', 's']).map_or(both.len(), |at| at + 1));
            (first, second, states)
        }
        _ => return Err(Misspelt::Unrecognised),
    };
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let birth = read_half(birth.strip_prefix('b').unwrap_or(birth), neighbourhood)?;
    let survival = read_half(survival.strip_prefix('s').unwrap_or(survival), neighbourhood)?;
    let next = |block| {
        let listed = if block & SELF == 0 { &birth } else { &survival };
        listed.contains(&Arrangement::of(block, neighbourhood))
    };
    with_states(BlockRule::new(neighbourhood, Notation::Counts, next), states)
}

/// The arrangements that a text such as `2-a34q` lists.
fn read_half(mut text: &str, neighbourhood: Neighbourhood) -> Result<Vec<Arrangement>> {
    let mut listed = Vec::new();
    while let Some(digit) = text.chars().next() {
        let count = digit.to_digit(10).ok_or(Misspelt::Unrecognised)?;
        let most = neighbourhood.size();
        if count > most {
            let reason =
                format!("it has the digit {count}, but a cell has {most} neighbours, so counts stop at {most}");
            return Err(Misspelt::Because(reason));
        }
        let rest = &text[1..];
        let (letters, rest) = rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
        let is_negative = letters.is_empty() || letters.starts_with('-');
        let letters = letters.strip_prefix('-').unwrap_or(letters);
        let all = Arrangement::all(count, neighbourhood);
        let known: String = all.iter().filter_map(|arrangement| arrangement.letter()).collect();
        match letters.chars().find(|&letter| !known.contains(letter)) {
            Some(letter) if !HENSEL_LETTERS.contains(letter) => return Err(Misspelt::Unrecognised),
            Some(letter) => {
                let choice = if known.is_empty() { "no letter".into() } else { format!("only the letters {known}") };
                return Err(Misspelt::Because(format!("it has {count}{letter}, but here {count} takes {choice}")));
            }
            None => {}
        }
        for arrangement in all {
            let is_named = arrangement.letter().is_some_and(|letter| letters.contains(letter));
            if is_named != is_negative && !listed.contains(&arrangement) {
                listed.push(arrangement);
            }
        }
        text = rest;
    }
    Ok(listed)
}

pub(super) fn write(family: &Family) -> String {
    let marked = |rule: &BlockRule, suffix: &str| match rule.as_rule() {
        Some(Rule::CONWAY) => format!("Life{suffix}"),
        _ => format!("{}{suffix}", write_two_states(rule)),
    };
    match family {
        Family::TwoState(rule) => write_two_states(rule),
        Family::Generations(rule, states) if rule.is_isotropic() => {
            format!("{}/{}/{states}{}", write_half(rule, true), write_half(rule, false), suffix(rule))
        }
        Family::Generations(rule, states) => format!("{}/{states}", write_map(rule, false)),
        Family::History(rule) => marked(rule, "History"),
        Family::Super(rule) => marked(rule, "Super"),
        Family::Range(rule) => rule.to_string(),
        Family::File(file) => file.name.clone(),
    }
}

fn suffix(rule: &BlockRule) -> &'static str {
    SUFFIXES.iter().find(|(neighbourhood, _)| *neighbourhood == rule.neighbourhood()).map_or("", |(_, suffix)| suffix)
}

fn write_two_states(rule: &BlockRule) -> String {
    match rule.notation {
        Notation::Counts => format!("B{}/S{}{}", write_half(rule, false), write_half(rule, true), suffix(rule)),
        Notation::Wolfram(number) => format!("W{number}"),
        Notation::Map => write_map(rule, true),
    }
}

fn write_map(rule: &BlockRule, has_two_states: bool) -> String {
    let byte = |blocks: &[u16]| blocks.iter().fold(0, |byte, &block| byte << 1 | u8::from(rule.next(block)));
    let bytes: Vec<_> = mapped_blocks(rule.neighbourhood(), has_two_states).chunks(8).map(byte).collect();
    format!("MAP{}", BASE64.encode(bytes))
}

/// Each count has its letters, or a minus and those that it lacks, whichever is shorter.
fn write_half(rule: &BlockRule, alive: bool) -> String {
    let mut text = String::new();
    for count in 0..=rule.neighbourhood().size() {
        let all = Arrangement::all(count, rule.neighbourhood());
        let (present, absent): (Vec<_>, Vec<_>) = all.into_iter().partition(|&each| rule.has(alive, each));
        if present.is_empty() {
            continue;
        }
        text.extend(char::from_digit(count, 10));
        if absent.len() + 1 >= present.len() && !absent.is_empty() {
            text.extend(present.iter().filter_map(|each| each.letter()));
        } else if !absent.is_empty() {
            text.push('-');
            text.extend(absent.iter().filter_map(|each| each.letter()));
        }
    }
    text
}
