//! Asking the user for a path: with the system's dialog where there is one, else with Terra's own.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use eframe::egui::{Color32, ColorImage, Context, Event, Id, Modal};
use rfd::AsyncFileDialog;

use super::chooser::{Chooser, Outcome, Purpose};
use crate::files;
use crate::platform::{File, Filter, Job, Mailbox, Notice};

/// A system without a dialog gives the same answer as a user who cancels, but sooner than any user could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(600);

/// Where the user wants a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Destination(PathBuf);

impl Destination {
    /// To save again to a file that was opened.
    pub fn from_path(path: PathBuf) -> Self {
        Self(path)
    }

    /// The file's name, without folders.
    pub fn name(&self) -> String {
        name_of(&self.0)
    }

    /// `None` in a browser.
    pub fn path(&self) -> Option<&Path> {
        Some(&self.0)
    }

    /// Writes the file whole or not at all. It waits for the disk, so call it from a [`Job`].
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        files::write(&self.0, bytes)
    }

    /// Writes the file, and another that belongs beside it. Returns what to call the result.
    pub fn write_with_companion(&self, bytes: &[u8], name: &str, companion: &[u8]) -> Result<String> {
        // The companion goes first, so that a failure leaves the old file as it was.
        files::write(&self.0.with_file_name(name), companion)?;
        self.write(bytes)?;
        Ok(format!("{} and {name}", self.name()))
    }
}

impl File {
    /// Reads a file, or standard input for `-`. It waits for the disk.
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = files::read(path)?;
        // A relative path would mean something else in the list of recent files.
        let whole_path = std::path::absolute(path).ok().filter(|_| path != Path::new("-"));
        Ok(Self { name: name_of(path), path: whole_path, bytes })
    }
}

struct Question {
    purpose: Purpose,
    filters: Vec<Filter>,
    stage: Stage,
    answer: Box<dyn FnOnce(Option<PathBuf>)>,
}

enum Stage {
    Unasked,
    /// The job gives the path, and how long the user took.
    System(Job<(Option<PathBuf>, Duration)>),
    Own(Chooser),
}

pub struct Files {
    mailbox: Mailbox,
    /// Where the next dialog opens.
    folder: PathBuf,
    tries_system_dialog: bool,
    question: Option<Question>,
}

impl Files {
    pub fn new(mailbox: &Mailbox) -> Self {
        let start = std::env::current_dir().ok().filter(|folder| folder.parent().is_some()).or_else(std::env::home_dir);
        Self { tries_system_dialog: true, ..Self::in_folder(&start.unwrap_or_default(), mailbox) }
    }

