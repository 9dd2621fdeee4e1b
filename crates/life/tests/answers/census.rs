use terra_life::{Automaton, Rect, Soups, States, Symmetry, Topology, Universe, census, identify, soup};

use crate::{R_PENTOMINO, TEN_CELLS, after, census_of, entry, listed, under, universe};

fn ash(text: &str) -> String {
    listed(&census_of(&universe(text)).counts)
}

#[test]
fn the_methuselahs_leave_what_the_books_say() {
    let r = census_of(&universe(R_PENTOMINO));
    assert_eq!(r.lifespan, Some(1103));
    assert_eq!(listed(&r.counts), "8 × block, 6 × glider, 4 × blinker, 4 × beehive, 1 × boat, 1 × ship, 1 × loaf");
    let acorn = census_of(&entry("Acorn"));
    assert_eq!(acorn.lifespan, Some(5206));
    assert_eq!(
        listed(&acorn.counts),
        "41 × blinker, 34 × block, 30 × beehive, 13 × glider, 8 × boat, 5 × loaf, 3 × ship, 2 × barge, 2 × pond, 1 × mango"
    );
    assert_eq!(census_of(&entry("Rabbits")).lifespan, Some(17331));
    assert_eq!(census_of(&entry("Diehard")).to_string(), "dies out after 130 generations");
}

#[test]
fn objects_that_only_stand_close_are_apart_and_those_that_need_each_other_are_one() {
    assert_eq!(ash("xs8_rr"), "2 × block");
    assert_eq!(ash("xp2_s01110szw222"), "4 × blinker");
    assert_eq!(ash("2ob2o$2ob2o2$2ob2o$2ob2o!"), "4 × block");
    assert_eq!(ash("xs6_39c"), "1 × aircraft carrier");
    assert_eq!(ash("xs10_32qr"), "1 × block on table");
    assert_eq!(ash("xs12_raar"), "1 × mirrored table");
    assert_eq!(ash("xp30_w33z8kqrqk8zzzx33"), "1 × queen bee shuttle");
    assert_eq!(ash("xp15_4r4z4r4"), "1 × pentadecathlon");
    // A block beside the block of a block on table.
    assert_eq!(ash("o2bo$4o2$2o$2o2$2o$2o!"), "1 × block on table, 1 × block");
}

#[test]
fn nothing_has_settled_while_a_collision_is_still_to_come() {
    let glider_and_far_block = universe("bo$2bo$3o500$502b2o$502b2o!");
    let lifespan = census_of(&glider_and_far_block).lifespan.unwrap();
    assert!(lifespan > 1990, "{lifespan}");
    assert_eq!(census(&glider_and_far_block, 1000).finish().unwrap().lifespan, None);
    assert_eq!(census_of(&universe("bo$2bo$3o500$522b2o$522b2o!")).lifespan, Some(0));
    assert_eq!(
        census(&universe(R_PENTOMINO), 1000).finish().unwrap().to_string(),
        "not settled after 1000 generations"
    );
}

#[test]
fn a_switch_engine_has_catagolue_s_code() {
    let engine = census_of(&universe(TEN_CELLS));
    assert_eq!((engine.lifespan, listed(&engine.counts)), (None, "1 × block-laying switch engine".into()));
    assert_eq!(engine.counts[0].apgcode, "yl144_1_16_afb5f3db909e60548f086e22ee3353ac");
}

#[test]
fn the_objects_put_back_together_are_the_ash_and_each_goes_on_by_itself() {
    let rules = [
        "B3/S23",
        "B36/S23",
        "B3/S2-i34q",
        "B2/S34H",
        "B23/S13V",
        "23/36/6",
        "12/34/3",
        "B0123478/S01234678",
        "B017/S01",
        "B3/S23History",
        "R2,C0,M1,S5..9,B7..9,NM",
    ];
    for rule in rules {
        let automaton: Automaton = rule.parse().unwrap();
        let mut settled = 0;
        for (index, symmetry) in (0..).zip(Symmetry::all().step_by(3)) {
            let start = Soups::new(automaton.clone(), "test", symmetry).pattern(index).universe;
            let start = start.without_marks().unwrap_or(start).with_generation((index % 2).into());
            let found = census(&start, 1500).finish().unwrap();
            let Some(lifespan) = found.lifespan else { continue };
            settled += 1;
            assert!(lifespan <= found.generations);
            let (mut together, mut later) = (States::default(), States::default());
            for object in &found.objects {
                let mut alone = start.clone().with_generation((index % 2 + found.generations).into());
                alone.set_states(object.states());
                let identity = identify(&alone, 2 * object.period()).unwrap();
                let expected = (Some(object.apgcode()), Some(object.period()), object.shift(), 0);
                assert_eq!((identity.apgcode.as_deref(), identity.period, identity.shift, identity.after), expected);
                assert!(together.occupied().intersection(&object.states().occupied()).is_empty());
                let future = after(&alone, 1001);
                assert_eq!(future.clipped(object.area(1001)), future);
                together = together.overlaid(&object.states());
                later = later.overlaid(&future);
            }
            assert_eq!(together, after(&start, found.generations), "{rule}, soup {index}");
            assert_eq!(later, after(&start, found.generations + 1001), "{rule}, soup {index}");
        }
        assert!(settled >= 3, "only {settled} soups of {rule} settled");
    }
}

#[test]
fn on_a_torus_objects_may_lie_across_the_seam() {
    let block_in_the_corners = under("B3/S23:T12,12", "o10bo5$4b3o6$o10bo!");
    assert_eq!(listed(&census_of(&block_in_the_corners).counts), "1 × blinker, 1 × block");
    assert_eq!(listed(&census_of(&under("B3/S23:T20,20", "bo$2bo$3o!")).counts), "1 × glider");
    // The wall stops the births that would wreck it.
    assert_eq!(listed(&census_of(&under("B3/S23:P9,9", "4o$o2bo!")).counts), "1 × ov_s6");
    let grid: Topology = "T48,48".parse().unwrap();
    for seed in 0..4 {
        let start =
            Universe::of_states(soup(Rect::new(-24, -24, 48, 48), 0.4, seed).into(), Automaton::default(), grid);
        let found = census_of(&start);
        let wrapped =
            |(x, y, state): (i64, i64, u8)| ((x + 24).rem_euclid(48) - 24, (y + 24).rem_euclid(48) - 24, state);
        let together: States = found.objects.iter().flat_map(|object| object.states().iter()).map(wrapped).collect();
        assert_eq!(together, after(&start, found.generations));
        assert!(found.counts.iter().all(|count| count.name.is_some()), "{}", listed(&found.counts));
    }
}
