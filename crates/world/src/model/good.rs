//! What settlements make.

use serde::{Deserialize, Serialize};

/// What a settlement makes from its land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Good {
    /// From open land.
    Grain,
    /// From forest.
    Timber,
    /// From hills and the foot of a mountain.
    Stone,
    /// From dry land.
    Wool,
    /// From lakes and sheltered water.
    Fish,
    /// From volcanic soil.
    Wine,
}

impl Good {
    /// Every good.
    pub const ALL: [Self; 6] = [Self::Grain, Self::Timber, Self::Stone, Self::Wool, Self::Fish, Self::Wine];

    /// In lower case.
    pub fn name(self) -> &'static str {
        ["grain", "timber", "stone", "wool", "fish", "wine"][self as usize]
    }

    /// With a capital.
    pub fn title(self) -> &'static str {
        ["Grain", "Timber", "Stone", "Wool", "Fish", "Wine"][self as usize]
    }

    /// The country that it comes from, as in "fish comes from …".
    pub fn source(self) -> &'static str {
        ["open land", "forest", "hills", "dry land", "lakes and bays", "volcanic soil"][self as usize]
    }
}

/// A set of goods.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goods(pub(crate) u8);

impl Goods {
    /// Whether this good is among them.
    pub fn has(self, good: Good) -> bool {
        self.0 & (1 << good as u8) != 0
    }

    /// How many different goods.
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Such as "one good" or "three goods".
    pub fn counted(self) -> &'static str {
        ["no goods", "one good", "two goods", "three goods", "four goods", "five goods", "all six goods"]
            [self.count().min(Good::ALL.len())]
    }

    /// In the order of [`Good::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Good> {
        Good::ALL.into_iter().filter(move |&good| self.has(good))
    }

    /// Those that are not among `others`.
    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub(crate) fn with(self, others: impl Into<Self>) -> Self {
        Self(self.0 | others.into().0)
    }
}

impl From<Good> for Goods {
    fn from(good: Good) -> Self {
        Self(1 << good as u8)
    }
}

impl FromIterator<Good> for Goods {
    fn from_iter<I: IntoIterator<Item = Good>>(goods: I) -> Self {
        goods.into_iter().fold(Self::default(), Self::with)
    }
}
