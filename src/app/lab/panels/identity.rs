//! The drawer that says what the selection is.

use eframe::egui::{Align2, Grid, Label, Rect, RichText, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use terra_life::{Automaton, Behaviour, BigUint, Count, Expansion, Explanation, Kind};

use super::thumbnails::Thumbnails;
use super::{Drawer, SCROLL_BAR_ROOM, note};
use crate::app::lab::identifying::LONGER;
use crate::app::lab::{Lab, figures, view};
use crate::app::shell::Shell;
use crate::app::{hand, theme};
use crate::words::capitalised;

const ROW_HEIGHT: f32 = 34.0;
const COUNT_ROOM: f32 = 54.0;
/// A pattern that takes this long to settle is called a methuselah.
const METHUSELAH: u64 = 50;

impl Lab {
    pub(super) fn show_identity(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (now, rule) = (self.universe().generation().clone(), self.universe().automaton().clone());
        let Some(asked) = &mut self.identification else { return show_hint(ui) };
        let asked_at = asked.generation().clone();
        let Some(answer) = &asked.answer else {
            if asked.task.is_some() {
                ui.label("Running it to see what it does…");
            }
            return show_hint(ui);
        };
        ui.label(RichText::new(capitalised(heading(answer))).font(theme::bold(20.0)));
        ui.label(meaning(answer, &asked_at));
        show_figures(ui, answer);
        let settled_at = answer.lifespan().filter(|&lifespan| lifespan > 0).map(|lifespan| &asked_at + lifespan);
        let is_open = answer.identity.kind == Kind::Unknown && answer.census.is_none();
        let (mut waits_longer, mut goes_there) = (false, false);
        ui.horizontal_wrapped(|ui| {
            if let Some(code) = answer.identity.apgcode.as_ref().filter(|_| ui.button("Copy the apgcode").clicked()) {
                ui.copy_text(code.clone());
                shell.toast("Copied");
            }
            if is_open {
                waits_longer = ui.button("Wait longer").clicked();
            } else if rule.block_rule().is_some_and(|rule| rule.is_isotropic())
                && ui.button("Explore its rule").clicked()
            {
                self.drawer = Some(Drawer::Explorer);
            }
            if settled_at.as_ref().is_some_and(|then| *then > now) && self.document.selected_area().is_none() {
                goes_there = ui.button("Show the ash").clicked();
            }
        });
        asked.pointed_at = show_objects(ui, answer, &rule, &mut self.forms.thumbnails);
        if asked_at != now {
            note(ui, format!("That is as of generation {}.", figures::count(&asked_at)));
        }
        show_hint(ui);
        if waits_longer {
            asked.ask(ui.ctx(), asked.wait.saturating_mul(LONGER));
        }
        if let Some(then) = settled_at.filter(|_| goes_there) {
            self.document.go_to(then).unwrap_or_else(|why| shell.warn(why));
            self.follows = true;
        }
    }
}

fn show_hint(ui: &mut Ui) {
    let hint = "Click an object, or drag a box around it. With nothing selected, the whole pattern is tried.";
    note(ui, hand::words(ui, hint));
}

/// A word or two for what it is.
pub fn heading(answer: &Explanation) -> String {
    let identity = &answer.identity;
    match (answer.behaviour(), identity.name, answer.lifespan()) {
        (Some(Behaviour::Settles), _, Some(METHUSELAH..)) => "methuselah".into(),
        (_, Some(name), _) => name.into(),
        _ if identity.kind != Kind::Unknown => identity.kind.to_string(),
        (Some(Behaviour::Settles), _, Some(0)) => "separate objects".into(),
        (Some(Behaviour::Settles), ..) => "it settles".into(),
        (Some(behaviour), ..) => behaviour.to_string(),
        (None, ..) => answer.expansion.map_or("no answer yet".into(), |expansion| format!("{expansion} growth")),
    }
}

fn meaning(answer: &Explanation, asked_at: &BigUint) -> String {
    let then = figures::count(&(asked_at + answer.lifespan().unwrap_or(0)));
    let is_one_object = answer.identity.name.is_some() && answer.identity.after < METHUSELAH;
    match (answer.behaviour(), answer.identity.kind) {
        (None, Kind::Unknown) => {
            let tried = figures::count(&answer.identity.after.into());
            let seen = match answer.expansion {
                Some(Expansion::Linear) => "it grew at an even pace, as a wickstretcher or a slow gun does",
                Some(_) => "it grew ever faster, as a breeder, a spacefiller or an explosion does",
                None => "it did not repeat, settle or grow steadily",
            };
            format!("In {tried} generations {seen}.")
        }
        (None, Kind::Empty) => "There is no live cell here.".into(),
        (None, Kind::StillLife) => "It never changes.".into(),
        (None, Kind::Oscillator) => "It comes back to the same shape in the same place.".into(),
        (None, _) => "It comes back to the same shape in another place. c is a cell a generation.".into(),
        (Some(Behaviour::Gun), _) => "It stays where it is, and sends out spaceships for ever.".into(),
        (Some(Behaviour::Puffer), _) => "It travels, and leaves a trail for ever.".into(),
        (Some(Behaviour::Rake), _) => "It travels, and sends out spaceships for ever.".into(),
        (_, Kind::Empty) => format!("It dies out at generation {then}."),
        _ if answer.lifespan() == Some(0) => "They will never disturb each other.".into(),
        _ if is_one_object => format!("That is what it has become at generation {then}."),
        _ => format!("It settles at generation {then}."),
    }
}

fn show_figures(ui: &mut Ui, answer: &Explanation) {
    let (identity, measures, growth) = (&answer.identity, answer.measures.as_ref(), answer.growth());
    let count = |number: u64| figures::count(&number.into());
    let changing = measures.filter(|_| identity.kind != Kind::StillLife);
    let range = measures.and_then(|measures| measures.rule_range.as_ref());
    let is_called_by_kind = heading(answer) == identity.kind.to_string() || identity.period.is_none();
    let rows = [
        ("Kind", if is_called_by_kind { None } else { Some(identity.kind.to_string()) }, "What it is in the end"),
        ("Lifespan", answer.lifespan().filter(|&span| span > 0).map(count), "The generations that it takes to settle"),
        (
            "Period",
            identity.period.or(growth.map(|growth| growth.period)).map(count),
            "The generations between repeats",
        ),
        ("Speed", identity.speed().or(growth.and_then(|growth| growth.speed())), "c is a cell a generation"),
        ("Moves by", identity.speed().map(|_| format!("{:?}", identity.shift)), "Right and down, in a period"),
        (
            "Heat",
            changing.map(|it| format!("{}", (it.heat * 10.0).round() / 10.0)),
            "The cells that change in a generation",
        ),
        (
            "Volatility",
            changing.and_then(|it| Some(format!("{:.2}", it.volatility?))),
            "The share of its cells that change",
        ),
        ("Mod", changing.map(|it| count(it.modulus)), "The generations until it has its shape again, perhaps turned"),
        ("apgcode", identity.apgcode.clone(), "Its name on Catagolue"),
        ("Least rule", range.map(|(least, _)| least.to_string()), "The births and survivals that it needs"),
        ("Greatest", range.map(|(_, greatest)| greatest.to_string()), "All the births and survivals that it can bear"),
    ];
    Grid::new("identity").num_columns(2).min_row_height(18.0).spacing(vec2(10.0, 3.0)).show(ui, |ui| {
        for (name, value, about) in rows {
            let Some(value) = value else { continue };
            ui.label(theme::caption(name)).on_hover_text(about);
            ui.add(Label::new(theme::strong(value)).truncate());
            ui.end_row();
        }
    });
}

/// Returns the apgcode that the pointer is on.
fn show_objects(ui: &mut Ui, answer: &Explanation, rule: &Automaton, thumbnails: &mut Thumbnails) -> Option<String> {
    let census = answer.census.as_ref()?;
    let (caption, counts) = match answer.growth() {
        Some(growth) => ("It makes in each period".into(), &growth.emits),
        None if census.objects.len() > 1 => {
            (format!("{} objects", figures::count(&census.objects.len().into())), &census.counts)
        }
        None => return None,
    };
    ui.label(theme::caption(&caption));
    let mut pointed_at = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for count in counts {
            if object_row(ui, count, rule, thumbnails) {
                pointed_at = Some(count.apgcode.clone());
            }
        }
    });
    pointed_at
}

