//! A ruin's story: its life, its end, and what its end, its size and its trade have left to find.

use terra_world::{Cause, Crisis, Good, Origin, SettlementId, Tier, What};

use super::Sentence;
use super::teller::{Teller, Wordings};

fn end(cause: Cause) -> Wordings {
    match cause {
        Cause::Crisis(Crisis::Drought) => &[
            "Its last well failed in {year}, in {disaster}, and the people walked away.",
            "It held out against {disaster} until {year}, and then there was nothing left to drink.",
            "In {year} {disaster} drove out its last family.",
        ],
        Cause::Crisis(Crisis::Famine) | Cause::Hunger => &[
            "Harvest after harvest failed in {disaster}, and by {year} nobody was left.",
            "It starved in {disaster}, and stood empty by {year}.",
        ],
        Cause::Crisis(_) => &[
            "{Disaster} took house after house, and in {year} there was nobody left to bury the dead.",
            "In {year} it died of {disaster}.",
            "It shut its doors against {disaster} too late, and by {year} none of them opened.",
        ],
        Cause::Crater => &[
            "In {year}, in {disaster}, the ground opened beside it and it was buried.",
            "{Disaster} of {year} ended it in a single day.",
            "The ash of {disaster} fell on it for a week in {year}, and nobody dug it out.",
        ],
        Cause::Wave => &[
            "{Disaster} of {year} went over it, roofs and all.",
            "In {year} the sea drew back, and then {disaster} swept it away.",
        ],
        Cause::Stranded => &[
            "The sea broke in during {disaster} of {year}, and never went out again.",
            "In {year} {disaster} took the ground from under it.",
        ],
        Cause::Landlocked => &[
            "In {year} {disaster} filled its harbour with sand, and its people followed the sea.",
            "It woke from {disaster} of {year} with dunes where its harbour had been, and was given up.",
            "No boat could reach it after {disaster} of {year}, and it withered.",
        ],
        Cause::Quake => &[
            "{Disaster} of {year} brought every roof down.",
            "It fell in {disaster} of {year}, between one breath and the next.",
        ],
        Cause::Want => &["Nobody came to trade any more, and in {year} it was given up."],
    }
}

/// What the place looks like now.
fn scene(cause: Cause) -> Wordings {
    match cause {
        Cause::Crisis(Crisis::Drought) => &[
            "The dry air has kept {buildings} almost whole, round a well that was dug far deeper than any other.",
            "Dust has drifted to the lintels of {buildings}, and the doors are still barred from outside.",
            "A dry cistern gapes among {buildings}, with steps going down into the dark.",
            "Cracked jars stand in rows before {buildings}, where they were set out for the rain.",
        ],
        Cause::Crisis(Crisis::Famine) | Cause::Hunger => &[
            "Thorns grow through {buildings}, and every floor has been dug up by someone looking for food.",
            "An empty granary, with its door broken in, stands over {buildings}.",
        ],
        Cause::Crisis(_) => &[
            "Nobody has dared to loot {buildings}, where the warning marks can still be seen on the doors.",
            "A long mound lies outside {buildings}, and the tables inside are still laid.",
            "The neighbours burnt {buildings} from a distance, but the fire never reached the cellars.",
        ],
        Cause::Crater => &[
            "Under the ash {buildings} are whole, and can be entered by anyone who will dig.",
            "Only the tops of {buildings} stand out of the black rock, and the rooms below are warm.",
            "A tunnel in the cold lava leads down to {buildings}, and it breathes.",
        ],
        Cause::Wave => &[
            "The stones of {buildings} lie strewn inland, with a ship's keel among them.",
            "Shingle fills {buildings} to the eaves, and each storm uncovers a little more.",
        ],
        Cause::Stranded => &[
            "On a still day {buildings} can be seen under the water, with fish going in at the doors.",
            "The lowest tides lay bare the tops of {buildings}, for about an hour.",
        ],
        Cause::Landlocked => &[
            "Its boats lie where they were moored, under the sand before {buildings}.",
            "A stone quay runs out from {buildings} into dry grass.",
            "The dunes move over {buildings}, and uncover a different door each year.",
        ],
        Cause::Quake => &[
            "A crack that nobody has plumbed runs between the heaps that were {buildings}.",
            "Under the rubble of {buildings}, some of the vaults have held.",
        ],
        Cause::Want => &["Grass grows over the road to {buildings}."],
    }
}

