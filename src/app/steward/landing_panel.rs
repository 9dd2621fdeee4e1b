//! The settlers, under the resources: the sites that they offer, or when they will come.

use eframe::egui::{Align, Align2, Color32, Context, Label, Layout, Rect, Response, RichText, Ui, Vec2, pos2, vec2};
use terra_world::{Cell, Change, Offer, Site, Tier, World};

use super::preview::Remark;
use super::words;
use crate::app::icons::Icon;
use crate::app::widgets::{self, Meter};
use crate::app::{emblems, hand, room, theme};

const ROW: Vec2 = vec2(218.0, 42.0);
const GOOD_RADIUS: f32 = 11.0;
const PIP_RADIUS: f32 = 3.5;
const PIPS_WIDTH: f32 = 50.0;

#[derive(Default)]
pub struct Shown {
    /// The bottom of the panel.
    pub floor: f32,
    /// The site whose row the pointer or the keyboard is on.
    pub pointed: Option<Cell>,
    pub picked: Option<Cell>,
}

pub fn show(ctx: &Context, world: &World, top: f32, aimed: Option<Cell>) -> Shown {
    let mut shown = Shown::default();
    if !world.settlers() && world.offer().is_none() {
        return Shown { floor: top, ..shown };
    }
    let corner = if room::shape(ctx) == room::Shape::Upright { Align2::LEFT_BOTTOM } else { Align2::LEFT_TOP };
    let panel = widgets::panel(ctx, "Settlers", corner, vec2(0.0, top), |ui| {
        widgets::set_panel_width(ui, ROW.x);
        ui.spacing_mut().item_spacing = vec2(6.0, 3.0);
        ui.spacing_mut().interact_size.y = 18.0;
        let Some(offer) = world.offer() else { return next_landing(ui, world) };
        heading(ui, world, offer);
        for site in &offer.sites {
            let row = row(ui, world, site, aimed == Some(site.at));
            shown.pointed = (row.hovered() || row.has_focus()).then_some(site.at).or(shown.pointed);
            shown.picked = row.clicked().then_some(site.at).or(shown.picked);
        }
        let otherwise = if offer.mover.is_some() { "or it stays" } else { "or they pick one" };
        if !room::is_compact(ui) {
            ui.label(RichText::new(hand::words(ui, &format!("Click a site, {otherwise}."))).small().weak());
        }
    });
    Shown { floor: panel.response.rect.bottom(), ..shown }
}

pub fn next_landing(ui: &mut Ui, world: &World) {
    let text = match world.next_landing().map(|due| due.saturating_sub(world.now())) {
        None if !world.settlers() => "No settlers will come".into(),
        None => "The island is full. New shore draws its poorest settlement.".into(),
        Some(0) if world.food_percent() < world.rules().people.founding_food => "Settlers wait for more food".into(),
        Some(0) => "Settlers are looking for free shore".into(),
        Some(ticks) => format!("Settlers come in {}", words::seconds(ticks)),
    };
    ui.horizontal(|ui| {
        Icon::Boat.show(ui, 18.0, theme::MUTED);
        ui.add(Label::new(RichText::new(text).small().weak()).wrap());
    });
}

fn heading(ui: &mut Ui, world: &World, offer: &Offer) {
    let title = match (offer.mover.and_then(|mover| world.settlement(mover)), &offer.heirs_of) {
        (Some(mover), _) => format!("{} would move", mover.name),
        (None, Some(ruin)) => format!("{ruin} returns"),
        (None, None) => "Settlers have come".into(),
    };
    let left = offer.ends.saturating_sub(world.now());
    ui.horizontal(|ui| {
        Icon::Boat.show(ui, 18.0, theme::AQUA);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(words::seconds(left)).small().color(theme::AQUA));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(theme::strong(title)).truncate())
            });
        });
    });
    ui.add(Meter::new("Time to pick", left as f32 / offer.ends.saturating_sub(offer.since).max(1) as f32, theme::AQUA));
}

fn row(ui: &mut Ui, world: &World, site: &Site, is_aimed: bool) -> Response {
    let title = title(world, site, world.offer().map_or(&[], |offer| &offer.sites));
    let (detail, colour) = summary(world, site);
    let name = format!("Settle {}: {title}, {}. {detail}", words::whereabouts(world, site.at), site.goods.counted());
    let response = widgets::row_button(ui, widgets::row_size(ui, ROW), &name, is_aimed.then_some(theme::GOLD));
    let inner = response.rect.shrink2(vec2(6.0, 3.0));
    emblems::paint_good(ui.painter(), inner.left_center() + vec2(GOOD_RADIUS, 0.0), GOOD_RADIUS, site.good);
    let room = Rect::from_min_max(inner.min + vec2(2.0 * GOOD_RADIUS + 7.0, 0.0), inner.max);
    widgets::paint_row_words(ui, room, &title, (&detail, colour));
    let first_pip = pos2(inner.right() - PIPS_WIDTH + 2.0 * PIP_RADIUS, inner.top() + 9.0);
    emblems::paint_pips(ui.painter(), first_pip, PIP_RADIUS, site.goods, world.rules().trade.goods[2]);
    response
}

