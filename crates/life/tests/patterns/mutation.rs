//! Damaged files: no panic, no hang, and no allocation out of proportion.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use terra_life::format::{self, Format};

use crate::cases::{file, table};
use crate::written;

const MUTANTS_PER_PARSER: u32 = 1500;
const BYTES_AT_REST: u64 = 256 << 10;
const BYTES_PER_INPUT_BYTE: u64 = 4 << 10;
const SPLINTERS: &[&str] = &[
    "$",
    "!",
    "\n",
    "\r",
    " ",
    "-",
    "#",
    "0",
    "é",
    "\u{feff}",
    "o",
    "pA",
    "z",
    "yz",
    "*",
    "4095",
    "65536",
    "4294967295",
    "2305843009213693952",
    "9223372036854775807",
    "99999999999999999999999",
    "#P ",
    "#R ",
    "#G ",
    "#L ",
    ":T1,1",
    "[code]",
    "```",
    "\n1 1 0 0 1\n",
    "\n900 0 0 0 0\n",
    "#CXRLE Pos=-9223372036854775808,",
    "\n#BOARD 2000000000x1\n",
];

fn mutate(bytes: &mut Vec<u8>, random: &mut Pcg32) {
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let at = below(bytes.len() + 1);
    let end = (at + below(12)).min(bytes.len());
    match below(8) {
        0 => bytes.truncate(at),
        1 => drop(bytes.drain(at..end)),
        2 => bytes[at..end].iter_mut().take(1).for_each(|byte| *byte = below(256) as u8),
        3 => drop(bytes.splice(at..at, bytes[at..end].repeat(below(30)))),
        _ => drop(bytes.splice(at..at, SPLINTERS[below(SPLINTERS.len())].bytes())),
    }
}

fn survives_mutants_of(is_sample: impl Fn(&str) -> bool) {
    let samples: Vec<_> =
        table().into_iter().filter(|[name, ..]| is_sample(name)).map(|[name, ..]| file(&name)).collect();
    let mut random = Pcg32::seed_from_u64(4);
    let mut refused = 0;
    for sample in samples.iter().cycle().take(MUTANTS_PER_PARSER as usize) {
        let mut mutant = sample.clone();
        (0..=random.next_u32() % 3).for_each(|_| mutate(&mut mutant, &mut random));
        let shown = String::from_utf8_lossy(&mutant);
        let mut result = None;
        let memory = allocation_counter::measure(|| {
            result =
                Some((format::read(&mutant), format::read_grid(&mutant, 512), format::looks_like_pattern(&mutant)));
        });
        assert!(memory.bytes_max <= BYTES_AT_REST + BYTES_PER_INPUT_BYTE * mutant.len() as u64, "{shown}");
        match result.unwrap().0 {
            Ok(pattern) => {
                let again = format::read(&written(&pattern, Format::Macrocell)).unwrap();
                assert!(again.universe.cells() == pattern.universe.cells(), "{shown}");
            }
            Err(_) => refused += 1,
        }
    }
    assert!((1..MUTANTS_PER_PARSER).contains(&refused), "the mutants should be of both kinds");
}

#[test]
fn rle() {
    survives_mutants_of(|name| name.ends_with(".rle") || name.starts_with("forum"));
}

#[test]
fn plaintext() {
    survives_mutants_of(|name| ["ragged.cells", "lexicon-tabs.txt", "lower-o.txt"].contains(&name));
}

#[test]
fn life_105() {
    survives_mutants_of(|name| name.ends_with(".lif"));
}

#[test]
fn life_106() {
    survives_mutants_of(|name| name.ends_with(".life"));
}

#[test]
fn macrocell() {
    survives_mutants_of(|name| name.ends_with(".mc"));
}

#[test]
fn mcell() {
    survives_mutants_of(|name| name.ends_with(".mcl"));
}

#[test]
fn apgcode() {
    survives_mutants_of(|name| name.starts_with("apgcode"));
}

#[test]
fn gzip() {
    survives_mutants_of(|name| name.starts_with("gzip"));
}
