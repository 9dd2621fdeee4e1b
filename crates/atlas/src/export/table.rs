//! The gazetteer as CSV, with a row for each settlement and each ruin.

use crate::gazetteer::{Gazetteer, Sentence, Subject};

const COLUMNS: [&str; 13] =
    ["id", "name", "kind", "hex", "x", "y", "people", "good", "founded", "fell", "cause", "neighbours", "story"];
/// Without it, Excel does not read the file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(super) fn rows(gazetteer: &Gazetteer) -> Vec<u8> {
    const IN_MEMORY: &str = "memory takes any write";
    let mut table = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    table.write_record(COLUMNS).expect(IN_MEMORY);
    for entry in gazetteer.entries() {
        let (Subject::Settlement(id) | Subject::Ruin(id), Some(at)) = (entry.subject, entry.at) else { continue };
        let year = |year: Option<u32>| year.map(|year| year.to_string()).unwrap_or_default();
        let row: [String; COLUMNS.len()] = [
            id.0.to_string(),
            entry.name.clone(),
            entry.kind.into(),
            entry.hex.clone(),
            at.x.to_string(),
            at.y.to_string(),
            entry.people.clone().unwrap_or_default(),
            entry.good.map_or("", |good| good.name()).into(),
            year(entry.founded),
            year(entry.fell),
            entry.cause.clone().unwrap_or_default(),
            entry.neighbours.clone(),
            Sentence::joined(&entry.story),
        ];
        table.write_record(row.map(no_formula)).expect(IN_MEMORY);
    }
    table.into_inner().expect(IN_MEMORY)
}

/// A spreadsheet runs a field that starts like a formula, in quotes or not, unless an apostrophe comes first.
fn no_formula(text: String) -> String {
    if text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) { format!("'{text}") } else { text }
}
