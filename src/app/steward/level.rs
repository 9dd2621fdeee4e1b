//! Where a game of a level began, so that it can begin again and be passed on.

use std::sync::Arc;

use terra_life::format::decode_text;
use terra_world::{BuiltIn, Cell, Level, Rect, World};

use crate::app::scene::Home;
use crate::platform::Link;

/// Whether a game is of one of the Voyage's levels or of the player's own, and not of a scenario or a bare map.
pub fn is_level(world: &World) -> bool {
    world.level_title().is_some() && world.scenario().is_none()
}

/// What the view shows of a game that begins so. A puzzle's gliders and guns are part of it, however far out.
pub fn home(first: &World) -> Home {
    const SEA_ROOM: i32 = 4;
    if !first.is_puzzle() || first.sea_life().is_empty() {
        return first.level_view().map_or(Home::Land, Home::Part);
    }
    let land = first.bounds().grown(-1).cells().filter(|&cell| first.tile(cell).land);
    let view = first.level_view().unwrap_or_else(|| Rect::bounding(land).grown(SEA_ROOM));
    let life = Rect::bounding(first.sea_life().iter().copied()).grown(SEA_ROOM);
    let corners = [view, life]
        .map(|area| [Cell::new(area.x, area.y), Cell::new(area.x + area.width - 1, area.y + area.height - 1)]);
    Home::Part(Rect::bounding(corners.into_iter().flatten()))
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
