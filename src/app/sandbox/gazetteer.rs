//! The gazetteer, as a panel: a list to search, and the entry that is chosen.

use eframe::egui::{Context, Label, RichText, ScrollArea, Ui, vec2};
use terra_atlas::{Entry, Gazetteer, Painting, Sentence, Subject};
use terra_world::{Cell, World};

use super::form;
use super::panels::Order;
use crate::app::editor::job_of;
use crate::app::icons::Icon;
use crate::app::theme;
use crate::app::widgets::{self, IconButton};
use crate::platform::Job;

const ROW_HEIGHT: f32 = 42.0;
/// A running world is written up again this often, in ticks.
const FRESH_FOR: u64 = 120;

/// All that a gazetteer depends on: the edits so far, the year, the clock roughly, and how it measures.
type Version = (u64, Option<u32>, u64, Painting);

#[derive(Default)]
pub struct GazetteerPanel {
    written: Option<Gazetteer>,
    version: Option<Version>,
    job: Option<Job<Gazetteer>>,
    chapter: &'static str,
    search: String,
    /// Its subject and its cell, or for a span of years its name. They outlast a new name and another year.
    chosen: Option<Key>,
}

#[derive(Clone, PartialEq)]
enum Key {
    Subject(Subject),
    Landmark(Option<Cell>),
    Years(String),
}

fn key_of(entry: &Entry) -> Key {
    match entry.subject {
        Subject::Ruin(id) => Key::Subject(Subject::Settlement(id)),
        Subject::Landmark => Key::Landmark(entry.at),
        Subject::Years => Key::Years(entry.name.clone()),
        subject => Key::Subject(subject),
    }
}

impl GazetteerPanel {
    /// `edits` is how many there have been.
    pub fn follow(&mut self, ctx: &Context, world: &World, edits: u64, painting: &Painting) {
        if let Some(gazetteer) = self.job.as_mut().and_then(Job::poll) {
            (self.written, self.job) = (Some(gazetteer), None);
        }
        let version = (edits, world.past().map(|past| past.year()), world.now() / FRESH_FOR, painting.clone());
        if self.job.is_none() && self.version.as_ref() != Some(&version) {
            self.job = Some(job_of(ctx, Gazetteer::of(world.clone(), painting.clone()), |gazetteer| gazetteer));
            self.version = Some(version);
        }
    }

    /// Turns to the settlement or the ruin on a cell.
    pub fn choose_at(&mut self, at: Cell) {
        let is_there =
            |entry: &&Entry| entry.at == Some(at) && matches!(entry.subject, Subject::Settlement(_) | Subject::Ruin(_));
        self.chosen =
            self.written.iter().flat_map(Gazetteer::entries).find(is_there).map(key_of).or(self.chosen.take());
    }

    /// The cell of the entry that is open.
    pub fn place(&self) -> Option<Cell> {
        self.open_entry()?.at
    }

    fn open_entry(&self) -> Option<&Entry> {
        let chosen = self.chosen.as_ref()?;
        self.written.as_ref()?.entries().find(|entry| key_of(entry) == *chosen)
    }

    pub fn show(&mut self, ui: &mut Ui, height: f32, can_edit: bool) -> Option<Order> {
        if self.written.is_none() {
            ui.spinner().accessible_name("Writing the gazetteer");
            return None;
        }
        match self.open_entry().cloned() {
            Some(entry) => self.show_entry(ui, &entry, height, can_edit),
            None => self.show_list(ui, height),
        }
    }

    fn show_entry(&mut self, ui: &mut Ui, entry: &Entry, height: f32, can_edit: bool) -> Option<Order> {
        let (top, mut order) = (ui.cursor().top(), None);
        ui.horizontal(|ui| {
            if ui.add(IconButton::new(Icon::StepBack, "Back to the list")).clicked() {
                self.chosen = None;
            }
            if can_edit
                && entry.subject != Subject::Years
                && ui.add(IconButton::new(Icon::Pencil, "Change it")).clicked()
            {
                order = Some(match (entry.subject, entry.at) {
                    (Subject::Settlement(_) | Subject::Ruin(_), Some(at)) => Order::ChangePlace(at),
                    _ => Order::ChangeName(entry.name.clone()),
                });
            }
            ui.add(Label::new(theme::title(&entry.name, 18.0)).truncate());
        });
        let room = height - (ui.cursor().top() - top);
        ScrollArea::vertical().id_salt(&entry.name).max_height(room).min_scrolled_height(room).show(ui, |ui| {
            let parts = [
                RichText::new(&entry.summary).color(theme::GOLD),
                RichText::new(Sentence::joined(&entry.story)).font(theme::serif(14.5)).line_height(Some(20.0)),
                RichText::new(&entry.neighbours).small().weak(),
            ];
            parts.into_iter().filter(|part| !part.is_empty()).for_each(|part| _ = ui.label(part));
        });
        order
    }

    fn show_list(&mut self, ui: &mut Ui, height: f32) -> Option<Order> {
        let (top, gazetteer) = (ui.cursor().top(), self.written.as_ref()?);
        let Some(first) = gazetteer.chapters.first() else {
            form::note(ui, "Nothing here has a name yet. Let years pass, or found a settlement.");
            return None;
        };
        let search = widgets::text_field(&mut self.search).hint_text("Search every entry").desired_width(f32::INFINITY);
        ui.add(search).accessible_name("Search the gazetteer");
        let chapter = gazetteer.chapters.iter().find(|chapter| chapter.title == self.chapter).unwrap_or(first);
        let sought = self.search.trim().to_lowercase();
        widgets::chips(ui, |ui| {
            for other in &gazetteer.chapters {
                let is_open = sought.is_empty() && other.title == chapter.title;
                if ui.selectable_label(is_open, RichText::new(other.title).small()).clicked() {
                    (self.chapter, self.search) = (other.title, String::new());
                }
            }
        });
        let entries: Vec<_> =
            if sought.is_empty() { chapter.entries.iter().collect() } else { found(gazetteer, &sought) };
        if entries.is_empty() {
            form::note(ui, "No entry has those words.");
        }
        let (room, mut picked) = (height - (ui.cursor().top() - top), None);
        ui.spacing_mut().item_spacing.y = 3.0;
        let list = ScrollArea::vertical().id_salt((chapter.title, &sought)).max_height(room).min_scrolled_height(room);
        let row_height = theme::target(ui, ROW_HEIGHT);
        list.show_rows(ui, row_height, entries.len(), |ui, shown| {
            for &entry in &entries[shown] {
                let row = widgets::row_button(ui, vec2(ui.available_width(), row_height), &entry.name, None);
                let detail = entry
                    .story
                    .first()
                    .filter(|_| entry.summary.is_empty())
                    .map_or(&entry.summary, |first| &first.text);
                widgets::paint_row_words(ui, row.rect.shrink2(vec2(8.0, 3.5)), &entry.name, (detail, theme::MUTED));
                picked = row.clicked().then_some(entry).or(picked);
            }
        });
        self.chosen = Some(key_of(picked?));
        picked?.at.map(Order::LookAt)
    }
}

/// Those with these words in their names come first.
fn found<'a>(gazetteer: &'a Gazetteer, sought: &str) -> Vec<&'a Entry> {
    let has = |text: &str| text.to_lowercase().contains(sought);
    let is_told = |entry: &Entry| has(&entry.summary) || entry.story.iter().any(|sentence| has(&sentence.text));
    let (named, others): (Vec<_>, Vec<_>) = gazetteer.entries().partition(|entry| has(&entry.name));
    named.into_iter().chain(others.into_iter().filter(|entry| is_told(entry))).collect()
}
