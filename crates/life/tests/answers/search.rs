use std::ops::Range;

use terra_life::{Haul, HaulError, SearchError, SoupSearch, Soups, Symmetry};

use crate::{after, census_of};

fn soups(rule: &str, symmetry: &str) -> Soups {
    Soups::new(rule.parse().unwrap(), "terra_shared_", symmetry.parse().unwrap())
}

fn search(soups: &Soups, numbers: Range<u64>, threads: usize) -> Haul {
    let search = SoupSearch::new(soups.clone(), numbers);
    search.run(threads, || true).unwrap();
    assert_eq!(search.remaining(), 0);
    search.haul()
}

#[test]
fn a_search_is_the_sum_of_its_soups_censuses() {
    let soups = soups("B3/S23", "C1");
    let haul = search(&soups, 0..40, 1);
    let censuses: Vec<_> = (0..40).map(|index| census_of(&soups.pattern(index).universe)).collect();
    assert_eq!(haul.objects(), censuses.iter().map(|census| census.objects.len() as u64).sum::<u64>());
    for count in haul.counts() {
        let found_in = |index: &u64| {
            censuses[*index as usize].objects.iter().filter(|object| object.apgcode() == count.apgcode).count() as u64
        };
        assert_eq!(count.count, (0..40).map(|index| found_in(&index)).sum::<u64>());
        let samples: Vec<_> = (0..40).filter(|index| found_in(index) > 0).take(Haul::SAMPLES).collect();
        assert_eq!(haul.samples(&count.apgcode), samples);
    }
}

#[test]
fn under_other_rules_and_symmetries_a_search_counts_what_each_census_does() {
    let cases = [
        ("B3/S23", "D4_+2"),
        ("B36/S23", "C2_4"),
        ("B3/S2-i34q", "C1"),
        ("B2/S34H", "C1"),
        ("12/34/3", "C4_1"),
        ("B0123478/S01234678", "C1"),
    ];
    for (rule, symmetry) in cases {
        let soups = soups(rule, symmetry);
        let mut one_by_one = Haul::new(&soups);
        for index in 0..12 {
            let census = census_of(&soups.pattern(index).universe);
            let alone = search(&soups, index..index + 1, 1);
            assert_eq!(alone.counts(), census.counts, "{rule}, soup {index}");
            one_by_one.merge(&alone).unwrap();
        }
        assert_eq!(search(&soups, 0..12, 1), one_by_one, "{rule}, side by side");
    }
}

#[test]
fn the_haul_is_the_same_on_any_threads_when_resumed_and_when_merged() {
    for soups in [soups("B3/S23", "C1"), soups("12/34/3", "D2_+1")] {
        let whole = search(&soups, 0..150, 1);
        assert_eq!(search(&soups, 0..150, 5), whole);

        let mut merged = search(&soups, 100..150, 2);
        merged.merge(&search(&soups, 0..33, 1)).unwrap();
        merged.merge(&search(&soups, 33..100, 1)).unwrap();
        assert_eq!(merged, whole);

        // A worker that is dropped with the first batch in hand leaves a hole.
        let stopped = SoupSearch::new(soups.clone(), 0..150);
        assert!(stopped.worker().step().is_none());
        stopped.run(1, || stopped.remaining() > 100).unwrap();
        let kept: Haul = serde_json::from_str(&serde_json::to_string(&stopped.haul()).unwrap()).unwrap();
        assert!(kept.searched().next().unwrap().start > 0 && kept.soups() < 100);
        let resumed = SoupSearch::resume(soups.clone(), 0..150, kept).unwrap();
        resumed.run(2, || true).unwrap();
        assert_eq!(resumed.haul(), whole);
    }
}

#[test]
fn hauls_that_overlap_or_differ_do_not_merge() {
    let mut haul = search(&soups("B3/S23", "C1"), 0..4, 1);
    let before = haul.clone();
    assert_eq!(haul.merge(&search(&soups("B3/S23", "C1"), 3..5, 1)), Err(HaulError::Overlaps(3)));
    let other_root = Soups::new(Default::default(), "other", Symmetry::default());
    for (other, field) in
        [(soups("B36/S23", "C1"), "rule"), (soups("B3/S23", "C2_1"), "symmetry"), (other_root, "root")]
    {
        assert!(matches!(haul.merge(&Haul::new(&other)), Err(HaulError::Differs { what, .. }) if what == field));
    }
    assert_eq!(haul, before);
}

#[test]
fn the_first_format_of_hauls_still_opens() {
    let text = include_str!("haul-1.json");
    assert_eq!(serde_json::from_str::<Haul>(text).unwrap(), search(&soups("B3/S23", "C1"), 5..25, 1));
    let damages = [
        ("\"terra_haul\":1", "\"terra_haul\":2", "a later Terra"),
        ("[5,25]", "[25,5]", "out of order"),
        ("C1", "C9", "symmetry"),
    ];
    for (good, bad, complaint) in damages {
        assert!(serde_json::from_str::<Haul>(&text.replace(good, bad)).unwrap_err().to_string().contains(complaint));
    }
}

#[test]
fn an_explosive_rule_is_reported_and_its_soups_are_set_aside() {
    let seeds = soups("B2/S", "C1");
    let verdict = SoupSearch::new(seeds.clone(), 0..1000).probe().finish();
    assert!(matches!(verdict, Err(SearchError::Explosive { unsettled: 8, tried: 8, .. })), "{verdict:?}");
    let verdict = SoupSearch::new(soups("Brian's Brain", "C1"), 0..1000).probe().finish();
    assert!(matches!(verdict, Err(SearchError::Explosive { .. })), "{verdict:?}");
    let haul = search(&seeds, 7..9, 1);
    assert_eq!((haul.unsettled(), haul.unsettled_count(), haul.objects()), (&[7, 8][..], 2, 0));
    assert_eq!(SoupSearch::new(soups("B36/S23", "D8_1"), 0..1).probe().finish(), Ok(()));
}

#[test]
fn a_search_takes_no_more_memory_for_more_soups() {
    // This rule leaves only blocks, so the kept clusters, which have a cap of their own, do not add up.
    let peak = |count| allocation_counter::measure(|| drop(search(&soups("B/S3a", "C1"), 0..count, 1))).bytes_max;
    let (few, many) = (peak(2000), peak(20_000));
    assert!(many < few + few / 2, "{few} bytes for few, and {many} for many");
}

#[test]
fn a_sighting_is_the_moment_at_which_the_object_forms() {
    let soups = soups("B3/S23", "C1");
    let haul = search(&soups, 0..30, 1);
    for code in ["xs8_6996", "xs7_2596", "xq4_153", "xp2_7"] {
        let index = haul.samples(code)[0];
        let sighting = soups.sighting(index, code).finish().unwrap().unwrap();
        let mut there = soups.pattern(index).universe;
        there.set_states(after(&there, sighting.generation).clipped(sighting.area));
        assert_eq!(terra_life::identify(&there, 8).unwrap().apgcode.as_deref(), Some(code));
        assert!(sighting.generation > 0);
    }
    assert_eq!(soups.sighting(0, "xp15_4r4z4r4").finish(), Ok(None));
}
