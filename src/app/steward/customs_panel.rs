//! The peoples, under the goal. One that has yet to pick its custom shows its three cards, while the clock runs.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Align2, Context, Label, Layout, Response, RichText, ScrollArea, Sense, TextFormat, Ui, Vec2, vec2,
};
use terra_world::{Banner, Command, Custom, Nation, World};

use super::actions;
use crate::app::shell::Shell;
use crate::app::{emblems, hand, room, theme, widgets};

const WIDTH: f32 = 218.0;
const BANNER: Vec2 = vec2(15.0, 19.0);
const CARD_PADDING: Vec2 = vec2(8.0, 5.0);
/// The room that the controls for time take at the bottom, with this panel's margins.
const BELOW: f32 = 130.0;

/// With `takes_focus`, the keyboard goes to the first card. Returns the pick, if one is made.
pub fn show(ctx: &Context, world: &World, top: f32, takes_focus: bool, shell: &Shell) -> Option<Command> {
    if world.nations().is_empty() {
        return None;
    }
    let panel = widgets::panel(ctx, "Peoples", Align2::RIGHT_TOP, vec2(0.0, top), |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing = vec2(6.0, 3.0);
        ui.spacing_mut().interact_size.y = BANNER.y;
        let height = ctx.content_rect().height() - top - BELOW;
        let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        list.show(ui, |ui| contents(ui, world, takes_focus, shell)).inner
    });
    panel.inner
}

/// The first people that has yet to pick its custom.
pub fn undecided(world: &World) -> Option<&Nation> {
    world.nations().iter().find(|nation| !nation.choices.is_empty() && world.outcome().is_none())
}

pub fn contents(ui: &mut Ui, world: &World, takes_focus: bool, shell: &Shell) -> Option<Command> {
    if let Some(nation) = undecided(world) {
        return choose(ui, world, nation, takes_focus, shell);
    }
    ui.label(theme::caption("Your peoples' customs"));
    world.nations().iter().for_each(|nation| row(ui, world, nation));
    None
}

pub fn banner(ui: &mut Ui, banner: Banner) {
    let (rect, _) = ui.allocate_exact_size(BANNER, Sense::hover());
    emblems::paint_banner(ui.painter(), rect, banner);
}

fn row(ui: &mut Ui, world: &World, nation: &Nation) {
    let row = ui.horizontal(|ui| {
        banner(ui, nation.banner);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(nation.custom.map_or("", Custom::title)).small().weak());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(&*nation.name).truncate()));
        });
    });
    let terms = |ui: &mut Ui| {
        if let Some(custom) = nation.custom {
            ui.colored_label(theme::GOOD, custom.gift());
            ui.colored_label(theme::DROUGHT, custom.price());
        }
    };
    if room::is_compact(ui) {
        terms(ui);
    }
    row.response.on_hover_ui(|ui| {
        let members = world.holdings().iter().filter(|holding| holding.nation == Some(nation.id)).count();
        ui.label(theme::strong(format!("The {}: {members} settlements", nation.name)));
        terms(ui);
    });
}

fn choose(ui: &mut Ui, world: &World, nation: &Nation, takes_focus: bool, shell: &Shell) -> Option<Command> {
    ui.horizontal(|ui| {
        banner(ui, nation.banner);
        ui.add(Label::new(theme::strong(format!("The {}", nation.name))).truncate());
    });
    let prompt = format!("{}. It can wait.", hand::with_key(ui, "Pick their custom", shell.key_name(actions::CUSTOM)));
    ui.label(RichText::new(prompt).small().color(theme::GOLD));
    let mut picked = None;
    for (index, &custom) in nation.choices.iter().enumerate() {
        let card = card(ui, custom, world.root_of(nation, custom));
        if takes_focus && index == 0 {
            card.request_focus();
        }
        // The second half of a double click would land on the next people's cards, unseen.
        picked = (card.clicked() && !card.double_clicked()).then_some(custom).or(picked);
    }
    Some(Command::Custom { people: nation.name.to_string(), custom: picked? })
}

fn card(ui: &mut Ui, custom: Custom, root: Option<&str>) -> Response {
    let mut job = LayoutJob::default();
    let width = widgets::row_size(ui, vec2(WIDTH, 0.0)).x;
    job.wrap.max_width = width - 2.0 * CARD_PADDING.x;
    job.append(&format!("{}\n", custom.title()), 0.0, TextFormat::simple(theme::bold(13.5), theme::TEXT));
    job.append(&format!("{}\n", custom.gift()), 0.0, TextFormat::simple(theme::regular(12.0), theme::GOOD));
    let price = format!("But {}{}", custom.price()[..1].to_lowercase(), &custom.price()[1..]);
    job.append(&price, 0.0, TextFormat::simple(theme::regular(12.0), theme::DROUGHT));
    let text = ui.painter().layout_job(job);
    let name = format!("{}: {} {price}", custom.title(), custom.gift());
    let response =
        widgets::row_button(ui, vec2(width, text.size().y + 2.0 * CARD_PADDING.y), &name, Some(theme::MUTED));
    ui.painter().galley(response.rect.min + CARD_PADDING, text, theme::TEXT);
    match root {
        Some(root) => response.on_hover_text(root),
        None => response,
    }
}
