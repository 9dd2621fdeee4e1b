//! The pictures of Peoples.

use std::time::Duration;

use anyhow::{Context as _, Result};
use egui_kittest::Harness;
use terra_world::{Cell, Closure, Command, Cover, Link, Power, Rect, Settlement, Tier, World};

use crate::shots::{DAY, DUSK, MIDNIGHT, frames, play, second};
use crate::stage::Stage;
use crate::staging::neglect;
use crate::studio::Studio;

/// The zoom of a close look, as a multiple of the usual one.
const CLOSE: f32 = 3.2;

/// The daylit moment of the game that scores highest.
fn best(studio: &Studio, score: impl Fn(&World) -> Option<usize>) -> Result<&World> {
    let scored = studio.peoples.iter().filter(|world| is_daylit(world));
    let scored = scored.filter_map(|world| Some((score(world)?, world)));
    Ok(scored.max_by_key(|&(score, _)| score).context("this seed's game has no such moment")?.1)
}

fn is_daylit(world: &World) -> bool {
    second(world) % DAY < DUSK - 5
}

fn is_calm(world: &World) -> bool {
    world.storms().is_empty() && world.guns().is_empty() && world.active_powers().is_empty()
}

fn best_linked(world: &World) -> Result<&Settlement> {
    let links = |town: &&Settlement| world.links().iter().filter_map(|link| link.beyond(town.id)).count();
    world.settlements().iter().max_by_key(links).context("nobody lives here")
}

fn zoom_in(stage: &mut Harness<'_, Stage>, at: Cell, factor: f32) {
    let middle = stage.ctx.content_rect().center();
    let camera = &mut stage.state_mut().scene.camera;
    camera.zoom_by(factor);
    camera.pan(camera.to_screen(at) - middle);
}

fn shoot(studio: &Studio, stage: &mut Harness<'_, Stage>, name: &str) -> Result<()> {
    stage.run_steps(frames(0.4));
    studio.take(stage, name)
}

/// The README's first picture: peoples, cities and their trade, with settlers waiting and a crisis to answer.
pub fn overview(studio: &Studio, name: &str) -> Result<()> {
    let score = |world: &World| {
        let troubles = world.outbreaks().len();
        let sights = [
            (world.nations().len().min(3), 6),
            (world.count(Tier::City).min(3), 3),
            (world.count(Tier::Town).min(5), 1),
            (usize::from(troubles == 1), 5),
            (usize::from(!world.gliders().is_empty()), 2),
            (world.offer().filter(|offer| offer.ends > world.now() + 120).map_or(0, |offer| offer.sites.len()), 3),
            (usize::from(world.settlements().iter().all(|town| town.limit >= Some(town.tier))), 9),
        ];
        (is_calm(world) && troubles < 3).then(|| sights.iter().map(|(count, worth)| count * worth).sum())
    };
    // The expert answers at once, so each moment is left alone for a while.
    let moments = studio.peoples.iter().step_by(5).flat_map(|world| neglect(world).step_by(4).take(8));
    let scored = moments.filter(is_daylit).filter_map(|world| Some((score(&world)?, world)));
    let (_, world): (usize, _) = scored.max_by_key(|&(score, _)| score).context("the game is never calm by day")?;
    studio.take(&play(studio, &world, 0.6)?.harness, name)
}

/// Settlers offer their sites: as they come, and with one of the sites pointed at.
pub fn landing(studio: &Studio, name: &str) -> Result<()> {
    let offered = |world: &World| neglect(world).take(3).find(|world| world.offer().is_some());
    let links = |world: &World| Some(offered(world)?.offer()?.sites.iter().map(|site| site.links.len()).sum());
    let world = offered(best(studio, links)?).context("no settlers come")?;
    let sites = world.offer().into_iter().flat_map(|offer| &offer.sites);
    let site = sites.max_by_key(|site| site.links.len()).map(|site| site.at);
    let mut stage = Stage::open(studio, world);
    shoot(studio, &mut stage, name)?;
    stage.state_mut().scene.focus = site;
    shoot(studio, &mut stage, &format!("{name}-focus"))
}

/// The settlement with the most links: pointed at, from close by, and at night.
pub fn trade(studio: &Studio, name: &str) -> Result<()> {
    let at_peace = |world: &World| is_calm(world) && world.outbreaks().is_empty();
    let world = best(studio, |world| at_peace(world).then(|| second(world) as usize))?.clone().into_sandbox();
    let at = best_linked(&world)?.at;
    let night = neglect(&world).find(|world| second(world) % DAY == MIDNIGHT).context("the world ends")?;
    let mut stage = Stage::open(studio, world);
    stage.state_mut().scene.focus = Some(at);
    shoot(studio, &mut stage, name)?;
    stage.state_mut().scene.focus = None;
    zoom_in(&mut stage, at, CLOSE);
    shoot(studio, &mut stage, &format!("{name}-close"))?;
    let mut stage = Stage::open(studio, night);
    stage.state_mut().look.nights = true;
    shoot(studio, &mut stage, &format!("{name}-night"))?;
    stage.state_mut().look.bare_cells = true;
    shoot(studio, &mut stage, &format!("{name}-bare"))
}

