//! SVG, in cells, with a group for each kind of thing so that a drawing program can restyle it.

use terra_world::LinkKind;

use super::contour::{self, Ring};
use super::xml;
use crate::chart::{Chart, Place, PlaceKind};
use crate::field::SIDES;
use crate::paint::{self, Caption, CurvedCaption, Painting, course_of};
use crate::palette::{self, Colour, FOREST, GRASS, RIVER, ROCK, SAND, SCRUB, SNOW, UPLAND, lit};
use crate::picture::Rgb;
use crate::relief::{CLIMATIC, DRY_LINE, HILL_LINE, ROCK_LINE, Relief, RiverPoint, SNOW_LINE};
use crate::task::Progress;

const INK: &str = "#2a2620";
const PAPER: &str = "#fbf6e6";
/// How far each band of shallows reaches from the coast, in units of feature size.
const SHALLOWS: [f32; 3] = [4.0, 2.2, 0.9];
const BEACH: f32 = 0.5;
/// For letters of size 1.
const MIDDLE_TO_BASELINE: f32 = 0.35;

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

pub(super) async fn drawing(chart: &Chart, look: &Painting, progress: Progress) -> String {
    let (width, height, unit) = (chart.land.width(), chart.land.height(), chart.relief.unit());
    let scale = Painting::default().scale_for((width, height)).unwrap_or(1);
    let title =
        look.title.trim().replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
    let title = xml(&title);
    let mut svg = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{}" height="{}" viewBox="0 0 {width} {height}" fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round">
{}<rect id="sea" width="{width}" height="{height}" fill="{}"/>
"#,
        width * scale,
        height * scale,
        if title.is_empty() { String::new() } else { format!("<title>{title}</title>\n") },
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
    svg += &climates_and_lakes(chart, progress.part(0.7, 0.9)).await;
    let river = |course: &[RiverPoint]| {
        let line = points(course.iter().map(|point| (point.x, point.y)), " ");
        format!("<polyline stroke-width=\"{}\" points=\"{line}\"/>\n", short(1.3 * course[course.len() * 2 / 3].width))
    };
    let rivers = chart.relief.rivers().iter().map(|one| river(one.course()));
    svg += &group("rivers", &format!("fill=\"none\" stroke=\"{}\"", hex(RIVER)), rivers);
    svg += &borders_and_links(chart, progress.part(0.9, 0.95)).await;
    let lettering = format!(
        r#"fill="{INK}" stroke="{PAPER}" stroke-width="{}" paint-order="stroke" font-family="serif" text-anchor="middle""#,
        short(0.4 * unit)
    );
    let (captions, curved) = paint::captions(chart, progress.part(0.95, 1.0)).await;
    if !curved.is_empty() {
        svg += &group(
            "regions",
            &format!("{lettering} stroke-opacity=\"0.5\""),
            curved.iter().enumerate().map(curved_text),
        );
    }
    let captioned: Vec<_> = chart.places.iter().zip(captions).collect();
    for places in captioned.chunk_by(|(one, _), (other, _)| one.kind.name() == other.kind.name()) {
        let markers = places.iter().map(|(place, caption)| marker(place, caption, unit));
        svg += &group(&format!("{}s", places[0].0.kind.name()), &lettering, markers);
    }
    if !title.is_empty() {
        // A letter is at most about as wide as it is tall.
        let size = (5.0 * unit).min(0.9 * width as f32 / look.title.chars().count() as f32);
        let [x, y, size] = [width as f32 / 2.0, 1.5 * size, size].map(short);
        svg += &group(
            "title",
            &lettering,
            [format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" xml:space=\"preserve\">{title}</text>\n")],
        );
    }
    svg + "</svg>\n"
}

/// A group for each of these that the map has.
async fn borders_and_links(chart: &Chart, progress: Progress) -> String {
    let (unit, mut borders) = (chart.relief.unit(), Vec::new());
    for (index, realm) in chart.realms.iter().enumerate() {
        let parts = contour::realm(chart, realm, progress.nth(index, chart.realms.len())).await;
        let rings: String = parts.iter().flatten().map(|ring| polygon(std::slice::from_ref(ring))).collect();
        let (colour, name) = (hex(palette::banner_ink(realm.people.banner).0), xml(&realm.people.name));
        borders.push(format!("<g class=\"people\" stroke=\"{colour}\"><title>{name}</title>\n{rings}</g>\n"));
    }
    let links = |kind| {
        let links = chart.world.links().iter().filter(|link| link.kind == kind);
        Vec::from_iter(
            links.map(|link| format!("<polyline points=\"{}\"/>\n", points(course_of(link).into_iter(), " "))),
        )
    };
    let [thick, thin, gap] = [0.35, 0.18, 0.6].map(|share| short(share * unit));
    let groups = [
        ("borders", format!("stroke-width=\"{thick}\""), borders),
        ("roads", format!("stroke=\"#6b4426\" stroke-width=\"{thin}\""), links(LinkKind::Road)),
        (
            "ferries",
            format!("stroke=\"{PAPER}\" stroke-width=\"{thin}\" stroke-dasharray=\"{thin} {gap}\""),
            links(LinkKind::Ferry),
        ),
    ];
    let present = groups.into_iter().filter(|(.., elements)| !elements.is_empty());
    present.map(|(id, style, elements)| group(id, &format!("fill=\"none\" {style}"), elements)).collect()
}

/// Text on a path of its own. The path runs on past both ends, since the reader's font may be wider.
fn curved_text((index, caption): (usize, &CurvedCaption)) -> String {
    let CurvedCaption { text, kind, line, size, spacing, italic, colour } = caption;
    let beyond =
        |end: (f32, f32), inner: (f32, f32)| (end.0 + 4.0 * (end.0 - inner.0), end.1 + 4.0 * (end.1 - inner.1));
    let (first, last) = (beyond(line[0], line[1]), beyond(line[line.len() - 1], line[line.len() - 2]));
    let path = points([first].into_iter().chain(line.iter().copied()).chain([last]), " L");
    let [drop, size, spacing] = [MIDDLE_TO_BASELINE * size, *size, *spacing].map(short);
    let (style, colour, text) = (if *italic { "italic" } else { "normal" }, hex(*colour), xml(text));
    format!(
        "<defs><path id=\"name-{index}\" d=\"M{path}\"/></defs>\n<text class=\"{kind}\" dy=\"{drop}\" fill=\"{colour}\" \
         font-size=\"{size}\" font-style=\"{style}\" letter-spacing=\"{spacing}\" xml:space=\"preserve\">\
         <textPath xlink:href=\"#name-{index}\" startOffset=\"50%\">{text}</textPath></text>\n"
    )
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
