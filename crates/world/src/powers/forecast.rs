//! Who a command would cure and who it would harm: what the ghost marks.

use terra_life::Grid;

use super::footprint::Footprint;
use super::touch::Effect;
use crate::context::Context;
use crate::hazards::sea::{ReefOutcome, Sea};
use crate::land::Map;
use crate::model::{Cell, Command, Crisis, Omen, Power, Rect, Siting};
use crate::people::{People, crises_in, siting};
use crate::rules::Ways;

/// What a command would do to a settlement, mildest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Harm {
    /// A wave would damage it.
    Battered,
    /// It would have no sea near.
    Landlocked,
    /// It would have too little land around it.
    Stranded,
    /// It would sink.
    Destroyed,
}

/// A command's footprint, and what would come of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forecast {
    /// What it costs and touches, and whether it would be refused.
    pub footprint: Footprint,
    /// The settlements that it would free of a crisis or bring back to the shore.
    pub cured: Vec<Cell>,
    /// The settlements that it would make immune to a plague that has been announced for them.
    pub protected: Vec<Cell>,
    /// The settlements that it would harm.
    pub harmed: Vec<(Cell, Harm)>,
    /// The cells of drought or famine that it would end, were they to spread no further.
    pub cleared: u32,
    /// The fertile cells that it would spoil or sink.
    pub spoiled: u32,
    /// For a reef or an eater on a free site, what the automaton makes of it.
    pub reef: Option<ReefOutcome>,
}

/// The land as a footprint would leave it.
struct LandAfter<'a> {
    map: &'a Map,
    area: Rect,
    flipped: Grid,
}

impl<'a> LandAfter<'a> {
    fn new(map: &'a Map, footprint: &Footprint) -> Self {
        let area = Rect::bounding(footprint.cells());
        let mut flipped = Grid::new(area.width as u32, area.height as u32);
        for touch in &footprint.touches {
            if touch.effect.leaves_land().is_some_and(|land| land != map.is_land(touch.cell)) {
                flipped.set(touch.cell.x - area.x, touch.cell.y - area.y, true);
            }
        }
        Self { map, area, flipped }
    }

    fn is_sea(&self, cell: Cell) -> bool {
        self.map.is_sea(cell) != self.flipped.get(cell.x - self.area.x, cell.y - self.area.y)
    }
}

/// What would come of a command with this footprint.
pub(crate) fn forecast(
    command: &Command,
    footprint: Footprint,
    map: &Map,
    people: &People,
    sea: &Sea,
    omens: &[Omen],
    cx: &Context,
) -> Forecast {
    let power = if let Command::Cast { power, .. } = *command { Some(power) } else { None };
    let cures = power.and_then(Power::cures);
    let (mut cleared, mut spoiled) = (0, 0);
    for touch in &footprint.touches {
        let tile = map.tile(touch.cell);
        let spoils = matches!(touch.effect, Effect::Crack | Effect::Scar | Effect::Salt)
            || touch.effect.leaves_land() == Some(false);
        cleared += u32::from(cures.is_some() && tile.active_crisis() == cures);
        spoiled += u32::from(spoils && cx.rules.is_fertile(tile));
    }
    let land = LandAfter::new(map, &footprint);
    let (mut cured, mut harmed) = (Vec::new(), Vec::new());
    let reach = land.area.grown(cx.rules.people.harbour_reach);
    for settlement in people.settlements.iter().filter(|settlement| reach.contains(settlement.at)) {
        let effect = footprint.touches.iter().find(|touch| touch.cell == settlement.at).map(|touch| touch.effect);
        let before = siting(settlement, |cell| map.is_sea(cell), &cx.rules);
        let after = siting(settlement, |cell| land.is_sea(cell), &cx.rules);
        let harm = harm(effect, before, after);
        let freed = effect.is_some() && crises_in(settlement, map).any(|crisis| Some(crisis) == cures);
        if harm != Some(Harm::Destroyed) && (freed || (before != Siting::Sound && after == Siting::Sound)) {
            cured.push(settlement.at);
        }
        harmed.extend(harm.map(|harm| (settlement.at, harm)));
    }
    let reef = power.zip(command.target()).and_then(|(power, at)| sea.foresee_reef(power, at, map, cx));
    let protected = if cures == Some(Crisis::Plague) { awaiting_plague(&footprint, people, omens) } else { Vec::new() };
    Forecast { footprint, cured, protected, harmed, cleared, spoiled, reef }
}

/// The settlements in a footprint that an announced plague would strike.
fn awaiting_plague(footprint: &Footprint, people: &People, omens: &[Omen]) -> Vec<Cell> {
    let is_exposed = |omen: &&Omen| {
        let town = people.settlement_at(omen.at);
        town.is_some_and(|town| town.can_catch_plague(omen.due) && !Ways::of(town.custom).withstands_quakes)
    };
    let omens = omens.iter().filter(|omen| omen.crisis == Crisis::Plague).filter(is_exposed);
    omens.map(|omen| omen.at).filter(|&at| footprint.cells().any(|cell| cell == at)).collect()
}

fn harm(effect: Option<Effect>, before: Siting, after: Siting) -> Option<Harm> {
    match (effect, after) {
        (Some(Effect::Crater), _) => Some(Harm::Destroyed),
        (_, Siting::Stranded) if after != before => Some(Harm::Stranded),
        (_, Siting::Landlocked) if after != before => Some(Harm::Landlocked),
        (Some(Effect::Salt | Effect::Wash), _) => Some(Harm::Battered),
        _ => None,
    }
}
