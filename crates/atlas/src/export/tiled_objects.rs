//! The objects of a Tiled map: places, roads, borders and landmarks. Lengths here are in pixels.

use serde_json::{Value, json};

use super::{contour, xml};
use crate::chart::{Chart, PlaceKind};
use crate::paint::course_of;
use crate::task::Progress;

/// How far a border's polygon may lie from the border, in cells.
const TOLERANCE: f32 = 0.25;

/// A name, a type and a value.
pub(super) type Property = (&'static str, &'static str, Value);

pub(super) struct Object {
    pub id: usize,
    name: String,
    kind: &'static str,
    at: (i32, i32),
    /// `polyline` or `polygon`, and its corners from `at`. A point has none.
    shape: Option<(&'static str, Vec<(f32, f32)>)>,
    properties: Vec<Property>,
}

pub(super) type Layer = (&'static str, Vec<Object>);

/// The settlements' layer is always there, for a game to look up; the others only when they hold something.
pub(super) async fn layers(chart: &Chart, tile: u32, progress: Progress) -> Vec<Layer> {
    let point = |name: &str, kind, (x, y): (i32, i32)| {
        let properties = vec![("cell_x", "int", x.into()), ("cell_y", "int", y.into())];
        Object { id: 0, name: name.into(), kind, at: (x * tile as i32, y * tile as i32), shape: None, properties }
    };
    // The middle of a cell is the corner of a tile.
    let in_pixels = |(x, y): (f32, f32)| <(f32, f32)>::from([x, y].map(|along| ((along - 0.5) * tile as f32).round()));
    let line = |name: &str, kind, shape, corners: Vec<(f32, f32)>, properties| Object {
        id: 0,
        name: name.into(),
        kind,
        at: (0, 0),
        shape: Some((shape, corners.into_iter().map(in_pixels).collect())),
        properties,
    };
    let places = |kind| {
        let places = chart.places.iter().filter(|place| place.kind.name() == kind);
        Vec::from_iter(places.map(|place| {
            let mut object = point(&place.name, kind, (place.x, place.y));
            if let PlaceKind::Settlement(tier) = place.kind {
                object.properties.extend([("rank", "int", tier.rank().into()), ("tier", "string", tier.name().into())]);
            }
            object
        }))
    };
    let roads = chart.world.links().iter().map(|link| {
        let name = |end| chart.world.settlement(end).map_or("", |town| &town.name);
        let ends = vec![("from", "string", name(link.from).into()), ("to", "string", name(link.to).into())];
        line("", link.kind.name(), "polyline", course_of(link), ends)
    });
    let mut borders = Vec::new();
    for (index, realm) in chart.realms.iter().enumerate() {
        for rings in contour::realm(chart, realm, progress.nth(index, chart.realms.len())).await {
            borders.push(line(
                &realm.people.name,
                "border",
                "polygon",
                contour::simplified(&rings[0], TOLERANCE),
                Vec::new(),
            ));
        }
    }
    let landmarks =
        chart.landmarks.iter().map(|one| point(&one.name, one.kind.name(), (one.middle().x, one.middle().y)));
    let mut layers = vec![
        ("Settlements", places("settlement")),
        ("Ruins", places("ruin")),
        ("Labels", places("label")),
        ("Roads", roads.collect()),
        ("Borders", borders),
        ("Landmarks", landmarks.collect()),
    ];
    layers.retain(|(name, objects)| *name == "Settlements" || !objects.is_empty());
    (1..).zip(layers.iter_mut().flat_map(|(_, objects)| objects)).for_each(|(id, object)| object.id = id);
    layers
}

pub(super) fn tmx_properties(properties: &[Property]) -> String {
    let property = |(name, kind, value): &Property| {
        let value = value.as_str().map_or_else(|| value.to_string(), |text| xml(text).into());
        format!("    <property name=\"{name}\" type=\"{kind}\" value=\"{value}\"/>\n")
    };
    if properties.is_empty() {
        String::new()
    } else {
        format!("   <properties>\n{}   </properties>\n", String::from_iter(properties.iter().map(property)))
    }
}

pub(super) fn tmj_properties(properties: &[Property]) -> Value {
    properties.iter().map(|(name, kind, value)| json!({ "name": name, "type": kind, "value": value })).collect()
}

impl Object {
    /// The part of a tile that cannot be walked on.
    pub fn collision(corners: Vec<(f32, f32)>) -> Self {
        Self {
            id: 1,
            name: String::new(),
            kind: "",
            at: (0, 0),
            shape: Some(("polygon", corners)),
            properties: Vec::new(),
        }
    }

    pub fn tmx(&self) -> String {
        let Self { id, name, kind, at: (x, y), shape, properties } = self;
        let shape = shape.as_ref().map_or("<point/>".into(), |(shape, corners)| {
            format!(
                "<{shape} points=\"{}\"/>",
                Vec::from_iter(corners.iter().map(|(x, y)| format!("{x},{y}"))).join(" ")
            )
        });
        let (name, properties) = (xml(name), tmx_properties(properties));
        format!(
            "  <object id=\"{id}\" name=\"{name}\" type=\"{kind}\" x=\"{x}\" y=\"{y}\">\n{properties}   {shape}\n  </object>\n"
        )
    }

    pub fn tmj(&self) -> Value {
        let mut object = json!({
            "id": self.id, "name": self.name, "type": self.kind, "visible": true, "x": self.at.0, "y": self.at.1,
            "width": 0, "height": 0, "rotation": 0, "properties": tmj_properties(&self.properties),
        });
        match &self.shape {
            Some((shape, corners)) => object[shape] = corners.iter().map(|(x, y)| json!({ "x": x, "y": y })).collect(),
            None => object["point"] = true.into(),
        }
        object
    }
}
