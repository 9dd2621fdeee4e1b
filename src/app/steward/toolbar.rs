//! The bottom edge: the tools, the line of advice over them, and the controls for time.

use std::sync::Arc;

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Align2, Area, Context, Galley, Id, Label, Layout, Pos2, RichText, TextFormat, Ui, Vec2, vec2,
};
use terra_world::World;

use super::actions;
use super::preview::Remark;
use super::tool::Tool;
use crate::app::icons::Icon;
use crate::app::shell::Shell;
use crate::app::widgets::{self, IconButton, ToolButton};
use crate::app::{steering, theme};

const CONTROLS_WIDTH: f32 = 218.0;
/// The advice is as wide as the corner panels allow, within these bounds, so that it has few rows.
const ADVICE_WIDTHS: (f32, f32) = (480.0, 720.0);
const CORNER_ROOM: f32 = CONTROLS_WIDTH + 62.0;
/// The room that the toolbar takes under the advice.
const ADVICE_LIFT: f32 = 86.0;
/// What its frame and a button may add to its text, and how far it keeps from the middle of the cell that it is about.
const ADVICE_SURROUND: Vec2 = vec2(26.0, 56.0);
const CLEARANCE: f32 = 34.0;
/// Where it goes when it would cover the aim: under the mode bar and a toast.
const ADVICE_DROP: f32 = 116.0;
pub const SPEEDS: [(u8, &str); 3] = [(1, "1×"), (2, "2×"), (4, "4×")];

/// Something that the player asked for, by a button or a key.
#[derive(Clone, Copy)]
pub enum Order {
    Pick(Tool),
    Use,
    UseAtMark,
    TogglePause,
    Speed(u8),
    Fit,
    Help,
    Menu,
}

pub fn tools(ctx: &Context, world: &World, in_hand: Option<Tool>, shell: &Shell) -> Option<Order> {
    let energy = world.energy().unwrap_or(0) as f32;
    let mut order = None;
    widgets::panel(ctx, "Tools", Align2::CENTER_BOTTOM, Vec2::ZERO, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.horizontal(|ui| {
            for tool in Tool::ALL.into_iter().filter(|tool| tool.is_in(world)) {
                let button = ToolButton::new(tool.icon(), tool.name())
                    .key(shell.key_name(tool.action()))
                    .cost(tool.cost(world), energy)
                    .tint(tool.colour())
                    .selected(in_hand == Some(tool));
                if ui.add(button).on_hover_ui(|ui| explain(ui, tool, world)).clicked() {
                    order = Some(Order::Pick(tool));
                }
            }
        });
    });
    order
}

fn explain(ui: &mut Ui, tool: Tool, world: &World) {
    ui.label(theme::strong(format!("{}: {} energy", tool.name(), tool.cost(world))));
    ui.label(tool.purpose(world.ruleset()));
    ui.weak(tool.side_effect(world.ruleset()));
}

/// In place of the tools, once the game is over.
pub fn way_to_result(ctx: &Context) -> Option<Order> {
    let panel = widgets::panel(ctx, "Result", Align2::CENTER_BOTTOM, Vec2::ZERO, |ui| {
        let row = ui.horizontal(|ui| {
            ui.set_min_height(widgets::PRIMARY_BUTTON_SIZE.y);
            ui.label(theme::strong("The game is over."));
            ui.add(widgets::primary_button("Show the result")).clicked()
        });
        row.inner
    });
    if panel.inner { Some(Order::Menu) } else { None }
}

/// A button that does something on the marked cell.
#[derive(Clone, Copy)]
pub struct Offer {
    /// A tool's name, or another verb.
    pub deed: &'static str,
    /// The ghost is on the mark, and not under the mouse.
    pub is_shown: bool,
}

