use std::fs;
use std::sync::Arc;

use eframe::egui::{Color32, ColorImage, Event, Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;
use terra::platform::{Filter, Notice, Platform};

use crate::eventually;

const PATTERNS: [Filter; 1] = [Filter { name: "Patterns", extensions: &["rle"] }];

pub struct Desk {
    folder: TempDir,
    pub window: Harness<'static, (Platform, Vec<Notice>)>,
}

impl Desk {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir(folder.path().join("more")).unwrap();
        for name in ["old.rle", "notes.txt", "more/Île.RLE"] {
            fs::write(folder.path().join(name), name).unwrap();
        }
        let state = (Platform::in_folder(folder.path()), Vec::new());
        let window = Harness::new_ui_state(|ui, (platform, news)| news.extend(platform.update(ui.ctx())), state);
        Self { folder, window }
    }

    fn ask<T>(&mut self, question: impl FnOnce(&mut Platform) -> T) -> T {
        let answer = question(&mut self.window.state_mut().0);
        self.window.run_steps(4);
        answer
    }

    fn click(&mut self, label: &str) {
        self.window.get_by_label(label).click();
        self.window.run_steps(3);
    }

    fn enter_name(&mut self, name: &str) {
        self.window.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.window.event(Event::Text(name.into()));
        self.window.key_press(Key::Enter);
        self.window.run_steps(3);
    }

    pub fn notice(&mut self) -> Notice {
        eventually(|| {
            self.window.step();
            self.window.state_mut().1.pop()
        })
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }
}

#[test]
fn a_file_is_picked_by_clicking_through_folders() {
    let mut desk = Desk::new();
    desk.ask(|platform| platform.pick_file(&PATTERNS));
    assert!(desk.window.query_by_label("notes.txt").is_none());
    for label in ["more/", "Île.RLE", "Open"] {
        desk.click(label);
    }
    let Notice::Opened(file) = desk.notice() else { panic!("no file") };
    assert_eq!((file.name.as_str(), &file.bytes[..]), ("Île.RLE", "more/Île.RLE".as_bytes()));
    assert!(!desk.window.state().0.is_asking());
}

#[test]
fn a_missing_file_keeps_the_dialog_open() {
    let mut desk = Desk::new();
    desk.ask(|platform| platform.pick_file(&PATTERNS));
    desk.enter_name("absent.rle");
    desk.window.get_by_label("There is no file of that name.");
    desk.enter_name("notes.txt");
    assert!(matches!(desk.notice(), Notice::Opened(file) if file.name == "notes.txt"));
}

#[test]
fn saving_adds_the_extension_and_asks_before_it_replaces() {
    let mut desk = Desk::new();
    let mut answer = desk.ask(|platform| platform.choose_destination("glider.rle", &PATTERNS));
    desk.enter_name("old");
    assert_eq!(answer.poll(), None);
    desk.click("Replace");
    answer.poll().flatten().unwrap().write(b"new").unwrap();
    assert_eq!(desk.read("old.rle"), "new");
}

#[test]
fn a_suggested_name_cannot_leave_the_folder() {
    let mut desk = Desk::new();
    let mut answer = desk.ask(|platform| platform.choose_destination("more/a:b.rle", &PATTERNS));
    desk.click("Save");
    answer.poll().flatten().unwrap().write(b"new").unwrap();
    assert_eq!(desk.read("more-a-b.rle"), "new");
}

#[test]
fn cancelling_gives_no_destination() {
    let mut desk = Desk::new();
    let mut answer = desk.window.state_mut().0.choose_destination("glider.rle", &PATTERNS);
    desk.window.run_steps(4);
    assert_eq!(answer.poll(), None);
    desk.click("Cancel");
    assert_eq!(answer.poll(), Some(None));
}

#[test]
fn a_pasted_picture_arrives_as_a_png_file() {
    let mut desk = Desk::new();
    let picture = ColorImage::new([2, 1], vec![Color32::RED, Color32::TRANSPARENT]);
    desk.window.event(Event::PasteImage(Arc::new(picture)));
    let Notice::Opened(file) = desk.notice() else { panic!("no file") };
    let mut pixels = [9; 8];
    png::Decoder::new(std::io::Cursor::new(file.bytes)).read_info().unwrap().next_frame(&mut pixels).unwrap();
    assert_eq!(pixels, [255, 0, 0, 255, 0, 0, 0, 0]);
}
