//! From a level's text to a level, or to the line that is wrong.

use std::sync::Arc;

use terra_life::format::decode_text;
use toml::Spanned;

use super::Level;
use super::file::{Header, LevelFile};
use super::text::{LevelError, Reader, Result};
use crate::model::{Cell, Line, MAX_TEXT_CHARS, Rect, TICKS_PER_SECOND, Time, Tool, checked_text, naming};
use crate::rules::{Rules, Value};
use crate::steward::{Terms, Wave};

pub(super) const FORMAT: u32 = 1;
/// Room for the largest map, drawn in rows.
const MAX_MEGABYTES: usize = 20;
/// Of each kind, such as settlements or waves.
const MAX_ENTRIES: usize = 2_000;
const MOST_IN_HAND: u32 = 99;
/// How long a puzzle runs.
const USUAL_PUZZLE: Time = Time(10 * TICKS_PER_SECOND);
const LONGEST_PUZZLE: Time = Time(60 * TICKS_PER_SECOND);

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
        let mut land = self.land(&file.land)?;
        let bounds = Rect::new(0, 0, land.size.0 as i32, land.size.1 as i32);
        let (rules, hand) = (self.rules(&file)?, self.hand(&file)?);
        let terms = Terms {
            title: Some(self.one_line(&file.title)?),
            powers: self.powers(&file, &hand)?,
            random_waves: file.random_waves.unwrap_or(hand.is_empty()),
            waves: self.waves(&file, bounds, &rules)?,
            goals: self.goals(&file, bounds, &rules)?,
            stars: self.stars(&file, bounds, &rules)?,
            guide: self.guide(&file, bounds, &rules)?,
            hand,
        };
        let mut placements = self.patches(&file, bounds, &mut land)?;
        placements.extend(self.placements(&file, bounds)?);
        Ok(Level {
            scenario: None,
            seed: file.seed,
            land,
            terrain: self.terrain(file.land.get_ref())?,
            settlers: file.settlers.unwrap_or(!terms.is_puzzle()),
            solution: self.timed_commands(&file.solution.moves, bounds, &rules)?,
            rules: Arc::new(rules),
            placements,
            terms: Arc::new(terms),
        })
    }

    pub fn one_line(&self, text: &Spanned<String>) -> Result<Arc<str>> {
        let cause = format!("a title, a name or any other text is one line of 1 to {MAX_TEXT_CHARS} characters");
        checked_text(text.get_ref()).map_err(|_| self.blame(text, cause))
    }

    fn rules(&self, file: &LevelFile) -> Result<Rules> {
        let mut rules = Rules::of(file.game.unwrap_or_default());
        if file.hand.is_some() {
            rules.steward.time_limit = USUAL_PUZZLE.0;
        }
        for (section, values) in &file.rules {
            for (name, value) in values {
                rules.set(section, name.get_ref(), figure(value).as_ref()).map_err(|cause| self.blame(name, cause))?;
                if file.hand.is_some() && rules.steward.time_limit > LONGEST_PUZZLE.0 {
                    return Err(self.blame(name, format!("a puzzle runs for at most {LONGEST_PUZZLE}")));
                }
            }
        }
        Ok(rules)
    }

    fn hand(&self, file: &LevelFile) -> Result<Vec<(Tool, u32)>> {
        let Some(hand) = &file.hand else { return Ok(Vec::new()) };
        if file.powers.is_some() {
            return Err(self.blame(hand, "a puzzle's hand is all its powers; leave `powers` out"));
        }
        if hand.get_ref().is_empty() || !hand.get_ref().values().all(|count| (1..=MOST_IN_HAND).contains(count)) {
            return Err(self.blame(hand, format!("a hand holds from 1 to {MOST_IN_HAND} of a power, such as reef = 2")));
        }
        Ok(hand.get_ref().clone().into_iter().collect())
    }

    /// The names of the powers that the player has, if not all.
    fn powers(&self, file: &LevelFile, hand: &[(Tool, u32)]) -> Result<Option<Vec<String>>> {
        let mut powers: Vec<_> = hand.iter().map(|(tool, _)| tool.name().to_string()).collect();
        for name in file.powers.iter().flatten() {
            let tool = naming::find(name.get_ref(), Tool::ALL, Tool::name).map_err(|cause| self.blame(name, cause))?;
            powers.push(tool.name().into());
        }
        powers.sort();
        powers.dedup();
        Ok((file.powers.is_some() || !hand.is_empty()).then_some(powers))
    }

    fn waves(&self, file: &LevelFile, bounds: Rect, rules: &Rules) -> Result<Vec<Wave>> {
        let mut waves = self.timed_commands(&file.wave, bounds, rules)?;
        waves.sort_by_key(|wave| wave.sent_at(rules));
        Ok(waves)
    }

    /// In order of tick, and within a tick as written.
    fn timed_commands(&self, entries: &[Spanned<Line>], bounds: Rect, rules: &Rules) -> Result<Vec<Wave>> {
        let mut commands = Vec::new();
        for entry in self.within_limit(entries)? {
            let wave = Wave::try_from(Line::clone(entry.get_ref())).map_err(|cause| self.blame(entry, cause))?;
            self.check_on_map(entry, wave.command.target(), bounds)?;
            self.check_in_time(entry, wave.tick, rules)?;
            commands.push(wave);
        }
        commands.sort_by_key(|wave| wave.tick);
        Ok(commands)
    }

    pub fn within_limit<'a, T>(&self, entries: &'a [Spanned<T>]) -> Result<&'a [Spanned<T>]> {
        match entries.get(MAX_ENTRIES) {
            Some(extra) => Err(self.blame(extra, format!("a level has at most {MAX_ENTRIES} of these"))),
            None => Ok(entries),
        }
    }

    pub fn check_on_map<T>(&self, entry: &Spanned<T>, at: Option<Cell>, bounds: Rect) -> Result<()> {
        let Some(Cell { x, y }) = at.filter(|&at| !bounds.contains(at)) else { return Ok(()) };
        Err(self.blame(entry, format!("{x}, {y} is off the map, which is {}×{} cells", bounds.width, bounds.height)))
    }

    pub fn check_in_time<T>(&self, entry: &Spanned<T>, tick: u64, rules: &Rules) -> Result<()> {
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
