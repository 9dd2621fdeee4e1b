//! Patterns in and out: files, the clipboard, links and Sandbox's land. Whatever may take long is a [`Task`].

use std::path::Path;

use anyhow::Result;
use eframe::egui::Context;
use terra_life::format::{self, Format, Notes, Pattern};
use terra_life::{Cells, Grid, Identity, Rule, Search, Topology, Universe};

use super::Lab;
use super::panels::Drawer;
use super::pointer::Tool;
use crate::app::shell::{Cargo, Shell};
use crate::launch::Mode;
use crate::platform::{Destination, Filter, Job, Link, Pending, Slice, Step};

const IDENTIFY_GENERATIONS: u64 = 4096;
const GIF_FRAMES: usize = 60;
/// Cells around what is made land, if the view has them.
const LEAST_SEA: i32 = 24;
/// No link could hold more, so there is no need to spell it out first.
const MAX_SHARED_POPULATION: u32 = 100_000;

/// What can be saved: the dialog's filter, and what a button says of it. The first is the usual one.
pub const FILE_KINDS: [(Filter, &str); 5] = [
    (Filter { name: "RLE", extensions: &["rle"] }, "For Golly and the forums"),
    (Filter { name: "Plaintext", extensions: &["cells"] }, "Rows of . and O, easy to read"),
    (Filter { name: "Macrocell", extensions: &["mc"] }, "For huge patterns"),
    (Filter { name: "PNG", extensions: &["png"] }, "A picture of this generation"),
    (Filter { name: "GIF", extensions: &["gif"] }, "The next 60 generations"),
];

/// One piece of background work. A new one, or a new pattern, ends it unless it is a save.
pub struct Task {
    pub label: String,
    pub is_save: bool,
    pub job: Job<Result<Outcome, String>>,
}

pub enum Outcome {
    Opened(Pattern),
    Pasted { pattern: Pattern, centre: (i64, i64), is_own: bool },
    Identified(Identity),
    Saved { name: String, is_picture: bool },
}

/// A save whose file dialog is up.
pub struct Saving {
    pattern: Pattern,
    extension: &'static str,
    destination: Pending<Option<Destination>>,
}

impl Lab {
    fn start(&mut self, label: impl Into<String>, job: Job<Result<Outcome, String>>) {
        self.tasks.retain(|task| task.is_save);
        self.tasks.push(Task { label: label.into(), is_save: false, job });
    }

    pub(super) fn take_cargo(&mut self, ctx: &Context, cargo: Cargo) {
        match cargo {
            Cargo::File(file) => self.read(ctx, file.name, file.bytes),
            Cargo::Link(Link::Lab { rle }) if !rle.is_empty() => {
                self.read(ctx, "Shared pattern".into(), rle.into_bytes())
            }
            Cargo::Link(_) => self.clear(),
            Cargo::Land(land) => self.open_land(&land),
            Cargo::World(world, _) => self.open_land(&world.land()),
        }
    }

    fn read(&mut self, ctx: &Context, name: String, bytes: Vec<u8>) {
        let label = format!("Reading {name}");
        let read = move || {
            let mut pattern = format::read(&bytes).map_err(|error| format!("Cannot open {name}: {error}."))?;
            if pattern.notes.name.is_empty() {
                let stem = Path::new(name.trim_end_matches(".gz")).file_stem().unwrap_or_default();
                pattern.notes.name = stem.to_string_lossy().into();
            }
            Ok(Outcome::Opened(pattern))
        };
        self.start(label, Job::once(ctx, read));
    }

    fn open_land(&mut self, land: &Grid) {
        let cells = Cells::from_grid(land, -i64::from(land.width() / 2), -i64::from(land.height() / 2));
        let mut notes = Notes::named("Land from Sandbox");
        notes.comments.push("Land is live cells, under the rule that shaped it. Try another from Rules.".into());
        self.open(Pattern::new(Universe::new(cells, Rule::TERRAIN, Topology::UNBOUNDED), notes), 0.0);
    }

