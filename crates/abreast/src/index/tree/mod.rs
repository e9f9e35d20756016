//! A bounding volume hierarchy (BVH) with up to eight children in a node, and eight elements in a leaf.
//!
//! A traversal asks a [`Tree`] for its root, a [`Node`] for its children and their bounds, and a [`Leaf`] for
//! its elements. It knows nothing of how they are numbered.

mod block;
mod build;
mod bvh;
mod disc;
mod fit;
mod node;
mod partition;
mod rounding;
mod splits;
#[cfg(test)]
mod validation;

pub(crate) use block::{Row, SlotRecords, Slots, WIDTH, across, holds};
pub(crate) use bvh::{DEEPEST, MOST_ELEMENTS, Tree};
pub(crate) use disc::Disc;
pub(crate) use node::{Child, Leaf, LeafId, Link, Node, NodeId, Subtree, label, labelled};
pub(crate) use rounding::{ROUNDING, widened};
