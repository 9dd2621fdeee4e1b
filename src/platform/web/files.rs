//! Files come through the browser's picker, a drop or a paste, and leave as downloads.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow};
use wasm_bindgen::closure::Closure;

use super::{host, zip};
use crate::platform::{File, Filter, Mailbox, Notice};

/// The name of a download.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Destination(String);

impl Destination {
    /// A download of that file's name.
    pub fn from_path(path: PathBuf) -> Self {
        Self(path.file_name().unwrap_or_default().to_string_lossy().into_owned())
    }

    /// The file's name.
    pub fn name(&self) -> String {
        self.0.clone()
    }

    /// `None` in a browser.
    pub fn path(&self) -> Option<&Path> {
        None
    }

    /// Starts the download.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        host::download(&self.0, bytes).map_err(host::reason).with_context(|| format!("cannot download {}", self.0))
    }

    /// Downloads the file and another as one zip, since Safari drops a second download. Returns the zip's name.
    pub fn write_with_companion(&self, bytes: &[u8], name: &str, companion: &[u8]) -> Result<String> {
        let archive = Self::from_path(Path::new(&self.0).with_extension("zip"));
        archive.write(&zip::pack(&[(&self.0, bytes), (name, companion)])?)?;
        Ok(archive.0)
    }
}

pub struct Files {
    mailbox: Mailbox,
}

impl Files {
    pub fn new(mailbox: &Mailbox) -> Self {
        let (opened, failed) = (mailbox.clone(), mailbox.clone());
        let opened = Closure::<dyn Fn(String, Vec<u8>)>::new(move |name, bytes| {
            opened.report(Ok(Notice::Opened(File { name, path: None, bytes })));
        });
        let failed = Closure::<dyn Fn(String)>::new(move |why: String| failed.report(Err(anyhow!(why))));
        host::watch_files(opened.into_js_value(), failed.into_js_value());
        Self { mailbox: mailbox.clone() }
    }

    /// The browser's picker takes the keys by itself.
    pub fn is_asking(&self) -> bool {
        false
    }

    pub fn open_path(&self, path: &Path) {
        self.mailbox.report(Err(anyhow!("a browser cannot open {} by its path; pick or drop it", path.display())));
    }

    pub fn pick(&mut self, filters: &[Filter]) {
        let endings: Vec<_> = filters.iter().flat_map(|kind| kind.extensions).map(|it| format!(".{it}")).collect();
        host::pick_file(&endings.join(","));
    }

    pub fn choose_destination(&mut self, name: &str, _: &[Filter], answer: impl FnOnce(Option<Destination>)) {
        answer(Some(Destination(name.into())));
        self.mailbox.wake();
    }
}
