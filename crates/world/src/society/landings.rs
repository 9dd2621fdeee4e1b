//! How settlers come in a game: they offer sites, and the player picks one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::offer::{Offer, PICK_REACH, Site};
use super::sites::Prospect;
use super::{Parts, Society};
use crate::chance::Purpose;
use crate::context::Context;
use crate::land::{MAX_SIDE, Map};
use crate::model::{Cell, Command, EventKind, Power, Rect, Refusal, TICKS_PER_SECOND};
use crate::people::{People, is_good_site};
use crate::rules::Rules;

const SITES: usize = 3;
/// The shores that settlers remember.
const NEW_SHORES: usize = 2;
/// Settlers who are due, and have found no site or too little food, look again this often.
const LOOK_EVERY: u64 = 2 * TICKS_PER_SECOND;
/// The least distance between two sites of one offer.
const SITES_APART: i32 = 10;
/// Random cells that are tried as sites in one look.
const SAMPLES: usize = 3_000;

/// Where the player has made a lake, an island or a volcano.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct NewShore {
    pub at: Cell,
    pub radius: i32,
}

impl NewShore {
    pub fn made_by(command: &Command, radius: i32) -> Option<Self> {
        match *command {
            Command::Paint { at, .. } | Command::Erase { at, .. } | Command::Cast { power: Power::Volcano, at, .. } => {
                Some(Self { at, radius })
            }
            _ => None,
        }
    }

