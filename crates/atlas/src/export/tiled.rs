//! Tiled maps, in XML and in JSON.
//!
//! Cells are the corners of tiles, as Tiled's terrain brush wants: cell (x, y) is the top left corner of tile (x, y), and
//! the last row and column are repeated so that there is a tile for each cell. Rivers join the middles of tiles.

use std::fmt::Write;

use serde_json::{Value, json};
use terra_life::Grid;
use terra_world::Biome;

use super::tileset::{self, ALL_CORNERS, COASTS, COLUMNS, LAKES, RIVERS, ROWS, TILE};
use super::xml;
use crate::chart::{Chart, Place, PlaceKind};
use crate::field::{Field, SIDES, extent, land_near};
use crate::palette::{self, GRASS};
use crate::picture::Rgb;
use crate::task::Progress;

const VERSION: &str = "1.8";
/// In tiles. A river only runs into itself where it goes round a corner.
const LONGEST_LOOP: usize = 8;
const FIRST_ID: u32 = 1;
const TILE_LAYERS: [&str; 4] = ["Terrain", "Biomes", "Rivers", "Lakes"];
/// Each group of objects, with the kind of place that it holds.
const OBJECT_LAYERS: [(&str, &str); 3] = [("Settlements", "settlement"), ("Ruins", "ruin"), ("Labels", "label")];

pub(super) fn tileset_name(map_name: &str) -> String {
    format!("{}-tiles.png", map_name.rsplit_once('.').map_or(map_name, |(stem, _)| stem))
}

/// The layer of lakes is there only if the map has one.
fn tile_layer_names(chart: &Chart) -> &'static [&'static str] {
    &TILE_LAYERS[..TILE_LAYERS.len() - usize::from(chart.lakes.is_none())]
}

/// Each tile layer's numbers, with commas between and a line for each row.
async fn tile_layers(chart: &Chart, progress: Progress) -> Vec<String> {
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
    let mut layers = vec![String::new(); tile_layer_names(chart).len()];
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

/// Places, each with its object's id.
type Objects<'a> = Vec<(usize, &'a Place)>;

/// The settlements' layer is always there, for a game to look up; the others only when they hold something.
fn object_layers(chart: &Chart) -> Vec<(&'static str, Objects<'_>)> {
    let holding =
        |kind| (1..).zip(&chart.places).filter(|(_, place)| place.kind.name() == kind).collect::<Objects<'_>>();
    let layers = OBJECT_LAYERS.iter().map(|&(name, kind)| (name, holding(kind))).enumerate();
    layers.filter(|(index, (_, objects))| *index == 0 || !objects.is_empty()).map(|(_, layer)| layer).collect()
}

/// Each property's name, type and value.
fn properties(place: &Place) -> Vec<(&'static str, &'static str, Value)> {
    let mut properties = vec![("cell_x", "int", place.x.into()), ("cell_y", "int", place.y.into())];
    if let PlaceKind::Settlement(tier) = place.kind {
        properties.extend([("rank", "int", tier.rank().into()), ("tier", "string", tier.name().into())]);
    }
    properties
}

/// The terrain brush's two colours: each one's name, colour and tile.
fn wang_colours() -> [(&'static str, Rgb, u32); 2] {
    [("Sea", Rgb(palette::bytes(tileset::water())), COASTS), ("Land", Rgb(palette::bytes(GRASS)), COASTS + ALL_CORNERS)]
}

/// Each coast tile with the colours round it, clockwise from the top; only the corners have one.
fn wang_tiles() -> impl Iterator<Item = (u32, [u32; 8])> {
    (0..COLUMNS)
        .map(|corners| (COASTS + corners, std::array::from_fn(|at| (at as u32 % 2) * (1 + (corners >> (at / 2) & 1)))))
}

pub(super) async fn tmx(chart: &Chart, name: &str, progress: Progress) -> String {
    let (width, height) = extent(&chart.land);
    let objects = object_layers(chart);
    let (next_layer, next_object) = (tile_layer_names(chart).len() + objects.len() + 1, chart.places.len() + 1);
    let mut tmx = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="{VERSION}" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{TILE}" tileheight="{TILE}" infinite="0" nextlayerid="{next_layer}" nextobjectid="{next_object}">
{}"#,
        tmx_tileset(name)
    );
    for (id, (name, numbers)) in (1..).zip(TILE_LAYERS.iter().zip(tile_layers(chart, progress).await)) {
        tmx += &format!(" <layer id=\"{id}\" name=\"{name}\" width=\"{width}\" height=\"{height}\">\n");
        tmx.extend(["  <data encoding=\"csv\">\n", &numbers, "\n</data>\n </layer>\n"]);
    }
    for (id, (name, objects)) in (tile_layer_names(chart).len() + 1..).zip(objects) {
        tmx += &format!(" <objectgroup id=\"{id}\" name=\"{name}\" draworder=\"topdown\">\n");
        tmx.extend(objects.into_iter().map(tmx_object));
        tmx += " </objectgroup>\n";
    }
    tmx + "</map>\n"
}

