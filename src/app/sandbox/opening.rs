//! How another world comes to be the one that is open.

use eframe::egui::Context;
use terra_atlas::{Error, Heights, Recipe, Source, Warning};
use terra_world::{Command, Ruleset, World};

use super::document::{Properties, set_erosion};
use super::gazetteer::GazetteerPanel;
use super::heights::HeightsFile;
use super::keeping::storable;
use super::new_world::{self, Import, NewWorld};
use super::tracing::{Prepared, Tracer};
use super::years::Lookback;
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
    Picture { name: String, picture: Prepared },
    Heights { name: String, heights: HeightsFile },
    Land { name: String, source: Source },
}

pub fn island(ruleset: Ruleset, seed: u64) -> Arrival {
    let mut recipe = Recipe::new(Source::Island);
    recipe.seed = Some(seed);
    let world = under(ruleset, recipe.make().finish().expect("the usual size is within the limit").into_world());
    Arrival { world, properties: Properties { island_seed: Some(seed), ..Properties::default() }, is_unsaved: false }
}

fn under(ruleset: Ruleset, mut world: World) -> World {
    let has_peoples = ruleset == Ruleset::Peoples || world.past().is_some();
    world.apply(&Command::SetPeoples(has_peoples)).expect("a Sandbox allows it");
    world
}

impl Sandbox {
    pub(super) fn open(&mut self, ctx: &Context, delivery: Delivery, shell: &mut Shell) {
        let is_key = matches!((&delivery, &self.dialog), (Delivery::File(_), Some(Dialog::NewWorld(dialog))) if dialog.awaits_key);
        self.dialog.take_if(|_| !is_key);
        match delivery {
            Delivery::File(file) => self.task = Some(Task::once(ctx, "Reading", move || read(&file))),
            Delivery::Land(land) => {
                self.make(ctx, new_world::Order { recipe: Recipe::new(Source::Grid(land)), name: None });
            }
            Delivery::Link(Link::Sandbox { game, seed }) => offer(island(game, seed), false, shell),
            Delivery::Link(_) | Delivery::Level(_) => {}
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
        let keeps_coast = !matches!(recipe.source, Source::Sea) && recipe.source.usual_smoothing() == 0
            || recipe.connect.is_some()
            || recipe.years > 0;
        let is_island = matches!(recipe.source, Source::Island)
            && recipe.key.is_none()
            && recipe.latitudes.is_none()
            && recipe.years == 0;
        let is_unsaved = match recipe.source {
            _ if recipe.key.is_some() || recipe.years > 0 => true,
            Source::Picture(_) | Source::Heights(_) => true,
            Source::Grid(_) => name.is_none(),
            _ => false,
        };
        let ruleset = self.new_worlds;
        let job = job_of(ctx, recipe.make(), move |map| {
            let map = map.map_err(capitalised)?;
            // The dialog has shown the others, which are about the picture.
            let is_news = |warning: &&Warning| **warning == Warning::NoLandToLiveOn;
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
        self.gesture = None;
        self.lookback = Lookback::default();
        self.gazetteer = self.gazetteer.take().map(|_| GazetteerPanel::default());
        self.scene.reset();
    }

    pub(super) fn take_file(&mut self, ctx: &Context, contents: Contents) {
        let (name, import) = match (contents, &mut self.dialog) {
            (Contents::Picture { name, picture }, Some(Dialog::NewWorld(dialog))) => {
                return dialog.take_key(name, picture.picture);
            }
            (Contents::Picture { name, picture }, _) => (name, Import::Picture(Box::new(Tracer::new(ctx, picture)))),
            (Contents::Heights { name, heights }, _) => (name, Import::Raw(heights)),
            (Contents::Land { name, source }, _) => {
                self.dialog = None;
                return self.make(ctx, new_world::Order { recipe: Recipe::new(source), name: Some(name) });
            }
        };
        self.dialog = Some(Dialog::NewWorld(Box::new(NewWorld::new(Some((name, import))))));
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
    let contents = contents_of(file).map_err(|error| format!("Cannot open {}: {error}.", file.name))?;
    Ok(Product::Read(Box::new(contents)))
}

fn contents_of(file: &File) -> Result<Contents, Error> {
    let name = file.name.clone();
    if Heights::is_raw_file(name.as_ref()) {
        // Without a description, the dialog asks for what it would have said.
        let description = file.path.as_ref().and_then(|path| std::fs::read(path.with_added_extension("json")).ok());
        return Ok(Contents::Heights { name, heights: HeightsFile::of_raw(&file.bytes, description.as_deref())? });
    }
    Ok(match Source::open(&file.bytes)? {
        Source::Picture(picture) => Contents::Picture { name, picture: Prepared::new(picture)? },
        source => Contents::Land { name, source },
    })
}
