//! What every shot needs: a renderer, a game to pick moments from, and a place for the pictures.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context as _, Result};
use eframe::egui::{Vec2, vec2};
use egui_kittest::{Harness, HarnessBuilder};
use terra::{Launch, Mode};
use terra_world::{Ruleset, World};

use crate::Args;
use crate::renderer::Renderer;
use crate::staging::{Window, expert_game};

pub const FRAMES_A_SECOND: u64 = 15;

pub struct Studio {
    /// The expert's game of Classic, second by second.
    pub game: Vec<World>,
    /// The same of Peoples.
    pub peoples: Vec<World>,
    renderer: Renderer,
    folder: PathBuf,
    seed: u64,
    size: Vec2,
    scale: f32,
}

impl Studio {
    pub fn new(&Args { ref folder, seed, width, height, scale, .. }: &Args) -> Result<Self> {
        fs::create_dir_all(folder)?;
        let size = vec2(width.into(), height.into());
        let (game, peoples) = (expert_game(Ruleset::Classic, seed)?, expert_game(Ruleset::Peoples, seed)?);
        Ok(Self { game, peoples, renderer: Renderer::new()?, folder: folder.clone(), seed, size, scale })
    }

    pub fn builder<State>(&self) -> HarnessBuilder<State> {
        let builder = Harness::builder().with_size(self.size).with_pixels_per_point(self.scale);
        builder.with_step_dt(1.0 / FRAMES_A_SECOND as f32).renderer(self.renderer.clone())
    }

    pub fn open_mode(&self, mode: Mode) -> Result<Window> {
        let launch = Launch { mode: Some(mode), seed: Some(self.seed), difficulty: None, game: None };
        Window::open(self.builder(), launch, None, |_| {})
    }

    pub fn open_world(&self, world: &World) -> Result<Window> {
        Window::open(self.builder(), Launch::default(), Some(world), |_| {})
    }

    /// The first answer that `pick` gives to a moment of the game, from so many seconds on.
    pub fn find<T>(&self, from: usize, pick: impl Fn(&World) -> Option<T>) -> Result<T> {
        self.game.iter().skip(from).find_map(pick).context("this seed's game has no such moment")
    }

    pub fn take<State>(&self, harness: &Harness<'_, State>, name: &str) -> Result<()> {
        self.renderer.save(harness, &self.folder.join(name).with_extension("png"))
    }
}
