//! The ash on a bounded grid. There a pattern has settled once the whole of it repeats, so nothing is left to prove.

use std::sync::Arc;

use super::ash::Ash;
use super::catalogue::{Catalogue, Part, Piece, Placed};
use super::clusters::clusters;
use super::track::Track;
use crate::analysis::{Cell, Moment, area_of};
use crate::{States, StepError, Topology};

/// The periods that are allowed, one try after another. A longer watch also joins more objects by their trails.
const WATCHES: [u64; 4] = [4, 16, 64, 256];

/// Whatever would not repeat on the unbounded plane, as when it leans on a wall, is counted as one oversized object.
pub(super) async fn ash(
    Moment { generation, states }: Moment,
    topology: Topology,
    period: u64,
    catalogue: &mut Catalogue,
) -> Result<Ash, StepError> {
    let unrolled = Moment { generation, states: unrolled(&states, topology) };
    let mut best: Option<(Vec<Placed>, Vec<Cell>)> = None;
    for watched in WATCHES {
        let (mut pieces, mut rest) = (Vec::new(), Vec::new());
        for cluster in clusters(&mut catalogue.stepper, &unrolled, watched).await? {
            let is_on_grid = |cell: &Cell| topology.contains(cell.x, cell.y);
            if !cluster.iter().any(is_on_grid) {
                continue;
            }
            let placed = catalogue.look_up(&cluster, generation, watched).await?;
            match placed.filter(|_| fits_once(&cluster, topology)) {
                // Of the copies of an object that lies across the seam, one starts on the grid.
                Some(placed) if is_on_grid(&cluster[0]) => pieces.push(placed),
                Some(_) => {}
                None => rest.extend(cluster.into_iter().filter(is_on_grid)),
            }
        }
        let is_done = rest.is_empty();
        if best.as_ref().is_none_or(|(_, best_rest)| rest.len() < best_rest.len()) {
            best = Some((pieces, rest));
        }
        if is_done {
            break;
        }
    }
    let (mut pieces, rest) = best.unwrap_or_default();
    if !rest.is_empty() {
        pieces.push(oversized(rest, period));
    }
    Ok(Ash { generation, pieces })
}

/// A plain torus with a copy of itself on every side.
fn unrolled(states: &States, topology: Topology) -> States {
    if !topology.is_plain_torus() {
        return states.clone();
    }
    let [width, height] = [topology.width(), topology.height()].map(|side| i64::from(side.unwrap_or(0)));
    let copies = (0..9).map(|place| states.translated((place % 3 - 1) * width, (place / 3 - 1) * height));
    copies.fold(States::default(), |all, copy| all.overlaid(&copy))
}

/// A cluster that is larger than a torus has met its own copy.
fn fits_once(cluster: &[Cell], topology: Topology) -> bool {
    let area = area_of(cluster);
    let fits = |length: u64, side: Option<u32>| side.is_none_or(|side| length <= side.into());
    fits(area.width, topology.width()) && fits(area.height, topology.height())
}

fn oversized(mut cells: Vec<Cell>, period: u64) -> Placed {
    cells.sort_unstable();
    let mut track = Track::new(period, (0, 0));
    track.cover(area_of(&cells), 0);
    let apgcode = if period == 1 { format!("ov_s{}", cells.len()) } else { format!("ov_p{period}") };
    let parts = vec![Part { apgcode: apgcode.into(), cells: cells.clone(), track }];
    Placed { piece: Arc::new(Piece { cells, track, parts }), origin: (0, 0) }
}
