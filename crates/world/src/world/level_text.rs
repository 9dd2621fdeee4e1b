//! A world as a level that starts from it.

use super::parts::World;
use crate::level::{Draft, Ground, Level, LevelError, Scene};
use crate::model::{Biome, Cell, Command, Cover, Crisis};
use crate::society::{CellKind, Country};

impl World {
    /// The text of a level that starts with this world's land, cover, soil, settlements, drawn roads, labels, crises,
    /// storms and sea life. The text is known to read and to start; if it would not, the error says why.
    ///
    /// It needs the relief, which takes seconds on a large map unless [`World::is_relief_at_hand`].
    #[doc(hidden)]
    pub fn level_text(&self, draft: &Draft) -> Result<String, LevelError> {
        let (relief, country) = (self.relief().finish(), Country::new(&self.map, &self.surveyor, self.cx.seed));
        let ground = |cell: Cell| match (country.kind(cell), self.tile(cell).cover) {
            _ if !self.map.is_land(cell) => Ground::Sea,
            (CellKind::Water, _) => Ground::Lake,
            (CellKind::Vines, _) => Ground::Vines,
            (CellKind::Open, Some(Cover::Fields)) => Ground::Planted(Biome::Grassland),
            _ => Ground::Planted(relief.biome(cell.x, cell.y).unwrap_or(Biome::Grassland)),
        };
        let text = draft.text(&Scene {
            seed: self.cx.seed,
            // A history's figures are those of its years.
            rules: if self.past.is_some() { Default::default() } else { self.cx.rules.changes() },
            map: &self.map,
            ground: &ground,
            terrain: &self.terrain,
            settlements: self.settlements(),
            sea: &self.sea,
            commands: self.placing_commands(draft),
        });
        // Its author has not seen the text, so a line of it would mean nothing.
        let level = Level::read(text.as_bytes()).map_err(|error| LevelError { line: None, ..error })?;
        level.begin(None).map_err(|why| LevelError { line: None, cause: why.cause() })?;
        Ok(text)
    }

    fn placing_commands(&self, draft: &Draft) -> Vec<Command> {
        let sick = self.settlements().iter().filter(|town| town.plague.is_some());
        let plagues = sick.map(|town| Command::Afflict { crisis: Crisis::Plague, at: town.at, radius: None });
        let storms = self.storms().iter().map(|storm| Command::Storm {
            rule: storm.rule,
            at: storm.at,
            radius: Some(storm.radius as u32),
        });
        let labels = self.labels().iter().map(|label| Command::Label { at: label.at, text: label.text.to_string() });
        let drawn = self.society.drawn_links.iter().filter(|_| draft.game == self.ruleset());
        let roads = drawn.map(|link| Command::Road { at: link.cells[0], through: link.cells[1..].to_vec() });
        plagues.chain(storms).chain(labels).chain(roads).collect()
    }
}
