//! Any rule of many states, a cell at a time. Each block's answer is asked of the rule once, and then remembered.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::Automaton;

const SLOTS: usize = 1 << 16;
const UNUSED: u64 = u64::MAX;

/// A block has 72 bits. 56 of them are kept in a slot beside the answer, and the slot's number then tells the other 16.
/// So a hit is exact, and threads share the slots without a lock.
pub(crate) struct Lookup {
    automaton: Automaton,
    /// The bytes of each row that the rule looks at.
    masks: [u32; 3],
    slots: Box<[AtomicU64; SLOTS]>,
}

impl Lookup {
    pub(super) fn new(automaton: &Automaton) -> Self {
        let byte = |place| if place == 4 || automaton.neighbourhood().has(place) { u8::MAX } else { 0 };
        let masks = [0, 3, 6].map(|first| u32::from_le_bytes([byte(first), byte(first + 1), byte(first + 2), 0]));
        let slots: Box<[_]> = (0..SLOTS).map(|_| AtomicU64::new(UNUSED)).collect();
        Self { automaton: automaton.clone(), masks, slots: slots.try_into().expect("there are that many slots") }
    }

    /// The next state of the middle cell of three rows, whose low three bytes are their cells from the west.
    #[inline(always)]
    pub(super) fn next(&self, [above, level, below]: [u32; 3]) -> u8 {
        let rows = [above & self.masks[0], level & self.masks[1], below & self.masks[2]];
        let kept = u64::from(rows[0]) | u64::from(rows[1]) << 24 | u64::from(rows[2] & 0xff) << 48;
        let number = (kept.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16 ^ (rows[2] >> 8) as u16;
        let slot = &self.slots[usize::from(number)];
        let found = slot.load(Ordering::Relaxed);
        if found >> 8 == kept && found != UNUSED {
            return found as u8;
        }
        let state = self.ask(rows);
        slot.store(kept << 8 | u64::from(state), Ordering::Relaxed);
        state
    }

    #[cold]
    fn ask(&self, rows: [u32; 3]) -> u8 {
        self.automaton.next(std::array::from_fn(|place| rows[place / 3].to_le_bytes()[place % 3]))
    }
}
