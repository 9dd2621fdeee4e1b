//! What a power or the brush would do to lands, goods and links: the world is run ahead until its land is still.

use super::findings::Finding;
use super::parts::World;
use crate::model::{Cell, Command, Cover, Link, Power, Rect, Refusal, TICKS_PER_SECOND};
use crate::society::{Change, NewShore, Site, same_link};
use crate::support::task::{Progress, Task};

/// A larger footprint is not run ahead.
const MOST_TOUCHES: usize = 5_000;
/// Land that is not still by then never may be.
const LONGEST_RUN: u64 = 10 * TICKS_PER_SECOND;
/// How far beyond a footprint the terrain rule is looked at.
const SPILL: i32 = 6;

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
    /// The cells on which vines would grow, and do not now.
    pub vines: Vec<Cell>,
    /// The site that settlers would offer on the new shore, if it is fit.
    pub site: Option<Site>,
    /// The most telling of all this, in a sentence or three; none if nothing would change.
    pub findings: Vec<Finding>,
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
            outlook.findings = with.findings_in(&outlook, prospect.mover);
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
        let (society, mut parts) = self.society_parts();
        society.follow_changes(&mut parts);
        for ticks in 0..LONGEST_RUN {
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
        let has_vines = |world: &Self, cell| world.tile(cell).land && world.tile(cell).cover == Some(Cover::Vines);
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
            vines: area.cells().filter(|&cell| has_vines(self, cell) && !has_vines(before, cell)).collect(),
            site: None,
            findings: Vec::new(),
        }
    }
}