    /// Sends the view to Sandbox, live cells as land. Far out, a speck becomes a cell.
    pub(super) fn make_land(&mut self, shell: &mut Shell) {
        let (universe, texels) = (self.bench.merged(), self.view.camera.texels());
        let (area, background) = (texels.area, universe.background());
        let cells = universe.cells().raster(area.x, area.y, texels.zoom, area.width as u32, area.height as u32);
        let land = Grid::from_fn(cells.width(), cells.height(), |x, y| cells.get(x, y) != background);
        match with_less_sea(&land) {
            Some(land) => shell.send(Mode::Sandbox, Cargo::Land(land)),
            None => shell.warn("There is no live cell in view to make land of."),
        }
    }

    /// Puts the selection, or without one the whole pattern, on the clipboard as RLE.
    pub(super) fn copy(&mut self, ctx: &Context, shell: &mut Shell, and_delete: bool) {
        let mut pattern = self.bench.pattern();
        if self.bench.selected_area().is_some() {
            pattern.notes = Notes::default();
        }
        let text = self.bench.selected_few().and_then(|cells| {
            pattern.universe.set_cells(cells);
            rle(&pattern)
        });
        match text {
            Ok(text) => {
                ctx.copy_text(text.clone());
                self.copied = text;
                shell.toast("Copied as RLE");
                if and_delete {
                    self.bench.delete_selection();
                }
            }
            Err(why) => shell.warn(why),
        }
    }

    pub(super) fn paste(&mut self, ctx: &Context, text: String) {
        let free = self.view.camera.free();
        let position = ctx.pointer_hover_pos().filter(|&position| free.contains(position)).unwrap_or(free.center());
        let (centre, is_own) = (self.view.camera.cell_at(position), text == self.copied);
        let read = move || match format::read(text.as_bytes()) {
            Ok(pattern) => Ok(Outcome::Pasted { pattern, centre, is_own }),
            Err(error) => Err(format!("Cannot paste that: {error}.")),
        };
        self.start("Pasting", Job::once(ctx, read));
    }

    pub(super) fn share(&mut self, ctx: &Context, shell: &mut Shell) {
        let mut pattern = self.bench.pattern();
        pattern.notes = Notes::named(pattern.notes.name);
        if pattern.universe.population() > MAX_SHARED_POPULATION.into() {
            return shell.warn("This pattern is too large for a link. Save it as a file.");
        }
        match rle(&pattern) {
            Ok(rle) => shell.share(ctx, &Link::Lab { rle }),
            Err(why) => shell.warn(why),
        }
    }

    /// Identifies the selection by itself on an empty plane, or without one the whole pattern on its grid.
    pub(super) fn identify(&mut self, ctx: &Context) {
        let mut universe = self.universe().clone();
        if self.bench.selected_area().is_some() {
            universe.set_rule(universe.rule(), Topology::UNBOUNDED);
            universe.set_cells(self.bench.selected_cells());
        } else {
            self.tool = Tool::Select;
        }
        let mut search = Search::new(&universe, IDENTIFY_GENERATIONS);
        let step = move |_: &Slice| match search.step().transpose() {
            Some(found) => Step::Done(found.map(Outcome::Identified).map_err(|error| format!("Cannot tell: {error}."))),
            None => Step::Working(search.progress()),
        };
        self.start("Identifying", Job::start(ctx, step));
        (self.identity, self.drawer) = (None, Some(Drawer::Identity));
    }

    pub(super) fn save(&mut self, (filter, _): (Filter, &str), shell: &mut Shell) {
        let (pattern, extension) = (self.bench.pattern(), filter.extensions[0]);
        let stem = Some(pattern.notes.name.trim()).filter(|name| !name.is_empty()).unwrap_or("pattern");
        let destination = shell.platform.choose_destination(&format!("{stem}.{extension}"), &[filter]);
        self.saving = Some(Saving { pattern, extension, destination });
    }

