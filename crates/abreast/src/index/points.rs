//! An index of points.

use super::{Index, Points, finite};
use crate::Error;
use crate::batch::Input;
use crate::math::{PlainVector, Vec3};

/// An index of a cloud of points, in 2D or 3D. Its queries are those of [`Index`].
///
/// ```
/// use abreast::prelude::*;
///
/// let mut cloud = PointIndex::new(&[Vec3::X, Vec3::Y])?;
/// assert_eq!(cloud.nearest(Vec3::Y * 3.0).element().to_vec()?, [1]);
///
/// cloud.refit(&[Vec3::Y, Vec3::X])?;
/// assert_eq!(cloud.nearest(Vec3::Y * 3.0).element().to_vec()?, [0]);
/// # Ok::<(), abreast::Error>(())
/// ```
pub type PointIndex<V = Vec3> = Index<Points<V>>;

impl<V: PlainVector> PointIndex<V> {
    /// Indexes `points`.
    ///
    /// # Errors
    /// [`Error::NotFinite`] names the first point that is not.
    pub fn new(points: impl Input<V>) -> Result<Self, Error> {
        Self::build(finite::<Points<V>>(points)?, ())
    }

    /// Moves the points, faster than building anew. Results stay exact, but searches slow down as
    /// neighbours drift apart.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and [`Error::LengthMismatch`]. The index is then unchanged.
    pub fn refit(&mut self, points: impl Input<V>) -> Result<(), Error> {
        self.move_to(finite::<Points<V>>(points)?)
    }
}
