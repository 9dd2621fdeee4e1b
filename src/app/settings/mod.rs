//! What the user has chosen, remembered between runs.

mod dialog;

use std::ops::RangeInclusive;

use eframe::egui::{Context, Vec2, vec2};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use self::dialog::Dialog;
use super::keys::Bindings;
use super::room::SMALLEST_COMPACT;
use super::scene::{Detail, Look};
use super::stored::Stored;
use crate::platform::{Platform, Shelf, Volumes};

const SCALES: RangeInclusive<f32> = 0.75..=2.0;
/// In a window larger than this, in points, the interface grows with the window.
const LARGEST_LAYOUT: Vec2 = vec2(1920.0, 1080.0);
/// The zoom moves in steps, so that resizing does not redraw the fonts on every frame.
const ZOOM_STEPS: f32 = 20.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    master_volume: f32,
    effects_volume: f32,
    ambience_volume: f32,
    pub muted: bool,
    interface_scale: f32,
    pub full_screen: bool,
    /// No shake and no flashing.
    pub reduced_motion: bool,
    /// The automaton's square cells instead of a smooth coast.
    pub bare_cells: bool,
    /// How many pixels the land and the sea are painted with.
    pub detail: Detail,
    pub keys: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            master_volume: 0.8,
            effects_volume: 1.0,
            ambience_volume: 1.0,
            muted: false,
            interface_scale: 1.0,
            full_screen: false,
            reduced_motion: false,
            bare_cells: false,
            detail: Detail::default(),
            keys: Bindings::default(),
        }
    }
}

impl Stored for Settings {
    const SHELF: Shelf = Shelf::Settings;
    const FILE: &'static str = "settings.json";
    const VERSION: u32 = 1;
    const TITLE: &'static str = "settings";
}

impl Settings {
    /// Stores what differs from `before`, and leaves the rest as another window may have set it.
    pub fn store_changes(&self, before: &Self, platform: &Platform) {
        let (before, after) = (json!(before), json!(self));
        Self::update(platform, move |stored| {
            let mut fields = json!(stored);
            apply_changes(&mut fields, &before, &after);
            *stored = serde_json::from_value(fields).expect("each field came from settings");
        });
    }

    /// How these settings want a world drawn.
    pub fn look(&self) -> Look {
        Look {
            reduced_motion: self.reduced_motion,
            bare_cells: self.bare_cells,
            detail: self.detail,
            ..Look::default()
        }
    }

    pub fn volumes(&self) -> Volumes {
        let master = if self.muted { 0.0 } else { self.master_volume };
        let [master, effects, ambience] =
            [master, self.effects_volume, self.ambience_volume].map(|volume| volume.clamp(0.0, 1.0));
        Volumes { master, effects, ambience }
    }

    /// The chosen scale, held back where the window has no room to enlarge even the compact layout.
    pub fn zoom(&self, ctx: &Context) -> f32 {
        let window = (ctx.content_rect().size() * ctx.zoom_factor()).round();
        let chosen = self.interface_scale.clamp(*SCALES.start(), *SCALES.end());
        let wanted = chosen * (window / LARGEST_LAYOUT).min_elem().max(1.0);
        let fitting = (vec2(window.min_elem(), window.max_elem()) / SMALLEST_COMPACT).min_elem().max(1.0);
        (wanted * ZOOM_STEPS).round().min((fitting * ZOOM_STEPS).floor()).max(1.0) / ZOOM_STEPS
    }
}

/// Does to `target` what turned `before` into `after`, field by field.
fn apply_changes(target: &mut Value, before: &Value, after: &Value) {
    if let (Value::Object(target), Value::Object(before), Value::Object(after)) = (&mut *target, before, after) {
        target.retain(|name, _| after.contains_key(name) || !before.contains_key(name));
        for (name, value) in after {
            let old = before.get(name).unwrap_or(&Value::Null);
            if old != value {
                apply_changes(target.entry(name).or_insert(Value::Null), old, value);
            }
        }
    } else {
        target.clone_from(after);
    }
}
