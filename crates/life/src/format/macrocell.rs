//! Golly's macrocell format (`.mc`): a quadtree in which each distinct node is written once.

use std::array;
use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::alphabet::Alphabet;
use super::draft::Draft;
use super::error::Result;
use super::text::{Line, Lines, after, quoted};
use super::{Pattern, Warning};
use crate::automaton::Family;
use crate::cells::tree;
use crate::states::{MAX_PLANES, planes_for};
use crate::{BigUint, Quad, QuadtreeBuilder, States};

const LEAF_LEVEL: u32 = 3;
const LEAF_SIDE: u32 = 1 << LEAF_LEVEL;

/// A line of the file. Multi-state files, LifeHistory among them, build their leaves from smaller nodes.
#[derive(Clone, Copy)]
enum Node {
    /// Smaller than a leaf, and laid out as the top left of one.
    Small { level: u32, bits: u64 },
    /// Its number in the builder.
    Built(usize),
}

/// One bit of the states.
#[derive(Default)]
struct Tree {
    bit: usize,
    builder: QuadtreeBuilder,
    built: usize,
    nodes: Vec<Node>,
    /// For each node, whether a later one has it as a child.
    used: Vec<bool>,
}

pub fn read(lines: Lines, draft: &mut Draft) -> Result<States> {
    let mut tree = Tree::default();
    let mut last_node_line = None;
    let mut is_timeline = false;
    for line in lines.filled() {
        if is_node(&line) {
            tree.read_node(&line, draft.alphabet)?;
            last_node_line = Some(line);
        } else {
            read_comment(&line, draft)?;
            is_timeline |= line.text.starts_with("#FRAME");
        }
    }
    if let (Some(Node::Small { .. }), Some(line)) = (tree.nodes.last(), last_node_line) {
        return Err(line.error("the last node is smaller than 8×8, so the file is cut short; copy it again"));
    }
    // A timeline has a root for each frame.
    if !is_timeline && tree.used.iter().rev().skip(1).any(|used| !used) {
        draft.warnings.push(Warning::UnusedNodes);
    }
    let mut planes = vec![tree.builder.finish()];
    for bit in 1..planes_for(draft.states()) {
        let mut tree = Tree { bit, ..Tree::default() };
        lines.filled().filter(is_node).try_for_each(|line| tree.read_node(&line, draft.alphabet))?;
        planes.push(tree.builder.finish());
    }
    Ok(States::from_planes(planes))
}

fn is_node(line: &Line) -> bool {
    matches!(line.text.as_bytes()[0], b'.' | b'*' | b'$' | b'0'..=b'9')
}

fn read_comment(line: &Line, draft: &mut Draft) -> Result<()> {
    match line.text.split_once([' ', '\t']) {
        Some(("#R", rule)) => draft.set_rule(rule, line)?,
        Some(("#G", generation)) => draft.set_generation(generation, line)?,
        Some(("#FRAMES" | "#FRAME", _)) => {}
        _ if line.text.starts_with('#') => draft.notes.read_line(line.text),
        _ if after(line.text, "[M2]").is_some() => {}
        _ => return Err(line.error(format!("{} is neither a macrocell's leaf nor a node", quoted(line.text)))),
    }
    Ok(())
}

fn leaf(text: &str) -> std::result::Result<u64, String> {
    let (mut bits, mut x, mut y) = (0, 0, 0);
    for byte in text.bytes() {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' | b'*' if x < LEAF_SIDE && y < LEAF_SIDE => {
                bits |= u64::from(byte == b'*') << (y * LEAF_SIDE + x);
                x += 1;
            }
            _ => return Err(format!("{} is not a leaf, which is at most 8×8 in `.`, `*` and `$`", quoted(text))),
        }
    }
    Ok(bits)
}

impl Tree {
    fn read_node(&mut self, line: &Line, alphabet: Alphabet) -> Result<()> {
        let node = match line.text.as_bytes()[0] {
            b'0'..=b'9' => self.read_branch(line.text, alphabet),
            _ => leaf(line.text).and_then(|bits| self.build(Quad::Leaf(if self.bit == 0 { bits } else { 0 }))),
        };
        self.nodes.push(node.map_err(|why| line.error(format!("node {}: {why}", self.nodes.len() + 1)))?);
        self.used.push(false);
        Ok(())
    }

    fn build(&mut self, quad: Quad) -> std::result::Result<Node, String> {
        self.builder.push(quad).map_err(|error| error.to_string())?;
        self.built += 1;
        Ok(Node::Built(self.built))
    }

