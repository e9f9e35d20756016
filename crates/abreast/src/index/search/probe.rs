//! What a search looks for. Each probe measures elements, and bounds that measure from below.

use crate::index::Kind;
use crate::index::kind::{Place, Segments, Triangles};
use crate::index::tree::{Disc, ROUNDING};
use crate::math::numeric::by_precision;
use crate::math::{Float, Mask, Scalar, Vector, Vector2, Vector3};
use crate::query::{self, Frame, SegmentHit, Shear, TriangleHit};
use crate::shape::{Aabb, Ray, Segment, Triangle};
use crate::soa::{Lanes, Value};

pub(crate) trait Probe<K: Kind>: Sync + 'static {
    type Query: Value<Scalar = K::Scalar>;
    /// A query, with the work that no element changes already done.
    type State<F: Float>: Copy;
    /// Whether the measure is the squared distance from a point, which discs and groups also bound.
    const IS_DISTANCE: bool;
    /// Whether any element within the limit will do.
    const TAKES_FIRST: bool = false;

    fn start<F: Float>(query: Lanes<Self::Query, F>) -> Self::State<F>;
    fn measure<F: Float>(state: &Self::State<F>, element: Lanes<K::Prepared, F>) -> F;
    fn box_bound<F: Float>(state: &Self::State<F>, bounds: Aabb<Place<K, F>>) -> F;

    #[inline(always)]
    fn disc_bound<F: Float>(_: &Self::State<F>, _: Disc<Place<K, F>>) -> F {
        F::zero()
    }

    /// False only where what the disc holds is further than `distance`.
    #[inline(always)]
    fn near_disc<F: Float>(_: &Self::State<F>, _: Disc<Place<K, F>>, _distance: F) -> F::Mask {
        Mask::splat(true)
    }

    /// Where a query starts and ends its work in a tree with these bounds, and whether it has any.
    /// Queries that agree in both places visit the same nodes.
    fn path<F: Float>(
        query: Lanes<Self::Query, F>,
        bounds: Aabb<Place<K, F>>,
    ) -> (Segment<Place<K, F>>, F::Mask);

    /// Whether the end of each of these queries' paths decides its start.
    fn is_one_family<'a>(_: impl Iterator<Item = &'a Self::Query> + Clone) -> bool {
        true
    }
}

/// The greatest bound that can still hide a measure of `best` or less.
#[inline(always)]
pub(super) fn reach<F: Float>(best: F) -> F {
    best * (F::one() + ROUNDING.of()) + F::splat(abreast_lanes::Real::MIN_POSITIVE)
}

/// The squared distance between two boxes.
#[inline(always)]
pub(super) fn gap_squared<V: Vector>(a: Aabb<V>, b: Aabb<V>) -> V::Float {
    (a.min - b.max).max(b.min - a.max).max(V::zero()).length_squared()
}

/// Looks for the element nearest to a point.
pub(crate) struct Near;

impl<K: Kind> Probe<K> for Near {
    type Query = K::Point;
    type State<F: Float> = Place<K, F>;
    const IS_DISTANCE: bool = true;

    #[inline(always)]
    fn start<F: Float>(point: Place<K, F>) -> Place<K, F> {
        point
    }

    #[inline(always)]
    fn measure<F: Float>(point: &Place<K, F>, element: Lanes<K::Prepared, F>) -> F {
        K::distance_squared(*point, element)
    }

    #[inline(always)]
    fn box_bound<F: Float>(point: &Place<K, F>, bounds: Aabb<Place<K, F>>) -> F {
        point.distance_squared(point.max(bounds.min).min(bounds.max))
    }

    #[inline(always)]
    fn disc_bound<F: Float>(point: &Place<K, F>, disc: Disc<Place<K, F>>) -> F {
        disc.distance_squared(*point)
    }

    #[inline(always)]
    fn near_disc<F: Float>(point: &Place<K, F>, disc: Disc<Place<K, F>>, distance: F) -> F::Mask {
        disc.may_be_within(distance, *point)
    }

    #[inline(always)]
    fn path<F: Float>(point: Place<K, F>, _: Aabb<Place<K, F>>) -> (Segment<Place<K, F>>, F::Mask) {
        (Segment::new(point, point), point.is_finite())
    }
}

