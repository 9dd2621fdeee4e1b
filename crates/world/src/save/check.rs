//! What a loaded world must satisfy, so that a save with a right checksum and wrong contents cannot upset the game.

use crate::land::{Batches, MAX_SIDE};
use crate::model::{Banner, Cell, Landmark, Link, MAX_YEARS};
use crate::names::Names;
use crate::past::Past;
use crate::record::Frame;
use crate::society::Holding;
use crate::steward::{Game, Terms};
use crate::world::World;

/// Far past any real count or time, and far short of overflow.
const MAX_COUNT: u64 = 1 << 40;
const MAX_METER: u32 = 1 << 30;

pub(super) fn check(world: &World) -> Result<(), &'static str> {
    let checks = [
        (places_are_on_the_map(world), "something lies off the map"),
        (sizes_are_possible(world), "something has an impossible size"),
        (counts_are_possible(world), "a time or a count is impossible"),
        (lists_are_in_order(world), "a list is out of order"),
        (ids_are_in_order(world), "its settlements are misnumbered"),
        (society_is_whole(world), "its lands, links or peoples are broken"),
        (places_are_whole(world), "its names are broken"),
        (world.past().is_none_or(|past| past_is_whole(past, world)), "its years are broken"),
        (world.game.as_ref().is_none_or(|game| level_is_whole(game, world)), "its level is broken"),
        (is_one_mode(world), "it is neither a game nor a Sandbox"),
        (world.history.interval > 0 && frames_are_whole(&world.frames()), "its history is broken"),
    ];
    checks.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, why)| Err(why))
}

fn places_are_on_the_map(world: &World) -> bool {
    let sea = &world.sea;
    let mut places: Vec<Cell> = sea.cells.clone();
    places.extend(world.settlements().iter().map(|settlement| settlement.at));
    places.extend(world.ruins().iter().map(|ruin| ruin.at).chain(world.labels().iter().map(|label| label.at)));
    places.extend(world.storms().iter().map(|storm| storm.at).chain(world.omens().iter().map(|omen| omen.at)));
    places.extend(sea.gliders.iter().map(|glider| glider.origin).chain(sea.guns.iter().map(|gun| gun.origin)));
    places.extend(sea.reefs.iter().flat_map(|reef| reef.cells.iter().copied().chain([reef.at])));
    let touched =
        world.active_powers().iter().flat_map(|power| power.touches.iter().map(|touch| touch.cell).chain([power.at]));
    places.extend(world.game.iter().flat_map(|game| &game.terms.waves).filter_map(|wave| wave.command.target()));
    places.extend(world.active_powers().iter().flat_map(|power| &power.covers));
    places.into_iter().chain(touched).all(|cell| world.bounds().contains(cell))
}

fn sizes_are_possible(world: &World) -> bool {
    let radii =
        world.active_powers().iter().map(|power| power.radius).chain(world.storms().iter().map(|storm| storm.radius));
    radii.chain(world.omens().iter().map(|omen| omen.radius)).all(|radius| (0..=2 * MAX_SIDE as i32).contains(&radius))
}

fn counts_are_possible(world: &World) -> bool {
    let mut counts = vec![world.now(), world.people.foundings, world.history.interval];
    counts.extend(world.sea.guns.iter().map(|gun| gun.generations));
    counts.extend(world.game.iter().map(|game| game.scheduler.dealt).chain(world.people.first_output));
    counts.extend(world.game.iter().flat_map(|game| &game.terms.waves).map(|wave| wave.tick));
    let mut starts = world
        .active_powers()
        .iter()
        .map(|power| power.started)
        .chain(world.game.iter().flat_map(|game| game.finale).map(|finale| finale.started));
    let mut meters = world
        .settlements()
        .iter()
        .flat_map(|town| [town.damage, town.growth])
        .chain(world.active_powers().iter().map(|power| power.cleared));
    counts.iter().all(|&count| count < MAX_COUNT)
        && starts.all(|start| start <= world.now())
        && meters.all(|meter| meter < MAX_METER)
        && world.map.batches.current > Batches::FIRST
}

fn lists_are_in_order(world: &World) -> bool {
    world.sea.cells.is_sorted()
        && world.active_powers().iter().all(|power| power.touches.is_sorted_by_key(|touch| touch.delay))
}

fn ids_are_in_order(world: &World) -> bool {
    let ids = world.settlements().iter().map(|settlement| settlement.id.0);
    ids.chain([world.people.foundings.saturating_add(1)]).is_sorted_by(|older, newer| older < newer)
}

