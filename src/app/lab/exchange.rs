//! Patterns in and out: files, the clipboard, links and Sandbox's land. Whatever may take long is done in the background.

use std::path::Path;

use anyhow::Result;
use eframe::egui::Context;
use terra_life::format::{self, Format, Notes, Pattern};
use terra_life::{Automaton, BigUint, Cells, Grid, Rule, Topology, Universe, rule_file_name};

use super::{Lab, figures};
use crate::app::editor::{Save, Task};
use crate::app::shell::{Delivery, Shell};
use crate::launch::Mode;
use crate::platform::{File, Filter, Link, Slice, Step};
use crate::words::capitalised;

const GIF_FRAMES: usize = 60;
/// Cells around what is made land, if the view has them.
const LEAST_SEA: i32 = 24;
/// No link could hold more, so there is no need to spell it out first.
const MAX_SHARED_POPULATION: u32 = 100_000;

/// A link ends in `!`, which shows that it is whole. After a rule, this is a section that readers pass over.
const END_OF_SHARED_RULE: &str = "\n@END!";

/// What can be saved: the dialog's filter, and what a button says of it. The first is the usual one.
pub const FILE_KINDS: [(Filter, &str); 5] = [
    (Filter { name: "RLE", extensions: &["rle"] }, "For Golly and the forums"),
    (Filter { name: "Plaintext", extensions: &["cells"] }, "Rows of . and O, easy to read"),
    (Filter { name: "Macrocell", extensions: &["mc"] }, "For huge patterns"),
    (Filter { name: "PNG", extensions: &["png"] }, "A picture of this generation"),
    (Filter { name: "GIF", extensions: &["gif"] }, "The next 60 generations"),
];

/// What has been read.
pub enum Incoming {
    Opened(Pattern),
    Rule(Automaton),
    Pasted { pattern: Pattern, centre: (i64, i64), is_own: bool },
}

impl Lab {
    pub(super) fn take_delivery(&mut self, ctx: &Context, delivery: Delivery, shell: &mut Shell) {
        match delivery {
            Delivery::File(file) => self.read(ctx, file, shell),
            Delivery::Link(Link::Lab { rle }) if !rle.is_empty() => {
                self.read(ctx, File { name: "Shared pattern".into(), path: None, bytes: rle.into_bytes() }, shell);
            }
            Delivery::Link(_) => self.clear(shell),
            Delivery::Level(_) => {}
            Delivery::Land(land) => offer_land(&land, Rule::TERRAIN, shell),
            Delivery::World(world, _) => offer_land(&world.land(), world.terrain_rule(), shell),
        }
    }

    fn read(&mut self, ctx: &Context, File { name, path, bytes }: File, shell: &Shell) {
        let rules = self.rule_sources(path.as_deref(), shell);
        let label = format!("Reading {name}");
        let read = move || {
            if rule_file_name(&bytes).is_some() {
                return read_rule(&bytes).map_err(|error| format!("Cannot open {name}: {error}."));
            }
            let mut pattern =
                format::read_any(&bytes, &rules).map_err(|error| format!("Cannot open {name}: {error}."))?;
            if pattern.notes.name.is_empty() {
                let stem = Path::new(name.trim_end_matches(".gz")).file_stem().unwrap_or_default();
                pattern.notes.name = stem.to_string_lossy().into();
            }
            Ok(Incoming::Opened(pattern))
        };
        self.reading = Some(Task::once(ctx, label, read));
    }

    /// Sends the view to Sandbox, live cells as land. Far out, a speck becomes a cell.
    pub(super) fn make_land(&mut self, shell: &mut Shell) {
        let (universe, texels) = (self.document.merged(), self.view.camera.texels());
        let (area, background) = (texels.area, universe.background());
        let cells = universe.cells().raster(area.x, area.y, texels.zoom, area.width as u32, area.height as u32);
        let land = Grid::from_fn(cells.width(), cells.height(), |x, y| cells.get(x, y) != background);
        match with_less_sea(&land) {
            Some(land) => shell.send(Mode::Sandbox, Delivery::Land(land)),
            None => shell.warn("There is no live cell in view to make land of."),
        }
    }

