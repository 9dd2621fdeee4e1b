//! Energy and food, the goal and the people: in the top corners, or in brief in the compact layout's bar.

use eframe::egui::{
    Align, Align2, Color32, Context, InnerResponse, Label, Layout, Rect, Response, RichText, Ui, Vec2, vec2,
};
use terra_world::{Cell, Goal, Outcome, Ruleset, Settlement, TICKS_PER_SECOND, Tier, Tool, World};

use super::tool::ToolDetails;
use super::{ending, goals, leaders, level, words};
use crate::app::icons::Icon;
use crate::app::widgets::{self, Meter};
use crate::app::{room, theme};

const WIDTH: f32 = 218.0;
/// The food percentage that fills its meter.
const FULL_GRANARY: f32 = 200.0;
const ENOUGH_FOOD: u32 = 100;
/// As many cities' meters as fit in a row.
const MOST_METERS: usize = 12;
/// The clock turns into a countdown this long before the world's time runs out.
const LAST_TICKS: u64 = 5 * 60 * TICKS_PER_SECOND;

pub struct Shown {
    /// The bottoms of the left panel and of the right.
    pub floors: [f32; 2],
    /// A settlement that was clicked.
    pub clicked: Option<Cell>,
}

/// A puzzle has no resources, and `puzzle` shows what takes their place.
pub fn show(ctx: &Context, world: &World, tool: Option<Tool>, puzzle: impl FnOnce(&mut Ui)) -> Shown {
    let resources = if world.is_puzzle() {
        corner(ctx, "Puzzle", Align2::LEFT_TOP, puzzle)
    } else {
        corner(ctx, "Resources", Align2::LEFT_TOP, |ui| resources(ui, world, tool))
    };
    let goal = corner(ctx, "Goal", Align2::RIGHT_TOP, |ui| goal_contents(ui, world));
    Shown { floors: [resources.response.rect.bottom(), goal.response.rect.bottom()], clicked: goal.inner }
}

fn corner<R>(ctx: &Context, name: &str, corner: Align2, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    widgets::panel(ctx, name, corner, Vec2::ZERO, |ui| {
        ui.set_width(WIDTH);
        tighten(ui);
        contents(ui)
    })
}

/// For rows of figures, which are lower than rows of controls.
pub fn tighten(ui: &mut Ui) {
    ui.spacing_mut().item_spacing = vec2(6.0, 4.0);
    ui.spacing_mut().interact_size.y = 18.0;
}

pub fn resources(ui: &mut Ui, world: &World, tool: Option<Tool>) {
    let energy = ui.scope(|ui| energy(ui, world, tool)).response;
    explain(ui, energy, "Every tool costs energy. More and larger settlements refill it faster.");
    ui.add_space(4.0);
    let food = ui.scope(|ui| food(ui, world)).response;
    explain(ui, food, "What the land yields, divided by what the people eat. Over 1 they grow; under 1 they starve.");
}

/// A sheet has room to say it outright.
fn explain(ui: &mut Ui, subject: Response, text: &str) {
    if room::is_compact(ui) {
        ui.weak(text);
    } else {
        subject.on_hover_text(text);
    }
}

/// Returns the settlement that was clicked.
pub fn goal_contents(ui: &mut Ui, world: &World) -> Option<Cell> {
    goal(ui, world);
    let mut clicked = None;
    let is_about_growth = |(goal, _): &(Goal, bool)| {
        matches!(goal, Goal::Siege {} | Goal::Settlements { tier: Tier::Town | Tier::City, .. })
    };
    match world.ruleset() {
        _ if world.is_puzzle() || !world.goals().iter().any(is_about_growth) => {}
        Ruleset::Peoples => clicked = leaders::show(ui, world),
        _ => census(ui, world),
    }
    goals::further_stars(ui, world);
    calendar(ui, world);
    clicked
}

