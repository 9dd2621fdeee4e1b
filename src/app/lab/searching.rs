//! The soup search in the background, the hauls that are kept from one start to the next, and the way to a find.

use std::thread;

use eframe::egui::Context;
use serde::{Deserialize, Serialize};
use terra_life::format::Pattern;
use terra_life::{Count, Haul, SearchError, Sighting, SoupSearch, Soups, StepError, Symmetry};

use super::Lab;
use super::model::State;
use super::pointer::Tool;
use super::view::Region;
use crate::app::editor::Task;
use crate::app::editor::job_of;
use crate::app::shell::Shell;
use crate::app::stored::Stored;
use crate::platform::{Job, Shelf, fresh_seed};

/// Seconds between looks at the haul, and between stores of it.
const REFRESH_GAP: f64 = 0.25;
const STORE_GAP: f64 = 5.0;
const KEPT_HAULS: usize = 8;
/// Cells around a soup, and around a find in it.
const SOUP_MARGIN: f64 = 24.0;
const FIND_MARGIN: f64 = 16.0;

/// The latest searches, the newest first.
#[derive(Default, Serialize, Deserialize)]
struct Hauls {
    hauls: Vec<Haul>,
}

impl Stored for Hauls {
    const SHELF: Shelf = Shelf::Data;
    const FILE: &'static str = "hauls.json";
    const VERSION: u32 = 1;
    const TITLE: &'static str = "soup searches";
}

impl Hauls {
    /// Of two windows' hauls of the same soups, the larger stays.
    fn keep(&mut self, mut haul: Haul) {
        if let Some(place) = self.hauls.iter().position(|kept| is_of_same_soups(kept, &haul)) {
            let kept = self.hauls.remove(place);
            if kept.soups() > haul.soups() {
                haul = kept;
            }
        }
        self.hauls.insert(0, haul);
        self.hauls.truncate(KEPT_HAULS);
    }
}

fn is_of_same_soups(one: &Haul, other: &Haul) -> bool {
    (one.rule(), one.root(), one.symmetry()) == (other.rule(), other.root(), other.symmetry())
}

/// The search that the drawer shows, running or not.
pub struct Searcher {
    pub soups: Soups,
    pub haul: Haul,
    /// The haul's objects, the rarest first.
    pub finds: Vec<Count>,
    pub complaint: Option<String>,
    run: Option<Run>,
    kept: Hauls,
}

struct Run {
    search: SoupSearch,
    /// First the one that tells whether the rule is explosive, and then the workers.
    jobs: Vec<Job<Result<(), SearchError>>>,
    is_probing: bool,
    /// The time, and the soups that the haul had then.
    started: (f64, u64),
    refreshed_at: f64,
    stored_at: f64,
}

/// A find whose soup is being run, to learn when it forms.
pub struct Opening {
    soup: Pattern,
    pub task: Option<Task<Result<Option<Sighting>, StepError>>>,
}

impl Searcher {
    /// It starts with the last search's root and symmetry, or else with a root that nobody has searched.
    pub fn new(shell: &mut Shell) -> Self {
        let kept: Hauls = shell.load();
        let (root, symmetry) = match kept.hauls.first() {
            Some(haul) => (haul.root().into(), haul.symmetry()),
            None => (format!("{}_{}_", Soups::DEFAULT_ROOT, fresh_seed()), Symmetry::default()),
        };
        let soups = Soups::new(Default::default(), root, symmetry);
        let mut searcher =
            Self { haul: Haul::new(&soups), soups: soups.clone(), finds: Vec::new(), complaint: None, run: None, kept };
        searcher.turn_to(soups);
        searcher
    }

    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    /// Soups a second, while it runs.
    pub fn rate(&self) -> Option<f64> {
        let run = self.run.as_ref().filter(|run| run.refreshed_at > run.started.0)?;
        Some((self.haul.soups() - run.started.1) as f64 / (run.refreshed_at - run.started.0))
    }

    /// Shows other soups, with what is kept of them. It must not be running.
    pub fn turn_to(&mut self, soups: Soups) {
        let empty = Haul::new(&soups);
        let kept = self.kept.hauls.iter().find(|kept| is_of_same_soups(kept, &empty));
        self.show(kept.cloned().unwrap_or(empty));
        self.soups = soups;
        self.complaint = None;
    }

