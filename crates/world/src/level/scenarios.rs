//! The built-in levels.

use std::sync::LazyLock;

use terra_life::Grid;

use super::Level;
use crate::model::Scenario;

/// In the order of [`Scenario::ALL`].
const FILES: [&[u8]; Scenario::ALL.len()] = [
    include_bytes!("../../levels/island.toml"),
    include_bytes!("../../levels/archipelago.toml"),
    include_bytes!("../../levels/crater-lake.toml"),
    include_bytes!("../../levels/spice-islands.toml"),
    include_bytes!("../../levels/storm-coast.toml"),
];

static LEVELS: LazyLock<Vec<Level>> = LazyLock::new(|| {
    let read =
        |(&scenario, file)| Level { scenario: Some(scenario), ..Level::read(file).expect("a built-in level reads") };
    Scenario::ALL.iter().zip(FILES).map(read).collect()
});

impl Scenario {
    /// Its level.
    pub fn level(self) -> &'static Level {
        &LEVELS[self as usize]
    }

    /// Its title.
    pub fn name(self) -> &'static str {
        self.level().title()
    }

    /// One sentence on how it plays.
    pub fn blurb(self) -> &'static str {
        self.level().blurb()
    }

    /// Its land for a seed.
    pub fn land(self, seed: u64) -> Grid {
        self.level().land(seed)
    }
}
