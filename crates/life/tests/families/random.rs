//! Random rules of each family, each with a plain definition that shares no code with Terra's.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use terra_life::{Automaton, Rect, States};

/// The states around a cell, by their offset from it.
pub type View<'a> = &'a dyn Fn(i32, i32) -> u8;
type Definition = Box<dyn Fn(View) -> u8 + Send + Sync>;

const MOORE: &[(i32, i32)] = &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
const HEXAGONAL: &[(i32, i32)] = &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];
const VON_NEUMANN: &[(i32, i32)] = &[(0, -1), (1, 0), (0, 1), (-1, 0)];

/// The eight neighbours clockwise from the north, for each letter of one to four of them.
const HENSEL: [&str; 4] = [
    "c.o...... eo.......",
    "c.o.o.... eo.o..... ko..o.... aoo...... io...o... n.o...o..",
    "c.o.o.o.. eo.o.o... ko.o..o.. aooo..... ioo.....o noo.o.... yo..o.o.. qoo...o.. joo....o. roo..o...",
    "c.o.o.o.o eo.o.o.o. koo.o..o. aoooo.... ioo.oo... noo.o...o yoo.o.o.. qooo..o.. joo..o.o. rooo.o... \
     too..o..o woo...oo. zoo..oo..",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Hensel,
    Map,
    OtherLattice,
    Wolfram,
    Generations,
    History,
    Range,
    Table,
    Tree,
}

pub struct Sample {
    /// The rule's spelling, or the text of its file.
    pub text: String,
    pub range: i32,
    pub next: Definition,
}

impl Sample {
    pub fn automaton(&self) -> Automaton {
        let read = match self.text.starts_with("@RULE") {
            true => Automaton::from_rule_file(self.text.as_bytes()).map_err(|error| error.to_string()),
            false => self.text.parse::<Automaton>().map_err(|error| error.to_string()),
        };
        read.unwrap_or_else(|error| panic!("{error}\n{}", self.text))
    }
}

pub struct Dice {
    random: Pcg32,
    seed: u64,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { random: Pcg32::seed_from_u64(seed), seed }
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.random.next_u32() as usize % limit
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Mostly empty and live cells, with every other state among them.
    pub fn soup(&mut self, area: Rect, states: u16) -> States {
        let mut cells = Vec::new();
        for y in area.y..area.y + area.height as i64 {
            for x in area.x..area.x + area.width as i64 {
                let any = self.below(states.into()) as u8;
                cells.push((x, y, self.pick(&[0, 0, 1, any])));
            }
        }
        cells.into_iter().collect()
    }

    pub fn sample(&mut self, family: Family) -> Sample {
        let (text, next) = match family {
            Family::Hensel => self.births_and_survivals(MOORE, true),
            Family::Map => self.map(true),
            Family::OtherLattice => {
                let ring = self.pick(&[HEXAGONAL, VON_NEUMANN]);
                self.births_and_survivals(ring, true)
            }
            Family::Wolfram => self.wolfram(),
            Family::Generations => self.generations(),
            Family::History => self.history(),
            Family::Range => return self.range(),
            Family::Table => self.table(),
            Family::Tree => self.tree(),
        };
        Sample { text, range: 1, next }
    }

    fn births_and_survivals(&mut self, ring: &'static [(i32, i32)], may_have_b0: bool) -> (String, Definition) {
        let (mut text, mut lives) = (String::new(), [[false; 256]; 2]);
        let has_letters = ring.len() == 8 && self.below(4) > 0;
        for (half, lives) in ["B", "/S"].into_iter().zip(&mut lives) {
            text += half;
            for count in 0..=ring.len() {
                if self.below(2) == 0 || half == "B" && count == 0 && (!may_have_b0 || self.below(2) == 0) {
                    continue;
                }
                text += &count.to_string();
                let pictures = HENSEL.get(count.min(8 - count).wrapping_sub(1)).filter(|_| has_letters);
                let pictures = pictures.into_iter().flat_map(|pictures| pictures.split_whitespace());
                let named: Vec<_> = pictures.filter(|_| self.below(2) == 0).collect();
                let is_negative = named.is_empty() || self.below(2) == 0;
                text += if is_negative && !named.is_empty() { "-" } else { "" };
                text.extend(named.iter().map(|picture| &picture[..1]));
                for bits in (0..=u8::MAX).filter(|bits| bits.count_ones() as usize == count) {
                    let positive = if count > 4 { !bits } else { bits };
                    lives[usize::from(bits)] =
                        named.iter().any(|picture| shows(&picture[1..], positive)) != is_negative;
                }
            }
        }
        text += ["V", "H", ""][ring.len() / 2 - 2];
        let next = move |at: View| {
            let bits = ring.iter().rev().fold(0, |bits, &(x, y)| bits << 1 | usize::from(at(x, y)));
            lives[usize::from(at(0, 0))][bits].into()
        };
        (text, Box::new(next))
    }

