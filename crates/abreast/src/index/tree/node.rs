//! The parts of a tree.

use super::block::{SlotRecords, WIDTH};
use crate::index::kind::Kind;
use crate::math::{Float, Scalar};
use crate::shape::Aabb;
use crate::soa::width;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct NodeId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LeafId(pub(super) u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Subtree {
    Node(NodeId),
    Leaf(LeafId),
}

/// A [`Subtree`] in one word.
#[derive(Clone, Copy, Default)]
pub(crate) struct Child(u32);

impl Child {
    const LEAF: u32 = 1 << 31;

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn new(subtree: Subtree) -> Self {
        match subtree {
            Subtree::Node(NodeId(node)) => Self(node),
            Subtree::Leaf(LeafId(leaf)) => Self(leaf | Self::LEAF),
        }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn get(self) -> Subtree {
        if self.0 & Self::LEAF == 0 {
            Subtree::Node(NodeId(self.0))
        } else {
            Subtree::Leaf(LeafId(self.0 & !Self::LEAF))
        }
    }
}

/// Where a node or a leaf hangs in its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Link {
    pub(crate) node: NodeId,
    pub(crate) slot: u8,
}

#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Node<K: Kind> {
    /// A box around each child, widened by as much as a kernel can err.
    pub(crate) boxes: SlotRecords<Aabb<K::Point>>,
    pub(super) children: [Child; WIDTH],
    /// For each child, how many copies of each of its elements come before that one, at least, with
    /// lower numbers. A slot with no child has `u16::MAX`.
    pub(super) copies_before: [u16; WIDTH],
    /// The root has none.
    pub(crate) parent: Option<Link>,
    /// How many children it has. They fill the first slots.
    pub(super) len: u8,
    /// The children that hold more than later copies.
    pub(super) fresh: u8,
    pub(super) has_discs: bool,
}

impl<K: Kind> Node<K> {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn child(&self, slot: usize) -> Child {
        self.children[slot % WIDTH]
    }

    /// The child in each slot, and noise in the slots that have none.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn children(&self) -> [Child; WIDTH] {
        self.children
    }

    /// The slots whose children can hold one of the `count` best elements. Leaving out the rest is what
    /// keeps a search short among a million duplicates, which all tie.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn children_for(&self, count: usize) -> u8 {
        if count == 1 || self.fresh.count_ones() == self.len.into() {
            return self.fresh;
        }
        let count = count.min(u16::MAX.into()) as u16;
        (0..WIDTH).fold(0, |children, child| children | u8::from(self.copies_before[child] < count) << child)
    }
}

#[derive(Clone)]
#[repr(C)]
pub(crate) struct Leaf<K: Kind> {
    /// The number of the element in each slot, from the lowest, and then [`Leaf::VACANT`].
    pub(super) numbers: [u32; WIDTH],
    /// Vacant slots repeat the last element.
    pub(crate) elements: SlotRecords<K::Prepared>,
}

impl<K: Kind> Leaf<K> {
    pub(super) const VACANT: u32 = u32::MAX;

    /// The slots that hold elements of their own.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn filled(&self) -> u8 {
        if self.numbers[WIDTH - 1] != Self::VACANT {
            return u8::MAX;
        }
        (0..WIDTH).fold(0, |slots, slot| slots | u8::from(self.numbers[slot] != Self::VACANT) << slot)
    }

    /// The number of the element in a filled slot. Numbers rise with the slots.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn element(&self, slot: usize) -> u32 {
        self.numbers[slot % WIDTH]
    }

    /// The number of the element in each slot, and noise in the vacant ones.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn numbers(&self) -> [u32; WIDTH] {
        self.numbers
    }

    /// Starts to bring its numbers and its elements' shapes into the cache. What is prepared comes after those.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn prefetch_shapes<F: Float>(&self) {
        F::prefetch(&self.numbers[0]);
        self.elements.prefetch::<F>(width::<K::Shape>());
    }

    /// The numbers of its elements.
    pub(super) fn members(&self) -> &[u32] {
        &self.numbers[..self.filled().count_ones() as usize]
    }
}

/// An element's number as a normal float, in the same order, so that lanes can break ties by it.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn label<T: Scalar>(element: u32) -> T {
    T::from_raw(T::MIN_POSITIVE.to_raw() + u64::from(element))
}

/// The inverse of [`label`]. Infinity labels no element.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn labelled<T: Scalar>(label: T) -> Option<u32> {
    (label < T::infinity()).then(|| (label.to_raw() - T::MIN_POSITIVE.to_raw()) as u32)
}
