//! The search's drawer: which soups, and a gallery of what they have left.

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align, Align2, Button, ComboBox, CursorIcon, Rect, Response, RichText, Role, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};
use terra_life::{Automaton, Count, Haul, Neighbourhood, Soups, Symmetry};

use super::thumbnails::Thumbnails;
use super::{SCROLL_BAR_ROOM, note};
use crate::app::editor::Save;
use crate::app::lab::searching::Searcher;
use crate::app::lab::{Lab, figures, view};
use crate::app::shell::Shell;
use crate::app::widgets::{self, primary_button};
use crate::app::{hand, room, theme};
use crate::platform::Filter;
use crate::words::capitalised;

const HAULS: Filter = Filter { name: "Hauls", extensions: &["json"] };
const TILE_SIZE: Vec2 = vec2(92.0, 108.0);
const COMPACT_TILE_HEIGHT: f32 = 122.0;
const PICTURE_SIDE: f32 = 56.0;
const GAP: f32 = 4.0;
const ROOT_WIDTH: f32 = 150.0;
const LONGEST_ROOT: usize = 200;
/// A rich rule has thousands of kinds. The haul that is saved has them all.
const MOST_TILES: usize = 600;

#[derive(Default)]
pub struct Form {
    /// The finds as they stood when the pointer came onto the gallery, so that none moves from under a click.
    held: Option<Vec<Count>>,
    /// The last find that was opened, and how many of its soups have been.
    opened: (String, usize),
}

impl Form {
    /// Each click on the same find gives the next of its soups.
    fn next_of(&mut self, apgcode: &str, soups: &[u64]) -> Option<u64> {
        if self.opened.0 != apgcode {
            self.opened = (apgcode.into(), 0);
        }
        self.opened.1 += 1;
        soups.iter().cycle().nth(self.opened.1 - 1).copied()
    }
}

impl Lab {
    pub(super) fn show_search(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let rule = self.universe().automaton().clone();
        let searcher = self.searcher.get_or_insert_with(|| Searcher::new(shell));
        ui.add_enabled_ui(!searcher.is_running(), |ui| {
            let soups = choose_soups(ui, &searcher.soups, rule);
            if soups != searcher.soups && !searcher.is_running() {
                searcher.turn_to(soups);
                self.forms.search.held = None;
            }
        });
        show_buttons(ui, searcher, shell);
        let form = &mut self.forms.search;
        let mut wanted = None;
        if show_status(ui, searcher) {
            wanted = form.next_of("", searcher.haul.unsettled()).map(|index| (index, String::new()));
        }
        let finds = form.held.take().unwrap_or_else(|| searcher.finds.iter().take(MOST_TILES).cloned().collect());
        let gallery = ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            for find in &finds {
                if tile(ui, find, &searcher.haul, &searcher.soups.automaton, &mut self.forms.thumbnails).clicked() {
                    let index = form.next_of(&find.apgcode, searcher.haul.samples(&find.apgcode));
                    wanted = index.map(|index| (index, find.apgcode.clone()));
                }
            }
        });
        if !finds.is_empty() && ui.rect_contains_pointer(gallery.response.rect) {
            form.held = Some(finds);
        }
        if searcher.finds.len() > MOST_TILES {
            note(ui, format!("These are the rarest {MOST_TILES}. A saved haul has them all."));
        }
        if let Some((index, apgcode)) = wanted {
            let soups = searcher.soups.clone();
            self.open_soup(ui.ctx(), &soups, index, &apgcode);
        }
    }
}

fn choose_soups(ui: &mut Ui, chosen: &Soups, rule: Automaton) -> Soups {
    let (mut root, mut symmetry) = (chosen.root.clone(), chosen.symmetry);
    let is_hexagonal = rule.neighbourhood() == Neighbourhood::Hexagonal;
    ui.horizontal(|ui| {
        ui.vertical(|ui| {
            let label = ui.label(theme::caption("Root"));
            let field = widgets::text_field(&mut root).desired_width(ROOT_WIDTH).char_limit(LONGEST_ROOT);
            ui.add(field).labelled_by(label.id).on_hover_text("Any text. The same root gives the same soups.");
        });
        ui.vertical(|ui| {
            let label = ui.label(theme::caption("Symmetry"));
            let width = ui.available_width() - SCROLL_BAR_ROOM;
            let list = ComboBox::from_id_salt("symmetry").width(width).truncate().selected_text(symmetry.to_string());
            let list = list.show_ui(ui, |ui| {
                for each in Symmetry::all().filter(|each| is_hexagonal || !each.is_hexagonal()) {
                    ui.selectable_value(&mut symmetry, each, each.to_string());
                }
            });
            list.response.labelled_by(label.id);
        });
    });
    Soups::new(rule, root, symmetry)
}

