//! Which cues the events of Peoples give.

use terra_sound::{Cue, Listener, Message};
use terra_world::{Cell, Closure, Command, Custom, EventKind, Good, Grid, LinkKind, Ruleset, World};

/// The cues for events that all come in one tick.
fn heard(kinds: &[EventKind]) -> Vec<Cue> {
    let mut world = World::sandbox_under(Ruleset::Peoples, &Grid::from_fn(9, 9, |_, _| true), 1);
    world.apply(&Command::Found { at: Cell::new(4, 4) }).unwrap();
    let mut events = vec![world.take_events().remove(0); kinds.len()];
    events.iter_mut().zip(kinds).for_each(|(event, kind)| event.kind = kind.clone());
    let mut cues = Vec::new();
    Listener::default().hear(&world, &events, |message| {
        if let Message::Play(cue, _) = message {
            cues.push(cue);
        }
    });
    cues
}

/// What one change of the land can bring many of, the weightiest first.
fn lesser_news() -> Vec<EventKind> {
    let name = || "Kallos".into();
    vec![
        EventKind::Wanting { name: name() },
        EventKind::GoodChanged { name: name(), good: Good::Wine },
        EventKind::Joined { name: name(), people: name(), left: None },
        EventKind::Parted { name: name(), people: name() },
        EventKind::LinkClosed { from: name(), to: name(), why: Closure::Quake },
        EventKind::Linked { from: name(), to: name(), kind: LinkKind::Road },
        EventKind::Unlinked { from: name(), to: name(), kind: LinkKind::Ferry },
        EventKind::LinkOpened { from: name(), to: name() },
    ]
}

#[test]
fn every_event_has_a_sound_of_its_own() {
    let name = || "Kallos".into();
    let rarer = [
        EventKind::Offer { sites: Vec::new() },
        EventKind::Moved { name: name(), from: Cell::new(1, 1) },
        EventKind::Returned { name: name() },
        EventKind::Recovered { name: name() },
        EventKind::PassBroken,
        EventKind::PeopleFormed { name: name(), parent: None },
        EventKind::PeopleEnded { name: name() },
        EventKind::CustomsOffered { people: name(), choices: Vec::new() },
        EventKind::CustomTaken { people: name(), custom: Custom::Navigators },
    ];
    let mut known = Vec::new();
    for kind in lesser_news().into_iter().chain(rarer) {
        let cues = heard(std::slice::from_ref(&kind));
        assert!(cues.len() == 1 && Cue::SAMPLER.contains(&cues[0]) && !known.contains(&cues[0]), "{kind:?}: {cues:?}");
        known.extend(cues);
    }
}

#[test]
fn a_flood_of_lesser_news_is_one_sound_and_gives_way_to_a_founding() {
    let mut flood: Vec<_> = lesser_news().into_iter().rev().collect();
    assert_eq!(heard(&flood), [Cue::Wanting]);
    flood.pop();
    assert_eq!(heard(&flood), [Cue::NewGood]);
    flood.push(EventKind::Founded { name: "Megon".into() });
    assert!(matches!(heard(&flood)[..], [Cue::Settled { tier: 0, .. }]));
}
