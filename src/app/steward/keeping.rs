//! Keeps the game in progress. An autosave that cannot be read stays where it is, and the next name is used instead.

use eframe::egui::Context;
use terra_world::World;

use crate::app::shell::Shell;
use crate::platform::{Job, Shelf};

/// Even at four times the speed, this is under 30 s of the game.
const DELAY_SECONDS: f64 = 7.0;
const NAMES: usize = 9;

#[derive(Default)]
pub struct Autosave {
    /// `None` when every name holds a file that must not be overwritten.
    name: Option<String>,
    /// When the world first differed from what is stored.
    stale_since: Option<f64>,
    packing: Option<Job<Vec<u8>>>,
}

impl Autosave {
    /// Also returns the game that was left unfinished.
    pub fn open(shell: &mut Shell) -> (Self, Option<World>) {
        let (mut free, mut complaint) = (None, None);
        for number in 1..=NAMES {
            let name = if number == 1 { "autosave.terra".to_owned() } else { format!("autosave-{number}.terra") };
            match read(shell, &name) {
                Ok(Some(world)) => return (Self { name: Some(name), ..Self::default() }, Some(world)),
                Ok(None) => free = free.or(Some(name)),
                Err(error) => complaint = Some(format!("Cannot continue from {name}: {error:#}. It is left as it is.")),
            }
        }
        if let Some(complaint) = complaint {
            shell.warn(complaint);
        }
        if free.is_none() {
            shell.warn("Games are not saved until you remove an unreadable autosave from Terra's data folder.");
        }
        (Self { name: free, ..Self::default() }, None)
    }

    /// Call in every frame of a game in progress.
    pub fn update(&mut self, ctx: &Context, world: &World, has_changed: bool, shell: &Shell) {
        if has_changed {
            self.stale_since.get_or_insert(ctx.time());
        }
        if let Some(bytes) = self.packing.as_mut().and_then(Job::poll) {
            self.packing = None;
            self.write(bytes, shell);
        }
        let Some(since) = self.stale_since.filter(|_| self.packing.is_none()) else { return };
        let wait = since + DELAY_SECONDS - ctx.time();
        if wait > 0.0 {
            ctx.request_repaint_after_secs(wait as f32);
        } else {
            let world = world.clone();
            (self.stale_since, self.packing) = (None, Some(Job::once(ctx, move || world.to_save())));
        }
    }

    /// Stores at once whatever is not yet stored.
    pub fn flush(&mut self, world: &World, shell: &Shell) {
        if self.stale_since.take().is_some() | self.packing.take().is_some() {
            self.write(world.to_save(), shell);
        }
    }

    /// The game is over, and there is nothing to continue.
    pub fn discard(&mut self, shell: &Shell) {
        (self.stale_since, self.packing) = (None, None);
        if let Some(name) = &self.name {
            shell.platform.store.remove(Shelf::Data, name);
        }
    }

    fn write(&self, bytes: Vec<u8>, shell: &Shell) {
        if let Some(name) = &self.name {
            shell.platform.store.save(Shelf::Data, name, bytes);
        }
    }
}

fn read(shell: &Shell, name: &str) -> anyhow::Result<Option<World>> {
    let Some(bytes) = shell.platform.store.load(Shelf::Data, name)? else { return Ok(None) };
    let world = World::from_save(&bytes)?;
    anyhow::ensure!(world.difficulty().is_some(), "it is a Sandbox map");
    Ok(Some(world))
}
