//! A settlement's story: the few things in its life that are worth telling, oldest first.

use terra_world::{Cause, Crisis, DisasterKind, Good, NationId, Origin, Setting, SettlementId, Tier, What, listed};

use super::Sentence;
use super::teller::{Teller, Wordings, bearing, in_words};

/// With a landmark's name, and without.
fn ground(setting: Setting) -> [Wordings; 2] {
    match setting {
        Setting::Mouth => [
            &["at the mouth of {it}", "where {it} meets the sea", "on the last bend of {it}"],
            &["at a river's mouth", "where a stream runs into the sea", "beside a tidal creek", "on a small estuary"],
        ],
        Setting::River => [
            &["on {it}", "on the banks of {it}", "beside {it}", "in the valley of {it}"],
            &["beside a stream", "on a riverbank", "by running water", "in a river valley", "on the bank of a brook"],
        ],
        Setting::Lakeside => {
            [&["on the shore of {it}", "beside {it}"], &["on the shore of a small lake", "beside a mere"]]
        }
        Setting::Shore => [
            &["on the shore of {it}", "on the edge of {it}"],
            &["on the coast", "above a beach", "on the seashore", "within sound of the surf", "by the sea"],
        ],
        Setting::Foothills => [
            &["under {it}", "at the foot of {it}", "in the shadow of {it}"],
            &["under the mountains", "at the foot of the crags", "among the foothills"],
        ],
        Setting::Forest => [
            &["in a clearing of {it}", "deep in {it}", "under the eaves of {it}"],
            &["in a clearing", "among the trees", "in the woods"],
        ],
        Setting::Desert => [&["out in {it}", "amid {it}"], &["out in the desert", "among the dunes"]],
        Setting::Marsh => {
            [&["on firm ground in {it}", "among the reeds of {it}"], &["on firm ground in a marsh", "among the reeds"]]
        }
        Setting::Hills => [&["in the hills"], &["in the hills", "on a hilltop", "on high ground"]],
        Setting::Open => [&["in open country"], &["in open country", "on the plain", "on open ground"]],
    }
}

/// What its founders came to do.
fn work(good: Good) -> Wordings {
    match good {
        Good::Grain => &["to break new fields", "with ploughs and seed corn", "to farm", "in search of good soil"],
        Good::Timber => &["to fell timber", "with axes and ox teams", "to cut wood", "for the sake of the timber"],
        Good::Stone => &["to open a quarry", "to cut stone", "with picks and wedges"],
        Good::Wool => &["with their flocks", "in search of grazing", "to run sheep"],
        Good::Fish => &["to fish", "with their nets", "after the shoals"],
        Good::Wine => &["to plant vines", "with vine cuttings"],
    }
}

/// What it is like to lose a tier.
fn harm(cause: Cause) -> Wordings {
    match cause {
        Cause::Crisis(Crisis::Drought) => &[
            "Its wells failed in {disaster}, and by {year} it had dwindled to a {tier}",
            "So many left it during {disaster} that in {year} it was only a {tier}",
        ],
        Cause::Crisis(Crisis::Famine) | Cause::Hunger => &[
            "{Disaster} starved it down to a {tier} by {year}",
            "It ate its seed corn in {disaster}, and by {year} was only a {tier}",
        ],
        Cause::Crisis(_) => &[
            "{Disaster} emptied whole streets, and left it a {tier} in {year}",
            "It buried so many in {disaster} that by {year} it was only a {tier}",
            "In {year} {disaster} cut it down to a {tier}",
        ],
        Cause::Wave | Cause::Stranded => &["In {year} {disaster} carried off its waterfront, and left a {tier}"],
        Cause::Landlocked => &["{Disaster} shut it off from the sea in {year}, and it shrank to a {tier}"],
        Cause::Crater | Cause::Quake => {
            &["{Disaster} of {year} threw down its walls, and left a {tier} among the rubble"]
        }
        Cause::Want => &[
            "Its trade dried up, and by {year} it was only a {tier}",
            "With little left to trade, it had sunk to a {tier} by {year}",
        ],
    }
}

