//! One convex shape.

use alloc::vec::Vec;

use abreast::math::{Float, Scalar, Vector2};
use abreast::soa::Element;

use super::outline;
use super::pose::{Pose, Space};
use crate::error::{Error, require_not_negative};

/// A solid convex shape: every point within a radius of the hull of some vertices.
///
/// A collapsed shape acts as the simpler shape. Each constructor gives [`Error::Invalid`] for a number
/// that is not finite, a negative size or an empty list.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::{Error, shape::Convex};
///
/// let pebble = Convex::polygon(&[Vec2::ZERO, Vec2::X, Vec2::Y])?.rounded(0.1)?;
/// assert_eq!((pebble.vertices().len(), pebble.radius()), (3, 0.1));
///
/// let dart = [Vec2::ZERO, Vec2::X, Vec2::new(0.2, 0.2), Vec2::Y];
/// assert!(matches!(Convex::polygon(&dart), Err(Error::Concave { vertex: 2, .. })));
/// assert_eq!(Convex::hull(&dart)?.vertices().len(), 3);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Convex<V: Space> {
    vertices: Vec<V>,
    radius: V::Float,
    /// The vertices are those of a 3D box along the axes, and bit `k` of an index tells the side along axis `k`.
    is_box: bool,
}

impl<V: Space> Convex<V> {
    /// A circle or a sphere around the origin.
    pub fn sphere(radius: V::Float) -> Result<Self, Error> {
        Self::hull(&[V::zero()])?.rounded(radius)
    }

    /// The points within `radius` of a segment. A radius of 0 makes the segment.
    pub fn capsule(start: V, end: V, radius: V::Float) -> Result<Self, Error> {
        Self::hull(&[start, end])?.rounded(radius)
    }

    /// The rectangle or box that reaches `half_size` from the origin each way.
    pub fn cuboid(half_size: V) -> Result<Self, Error> {
        if !(half_size.is_finite() && half_size.min_element() >= Float::zero()) {
            return Err(Error::Invalid { what: "half size of a box", must_be: "finite and not negative" });
        }
        let corner = |index: usize| {
            V::from_fn(|axis| (if index >> axis & 1 == 1 { half_size } else { -half_size }).component(axis))
        };
        let corners: Vec<V> = (0..1 << V::DIMENSIONS).map(corner).collect();
        let is_box = V::DIMENSIONS == 3;
        Ok(Self { is_box, ..Self::hull(&corners)? })
    }

    /// The convex hull of points in any order, such as a piece made by V-HACD.
    ///
    /// In 3D the points inside the hull are kept. They cost time and change no distance.
    pub fn hull<E: Element<Record = V>>(points: &[E]) -> Result<Self, Error> {
        let points: Vec<V> = points.iter().map(E::to_record).collect();
        if points.is_empty() || points.len() > 1 << 24 {
            return Err(Error::Invalid { what: "number of vertices", must_be: "from 1 to 2^24" });
        }
        if !points.iter().all(|point| point.is_finite()) {
            return Err(Error::Invalid { what: "vertices of a shape", must_be: "finite" });
        }
        let vertices = if V::DIMENSIONS == 2 { outline::hull(&points) } else { points };
        Ok(Self { vertices, radius: Float::zero(), is_box: false })
    }

    /// The same core with this radius in place of its own.
    pub fn rounded(self, radius: V::Float) -> Result<Self, Error> {
        require_not_negative(radius, "radius")?;
        Ok(Self { radius, ..self })
    }

    /// This shape, turned and moved: to make it a part of a compound, say.
    pub fn placed(self, pose: Pose<V>) -> Result<Self, Error> {
        let frame = pose.frame();
        let vertices: Vec<V> = self.vertices.iter().map(|&vertex| frame.place(vertex)).collect();

        let is_box = self.is_box && pose.rotation == V::UNTURNED;
        Ok(Self { radius: self.radius, is_box, ..Self::hull(&vertices)? })
    }

    /// The vertices of the core. In 2D they run anticlockwise, and each is a corner.
    #[must_use]
    pub fn vertices(&self) -> &[V] {
        &self.vertices
    }

    /// How far the surface is from the core.
    #[must_use]
    pub fn radius(&self) -> V::Float {
        self.radius
    }

    pub(super) fn is_box(&self) -> bool {
        let is_solid = || (self.vertices[7] - self.vertices[0]).min_element() > Float::zero();
        self.is_box && is_solid()
    }
}

/// A list of one part, so that a convex shape goes wherever a compound does.
impl<V: Space> From<Convex<V>> for Vec<Convex<V>> {
    fn from(part: Convex<V>) -> Self {
        alloc::vec![part]
    }
}

impl<T: Scalar> Convex<Vector2<T>> {
    /// The polygon inside a convex outline, which may run either way and repeat a vertex.
    ///
    /// # Errors
    /// [`Error::Concave`] if the outline crosses itself, or has a dent deeper than the rounding of its
    /// coordinates.
    pub fn polygon<E: Element<Record = Vector2<T>>>(outline: &[E]) -> Result<Self, Error> {
        let hull = Self::hull(outline)?;
        outline::check_convex(&outline.iter().map(E::to_record).collect::<Vec<_>>(), &hull.vertices)?;
        Ok(hull)
    }
}
