//! The folders in which `.rule` files are looked for.

use std::path::{Path, PathBuf};

use directories::{BaseDirs, ProjectDirs};
use terra_life::{Automaton, MAX_RULE_FILE_BYTES, RuleFiles};

use crate::files;

/// The user's folder of rules is this one among Terra's data.
pub const OWN_FOLDER: &str = "rules";

/// The user's folders in order, and then an installed Golly's.
#[derive(Clone)]
pub struct RuleFolders {
    users: Vec<PathBuf>,
    gollys: Vec<PathBuf>,
}

impl RuleFolders {
    /// The folder that `pattern` lies in comes first.
    pub fn new(pattern: Option<&Path>, others: impl IntoIterator<Item = PathBuf>) -> Self {
        let beside = pattern.filter(|path| !files::is_standard_stream(path)).map(|path| files::folder_of(path).into());
        let home = BaseDirs::new().map(|base| [base.home_dir().join(".golly"), base.data_dir().join("Golly")]);
        let gollys = home.into_iter().flatten().chain(["/usr/local/share/golly".into(), "/usr/share/golly".into()]);
        Self {
            users: beside.into_iter().chain(others).collect(),
            gollys: gollys.map(|golly| golly.join("Rules")).filter(|folder| folder.is_dir()).collect(),
        }
    }

    /// The user's folder of rules, unless there is no home folder.
    pub fn own_folder() -> Option<PathBuf> {
        Some(ProjectDirs::from("", "", "Terra")?.data_dir().join(OWN_FOLDER))
    }
}

impl RuleFiles for RuleFolders {
    fn find(&self, name: &str) -> Result<Option<(Vec<u8>, String)>, String> {
        // A rule that Terra knows by name stays the same when Golly is installed.
        let gollys = if name.parse::<Automaton>().is_ok() { &[][..] } else { &self.gollys };
        let mut paths = self.users.iter().chain(gollys).map(|folder| folder.join(format!("{name}.rule")));
        let Some(path) = paths.find(|path| path.is_file()) else { return Ok(None) };
        if path.metadata().is_ok_and(|file| file.len() > MAX_RULE_FILE_BYTES as u64) {
            return Err(format!("{} is over the limit of {} MB", path.display(), MAX_RULE_FILE_BYTES >> 20));
        }
        let bytes = files::read(&path).map_err(|error| format!("{error:#}"))?;
        Ok(Some((bytes, path.display().to_string())))
    }

    fn places(&self) -> Vec<String> {
        let name = |folder: &PathBuf| match folder.to_str() {
            Some(".") => "the present folder".into(),
            _ => folder.display().to_string(),
        };
        self.users.iter().chain(&self.gollys).map(name).collect()
    }
}
