//! How work that ends between frames gets its result to the window.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use eframe::egui::Context;

use super::{File, Link};
use crate::words::capitalised;

/// Something that happened since the last frame.
#[derive(Debug)]
pub enum Notice {
    /// A file was picked, dropped or pasted.
    Opened(File),
    /// A link was followed or pasted.
    Link(Link),
    /// Something could not be read or written: a sentence for the user.
    Failed(String),
}

#[derive(Clone, Default)]
pub(super) struct Mailbox {
    notices: Arc<Mutex<Vec<Notice>>>,
    window: Arc<OnceLock<Context>>,
}

impl Mailbox {
    pub fn wake_with(&self, ctx: &Context) {
        self.window.get_or_init(|| ctx.clone());
    }

    /// Asks for a frame: a paused window draws none by itself.
    pub fn wake(&self) {
        if let Some(window) = self.window.get() {
            window.request_repaint();
        }
    }

    pub fn report(&self, result: anyhow::Result<Notice>) {
        self.notices().push(result.unwrap_or_else(|error| Notice::Failed(capitalised(format_args!("{error:#}")))));
        self.wake();
    }

    pub fn report_failure(&self, result: anyhow::Result<()>) {
        if let Err(error) = result {
            self.report(Err(error));
        }
    }

    pub fn collect(&self) -> Vec<Notice> {
        std::mem::take(&mut self.notices())
    }

    fn notices(&self) -> MutexGuard<'_, Vec<Notice>> {
        self.notices.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
