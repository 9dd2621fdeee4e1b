//! SVG, in cells, with a group for each kind of thing so that a drawing program can restyle it.

use super::contour::{self, Ring};
use super::xml;
use crate::chart::{Chart, Place, PlaceKind};
use crate::field::SIDES;
use crate::paint::{self, Caption, Painting};
use crate::palette::{self, Colour, FOREST, GRASS, RIVER, ROCK, SAND, SCRUB, SNOW, UPLAND, lit};
use crate::picture::Rgb;
use crate::relief::{CLIMATIC, DRY_LINE, HILL_LINE, ROCK_LINE, Relief, RiverPoint, SNOW_LINE};
use crate::task::Progress;

const INK: &str = "#2a2620";
const PAPER: &str = "#fbf6e6";
/// How far each band of shallows reaches from the coast, in units of feature size.
const SHALLOWS: [f32; 3] = [4.0, 2.2, 0.9];
const BEACH: f32 = 0.5;

/// Above zero inside a kind of country.
type Level = fn(&Relief, i32, i32) -> f32;

/// From the bottom up.
const COUNTRY: [(&str, Colour, Level); 6] = [
    ("grassland", GRASS, |_, _, _| 1.0),
    ("scrub", SCRUB, |relief, x, y| DRY_LINE - relief.moisture(x, y)),
    ("hills", UPLAND, |relief, x, y| relief.apparent_height(x, y) - HILL_LINE),
    ("forest", FOREST, |relief, x, y| relief.forest(x, y) - 0.5),
    ("mountains", ROCK, |relief, x, y| relief.apparent_height(x, y) - ROCK_LINE),
    ("snow", SNOW, |relief, x, y| relief.apparent_height(x, y) - SNOW_LINE),
];

fn hex(colour: Colour) -> Rgb {
    Rgb(palette::bytes(colour))
}

pub(super) async fn drawing(chart: &Chart, progress: Progress) -> String {
    let (width, height, unit) = (chart.land.width(), chart.land.height(), chart.relief.unit());
    let scale = Painting::default().scale_for((width, height)).unwrap_or(1);
    let mut svg = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{}" height="{}" viewBox="0 0 {width} {height}" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round">
<rect id="sea" width="{width}" height="{height}" fill="{}"/>
"#,
        width * scale,
        height * scale,
        hex(palette::sea(6.0)),
    );
    let band = |reach: f32| {
        let (colour, width) = (hex(palette::sea(reach)), short(2.0 * reach * unit));
        format!("<use xlink:href=\"#coast\" stroke=\"{colour}\" stroke-width=\"{width}\"/>\n")
    };
    svg += &group("shallows", "fill=\"none\"", SHALLOWS.map(band));
    svg += &land(chart, progress.part(0.0, 0.2)).await;
    for (index, (name, colour, level)) in COUNTRY.into_iter().enumerate() {
        let level = |x, y| level(&chart.relief, x, y).min(0.1 * (chart.shore.at(x, y) / unit - BEACH));
        let patches = contour::patches(chart, level, progress.part(0.2, 0.7).nth(index, COUNTRY.len())).await;
        svg +=
            &group(name, &format!("fill=\"{}\"", hex(lit(colour, 1.06))), patches.iter().map(|rings| polygon(rings)));
    }
    svg += &climates_and_lakes(chart, progress.part(0.7, 0.95)).await;
    let river = |course: &[RiverPoint]| {
        let line = points(course.iter().map(|point| (point.x, point.y)), " ");
        format!("<polyline stroke-width=\"{}\" points=\"{line}\"/>\n", short(1.3 * course[course.len() * 2 / 3].width))
    };
    let rivers = chart.relief.rivers().iter().map(|one| river(one.course()));
    svg += &group("rivers", &format!("fill=\"none\" stroke=\"{}\"", hex(RIVER)), rivers);
    let lettering = format!(
        r#"fill="{INK}" stroke="{PAPER}" stroke-width="{}" paint-order="stroke" font-family="serif" text-anchor="middle""#,
        short(0.4 * unit)
    );
    let captioned: Vec<_> = chart.places.iter().zip(paint::captions(chart, progress.part(0.95, 1.0)).await).collect();
    for places in captioned.chunk_by(|(one, _), (other, _)| one.kind.name() == other.kind.name()) {
        let markers = places.iter().map(|(place, caption)| marker(place, caption, unit));
        svg += &group(&format!("{}s", places[0].0.kind.name()), &lettering, markers);
    }
    svg + "</svg>\n"
}

