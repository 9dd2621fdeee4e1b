//! Something to see under each family of rules beyond birth and survival.

use super::entries::{Entry, Shelf, entry};

#[rustfmt::skip]
pub(super) const ENTRIES: &[Entry] = &[
    entry(Shelf::OtherRules, "B3/S2-i34q", ["Flying T", "Hensel's letters: tlife",
        "Two small changes to Life, which depend on where the neighbours are, and four cells become a spaceship.",
        "3o$bo!"]),
    entry(Shelf::OtherRules, "B1/S0123456H", ["Snowflake", "Hexagons: Norman Packard",
        "A cell freezes when exactly one of its six neighbours is ice, and never melts.",
        "o!"]),
    entry(Shelf::OtherRules, "B1/S01234V", ["Ulam's crystal", "Four neighbours",
        "Only the cells that share an edge count. The square is whole again at every power of two.",
        "o!"]),
    entry(Shelf::OtherRules, "W30", ["Rule 30", "Stephen Wolfram, 1983",
        "Each row is the one above it a generation later. The column under the first cell looks like chance.",
        "o!"]),
    entry(Shelf::OtherRules, "/2/3", ["Brain wave", "Generations: Brian's Brain",
        "A cell fires for one generation and rests for the next, so nearly everything moves.",
        "2A$A.A$2.A$3A!"]),
    entry(Shelf::OtherRules, "345/2/4", ["Space battle", "Generations: Star Wars",
        "Cells take two generations to die. Forts stand still, and fire at the speed of light.",
        "A.A.2A$A$3A$.5A$3.3A$.4A!"]),
    entry(Shelf::OtherRules, "R5,C0,M1,S34..58,B34..45,NM", ["Bug", "Larger than Life: Kellie Evans",
        "Each cell counts 120 neighbours, and the spaceships are soft, with a hollow inside.",
        "4bo$3b4o$2b7o$b9o$2o4b5o$o6b4o$o6b4o$2o4b5o$b9o$2b7o$3b4o$4bo!"]),
    entry(Shelf::OtherRules, "LifeHistory", ["R-pentomino's trail", "History",
        "Plain Life, but a cell that has ever lived stays blue, and the five that began it stay marked.",
        ".2E$2E$.E!"]),
    entry(Shelf::OtherRules, "LifeSuper", ["Painted gliders", "Super",
        "Each glider keeps its colour. Three leave trails of their own, and the last leaves none.",
        ".A9.I9.K9.Q$2.A9.I9.K9.Q$3A7.3I7.3K7.3Q!"]),
    entry(Shelf::WireWorld, "WireWorld", ["Diodes", "A spark passes one way only",
        "Each loop sends a spark every twelve generations. The upper diode lets it through, and the lower stops it.",
        ".CCCBA.......CC$\
         C.....CCCCCCCC.CCCCCCCC$\
         .CCCCC.......CC$$\
         .CCCBA.......CC$\
         C.....CCCCCCC.CCCCCCCCC$\
         .CCCCC.......CC!"]),
    entry(Shelf::WireWorld, "WireWorld", ["OR of sparks", "A spark from either side",
        "The loops fire every 12 and 18 generations. A spark from either or both goes out, and none goes back.",
        "....CCCBA$\
         ...C.....CCCCCC$\
         ....CCCCC......C$\
         ..............CCCCCCCCCCCCCC$\
         .CCCCCCBA......C$\
         C........CCCCCC$\
         .CCCCCCCC!"]),
    entry(Shelf::WireWorld, "WireWorld", ["XOR of sparks", "From one side, but not both",
        "The loops fire every 12 and 18 generations. Two sparks that come together make three heads, and die.",
        "....CCCBA$\
         ...C.....CCCCCC$\
         ....CCCCC......C$\
         ..............CCCC$\
         ..............C..CCCCCCCCCCC$\
         ..............CCCC$\
         .CCCCCCBA......C$\
         C........CCCCCC$\
         .CCCCCCCC!"]),
    entry(Shelf::WireWorld, "WireWorld", ["AND-NOT of sparks", "From above, unless from below",
        "The upper loop's sparks go out, but for every third, which meets one from the lower loop.",
        "....CBACC$\
         ...C.....CCCCCCCC.CCCCCCCCCC$\
         ....CCCCC........C$\
         ................CCC$\
         .CCCCCCBA........C$\
         C........CCCCCCCC$\
         .CCCCCCCC!"]),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Universe, identify};

    fn start(name: &str) -> Universe {
        ENTRIES.iter().find(|entry| entry.name == name).unwrap().pattern().universe
    }

    #[test]
    fn every_entry_reads_cleanly_and_lives_on() {
        for entry in ENTRIES {
            let mut universe = entry.pattern().universe;
            universe.advance(200_u8).unwrap();
            assert!(!universe.cells().is_empty(), "{}", entry.name);
        }
        for ship in ["Flying T", "Bug"] {
            let identity = identify(&start(ship), 100).unwrap();
            assert!(identity.speed().is_some() && identity.after == 0, "{ship}: {identity}");
        }
    }

    #[test]
    fn the_circuits_let_out_the_sparks_that_they_should() {
        // In 36 generations the loops fire together once, the upper alone twice, and the lower alone once.
        let cases = [
            ("OR of sparks", 3, 4),
            ("XOR of sparks", 4, 3),
            ("AND-NOT of sparks", 1, 2),
            ("Diodes", 1, 3),
            ("Diodes", 5, 0),
        ];
        for (name, row, expected) in cases {
            let (mut universe, mut sparks) = (start(name), 0);
            universe.advance(36_u8).unwrap();
            for _ in 0..36 {
                universe.advance(1_u8).unwrap();
                sparks += u32::from(universe.states().get(22, row) == 1);
            }
            assert_eq!(sparks, expected, "{name}");
        }
    }
}
