//! What one cell holds.

use super::Crisis;

/// What happened to a cell's soil. A mark stays until the soil is back to its natural fertility.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// Scarred by an earthquake.
    Cracked,
    /// Salted by a tsunami.
    Salted,
    /// Rich soil from a volcano, wearing out.
    Volcanic,
    /// A drought or famine burnt out here, and none can take hold again until the soil recovers.
    Burnt,
}

/// What a power has made of a cell for good. Only Peoples leaves any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cover {
    /// Wine country, where lava has set.
    Vines,
    /// Fields, where a tsunami has felled the forest.
    Fields,
    /// A pass, where an earthquake has broken a mountain.
    Pass,
}

impl Cover {
    /// By their codes.
    pub(crate) const CODED: [Option<Self>; 4] = [None, Some(Self::Vines), Some(Self::Fields), Some(Self::Pass)];

    /// Two bits, which a save holds too.
    pub(crate) fn code(cover: Option<Self>) -> u8 {
        cover.map_or(0, |cover| cover as u8 + 1)
    }
}

/// One cell of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile {
    /// Land, or else sea.
    pub land: bool,
    /// From 0 (barren, and all sea) to 255 (volcanic soil).
    pub fertility: u8,
    /// The fertility that the soil returns to.
    pub natural_fertility: u8,
    /// Drought or famine. Under the sea it lies dormant: see [`Tile::active_crisis`].
    pub crisis: Option<Crisis>,
    /// The spread ticks that the crisis has lasted here.
    pub crisis_age: u8,
    /// What last happened to the soil.
    pub mark: Option<Mark>,
    /// 0 under the terrain rule; otherwise one more than an index into [`World::laws`](crate::World::laws).
    pub law: u8,
    /// What a power has made of it. Like a crisis, this lies dormant under the sea.
    #[doc(hidden)]
    pub cover: Option<Cover>,
}

impl Tile {
    /// The crisis here, unless it lies dormant under the sea.
    pub fn active_crisis(self) -> Option<Crisis> {
        self.crisis.filter(|_| self.land)
    }

    /// The food that it yields: 255 for perfect soil.
    pub(crate) fn output(self, fertile_above: u8) -> u64 {
        if self.land && self.fertility > fertile_above && self.crisis.is_none() { self.fertility.into() } else { 0 }
    }

    pub(crate) fn can_be_stricken(self) -> bool {
        self.land && self.crisis.is_none() && self.mark != Some(Mark::Burnt)
    }

    /// Land that has just risen is barren. The crisis stays either way.
    pub(crate) fn set_land(&mut self, land: bool) {
        if self.land != land {
            *self = Self { land, fertility: 0, mark: None, ..*self };
        }
    }

    /// Keeps its soil between these fertilities from now on.
    pub(crate) fn limit_soil(&mut self, (poorest, richest): (u8, u8)) {
        self.natural_fertility = self.natural_fertility.clamp(poorest, richest);
        if self.land && self.mark.is_none() {
            self.fertility = self.fertility.clamp(poorest, richest);
        }
    }

    pub(crate) fn set_crisis(&mut self, crisis: Option<Crisis>) {
        self.crisis = crisis;
        self.crisis_age = 0;
    }

    pub(crate) fn spoil(&mut self, mark: Mark, percent_kept: u32) {
        if self.land {
            self.fertility = (u32::from(self.fertility) * percent_kept / 100) as u8;
            self.mark = Some(mark);
        }
    }

    pub(crate) fn is_recovering(self) -> bool {
        self.land && (self.fertility != self.natural_fertility || self.mark.is_some())
    }
}
