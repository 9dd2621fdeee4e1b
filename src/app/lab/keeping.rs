//! What goes into the Lab's draft: the present generation, the one that Reset goes back to, and the selection.

use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::json;
use terra_life::format::{self, Format, Notes, Pattern};
use terra_life::library::{Circuit, Gate};
use terra_life::{Rect, Rule, Topology, Universe};

use super::model::{Selection, State, Timeline};
use super::{Lab, figures, panels};
use crate::app::editor::{Draft, Snapshot};
use crate::app::shell::Shell;

/// The draft's files, each a macrocell, or empty where there is nothing to keep.
const NOW: usize = 0;
const START: usize = 1;
const FLOATING: usize = 2;

#[derive(Serialize, Deserialize)]
struct Details {
    /// Running the start gives the present generation, and so all between.
    replayable: bool,
    /// Left, top, width and height.
    selection: Option<(i64, i64, u64, u64)>,
    gate: Option<String>,
}

impl Lab {
    pub(super) fn draft(&self) -> Snapshot {
        let State { timeline, notes, circuit, .. } = self.document.state();
        let (now, start) = (timeline.now(), timeline.start());
        let details = Details {
            replayable: timeline.is_replayable(),
            selection: self.document.selected_area().map(|area| (area.x, area.y, area.width, area.height)),
            gate: circuit.as_ref().map(|circuit| circuit.gate().name().into()),
        };
        let floating =
            self.document.floating().map(|cells| Universe::new(cells.clone(), Rule::CONWAY, Topology::UNBOUNDED));
        let patterns = [
            Some(Pattern::new(now.clone(), notes.clone())),
            (start.generation() != now.generation()).then(|| Pattern::new(start.clone(), notes.clone())),
            floating.map(|universe| Pattern::new(universe, Notes::default())),
        ];
        Snapshot {
            title: panels::title(notes),
            summary: format!("{}, population {}", now.rule(), figures::brief(&self.document.merged().population())),
            details: json!(details),
            pack: Box::new(move || patterns.iter().map(macrocell).collect()),
        }
    }

    pub(super) fn open_draft(&mut self, draft: &Draft, shell: &mut Shell) -> Result<()> {
        let details: Details = draft.details()?;
        let start = read(draft.file(START)?)?;
        let now = match (format::read(draft.file(NOW)?), &start) {
            (Ok(now), _) => now,
            // A run can go further than a file may.
            (Err(error), Some(start)) => {
                shell.warn(format!(
                    "The pattern is back at its start, since its last generation cannot be read: {error}."
                ));
                start.clone()
            }
            (Err(error), None) => return Err(error.into()),
        };
        let floating = read(draft.file(FLOATING)?)?.map(|pattern| pattern.universe.cells().clone());
        let area = details.selection.map(|(x, y, width, height)| Rect::new(x, y, width, height));
        let gate = Gate::ALL.iter().find(|gate| Some(gate.name()) == details.gate.as_deref());
        let state = State {
            timeline: match start {
                Some(start) => Timeline::resumed(start.universe, now.universe, details.replayable),
                None => Timeline::new(now.universe),
            },
            notes: now.notes,
            selection: area.map(|area| Selection { area, floating }),
            circuit: gate.map(|&gate| Arc::new(Circuit::new(gate))),
        };
        self.document.open(state, draft.header.unsaved);
        self.document.forget_steps();
        self.greet_pattern(0.0);
        self.drawer = None;
        Ok(())
    }
}

fn macrocell(pattern: &Option<Pattern>) -> Vec<u8> {
    let mut bytes = Vec::new();
    if let Some(pattern) = pattern {
        format::write(pattern, Format::Macrocell, &mut bytes).expect("a macrocell holds any pattern");
    }
    bytes
}

fn read(bytes: &[u8]) -> Result<Option<Pattern>> {
    Ok(if bytes.is_empty() { None } else { Some(format::read(bytes)?) })
}
