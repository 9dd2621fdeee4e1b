//! What goes into a game's draft, and the autosaves of release 1.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;
use terra_world::{Line, World};

use super::level::Source;
use super::words;
use crate::app::editor::{Draft, Snapshot, draft_list};
use crate::app::shell::Shell;
use crate::app::stored::keep_aside;
use crate::launch::Mode;
use crate::platform::Shelf;

/// Release 1 went on to the next name when it could not read one.
const RELEASE_1_NAMES: usize = 9;

/// What a game has beside its world.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// The player has used a tool.
    pub has_acted: bool,
    /// Once it is over, the best score of its kind before it.
    pub best: Option<u32>,
    /// How many of its level's hints have been asked for.
    pub hints_shown: usize,
    /// What has been placed in a puzzle, in order.
    pub placed: Vec<Line>,
}

/// The files are the game and, in a level, its first moment and its text.
pub fn snapshot(world: &World, source: Option<&Source>, details: Details) -> Snapshot {
    let (world, source) = (world.clone(), source.cloned());
    Snapshot {
        title: words::map_name(&world).into(),
        summary: words::progress(&world),
        details: json!(details),
        pack: Box::new(move || {
            let mut files = vec![world.to_save()];
            if let Some(Source { first, text }) = source {
                files.push(first.to_save());
                files.extend(text.map(|text| text.as_bytes().to_vec()));
            }
            files
        }),
    }
}

pub fn read_source(draft: &Draft) -> Result<Option<Source>> {
    let Ok(first) = draft.file(1) else { return Ok(None) };
    let text = draft.file(2).ok().map(|text| String::from_utf8_lossy(text).into());
    Ok(Some(Source { first: read_game(first)?, text }))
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
                let (snapshot, is_unfinished) = (snapshot(&world, None, Details::default()), world.outcome().is_none());
                draft_list::carry_over(shell, Mode::Steward, world.hash(), snapshot, is_unfinished, &name);
            }
            Err(error) => {
                let kept = keep_aside(&shell.platform, Shelf::Data, &name);
                shell.warn(format!("Cannot continue from {name}: {error:#}. {kept}"));
            }
        }
    }
}
