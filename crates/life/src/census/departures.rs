//! Ships that have left a pattern behind. They are taken off the tiles, and put back if the rest ever comes near.

use std::sync::Arc;

use super::catalogue::{Catalogue, Placed};
use super::clusters::clusters_of;
use super::flight::{FlightTest, MAX_PERIOD};
use super::track::Track;
use crate::analysis::{Cell, Moment, cells_of, moved, states_of};
use crate::engine::{OpenTiles, Plot};
use crate::{Rect, StepError};

/// Cells that are at most this far apart can have a neighbour in common.
const TOUCHING: i64 = 2;
/// A ship is taken out once so many empty lines lie between it and all the rest.
const GAP: u32 = 12;
/// Cells up to this far apart are taken for one ship.
const SHIP_SPREAD: i64 = 4;
/// The most cells that are tried as ships at once.
const MAX_CELLS: usize = 96;

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    /// How far a move goes out through this side.
    fn outwards(self, (right, down): (i64, i64)) -> i64 {
        [-right, right, -down, down][self as usize]
    }

    /// How far out the nearest and the furthest cells of an area are.
    fn span(self, area: Rect) -> (i64, i64) {
        let first = self.outwards((area.x, area.y));
        let last = self.outwards((area.x + area.width as i64 - 1, area.y + area.height as i64 - 1));
        (first.min(last), first.max(last))
    }

    /// The outermost part of a pattern with this extent, if a gap cuts it off.
    fn outlying(self, plot: &Plot, extent: Rect) -> Option<Rect> {
        let (are_columns, outermost) = (matches!(self, Self::Left | Self::Right), self.span(extent).1);
        let inwards = match self {
            Self::Left | Self::Top => plot.used_lines(are_columns, -outermost),
            Self::Right | Self::Bottom => plot.used_lines(are_columns, outermost - 63).reverse_bits(),
        };
        let gaps = (0..GAP).fold(u64::MAX, |gaps, line| gaps & !inwards >> line);
        let depth = u64::from((gaps != 0).then(|| gaps.trailing_zeros())?);
        let innermost = outermost + 1 - depth as i64;
        Some(match self {
            Self::Left => Rect { width: depth, ..extent },
            Self::Right => Rect { x: innermost, width: depth, ..extent },
            Self::Top => Rect { height: depth, ..extent },
            Self::Bottom => Rect { y: innermost, height: depth, ..extent },
        })
    }
}

struct Ship {
    placed: Placed,
    left_at: u64,
    /// Nothing can have an effect on it before this generation.
    safe_until: u64,
}

impl Ship {
    fn track_from(&self, generation: u64) -> Track {
        self.placed.track().later((generation - self.left_at) as f64)
    }

    /// The generations for which nothing that is now within `extent` can have an effect on it.
    fn safe_for(&self, extent: Rect, generation: u64) -> u64 {
        let track = self.track_from(generation);
        let (area, sides) = (track.area_at(0.0), Side::ALL.into_iter());
        let distances =
            sides.filter(|side| side.outwards(track.shift) >= 0).map(|side| side.span(area).0 - side.span(extent).1);
        (distances.max().unwrap_or(0) - TOUCHING).max(0) as u64
    }

    async fn put_back(self, plot: &mut Plot<'_>, generation: u64, catalogue: &mut Catalogue) -> Result<(), StepError> {
        let (Placed { piece, origin }, time) = (self.placed, generation - self.left_at);
        let (Track { period, shift, .. }, states) = (piece.track, states_of(piece.cells.iter().copied()));
        let phase = catalogue.stepper.future_of(&Moment { generation: 0, states }, time % period).await?;
        let periods = (time / period) as i64;
        plot.set(moved(&cells_of(&phase.states), (origin.0 + periods * shift.0, origin.1 + periods * shift.1)))
    }
}

/// No two of its ships will ever meet. Generations are multiples of a pass.
#[derive(Default)]
pub(super) struct Departures {
    ships: Vec<Ship>,
    /// The extent at the last look. Only a side that has moved out since can have a ship.
    extent: Option<Rect>,
}

