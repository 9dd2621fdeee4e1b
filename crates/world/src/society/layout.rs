//! Every settlement's land and links. A layout follows from the country and the seats alone, and a new one shares with
//! an old one all that is the same.

use std::sync::Arc;

use super::claim::Claim;
use super::country::{Country, SHELTER_REACH};
use super::reach::Reach;
use crate::model::{Cell, Custom, Link, Rect, Settlement, SettlementId};
use crate::rules::Rules;

/// All of a settlement that its land depends on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Place {
    pub id: SettlementId,
    pub at: Cell,
    pub custom: Option<Custom>,
}

impl From<&Settlement> for Place {
    fn from(settlement: &Settlement) -> Self {
        Self { id: settlement.id, at: settlement.at, custom: settlement.custom }
    }
}

#[derive(Clone)]
pub(super) struct Seat {
    pub id: SettlementId,
    pub at: Cell,
    pub custom: Option<Custom>,
    pub reach: Arc<Reach>,
    pub claim: Arc<Claim>,
}

impl Seat {
    fn place(&self) -> Place {
        Place { id: self.id, at: self.at, custom: self.custom }
    }
}

#[derive(Clone)]
pub(crate) struct Layout {
    pub country: Country,
    /// Oldest first.
    pub(super) seats: Vec<Seat>,
}

impl Layout {
    pub fn unsettled(country: Country) -> Self {
        Self { country, seats: Vec::new() }
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.seats.iter().map(Seat::place)
    }

    /// In order of their ends.
    pub fn links(&self) -> impl Iterator<Item = &Link> {
        self.seats.iter().flat_map(|seat| &seat.claim.links)
    }

    /// The layout of these places, oldest first, in this country.
    pub fn changed_to(&self, country: Country, places: impl Iterator<Item = Place>, rules: &Rules) -> Self {
        let reshaped = country.changed_since(&self.country);
        let is_untouched = |seat: &&Seat| reshaped.iter().all(|&area| !seat.reach.depends_on(area));
        let mut contested: Vec<Rect> = reshaped.iter().map(|area| area.grown(SHELTER_REACH)).collect();
        let mut seat_for = |place: Place| {
            let kept = find(&self.seats, place.id).filter(|seat| seat.place() == place).filter(is_untouched);
            kept.cloned().unwrap_or_else(|| {
                let reach = Arc::new(Reach::new(place.at, place.custom, &country, rules));
                contested.push(reach.area);
                Seat { id: place.id, at: place.at, custom: place.custom, reach, claim: Arc::default() }
            })
        };
        let mut seats: Vec<Seat> = places.map(&mut seat_for).collect();
        let is_kept = |old: &Seat| find(&seats, old.id).is_some_and(|new| Arc::ptr_eq(&new.reach, &old.reach));
        contested.extend(self.seats.iter().filter(|old| !is_kept(old)).map(|old| old.reach.area));
        for index in 0..seats.len() {
            let area = seats[index].reach.area;
            if contested.iter().any(|other| other.overlaps(area)) {
                let rivals: Vec<_> = seats.iter().filter(|seat| seat.reach.area.overlaps(area)).collect();
                seats[index].claim = Arc::new(Claim::new(&seats[index], &rivals, &country, rules));
            }
        }
        Self { country, seats }
    }

    /// The layout with one settlement more, or with one moved.
    pub fn with(&self, country: Country, newcomer: Place, rules: &Rules) -> Self {
        let mut places: Vec<_> = self.places().filter(|place| place.id != newcomer.id).collect();
        places.insert(places.partition_point(|place| place.id < newcomer.id), newcomer);
        self.changed_to(country, places.into_iter(), rules)
    }
}

fn find(seats: &[Seat], id: SettlementId) -> Option<&Seat> {
    seats.binary_search_by_key(&id, |seat| seat.id).ok().map(|index| &seats[index])
}
