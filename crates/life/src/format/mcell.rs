//! The files of Mirek's Cellebration (`.mcl`).

use super::alphabet::Alphabet;
use super::draft::Draft;
use super::error::Result;
use super::runs::RunReader;
use super::text::{Line, Lines, quoted};
use crate::{BigInt, States};

/// MCell's games whose rules Terra reads as they are written.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

/// The lines that say how the pattern runs.
#[derive(Default)]
struct Settings<'a> {
    game: Option<&'a str>,
    rule: Option<(&'a str, Line<'a>)>,
    /// The rule as Golly knows it, which goes before MCell's own.
    golly_rule: Option<(&'a str, Line<'a>)>,
    board: Option<(u32, u32)>,
    wraps: bool,
}

pub fn read(lines: Lines, draft: &mut Draft) -> Result<States> {
    let mut settings = Settings::default();
    let mut bodies = Vec::new();
    let mut last_line = None;
    for line in lines.filled() {
        let (key, value) = line.text.split_once([' ', '\t']).unwrap_or((line.text, ""));
        match key {
            "#GAME" => settings.game = Some(value.trim()),
            "#RULE" => settings.rule = Some((value.trim(), line)),
            "#GOLLY" => settings.golly_rule = Some((value.trim(), line)),
            "#BOARD" => settings.board = Some(board(value.trim(), &line)?),
            "#WRAP" => settings.wraps = value.trim() == "1",
            "#D" | "#N" => draft.notes.read_line(line.text),
            "#L" => bodies.push(Lines { rest: value, next_number: line.number }),
            _ if key.starts_with('#') => {}
            _ => return Err(line.error(format!("{} is not MCell, whose lines start with `#`", quoted(line.text)))),
        }
        last_line = Some(line);
    }
    if let Some(line) = settings.golly_rule.or(settings.rule).map(|(_, line)| line).or(last_line) {
        set_rule(&settings, &line, draft)?;
    }
    let mut reader = RunReader::new(0, 0, Alphabet::MCell(draft.states()));
    for body in bodies {
        reader.read(body)?;
    }
    let cells = reader.finish(&mut draft.warnings)?;
    let (Some((width, height)), Some(bounds)) = (settings.board, cells.bounds()) else { return Ok(cells) };
    let corner = |side: u32, size: BigInt| ((BigInt::from(side) + 1 - size) >> 1u8) - side / 2;
    Ok(cells.translated(
        corner(width, bounds.x + BigInt::from(bounds.width)),
        corner(height, bounds.y + BigInt::from(bounds.height)),
    ))
}

fn board(text: &str, line: &Line) -> Result<(u32, u32)> {
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| Some((width.parse().ok()?, height.parse().ok()?)));
    sides.ok_or_else(|| line.error(format!("{} is not a board's size; write it like 24x18", quoted(text))))
}

fn set_rule(settings: &Settings, line: &Line, draft: &mut Draft) -> Result<()> {
    let rule = settings.golly_rule.or(settings.rule).map_or("Life", |(rule, _)| rule);
    if let Some(game) = settings.game
        && settings.golly_rule.is_none()
        && !GAMES.iter().any(|known| known.eq_ignore_ascii_case(game))
    {
        let (rule, game, known) = (quoted(rule), quoted(game), GAMES.join(", "));
        return Err(line.error(format!("cannot run the rule {rule} of MCell's game {game}; Terra runs only {known}")));
    }
    let surface = if settings.wraps { 'T' } else { 'P' };
    let grid = settings.board.map(|(width, height)| format!(":{surface}{width},{height}"));
    draft.set_rule(&format!("{rule}{}", grid.unwrap_or_default()), line)
}
