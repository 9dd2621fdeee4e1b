//! Tiled maps, in XML and in JSON.
//!
//! Cells are the corners of tiles, as Tiled's terrain brush wants: cell (x, y) is the top left corner of tile (x, y), and
//! the last row and column are repeated so that there is a tile for each cell. Rivers join the middles of tiles.

use std::fmt::Write;

use serde_json::{Value, json};
use terra_life::Grid;
use terra_world::Biome;

use super::tiled_objects::{self, Layer, Object, Property, tmj_properties, tmx_properties};
use super::tileset::{self, ALL_CORNERS, COASTS, COLUMNS, LAKES, RIVERS, Tile, Tileset};
use super::xml;
use crate::chart::Chart;
use crate::field::{Field, SIDES, extent, land_near};
use crate::palette;
use crate::picture::Rgb;
use crate::task::Progress;

const VERSION: &str = "1.8";
/// In tiles. A river only runs into itself where it goes round a corner.
const LONGEST_LOOP: usize = 8;
const FIRST_ID: u32 = 1;
const TILE_LAYERS: [&str; 4] = ["Terrain", "Biomes", "Rivers", "Lakes"];

pub(super) fn tileset_name(map_name: &str) -> String {
    format!("{}-tiles.png", map_name.rsplit_once('.').map_or(map_name, |(stem, _)| stem))
}

/// The layer of lakes is there only if the map has one, and a cave has only the first.
fn tile_layer_names(chart: &Chart, tiles: Tileset) -> &'static [&'static str] {
    &TILE_LAYERS[..if tiles.is_cave { 1 } else { TILE_LAYERS.len() - usize::from(chart.lakes.is_none()) }]
}

/// Each tile layer's numbers, with commas between and a line for each row.
async fn tile_layers(chart: &Chart, tiles: Tileset, progress: Progress) -> Vec<String> {
    let (width, height) = extent(&chart.land);
    let rivers = river_sides(chart);
    let lake = |x, y| chart.lakes.as_ref().map_or(0, |(cells, _)| corners_of(cells, x, y));
    let is_open = |x, y| rivers[(x, y)] == 0 && lake(x, y) == 0;
    // A climate's ground goes on under a river. Any other biome is only a drawing, and makes way for it.
    let shows = |biome: &Biome, x, y| corners(chart, x, y) == ALL_CORNERS && (biome.is_climatic() || is_open(x, y));
    let biome = |x, y| tileset::biome_tile(chart.relief.biome(x, y).filter(|biome| shows(biome, x, y))?, x, y);
    let tile = |layer, x, y| match layer {
        0 => Some(COASTS + corners(chart, x, y)),
        1 => biome(x, y),
        2 => (rivers[(x, y)] != 0).then(|| RIVERS + u32::from(rivers[(x, y)])),
        _ => (lake(x, y) != 0).then(|| LAKES + lake(x, y)),
    };
    let mut layers = vec![String::new(); tile_layer_names(chart, tiles).len()];
    for y in 0..height {
        for (layer, numbers) in layers.iter_mut().enumerate() {
            (0..width).for_each(|x| _ = write!(numbers, "{},", tile(layer, x, y).map_or(0, |tile| FIRST_ID + tile)));
            if y + 1 < height { numbers.push('\n') } else { _ = numbers.pop() }
        }
        progress.at(y, height).await;
    }
    layers
}

/// A bit for each corner of a tile that is land: top right, bottom right, bottom left, top left.
fn corners(chart: &Chart, x: i32, y: i32) -> u32 {
    corners_of(&chart.land, x, y)
}

fn corners_of(cells: &Grid, x: i32, y: i32) -> u32 {
    let corners = [(x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)];
    (0..).zip(corners).map(|(bit, (x, y))| u32::from(land_near(cells, x, y)) << bit).sum()
}

/// For each tile, a bit for each side that a river crosses: top, right, bottom, left.
fn river_sides(chart: &Chart) -> Field<u8> {
    let mut sides = Field::filled(extent(&chart.land), 0);
    for river in chart.relief.rivers() {
        // It ends on the coast, in a lake or at another river, and skips any loop of its own.
        let mut tiles = Vec::new();
        for tile in way_down(chart, river.cells()[0]) {
            let recent = tiles.len().saturating_sub(LONGEST_LOOP);
            tiles.truncate((recent..tiles.len()).find(|&index| tiles[index] == tile).unwrap_or(tiles.len()));
            tiles.push(tile);
            let has_met_a_lake = tiles.len() > 2 && chart.relief.is_lake(tile.0, tile.1);
            if has_met_a_lake || sides.near(tile.0, tile.1) != 0 || corners(chart, tile.0, tile.1).count_ones() <= 2 {
                break;
            }
        }
        // With only its top left corner at sea, a tile's middle is short of the waterline.
        let last = tiles[tiles.len() - 1];
        tiles.extend(
            (corners(chart, last.0, last.1) == ALL_CORNERS >> 1 && sides.near(last.0, last.1) == 0)
                .then_some((last.0, last.1 - 1)),
        );
        for (from, to) in tiles.windows(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])]) {
            let side = SIDES.iter().position(|&side| side == (to.0 - from.0, to.1 - from.1));
            if let Some(side) = side.filter(|_| sides.contains(from.0, from.1)) {
                sides[from] |= 1 << side;
            }
        }
    }
    sides
}