    /// An extension that the user typed wins over the button that was pressed.
    fn write(&mut self, ctx: &Context, Saving { pattern, extension, .. }: Saving, destination: Destination) {
        let name = destination.name();
        let chosen = Format::for_file(&name).or_else(|| Format::for_file(&format!("pattern.{extension}")));
        let chosen = chosen.filter(|_| !name.to_ascii_lowercase().ends_with(".gif"));
        let label = format!("Saving {name}");
        let (mut universe, mut frames) = (pattern.universe.clone(), Vec::new());
        let mut work = move |slice: &Slice| -> Result<Step<Outcome>> {
            let mut bytes = Vec::new();
            match chosen {
                Some((format, true)) => format::write_gzipped(&pattern, format, &mut bytes)?,
                Some((format, false)) => format::write(&pattern, format, &mut bytes)?,
                None if frames.len() < GIF_FRAMES => {
                    if !universe.is_busy() {
                        frames.push(universe.clone());
                        universe.schedule(1u8);
                    }
                    universe.work(|_| !slice.is_over())?;
                    return Ok(Step::Working(frames.len() as f32 / GIF_FRAMES as f32));
                }
                None => format::write_gif(&frames, &mut bytes)?,
            }
            destination.write(&bytes)?;
            let is_picture = matches!(chosen, None | Some((Format::Png, _)));
            Ok(Step::Done(Outcome::Saved { name: destination.name(), is_picture }))
        };
        let step = move |slice: &Slice| match work(slice) {
            Ok(Step::Working(share)) => Step::Working(share),
            Ok(Step::Done(outcome)) => Step::Done(Ok(outcome)),
            Err(error) => Step::Done(Err(format!("Cannot save {name}: {error:#}."))),
        };
        self.tasks.push(Task { label, is_save: true, job: Job::start(ctx, step) });
    }

    pub(super) fn collect_tasks(&mut self, ctx: &Context, shell: &mut Shell) {
        if let Some(answer) = self.saving.as_mut().and_then(|saving| saving.destination.poll())
            && let Some((saving, destination)) = self.saving.take().zip(answer)
        {
            self.write(ctx, saving, destination);
        }
        let mut outcomes = Vec::new();
        self.tasks.retain_mut(|task| task.job.poll().map(|outcome| outcomes.push(outcome)).is_none());
        for outcome in outcomes {
            if let Err(why) = outcome.and_then(|outcome| self.take_outcome(outcome, shell)) {
                shell.warn(why);
            }
        }
    }

    fn take_outcome(&mut self, outcome: Outcome, shell: &mut Shell) -> Result<(), String> {
        let is_empty = self.universe().cells().is_empty() && self.bench.floating().is_none();
        match outcome {
            Outcome::Opened(pattern) => self.open_read(pattern, shell),
            Outcome::Pasted { pattern, is_own: false, .. } if is_empty => self.open_read(pattern, shell),
            Outcome::Pasted { pattern, centre, .. } => {
                self.bench.paste(pattern.universe.cells(), centre)?;
                let (theirs, ours) = (pattern.universe.rule(), self.universe().rule());
                if theirs != ours {
                    shell.warn(format!(
                        "That pattern is for {theirs}, but the rule here is {ours}. Paste after New to run it as it is."
                    ));
                }
            }
            Outcome::Identified(identity) => self.identity = Some(identity),
            Outcome::Saved { name, is_picture } => {
                self.bench.document.is_unsaved &= is_picture;
                shell.toast(format!("Saved {name}"));
            }
        }
        Ok(())
    }

    fn open_read(&mut self, pattern: Pattern, shell: &mut Shell) {
        if pattern.clipped {
            shell.warn(format!("Cells outside the grid {} were dropped.", pattern.universe.topology()));
        }
        self.open(pattern, 0.0);
    }
}

fn rle(pattern: &Pattern) -> Result<String, String> {
    let mut bytes = Vec::new();
    format::write(pattern, Format::Rle, &mut bytes).map_err(|error| format!("Cannot copy that: {error}."))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Cuts empty sea off, so that the land is in the middle of its map. None if there is no land.
fn with_less_sea(land: &Grid) -> Option<Grid> {
    let used = Cells::from_grid(land, 0, 0).bounds()?.to_rect()?;
    let margin = (used.width.max(used.height) as i32 / 4).max(LEAST_SEA);
    let span = |start: i64, length: u64, whole: u32| {
        let first = (start as i32 - margin).max(0);
        (first, (start as i32 + length as i32 + margin).min(whole as i32).abs_diff(first))
    };
    let ((left, width), (top, height)) =
        (span(used.x, used.width, land.width()), span(used.y, used.height, land.height()));
    Some(Grid::from_fn(width, height, |x, y| land.get(left + x, top + y)))
}
