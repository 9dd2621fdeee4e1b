//! Runs the app in `egui_kittest`, with a scratch folder in place of the user's own.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};
use std::{fs, thread};

use eframe::egui::{
    Event, Key, Modifiers, Order, OutputCommand, PointerButton, Pos2, Rect, Shape, Vec2, ViewportEvent, ViewportId,
    vec2,
};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use tempfile::TempDir;
use terra::app::App;
use terra::platform::Platform;
use terra::{Launch, Mode};

use crate::phone::pictures::{self, Renderer};

const PATIENCE: Duration = Duration::from_secs(120);
/// A click is seen in one frame and acted on in the next; a new panel is then measured in one and placed in another.
const SETTLING_FRAMES: usize = 4;

pub struct Window {
    pub harness: Harness<'static, App>,
    folder: Rc<TempDir>,
    launch: Launch,
    /// Only while pictures are being taken.
    pub renderer: Option<Renderer>,
}

fn with_seed_1(mode: Mode) -> Launch {
    Launch { mode: Some(mode), seed: Some(1), difficulty: None, game: None }
}

impl Window {
    /// Opens at 1280×720 with seed 1.
    pub fn open(mode: Mode) -> Self {
        Self::launch(with_seed_1(mode), TempDir::new().unwrap())
    }

    /// The same on a touch screen of this size.
    pub fn open_on_touch_screen(mode: Mode, size: Vec2) -> Self {
        Self::start(with_seed_1(mode), TempDir::new().unwrap().into(), Some(size))
    }

    pub fn launch(launch: Launch, folder: impl Into<Rc<TempDir>>) -> Self {
        Self::start(launch, folder.into(), None)
    }

    /// Closes the window, and opens it in the same way on a touch screen of this size.
    pub fn on_touch_screen(self, size: Vec2) -> Self {
        Self::start(self.launch, self.close(), Some(size))
    }

    fn start(launch: Launch, folder: Rc<TempDir>, touch_screen: Option<Vec2>) -> Self {
        let size = touch_screen.unwrap_or(vec2(1280.0, 720.0));
        let mut builder = Harness::builder().with_size(size).with_step_dt(1.0 / 60.0);
        let renderer = touch_screen.and_then(|_| pictures::renderer());
        if let Some(renderer) = &renderer {
            builder = builder.renderer(renderer.clone());
        }
        let mut platform = Platform::in_folder(folder.path());
        platform.is_touch_screen = touch_screen.is_some();
        let harness = builder.build_eframe(|creation| App::new(creation, platform, launch, None));
        let mut window = Self { harness, folder, launch, renderer };
        window.settle();
        window
    }

    /// Opens with one of Terra's own files already in place.
    pub fn with_stored(name: &str, contents: impl AsRef<[u8]>) -> Self {
        Self::with_all_stored(&[(name, contents.as_ref())])
    }