/// `subject` is the place on the screen that the advice is about, which it keeps clear of.
pub fn advice(
    ctx: &Context,
    remarks: &[Remark],
    offer: Option<Offer>,
    subject: Option<Pos2>,
    shell: &Shell,
) -> Option<Order> {
    if remarks.is_empty() {
        return None;
    }
    let text = lettering(ctx, remarks);
    let area = Area::new(Id::unique("advice")).accessible_name("Advice").interactable(offer.is_some()).fade_in(false);
    let lift = vec2(0.0, -theme::EDGE - ADVICE_LIFT);
    let usual_room =
        Align2::CENTER_BOTTOM.anchor_size(ctx.content_rect().center_bottom() + lift, text.size() + ADVICE_SURROUND);
    let area = if subject.is_some_and(|subject| usual_room.expand(CLEARANCE).contains(subject)) {
        area.anchor(Align2::CENTER_TOP, vec2(0.0, ADVICE_DROP))
    } else {
        area.anchor(Align2::CENTER_BOTTOM, lift)
    };
    let shown = area.show(ctx, |ui| {
        let framed = widgets::glass().show(ui, |ui| {
            ui.set_width(text.size().x.max(offer.map_or(0.0, |_| CONTROLS_WIDTH)));
            let column = ui.vertical_centered(|ui| {
                ui.label(text);
                let Offer { deed, is_shown } = offer?;
                let place =
                    if is_shown { format!("here ({})", shell.key_name(actions::CAST)) } else { "at the mark".into() };
                ui.button(format!("{deed} {place}")).clicked().then_some(Order::UseAtMark)
            });
            column.inner
        });
        framed.inner
    });
    shown.inner
}

/// The remarks in a row, which breaks between two of them and not inside one.
fn lettering(ctx: &Context, remarks: &[Remark]) -> Arc<Galley> {
    const BETWEEN: &str = "  ·  ";
    let font = theme::bold(14.0);
    let width =
        |text: &str| ctx.fonts_mut(|fonts| fonts.layout_no_wrap(text.into(), font.clone(), theme::TEXT).size().x);
    let mut job = LayoutJob { halign: Align::Center, ..LayoutJob::default() };
    let room = (ctx.content_rect().width() - 2.0 * CORNER_ROOM).clamp(ADVICE_WIDTHS.0, ADVICE_WIDTHS.1);
    job.wrap.max_width = room;
    let mut filled = 0.0;
    for (index, (text, colour)) in remarks.iter().enumerate() {
        let longer = filled + width(BETWEEN) + width(text);
        let fits = index > 0 && longer < room;
        let joint = if fits {
            BETWEEN
        } else if index > 0 {
            "\n"
        } else {
            ""
        };
        filled = if fits { longer } else { width(text) };
        job.append(joint, 0.0, TextFormat::simple(font.clone(), theme::MUTED));
        job.append(text, 0.0, TextFormat::simple(font.clone(), *colour));
    }
    ctx.fonts_mut(|fonts| fonts.layout_job(job))
}

pub fn controls(ctx: &Context, world: &World, paused: bool, mut speed: u8, shell: &Shell) -> Option<Order> {
    let mut order = None;
    let mut button =
        |ui: &mut Ui, button: IconButton<'_>, meaning| order = ui.add(button).clicked().then_some(meaning).or(order);
    let mut sped = false;
    widgets::panel(ctx, "Time and menu", Align2::RIGHT_BOTTOM, Vec2::ZERO, |ui| {
        ui.set_width(CONTROLS_WIDTH);
        ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
        ui.horizontal(|ui| {
            let (icon, name) = if paused { (Icon::Play, "Resume") } else { (Icon::Pause, "Pause") };
            ui.add_enabled_ui(world.outcome().is_none(), |ui| {
                let pause = IconButton::new(icon, name).key(shell.key_name(actions::PAUSE)).selected(paused);
                button(ui, pause, Order::TogglePause);
                sped = widgets::segmented(ui, &mut speed, &SPEEDS).changed();
            });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                button(ui, IconButton::new(Icon::Menu, "Menu").key("Esc"), Order::Menu);
            });
        });
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                button(ui, IconButton::new(Icon::Help, "How to play").key(shell.key_name(actions::HELP)), Order::Help);
                button(
                    ui,
                    IconButton::new(Icon::Fit, "Show the whole island").key(shell.key_name(steering::FIT)),
                    Order::Fit,
                );
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let seed = format!("Seed {} · {}", world.seed(), world.difficulty().unwrap_or_default());
                    ui.add(Label::new(RichText::new(seed).small().weak()).truncate());
                });
            });
        });
    });
    order.or(sped.then_some(Order::Speed(speed)))
}
