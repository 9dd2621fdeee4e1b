//! Runs the engine in the background, a slice at a time, so that no leap holds up a frame.
//!
//! The window only ever touches snapshots. The universe that owns the engine's memory goes out with each slice and
//! comes back with it. An edit does not wait for it: the slice is thrown away when it comes back.

use eframe::egui::Context;
use terra_life::{BigUint, StepError, Universe};

use super::Timeline;
use crate::app::lab::figures;
use crate::platform::{Job, Step};

type Outcome = Result<(), StepError>;

#[derive(Default)]
pub struct Stepper {
    /// Here between slices.
    engine: Option<Universe>,
    slice: Option<Job<(Universe, Outcome)>>,
    /// The engine is on the timeline's own course. Otherwise it must start again from a snapshot.
    is_on_course: bool,
    leap: Option<Leap>,
}

struct Leap {
    target: BigUint,
    /// The generation that the engine set out from, once it has, and the one that it has reached.
    span: Option<(BigUint, BigUint)>,
}

impl Stepper {
    pub fn aim(&mut self, target: BigUint, now: &Universe) {
        let is_past = |leap: &Leap| target < leap.target || leap.target < *now.generation();
        if target < *now.generation() || self.leap.as_ref().is_some_and(is_past) {
            self.interrupt();
        }
        self.leap = Some(Leap { target, span: None });
    }

    /// Gives up the leap, and whatever the engine has done that has not been shown.
    pub fn interrupt(&mut self) {
        (self.leap, self.is_on_course) = (None, false);
    }

    pub fn release_engine(&mut self) {
        let leap = self.leap.take().map(|leap| Leap { span: None, ..leap });
        *self = Self { leap, ..Self::default() };
    }

    pub fn progress(&self) -> Option<(&BigUint, f32)> {
        let Leap { target, span } = self.leap.as_ref()?;
        let share = span.as_ref().filter(|(first, _)| first < target).map_or(0.0, |(first, reached)| {
            figures::approximately(&(reached - first)) / figures::approximately(&(target - first))
        });
        Some((target, share as f32))
    }

    /// A generation to show in place of the present one. The way to an earlier one is kept, but not shown.
    pub fn poll(&mut self, timeline: &mut Timeline) -> Option<(Universe, Outcome)> {
        let (engine, outcome) = self.slice.as_mut()?.poll()?;
        let reached = engine.clone();
        (self.engine, self.slice) = (Some(engine), None);
        let leap = self.leap.as_mut().filter(|_| self.is_on_course)?;
        if let Some((_, latest)) = &mut leap.span {
            latest.clone_from(reached.generation());
        }
        if outcome.is_err() || *reached.generation() == leap.target {
            self.leap = None;
            return Some((reached, outcome));
        }
        if reached.generation() < timeline.now().generation() {
            timeline.add_waypoint(reached);
            return None;
        }
        (reached.generation() > timeline.now().generation()).then_some((reached, outcome))
    }

    /// Starts the next slice, if there is a leap to make and no slice is out.
    pub fn work(&mut self, ctx: &Context, timeline: &Timeline) {
        let Some(leap) = self.leap.as_mut().filter(|_| self.slice.is_none()) else { return };
        let Ok(snapshot) = timeline.latest_up_to(&leap.target) else { return self.interrupt() };
        leap.span.get_or_insert_with(|| (snapshot.generation().clone(), snapshot.generation().clone()));
        let restart = (!std::mem::replace(&mut self.is_on_course, true)).then(|| snapshot.clone());
        let (mut engine, target) = (self.engine.take().unwrap_or_default(), leap.target.clone());
        self.slice = Some(Job::start(ctx, move |slice| {
            if let Some(snapshot) = &restart {
                engine.restore(snapshot);
            }
            engine.cancel();
            engine.schedule(&target - engine.generation());
            let outcome = engine.work(|_| !slice.is_over());
            Step::Done((std::mem::take(&mut engine), outcome))
        }));
    }
}
