//! Reading what a level places on its map.

use super::file::{LevelFile, PatchName};
use super::land::Land;
use super::placed::{Patch, Placed};
use super::text::{Reader, Result};
use crate::model::{Cell, Crisis, Rect, Tier};

/// How many times over a level's patches may cover its map: once for each of soil, laws, crises and life.
const MOST_LAYERS: i64 = 4;
/// The sea steps each of its live cells, so many more would stall the game.
const MOST_ALIVE: i64 = 100_000;

/// Each with the line that it stands on.
type Placements = Vec<(usize, Placed)>;

impl Reader {
    /// Those of soil go to the `land`, since the people's appetite follows it.
    pub fn patches(&self, file: &LevelFile, bounds: Rect, land: &mut Land) -> Result<Placements> {
        let (mut placements, mut covered, mut alive) = (Vec::new(), 0, 0);
        for entry in self.within_limit(&file.patch)? {
            let patch = entry.get_ref();
            let drawn = self.runs(&patch.rows, |letter| letter == 'O', "a patch is drawn with O and dots")?;
            let runs = drawn.moved_to(Cell::new(patch.x, patch.y));
            if !bounds.encloses(runs.area()) {
                let cause = format!("the patch reaches off the map, which is {}×{} cells", bounds.width, bounds.height);
                return Err(self.blame(entry, cause));
            }
            covered += runs.count();
            if covered > MOST_LAYERS * bounds.area() {
                return Err(self.blame(entry, format!("the patches cover the map at most {MOST_LAYERS} times over")));
            }
            alive += if patch.kind == PatchName::Life { runs.count() } else { 0 };
            if alive > MOST_ALIVE {
                return Err(self.blame(entry, format!("the patches hold at most {MOST_ALIVE} live cells")));
            }
            let laid = match (patch.kind, patch.fertility, &patch.rule) {
                (PatchName::Drought, None, None) => Patch::Blight(Crisis::Drought, runs),
                (PatchName::Famine, None, None) => Patch::Blight(Crisis::Famine, runs),
                (PatchName::Life, None, None) => Patch::Life(runs),
                (PatchName::Law, None, Some(rule)) => {
                    Patch::Law(rule.get_ref().parse().map_err(|error| self.blame(rule, error))?, runs)
                }
                (PatchName::Soil, Some(fertility), None) => {
                    land.soil_patches.push((runs, fertility));
                    continue;
                }
                _ => {
                    return Err(
                        self.blame(entry, "soil needs a fertility, a law needs a rule, and no other takes either")
                    );
                }
            };
            placements.push((self.line_of(entry), Placed::Patch(laid)));
        }
        Ok(placements)
    }

    pub fn placements(&self, file: &LevelFile, bounds: Rect) -> Result<Placements> {
        let mut placements = Vec::new();
        for entry in self.within_limit(&file.settlement)? {
            let settlement = entry.get_ref();
            let at = Cell::new(settlement.x, settlement.y);
            self.check_on_map(entry, Some(at), bounds)?;
            let name = settlement.name.as_ref().map(|name| self.one_line(name)).transpose()?;
            let (tier, harbour) = (settlement.tier.unwrap_or(Tier::Hamlet), settlement.harbour);
            placements.push((self.line_of(entry), Placed::Settlement { at, name, tier, harbour }));
        }
        for entry in self.within_limit(&file.life)? {
            self.check_on_map(entry, Some(entry.get_ref().at()), bounds)?;
            placements.push((self.line_of(entry), Placed::Life(*entry.get_ref())));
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
}
