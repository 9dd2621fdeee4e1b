//! The world that each game of a run starts from.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use terra_atlas::{Recipe, Source};
use terra_world::{BuiltIn, Command, Difficulty, Grid, Level, Scenario, World};

use super::{Mode, Sim};
use crate::cli::failure::{WrongCall, tell};
use crate::cli::map::{advice, read_source};
use crate::files;
use crate::script::Step;

enum Origin {
    Scenario(Scenario),
    /// `file` is the name of one that is built in.
    Level {
        level: Box<Level>,
        file: String,
        is_built_in: bool,
    },
    Land {
        land: Grid,
        file: String,
    },
    Save(Box<World>),
}

pub(super) struct Start<'a> {
    sim: &'a Sim,
    origin: Origin,
}

impl<'a> Start<'a> {
    pub(super) fn new(sim: &'a Sim) -> Result<Self> {
        let origin = match (&sim.level, &sim.map) {
            (None, None) => Origin::Scenario(sim.scenario.unwrap_or_default()),
            (Some(level), _) => read_level(level)?,
            (None, Some(path)) => read_origin(read_source(path)?, files::display_name(path))?,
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
        let own_game = match &origin {
            Origin::Save(world) => Some(world.ruleset()),
            Origin::Level { level, .. } => Some(level.ruleset()),
            Origin::Scenario(_) | Origin::Land { .. } => None,
        };
        if let Some(own) = own_game.filter(|&own| sim.game.is_some_and(|asked| asked != own)) {
            tell(format_args!("warning: a level or a save keeps its own game, and this one is {}", own.title()));
        }
        ensure!(
            mode == Mode::Steward || sim.ticks.is_some(),
            WrongCall("a Sandbox never ends: say how long to run it with --ticks N".into())
        );
        Ok(Self { sim, origin })
    }

    /// The file that it was read from, if any.
    pub(super) fn file(&self) -> Option<&Path> {
        match self.origin {
            Origin::Scenario(_) | Origin::Level { is_built_in: true, .. } => None,
            Origin::Level { .. } => self.sim.level.as_deref(),
            Origin::Land { .. } | Origin::Save(_) => self.sim.map.as_deref(),
        }
    }

    pub(super) fn own_seed(&self) -> Option<u64> {
        self.level()?.seed()
    }

    pub(super) fn solution(&self) -> Result<Vec<Step>> {
        let moves = self.level().into_iter().flat_map(Level::solution);
        let steps: Vec<_> = moves.map(|(tick, command)| Step { tick, command: command.clone() }).collect();
        ensure!(!steps.is_empty(), "this level has no [solution]; give your own with --script FILE");
        let is_another_game = self.sim.seed.is_some_and(|seed| seed != self.own_seed().unwrap_or(0))
            || self.sim.games > 1
            || self.sim.difficulty.unwrap_or_default() != Difficulty::Normal;
        if is_another_game {
            tell("warning: a solution is for the level's own seed, on normal, and may not win any other game");
        }
        Ok(steps)
    }

    fn level(&self) -> Option<&Level> {
        match &self.origin {
            Origin::Level { level, .. } => Some(level),
            _ => None,
        }
    }

    pub(super) fn is_save(&self) -> bool {
        matches!(self.origin, Origin::Save(_))
    }

    pub(super) fn world(&self, seed: u64) -> Result<World> {
        let (ruleset, difficulty) = (self.sim.game.unwrap_or_default(), self.sim.difficulty.unwrap_or_default());
        let mut world = match (&self.origin, self.sim.mode == Some(Mode::Sandbox)) {
            (Origin::Save(world), _) => World::clone(world),
            (Origin::Scenario(scenario), true) => World::sandbox_under(ruleset, &scenario.land(seed), seed),
            (Origin::Scenario(scenario), false) => scenario.level().under(ruleset).start(seed, difficulty)?,
            (Origin::Level { level, file, .. }, in_sandbox) => {
                let game =
                    level.start(seed, difficulty).with_context(|| format!("cannot play {file} on seed {seed}"))?;
                if in_sandbox { game.into_sandbox() } else { game }
            }
            (Origin::Land { land, .. }, true) => World::sandbox_under(ruleset, land, seed),
            (Origin::Land { land, file }, false) => World::steward_under(ruleset, land, seed, difficulty)
                .with_context(|| format!("Steward cannot be played on {file}"))?,
        };
        if self.sim.no_settlers && world.outcome().is_none() {
            world.apply(&Command::SetSettlers(false))?;
        }
        Ok(world)
    }
}

fn read_level(name_or_path: &Path) -> Result<Origin> {
    let file = files::display_name(name_or_path);
    let name = name_or_path.to_string_lossy();
    if let Ok(scenario) = name.parse() {
        return Ok(Origin::Scenario(scenario));
    }
    if let Some(built_in) = BuiltIn::named(&name) {
        return Ok(Origin::Level { level: Box::new(built_in.level.clone()), file, is_built_in: true });
    }
    if !files::is_standard_stream(name_or_path) && !name_or_path.exists() {
        bail!("there is no file {file}, nor such a built-in level; `terra levels` lists those");
    }
    let level = Level::read(&files::read(name_or_path)?).with_context(|| format!("cannot read {file}"))?;
    Ok(Origin::Level { level: Box::new(level), file, is_built_in: false })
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