/// Energy over food and the goal, as one button. Says whether it was pressed.
pub fn summary(ui: &mut Ui, world: &World, tool: Option<Tool>, is_open: bool) -> bool {
    const ICON: f32 = 16.0;
    const FIGURE_WIDTH: f32 = 48.0;
    if let Some(title) = world.level_title().filter(|_| world.is_puzzle()) {
        let (button, room) = widgets::bar_title(ui, &format!("{title}: its goals and stars"), is_open);
        let time = format!("{} of {}", words::clock(world.now()), words::clock(world.rules().steward.time_limit));
        widgets::paint_row_words(ui, room, title, (&time, theme::MUTED));
        return button.clicked();
    }
    let (energy, (goal_icon, goal, goal_colour)) = (world.energy().unwrap_or(0), goal_in_brief(world));
    let (food, food_colour) = match ticks_short(world) {
        Some(left) => ((Icon::Clock, format!("{} left", words::clock(left))), theme::BAD),
        None => ((Icon::Food, food_verdict(world).1.into()), food_verdict(world).2),
    };
    let (button, room) = widgets::bar_title(ui, &format!("Energy {energy}. {}. Goal: {goal}", food.1), is_open);
    let (upper, lower) = room.split_top_bottom_at_fraction(0.5);
    let figure = |place: Rect, icon: Icon, text: &str, colour| {
        let (symbol, rest) = place.split_left_right_at_x(place.left() + ICON);
        icon.paint(ui.painter(), symbol, colour);
        widgets::paint_line(
            ui,
            rest.with_min_x(rest.left() + 3.0),
            Align2::LEFT_CENTER,
            text,
            theme::bold(14.0),
            colour,
        );
    };
    let goal_width = ui.painter().layout_no_wrap(goal.clone(), theme::bold(14.0), goal_colour).size().x + ICON + 4.0;
    let (left, right) = lower.split_left_right_at_x(lower.right() - goal_width);
    figure(upper, Icon::Energy, &energy.to_string(), theme::GOLD);
    figure(left, food.0, &food.1, food_colour);
    figure(right, goal_icon, &goal, goal_colour);
    let track = upper.with_min_x((upper.left() + FIGURE_WIDTH).min(upper.right()));
    ui.place(track, energy_meter(world, tool).width(track.width()));
    button.clicked()
}

fn goal_in_brief(world: &World) -> (Icon, String, Color32) {
    let goals = world.goals();
    match (world.outcome(), world.finale_ticks_left(), &goals[..]) {
        (Some(_), ..) if level::is_level(world) => (Icon::Star, world.stars().to_string(), theme::GOLD),
        (Some(_), ..) => (Icon::Star, world.score().to_string(), theme::GOLD),
        (_, Some(left), _) => (Icon::Shield, words::clock(left), theme::GOLD),
        (.., [(Goal::Siege {}, _)]) => {
            (Icon::City, format!("{}/{}", world.count(Tier::City), world.rules().steward.goal_cities), theme::TEXT)
        }
        _ => (Icon::Goal, format!("{}/{}", goals.iter().filter(|goal| goal.1).count(), goals.len()), theme::TEXT),
    }
}

/// The time that is left, once that is little.
fn ticks_short(world: &World) -> Option<u64> {
    let limit = world.rules().steward.time_limit;
    let left = limit.saturating_sub(world.now());
    let is_running_out = next_end(world) == limit && !world.is_puzzle() && world.outcome().is_none();
    (is_running_out && left < LAST_TICKS.min(limit / 4)).then_some(left)
}

/// The time that a goal asks the player to last until, and after that the time limit.
fn next_end(world: &World) -> u64 {
    let untils = world.goals().into_iter().filter_map(|(goal, _)| match goal {
        Goal::Survive { until } => Some(until.0),
        _ => None,
    });
    untils.filter(|&until| until >= world.now()).max().unwrap_or(world.rules().steward.time_limit)
}

pub fn tier_icon(tier: Tier) -> Icon {
    [Icon::Hamlet, Icon::Village, Icon::Town, Icon::City][tier as usize]
}

/// An icon and a figure on the left, a remark on the right.
fn heading(ui: &mut Ui, (icon, colour): (Icon, Color32), figure: String, remark: RichText) {
    ui.horizontal(|ui| {
        icon.show(ui, 18.0, colour);
        ui.add(Label::new(theme::strong(figure)).wrap());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(remark.small()));
    });
}

fn energy(ui: &mut Ui, world: &World, tool: Option<Tool>) {
    let (energy, cap) = (world.energy().unwrap_or(0), world.rules().steward.energy_cap);
    let income = match world.outcome() {
        Some(_) => String::new(),
        None if energy == cap => "Full".into(),
        None => format!("+{:.1} a second", world.income() as f32 / 1000.0),
    };
    heading(ui, (Icon::Energy, theme::GOLD), format!("Energy {energy}"), RichText::new(income).weak());
    ui.add(energy_meter(world, tool));
}

fn energy_meter(world: &World, tool: Option<Tool>) -> Meter<'static> {
    let share = |energy: u32| energy as f32 / world.rules().steward.energy_cap as f32;
    let meter = Meter::new("Energy", share(world.energy().unwrap_or(0)), theme::GOLD);
    match tool {
        Some(tool) => meter.mark(share(tool.cost(world))),
        None => meter,
    }
}

/// In full, in one word, and as a colour.
fn food_verdict(world: &World) -> (&'static str, &'static str, Color32) {
    let people = &world.rules().people;
    match world.food_percent() {
        ..ENOUGH_FOOD => ("Starving", "Starving", theme::BAD),
        food if food < people.growth_food => ("Too little to grow", "Scarce", theme::DROUGHT),
        food if food < people.plenty_food => ("Slow growth", "Enough", theme::GOOD),
        _ => ("Plenty", "Plenty", theme::GOOD),
    }
}

