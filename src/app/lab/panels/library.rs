//! The library's drawer: a card for each pattern, shelf by shelf.

use eframe::egui::{
    Align2, Color32, CursorIcon, Painter, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};
use terra_life::library::{Circuit, Entry, Gate, Shelf};

use super::note;
use super::thumbnails::thumbnail;
use crate::app::icons::Icon;
use crate::app::lab::Lab;
use crate::app::lab::model::Speed;
use crate::app::shell::Shell;
use crate::app::widgets::{self, IconButton};
use crate::app::{room, theme};

const CARD_HEIGHT: f32 = 52.0;
const THUMBNAIL_SIDE: f32 = 44.0;
/// Room at a card's right end for its button, clear of the scroll bar.
const BUTTON_ROOM: f32 = 44.0;
/// Cells around a gate, for its switches.
const GATE_MARGIN: f64 = 8.0;
const GATE_SPEED: u64 = 60;

/// The shelf that is open, or none for the gates.
pub struct Form {
    shelf: Option<Shelf>,
}

impl Default for Form {
    fn default() -> Self {
        Self { shelf: Some(Shelf::Spaceship) }
    }
}

/// What a shelf holds, the generations a second to show it at, and the cells to leave around it.
fn presentation(shelf: Shelf) -> (&'static str, u64, f64) {
    match shelf {
        Shelf::StillLife => ("Nothing is born and nothing dies, so they never change.", 5, 0.0),
        Shelf::Oscillator => ("They come back to their first shape, again and again.", 5, 3.0),
        Shelf::Spaceship => ("They come back to their first shape in another place.", 10, 6.0),
        Shelf::Methuselah => ("A few cells that take very long to settle.", 30, 40.0),
        Shelf::OtherRules => ("More states, more neighbours, or rules that ask where they are.", 10, 20.0),
        Shelf::WireWorld => ("Sparks run along wire. Draw your own circuits from the palette.", 5, 2.0),
        _ => ("They make new things for ever.", 20, 24.0),
    }
}

impl Lab {
    pub(super) fn show_library(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::chips(ui, |ui| {
            ui.style_mut().override_font_id = Some(theme::regular(13.0));
            for shelf in Shelf::ALL.iter().copied().map(Some).chain([None]) {
                ui.selectable_value(&mut self.forms.library.shelf, shelf, shelf.map_or("Logic gates", Shelf::name));
            }
        });
        let Some(shelf) = self.forms.library.shelf else { return show_gates(ui, shell) };
        note(ui, presentation(shelf).0);
        for entry in Entry::ALL.iter().chain(Entry::OF_OTHER_FAMILIES).filter(|entry| entry.shelf == shelf) {
            let pattern = entry.pattern();
            let card = card(ui, entry.name, entry.credit, |painter, rect| thumbnail(painter, rect, &pattern.universe));
            let place = Rect::from_center_size(
                card.rect.right_center() - vec2(BUTTON_ROOM / 2.0 + 4.0, 0.0),
                Vec2::splat(widgets::icon_button_side(ui)),
            );
            let ours = self.universe().automaton();
            let fits_rule =
                [Some(ours.clone()), ours.without_marks()].contains(&Some(pattern.universe.automaton().clone()));
            if fits_rule
                && ui.place(place, IconButton::new(Icon::Plus, &format!("Add {} to the pattern", entry.name))).clicked()
            {
                let centre = self.view.camera.cell_at(self.view.camera.free().center());
                self.document.paste(&pattern.universe, centre).unwrap_or_else(|why| shell.warn(why));
                // The copy has yet to be dragged into place.
                self.drawer.take_if(|_| room::is_compact(ui));
            } else if card.on_hover_text(entry.about).clicked() {
                offer_entry(entry, shell);
            }
        }
    }

    /// Runs what was just opened, at about this many generations a second. One undo takes back both.
    pub(super) fn demonstrate(&mut self, speed: u64) {
        self.document.speed = Speed::at_least(speed);
        self.document.run_as_same_step();
    }
}

fn show_gates(ui: &mut Ui, shell: &mut Shell) {
    note(ui, "A stream of gliders is a wire that is on. Where two cross, both end: enough to build a computer.");
    for &gate in Gate::ALL {
        let lamp = |painter: &Painter, rect: Rect| Icon::Lamp.paint(painter, rect.shrink(8.0), theme::AQUA);
        if card(ui, gate.name(), gate.summary(), lamp).clicked() {
            offer_gate(gate, shell);
        }
    }
}

pub fn offer_entry(entry: &Entry, shell: &mut Shell) {
    let (_, speed, margin) = presentation(entry.shelf);
    let travels = matches!(entry.shelf, Shelf::Spaceship | Shelf::OtherRules);
    Lab::offer(entry.pattern(), margin, shell, move |lab| {
        lab.follows = travels;
        lab.demonstrate(speed);
    });
}

pub fn offer_gate(gate: Gate, shell: &mut Shell) {
    Lab::offer(Circuit::new(gate).pattern(), GATE_MARGIN, shell, |lab| {
        lab.drawer = None;
        lab.forms.library.shelf = None;
        lab.demonstrate(GATE_SPEED);
    });
}

fn card(ui: &mut Ui, name: &str, byline: &str, picture: impl FnOnce(&Painter, Rect)) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), CARD_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    let painter = ui.painter();
    let border = if response.has_focus() { Stroke::new(2.0, theme::AQUA) } else { Stroke::NONE };
    let fill = if response.hovered() { theme::HOVERED } else { theme::RAISED };
    painter.rect(rect, theme::CONTROL_RADIUS, fill, border, StrokeKind::Inside);
    let frame = Rect::from_center_size(rect.left_center() + vec2(CARD_HEIGHT / 2.0, 0.0), Vec2::splat(THUMBNAIL_SIDE));
    painter.rect_filled(frame, 6.0, Color32::from_black_alpha(110));
    picture(painter, frame);
    let words = rect.with_min_x(frame.right() + 10.0).with_max_x(rect.right() - 2.0);
    let (upper, lower) = words.split_top_bottom_at_fraction(0.5);
    widgets::paint_line(ui, upper, Align2::LEFT_BOTTOM, name, theme::bold(14.0), theme::TEXT);
    widgets::paint_line(ui, lower, Align2::LEFT_TOP, byline, theme::regular(12.0), theme::MUTED);
    response.on_hover_cursor(CursorIcon::PointingHand)
}