/// A group for each of these that the map has.
async fn climates_and_lakes(chart: &Chart, progress: Progress) -> String {
    let mut is_present = [false; CLIMATIC.len()];
    for biome in chart.land.live_cells().filter_map(|(x, y)| chart.relief.climatic_biome(x, y)) {
        is_present[biome as usize - CLIMATIC[0] as usize] = true;
    }
    let mut kinds = Vec::new();
    for (index, biome) in CLIMATIC.into_iter().enumerate().filter(|&(index, _)| is_present[index]) {
        let level = |x, y| (chart.relief.climate(x, y)[index] - 0.45).min(0.1 * chart.shore.at(x, y));
        let patches = contour::patches(chart, level, progress.part(0.0, 0.9).nth(index, CLIMATIC.len())).await;
        kinds.push((biome.name(), palette::climatic(biome).unwrap_or(GRASS), patches));
    }
    kinds.push(("lakes", RIVER, contour::lakes(chart, progress.part(0.9, 1.0)).await));
    let drawn = |(name, colour, patches): (&str, Colour, Vec<Vec<Ring>>)| {
        group(name, &format!("fill=\"{}\"", hex(colour)), patches.iter().map(|rings| polygon(rings)))
    };
    kinds.into_iter().filter(|(.., patches)| !patches.is_empty()).map(drawn).collect()
}

fn group(id: &str, style: &str, elements: impl IntoIterator<Item = String>) -> String {
    format!("<g id=\"{id}\" {style}>\n{}</g>\n", elements.into_iter().collect::<String>())
}

/// A path for each island. The shallows are strokes of the inner group, which leaves out islets of a single cell.
async fn land(chart: &Chart, progress: Progress) -> String {
    let islands = contour::islands(chart, progress.part(0.0, 0.5)).await;
    let (mut coast, mut islets) = (String::new(), String::new());
    for (done, rings) in islands.iter().enumerate() {
        let outline = |ring: &Ring| format!("M{}Z", points(ring.iter().copied(), " L"));
        let paths = if rings[0].len() > SIDES.len() { &mut coast } else { &mut islets };
        *paths += &format!("<path d=\"{}\"/>\n", rings.iter().map(outline).collect::<Vec<_>>().join(" "));
        progress.part(0.5, 1.0).at(done as i32, islands.len() as i32).await;
    }
    let style = format!(r#"fill="{}" stroke="{INK}" stroke-width="{}""#, hex(SAND), short(0.12 * chart.relief.unit()));
    group("land", &style, [format!("<g id=\"coast\">\n{coast}</g>\n"), islets])
}

/// Not a path, since those are the land. Each hole is reached from the first point and left by the same line.
fn polygon(rings: &[Ring]) -> String {
    let corners = rings.iter().flat_map(|ring| ring.iter().copied().chain([ring[0], rings[0][0]]));
    format!("<polygon points=\"{}\"/>\n", points(corners, " "))
}

/// A dot with its name beside it; for a label, only the words.
fn marker(place: &Place, caption: &Caption, unit: f32) -> String {
    const MIDDLE_TO_BASELINE: f32 = 0.35;
    let (name, style) = (xml(&place.name), if caption.italic { "italic" } else { "normal" });
    let [x, y, size] =
        [caption.middle.0, caption.middle.1 + MIDDLE_TO_BASELINE * caption.size, 1.1 * caption.size].map(short);
    let text = format!(
        "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" font-style=\"{style}\" xml:space=\"preserve\">{name}</text>\n"
    );
    let (class, rank) = match place.kind {
        PlaceKind::Label => return text,
        PlaceKind::Ruin => ("ruin", 0.0),
        PlaceKind::Settlement(tier) => (tier.name(), tier.rank() as f32),
    };
    let [x, y, radius] = [place.x as f32 + 0.5, place.y as f32 + 0.5, (0.3 + 0.15 * rank) * unit].map(short);
    format!("<circle class=\"{class}\" cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"><title>{name}</title></circle>\n{text}")
}

fn points(points: impl Iterator<Item = (f32, f32)>, between: &str) -> String {
    points.map(|(x, y)| format!("{},{}", short(x), short(y))).collect::<Vec<_>>().join(between)
}

/// To a hundredth of a cell.
fn short(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}
