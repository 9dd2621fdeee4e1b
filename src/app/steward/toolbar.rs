//! The tools, the advice on the one in hand, and the controls for time.

use std::sync::Arc;

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Align2, Area, Button, Context, Galley, Id, Label, Layout, Pos2, RichText, TextFormat, Ui, Vec2, vec2,
};
use terra_world::{Tool, World};

use super::preview::Remark;
use super::tool::ToolDetails;
use super::{actions, hud, level};
use crate::app::icons::Icon;
use crate::app::keys::Action;
use crate::app::room::Shape;
use crate::app::shell::Shell;
use crate::app::widgets::{self, IconButton, ToolButton};
use crate::app::{hand, mode_bar, room, steering, theme};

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
    PutDown,
    Use,
    UseAtMark,
    TogglePause,
    Speed(u8),
    Fit,
    ToggleDetails,
    Undo,
    Hint,
    RunOrRewind,
    Help,
    Menu,
}

/// A button beside the tools.
pub struct Extra {
    pub icon: Icon,
    pub name: &'static str,
    pub key: Option<Action>,
    pub is_enabled: bool,
    pub is_main: bool,
    pub order: Order,
}

pub fn next_speed(speed: u8) -> u8 {
    SPEEDS.iter().map(|&(other, _)| other).find(|&other| other > speed).unwrap_or(1)
}

fn tools_in(world: &World) -> Vec<Tool> {
    Tool::ALL.iter().copied().filter(|tool| tool.is_in(world)).collect()
}

/// In the compact layout the tools are followed by the way back to the whole island.
pub fn tools(ctx: &Context, world: &World, in_hand: Option<Tool>, extras: &[Extra], shell: &Shell) -> Option<Order> {
    let tools = tools_in(world);
    let overview =
        Extra { icon: Icon::Fit, name: "Overview", key: None, is_enabled: true, is_main: false, order: Order::Fit };
    let extras = Vec::from_iter(room::is_compact(ctx).then_some(&overview).into_iter().chain(extras));
    let mut order = None;
    widgets::toolbar(ctx, "Tools", Some(dock_height(ctx, world)), |ui| {
        widgets::tool_grid(ui, tools.len() + extras.len(), |ui, index, width| {
            let pressed = match tools.get(index) {
                Some(&tool) => tool_button(ui, world, tool, in_hand, width, shell),
                None => extra_button(ui, extras[index - tools.len()], width, shell),
            };
            order = pressed.or(order);
        });
    });
    order
}

fn tool_button(
    ui: &mut Ui,
    world: &World,
    tool: Tool,
    in_hand: Option<Tool>,
    width: f32,
    shell: &Shell,
) -> Option<Order> {
    let button = ToolButton::new(tool.icon(), tool.title()).within(width).key(shell.key_name(tool.action()));
    let button = match tool.left_in(world) {
        Some(left) => button.count(left),
        None => button.cost(tool.cost(world), world.energy().unwrap_or(0) as f32),
    };
    let response = ui.add(button.tint(tool.colour()).selected(in_hand == Some(tool)));
    response.on_hover_ui(|ui| explain(ui, tool, world)).clicked().then_some(Order::Pick(tool))
}

fn extra_button(ui: &mut Ui, extra: &Extra, width: f32, shell: &Shell) -> Option<Order> {
    let tint = if extra.is_main { theme::GOLD } else { theme::MUTED };
    let button = ToolButton::new(extra.icon, extra.name).within(width).tint(tint);
    let button = extra.key.into_iter().fold(button, |button, key| button.key(shell.key_name(key)));
    ui.add_enabled(extra.is_enabled, button).clicked().then_some(extra.order)
}

/// The tools and the advice have the same, so that the map does not move when one takes the other's place.
fn dock_height(ctx: &Context, world: &World) -> f32 {
    const ADVICE_AND_BUTTONS: f32 = 72.0;
    let extras = 1 + usize::from(!world.hints().is_empty()) + if world.is_puzzle() { 2 } else { 0 };
    widgets::tool_grid_height(ctx, tools_in(world).len() + extras).max(ADVICE_AND_BUTTONS)
}

