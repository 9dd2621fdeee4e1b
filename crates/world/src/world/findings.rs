//! What a change to the settlements' trade means, in sentences.

use std::cmp::{Ordering, Reverse};

use super::outlook::Outlook;
use super::parts::World;
use crate::model::{Good, Goods, Link, SettlementId, TICKS_PER_SECOND, Tier, listed};
use crate::society::{Change, Site};

const MOST_FINDINGS: usize = 3;

/// From the least to the most worth telling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Goods,
    LostProspect,
    Link,
    Prospect,
    Site,
    Turn,
    City,
    Standing,
}

/// One thing that a command or a landing would do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// Such as "Kallos gains wine and can become a city."
    pub text: String,
    /// Whether it is for the better, for the worse, or neither.
    pub worth: Ordering,
    weight: Weight,
}

fn weightiest(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by_key(|finding| (Reverse(finding.weight), finding.worth));
    findings.truncate(MOST_FINDINGS);
    findings
}

fn named(goods: Goods) -> String {
    listed(&Vec::from_iter(goods.iter().map(Good::name)), "and")
}

impl World {
    /// What settling on an offered site would do to the others, the weightiest first.
    #[doc(hidden)]
    pub fn findings_at(&self, site: &Site) -> Vec<Finding> {
        weightiest(site.changes.iter().filter_map(|change| self.finding_of(change)).collect())
    }

    /// For the world as the outlook's command has left it.
    pub(super) fn findings_in(&self, outlook: &Outlook, mover: Option<SettlementId>) -> Vec<Finding> {
        let name = |id| self.people.name_of(id).map_or("", |name| name);
        let ends = |link: &Link| format!("{} from {} to {}", link.kind.name(), name(link.from), name(link.to));
        let of_link = |text, worth| Finding { text, worth, weight: Weight::Link };
        let mut findings: Vec<_> = outlook.changes.iter().filter_map(|change| self.finding_of(change)).collect();
        if let Some(site) = &outlook.site {
            let who = mover.map_or("settlers", name);
            let (good, goods) = (site.good.name(), site.goods.counted());
            let text = format!("Later, {who} could settle here, make {good} and have {goods}.");
            let mut later = self.findings_at(site);
            let helps_all = !later.is_empty() && later.iter().all(|finding| finding.worth.is_gt());
            let worth = if helps_all { Ordering::Greater } else { Ordering::Equal };
            findings.push(Finding { text, worth, weight: Weight::Site });
            later.retain(|finding| finding.weight >= Weight::City || finding.worth.is_le());
            findings.extend(later.into_iter().map(|finding| Finding {
                text: format!("If so, {}", finding.text),
                weight: Weight::Prospect,
                ..finding
            }));
        }
        let is_same_pair = |one: &Link, other: &Link| (one.from, one.to) == (other.from, other.to);
        for link in outlook.unlinked.iter().filter(|old| !outlook.linked.iter().any(|new| is_same_pair(old, new))) {
            findings.push(of_link(format!("Ends the {}.", ends(link)), Ordering::Less));
        }
        findings.extend(outlook.linked.iter().map(
            |new| match outlook.unlinked.iter().find(|old| is_same_pair(old, new)) {
                Some(old) => of_link(format!("A {} replaces the {}.", new.kind.name(), ends(old)), Ordering::Equal),
                None => of_link(format!("Opens a {}.", ends(new)), Ordering::Greater),
            },
        ));
        let seconds = self.cx.rules.trade.road_healing / TICKS_PER_SECOND;
        match &outlook.cut[..] {
            [] => {}
            [road] => findings.push(of_link(format!("Cuts the {} for {seconds} s.", ends(road)), Ordering::Less)),
            roads => findings.push(of_link(format!("Cuts {} roads for {seconds} s.", roads.len()), Ordering::Less)),
        }
        weightiest(findings)
    }

    fn finding_of(&self, change: &Change) -> Option<Finding> {
        let town = self.settlement(change.id)?;
        let ((had, has), (was, is)) = (change.goods, change.limit);
        let (turns, worth) = (change.good.0 != change.good.1, has.count().cmp(&had.count()));
        let what = match worth {
            _ if turns => format!("switches to {}", change.good.1.name()),
            Ordering::Greater => format!("gains {}", named(has.without(had))),
            Ordering::Less => format!("loses {}", named(had.without(has))),
            Ordering::Equal if has == had => return None,
            Ordering::Equal => format!("gains {} but loses {}", named(has.without(had)), named(had.without(has))),
        };
        let or_city = |tier, weight| if tier == Tier::City { Weight::City } else { weight };
        let (weight, outcome) = match is.cmp(&was) {
            Ordering::Less if is < town.tier => (Weight::Standing, format!(" and cannot stay a {}", town.tier.name())),
            Ordering::Less => (or_city(was, Weight::LostProspect), format!(" and cannot become a {}", was.name())),
            Ordering::Greater if is == town.tier => (Weight::Standing, format!(" and can stay a {}", is.name())),
            Ordering::Greater if is > town.tier => {
                (or_city(is, Weight::Prospect), format!(" and can become a {}", is.name()))
            }
            _ => (Weight::Goods, String::new()),
        };
        let weight = if turns { weight.max(Weight::Turn) } else { weight };
        Some(Finding { text: format!("{} {what}{outcome}.", town.name), worth, weight })
    }
}
