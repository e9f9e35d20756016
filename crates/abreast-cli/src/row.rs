//! What passes from the reader and the search to the output.

use abreast_io::Points;

/// Points that are read together.
pub struct PointChunk {
    pub points: Points,
    /// The index in the file of its first row.
    pub first: u64,
    /// How many bytes of the file lie before the next chunk.
    pub bytes_read: u64,
}

impl PointChunk {
    /// The index in the file of a row's point.
    pub fn index(&self, row: &Row) -> u64 {
        self.first + self.points.row(row.point as usize)
    }

    /// The two or three coordinates of a row's point.
    pub fn position(&self, row: &Row) -> &[f64] {
        let dimensions = self.points.space().dimensions();
        &self.points.coordinates()[row.point as usize * dimensions..][..dimensions]
    }
}

/// A point, and a part of the target that is near it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    /// Its place in its chunk.
    pub point: u32,
    /// How many features are nearer.
    pub rank: u32,
    pub distance: f64,
    /// In two dimensions, z is 0.
    pub nearest: [f64; 3],
    /// The file's own face, segment or point.
    pub element: u32,
    pub feature: u32,
    pub along: f64,
}
