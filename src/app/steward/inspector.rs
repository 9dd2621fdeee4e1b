//! What lies under the pointer, and why it fares as it does.

use eframe::egui::{Align2, Area, Color32, Context, Id, Label, LayerId, Pos2, RichText, Ui, Vec2, pos2, vec2};
use terra_world::{Cell, Condition, Counsel, Crisis, Link, Mark, Rules, Settlement, Tier, Tile, World};

use super::hud::{tier_icon, tighten};
use super::toolbar::Order;
use super::trade;
use super::words::{self, capitalised};
use crate::app::widgets::{self, Meter};
use crate::app::{room, theme};

const WIDTH: f32 = 218.0;
/// What it keeps from the panel below it, and from the toolbar when it stands beside the line of advice.
const GAP: f32 = 10.0;
const ADVICE_HEIGHT: f32 = 70.0;
/// Its size until it has been shown, and how far it keeps from the middle of the cell that it is about.
const ROOM: Vec2 = vec2(WIDTH + 26.0, 160.0);
const CLEARANCE: f32 = 34.0;
/// A settlement is drawn several cells wide, and all of it counts.
const REACH: i32 = 3;

/// The settlement that a cell belongs to the picture of.
pub fn settlement_near(world: &World, cell: Cell) -> Option<&Settlement> {
    let near = world.settlements().iter().filter(|town| town.at.within(REACH, cell));
    near.min_by_key(|town| town.at.distance_squared(cell))
}

/// `point` is where the cell is on the screen, which the panel keeps clear of.
pub fn show(ctx: &Context, world: &World, cell: Cell, point: Pos2, counsel: Option<&Counsel>) {
    let town = settlement_near(world, cell);
    let place = if town.is_some() { None } else { describe_place(world, cell) };
    if town.is_none() && place.is_none() {
        return;
    }
    let id = Id::unique("inspector");
    let area = Area::new(id).accessible_name("Inspector").interactable(false).fade_in(false);
    area.pivot(Align2::RIGHT_BOTTOM).fixed_pos(free_corner(ctx, id, point)).show(ctx, |ui| {
        widgets::glass().show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.spacing_mut().interact_size.y = 18.0;
            if let Some(town) = town {
                ui.horizontal_wrapped(|ui| {
                    tier_icon(town.tier).show(ui, 22.0, theme::GOLD);
                    ui.label(theme::strong(title(town)));
                });
                settlement(ui, world, town, counsel, true);
            } else if let Some((title, text)) = place {
                ui.label(theme::strong(title));
                ui.label(RichText::new(text).small().weak());
            }
        });
    });
}

/// The same for a finger, which leaves a mark in place of hovering. It takes up to `share` of an upright window.
pub fn sheet(ctx: &Context, world: &World, town: &Settlement, counsel: Option<&Counsel>, share: f32) -> Option<Order> {
    let (is_advised, is_closed) = widgets::sheet(ctx, &title(town), share, |ui| {
        ui.scope(|ui| {
            tighten(ui);
            settlement(ui, world, town, counsel, false);
        });
        counsel.is_some_and(|counsel| counsel.command.is_some())
            && widgets::lone_footer(ui, |ui| ui.add(widgets::primary_button("Show me where")).clicked())
    });
    is_closed.then_some(Order::PutDown).or(is_advised.then_some(Order::Use))
}

/// A card on the place that a finger has marked, if there is anything to say. Says whether it was closed.
pub fn card(ctx: &Context, world: &World, cell: Cell) -> Option<bool> {
    let (title, text) = describe_place(world, cell)?;
    let card = widgets::panel(ctx, "Place", Align2::RIGHT_BOTTOM, Vec2::ZERO, |ui| {
        widgets::closable_row(ui, "Close", |ui| {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add(Label::new(theme::strong(title)).wrap());
                ui.add(Label::new(RichText::new(text).weak()).wrap());
            });
        })
    });
    Some(card.inner)
}