impl Departures {
    pub(super) fn codes(&self) -> impl Iterator<Item = Arc<str>> {
        self.ships.iter().flat_map(|ship| ship.placed.piece.codes())
    }

    /// Puts back the ships that the rest has come near, and returns for how many whole passes' generations the others
    /// are safe. If the rest repeats in place after a pass, they are safe for ever.
    pub(super) async fn keep_clear(
        &mut self,
        plot: &mut Plot<'_>,
        generation: u64,
        catalogue: &mut Catalogue,
    ) -> Result<u64, StepError> {
        let is_due = |ship: &Ship| ship.safe_until < generation + OpenTiles::PASS;
        while self.ships.iter().any(is_due) {
            let extent = plot.extent();
            for ship in self.ships.iter_mut().filter(|ship| is_due(ship)) {
                ship.safe_until = extent.map_or(u64::MAX, |extent| generation + ship.safe_for(extent, generation));
            }
            let Some(near) = self.ships.iter().position(is_due) else { break };
            self.ships.swap_remove(near).put_back(plot, generation, catalogue).await?;
            // The others have not reckoned with its cells.
            self.ships.iter_mut().for_each(|ship| ship.safe_until = generation);
        }
        let safe_for = self.ships.iter().map(|ship| ship.safe_until - generation).min().unwrap_or(u64::MAX);
        Ok(safe_for - safe_for % OpenTiles::PASS)
    }

    pub(super) async fn put_all_back(
        &mut self,
        plot: &mut Plot<'_>,
        generation: u64,
        catalogue: &mut Catalogue,
    ) -> Result<(), StepError> {
        while let Some(ship) = self.ships.pop() {
            ship.put_back(plot, generation, catalogue).await?;
        }
        Ok(())
    }

    /// Takes out the ships that are beyond all else on some side, and flying away.
    pub(super) async fn take_out(
        &mut self,
        plot: &mut Plot<'_>,
        generation: u64,
        catalogue: &mut Catalogue,
        flight: &mut FlightTest,
    ) -> Result<(), StepError> {
        let Some(before) = std::mem::replace(&mut self.extent, plot.extent()) else { return Ok(()) };
        for side in Side::ALL {
            while let Some(extent) = self.extent.filter(|&extent| side.span(extent).1 > side.span(before).1)
                && let Some(area) = side.outlying(plot, extent)
            {
                let mut cells = Vec::with_capacity(MAX_CELLS / 4);
                plot.list(area, &mut cells);
                if cells.len() > MAX_CELLS || !self.add_ships(&cells, side, generation, catalogue, flight).await? {
                    break;
                }
                plot.set(cells.into_iter().map(|cell| Cell { state: 0, ..cell }))?;
                self.extent = plot.extent();
            }
        }
        Ok(())
    }

    /// Adds these cells if they are nothing but ships, which leave by that side and will meet no other.
    async fn add_ships(
        &mut self,
        cells: &[Cell],
        side: Side,
        generation: u64,
        catalogue: &mut Catalogue,
        flight: &mut FlightTest,
    ) -> Result<bool, StepError> {
        let known = self.ships.len();
        for cluster in clusters_of(cells.to_vec(), Vec::new(), SHIP_SPREAD) {
            let placed = if flight.flies(&cluster)? { catalogue.look_up(&cluster, 0, MAX_PERIOD).await? } else { None };
            let is_free = |placed: &Placed| {
                let track = placed.track();
                let meets = |ship: &Ship| track.parting(&ship.track_from(generation), TOUCHING).is_some();
                side.outwards(track.shift) > 0 && !self.ships.iter().any(meets)
            };
            let Some(placed) = placed.filter(is_free) else {
                self.ships.truncate(known);
                return Ok(false);
            };
            self.ships.push(Ship { placed, left_at: generation, safe_until: generation });
        }
        Ok(true)
    }
}
