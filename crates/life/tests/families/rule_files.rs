//! `.rule` files: what they say, where they are found, and what damage does to them and to the other new readers.

use std::cell::RefCell;
use std::io::Write;

use terra_life::format::{self, Format, Warning};
use terra_life::{Automaton, RuleFiles, parse_automaton};

use crate::files::{read, written};
use crate::random::{Dice, Family};

/// Whatever is to a cell's west moves into it.
const DRIFT: &str = "@RULE Drift\nAnything may stand here.\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n\
                     var a={0,1,2}\nvar b={a}\nvar c={a}\nvar d={a}\nvar e={a}\na,b,c,d,e,e # east\n\
                     @COLORS\n0 0 0 90 90 90 a ramp\n0 1 2 3\n@NAMES\n2 slow one\n";
const DRIFTING: &str = "x = 2, y = 1, rule = Drift\nAB!\n";

/// One file, and the names that were asked for.
#[derive(Default)]
struct Shelf(RefCell<Vec<String>>);

impl RuleFiles for Shelf {
    fn find(&self, name: &str) -> Result<Option<(Vec<u8>, String)>, String> {
        self.0.borrow_mut().push(name.into());
        Ok(["Drift", "Seeds"].contains(&name).then(|| (DRIFT.into(), "the file".into())))
    }

