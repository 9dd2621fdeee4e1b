//! Golly's macrocell format (`.mc`): a quadtree in which each distinct node is written once.

use std::io::{self, Write};

use super::draft::Draft;
use super::error::Result;
use super::runs::Alphabet;
use super::text::{Line, Lines, after, quoted};
use super::{Pattern, Warning};
use crate::{BigUint, Cells, Quad, QuadtreeBuilder};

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

struct Tree {
    builder: QuadtreeBuilder,
    built: usize,
    nodes: Vec<Node>,
    /// For each node, whether a later one has it as a child.
    used: Vec<bool>,
}

pub fn read(lines: Lines, draft: &mut Draft) -> Result<Cells> {
    let mut tree = Tree { builder: QuadtreeBuilder::new(), built: 0, nodes: Vec::new(), used: Vec::new() };
    let mut last_node_line = None;
    let mut is_timeline = false;
    for line in lines.filled() {
        let node = match line.text.as_bytes()[0] {
            b'.' | b'*' | b'$' => leaf(line.text).and_then(|bits| tree.build(Quad::Leaf(bits))),
            b'0'..=b'9' => tree.read_branch(line.text, draft.alphabet),
            _ => {
                read_comment(&line, draft)?;
                is_timeline |= line.text.starts_with("#FRAME");
                continue;
            }
        };
        tree.nodes.push(node.map_err(|why| line.error(format!("node {}: {why}", tree.nodes.len() + 1)))?);
        tree.used.push(false);
        last_node_line = Some(line);
    }
    if let (Some(Node::Small { .. }), Some(line)) = (tree.nodes.last(), last_node_line) {
        return Err(line.error("the last node is smaller than 8×8, so the file is cut short; copy it again"));
    }
    // A timeline has a root for each frame.
    if !is_timeline && tree.used.iter().rev().skip(1).any(|used| !used) {
        draft.warnings.push(Warning::UnusedNodes);
    }
    Ok(tree.builder.finish())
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
    fn build(&mut self, quad: Quad) -> std::result::Result<Node, String> {
        self.builder.push(quad).map_err(|error| error.to_string())?;
        self.built += 1;
        Ok(Node::Built(self.built))
    }

    fn read_branch(&mut self, text: &str, alphabet: Alphabet) -> std::result::Result<Node, String> {
        let mut numbers = text.split_ascii_whitespace().map(|word| word.parse::<u32>().ok());
        let [Some(Some(level @ 1..)), Some(Some(nw)), Some(Some(ne)), Some(Some(sw)), Some(Some(se)), None] =
            std::array::from_fn(|_| numbers.next())
        else {
            return Err(format!("{} is not a level and four children; the file may be cut short", quoted(text)));
        };
        let (mut children, mut bits) = ([0; 4], 0);
        for (quarter, number) in (0..).zip([nw, ne, sw, se]).filter(|&(_, number)| number != 0) {
            let place = |small: u64| small << ((quarter / 2 * LEAF_SIDE + quarter % 2) << (level - 1));
            match self.nodes.get(number as usize - 1) {
                _ if level == 1 => bits |= place(alphabet.is_live(number.into())?.into()),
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
    writeln!(out, "[M2] (terra)\n#R {}{}", universe.rule(), universe.topology())?;
    if *universe.generation() != BigUint::ZERO {
        writeln!(out, "#G {}", universe.generation())?;
    }
    notes.write_lines(out)?;
    let mut line = Vec::new();
    for quad in universe.cells().quadtree() {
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

fn spell_leaf(bits: u64, line: &mut Vec<u8>) {
    let rows = (u64::BITS - bits.leading_zeros()).div_ceil(LEAF_SIDE).max(1);
    for row in bits.to_le_bytes().into_iter().take(rows as usize) {
        line.extend((0..u8::BITS - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { b'*' } else { b'.' }));
        line.push(b'$');
    }
}
