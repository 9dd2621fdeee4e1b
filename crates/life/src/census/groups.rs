//! Disjoint sets of numbers.

pub(super) struct Groups {
    parents: Vec<usize>,
}

impl Groups {
    /// Each of the numbers below `count` by itself.
    pub(super) fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// The lowest number in the same group.
    pub(super) fn leader(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub(super) fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.leader(one), self.leader(other));
        self.parents[one.max(other)] = one.min(other);
    }

    /// Each member's group, numbered from 0 in the order of their leaders, and how many groups there are.
    pub(super) fn numbered(mut self) -> (Vec<usize>, usize) {
        let mut numbers = Vec::with_capacity(self.parents.len());
        let mut count = 0;
        for member in 0..self.parents.len() {
            let leader = self.leader(member);
            if leader == member {
                numbers.push(count);
                count += 1;
            } else {
                numbers.push(numbers[leader]);
            }
        }
        (numbers, count)
    }
}
