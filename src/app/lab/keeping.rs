//! What goes into the Lab's draft: the present generation, the one that Reset goes back to, and the selection.

use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::json;
use terra_life::format::{self, Format, Notes, Pattern};
use terra_life::library::{Circuit, Gate};
use terra_life::{BigUint, Rect, Topology, Universe};

use super::model::{Selection, State, Timeline};
use super::{Lab, figures, panels};
use crate::app::editor::{Draft, Snapshot};
use crate::app::shell::Shell;

/// The draft's files, each a macrocell with any rule file after it, or empty where there is nothing to keep.
const NOW: usize = 0;
const START: usize = 1;
const FLOATING: usize = 2;

#[derive(Serialize, Deserialize)]
struct Details {
    /// Running the start gives the present generation, and so all between.
    replayable: bool,
    /// The generation whose cells the user last changed, in decimal.
    last_drawn: Option<String>,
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
            last_drawn: timeline.last_drawn().map(BigUint::to_string),
            selection: self.document.selected_area().map(|area| (area.x, area.y, area.width, area.height)),
            gate: circuit.as_ref().map(|circuit| circuit.gate().name().into()),
        };
        let floating = self
            .document
            .floating()
            .map(|cells| Universe::of_states(cells.clone(), now.automaton().clone(), Topology::UNBOUNDED));
        let patterns = [
            Some(Pattern::new(now.clone(), notes.clone())),
            (start.generation() != now.generation()).then(|| Pattern::new(start.clone(), notes.clone())),
            floating.map(|universe| Pattern::new(universe, Notes::default())),
        ];
        Snapshot {
            title: panels::title(notes),
            summary: format!(
                "{}, population {}",
                now.automaton(),
                figures::brief(&self.document.merged().population())
            ),
            details: json!(details),
            pack: Box::new(move || patterns.iter().map(macrocell).collect()),
        }
    }

    pub(super) fn open_draft(&mut self, draft: &Draft, shell: &mut Shell) -> Result<()> {
        let details: Details = draft.details()?;
        let start = read(draft.file(START)?)?;
        let now = read(draft.file(NOW)?).and_then(|now| now.context("it has run further out than a file reaches"));
        let now = match (now, &start) {
            (Ok(now), _) => now,
            (Err(error), Some(start)) => {
                shell.warn(format!(
                    "The pattern is back at its start, since its last generation was not kept: {error}."
                ));
                start.clone()
            }
            (Err(error), None) => return Err(error),
        };
        let last_drawn = details.last_drawn.and_then(|digits| digits.parse().ok());
        let last_drawn = last_drawn.filter(|drawn| drawn <= now.universe.generation());
        let start = start.as_ref().unwrap_or(&now).universe.clone();
        let floating = read(draft.file(FLOATING)?)?.map(|pattern| pattern.universe.states().clone());
        let area = details.selection.map(|(x, y, width, height)| Rect::new(x, y, width, height));
        let gate = Gate::ALL.iter().find(|gate| Some(gate.name()) == details.gate.as_deref());
        let state = State {
            timeline: Timeline::resumed(start, now.universe, details.replayable, last_drawn),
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

/// Empty too for a run that has gone further than a file may.
fn macrocell(pattern: &Option<Pattern>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let Some(pattern) = pattern else { return bytes };
    match format::write(pattern, Format::Macrocell, &mut bytes) {
        Ok(()) => bytes.extend(pattern.universe.automaton().rule_file().unwrap_or_default().bytes()),
        Err(_) => bytes.clear(),
    }
    bytes
}

fn read(bytes: &[u8]) -> Result<Option<Pattern>> {
    Ok(if bytes.is_empty() { None } else { Some(format::read_any(bytes, &())?) })
}
