//! What goes into a game's draft, and the autosaves of release 1.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;
use terra_world::World;

use super::words;
use crate::app::editor::{Snapshot, draft_list};
use crate::app::shell::Shell;
use crate::app::stored::keep_aside;
use crate::launch::Mode;
use crate::platform::Shelf;

/// Release 1 went on to the next name when it could not read one.
const RELEASE_1_NAMES: usize = 9;

/// What a game has beside its world.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// The player has used a tool.
    pub has_acted: bool,
    /// Once it is over, the best score of its kind before it.
    pub best: Option<u32>,
}

pub fn snapshot(world: &World, details: Details) -> Snapshot {
    let world = world.clone();
    Snapshot {
        title: words::map_name(&world).into(),
        summary: words::progress(&world),
        details: json!(details),
        pack: Box::new(move || vec![world.to_save()]),
    }
}

pub fn read_game(bytes: &[u8]) -> Result<World> {
    let world = World::from_save(bytes)?;
    ensure!(world.difficulty().is_some(), "it is a Sandbox map");
    Ok(world)
}

/// Makes drafts like any other of the games that release 1 kept.
pub fn carry_over_autosaves(shell: &mut Shell) {
    // Backwards, so that the one which release 1 would have offered is the newest.
    for number in (1..=RELEASE_1_NAMES).rev() {
        let name = if number == 1 { "autosave.terra".to_owned() } else { format!("autosave-{number}.terra") };
        let Some(bytes) = shell.platform.store.load(Shelf::Data, &name).transpose() else { continue };
        match bytes.and_then(|bytes| read_game(&bytes)) {
            Ok(world) => {
                let (snapshot, is_unfinished) = (snapshot(&world, Details::default()), world.outcome().is_none());
                draft_list::carry_over(shell, Mode::Steward, world.hash(), snapshot, is_unfinished, &name);
            }
            Err(error) => {
                let kept = keep_aside(&shell.platform, Shelf::Data, &name);
                shell.warn(format!("Cannot continue from {name}: {error:#}. {kept}"));
            }
        }
    }
}