    fn map(&mut self, has_two_states: bool) -> (String, Definition) {
        const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        let mut cells = [self.pick(&[MOORE, MOORE, HEXAGONAL, VON_NEUMANN]), &[(0, 0)]].concat();
        let is_mirrored = has_two_states && cells.len() == 7;
        cells.sort_by_key(|&(x, y)| (if is_mirrored { -y } else { y }, x));
        let mut bits: Vec<_> = (0..1 << cells.len()).map(|_| self.below(2) as u8).collect();
        bits[0] &= u8::from(has_two_states);
        let digit = |six: &[u8]| (0..6).fold(0, |digit, bit| digit << 1 | six.get(bit).unwrap_or(&0));
        let digits: String = bits.chunks(6).map(|six| char::from(DIGITS[usize::from(digit(six))])).collect();
        let next = move |at: View| bits[cells.iter().fold(0, |index, &(x, y)| index << 1 | usize::from(at(x, y)))];
        (format!("MAP{digits}"), Box::new(next))
    }

    fn wolfram(&mut self) -> (String, Definition) {
        let number = 2 * self.below(128) as u8;
        let next = move |at: View| at(0, 0) | number >> (4 * at(-1, -1) + 2 * at(0, -1) + at(1, -1)) & 1;
        (format!("W{number}"), Box::new(next))
    }

    fn generations(&mut self) -> (String, Definition) {
        let states = self.pick(&[3, 4, 5, 7, 8, 21, 200, 256]);
        let ring = self.pick(&[MOORE, MOORE, HEXAGONAL, VON_NEUMANN]);
        let (text, plain) = if self.below(4) == 0 { self.map(false) } else { self.births_and_survivals(ring, false) };
        let text = match text.trim_end_matches(['H', 'V']).strip_prefix('B').and_then(|rest| rest.split_once("/S")) {
            Some((birth, survival)) => format!("{survival}/{birth}/{states}{}", ["V", "H", ""][ring.len() / 2 - 2]),
            None => format!("{text}/{states}"),
        };
        (text, decaying(plain, states))
    }

    fn history(&mut self) -> (String, Definition) {
        let ring = self.pick(&[MOORE, MOORE, HEXAGONAL, VON_NEUMANN]);
        let (text, plain) = self.births_and_survivals(ring, false);
        let next = move |at: View| {
            let lives = plain(&|x, y| at(x, y) % 2) == 1;
            let survives = lives && ring.iter().all(|&(x, y)| at(x, y) != 6);
            match at(0, 0) {
                0 | 2 if lives => 1,
                4 if lives => 3,
                1 if !survives => 2,
                3 | 5 if !survives => 4,
                same => same,
            }
        };
        (format!("{text}History"), Box::new(next))
    }

    fn range(&mut self) -> Sample {
        let (range, shape, middle) = (1 + self.below(5) as i32, self.pick(&['M', 'N', 'C']), self.below(2));
        let square = (-range..=range).flat_map(|y| (-range..=range).map(move |x| (x, y)));
        let is_counted = |&(x, y): &(i32, i32)| match shape {
            _ if (x, y) == (0, 0) => middle == 1,
            'N' => x.abs() + y.abs() <= range,
            'C' => f64::from(x).hypot(y.into()) < f64::from(range) + 0.5,
            _ => true,
        };
        let cells: Vec<_> = square.filter(is_counted).collect();
        let [birth, survival] = [(); 2].map(|()| {
            let least = 1 + self.below(cells.len() / 3);
            least..=least + self.below(cells.len() / 2)
        });
        let states = self.pick(&[0, 0, 3, 9]);
        let [b1, b2, s1, s2] = [birth.start(), birth.end(), survival.start(), survival.end()];
        let text = format!("R{range},C{states},M{middle},S{s1}..{s2},B{b1}..{b2},N{shape}");
        let plain = move |at: View| {
            let count = cells.iter().filter(|&&(x, y)| at(x, y) == 1).count();
            if at(0, 0) == 1 { &survival } else { &birth }.contains(&count).into()
        };
        Sample { text, range, next: decaying(Box::new(plain), states.max(2)) }
    }