/// The cells that water passes from here to the sea. A diagonal step goes round by the lower corner.
fn way_down(chart: &Chart, source: (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    let below = |(x, y): (i32, i32)| {
        let [across, down] = chart.relief.ground(x, y).downstream.map(i32::from);
        (chart.land.get(x, y) && (across, down) != (0, 0)).then_some((x + across, y + down))
    };
    std::iter::successors(Some(source), move |&cell| below(cell)).flat_map(move |from| {
        let height = |&(x, y): &(i32, i32)| chart.relief.height(x, y);
        let diagonal = below(from).filter(|to| to.0 != from.0 && to.1 != from.1);
        let corner = diagonal.map(|to| {
            std::cmp::min_by((from.0, to.1), (to.0, from.1), |one, other| height(one).total_cmp(&height(other)))
        });
        [from].into_iter().chain(corner)
    })
}

/// Each coast tile with the colours round it, clockwise from the top; only the corners have one.
fn wang_tiles() -> impl Iterator<Item = (u32, [u32; 8])> {
    (0..COLUMNS)
        .map(|corners| (COASTS + corners, std::array::from_fn(|at| (at as u32 % 2) * (1 + (corners >> (at / 2) & 1)))))
}

fn walkable(tile: &Tile) -> [Property; 1] {
    [("walkable", "bool", tile.is_walkable.into())]
}

/// The ids that Tiled gives to the next layer and the next object.
fn next_ids(tile_layers: usize, objects: &[Layer]) -> (usize, usize) {
    (tile_layers + objects.len() + 1, objects.iter().map(|(_, objects)| objects.len()).sum::<usize>() + 1)
}

pub(super) async fn tmx(chart: &Chart, tiles: Tileset, name: &str, progress: Progress) -> String {
    let ((width, height), size, names) = (extent(&chart.land), tiles.size, tile_layer_names(chart, tiles));
    let objects = tiled_objects::layers(chart, size, progress.part(0.0, 0.1)).await;
    let (next_layer, next_object) = next_ids(names.len(), &objects);
    let mut tmx = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="{VERSION}" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{size}" tileheight="{size}" infinite="0" nextlayerid="{next_layer}" nextobjectid="{next_object}">
{}"#,
        tmx_tileset(tiles, name)
    );
    for (id, (name, numbers)) in (1..).zip(names.iter().zip(tile_layers(chart, tiles, progress.part(0.1, 1.0)).await)) {
        tmx += &format!(" <layer id=\"{id}\" name=\"{name}\" width=\"{width}\" height=\"{height}\">\n");
        tmx.extend(["  <data encoding=\"csv\">\n", &numbers, "\n</data>\n </layer>\n"]);
    }
    for (id, (name, objects)) in (names.len() + 1..).zip(objects) {
        tmx += &format!(" <objectgroup id=\"{id}\" name=\"{name}\" draworder=\"topdown\">\n");
        tmx.extend(objects.iter().map(Object::tmx));
        tmx += " </objectgroup>\n";
    }
    tmx + "</map>\n"
}

fn tmx_tile(tile: Tile) -> String {
    let class = tile.class.map(|class| format!(" type=\"{class}\"")).unwrap_or_default();
    let mut element = format!("  <tile id=\"{}\"{class}>\n{}", tile.id, tmx_properties(&walkable(&tile)));
    if !tile.collision.is_empty() {
        element.extend([
            "  <objectgroup draworder=\"index\">\n",
            &Object::collision(tile.collision).tmx(),
            "  </objectgroup>\n",
        ]);
    }
    element + "  </tile>\n"
}

