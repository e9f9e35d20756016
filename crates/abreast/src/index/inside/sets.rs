//! Disjoint sets whose members each point one of two ways.

use alloc::vec;
use alloc::vec::Vec;

/// A union-find forest. The root of a set is its lowest member.
pub(super) struct Sets {
    parents: Vec<u32>,
    /// Whether each member points against its parent.
    opposed: Vec<bool>,
}

impl Sets {
    pub(super) fn new(len: usize) -> Self {
        Self { parents: (0..len as u32).collect(), opposed: vec![false; len] }
    }

    /// The root of a member's set, and whether the member points against it.
    pub(super) fn find(&mut self, mut member: usize) -> (usize, bool) {
        let mut opposed = false;
        while self.parents[member] as usize != member {
            let parent = self.parents[member] as usize;
            self.opposed[member] ^= self.opposed[parent];
            self.parents[member] = self.parents[parent];
            opposed ^= self.opposed[member];
            member = self.parents[member] as usize;
        }
        (member, opposed)
    }

    /// Members that are in one set already stay as they are.
    pub(super) fn join(&mut self, a: usize, b: usize, opposed: bool) {
        let ((a, a_opposed), (b, b_opposed)) = (self.find(a), self.find(b));
        if a != b {
            self.parents[a.max(b)] = a.min(b) as u32;
            self.opposed[a.max(b)] = opposed ^ a_opposed ^ b_opposed;
        }
    }

    /// Numbers the sets in the order of their roots, but for those whose root is not `wanted`.
    pub(super) fn numbered(self, wanted: impl Fn(usize) -> bool) -> Numbered {
        let (Self { parents: mut numbers, mut opposed }, mut count) = (self, 0);
        for member in 0..numbers.len() {
            // A parent is lower than its children, so it has its number already.
            let parent = numbers[member] as usize;
            if parent != member {
                (numbers[member], opposed[member]) = (numbers[parent], opposed[member] ^ opposed[parent]);
            } else if wanted(member) {
                (numbers[member], count) = (count, count + 1);
            } else {
                numbers[member] = u32::MAX;
            }
        }
        Numbered { numbers, opposed }
    }
}

/// Sets that no longer change.
pub(super) struct Numbered {
    numbers: Vec<u32>,
    opposed: Vec<bool>,
}

impl Numbered {
    /// The number of a member's set, and whether the member points against its root.
    pub(super) fn get(&self, member: usize) -> Option<(usize, bool)> {
        let number = self.numbers[member];
        (number != u32::MAX).then_some((number as usize, self.opposed[member]))
    }
}