fn food(ui: &mut Ui, world: &World) {
    let (food, (verdict, _, colour)) = (world.food_percent(), food_verdict(world));
    heading(ui, (Icon::Food, colour), "Food".into(), RichText::new(verdict).color(colour));
    ui.add(Meter::new("Food", food as f32 / FULL_GRANARY, colour).mark(ENOUGH_FOOD as f32 / FULL_GRANARY));
}

fn goal(ui: &mut Ui, world: &World) {
    if let Some(outcome) = world.outcome().filter(|_| !level::is_level(world)) {
        let icon = if outcome == Outcome::Won { (Icon::Star, theme::GOLD) } else { (Icon::Warning, theme::BAD) };
        heading(ui, icon, ending::verdict(outcome, world).0.into(), RichText::default());
        ui.weak(format!("{} points", world.score()));
        return;
    }
    if world.goals().iter().any(|(goal, _)| *goal == Goal::Siege {}) {
        siege(ui, world);
    }
    goals::wins_but_the_siege(ui, world);
}

fn siege(ui: &mut Ui, world: &World) {
    let (cities, wanted) = (world.count(Tier::City), world.rules().steward.goal_cities);
    let tally = if cities > wanted { format!("{cities} cities") } else { format!("{cities} of {wanted}") };
    let tally = RichText::new(tally).color(theme::GOLD);
    if let Some(left) = world.finale_ticks_left() {
        heading(ui, (Icon::Shield, theme::GOLD), format!("Hold out for {}", words::clock(left)), tally);
        ui.add(Meter::new("Siege", 1.0 - left as f32 / world.rules().steward.finale as f32, theme::GOLD));
        return;
    }
    heading(ui, (Icon::Goal, theme::GOLD), format!("Grow {wanted} cities"), tally);
    if world.ruleset() == Ruleset::Peoples {
        let needed = world.rules().trade.goods[2];
        let has_enough = |town: &&Settlement| town.limit == Some(Tier::City);
        let text = match world.settlements().iter().filter(has_enough).count() {
            ready if ready >= wanted => "They have their goods, and need time.".into(),
            _ => format!("Each takes {needed} goods, and time."),
        };
        ui.label(RichText::new(text).small().weak());
        return;
    }
    let mut leaders: Vec<_> = world.settlements().iter().collect();
    leaders.sort_by(|one, other| way_to_city(other, world).total_cmp(&way_to_city(one, world)));
    ui.spacing_mut().interact_size.y = 8.0;
    ui.horizontal(|ui| {
        let shown = wanted.min(MOST_METERS);
        let width = (ui.available_width() + ui.spacing().item_spacing.x) / shown as f32 - ui.spacing().item_spacing.x;
        for place in 0..shown {
            let (name, share) =
                leaders.get(place).map_or(("Not yet founded", 0.0), |town| (&town.name, way_to_city(town, world)));
            let colour = if place < cities { theme::GOLD } else { theme::MUTED.gamma_multiply(0.7) };
            let hint = format!("{name}: {:.0}% of the way to a city", share * 100.0);
            ui.add(Meter::new(name, share, colour).width(width)).on_hover_text(hint);
        }
    });
    ui.spacing_mut().interact_size.y = 18.0;
}

/// From 0 for a new hamlet to 1 for a city.
pub fn way_to_city(town: &Settlement, world: &World) -> f32 {
    let steps = f32::from(town.tier as u8) + world.rules().growth_percent(town) as f32 / 100.0;
    (steps / f32::from(Tier::City as u8)).min(1.0)
}

fn census(ui: &mut Ui, world: &World) {
    ui.add_space(2.0);
    ui.columns_const::<4, _>(|columns| {
        for (ui, tier) in columns.iter_mut().zip(Tier::ALL) {
            let count = world.count(tier);
            let colour = if count > 0 { theme::TEXT } else { theme::MUTED.gamma_multiply(0.6) };
            ui.horizontal(|ui| {
                tier_icon(tier).show(ui, 20.0, colour);
                ui.colored_label(colour, count.to_string());
            });
            ui.label(RichText::new(tier.name()).font(theme::regular(10.5)).weak());
        }
    });
}

fn calendar(ui: &mut Ui, world: &World) {
    let time = match ticks_short(world) {
        Some(left) => RichText::new(format!("{} left", words::clock(left))).color(theme::BAD),
        _ if world.ruleset() == Ruleset::Peoples || level::is_level(world) => {
            RichText::new(format!("{} of {}", words::clock(world.now()), words::clock(next_end(world)))).weak()
        }
        _ => RichText::new(words::clock(world.now())).weak(),
    };
    ui.horizontal(|ui| {
        let age = world.age().filter(|_| !level::is_level(world));
        ui.label(RichText::new(age.map_or("", |age| age.name())).small().color(theme::GOLD));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(time.small()))
            .inner
            .on_hover_text(format!("The world's time runs out at {}.", words::clock(world.rules().steward.time_limit)));
    });
}
