//! What a power or the brush would do to lands, goods and links: the world is run ahead until its land is still.

use std::cmp::{Ordering, Reverse};

use super::parts::World;
use crate::model::{Cell, Command, Goods, Link, Power, Rect, Refusal, SettlementId, TICKS_PER_SECOND, Tier, listed};
use crate::society::{Change, NewShore, Site, same_link};
use crate::support::task::{Progress, Task};

/// A larger footprint is not run ahead.
const MOST_TOUCHES: usize = 5_000;
/// Land that is not still by then never may be.
const LONGEST_RUN: u64 = 10 * TICKS_PER_SECOND;
/// How far beyond a footprint the terrain rule is looked at.
const SPILL: i32 = 6;
const MOST_SENTENCES: usize = 3;

/// What a command would do to the settlements' trade, once the terrain rule has had the last word.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outlook {
    /// The settlements whose goods would differ.
    pub changes: Vec<Change>,
    /// The links that there would be, and are not now.
    pub linked: Vec<Link>,
    /// The links that would be lost.
    pub unlinked: Vec<Link>,
    /// The roads that an earthquake would close until they heal.
    pub cut: Vec<Link>,
    /// The cells that would end as land, and are sea now.
    pub raised: Vec<Cell>,
    /// The cells that would end as sea, and are land now.
    pub sunk: Vec<Cell>,
    /// The site that settlers would offer on the new shore, if it is fit.
    pub site: Option<Site>,
    /// The most telling of all this, in a sentence or three; empty if nothing would change.
    pub text: String,
}

impl World {
    /// What a power or the brush would do to lands, goods and links, whether or not the pool can pay for it. It is
    /// `None` in Classic, for any other command, and for one that is refused. It takes a few milliseconds in all.
    #[doc(hidden)]
    pub fn outlook(&self, command: &Command) -> Option<Task<Outlook>> {
        let shapes = matches!(
            command,
            Command::Paint { .. }
                | Command::Erase { .. }
                | Command::Cast { power: Power::Earthquake | Power::Tsunami | Power::Volcano, .. }
        );
        let footprint =
            Some(command).filter(|_| shapes && self.cx.is_peoples()).map(|command| self.footprint(command))?;
        if !matches!(footprint.refusal, None | Some(Refusal::TooDear { .. })) || footprint.touches.len() > MOST_TOUCHES
        {
            return None;
        }
        let area = Rect::bounding(footprint.cells()).grown(SPILL).intersection(self.bounds());
        let shore = NewShore::made_by(command, footprint.radius).filter(|_| self.cx.is_game());
        let (mut without, mut with) = (self.trial(), self.trial());
        with.apply_for_level(command).ok()?;
        Some(Task::new(|progress| async move {
            without.run_until_still(progress.nth(0, 2)).await;
            with.run_until_still(progress.nth(1, 2)).await;
            let mut outlook = with.differences_from(&without, area);
            let prospect = with.prospect();
            let shore = shore.filter(|_| prospect.has_settlers());
            outlook.site = shore.and_then(|shore| prospect.site_on_new_shore(shore, &with.map));
            outlook.text = outlook.sentences(&with, prospect.mover).join(" ");
            outlook
        }))
    }

    /// A copy whose changes leave this world's relief alone.
    fn trial(&self) -> Self {
        let mut trial = Self { surveyor: self.surveyor.fork(), events: Vec::new(), ..self.clone() };
        trial.society.landings.offer.iter_mut().for_each(|offer| offer.sites.clear());
        trial
    }

    async fn run_until_still(&mut self, progress: Progress) {
        const TICKS_A_STEP: u64 = 16;
        for ticks in 0..LONGEST_RUN {
            let (society, mut parts) = self.society_parts();
            society.follow_changes(&mut parts);
            let is_eroding = self.terrain.erosion && !self.map.awake_chunks().is_empty();
            if self.powers.0.is_empty() && self.storms.0.is_empty() && self.society.reshaping.is_none() && !is_eroding {
                return;
            }
            self.tick_land();
            if ticks.is_multiple_of(TICKS_A_STEP) {
                progress.at(ticks as i32, LONGEST_RUN as i32).await;
            }
        }
    }