    fn show(&mut self, haul: Haul) {
        self.finds = haul.counts();
        // Of equally rare finds, the one that was found first stays in front.
        self.finds.sort_by_key(|find| (find.count, haul.samples(&find.apgcode).first().copied()));
        self.haul = haul;
    }

    pub fn start(&mut self, ctx: &Context) {
        let Ok(search) = SoupSearch::resume(self.soups.clone(), 0..u64::MAX, self.haul.clone()) else { return };
        let (jobs, now) = (vec![job_of(ctx, search.probe(), |answer| answer)], ctx.time());
        let started = (now, self.haul.soups());
        self.run = Some(Run { search, jobs, is_probing: true, started, refreshed_at: now, stored_at: now });
        self.complaint = None;
    }

    pub fn stop(&mut self, shell: &Shell) {
        if let Some(run) = self.run.take() {
            self.show(run.search.haul());
            self.store(shell);
        }
    }

    fn store(&mut self, shell: &Shell) {
        if self.haul.soups() > 0 {
            let haul = self.haul.clone();
            self.kept.keep(haul.clone());
            Hauls::update(&shell.platform, move |hauls| hauls.keep(haul));
        }
    }

    fn follow(&mut self, ctx: &Context, shell: &Shell) {
        let (Some(run), now) = (&mut self.run, ctx.time()) else { return };
        match run.jobs.iter_mut().find_map(Job::poll) {
            Some(Ok(())) if run.is_probing => {
                // One core is left for the window.
                let workers = thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
                run.jobs = (0..workers).map(|_| job_of(ctx, run.search.worker(), |answer| answer)).collect();
                run.is_probing = false;
            }
            Some(ended) => {
                self.stop(shell);
                self.complaint = ended.err().map(|error| format!("{error}."));
                return;
            }
            None => {}
        }
        if now - run.refreshed_at >= REFRESH_GAP {
            let is_time_to_store = now - run.stored_at >= STORE_GAP;
            run.refreshed_at = now;
            if is_time_to_store {
                run.stored_at = now;
            }
            let haul = run.search.haul();
            self.show(haul);
            if is_time_to_store {
                self.store(shell);
            }
        }
    }
}

impl Lab {
    /// Call in every frame. A search goes on behind other drawers and patterns, until it is stopped.
    pub(super) fn follow_search(&mut self, ctx: &Context, shell: &mut Shell) {
        if let Some(searcher) = &mut self.searcher {
            searcher.follow(ctx, shell);
        }
        let sighting = self.opening.as_mut().and_then(|opening| Task::take_result(&mut opening.task));
        if let Some(sighting) = sighting
            && let Some(Opening { soup, .. }) = self.opening.take()
        {
            self.show_find(soup, sighting.ok().flatten(), shell);
        }
    }

    /// A find gets a tab of its own, unless this one has only an empty plane or the last find.
    fn show_find(&self, soup: Pattern, sighting: Option<Sighting>, shell: &mut Shell) {
        if (self.is_find || self.document.is_empty()) && !self.document.is_unsaved() {
            return Self::offer(soup, SOUP_MARGIN, shell, move |lab| lab.go_to_find(sighting));
        }
        let mut lab = Self::showing(State::new(soup), false, SOUP_MARGIN);
        lab.go_to_find(sighting);
        self.add_tab(lab, shell);
    }

    /// Opens a soup, at the moment when this object forms in it if there is one.
    pub(super) fn open_soup(&mut self, ctx: &Context, soups: &Soups, index: u64, apgcode: &str) {
        let task = Task::new(
            ctx,
            format!("Running soup {index}"),
            job_of(ctx, soups.sighting(index, apgcode), |answer| answer),
        );
        self.opening = Some(Opening { soup: soups.pattern(index), task: Some(task) });
    }

    fn go_to_find(&mut self, sighting: Option<Sighting>) {
        self.is_find = true;
        let Some(Sighting { generation, area, .. }) = sighting else { return };
        if self.document.go_to_as_same_step(generation.into()).is_ok() {
            self.document.select(Some(area));
            self.tool = Tool::Select;
            self.fit_region = Some(Region::from(area).grown(FIND_MARGIN));
        }
    }
}
