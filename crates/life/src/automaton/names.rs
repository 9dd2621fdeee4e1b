//! From what a user or a file calls a rule to the rule: a spelling, a `.rule` file, or a well-known name.

use super::file::is_rule_name;
use super::spelling::{self, Misspelt};
use super::{Automaton, Family};
use crate::{RuleError, Topology};

pub(super) const WIREWORLD: &str = include_str!("wireworld.rule");
/// The automata of von Neumann's 29 states, which Golly has as code and not as files.
const VON_NEUMANNS: [&str; 3] = ["jvn29", "nobili32", "hutton32"];

const WELL_KNOWN: &[(&str, &str)] = &[
    ("HighLife", "B36/S23"),
    ("Seeds", "B2/S"),
    ("Day & Night", "B3678/S34678"),
    ("Diamoeba", "B35678/S5678"),
    ("Serviettes", "B234/S"),
    ("LongLife", "B345/S5"),
    ("Life without Death", "B3/S012345678"),
    ("34 Life", "B34/S34"),
    ("2x2", "B36/S125"),
    ("Morley", "B368/S245"),
    ("Move", "B368/S245"),
    ("Anneal", "B4678/S35678"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Coral", "B3/S45678"),
    ("Replicator", "B1357/S1357"),
    ("Fredkin", "B1357/S02468"),
    ("Gnarl", "B1/S1"),
    ("DryLife", "B37/S23"),
    ("DotLife", "B3/S023"),
    ("EightLife", "B3/S238"),
    ("HoneyLife", "B38/S238"),
    ("Pedestrian Life", "B38/S23"),
    ("Flock", "B3/S12"),
    ("Live Free or Die", "B2/S0"),
    ("AntiLife", "B0123478/S01234678"),
    ("tlife", "B3/S2-i34q"),
    ("Just Friends", "B2-a/S12"),
    ("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Frogs", "12/34/3"),
    ("Banners", "2367/3457/5"),
    ("Bloomerang", "234/34678/24"),
    ("Caterpillars", "124567/378/4"),
    ("Cooties", "23/2/8"),
    ("Fireworks", "2/13/21"),
    ("Lava", "12345/45678/8"),
    ("Lines", "012345/458/3"),
    ("Sticks", "3456/2/6"),
    ("Transers", "345/26/5"),
    ("Xtasy", "1456/2356/16"),
    ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bugs", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"),
    ("Globe", "R8,C0,M0,S163..223,B74..252,NM"),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM"),
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM"),
];

/// Where `.rule` files are. This crate opens no file, so its caller does. `()` has none.
pub trait RuleFiles {
    /// The bytes of `NAME.rule` and what to call that file in a message, or why it could not be read. The name is never
    /// a path: it has no slash, backslash or colon, and does not start with a dot.
    fn find(&self, name: &str) -> Result<Option<(Vec<u8>, String)>, String>;

    /// Where [`RuleFiles::find`] looks, for the message when it finds nothing.
    fn places(&self) -> Vec<String>;
}

impl RuleFiles for () {
    fn find(&self, _: &str) -> Result<Option<(Vec<u8>, String)>, String> {
        Ok(None)
    }

    fn places(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Reads a rule of any family with an optional bounded grid, such as `B2-a/S12:T30,20` or `WireWorld`.
/// `format!("{automaton}{topology}")` writes it back. A `.rule` file comes before a well-known rule of the same name.
pub fn parse_automaton(text: &str, files: &dyn RuleFiles) -> Result<(Automaton, Topology), RuleError> {
    let (rule, grid) = text.split_once(':').unwrap_or((text, ""));
    let automaton = read(rule.trim(), files).map_err(|reason| RuleError::new(text, reason))?;
    let grid = Topology::read(grid).map_err(|reason| RuleError::new(text, reason))?;
    let grid = automaton.grid_for(grid)?;
    Ok((automaton, grid))
}

fn read(text: &str, files: &dyn RuleFiles) -> Result<Automaton, String> {
    if text.is_empty() {
        return Err("it is empty; write a rule such as B3/S23".into());
    }
    let compact: String = text.chars().filter(|c| !c.is_whitespace()).collect();
    let misspelt = match with_marks(&compact, spelling::read) {
        Ok(automaton) => return Ok(automaton),
        Err(misspelt) => misspelt,
    };
    if is_rule_name(text)
        && let Some((bytes, file)) = files.find(text)?
    {
        return Automaton::from_rule_file(&bytes).map(|rule| rule.named(text)).map_err(|why| format!("{file}: {why}"));
    }
    match (with_marks(&compact, well_known), misspelt) {
        (Ok(automaton), _) => Ok(automaton),
        (Err(Misspelt::Because(reason)), _) | (_, Misspelt::Because(reason)) => Err(reason),
        _ => Err(not_found(text, files)),
    }
}

/// Reads a rule that may end in `History` or `Super`.
fn with_marks(text: &str, read: fn(&str) -> Result<Family, Misspelt>) -> Result<Automaton, Misspelt> {
    let before = |suffix: &str| {
        let (rule, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
        end.eq_ignore_ascii_case(suffix).then_some(rule)
    };
    let two_states = |text| match read(text)? {
        Family::TwoState(rule) => Ok(rule),
        _ => Err(Misspelt::from("History and Super mark only a two-state rule of the nearest neighbours")),
    };
    let automaton = Automaton(match (before("History"), before("Super")) {
        (Some(rule), _) => Family::History(two_states(rule)?),
        (_, Some(rule)) => Family::Super(two_states(rule)?),
        _ => read(text)?,
    });
    automaton.fault().map_or(Ok(automaton), |reason| Err(reason.into()))
}

fn well_known(text: &str) -> Result<Family, Misspelt> {
    let plain = |name: &str| name.to_ascii_lowercase().replace('&', "and").replace([' ', '-', '_', '\'', '’'], "");
    let wanted = plain(text);
    if wanted == "wireworld" {
        return Ok(Automaton::from_rule_file(WIREWORLD.as_bytes()).expect("WireWorld's table is sound").0);
    }
    if VON_NEUMANNS.contains(&wanted.as_str()) {
        return Err("Terra does not run von Neumann's automaton of 29 states, nor its two variants".into());
    }
    let (_, rule) = WELL_KNOWN.iter().find(|(name, _)| plain(name) == wanted).ok_or(Misspelt::Unrecognised)?;
    spelling::read(rule)
}

fn not_found(name: &str, files: &dyn RuleFiles) -> String {
    let places = files.places();
    if places.is_empty() || !is_rule_name(name) {
        return "Terra knows no rule of that name; write one as in B3/S23, B2-a/S12 or 345/2/4".into();
    }
    format!("Terra knows no rule of that name, and found no {name}.rule in {}", places.join(", nor in "))
}

impl Automaton {
    /// Its well-known name, such as HighLife, if it has one beside its spelling.
    pub fn common_name(&self) -> Option<&'static str> {
        let spelling = self.to_string();
        WELL_KNOWN.iter().find(|&&(_, rule)| rule == spelling).map(|&(name, _)| name)
    }

    /// A file's rule goes by the name under which it was found, so that it is found again.
    fn named(mut self, name: &str) -> Self {
        if let Family::File(file) = &mut self.0
            && let Some(file) = std::sync::Arc::get_mut(file)
        {
            file.rename(name);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_well_known_name_gives_its_canonical_rule() {
        for (name, rule) in WELL_KNOWN {
            assert_eq!(name.parse::<Automaton>().unwrap().to_string(), *rule);
        }
    }
}