    pub fn is_possible(self, bounds: Rect) -> bool {
        bounds.contains(self.at) && (0..=2 * MAX_SIDE as i32).contains(&self.radius)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Landings {
    pub offer: Option<Offer>,
    /// When the last settlers landed.
    pub last: Option<u64>,
    /// The shores that the player has made and nobody has settled, newest first.
    pub new_shores: Vec<NewShore>,
    /// The ruins whose survivors are still to come back, oldest first.
    pub heirs: Vec<Arc<str>>,
}

impl Landings {
    pub fn note(&mut self, shore: NewShore) {
        // A second dab on one lake makes no second shore.
        self.new_shores.retain(|older| !older.at.within(older.radius.min(shore.radius), shore.at));
        self.new_shores.insert(0, shore);
        self.new_shores.truncate(NEW_SHORES);
    }

    /// The offered site that a pick means.
    pub fn site_near(&self, at: Cell, map: &Map, rules: &Rules) -> Result<Cell, Refusal> {
        let site = self.offer.as_ref().and_then(|offer| offer.site_near(at)).map(|site| site.at);
        site.filter(|&site| is_good_site(map, site, rules)).ok_or(Refusal::NotOffered)
    }

    /// The tick from which the next settlers may come, unless the island is full.
    pub fn due(&self, people: &People, rules: &Rules) -> Option<u64> {
        let (figures, standing) = (&rules.landings, people.settlements.len());
        let wait = figures.wait + figures.wait_each * standing as u64;
        // Nobody looks at the tick of a landing itself, nor before the first tick.
        let due = self.last.map_or(figures.first.max(1), |last| last.saturating_add(wait.max(1)));
        (people.settlers && standing < figures.most).then_some(due)
    }
}

impl Society {
    pub(super) fn step_landings(&mut self, parts: &mut Parts) {
        let cx = parts.cx;
        if let Some(offer) = &mut self.landings.offer {
            offer.sites.retain(|site| is_good_site(parts.map, site.at, &cx.rules));
            match offer.sites.first().map(|site| site.at) {
                Some(_) if cx.now < offer.ends => {}
                Some(site) if offer.mover.is_none() => self.settle(site, parts),
                _ => self.landings.offer = None,
            }
        } else if parts.people.settlers {
            self.look_for_sites(parts);
        }
    }

    fn look_for_sites(&mut self, parts: &mut Parts) {
        let Parts { map, surveyor, people, cx, .. } = parts;
        let is_still = self.reshaping.is_none();
        let due = self.landings.due(people, &cx.rules);
        let is_time = match due {
            Some(due) => cx.now >= due && (cx.now - due).is_multiple_of(LOOK_EVERY),
            None => is_still && cx.now.is_multiple_of(LOOK_EVERY) && !self.landings.new_shores.is_empty(),
        };
        let is_fed = || people.food_percent(map, cx) >= cx.rules.people.founding_food;
        if !is_time || (due.is_some() && !is_fed()) {
            return;
        }
        let prospect = self.prospect(map, surveyor, people, cx);
        let shores = self.landings.new_shores.iter().filter(|_| prospect.has_settlers());
        let mut sites: Vec<Site> = shores.filter_map(|&shore| prospect.site_on_new_shore(shore, map)).collect();
        sites.dedup_by(|one, other| one.at.within(PICK_REACH * 2, other.at));
        let mover = prospect.mover;
        if due.is_some() {
            add_old_shores(&mut sites, &prospect, map, cx);
        } else {
            // A mover is asked once about each shore.
            self.landings.new_shores.clear();
        }
        if sites.is_empty() {
            return;
        }
        let cells: Vec<_> = sites.iter().map(|site| site.at).collect();
        let heirs_of = self.landings.heirs.first().filter(|_| mover.is_none()).cloned();
        let ends = cx.now + cx.rules.landings.choosing;
        self.landings.offer = Some(Offer { sites, since: cx.now, ends, mover, heirs_of });
        parts.events.push(parts.cx.event(cells[0], EventKind::Offer { sites: cells }));
    }

    /// Brings what each site shows up to date.
    pub(super) fn renew_offer(&mut self, parts: &Parts) {
        let Some(offer) = &self.landings.offer else { return };
        if offer.mover.is_some_and(|mover| parts.people.get(mover).is_none()) {
            self.landings.offer = None;
            return;
        }
        let prospect = self.prospect(parts.map, parts.surveyor, parts.people, parts.cx);
        let fit = offer.sites.iter().filter(|site| prospect.is_fit(site.at, parts.map));
        let sites = fit.map(|site| prospect.site(site.at, site.is_on_new_shore)).collect();
        self.landings.offer = Some(Offer { sites, ..offer.clone() });
    }

    /// Carries out the player's pick.
    pub fn land_at(&mut self, at: Cell, parts: &mut Parts) -> Result<(), Refusal> {
        let site = self.landings.site_near(at, parts.map, &parts.cx.rules)?;
        self.settle(site, parts);
        Ok(())
    }

    fn settle(&mut self, site: Cell, parts: &mut Parts) {
        let Some(offer) = self.landings.offer.take() else { return };
        let Parts { map, people, cx, events, .. } = parts;
        self.landings.new_shores.retain(|shore| !shore.at.within(shore.radius + 1, site));
        if let Some(index) = offer.mover.and_then(|mover| people.index_of(mover)) {
            people.relocate(index, site, map, cx, events);
        } else {
            self.landings.last = Some(cx.now);
            self.landings.heirs.retain(|name| Some(name) != offer.heirs_of.as_ref());
            match offer.heirs_of {
                Some(name) => people.refound(site, name, map, cx, events),
                None => people.found(site, None, map, cx, events),
            }
        }
        self.renew_after_move(offer.mover, parts);
    }
}

/// Fills an offer up: with a site anywhere, which comes first and is taken if the player picks none, and then with
/// sites that have neighbours.
fn add_old_shores(sites: &mut Vec<Site>, prospect: &Prospect, map: &Map, cx: &Context) {
    const CHOSEN_FROM: usize = 3;
    let mut dice = cx.dice(Purpose::Landing);
    let samples = (0..SAMPLES).map(|_| dice.cell_in(map.realm()));
    let mut fit = samples.filter(|&cell| prospect.is_fit(cell, map));
    let mut is_first = true;
    while sites.len() < SITES {
        let apart = fit.by_ref().filter(|&cell| sites.iter().all(|site| !site.at.within(SITES_APART, cell)));
        let among = apart.take(if is_first { 1 } else { CHOSEN_FROM });
        let Some(cell) = among.min_by_key(|&cell| prospect.remoteness(cell)) else { break };
        sites.insert(if is_first { 0 } else { sites.len() }, prospect.site(cell, false));
        is_first = false;
    }
}
