//! Where a game of a level began, so that it can begin again and be passed on.

use std::sync::Arc;

use terra_life::format::decode_text;
use terra_world::{BuiltIn, Level, World};

use crate::platform::Link;

/// Whether a game is of one of the Voyage's levels or of the player's own, and not of a scenario or a bare map.
pub fn is_level(world: &World) -> bool {
    world.level_title().is_some() && world.scenario().is_none()
}

pub fn built_in(world: &World) -> Option<&'static BuiltIn> {
    BuiltIn::named(world.level_name()?)
}

#[derive(Clone)]
pub struct Source {
    /// The level's first moment.
    pub first: World,
    /// What it was read from, if that was a file or a link.
    pub text: Option<Arc<str>>,
}

impl Source {
    /// Reads a level, and starts it. `name` is what a complaint calls it.
    pub fn read(bytes: &[u8], name: &str) -> Result<Self, String> {
        let level = Level::read(bytes).map_err(|why| format!("Cannot open {name}: {why}."))?;
        let first = level.begin(None).map_err(|why| format!("Cannot play {name}: {why}."))?;
        Ok(Self { first, text: Some(decode_text(bytes).into()) })
    }

    /// What can be known from a game alone.
    pub fn of(world: &World) -> Option<Self> {
        let first = match world.now() {
            0 if is_level(world) => world.clone(),
            _ => built_in(world)?.level.begin(world.voyagers()).ok()?,
        };
        Some(Self { first, text: None })
    }

    pub fn link(&self) -> Option<Link> {
        let own = || Some(Link::Level { text: self.text.as_deref()?.into() });
        built_in(&self.first).map(|level| Link::Voyage { level: level.name }).or_else(own)
    }
}
