//! Where a ray hits a triangle.
//!
//! The method is that of Woop, Benthin and Wald (2013): the corners are sheared into the plane across
//! the ray, where neighbours see a shared corner at the very same place, and the test there is exact.

use abreast_lanes::Real;

use super::{Frame, TriangleHit};
use crate::math::cross::accurate_cross;
use crate::math::numeric::{by_precision, difference_of_products, normalizing_power, rarely};
use crate::math::vector::{Rescaled, is_zero};
use crate::math::{Float, Mask, Vector, Vector3};
use crate::shape::{Plane, Ray, Triangle};

/// Finds where `ray` hits `triangle`, from either side.
///
/// It is watertight: no ray slips between triangles that share an edge or a corner. A ray in the
/// triangle's plane, a ray with no direction and a triangle of no area all miss. The point at `t` is
/// within 8 u L over the cosine of incidence. A ray within 8 u L of the outline may hit or miss, and so
/// may one in a slanted plane whose numbers have too many digits to multiply exactly.
///
/// ```
/// use abreast::prelude::*;
///
/// let triangle = Triangle::new(Vec3::ZERO, Vec3::X, Vec3::Y);
/// let hit = query::ray_triangle(Ray3::new(Vec3::new(0.25, 0.5, 3.0), -Vec3::Z), triangle);
/// assert_eq!((hit.t, hit.barycentric), (3.0, Vec3::new(0.25, 0.25, 0.5)));
/// ```
#[cfg_attr(optimized, inline(always))]
pub fn ray_triangle<F: Float>(ray: Ray<Vector3<F>>, triangle: Triangle<Vector3<F>>) -> TriangleHit<F> {
    Shear::new(ray).hit(triangle)
}

/// The view along a ray.
#[derive(Clone, Copy, Debug)]
pub struct Shear<F: Float> {
    origin: Vector3<F>,
    /// Which axis, if not z, the ray mostly runs along. That one trades places with z.
    along_x: F::Mask,
    along_y: F::Mask,
    /// The direction, with its axes traded, times `scale`.
    direction: Vector3<F>,
    scale: F,
}

impl<F: Float> Shear<F> {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn new(Ray { origin, direction }: Ray<Vector3<F>>) -> Self {
        let speed = direction.abs();
        let along_x = speed.x.greater(speed.y.max(speed.z));
        let along_y = speed.y.greater(speed.z) & !along_x;
        let scale = normalizing_power(speed.max_element());
        let view = Self { origin, along_x, along_y, direction, scale };
        Self { direction: view.trade_axes(direction) * scale, ..view }
    }

    #[cfg_attr(optimized, inline(always))]
    fn trade_axes(self, Vector3 { x, y, z }: Vector3<F>) -> Vector3<F> {
        let ahead = F::select(self.along_x, x, F::select(self.along_y, y, z));
        Vector3::new(F::select(self.along_x, z, x), F::select(self.along_y, z, y), ahead)
    }

