//! What can go wrong.

use core::fmt;

use abreast_lanes::{Backend, Float, Task, dispatch_narrow};

/// Why a call was refused. A call that fails has written nothing.
///
/// ```
/// use abreast::{Error, prelude::*};
///
/// let error = batch::reflect(&[Vec3::X; 3], &[Vec3::Y; 2]).to_vec().unwrap_err();
/// assert!(matches!(error, Error::LengthMismatch { expected: 3, found: 2, .. }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// Two inputs, or an input and the output, differ in length.
    #[non_exhaustive]
    LengthMismatch {
        /// The length of the first.
        expected: usize,
        /// The length of the one that differs from it.
        found: usize,
    },
    /// An index points past the end of what it indexes.
    #[non_exhaustive]
    IndexOutOfRange {
        /// Which entry of the list holds the index.
        position: usize,
        /// The index.
        index: usize,
        /// The length of what it indexes.
        len: usize,
    },
    /// A vertex or an element has a coordinate that is infinite or NaN.
    #[non_exhaustive]
    NotFinite {
        /// The first that has, counted from 0.
        index: usize,
    },
    /// A flat list of numbers does not divide into whole rows.
    #[non_exhaustive]
    PartialRow {
        /// How many numbers there are.
        len: usize,
        /// How many make a row.
        row: usize,
    },
    /// There are too many elements for `u32` indices, or for an index.
    #[non_exhaustive]
    TooLong {
        /// How many there are.
        len: usize,
    },
    /// A node of a hierarchy has a parent that is not among the nodes.
    #[non_exhaustive]
    ParentOutOfRange {
        /// The node, counted from 0.
        node: usize,
        /// Its parent.
        parent: usize,
        /// How many nodes there are.
        len: usize,
    },
    /// A node of a hierarchy is its own ancestor.
    #[non_exhaustive]
    Cycle {
        /// A node that is part of the cycle, counted from 0.
        node: usize,
    },
    /// A list of matrices does not divide into whole instances of a hierarchy.
    #[non_exhaustive]
    PartialInstance {
        /// How many matrices there are.
        len: usize,
        /// How many make an instance.
        nodes: usize,
    },
    /// This CPU or this build lacks the backend.
    BackendUnavailable(Backend),
    /// The current values of an [`update`](crate::batch::update) were gathered, searched for in an
    /// index, or used outside of that update.
    CurrentOutOfPlace,
}

/// The largest of some indices. That vectorises, as a search that can stop early does not, but only beyond SSE2.
struct Largest<'a, I>(&'a [I]);

impl<I: Into<u32> + Copy> Task<f32> for Largest<'_, I> {
    type Output = u32;

    #[cfg_attr(optimized, inline(always))]
    fn run<F: Float>(self) -> u32 {
        let mut largest = 0;
        for &index in self.0 {
            largest = index.into().max(largest);
        }
        largest
    }
}

impl Error {
    pub(crate) fn check_lengths(expected: usize, found: usize) -> Result<(), Self> {
        if expected == found { Ok(()) } else { Err(Self::LengthMismatch { expected, found }) }
    }

    pub(crate) fn check_u32(len: usize) -> Result<(), Self> {
        if len < u32::MAX as usize { Ok(()) } else { Err(Self::TooLong { len }) }
    }

    /// Checks a list whose entries have `per_entry` indices each.
    pub(crate) fn check_indices<I: Into<u32> + Copy>(
        indices: &[I],
        per_entry: usize,
        len: usize,
    ) -> Result<(), Self> {
        if (dispatch_narrow::<f32, _>(Backend::best(), Largest(indices)) as usize) < len {
            return Ok(());
        }
        match indices.iter().position(|&index| index.into() as usize >= len) {
            Some(at) => Err(Self::IndexOutOfRange {
                position: at / per_entry,
                index: indices[at].into() as usize,
                len,
            }),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LengthMismatch { expected, found } => {
                write!(f, "lengths differ: expected {expected} elements, found {found}")
            }
            Self::IndexOutOfRange { position, index, len } => {
                write!(f, "entry {position} holds the index {index}, but there are only {len} elements")
            }
            Self::NotFinite { index } => write!(f, "entry {index} has a coordinate that is infinite or NaN"),
            Self::PartialRow { len, row } => write!(f, "{len} numbers do not divide into rows of {row}"),
            Self::TooLong { len } => write!(f, "{len} elements are too many for 32-bit indices"),
            Self::ParentOutOfRange { node, parent, len } => {
                write!(f, "node {node} has the parent {parent}, but there are only {len} nodes")
            }
            Self::Cycle { node } => write!(f, "node {node} is its own ancestor"),
            Self::PartialInstance { len, nodes } => {
                write!(f, "{len} matrices do not divide into instances of {nodes} nodes")
            }
            Self::BackendUnavailable(backend) if cfg!(feature = "simd") => {
                write!(f, "the {backend} backend is not available on this CPU")
            }
            Self::BackendUnavailable(backend) => {
                write!(f, "the {backend} backend needs the `simd` feature, which this build lacks")
            }
            Self::CurrentOutOfPlace => {
                f.write_str("the current values of an update can only be read in order, by that update")
            }
        }
    }
}

impl core::error::Error for Error {}
