//! `terra completions` and `terra manual`: help for shells and for `man`, made from the commands themselves.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use super::destination;

#[derive(clap::Args)]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut terra: Command) -> Result<()> {
        // The generator panics when it cannot write, as into a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut terra, "terra", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}

#[derive(clap::Args)]
pub struct Manual {
    /// An existing folder, such as ~/.local/share/man/man1
    folder: PathBuf,
}

impl Manual {
    pub fn run(self, terra: Command) -> Result<()> {
        let mut terra = terra.disable_help_subcommand(true);
        terra.build();
        write_pages(&terra, &self.folder)
    }
}

fn write_pages(command: &Command, folder: &Path) -> Result<()> {
    let page = Man::new(command.clone()).source(concat!("terra ", env!("CARGO_PKG_VERSION")));
    destination::write(&folder.join(page.get_filename()), |out| Ok(page.render(out)?))?;
    command.get_subcommands().try_for_each(|subcommand| write_pages(subcommand, folder))
}
