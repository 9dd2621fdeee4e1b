//! Sends a file to the mode that its content belongs in, whatever its name. Only raw heights, and a level that
//! lacks its land, go by their name.

use eframe::egui::Context;
use terra_atlas::Heights;
use terra_life::{format, rule_file_name};
use terra_world::World;

use super::editor::{Task, Waiting};
use super::shell::{Delivery, Shell};
use super::steward;
use crate::launch::Mode;
use crate::platform::{File, Filter};

pub const FILTERS: &[Filter] = &[Filter {
    name: "Saves, levels, pictures, heights and Life patterns",
    extensions: &[
        "terra", "toml", "png", "jpg", "jpeg", "gif", "bmp", "webp", "svg", "rle", "cells", "mc", "mcl", "lif", "life",
        "txt", "gz", "zip", "rule", "r16", "raw",
    ],
}];

#[derive(Default)]
pub struct Opener {
    /// A large save takes a while to unpack.
    task: Option<Task<Result<(Mode, Delivery), String>>>,
}

impl Opener {
    /// `wanted` is the mode that the user named, and `current` the one in front.
    pub fn open(&mut self, ctx: &Context, file: File, wanted: Option<Mode>, current: Mode) {
        self.task = Some(Task::once(ctx, format!("Opening {}", file.name), move || route(file, wanted, current)));
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    pub fn update(&mut self, ctx: &Context, shell: &mut Shell) {
        match Task::wait(&mut self.task, ctx) {
            Waiting::Done(Ok((mode, delivery))) => shell.send(mode, delivery),
            Waiting::Done(Err(why)) => shell.warn(why),
            Waiting::Working | Waiting::Cancelled => {}
        }
    }
}

fn route(file: File, wanted: Option<Mode>, current: Mode) -> Result<(Mode, Delivery), String> {
    if World::is_save(&file.bytes) {
        let world = World::from_save(&file.bytes).map_err(|error| format!("Cannot open {}: {error}", file.name))?;
        let own = if world.difficulty().is_some() { Mode::Steward } else { Mode::Sandbox };
        let mode = wanted.unwrap_or(own);
        return Ok((mode, Delivery::World(Box::new(world), if mode == own { Some(file) } else { None })));
    }
    if is_level(&file) {
        return match wanted.filter(|&mode| mode != Mode::Steward) {
            Some(mode) => Ok((mode, Delivery::World(Box::new(steward::first_moment(&file)?), None))),
            None => Ok((Mode::Steward, Delivery::Level(file))),
        };
    }
    let is_map = terra_atlas::is_picture(&file.bytes) || Heights::is_raw_file(file.name.as_ref());
    // A plain grid is both a map and a pattern.
    let own = if is_map || current == Mode::Sandbox && format::looks_like_grid(&file.bytes) {
        Mode::Sandbox
    } else if format::looks_like_pattern(&file.bytes) || rule_file_name(&file.bytes).is_some() {
        Mode::Lab
    } else {
        return Err(format!(
            "Cannot open {}: it is not a Terra save, a level, a picture or a Life pattern.",
            file.name
        ));
    };
    Ok((wanted.unwrap_or(own), Delivery::File(file)))
}

fn is_level(file: &File) -> bool {
    let has_land = || format::decode_text(&file.bytes).lines().any(|line| line.trim_start().starts_with("[land]"));
    !terra_atlas::is_picture(&file.bytes) && (file.name.to_lowercase().ends_with(".toml") || has_land())
}