fn society_is_whole(world: &World) -> bool {
    let (society, bounds) = (&world.society, world.bounds());
    let holders = if world.cx.is_peoples() { world.settlements() } else { &[] };
    let is_on_map = |&(y, x, length): &(i32, i32, i32)| {
        bounds.contains(Cell::new(x, y)) && (1..=bounds.width - x).contains(&length)
    };
    let is_whole_holding = |holding: &Holding| {
        holding.runs.iter().all(is_on_map)
            && holding.nation.is_none_or(|nation| world.nation(nation).is_some())
            && holding.richness.iter().all(|&richness| richness < MAX_METER)
            && holding.short_since.is_none_or(|since| since <= world.now())
    };
    let has_a_course = |link: &Link| link.cells.len() >= 2 && link.cells.iter().all(|&cell| bounds.contains(cell));
    let has_its_ends =
        |link: &Link| link.from < link.to && [link.from, link.to].iter().all(|&end| world.holding(end).is_some());
    let sites = || world.offer().into_iter().flat_map(|offer| &offer.sites);
    society.holdings.iter().map(|holding| holding.id).eq(holders.iter().map(|town| town.id))
        && society.holdings.iter().all(is_whole_holding)
        && society.links.iter().chain(&society.drawn_links).all(|link| has_a_course(link) && has_its_ends(link))
        && society.grants.iter().all(|grant| is_on_map(&grant.run))
        && society.links.is_sorted_by_key(Link::ends)
        && sites().all(|site| bounds.contains(site.at) && site.links.iter().all(has_a_course))
        && society.landings.new_shores.iter().all(|shore| shore.is_possible(bounds))
        && society.nations.list.iter().all(|nation| is_known(nation.banner))
        && society.nations.formed < MAX_METER
        && society.kinship.is_possible()
}

fn level_is_whole(game: &Game, world: &World) -> bool {
    let (terms, bounds) = (&game.terms, world.bounds());
    let marks = terms.goals.iter().chain(&terms.stars).filter_map(|worded| Some(worded.goal.spot()?.at));
    let to_point_at = terms.guide.lessons.iter().filter_map(|teaching| teaching.at);
    let pointed_at = game.lessons.iter().filter_map(|lesson| lesson.at);
    marks.chain(to_point_at).chain(pointed_at).all(|cell| bounds.contains(cell))
        && terms.guide.view.is_none_or(|view| bounds.encloses(view))
        && terms.stars.len() <= Terms::MOST_STARS
        && world.voyagers().is_none_or(|voyagers| is_known(voyagers.banner))
}

fn is_known(banner: Banner) -> bool {
    banner.colour < Banner::COLOURS && banner.pattern < Banner::PATTERNS
}

fn places_are_whole(world: &World) -> bool {
    let is_whole = |landmark: &Landmark| {
        !landmark.spine.is_empty()
            && landmark.spine.iter().all(|&cell| world.bounds().contains(cell))
            && (0..=MAX_SIDE as i32).contains(&landmark.breadth)
    };
    world.landmarks().iter().all(is_whole)
        && world.places.homelands.iter().all(|homeland| world.bounds().contains(homeland.at))
        && !matches!(&world.places.names, Names::List(list) if list.is_empty())
}

fn past_is_whole(past: &Past, world: &World) -> bool {
    let mut places = past.towns.iter().map(|town| town.at).chain(past.disasters.iter().map(|disaster| disaster.at));
    let mut years = past.towns.iter().flat_map(|town| [town.founded, town.changed, town.fell.unwrap_or(0)]).chain(
        past.disasters.iter().map(|disaster| disaster.year).chain(past.peoples.iter().map(|people| people.formed)),
    );
    world.cx.is_peoples()
        && !world.cx.is_game()
        && past.year <= MAX_YEARS
        && years.all(|year| year <= past.year)
        && past.happenings.iter().map(|one| one.year).chain([past.year]).is_sorted()
        && places.all(|cell| world.bounds().contains(cell))
        && past.towns.is_sorted_by(|older, newer| older.id < newer.id)
        && past.peoples.iter().all(|people| is_known(people.banner))
        && past.scars.iter().all(|scar| scar.is_possible(&world.map))
        && past
            .trouble
            .iter()
            .all(|trouble| trouble.disaster < past.disasters.len() && (0..=100).contains(&trouble.reach))
}

fn is_one_mode(world: &World) -> bool {
    let is_game = world.game.is_some();
    world.cx.is_game() == is_game && world.people.first_output.is_some() == is_game
}

/// The last frame is made from the world as it is, and the others must match it.
fn frames_are_whole(frames: &[Frame]) -> bool {
    let shape = |frame: &Frame| {
        (frame.width, frame.height, frame.runs.iter().map(|&(_, length)| u64::from(length)).sum::<u64>())
    };
    frames.windows(2).all(|pair| shape(&pair[0]) == shape(&pair[1]))
}
