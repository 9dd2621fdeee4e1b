//! The desktop side of the platform layer, in a scratch folder.
#![cfg(feature = "window")]

mod dialog;
mod job;
mod link;
#[cfg(target_os = "linux")]
mod pulse;
mod store;

use std::time::{Duration, Instant};

/// Polls for what a background thread will deliver.
fn eventually<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(value) = poll() {
            return value;
        }
        assert!(Instant::now() < deadline, "it never came");
        std::thread::sleep(Duration::from_millis(2));
    }
}
