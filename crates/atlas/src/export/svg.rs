//! SVG, in cells, with a group for each kind of thing so that a drawing program can restyle it.

use super::contour::{self, Ring};
use super::xml;
use crate::chart::{Chart, Place, PlaceKind};
use crate::paint::Painting;
use crate::palette::{self, Colour};
use crate::picture::Rgb;
use crate::task::Progress;

const INK: &str = "#2a2620";

pub(super) async fn drawing(chart: &Chart, progress: Progress) -> String {
    let (width, height, unit) = (chart.land.width(), chart.land.height(), chart.relief.unit());
    let scale = Painting::default().scale_for((width, height)).unwrap_or(1);
    let hex = |colour: Colour| Rgb(palette::bytes(colour));
    let (sea, land, river) = (hex(palette::sea(0.0)), hex(palette::SAND), hex(palette::sea(5.0)));
    let mut svg = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {width} {height}">
<rect id="sea" width="{width}" height="{height}" fill="{sea}"/>
<g id="land" fill="{land}" fill-rule="evenodd" stroke="{INK}" stroke-width="0.12" stroke-linejoin="round">
"#,
        width * scale,
        height * scale,
    );
    let islands = contour::islands(chart, progress.part(0.0, 0.5)).await;
    for (done, rings) in islands.iter().enumerate() {
        let outline = |ring: &Ring| format!("M{}Z", points(ring.iter().copied(), " L"));
        svg += &format!("<path d=\"{}\"/>\n", rings.iter().map(outline).collect::<Vec<_>>().join(" "));
        progress.part(0.5, 1.0).at(done as i32, islands.len() as i32).await;
    }
    svg += &format!(
        "</g>\n<g id=\"rivers\" fill=\"none\" stroke=\"{river}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
    );
    for course in chart.relief.rivers().iter().map(|river| river.course()) {
        let line = points(course.iter().map(|point| (point.x, point.y)), " ");
        svg += &format!("<polyline stroke-width=\"{}\" points=\"{line}\"/>\n", short(course[course.len() / 2].width));
    }
    svg += "</g>\n";
    for group in chart.places.chunk_by(|one, other| one.kind.name() == other.kind.name()) {
        let kind = group[0].kind.name();
        svg += &format!("<g id=\"{kind}s\" fill=\"{INK}\" font-family=\"serif\" text-anchor=\"middle\">\n");
        svg.extend(group.iter().map(|place| marker(place, unit)));
        svg += "</g>\n";
    }
    svg + "</svg>\n"
}

/// A dot with its name under it; for a label, only the words.
fn marker(place: &Place, unit: f32) -> String {
    let (x, y, name) = (place.x as f32 + 0.5, place.y as f32 + 0.5, xml(&place.name));
    let text = |y: f32, size: f32, style: &str| {
        let (y, size) = (short(y), short(size * unit));
        format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" font-style=\"{style}\" xml:space=\"preserve\">{name}</text>\n"
        )
    };
    let (class, rank, style) = match place.kind {
        PlaceKind::Label => return text(y + unit, 3.0, "italic"),
        PlaceKind::Ruin => ("ruin", 0.0, "italic"),
        PlaceKind::Settlement(tier) => (tier.name(), tier.rank() as f32, "normal"),
    };
    let (radius, size) = (short((0.3 + 0.12 * rank) * unit), 1.5 + 0.25 * rank);
    let dot =
        format!("<circle class=\"{class}\" cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"><title>{name}</title></circle>\n");
    dot + &text(y + radius + size * unit, size, style)
}

fn points(points: impl Iterator<Item = (f32, f32)>, between: &str) -> String {
    points.map(|(x, y)| format!("{},{}", short(x), short(y))).collect::<Vec<_>>().join(between)
}

/// To a hundredth of a cell.
fn short(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}
