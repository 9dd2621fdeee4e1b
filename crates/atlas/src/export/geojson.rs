//! GeoJSON (RFC 7946). That allows only longitude and latitude, so the map is laid on the globe, as large as fits and
//! with its middle at 0, 0. Earth then lies where it belongs.

use serde_json::{Value, json};
use terra_world::{Cell, LandmarkKind};

use super::contour::{self, Ring};
use crate::chart::{Chart, PlaceKind};
use crate::paint::course_of;
use crate::task::Progress;

pub(super) async fn features(chart: &Chart, progress: Progress) -> String {
    let (width, height) = (f64::from(chart.land.width()), f64::from(chart.land.height()));
    let degrees = (360.0 / width).min(180.0 / height);
    let position = |(x, y): (f32, f32)| {
        let short = |cells: f64| (cells * degrees * 1e4).round() / 1e4;
        [short(f64::from(x) - width / 2.0), short(height / 2.0 - f64::from(y))]
    };
    // Closed, and turned so that an outer ring runs anticlockwise.
    let line = |ring: &Ring| ring.iter().chain(ring.first()).rev().copied().map(position).collect::<Vec<_>>();
    let polygon = |rings: &[Ring]| rings.iter().map(line).collect::<Vec<_>>();
    let mut features = Vec::new();
    let islands = contour::islands(chart, progress.part(0.0, 0.4)).await.into_iter().map(|rings| ("land", rings));
    let lakes = contour::lakes(chart, progress.part(0.4, 0.5)).await.into_iter().map(|rings| ("lake", rings));
    let polygons: Vec<_> = islands.chain(lakes).collect();
    for (done, (kind, rings)) in polygons.iter().enumerate() {
        features.push(feature("Polygon", json!(polygon(rings)), json!({ "kind": kind })));
        progress.part(0.5, 0.9).at(done as i32, polygons.len() as i32).await;
    }
    for river in chart.relief.rivers() {
        let on_map = |x: f32, y: f32| (x.clamp(0.0, width as f32), y.clamp(0.0, height as f32));
        let line: Vec<_> = river.course().iter().map(|point| position(on_map(point.x, point.y))).collect();
        let mut properties = json!({ "kind": "river" });
        let cells = Vec::from_iter(river.cells().iter().map(|&(x, y)| Cell::new(x, y)));
        chart.name_of_water(LandmarkKind::River, &cells).into_iter().for_each(|name| properties["name"] = name.into());
        features.push(feature("LineString", json!(line), properties));
    }
    for (index, realm) in chart.realms.iter().enumerate() {
        let parts = contour::realm(chart, realm, progress.part(0.9, 1.0).nth(index, chart.realms.len())).await;
        let polygons = Vec::from_iter(parts.iter().map(|rings| polygon(rings)));
        features.push(feature("MultiPolygon", json!(polygons), json!({ "kind": "border", "name": realm.people.name })));
    }
    for link in chart.world.links() {
        let [from, to] = [link.from, link.to].map(|end| chart.world.settlement(end).map(|town| &town.name));
        let line = Vec::from_iter(course_of(link).into_iter().map(position));
        features.push(feature("LineString", json!(line), json!({ "kind": link.kind, "from": from, "to": to })));
    }
    for landmark in chart.landmarks.iter().filter(|landmark| landmark.kind != LandmarkKind::River) {
        let Cell { x, y } = landmark.middle();
        let properties =
            json!({ "kind": "landmark", "landmark": landmark.kind.name(), "name": landmark.name, "x": x, "y": y });
        features.push(feature("Point", json!(position((x as f32 + 0.5, y as f32 + 0.5))), properties));
    }
    for place in &chart.places {
        let mut properties = json!({ "kind": place.kind.name(), "name": place.name, "x": place.x, "y": place.y });
        if let PlaceKind::Settlement(tier) = place.kind {
            properties["tier"] = tier.name().into();
        }
        features.push(feature("Point", json!(position((place.x as f32 + 0.5, place.y as f32 + 0.5))), properties));
    }
    let bounds = json!([position((0.0, height as f32)), position((width as f32, 0.0))].as_flattened());
    format!("{{\"type\":\"FeatureCollection\",\"bbox\":{bounds},\"features\":[\n{}\n]}}\n", features.join(",\n"))
}

/// As text straight away, which takes far less memory than a tree of values.
fn feature(kind: &str, coordinates: Value, properties: Value) -> String {
    format!(
        r#"{{"type":"Feature","properties":{properties},"geometry":{{"type":"{kind}","coordinates":{coordinates}}}}}"#
    )
}
