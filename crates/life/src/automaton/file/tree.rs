//! `@TREE`: a decision tree that asks for one cell's state at each level.

use super::{Block, Line, Neighbourhood, Result, fault, uncommented};
use crate::format::text::quoted;

/// The places in a block that a tree asks about, from its root down. With four neighbours it starts halfway.
const ORDER: [usize; 9] = [0, 2, 6, 8, 1, 3, 5, 7, 4];

pub(super) struct Tree {
    pub states: u16,
    pub neighbourhood: Neighbourhood,
    /// For each node and state, where the next node starts, or at the last level the answer. The root is last.
    branches: Vec<u32>,
}

impl Tree {
    pub(super) fn read<'a>(heading: &Line<'a>, body: impl Iterator<Item = Line<'a>>) -> Result<Self> {
        let (mut states, mut neighbours, mut nodes) = (None, None, None);
        let (mut branches, mut depths, mut last) = (Vec::new(), Vec::new(), *heading);
        for line in body {
            last = line;
            if let Some((name, value)) = uncommented(&line).split_once('=') {
                match (name.trim(), value.trim().parse::<u32>()) {
                    _ if !depths.is_empty() => return Err(fault(&line, "the settings must come before the nodes")),
                    ("num_states", Ok(number @ 2..=256)) => states = Some(number),
                    ("num_neighbors", Ok(number @ (4 | 8))) => neighbours = Some(number),
                    ("num_nodes", Ok(number)) => nodes = Some(number),
                    _ => return Err(fault(&line, SETTINGS)),
                }
                continue;
            }
            let states = states.ok_or_else(|| fault(&line, SETTINGS))?;
            depths.push(read_node(&line, states, &depths, &mut branches)?);
        }
        let (Some(states), Some(neighbours), Some(nodes)) = (states, neighbours, nodes) else {
            return Err(fault(heading, SETTINGS));
        };
        if depths.len() != nodes as usize || depths.last() != Some(&(neighbours + 1)) {
            let cause = format!("the tree must have {nodes} nodes, the last of depth {}", neighbours + 1);
            return Err(fault(&last, format!("{cause}; the file may be cut short")));
        }
        let neighbourhood = if neighbours == 4 { Neighbourhood::VonNeumann } else { Neighbourhood::Moore };
        Ok(Self { states: states as u16, neighbourhood, branches })
    }

    pub(super) fn next(&self, block: Block) -> u8 {
        let places = &ORDER[8 - self.neighbourhood.size() as usize..];
        let root = self.branches.len() - usize::from(self.states);
        places.iter().fold(root, |node, &place| self.branches[node + usize::from(block[place])] as usize) as u8
    }
}

const SETTINGS: &str = "a tree starts with num_states= (2 to 256), num_neighbors= (4 or 8) and num_nodes=";

/// Adds a node's branches, and returns its depth.
fn read_node(line: &Line, states: u32, depths: &[u32], branches: &mut Vec<u32>) -> Result<u32> {
    let numbers: Option<Vec<u32>> = uncommented(line).split_whitespace().map(|word| word.parse().ok()).collect();
    let numbers = numbers.filter(|numbers| numbers.len() == states as usize + 1 && (1..=9).contains(&numbers[0]));
    let Some([depth, children @ ..]) = numbers.as_deref() else {
        return Err(fault(line, format!("{} is not a node, which is a depth and {states} numbers", quoted(line.text))));
    };
    for &child in children {
        branches.push(match depth {
            1 if child < states => child,
            1 => return Err(fault(line, format!("there is no state {child} among {states}"))),
            _ if depths.get(child as usize) == Some(&(depth - 1)) => child * states,
            _ => return Err(fault(line, format!("node {child} is not an earlier node of depth {}", depth - 1))),
        });
    }
    Ok(*depth)
}
