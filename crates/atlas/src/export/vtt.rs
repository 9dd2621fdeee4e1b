//! Universal VTT, as Dungeondraft writes it: a picture, its squares, and the walls that block sight. Lengths are in squares.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::contour;
use crate::chart::Chart;
use crate::field::extent;
use crate::lattice::Lattice;
use crate::paint::{self, Page, Painting, Theme};
use crate::task::Progress;

/// How far a wall may lie from the rock, in cells. A table slows down with each corner, but with more a wall could cross a
/// cell's middle.
const WALL_TOLERANCE: f32 = 0.08;

/// `pixels` are those across a square of the page.
pub(super) async fn scene(
    chart: &Chart,
    (page, pixels): (&Page<'_>, u32),
    look: &Painting,
    progress: Progress,
) -> String {
    let spacing = f64::from(Lattice::new(look, extent(&chart.land), chart.relief.unit()).spacing);
    let mut rock = Vec::new();
    if look.theme == Theme::Cave {
        rock = contour::islands(chart, progress.part(0.0, 0.05)).await;
    }
    let in_squares = |cells: f32| (f64::from(cells) / spacing * 1e3).round() / 1e3;
    let wall = |ring: &contour::Ring| -> Value {
        let corners = contour::simplified(ring, WALL_TOLERANCE);
        corners.iter().chain(corners.first()).map(|&(x, y)| json!({ "x": in_squares(x), "y": in_squares(y) })).collect()
    };
    let scene = json!({
        "format": 0.3,
        "resolution": {
            "map_origin": { "x": 0, "y": 0 },
            "map_size": { "x": page.size.0 / pixels, "y": page.size.1 / pixels },
            "pixels_per_grid": pixels,
        },
        "line_of_sight": Value::from_iter(rock.iter().flatten().map(wall)),
        "objects_line_of_sight": [],
        "portals": [],
        "environment": { "baked_lighting": false, "ambient_light": "ffffffff" },
        "lights": [],
        "image": STANDARD.encode(paint::picture(page, look, progress.part(0.05, 1.0)).await),
    });
    format!("{scene}\n")
}
