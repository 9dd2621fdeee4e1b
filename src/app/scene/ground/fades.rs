//! Eases each tile from what was shown to what is true, and queues what the GPU has not seen.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Layer, Texels, TileIndex};
use crate::app::scene::gpu::Outbox;

/// How long a change takes to show.
const FADE_SECONDS: f32 = 0.25;
/// Past this many tiles, a change shows at once.
const MAX_FADING: usize = 48;
/// The most tiles whose texels are kept to fade from.
const MAX_KEPT: usize = 512;

type Key = (Layer, TileIndex);

struct Fade {
    target: Texels,
    seconds_left: f32,
}

#[derive(Default)]
pub struct Fades {
    pub outbox: Arc<Outbox>,
    /// A hash of each tile's latest texels.
    latest: BTreeMap<Key, u64>,
    shown: BTreeMap<Key, Texels>,
    fading: BTreeMap<Key, Fade>,
}

impl Fades {
    pub fn set(&mut self, key: Key, texels: Texels) {
        let hash = eframe::egui::util::hash(texels.as_flattened());
        if self.latest.insert(key, hash) == Some(hash) {
            return;
        }
        if self.fading.contains_key(&key) || (self.shown.contains_key(&key) && self.fading.len() < MAX_FADING) {
            self.fading.insert(key, Fade { target: texels, seconds_left: FADE_SECONDS });
            return;
        }
        if self.shown.len() >= MAX_KEPT {
            self.shown.retain(|key, _| self.fading.contains_key(key));
        }
        self.outbox.lock().insert(key, texels.clone());
        self.shown.insert(key, texels);
    }

    /// Lets time pass, and says whether anything is still fading.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.fading.retain(|key, fade| {
            let Some(shown) = self.shown.get_mut(key) else { return false };
            let weight = (256.0 * seconds / fade.seconds_left).min(256.0) as u16;
            for (shown, &target) in shown.as_flattened_mut().iter_mut().zip(fade.target.as_flattened()) {
                *shown = ((u16::from(*shown) * (256 - weight) + u16::from(target) * weight + 128) >> 8) as u8;
            }
            self.outbox.lock().insert(*key, shown.clone());
            fade.seconds_left -= seconds;
            fade.seconds_left > 0.0
        });
        !self.fading.is_empty()
    }
}
