//! Tiled maps, read back by the `tiled` crate.

use std::collections::BTreeSet;
use std::io::{self, Cursor};
use std::path::Path;

use image::GenericImageView;
use serde_json::Value;
use terra_atlas::{Format, Map, Painting, Theme};
use tiled::{Loader, ObjectShape, PropertyValue, WangSetType};

use crate::support::{
    AWKWARD_NAME, LABEL, cave, cells, export, export_as, inhabited, island, look, old_island, ragged, text,
};

fn load(map: &Map) -> tiled::Map {
    load_as(map, &Painting::default())
}

fn load_as(map: &Map, look: &Painting) -> tiled::Map {
    let file = export_as(map, Format::Tmx, look).main;
    let read = move |_: &Path| io::Result::Ok(Cursor::new(file.clone()));
    Loader::with_reader(read).load_tmx_map("map.tmx").unwrap()
}

#[test]
fn each_tile_has_the_corners_that_the_terrain_brush_expects() {
    let map = ragged(6);
    let (tmx, land) = (load(&map), map.land());
    assert_eq!((tmx.width, tmx.height), (land.width(), land.height()));
    let (terrain, coast) = (tmx.get_layer(0).unwrap().as_tile_layer().unwrap(), &tmx.tilesets()[0].wang_sets[0]);
    assert_eq!((coast.wang_set_type, coast.wang_tiles.len()), (WangSetType::Corner, 16));
    assert_eq!(coast.wang_colors.iter().map(|colour| &colour.name).collect::<Vec<_>>(), ["Sea", "Land"]);
    let colour = |x: i32, y: i32| 1 + u8::from(land.get(x.min(69), y.min(44)));
    for (x, y) in cells(land) {
        let expected = [0, colour(x + 1, y), 0, colour(x + 1, y + 1), 0, colour(x, y + 1), 0, colour(x, y)];
        assert_eq!(coast.wang_tiles[&terrain.get_tile(x, y).unwrap().id()].wang_id.0, expected);
    }
}

#[test]
fn the_tileset_shows_land_in_the_corners_that_claim_it() {
    let map = ragged(6);
    let picture = image::load_from_memory(&export(&map, Format::Tmx).companion.unwrap()).unwrap();
    let tileset = load(&map).tilesets()[0].clone();
    let image = tileset.image.as_ref().unwrap();
    assert_eq!(image.source.to_str(), Format::Tmx.companion("map.tmx").as_deref());
    assert_eq!((image.width as u32, image.height as u32), picture.dimensions());
    let (side, last) = (tileset.tile_width, tileset.tile_width - 1);
    for id in 0..16 {
        let corners = tileset.wang_sets[0].wang_tiles[&id].wang_id.0.into_iter().skip(1).step_by(2);
        for (colour, (x, y)) in corners.zip([(last, 0), (last, last), (0, last), (0, 0)]) {
            let [_, green, blue, _] =
                picture.get_pixel(id % tileset.columns * side + x, id / tileset.columns * side + y).0;
            assert_eq!(green > blue, colour == 2, "tile {id} at {x}, {y}");
        }
    }
}

