//! What the three modes do alike, written once: undo, drafts, saving, long work, gestures and shortcuts.
//!
//! A mode describes its work through [`Screen`](super::shell::Screen), and replaces it only through
//! [`Shell::replace_work`](super::shell::Shell::replace_work). The shell does the rest.

mod autosave;
mod draft;
pub mod draft_list;
mod drafts_dialog;
mod gesture;
mod history;
mod lineage;
pub mod question;
mod reopening;
mod saving;
mod session;
mod shortcuts;
mod task;
mod timing;
pub mod view_input;

pub use autosave::{Autosave, Stamp, has_got_focus};
pub use draft::{Draft, Header, Snapshot};
pub use drafts_dialog::{DraftsChoice, DraftsDialog};
pub use gesture::{Drag, Drags, is_uncovered, points_between};
pub use history::{History, SavePoint};
pub use saving::{Save, Saves, TERRA_FILES};
pub use session::{Bookmark, OtherTabs, Session};
pub use shortcuts::Shortcut;
pub use task::{Task, Waiting, has_lasted, is_cancelled_in_dialog, job_of};
