//! Points as a format hands them on.

use crate::dataset::{About, Dataset};
use crate::error::Result;
use crate::points::{Points, Space};
use crate::source::LONGEST_LINE;
use crate::warning::Warning;

/// The size of a block, for all formats but tables, which go by bytes.
pub(crate) const BLOCK_POINTS: usize = 1 << 16;

/// The bytes of text in a block. It is more than the longest row, so every block makes progress.
pub(crate) const BLOCK_BYTES: usize = 4 * LONGEST_LINE;

pub(crate) trait Blocks: Send {
    /// The next rows, which may all be skipped ones. After `None` or an error it is not called again.
    fn next_block(&mut self) -> Result<Option<Points>>;

    /// What the rows so far give cause for, but for the skipped ones.
    fn warnings(&self) -> Vec<Warning> {
        Vec::new()
    }
}

/// A file that has been read far enough to know what its points mean.
pub(crate) struct Stream<'a> {
    pub space: Space,
    pub about: About,
    pub blocks: Box<dyn Blocks + 'a>,
    #[cfg(feature = "las")]
    pub las_header: Option<Box<crate::lidar::header::LasHeader>>,
}

impl<'a> Stream<'a> {
    pub fn new(space: Space, blocks: impl Blocks + 'a) -> Self {
        Self {
            space,
            about: About::default(),
            blocks: Box::new(blocks),
            #[cfg(feature = "las")]
            las_header: None,
        }
    }

    /// Points that are all in memory.
    pub fn loaded(points: Points, about: About) -> Self {
        Self { about, ..Self::new(points.space(), Loaded::new(points)) }
    }

    /// All the points at once.
    pub fn gather(mut self) -> Result<(Points, About)> {
        let mut all = Points::new(self.space);
        while let Some(block) = self.blocks.next_block()? {
            all.append(&block)?;
        }
        self.about.warnings.extend(self.blocks.warnings());
        Ok((all, self.about))
    }

    pub fn into_cloud(self) -> Result<Dataset> {
        self.gather().map(|(points, about)| Dataset::cloud(points, about))
    }
}

/// Points in memory, cut into blocks.
pub(crate) struct Loaded {
    points: Points,
    /// `None` once the last has been handed on.
    next: Option<usize>,
}

impl Loaded {
    pub fn new(points: Points) -> Self {
        Self { points, next: Some(0) }
    }
}

impl Blocks for Loaded {
    fn next_block(&mut self) -> Result<Option<Points>> {
        Ok(self.next.map(|start| {
            self.next = Some(start + BLOCK_POINTS).filter(|&end| end < self.points.len());
            self.points.slice(start..self.next.unwrap_or(self.points.len()))
        }))
    }
}
