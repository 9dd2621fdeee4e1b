//! The audio thread. It holds the device only while there is sound, and tries again when a device is missing or lost.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod device;

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use crate::platform::speaker::Feed;

const RETRY_AFTER: Duration = Duration::from_secs(2);

/// The thread ends with the speaker.
pub(in crate::platform) fn play(mut feed: Feed) {
    super::in_background(move || {
        while wait_for_sound(&mut feed).is_some() {
            if device::play_until_silent(&mut feed).is_err() && wait_to_retry(&mut feed).is_none() {
                break;
            }
        }
    });
}

fn wait_for_sound(feed: &mut Feed) -> Option<()> {
    while feed.is_silent() {
        let message = feed.messages.recv().ok()?;
        feed.take(message);
    }
    Some(())
}

fn wait_to_retry(feed: &mut Feed) -> Option<()> {
    let due = Instant::now() + RETRY_AFTER;
    loop {
        match feed.messages.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(message) => feed.take(message),
            Err(RecvTimeoutError::Timeout) => break,
            Err(RecvTimeoutError::Disconnected) => return None,
        }
    }
    feed.skip_backlog();
    Some(())
}
