//! How another world comes to be the one that is open.

use eframe::egui::Context;
use terra_atlas::{Recipe, Source};
use terra_world::World;

use super::document::{Document, set_erosion};
use super::new_world::{self, NewWorld};
use super::tracing::{self, Tracer};
use super::work::{self, Product, Work};
use super::{Dialog, Sandbox};
use crate::app::shell::{Cargo, Shell};
use crate::launch::Mode;
use crate::platform::{File, Job, Link};
use crate::words::capitalised;

const EROSION_IS_OFF: &str = "Erosion is off, so that you see your coast before the terrain rule rounds it.";

/// A world that is ready, and what to call it.
pub struct Arrival {
    pub world: World,
    pub name: Option<String>,
    /// The seed from which a link would make this very island.
    pub island_seed: Option<u64>,
}

pub fn island(seed: u64) -> Arrival {
    let mut recipe = Recipe::new(Source::Island);
    recipe.seed = Some(seed);
    let world = recipe.make().finish().expect("the usual size is within the limit").into_world();
    Arrival { world, name: None, island_seed: Some(seed) }
}

impl Sandbox {
    /// Takes cargo. The user has agreed to drop any unsaved work.
    pub(super) fn open(&mut self, ctx: &Context, cargo: Cargo, shell: &mut Shell) {
        self.dialog = None;
        self.may_drop = Some(self.document.revision());
        match cargo {
            Cargo::File(file) => self.work = Some(Work::new(ctx, "Reading", Job::once(ctx, move || read(&file)))),
            Cargo::Land(land) => {
                self.make(ctx, new_world::Order { recipe: Recipe::new(Source::Grid(land)), name: None })
            }
            Cargo::Link(Link::Sandbox { seed }) => self.replace(island(seed), None),
            Cargo::Link(_) => {}
            Cargo::World(world, None) => {
                let waiting = self.waiting.take().filter(|arrival| is_same(&arrival.world, &world));
                self.welcome(
                    waiting.unwrap_or(Arrival { world: world.into_sandbox(), name: None, island_seed: None }),
                    shell,
                );
            }
            Cargo::World(world, Some(file)) => {
                let mut world = world.into_sandbox();
                // A save that has never run comes from `terra map`, and may hold someone's drawing.
                if world.now() == 0 && world.erosion() {
                    set_erosion(&mut world, false);
                    shell.toast(EROSION_IS_OFF);
                }
                self.replace(Arrival { world, name: Some(file.name), island_seed: None }, file.path.as_deref());
            }
        }
    }

    pub(super) fn make(&mut self, ctx: &Context, new_world::Order { recipe, name }: new_world::Order) {
        // Erosion would round a drawn coast at once, and close or open a level's passages.
        let keeps_coast =
            !matches!(recipe.source, Source::Sea) && recipe.source.usual_smoothing() == 0 || recipe.connect.is_some();
        let is_island = matches!(recipe.source, Source::Island);
        let job = work::job(ctx, recipe.make(), move |map| {
            let mut world = map.map_err(capitalised)?.into_world();
            set_erosion(&mut world, !keeps_coast);
            let island_seed = Some(world.seed()).filter(|&seed| is_island && island(seed).world.land() == world.land());
            Ok(Product::Made(Box::new(Arrival { world, name: name.clone(), island_seed })))
        });
        self.work = Some(Work::new(ctx, "Making the world", job));
    }

    /// Opens a world that was made here, after the shell's question if there is work to lose.
    pub(super) fn offer(&mut self, arrival: Arrival, shell: &mut Shell) {
        if self.document.is_unsaved() && self.may_drop != Some(self.document.revision()) {
            shell.send(Mode::Sandbox, Cargo::World(Box::new(arrival.world.clone()), None));
            self.waiting = Some(arrival);
        } else {
            self.welcome(arrival, shell);
        }
    }

    fn welcome(&mut self, arrival: Arrival, shell: &mut Shell) {
        if !arrival.world.erosion() {
            shell.toast(EROSION_IS_OFF);
        }
        self.replace(arrival, None);
    }

    pub(super) fn replace(&mut self, arrival: Arrival, path: Option<&std::path::Path>) {
        self.keeper.start_over(arrival.name.as_deref(), path);
        (self.document, self.island_seed) = (Document::new(arrival.world, false), arrival.island_seed);
        (self.may_drop, self.waiting, self.work, self.last_dab) = (None, None, None, None);
        self.scene.reset();
    }

    pub(super) fn take_file(&mut self, ctx: &Context, contents: Contents) {
        match contents {
            Contents::Picture { name, picture, small } => {
                self.dialog =
                    Some(Dialog::NewWorld(Box::new(NewWorld::new(Some(Tracer::new(ctx, name, picture, small))))));
            }
            Contents::Land { name, source } => {
                self.make(ctx, new_world::Order { recipe: Recipe::new(source), name: Some(name) })
            }
        }
    }
}

/// What a file turned out to hold.
pub enum Contents {
    Picture { name: String, picture: terra_atlas::Picture, small: terra_atlas::Picture },
    Land { name: String, source: Source },
}

fn read(file: &File) -> Result<Product, String> {
    let name = file.name.clone();
    Ok(Product::Read(match Source::open(&file.bytes).map_err(|error| format!("Cannot open {name}: {error}."))? {
        Source::Picture(picture) => Contents::Picture { name, small: tracing::small_copy(&picture), picture },
        source => Contents::Land { name, source },
    }))
}

fn is_same(one: &World, other: &World) -> bool {
    one.changed_since(other).is_empty()
}
