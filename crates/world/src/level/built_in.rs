//! The Voyage: the built-in islands and puzzles.

use std::sync::{Arc, LazyLock};

use super::{Level, LevelKind};

/// Each level's name, and the islands that a win of it opens. Its text is the file of that name in its folder.
macro_rules! levels {
    ($($folder:literal { $($name:literal $(=> $($opens:literal),+)?;)+ })+) => {
        &[$($(($name, include_str!(concat!("../../levels/", $folder, "/", $name, ".toml")), &[$($($opens),+)?]),)+)+]
    };
}

const LISTED: &[(&str, &str, &[&str])] = levels! {
    "islands" {
        "landfall" => "market-day";
        "market-day" => "the-watch", "the-wall";
        "the-watch" => "hungry-sea";
        "the-wall" => "still-waters";
        "hungry-sea" => "ferrymen";
        "still-waters" => "isthmus";
        "ferrymen" => "ashes";
        "isthmus" => "ashes";
        "ashes" => "last-siege";
        "last-siege";
    }
    "puzzles" {
        "one-wave";
        "crossroads";
        "ring-of-fire";
        "firebreak";
        "convoy";
        "lightning-rod";
        "go-between";
        "sea-wall";
        "causeway";
        "burnt-bridges";
        "cordon";
        "copy-world";
        "backfire";
        "crossfire";
        "twins";
    }
};

static ALL: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
    let read = |&(name, text, opens): &(&'static str, &'static str, &'static [&'static str])| {
        let mut level = Level::read(text.as_bytes()).expect("a built-in level reads");
        Arc::make_mut(&mut level.terms).guide.name = Some(name.into());
        BuiltIn { name, text, opens, level }
    };
    LISTED.iter().map(read).collect()
});

/// One of the Voyage's levels.
#[non_exhaustive]
pub struct BuiltIn {
    /// Its name on the command line, in a link and in a player's progress.
    pub name: &'static str,
    /// The text that it is read from.
    pub text: &'static str,
    /// The islands that a win of it opens. One that several open needs a win of any of them.
    pub opens: &'static [&'static str],
    /// The level.
    pub level: Level,
}

impl BuiltIn {
    /// The islands, each after those that open it, and then the puzzles, from the easiest up.
    pub fn all() -> &'static [Self] {
        &ALL
    }

    /// Those of one kind, in the same order.
    pub fn of_kind(kind: LevelKind) -> impl Iterator<Item = &'static Self> {
        ALL.iter().filter(move |built_in| built_in.level.kind() == kind)
    }

    /// By its name, in any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.iter().find(|built_in| built_in.name.eq_ignore_ascii_case(name.trim()))
    }
}