    /// Puts the selection, or without one the whole pattern, on the clipboard as RLE.
    pub(super) fn copy(&mut self, ctx: &Context, shell: &mut Shell) {
        let is_part = self.document.selected_area().is_some();
        match self.put_on_clipboard(ctx) {
            Ok(()) => shell.toast(if is_part { "Copied as RLE" } else { "Copied the whole pattern as RLE" }),
            Err(why) => shell.warn(why),
        }
    }

    pub(super) fn cut(&mut self, ctx: &Context, shell: &mut Shell) {
        if self.document.selected_area().is_none() {
            return shell.warn("Nothing is cut, since nothing is selected.");
        }
        match self.put_on_clipboard(ctx) {
            Ok(()) => {
                self.document.delete_selection();
                shell.toast("Cut as RLE");
            }
            Err(why) => shell.warn(why),
        }
    }

    fn put_on_clipboard(&mut self, ctx: &Context) -> Result<(), String> {
        let cells = self.document.selected_few()?;
        if cells.is_empty() {
            return Err("There are no live cells there, so the clipboard is as it was.".into());
        }
        let mut pattern = self.document.pattern();
        if self.document.selected_area().is_some() {
            pattern.notes = Notes::default();
        }
        pattern.universe.set_states(cells);
        self.copied = rle(&pattern)?;
        ctx.copy_text(self.copied.clone());
        Ok(())
    }

    pub(super) fn paste(&mut self, ctx: &Context, text: String, shell: &Shell) {
        let free = self.view.camera.free();
        let position = ctx.pointer_hover_pos().filter(|&position| free.contains(position)).unwrap_or(free.center());
        let (centre, is_own) = (self.view.camera.cell_at(position), text == self.copied);
        let rules = self.rule_sources(None, shell);
        let read = move || match format::read_any(text.as_bytes(), &rules) {
            Err(_) if rule_file_name(text.as_bytes()).is_some() => {
                read_rule(text.as_bytes()).map_err(|error| format!("Cannot paste that rule: {error}."))
            }
            Ok(pattern) => Ok(Incoming::Pasted { pattern, centre, is_own }),
            Err(error) => Err(format!("Cannot paste that: {error}.")),
        };
        self.reading = Some(Task::once(ctx, "Pasting", read));
    }

    pub(super) fn share(&mut self, ctx: &Context, shell: &mut Shell) {
        let mut pattern = self.document.pattern();
        pattern.notes = Notes::named(pattern.notes.name);
        if pattern.universe.states().population() > MAX_SHARED_POPULATION.into() {
            return shell.warn("This pattern is too large for a link. Save it as a file.");
        }
        let rle = match rle(&pattern) {
            Ok(rle) => rle,
            Err(why) => return shell.warn(why),
        };
        let automaton = pattern.universe.automaton();
        if let Some(rule) = automaton.rule_file().map(|rule| rule.trim_end().trim_end_matches(END_OF_SHARED_RULE)) {
            let whole = Link::Lab { rle: format!("{rle}{rule}{END_OF_SHARED_RULE}") };
            if whole.address().is_ok() {
                return shell.share(ctx, &whole);
            }
            shell.warn(format!("A link has no room for {automaton}.rule, so whoever opens it needs that file too."));
        }
        shell.share(ctx, &Link::Lab { rle });
    }

    /// Saves the present generation.
    pub(super) fn save(&self, filter: Filter, shell: &mut Shell) {
        let left_out = self.document.earlier_drawing().filter(|_| self.document.is_unsaved());
        self.save_pattern(self.document.pattern(), left_out.map(|drawing| drawing.generation().clone()), filter, shell);
    }

    /// Saves what was last drawn, from which the present generation follows.
    pub(super) fn save_drawing(&self, shell: &mut Shell) {
        let mut pattern = self.document.pattern();
        if let Some(drawing) = self.document.earlier_drawing() {
            pattern.universe = drawing.clone();
        }
        self.save_pattern(pattern, None, FILE_KINDS[0].0, shell);
    }

