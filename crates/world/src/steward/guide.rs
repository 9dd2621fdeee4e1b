//! What a level tells its player. The simulation never reads it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::{Age, Cell, Crisis, Event, EventKind, LinkKind, Rect, Time, Tool};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Guide {
    /// Its name, if it is one of the Voyage's.
    pub name: Option<Arc<str>>,
    pub blurb: Option<Arc<str>>,
    pub hints: Vec<Arc<str>>,
    pub lessons: Vec<Teaching>,
    pub view: Option<Rect>,
}

/// A lesson, and when it is given: at the first event of its kind from its tick on, or with no kind at that tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Teaching {
    pub text: Arc<str>,
    pub tick: Time,
    pub on: Option<Occasion>,
    pub at: Option<Cell>,
    pub tool: Option<Tool>,
}

/// The kinds of event on which a lesson can wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Occasion {
    Drought,
    Famine,
    Plague,
    Glider,
    Gun,
    Storm,
    Siege,
    Cured,
    Grew,
    Shrank,
    Abandoned,
    Offer,
    Road,
    Ferry,
    Closed,
    Good,
    Wanting,
    Pass,
    People,
}

impl Occasion {
    fn of(event: &EventKind) -> Option<Self> {
        Some(match event {
            EventKind::Omen { crisis } | EventKind::Outbreak { crisis } => match crisis {
                Crisis::Drought => Self::Drought,
                Crisis::Famine => Self::Famine,
                Crisis::Plague => Self::Plague,
            },
            EventKind::GliderSailed { .. } => Self::Glider,
            EventKind::GunRose { .. } => Self::Gun,
            EventKind::StormOpened { .. } => Self::Storm,
            EventKind::AgeBegan { age: Age::Finale } => Self::Siege,
            EventKind::Cured { .. } | EventKind::Cleared { .. } => Self::Cured,
            EventKind::Grew { .. } => Self::Grew,
            EventKind::Shrank { .. } => Self::Shrank,
            EventKind::Abandoned { .. } => Self::Abandoned,
            EventKind::Offer { .. } => Self::Offer,
            EventKind::Linked { kind: LinkKind::Road, .. } => Self::Road,
            EventKind::Linked { kind: LinkKind::Ferry, .. } => Self::Ferry,
            EventKind::LinkClosed { .. } => Self::Closed,
            EventKind::GoodChanged { .. } => Self::Good,
            EventKind::Wanting { .. } => Self::Wanting,
            EventKind::PassBroken => Self::Pass,
            EventKind::PeopleFormed { .. } => Self::People,
            _ => return None,
        })
    }
}

/// A line of teaching that a level has given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lesson {
    /// A sentence.
    pub text: Arc<str>,
    /// The tick at which it was given.
    pub since: u64,
    /// The cell that it points at: its own, or that of the event which brought it.
    pub at: Option<Cell>,
    /// The tool that it names.
    pub tool: Option<Tool>,
    /// Its place among the level's lessons.
    pub(crate) number: u32,
}

impl Guide {
    /// Adds the lessons that the time or these events have made due to those that have been `given`.
    pub fn teach(&self, given: &mut Vec<Lesson>, events: &[Event], now: u64) {
        if given.len() >= self.lessons.len() {
            return;
        }
        for (number, teaching) in (0..).zip(&self.lessons).filter(|(_, teaching)| now >= teaching.tick.0) {
            let event = teaching.on.map(|on| events.iter().find(|event| Occasion::of(&event.kind) == Some(on)));
            if event != Some(None) && given.iter().all(|lesson| lesson.number != number) {
                let at = teaching.at.or(event.flatten().and_then(|event| event.at));
                given.push(Lesson { text: teaching.text.clone(), since: now, at, tool: teaching.tool, number });
            }
        }
    }
}