    /// Each input is a variable of its own, but the result may repeat the middle cell's.
    fn table(&mut self) -> (String, Definition) {
        let (name, ring, symmetries): (_, &[_], &[_]) =
            self.pick(&[
                (
                    "Moore",
                    MOORE,
                    &[
                        "none",
                        "rotate4",
                        "rotate8",
                        "rotate4reflect",
                        "rotate8reflect",
                        "reflect_horizontal",
                        "permute",
                    ][..],
                ),
                ("vonNeumann", VON_NEUMANN, &["none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute"]),
                ("hexagonal", HEXAGONAL, &["none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute"]),
                ("oneDimensional", &[(-1, 0), (1, 0)], &["none", "reflect", "permute"]),
            ]);
        let (states, symmetry) = (self.pick(&[2, 3, 4, 6, 40]), self.pick(symmetries));
        let mut text = format!(
            "@RULE Table{}\n@TABLE\nn_states:{states}\nneighborhood:{name}\nsymmetries:{symmetry}\n",
            self.seed
        );
        let everything: Vec<u8> = (0..states).collect();
        let mut transitions = Vec::new();
        for line in 0..12 {
            let mut inputs = vec![everything.clone(); 1 + ring.len()];
            // The last of these keeps empty space empty.
            for least in [0, 0, 1] {
                let mut set: Vec<_> = (least..states).filter(|_| self.below(3) == 0).collect();
                set.extend(set.is_empty().then_some(1));
                inputs[self.below(1 + ring.len())] = set;
            }
            let output = (self.below(4) > 0).then(|| self.below(states.into()) as u8);
            let names: Vec<_> = (0..inputs.len()).map(|input| format!("v{line}_{input}")).collect();
            for (name, set) in names.iter().zip(&inputs) {
                text += &format!("var {name}={{{}}}\n", set.iter().map(u8::to_string).collect::<Vec<_>>().join(","));
            }
            text += &format!("{},{}\n", names.join(","), output.map_or(names[0].clone(), |state| state.to_string()));
            transitions.push((inputs, output));
        }
        let next = move |at: View| {
            let around: Vec<_> = ring.iter().map(|&(x, y)| at(x, y)).collect();
            let is_fit = |inputs: &[Vec<u8>]| inputs[0].contains(&at(0, 0)) && fits(&inputs[1..], &around, symmetry);
            transitions.iter().find(|(inputs, _)| is_fit(inputs)).and_then(|(_, output)| *output).unwrap_or(at(0, 0))
        };
        (text, Box::new(next))
    }

    fn tree(&mut self) -> (String, Definition) {
        const ORDER: [(i32, i32); 9] = [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];
        const WIDTH: usize = 4;
        let (states, neighbours) = (self.pick(&[2, 3, 5]), self.pick(&[4, 8]));
        let count = neighbours * WIDTH + 1;
        let mut text = format!("@RULE Tree{}\n@TREE\n", self.seed);
        text += &format!("num_states={states}\nnum_neighbors={neighbours}\nnum_nodes={count}\n");
        let mut nodes: Vec<Vec<usize>> = Vec::new();
        for number in 0..count {
            let (first, choices) = (number / WIDTH).checked_sub(1).map_or((0, states), |below| (below * WIDTH, WIDTH));
            // The first node of each depth leads from empty space to state 0.
            let child = |state| first + if number % WIDTH + state == 0 { 0 } else { self.below(choices) };
            nodes.push((0..states).map(child).collect());
            text +=
                &nodes[number].iter().fold((number / WIDTH + 1).to_string(), |line, child| format!("{line} {child}"));
            text += "\n";
        }
        let next = move |at: View| {
            ORDER[8 - neighbours..].iter().fold(count - 1, |node, &(x, y)| nodes[node][usize::from(at(x, y))]) as u8
        };
        (text, Box::new(next))
    }
}

/// Whether a picture of the ring shows these neighbours in some orientation.
fn shows(picture: &str, bits: u8) -> bool {
    let drawn = picture.bytes().rev().fold(0_u8, |drawn, cell| drawn << 1 | u8::from(cell == b'o'));
    let mirrored = drawn.reverse_bits().rotate_left(1);
    (0..4).any(|turns| [drawn, mirrored].contains(&bits.rotate_left(2 * turns)))
}

fn decaying(plain: Definition, states: u16) -> Definition {
    Box::new(move |at| match (at(0, 0), plain(&|x, y| (at(x, y) == 1).into())) {
        (0, born) => born,
        (1, 1) => 1,
        (state, _) => ((u16::from(state) + 1) % states) as u8,
    })
}

/// Whether the neighbours, in some order that the symmetry allows, are each in their set.
fn fits(sets: &[Vec<u8>], around: &[u8], symmetry: &str) -> bool {
    let size = around.len();
    if symmetry == "permute" {
        // By Hall's theorem, the sets can be matched if no group of the narrow ones has too few takers.
        let widest = sets.iter().map(Vec::len).max().unwrap_or(0);
        let narrow: Vec<_> = sets.iter().filter(|set| size <= 4 || set.len() < widest).collect();
        return (0..1_u32 << narrow.len()).all(|group| {
            let takes = |state: &&u8| (0..narrow.len()).any(|set| group >> set & 1 == 1 && narrow[set].contains(state));
            around.iter().filter(takes).count() >= group.count_ones() as usize
        });
    }
    let turns = symmetry.chars().find_map(|c| c.to_digit(10)).unwrap_or(if symmetry == "reflect" { 2 } else { 1 });
    let directions = if symmetry.contains("reflect") { &[1, size - 1][..] } else { &[1] };
    (0..size).step_by(size / turns as usize).any(|start| {
        directions
            .iter()
            .any(|step| (0..size).all(|place| sets[place].contains(&around[(start + step * place) % size])))
    })
}
