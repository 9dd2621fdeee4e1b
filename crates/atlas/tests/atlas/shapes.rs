//! SVG and GeoJSON.

use resvg::usvg::roxmltree::{Document, Node};
use serde_json::Value;
use terra_atlas::{Format, Map, Relief, Source};
use terra_life::Grid;

use crate::support::{AWKWARD_NAME, LABEL, differences, inhabited, island, make, ragged, regions, shown_land, text};

type Ring = Vec<[f64; 2]>;

fn maps() -> [Map; 4] {
    let unsmoothed = make(Source::Noise(0.55), |recipe| (recipe.size, recipe.smooth) = (Some((30, 20)), Some(0)));
    [ragged(4), unsmoothed, island(5), make(Source::Noise(1.0), |recipe| recipe.size = Some((9, 9)))]
}

fn sides(ring: &Ring) -> impl Iterator<Item = ([f64; 2], [f64; 2])> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// The cells whose centres, as `place` gives them, are inside an odd number of rings.
fn enclosed(rings: &[Ring], like: &Grid, place: impl Fn(f64, f64) -> [f64; 2]) -> Grid {
    Grid::from_fn(like.width(), like.height(), |x, y| {
        let [x, y] = place(f64::from(x) + 0.5, f64::from(y) + 0.5);
        let is_crossed = |&(from, to): &([f64; 2], [f64; 2])| {
            (from[1] > y) != (to[1] > y) && x < from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1])
        };
        rings.iter().flat_map(sides).filter(is_crossed).count() % 2 == 1
    })
}

fn features(map: &Map, geometry: &str) -> Vec<Value> {
    let file: Value = serde_json::from_str(&text(map, Format::GeoJson)).unwrap();
    assert_eq!(file["type"], "FeatureCollection");
    file["features"].as_array().unwrap().iter().filter(|one| one["geometry"]["type"] == geometry).cloned().collect()
}

fn elements<'a>(svg: &'a Document<'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    svg.descendants().filter(move |node| node.has_tag_name(name))
}

#[test]
fn geojson_has_a_polygon_for_each_island_with_its_lakes_as_holes() {
    for map in maps() {
        let rings = |one: &Value| serde_json::from_value(one["geometry"]["coordinates"].clone()).unwrap();
        let polygons: Vec<Vec<Ring>> = features(&map, "Polygon").iter().map(rings).collect();
        assert_eq!(polygons.len(), regions(&shown_land(&map), true).len());
        for (index, ring) in polygons.iter().flat_map(|polygon| polygon.iter().enumerate()) {
            assert!(ring.len() >= 4 && ring.first() == ring.last());
            assert!(ring.iter().all(|[longitude, latitude]| longitude.abs() <= 180.0 && latitude.abs() <= 90.0));
            let turning: f64 = sides(ring).map(|(from, to)| from[0] * to[1] - to[0] * from[1]).sum();
            assert_eq!(turning > 0.0, index == 0, "a coast runs anticlockwise and a lake clockwise");
        }
        let (width, height) = (f64::from(map.land().width()), f64::from(map.land().height()));
        let degrees = (360.0 / width).min(180.0 / height);
        let place = |x, y| [(x - width / 2.0) * degrees, (height / 2.0 - y) * degrees];
        assert_eq!(differences(&enclosed(&polygons.concat(), map.land(), place), &shown_land(&map)), 0);
    }
}

#[test]
fn svg_paths_enclose_exactly_the_land() {
    for map in maps() {
        let file = text(&map, Format::Svg);
        let svg = Document::parse(&file).unwrap();
        let ring = |data: &str| -> Ring {
            let numbers = data.split(['M', 'L', ',', ' ']).filter(|number| !number.is_empty());
            numbers.map(|number| number.parse().unwrap()).collect::<Vec<_>>().as_chunks().0.to_vec()
        };
        let paths = elements(&svg, "path").map(|path| path.attribute("d").unwrap());
        let rings: Vec<Ring> = paths.flat_map(|data| data.split('Z')).map(ring).collect();
        assert_eq!(differences(&enclosed(&rings, map.land(), |x, y| [x, y]), &shown_land(&map)), 0);
    }
}

#[test]
fn both_hold_the_rivers_and_keep_names_as_text() {
    let (map, at) = inhabited();
    let rivers = Relief::new(map.land(), map.seed()).rivers().len();
    assert_eq!(features(&map, "LineString").len(), rivers);
    let points = features(&map, "Point");
    assert_eq!(points.iter().map(|point| &point["properties"]["name"]).collect::<Vec<_>>(), [AWKWARD_NAME, LABEL]);
    assert_eq!((&points[0]["properties"]["x"], &points[0]["properties"]["tier"]), (&at.x.into(), &"hamlet".into()));

    let file = text(&map, Format::Svg);
    let svg = Document::parse(&file).unwrap();
    assert_eq!(elements(&svg, "polyline").count(), rivers);
    assert_eq!(elements(&svg, "text").filter_map(|node| node.text()).collect::<Vec<_>>(), [AWKWARD_NAME, LABEL]);
    assert_eq!(elements(&svg, "circle").map(|dot| dot.attribute("cx")).collect::<Vec<_>>(), [Some("96.5")]);
}
