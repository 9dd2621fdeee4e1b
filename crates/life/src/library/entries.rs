//! Well-known patterns, with who found them.

use super::{EATER, GLIDER, GOSPER_GUN, LETTERING, families};
use crate::format::{self, Notes, Pattern};

/// The groups that the library's patterns stand in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shelf {
    /// Patterns that never change.
    StillLife,
    /// Patterns that repeat in place.
    Oscillator,
    /// Patterns that repeat somewhere else.
    Spaceship,
    /// Small patterns that take long to settle.
    Methuselah,
    /// Guns, and other patterns that make things without end.
    Growth,
    /// Patterns under rules of other families. They are among [`Entry::OF_OTHER_FAMILIES`].
    OtherRules,
    /// Circuits of wire, which are there too.
    WireWorld,
}

impl Shelf {
    /// Every shelf, from the simplest.
    pub const ALL: &[Self] = &[
        Self::StillLife,
        Self::Oscillator,
        Self::Spaceship,
        Self::Methuselah,
        Self::Growth,
        Self::OtherRules,
        Self::WireWorld,
    ];

    /// Its heading.
    pub fn name(self) -> &'static str {
        match self {
            Self::StillLife => "Still lifes",
            Self::Oscillator => "Oscillators",
            Self::Spaceship => "Spaceships",
            Self::Methuselah => "Methuselahs",
            Self::Growth => "Guns and growth",
            Self::OtherRules => "Other rules",
            Self::WireWorld => "WireWorld",
        }
    }
}

/// A pattern of the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its group.
    pub shelf: Shelf,
    /// Its usual name.
    pub name: &'static str,
    /// Who found it, and when.
    pub credit: &'static str,
    /// What to look for.
    pub about: &'static str,
    rule: &'static str,
    rle: &'static str,
}

impl Entry {
    /// Every entry whose rule is a [`Rule`](crate::Rule), shelf by shelf.
    pub const ALL: &[Self] = ENTRIES;
    /// Those that need an [`Automaton`](crate::Automaton).
    pub const OF_OTHER_FAMILIES: &[Self] = families::ENTRIES;

    /// Its cells under its rule, with its name and credit.
    pub fn pattern(&self) -> Pattern {
        let notes = Notes { name: self.name.into(), author: self.credit.into(), comments: vec![self.about.into()] };
        let text = format!("x = 0, y = 0, rule = {}\n{}", self.rule, self.rle);
        Pattern::new(format::read_any(text.as_bytes(), &()).expect("the built-in patterns are RLE").universe, notes)
    }
}

pub(super) const fn entry(shelf: Shelf, rule: &'static str, [name, credit, about, rle]: [&'static str; 4]) -> Entry {
    Entry { shelf, name, credit, about, rule, rle }
}

