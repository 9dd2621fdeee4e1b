//! The browser: one thread, no paths, and storage that belongs to the site.

mod files;
mod host;
mod store;

use std::time::Duration;

use wasm_bindgen::closure::Closure;

pub use files::Destination;
pub(super) use files::Files;
pub use store::Store;

/// Half a frame, since work and drawing share the one thread.
pub(super) const SLICE: Duration = Duration::from_millis(8);

pub(super) fn in_background(work: impl FnOnce() + 'static) {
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