    fn read_branch(&mut self, text: &str, alphabet: Alphabet) -> std::result::Result<Node, String> {
        let mut numbers = text.split_ascii_whitespace().map(|word| word.parse::<u32>().ok());
        let [Some(Some(level @ 1..)), Some(Some(nw)), Some(Some(ne)), Some(Some(sw)), Some(Some(se)), None] =
            array::from_fn(|_| numbers.next())
        else {
            return Err(format!("{} is not a level and four children; the file may be cut short", quoted(text)));
        };
        let (mut children, mut bits) = ([0; 4], 0);
        for (quarter, number) in (0..).zip([nw, ne, sw, se]).filter(|&(_, number)| number != 0) {
            let place = |small: u64| small << ((quarter / 2 * LEAF_SIDE + quarter % 2) << (level - 1));
            match self.nodes.get(number as usize - 1) {
                _ if level == 1 => bits |= place((alphabet.state(number.into())? >> self.bit & 1).into()),
                Some(&Node::Small { level: below, bits: small }) if below + 1 == level => bits |= place(small),
                Some(&Node::Built(built)) if level > LEAF_LEVEL => children[quarter as usize] = built,
                Some(_) => return Err(format!("its child {number} is not one level below it; the file is damaged")),
                None => {
                    return Err(format!("it names node {number}, which is not an earlier one; the file is damaged"));
                }
            }
            if level > 1 {
                self.used[number as usize - 1] = true;
            }
        }
        match level {
            ..LEAF_LEVEL => Ok(Node::Small { level, bits }),
            LEAF_LEVEL => self.build(Quad::Leaf(bits)),
            _ => self.build(Quad::Branch { level, children }),
        }
    }
}

pub fn write(Pattern { universe, notes, .. }: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "[M2] (terra)\n#R {}{}", universe.automaton(), universe.topology())?;
    if *universe.generation() != BigUint::ZERO {
        writeln!(out, "#G {}", universe.generation())?;
    }
    notes.write_lines(out)?;
    let states = universe.states();
    // Golly reads 8×8 leaves only in the algorithm that it has for two states.
    if !matches!(universe.automaton().0, Family::TwoState(_)) {
        let mut writer = StatesWriter { out, by_content: FxHashMap::default(), by_address: FxHashMap::default() };
        return writer.square(states.roots().each_ref(), states.level()).map(drop);
    }
    let mut line = Vec::new();
    for quad in states.plane(0).quadtree() {
        line.clear();
        match quad {
            Quad::Leaf(bits) => spell_leaf(bits, &mut line),
            Quad::Branch { level, children: [nw, ne, sw, se] } => write!(line, "{level} {nw} {ne} {sw} {se}")?,
        }
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}

/// Writes each distinct square of many states once, down to 2×2, and gives its number.
struct StatesWriter<'a> {
    out: &'a mut dyn Write,
    by_content: FxHashMap<(u32, [usize; 4]), usize>,
    by_address: FxHashMap<[usize; MAX_PLANES], usize>,
}

impl StatesWriter<'_> {
    fn square(&mut self, planes: [&tree::Tree; MAX_PLANES], level: u32) -> io::Result<usize> {
        let key = planes.map(tree::Tree::address);
        if key == [0; MAX_PLANES] {
            return Ok(0);
        }
        if let Some(&number) = self.by_address.get(&key) {
            return Ok(number);
        }
        let number = if level == tree::LEAF_LEVEL {
            self.part(&planes.map(tree::Tree::rows), level, 0, 0)?
        } else {
            self.node(level, |this, quarter| this.square(planes.map(|plane| &plane.children()[quarter]), level - 1))?
        };
        self.by_address.insert(key, number);
        Ok(number)
    }

    /// At level 0 the number is a cell's state.
    fn part(&mut self, planes: &[&tree::Block; MAX_PLANES], level: u32, x: usize, y: usize) -> io::Result<usize> {
        if level == 0 {
            return Ok(planes.iter().rev().fold(0, |state, rows| state << 1 | (rows[y] >> x & 1) as usize));
        }
        let half = 1 << (level - 1);
        self.node(level, |this, quarter| this.part(planes, level - 1, x + quarter % 2 * half, y + quarter / 2 * half))
    }

    fn node(&mut self, level: u32, child: impl Fn(&mut Self, usize) -> io::Result<usize>) -> io::Result<usize> {
        let children @ [nw, ne, sw, se] = [child(self, 0)?, child(self, 1)?, child(self, 2)?, child(self, 3)?];
        if children == [0; 4] {
            return Ok(0);
        }
        let fresh = self.by_content.len() + 1;
        let number = *self.by_content.entry((level, children)).or_insert(fresh);
        if number == fresh {
            writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
        }
        Ok(number)
    }
}

fn spell_leaf(bits: u64, line: &mut Vec<u8>) {
    let rows = (u64::BITS - bits.leading_zeros()).div_ceil(LEAF_SIDE).max(1);
    for row in bits.to_le_bytes().into_iter().take(rows as usize) {
        line.extend((0..u8::BITS - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { b'*' } else { b'.' }));
        line.push(b'$');
    }
}
