//! The files of one game.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use terra_sound::Recorder;
use terra_world::World;

use super::report;
use crate::cli::destination;
use crate::cli::failure::{self, WrongCall};
use crate::cli::interrupt::Interruptible;
use crate::cli::progress::finish;
use crate::files::is_standard_stream;
use crate::script::Step;

#[derive(clap::Args)]
#[command(next_help_heading = "Files to write, for one game (- is standard output)")]
pub struct Outputs {
    /// The commands that were played, as a script
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// The final world, as a save
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The final world, as plain JSON
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// The run's sound
    #[arg(long, value_name = "FILE.wav")]
    pub audio: Option<PathBuf>,
    /// The world's history, as an animation
    #[arg(long, value_name = "FILE.gif")]
    timelapse: Option<PathBuf>,
}

impl Outputs {
    /// Every output, from the one that a kept world suits best.
    pub fn paths(&self) -> Vec<&Path> {
        let all = [&self.save, &self.record, &self.state, &self.timelapse, &self.audio];
        all.into_iter().filter_map(Option::as_deref).collect()
    }

    pub fn check(&self) -> Result<()> {
        for (path, flag, extension) in [(&self.audio, "--audio", "wav"), (&self.timelapse, "--timelapse", "gif")] {
            let Some(path) = path else { continue };
            let fits = path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
            ensure!(
                fits || is_standard_stream(path),
                WrongCall(format!("{flag} writes a .{extension} file; name one"))
            );
        }
        destination::check(&self.paths())
    }

    /// Refuses to replace an input with another kind of file. A save may replace a save, and a record a script.
    pub fn protect(&self, map: Option<&Path>, map_is_save: bool, script: Option<&Path>) -> Result<()> {
        let later_save = if map_is_save { self.save.as_deref() } else { None };
        for (input, later_version) in [(map, later_save), (script, self.record.as_deref())] {
            let Some(input) = input else { continue };
            let mut others = self.paths();
            others.retain(|&path| Some(path) != later_version);
            destination::protect(input, &others)?;
        }
        Ok(())
    }

    /// Tries every output, the quickest first, so that one which fails or is interrupted does not cost the others.
    pub fn write(&self, world: &World, played: &[Step], recorder: Option<&Recorder>) -> Result<()> {
        let saved = write_if_named(&self.save, |out| write_save(world, out));
        let world_is_safe = self.save.is_some() && saved.is_ok();
        let results = [
            saved,
            write_if_named(&self.record, |out| write_script(played, out)),
            write_if_named(&self.state, |out| Ok(writeln!(out, "{}", report::state(world)?)?)),
            write_if_named(&self.timelapse, |out| {
                Ok(out.write_all(&finish(terra_atlas::timelapse(world), "painting the time-lapse")?)?)
            }),
            write_if_named(&self.audio, |out| {
                Ok(recorder.context("no sound was recorded")?.write_wav(Interruptible(out))?)
            }),
        ];
        match failure::combine(results) {
            Err(error) if !world_is_safe => Err(anyhow!("{error:#}{}", self.keep_world(world))),
            result => result,
        }
    }

    /// The error of a run that was interrupted, once what it had reached is kept.
    pub fn stopped_short(&self, world: &World, played: &[Step]) -> anyhow::Error {
        let mut kept = self.keep_world(world);
        if let Some(record) = self.record.as_deref().filter(|path| !is_standard_stream(path)) {
            kept += &keep("record", record, world, "jsonl", |out| write_script(played, out));
        }
        anyhow!("interrupted at tick {}{kept}", world.now())
    }

    fn keep_world(&self, world: &World) -> String {
        let Some(output) = self.paths().into_iter().find(|path| !is_standard_stream(path)) else {
            return String::new();
        };
        keep("world", output, world, "terra", |out| write_save(world, out))
    }
}

/// Writes a file beside `output`, and returns the sentence that says so.
fn keep(
    what: &str,
    output: &Path,
    world: &World,
    extension: &str,
    contents: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> String {
    destination::keep_sentence(
        what,
        destination::write_beside(output, &format!("tick{}", world.now()), extension, contents),
    )
}

fn write_if_named(path: &Option<PathBuf>, contents: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    path.as_deref().map_or(Ok(()), |path| destination::write(path, contents))
}

fn write_save(world: &World, out: &mut dyn Write) -> Result<()> {
    Ok(out.write_all(&world.to_save())?)
}

fn write_script(played: &[Step], out: &mut dyn Write) -> Result<()> {
    played.iter().try_for_each(|step| Ok(writeln!(out, "{}", step.to_line()?)?))
}