const fn life(shelf: Shelf, texts: [&'static str; 4]) -> Entry {
    entry(shelf, "B3/S23", texts)
}

const GUN_AND_EATER: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$\
                             11bo3bo$12b2o22$44b2o$44bobo$46bo$46b2o!";

#[rustfmt::skip]
const ENTRIES: &[Entry] = &[
    life(Shelf::StillLife, ["Block", "John Conway's group, 1969",
        "Every cell has three neighbours, so none dies, and no empty cell has three.",
        "2o$2o!"]),
    life(Shelf::StillLife, ["Beehive", "John Conway's group, 1970",
        "After the block, the commonest thing that a random soup leaves standing.",
        "b2o$o2bo$b2o!"]),
    life(Shelf::StillLife, ["Loaf", "John Conway's group, 1970",
        "Seven cells in balance. Add one anywhere near it and see what happens.",
        "b2o$o2bo$bobo$2bo!"]),
    life(Shelf::StillLife, ["Boat", "John Conway's group, 1970",
        "The only still life of five cells.",
        "2o$obo$bo!"]),
    life(Shelf::StillLife, ["Tub", "John Conway's group, 1970",
        "As small as the block: each cell survives on exactly two neighbours.",
        "bo$obo$bo!"]),
    life(Shelf::StillLife, ["Pond", "John Conway's group, 1970",
        "A ring of eight cells.",
        "b2o$o2bo$o2bo$b2o!"]),
    life(Shelf::StillLife, ["Eater 1", "Bill Gosper's group, 1971",
        "It destroys a glider that meets its hook, and is whole again four generations later.",
        EATER]),
    life(Shelf::Oscillator, ["Blinker", "John Conway, 1969",
        "The smallest oscillator: its ends die as two new ones are born. Period 2.",
        "3o!"]),
    life(Shelf::Oscillator, ["Toad", "Simon Norton, 1970",
        "Two rows of three that breathe in and out. Period 2.",
        "b3o$3o!"]),
    life(Shelf::Oscillator, ["Beacon", "John Conway, 1970",
        "Two blocks whose inner corners crowd each other out and come back. Period 2.",
        "2o$2o$2b2o$2b2o!"]),
    life(Shelf::Oscillator, ["Clock", "Simon Norton, 1970",
        "Six cells that seem to turn. Period 2.",
        "2bo$obo$bobo$bo!"]),
    life(Shelf::Oscillator, ["Pulsar", "John Conway, 1970",
        "Large, and yet it often grows out of random soup. Period 3.",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"]),
    life(Shelf::Oscillator, ["Figure eight", "Simon Norton, 1970",
        "Two squares of nine cells, corner to corner. Period 8.",
        "3o$3o$3o$3b3o$3b3o$3b3o!"]),
    life(Shelf::Oscillator, ["Tumbler", "George Collins, 1970",
        "It turns itself upside down every seven generations. Period 14.",
        "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!"]),
    life(Shelf::Oscillator, ["Pentadecathlon", "John Conway, 1970",
        "What a row of ten cells becomes. Period 15.",
        "2bo4bo$2ob4ob2o$2bo4bo!"]),
    life(Shelf::Oscillator, ["Queen bee shuttle", "Bill Gosper, 1970",
        "It lays a beehive at each turn, which a block clears away. Two of them make a gun. Period 30.",
        "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!"]),
    life(Shelf::Spaceship, ["Glider", "Richard Guy, 1969",
        "Five cells that rebuild themselves one cell further on, diagonally, every four generations. No cell \
         moves: only the shape does.",
        GLIDER]),
    life(Shelf::Spaceship, ["Lightweight spaceship", "John Conway, 1970",
        "Two cells every four generations: no spaceship in Life is faster.",
        "o2bo$4bo$o3bo$b4o!"]),
    life(Shelf::Spaceship, ["Middleweight spaceship", "John Conway, 1970",
        "One cell longer than the lightweight, and as fast.",
        "2bo$o3bo$5bo$o4bo$b5o!"]),
    life(Shelf::Spaceship, ["Heavyweight spaceship", "John Conway, 1970",
        "The longest of its family that can fly without an escort.",
        "2b2o$o4bo$6bo$o5bo$b6o!"]),
    life(Shelf::Spaceship, ["Loafer", "Josh Ball, 2013",
        "It pushes a loaf along, one cell every seven generations.",
        "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"]),
    life(Shelf::Spaceship, ["Copperhead", "zdr, 2016",
        "One cell every ten generations. Small as it is, it went unseen for 46 years.",
        "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!"]),
    life(Shelf::Methuselah, ["R-pentomino", "John Conway, 1969",
        "Five cells that take 1,103 generations to settle, into 116 cells with six gliders among them.",
        "b2o$2o$bo!"]),
    life(Shelf::Methuselah, ["Diehard", "Discoverer unknown",
        "Seven cells that vanish without a trace at generation 130.",
        "6bo$2o$bo3b3o!"]),
    life(Shelf::Methuselah, ["Acorn", "Charles Corderman, 1971",
        "Seven cells that grow for 5,206 generations, into 633.",
        "bo$3bo$2o2b3o!"]),
    life(Shelf::Methuselah, ["Rabbits", "Andrew Trevorrow, 1986",
        "Nine cells that breed for 17,331 generations, into 1,744.",
        "o3b3o$3o2bo$bo!"]),
    life(Shelf::Growth, ["Gosper glider gun", "Bill Gosper, 1970",
        "A new glider every 30 generations: the first proof that a pattern can grow for ever.",
        GOSPER_GUN]),
    life(Shelf::Growth, ["Simkin glider gun", "Michael Simkin, 2015",
        "A glider every 120 generations, from a commotion that is passed between blocks.",
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!"]),
    life(Shelf::Growth, ["Gun and eater", "Bill Gosper's group, 1971",
        "The eater swallows each glider of the stream. Erase one of its cells to let them through.",
        GUN_AND_EATER]),
    life(Shelf::Growth, ["Five by five", "Paul Callahan, 1997",
        "A start of 5×5 cells that becomes an engine and lays blocks for ever.",
        "3obo$o$3b2o$b2obo$obobo!"]),
    entry(Shelf::Growth, "B1357/S1357", ["Copy World", "Rule by Edward Fredkin",
        "Under B1357/S1357 every pattern copies itself. This word stands there eight times at generation 32.",
        LETTERING]),
];