/// What it is like to come through.
fn escape(kind: DisasterKind) -> Wordings {
    match kind {
        DisasterKind::Drought => &[
            "Its cisterns saw it through {disaster}, which reached it in {year}.",
            "{Disaster} scorched its fields in {year}, but its people stayed.",
            "It went thirsty in {disaster}, from {year}, and held on.",
            "The old still count from {disaster}, which came here in {year}.",
        ],
        DisasterKind::Famine => &[
            "It went hungry in {disaster}, from {year}, but nobody left.",
            "{Disaster} emptied its barns in {year}, though not its houses.",
            "It scraped through {disaster}, which took its crops in {year}.",
        ],
        DisasterKind::Plague => &[
            "{Disaster} came in at its gate in {year}, and it lived.",
            "It caught {disaster} in {year}, and shook it off.",
            "A row of graves recalls {disaster}, which reached it in {year}.",
            "Travellers brought it {disaster} in {year}, but most recovered.",
        ],
        DisasterKind::Eruption => &[
            "Ash lay on its roofs after {disaster} of {year}.",
            "It watched {disaster} of {year} from just far enough away.",
        ],
        DisasterKind::Wave | DisasterKind::Flood | DisasterKind::Silting => &[
            "{Disaster} of {year} smashed its boats, and spared its houses.",
            "It was wet to the doorsteps in {disaster} of {year}.",
        ],
        DisasterKind::Earthquake => &[
            "{Disaster} of {year} cracked its walls, but they stood.",
            "It shook in {disaster} of {year}, and nothing fell.",
        ],
    }
}

const FROM_STRANGERS: Wordings = &[
    "Strangers from beyond the map settled {where} in the year {year}, and called the place {name}.",
    "The founders of {name} came from no known country, and in the year {year} they built {where}.",
    "{name} was raised {where} in the year {year}, by newcomers who had no kin in the land.",
];
const FROM_SETTLERS: Wordings = &[
    "Settlers from {mother} came {bearing} in {year} {work}, and built {where}.",
    "{name} began in {year}, {where}, when families left {mother} {work}.",
    "In {year} a party set out from {mother} {work}, and halted {where}.",
    "Its first houses went up {where} in {year}, the work of people from {mother}.",
    "{mother} sent its younger children {bearing} {work}, and in {year} they founded {name} {where}.",
    "Folk from {mother} came here in {year} {work}, and made their homes {where}.",
    "It was founded from {mother} in {year}, {where}.",
];
const FROM_SURVIVORS: Wordings = &[
    "Those who escaped from {mother} began again here in {year}, {where}.",
    "{name} was built {where} in {year}, by the last people of {mother}.",
    "When {mother} was lost, its survivors walked {bearing}, and in {year} they stopped {where}.",
];
const FROM_A_ROAD: Wordings = &[
    "It began in {year} as a halt on the road from {mother} to {other}, {where}.",
    "Carters between {mother} and {other} used to rest here {where}, and in {year} some of them stayed.",
    "{name} grew up {where} from {year}, round an inn between {mother} and {other}.",
];
const TO_A_VILLAGE: Wordings = &[
    "By {year} it was a village.",
    "It has counted as a village since {year}.",
    "It outgrew its first fence in {year}, and became a village.",
    "The hamlet had become a village by {year}.",
];
const TO_MORE: Wordings = &[
    "With {goods} coming to its market, it was a {tier} by {year}.",
    "Trade in {goods} made it a {tier} in {year}.",
    "It became a {tier} in {year}, on the strength of {goods}.",
    "By {year} it was a {tier}, and drew {goods}.",
];

