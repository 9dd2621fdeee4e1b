//! `terra life explore`.

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use terra_life::{
    Automaton, Change, Explanation, Haul, SearchError, Transition, Universe, explain, explore, quick_census,
};

use super::identify::sentence;
use super::input::Input;
use super::output::print_answer;
use crate::cli::failure::WrongCall;
use crate::cli::progress;
use crate::cli::values;

/// In the text, which is for reading.
const SHOWN_CHANGES: usize = 12;

#[derive(Args)]
pub struct Explore {
    #[command(flatten)]
    input: Input,
    /// A birth or a survival to switch on or off, such as B6n or S8; may be repeated
    #[arg(long, value_name = "T")]
    switch: Vec<String>,
    /// How many soups to search under each of the two rules
    #[arg(long, value_name = "N", default_value = "400", value_parser = values::any_count, requires = "switch")]
    soups: u64,
    /// How many generations to wait for an answer
    #[arg(long, value_name = "N", default_value = "4096", value_parser = values::count(1..=u64::MAX))]
    gens: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Answer {
    rule: String,
    pattern: Explanation,
    /// The transitions that it needs on, those that it needs off, and the rest.
    needs: Vec<String>,
    forbids: Vec<String>,
    free: Vec<String>,
    switched: Option<Switched>,
}

#[derive(Serialize)]
struct Switched {
    rule: String,
    unchanged: bool,
    pattern: Explanation,
    /// Those of the two rules that are. There is then no census to compare.
    explosive: Vec<String>,
    census: Vec<Change>,
}

impl Explore {
    pub fn run(self) -> Result<()> {
        let universe = self.input.read()?.universe;
        let rule = universe.automaton();
        let all = Transition::all(rule);
        if all.is_empty() {
            return Err(
                WrongCall(format!("{rule} is not written as births and survivals, so it has none to switch")).into()
            );
        }
        let switches = self.switch.iter().map(|name| transition_named(name, &all)).collect::<Result<Vec<_>, _>>()?;
        let found = progress::finish(explore(&universe, self.gens), "identifying")??;
        let names = |is_wanted: &dyn Fn(&Transition) -> bool| {
            all.iter().filter(|transition| is_wanted(transition)).map(Transition::to_string).collect()
        };
        let answer = Answer {
            rule: rule.to_string(),
            needs: names(&|transition| found.needed.contains(transition) && transition.is_in(rule)),
            forbids: names(&|transition| found.needed.contains(transition) && !transition.is_in(rule)),
            free: names(&|transition| !found.needed.contains(transition)),
            switched: if switches.is_empty() {
                None
            } else {
                Some(self.switch(&universe, &switches, &found.needed)?)
            },
            pattern: found.explanation,
        };
        print_answer(None, self.json, &answer, || in_words(&answer))
    }

    fn switch(&self, universe: &Universe, switches: &[Transition], needed: &[Transition]) -> Result<Switched> {
        let old_rule = universe.automaton();
        let rule = switches.iter().try_fold(old_rule.clone(), |rule, transition| transition.switched_in(&rule));
        let rule = rule.map_err(|error| WrongCall(format!("--switch: {error}")))?;
        let mut trial = universe.clone();
        trial.set_automaton(rule.clone(), universe.topology());
        let mut explosive = Vec::new();
        let before = self.search(old_rule, &mut explosive)?;
        let after = self.search(&rule, &mut explosive)?;
        Ok(Switched {
            rule: rule.to_string(),
            unchanged: needed.iter().all(|transition| transition.is_in(&rule) == transition.is_in(old_rule)),
            pattern: progress::finish(explain(&trial, self.gens), "identifying")??,
            explosive,
            census: before.zip(after).map(|(before, after)| before.compared_with(&after)).unwrap_or_default(),
        })
    }

    fn search(&self, rule: &Automaton, explosive: &mut Vec<String>) -> Result<Option<Haul>> {
        match progress::finish(quick_census(rule, self.soups), "searching soups")? {
            Err(SearchError::Explosive { rule, .. }) => {
                explosive.push(rule);
                Ok(None)
            }
            haul => Ok(Some(haul?)),
        }
    }
}

fn transition_named(name: &str, all: &[Transition]) -> Result<Transition, WrongCall> {
    let is_named = |transition: &&Transition| transition.to_string().eq_ignore_ascii_case(name.trim());
    all.iter().find(is_named).copied().ok_or_else(|| {
        let start = name.trim().to_ascii_uppercase().chars().take(2).collect::<String>();
        let near: Vec<_> = all.iter().map(Transition::to_string).filter(|known| known.starts_with(&start)).collect();
        let hint =
            if near.is_empty() { "B or S, a count, and its letter if it has any".into() } else { near.join(", ") };
        WrongCall(format!("--switch: `{name}` is not one transition of this rule; write {hint}"))
    })
}

fn in_words(answer: &Answer) -> String {
    let mut lines = vec![format!("{}: {}", answer.rule, sentence(&answer.pattern))];
    let Some(switched) = &answer.switched else {
        let lists = [("needs", &answer.needs), ("forbids", &answer.forbids), ("free", &answer.free)];
        lines.extend(lists.map(|(label, names)| format!("  {label:<8} {}", names.join(" ")).trim_end().to_owned()));
        return lines.join("\n");
    };
    let fate = if switched.unchanged { "unchanged".into() } else { sentence(&switched.pattern) };
    lines.push(format!("{}: {fate}", switched.rule));
    lines.extend(switched.explosive.iter().map(|rule| format!("most soups never settle under {rule}")));
    if !switched.census.is_empty() {
        lines.push("objects that a soup leaves, before and after:".into());
        let line = |Change { apgcode, name, before, after, .. }: &Change| {
            format!("  {before:7.3} {after:7.3}  {}", name.unwrap_or(apgcode))
        };
        lines.extend(switched.census.iter().take(SHOWN_CHANGES).map(line));
    }
    lines.join("\n")
}
