//! How the map maker's costs grow with the map: `cargo bench -p terra-atlas`. After `--`, `dab`, `relief`, `export` or
//! `history` chooses a part.

use std::hint::black_box;
use std::time::Instant;

use terra_atlas::{Format, Map, Painting, Recipe, Relief, Shape, Source, Style};
use terra_world::{Cell, Command, World};

const DAB_ROUNDS: usize = 200;
const EXPORT_ROUNDS: usize = 2;
const DAB_SIDES: [u32; 2] = [512, 4096];
const DAB_TARGET: f64 = 2.0;
/// The second has ten times the cells.
const EXPORT_SIDES: [u32; 2] = [1024, 3238];
const EXPORT_TARGET: f64 = 12.0;

/// The commands of one dab, for the middle of the map and a distance along a stroke.
type Dab = fn(Cell, i32) -> Vec<Command>;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` also runs this, without the flag.
    let is_given = |word: &str| arguments.iter().any(|argument| argument == word);
    let is_chosen = |part| is_given("--bench") && (arguments.len() == 1 || is_given(part));
    if is_chosen("dab") {
        dabs();
    }
    if is_chosen("relief") {
        reliefs();
    }
    if is_chosen("export") {
        exports();
    }
    if is_chosen("history") {
        histories();
    }
}

fn square(source: Source, side: u32) -> Recipe {
    let mut recipe = Recipe::new(source);
    (recipe.seed, recipe.size) = (Some(7), Some((side, side)));
    recipe
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The sizes take turns, and each is given its best time.
fn best_of(rounds: usize, mut measure: impl FnMut(usize) -> f64) -> [f64; 2] {
    (0..rounds).fold([f64::INFINITY; 2], |best, _| [0, 1].map(|size| best[size].min(measure(size))))
}

fn columns([small, large]: [f64; 2], unit: &str, target: f64) -> String {
    let mark = if large / small > target { " **missed**" } else { "" };
    format!("{small:.2} {unit} | {large:.2} {unit} | {:.1}×{mark}", large / small)
}

fn dabs() {
    let worlds = DAB_SIDES.map(settled_world);
    println!("| Brush | 512² | 4096² | Ratio |\n|---|---|---|---|");
    let paint: Dab = |_, along| vec![Command::Paint { at: Cell::new(20 + along, 20), radius: Some(4) }, Command::Erode];
    let raise: Dab =
        |middle, along| vec![Command::Raise { at: middle.offset(along / 4, 0), radius: Some(8), amount: 3 }];
    let rows = [
        ("A dab of land and a step of erosion", paint, false),
        ("With a frame's copy of the world after each", paint, true),
        ("A dab of height", raise, false),
        ("With a frame's copy of the world after each", raise, true),
    ];
    for (name, dab, is_drawn) in rows {
        let times = best_of(DAB_ROUNDS, |size| microseconds_a_dab(&worlds[size], dab, is_drawn));
        println!("| {name} | {} |", columns(times, "µs", DAB_TARGET));
    }
    println!("\nThe worlds have {:?} settlements.\n", worlds.map(|world| world.settlements().len()));
}

/// An island with people on it and a coast that has come to rest.
fn settled_world(side: u32) -> World {
    let mut recipe = square(Source::Island, side);
    (recipe.smooth, recipe.settle) = (Some(200), 3600);
    let mut world = recipe.make().finish().expect("the size is within the limit").into_world();
    (0..world.rules().terrain_every).for_each(|_| world.tick());
    world
}

/// As the window paints: a copy for undo, and then the dabs. Each frame also takes a copy, to find what to draw again.
fn microseconds_a_dab(settled: &World, dab: Dab, is_drawn: bool) -> f64 {
    const DABS: i32 = 100;
    let stroke = || {
        let mut world = settled.clone();
        for index in 0..DABS {
            let drawn = is_drawn.then(|| world.clone());
            let commands = dab(world.bounds().centre(), 4 * index);
            commands.iter().for_each(|command| world.apply(command).expect("a Sandbox allows it"));
            black_box(drawn.map(|drawn| world.changed_since(&drawn)));
        }
    };
    seconds(stroke) * 1e6 / f64::from(DABS)
}

fn reliefs() {
    const ROUNDS: usize = 5;
    let worlds = DAB_SIDES.map(settled_world);
    let milliseconds = |world: &World| seconds(|| _ = black_box(Relief::of(world).finish())) * 1e3;
    let after = |world: &World, command: fn(Cell) -> Command| {
        milliseconds(world);
        let mut edited = world.clone();
        edited.apply(&command(world.bounds().centre())).expect("a Sandbox allows it");
        milliseconds(&edited)
    };
    let first = worlds.each_ref().map(milliseconds);
    let erased = best_of(ROUNDS, |size| after(&worlds[size], |at| Command::Erase { at, radius: Some(4) }));
    let raised = best_of(ROUNDS, |size| after(&worlds[size], |at| Command::Raise { at, radius: Some(8), amount: 3 }));
    println!("| Relief | 512² | 4096² |\n|---|---|---|");
    let rows = [
        ("The first survey", first),
        ("Brought up to date after a dab of sea", erased),
        ("After a dab of height", raised),
    ];
    for (name, [small, large]) in rows {
        println!("| {name} | {small:.1} ms | {large:.1} ms |");
    }
    println!();
}

fn exports() {
    let picture = |style| {
        let mut painting = Painting::default();
        (painting.style, painting.scale) = (style, Some(1));
        Format::Png(painting)
    };
    let data = vec![Format::HeightPng, Format::Tmx, Format::Svg, Format::GeoJson, Format::Save];
    let rows = [
        ("Mask", Source::Island, vec![Format::Mask]),
        ("Painted PNG", Source::Island, vec![picture(Style::Painted)]),
        ("Parchment PNG", Source::Island, vec![picture(Style::Parchment)]),
        ("Heights, Tiled, SVG, GeoJSON and save", Source::Island, data),
        ("A continent with its climate, painted", Source::Shape(Shape::Continent), vec![picture(Style::Painted)]),
        ("Earth with its real heights, painted", Source::RealEarth, vec![picture(Style::Painted)]),
    ];
    println!("| Generate and export | 1024² | 3238² | Ratio | Peak heap, 1024² | 3238² | Ratio |");
    println!("|---|---|---|---|---|---|---|");
    for (name, source, formats) in rows {
        let mut megabytes = [0.0; 2];
        let times = best_of(EXPORT_ROUNDS, |size| {
            let files = formats.iter().map(|format| (format.clone(), "map".into())).collect();
            let task = square(source.clone(), EXPORT_SIDES[size]).make().and_then(|map| map.export(files));
            let run = || _ = black_box(task.finish().expect("the size is within the limit"));
            seconds(|| megabytes[size] = allocation_counter::measure(run).bytes_max as f64 / 1e6)
        });
        println!("| {name} | {} | {} |", columns(times, "s", EXPORT_TARGET), columns(megabytes, "MB", EXPORT_TARGET));
    }
}

fn histories() {
    const TARGET: f64 = 10.0;
    println!("| 512×288 continent | Without a history | With 500 years | Ratio | Settlements | Peoples | Ruins |");
    println!("|---|---|---|---|---|---|---|");
    for seed in 1..=3 {
        let mut world = None;
        let times = best_of(EXPORT_ROUNDS, |has_history| {
            let mut recipe = Recipe::new(Source::Shape(Shape::Continent));
            (recipe.seed, recipe.years) = (Some(seed), 500 * has_history as u32);
            seconds(|| world = recipe.make().finish().ok().map(Map::into_world))
        });
        let world = world.expect("the years are within the limit");
        let (towns, peoples, ruins) = (world.settlements().len(), world.nations().len(), world.ruins().len());
        let mark = if times[1] > TARGET { " **missed**" } else { "" };
        println!("| Seed {seed} | {}{mark} | {towns} | {peoples} | {ruins} |", columns(times, "s", f64::INFINITY));
    }
}
