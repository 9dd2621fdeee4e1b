use std::fs;

use eframe::egui::Context;
use tempfile::TempDir;
use terra::platform::{Notice, Platform, Shelf, Store};

use crate::eventually;

fn save(store: &Store, shelf: Shelf, name: &str, bytes: Vec<u8>) {
    store.update(shelf, name, Some("it is not stored".into()), |_| Ok(bytes));
}

#[test]
fn the_last_save_outlasts_the_window() {
    let folder = TempDir::new().unwrap();
    let platform = Platform::in_folder(folder.path());
    for round in 0..5 {
        save(&platform.store, Shelf::Data, "game", vec![round]);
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
        save(&store, Shelf::Settings, "settings.json", text.into());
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
    save(&platform.store, Shelf::Data, "game", vec![1]);
    platform.store.flush();
    let notices = platform.update(&Context::default());
    assert!(
        matches!(&notices[..], [Notice::Failed(why)] if why.starts_with("It is not stored: cannot create")),
        "{notices:?}"
    );
}

#[test]
fn two_windows_that_update_one_blob_lose_no_change() {
    let folder = TempDir::new().unwrap();
    let stores = [(); 2].map(|()| Platform::in_folder(folder.path()).store);
    for _ in 0..20 {
        for store in &stores {
            store.update(Shelf::Data, "tally", None, |bytes| Ok([bytes.unwrap_or_default(), vec![1]].concat()));
        }
    }
    stores[0].flush();
    assert_eq!(stores[1].load(Shelf::Data, "tally").unwrap(), Some(vec![1; 40]));
}

#[test]
fn a_draft_replaces_another_only_once_it_is_stored() {
    let folder = TempDir::new().unwrap();
    let store = Platform::in_folder(folder.path()).store;
    let add = |name: &str, replaced: &str| {
        let mut answer = store.add_draft(name, "first line\nthe rest".into(), &[(Shelf::Drafts, replaced.into())]);
        eventually(|| answer.poll()).is_ok()
    };
    assert!(add("one", "none") && add("two", "one"));
    assert!(!add("two/is no folder", "two"));
    assert_eq!(store.drafts(), [("two".into(), "first line\n".into())]);
}
