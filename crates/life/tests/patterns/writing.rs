//! What Terra writes: exact texts, round trips and pictures.

use std::io::Cursor;

use terra_life::format::{self, Format, Notes, Pattern};
use terra_life::{Cells, Rect, Rule, Topology, Universe, soup};

use crate::cases::{file, table};
use crate::{read, rule, written};

const TEXT_FORMATS: [Format; 3] = [Format::Rle, Format::Plaintext, Format::Macrocell];

fn life(cells: Cells) -> Pattern {
    Pattern::new(Universe::new(cells, Rule::CONWAY, Topology::UNBOUNDED), Notes::default())
}

#[test]
fn the_texts_are_the_usual_ones() {
    let pattern = read("#CXRLE Pos=-1,1 Gen=9\n#N Pair\n#O Me\n#C Hello\nx = 0, y = 0\n2o3$b12o!");
    let text = |format| String::from_utf8(written(&pattern, format)).unwrap();
    let notes = "#N Pair\n#O Me\n#C Hello\n";
    assert_eq!(text(Format::Rle), format!("#CXRLE Pos=-1,1 Gen=9\n{notes}x = 13, y = 4, rule = B3/S23\n2o3$b12o!\n"));
    let rows = "OO...........\n.............\n.............\n.OOOOOOOOOOOO\n";
    assert_eq!(text(Format::Plaintext), format!("!Name: Pair\n!Author: Me\n!Hello\n{rows}"));
    assert!(text(Format::Macrocell).starts_with(&format!("[M2] (terra)\n#R B3/S23\n#G 9\n{notes}.......*$\n")));
}

#[test]
fn every_case_survives_every_format_at_an_odd_generation() {
    for [name, ..] in table().into_iter().filter(|case| case[1] == "ok") {
        let mut pattern = read(file(&name));
        pattern.universe.advance(3u32).unwrap();
        for format in TEXT_FORMATS {
            let mut packed = Vec::new();
            format::write_gzipped(&pattern, format, &mut packed).unwrap();
            let again = read(packed);
            let (before, after) = (&pattern.universe, &again.universe);
            assert_eq!((rule(&again), &again.notes), (rule(&pattern), &pattern.notes), "{name} {format:?}");
            assert_eq!(after.background(), before.background(), "{name} {format:?}");
            if format == Format::Plaintext && !before.topology().is_bounded() {
                let corner = before.bounds().unwrap();
                assert_eq!(after.cells().translated(corner.x, corner.y), *before.cells(), "{name}");
            } else {
                assert_eq!(after.cells(), before.cells(), "{name} {format:?}");
                assert!(format == Format::Plaintext || after.generation() == before.generation(), "{name}");
            }
        }
    }
}

#[test]
fn soups_and_nothing_and_far_patterns_round_trip() {
    let soups = [0.0, 0.03, 0.5, 0.97].map(|density| soup(Rect::new(-77, 5, 300, 40), density, 1));
    let far = soups[2].translated(1i128 << 100, -(1i128 << 70));
    for cells in soups.into_iter().chain([far]) {
        let rle = written(&life(cells.clone()), Format::Rle);
        assert!(rle.split(|&byte| byte == b'\n').all(|line| line.len() <= 70));
        assert_eq!(*read(rle).universe.cells(), cells);
        assert_eq!(*read(written(&life(cells.clone()), Format::Macrocell)).universe.cells(), cells);
        assert_eq!(read(written(&life(cells.clone()), Format::Plaintext)).universe.population(), cells.population());
    }
}

#[test]
fn notes_stay_text() {
    let mut pattern = read("3o!");
    pattern.notes = Notes::named("<b>\"A&B\"</b> Île\n9o!");
    let comments =
        ["Rule: B2/S", "XRLE Pos=5,5", "  indented", "", "[code]o![/code]", "[code]@RULE A", "#R 23/36", "Name: no"];
    pattern.notes.comments = comments.into_iter().chain(["two\rx = 1, y = 1"]).map(String::from).collect();
    for format in TEXT_FORMATS {
        let again = read(written(&pattern, format));
        assert_eq!((again.universe.cells(), rule(&again)), (pattern.universe.cells(), "B3/S23".into()));
        assert_eq!(again.notes.name, "<b>\"A&B\"</b> Île 9o!");
        assert_eq!(again.notes.comments, [&comments[..], &["two", "x = 1, y = 1"]].concat(), "{format:?}");
    }
}

#[test]
fn a_pattern_too_large_to_list_is_refused_before_a_byte_is_written() {
    let giant = life(Cells::filled(Rect::new(0, 0, 1 << 40, 1 << 40)));
    for format in [Format::Rle, Format::Plaintext] {
        let mut bytes = Vec::new();
        assert!(format::write(&giant, format, &mut bytes).unwrap_err().to_string().contains(".mc"));
        assert!(bytes.is_empty());
    }
    assert_eq!(png_pixels(&giant).0, 4096);
}

/// The width, and each pixel's place in the palette.
fn png_pixels(pattern: &Pattern) -> (usize, Vec<u8>) {
    let mut reader = png::Decoder::new(Cursor::new(written(pattern, Format::Png))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut pixels).unwrap().width as usize, pixels)
}

/// The cells that a picture of 16 pixels a cell shows.
fn shown(width: usize, pixels: &[u8]) -> Vec<String> {
    let row = |row: &[u8]| row.iter().step_by(16).map(|&pixel| if pixel == 1 { 'O' } else { '.' }).collect();
    pixels.chunks(width).step_by(16).map(row).collect()
}

#[test]
fn a_png_shows_the_cells_and_a_live_background() {
    let (width, pixels) = png_pixels(&read("x = 3, y = 2, rule = Life:P4,2\nobo$bo!"));
    assert_eq!(shown(width, &pixels), [".O.O", "..O."]);
    let (width, pixels) = png_pixels(&read("x = 3, y = 2, rule = Anti-Conway:P4,2\nobo$bo!"));
    assert_eq!(shown(width, &pixels), ["O.O.", "OO.O"]);
}

#[test]
fn a_gif_shows_each_generation_through_one_window() {
    let mut frames = vec![read("3o!").universe; 2];
    frames[1].advance(1u32).unwrap();
    let mut bytes = Vec::new();
    format::write_gif(&frames, &mut bytes).unwrap();
    let decoded = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap);
    let middles: Vec<_> = decoded.map(|frame| shown(frame.width.into(), &frame.buffer)[2..5].join("/")).collect();
    assert_eq!(middles, ["......./..OOO../.......", "...O.../...O.../...O..."]);
}