    fn places(&self) -> Vec<String> {
        vec!["the shelf".into()]
    }
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for (name, text) in files {
        let (mut entry, config) =
            archive.new_file(*name).compression_method(rawzip::CompressionMethod::DEFLATE).start().unwrap();
        let mut writer = config.wrap(flate2::write::DeflateEncoder::new(&mut entry, flate2::Compression::default()));
        writer.write_all(text.as_bytes()).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

#[test]
fn a_rule_has_its_colours_and_names_however_it_was_saved() {
    for text in [DRIFT.into(), format!("\u{feff}{}", DRIFT.replace('\n', " \r\n"))] {
        let rule = Automaton::from_rule_file(text.as_bytes()).unwrap();
        assert_eq!(rule.colours(), [[1, 2, 3], [0, 0, 0], [90, 90, 90]]);
        assert_eq!(
            (rule.to_string(), rule.state_name(1), rule.state_name(2)),
            ("Drift".into(), None, Some("slow one"))
        );
    }
}

#[test]
fn a_rule_is_found_after_the_pattern_in_its_archive_or_by_the_caller() {
    let post = format!("Look:\n[code]{DRIFTING}[/code]\nIts rule:\n[code]{DRIFT}[/code]\nEnjoy!");
    let archive = zipped(&[("__MACOSX/._a.rle", "junk"), ("demo/a.rle", DRIFTING), ("Drift.rule", DRIFT)]);
    let found = format::read_any(DRIFTING.as_bytes(), &Shelf::default()).unwrap();
    for (mut pattern, is_enclosed) in
        [(read(format!("{DRIFTING}{DRIFT}")), true), (read(post), true), (read(archive), true), (found, false)]
    {
        pattern.universe.advance(1000_u32).unwrap();
        assert_eq!(pattern.universe.states().iter().collect::<Vec<_>>(), [(1000, 0, 1), (1001, 0, 2)]);
        assert_eq!(pattern.warnings, []);
        assert_eq!(format::read_any(&written(&pattern, Format::Rle), &()).is_ok(), is_enclosed);
    }
    assert_eq!(read(zipped(&[("a.rle", "3o!"), ("b.rle", "o!")])).warnings, [Warning::FirstInArchive(2)]);
}

#[test]
fn a_file_comes_before_a_well_known_name() {
    assert_eq!(parse_automaton("Seeds", &Shelf::default()).unwrap().0.states(), 3);
}

#[test]
fn a_missing_rule_says_where_it_was_sought_and_a_name_is_never_a_path() {
    let shelf = Shelf::default();
    let message = format::read_any(b"x = 1, y = 1, rule = Lost\no!", &shelf).err().unwrap().to_string();
    assert!(["Lost.rule", "after the pattern", "the shelf"].iter().all(|words| message.contains(words)), "{message}");
    for name in ["../Drift", "/Drift", "a\\Drift", "..", "rules/Drift"] {
        assert!(parse_automaton(name, &shelf).is_err());
    }
    assert_eq!(*shelf.0.borrow(), ["Lost"]);
}

#[test]
fn a_bad_rule_gets_its_line_and_the_cause() {
    let tree = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n";
    assert!(Automaton::from_rule_file(tree.as_bytes()).is_ok());
    let cases = [
        (DRIFT, "@RULE Drift", "Drift", "line 1: a rule file starts with @RULE"),
        (DRIFT, "@TABLE", "@TABLES", "line 1: the rule has neither"),
        (DRIFT, "n_states:3", "n_states:300", "line 4: n_states must be"),
        (DRIFT, "vonNeumann", "Margolus", "line 5: `Margolus` is not"),
        (DRIFT, "none", "rotate8", "line 6: `rotate8` is not a symmetry"),
        (DRIFT, "{0,1,2}", "{0,1,3}", "line 7: `3` is neither a state"),
        (DRIFT, "a,b,c,d,e,e", "a,b,c,d,e", "line 12: `a,b,c,d,e` is not a transition"),
        (DRIFT, "a,b,c,d,e,e", "a,b,c,d,1,e", "line 12: the result `e`"),
        (DRIFT, "a,b,c,d,e,e", "000001", "line 3: empty space"),
        (tree, "3 1 1", "3 1 0", "line 8: node 0 is not"),
        (tree, "1 0 1", "1 0 2", "line 6: there is no state 2"),
        (tree, "5 3 3\n", "", "line 9: the tree must have 5 nodes"),
    ];
    for (text, good, bad, expected) in cases {
        let message = Automaton::from_rule_file(text.replace(good, bad).as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn what_is_past_a_limit_is_refused_before_it_is_allocated() {
    let all = (0..=255).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let variables: String = "abcd".chars().map(|name| format!("var {name}={{{all}}}\n")).collect();
    let table = format!(
        "@RULE V\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n{variables}1,a,a,b,b,c,c,d,d,2"
    );
    let mut archive = zipped(&[("a.rle", "3o!")]);
    let directory = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[directory + 24..][..4].copy_from_slice(&(3_u32 << 30).to_le_bytes());
    let memory = allocation_counter::measure(|| {
        assert!(Automaton::from_rule_file(table.as_bytes()).unwrap_err().to_string().contains("line 10: written out"));
        assert!(format::read_any(&archive, &()).err().unwrap().to_string().contains("limit of 1024 MB"));
    });
    assert!(memory.bytes_max < 200_000, "{memory:?}");
}

const SPLINTERS: [&str; 20] = [
    "\n",
    ",",
    "/",
    "-",
    "..",
    "=",
    "{",
    "#",
    "é",
    "0",
    "9",
    "255",
    "4294967295",
    "H",
    "History",
    "pA",
    "@TREE\n",
    "@RULE ",
    "k@!",
    ":T1",
];

/// Reads mutants of the samples, runs those that can be read, and expects some of both kinds.
fn survives_mutants_of(samples: &[Vec<u8>]) {
    const MUTANTS: usize = 600;
    let (mut dice, mut refused) = (Dice::new(7), 0);
    for sample in samples.iter().cycle().take(MUTANTS) {
        let mut mutant = sample.clone();
        for _ in 0..=dice.below(2) {
            let at = dice.below(mutant.len() + 1);
            let end = mutant.len().min(at + dice.below(6));
            let splinter = match dice.below(4) {
                0 => Vec::new(),
                1 => vec![dice.below(256) as u8; end - at],
                _ => [dice.pick(&SPLINTERS).as_bytes(), &mutant[at..end]].concat(),
            };
            mutant.splice(at..end, splinter);
        }
        let mut result = None;
        let memory = allocation_counter::measure(|| result = format::read_any(&mutant, &()).ok());
        assert!(memory.bytes_max <= (256 << 10) + 4096 * mutant.len() as u64, "{}", String::from_utf8_lossy(&mutant));
        match result {
            Some(mut pattern) if pattern.universe.population() < 1000_u32.into() => {
                pattern.universe.set_options(terra_life::Options::default().memory(10 << 20));
                // It may stop at that cap, but it may not panic.
                let _ = pattern.universe.advance(2_u8);
            }
            Some(_) => {}
            None => refused += 1,
        }
    }
    assert!((1..MUTANTS).contains(&refused), "the mutants should be of both kinds");
}

#[test]
fn mutants_of_spellings() {
    let families = [Family::Hensel, Family::Map, Family::Wolfram, Family::Generations, Family::History, Family::Range];
    let mut rules: Vec<_> = (0..).zip(families).map(|(seed, family)| Dice::new(seed).sample(family).text).collect();
    rules.extend(["R2,C3,S2,4-5,B3,N@891891", "2,3,4,3,5", "g4b2s345"].map(String::from));
    survives_mutants_of(&rules.iter().map(|rule| format!("#r {rule}\n3o!").into_bytes()).collect::<Vec<_>>());
}

#[test]
fn mutants_of_tables_and_trees() {
    let tree = Dice::new(1).sample(Family::Tree).text;
    survives_mutants_of(&[
        format!("{DRIFTING}{DRIFT}").into(),
        format!("x = 1, y = 1, rule = Tree1\n3o!\n{tree}").into(),
    ]);
}

#[test]
fn mutants_of_archives() {
    survives_mutants_of(&[zipped(&[("a.rle", DRIFTING), ("Drift.rule", DRIFT)])]);
}

#[test]
fn mutants_of_many_states_and_dblife() {
    let pattern = read("x = 9, y = 2, rule = 23/3/256\nA.X2pAyO$3B70C!");
    let mcell = "#MCell 4.20\n#GAME Generations\n#RULE 23/3/30\n#BOARD 20x20\n#L B.aA$3C";
    let dblife = "! two rows\n4k2h@!\n3O2.O\n.O\n";
    survives_mutants_of(&[
        written(&pattern, Format::Rle),
        written(&pattern, Format::Macrocell),
        mcell.into(),
        dblife.into(),
    ]);
}
