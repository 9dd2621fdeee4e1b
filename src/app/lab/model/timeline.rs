//! The present generation and enough of the past to go back.
//!
//! Life cannot be run backwards. Going back is running forwards again from the latest snapshot that is early enough,
//! and since no rule explains an edit, each edit leaves a snapshot.

use std::collections::VecDeque;
use std::iter;

use terra_life::{BigUint, Universe};

use crate::app::lab::figures;

const KEPT_EDITS: usize = 256;
/// The generations shown last colour the cells by age, and make a step back instant.
const KEPT_RECENT: usize = 8;
/// Earlier ones, further apart the older they are, make going back cost about as much as the way gone back.
const KEPT_WAYPOINTS: usize = 32;
/// A larger pattern keeps only one of each, to save memory.
const LARGE_POPULATION: u32 = 2_000_000;
/// A full graph drops every other sample, and from then on takes half as many.
const GRAPH_SAMPLES: usize = 480;

#[derive(Clone)]
pub struct Timeline {
    now: Universe,
    /// What Reset goes back to.
    start: Universe,
    /// The start and each edit since, oldest first. Nothing before the first can be reached, but for a reset.
    edits: VecDeque<Universe>,
    /// The generations among those at which the user changed cells, oldest first.
    drawn: Vec<BigUint>,
    /// What was shown before `now`, newest first.
    recent: VecDeque<Universe>,
    /// Oldest first.
    waypoints: Vec<Universe>,
    /// Generation and population.
    samples: Vec<(f64, f32)>,
    sample_stride: u64,
    shown: u64,
}

impl Default for Timeline {
    fn default() -> Self {
        Self::new(Universe::default())
    }
}

impl Timeline {
    pub fn new(start: Universe) -> Self {
        let (now, edits) = (start.clone(), VecDeque::from([start.clone()]));
        let (drawn, recent, waypoints, samples) = Default::default();
        Self { now, start, edits, drawn, recent, waypoints, samples, sample_stride: 1, shown: 0 }
    }

    /// From a draft, which keeps only the two ends. See [`Timeline::is_replayable`].
    pub fn resumed(start: Universe, now: Universe, is_replayable: bool, last_drawn: Option<BigUint>) -> Self {
        let mut timeline = Self::new(start);
        timeline.now = now;
        if !is_replayable {
            timeline.edits = VecDeque::from([timeline.now.clone()]);
        }
        timeline.drawn.extend(last_drawn);
        timeline
    }

    /// Whether running the start gives the present generation: nothing has been edited on the way.
    pub fn is_replayable(&self) -> bool {
        self.edits.iter().all(|edit| edit.generation() == self.start.generation())
    }

    /// Notes that the user has changed the present generation's cells.
    pub fn mark_drawn(&mut self) {
        let (oldest, now) = (self.edits.front().unwrap_or(&self.now).generation(), self.now.generation());
        self.drawn.retain(|generation| (oldest..now).contains(&generation));
        self.drawn.push(now.clone());
    }

    pub fn last_drawn(&self) -> Option<&BigUint> {
        self.drawn.last()
    }

    /// The generation that was last drawn on, if it is not the present one and is still known.
    pub fn earlier_drawing(&self) -> Option<&Universe> {
        let generation = self.last_drawn().filter(|&drawn| drawn < self.now.generation())?;
        self.edits.iter().chain([&self.start]).find(|edit| edit.generation() == generation)
    }

    pub fn now(&self) -> &Universe {
        &self.now
    }

    pub fn start(&self) -> &Universe {
        &self.start
    }

    /// The generations that were shown before this one, newest first.
    pub fn recent(&self) -> impl Iterator<Item = &Universe> {
        self.recent.iter()
    }

