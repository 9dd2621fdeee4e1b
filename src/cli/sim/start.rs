//! The world that each game of a run starts from.

use anyhow::{Context, Result, ensure};
use terra_atlas::{Recipe, Source};
use terra_world::{Command, Grid, World};

use super::{Mode, Sim};
use crate::cli::failure::{WrongCall, tell};
use crate::cli::map::{advice, read_source};
use crate::files;

enum Origin {
    Scenario,
    Land { land: Grid, file: String },
    Save(Box<World>),
}

pub(super) struct Start<'a> {
    sim: &'a Sim,
    origin: Origin,
}

impl<'a> Start<'a> {
    pub(super) fn new(sim: &'a Sim) -> Result<Self> {
        let origin = match &sim.map {
            None => Origin::Scenario,
            Some(path) => read_origin(read_source(path)?, files::display_name(path))?,
        };
        let mut mode = sim.mode.unwrap_or(Mode::Steward);
        if let Origin::Save(world) = &origin {
            ensure!(sim.games == 1, WrongCall("a save is one game; leave --games out".into()));
            mode = if world.difficulty().is_some() { Mode::Steward } else { Mode::Sandbox };
            let overruled = sim.mode.is_some_and(|asked| asked != mode)
                || sim.seed.is_some_and(|asked| asked != world.seed())
                || sim.difficulty.is_some_and(|asked| Some(asked) != world.difficulty());
            if overruled {
                tell("warning: a save keeps its own mode, seed and difficulty");
            }
        }
        ensure!(
            mode == Mode::Steward || sim.ticks.is_some(),
            WrongCall("a Sandbox never ends: say how long to run it with --ticks N".into())
        );
        Ok(Self { sim, origin })
    }

    pub(super) fn is_save(&self) -> bool {
        matches!(self.origin, Origin::Save(_))
    }

    pub(super) fn world(&self, seed: u64) -> Result<World> {
        let (scenario, difficulty) = (self.sim.scenario.unwrap_or_default(), self.sim.difficulty.unwrap_or_default());
        let mut world = match (&self.origin, self.sim.mode == Some(Mode::Sandbox)) {
            (Origin::Save(world), _) => World::clone(world),
            (Origin::Scenario, true) => World::sandbox(&scenario.land(seed), seed),
            (Origin::Scenario, false) => scenario.start(seed, difficulty)?,
            (Origin::Land { land, .. }, true) => World::sandbox(land, seed),
            (Origin::Land { land, file }, false) => {
                World::steward(land, seed, difficulty).with_context(|| format!("Steward cannot be played on {file}"))?
            }
        };
        if self.sim.no_settlers && world.outcome().is_none() {
            world.apply(&Command::SetSettlers(false))?;
        }
        Ok(world)
    }
}

fn read_origin(source: Source, file: String) -> Result<Origin> {
    if let Source::Save(world) = source {
        return Ok(Origin::Save(world));
    }
    let map = Recipe::new(source).make().finish().with_context(|| format!("cannot read {file}"))?;
    for &warning in map.warnings() {
        tell(format_args!(
            "warning: {}. The flags are those of `terra map`; play on its -o F.cells",
            advice(warning, &file)
        ));
    }
    Ok(Origin::Land { land: map.land().clone(), file })
}
