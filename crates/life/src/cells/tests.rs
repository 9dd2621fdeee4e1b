//! The tree against a plain set of coordinates.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use proptest::prelude::*;

use super::quads::QuadError;
use super::*;
use crate::naive;

/// Cells as `(y, x)`, so that the set's order is reading order.
type Plain = BTreeSet<(i64, i64)>;

fn plain(cells: &Cells) -> Plain {
    cells.live_cells().map(|(x, y)| (y, x)).collect()
}

fn tree(plain: &Plain) -> Cells {
    plain.iter().map(|&(y, x)| (x, y)).collect()
}

fn any_offset() -> impl Strategy<Value = i64> {
    prop_oneof![4 => -90..40_i64, 1 => (-4..4_i64).prop_map(|n| n * 32), 1 => -(1_i64 << 50)..1 << 50]
}

fn any_plain() -> impl Strategy<Value = Plain> {
    (any_offset(), any_offset(), 0..80_u32, 0..40_u32, any::<u64>()).prop_map(|(left, top, width, height, seed)| {
        naive::soup(width, height, seed).live_cells().map(|(x, y)| (top + i64::from(y), left + i64::from(x))).collect()
    })
}

proptest! {
    #![proptest_config(naive::seeded(96))]

    #[test]
    fn cells_come_out_as_they_went_in(set in any_plain()) {
        let cells = tree(&set);
        prop_assert!(cells.live_cells().map(|(x, y)| (y, x)).eq(set.iter().copied()));
        prop_assert_eq!(cells.population(), set.len().into());
        prop_assert!(set.iter().all(|&(y, x)| cells.get(x, y) && cells.get(x + 1, y) == set.contains(&(y, x + 1))));

        let mut builder = CellsBuilder::new();
        for run in cells.runs() {
            prop_assert!(!cells.get(run.x - 1, run.y) && !cells.get(run.x + run.len as i64, run.y));
            builder.add_run(run.x, run.y, run.len);
        }
        prop_assert_eq!(builder.finish(), cells.clone());

        let mut builder = QuadtreeBuilder::default();
        cells.quadtree().into_iter().for_each(|quad| builder.push(quad).unwrap());
        prop_assert_eq!(builder.finish(), cells);
    }

    #[test]
    fn bounds_are_the_extremes(set in any_plain()) {
        let extremes = |axis: fn(&(i64, i64)) -> i64| {
            let (low, high) = (set.iter().map(axis).min()?, set.iter().map(axis).max()?);
            Some((low, high.abs_diff(low) + 1))
        };
        let expected = extremes(|cell| cell.1).zip(extremes(|cell| cell.0)).map(|(x, y)| Rect::new(x.0, y.0, x.1, y.1));
        prop_assert_eq!(tree(&set).bounds().map(|bounds| bounds.to_rect().unwrap()), expected);
    }

    #[test]
    fn operations_equal_those_on_sets(a in any_plain(), b in any_plain(), x in any_offset(), y in any_offset()) {
        let (first, second) = (tree(&a), tree(&b));
        prop_assert_eq!(first == second, a == b);
        prop_assert_eq!(plain(&first.union(&second)), &a | &b);
        prop_assert_eq!(plain(&first.intersection(&second)), &a & &b);
        prop_assert_eq!(first.without(&second), tree(&(&a - &b)));
        prop_assert_eq!(first.translated(x, y), tree(&a.iter().map(|cell| (cell.0 + y, cell.1 + x)).collect()));

        let rect = Rect::new(x, y, 70, 33);
        let (inside, outside): (Plain, Plain) = a.iter().partition(|cell| rect.contains(cell.1, cell.0));
        prop_assert_eq!((first.clipped(rect), first.cleared(rect)), (tree(&inside), tree(&outside)));

        let mut edited = first;
        edited.set(x, y, !a.contains(&(y, x)));
        prop_assert_eq!(edited, tree(&(&a ^ &Plain::from([(y, x)]))));
    }

    #[test]
    fn a_pixel_is_set_if_any_of_its_cells_is(
        set in any_plain(),
        zoom in prop_oneof![4 => 0..8_u32, 1 => 8..63_u32],
        (dx, dy) in (-70..9_i64, -20..9_i64),
    ) {
        let sparse: Plain = set.into_iter().step_by(1 + 9 * zoom as usize).collect();
        let (y, x) = sparse.first().map_or((0, 0), |cell| ((cell.0 >> zoom) + dy, (cell.1 >> zoom) + dx));
        let lit: Plain = sparse.iter().map(|cell| ((cell.0 >> zoom) - y, (cell.1 >> zoom) - x)).collect();
        let expected = Grid::from_fn(75, 30, |x, y| lit.contains(&(y.into(), x.into())));
        prop_assert_eq!(tree(&sparse).raster(x, y, zoom, 75, 30), expected);
    }
}

#[test]
fn the_ends_of_the_coordinates_do_not_wrap() {
    let corners = [(i64::MIN, i64::MIN), (i64::MAX, i64::MAX)];
    let mut cells = Cells::from_iter(corners);
    assert_eq!(cells.bounds().unwrap().width, (1_u128 << 64).into());
    assert_eq!(cells.bounds().unwrap().to_rect(), None);
    for (x, y) in corners {
        assert!(cells.raster(x, y, 0, 2, 2).get(0, 0));
        cells.set(x, y, false);
    }
    assert_eq!(cells, Cells::new());
}

#[test]
fn a_far_move_and_a_long_run_stay_small() {
    let mut builder = CellsBuilder::new();
    builder.add_run(-3, 9, 1 << 60);
    let line = builder.finish();
    let far = BigInt::from(3) << 1000_u32;
    let moved = line.translated(far.clone(), 5);
    assert_eq!((moved.population(), moved.bounds().unwrap().x), ((1_u64 << 60).into(), &far - 3));
    assert_eq!(moved.raster(0, 0, 1000, 8, 1).live_cells().collect::<Vec<_>>(), [(2, 0), (3, 0)]);
    assert_eq!(moved.translated(-far, -5), line);
}

#[test]
fn a_list_of_squares_is_centred_and_checked() {
    let mut builder = QuadtreeBuilder::default();
    builder.push(Quad::Leaf(0b11)).unwrap();
    assert_eq!(builder.push(Quad::Branch { level: 4, children: [2, 0, 0, 0] }), Err(QuadError::Undefined(2)));
    assert_eq!(builder.push(Quad::Branch { level: 5, children: [1, 0, 0, 0] }), Err(QuadError::ChildLevel(1)));
    assert_eq!(builder.push(Quad::Branch { level: 1, children: [0; 4] }), Err(QuadError::Level(1)));
    builder.push(Quad::Branch { level: 4, children: [0, 0, 0, 1] }).unwrap();
    assert_eq!(builder.finish(), Cells::from_iter([(0, 1), (1, 1)]));
}