/// Its good and where it is. No two of the `offered` have the same.
fn title(world: &World, site: &Site, offered: &[Site]) -> String {
    let place = |site: &Site| if site.is_on_new_shore { "new shore" } else { quarter(world, site.at) };
    let mut twins =
        Vec::from_iter(offered.iter().filter(|other| (other.good, place(other)) == (site.good, place(site))));
    let spread = terra_world::Rect::bounding(twins.iter().map(|twin| twin.at));
    let is_in_a_row = spread.width > spread.height;
    twins.sort_by_key(|twin| if is_in_a_row { (twin.at.x, twin.at.y) } else { (twin.at.y, twin.at.x) });
    let [first, last] = if is_in_a_row { ["left", "right"] } else { ["upper", "lower"] };
    let which = match twins.iter().position(|twin| twin.at == site.at) {
        _ if twins.len() < 2 => return format!("{}, {}", site.good.title(), place(site)),
        Some(0) => first,
        Some(index) if index + 1 == twins.len() => last,
        _ => "middle",
    };
    format!("{}, {which} {}", site.good.title(), if site.is_on_new_shore { "shore" } else { place(site) })
}

/// Which side of the island a cell is on.
fn quarter(world: &World, cell: Cell) -> &'static str {
    let (realm, middle) = (world.realm(), world.realm().centre());
    let (east, south) = ((cell.x - middle.x) * realm.height, (cell.y - middle.y) * realm.width);
    match (east.abs() > south.abs(), east > 0, south > 0) {
        (true, true, _) => "east",
        (true, false, _) => "west",
        (false, _, true) => "south",
        (false, _, false) => "north",
    }
}

/// The most that a site does for the others, in a few words.
fn summary(world: &World, site: &Site) -> (String, Color32) {
    let name = |id| world.settlement(id).map_or("", |town| &town.name);
    let gain = |change: &&Change| change.goods.1.count() as i32 - change.goods.0.count() as i32;
    let loss = |change: &Change| {
        let lost = change.goods.0.without(change.goods.1).iter().next()?;
        Some(format!("{} would lose {}", name(change.id), lost.name()))
    };
    let mut spoilt = site.changes.iter().filter(|change| change.limit.0 == Tier::City && change.limit.1 < Tier::City);
    if let Some(loss) = spoilt.find_map(loss) {
        return (loss, theme::BAD);
    }
    match Vec::from_iter(
        site.changes.iter().filter(|change| change.limit.0 < Tier::City && change.limit.1 == Tier::City),
    )[..]
    {
        [] => {}
        [change] => return (format!("lets {} be a city", name(change.id)), theme::GOOD),
        ref changes => return (format!("lets {} others be cities", changes.len()), theme::GOOD),
    }
    match (&site.changes.iter().filter(|change| gain(change) > 0).collect::<Vec<_>>()[..], site.links.len()) {
        ([], 0) => ("no neighbours yet".into(), theme::MUTED),
        // A neighbour that gains one good and loses another is no better off.
        ([], _) => (site.changes.iter().find_map(loss).unwrap_or("nothing new for neighbours".into()), theme::MUTED),
        ([change], _) => (format!("a new good for {}", name(change.id)), theme::TEXT),
        (helped, _) => (format!("a new good for {} others", helped.len()), theme::TEXT),
    }
}

/// What a site offers, in full, for the line of advice.
pub fn remarks(world: &World, site: &Site) -> Vec<Remark> {
    let own = (format!("Would make {} and have {}", site.good.name(), site.goods.counted()), theme::TEXT);
    [own].into_iter().chain(world.findings_at(site).iter().map(words::finding)).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use terra_world::{Difficulty, Ruleset, Scenario};

    use super::*;

    #[test]
    fn no_two_sites_of_an_offer_have_one_title() {
        let mut told_apart = 0;
        for seed in 0..8 {
            let mut world = Scenario::Island.level().under(Ruleset::Peoples).start(seed, Difficulty::Normal).unwrap();
            while world.offer().is_none() {
                world.tick();
            }
            let sites = &world.offer().unwrap().sites;
            let titles = BTreeSet::from_iter(sites.iter().map(|site| title(&world, site, sites)));
            assert_eq!(titles.len(), sites.len(), "{titles:?}");
            told_apart += titles.iter().filter(|title| title.split(' ').count() > 2).count();
        }
        assert!(told_apart > 0);
    }
}