    pub fn with_all_stored(files: &[(&str, &[u8])]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, contents) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
        Self::launch(Launch::default(), folder)
    }

    /// Closes the window, and returns its folder.
    pub fn close(self) -> Rc<TempDir> {
        eframe::App::on_exit(&mut self.harness.into_state());
        self.folder
    }

    /// Closes the window and opens another on the same folder.
    pub fn relaunch(self) -> Self {
        Self::launch(Launch::default(), self.close())
    }

    /// Ends the window without warning, and opens another on the same folder.
    pub fn crash(self) -> Self {
        drop(self.harness);
        Self::launch(Launch::default(), self.folder)
    }

    /// Opens a second window beside this one.
    pub fn another(&self) -> Self {
        Self::launch(Launch::default(), self.folder.clone())
    }

    /// Presses the window's close button.
    pub fn ask_to_close(&mut self) {
        self.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
        self.settle();
    }

    /// Lets the short wait after an edit pass, and the disk catch up.
    pub fn wait_for_drafts(&mut self) {
        self.run_for(2.0, 2);
        self.finish_storing();
    }

    /// The clock stands still meanwhile.
    pub fn finish_storing(&mut self) {
        self.harness.input_mut().time = Some(self.harness.ctx.time());
        self.wait_until("the disk", |window| !window.app().is_storing());
        self.harness.input_mut().time = None;
    }

    /// Answers the question about unsaved work.
    #[track_caller]
    pub fn answer(&mut self, answer: &str) {
        self.wait_for_text("Unsaved work");
        self.click(answer);
        self.finish_storing();
    }

    /// The titles under Drafts that are not open in this window.
    pub fn other_drafts(&mut self) -> Vec<String> {
        self.click("Drafts");
        let titles =
            self.texts().into_iter().filter_map(|text| Some(text.strip_prefix("Delete ")?.to_owned())).collect();
        self.click("Close");
        titles
    }

    #[track_caller]
    pub fn open_draft(&mut self, title: &str) {
        self.click("Drafts");
        self.click(&format!("Open {title}"));
        self.finish_storing();
    }

    /// The files of the stored drafts of a mode.
    pub fn draft_files(&self, mode: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path("data/drafts")).into_iter().flatten().map(Result::unwrap);
        entries
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(mode))
            .map(|entry| entry.path())
            .collect()
    }

    /// The words that are painted, which on a map have no widget.
    pub fn painted_texts(&self) -> Vec<(String, Rect)> {
        let shapes = self.harness.output().shapes.iter();
        let texts = shapes.filter_map(|clipped| if let Shape::Text(text) = &clipped.shape { Some(text) } else { None });
        texts.map(|text| (text.galley.text().to_owned(), text.visual_bounding_rect())).collect()
    }

    pub fn app(&self) -> &App {
        self.harness.state()
    }

    /// A file in the scratch folder, where the file dialog opens. Terra keeps its own under `data` and `settings`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn settle(&mut self) {
        self.harness.run_steps(SETTLING_FRAMES);
    }

    /// Runs frames until background work has brought about `done`.
    pub fn wait_until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < PATIENCE, "waited in vain for {what}; the window shows {:#?}", self.texts());
            thread::sleep(Duration::from_millis(5));
            self.harness.step();
        }
        self.settle();
    }

    pub fn wait_for_text(&mut self, text: &str) {
        self.wait_until(text, |window| window.shows(text));
    }

    /// Every text and accessible name on the screen.
    pub fn texts(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        nodes.flat_map(|node| [node.label(), node.value()]).flatten().collect()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown.contains(text))
    }

    /// The widget with exactly this name; of several, the last drawn, as a dialog's are.
    #[track_caller]
    pub fn widget<'a>(&'a self, name: &'a str) -> Node<'a> {
        let found = self.harness.query_all_by_label(name).last();
        found.unwrap_or_else(|| panic!("nothing is called {name:?}; the window shows {:#?}", self.texts()))
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.widget(name).scroll_to_me();
        self.settle();
        self.widget(name).click();
        self.settle();
    }

    pub fn click_at(&mut self, position: Pos2) {
        self.drag(&[position]);
    }

    /// Presses at the first point, moves through the others a frame at a time, and lets go at the last.
    pub fn drag(&mut self, path: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.harness.hover_at(path[0]);
        self.harness.event(button(path[0], true));
        path[1..].iter().for_each(|&point| self.harness.hover_at(point));
        self.harness.event(button(path[path.len() - 1], false));
        self.settle();
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Replaces the text of a field.
    #[track_caller]
    pub fn type_into(&mut self, name: &str, text: &str) {
        self.widget(name).focus();
        self.settle();
        self.press_with(Modifiers::COMMAND, Key::A);
        self.widget(name).type_text(text);
        self.settle();
    }

    /// Writes a file and opens it through the file dialog. It is read in the background, so wait for its effect.
    pub fn open_file(&mut self, name: &str, contents: impl AsRef<[u8]>) {
        self.pick_file("Open a file", name, contents);
    }

    /// The same through another button.
    pub fn pick_file(&mut self, button: &str, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
        self.click(button);
        self.wait_for_text("File name");
        self.type_into("File name", name);
        self.click("Open");
    }

    /// Runs frames at this rate for so many seconds.
    pub fn run_for(&mut self, seconds: f64, frames_a_second: u32) {
        let start = self.harness.ctx.time();
        for frame in 1..=(seconds * f64::from(frames_a_second)).round() as u32 {
            self.harness.input_mut().time = Some(start + f64::from(frame) / f64::from(frames_a_second));
            self.harness.step();
        }
        self.harness.input_mut().time = None;
    }

    /// Checks that every panel and dialog is inside the window, that no two panels overlap, and that all has a name.
    #[track_caller]
    pub fn assert_tidy(&self) {
        self.harness.check_accessibility();
        assert_eq!(self.untidiness(), [""; 0]);
    }

    /// Each panel or dialog that leaves the window, and each two panels that overlap.
    pub fn untidiness(&self) -> Vec<String> {
        let ctx = &self.harness.ctx;
        let areas: Vec<_> = ctx.memory(|memory| {
            let shown = memory.layer_ids().filter(|layer| memory.areas().visible_last_frame(layer));
            shown.filter_map(|layer| Some((layer.order, memory.area_rect(layer.id)?))).collect()
        });
        let mut faults = Vec::new();
        for (index, &(order, rect)) in areas.iter().enumerate() {
            if !ctx.content_rect().expand(0.5).contains_rect(rect) {
                faults.push(format!("{rect} leaves {}", ctx.content_rect()));
            }
            let panels = areas[..index].iter().filter(|(other, _)| order == Order::Middle && *other == order);
            let overlapped = panels.filter(|(_, other)| rect.shrink(0.5).intersects(*other));
            faults.extend(overlapped.map(|(_, other)| format!("{rect} overlaps {other}")));
        }
        faults
    }

    /// Resizes the window, in pixels.
    pub fn resize(&mut self, size: Vec2) {
        for _ in 0..2 * SETTLING_FRAMES {
            let points = size / self.harness.ctx.zoom_factor();
            self.harness.input_mut().screen_rect = Some(Rect::from_min_size(Pos2::ZERO, points));
            self.harness.step();
        }
    }
}

/// What the events that are waiting put on the clipboard, at once or after some background work.
pub fn clipboard(window: &mut Window) -> String {
    let started = Instant::now();
    loop {
        window.harness.step();
        match &window.harness.output().platform_output.commands[..] {
            [OutputCommand::CopyText(text)] => return text.clone(),
            other => assert!(started.elapsed() < PATIENCE, "nothing was copied: {other:?}"),
        }
    }
}