/// Says whether the pointer is on it.
fn object_row(ui: &mut Ui, count: &Count, rule: &Automaton, thumbnails: &mut Thumbnails) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width() - SCROLL_BAR_ROOM, ROW_HEIGHT), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, count.to_string()));
    if ui.is_rect_visible(rect) {
        let painter = ui.painter();
        painter.rect_filled(
            rect,
            theme::CONTROL_RADIUS,
            if response.hovered() { theme::HOVERED } else { theme::RAISED },
        );
        let picture = Rect::from_min_size(rect.min, Vec2::splat(ROW_HEIGHT)).shrink(2.0);
        thumbnails.paint(painter, picture, &count.apgcode, rule);
        let name = count.name.map_or(count.apgcode.clone(), capitalised);
        let clipped = painter.with_clip_rect(rect.with_max_x(rect.right() - COUNT_ROOM));
        clipped.text(
            picture.right_center() + vec2(10.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            theme::regular(14.0),
            theme::TEXT,
        );
        let (end, number) = (rect.right_center() - vec2(10.0, 0.0), figures::count(&count.count.into()));
        painter.text(end, Align2::RIGHT_CENTER, number, theme::bold(14.0), view::kind_colour(&count.apgcode));
    }
    response.on_hover_text(&count.apgcode).hovered()
}
