//! From a level's text to a level, or to the line that is wrong.

use std::sync::Arc;

use terra_life::format::decode_text;
use toml::Spanned;

use super::file::{Header, LevelFile};
use super::text::{LevelError, Reader, Result};
use super::{Level, Placed};
use crate::model::{Cell, Line, MAX_TEXT_CHARS, Power, Rect, Tier, Time, checked_text, naming};
use crate::rules::{Rules, Value};
use crate::steward::{Goal, Terms, Wave};

const FORMAT: u32 = 1;
/// Room for the largest map, drawn in rows.
const MAX_MEGABYTES: usize = 20;
/// Of settlements, placements, waves and goals, each.
const MAX_ENTRIES: usize = 2_000;

impl Level {
    /// Reads a level's text.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > MAX_MEGABYTES << 20 {
            return Err(LevelError { line: None, cause: format!("a level is at most {MAX_MEGABYTES} MiB") });
        }
        Reader::new(decode_text(bytes).replace("\r\n", "\n").replace('\r', "\n")).level()
    }
}

impl Reader {
    fn level(&self) -> Result<Level> {
        if let Some(format) = self.parse::<Header>()?.format
            && *format.get_ref() != FORMAT
        {
            let cause =
                format!("the level is in format {format}, and this Terra reads {FORMAT}; update Terra to play it");
            return Err(self.blame(&format, cause));
        }
        let file: LevelFile = self.parse()?;
        let land = self.land(&file.land)?;
        let bounds = Rect::new(0, 0, land.size.0 as i32, land.size.1 as i32);
        let rules = self.rules(&file)?;
        let terms = Terms {
            title: Some(self.one_line(&file.title)?),
            powers: file.powers.as_deref().map(|powers| self.powers(powers)).transpose()?,
            random_waves: file.random_waves.unwrap_or(true),
            waves: self.waves(&file, bounds, &rules)?,
            goals: self.goals(&file, bounds, &rules)?,
        };
        Ok(Level {
            scenario: None,
            blurb: file.blurb.as_ref().map(|blurb| self.one_line(blurb)).transpose()?.unwrap_or_default().to_string(),
            land,
            terrain: self.terrain(file.land.get_ref())?,
            settlers: file.settlers.unwrap_or(true),
            rules: Arc::new(rules),
            placements: self.placements(&file, bounds)?,
            terms: Arc::new(terms),
        })
    }

    fn one_line(&self, text: &Spanned<String>) -> Result<Arc<str>> {
        let cause = format!("a title, blurb or name is one line of 1 to {MAX_TEXT_CHARS} characters");
        checked_text(text.get_ref()).map_err(|_| self.blame(text, cause))
    }

    fn rules(&self, file: &LevelFile) -> Result<Rules> {
        let mut rules = Rules::of(file.game.unwrap_or_default());
        for (section, values) in &file.rules {
            for (name, value) in values {
                rules.set(section, name.get_ref(), figure(value).as_ref()).map_err(|cause| self.blame(name, cause))?;
            }
        }
        Ok(rules)
    }

    fn powers(&self, names: &[Spanned<String>]) -> Result<Vec<String>> {
        let known: Vec<_> = Power::ALL.iter().map(|power| power.name()).chain(["paint", "erase"]).collect();
        let mut powers = Vec::new();
        for name in names {
            let power = naming::find(name.get_ref(), &known, |power| power).map_err(|cause| self.blame(name, cause))?;
            powers.push(power.to_string());
        }
        powers.sort();
        powers.dedup();
        Ok(powers)
    }

    fn placements(&self, file: &LevelFile, bounds: Rect) -> Result<Vec<(usize, Placed)>> {
        let mut placements = Vec::new();
        for entry in self.within_limit(&file.settlement)? {
            let settlement = entry.get_ref();
            let at = Cell::new(settlement.x, settlement.y);
            self.check_on_map(entry, Some(at), bounds)?;
            let name = settlement.name.as_ref().map(|name| self.one_line(name)).transpose()?;
            let tier = settlement.tier.unwrap_or(Tier::Hamlet);
            placements.push((self.line_of(entry), Placed::Settlement { at, name, tier }));
        }
        for entry in self.within_limit(&file.place)? {
            if entry.get_ref().tick.is_some() {
                return Err(self.blame(entry, "what is placed has no tick; make it a [[wave]]"));
            }
            let command = entry.get_ref().command().map_err(|cause| self.blame(entry, cause))?;
            self.check_on_map(entry, command.target(), bounds)?;
            placements.push((self.line_of(entry), Placed::Command(command)));
        }
        Ok(placements)
    }

    fn waves(&self, file: &LevelFile, bounds: Rect, rules: &Rules) -> Result<Vec<Wave>> {
        let mut waves = Vec::new();
        for entry in self.within_limit(&file.wave)? {
            let wave = Wave::try_from(Line::clone(entry.get_ref())).map_err(|cause| self.blame(entry, cause))?;
            self.check_on_map(entry, wave.command.target(), bounds)?;
            self.check_in_time(entry, wave.tick, rules)?;
            waves.push(wave);
        }
        waves.sort_by_key(|wave| wave.sent_at(rules));
        Ok(waves)
    }

    fn goals(&self, file: &LevelFile, bounds: Rect, rules: &Rules) -> Result<Vec<Goal>> {
        if file.goal.is_empty() {
            return Err(LevelError { line: None, cause: "a level needs a [[goal]], such as kind = \"siege\"".into() });
        }
        let mut goals = Vec::new();
        for entry in self.within_limit(&file.goal)? {
            let goal: Goal = entry.get_ref().clone().try_into().map_err(|error| self.blame(entry, error.message()))?;
            self.check_on_map(entry, goal.place(), bounds)?;
            if let Goal::Survive { until } = goal {
                self.check_in_time(entry, until.0, rules)?;
            }
            goals.push(goal);
        }
        Ok(goals)
    }

    fn within_limit<'a, T>(&self, entries: &'a [Spanned<T>]) -> Result<&'a [Spanned<T>]> {
        match entries.get(MAX_ENTRIES) {
            Some(extra) => Err(self.blame(extra, format!("a level has at most {MAX_ENTRIES} of these"))),
            None => Ok(entries),
        }
    }

    fn check_on_map<T>(&self, entry: &Spanned<T>, at: Option<Cell>, bounds: Rect) -> Result<()> {
        let Some(Cell { x, y }) = at.filter(|&at| !bounds.contains(at)) else { return Ok(()) };
        Err(self.blame(entry, format!("{x}, {y} is off the map, which is {}×{} cells", bounds.width, bounds.height)))
    }

    fn check_in_time<T>(&self, entry: &Spanned<T>, tick: u64, rules: &Rules) -> Result<()> {
        let limit = rules.steward.time_limit;
        if tick <= limit {
            return Ok(());
        }
        Err(self.blame(entry, format!("the game is over by then: steward.time_limit is {}", Time(limit))))
    }
}

/// A figure's value, unless it is of a kind that none takes.
fn figure(value: &toml::Value) -> Option<Value> {
    let number = |value: &toml::Value| match value {
        toml::Value::Integer(number) => u64::try_from(*number).ok(),
        toml::Value::String(clock) => Time::from_clock(clock).map(|time| time.0),
        _ => None,
    };
    match value {
        toml::Value::Boolean(on) => Some(Value::Switch(*on)),
        toml::Value::Array(values) => values.iter().map(number).collect::<Option<_>>().map(Value::List),
        _ => number(value).map(Value::Number),
    }
}
