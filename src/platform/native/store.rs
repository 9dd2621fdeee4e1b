//! Blobs as files in the user's data and settings folders, written in order by one thread.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};

use anyhow::{Context, Result};
use directories::ProjectDirs;

use crate::files;
use crate::platform::{Mailbox, Shelf};

type Task = Box<dyn FnOnce() -> Result<()> + Send>;

/// Named blobs that outlast the window.
pub struct Store {
    /// `None` where the user has no home folder.
    folders: Option<Folders>,
    writer: Sender<Task>,
}

struct Folders {
    data: PathBuf,
    settings: PathBuf,
}

impl Store {
    pub(in crate::platform) fn new(mailbox: &Mailbox) -> Self {
        let folders = ProjectDirs::from("", "", "Terra")
            .map(|project| Folders { data: project.data_dir().into(), settings: project.config_dir().into() });
        Self::with_folders(folders, mailbox)
    }

    pub(in crate::platform) fn in_folder(folder: &Path, mailbox: &Mailbox) -> Self {
        Self::with_folders(Some(Folders { data: folder.join("data"), settings: folder.join("settings") }), mailbox)
    }

    fn with_folders(folders: Option<Folders>, mailbox: &Mailbox) -> Self {
        let (writer, tasks) = mpsc::channel::<Task>();
        let mailbox = mailbox.clone();
        super::in_background(move || tasks.iter().for_each(|task| mailbox.report_failure(task())));
        Self { folders, writer }
    }

    /// What was last saved under this name, if anything.
    pub fn load(&self, shelf: Shelf, name: &str) -> Result<Option<Vec<u8>>> {
        self.flush();
        match self.path(shelf, name) {
            Ok(path) if path.exists() => files::read(&path).map(Some),
            _ => Ok(None),
        }
    }

    /// Replaces a blob, whole or not at all. A failure comes as a notice.
    pub fn save(&self, shelf: Shelf, name: &str, bytes: Vec<u8>) {
        let path = self.path(shelf, name);
        self.enqueue(move || {
            let path = path?;
            if let Some(folder) = path.parent() {
                fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
            }
            files::write(&path, &bytes)
        });
    }

    /// Forgets a blob, if there is one.
    pub fn remove(&self, shelf: Shelf, name: &str) {
        let Ok(path) = self.path(shelf, name) else { return };
        self.enqueue(move || match fs::remove_file(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.with_context(|| format!("cannot remove {}", path.display())),
        });
    }

    /// Moves a blob that cannot be understood out of the way of the next save, and says where it now is.
    pub fn set_aside(&self, shelf: Shelf, name: &str) -> Result<String> {
        self.flush();
        let path = self.path(shelf, name)?;
        let aside = path.with_file_name(crate::platform::name_aside(name, |name| path.with_file_name(name).exists()));
        fs::rename(&path, &aside).with_context(|| format!("cannot rename {}", path.display()))?;
        Ok(aside.display().to_string())
    }

    /// Waits until everything is written.
    pub fn flush(&self) {
        let (done, wait) = mpsc::channel();
        self.enqueue(move || Ok(done.send(())?));
        let _ = wait.recv();
    }

    fn enqueue(&self, task: impl FnOnce() -> Result<()> + Send + 'static) {
        let _ = self.writer.send(Box::new(task));
    }

    fn path(&self, shelf: Shelf, name: &str) -> Result<PathBuf> {
        let folders = self.folders.as_ref().with_context(|| format!("cannot keep {name}: there is no home folder"))?;
        Ok(match shelf {
            Shelf::Data => folders.data.join(name),
            Shelf::Settings => folders.settings.join(name),
        })
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.flush();
    }
}
