//! One game, from its first tick to its files and its result.

use std::io::Write;

use anyhow::Result;
use terra_sound::Recorder;
use terra_world::{Command, EventKind, World};

use super::{Sim, report};
use crate::cli::failure::tell;
use crate::cli::interrupt;
use crate::script::Step;

struct Run<'a> {
    sim: &'a Sim,
    world: World,
    played: Vec<Step>,
    recorder: Option<Recorder>,
}

impl Sim {
    /// Plays one game, writes its files, and prints its events and result to `out`.
    pub(super) fn play(&self, world: World, steps: &[Step], out: &mut impl Write) -> Result<()> {
        let (start, end) = (world.now(), world.now().saturating_add(self.ticks.unwrap_or(u64::MAX)));
        let (past, mut steps) = steps.split_at(steps.partition_point(|step| step.tick < start));
        if !past.is_empty() {
            tell(format_args!("warning: the save is at tick {start}, so {} earlier commands are skipped", past.len()));
        }
        let recorder = self.outputs.audio.as_ref().map(|_| Recorder::new());
        let mut run = Run { sim: self, world, played: Vec::new(), recorder };
        if run.world.is_puzzle() && start == 0 {
            run.place_hand(std::mem::take(&mut steps));
        }
        // Commands at the last tick are left for the run that goes on from there, unless no time passes at all.
        if start == end {
            run.play_due(&mut steps);
            run.report_events(out)?;
        }
        let is_over = |world: &World| world.now() >= end || world.outcome().is_some();
        while !is_over(&run.world) && interrupt::check().is_ok() {
            run.play_due(&mut steps);
            if let Some(command) = self.bot.decide(&run.world) {
                run.play(command);
            }
            run.world.tick();
            run.report_events(out)?;
        }
        let written = if is_over(&run.world) {
            self.outputs.write(&run.world, &run.played, run.recorder.as_ref())
        } else {
            Err(self.outputs.stopped_short(&run.world, &run.played))
        };
        let is_a_level = run.world.level_title().is_some() && run.world.scenario().is_none();
        let stars = (is_a_level || (self.json && self.level.is_some())).then(|| run.world.stars());
        let stars = stars.filter(|_| run.world.difficulty().is_some());
        let result = if self.json { report::result(&run.world, stars)? } else { report::in_words(&run.world, stars) };
        writeln!(out, "{result}")?;
        written
    }
}

impl Run<'_> {
    /// Time stands still in a puzzle until its last command, whatever their ticks.
    fn place_hand(&mut self, steps: &[Step]) {
        steps.iter().for_each(|step| self.play(step.command.clone()));
        while let Some(command) = self.sim.bot.decide(&self.world) {
            self.play(command);
        }
    }

    fn play_due(&mut self, steps: &mut &[Step]) {
        while let Some((step, rest)) = steps.split_first().filter(|(step, _)| step.tick == self.world.now()) {
            self.play(step.command.clone());
            *steps = rest;
        }
    }

    fn play(&mut self, command: Command) {
        if self.world.apply(&command).is_ok() && self.sim.outputs.record.is_some() {
            self.played.push(Step { tick: self.world.now(), command });
        }
    }

    fn report_events(&mut self, out: &mut impl Write) -> Result<()> {
        let events = self.world.take_events();
        if let Some(recorder) = &mut self.recorder {
            recorder.tick(&self.world, &events);
        }
        for event in &events {
            if self.sim.events || self.sim.all_events {
                if let Some(line) = report::event(event, self.sim.all_events)? {
                    writeln!(out, "{line}")?;
                }
            } else if let EventKind::Refused { why } = event.kind {
                tell(format_args!("warning: the command at tick {} was refused: {why}", event.tick));
            }
        }
        Ok(())
    }
}
