//! The probe of a ray, and the kinds of element that it can hit.

use super::probe::Probe;
use super::slabs::Slabs;
use crate::batch::{Has, name};
use crate::index::kind::{Kind, Place, Segments, Triangles};
use crate::index::tree::Disc;
use crate::math::numeric::by_precision;
use crate::math::{Float, Scalar, Vector, Vector2, Vector3};
use crate::query::{self, Frame, SegmentHit, Shear, TriangleHit};
use crate::shape::{Aabb, Ray, Segment, Triangle};
use crate::soa::{Lanes, Value};

/// The kinds of index that rays can hit: triangles, and segments in 2D. The trait is sealed.
#[diagnostic::on_unimplemented(message = "rays can hit only triangles, and segments in 2D")]
pub trait Hittable: Kind {
    /// What the ray query of one element gives.
    type Hit: Value<Scalar = Self::Scalar> + Has<name::t, Part = Self::Scalar>;

    #[doc(hidden)]
    type Aim<F: Float>: Copy;
    #[doc(hidden)]
    fn aim<F: Float>(ray: Ray<Place<Self, F>>) -> Self::Aim<F>;
    #[doc(hidden)]
    fn t<F: Float>(aim: Self::Aim<F>, element: Lanes<Self::Prepared, F>) -> F;
    #[doc(hidden)]
    fn hit<F: Float>(ray: Ray<Place<Self, F>>, shape: Lanes<Self::Shape, F>) -> Lanes<Self::Hit, F>;
    /// `hit`, with a `t` that is known already, and so costs nothing.
    #[doc(hidden)]
    fn at<F: Float>(hit: Lanes<Self::Hit, F>, t: F) -> Lanes<Self::Hit, F>;
}

impl<T: Scalar> Hittable for Triangles<T> {
    type Hit = TriangleHit<T>;
    type Aim<F: Float> = Shear<F>;

    #[cfg_attr(optimized, inline(always))]
    fn aim<F: Float>(ray: Ray<Vector3<F>>) -> Shear<F> {
        Shear::new(ray)
    }

    #[cfg_attr(optimized, inline(always))]
    fn t<F: Float>(shear: Shear<F>, frame: Frame<F>) -> F {
        shear.hit(frame.corners).t
    }

    #[cfg_attr(optimized, inline(always))]
    fn hit<F: Float>(ray: Ray<Vector3<F>>, triangle: Triangle<Vector3<F>>) -> TriangleHit<F> {
        query::ray_triangle(ray, triangle)
    }

    #[cfg_attr(optimized, inline(always))]
    fn at<F: Float>(hit: TriangleHit<F>, t: F) -> TriangleHit<F> {
        TriangleHit { t, ..hit }
    }
}

impl<T: Scalar> Hittable for Segments<Vector2<T>> {
    type Hit = SegmentHit<T>;
    type Aim<F: Float> = Ray<Vector2<F>>;

    #[cfg_attr(optimized, inline(always))]
    fn aim<F: Float>(ray: Ray<Vector2<F>>) -> Ray<Vector2<F>> {
        ray
    }

    #[cfg_attr(optimized, inline(always))]
    fn t<F: Float>(ray: Ray<Vector2<F>>, segment: Segment<Vector2<F>>) -> F {
        query::ray_segment(ray, segment).t
    }

    #[cfg_attr(optimized, inline(always))]
    fn hit<F: Float>(ray: Ray<Vector2<F>>, segment: Segment<Vector2<F>>) -> SegmentHit<F> {
        query::ray_segment(ray, segment)
    }

    #[cfg_attr(optimized, inline(always))]
    fn at<F: Float>(hit: SegmentHit<F>, t: F) -> SegmentHit<F> {
        SegmentHit { t, ..hit }
    }
}

/// A ray, ready to meet boxes and elements.
#[derive(Clone, Copy)]
pub(crate) struct Aimed<K: Hittable, F: Float> {
    slabs: Slabs<Place<K, F>>,
    aim: K::Aim<F>,
    ray: Ray<Place<K, F>>,
}

/// Looks for the first element that a ray hits.
pub(crate) struct Cast;

impl<K: Hittable> Probe<K> for Cast {
    type Query = Ray<K::Point>;
    type State<F: Float> = Aimed<K, F>;
    const IS_DISTANCE: bool = false;
    const IS_RAY: bool = true;
    const DISCS: bool = K::LONG;

    #[cfg_attr(optimized, inline(always))]
    fn start<F: Float>(ray: Ray<Place<K, F>>) -> Self::State<F> {
        Aimed { slabs: Slabs::new(ray), aim: K::aim(ray), ray }
    }

    #[cfg_attr(optimized, inline(always))]
    fn measure<F: Float>(Aimed { aim, .. }: &Self::State<F>, element: Lanes<K::Prepared, F>) -> F {
        K::t(*aim, element)
    }

    #[cfg_attr(optimized, inline(always))]
    fn box_bound<F: Float>(Aimed { slabs, .. }: &Self::State<F>, bounds: Aabb<Place<K, F>>) -> F {
        slabs.entry(bounds)
    }

    #[cfg_attr(optimized, inline(always))]
    fn disc_bound<F: Float>(Aimed { ray, .. }: &Self::State<F>, rod: Disc<Place<K, F>>) -> F {
        rod.rod_entry(*ray, F::zero())
    }

    #[cfg_attr(optimized, inline(always))]
    fn ray<F: Float>(ray: Ray<Place<K, F>>) -> Option<Ray<Place<K, F>>> {
        Some(ray)
    }

    #[cfg_attr(optimized, inline(always))]
    fn path<F: Float>(ray: Ray<Place<K, F>>, bounds: Aabb<Place<K, F>>) -> (Segment<Place<K, F>>, F::Mask) {
        let (enter, exit, meets) = Slabs::new(ray).span(bounds);
        // `Slabs` raises each speed to the least normal number. That would bend a slower ray, and what it
        // hit would depend on the boxes that its neighbours enter.
        let moves = ray.direction.abs().max_element().greater(by_precision(1e-30, 1e-290));
        let valid = ray.origin.is_finite() & ray.direction.is_finite() & moves;
        (Segment::new(ray.at(enter), ray.at(exit)), meets & valid)
    }

    fn is_one_family<'a>(rays: impl Iterator<Item = &'a Ray<K::Point>> + Clone) -> bool {
        let mut pairs = rays.clone().zip(rays.skip(1));
        pairs.clone().all(|(a, b)| a.origin == b.origin) || pairs.all(|(a, b)| a.direction == b.direction)
    }
}
