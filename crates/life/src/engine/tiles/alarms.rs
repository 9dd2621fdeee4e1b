//! Which tiles the next pass needs.

use std::sync::atomic::AtomicU8;

use crate::grid::set_bits;

/// The alarms that are looked at together.
const GROUP: usize = 64;

/// A byte for each tile, so that any thread can raise an alarm with a plain store.
#[derive(Default)]
pub(super) struct Alarms(Vec<AtomicU8>);

impl Alarms {
    /// Keeps an alarm for each of this many tiles.
    pub(super) fn fit(&mut self, tiles: usize) {
        self.0.resize_with(tiles.next_multiple_of(GROUP), AtomicU8::default);
    }

    pub(super) fn shared(&self) -> &[AtomicU8] {
        &self.0
    }

    pub(super) fn raise(&mut self, tile: u32) {
        self.fit(self.0.len().max(tile as usize + 1));
        *self.0[tile as usize].get_mut() = 1;
    }

    /// Lists the raised alarms in rising order, and resets them.
    pub(super) fn answer(&mut self, tiles: &mut Vec<u32>) {
        tiles.clear();
        for (alarms, first) in self.0.as_chunks_mut::<GROUP>().0.iter_mut().zip((0..).step_by(GROUP)) {
            let alarms = std::mem::replace(alarms, [const { AtomicU8::new(0) }; GROUP]).map(AtomicU8::into_inner);
            // The product gathers the low bit of each of eight bytes in its top byte.
            let gathered = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            let raised = alarms.as_chunks().0.iter().rev().fold(0, |raised, eight| raised << 8 | gathered(eight));
            tiles.extend(set_bits(raised).map(|bit| first + bit));
        }
    }
}
