//! Every way of writing a pattern, mostly on one glider.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use terra_life::{Grid, format, parse_rule};

use crate::{cells, read, refusal, rule};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const GLIDERS: &[&str] = &[
    "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    "X=3,Y=3,Rule=b3 / s23\nbob$\n2bo$\n3o",
    "x = 0, y = 0\n.A$2.A$3A!",
    "x = 99999999999999999999999, y = -1,\nbo$2bo$3o!",
    "x = 3, y = 3 bo$2bo$3o! x = 1, y = 1 o!",
    "x = 3, y = 3, rule = Life # a glider\nbo$2b\no$3\no!",
    "x = 3, y = 3, rule = LifeHistory\nBA$2DC$ACE!",
    "x = 3, y = 3\nbk$2bz$\nxyq!",
    "bo$2bo$3o",
    "#C no header\nbo$\n2bo$\n3o! and a note",
    "Have a look:\nCode: Select all\n\n#N Glider\nx = 3, y = 3\nbo$2bo$3o!\nNice?",
    "So: [CODE=text]bo$2bo$3o[/CODE] and more",
    "[code]\n.O\n..O\nOOO\n[/code]",
    "a glider\n```rle\nx = 3, y = 3\nbo$2bo$3o\n```\nthanks",
    "#C quoted with [code] tags\nx = 3, y = 3\nbo$2bo$3o!",
    "!Name: Glider\n!\n.O\n..O\nOOO\n\n",
    "\n\n.*.\n..*\n***",
    ".o\n..o\nooo",
    " O\n  O\nOOO",
    "#Life 1.05\n#N\n#P\n.*\n\n..*\n#P 0 2\n***",
    "#P 0 0\n.*\n..*\n***",
    "#Life 1.06\n2 2\n+1\t0\n2 1\n0 2\n1 2",
    "[M2]\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2",
    "[M2]\n#R LifeHistory\n1 0 0 2 3\n1 0 0 1 5\n1 1 0 1 4\n2 0 0 1 0\n3 0 0 4 0\n2 2 3 0 0\n3 6 0 0 0\n4 0 5 0 7",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$2.\n#L B$3\n#L C",
    "xq4_456",
];

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The same text as editors, browsers and archivers leave it.
fn as_people_save_it(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect();
    let indented: String = text.lines().map(|line| format!("\t{line}  \n")).collect();
    let texts = [
        text.into(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace(' ', "\u{a0}"),
        format!("\u{feff}{text}\n\x1a"),
        indented,
    ];
    let latin1 = text.bytes().map(|byte| if byte == b' ' { 0xa0 } else { byte }).collect();
    let binary = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1, gzip(text.as_bytes())];
    texts.map(String::into_bytes).into_iter().chain(binary).collect()
}

#[test]
fn every_format_reads_however_it_was_saved() {
    for bytes in GLIDERS.iter().flat_map(|text| as_people_save_it(text)) {
        let pattern = read(&bytes);
        let shown = String::from_utf8_lossy(&bytes);
        assert_eq!((cells(&pattern), rule(&pattern)), (GLIDER.to_vec(), "B3/S23".into()), "{shown}");
    }
}

#[test]
fn runs_cross_word_boundaries_and_rows() {
    let expected: Vec<_> = (62..65).chain(165..365).map(|x| (x, 0)).chain([(63, 13), (127, 13)]).collect();
    assert_eq!(cells(&read("62b3o100b200o13$63bo63bo!")), expected);
    assert_eq!(read("4000000000o!").universe.population(), 4_000_000_000u32.into());
}

#[test]
fn rules_and_corners_come_from_the_right_line() {
    let cases = [
        ("#r 23/36\nx = 1, y = 1, rule = B2\no!", "B2/S", (0, 0)),
        ("#r 345/2/4\n#P -5 7\nx = 1, y = 1, rule = Anti Copy\no!", "B02468/S02468", (-5, 7)),
        ("#C first\n#CXRLE Gen=3 Pos=-5000000000,2\nx = 1, y = 1, rule = /2\no!", "B2/S", (-5_000_000_000, 2)),
        ("x = 5, y = 3, rule = LifeHistory:T30\nA!", "B3/S23:T30,30", (-2, -1)),
        ("x = 0, y = 0, rule = B3/S23:P31,20\no!", "B3/S23:P31,20", (-15, -10)),
        ("x = 32, y = 1, rule = B3/S23:C31,20\no!", "B3/S23:C31,20", (-15, -10)),
        ("x = 500, y = 4, rule = B3/S23:T0,20\no!", "B3/S23:T0,20", (-250, -2)),
        ("#MCell\n#BOARD 10x7\n#WRAP 0\n#RULE 23/36\n#L A", "B36/S23:P10,7", (0, 0)),
        ("[M2]\n#R 23/36\n*$\n4 0 0 0 1", "B36/S23", (0, 1)),
    ];
    for (text, expected_rule, cell) in cases {
        assert_eq!((rule(&read(text)), cells(&read(text))), (expected_rule.into(), vec![cell]), "{text}");
    }
}