    /// `left_out` is the generation of an unsaved drawing that this file will not hold.
    fn save_pattern(&self, mut pattern: Pattern, left_out: Option<BigUint>, filter: Filter, shell: &mut Shell) {
        pattern.encloses_rule = true;
        let has_many_states = pattern.universe.automaton().states() > 2;
        let point = self.document.save_point();
        let extension = filter.extensions[0];
        let stem = Some(pattern.notes.name.trim()).filter(|name| !name.is_empty()).unwrap_or("pattern");
        let save = Save::in_slices(format!("{stem}.{extension}"), filter, encoder(pattern, extension));
        shell.save(save.then(Mode::Lab, move |lab: &mut Self, destination, shell| {
            match format_for(&destination.name(), extension) {
                None | Some((Format::Png, _)) => return,
                Some((Format::Plaintext, _)) if has_many_states => {
                    return shell.warn("Plaintext holds the live cells without their marks. RLE keeps both.");
                }
                Some(_) => {}
            }
            match left_out.as_ref().map(figures::count) {
                Some(generation) => shell.toast(format!("What you drew at generation {generation} is still unsaved")),
                None => lab.document.mark_saved(point),
            }
        }));
    }

    pub(super) fn follow_reading(&mut self, shell: &mut Shell) {
        match Task::take_result(&mut self.reading) {
            Some(Ok(Incoming::Opened(pattern))) => offer_read(pattern, shell),
            Some(Ok(Incoming::Rule(automaton))) => self.take_rule(automaton, shell),
            Some(Ok(Incoming::Pasted { pattern, centre, is_own })) => self.take_paste(pattern, centre, is_own, shell),
            Some(Err(why)) => shell.warn(why),
            None => {}
        }
    }

    /// On an empty plane a paste brings its rule and its notes, unless it is only cells being moved by cut and paste.
    fn take_paste(&mut self, pattern: Pattern, centre: (i64, i64), is_own: bool, shell: &mut Shell) {
        let (theirs, ours) = (pattern.universe.automaton().clone(), self.universe().automaton().clone());
        let is_being_moved = is_own && (theirs == ours || self.document.is_edited());
        if self.document.is_empty() && !is_being_moved {
            return offer_read(pattern, shell);
        }
        warn_of_misreads(&pattern, shell);
        match self.document.paste(&pattern.universe, centre) {
            Ok(()) if theirs == ours || ours.without_marks().as_ref() == Some(&theirs) => {}
            Ok(()) => shell.warn(format!(
                "That pattern is for {theirs}, but the rule here is {ours}. Paste after New to run it as it is."
            )),
            Err(why) => shell.warn(why),
        }
    }
}

fn read_rule(bytes: &[u8]) -> Result<Incoming> {
    Ok(Incoming::Rule(Automaton::from_rule_file(bytes)?))
}

fn offer_read(pattern: Pattern, shell: &mut Shell) {
    warn_of_misreads(&pattern, shell);
    Lab::offer(pattern, 0.0, shell, |_| {});
}

fn warn_of_misreads(pattern: &Pattern, shell: &mut Shell) {
    for warning in &pattern.warnings {
        shell.warn(format!("{}.", capitalised(warning)));
    }
}

fn offer_land(land: &Grid, rule: Rule, shell: &mut Shell) {
    let cells = Cells::from_grid(land, -i64::from(land.width() / 2), -i64::from(land.height() / 2));
    let mut notes = Notes::named("Land from Sandbox");
    notes.comments.push("Land is live cells, under the rule that shaped it. Try another from Rules.".into());
    Lab::offer(Pattern::new(Universe::new(cells, rule, Topology::UNBOUNDED), notes), 0.0, shell, |_| {});
}

/// A file's format and whether it is gzipped, or `None` for a GIF. An extension that the user typed wins over that of
/// the button that was pressed.
fn format_for(name: &str, extension: &str) -> Option<(Format, bool)> {
    if name.to_ascii_lowercase().ends_with(".gif") {
        return None;
    }
    Format::for_file(name).or_else(|| Format::for_file(&format!("pattern.{extension}")))
}

fn encoder(pattern: Pattern, extension: &'static str) -> impl FnMut(&str, &Slice) -> Result<Step<Vec<u8>>> + Send {
    let (mut universe, mut frames) = (pattern.universe.clone(), Vec::new());
    move |name, slice| {
        let mut bytes = Vec::new();
        match format_for(name, extension) {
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
        Ok(Step::Done(bytes))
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
