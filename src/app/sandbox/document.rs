//! The map being worked on: its world, its undo history, its name and its file.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use terra_world::{Command, Event, Refusal, World};

use crate::app::editor::{History, Stamp};

const UNTITLED: &str = "Untitled";

/// What a map has beside its world. Undo leaves it alone.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Properties {
    pub title: Option<String>,
    /// Where Save writes.
    pub path: Option<PathBuf>,
    /// The seed from which a link would make this very island.
    pub island_seed: Option<u64>,
    /// Hunger and a lost shore harm settlements, as in a game.
    pub hardship: bool,
    /// What the user has set out for a level of it.
    pub level: Option<terra_world::Draft>,
}

impl Properties {
    /// For a map that is named after a file.
    pub fn of_file(name: &str) -> Self {
        let title = Path::new(name).file_stem().map(|stem| stem.to_string_lossy().into());
        Self { title, ..Self::default() }
    }

    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(UNTITLED)
    }
}

pub struct Document {
    pub history: History<World>,
    properties: Properties,
    property_changes: u64,
    /// Kept apart from the world, so that an undo does not tell old news again.
    events: Vec<Event>,
}

impl Document {
    pub fn new(world: World, properties: Properties) -> Self {
        Self { history: History::new(world), properties, property_changes: 0, events: Vec::new() }
    }

    pub fn open(&mut self, mut world: World, properties: Properties, is_unsaved: bool) {
        world.take_events();
        self.history.open(world, is_unsaved);
        self.history.forget_steps();
        self.properties = properties;
        self.events.clear();
    }

    pub fn world(&self) -> &World {
        self.history.state()
    }

    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    pub fn properties_mut(&mut self) -> &mut Properties {
        self.property_changes += 1;
        &mut self.properties
    }

    /// The seed of a link to this map, until it is edited.
    pub fn island_seed(&self) -> Option<u64> {
        if self.history.is_edited() { None } else { self.properties.island_seed }
    }

    pub fn stamp(&self) -> Stamp {
        let edits = self.history.changes() + self.property_changes;
        Stamp { edits, clock: self.world().now(), is_unsaved: self.history.is_unsaved() }
    }

    /// Carries out a command, as a step of its own or as part of the gesture in hand.
    pub fn apply(&mut self, command: &Command) -> Result<(), Refusal> {
        let result = self.history.attempt(|world| world.apply(command));
        self.collect_events();
        result
    }

    /// Takes the result of an edit that was made on a clone.
    pub fn adopt(&mut self, world: World) {
        self.history.begin_step();
        *self.history.edit() = world;
        self.collect_events();
    }

    /// Erosion waits while a gesture is in hand, or it would eat a thin stroke from behind the brush.
    pub fn tick(&mut self) {
        let holds_erosion = self.history.is_in_gesture() && self.world().erosion();
        let world = self.history.state_mut();
        if holds_erosion {
            set_erosion(world, false);
        }
        if self.properties.hardship {
            world.tick();
        } else {
            world.tick_without_hardship();
        }
        if holds_erosion {
            set_erosion(world, true);
        }
        self.collect_events();
    }

    fn collect_events(&mut self) {
        self.events.extend(self.history.state_mut().take_events());
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }
}

pub fn set_erosion(world: &mut World, on: bool) {
    world.apply(&Command::SetErosion(on)).expect("a Sandbox allows it");
}
