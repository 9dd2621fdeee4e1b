//! Terra's own file dialog, for desktops that have neither a portal nor zenity.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use eframe::egui::{Align, Align2, Button, Context, Id, Key, Label, Layout, Modal, ScrollArea, TextEdit, Ui, Vec2};

use crate::platform::Filter;

const WIDTH: f32 = 520.0;
const LIST_HEIGHT: f32 = 260.0;
/// What a small window must keep for the dialog's margins, and for all of it but the list.
const AROUND: Vec2 = Vec2::new(32.0, 270.0);

#[derive(Clone)]
pub enum Purpose {
    Open,
    Save { suggested: String },
}

impl Purpose {
    /// A name that was typed without an extension gets that of the suggested name.
    pub fn complete(&self, typed: PathBuf) -> PathBuf {
        match self {
            Self::Save { suggested } if typed.extension().is_none() => {
                typed.with_extension(Path::new(suggested).extension().unwrap_or_default())
            }
            _ => typed,
        }
    }
}

pub enum Outcome {
    Undecided,
    Cancelled,
    Chosen(PathBuf),
}

struct Entry {
    name: OsString,
    is_folder: bool,
}

pub struct Chooser {
    purpose: Purpose,
    /// `.png` and the like; empty for all files.
    endings: Vec<String>,
    folder: PathBuf,
    entries: Vec<Entry>,
    typed: String,
    wants_focus: bool,
    problem: Option<String>,
    /// The file that the user has been warned of replacing.
    replacing: Option<PathBuf>,
}

impl Chooser {
    pub fn new(folder: &Path, purpose: Purpose, filters: &[Filter]) -> Self {
        let mut chooser = Self {
            typed: if let Purpose::Save { suggested } = &purpose { suggested.clone() } else { String::new() },
            purpose,
            endings: filters.iter().flat_map(|kind| kind.extensions).map(|ending| format!(".{ending}")).collect(),
            folder: folder.into(),
            entries: Vec::new(),
            wants_focus: true,
            problem: None,
            replacing: None,
        };
        chooser.enter(folder);
        chooser
    }

    pub fn show(&mut self, ctx: &Context) -> Outcome {
        let modal = Modal::new(Id::unique("file chooser")).show(ctx, |ui| {
            ui.set_width(WIDTH.min(ui.content_rect().width() - AROUND.x));
            ui.heading(if matches!(self.purpose, Purpose::Open) { "Open a file" } else { "Save a file" });
            self.show_folder(ui);
            ui.separator();
            let double_clicked = self.show_entries(ui);
            ui.separator();
            let entered = self.show_name(ui);
            let (confirmed, cancelled) = self.show_buttons(ui);
            match (cancelled, double_clicked || entered || confirmed) {
                (true, _) => Outcome::Cancelled,
                (false, true) => self.confirm(),
                (false, false) => Outcome::Undecided,
            }
        });
        if modal.should_close() { Outcome::Cancelled } else { modal.inner }
    }

    fn show_folder(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let places = [("Up", self.folder.parent().map(PathBuf::from)), ("Home", std::env::home_dir())];
            for (label, place) in places {
                if ui.add_enabled(place.is_some(), Button::new(label)).clicked() {
                    self.enter(&place.unwrap_or_default());
                }
            }
            ui.add(Label::new(self.folder.display().to_string()).truncate());
        });
    }

    /// Returns whether a file was double-clicked.
    fn show_entries(&mut self, ui: &mut Ui) -> bool {
        let mut clicked = None;
        let list = ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
        let height = (ui.content_rect().height() - AROUND.y).clamp(ui.spacing().interact_size.y, LIST_HEIGHT);
        let list = list.max_height(height).min_scrolled_height(height);
        list.show_rows(ui, ui.spacing().interact_size.y, self.entries.len(), |ui, rows| {
            for entry in &self.entries[rows] {
                let name = entry.name.to_string_lossy();
                let label = if entry.is_folder { format!("{name}/") } else { name.to_string() };
                let row = ui
                    .add(Button::selectable(name == self.typed, label).truncate().min_size(ui.spacing().interact_size));
                if row.clicked() {
                    clicked = Some((entry.name.clone(), entry.is_folder, row.double_clicked()));
                }
            }
        });
        let Some((name, is_folder, twice)) = clicked else { return false };
        if is_folder {
            self.enter(&self.folder.join(name));
            return false;
        }
        let name = name.to_string_lossy();
        let confirmed = twice && name == self.typed;
        (self.typed, self.problem, self.replacing) = (name.into(), None, None);
        confirmed
    }

    /// Returns whether Enter was pressed in the field.
    fn show_name(&mut self, ui: &mut Ui) -> bool {
        let field = ui.horizontal(|ui| {
            let label = ui.label("File name");
            ui.add(TextEdit::singleline(&mut self.typed).align(Align2::LEFT_CENTER).desired_width(f32::INFINITY))
                .labelled_by(label.id)
        });
        let field = field.inner;
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if field.changed() {
            (self.problem, self.replacing) = (None, None);
        }
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        ui.colored_label(ui.visuals().warn_fg_color, self.problem.as_deref().unwrap_or_default());
        entered
    }

    /// Returns whether the user confirmed, and whether they cancelled.
    fn show_buttons(&self, ui: &mut Ui) -> (bool, bool) {
        let verb = match self.purpose {
            Purpose::Open => "Open",
            Purpose::Save { .. } if self.replacing.is_some() => "Replace",
            Purpose::Save { .. } => "Save",
        };
        let buttons = |ui: &mut Ui| {
            let confirm = ui.add_enabled(!self.typed.trim().is_empty(), Button::new(verb));
            (confirm.clicked(), ui.button("Cancel").clicked())
        };
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), buttons).inner).inner
    }

    fn confirm(&mut self) -> Outcome {
        self.wants_focus = true;
        let typed = self.typed_path();
        if typed.is_dir() {
            self.enter(&typed);
            self.typed.clear();
            return Outcome::Undecided;
        }
        let path = self.purpose.complete(typed);
        self.problem = match self.purpose {
            Purpose::Open if !path.exists() => Some("There is no file of that name.".into()),
            Purpose::Save { .. } if !path.parent().is_some_and(Path::is_dir) => Some("There is no such folder.".into()),
            Purpose::Save { .. } if path.exists() && self.replacing.as_ref() != Some(&path) => {
                self.replacing = Some(path);
                Some("A file of that name exists. Replace it?".into())
            }
            _ => return Outcome::Chosen(path),
        };
        Outcome::Undecided
    }

    /// What is typed may be a name, a relative or absolute path, or start with `~`.
    fn typed_path(&self) -> PathBuf {
        let typed = Path::new(self.typed.trim());
        match (typed.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => self.folder.join(typed),
        }
    }

    fn enter(&mut self, folder: &Path) {
        self.replacing = None;
        match fs::read_dir(folder) {
            Err(error) => self.problem = Some(format!("Cannot look into {}: {error}", folder.display())),
            Ok(listing) => {
                let entries = listing.flatten().map(|it| Entry { name: it.file_name(), is_folder: it.path().is_dir() });
                self.entries = entries.filter(|entry| self.offers(entry)).collect();
                self.entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_ascii_lowercase()));
                self.folder = folder.canonicalize().unwrap_or_else(|_| folder.into());
                self.problem = None;
            }
        }
    }

    fn offers(&self, entry: &Entry) -> bool {
        let name = entry.name.to_string_lossy().to_lowercase();
        let matches = self.endings.is_empty() || self.endings.iter().any(|ending| name.ends_with(ending));
        !name.starts_with('.') && (entry.is_folder || matches)
    }
}
