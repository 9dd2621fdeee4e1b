//! Where the expert aims: rough sums pick a few places, and the ghost decides between them.

use super::shaper;
use crate::hazards::Outbreak;
use crate::model::{Cell, Command, Crisis, Power, Rect};
use crate::powers::{Forecast, Harm};
use crate::world::World;

/// What ending one outbreak, or curing one sick town, is worth.
const CURE: i64 = 1_000;
const GHOSTS: usize = 5;

/// What is weighed in aiming a cure.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Care {
    ForTowns,
    /// Also what the ghost says of goods and links.
    ForTrade,
}

pub(super) struct Aim {
    pub(super) at: Cell,
    worth: i64,
}

/// The best place to answer `target`, with an eye to the `others` of its kind.
pub(super) fn best(world: &World, target: &Outbreak, others: &[Outbreak], care: Care) -> Option<Aim> {
    let power = target.crisis.cure();
    let kin: Vec<_> = others.iter().filter(|other| other.crisis == target.crisis).collect();
    let mut places =
        if target.crisis == Crisis::Plague { crossings(world, target, &kin) } else { discs(world, target, &kin) };
    places.sort_by_key(|aim| -aim.worth);
    let prospect = (care == Care::ForTrade && power != Power::Earthquake).then(|| world.prospect());
    if prospect.is_some() {
        places = spread_out(places);
    }
    let judged = places.into_iter().take(GHOSTS).filter_map(|aim| {
        let command = Command::cast(power, aim.at);
        let ghost = world.forecast(&command);
        let sketch = prospect.as_ref().and_then(|prospect| world.sketch(prospect, &command, false));
        let worth = aim.worth - price(world, &ghost) + sketch.map_or(0, |sketch| shaper::worth(world, &sketch));
        ghost.footprint.refusal.is_none().then_some(Aim { worth, ..aim })
    });
    judged.max_by_key(|aim| aim.worth)
}

/// The best few places that are far enough apart to differ in what they do to trade.
fn spread_out(places: Vec<Aim>) -> Vec<Aim> {
    const APART: i32 = 4;
    const PLACES: usize = 4;
    let mut kept: Vec<Aim> = Vec::new();
    let least = places.first().map_or(0, |best| best.worth - CURE / 4);
    for place in places.into_iter().take_while(|place| place.worth >= least) {
        if kept.len() < PLACES && kept.iter().all(|other| !other.at.within(APART, place.at)) {
            kept.push(place);
        }
    }
    kept
}

/// What the ghost marks as harmed.
fn price(world: &World, ghost: &Forecast) -> i64 {
    let harm = |&(at, harm): &(Cell, Harm)| {
        let rank = world.settlement_at(at).map_or(0, |town| i64::from(town.tier.rank()));
        rank * if harm == Harm::Destroyed { 500 } else { 10 } + if harm > Harm::Battered { 120 } else { 0 }
    };
    ghost.harmed.iter().map(harm).sum::<i64>() + i64::from(ghost.spoiled) / 2
}

/// Places where the beams pass within a cell of one sick town across and another down.
fn crossings(world: &World, target: &Outbreak, kin: &[&Outbreak]) -> Vec<Aim> {
    let length = world.rules().power_radius(Power::Earthquake);
    let foretold = world.omens().iter().filter(|omen| omen.crisis == Crisis::Plague).map(|omen| omen.at);
    let sick: Vec<_> = kin.iter().flat_map(|outbreak| outbreak.cells.iter().copied()).chain(foretold).collect();
    let hits =
        |at: Cell, town: Cell| (town.x - at.x).abs().min((town.y - at.y).abs()) <= 1 && at.steps_to(town) <= length + 1;
    let pairs = target
        .cells
        .iter()
        .flat_map(|&one| sick.iter().flat_map(move |&other| [Cell::new(one.x, other.y), Cell::new(other.x, one.y)]));
    let mut places: Vec<_> = pairs.flat_map(|crossing| Rect::around(crossing, 1).cells()).collect();
    // For a lone town, the tip of a beam is enough, and the rest can fall in the sea.
    let reach = length - 2;
    places.extend([(reach, 0), (-reach, 0), (0, reach), (0, -reach)].map(|(dx, dy)| target.centre.offset(dx, dy)));
    places.retain(|&at| world.bounds().contains(at) && target.cells.iter().any(|&town| hits(at, town)));
    let land_crossed = |at: Cell| {
        let beams = (-length..=length).step_by(4).flat_map(|out| [at.offset(out, 0), at.offset(0, out)]);
        beams.filter(|&cell| world.tile(cell).land).count() as i64
    };
    let cures = |at: Cell| sick.iter().filter(|&&town| hits(at, town)).count() as i64;
    places.into_iter().map(|at| Aim { at, worth: CURE * cures(at) - land_crossed(at) }).collect()
}

/// Places for a wave or a volcano, judged by the outbreaks that they cover whole and the towns that they spare.
fn discs(world: &World, target: &Outbreak, kin: &[&Outbreak]) -> Vec<Aim> {
    const SAMPLES: usize = 60;
    let power = target.crisis.cure();
    // Drought goes on spreading while the ring travels.
    let (reach, stride) = if power == Power::Tsunami {
        (world.rules().power_radius(power) - 2, 3)
    } else {
        (world.rules().power_radius(power), 1)
    };
    let outlines: Vec<Vec<Cell>> = kin
        .iter()
        .filter(|outbreak| outbreak.centre.within(3 * reach, target.centre))
        .map(|outbreak| outline(outbreak, SAMPLES))
        .collect();
    let own = outline(target, SAMPLES);
    let cover = |at: Cell, cells: &[Cell]| {
        let covered = cells.iter().filter(|&&cell| at.within(reach, cell)).count() as i64;
        // What is left of an outbreak grows back, so a part is worth less than its share.
        if covered == cells.len() as i64 { CURE } else { CURE * covered / cells.len() as i64 / 2 }
    };
    let places = Rect::around(Cell::default(), reach / stride)
        .cells()
        .map(|step| target.centre.offset(step.x * stride, step.y * stride));
    let useful = places.filter(|&at| world.bounds().contains(at) && cover(at, &own) > 0);
    useful
        .map(|at| Aim {
            at,
            worth: outlines.iter().map(|cells| cover(at, cells)).sum::<i64>() - risk(world, power, at),
        })
        .collect()
}

/// The outbreak's furthest cells in sixteen directions, and an even sample of the rest.
fn outline(outbreak: &Outbreak, samples: usize) -> Vec<Cell> {
    let directions = Rect::around(Cell::default(), 2).cells().filter(|way| way.x.abs() == 2 || way.y.abs() == 2);
    let furthest =
        directions.filter_map(|way| outbreak.cells.iter().copied().max_by_key(|cell| cell.x * way.x + cell.y * way.y));
    furthest.chain(outbreak.cells.iter().copied().step_by(outbreak.cells.len() / samples + 4)).collect()
}

/// A rough price of casting here, by the towns in reach.
fn risk(world: &World, power: Power, at: Cell) -> i64 {
    const CRATER_AND_RIM: i32 = 3;
    const CUT_OFF: i32 = 7;
    let each =
        world.settlements().iter().filter(|town| at.within(world.rules().power_radius(power), town.at)).map(|town| {
            let rank = i64::from(town.tier.rank());
            match power {
                Power::Volcano if at.within(CRATER_AND_RIM, town.at) => 600 * rank,
                Power::Volcano => i64::from(at.within(CUT_OFF, town.at)) * 10,
                _ => rank * i64::from(10 + world.rules().damage_percent(town) / 2),
            }
        });
    each.sum()
}
