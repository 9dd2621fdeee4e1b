//! Customs: what each is called, and what its card says. `rules/ways.rs` has what each does.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::naming;

macro_rules! customs {
    ($($variant:ident $name:literal $title:literal $gift:literal $price:literal,)+) => {
        /// A way of life, which changes a rule within one people's lands, and has a price.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Custom { $(#[doc = concat!($gift, " ", $price)] $variant,)+ }

        impl Custom {
            /// Every custom.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its name in a script.
            pub fn name(self) -> &'static str {
                [$($name),+][self as usize]
            }

            /// What its followers are called, with a capital.
            pub fn title(self) -> &'static str {
                [$($title),+][self as usize]
            }

            /// What it gives, in a sentence.
            pub fn gift(self) -> &'static str {
                [$($gift),+][self as usize]
            }

            /// What it costs, in a sentence.
            pub fn price(self) -> &'static str {
                [$($price),+][self as usize]
            }
        }
    };
}

customs! {
    DykeBuilders "dyke-builders" "Dyke builders"
        "No wave salts their fields or batters their harbours." "They make no fish.",
    Wardens "wardens" "Wardens"
        "No plague spreads to them." "Their links close while a neighbour is sick.",
    Navigators "navigators" "Navigators"
        "Their ferries reach twice as far." "They draw gliders.",
    Mountaineers "mountaineers" "Mountaineers"
        "Their lands and roads cross mountains." "They keep no ferries.",
    Traders "traders" "Traders"
        "Neighbours among them share the goods that reach them." "Their cities need one good more.",
    Artisans "artisans" "Artisans"
        "Each keeps a second good for itself, if its land is nearly as rich in it." "They grow half as fast.",
    WellDiggers "well-diggers" "Well diggers"
        "Drought neither harms them nor closes their roads." "Famine harms them twice as fast.",
    Foragers "foragers" "Foragers"
        "Famine neither harms them nor closes their roads." "Drought harms them twice as fast.",
    Hoarders "hoarders" "Hoarders"
        "They hold out five times as long when a good is cut off." "They add nothing to your income of energy.",
    Masons "masons" "Masons"
        "No earthquake cuts their roads or scars their fields." "A quake that cures their plague leaves no immunity.",
    FireKeepers "fire-keepers" "Fire keepers"
        "A volcano in their lands costs half." "They make no timber.",
    Foresters "foresters" "Foresters"
        "Forest is their quickest road, and no wave fells it." "They make no grain.",
    Herders "herders" "Herders"
        "Their lands reach a third further." "They draw drought and famine.",
    StiltDwellers "stilt-dwellers" "Stilt dwellers"
        "They live on, however the shore shifts." "Plague harms them twice as fast.",
    Healers "healers" "Healers"
        "Plague leaves them by itself after 12 seconds." "They make no wine.",
    Pilgrims "pilgrims" "Pilgrims"
        "They add twice as much to your income of energy." "They draw plague.",
    CanalCutters "canal-cutters" "Canal cutters"
        "The brush costs half in their lands." "They make no stone.",
    Builders "builders" "Builders"
        "They grow twice as fast." "They hold out only 15 seconds when a good is cut off.",
}

impl FromStr for Custom {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        naming::find(&text.trim().replace(' ', "-"), Self::ALL, Self::name)
    }
}
