//! Small maps and pictures, and plain ways to measure them.

use std::io::Cursor;
use std::sync::LazyLock;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use terra_atlas::{Export, Format, LandMode, Map, Painting, Recipe, Relief, Shape, Source, Surface};
use terra_life::Grid;
use terra_world::{Cell, Command, Rect, World};

pub const AWKWARD_NAME: &str = r#"<b>"A&B"</b> Île"#;
pub const LABEL: &str = "Sea of 'Ω' ]]> \\n";
/// Long enough for new land to count as old.
pub const HALF_A_MINUTE: u64 = 1_800;

pub fn make(source: Source, change: impl FnOnce(&mut Recipe)) -> Map {
    let mut recipe = Recipe::new(source);
    change(&mut recipe);
    recipe.make().finish().unwrap()
}

pub fn island(seed: u64) -> Map {
    make(Source::Island, |recipe| recipe.seed = Some(seed))
}

/// Many islands with lakes in them, and land along the edges.
pub fn ragged(seed: u64) -> Map {
    make(Source::Noise(0.5), |recipe| (recipe.seed, recipe.size) = (Some(seed), Some((70, 45))))
}

/// An island with one settlement, on the cell that is returned, and one label.
pub fn inhabited() -> (Map, Cell) {
    let (mut world, at) = (island(7).into_world(), Cell::new(96, 54));
    let label = Command::Label { at: Cell::new(30, 20), text: LABEL.into() };
    for command in [Command::Found { at }, Command::Rename { at, name: AWKWARD_NAME.into() }, label] {
        world.apply(&command).unwrap();
    }
    (world.into(), at)
}

pub fn continent(seed: u64, years: u32) -> World {
    make(Source::Shape(Shape::Continent), |recipe| (recipe.seed, recipe.years) = (Some(seed), years)).into_world()
}

/// Seeds 20, 21 and 22 after 500 years.
pub static CONTINENTS: LazyLock<[World; 3]> = LazyLock::new(|| [20, 21, 22].map(|seed| continent(seed, 500)));

/// A small world with a history.
pub fn old_island() -> World {
    static WORLD: LazyLock<World> = LazyLock::new(|| island(7).into_world().after_years(300).finish());
    WORLD.clone()
}

pub fn export(map: &Map, format: Format) -> Export {
    export_as(map, format, &Painting::default())
}

pub fn export_as(map: &Map, format: Format, look: &Painting) -> Export {
    let name = format!("map.{}", format.extension());
    map.clone().export_as(look.clone(), vec![(format, name)]).finish().unwrap().remove(0)
}

pub fn look(change: impl FnOnce(&mut Painting)) -> Painting {
    let mut painting = Painting::default();
    change(&mut painting);
    painting
}

pub fn json(world: &World) -> serde_json::Value {
    serde_json::from_str(&text(&world.clone().into(), Format::Json)).unwrap()
}

/// Rock with one connected floor.
pub fn cave() -> Map {
    make(Source::Noise(0.55), |recipe| (recipe.size, recipe.connect) = (Some((60, 40)), Some(Surface::Sea)))
}

pub fn text(map: &Map, format: Format) -> String {
    String::from_utf8(export(map, format).main).unwrap()
}

pub fn encode(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn png(width: u32, height: u32, mut pixel: impl FnMut(i32, i32) -> [u8; 4]) -> Vec<u8> {
    encode(RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(x as i32, y as i32))), ImageFormat::Png)
}

pub fn land_in(file: &[u8], mode: LandMode, fill: bool) -> Grid {
    make(Source::open(file).unwrap(), |recipe| (recipe.tracing.mode, recipe.tracing.fill) = (mode, fill)).land().clone()
}

pub fn cells(grid: &Grid) -> impl Iterator<Item = (i32, i32)> + use<> {
    let (width, height) = (grid.width() as i32, grid.height() as i32);
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

pub fn differences(one: &Grid, other: &Grid) -> usize {
    assert_eq!((one.width(), one.height()), (other.width(), other.height()));
    cells(one).filter(|&(x, y)| one.get(x, y) != other.get(x, y)).count()
}

/// The regions of land, or of sea, for someone who cannot step diagonally.
pub fn regions(grid: &Grid, land: bool) -> Vec<Vec<(i32, i32)>> {
    let mut unseen = Grid::from_fn(grid.width(), grid.height(), |x, y| grid.get(x, y) == land);
    let flood = |start| {
        let (mut region, mut waiting) = (Vec::new(), vec![start]);
        while let Some((x, y)) = waiting.pop() {
            if unseen.get(x, y) {
                unseen.set(x, y, false);
                region.push((x, y));
                waiting.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
            }
        }
        region
    };
    cells(grid).map(flood).filter(|region| !region.is_empty()).collect()
}

/// The land without the lone cells in its corners.
pub fn shown_land(map: &Map) -> Grid {
    let land = map.land();
    let (right, bottom) = (land.width() as i32 - 1, land.height() as i32 - 1);
    Grid::from_fn(land.width(), land.height(), |x, y| {
        let is_corner = [0, right].contains(&x) && [0, bottom].contains(&y);
        let has_land_beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].iter().any(|&(x, y)| land.get(x, y));
        land.get(x, y) && (has_land_beside || !is_corner)
    })
}

/// The same world, in which nothing happens unasked.
pub fn still(mut world: World) -> World {
    world.apply(&Command::SetErosion(false)).unwrap();
    world.apply(&Command::SetSettlers(false)).unwrap();
    world
}

pub fn wait(world: &mut World, ticks: u64) {
    (0..ticks).for_each(|_| world.tick());
}

pub fn relief(world: &World) -> Relief {
    Relief::of(world).finish()
}

pub fn summit(world: &World) -> Cell {
    let relief = relief(world);
    world.bounds().cells().max_by_key(|cell| relief.ground(cell.x, cell.y).height.to_bits()).unwrap()
}

/// The cells from here to the sea.
pub fn way_down(relief: &Relief, from: Cell) -> Vec<Cell> {
    let below = |cell: &Cell| match relief.ground(cell.x, cell.y).downstream {
        [0, 0] => None,
        [dx, dy] => Some(cell.offset(dx.into(), dy.into())),
    };
    std::iter::successors(Some(from), below).take(1_000).collect()
}

/// A map's exported heights, row by row.
pub fn samples(map: &Map) -> Vec<u16> {
    export(map, Format::HeightRaw).main.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect()
}

/// The share of the cells that pass a test.
pub fn share<T>(cells: impl IntoIterator<Item = T>, passes: impl Fn(T) -> bool) -> f64 {
    let verdicts: Vec<_> = cells.into_iter().map(passes).collect();
    verdicts.iter().filter(|&&verdict| verdict).count() as f64 / verdicts.len() as f64
}

pub fn disc(middle: Cell, radius: i32) -> impl Iterator<Item = Cell> {
    Rect::around(middle, radius).cells().filter(move |&cell| middle.within(radius, cell))
}
