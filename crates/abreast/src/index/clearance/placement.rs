//! Where a pose puts a mesh's triangles and bounds.

use abreast_lanes::Real;

use crate::index::tree::{Disc, ROUNDING};
use crate::math::numeric::ratio;
use crate::math::{Float, Matrix4, Transform3, Vector, Vector3};
use crate::shape::{Aabb, Triangle};

/// A pose, ready to move the triangles and the bounds of one mesh.
#[derive(Clone, Copy)]
pub(super) struct Placement<F> {
    matrix: Matrix4<F>,
    /// The magnitudes of the matrix's first three columns.
    spread: [Vector3<F>; 3],
    /// At least the greatest factor by which it stretches a length.
    pub(super) stretch: F,
    /// How far the matrix's transpose times itself is from a multiple of the identity. A rigid pose has
    /// only rounding here.
    distortion: F,
    /// How far rounding can move a vertex and a bound's center apart.
    slack: F,
}

impl<F: Float> Placement<F> {
    /// `bounds` is the box of the mesh to be moved.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(pose: Transform3<F>, bounds: Aabb<Vector3<F>>) -> Self {
        let (matrix, epsilon) = (pose.to_mat4(), F::splat(Real::EPSILON));
        let [x, y, z] = [matrix.x_axis.truncate(), matrix.y_axis.truncate(), matrix.z_axis.truncate()];
        let squares = Vector3::new(x.length_squared(), y.length_squared(), z.length_squared());
        let skew = x.dot(y).abs()
            + y.dot(z).abs()
            + z.dot(x).abs()
            + squares.max_element() * epsilon * F::constant(8.0);
        let (spread, farthest) = ([x.abs(), y.abs(), z.abs()], bounds.max.max(-bounds.min));
        let terms =
            spread[0] * farthest.x + spread[1] * farthest.y + spread[2] * farthest.z + pose.position.abs();
        Self {
            matrix,
            spread,
            stretch: (squares.max_element() + skew).sqrt(),
            distortion: squares.max_element() - squares.min_element() + skew,
            slack: terms.dot(Vector3::splat(epsilon)) * F::constant(4.0),
        }
    }

    /// Where the pose is finite, and leaves the mesh so small that its square is.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn is_in_range(&self, bounds: Aabb<Vector3<F>>) -> F::Mask {
        let size = self.aabb(bounds).size();
        (size.length_squared() * F::constant(4.0) + self.slack + self.stretch).is_finite()
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn triangle(&self, Triangle { a, b, c }: Triangle<Vector3<F>>) -> Triangle<Vector3<F>> {
        Triangle::new(
            self.matrix.transform_point3(a),
            self.matrix.transform_point3(b),
            self.matrix.transform_point3(c),
        )
    }

    /// Where a unit vector then points. It is no longer than 1.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn direction(&self, unit: Vector3<F>) -> Vector3<F> {
        self.matrix.transform_vector3(unit) * ratio(F::one(), self.stretch)
    }

    /// A box around what `bounds` held.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn aabb(&self, bounds: Aabb<Vector3<F>>) -> Aabb<Vector3<F>> {
        let ([x, y, z], half) = (self.spread, bounds.size() * F::constant(0.5));
        let half = x * half.x + y * half.y + z * half.z;
        // A pose that squashes the box squashes its allowance for the kernel's error too.
        let margin = half.max_element() * ROUNDING.of() + self.slack;
        Aabb::around(self.matrix.transform_point3(bounds.center()), half + Vector3::splat(margin))
    }

    /// A disc around what `disc` held. The more the pose distorts, the nearer it is to a ball.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn disc(&self, disc: Disc<Vector3<F>>) -> Disc<Vector3<F>> {
        let around = (disc.radius * disc.radius + disc.half_thickness * disc.half_thickness).sqrt();
        let (normal, radius) = (self.matrix.transform_vector3(disc.normal), around * self.stretch);
        let length = normal.length_squared().sqrt();
        let per_length = ratio(F::one(), length);
        let height =
            (disc.half_thickness * self.stretch * self.stretch + around * self.distortion) * per_length;
        // A normal that is squashed to almost nothing keeps too few digits to make a unit vector.
        let has_normal = length.greater(self.stretch * F::constant(0.125));
        Disc {
            center: self.matrix.transform_point3(disc.center),
            normal: Vector3::select(has_normal, normal * per_length, Vector3::zero()),
            radius: radius + self.slack,
            half_thickness: F::select(has_normal, height.min(radius), radius) + self.slack,
        }
    }
}
