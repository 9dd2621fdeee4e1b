//! Sends a file to the mode that its content belongs in, whatever its name.

use eframe::egui::Context;
use terra_life::format;
use terra_world::World;

use super::shell::{Cargo, Shell};
use crate::launch::Mode;
use crate::platform::{File, Filter, Job};

pub const FILTERS: &[Filter] = &[Filter {
    name: "Saves, pictures and Life patterns",
    extensions: &[
        "terra", "png", "jpg", "jpeg", "gif", "bmp", "webp", "svg", "rle", "cells", "mc", "mcl", "lif", "life", "txt",
        "gz",
    ],
}];

#[derive(Default)]
pub struct Opener {
    /// A large save takes a while to unpack.
    job: Option<Job<Result<(Mode, Cargo), String>>>,
}

impl Opener {
    /// `wanted` is the mode that the user named, and `current` the one in front.
    pub fn open(&mut self, ctx: &Context, file: File, wanted: Option<Mode>, current: Mode) {
        self.job = Some(Job::once(ctx, move || route(file, wanted, current)));
    }

    pub fn poll(&mut self, shell: &mut Shell) {
        match self.job.as_mut().and_then(Job::poll) {
            Some(Ok((mode, cargo))) => shell.send(mode, cargo),
            Some(Err(why)) => shell.warn(why),
            None => {}
        }
    }
}

fn route(file: File, wanted: Option<Mode>, current: Mode) -> Result<(Mode, Cargo), String> {
    if World::is_save(&file.bytes) {
        let world = World::from_save(&file.bytes).map_err(|error| format!("Cannot open {}: {error}", file.name))?;
        let own = if world.difficulty().is_some() { Mode::Steward } else { Mode::Sandbox };
        return Ok(match wanted.unwrap_or(own) {
            Mode::Lab => (Mode::Lab, Cargo::Land(world.land())),
            mode => (mode, Cargo::World(Box::new(world), (mode == own).then_some(file))),
        });
    }
    // A plain grid is both a map and a pattern.
    let own =
        if terra_atlas::is_picture(&file.bytes) || current == Mode::Sandbox && format::looks_like_grid(&file.bytes) {
            Mode::Sandbox
        } else if format::looks_like_pattern(&file.bytes) {
            Mode::Lab
        } else {
            return Err(format!("Cannot open {}: it is not a Terra save, a picture or a Life pattern.", file.name));
        };
    Ok((wanted.unwrap_or(own), Cargo::File(file)))
}