#[test]
fn a_forced_rule_replaces_even_one_that_cannot_be_run() {
    let (life, torus) = parse_rule("Life:T4,4").unwrap();
    let pattern = format::read_under(b"x = 6, y = 1, rule = B2-a/S12\n6o!", life, torus).unwrap();
    assert_eq!(cells(&pattern), [(-2, -2), (-1, -2), (0, -2), (1, -2)]);
    assert!(pattern.clipped);
}

#[test]
fn what_cannot_be_read_is_refused_with_its_line_and_cause() {
    let cases = [
        ("x = 1, y = 1\no$\n2B!", "line 3: a cell is in state 2"),
        ("x = 1, y = 1\npA!", "line 2: a cell is in state 25"),
        ("x = 1, y = 1, rule = LifeHistory\nAF!", "line 2: state 6 (F)"),
        ("x = 1, y = 1, rule = WireWorld\nA!", "line 1: cannot run the rule \"WireWorld\""),
        ("x = 1, y = 1\n99999999999999999999999999bo!", "line 2: a count reaches past"),
        ("x = 3, y = 1\no?o!", "line 2: `?o!` is not RLE"),
        ("x = 3, y = 3\nbo$2", "it ends in the middle of a run"),
        ("x = 3, y = 3\n", "line 1: no cells follow"),
        ("#CXRLE Gen=-4\no!", "line 1: `-4` is not a generation"),
        ("Dear Bob,\nno news!", "line 1: `Dear Bob,` is not the start of a Life pattern"),
        ("1,2\n3,4", "line 1: `1,2` is not the start"),
        ("#N Glider #C x = 3, y = 3 bo$2bo$3o!", "it holds comments but no cells"),
        ("!Name: x\n.O.\n.X.", "line 3: `X.` in column 2 is not a cell"),
        ("#Life 1.06\n1 2\n3", "line 3: `3` is not a position"),
        ("#Life 1.05\n#R 23/39\n*", "line 2: cannot run the rule \"23/39\""),
        ("[M2]\n1 0 2 0 0", "line 2: node 1: a cell is in state 2"),
        ("[M2]\n*$\n4 1 0", "line 3: node 2: `4 1 0` is not a level and four children"),
        ("[M2]\n.........*$", "line 2: node 1: `.........*$` is not a leaf"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3: node 2: "),
        ("#MCell\n#GAME Generations\n#RULE 345/2/4\n#L A", "line 3: cannot run the rule \"345/2/4\""),
        (
            "#MCell\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L A",
            "line 3: cannot run the rule `R1/T3/C3/NM` of MCell's game",
        ),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "line 1: the apgcode `yl144_1_16_"),
        ("ov_p30", "line 1: the apgcode `ov_p30` names a class"),
        ("zz_LINEAR", "line 1: the apgcode `zz_LINEAR` names a class"),
        ("xs4_33y", "line 1: the apgcode `xs4_33y` has a `y`"),
    ];
    for (text, start) in cases {
        assert!(refusal(text).starts_with(start), "{text}: {}", refusal(text));
    }
    let packed = gzip(GLIDERS[0].as_bytes());
    for length in 2..packed.len() {
        assert!(refusal(&packed[..length]).contains("gzip data is cut short"));
    }
}

#[test]
fn a_macrocell_is_counted_and_never_expanded() {
    let doublings: String = (1..98).map(|node| format!("{} {node} {node} {node} {node}\n", node + 3)).collect();
    let pattern = read(format!("[M2]\n#G 7\n*$\n{doublings}"));
    assert_eq!(pattern.universe.population(), terra_life::BigUint::from(4u8).pow(97));
    assert_eq!(*pattern.universe.generation(), 7u8.into());
}

#[test]
fn a_grid_keeps_its_dead_margins() {
    let grid = Grid::from_fn(70, 5, |x, y| y == 2 && x % 64 == 1);
    assert!(format::read_grid(format::write_grid(&grid).as_bytes(), 70).unwrap() == grid);
    assert!(format::read_grid(b"!ragged\n\n.O\n....\n\n", 9).unwrap() == Grid::from_fn(4, 3, |x, y| (x, y) == (1, 1)));
    assert!(format::read_grid(format::write_grid(&grid).as_bytes(), 69).unwrap_err().to_string().contains("70×5"));
    assert!(format::looks_like_grid(b"....\n....") && !format::looks_like_grid(b"3o!"));
    assert!(!format::looks_like_pattern(b"\x89PNG\r\n\x1a\n\0\0") && !format::looks_like_pattern(b"{\"tick\":0}"));
}
