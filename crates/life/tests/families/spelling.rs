//! Rules as text.

use terra_life::parse_automaton;

use crate::random::{Dice, Family};

const LIFE_MAP: &str = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn canonical(text: &str) -> Result<String, String> {
    parse_automaton(text, &()).map(|(rule, grid)| format!("{rule}{grid}")).map_err(|error| error.to_string())
}

#[test]
fn every_spelling_is_written_back_as_golly_writes_it() {
    let padded = format!("{LIFE_MAP}==");
    let cases = [
        ("b2nic_s", "B2cin/S"),
        ("B2ceikn/S12", "B2-a/S12"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2aceikn3/S", "B23/S"),
        ("B2-3/S", "B23/S"),
        ("B2-aceikn3/S", "B3/S"),
        ("b3s2-i34q:t30", "B3/S2-i34q:T30,30"),
        ("34/2h", "B2/S34H"),
        ("B13/S012v", "B13/S012V"),
        ("B2/S345/C4", "345/2/4"),
        ("B2/S345/G4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("B2/S34H/C5", "34/2/5H"),
        ("23/3/2", "B3/S23"),
        ("w22", "W22"),
        (&padded, LIFE_MAP),
        ("b3/s23history", "LifeHistory"),
        ("HighLifeHistory", "B36/S23History"),
        ("B2/S34HSuper:P9", "B2/S34HSuper:P9,9"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r5,c2,m1,s34..58,b34..45,nm:t4", "R5,C0,M1,S34..58,B34..45,NM:T10,10"),
        ("R2,C2,S9,6-8,2,B7,8,NM", "R2,C0,S2,6-9,B7-8"),
        ("R2,C3,S,B2,N+", "R2,C3,S,B2,N+"),
        ("day and night", "B3678/S34678"),
        ("BriansBrain", "/2/3"),
        ("wireworld", "WireWorld"),
    ];
    for (text, expected) in cases {
        assert_eq!(canonical(text).as_deref(), Ok(expected));
    }
}

#[test]
fn a_canonical_spelling_reads_as_the_same_rule() {
    for family in
        [Family::Hensel, Family::Map, Family::OtherLattice, Family::Generations, Family::History, Family::Range]
    {
        for seed in 0..60 {
            let automaton = Dice::new(seed).sample(family).automaton();
            assert_eq!(automaton.to_string().parse(), Ok(automaton));
        }
    }
}

#[test]
fn a_rule_that_cannot_be_run_is_refused_by_name_with_the_cause() {
    let cases = [
        ("B39/S23", "stop at 8"),
        ("B27/S3H", "stop at 6"),
        ("B1a/S", "only the letters ce"),
        ("B2a/S3V", "no letter"),
        ("B2o/S2m34H", "hexagonal"),
        ("23/03/4", "B0"),
        ("23/3/257", "256 states"),
        ("B03/S23History", "flashes"),
        ("345/2/4Super", "two-state"),
        ("MAPARYX", "86 digits"),
        ("W31", "even"),
        ("R501,C0,M1,S1..2,B1..2,NM", "1 to 500"),
        ("R1,C0,M0,S1..9,B1..2,NM", "stop at 8"),
        ("R2,C0,S1,B1,NG", "Gaussian"),
        ("R2,C0,S1,B1:K9", "unshifted torus"),
        ("JvN29", "von Neumann"),
        ("Unheard-of", "no rule of that name"),
        ("", "empty"),
    ];
    for (text, cause) in cases {
        let message = canonical(text).unwrap_err();
        assert!(message.contains(text) && message.contains(cause), "{message}");
    }
}