/// Where its bottom right corner goes: on a panel at the right if there is room, or else at the left, or else inward.
fn free_corner(ctx: &Context, id: Id, subject: Pos2) -> Pos2 {
    let window = if room::is_compact(ctx) { room::clear(ctx) } else { ctx.content_rect() };
    let (window, last) = (window.shrink(theme::EDGE), ctx.memory(|memory| memory.area_rect(id)));
    let size = last.map_or(ROOM, |last| last.size().max(vec2(ROOM.x, 0.0)));
    let mut panels = widgets::panels_over(ctx, LayerId::background());
    panels.retain(|&panel| Some(panel) != last);
    let above_panel_at = |corner: Pos2| {
        let floor = panels.iter().find(|panel| panel.expand(theme::EDGE).contains(corner));
        floor.map_or(corner.y, |panel| panel.top() - GAP)
    };
    let right = pos2(window.right(), above_panel_at(window.right_bottom()));
    let left = pos2(window.left() + size.x, above_panel_at(window.left_bottom()));
    let inward = [right - vec2(size.x + GAP, ADVICE_HEIGHT), pos2(left.x + size.x + GAP, right.y - ADVICE_HEIGHT)];
    let covered = |corner: Pos2| Align2::RIGHT_BOTTOM.anchor_size(corner, size);
    let is_off_subject = |&corner: &Pos2| !covered(corner).expand(CLEARANCE).contains(subject);
    let is_free = |&corner: &Pos2| !panels.iter().any(|panel| panel.intersects(covered(corner)));
    [right, left].into_iter().filter(is_free).chain(inward).find(is_off_subject).unwrap_or(right)
}

fn title(town: &Settlement) -> String {
    format!("{}, a {}", town.name, town.tier.name())
}

/// With `is_clickable`, a click on the settlement takes its counsel.
fn settlement(ui: &mut Ui, world: &World, town: &Settlement, counsel: Option<&Counsel>, is_clickable: bool) {
    let holding = world.holding(town.id);
    if let Some(holding) = holding {
        trade::people(ui, world, town);
        trade::goods(ui, world, town, holding);
    }
    let (state, colour) = match (world.condition(town), holding) {
        (Condition::ShortOfGoods, Some(holding)) => trade::want(world, town, holding),
        (condition, _) => describe_condition(condition),
    };
    ui.label(RichText::new(state).small().color(colour));
    counsel.into_iter().for_each(|counsel| trade::counsel(ui, town, counsel, is_clickable));
    if town.immune_until > world.now() {
        ui.small(format!("Immune to plague for {}.", words::seconds(town.immune_until - world.now())));
    }
    if let Some(next) =
        Tier::ALL.get(town.tier as usize + 1).filter(|&&next| town.limit.is_none_or(|limit| next <= limit))
    {
        gauge(ui, &format!("On its way to a {}", next.name()), world.rules().growth_percent(town), theme::AQUA);
    }
    if world.rules().damage_percent(town) > 0 {
        let risk =
            if town.tier == Tier::Hamlet { "Damage (abandoned when full)" } else { "Damage (shrinks when full)" };
        gauge(ui, risk, world.rules().damage_percent(town), theme::BAD);
    }
    if let Some(life) = trade::biography(world, town.id) {
        ui.label(RichText::new(format!("Its past: {life}")).font(theme::regular(11.0)).weak());
    }
}

fn gauge(ui: &mut Ui, name: &str, percent: u32, colour: Color32) {
    ui.label(RichText::new(name).small().weak());
    ui.add(Meter::new(name, percent as f32 / 100.0, colour));
}

fn describe_condition(condition: Condition) -> (String, Color32) {
    let (text, colour) = match condition {
        Condition::Stricken(crisis) => {
            return (format!("Not growing: {}. {}", crisis.name(), cure(crisis)), theme::BAD);
        }
        Condition::Stranded => ("Not growing: too little land is left around it. Raise some.", theme::BAD),
        Condition::Landlocked => ("Not growing: its harbour is cut off. Sink a way to the sea.", theme::BAD),
        Condition::Hungry => ("Starving: food is under 1. End drought and famine, or raise more land.", theme::BAD),
        Condition::ShortOfFood => {
            ("Not growing: there is no food to spare. More fertile land would help.", theme::DROUGHT)
        }
        Condition::Growing(100..) => ("Growing as fast as it can.", theme::GOOD),
        Condition::Growing(rate) => return (format!("Growing at {rate}% speed. More food would help."), theme::GOOD),
        _ => ("Thriving.", theme::GOOD),
    };
    (text.into(), colour)
}