    fn differences_from(&self, before: &Self, area: Rect) -> Outlook {
        let only_in = |one: &Self, other: &Self| {
            one.links().iter().filter(|link| same_link(other.links(), link).is_none()).cloned().collect()
        };
        let is_newly_cut =
            |link: &&Link| link.cut.is_some() && same_link(before.links(), link).is_some_and(|old| old.cut.is_none());
        let flipped = area.cells().filter(|&cell| self.map.is_land(cell) != before.map.is_land(cell));
        let (raised, sunk) = flipped.partition(|&cell| self.map.is_land(cell));
        Outlook {
            changes: self
                .society
                .network(&self.people)
                .changes_since(&before.society.network(&before.people), self.rules()),
            linked: only_in(self, before),
            unlinked: only_in(before, self),
            cut: self.links().iter().filter(is_newly_cut).cloned().collect(),
            raised,
            sunk,
            site: None,
            text: String::new(),
        }
    }
}

impl Outlook {
    /// The weightiest first.
    fn sentences(&self, after: &World, mover: Option<SettlementId>) -> Vec<String> {
        let name = |id| after.people.name_of(id).map_or("", |name| name);
        let ends = |link: &Link| format!("{} from {} to {}", link.kind.name(), name(link.from), name(link.to));
        let mut told: Vec<(u32, String)> = self.changes.iter().filter_map(|change| after.tell_of(change)).collect();
        told.extend(self.site.as_ref().map(|site| {
            let who =
                mover.map_or_else(|| "Settlers would make".into(), |id| format!("{} could move here, make", name(id)));
            (45, format!("{who} {} and have {} of the goods.", site.good.name(), site.goods.count()))
        }));
        told.extend(self.unlinked.iter().map(|link| (40, format!("Ends the {}.", ends(link)))));
        told.extend(self.linked.iter().map(|link| (35, format!("Opens a {}.", ends(link)))));
        match &self.cut[..] {
            [] => {}
            [road] => told.push((38, format!("Cuts the {} for a while.", ends(road)))),
            roads => told.push((38, format!("Cuts {} roads for a while.", roads.len()))),
        }
        told.sort_by_key(|&(weight, _)| Reverse(weight));
        told.into_iter().take(MOST_SENTENCES).map(|(_, sentence)| sentence).collect()
    }
}

impl World {
    /// What a change means for its settlement, in a sentence, and how much that matters.
    #[doc(hidden)]
    pub fn tell_of(&self, change: &Change) -> Option<(u32, String)> {
        let town = self.settlement(change.id)?;
        let ((had, has), (was, is)) = (change.goods, change.limit);
        let named = |goods: Goods| listed(&Vec::from_iter(goods.iter().map(|good| good.name())), "and");
        let what = match (change.good.0 != change.good.1, has.count().cmp(&had.count())) {
            (true, _) => format!("turns to {}", change.good.1.name()),
            (false, Ordering::Greater) => format!("gains {}", named(has.without(had))),
            (false, Ordering::Less) => format!("loses {}", named(had.without(has))),
            (false, Ordering::Equal) => return None,
        };
        let (weight, outcome) = match is {
            _ if is < was && is < town.tier => {
                (90 + town.tier.rank(), format!(" and cannot stay a {}", town.tier.name()))
            }
            _ if is < was => (if was == Tier::City { 70 } else { 30 }, format!(" and cannot become a {}", was.name())),
            _ if is > was && is <= town.tier => (85, format!(" and can stay a {}", is.name())),
            _ if is > was => (if is == Tier::City { 80 } else { 42 }, format!(" and can become a {}", is.name())),
            _ => (20, String::new()),
        };
        let weight = if change.good.0 == change.good.1 { weight } else { weight.max(50) };
        Some((weight, format!("{} {what}{outcome}.", town.name)))
    }
}
