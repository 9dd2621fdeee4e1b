//! Hensel's letters, which name the ways that a number of neighbours can lie, up to turns and reflections.

use std::sync::LazyLock;

use super::block::{BLOCKS, Neighbourhood, SELF};

/// For one to four neighbours, each letter and a block that it stands for. Five to seven are three to one in negative.
#[rustfmt::skip]
const LETTERS: [&[(char, u16)]; 4] = [
    &[('c', 0o400), ('e', 0o200)],
    &[('a', 0o600), ('c', 0o500), ('e', 0o240), ('i', 0o202), ('k', 0o201), ('n', 0o401)],
    &[('a', 0o640), ('c', 0o504), ('e', 0o250), ('i', 0o700), ('j', 0o340), ('k', 0o214), ('n', 0o540), ('q', 0o304),
      ('r', 0o450), ('y', 0o414)],
    &[('a', 0o740), ('c', 0o505), ('e', 0o252), ('i', 0o550), ('j', 0o254), ('k', 0o614), ('n', 0o704), ('q', 0o314),
      ('r', 0o650), ('t', 0o454), ('w', 0o344), ('y', 0o514), ('z', 0o154)],
];

/// The arrangement of each block's eight outer cells.
static OF_BLOCK: LazyLock<Vec<Arrangement>> = LazyLock::new(|| {
    let mut table = vec![Arrangement { block: 0, letter: None }; BLOCKS.into()];
    for arrangement in (0..=8).flat_map(|count| Arrangement::all(count, Neighbourhood::Moore)) {
        let mut block = arrangement.block;
        // Reflections in a diagonal and in an axis, by turns, pass through all eight orientations.
        for turn in 0..8 {
            block = moved(block, |x, y| if turn % 2 == 0 { (y, x) } else { (2 - x, y) });
            table[usize::from(block)] = arrangement;
        }
    }
    table
});

fn moved(block: u16, to: impl Fn(u16, u16) -> (u16, u16)) -> u16 {
    (0..9).fold(0, |moved, bit| {
        let (x, y) = to(bit % 3, bit / 3);
        moved | (block >> bit & 1) << (3 * y + x)
    })
}

/// Live neighbours that a rule of births and survivals cannot tell apart: a count, and perhaps one of Hensel's letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrangement {
    block: u16,
    letter: Option<char>,
}

impl Arrangement {
    /// Those of this many neighbours, in alphabetical order.
    pub fn all(count: u32, neighbourhood: Neighbourhood) -> Vec<Self> {
        if neighbourhood != Neighbourhood::Moore || count == 0 || count >= 8 {
            return vec![Self::counted(count, neighbourhood)];
        }
        let negative = if count > 4 { neighbourhood.mask() } else { 0 };
        let letters = LETTERS[count.min(8 - count) as usize - 1].iter();
        letters.map(|&(letter, block)| Self { block: block ^ negative, letter: Some(letter) }).collect()
    }

    fn counted(count: u32, neighbourhood: Neighbourhood) -> Self {
        let block = (count..neighbourhood.size()).fold(neighbourhood.mask(), |block, _| block & (block - 1));
        Self { block, letter: None }
    }

    /// That of a block's neighbours.
    pub fn of(block: u16, neighbourhood: Neighbourhood) -> Self {
        match neighbourhood {
            Neighbourhood::Moore => OF_BLOCK[usize::from((block & !SELF) % BLOCKS)],
            _ => Self::counted((block & neighbourhood.mask()).count_ones(), neighbourhood),
        }
    }

    /// The number of live neighbours.
    pub fn count(self) -> u32 {
        self.block.count_ones()
    }

    /// Its letter, unless its count has no other arrangement.
    pub fn letter(self) -> Option<char> {
        self.letter
    }

    /// One way for it to lie: nine bits in reading order, the north-west cell highest.
    pub fn block(self) -> u16 {
        self.block
    }
}
