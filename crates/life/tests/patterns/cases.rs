//! The awkward files in `cases/`, each against its line of `expected.tsv`.

use std::fs;
use std::path::Path;

use terra_life::format;

use crate::{read, refusal, rule};

pub fn file(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/patterns/cases").join(name)).unwrap()
}

/// The columns are file, outcome, rule, population, after_100, top_left and note.
pub fn table() -> Vec<[String; 7]> {
    let text = String::from_utf8(file("expected.tsv")).unwrap();
    let columns = |line: &str| line.split('\t').map(String::from).collect::<Vec<_>>().try_into().unwrap();
    text.lines().skip(1).map(columns).collect()
}

#[test]
fn every_good_file_has_its_rule_its_place_and_its_future() {
    let good: Vec<_> = table().into_iter().filter(|case| case[1] == "ok").collect();
    assert_eq!(good.len(), 36);
    for [name, _, expected_rule, population, after_100, top_left, _] in good {
        assert!(format::looks_like_pattern(&file(&name)), "{name}");
        let mut pattern = read(file(&name));
        assert_eq!(rule(&pattern), expected_rule, "{name}");
        assert_eq!(pattern.universe.population().to_string(), population, "{name}");
        let bounds = pattern.universe.bounds().unwrap();
        assert!(top_left == "-" || top_left == format!("{},{}", bounds.x, bounds.y), "{name}: {bounds:?}");
        pattern.universe.advance(100u32).unwrap();
        assert_eq!(pattern.universe.population().to_string(), after_100, "{name}");
    }
}

#[test]
fn every_bad_file_is_refused_with_its_cause() {
    let causes = [
        ("refuse-generations.rle", ["line 1", "345/2/4", "more than two states"]),
        ("refuse-hensel.rle", ["line 1", "B3/S2-i34q", "Hensel"]),
        ("refuse-digit-nine.rle", ["line 1", "B39/S23", "stop at 8"]),
        ("refuse-huge-count.rle", ["line 2", "1000000000000000000", "limit"]),
        ("refuse-empty.rle", ["empty", "RLE", "macrocell"]),
        ("refuse-forward-ref.mc", ["line 4", "node 2", "node 3"]),
    ];
    let bad: Vec<_> = table().into_iter().filter(|case| case[1] == "refuse").map(|[name, ..]| name).collect();
    assert_eq!(bad, causes.map(|(name, _)| name));
    for (name, words) in causes {
        let message = refusal(file(name));
        assert!(words.iter().all(|word| message.contains(word)), "{name}: {message}");
    }
}

#[test]
fn notes_and_generations_are_read() {
    let notes = |name: &str| read(file(name)).notes;
    assert_eq!((notes("crlf.rle").name, notes("crlf.rle").author), ("Soup".into(), "nobody".into()));
    assert_eq!(notes("latin1-comment.rle").author, "Renée Müller ©");
    assert_eq!(notes("ragged.cells").name, "Ragged");
    assert_eq!(notes("blocks-105.lif").comments, ["two blocks"]);
    assert_eq!(notes("mcell-plain.mcl").comments, ["a soup"]);
    assert_eq!(read(file("cxrle-pos-gen.rle")).universe.generation().to_string(), "5000000000");
}