/// A crisis has closed roads, and settlements are short of goods.
pub fn closed_road(studio: &Studio, name: &str) -> Result<()> {
    let wanting = |world: &World| world.holdings().iter().filter(|holding| holding.falls_at.is_some()).count();
    let is_blighted = |link: &&Link| link.closed.is_some_and(|closed| matches!(closed.why, Closure::Blight(_)));
    let closed = |world: &World| world.links().iter().filter(is_blighted).count();
    let is_telling = |world: &World| is_calm(world) && wanting(world) > 0 && closed(world) > 1;
    let mut futures = studio.peoples.iter().skip(300).step_by(20).flat_map(|world| neglect(world).take(100));
    let world = futures.find(is_telling).context("no road is ever closed")?;
    let at = world.links().iter().find(is_blighted).map(Link::middle).unwrap_or_default();
    let mut stage = Stage::open(studio, world);
    shoot(studio, &mut stage, name)?;
    zoom_in(&mut stage, at, CLOSE);
    shoot(studio, &mut stage, &format!("{name}-close"))
}

/// For a volcano, a lake and an earthquake, the ghost that changes most.
pub fn outlook(studio: &Studio, name: &str) -> Result<()> {
    let world = best(studio, |world| (is_calm(world) && world.settlements().len() < 15).then(|| world.links().len()))?;
    for (tool, power) in [("volcano", Some(Power::Volcano)), ("lake", None), ("earthquake", Some(Power::Earthquake))] {
        let aimed = |at| power.map_or(Command::Erase { at, radius: None }, |power| Command::cast(power, at));
        let told = |command: &Command| {
            let outlook = world.outlook(command)?.finish();
            let links = outlook.linked.len() + outlook.unlinked.len() + outlook.cut.len();
            Some(outlook.changes.len() + links + 3 * usize::from(outlook.site.is_some()))
        };
        let mut stage = Stage::open(studio, world.clone());
        stage.state_mut().ghost = world.links().iter().map(|link| aimed(link.middle())).max_by_key(told);
        // It is worked out on a thread of its own.
        for _ in 0..frames(1.0) {
            std::thread::sleep(Duration::from_millis(10));
            stage.step();
        }
        shoot(studio, &mut stage, &format!("{name}-{tool}"))?;
    }
    Ok(())
}

/// Settlers build, and a settlement moves to new shore.
pub fn building(studio: &Studio, name: &str) -> Result<()> {
    let world = neglect(&studio.peoples[0]).find(|world| world.offer().is_some()).context("no settlers come")?;
    let at = world.offer().map(|offer| offer.sites[0].at).unwrap_or_default();
    studio.take(&play(studio, &world, 0.6)?.harness, &format!("{name}-first"))?;
    let mut stage = Stage::open(studio, world);
    stage.state_mut().world.apply(&Command::Land { at })?;
    zoom_in(&mut stage, at, CLOSE);
    stage.run_steps(frames(2.0));
    shoot(studio, &mut stage, name)?;

    let with_mover = |world: &World, at| {
        let mut world = world.clone();
        world.apply_freely(&Command::Erase { at, radius: None }).ok()?;
        neglect(&world).take(10).find(|world| world.offer().is_some_and(|offer| offer.mover.is_some()))
    };
    let mut late = studio.peoples.iter().rev().step_by(15).filter(|world| is_calm(world));
    let world = late.find_map(|world| world.links().iter().find_map(|link| with_mover(world, link.middle())));
    let world = world.context("nobody would move")?;
    let at = world.offer().map(|offer| offer.sites[0].at).unwrap_or_default();
    let mut stage = Stage::open(studio, world);
    shoot(studio, &mut stage, &format!("{name}-mover"))?;
    stage.state_mut().world.apply(&Command::Land { at })?;
    stage.run_steps(frames(4.0));
    shoot(studio, &mut stage, &format!("{name}-moving"))
}

/// What the powers leave for good: wine country, fields and a pass.
pub fn country(studio: &Studio, name: &str) -> Result<()> {
    let mut world = studio.peoples.first().context("the game is empty")?.clone().into_sandbox();
    world.apply(&Command::SetSettlers(false))?;
    let relief = world.relief().finish();
    let most = |measure: &dyn Fn(Cell) -> f32| {
        let around = |cell: &Cell| Rect::around(*cell, 4).cells().map(measure).sum::<f32>() as u32;
        world.bounds().cells().max_by_key(around).unwrap_or_default()
    };
    let peak = most(&|cell| relief.height(cell.x, cell.y));
    let wood = most(&|cell| relief.forest(cell.x, cell.y) * f32::from(world.tile(cell).land));
    let plain = most(&|cell| f32::from(world.tile(cell).land && !cell.within(40, wood) && !cell.within(25, peak)));
    for (power, at) in [(Power::Earthquake, peak), (Power::Tsunami, wood), (Power::Volcano, plain)] {
        world.apply(&Command::cast(power, at))?;
    }
    for (seconds, age) in [(20, "young"), (200, "old")] {
        let world = neglect(&world).nth(2 * seconds).context("the world ends")?;
        let vines = world.bounds().cells().find(|&cell| world.tile(cell).cover == Some(Cover::Vines));
        let mut stage = Stage::open(studio, world);
        shoot(studio, &mut stage, &format!("{name}-{age}"))?;
        zoom_in(&mut stage, vines.unwrap_or(plain), 2.4);
        shoot(studio, &mut stage, &format!("{name}-{age}-close"))?;
    }
    Ok(())
}