/// The kinds of index that rays can hit: triangles, and segments in 2D. The trait is sealed.
#[diagnostic::on_unimplemented(message = "rays can hit only triangles, and segments in 2D")]
pub trait Hittable: Kind {
    /// What the ray query of one element gives.
    type Hit: Value<Scalar = Self::Scalar>;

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

    #[inline(always)]
    fn aim<F: Float>(ray: Ray<Vector3<F>>) -> Shear<F> {
        Shear::new(ray)
    }

    #[inline(always)]
    fn t<F: Float>(shear: Shear<F>, frame: Frame<F>) -> F {
        shear.hit(frame.corners).t
    }

    #[inline(always)]
    fn hit<F: Float>(ray: Ray<Vector3<F>>, triangle: Triangle<Vector3<F>>) -> TriangleHit<F> {
        query::ray_triangle(ray, triangle)
    }

    #[inline(always)]
    fn at<F: Float>(hit: TriangleHit<F>, t: F) -> TriangleHit<F> {
        TriangleHit { t, ..hit }
    }
}

impl<T: Scalar> Hittable for Segments<Vector2<T>> {
    type Hit = SegmentHit<T>;
    type Aim<F: Float> = Ray<Vector2<F>>;

    #[inline(always)]
    fn aim<F: Float>(ray: Ray<Vector2<F>>) -> Ray<Vector2<F>> {
        ray
    }

    #[inline(always)]
    fn t<F: Float>(ray: Ray<Vector2<F>>, segment: Segment<Vector2<F>>) -> F {
        query::ray_segment(ray, segment).t
    }

    #[inline(always)]
    fn hit<F: Float>(ray: Ray<Vector2<F>>, segment: Segment<Vector2<F>>) -> SegmentHit<F> {
        query::ray_segment(ray, segment)
    }

    #[inline(always)]
    fn at<F: Float>(hit: SegmentHit<F>, t: F) -> SegmentHit<F> {
        SegmentHit { t, ..hit }
    }
}

/// A ray, ready to meet many boxes.
#[derive(Clone, Copy)]
pub(crate) struct Slabs<V> {
    origin: V,
    /// One over the direction. It is finite, so that no product with it is NaN.
    slowness: V,
}

impl<V: Vector> Slabs<V> {
    #[inline(always)]
    pub(in crate::index) fn new(Ray { origin, direction }: Ray<V>) -> Self {
        let slowest = Float::splat(abreast_lanes::Real::MIN_POSITIVE);
        let slowness = V::from_fn(
            #[inline(always)]
            |axis| {
                let speed = direction.component(axis);
                (V::Float::one() / speed.abs().max(slowest)).times_sign(speed)
            },
        );
        Self { origin, slowness }
    }

    /// Where the ray enters a box, or infinity.
    #[inline(always)]
    pub(in crate::index) fn entry(&self, bounds: Aabb<V>) -> V::Float {
        let (enter, _, meets) = self.span(bounds);
        Float::select(meets, enter, Float::infinity())
    }

    /// Where the ray enters and leaves a box, and whether it comes within rounding of it.
    #[inline(always)]
    fn span(&self, bounds: Aabb<V>) -> (V::Float, V::Float, <V::Float as Float>::Mask) {
        let (low, high) =
            ((bounds.min - self.origin) * self.slowness, (bounds.max - self.origin) * self.slowness);
        let (enter, exit) = (low.min(high).max_element().max(Float::zero()), low.max(high).min_element());
        (enter, exit, enter.less_eq(exit * (V::Float::one() + ROUNDING.of())))
    }
}

/// Looks for the first element that a ray hits, or for any.
pub(crate) struct Cast<const ANY: bool>;

impl<K: Hittable, const ANY: bool> Probe<K> for Cast<ANY> {
    type Query = Ray<K::Point>;
    type State<F: Float> = (Slabs<Place<K, F>>, K::Aim<F>);
    const IS_DISTANCE: bool = false;
    const TAKES_FIRST: bool = ANY;

    #[inline(always)]
    fn start<F: Float>(ray: Ray<Place<K, F>>) -> Self::State<F> {
        (Slabs::new(ray), K::aim(ray))
    }

    #[inline(always)]
    fn measure<F: Float>((_, aim): &Self::State<F>, element: Lanes<K::Prepared, F>) -> F {
        K::t(*aim, element)
    }

    #[inline(always)]
    fn box_bound<F: Float>((slabs, _): &Self::State<F>, bounds: Aabb<Place<K, F>>) -> F {
        slabs.entry(bounds)
    }

    #[inline(always)]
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
