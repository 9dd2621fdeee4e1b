//! One game, from its first tick to its files and its result.

use std::io::Write;

use anyhow::Result;
use terra_sound::Recorder;
use terra_world::{Command, EventKind, World};

use super::{Sim, report};
use crate::cli::failure::tell;
use crate::files;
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
        // Commands at the last tick are left for the run that goes on from there, unless no time passes at all.
        if start == end {
            run.play_due(&mut steps);
            run.report_events(out)?;
        }
        while run.world.now() < end && run.world.outcome().is_none() {
            run.play_due(&mut steps);
            if let Some(command) = self.bot.decide(&run.world) {
                run.play(command);
            }
            run.world.tick();
            run.report_events(out)?;
        }
        run.write_files()?;
        Ok(writeln!(out, "{}", if self.json { report::result(&run.world)? } else { report::in_words(&run.world) })?)
    }
}

impl Run<'_> {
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

    fn write_files(&mut self) -> Result<()> {
        let outputs = &self.sim.outputs;
        if let Some(path) = &outputs.save {
            files::write(path, &self.world.to_save())?;
        }
        if let Some(path) = &outputs.record {
            files::write_with(path, |out| {
                self.played.iter().try_for_each(|step| Ok(writeln!(out, "{}", step.to_line()?)?))
            })?;
        }
        if let Some(path) = &outputs.state {
            files::write_with(path, |out| Ok(writeln!(out, "{}", report::state(&self.world)?)?))?;
        }
        if let Some(path) = &outputs.timelapse {
            files::write(path, &terra_atlas::timelapse(&self.world).finish())?;
        }
        if let Some((path, recorder)) = outputs.audio.as_ref().zip(self.recorder.take()) {
            files::write_with(path, |out| Ok(recorder.write_wav(out)?))?;
        }
        Ok(())
    }
}