fn cure(crisis: Crisis) -> String {
    format!("The {} ends it.", crisis.cure().name())
}

/// A title and a sentence, for anything but empty sea.
fn describe_place(world: &World, cell: Cell) -> Option<(String, String)> {
    if let Some(glider) = world.gliders().iter().find(|glider| glider.centre().within(REACH, cell)) {
        let text = format!("It brings a storm ({}) where it lands. A reef on its lane stops it.", glider.storm.name());
        return Some(("Glider".into(), text));
    }
    if world.guns().iter().any(|gun| gun.area().contains(cell)) {
        return Some(("Glider gun".into(), "It never stops firing. An eater on its lane swallows every shot.".into()));
    }
    if let Some(reef) = world.reefs().iter().find(|reef| reef.at.within(REACH, cell)) {
        let left = reef.expires.map_or(0, |end| end.saturating_sub(world.now()));
        return Some((capitalised(reef.power.name()), format!("It wears away in {}.", words::seconds(left))));
    }
    if let Some(ruin) = world.ruins().iter().rev().find(|ruin| ruin.at.within(1, cell)) {
        let life = trade::biography(world, ruin.id).unwrap_or_default();
        return Some((
            format!("The ruins of {}", ruin.name),
            format!("Abandoned at {}. {life}", words::clock(ruin.since)).trim_end().into(),
        ));
    }
    if let Some(link) = world.links().iter().find(|link| link.cells.contains(&cell)) {
        return Some(describe_link(world, link));
    }
    let tile = world.tile(cell);
    match tile.active_crisis() {
        Some(crisis) => Some((capitalised(crisis.name()), format!("This land yields nothing. {}", cure(crisis)))),
        None if tile.land && !world.hidden_corners().contains(&cell) => Some(describe_land(world, cell)),
        None => None,
    }
}

fn describe_link(world: &World, link: &Link) -> (String, String) {
    let [from, to] = [link.from, link.to].map(|end| world.settlement(end).map_or("", |town| &town.name));
    let [out, back] = [link.from, link.to].map(|end| world.holding(end).map_or("", |holding| holding.good.name()));
    let state = match link.closed {
        Some(closed) => format!("Closed by {}.", closed.why.name()),
        None if out == back => format!("Both make {out}, so it brings neither anything new."),
        None => format!("It carries {out} to {to}, and {back} back."),
    };
    let kinship = match world.kinship(link) {
        100.. => "Their kinship is strong.".into(),
        percent => format!("Kinship {percent}%."),
    };
    (format!("The {} from {from} to {to}", link.kind.name()), format!("{state} {kinship}"))
}

fn describe_land(world: &World, cell: Cell) -> (String, String) {
    let (title, soil) = describe_soil(world.tile(cell), world.rules());
    let Some(good) = world.good_at(cell) else { return (title, soil) };
    let owner = world.owner(cell).map_or_else(|| "Nobody claims it".into(), |town| format!("{} claims it", town.name));
    (format!("{}: gives {}", capitalised(good.source()), good.name()), format!("{owner}. {soil}"))
}

fn describe_soil(tile: Tile, rules: &Rules) -> (String, String) {
    let percent = |fertility: u8| u32::from(fertility) * 100 / u32::from(u8::MAX);
    let title = if rules.is_fertile(tile) { "Fertile land" } else { "Barren land" };
    let story = match tile.mark {
        Some(Mark::Cracked) => "Scarred by an earthquake, and recovering.".into(),
        Some(Mark::Salted) => "Salted by a tsunami, and recovering.".into(),
        Some(Mark::Volcanic) => "Volcanic soil, which wears out.".into(),
        Some(_) => "Burnt out by a crisis, and recovering.".into(),
        None if tile.fertility < tile.natural_fertility => "New land, growing richer.".into(),
        None if rules.is_fertile(tile) => "Its harvest adds to your food.".into(),
        None => format!("Nothing grows under {}%.", percent(rules.soil.fertile_above.saturating_add(1))),
    };
    (title.into(), format!("Soil {}%. {story}", percent(tile.fertility)))
}
