//! A list of a level's goals, each with the fields of its kind.

use std::mem::discriminant;
use std::ops::RangeInclusive;
use std::sync::Arc;

use eframe::egui::{ComboBox, DragValue, Ui};
use terra_world::{Crisis, Goal, Good, Ruleset, TICKS_PER_SECOND, Tier, Time, World};

use crate::app::icons::Icon;
use crate::app::widgets::IconButton;
use crate::words::clock;

const KIND_WIDTH: f32 = 190.0;
const LONGEST_SECONDS: u64 = 60 * 60;

/// Each kind of goal that suits this world and game, under its name, as it first appears.
fn kinds(world: &World, game: Ruleset) -> Vec<(&'static str, Goal)> {
    let mark = world.labels().first().map_or(world.bounds().centre(), |label| label.at);
    let minutes = |minutes: u64| Time(minutes * 60 * TICKS_PER_SECOND);
    let mut kinds = vec![
        ("Hold five cities", Goal::Siege {}),
        ("Have settlements", Goal::Settlements { count: 3, tier: Tier::Town }),
        ("Last until", Goal::Survive { until: minutes(5) }),
        ("End every trouble", Goal::Calm {}),
        ("End one crisis", Goal::Cured { crisis: Crisis::Drought }),
        ("Have land at", Goal::Land { x: mark.x, y: mark.y, radius: 2 }),
        ("Have sea at", Goal::Sea { x: mark.x, y: mark.y, radius: 2 }),
        ("Leave no gun firing", Goal::NoGuns {}),
        ("Have peoples", Goal::Peoples { count: 1, size: 0 }),
        ("Win by", Goal::Within { time: minutes(10) }),
        ("Powers, at most", Goal::Powers { most: 10, tool: None }),
        ("Storms, at most", Goal::Storms { most: 0 }),
        ("Keep all unharmed", Goal::Unharmed { name: None }),
        ("Let none shrink", Goal::NoFall { name: None }),
        ("Lose no settlement", Goal::NoRuin { name: None }),
    ];
    let names = Vec::from_iter(world.settlements().iter().take(2).map(|town| town.name.clone()));
    if let Some(name) = names.first() {
        kinds.push(("Grow a settlement", Goal::Grown { name: name.clone(), tier: Tier::City }));
        kinds.push(("Bring a good to", Goal::Gets { name: name.clone(), good: Good::Wine }));
    }
    if let [from, to] = &names[..] {
        kinds.push(("Join by land", Goal::Joined { from: from.clone(), to: to.clone() }));
        kinds.push(("Part by water", Goal::Apart { from: from.clone(), to: to.clone() }));
        kinds.push(("Link by road or ferry", Goal::Linked { from: from.clone(), to: to.clone(), by: None }));
    }
    kinds.retain(|(_, goal)| game == Ruleset::Peoples || !goal.needs_peoples());
    kinds
}

/// `noun` is what one entry is called. The list keeps a length within `lengths`, and grows by `fresh`.
pub fn show(
    ui: &mut Ui,
    noun: &str,
    goals: &mut Vec<Goal>,
    (lengths, fresh): (RangeInclusive<usize>, Goal),
    world: &World,
    game: Ruleset,
) {
    let (kinds, can_remove) = (kinds(world, game), goals.len() > *lengths.start());
    let mut number = 0;
    goals.retain_mut(|goal| {
        number += 1;
        let name = format!("{noun} {number}");
        let row = ui.horizontal_wrapped(|ui| {
            let known = kinds.iter().find(|(_, kind)| discriminant(kind) == discriminant(goal));
            let list = ComboBox::from_id_salt(&name).width(KIND_WIDTH).height(ui.content_rect().height() / 2.0);
            let list = list.selected_text(known.map_or("Not in this game", |(title, _)| title)).show_ui(ui, |ui| {
                for (title, kind) in &kinds {
                    let is_chosen = discriminant(kind) == discriminant(goal);
                    if ui.selectable_label(is_chosen, *title).clicked() && !is_chosen {
                        *goal = kind.clone();
                    }
                }
            });
            list.response.accessible_name(&name);
            fields(ui, &name, goal, world);
            can_remove && ui.add(IconButton::new(Icon::Trash, &format!("Remove {name}"))).clicked()
        });
        !row.inner
    });
    if goals.len() < *lengths.end() && ui.button(format!("Add a {noun}")).clicked() {
        goals.push(fresh);
    }
}

