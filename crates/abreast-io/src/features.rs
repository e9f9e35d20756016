//! The records of a file, and which geometry belongs to each.

use crate::cells::Cells;

/// The features of a [`Dataset`](crate::Dataset), counted from 0 in file order: the records of a map, the
/// objects, groups or solids of a mesh, the lines of a table, or the points of a cloud. One that has no
/// geometry keeps its number.
#[derive(Clone, Debug, PartialEq)]
pub struct Features {
    len: usize,
    /// For each part, its feature. Empty if each part is the feature of its own number.
    owners: Vec<u32>,
    attributes: Cells,
}

impl Features {
    /// The number of features.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no features.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The feature that a part of the target belongs to: one of the [`lines`](crate::Polylines::lines), one
    /// of the file's own [`faces`](crate::Mesh::faces), or a point of a cloud.
    pub fn of(&self, part: usize) -> u32 {
        self.owners.get(part).copied().unwrap_or(part as u32)
    }

    /// A feature's values, in the order given to
    /// [`Options::with_kept_columns`](crate::Options::with_kept_columns). One that it lacks is empty.
    pub fn attributes(&self, feature: u32) -> impl ExactSizeIterator<Item = &str> {
        self.attributes.row(feature as usize, self.len)
    }

    pub(crate) fn new(len: usize, owners: Vec<u32>, attributes: Cells) -> Self {
        Self { len, owners, attributes }
    }
}