    /// The population from the start until now.
    pub fn populations(&self) -> impl Iterator<Item = f32> {
        // A line needs two points.
        let now = iter::repeat_n(sample(&self.now).1, if self.samples.is_empty() { 2 } else { 1 });
        self.samples.iter().map(|&(_, population)| population).chain(now)
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Universe)) {
        change(&mut self.now);
        if self.now.generation() == self.start.generation() {
            self.start = self.now.clone();
        }
        self.edits.retain(|edit| edit.generation() < self.now.generation());
        self.waypoints.retain(|waypoint| waypoint.generation() < self.now.generation());
        if self.edits.len() == KEPT_EDITS {
            self.edits.pop_front();
        }
        self.edits.push_back(self.now.clone());
    }

    /// Makes a later or an earlier generation the present one. Going back drops the edits that came after it.
    pub fn move_to(&mut self, universe: Universe) {
        let before = std::mem::replace(&mut self.now, universe);
        let generation = self.now.generation();
        if generation > before.generation() {
            let kept = affordable(KEPT_RECENT, &before);
            self.take_sample(&before);
            self.add_waypoint(before.clone());
            self.recent.push_front(before);
            self.recent.truncate(kept);
        } else {
            self.edits.retain(|edit| edit.generation() <= generation);
            self.drawn.retain(|drawn| drawn <= generation);
            self.recent.retain(|recent| recent.generation() < generation);
            self.waypoints.retain(|waypoint| waypoint.generation() <= generation);
            let now = figures::approximately(generation);
            self.samples.retain(|&(then, _)| then < now);
        }
    }

    /// Keeps a generation of this timeline's past.
    pub fn add_waypoint(&mut self, universe: Universe) {
        let kept = affordable(KEPT_WAYPOINTS, &universe);
        self.waypoints.retain(|waypoint| waypoint.generation() < universe.generation());
        self.waypoints.push(universe);
        while self.waypoints.len() > kept {
            let at = |index: usize| self.waypoints[index].generation();
            let last = self.waypoints.len() - 1;
            // The gap that dropping it leaves, as a share of its distance from the newest.
            let loss = |&index: &usize| ((at(index + 1) - at(index - 1)) << 16_u8) / (at(last) - at(index));
            let least_missed = (1..last).min_by_key(loss).unwrap_or(0);
            self.waypoints.remove(least_missed);
        }
    }

    fn take_sample(&mut self, universe: &Universe) {
        if self.shown.is_multiple_of(self.sample_stride) {
            self.samples.push(sample(universe));
        }
        self.shown += 1;
        if self.samples.len() == GRAPH_SAMPLES {
            self.samples = self.samples.iter().copied().step_by(2).collect();
            self.sample_stride *= 2;
        }
    }

    /// The snapshot from which this generation is reached soonest.
    pub fn latest_up_to(&self, generation: &BigUint) -> Result<&Universe, String> {
        let earliest = self.edits.front().unwrap_or(&self.now).generation();
        let snapshots = self.waypoints.iter().chain(&self.recent).chain(&self.edits).chain([&self.now]);
        let usable = snapshots.filter(|snapshot| (earliest..=generation).contains(&snapshot.generation()));
        let latest = usable.max_by_key(|snapshot| snapshot.generation());
        latest.ok_or_else(|| format!("Nothing is known from before generation {}.", figures::count(earliest)))
    }
}

fn affordable(snapshots: usize, like: &Universe) -> usize {
    if like.population() > LARGE_POPULATION.into() { 1 } else { snapshots }
}

fn sample(universe: &Universe) -> (f64, f32) {
    let population = figures::approximately(&universe.population()) as f32;
    (figures::approximately(universe.generation()), population.min(f32::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn going_back_costs_little_more_than_the_way_gone_back() {
        let mut timeline = Timeline::default();
        (1..=5000_u32).for_each(|generation| timeline.move_to(Universe::default().with_generation(generation.into())));
        for back in 1..5000_u32 {
            let target = BigUint::from(5000 - back);
            assert!(&target - timeline.latest_up_to(&target).unwrap().generation() <= back.into(), "{back} back");
        }
        assert_eq!(timeline.waypoints.len(), KEPT_WAYPOINTS);
    }
}