fn tmx_tileset(map_name: &str) -> String {
    let biomes: String =
        tileset::biome_tiles().map(|(id, name)| format!("  <tile id=\"{id}\" type=\"{name}\"/>\n")).collect();
    let colours = wang_colours()
        .map(|(name, colour, tile)| {
            format!("    <wangcolor name=\"{name}\" color=\"{colour}\" tile=\"{tile}\" probability=\"1\"/>\n")
        })
        .concat();
    let list = |colours: [u32; 8]| colours.map(|colour| colour.to_string()).join(",");
    let tiles: String = wang_tiles()
        .map(|(id, colours)| format!("    <wangtile tileid=\"{id}\" wangid=\"{}\"/>\n", list(colours)))
        .collect();
    format!(
        r#" <tileset firstgid="{FIRST_ID}" name="Terra" tilewidth="{TILE}" tileheight="{TILE}" spacing="0" margin="0" tilecount="{}" columns="{COLUMNS}">
  <image source="{}" width="{}" height="{}"/>
{biomes}  <wangsets>
   <wangset name="Coast" type="corner" tile="-1">
{colours}{tiles}   </wangset>
  </wangsets>
 </tileset>
"#,
        COLUMNS * ROWS,
        xml(&tileset_name(map_name)),
        COLUMNS * TILE,
        ROWS * TILE,
    )
}

fn tmx_object((id, place): (usize, &Place)) -> String {
    let property = |(name, kind, value): (&str, &str, Value)| {
        let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        format!("    <property name=\"{name}\" type=\"{kind}\" value=\"{value}\"/>\n")
    };
    format!(
        "  <object id=\"{id}\" name=\"{}\" type=\"{}\" x=\"{}\" y=\"{}\">\n   <properties>\n{}   </properties>\n   <point/>\n  </object>\n",
        xml(&place.name),
        place.kind.name(),
        place.x * TILE as i32,
        place.y * TILE as i32,
        properties(place).into_iter().map(property).collect::<String>(),
    )
}

pub(super) async fn tmj(chart: &Chart, name: &str, progress: Progress) -> String {
    let (width, height) = extent(&chart.land);
    let objects = object_layers(chart);
    let map = json!({
        "type": "map", "version": VERSION, "orientation": "orthogonal", "renderorder": "right-down", "infinite": false,
        "width": width, "height": height, "tilewidth": TILE, "tileheight": TILE, "compressionlevel": -1,
        "nextlayerid": tile_layer_names(chart).len() + objects.len() + 1, "nextobjectid": chart.places.len() + 1,
        "tilesets": [tmj_tileset(name)],
    });
    let mut layers = Vec::new();
    for (id, (name, numbers)) in (1..).zip(TILE_LAYERS.iter().zip(tile_layers(chart, progress).await)) {
        let layer = json!({
            "type": "tilelayer", "id": id, "name": name, "x": 0, "y": 0, "opacity": 1, "visible": true,
            "width": width, "height": height,
        });
        layers.push(with_list(&layer, "data", &numbers));
    }
    for (id, (name, objects)) in (tile_layer_names(chart).len() + 1..).zip(objects) {
        let layer = json!({
            "type": "objectgroup", "id": id, "name": name, "x": 0, "y": 0, "opacity": 1, "visible": true,
            "draworder": "topdown", "objects": objects.into_iter().map(tmj_object).collect::<Vec<_>>(),
        });
        layers.push(layer.to_string());
    }
    with_list(&map, "layers", &layers.join(",\n")) + "\n"
}

/// An object with one more field, whose items are already text: millions of tiles as JSON values would take gigabytes.
fn with_list(object: &Value, field: &str, items: &str) -> String {
    let object = object.to_string();
    format!("{},\"{field}\":[\n{items}\n]}}", &object[..object.len() - 1])
}

fn tmj_tileset(map_name: &str) -> Value {
    let colour = |(name, colour, tile): (&str, Rgb, u32)| json!({ "name": name, "color": colour.to_string(), "tile": tile, "probability": 1 });
    json!({
        "firstgid": FIRST_ID, "name": "Terra", "tilewidth": TILE, "tileheight": TILE, "spacing": 0, "margin": 0,
        "tilecount": COLUMNS * ROWS, "columns": COLUMNS,
        "image": tileset_name(map_name), "imagewidth": COLUMNS * TILE, "imageheight": ROWS * TILE,
        "tiles": tileset::biome_tiles().map(|(id, name)| json!({ "id": id, "type": name })).collect::<Vec<_>>(),
        "wangsets": [{
            "name": "Coast", "type": "corner", "tile": -1, "colors": wang_colours().map(colour),
            "wangtiles": wang_tiles().map(|(id, colours)| json!({ "tileid": id, "wangid": colours })).collect::<Vec<_>>(),
        }],
    })
}

fn tmj_object((id, place): (usize, &Place)) -> Value {
    let property = |(name, kind, value)| json!({ "name": name, "type": kind, "value": value });
    json!({
        "id": id, "name": place.name, "type": place.kind.name(), "point": true, "visible": true,
        "x": place.x * TILE as i32, "y": place.y * TILE as i32, "width": 0, "height": 0, "rotation": 0,
        "properties": properties(place).into_iter().map(property).collect::<Vec<_>>(),
    })
}
