//! How another world comes to be the one that is open.

use eframe::egui::Context;
use terra_atlas::{Recipe, Source, Warning};
use terra_world::{Command, Ruleset, World};

use super::document::{Properties, set_erosion};
use super::keeping::storable;
use super::new_world::{self, NewWorld};
use super::tracing::{self, Tracer};
use super::{Dialog, Product, Sandbox};
use crate::app::editor::{Task, job_of};
use crate::app::shell::{Delivery, Shell};
use crate::launch::Mode;
use crate::platform::{File, Link};
use crate::words::capitalised;

const EROSION_IS_OFF: &str = "Erosion is off, so that you see your coast before the terrain rule rounds it.";

/// A world that is ready to be opened.
pub struct Arrival {
    pub world: World,
    pub properties: Properties,
    /// No file or seed would give it again.
    pub is_unsaved: bool,
}

/// What a file turned out to hold.
pub enum Contents {
    Picture { name: String, picture: terra_atlas::Picture, small: terra_atlas::Picture },
    Land { name: String, source: Source },
}

pub fn island(ruleset: Ruleset, seed: u64) -> Arrival {
    let mut recipe = Recipe::new(Source::Island);
    recipe.seed = Some(seed);
    let world = under(ruleset, recipe.make().finish().expect("the usual size is within the limit").into_world());
    Arrival { world, properties: Properties { island_seed: Some(seed), ..Properties::default() }, is_unsaved: false }
}

fn under(ruleset: Ruleset, mut world: World) -> World {
    world.apply(&Command::SetPeoples(ruleset == Ruleset::Peoples)).expect("a Sandbox allows it");
    world
}

impl Sandbox {
    pub(super) fn open(&mut self, ctx: &Context, delivery: Delivery, shell: &mut Shell) {
        self.dialog = None;
        match delivery {
            Delivery::File(file) => self.task = Some(Task::once(ctx, "Reading", move || read(&file))),
            Delivery::Land(land) => {
                self.make(ctx, new_world::Order { recipe: Recipe::new(Source::Grid(land)), name: None });
            }
            Delivery::Link(Link::Sandbox { game, seed }) => offer(island(game, seed), false, shell),
            Delivery::Link(_) => {}
            Delivery::World(world, file) => {
                let mut world = world.into_sandbox();
                // A save that has never run comes from `terra map`, and may hold someone's drawing.
                let stops_erosion = file.is_some() && world.now() == 0 && world.erosion();
                if stops_erosion {
                    set_erosion(&mut world, false);
                }
                let properties = file.map_or_else(Properties::default, |file| Properties {
                    path: file.path.as_deref().and_then(storable),
                    ..Properties::of_file(&file.name)
                });
                offer(Arrival { world, properties, is_unsaved: false }, stops_erosion, shell);
            }
        }
    }

    pub(super) fn make(&mut self, ctx: &Context, new_world::Order { recipe, name }: new_world::Order) {
        // Erosion would round a drawn coast at once, and close or open a level's passages.
        let keeps_coast =
            !matches!(recipe.source, Source::Sea) && recipe.source.usual_smoothing() == 0 || recipe.connect.is_some();
        let is_island = matches!(recipe.source, Source::Island);
        let is_unsaved = match recipe.source {
            Source::Picture(_) => true,
            Source::Grid(_) => name.is_none(),
            _ => false,
        };
        let ruleset = self.new_worlds;
        let job = job_of(ctx, recipe.make(), move |map| {
            let map = map.map_err(capitalised)?;
            // The dialog has shown the others, which are about the picture.
            let is_news = |warning: &&Warning| matches!(warning, Warning::NobodySettled | Warning::NoCoastToSettle);
            let warning = map.warnings().iter().find(is_news).copied();
            let mut world = under(ruleset, map.into_world());
            set_erosion(&mut world, !keeps_coast);
            let mut properties = name.as_deref().map(Properties::of_file).unwrap_or_default();
            if is_island && island(ruleset, world.seed()).world.land() == world.land() {
                properties.island_seed = Some(world.seed());
            }
            Ok(Product::Made(Box::new(Arrival { world, properties, is_unsaved }), warning))
        });
        self.task = Some(Task::new(ctx, "Making the world", job));
    }

    pub(super) fn take_up(&mut self, Arrival { world, properties, is_unsaved }: Arrival) {
        self.document.open(world, properties, is_unsaved);
        self.dialog = None;
        self.task = None;
        self.last_dab = None;
        self.scene.reset();
    }

    pub(super) fn take_file(&mut self, ctx: &Context, contents: Contents) {
        match contents {
            Contents::Picture { name, picture, small } => {
                let tracer = Tracer::new(ctx, name, picture, small);
                self.dialog = Some(Dialog::NewWorld(Box::new(NewWorld::new(Some(tracer)))));
            }
            Contents::Land { name, source } => {
                self.make(ctx, new_world::Order { recipe: Recipe::new(source), name: Some(name) });
            }
        }
    }
}

/// Opens a world, after the shell's question if there is work to lose.
pub fn offer(arrival: Arrival, has_stopped_erosion: bool, shell: &mut Shell) {
    shell.replace_work(Mode::Sandbox, move |sandbox: &mut Sandbox, _, shell| {
        if has_stopped_erosion {
            shell.toast(EROSION_IS_OFF);
        }
        sandbox.note_recent(arrival.properties.path.as_deref(), shell);
        sandbox.take_up(arrival);
    });
}

fn read(file: &File) -> Result<Product, String> {
    let name = file.name.clone();
    Ok(Product::Read(match Source::open(&file.bytes).map_err(|error| format!("Cannot open {name}: {error}."))? {
        Source::Picture(picture) => Contents::Picture { name, small: tracing::small_copy(&picture), picture },
        source => Contents::Land { name, source },
    }))
}
