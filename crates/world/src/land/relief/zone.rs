//! What lies on a cell, beyond what its height and its moisture say.

use crate::model::Biome;

/// One byte, which a save holds too: a biome that the climate gives or that was planted, and whether a lake covers it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Zone(pub u8);

impl Zone {
    pub const NONE: Self = Self(0);
    const BIOME: u8 = 0x0F;
    const PLANTED: u8 = 0x10;
    const LAKE: u8 = 0x20;

    pub fn of_climate(biome: Biome) -> Self {
        Self(biome as u8 + 1)
    }

    pub fn planted(biome: Biome) -> Self {
        Self(Self::of_climate(biome).0 | Self::PLANTED)
    }

    #[inline]
    pub fn biome(self) -> Option<Biome> {
        Biome::ALL.get(usize::from(self.0 & Self::BIOME).wrapping_sub(1)).copied()
    }

    /// The biome that holds here at any height.
    #[inline]
    pub fn planted_biome(self) -> Option<Biome> {
        self.biome().filter(|_| self.0 & Self::PLANTED != 0)
    }

    /// The same, giving way to rock and snow as a climate's biome does.
    pub fn gone_wild(self) -> Self {
        Self(self.0 & !Self::PLANTED)
    }

    #[inline]
    pub fn is_lake(self) -> bool {
        self.0 & Self::LAKE != 0
    }

    pub fn with_lake(self, is_lake: bool) -> Self {
        Self(if is_lake { self.0 | Self::LAKE } else { self.0 & !Self::LAKE })
    }
}
