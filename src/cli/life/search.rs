//! `terra life search`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use terra_life::{Automaton, Haul, SearchError, SoupSearch, Soups, Symmetry, Topology};

use super::haul;
use super::input::{RuleDirs, rule_flag};
use crate::cli::failure::{self, WrongCall, tell};
use crate::cli::progress::{self, Bar};
use crate::cli::{destination, interrupt, values};
use crate::files::is_standard_stream;

/// A crash or a power cut loses at most this much of a search that has a haul.
const BETWEEN_SAVES: Duration = Duration::from_secs(10);

#[derive(Args)]
pub struct Search {
    /// How many soups, counting those that the haul has already
    #[arg(long, value_name = "N", value_parser = values::any_count)]
    soups: u64,
    /// The number of the first soup
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = values::any_count)]
    first: u64,
    /// Any text; the same root gives the same soups [default: the haul's, or terra]
    #[arg(long, value_name = "TEXT")]
    root: Option<String>,
    /// B36/S23, B2-a/S12, 345/2/4, or a name [default: the haul's, or B3/S23]
    #[arg(long)]
    rule: Option<String>,
    #[command(flatten)]
    rule_dirs: RuleDirs,
    /// As Catagolue names it: C1, C2_4, D2_+1, D8_1, 8x32 and so on [default: the haul's, or C1]
    #[arg(long, value_name = "S")]
    symmetry: Option<Symmetry>,
    /// How many threads to use; the result is the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::count(0..=1024_u16))]
    threads: Option<u16>,
    /// Keep the progress in this file, and go on from it if it is there
    #[arg(long, value_name = "FILE")]
    haul: Option<PathBuf>,
    /// Search even if most soups never settle, which is slow
    #[arg(long)]
    even_if_explosive: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn soups_under((automaton, grid): (Automaton, Topology), root: &str, symmetry: Symmetry) -> Result<Soups> {
    ensure!(!grid.is_bounded(), WrongCall(format!("a search's soups are on the unbounded plane; leave out {grid}")));
    Ok(Soups::new(automaton, root, symmetry))
}

impl Search {
    pub fn run(self) -> Result<()> {
        let outputs: Vec<_> = self.haul.as_deref().into_iter().collect();
        let search = self.prepare()?;
        destination::check(&outputs)?;
        if !self.even_if_explosive && search.remaining() > 0 {
            match progress::finish(search.probe(), "trying a few soups")? {
                Err(error @ SearchError::Explosive { .. }) => {
                    bail!("{error}; --even-if-explosive searches it all the same")
                }
                outcome => outcome?,
            }
        }
        interrupt::postpone();
        self.search(&search)?;
        let found = search.haul();
        let written = outputs.iter().try_for_each(|output| haul::write(output, &found));
        let ended = if search.remaining() > 0 { Err(self.stopped_short(&found, written.is_ok())) } else { Ok(()) };
        failure::combine([haul::report(&found, self.json, &outputs), written, ended])
    }

    fn prepare(&self) -> Result<SoupSearch> {
        let too_far = || WrongCall("--first and --soups must add up to less than 2^64".into());
        let numbers = self.first..self.first.checked_add(self.soups).ok_or_else(too_far)?;
        // An empty file, as from `mktemp`, has nothing to lose.
        let has_contents = |path: &&Path| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        let earlier = self.haul_file().filter(has_contents).map(haul::read).transpose()?;
        let rule = self.rule.as_deref().or(earlier.as_ref().map(Haul::rule)).unwrap_or("B3/S23");
        let root = self.root.as_deref().or(earlier.as_ref().map(Haul::root)).unwrap_or(Soups::DEFAULT_ROOT);
        let symmetry = self.symmetry.or(earlier.as_ref().map(Haul::symmetry)).unwrap_or_default();
        let soups = soups_under(rule_flag(rule, &self.rule_dirs.for_pattern(None)?)?, root, symmetry)?;
        match earlier {
            Some(earlier) => SoupSearch::resume(soups, numbers, earlier).context("the haul is of another search"),
            None => Ok(SoupSearch::new(soups, numbers)),
        }
    }

    fn haul_file(&self) -> Option<&Path> {
        self.haul.as_deref().filter(|path| !is_standard_stream(path))
    }

    fn search(&self, search: &SoupSearch) -> Result<()> {
        let (started, to_do) = (Instant::now(), search.remaining());
        let (mut bar, mut next_save) = (Bar::new(), BETWEEN_SAVES);
        let mut steps = 0_u32;
        let keep_going = || {
            // A step is often under a microsecond, and reading the clock would show.
            steps = steps.wrapping_add(1);
            if steps.is_multiple_of(64) {
                bar.update(|| {
                    let done = to_do - search.remaining();
                    let rate = done as f64 / started.elapsed().as_secs_f64();
                    (done as f64 / to_do as f64, format!("{done} soups, {rate:.0} a second"))
                });
                if let Some(path) = self.haul_file().filter(|_| started.elapsed() > next_save) {
                    if let Err(error) = haul::write(path, &search.haul()) {
                        tell(format_args!("warning: {error:#}; the search goes on, and will try again"));
                    }
                    next_save = started.elapsed() + BETWEEN_SAVES;
                }
            }
            interrupt::check().is_ok()
        };
        Ok(search.run(self.threads.unwrap_or(0).into(), keep_going)?)
    }

    fn stopped_short(&self, found: &Haul, is_written: bool) -> anyhow::Error {
        let kept = match self.haul_file().filter(|_| is_written) {
            Some(path) => format!("The haul is kept in {}; the same command goes on from it", path.display()),
            None => "The result is of those; with --haul FILE a search can go on later".into(),
        };
        anyhow!("interrupted after {} soups. {kept}", found.soups())
    }
}
