//! The named worlds: what each rule does, and a pattern that shows it.

use super::{GOSPER_GUN, LETTERING, shape};
use crate::format::{Notes, Pattern};
use crate::{Cells, Rect, Rule, Topology, Universe, soup};

/// Columns between the objects of a showing, enough for none to disturb the next.
const GAP: i64 = 8;
const SOUP_AREA: Rect = Rect::new(0, 0, 160, 100);
const SOUP_DENSITY: f64 = 0.48;

/// One of the rules that have a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct World {
    /// Its name, which [`Rule`] also parses.
    pub name: &'static str,
    /// Its rule.
    pub rule: Rule,
    /// What it does, in a line.
    pub about: &'static str,
    /// Side by side from the left, where a spaceship has room to leave. Without any, a soup is shown.
    objects: &'static [&'static str],
}

/// In the order of [`Rule::NAMED`].
const SHOWINGS: [(&str, &[&str]); Rule::NAMED.len()] = [
    ("The Game of Life: between dying out and boiling over, with gliders and guns.", &[GOSPER_GUN]),
    ("An odd number of neighbours means life, and every pattern makes copies of itself.", &[LETTERING]),
    ("Only three neighbours will do. Nearly all dies, but for blocks and small flickers.", &["bo$b2o$o!", "2o$2o!"]),
    (
        "Pairs survive. Soups thin out to dominoes, many oscillators and a glider of its own.",
        &["bo$2o$bo$3bo$3bo!", "2o$2o2$2b2o$2b2o!", "b3o$o3bo!", "4o2$o2bo$o2bo2$4o!", "2bo$3bo$2obo!"],
    ),
    (
        "Cells need a crowd. Little lasts, but five cells can cycle through 16 generations.",
        &["o$b2o$bo!", "b2o$2obo$2b2o$2bo!", "2o$3o!"],
    ),
    (
        "Soups soon die, yet it has two tiny spaceships that fly at half the speed of light.",
        &["b2o$2o$b3o!", "obo$obo$3o$bo!", "2bo$2o$bo!"],
    ),
    (
        "Life without survival on three: no blocks, and soups fade to tubs and blinkers.",
        &["bo$obo$bo!", "3o!", "4o3$4o!"],
    ),
    (
        "Cells survive on two or four. Soups fade, but leave oscillators of many periods.",
        &["b4o$ob2obo$ob2obo$o4bo$bo2bo$2b2o!", "4o$o2bo$b2o$b2o$b2o$o2bo$4o!", "2o$2o$bo!", "4bo$b3o$bo$bobo$o!"],
    ),
    (
        "Calm like 24/3, with a five-cell spaceship that takes seven generations a step.",
        &["bo$o$bobo$2bo!", "b2o$3o!", "3o!"],
    ),
    (
        "Known as 2×2: patterns of 2×2 blocks stay so. Rich in oscillators of long period.",
        &["3bo$obo2$2b3o!", "2o$o2bo$4bo$bo$2bo!", "bo2bo$2b2o$2o2b2o!", "5bo$b2o2$3b2o$o!", "8o$8o!"],
    ),
    ("Life in negative: the whole plane is alive, and the patterns are its holes.", &[GOSPER_GUN]),
    ("Copy World in negative: holes in a live plane make copies of themselves.", &[LETTERING]),
    ("A majority vote that rounds noise into coasts. Terra's land obeys it.", &[]),
];

impl World {
    /// Every named world.
    pub fn all() -> impl Iterator<Item = Self> {
        Rule::NAMED.iter().zip(SHOWINGS).map(|(&(name, rule), (about, objects))| Self { name, rule, about, objects })
    }

    /// A pattern that shows what the rule does.
    pub fn pattern(&self) -> Pattern {
        let mut cells = if self.objects.is_empty() { soup(SOUP_AREA, SOUP_DENSITY, 0) } else { Cells::new() };
        let mut left = 0;
        for object in self.objects.iter().map(|rle| shape(rle)) {
            let area = object.bounds().and_then(|bounds| bounds.to_rect()).unwrap_or_default();
            cells = cells.union(&object.translated(left, -(area.height as i64) / 2));
            left += area.width as i64 + GAP;
        }
        let notes = Notes { comments: vec![self.about.into()], ..Notes::named(format!("{} world", self.name)) };
        Pattern::new(Universe::new(cells, self.rule, Topology::UNBOUNDED), notes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{BigUint, Kind, identify};

    #[test]
    fn the_objects_shown_have_the_periods_claimed_and_leave_each_other_alone() {
        let expected = ["p2 p1", "q4 p3 p4 p8 p10", "p2 p6 p16", "q8 q2 p2", "p1 p2 p4", "q6 p3 p4 p5", "q7 p4 p2"];
        let worlds = World::all().filter(|world| world.objects.len() > 1);
        for (world, expected) in worlds.zip(expected.into_iter().chain(["q8 p14 p22 p26 p6"])) {
            let objects = world.objects.iter().map(|rle| Universe::new(shape(rle), world.rule, Topology::UNBOUNDED));
            let describe = |object: Universe| {
                let identity = identify(&object, 30).unwrap();
                assert_eq!(identity.after, 0, "{}", world.name);
                format!("{}{}", if identity.kind == Kind::Spaceship { 'q' } else { 'p' }, identity.period.unwrap())
            };
            assert_eq!(objects.clone().map(describe).collect::<Vec<_>>().join(" "), expected, "{}", world.name);
            let later = |mut universe: Universe| universe.advance(500u32).map(|()| universe.population()).unwrap();
            assert_eq!(later(world.pattern().universe), objects.map(later).sum::<BigUint>(), "{}", world.name);
        }
    }
}
