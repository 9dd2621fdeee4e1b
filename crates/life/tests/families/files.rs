//! Patterns of many states in files and pictures.

use std::io::Cursor;

use terra_life::format::{self, Format, Notes, Pattern};
use terra_life::{Automaton, Rect, Rule, States, Topology, Universe};

use crate::random::Dice;

pub fn read(bytes: impl AsRef<[u8]>) -> Pattern {
    format::read_any(bytes.as_ref(), &()).unwrap()
}

pub fn written(pattern: &Pattern, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    format::write(pattern, format, &mut bytes).unwrap();
    bytes
}

fn cells(pattern: &Pattern) -> Vec<(i64, i64, u8)> {
    pattern.universe.states().iter().collect()
}

#[test]
fn every_state_survives_rle_and_macrocell() {
    for (seed, rule) in
        (0..).zip(["/2/3", "23/3/256", "LifeHistory", "B2/S34HSuper", "WireWorld", "tlife", "R2,C3,S1,B2,N#"])
    {
        let automaton: Automaton = rule.parse().unwrap();
        let soup = Dice::new(seed).soup(Rect::new(-70, -3, 150, 40), automaton.states());
        let bar =
            States::uniform(&terra_life::Cells::filled(Rect::new(0, 50, 9000, 2)), (automaton.states() - 1) as u8);
        for states in [soup.overlaid(&bar), soup.translated(1_i128 << 90, -7), States::default()] {
            let start =
                Pattern::new(Universe::of_states(states, automaton.clone(), Topology::UNBOUNDED), Notes::default());
            for format in [Format::Rle, Format::Macrocell] {
                let again = read(written(&start, format));
                assert_eq!(again.universe.states(), start.universe.states(), "{rule} as {format:?}");
                assert_eq!((again.universe.automaton(), &again.warnings[..]), (&automaton, &[][..]));
            }
        }
    }
}

#[test]
fn states_have_the_usual_letters() {
    let text = "x = 6, y = 1, rule = 23/3/256\nA.X2pAyO!\n";
    assert_eq!(cells(&read(text)), [(0, 0, 1), (2, 0, 24), (3, 0, 25), (4, 0, 25), (5, 0, 255)]);
    assert!(written(&read(text), Format::Rle).ends_with(text.as_bytes()));
    let mcell = read("#MCell 4.20\n#GAME Generations\n#RULE 23/3/30\n#L B.aA");
    assert_eq!(cells(&mcell), [(0, 0, 2), (2, 0, 25)]);
    let message = format::read_any(b"x = 1, y = 1, rule = /2/3\nC!", &()).err().unwrap().to_string();
    assert!(message.starts_with("line 2: a cell is in state 3"), "{message}");
}

#[test]
fn life_history_keeps_its_marks_and_counts_its_live_cells() {
    let text = "x = 0, y = 0, rule = LifeHistory\nC3.D!";
    let pattern = read(text);
    assert!(written(&pattern, Format::Rle).ends_with(b"rule = LifeHistory\nC3.D!\n"));
    assert_eq!(pattern.universe.population(), 1_u8.into());
    assert_eq!(written(&pattern, Format::Plaintext), b"O\n");
    let plain = format::read(text.as_bytes()).unwrap();
    assert_eq!((plain.universe.automaton().as_rule(), cells(&plain)), (Some(Rule::CONWAY), vec![(0, 0, 1)]));
}

#[test]
fn plaintext_refuses_states_that_it_would_lose() {
    for text in ["x = 2, y = 1, rule = /2/3\nAB!", "x = 2, y = 1, rule = LifeHistory\nAF!"] {
        let mut bytes = Vec::new();
        assert!(format::write(&read(text), Format::Plaintext, &mut bytes).unwrap_err().to_string().contains(".rle"));
        assert!(bytes.is_empty());
    }
}

#[test]
fn dblife_has_positions_and_counts() {
    assert_eq!(cells(&read("! blinker\n4k@!\nOOO\n")), [(0, -4, 1), (1, -4, 1), (2, -4, 1)]);
    assert_eq!(cells(&read("!\n1k12h@!\n10.2O\n.\nO\n")), [(-2, -1, 1), (-1, -1, 1), (-12, 1, 1)]);
}

/// The width, and each pixel's colour.
fn picture(text: &str) -> (usize, Vec<[u8; 3]>) {
    let mut decoder = png::Decoder::new(Cursor::new(written(&read(text), Format::Png)));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut pixels).unwrap().width as usize, pixels.as_chunks().0.to_vec())
}

#[test]
fn a_picture_has_the_colours_of_the_rule() {
    let (width, pixels) = picture("x = 4, y = 1, rule = WireWorld:P4,1\n.ABC!");
    let shown: Vec<_> = pixels[..width].iter().copied().step_by(16).collect();
    assert_eq!(shown, "WireWorld".parse::<Automaton>().unwrap().colours());
}

#[test]
fn in_a_picture_of_hexagons_six_neighbours_make_a_ring() {
    let (width, pixels) = picture("x = 3, y = 3, rule = B2/S34H\n2o$obo$b2o!");
    let live = "B2/S34H".parse::<Automaton>().unwrap().colours()[1];
    let lit = (0..pixels.len()).filter(|&at| pixels[at] == live).map(|at| ((at % width) as f64, (at / width) as f64));
    let lit: Vec<_> = lit.collect();
    let mean = |part: &dyn Fn(f64, f64) -> f64| lit.iter().map(|&(x, y)| part(x, y)).sum::<f64>() / lit.len() as f64;
    let slant = mean(&|x, y| x * y) - mean(&|x, _| x) * mean(&|_, y| y);
    assert!(slant.abs() < 5.0, "on squares it would lean by 85, and it leans by {slant}");
}

#[test]
fn far_out_a_pixel_shows_a_state_that_the_pattern_has() {
    let states = States::from_iter([(0, 0, 2), (1, 1, 4), (2, 0, 4), (4, 0, 1), (5, 1, 4)]);
    assert_eq!(states.raster(0, 0, 1, 4, 1), [4, 4, 1, 0]);
}
