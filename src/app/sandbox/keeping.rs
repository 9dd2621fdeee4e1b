//! Where the map is kept: the user's own file, the list of recent ones, and what goes into a draft.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::json;
use terra_world::World;

use super::Sandbox;
use super::document::Properties;
use super::opening::Arrival;
use crate::app::editor::{Draft, Save, Snapshot, TERRA_FILES, draft_list};
use crate::app::shell::Shell;
use crate::app::stored::{Stored, keep_aside};
use crate::launch::Mode;
use crate::platform::{Destination, Shelf, safe_name};

const MOST_RECENT: usize = 8;
const RELEASE_1_DRAFT: &str = "sandbox.terra";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RecentFiles {
    pub recent: Vec<PathBuf>,
    /// Release 1 described its draft here: its name, its file if it had one, and whether that file lacked some work.
    title: Option<String>,
    path: Option<PathBuf>,
    unsaved: Option<bool>,
}

impl Stored for RecentFiles {
    const SHELF: Shelf = Shelf::Data;
    const FILE: &'static str = "sandbox.json";
    const VERSION: u32 = 1;
    const TITLE: &'static str = "recent files";
}

impl RecentFiles {
    fn add(&mut self, path: PathBuf) {
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT);
    }
}

impl Sandbox {
    /// Writes to the map's own file, unless it has none or `asks_where`.
    pub(super) fn save(&mut self, asks_where: bool, shell: &mut Shell) {
        let (world, point) = (self.document.world().clone(), self.document.history.save_point());
        let properties = self.document.properties();
        let name = format!("{}.terra", properties.title());
        let known = if asks_where { None } else { properties.path.clone().map(Destination::from_path) };
        let save = Save::new(name.clone(), TERRA_FILES, move || world.to_save()).to(known);
        shell.save(save.then(Mode::Sandbox, move |sandbox: &mut Self, destination, shell| {
            if sandbox.document.history.mark_saved(point) {
                let properties = sandbox.document.properties_mut();
                properties.path = destination.path().and_then(storable);
                if destination.name() != safe_name(&name) {
                    properties.title = Properties::of_file(&destination.name()).title;
                }
            }
            sandbox.note_recent(destination.path(), shell);
        }));
    }

    pub(super) fn note_recent(&mut self, path: Option<&Path>, shell: &Shell) {
        if let Some(path) = path.and_then(storable) {
            self.recent.add(path.clone());
            RecentFiles::update(&shell.platform, |stored| stored.add(path));
        }
    }

    pub(super) fn draft(&self) -> Snapshot {
        let properties = Properties { island_seed: self.document.island_seed(), ..self.document.properties().clone() };
        snapshot(self.document.world().clone(), &properties)
    }

    pub(super) fn open_draft(&mut self, draft: &Draft) -> Result<()> {
        let world = World::from_save(draft.file(0)?)?.into_sandbox();
        self.take_up(Arrival { world, properties: draft.details()?, is_unsaved: draft.header.unsaved });
        self.is_paused = true;
        Ok(())
    }
}

/// The whole path, if JSON can hold it.
pub fn storable(path: &Path) -> Option<PathBuf> {
    path.to_str()?;
    std::path::absolute(path).ok()
}

fn snapshot(world: World, properties: &Properties) -> Snapshot {
    let bounds = world.bounds();
    Snapshot {
        title: properties.title().into(),
        summary: format!("{} × {}, seed {}", bounds.width, bounds.height, world.seed()),
        details: json!(properties),
        pack: Box::new(move || vec![world.to_save()]),
    }
}

/// Makes a draft like any other of the one that release 1 kept.
pub fn carry_over_draft(shell: &mut Shell) {
    let Some(bytes) = shell.platform.store.load(Shelf::Data, RELEASE_1_DRAFT).transpose() else { return };
    match bytes.and_then(|bytes| Ok(World::from_save(&bytes)?)) {
        Ok(world) => {
            let RecentFiles { title, path, unsaved, .. } = shell.load();
            let (id, properties) = (world.hash(), Properties { title, path, ..Properties::default() });
            // With no record of it, the draft may be the only copy of the work.
            let (snapshot, is_unsaved) = (snapshot(world, &properties), unsaved.unwrap_or(true));
            draft_list::carry_over(shell, Mode::Sandbox, id, snapshot, is_unsaved, RELEASE_1_DRAFT);
        }
        Err(error) => {
            let kept = keep_aside(&shell.platform, Shelf::Data, RELEASE_1_DRAFT);
            shell.warn(format!("Your last map could not be brought back: {error:#}. {kept}"));
        }
    }
}
