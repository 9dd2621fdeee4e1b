use std::fs;

use eframe::egui::Context;
use tempfile::TempDir;
use terra::platform::{Notice, Platform, Shelf};

#[test]
fn the_last_save_outlasts_the_window() {
    let folder = TempDir::new().unwrap();
    let platform = Platform::in_folder(folder.path());
    for round in 0..5 {
        platform.store.save(Shelf::Data, "game", vec![round]);
    }
    drop(platform);
    let store = Platform::in_folder(folder.path()).store;
    assert_eq!(store.load(Shelf::Data, "game").unwrap(), Some(vec![4]));
    assert_eq!(store.load(Shelf::Settings, "game").unwrap(), None);
    store.remove(Shelf::Data, "game");
    assert_eq!(store.load(Shelf::Data, "game").unwrap(), None);
}

#[test]
fn a_blob_set_aside_never_replaces_an_earlier_one() {
    let folder = TempDir::new().unwrap();
    let store = Platform::in_folder(folder.path()).store;
    let kept = ["first", "second", "third"].map(|text| {
        store.save(Shelf::Settings, "settings.json", text.into());
        store.set_aside(Shelf::Settings, "settings.json").unwrap()
    });
    assert_eq!(kept.map(|path| fs::read_to_string(path).unwrap()), ["first", "second", "third"]);
    assert_eq!(store.load(Shelf::Settings, "settings.json").unwrap(), None);
}

#[test]
fn a_save_that_fails_is_reported() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("data"), "a file where the folder should be").unwrap();
    let mut platform = Platform::in_folder(folder.path());
    platform.store.save(Shelf::Data, "game", vec![1]);
    platform.store.flush();
    let notices = platform.update(&Context::default());
    assert!(matches!(&notices[..], [Notice::Failed(why)] if why.starts_with("Cannot create")), "{notices:?}");
}
