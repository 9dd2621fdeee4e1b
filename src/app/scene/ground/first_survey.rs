//! Surveys a large map and bakes its relief in the background, since frames could spare only half of their time.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use eframe::egui::Context;
use terra_atlas::Relief;
use terra_world::World;

use super::survey::Survey;
use super::{Layer, SHORE_REACH, Texels, TileIndex};
use crate::platform::{Job, Step};

/// The survey comes first, and then each of its tiles.
pub enum Finding {
    Survey(Arc<Survey>),
    Tile(TileIndex, Layer, Texels),
}

pub struct FirstSurvey {
    job: Job<()>,
    findings: Receiver<Finding>,
}

impl FirstSurvey {
    pub fn start(ctx: &Context, world: &World) -> Self {
        let (sender, findings) = mpsc::channel();
        let (bounds, mut task, mut survey) = (world.bounds(), Relief::of(world), None::<Arc<Survey>>);
        // Open sea shows no relief. A later survey bakes it if land rises there.
        let world = world.clone();
        let has_land = move |tile: &TileIndex| {
            tile.area(bounds).grown(SHORE_REACH as i32).cells().any(|cell| world.tile(cell).land)
        };
        let mut tiles =
            TileIndex::over(bounds).filter(has_land).flat_map(|tile| Layer::SURVEYED.map(|layer| (tile, layer)));
        let job = Job::start(ctx, move |_| {
            let finding = if let Some(survey) = &survey {
                let Some((tile, layer)) = tiles.next() else { return Step::Done(()) };
                Some(Finding::Tile(tile, layer, survey.bake(tile, layer)))
            } else {
                survey = task.step().map(|relief| Arc::new(Survey::new(relief, bounds)));
                survey.clone().map(Finding::Survey)
            };
            // Nobody listens once the job has been cancelled.
            finding.into_iter().for_each(|finding| _ = sender.send(finding));
            Step::Working(0.0)
        });
        Self { job, findings }
    }

    /// It is `Disconnected` once all has been taken.
    pub fn take(&mut self) -> Result<Finding, TryRecvError> {
        self.job.poll();
        self.findings.try_recv()
    }
}
