//! The built-in ways of naming. Each has the ring of a language, and is none.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::model::naming;

/// The parts that names are made of, each a list with spaces between.
struct Parts {
    name: &'static str,
    /// Each has three letters or more, so that two names with one stem count as twins.
    stems: &'static str,
    /// Put between stem and ending once short names are hard to find.
    middles: &'static str,
    settlements: &'static str,
    landmarks: &'static str,
    peoples: &'static str,
}

/// A way of naming.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NameSet {
    /// Kallos, Myrene.
    Greek,
    /// Skarvik, Hrafnstad.
    Norse,
    /// Ashwick, Thornbury.
    English,
    /// Kilmorra, Dunvarne.
    Celtic,
    /// Corvinum, Aurentia.
    Latin,
    /// Belograd, Zornitsa.
    Slavic,
    /// Kivilahti, Haukola.
    Finnish,
    /// Qasrabad, Zahriya.
    Arabic,
    /// Takamura, Shirozaki.
    Japanese,
    /// Waimoana, Tahunui.
    Polynesian,
    /// Aelindor, Sylwen.
    Elvish,
    /// Khazdum, Borgrund.
    Dwarvish,
}

const PARTS: [Parts; 12] = [
    Parts {
        name: "greek",
        stems: "Aeg Akr Amph Andr Arg Ast Chal Chrys Daphn Del Dor Elat Eph Eret Gal Hal Hel Ikar Ith Kall Kass Kor Kyth \
                Lar Leuk Lind Lyk Mar Meg Mel Myr Nax Ner Olyn Orch Pall Per Phaed Phok Pyl Rhod Sal Sel Sik Tan Thal \
                Ther Tyr Xanth Zak",
        middles: "am er ith ol yn ast id op",
        settlements: "os ia on is ea ene ara ion essa ai ona yra ikos opolis andros inthos",
        landmarks: "on eus issos ane ys ope",
        peoples: "ians ites enes ari ines",
    },
    Parts {
        name: "norse",
        stems: "Ask Arn Birk Bjorn Brand Dag Egil Eld Fal Frey Geir Grim Gunn Hald Hrafn Hvit Ing Ivar Jarn Kald Ketil Lang \
                Mork Njal Odd Orm Rand Rog Sig Skar Sol Stein Sval Tor Tryg Ulf Val Varg Vind Yng",
        middles: "a e s ar en",
        settlements: "vik stad heim by holm nes dal gard berg lund toft set vang hus",
        landmarks: "a en elv ar und mar",
        peoples: "ings ungs marks folk",
    },
    Parts {
        name: "english",
        stems: "Alder Ash Bar Bex Brad Brom Chad Cold Crow Dun Elm Ever Fern Fox Gars Hart Haw Hol Ink Kes Lang Lox Mar \
                Mill Nether Oak Pen Quen Raven Red Rush Sax Shep Stan Thorn Upp Wen Whit Wool Yar",
        middles: "ing en er le",
        settlements: "ton wick bury ham stead worth field cote thorpe well stow ley combe minster",
        landmarks: "en el er ow ey mere",
        peoples: "ings landers folk men",
    },
    Parts {
        name: "celtic",
        stems: "Aber Ard Auch Bal Ben Bryn Cair Carn Clon Cul Dal Der Drum Dun Eil Fin Gar Glen Gwyn Inver Ken Kil Kin \
                Lis Llan Loch Mael Mor Nant Pen Pol Rath Ros Skel Strath Tal Tor Tre Tul Yst",
        middles: "a na i o",
        settlements: "morra varne wyn dara loe gowan keel brack avon ennis duff more reth lough",
        landmarks: "wy ach an ith ey och",
        peoples: "ani ovii achta ydd",
    },
    Parts {
        name: "latin",
        stems: "Alb Aquil Arv Aur Bell Brund Cal Cast Corv Dec Dur Fab Ferr Flav Gem Hadr Ign Jun Laur Luc Marc Mont Nov \
                Oct Ost Pall Plac Quint Rav Sab Sept Sil Tarr Tib Umbr Val Ven Ver Vol Urs",
        middles: "in ell ar on ic",
        settlements: "inum entia anum ona ium ella icum ia etum olia urnum ina antum aria",
        landmarks: "us anus ena is ur ax",
        peoples: "ini ones ates enses",
    },
    Parts {
        name: "slavic",
        stems: "Bel Bor Brez Chern Dob Drag Dub Gor Grad Ist Jas Jel Kam Kol Kras Lip Lub Mil Mor Nov Olsh Ost Pol Rad \
                Rost Sever Slav Smol Star Svet Tikh Tom Tver Vel Vish Vol Yar Zar Zel Zor",
        middles: "en ov in is",
        settlements: "ograd itsa ovo nik ets ava insk opol any ishte ov ino omir ynia",
        landmarks: "na va ka un ina or",
        peoples: "ichi yane ovtsi ary",
    },
    Parts {
        name: "finnish",
        stems: "Aalto Ahti Eera Haapa Hauki Hirvi Ilma Joutse Juuka Kaisla Karhu Kivi Koivu Kuura Lehto Lumi Maja Meri \
                Musta Niemi Nurmi Otso Paju Pihla Pohja Rauta Revo Saari Sini Suvi Taiva Tervo Tuuli Ukko Uusi Vaara \
                Valke Vihta Vuori Yli",
        middles: "n s la",
        settlements: "lahti la koski linna ranta salo maa harju kylä nkari sto pää niitty lampi",
        landmarks: "nen mo kka tar ri s",
        peoples: "laiset väki set heimo",
    },
    Parts {
        name: "arabic",
        stems: "Adh Akh Amr Ash Badr Bahr Dar Dhu Fal Fayr Ghad Hadr Hamr Idr Isf Jab Jaz Kaf Khal Lam Mar Mash Nahr \
                Naj Nuz Qadr Qasr Raf Rim Sab Safr Shah Sul Tab Tayr Umm Wad Yath Zahr Zam",
        middles: "al ir an ud",
        settlements: "abad iya an ira un at esh ayn oum ara is eh ane im",
        landmarks: "ah ud il ar ej ub",
        peoples: "ites ani ids iyun",
    },
    Parts {
        name: "japanese",
        stems: "Aka Ama Aoi Asa Chi Fuji Furu Hana Haru Hin Hoshi Ichi Ishi Iwa Kami Kane Kiri Kuro Matsu Mina Mizu Naga \
                Nishi Oku Oni Rin Saka Sawa Shiro Sora Taka Tama Toyo Tsuki Ume Ura Waka Yama Yoshi Yuki",
        middles: "no ga mi",
        settlements: "mura zaki hara moto da shiro machi no oka bashi saka ura kura miya",
        landmarks: "se mi ne gi ri ki",
        peoples: "bito be shu ke",
    },
    Parts {
        name: "polynesian",
        stems: "Ahu Ana Ara Ata Fale Fenu Hale Hiva Hono Ika Kahu Kai Kea Koro Lani Lau Maka Mana Moto Naku Nuku Oha \
                Oro Pahi Piri Puna Rangi Rapa Roto Sava Tahu Tapu Tika Tonga Tua Ulu Vai Waka Wehi Whiri",
        middles: "a te ma",
        settlements: "nui moana iti loa roa tea kura lele hina pua rua vao tangi koa",
        landmarks: "ki ra ni hi ue po",
        peoples: "ngati kainga ana iwi",
    },
    Parts {
        name: "elvish",
        stems: "Ael Aer Alas Ani Cael Cel Cyr Dael Eil Elar Eru Fael Fin Gael Hael Iar Ili Ith Lael Lir Lor Mael Mir Myth \
                Nael Nim Oriel Quel Rhae Sael Sil Syl Tael Thal Tir Uil Vael Vil Yll Ysol",
        middles: "a ie ith en",
        settlements: "indor wen ariel ethil ion alune essar anor ithae oria amar ynne iath evar",
        landmarks: "ui ael ith une ys ian",
        peoples: "ari edhil inai ori",
    },
    Parts {
        name: "dwarvish",
        stems: "Azg Bal Bar Bol Bor Brom Dol Dor Drak Dur Farg Gim Gor Grun Gund Hal Hrod Kar Kaz Khor Kol Krag Mor Mund \
                Nar Nog Orm Rag Rud Skal Stor Thal Thor Thrum Tor Uld Urd Vor Zar Zug",
        middles: "a u ar ol",
        settlements: "dum grund heim barak gost dun hald mar azad rik dral tor bek zahl",
        landmarks: "ak um ur az ond il",
        peoples: "kin ari uzd ungs",
    },
];