fn tmx_tileset(tiles: Tileset, map_name: &str) -> String {
    let (size, (brush, colours)) = (tiles.size, tiles.brush());
    let facts: String = tiles.tiles().into_iter().map(tmx_tile).collect();
    let colours = colours
        .map(|(name, colour, tile)| {
            let colour = Rgb(palette::bytes(colour));
            format!("    <wangcolor name=\"{name}\" color=\"{colour}\" tile=\"{tile}\" probability=\"1\"/>\n")
        })
        .concat();
    let list = |colours: [u32; 8]| colours.map(|colour| colour.to_string()).join(",");
    let corners: String = wang_tiles()
        .map(|(id, colours)| format!("    <wangtile tileid=\"{id}\" wangid=\"{}\"/>\n", list(colours)))
        .collect();
    format!(
        r#" <tileset firstgid="{FIRST_ID}" name="Terra" tilewidth="{size}" tileheight="{size}" spacing="0" margin="0" tilecount="{}" columns="{COLUMNS}">
  <image source="{}" width="{}" height="{}"/>
{facts}  <wangsets>
   <wangset name="{brush}" type="corner" tile="-1">
{colours}{corners}   </wangset>
  </wangsets>
 </tileset>
"#,
        COLUMNS * tiles.rows(),
        xml(&tileset_name(map_name)),
        COLUMNS * size,
        tiles.rows() * size,
    )
}

pub(super) async fn tmj(chart: &Chart, tiles: Tileset, name: &str, progress: Progress) -> String {
    let ((width, height), names) = (extent(&chart.land), tile_layer_names(chart, tiles));
    let objects = tiled_objects::layers(chart, tiles.size, progress.part(0.0, 0.1)).await;
    let (next_layer, next_object) = next_ids(names.len(), &objects);
    let map = json!({
        "type": "map", "version": VERSION, "orientation": "orthogonal", "renderorder": "right-down", "infinite": false,
        "width": width, "height": height, "tilewidth": tiles.size, "tileheight": tiles.size, "compressionlevel": -1,
        "nextlayerid": next_layer, "nextobjectid": next_object, "tilesets": [tmj_tileset(tiles, name)],
    });
    let mut layers = Vec::new();
    for (id, (name, numbers)) in (1..).zip(names.iter().zip(tile_layers(chart, tiles, progress.part(0.1, 1.0)).await)) {
        let layer = json!({
            "type": "tilelayer", "id": id, "name": name, "x": 0, "y": 0, "opacity": 1, "visible": true,
            "width": width, "height": height,
        });
        layers.push(with_list(&layer, "data", &numbers));
    }
    for (id, (name, objects)) in (names.len() + 1..).zip(objects) {
        layers.push(tmj_group(id, name, "topdown", &objects).to_string());
    }
    with_list(&map, "layers", &layers.join(",\n")) + "\n"
}

fn tmj_group(id: usize, name: &str, order: &str, objects: &[Object]) -> Value {
    json!({
        "type": "objectgroup", "id": id, "name": name, "x": 0, "y": 0, "opacity": 1, "visible": true,
        "draworder": order, "objects": Value::from_iter(objects.iter().map(Object::tmj)),
    })
}

/// An object with one more field, whose items are already text: millions of tiles as JSON values would take gigabytes.
fn with_list(object: &Value, field: &str, items: &str) -> String {
    let object = object.to_string();
    format!("{},\"{field}\":[\n{items}\n]}}", &object[..object.len() - 1])
}

fn tmj_tile(tile: Tile) -> Value {
    let mut fields = json!({ "id": tile.id, "properties": tmj_properties(&walkable(&tile)) });
    tile.class.into_iter().for_each(|class| fields["type"] = class.into());
    if !tile.collision.is_empty() {
        fields["objectgroup"] = tmj_group(0, "", "index", &[Object::collision(tile.collision)]);
    }
    fields
}

fn tmj_tileset(tiles: Tileset, map_name: &str) -> Value {
    let (size, (brush, colours)) = (tiles.size, tiles.brush());
    let colours = colours.map(|(name, colour, tile)| {
        json!({ "name": name, "color": Rgb(palette::bytes(colour)).to_string(), "tile": tile, "probability": 1 })
    });
    json!({
        "firstgid": FIRST_ID, "name": "Terra", "tilewidth": size, "tileheight": size, "spacing": 0, "margin": 0,
        "tilecount": COLUMNS * tiles.rows(), "columns": COLUMNS,
        "image": tileset_name(map_name), "imagewidth": COLUMNS * size, "imageheight": tiles.rows() * size,
        "tiles": Value::from_iter(tiles.tiles().into_iter().map(tmj_tile)),
        "wangsets": [{
            "name": brush, "type": "corner", "tile": -1, "colors": colours,
            "wangtiles": wang_tiles().map(|(id, colours)| json!({ "tileid": id, "wangid": colours })).collect::<Vec<_>>(),
        }],
    })
}
