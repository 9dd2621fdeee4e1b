//! What differs between a desktop and a browser, behind one interface: storage, files, long work and sound.
//!
//! Nothing here makes a frame wait. A request returns at once, and its result comes out of [`Platform::update`].

mod calendar;
mod file;
mod graphics;
mod job;
mod link;
mod mailbox;
mod speaker;
#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web/mod.rs")]
mod system;

use std::path::Path;

use eframe::egui::{Context, Event};

pub use calendar::{Date, Timestamp, fresh_seed, random_id, today};
pub use file::{File, Filter, safe_name};
pub use graphics::graphics;
pub use job::{Job, Pending, Slice, Step};
pub use link::Link;
use mailbox::Mailbox;
pub use mailbox::Notice;
pub use speaker::Speaker;
use system::Files;
#[cfg(target_arch = "wasm32")]
pub(crate) use system::host;
pub use system::{Destination, Store, StoredRules};
pub use terra_sound::Volumes;

/// Where a stored blob belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    /// Scores, recent files and where the user was.
    Data,
    /// Work in progress, which may be large. A draft never changes under its name.
    Drafts,
    /// The user's `.rule` files.
    Rules,
    /// Preferences.
    Settings,
    /// What one browser tab keeps for itself through a reload. A desktop window keeps nothing there.
    Tab,
}

/// The most bytes of a draft that are read to list it.
const LONGEST_FIRST_LINE: usize = 1 << 16;

/// The machine that the window runs on.
pub struct Platform {
    /// What is kept between launches.
    pub store: Store,
    /// Sound out.
    pub speaker: Speaker,
    /// Whether a finger is the main pointer, as on a phone or a tablet. It is known before the first touch.
    pub is_touch_screen: bool,
    files: Files,
    mailbox: Mailbox,
}

impl Default for Platform {
    fn default() -> Self {
        Self::new()
    }
}

impl Platform {
    /// The user's own folders, dialogs and loudspeaker.
    pub fn new() -> Self {
        let mailbox = Mailbox::default();
        #[cfg(target_arch = "wasm32")]
        system::watch_links(&mailbox);
        Self {
            store: Store::new(&mailbox),
            speaker: Speaker::new(),
            is_touch_screen: system::is_touch_screen(),
            files: Files::new(&mailbox),
            mailbox,
        }
    }

    /// For tests: silent, with everything stored in `folder`, and with Terra's own file dialog opening there.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn in_folder(folder: &Path) -> Self {
        let mailbox = Mailbox::default();
        Self {
            store: Store::in_folder(folder, &mailbox),
            speaker: Speaker::silent(),
            is_touch_screen: false,
            files: Files::in_folder(folder, &mailbox),
            mailbox,
        }
    }

    /// Call at the start of every frame. Takes what was dropped or pasted, runs the file dialog, and tells the news.
    pub fn update(&mut self, ctx: &Context) -> Vec<Notice> {
        self.mailbox.wake_with(ctx);
        #[cfg(not(target_arch = "wasm32"))]
        self.files.update(ctx);
        if !ctx.text_edit_focused() {
            let is_link = |event: &mut Event| matches!(event, Event::Paste(text) if Link::is_one(text));
            for event in ctx.input_mut(|input| input.events.extract_if(.., is_link).collect::<Vec<_>>()) {
                if let Event::Paste(address) = event {
                    self.open_link(&address);
                }
            }
        }
        self.mailbox.collect()
    }

    /// Opens a link, which arrives as [`Notice::Link`] if it is good.
    pub fn open_link(&self, address: &str) {
        self.mailbox.report(Link::parse(address).map(Notice::Link));
    }

    /// Tells the user why Terra has just started again by itself.
    pub fn report_lost_graphics(&self) {
        self.mailbox.report(Err(anyhow::anyhow!("the graphics were lost for a moment, so Terra has started again.")));
    }

    /// Whether a file dialog is up, so that keys belong to it.
    pub fn is_asking(&self) -> bool {
        self.files.is_asking()
    }

    /// Lets the user pick a file, which arrives as [`Notice::Opened`].
    pub fn pick_file(&mut self, filters: &[Filter]) {
        self.files.pick(filters);
    }

    /// Reads a file, which arrives as [`Notice::Opened`]. A browser has no paths, and says so.
    pub fn open_path(&self, path: &Path) {
        self.files.open_path(path);
    }

    /// Asks where to put a file; the answer is `None` if the user cancels. A browser does not ask: it downloads.
    pub fn choose_destination(&mut self, name: &str, filters: &[Filter]) -> Pending<Option<Destination>> {
        let (answer, pending) = Pending::new();
        self.files.choose_destination(&safe_name(name), filters, move |destination| {
            let _ = answer.send(destination);
        });
        pending
    }
}

/// The name under which a blob that cannot be understood is kept: never that of an earlier one.
fn name_aside(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (mut aside, mut count) = (format!("damaged-{name}"), 1);
    while is_taken(&aside) {
        count += 1;
        aside = format!("damaged-{count}-{name}");
    }
    aside
}