fn buildings(tier: Tier) -> Wordings {
    match tier {
        Tier::Hamlet => &["its few cottages", "its farmsteads", "its huts"],
        Tier::Village => &["its houses and its shrine", "its barns and its hall"],
        Tier::Town => &["its market hall and its streets", "its gatehouse and its warehouses"],
        Tier::City => &["its towers and its temples"],
    }
}

fn hoard(good: Good) -> Wordings {
    match good {
        Good::Grain => &[
            "It lived by grain, and the miller's strongbox has never been found.",
            "Its grain pits go down a long way, and one of them was sealed with care.",
            "The silver from its last good harvest was buried, not spent.",
            "Its millstones and iron ploughshares were too heavy to take.",
        ],
        Good::Timber => &[
            "Its woodcutters left their axes, and a carved beam that was meant for a hall.",
            "A whole season's timber money is said to lie under its sawpit.",
            "Its carvers' work survives: posts with faces, all looking one way.",
            "Its charcoal burners hid their savings in a hollow oak, which still stands.",
            "A boat that its wrights built for some great lord lies finished on its trestles.",
        ],
        Good::Stone => &[
            "A statue lies half cut in its quarry, where the galleries run further than they need to.",
            "Its masons' tools are still in the quarry, beside a vein that they had only just struck.",
            "Its stonecutters had walled off one gallery of their quarry, and cut a warning over it.",
            "A row of tombstones waits in its masons' yard, and one bears the name of someone now living.",
        ],
        Good::Wool => &[
            "Its dyers' vats are there still, and jars of a colour that nobody now can make.",
            "Its shepherds' bronze bells lie about the folds, and the wool money was never shared out.",
            "Its weavers left a tapestry on the loom, which shows a place that nobody has found.",
        ],
        Good::Fish => &[
            "Its fishers kept their pearls and their amber under the floor of the net loft.",
            "Its salting cellars are whole, and not every barrel holds fish.",
            "Its fishers cut a chart of the reefs and channels into a slab, which is still there.",
            "What its nets brought up, other than fish, was kept in one locked room.",
            "Its boats' shrine holds a silver hook for every season that was survived.",
            "Its beacon tower still has its great mirror, and oil enough for one night.",
            "The tolls of its harbour were sunk in a lobster pot, and the rope has rotted.",
        ],
        Good::Wine => &["Its last vintage is still in the cellars, in sealed jars."],
    }
}

impl Teller<'_> {
    pub fn ruin(&mut self, id: SettlementId) -> Vec<Sentence> {
        let mut story = self.life(id);
        story.sort_by_key(|sentence| sentence.events[0]);
        let events = self.events_of(id);
        let Some(&(fall, &What::Fell { cause, disaster, .. })) =
            events.iter().find(|(_, what)| matches!(what, What::Fell { .. }))
        else {
            return story;
        };
        story.push(match disaster {
            Some(disaster) => self.say(&[fall], end(cause), &[("disaster", &self.disaster_name(disaster))]),
            None => {
                self.say(&[fall], &["It was lost to {cause} in {year}."], &[("cause", super::cause_in_words(cause))])
            }
        });
        let are_its_heirs = |(_, what): &(usize, &What)| matches!(what, What::Founded { origin: Origin::Survivors(old), .. } if *old == id);
        if let Some((event, heirs)) =
            self.events().find(are_its_heirs).and_then(|(event, what)| Some((event, what.town()?)))
        {
            let wordings = &["The survivors founded {heirs}.", "Those who got away are the forebears of {heirs}."];
            story.push(self.say(&[event], wordings, &[("heirs", self.town_name(heirs))]));
        }
        let peak = self.peak(id);
        let buildings = self.phrase(buildings(peak.map_or(Tier::Hamlet, |(_, tier)| tier)), &[]);
        let told = Vec::from_iter([fall].into_iter().chain(peak.map(|(event, _)| event)));
        story.push(self.say(&told, scene(cause), &[("buildings", &buildings)]));
        let last_trade = events.iter().rev().find_map(|&(event, what)| match *what {
            What::Founded { good, .. } | What::Turned { good, .. } => Some((event, good)),
            _ => None,
        });
        story.extend(last_trade.map(|(event, good)| self.say(&[fall, event], hoard(good), &[])));
        story
    }
}
