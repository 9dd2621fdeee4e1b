//! The whole map as JSON, for a program. docs/map-files.md lists its fields.

use serde_json::{Map, Value, json};
use terra_world::{Biome, Cell, LandmarkKind, Link};

use super::contour;
use crate::chart::Chart;
use crate::field::extent;
use crate::gazetteer::{Entry, Gazetteer, Sentence, Subject};
use crate::task::Progress;

const SEA: char = '~';
const LAKE: char = 'l';

fn pairs(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| json!([cell.x, cell.y])).collect()
}

/// A road or a ferry, as every JSON file has it.
pub fn link_json(link: &Link) -> Value {
    json!({ "from": link.from, "to": link.to, "kind": link.kind, "open": link.is_open(), "cells": pairs(&link.cells) })
}

fn told(story: &[Sentence]) -> Value {
    story.iter().map(|sentence| json!({ "year": sentence.year, "text": sentence.text })).collect()
}

pub(super) async fn whole_map(chart: &Chart, gazetteer: &Gazetteer, progress: Progress) -> String {
    let (world, (width, height)) = (&chart.world, extent(&chart.land));
    let biomes = Biome::ALL.iter().map(|biome| (biome.letter(), biome.name()));
    let legend = [(SEA, "sea"), (LAKE, "lake")]
        .into_iter()
        .chain(biomes)
        .map(|(letter, name)| (letter.to_string(), name.into()));
    let water = |kind, cells: &[Cell]| json!({ "name": chart.name_of_water(kind, cells), "cells": pairs(cells) });
    let river = |river: &crate::River| {
        let cells = river.cells().iter().map(|&(x, y)| Cell::new(x, y)).filter(|&cell| world.bounds().contains(cell));
        water(LandmarkKind::River, &Vec::from_iter(cells))
    };
    let landmark = |landmark: &terra_world::Landmark| json!({ "name": landmark.name, "kind": landmark.kind.name(), "cells": pairs(&landmark.spine) });
    let places = |subjects: &mut dyn Iterator<Item = Subject>| -> Value {
        subjects.filter_map(|subject| gazetteer.entry(subject)).map(place).collect()
    };
    let map = json!({
        "title": gazetteer.title,
        "seed": chart.seed,
        "year": world.past().map(|past| past.year()),
        "width": width,
        "height": height,
        "biome": biome_rows(chart, progress.part(0.0, 0.7)).await,
        "legend": Map::from_iter(legend),
        "rivers": Value::from_iter(chart.relief.rivers().iter().map(river)),
        "lakes": Value::from_iter(chart.relief.lakes().iter().map(|lake| water(LandmarkKind::Lake, &lake.cells))),
        "landmarks": Value::from_iter(chart.landmarks.iter().map(landmark)),
        "labels": Value::from_iter(world.labels().iter().map(|label| json!({ "text": label.text, "x": label.at.x, "y": label.at.y }))),
        "settlements": places(&mut world.settlements().iter().map(|town| Subject::Settlement(town.id))),
        "ruins": places(&mut world.ruins().iter().map(|ruin| Subject::Ruin(ruin.id))),
        "links": Value::from_iter(world.links().iter().map(link_json)),
        "peoples": peoples(chart, gazetteer, progress.part(0.7, 1.0)).await,
        "chronicle": told(&gazetteer.chronicle),
    });
    format!("{map}\n")
}

async fn biome_rows(chart: &Chart, progress: Progress) -> Vec<String> {
    let (width, height) = extent(&chart.land);
    let letter = |x, y| match chart.relief.biome(x, y) {
        None => SEA,
        Some(_) if chart.relief.is_lake(x, y) => LAKE,
        Some(biome) => biome.letter(),
    };
    let mut rows = Vec::new();
    for y in 0..height {
        rows.push((0..width).map(|x| letter(x, y)).collect());
        progress.at(y, height).await;
    }
    rows
}

fn place(entry: &Entry) -> Value {
    let at = entry.at.unwrap_or_default();
    let mut fields = json!({
        "name": entry.name, "x": at.x, "y": at.y, "hex": entry.hex, "people": entry.people,
        "good": entry.good, "founded": entry.founded, "story": told(&entry.story),
    });
    match entry.subject {
        Subject::Settlement(id) => (fields["id"], fields["tier"]) = (id.0.into(), entry.kind.into()),
        Subject::Ruin(id) => {
            (fields["id"], fields["cause"], fields["fell"]) = (id.0.into(), json!(entry.cause), json!(entry.fell))
        }
        _ => {}
    }
    fields
}

async fn peoples(chart: &Chart, gazetteer: &Gazetteer, progress: Progress) -> Vec<Value> {
    let mut peoples = Vec::new();
    for (index, nation) in chart.world.nations().iter().enumerate() {
        let mut border = Vec::new();
        if let Some(realm) = chart.realms.iter().find(|realm| realm.people.id == nation.id) {
            border = contour::realm(chart, realm, progress.nth(index, chart.world.nations().len())).await;
        }
        let short = |&(x, y): &(f32, f32)| [x, y].map(|along| (f64::from(along) * 100.0).round() / 100.0);
        let rings = |rings: &Vec<contour::Ring>| {
            Vec::from_iter(rings.iter().map(|ring| Vec::from_iter(ring.iter().map(short))))
        };
        let entry = gazetteer.entry(Subject::People(nation.id));
        let chief = entry.and_then(|entry| chart.world.settlement_at(entry.at?)).map(|town| town.id);
        peoples.push(json!({
            "name": nation.name, "custom": nation.custom, "chief": chief, "formed": entry.and_then(|entry| entry.founded),
            "story": entry.map(|entry| told(&entry.story)), "border": Vec::from_iter(border.iter().map(rings)),
        }));
    }
    peoples
}
