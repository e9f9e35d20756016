//! The normals of the elements that searches find.

use core::ops::Deref;

use abreast_lanes::{MAX_LANES, Real};

use super::found::Found;
use super::mesh::MeshIndex;
use super::segments::SegmentIndex;
use crate::batch::{Batch, Has, Kernel, Lazy, name};
use crate::math::{Float, PlainVector, Scalar, Vector, Vector2, Vector3};
use crate::query::Frame;
use crate::shape::{Segment, Triangle};
use crate::soa::{Lanes, Value, gather_elements, tuple_record};

/// A result, and the unit normal of the element that it lies on. It dereferences to the result.
///
/// See [`MeshIndex::with_normals`] for an example.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WithNormal<R, V> {
    /// The result of the search.
    pub result: R,
    /// The element's normal: zero if it has collapsed, and infinity where nothing was found.
    pub normal: V,
}

impl<T: Scalar> MeshIndex<T> {
    /// The unit normal of a triangle, on the side from which its corners run anticlockwise.
    ///
    /// It is within 8 u of the longest side over the least altitude, and zero for a triangle of no area.
    /// It is `None` past the last triangle, and so where a search found nothing.
    #[must_use]
    pub fn normal(&self, element: u32) -> Option<Vector3<T>> {
        self.elements().get(element as usize).map(|&triangle| Frame::new(triangle).0.normal)
    }

    /// Adds the [`normal`](Self::normal) to each hit or nearest point of a search of this mesh.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let floor = MeshIndex::new(&[Vec3::ZERO, Vec3::X * 4.0, Vec3::Y * 4.0], &[[0, 1, 2]])?;
    /// let hits = floor.with_normals(floor.first_hit(Ray3::new(Vec3::ONE, -Vec3::Z))).to_vec()?;
    /// assert_eq!((hits[0].t, hits[0].normal), (1.0, Vec3::Z));
    /// assert_eq!(floor.with_normals(floor.nearest(-Vec3::ONE)).normal().to_vec()?, [Vec3::Z]);
    /// assert_eq!(floor.normal(hits[0].element), Some(Vec3::Z));
    /// # Ok::<(), abreast::Error>(())
    /// ```
    pub fn with_normals<R: Value<Scalar = T>>(
        &self,
        found: Lazy<impl Batch<Item = Found<R>>>,
    ) -> Lazy<impl Batch<Item = Found<WithNormal<R, Vector3<T>>>>> {
        found.map(Normals(self.elements()))
    }
}

impl<T: Scalar> SegmentIndex<Vector2<T>> {
    /// The unit normal of a segment, to the right of its direction: so out of an anticlockwise ring.
    ///
    /// It is within 6 u, and zero for a segment of no length. It is `None` past the last segment.
    #[must_use]
    pub fn normal(&self, element: u32) -> Option<Vector2<T>> {
        self.elements().get(element as usize).map(|&segment| <Segment<Vector2<T>>>::normal::<T>(segment))
    }

    /// Adds the [`normal`](Self::normal) to each hit or nearest point of a search of these segments.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let wall = SegmentIndex::new(&[[[2.0f32, -1.0], [2.0, 1.0]]])?;
    /// let hits = wall.with_normals(wall.first_hit(Ray2::new(Vec2::ZERO, Vec2::X)));
    /// assert_eq!(hits.normal().to_vec()?, [Vec2::X]);
    /// assert_eq!(wall.normal(0), Some(Vec2::X));
    /// # Ok::<(), abreast::Error>(())
    /// ```
    pub fn with_normals<R: Value<Scalar = T>>(
        &self,
        found: Lazy<impl Batch<Item = Found<R>>>,
    ) -> Lazy<impl Batch<Item = Found<WithNormal<R, Vector2<T>>>>> {
        found.map(Normals(self.elements()))
    }
}

/// An element that has two sides.
trait Sided: Value {
    type Normal: PlainVector<Float = Self::Scalar>;

    fn normal<F: Float>(element: Lanes<Self, F>) -> <Self::Normal as Vector>::With<F>;
}

impl<T: Scalar> Sided for Triangle<Vector3<T>> {
    type Normal = Vector3<T>;

    #[cfg_attr(optimized, inline(always))]
    fn normal<F: Float>(triangle: Triangle<Vector3<F>>) -> Vector3<F> {
        Frame::new(triangle).0.normal
    }
}

impl<T: Scalar> Sided for Segment<Vector2<T>> {
    type Normal = Vector2<T>;

    #[cfg_attr(optimized, inline(always))]
    fn normal<F: Float>(Segment { start, end }: Segment<Vector2<F>>) -> Vector2<F> {
        Vector2::new(end.y - start.y, start.x - end.x).normalize()
    }
}

/// The kernel that looks each element up among these.
struct Normals<'a, S>(&'a [S]);

impl<S: Sided, R: Value<Scalar = S::Scalar>> Kernel<Found<R>> for Normals<'_, S> {
    type Output = Found<WithNormal<R, S::Normal>>;
    const COST: usize = 100;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float<Scalar = R::Scalar>>(
        &self,
        (element, result): Lanes<Found<R>, F>,
    ) -> Lanes<Self::Output, F> {
        let (mut rows, mut known) = ([0; MAX_LANES], [R::Scalar::ZERO; MAX_LANES]);
        for lane in 0..F::LANES {
            let number = element.lane(lane).to_raw() as u32;
            if (number as usize) < self.0.len() {
                (rows[lane], known[lane]) = (number, Scalar::ONE);
            }
        }
        let none = Vector::splat(F::infinity());
        let normal =
            if self.0.is_empty() { none } else { S::normal::<F>(gather_elements::<S, F>(self.0, &rows)) };
        (element, (result, Vector::select(F::load(&known).greater(F::zero()), normal, none)))
    }
}

impl<R, V> Deref for WithNormal<R, V> {
    type Target = R;

    fn deref(&self) -> &R {
        &self.result
    }
}

tuple_record!([R: Value, V: PlainVector<Float = R::Scalar>] WithNormal<R, V> { result: R, normal: V });

impl<R: Value, V: PlainVector<Float = R::Scalar>> Has<name::normal> for WithNormal<R, V> {
    type Part = V;

    #[cfg_attr(optimized, inline(always))]
    fn part<F: Float>((_, normal): Self::Lanes<F>) -> Lanes<V, F> {
        normal
    }
}

/// One implementation for all names would overlap the one for `normal`.
macro_rules! parts_of_the_result {
    ($($name:ident)+) => {$(
        impl<R: Value + Has<name::$name>, V: PlainVector<Float = R::Scalar>> Has<name::$name> for WithNormal<R, V> {
            type Part = R::Part;

            #[cfg_attr(optimized, inline(always))]
            fn part<F: Float>((result, _): Self::Lanes<F>) -> Lanes<R::Part, F> {
                R::part::<F>(result)
            }
        }
    )+};
}

parts_of_the_result!(distance distance_squared separation point point_a point_b s t barycentric);
