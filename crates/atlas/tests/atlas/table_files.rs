//! The files for a table and for programs, each read back by a reader that is not Terra's.

use std::collections::BTreeSet;

use base64::Engine;
use image::GenericImageView;
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::Value;
use terra_atlas::{Format, GridShape, Map, Theme};
use terra_world::{Command, World};

use crate::support::{CONTINENTS, cave, cells, export, export_as, json, look, old_island, relief, text};

const NAME: &str = r#"=SUM(A1) <b>"A&B"</b> | *Île* 龍"#;

/// Its first settlement and its first people have this name.
fn named(name: &str) -> World {
    let mut world = old_island();
    let (at, people) = (world.settlements()[0].at, world.nations()[0].name.to_string());
    world.apply(&Command::Rename { at, name: name.into() }).unwrap();
    world.apply(&Command::ChangeName { name: people, to: name.into() }).unwrap();
    world
}

#[test]
fn a_name_stays_text_in_markdown() {
    for name in [NAME, "1. One", "- [x](y) `z` ~~w~~ #", "--- \\", "&amp; $a$ ![", "> _q_ [^1]"] {
        let markdown = text(&named(name).into(), Format::Markdown);
        let mut blocks: Vec<String> = Vec::new();
        for event in Parser::new_ext(&markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
            match event {
                Event::Start(Tag::Heading { .. } | Tag::Paragraph) => blocks.push(String::new()),
                Event::Text(text) => *blocks.last_mut().unwrap() += &text,
                Event::Start(Tag::Emphasis) => assert_eq!(blocks.last().unwrap(), "", "{name}"),
                Event::End(_) => {}
                other => panic!("{name} became {other:?}"),
            }
        }
        assert_eq!(blocks.iter().filter(|block| *block == name).count(), 2, "{name}");
        assert!(blocks.iter().filter(|block| block.contains(name)).count() > 5, "{name}");
    }
}

#[test]
fn a_name_stays_text_in_csv_and_no_field_is_a_formula() {
    for name in [NAME, "+1", "-1", "@A1"] {
        let world = named(name);
        let file = export(&world.clone().into(), Format::Csv).main;
        let rows = Vec::from_iter(csv::Reader::from_reader(&*file).into_records().map(Result::unwrap));
        assert_eq!(rows.len(), world.settlements().len() + world.ruins().len());
        assert!(rows.iter().any(|row| row[1] == format!("'{name}")));
        assert!(!rows.iter().flatten().any(|field| field.starts_with(['=', '+', '-', '@'])));
    }
}

#[test]
fn a_name_stays_text_in_svg_tiled_and_json() {
    let world = named(NAME);
    let map = Map::from(world.clone());
    let [svg, tmx] =
        [Format::Svg, Format::Tmx].map(|format| export_as(&map, format, &look(|look| look.title = NAME.into())));
    let [svg, tmx] = [svg, tmx].map(|file| String::from_utf8(file.main).unwrap());
    let [svg, tmx] = [&svg, &tmx].map(|file| resvg::usvg::roxmltree::Document::parse(file).unwrap());
    let holders = svg.descendants().filter(|node| node.is_element() && node.text() == Some(NAME));
    let tags = BTreeSet::from_iter(holders.map(|node| node.tag_name().name()));
    assert!(tags.contains("title") && tags.contains("text"), "{tags:?}");
    let objects = tmx.descendants().filter(|node| node.attribute("name") == Some(NAME));
    assert_eq!(BTreeSet::from_iter(objects.filter_map(|node| node.attribute("type"))), ["border", "settlement"].into());
    let whole = json(&world);
    assert_eq!([&whole["settlements"][0]["name"], &whole["peoples"][0]["name"]], [NAME; 2]);
    let shapes: Value = serde_json::from_str(&text(&map, Format::GeoJson)).unwrap();
    let features = shapes["features"].as_array().unwrap().iter().map(|feature| &feature["properties"]);
    assert_eq!(features.filter(|properties| properties["name"] == NAME).count(), 2);
}

#[test]
fn the_json_map_holds_the_land_and_its_rivers_run_to_water() {
    let world = &CONTINENTS[0];
    let (map, land, relief) = (json(world), world.land(), relief(world));
    let rows = Vec::from_iter(map["biome"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()));
    let kind = |(x, y): (i32, i32)| map["legend"][&rows[y as usize][x as usize..][..1]].as_str().unwrap();
    assert!(rows.len() == 288 && rows.iter().all(|row| row.len() == 512));
    assert!(cells(&land).all(|(x, y)| (kind((x, y)) == "sea") != land.get(x, y)));
    let list = |cells: &Value| serde_json::from_value::<Vec<(i32, i32)>>(cells.clone()).unwrap();
    for lake in map["lakes"].as_array().unwrap() {
        assert!(list(&lake["cells"]).into_iter().all(|cell| kind(cell) == "lake"));
    }
    let rivers = map["rivers"].as_array().unwrap();
    for cells in rivers.iter().map(|river| list(&river["cells"])) {
        let [source, mouth] = [cells[0], cells[cells.len() - 1]].map(|(x, y)| relief.ground(x, y).height);
        assert!(source >= mouth);
    }
    assert!(rivers.iter().filter(|river| river["name"].is_string()).count() >= 3);
    let ids = BTreeSet::from_iter(map["settlements"].as_array().unwrap().iter().map(|town| town["id"].as_u64()));
    assert!(map["links"].as_array().unwrap().iter().all(|link| ids.contains(&link["to"].as_u64())));
}

#[test]
fn a_virtual_table_s_walls_part_a_cave_s_rock_from_its_floor() {
    let map = cave();
    let look = look(|look| (look.theme, look.grid, look.scale) = (Theme::Cave, Some(GridShape::Square), Some(5)));
    let file = export_as(&map, Format::UniversalVtt, &look);
    let scene: Value = serde_json::from_slice(&file.main).unwrap();
    let picture = base64::engine::general_purpose::STANDARD.decode(scene["image"].as_str().unwrap()).unwrap();
    assert_eq!(image::load_from_memory(&picture).unwrap().dimensions(), (300, 200));
    let expected = r#"{"map_origin":{"x":0,"y":0},"map_size":{"x":30,"y":20},"pixels_per_grid":10}"#;
    assert_eq!((&scene["resolution"], file.grid_pixels()), (&expected.parse().unwrap(), Some(10.0)));

    let in_cells = |point: &Value| ["x", "y"].map(|axis| 2.0 * point[axis].as_f64().unwrap());
    let walls = scene["line_of_sight"].as_array().unwrap().iter().flat_map(|wall| wall.as_array().unwrap().windows(2));
    let walls = Vec::from_iter(walls.map(|ends| (in_cells(&ends[0]), in_cells(&ends[1]))));
    for (x, y) in cells(map.land()) {
        let (across, down) = (f64::from(x) + 0.5, f64::from(y) + 0.501);
        let is_crossed = |&&([x1, y1], [x2, y2]): &&([f64; 2], [f64; 2])| {
            (y1 > down) != (y2 > down) && x1 + (down - y1) / (y2 - y1) * (x2 - x1) > across
        };
        assert_eq!(walls.iter().filter(is_crossed).count() % 2 == 1, map.land().get(x, y), "{x}, {y}");
    }
}