fn fields(ui: &mut Ui, name: &str, goal: &mut Goal, world: &World) {
    let count = |ui: &mut Ui, value: &mut u32, least| {
        ui.add(DragValue::new(value).range(least..=99)).accessible_name(format!("{name}: how many"));
    };
    let tier =
        |ui: &mut Ui, tier: &mut Tier| pick(ui, &format!("{name}: size"), tier, Tier::ALL, |tier| tier.name().into());
    let town = |ui: &mut Ui, role: &str, chosen: &mut Arc<str>| {
        let names = world.settlements().iter().map(|town| town.name.clone());
        pick(ui, &format!("{name}: {role}"), chosen, names, |name| name.to_string());
    };
    match goal {
        Goal::Settlements { count: wanted, tier: least } => {
            count(ui, wanted, 1);
            tier(ui, least);
        }
        Goal::Survive { until: Time(ticks) } | Goal::Within { time: Time(ticks) } => {
            time(ui, &format!("{name}: time"), ticks)
        }
        Goal::Cured { crisis } => {
            pick(ui, &format!("{name}: crisis"), crisis, Crisis::ALL.iter().copied(), |crisis| crisis.name().into());
        }
        Goal::Land { x, y, radius } | Goal::Sea { x, y, radius } => {
            let bounds = world.bounds();
            ui.add(DragValue::new(x).range(0..=bounds.width - 1).prefix("x ")).accessible_name(format!("{name}: x"));
            ui.add(DragValue::new(y).range(0..=bounds.height - 1).prefix("y ")).accessible_name(format!("{name}: y"));
            ui.add(DragValue::new(radius).range(0..=20).prefix("radius ")).accessible_name(format!("{name}: radius"));
            if !world.labels().is_empty() {
                let mut at = terra_world::Cell::new(*x, *y);
                let title =
                    |at: &_| world.labels().iter().find(|label| label.at == *at).map(|label| label.text.to_string());
                let places = world.labels().iter().map(|label| label.at);
                pick(ui, &format!("{name}: label"), &mut at, places, |at| title(at).unwrap_or("At a label…".into()));
                (*x, *y) = (at.x, at.y);
            }
        }
        Goal::Peoples { count: wanted, .. } => count(ui, wanted, 1),
        Goal::Powers { most, .. } | Goal::Storms { most } => count(ui, most, 0),
        Goal::Grown { name: settlement, tier: least } => {
            town(ui, "settlement", settlement);
            tier(ui, least);
        }
        Goal::Gets { name: settlement, good } => {
            town(ui, "settlement", settlement);
            pick(ui, &format!("{name}: good"), good, Good::ALL.iter().copied(), |good| good.name().into());
        }
        Goal::Joined { from, to } | Goal::Apart { from, to } | Goal::Linked { from, to, .. } => {
            town(ui, "from", from);
            town(ui, "to", to);
        }
        _ => {}
    }
}

fn pick<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    options: impl IntoIterator<Item = T>,
    title: impl Fn(&T) -> String,
) {
    let list = ComboBox::from_id_salt(name).width(0.0).selected_text(title(value)).show_ui(ui, |ui| {
        for option in options {
            let text = title(&option);
            ui.selectable_value(value, option, text);
        }
    });
    list.response.accessible_name(name);
}

/// A field for minutes and seconds.
pub fn time(ui: &mut Ui, name: &str, ticks: &mut u64) {
    let read = |text: &str| match text.trim().split_once(':') {
        Some((minutes, seconds)) => Some(60.0 * minutes.parse::<f64>().ok()? + seconds.parse::<f64>().ok()?),
        None => text.trim().parse().ok(),
    };
    let mut seconds = *ticks / TICKS_PER_SECOND;
    let field = DragValue::new(&mut seconds).range(1..=LONGEST_SECONDS).custom_parser(read);
    let field = field.custom_formatter(|seconds, _| clock(seconds as u64 * TICKS_PER_SECOND));
    ui.add(field).accessible_name(name);
    *ticks = seconds * TICKS_PER_SECOND;
}
