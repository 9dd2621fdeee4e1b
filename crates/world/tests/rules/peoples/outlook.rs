//! The ghost's forecast of links and goods is what then happens.

use terra_world::{Link, Power};

use super::*;

fn ends_of<'a>(links: impl IntoIterator<Item = &'a Link>) -> BTreeSet<(SettlementId, SettlementId, &'static str)> {
    links.into_iter().map(|link| (link.from, link.to, link.kind.name())).collect()
}

fn shapings(at: Cell) -> [Command; 5] {
    let [quake, wave, volcano] =
        [Power::Earthquake, Power::Tsunami, Power::Volcano].map(|power| Command::cast(power, at));
    [quake, wave, volcano, Command::Erase { at, radius: None }, Command::Paint { at, radius: None }]
}

#[test]
fn the_outlook_gives_the_land_links_and_goods_that_follow() {
    let (mut changes, mut relinked, mut cut) = (0, 0, 0);
    for (land, seed) in [("island", 1), ("island", 2), ("archipelago", 3)] {
        let mut world = filled(land, seed, "kinship.near = 1\nsteward.base_income = 99999\npeople.cut_off = 0");
        for turn in 0..30 {
            let home = world.settlements()[turn * 7 % world.settlements().len()].at;
            let command = shapings(home.offset(turn as i32 % 3 * 6 - 6, turn as i32 % 4 * 5 - 7))[turn % 5].clone();
            let Some(outlook) = world.outlook(&command) else { continue };
            let (outlook, before) = (outlook.finish(), world.clone());
            world.apply(&command).unwrap();
            run(&mut world, 10 * SECOND);
            let context = format!("{land} {seed}: {command:?}");
            let closed = world.links().iter().filter(|link| !link.is_open());
            assert_eq!(ends_of(closed), ends_of(&outlook.cut), "{context}");
            run(&mut world, before.rules().trade.road_healing);

            let foreseen = &(&ends_of(before.links()) - &ends_of(&outlook.unlinked)) | &ends_of(&outlook.linked);
            assert_eq!(ends_of(world.links()), foreseen, "{context}");
            for holding in world.holdings() {
                let old = before.holding(holding.id).unwrap();
                let change = outlook.changes.iter().find(|change| change.id == holding.id);
                let foreseen = change.map_or((old.good, old.goods), |change| (change.good.1, change.goods.1));
                assert_eq!((holding.good, holding.goods), foreseen, "{context}");
            }
            let flipped = world.bounds().cells().filter(|&cell| world.tile(cell).land != before.tile(cell).land);
            let (raised, sunk): (Vec<_>, Vec<_>) = flipped.partition(|&cell| world.tile(cell).land);
            assert_eq!((&raised, &sunk), (&outlook.raised, &outlook.sunk), "{context}");
            changes += outlook.changes.len();
            relinked += outlook.linked.len() + outlook.unlinked.len();
            cut += outlook.cut.len();
        }
    }
    assert!(changes > 20 && relinked > 5 && cut > 5, "{changes} {relinked} {cut}");
}

#[test]
fn it_says_so_in_words_and_changes_nothing() {
    let world = street(&[40, 60]);
    let [near, far] = [0, 1].map(|index| &world.settlements()[index].name);
    let hash = world.hash();
    let outlook = world.outlook(&Command::cast(Power::Volcano, at(36, 29))).unwrap().finish();
    let texts: Vec<_> = outlook.findings.iter().map(|finding| &*finding.text).collect();
    assert!(texts[0].starts_with(&format!("{near} switches to wine")), "{texts:?}");
    assert_eq!(world.hash(), hash);
    let outlook =
        world.outlook(&Command::Cast { power: Power::Earthquake, at: at(50, 31), radius: Some(6) }).unwrap().finish();
    assert_eq!(outlook.findings[0].text, format!("Cuts the road from {near} to {far} for 20 s."));
    assert!(coast(40, 20, 1).outlook(&Command::cast(Power::Volcano, at(20, 20))).is_none());
}

#[test]
fn counsel_that_needs_no_settlers_mostly_brings_the_good_that_it_names() {
    let (mut followed, mut helped) = (0, 0);
    for seed in 0..3 {
        let world = filled("island", seed, "kinship.near = 1");
        for settlement in world.settlements() {
            let (had, counsel) = (goods_of(&world, settlement.id), world.counsel(settlement.id));
            assert_eq!(counsel.is_some(), had.len() < 4);
            let Some((text, command)) = counsel.and_then(|counsel| Some((counsel.text, counsel.command?))) else {
                continue;
            };
            let mut after = world.clone();
            freely(&mut after, command);
            run(&mut after, 30 * SECOND);
            let has = goods_of(&after, settlement.id);
            followed += 1;
            helped += usize::from(
                has.len() > had.len() && has.difference(&had).any(|good| text.to_lowercase().contains(good.name())),
            );
        }
    }
    assert!(followed >= 25 && helped * 10 >= followed * 9, "{helped} of {followed}");
}

#[test]
fn proven_counsel_brings_the_good_that_it_names_even_through_settlers() {
    let mut by_settlers = 0;
    for seed in 1..4 {
        let mut world = Scenario::Island.level().under(Ruleset::Peoples).start(seed, Difficulty::Calm).unwrap();
        run(&mut world, 25 * SECOND);
        for settlement in world.settlements() {
            let counsel = world.proven_counsel(settlement.id).unwrap();
            let Some(command) = counsel.command else { continue };
            let outlook = world.outlook(&command).unwrap().finish();
            let through_site = outlook.site.iter().flat_map(|site| &site.changes);
            let gains = outlook.changes.iter().chain(through_site).filter(|change| change.id == settlement.id);
            let mut goods = gains.flat_map(|change| change.goods.1.without(change.goods.0).iter());
            assert!(goods.any(|good| counsel.text.to_lowercase().contains(good.name())), "{}", counsel.text);
            by_settlers += usize::from(counsel.text.contains("settlers"));
        }
    }
    assert!(by_settlers > 0);
}

#[test]
fn a_ferry_that_a_causeway_turns_into_a_road_is_no_loss() {
    let mut world = street(&[43, 57]);
    world.apply(&Command::Erase { at: at(50, 30), radius: Some(6) }).unwrap();
    (0..300).for_each(|_| world.tick());
    assert_eq!(Vec::from_iter(world.links().iter().map(|link| link.kind.name())), ["ferry"]);
    let [near, far] = [0, 1].map(|index| &world.settlements()[index].name);
    let outlook = world.outlook(&Command::Paint { at: at(50, 30), radius: Some(9) }).unwrap().finish();
    let of_links = outlook.findings.iter().filter(|finding| finding.text.contains("ferry"));
    let of_links = Vec::from_iter(of_links.map(|finding| (finding.text.clone(), finding.worth.is_eq())));
    assert_eq!(of_links, [(format!("A road replaces the ferry from {near} to {far}."), true)]);
}