    pub fn in_folder(folder: &Path, mailbox: &Mailbox) -> Self {
        Self { mailbox: mailbox.clone(), folder: folder.into(), tries_system_dialog: false, question: None }
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    pub fn open_path(&self, path: &Path) {
        read_in_background(path.into(), self.mailbox.clone());
    }

    pub fn pick(&mut self, filters: &[Filter]) {
        let mailbox = self.mailbox.clone();
        self.ask(Purpose::Open, filters, move |path| {
            if let Some(path) = path {
                read_in_background(path, mailbox);
            }
        });
    }

    pub fn choose_destination(
        &mut self,
        name: &str,
        filters: &[Filter],
        answer: impl FnOnce(Option<Destination>) + 'static,
    ) {
        self.ask(Purpose::Save { suggested: name.into() }, filters, move |path| answer(path.map(Destination)));
    }

    fn ask(&mut self, purpose: Purpose, filters: &[Filter], answer: impl FnOnce(Option<PathBuf>) + 'static) {
        if self.is_asking() {
            return answer(None);
        }
        let (filters, answer) = (filters.to_vec(), Box::new(answer));
        self.question = Some(Question { purpose, filters, stage: Stage::Unasked, answer });
        self.mailbox.wake();
    }

    pub fn update(&mut self, ctx: &Context) {
        self.take_dropped_and_pasted(ctx);
        self.run_dialog(ctx);
    }

    fn take_dropped_and_pasted(&self, ctx: &Context) {
        for dropped in ctx.input_mut(|input| std::mem::take(&mut input.raw.dropped_files)) {
            self.open_path(dropped.path());
        }
        for event in ctx.input(|input| input.events.clone()) {
            if let Event::PasteImage(picture) = event {
                let mailbox = self.mailbox.clone();
                super::in_background(move || mailbox.report(png_file(&picture).map(Notice::Opened)));
            }
        }
    }

    fn run_dialog(&mut self, ctx: &Context) {
        let Some(mut question) = self.question.take() else { return };
        match self.advance(&mut question, ctx) {
            Outcome::Undecided => self.question = Some(question),
            Outcome::Cancelled => (question.answer)(None),
            Outcome::Chosen(path) => {
                self.folder = path.parent().unwrap_or(&self.folder).into();
                (question.answer)(Some(path));
            }
        }
        if !self.is_asking() {
            ctx.request_repaint();
        }
    }

    fn advance(&self, question: &mut Question, ctx: &Context) -> Outcome {
        let own = |folder: &Path, purpose| Stage::Own(Chooser::new(folder, purpose, &question.filters));
        question.stage = match &mut question.stage {
            Stage::Unasked if self.tries_system_dialog => Stage::System(self.start_system_dialog(question, ctx)),
            Stage::Unasked => own(&self.folder, question.purpose.clone()),
            Stage::Own(chooser) => return chooser.show(ctx),
            Stage::System(job) => match job.poll() {
                None => return wait_for_system_dialog(ctx),
                Some((None, waited)) if waited < QUICKEST_CANCEL => own(&self.folder, question.purpose.clone()),
                Some((None, _)) => return Outcome::Cancelled,
                Some((Some(typed), _)) => {
                    let path = question.purpose.complete(typed.clone());
                    if path == typed || !path.exists() {
                        return Outcome::Chosen(path);
                    }
                    // With its extension the name is taken, and the system's dialog has not asked about that.
                    own(path.parent().unwrap_or(&self.folder), Purpose::Save { suggested: name_of(&path) })
                }
            },
        };
        ctx.request_repaint();
        Outcome::Undecided
    }

    /// macOS wants the dialog made on the main thread; it can then be awaited on any.
    fn start_system_dialog(&self, question: &Question, ctx: &Context) -> Job<(Option<PathBuf>, Duration)> {
        fn await_path(
            ctx: &Context,
            dialog: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static,
        ) -> Job<(Option<PathBuf>, Duration)> {
            let asked = Instant::now();
            Job::once(ctx, move || (pollster::block_on(dialog).map(PathBuf::from), asked.elapsed()))
        }
        let dialog = AsyncFileDialog::new().set_directory(&self.folder);
        let dialog = question.filters.iter().fold(dialog, |dialog, kind| dialog.add_filter(kind.name, kind.extensions));
        match &question.purpose {
            // Terra knows a file by its content, so none is out of reach. On macOS, `*` would match nothing.
            Purpose::Open if cfg!(target_os = "macos") => await_path(ctx, dialog.pick_file()),
            Purpose::Open => await_path(ctx, dialog.add_filter("All files", &["*"]).pick_file()),
            Purpose::Save { suggested } => await_path(ctx, dialog.set_file_name(suggested).save_file()),
        }
    }
}

/// The system's dialog may be hidden behind the window, so say what is being waited for, and offer a way out.
fn wait_for_system_dialog(ctx: &Context) -> Outcome {
    let modal = Modal::new(Id::unique("system file dialog")).show(ctx, |ui| {
        ui.label("Choose a file in the dialog.");
        ui.button("Cancel").clicked()
    });
    if modal.inner { Outcome::Cancelled } else { Outcome::Undecided }
}

fn read_in_background(path: PathBuf, mailbox: Mailbox) {
    super::in_background(move || mailbox.report(File::read(&path).map(Notice::Opened)));
}

fn png_file(picture: &ColorImage) -> Result<File> {
    let pixels: Vec<u8> = picture.pixels().iter().flat_map(Color32::to_srgba_unmultiplied).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width().try_into()?, picture.height().try_into()?);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(File { name: "Pasted picture.png".into(), path: None, bytes })
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
