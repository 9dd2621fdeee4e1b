//! The desktop: folders, dialogs and threads.

mod chooser;
mod files;
mod sound;
mod store;

use std::thread;
use std::time::Duration;

pub use files::Destination;
pub(super) use files::Files;
pub(super) use sound::play;
pub use store::Store;

pub use crate::rule_folders::RuleFolders as StoredRules;

/// On a thread, a slice only sets how often progress is shown.
pub(super) const SLICE: Duration = Duration::from_millis(50);

/// What a link starts with. Without a site that the build names, it is one that only Terra itself opens.
pub(super) fn site() -> &'static str {
    option_env!("TERRA_SITE").filter(|site| !site.is_empty()).unwrap_or("terra:")
}

/// A desktop is taken to have a mouse.
pub(super) fn is_touch_screen() -> bool {
    false
}

fn in_background(work: impl FnOnce() + Send + 'static) {
    thread::spawn(work);
}

/// Calls `work` until it returns false.
pub(super) fn repeat_in_background(mut work: impl FnMut() -> bool + Send + 'static) {
    thread::spawn(move || while work() {});
}