/// The compact layout's dock while a tool is in hand or a site is aimed at: the advice, and a button for yes and for no.
pub fn aiming(
    ctx: &Context,
    world: &World,
    tool: Option<Tool>,
    remarks: &[Remark],
    offer: Option<Offer>,
) -> Option<Order> {
    let height = dock_height(ctx, world);
    widgets::toolbar(ctx, "Advice", Some(height), |ui| {
        ui.vertical_centered(|ui| {
            ui.set_min_height(height - theme::FINGER - ui.spacing().item_spacing.y);
            ui.label(lettering(ctx, remarks, ui.available_width()));
        });
        let is_lying = room::shape(ctx) == Shape::Lying;
        widgets::footer(ui, |ui| {
            let width = ui.available_width();
            let no = Button::new(if tool.is_some() { "Put down" } else { "Cancel" });
            let no = ui.add(no.min_size(vec2(if is_lying { width } else { 0.0 }, 0.0)));
            let rest =
                vec2(if is_lying { width } else { width - no.rect.width() - ui.spacing().item_spacing.x - 1.0 }, 0.0);
            let yes = match offer {
                Some(offer) => ui.add(widgets::primary_button(&offer.words()).min_size(rest)),
                None => {
                    let prompt = RichText::new(prompt(ctx, world, tool)).font(theme::bold(14.0)).color(theme::GOLD);
                    ui.add_sized(vec2(rest.x, theme::FINGER), Label::new(prompt).wrap())
                }
            };
            // These buttons take the tools' place, and the second half of a double click was meant for a tool.
            let pressed = [(no, Order::PutDown), (yes, Order::UseAtMark)].into_iter();
            pressed.filter(|(button, _)| button.clicked() && !button.double_clicked()).map(|(_, order)| order).next()
        })
    })
}

fn prompt(ctx: &Context, world: &World, tool: Option<Tool>) -> String {
    match tool {
        Some(tool) if tool.is_dragged(world) => format!("{}: drag along the coast", tool.title()),
        Some(tool) if hand::is_finger(ctx) => format!("{}: tap the map to aim", tool.title()),
        Some(tool) => format!("{}: click the map", tool.title()),
        None => hand::words(ctx, "Click to settle"),
    }
}

/// The compact layout's bar: the menu, the figures in brief, and time.
pub fn top_bar(
    ctx: &Context,
    world: &World,
    tool: Option<Tool>,
    (paused, speed): (bool, u8),
    shows_details: bool,
    shell: &Shell,
) -> Option<Order> {
    let mut order = None;
    let note = |order: &mut Option<Order>, is_pressed: bool, meaning| *order = is_pressed.then_some(meaning).or(*order);
    widgets::top_bar(
        ctx,
        &mut order,
        |ui, order| note(order, mode_bar::menu_button(ui, shell), Order::Menu),
        |ui, order| note(order, hud::summary(ui, world, tool, shows_details), Order::ToggleDetails),
        |ui, order| {
            if world.outcome().is_none() {
                note(order, speed_button(ui, speed), Order::Speed(next_speed(speed)));
                note(order, ui.add(pause_button(paused, shell)).clicked(), Order::TogglePause);
            }
        },
    );
    order
}

fn speed_button(ui: &mut Ui, speed: u8) -> bool {
    let button = widgets::row_button(ui, Vec2::splat(theme::FINGER), &format!("Speed {speed}×"), None);
    let colour = if speed > 1 { theme::GOLD } else { theme::TEXT };
    widgets::paint_line(ui, button.rect, Align2::CENTER_CENTER, &format!("{speed}×"), theme::bold(15.0), colour);
    button.on_hover_text("The next speed").clicked()
}