fn each(list: &'static str) -> Vec<&'static str> {
    list.split(' ').collect()
}

impl NameSet {
    /// Every set.
    pub const ALL: &[Self] = {
        use NameSet::*;
        &[Greek, Norse, English, Celtic, Latin, Slavic, Finnish, Arabic, Japanese, Polynesian, Elvish, Dwarvish]
    };

    /// In lower case.
    pub fn name(self) -> &'static str {
        PARTS[self as usize].name
    }

    pub(crate) fn is_human(self) -> bool {
        !matches!(self, Self::Elvish | Self::Dwarvish)
    }

    pub(crate) fn stems(self) -> Vec<&'static str> {
        each(PARTS[self as usize].stems)
    }

    pub(crate) fn middles(self) -> Vec<&'static str> {
        each(PARTS[self as usize].middles)
    }

    pub(crate) fn settlement_endings(self) -> Vec<&'static str> {
        each(PARTS[self as usize].settlements)
    }

    pub(super) fn landmark_endings(self) -> Vec<&'static str> {
        each(PARTS[self as usize].landmarks)
    }

    /// The name of the people that gathers round a settlement: Kallos gives Kallians.
    pub(crate) fn people_of(self, settlement: &str, variant: usize) -> String {
        let endings = each(PARTS[self as usize].peoples);
        match self.stems().into_iter().filter(|stem| settlement.starts_with(stem)).max_by_key(|stem| stem.len()) {
            Some(stem) => [stem, endings[variant % endings.len()]].concat(),
            None => format!("Folk of {settlement}"),
        }
    }
}

impl FromStr for NameSet {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        naming::find(text, Self::ALL, Self::name)
    }
}
