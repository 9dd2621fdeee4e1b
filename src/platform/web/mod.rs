//! The browser: one thread, no paths, and storage that belongs to the site.

mod files;
pub(crate) mod host;
mod sound;
mod store;
mod zip;

use std::time::Duration;

use wasm_bindgen::closure::Closure;

pub use files::Destination;
pub(super) use files::Files;
pub(super) use host::{is_touch_screen, site};
pub(super) use sound::play;
pub use store::{Store, StoredRules};

use super::{Link, Mailbox, Notice};

/// Half a frame, since work and drawing share the one thread.
pub(super) const SLICE: Duration = Duration::from_millis(8);

/// Opens the link that the page was loaded with, and any that is put into the address bar later.
pub(super) fn watch_links(mailbox: &Mailbox) {
    let mailbox = mailbox.clone();
    let open = move |address: String| mailbox.report(Link::parse(&address).map(Notice::Link));
    host::watch_links(Closure::<dyn Fn(String)>::new(open).into_js_value());
}

fn in_background(work: impl FnOnce() + 'static) {
    host::later(Closure::once_into_js(work));
}

/// Calls `work` until it returns false, and lets the browser draw and take input between the calls.
pub(super) fn repeat_in_background(mut work: impl FnMut() -> bool + 'static) {
    in_background(move || {
        if work() {
            repeat_in_background(work);
        }
    });
}
