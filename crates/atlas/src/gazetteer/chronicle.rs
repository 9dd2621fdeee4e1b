//! The whole land's story. No sentence looks ahead, so a shorter history's chronicle is the start of a longer one's.

use terra_world::{DisasterKind, Origin, SettlementId, Tier, What};

use super::Sentence;
use super::peoples::way_of_life;
use super::teller::{Teller, Wordings, counted};

fn coming(kind: DisasterKind, has_made_a_landmark: bool) -> Wordings {
    match kind {
        DisasterKind::Drought => &[
            "In {end} the rain came back to the country round {town}, after {years} of {disaster}.",
            "{Disaster} lay on {town} and its neighbours for {years}, and lifted in {end}.",
            "Hardly any rain fell near {town} in the {years} up to {end}, and that time is called {disaster}.",
        ],
        DisasterKind::Famine => &[
            "The crops failed around {town} for {years} together, and {disaster} did not end until {end}.",
            "By {end} the fields round {town} had given almost nothing for {years}, which are remembered as {disaster}.",
        ],
        DisasterKind::Plague => &[
            "{Disaster} broke out at {town}, and ran for {years}, until {end}.",
            "A sickness that appeared in {town} was named {disaster}, and took {years} to burn out, in {end}.",
            "{town} was the first to sicken of {disaster}, and the roads were not safe again until {end}.",
        ],
        DisasterKind::Eruption => &[
            "In {year} came {disaster}, when {made} rose out of the ground beside {town}.",
            "{Made} was born in {disaster} of {year}, on land that had belonged to {town}.",
        ],
        DisasterKind::Wave => &[
            "In {year} {disaster} came out of a calm sea and broke on {town}.",
            "{Disaster} struck the coast at {town} in {year}.",
        ],
        DisasterKind::Flood => &[
            "In {disaster} of {year} the sea came over the land at {town}, and stayed as {made}.",
            "{Made} was dry land until {year}, when {disaster} broke in at {town}.",
        ],
        DisasterKind::Silting => &[
            "In {year} {disaster} heaped sand before {town}, and moved the shore far out.",
            "{Disaster} of {year} left new land where the boats of {town} had lain.",
        ],
        DisasterKind::Earthquake if has_made_a_landmark => &[
            "{Disaster} of {year} split the mountains near {town}, and opened {made}.",
            "In {year} the ground heaved at {town}, and when {disaster} was over there was a way through the mountains: {made}.",
        ],
        DisasterKind::Earthquake => &[
            "In {year} {disaster} rocked the country around {town}.",
            "The earth moved under {town} in {year}, in {disaster}.",
        ],
    }
}