    /// Where a corner appears across the ray, as x and y, and its depth.
    #[cfg_attr(optimized, inline(always))]
    fn project(self, corner: Vector3<F>) -> Vector3<F> {
        let (Vector3 { x, y, z }, direction) = (self.trade_axes(corner - self.origin), self.direction);
        Vector3::new(x * direction.z - z * direction.x, y * direction.z - z * direction.y, z)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn hit(self, triangle: Triangle<Vector3<F>>) -> TriangleHit<F> {
        let zero = F::zero();
        let (a, b, c) = (self.project(triangle.a), self.project(triangle.b), self.project(triangle.c));
        let products = Vector3::new(b.x * c.y, c.x * a.y, a.x * b.y);
        let mut weights = products - Vector3::new(b.y * c.x, c.y * a.x, a.y * b.x);
        let mut inside = same_sign(weights);

        // Rounding gives a weight its true sign or 0, and blurs the weights of what looks like a sliver.
        // Weights that are tiny, for whatever reason, would underflow when multiplied by the depths.
        let least_sure = products.abs().max_element().max(by_precision(1e-20, 1e-200));
        let mut total = sum(weights);
        let sliver = (total.abs() * F::constant(4.0)).less(least_sure);
        let unsure = inside & (sliver | weights.abs().min_element().equals(zero));
        if unsure.any() {
            rarely();
            let accurate = Vector3::new(
                difference_of_products(b.x, c.y, b.y, c.x),
                difference_of_products(c.x, a.y, c.y, a.x),
                difference_of_products(a.x, b.y, a.y, b.x),
            );
            let accurate = accurate * normalizing_power(accurate.abs().max_element());
            weights = Vector3::select(unsure, accurate, weights);
            total = sum(weights);
            let no_area = is_zero(plane_of(triangle).normal);
            inside = same_sign(weights) & !(unsure & no_area);
        }

        let depth = sum(weights * Vector3::new(a.z, b.z, c.z));
        let mut t = depth / (total * self.direction.z) * self.scale;

        // Rounding would put half of the origins that lie on the triangle just past it.
        let behind = inside & t.less(zero);
        if behind.any() {
            rarely();
            let plane = plane_of(triangle);
            let normal = Rescaled::new(plane.normal).vector;
            let leaves_plane = behind
                & (plane.point - self.origin).dot(normal).equals(zero)
                & !self.trade_axes(normal).dot(self.direction).equals(zero);
            if leaves_plane.any() {
                let (areas, is_on) = locate(self.origin, triangle, normal);
                weights = Vector3::select(leaves_plane & is_on, areas, weights);
                t = F::select(leaves_plane & is_on, zero, t);
            }
        }

        let hit = inside & t.greater_eq(zero) & t.less(F::infinity());
        TriangleHit {
            t: F::select(hit, t.abs(), F::infinity()),
            barycentric: Vector3::select(hit, (weights / sum(weights)).abs(), Vector3::zero()),
        }
    }
}

/// The corners' weights in a point of the triangle's plane, and where that point is on the triangle.
#[cfg_attr(optimized, inline(always))]
fn locate<F: Float>(
    point: Vector3<F>,
    triangle: Triangle<Vector3<F>>,
    normal: Vector3<F>,
) -> (Vector3<F>, F::Mask) {
    let (a, b, c) = (triangle.a - point, triangle.b - point, triangle.c - point);
    let areas = Vector3::new(
        accurate_cross(b, c).dot(normal),
        accurate_cross(c, a).dot(normal),
        accurate_cross(a, b).dot(normal),
    );
    let weights = areas / sum(areas);
    // A sliver's normal can be noise, and then the weights do not lead back to the point.
    let astray = (a * weights.x + b * weights.y + c * weights.z).abs().max_element();
    let rounding =
        a.abs().max(b.abs()).max(c.abs()).max_element() * F::splat(Real::EPSILON) * F::constant(4.0);
    (weights, weights.min_element().greater_eq(F::zero()) & astray.less_eq(rounding))
}

/// An index turns the corners as a [`Frame`] does. Turning them here too gives both the same bits.
#[cfg_attr(optimized, inline(always))]
fn plane_of<F: Float>(triangle: Triangle<Vector3<F>>) -> Plane<Vector3<F>> {
    // Both callers are rare, but the optimiser would move what they share into the usual path.
    let Triangle { a, b, c } = Frame::new(core::hint::black_box(triangle)).0.corners;
    Plane::new(a, accurate_cross(b - a, c - a))
}

/// Adds the greatest last, so that it does not matter which corner comes first.
#[cfg_attr(optimized, inline(always))]
fn sum<F: Float>(Vector3 { x, y, z }: Vector3<F>) -> F {
    // Each `min` and `max` take their pair in opposite orders, so that a NaN survives in one.
    let greater = y.max(x);
    x.min(y) + greater.min(z) + z.max(greater)
}

#[cfg_attr(optimized, inline(always))]
fn same_sign<F: Float>(weights: Vector3<F>) -> F::Mask {
    weights.min_element().greater_eq(F::zero()) | weights.max_element().less_eq(F::zero())
}
