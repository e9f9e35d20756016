//! An index of points.

use alloc::vec::Vec;

use super::base::{Index, all_finite, finite};
use super::kind::Points;
use crate::batch::Input;
use crate::math::{PlainVector, Vec3};
use crate::{Engine, Error};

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
        Self::new_on(points, Engine::new())
    }

    /// [`new`](Self::new), on the threads of `engine`.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn new_on(points: impl Input<V>, engine: Engine) -> Result<Self, Error> {
        Self::build(finite::<Points<V>>(points, engine)?, engine)
    }

    /// [`new_on`](Self::new_on), but the index keeps `points` as its [`elements`](Index::elements), and makes no copy.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let engine = Engine::new().single_threaded();
    /// let mut cloud = PointIndex::from_points(vec![Vec3::X, Vec3::Y], engine)?;
    /// cloud.refit_on(&[Vec3::Y, Vec3::Z], engine)?;
    /// assert_eq!(cloud.elements(), [Vec3::Y, Vec3::Z]);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn from_points(points: Vec<V>, engine: Engine) -> Result<Self, Error> {
        Self::build(all_finite::<Points<V>>(points)?, engine)
    }

    /// Moves the points, faster than building anew. Results stay exact, but searches slow down as
    /// neighbours drift apart.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and [`Error::LengthMismatch`]. The index is then unchanged.
    pub fn refit(&mut self, points: impl Input<V>) -> Result<(), Error> {
        self.refit_on(points, Engine::new())
    }

    /// [`refit`](Self::refit), on the threads of `engine`.
    ///
    /// # Errors
    /// As for [`refit`](Self::refit).
    pub fn refit_on(&mut self, points: impl Input<V>, engine: Engine) -> Result<(), Error> {
        self.move_to(finite::<Points<V>>(points, engine)?, engine)
    }
}