impl Teller<'_> {
    pub fn chronicle(&mut self) -> Vec<Sentence> {
        let mut story = Vec::new();
        for (event, what) in self.events() {
            if let What::Passed { disaster } = *what {
                story.extend(self.coming(disaster, event));
                story.extend(self.toll(disaster, event));
            } else if self.event(event).year > 0 {
                story.extend(self.milestone(event, what));
            }
        }
        story
    }

    /// How a volcano, a bay or a pass was made.
    pub fn landmark(&mut self, index: usize) -> Vec<Sentence> {
        let maker = self.past.disasters().iter().position(|disaster| disaster.landmark == Some(index));
        let passed = self.events().find(|(_, what)| maker.is_some_and(|disaster| **what == What::Passed { disaster }));
        maker.zip(passed).and_then(|(disaster, (event, _))| self.coming(disaster, event)).into_iter().collect()
    }

    fn milestone(&mut self, event: usize, what: &What) -> Option<Sentence> {
        let town = what.town().map(|town| self.town_name(town)).unwrap_or_default();
        let is_first = |like: fn(&What) -> bool| !self.events().take(event).any(|(_, what)| like(what));
        let (wordings, one, other): (Wordings, String, String) = match *what {
            What::Founded { origin: Origin::Strangers, setting, landmark, .. } => {
                let wordings: Wordings = if is_first(|what| matches!(what, What::Founded { .. })) {
                    &["The land was empty until the year {year}, when the first comers built {town} {one}."]
                } else {
                    &[
                        "In {year} other strangers settled at {town}, {one}.",
                        "More came in {year}, and founded {town} {one}.",
                        "{town} was begun by newcomers in {year}, {one}.",
                    ]
                };
                (wordings, self.ground(setting, landmark), String::new())
            }
            What::Grew { town: id, tier: Tier::City, .. } if self.peak(id).is_some_and(|(peak, _)| peak == event) => {
                let wordings: Wordings = if is_first(|what| matches!(what, What::Grew { tier: Tier::City, .. })) {
                    &["In {year} {town} became the first city that the land had seen."]
                } else {
                    &[
                        "{town} was a city by {year}.",
                        "In {year} {town} too grew into a city.",
                        "By {year} {town} had joined the cities.",
                    ]
                };
                (wordings, String::new(), String::new())
            }
            What::Formed { people, parent: None, .. } => (
                &[
                    "In {year} the settlements around {town} became {one}.",
                    "{One} are first heard of in {year}, at {town}.",
                    "Around {town}, {one} came together in {year}.",
                ],
                self.people_name(people),
                String::new(),
            ),
            What::Formed { people, parent: Some(parent), .. } => (
                &[
                    "In {year} {one} broke away from {other}.",
                    "{Other} split in {year}, and those around {town} became {one}.",
                ],
                self.people_name(people),
                self.people_name(parent),
            ),
            What::TookCustom { people, custom } => (
                &["By {year} {one} had become {other}.", "From {year} {one} were known as {other}."],
                self.people_name(people),
                way_of_life(custom).split(',').next()?.into(),
            ),
            What::Ended { people } => (
                &["After {year} {one} were a people no more.", "{One} are last heard of in {year}."],
                self.people_name(people),
                String::new(),
            ),
            What::Fell { cause, disaster, .. } if disaster.is_none_or(|disaster| self.has_passed(disaster, event)) => (
                &["In {year} {town} was lost to {one}.", "{town} was given up in {year}, because of {one}."],
                super::cause_in_words(cause).into(),
                String::new(),
            ),
            _ => return None,
        };
        Some(self.say(&[event], wordings, &[("town", town), ("one", &one), ("other", &other)]))
    }

    fn has_passed(&self, disaster: usize, by: usize) -> bool {
        self.events().take(by).any(|(_, what)| *what == What::Passed { disaster })
    }

    fn coming(&mut self, index: usize, passed: usize) -> Option<Sentence> {
        let (disaster, (began, _)) =
            (self.disaster(index)?, self.events().find(|(_, what)| **what == What::Began { disaster: index })?);
        let years = counted(self.event(passed).year.saturating_sub(disaster.year) as usize + 1, "year", "years");
        let made = self.landmark_name(disaster.landmark);
        let wordings = coming(disaster.kind, made.is_some());
        let words = [
            ("disaster", &self.disaster_name(index)[..]),
            ("town", self.town_name(disaster.near)),
            ("years", &years),
            ("end", &self.year_of(passed)),
            ("made", &made.unwrap_or_default()),
        ];
        Some(self.say(&[began, passed], wordings, &words))
    }

    /// What a disaster had cost by the time that it passed.
    fn toll(&mut self, index: usize, passed: usize) -> Option<Sentence> {
        let (mut events, mut fallen, mut shrunk) = (vec![passed], Vec::<SettlementId>::new(), Vec::new());
        for (event, what) in self.events().take(passed) {
            match *what {
                What::Fell { town, disaster, .. } if disaster == Some(index) => fallen.push(town),
                What::Shrank { town, disaster, .. } if disaster == Some(index) && !shrunk.contains(&town) => {
                    shrunk.push(town)
                }
                _ => continue,
            }
            events.push(event);
        }
        shrunk.retain(|town| !fallen.contains(town));
        let is_only_the_nearest = [&fallen[..], &shrunk].concat() == [self.disaster(index)?.near];
        let wordings: Wordings = match (fallen.is_empty(), shrunk.is_empty()) {
            (true, true) => return None,
            (false, true) if is_only_the_nearest => &[
                "The people of {fallen} did not come back.",
                "That was the end of {fallen}.",
                "{fallen} did not outlive it.",
            ],
            (false, true) => {
                &["It left {fallen} in ruins.", "It made an end of {fallen}.", "Nobody was left in {fallen}."]
            }
            (true, false) => &[
                "It left {shrunk} much the poorer.",
                "Half the houses of {shrunk} stood empty afterwards.",
                "It fell hardest on {shrunk}.",
            ],
            (false, false) => &[
                "It emptied {fallen}, and brought {shrunk} low.",
                "It finished {fallen}, and only half spared {shrunk}.",
            ],
        };
        Some(self.say(
            &events,
            wordings,
            &[("fallen", &self.town_names(&fallen)), ("shrunk", &self.town_names(&shrunk))],
        ))
    }
}
