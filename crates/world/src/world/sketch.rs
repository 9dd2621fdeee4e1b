//! What a power or the brush would do to the settlements' trade, roughly and quickly: its footprint is drawn on the
//! country, and the terrain rule is not run. [`World::outlook`] is the exact answer.

use super::parts::World;
use crate::model::{Cell, Command, Power, Refusal};
use crate::powers::{self, ActivePower, Effect, Footprint};
use crate::society::{CellKind, Country, Network, NewShore, Prospect};

impl World {
    pub(crate) fn prospect(&self) -> Prospect<'_> {
        self.society.prospect(&self.map, &self.surveyor, &self.people, &self.cx)
    }

    /// The settlements as a command would leave them, unless it would be refused for any reason but its price. With
    /// `settled`, settlers take the new shore.
    pub(crate) fn sketch(&self, prospect: &Prospect, command: &Command, settled: bool) -> Option<Network> {
        let footprint = self.footprint(command);
        if !matches!(footprint.refusal, None | Some(Refusal::TooDear { .. })) {
            return None;
        }
        let country = self.country_after(&prospect.layout.country, command, &footprint);
        let is_volcano = matches!(command, Command::Cast { power: Power::Volcano, .. });
        let is_fit = |cell| {
            let is_fertile = is_volcano || self.cx.rules.is_fertile(self.tile(cell));
            country.kind(cell).is_land()
                && is_fertile
                && country.water_beside(cell).next().is_some()
                && prospect.has_room_at(cell)
        };
        let shore = NewShore::made_by(command, footprint.radius).filter(|_| settled && prospect.has_settlers());
        let site = shore.and_then(|shore| prospect.site_on(shore, is_fit));
        let (_, network) = prospect.sketch(country, site);
        let goods = network.get(prospect.newcomer()).map_or(0, |newcomer| newcomer.goods.count());
        (site.is_none() || prospect.is_worth_moving(goods)).then_some(network)
    }

    fn country_after(&self, before: &Country, command: &Command, footprint: &Footprint) -> Country {
        let mut country = before.clone();
        let Some(at) = command.target() else { return country };
        // The terrain rule takes the four tips off a disc.
        let is_tip = |cell: Cell, radius| (cell.x == at.x || cell.y == at.y) && at.steps_to(cell) == radius;
        for touch in footprint.touches.iter().filter(|touch| !is_tip(touch.cell, footprint.radius)) {
            let kind = match (touch.effect, before.kind(touch.cell)) {
                (Effect::Crater, _) if !is_tip(touch.cell, self.cx.rules.volcano.crater) => CellKind::Water,
                (Effect::Sink, _) if self.settlement_at(touch.cell).is_none() => CellKind::Water,
                (Effect::Raise | Effect::Lava, CellKind::Water) => CellKind::Open,
                (_, kind) => kind,
            };
            country.suppose(touch.cell, kind);
        }
        if let Command::Cast { power, .. } = *command {
            let Self { society, people, cx, .. } = self;
            let active = ActivePower::new(power, at, footprint.radius, footprint.touches.clone(), cx);
            for cell in powers::covered_cells(&active, before, society, people, &cx.rules) {
                let kind = match (power, before.kind(cell)) {
                    (Power::Earthquake, _) => CellKind::Hills,
                    (_, CellKind::Mountain) => CellKind::Mountain,
                    (Power::Volcano, _) => CellKind::Vines,
                    _ => CellKind::Open,
                };
                country.suppose(cell, kind);
            }
        }
        country
    }
}