fn pause_button(paused: bool, shell: &Shell) -> IconButton<'static> {
    let (icon, name) = if paused { (Icon::Play, "Resume") } else { (Icon::Pause, "Pause") };
    IconButton::new(icon, name).key(shell.key_name(actions::PAUSE)).selected(paused)
}

/// A card of the compact layout that is one button. Says whether it was pressed.
pub fn notice(ctx: &Context, text: &str) -> bool {
    let card = widgets::panel(ctx, "Notice", Align2::RIGHT_BOTTOM, Vec2::ZERO, |ui| {
        let row = widgets::row_button(ui, widgets::row_size(ui, Vec2::ZERO), text, None);
        let room = row.rect.shrink(4.0);
        widgets::paint_line(ui, room, Align2::CENTER_CENTER, text, theme::bold(14.0), theme::GOLD);
        row.clicked()
    });
    card.inner
}

fn explain(ui: &mut Ui, tool: Tool, world: &World) {
    let price =
        tool.left_in(world).map_or_else(|| format!("{} energy", tool.cost(world)), |left| format!("{left} left"));
    ui.label(theme::strong(format!("{}: {price}", tool.title())));
    ui.label(tool.purpose(world));
    ui.weak(tool.side_effect_in(world));
}

/// In place of the tools, once the game is over.
pub fn way_to_result(ctx: &Context, world: &World) -> Option<Order> {
    let is_pressed = widgets::toolbar(ctx, "Result", None, |ui| {
        let contents = |ui: &mut Ui| {
            ui.label(theme::strong(if world.is_puzzle() { "Solved." } else { "The game is over." }));
            ui.add(widgets::primary_button("Show the result")).clicked()
        };
        if room::is_compact(ui) {
            return ui.vertical_centered_justified(contents).inner;
        }
        ui.spacing_mut().interact_size.y = widgets::PRIMARY_BUTTON_SIZE.y;
        ui.horizontal(contents).inner
    });
    is_pressed.then_some(Order::Menu)
}

/// A button that does something on the marked cell.
#[derive(Clone, Copy)]
pub struct Offer {
    /// A tool's name, or another verb.
    pub deed: &'static str,
    /// The ghost is on the mark, and not under the mouse.
    pub is_shown: bool,
}

impl Offer {
    fn words(self) -> String {
        format!("{} {}", self.deed, if self.is_shown { "here" } else { "at the mark" })
    }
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
    let room = (ctx.content_rect().width() - 2.0 * CORNER_ROOM).clamp(ADVICE_WIDTHS.0, ADVICE_WIDTHS.1);
    let text = lettering(ctx, remarks, room);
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
                let (offer, key) = (offer?, shell.key_name(actions::CAST));
                let words = if offer.is_shown { hand::with_key(ctx, &offer.words(), key) } else { offer.words() };
                ui.button(words).clicked().then_some(Order::UseAtMark)
            });
            column.inner
        });
        framed.inner
    });
    shown.inner
}

/// The remarks in a row, which breaks between two of them and not inside one.
fn lettering(ctx: &Context, remarks: &[Remark], room: f32) -> Arc<Galley> {
    const BETWEEN: &str = "  ·  ";
    let font = if room::is_compact(ctx) { theme::regular(14.0) } else { theme::bold(14.0) };
    let width =
        |text: &str| ctx.fonts_mut(|fonts| fonts.layout_no_wrap(text.into(), font.clone(), theme::TEXT).size().x);
    let mut job = LayoutJob { halign: Align::Center, ..LayoutJob::default() };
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
            ui.add_enabled_ui(world.outcome().is_none(), |ui| {
                button(ui, pause_button(paused, shell), Order::TogglePause);
                sped = widgets::segmented(ui, &mut speed, &SPEEDS).clicked();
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
                    let seed = world.level_title().filter(|_| level::is_level(world)).unwrap_or(&seed);
                    ui.add(Label::new(RichText::new(seed).small().weak()).truncate());
                });
            });
        });
    });
    order.or(sped.then_some(Order::Speed(speed)))
}
