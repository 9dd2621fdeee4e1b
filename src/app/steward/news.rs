//! The events that are worth a toast. The rest show on the map and in the crisis panel.

use terra_world::{Age, Event, EventKind, Goal, Tier, World};

use super::level;
use crate::app::shell::Shell;

pub fn announce(event: &Event, world: &World, shell: &mut Shell) {
    let (cities, wanted) = (world.count(Tier::City), world.rules().steward.goal_cities);
    let has_siege = || world.goals().iter().any(|(goal, _)| *goal == Goal::Siege {});
    match &event.kind {
        EventKind::AgeBegan { age } if *age == Age::Finale || !level::is_level(world) => {
            shell.proclaim(age.name(), age.blurb())
        }
        EventKind::FinaleBroken => {
            shell.proclaim("The siege is lifted", format!("It begins afresh when {wanted} cities stand again."));
        }
        EventKind::Founded { name } if world.settlements().len() == 1 => {
            shell.toast(format!("Settlers have founded {name}"))
        }
        EventKind::Grew { name, tier: Tier::City } if cities <= wanted && has_siege() => {
            shell.toast(format!("{name} is a city: {cities} of {wanted}"));
        }
        EventKind::Shrank { name, tier: Tier::Town } => shell.toast(format!("{name} is no longer a city")),
        EventKind::Abandoned { name, .. } => shell.toast(format!("{name} is abandoned")),
        EventKind::Returned { name } => shell.toast(format!("The survivors of {name} have come back")),
        EventKind::PeopleFormed { name, parent: None } => shell.toast(format!("A people has formed: the {name}")),
        EventKind::PeopleFormed { name, parent: Some(parent) } => {
            shell.toast(format!("The {name} have broken away from the {parent}"));
        }
        EventKind::Joined { name, people, left: Some(left) } => {
            shell.toast(format!("{name} has left the {left} for the {people}"));
        }
        EventKind::PeopleEnded { name } => shell.toast(format!("The {name} are a people no more")),
        _ => {}
    }
}
