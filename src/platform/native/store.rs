//! Blobs as files in the user's data and settings folders, written in order by one thread.

use std::fs;
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};

use anyhow::{Context, Result};
use directories::ProjectDirs;

use crate::files;
use crate::platform::{LONGEST_FIRST_LINE, Mailbox, Pending, Shelf};
use crate::rule_folders::{self, RuleFolders};

/// Held while a blob is read and rewritten, so that two windows take turns.
const LOCK_FILE: &str = ".lock";

type Task = Box<dyn FnOnce() -> Result<()> + Send>;

/// Named blobs that outlast the window.
pub struct Store {
    /// `None` where the user has no home folder.
    folders: Option<Folders>,
    writer: Sender<Task>,
    mailbox: Mailbox,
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
        let failures = mailbox.clone();
        super::in_background(move || tasks.iter().for_each(|task| failures.report_failure(task())));
        Self { folders, writer, mailbox: mailbox.clone() }
    }

    /// What was last stored under this name, if anything.
    pub fn load(&self, shelf: Shelf, name: &str) -> Result<Option<Vec<u8>>> {
        self.flush();
        match self.path(shelf, name) {
            Ok(path) => read_if_there(&path),
            Err(_) => Ok(None),
        }
    }

    /// Rewrites a blob from what it holds at that moment. A failure comes as a notice that starts with `complaint`.
    pub fn update(
        &self,
        shelf: Shelf,
        name: &str,
        complaint: Option<String>,
        change: impl FnOnce(Option<Vec<u8>>) -> Result<Vec<u8>> + Send + 'static,
    ) {
        if shelf == Shelf::Tab {
            return;
        }
        let path = self.path(shelf, name);
        let rewrite = move || {
            let path = path?;
            create_folder_of(&path)?;
            let lock = fs::File::create(path.with_file_name(LOCK_FILE)).context("cannot write in its folder")?;
            // Some network drives have no locks, and one window alone needs none.
            let _ = lock.lock();
            files::write(&path, &change(read_if_there(&path)?)?)
        };
        self.enqueue(move || match (rewrite(), complaint) {
            (Err(error), Some(complaint)) => Err(error.context(complaint)),
            _ => Ok(()),
        });
    }

    /// Stores a new draft, and only if that works removes the blobs that it replaces.
    pub fn add_draft(&self, name: &str, bytes: Vec<u8>, replaced: &[(Shelf, String)]) -> Pending<Result<()>> {
        let (answer, pending) = Pending::new();
        let path = self.path(Shelf::Drafts, name);
        let replaced: Vec<_> = replaced.iter().flat_map(|(shelf, name)| self.path(*shelf, name)).collect();
        let add = move || {
            let path = path?;
            create_folder_of(&path)?;
            files::write(&path, &bytes)?;
            replaced.iter().try_for_each(|path| remove_if_there(path))
        };
        let mailbox = self.mailbox.clone();
        self.enqueue(move || {
            let _ = answer.send(add());
            mailbox.wake();
            Ok(())
        });
        pending
    }

    /// The name and the first line of every draft.
    pub fn drafts(&self) -> Vec<(String, Vec<u8>)> {
        self.flush();
        let Ok(folder) = self.path(Shelf::Drafts, "") else { return Vec::new() };
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let named = entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path())));
        // One that cannot be opened has most likely just been replaced by another window.
        named.filter_map(|(name, path)| Some((name, first_line(&path).ok()?))).collect()
    }

    /// Where the rule is for a pattern, which may have come from a file.
    pub fn rules(&self, pattern: Option<&Path>) -> RuleFolders {
        RuleFolders::new(pattern, self.folders.as_ref().map(|folders| folders.data.join(rule_folders::OWN_FOLDER)))
    }

    /// Forgets a blob, if there is one.
    pub fn remove(&self, shelf: Shelf, name: &str) {
        if let Ok(path) = self.path(shelf, name) {
            self.enqueue(move || remove_if_there(&path));
        }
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
        let folders = self.folders.as_ref().context("there is no home folder")?;
        match shelf {
            Shelf::Data => Ok(folders.data.join(name)),
            Shelf::Drafts => Ok(folders.data.join("drafts").join(name)),
            Shelf::Rules => Ok(folders.data.join(rule_folders::OWN_FOLDER).join(name)),
            Shelf::Settings => Ok(folders.settings.join(name)),
            Shelf::Tab => anyhow::bail!("a window is never reloaded"),
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.flush();
    }
}

fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>> {
    if path.exists() { files::read(path).map(Some) } else { Ok(None) }
}

fn first_line(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut line = Vec::new();
    BufReader::new(fs::File::open(path)?.take(LONGEST_FIRST_LINE as u64)).read_until(b'\n', &mut line)?;
    Ok(line)
}

fn create_folder_of(path: &Path) -> Result<()> {
    let Some(folder) = path.parent() else { return Ok(()) };
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))
}

fn remove_if_there(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(()),
        removed => removed.with_context(|| format!("cannot remove {}", path.display())),
    }
}