fn show_buttons(ui: &mut Ui, searcher: &mut Searcher, shell: &mut Shell) {
    ui.horizontal(|ui| {
        let has_soups = searcher.haul.soups() > 0;
        if searcher.is_running() {
            if ui.add(primary_button("Stop")).clicked() {
                searcher.stop(shell);
            }
        } else if ui.add(primary_button(if has_soups { "Go on" } else { "Start" })).clicked() {
            searcher.start(ui.ctx());
        }
        let save = ui.add_enabled(has_soups, Button::new("Save the haul"));
        if save.on_hover_text("A file that terra life search --haul goes on from").clicked() {
            let haul = searcher.haul.clone();
            shell.save(Save::new("haul.json".into(), HAULS, move || serde_json::to_vec(&haul).unwrap_or_default()));
        }
    });
}

/// Says whether a soup that did not settle was asked for.
fn show_status(ui: &mut Ui, searcher: &Searcher) -> bool {
    let (haul, count) = (&searcher.haul, |number: u64| figures::count(&number.into()));
    if let Some(complaint) = &searcher.complaint {
        ui.label(RichText::new(complaint).color(theme::BAD));
    }
    if haul.soups() == 0 && !searcher.is_running() {
        let about = "Runs random soups until they settle, and shows what they leave, the rarest first";
        note(ui, format!("{about}. The rule is the pattern's, {}. Nothing is sent anywhere.", haul.rule()));
        return false;
    }
    ui.label(theme::strong(format!("{} soups, {} kinds of object", count(haul.soups()), searcher.finds.len())));
    let rate = searcher.rate().map(|rate| format!(", {} a second", count(rate as u64))).unwrap_or_default();
    let mut is_wanted = false;
    ui.horizontal_wrapped(|ui| {
        note(ui, format!("{}{rate}.", haul.rule()));
        if haul.unsettled_count() > 0 {
            let text = RichText::new(format!("{} did not settle", count(haul.unsettled_count())));
            let link = widgets::link(ui, text.font(theme::regular(12.5)));
            is_wanted = link.on_hover_text("Open one of them").clicked();
        }
    });
    is_wanted
}

fn tile(ui: &mut Ui, find: &Count, haul: &Haul, rule: &Automaton, thumbnails: &mut Thumbnails) -> Response {
    let name = find.name.map_or(find.apgcode.clone(), capitalised);
    let line = ui.max_rect().width() + GAP - 1.0;
    let compact_size = vec2(line / (line / (TILE_SIZE.x + GAP)).floor().max(1.0) - GAP, COMPACT_TILE_HEIGHT);
    let size = if room::is_compact(ui) { compact_size } else { TILE_SIZE };
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Open {name}")));
    if ui.is_rect_visible(rect) {
        let painter = ui.painter();
        let border = if response.has_focus() { Stroke::new(2.0, theme::AQUA) } else { Stroke::NONE };
        let fill = if response.hovered() { theme::HOVERED } else { theme::RAISED };
        painter.rect(rect, theme::CONTROL_RADIUS, fill, border, StrokeKind::Inside);
        let picture = Rect::from_min_size(rect.min + Vec2::splat(GAP), vec2(size.x - 2.0 * GAP, PICTURE_SIDE));
        thumbnails.paint(painter, picture, &find.apgcode, rule);
        let mut words = LayoutJob::simple(name.clone(), theme::regular(11.5), theme::TEXT, picture.width());
        words.halign = Align::Center;
        words.wrap.max_rows = 2;
        painter.galley(picture.center_bottom() + vec2(0.0, 1.0), painter.layout_job(words), theme::TEXT);
        let (end, count) = (rect.center_bottom() - vec2(0.0, 1.0), format!("× {}", figures::count(&find.count.into())));
        painter.text(end, Align2::CENTER_BOTTOM, count, theme::bold(11.5), view::kind_colour(&find.apgcode));
    }
    response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
        let soups: Vec<_> = haul.samples(&find.apgcode).iter().map(u64::to_string).collect();
        ui.label(theme::strong(name));
        note(ui, &find.apgcode);
        let prompt = format!("Click to see it form, and again for the next of these soups: {}.", soups.join(", "));
        note(ui, hand::words(ui, &prompt));
    })
}