impl Teller<'_> {
    pub fn settlement(&mut self, id: SettlementId) -> Vec<Sentence> {
        let mut story = self.life(id);
        story.extend([self.trade(id), self.ferry(id), self.chiefdom(id), self.sides(id)].into_iter().flatten());
        // A full life has no room for what did it no harm, nor for becoming a village.
        if story.len() < 5 {
            story.extend(self.escape(id));
        }
        if story.len() < 3 && self.past.town(id).is_some_and(|town| town.tier == Tier::Village) {
            let peak = self.peak(id).filter(|&(event, tier)| tier == Tier::Village && self.event(event).year > 0);
            story.extend(peak.map(|(event, _)| self.say(&[event], TO_A_VILLAGE, &[])));
        }
        story.sort_by_key(|sentence| sentence.events[0]);
        story
    }

    /// What is told of a settlement and a ruin alike.
    pub fn life(&mut self, id: SettlementId) -> Vec<Sentence> {
        let parts = [self.founding(id), self.older_site(id), self.rise(id), self.setback(id), self.daughters(id)];
        parts.into_iter().flatten().collect()
    }

    pub fn ground(&mut self, setting: Setting, landmark: Option<usize>) -> String {
        match self.landmark_name(landmark) {
            Some(name) => self.phrase(ground(setting)[0], &[("it", &name)]),
            None => self.phrase(ground(setting)[1], &[]),
        }
    }

    fn founding(&mut self, id: SettlementId) -> Option<Sentence> {
        let &(event, &What::Founded { origin, setting, landmark, good, .. }) = self.events_of(id).first()? else {
            return None;
        };
        let (mother, other, wordings): (_, _, Wordings) = match origin {
            Origin::Strangers => (id, id, FROM_STRANGERS),
            Origin::Settlers(mother) => (mother, id, FROM_SETTLERS),
            Origin::Survivors(mother) => (mother, id, FROM_SURVIVORS),
            Origin::Road(mother, other) => (mother, other, FROM_A_ROAD),
            Origin::Unknown if self.event(event).year == 0 => {
                (id, id, &["{name} already stood {where} when the years were first counted."])
            }
            Origin::Unknown => (id, id, &["{name} was founded {where} in {year}."]),
        };
        let ends = self.past.town(mother).zip(self.past.town(id));
        let (place, work) = (self.ground(setting, landmark), self.phrase(work(good), &[]));
        let words = [
            ("name", self.town_name(id)),
            ("mother", self.town_name(mother)),
            ("other", self.town_name(other)),
            ("bearing", ends.map_or("here", |(from, to)| bearing(from.at, to.at))),
            ("where", &place),
            ("work", &work),
        ];
        Some(self.say(&[event], wordings, &words))
    }

    fn older_site(&mut self, id: SettlementId) -> Option<Sentence> {
        let (event, what) = self.events().find(|(_, what)| matches!(what, What::BuiltOver { by, .. } if *by == id))?;
        let wordings = &[
            "Its cellars are older than it is, for it was built on the ruins of {old}.",
            "It was built of the stones of {old}, and on the same ground.",
        ];
        Some(self.say(&[event], wordings, &[("old", self.town_name(what.town()?))]))
    }

    /// The event by which it first reached its greatest size, and that size.
    pub fn peak(&self, id: SettlementId) -> Option<(usize, Tier)> {
        let rises = self.events_of(id).into_iter().filter_map(|(event, what)| match what {
            What::Grew { tier, .. } => Some((event, *tier)),
            _ => None,
        });
        rises.rev().max_by_key(|&(_, tier)| tier)
    }

    fn rise(&mut self, id: SettlementId) -> Option<Sentence> {
        let (event, tier) =
            self.peak(id).filter(|&(event, tier)| tier > Tier::Village && self.event(event).year > 0)?;
        let What::Grew { suppliers, .. } = &self.event(event).what else { return None };
        let supply = |&(from, good): &(SettlementId, Good)| format!("{} from {}", good.name(), self.town_name(from));
        let goods = listed(&Vec::from_iter(suppliers.iter().take(3).map(supply)), "and");
        let wordings: Wordings = if goods.is_empty() { &["In {year} it became a {tier}."] } else { TO_MORE };
        Some(self.say(&[event], wordings, &[("tier", tier.name()), ("goods", &goods)]))
    }

    /// The last time that it shrank, and whether it got over that.
    fn setback(&mut self, id: SettlementId) -> Option<Sentence> {
        let events = self.events_of(id);
        let end =
            events.iter().find_map(|(_, what)| if let What::Fell { disaster, .. } = what { *disaster } else { None });
        let (event, tier, cause, disaster) = events.iter().rev().find_map(|&(event, what)| match *what {
            What::Shrank { tier, cause, disaster, .. } if disaster.is_none() || disaster != end => {
                Some((event, tier, cause, disaster))
            }
            _ => None,
        })?;
        let (year, name) = (self.year_of(event), disaster.map(|disaster| self.disaster_name(disaster)));
        let wordings: Wordings = match (cause, &name) {
            (Some(cause), Some(_)) | (Some(cause @ Cause::Want), None) => harm(cause),
            _ => &["By {year} it had shrunk to a {tier}"],
        };
        let fall =
            self.phrase(wordings, &[("disaster", &name.unwrap_or_default()), ("tier", tier.name()), ("year", &year)]);
        let regrown = events.iter().find(|&&(later, what)| later > event && matches!(what, What::Grew { .. }));
        let is_told_already =
            |later: usize| self.peak(id).is_some_and(|(peak, tier)| peak == later && tier > Tier::Village);
        Some(match regrown.map(|&(later, _)| later).filter(|&later| !is_told_already(later)) {
            Some(later) => {
                let wordings =
                    &["{fall}; it did not recover until {then}.", "{fall}, but by {then} it was growing again."];
                self.say(&[event, later], wordings, &[("fall", &fall), ("then", &self.year_of(later))])
            }
            None => self.say(&[event], &["{fall}."], &[("fall", &fall)]),
        })
    }

    fn daughters(&mut self, id: SettlementId) -> Option<Sentence> {
        let founded = self.events().filter_map(|(event, what)| match *what {
            What::Founded { town, origin: Origin::Settlers(mother), .. } if mother == id => Some((event, town)),
            _ => None,
        });
        let (events, towns): (Vec<_>, Vec<_>) = founded.unzip();
        let wordings: Wordings = match towns.len() {
            0 => return None,
            1 => &[
                "In {year} some of its people left to found {towns}.",
                "{towns} was settled from here in {year}.",
                "Its one daughter, {towns}, was founded in {year}.",
            ],
            _ => &[
                "Between {year} and {last} its people founded {towns}.",
                "{towns} were settled from here, the first in {year}.",
                "From {year} it sent out the founders of {towns}.",
            ],
        };
        let words = [("towns", &self.town_names(&towns)[..]), ("last", &self.year_of(*events.last()?))];
        Some(self.say(&events, wordings, &words))
    }

    fn escape(&mut self, id: SettlementId) -> Option<Sentence> {
        let events = self.events_of(id);
        let did_harm = |this| {
            events.iter().any(|(_, what)| matches!(what, What::Shrank { disaster, .. } if *disaster == Some(this)))
        };
        let is_over = |this| self.events().any(|(_, what)| *what == What::Passed { disaster: this });
        let mut struck = events.iter().rev().filter_map(|&(event, what)| match *what {
            What::Struck { disaster, .. } if !did_harm(disaster) => Some((event, disaster)),
            _ => None,
        });
        let (event, disaster) = struck.next()?;
        let wordings = if is_over(disaster) {
            escape(self.disaster(disaster)?.kind)
        } else {
            &["{Disaster} reached it in {year}, and is not over."]
        };
        Some(self.say(&[event], wordings, &[("disaster", &self.disaster_name(disaster))]))
    }

    fn trade(&mut self, id: SettlementId) -> Option<Sentence> {
        let goods = self.events_of(id).into_iter().filter_map(|(event, what)| match *what {
            What::Founded { good, .. } | What::Turned { good, .. } => Some((event, good)),
            _ => None,
        });
        let [.., (before, old), (event, new)] = Vec::from_iter(goods)[..] else { return None };
        let wordings: Wordings = match new {
            Good::Wine => &["Since {year} it has grown vines on the ash, where once it lived by {old}."],
            _ => &["In {year} it gave up {old} for {new}.", "It has lived by {new} rather than {old} since {year}."],
        };
        Some(self.say(&[event, before], wordings, &[("old", old.name()), ("new", new.name())]))
    }

    fn ferry(&mut self, id: SettlementId) -> Option<Sentence> {
        let (event, to) = self.events_of(id).into_iter().find_map(|(event, what)| match *what {
            What::Ferried { to, .. } => Some((event, to)),
            _ => None,
        })?;
        let wordings =
            &["A ferry first put out from it for {to} in {year}.", "Boats began to ply between it and {to} in {year}."];
        Some(self.say(&[event], wordings, &[("to", self.town_name(to))]))
    }

    fn chiefdom(&mut self, id: SettlementId) -> Option<Sentence> {
        let (event, what) =
            self.events_of(id).into_iter().rfind(|(_, what)| matches!(what, What::Formed { .. } | What::Led { .. }))?;
        let (What::Formed { people, .. } | What::Led { people, .. }) = *what else { return None };
        let leads_still =
            self.past.people(people).is_some_and(|record| record.chief == Some(id) && record.ended.is_none());
        let wordings: Wordings = match (what, leads_still) {
            (What::Formed { .. }, _) => &[
                "It was here, in {year}, that {people} first called themselves a people.",
                "{People} took their name here in {year}.",
            ],
            (_, true) => &["It has been the seat of {people} since {year}.", "In {year} {people} made it their seat."],
            (_, false) => &["For a time, from {year}, it was the seat of {people}."],
        };
        Some(self.say(&[event], wordings, &[("people", &self.people_name(people))]))
    }

    /// Each time that it took a people other than its last: the event, that people, and the last.
    pub fn changes_of_side(&self, id: SettlementId) -> Vec<(usize, NationId, NationId)> {
        let mut sides: Vec<_> = self
            .events_of(id)
            .into_iter()
            .filter_map(
                |(event, what)| if let What::Sided { people, .. } = what { Some((event, (*people)?)) } else { None },
            )
            .collect();
        sides.dedup_by_key(|(_, people)| *people);
        sides.windows(2).map(|pair| (pair[1].0, pair[1].1, pair[0].1)).collect()
    }

    /// Whether a settlement that sided with a people was one of those that formed it.
    pub fn is_a_founding(&self, sided: usize, people: NationId) -> bool {
        self.past.people(people).is_some_and(|people| people.formed == self.event(sided).year)
    }

    fn sides(&mut self, id: SettlementId) -> Option<Sentence> {
        let last = self.events_of(id).into_iter().rfind(|(_, what)| matches!(what, What::Sided { .. }))?;
        if let (event, &What::Sided { people: None, left: Some(left), .. }) = last {
            let wordings = &[
                "It drifted away from {old} in {year}, and answers to nobody.",
                "Since {year} it has owed nothing to {old}, or to anyone.",
            ];
            return Some(self.say(&[event], wordings, &[("old", &self.people_name(left))]));
        }
        let changes = self.changes_of_side(id);
        let &(event, new, old) = changes.last()?;
        let is_their_cradle =
            |&(_, what): &(usize, &What)| matches!(what, What::Formed { people, .. } if *people == new);
        if self.events_of(id).iter().any(is_their_cradle) && self.is_a_founding(event, new) {
            return None;
        }
        let wordings: Wordings = match changes.len() {
            _ if self.is_a_founding(event, new) => &[
                "When {new} broke with {old} in {year}, it went with them.",
                "It was among the first of {new}, in {year}.",
            ],
            1 => &[
                "In {year} it left {old} for {new}.",
                "It was once with {old}, but has stood with {new} since {year}.",
                "Its ties to {new} outgrew those to {old}, and in {year} it went over.",
            ],
            2 => &["It has twice changed sides, the last time in {year}, when it left {old} for {new}."],
            _ => &["It has changed sides {count} times, the last in {year}, when it left {old} for {new}."],
        };
        let events = Vec::from_iter(changes.iter().rev().map(|&(event, ..)| event));
        let words =
            [("old", &self.people_name(old)[..]), ("new", &self.people_name(new)), ("count", &in_words(changes.len()))];
        Some(self.say(&events, wordings, &words))
    }
}
