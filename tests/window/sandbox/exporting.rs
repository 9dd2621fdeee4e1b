//! The export dialog.

use std::fs;

use eframe::egui::vec2;
use terra_atlas::{Format, GridShape, Map, Painting, Style};

use super::{AT_SEA, enter, paused, save_to, stroke, world};
use crate::support::Window;

/// Exports what is chosen in the dialog, and checks the files against the library's.
fn export_as(window: &mut Window, format: Format, name: &str) {
    window.assert_tidy();
    window.click("Export");
    save_to(window, name);
    window.wait_for_text(&format!("Exported {name}"));
    let expected =
        Map::from(world(window).clone()).export(vec![(format.clone(), name.into())]).finish().unwrap().remove(0);
    assert!(fs::read(window.path(name)).unwrap() == expected.main, "{name}");
    assert!(format.companion(name).map(|name| fs::read(window.path(&name)).unwrap()) == expected.companion, "{name}");
}

#[test]
fn every_format_is_exported_as_the_command_line_would() {
    let mut window = paused();
    window.resize(vec2(1024.0, 600.0));
    stroke(&mut window, &[AT_SEA]);
    for (offer, format, name) in [
        ("Tiled (XML)", Format::Tmx, "a.tmx"),
        ("Tiled (JSON)", Format::Tmj, "b.tmj"),
        ("SVG", Format::Svg, "a.svg"),
        ("GeoJSON", Format::GeoJson, "a.geojson"),
        ("Heights (PNG)", Format::HeightPng, "heights.png"),
        ("Heights (raw)", Format::HeightRaw, "heights.r16"),
        ("Gazetteer (table)", Format::Csv, "a.csv"),
        ("JSON", Format::Json, "a.json"),
        ("Virtual table", Format::UniversalVtt, "a.dd2vtt"),
        ("PDF", Format::Pdf, "a.pdf"),
        ("Mask", Format::Mask, "mask.png"),
        ("Text grid", Format::Cells, "a.cells"),
    ] {
        window.click("Export the map");
        window.click(offer);
        export_as(&mut window, format, name);
    }
}

#[test]
fn a_picture_is_exported_with_the_chosen_look() {
    let mut window = paused();
    window.resize(vec2(1024.0, 600.0));
    window.click("Export the map");
    window.click("Parchment");
    window.click("Hex");
    window.type_into("Title", "Thule");
    window.type_into("Cell size", "3 km");
    enter(&mut window, "Grid size", "9");
    enter(&mut window, "Scale", "999");
    assert!(window.shows("the scale is from 1 to 227"));
    enter(&mut window, "Scale", "3");
    let mut painting = Painting::default();
    (painting.style, painting.grid, painting.grid_size) = (Style::Parchment, Some(GridShape::Hex), Some(9));
    (painting.title, painting.cell_size, painting.scale) = ("Thule".into(), "3 km".parse().unwrap(), Some(3));
    export_as(&mut window, Format::Png(painting), "thule.png");
}

#[test]
fn a_long_export_shows_progress_and_can_be_cancelled() {
    let mut window = paused();
    window.click("Export the map");
    enter(&mut window, "Scale", "200");
    window.click("Export");
    save_to(&mut window, "poster.png");
    window.wait_for_text("Progress");
    window.click("Cancel");
    assert!(window.shows("Cancelled") && !window.path("poster.png").exists());
}

#[test]
fn a_map_is_not_replaced_when_its_tileset_cannot_be_written() {
    let mut window = paused();
    fs::write(window.path("a.tmx"), "old").unwrap();
    fs::create_dir(window.path("a-tiles.png")).unwrap();
    window.click("Export the map");
    window.click("Tiled (XML)");
    window.click("Export");
    save_to(&mut window, "a.tmx");
    window.click("Replace");
    window.wait_for_text("The export failed");
    assert_eq!(fs::read(window.path("a.tmx")).unwrap(), b"old");
}
