//! Files that can be read, but probably not as they were meant.

use terra_life::format::{Format, Warning};

use crate::cases::{file, table};
use crate::{cells, read, written};

const BLINKER: [(i64, i64); 3] = [(0, 0), (1, 0), (2, 0)];

#[test]
fn rle_cut_between_runs_keeps_its_cells_and_is_called_cut_short() {
    let pattern = read("x = 36, y = 9, rule = B3/S23\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo");
    assert_eq!((cells(&pattern).len(), &pattern.warnings[..]), (11, &[Warning::NoEndMark][..]));
    assert!(pattern.warnings[0].to_string().contains("cut short"));
    for cut in ["bo$2bo", "x = 3, y = 3\nbo$2bo$", "x = 3, y = 3\nbo$2bo$o"] {
        assert_eq!(read(cut).warnings, [Warning::NoEndMark], "{cut}");
    }
    assert_eq!(read("x = 3, y = 3\nbo$2bo$3o").warnings, [], "only the mark is missing");
}

#[test]
fn a_zero_typed_for_o_is_named_with_its_line() {
    let pattern = read("x = 3, y = 3\nb0$2b0$30!\n");
    assert_eq!((cells(&pattern), &pattern.warnings[..]), (vec![], &[Warning::ZeroForO(2)][..]));
    assert!(pattern.warnings[0].to_string().starts_with("line 2: a zero"));
    let deep_in_plain_text = format!("x = 99, y = 2\n{0}\n{0}b0b{0}!", "bo".repeat(15));
    assert_eq!(read(deep_in_plain_text).warnings, [Warning::ZeroForO(3)]);
    assert_eq!(read("x = 3, y = 3\nbo$2bo$\n30!").warnings, [Warning::ZeroForO(3)]);
    assert_eq!(read("#MCell 4.20\n#L .A$..0$3A").warnings, [Warning::ZeroForO(2)]);
    assert_eq!(read("x = 3, y = 3\nbo$2bo$3!").warnings, [Warning::CountWithoutLetter(2)]);
    assert_eq!(read("x = 200, y = 11\n100b1\n0o10$o!").warnings, []);
}

#[test]
fn a_second_pattern_is_left_out_and_its_line_is_given() {
    for (text, line) in [
        ("x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n", 3),
        ("3o!\n\n2o$2o!", 3),
        ("x = 3, y = 1\n3o!\nAnd a block:\n#N Block\nx = 2, y = 2\n2o$2o!", 5),
        ("One:\n[code]x = 3, y = 1\n3o![/code]\nTwo:\n[code]x = 2, y = 2\n2o$2o![/code]", 5),
        ("One:\n```\nOOO\n```\nTwo:\n```\n2o$2o!\n```", 7),
    ] {
        let pattern = read(text);
        assert_eq!((cells(&pattern), pattern.warnings), (BLINKER.into(), vec![Warning::SecondPatternSkipped(line)]));
    }
    for remark in ["Found in 1970.", "#C [[ ZOOM 4 ]]", "xp2_7", "...\nOOO", "x = 3 is its width"] {
        assert_eq!(read(format!("x = 3, y = 1\n3o!\n{remark}\n")).warnings, [], "{remark}");
    }
}

#[test]
fn two_files_joined_in_any_other_format_are_noticed() {
    for one in [
        "!Name: Blinker\nOOO\n",
        "#Life 1.05\n#P 0 0\n***\n",
        "#Life 1.06\n0 0\n1 0\n",
        "#MCell 4.20\n#L 3A\n",
        "[M2] (golly)\n***$\n4 0 0 0 1\n",
    ] {
        assert_eq!(read(one).warnings, [], "{one}");
        assert_eq!(read(one.repeat(2)).warnings, [Warning::SecondPatternMerged(one.lines().count() + 1)], "{one}");
    }
}

#[test]
fn a_macrocell_cut_between_lines_is_called_cut_short() {
    let whole = "[M2]\n***$\n4 1 0 0 0\n*$\n4 0 0 0 3\n5 2 0 0 4\n";
    assert_eq!(read(whole).warnings, []);
    assert_eq!(read(whole.strip_suffix("5 2 0 0 4\n").unwrap()).warnings, [Warning::UnusedNodes]);
}

#[test]
fn cells_outside_the_grid_are_a_warning_too() {
    let pattern = read("x = 9, y = 1, rule = B3/S23:P4,4\n9o!");
    assert_eq!(pattern.warnings, [Warning::OutsideGrid(pattern.universe.topology())]);
}

#[test]
fn good_files_and_all_that_terra_writes_get_no_warning() {
    for [name, ..] in table().into_iter().filter(|case| case[1] == "ok") {
        let pattern = read(file(&name));
        let expected: &[_] = if name == "text-after-bang.rle" { &[Warning::SecondPatternSkipped(4)] } else { &[] };
        assert_eq!(pattern.warnings, expected, "{name}");
        for format in [Format::Rle, Format::Plaintext, Format::Macrocell] {
            assert_eq!(read(written(&pattern, format)).warnings, [], "{name} as {format:?}");
        }
    }
}
