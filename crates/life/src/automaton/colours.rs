//! What each state looks like, and what it is called.

use super::{Automaton, Family};

pub(super) type Colour = [u8; 3];

const EMPTY: Colour = [0x0b, 0x1d, 0x33];
const LIVE: Colour = [0xf4, 0xee, 0xdf];
/// Dying cells cool from the first of these to the last.
const COOLING: [Colour; 3] = [[0xf2, 0xa6, 0x3c], [0xc8, 0x48, 0x5a], [0x4a, 0x3a, 0x8c]];
/// For the states of a file that gives them no colour.
const SPECTRUM: [Colour; 6] =
    [LIVE, [0xf2, 0xc1, 0x4e], [0xe8, 0x60, 0x4c], [0xb0, 0x68, 0xe0], [0x4c, 0x8c, 0xf0], [0x50, 0xd0, 0x90]];

/// Super's states from 1, in the hues that hobbyists know them by. History has the first six.
const MARKS: [(Colour, &str); 25] = [
    ([0x4c, 0xe0, 0x6c], "on"),
    ([0x22, 0x44, 0xa8], "was on"),
    ([0xf4, 0xee, 0xdf], "marked on"),
    ([0xe0, 0x40, 0x40], "marked off"),
    ([0xf8, 0xe0, 0x48], "on from the start"),
    ([0x78, 0x80, 0x88], "wall"),
    ([0xff, 0x69, 0xb4], "end of trail, on"),
    ([0x88, 0x38, 0xa8], "end of trail, off"),
    ([0x70, 0xc4, 0xff], "on, second trail"),
    ([0x48, 0x60, 0x88], "second trail"),
    ([0x40, 0xe0, 0xd0], "on, third trail"),
    ([0x18, 0x68, 0x68], "third trail"),
    ([0xff, 0xff, 0xff], "on, no trail, white"),
    ([0xff, 0x63, 0x47], "vanishing label"),
    ([0xfa, 0x90, 0x80], "on, no trail, salmon"),
    ([0xc0, 0x70, 0x88], "removable label"),
    ([0xff, 0xa5, 0x20], "on, no trail, orange"),
    ([0xe0, 0xc8, 0x98], "first cycling label"),
    ([0x20, 0xff, 0xff], "on, no trail, cyan"),
    ([0xb8, 0xb8, 0xb8], "second cycling label"),
    ([0xb8, 0xe8, 0x38], "on, no trail, lime"),
    ([0xff, 0xc0, 0xcc], "third cycling label"),
    ([0x10, 0xff, 0x90], "on, no trail, green"),
    ([0x18, 0x28, 0x3c], "hidden label"),
    ([0xff, 0x20, 0x88], "on, no trail, magenta"),
];

/// The colour `step` of `steps` along a path through these.
pub(super) fn along(stops: &[Colour], step: u16, steps: u16) -> Colour {
    let last = usize::from(steps.max(2) - 1);
    let position = usize::from(step) * (stops.len() - 1);
    let (from, to, share) = (stops[position / last], stops[position.div_ceil(last)], position % last);
    std::array::from_fn(|channel| {
        ((usize::from(from[channel]) * (last - share) + usize::from(to[channel]) * share) / last) as u8
    })
}

impl Automaton {
    /// Red, green and blue for each state: a file's `@COLORS`, or else Terra's own.
    pub fn colours(&self) -> Vec<[u8; 3]> {
        let states = self.states();
        let colour = |state: u16| match (&self.0, state) {
            (Family::File(file), _) if let Some(colour) = file.colours[usize::from(state)] => colour,
            (_, 0) => EMPTY,
            (Family::History(_) | Family::Super(_), _) => MARKS[usize::from(state) - 1].0,
            (Family::File(_), _) => along(&SPECTRUM, state - 1, states - 1),
            (_, 1) => LIVE,
            _ => along(&COOLING, state - 2, states - 2),
        };
        (0..states).map(colour).collect()
    }

    /// What a state is called, if anything: a file's `@NAMES`, or else Terra's own.
    pub fn state_name(&self, state: u8) -> Option<&str> {
        match (&self.0, usize::from(state)) {
            _ if u16::from(state) >= self.states() => None,
            (Family::File(file), state) => file.state_names[state].as_deref(),
            (_, 0) => Some("empty"),
            (Family::History(_) | Family::Super(_), state) => Some(MARKS[state - 1].1),
            (_, 1) => Some("alive"),
            _ => Some("dying"),
        }
    }
}
