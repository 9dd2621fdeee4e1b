//! Which bands of which tiles the next pass needs.

use fearless_simd::{prelude::*, u8x64};

use crate::grid::set_bits;
use crate::kernel::{Awake, Bands, Isa, Job};

/// The alarms that are looked at together.
const GROUP: usize = 64;

#[derive(Default)]
pub(super) struct Alarms(Vec<Bands>);

impl Alarms {
    /// Keeps an alarm for each of this many tiles.
    pub(super) fn fit(&mut self, tiles: usize) {
        self.0.resize(tiles.next_multiple_of(GROUP), 0);
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn all(&mut self) -> &mut [Bands] {
        &mut self.0
    }

    pub(super) fn raise(&mut self, tile: u32, bands: Bands) {
        if tile as usize >= self.0.len() {
            self.fit(tile as usize + 1);
        }
        self.0[tile as usize] |= bands;
    }

    /// Lists the raised alarms in rising order, and resets them. Returns how many bands the list has.
    pub(super) fn answer(&mut self, isa: Isa, tiles: &mut Vec<Awake>) -> u64 {
        isa.run(Answer { alarms: &mut self.0, tiles })
    }
}

struct Answer<'a> {
    alarms: &'a mut [Bands],
    tiles: &'a mut Vec<Awake>,
}

impl Job for Answer<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> u64 {
        let mut bands = 0;
        // A list of its own stays in registers.
        let mut tiles = std::mem::take(self.tiles);
        tiles.clear();
        for (group, alarms) in self.alarms.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
            let raised = !u8x64::load_array_ref(simd, alarms).simd_eq(0).to_bitmask();
            for place in set_bits(raised).map(|place| place as usize % GROUP) {
                let tile = Awake::new((group * GROUP + place) as u32, alarms[place]);
                bands += u64::from(tile.bands);
                tiles.push(tile);
            }
            *alarms = [0; GROUP];
        }
        *self.tiles = tiles;
        bands
    }
}
