//! A people's story.

use terra_world::{Custom, NationId, What};

use super::Sentence;
use super::teller::{Teller, Wordings};

/// As in "they have been ...".
pub(super) fn way_of_life(custom: Custom) -> &'static str {
    match custom {
        Custom::DykeBuilders => "dyke builders, who wall out the sea and will not eat what lives in it",
        Custom::Wardens => "wardens, who bar their roads at the first word of sickness",
        Custom::Navigators => "navigators, whose ferries go where no others dare",
        Custom::Mountaineers => "mountaineers, at home on the heights and afraid of boats",
        Custom::Traders => "traders, who will carry anything anywhere for a price",
        Custom::Artisans => "artisans, who would sooner make a thing than buy it",
        Custom::WellDiggers => "well diggers, who fear no drought",
        Custom::Foragers => "foragers, who can find a meal where any harvest has failed",
        Custom::Hoarders => "hoarders, with five years' stores under every floor",
        Custom::Masons => "masons, whose walls and roads no earthquake moves",
        Custom::FireKeepers => "fire keepers, who honour the volcano and fell no tree",
        Custom::Foresters => "foresters, who know every path in the woods and plough nothing",
        Custom::Herders => "herders, who range further than any of their neighbours",
        Custom::StiltDwellers => "stilt dwellers, who build as if the shore might move tonight",
        Custom::Healers => "healers, sought out in every plague, who touch no wine",
        Custom::Pilgrims => "pilgrims, for ever on the road to one shrine or another",
        Custom::CanalCutters => "canal cutters, who lead water wherever they want it",
        Custom::Builders => "builders, who raise a town quickly and keep nothing by",
        _ => custom.name(),
    }
}

impl Teller<'_> {
    pub fn people(&mut self, id: NationId) -> Vec<Sentence> {
        let (mut story, mut custom, mut seat) = (Vec::new(), None, None);
        for (event, what) in self.events() {
            match *what {
                What::Formed { people, town, parent } if people == id => {
                    let wordings: Wordings = match parent {
                        Some(_) => &[
                            "They broke with {old} in {year}, at {town}.",
                            "Until {year} they were one with {old}, and then {town} led them out.",
                        ],
                        None => &[
                            "They became a people in {year}, when the settlements around {town} found that they were all kin.",
                            "They date themselves from {year}, and from a gathering at {town}.",
                            "Their name is first heard in {year}, at {town}.",
                        ],
                    };
                    let old = parent.map(|parent| self.people_name(parent)).unwrap_or_default();
                    story.push(self.say(&[event], wordings, &[("old", &old), ("town", self.town_name(town))]));
                }
                What::Formed { people, parent, .. } if parent == Some(id) => {
                    let wordings = &[
                        "In {year} {new} broke away from them.",
                        "They lost {new}, who went their own way, in {year}.",
                    ];
                    story.push(self.say(&[event], wordings, &[("new", &self.people_name(people))]));
                }
                What::TookCustom { people, custom: taken } if people == id => custom = Some((event, taken)),
                What::Led { people, town } if people == id => seat = Some((event, town)),
                _ => {}
            }
        }
        if let Some((event, custom)) = custom {
            let wordings =
                &["Since {year} they have been {way}.", "Their neighbours have known them since {year} as {way}."];
            story.push(self.say(&[event], wordings, &[("way", way_of_life(custom))]));
        }
        if let Some((event, town)) = seat {
            let wordings = &["Their seat moved to {town} in {year}.", "{town} has led them since {year}."];
            story.push(self.say(&[event], wordings, &[("town", self.town_name(town))]));
        }
        story.extend([self.gains(id, true), self.gains(id, false), self.losses(id)].into_iter().flatten());
        story.sort_by_key(|sentence| sentence.events[0]);
        story
    }

    /// The last settlement that it won from another people and holds still, or that another won from it.
    fn gains(&mut self, id: NationId, is_winner: bool) -> Option<Sentence> {
        let founded =
            self.events().filter(|(_, what)| matches!(what, What::Founded { .. })).filter_map(|(_, what)| what.town());
        let last_changes =
            founded.filter_map(|town| Some((*self.changes_of_side(town).last()?, self.past.town(town)?)));
        let held = last_changes.filter(|((event, new, old), town)| {
            !self.is_a_founding(*event, *new)
                && town.fell.is_none()
                && town.people == Some(*new)
                && id == if is_winner { *new } else { *old }
        });
        let ((event, new, old), town) = held.max_by_key(|(change, town)| (town.tier, change.0))?;
        let wordings: Wordings = if is_winner {
            &["In {year} {town} came over to them from {other}.", "They won {town} from {other} in {year}."]
        } else {
            &[
                "{town} left them for {other} in {year}.",
                "They have not held {town} since {year}, when it went over to {other}.",
            ]
        };
        let other = self.people_name(if is_winner { old } else { new });
        // It may have belonged to nobody for a while.
        let is_parting = |what: &What| matches!(what, What::Sided { left, .. } if *left == Some(old));
        let (parting, _) = self.events_of(town.id).into_iter().rfind(|(_, what)| is_parting(what))?;
        Some(self.say(&[event, parting], wordings, &[("town", &town.name), ("other", &other)]))
    }

    /// The disaster that ruined most of its settlements.
    fn losses(&mut self, id: NationId) -> Option<Sentence> {
        let was_theirs = |town| self.past.town(town).is_some_and(|town| town.people == Some(id));
        let mut falls: Vec<_> = self
            .events()
            .filter_map(|(event, what)| match *what {
                What::Fell { town, disaster: Some(disaster), .. } if was_theirs(town) => Some((disaster, event, town)),
                _ => None,
            })
            .collect();
        falls.sort_unstable();
        let worst = falls.chunk_by(|one, next| one.0 == next.0).max_by_key(|falls| falls.len())?;
        let (events, towns): (Vec<_>, Vec<_>) = worst.iter().map(|&(_, event, town)| (event, town)).unzip();
        let wordings = &[
            "They still mourn {towns}, lost to {disaster}.",
            "Their worst memory is {disaster}, which cost them {towns}.",
            "{Disaster} took {towns} from them.",
        ];
        let words = [("towns", &self.town_names(&towns)[..]), ("disaster", &self.disaster_name(worst[0].0))];
        Some(self.say(&events, wordings, &words))
    }
}