#[test]
fn river_tiles_join_up_and_reach_the_coast() {
    for map in (0..8).map(island) {
        let tmx = load(&map);
        let [terrain, rivers] = [0, 2].map(|index| tmx.get_layer(index).unwrap().as_tile_layer().unwrap());
        let sides = |(x, y)| rivers.get_tile(x, y).map_or(0, |tile| tile.id() - 16);
        let mut dry: BTreeSet<_> = cells(map.land()).filter(|&cell| sides(cell) != 0).collect();
        let mut waiting: Vec<_> =
            dry.iter().copied().filter(|&(x, y)| terrain.get_tile(x, y).unwrap().id() != 15).collect();
        assert!(!waiting.is_empty());
        while let Some((x, y)) = waiting.pop() {
            let beside = (0..4).zip([(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]);
            for (side, next) in beside.filter(|(side, _)| sides((x, y)) >> side & 1 == 1) {
                assert_eq!(sides(next) >> ((side + 2) % 4) & 1, 1);
                waiting.extend(dry.take(&next));
            }
        }
        assert_eq!(dry, BTreeSet::new(), "seed {}", map.seed());
    }
}

#[test]
fn settlements_are_points_with_their_names_as_text() {
    let (map, at) = inhabited();
    let tmx = load(&map);
    let layers = tmx.layers().filter_map(|layer| layer.as_object_layer());
    let objects: Vec<_> = layers.flat_map(|layer| layer.objects()).collect();
    let [settlement, label] = &objects[..] else { panic!("{} objects", objects.len()) };
    assert_eq!((&*settlement.name, &*settlement.user_type, &*label.name), (AWKWARD_NAME, "settlement", LABEL));
    assert_ne!(settlement.id(), label.id());
    assert_eq!(settlement.shape, ObjectShape::Point(at.x as f32 * 16.0, at.y as f32 * 16.0));
    assert_eq!(settlement.properties["tier"], PropertyValue::StringValue("hamlet".into()));
    assert_eq!(settlement.properties["cell_y"], PropertyValue::IntValue(at.y));
}

#[test]
fn the_json_map_holds_what_the_xml_map_does() {
    let map = inhabited().0;
    let (tmx, tmj) = (load(&map), serde_json::from_str::<Value>(&text(&map, Format::Tmj)).unwrap());
    assert_eq!(tmj["layers"].as_array().unwrap().len(), tmx.layers().len());
    for (layer, json) in tmx.layers().zip(tmj["layers"].as_array().unwrap()) {
        assert_eq!((&json["name"], &json["id"]), (&layer.name.as_str().into(), &layer.id().into()));
        if let Some(tiles) = layer.as_tile_layer() {
            let ids = cells(map.land()).map(|(x, y)| tiles.get_tile(x, y).map_or(0, |tile| tile.id() + 1));
            assert!(json["data"] == ids.collect::<Value>(), "{}", layer.name);
        } else {
            let object = layer.as_object_layer().unwrap().get_object(0).unwrap();
            assert_eq!(json["objects"][0]["name"], object.name);
            assert_eq!(json["objects"][0]["x"].as_f64(), Some(object.x.into()));
            assert_eq!(json["draworder"], "topdown");
        }
    }
}

#[test]
fn a_tile_s_collision_covers_just_the_corners_that_cannot_be_walked_on() {
    for (map, theme, barred) in [(ragged(6), Theme::Land, false), (cave(), Theme::Cave, true)] {
        let tmx = load_as(&map, &look(|look| (look.theme, look.tile_size) = (theme, Some(32))));
        assert_eq!((tmx.tile_width, tmx.layers().any(|layer| layer.name == "Rivers")), (32, theme == Theme::Land));
        let (terrain, land) = (tmx.get_layer(0).unwrap().as_tile_layer().unwrap(), map.land());
        for (x, y) in cells(land).filter(|&(x, y)| land.contains(x + 1, y + 1)) {
            let tile = terrain.get_tile(x, y).unwrap().get_tile().unwrap();
            let outline = match tile.collision.as_ref().map(|shapes| &shapes.object_data()[0].shape) {
                Some(ObjectShape::Polygon { points }) => points.clone(),
                _ => Vec::new(),
            };
            let corners = [(0, 0), (1, 0), (0, 1), (1, 1)];
            let covered = corners.map(|(right, down)| outline.contains(&(32.0 * right as f32, 32.0 * down as f32)));
            assert_eq!(covered, corners.map(|(right, down)| land.get(x + right, y + down) == barred));
            let is_walkable = covered.iter().filter(|&&is_covered| is_covered).count() < 2;
            assert_eq!(tile.properties["walkable"], PropertyValue::BoolValue(is_walkable));
        }
    }
}

#[test]
fn roads_run_between_their_settlements_and_each_people_has_a_border() {
    let world = old_island();
    let tmx = load(&world.clone().into());
    let objects = |name| {
        Vec::from_iter(tmx.layers().find(|layer| layer.name == name).unwrap().as_object_layer().unwrap().objects())
    };
    assert_eq!(objects("Roads").len(), world.links().len());
    for road in objects("Roads") {
        let ObjectShape::Polyline { points } = &road.shape else { panic!("{:?}", road.shape) };
        for (end, point) in [("from", points[0]), ("to", points[points.len() - 1])] {
            let is_named = |town: &tiled::Object| road.properties[end] == PropertyValue::StringValue(town.name.clone());
            assert_eq!(objects("Settlements").into_iter().find(is_named).map(|town| (town.x, town.y)), Some(point));
        }
    }
    let bordered = BTreeSet::from_iter(objects("Borders").iter().map(|border| border.name.clone()));
    assert_eq!(bordered, world.nations().iter().map(|nation| nation.name.to_string()).collect());
}
