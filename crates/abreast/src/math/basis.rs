//! Three axes: what rotations and matrices have in common.

use abreast_lanes::Real;

use super::cross::accurate_cross;
use super::numeric::{normalizing_power, rarely, ratio};
use super::vector::{Rescaled, is_zero};
use super::{Float, Mask, Quaternion, Vector, Vector3, Vector4};

/// The images of +X, +Y and +Z under a linear map.
#[derive(Clone, Copy)]
pub(super) struct Basis<F> {
    pub(super) x: Vector3<F>,
    pub(super) y: Vector3<F>,
    pub(super) z: Vector3<F>,
}

/// Two steps bring any basis near a rotation, and each further one doubles the digits.
const POLAR_STEPS: usize = 8;

impl<F: Float> Basis<F> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn from_rotation(Quaternion { x, y, z, w }: Quaternion<F>) -> Self {
        let (x2, y2, z2) = (x + x, y + y, z + z);
        let (xx, yy, zz) = (x * x2, y * y2, z * z2);
        let (xy, xz, yz) = (x * y2, x * z2, y * z2);
        let (wx, wy, wz) = (w * x2, w * y2, w * z2);
        Self {
            x: Vector3::new(F::one() - (yy + zz), xy + wz, xz - wy),
            y: Vector3::new(xy - wz, F::one() - (xx + zz), yz + wx),
            z: Vector3::new(xz + wy, yz - wx, F::one() - (xx + yy)),
        }
    }

    /// The axes of a camera that looks along `forward`, and where it has no direction to look in.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn looking(forward: Vector3<F>, up: Vector3<F>) -> (Self, F::Mask) {
        let (forward, up) = (Rescaled::new(forward), Rescaled::new(up).vector);
        let z = -forward.unit();
        let x = unit_or_perpendicular(accurate_cross(forward.vector, up), z);
        (Self { x, y: z.cross(x), z }, forward.length_squared.equals(F::zero()) & up.is_finite())
    }

    /// The rotation of an orthonormal basis.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn to_rotation(self) -> Quaternion<F> {
        let (Self { x, y, z }, one) = (self, F::one());
        // Each candidate is the quaternion times four times one of its components. The one that is
        // taken has a component of at least a half, so nothing cancels, even for a half turn.
        let (xy, xz, yz) = (x.y + y.x, x.z + z.x, y.z + z.y);
        let (wx, wy, wz) = (y.z - z.y, z.x - x.z, x.y - y.x);
        let (sum, difference) = (x.x + y.y, x.x - y.y);
        let by_x = Vector4::new((one - z.z) + difference, xy, xz, wx);
        let by_y = Vector4::new(xy, (one - z.z) - difference, yz, wy);
        let by_z = Vector4::new(xz, yz, (one + z.z) - sum, wz);
        let by_w = Vector4::new(wx, wy, wz, (one + z.z) + sum);
        let largest = Vector4::select(
            z.z.less(F::zero()),
            Vector4::select(difference.less(F::zero()), by_y, by_x),
            Vector4::select(sum.less(F::zero()), by_z, by_w),
        );
        Quaternion::from_vec4(largest / largest.length_squared().sqrt())
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn apply(self, vector: Vector3<F>) -> Vector3<F> {
        self.x * vector.x + self.y * vector.y + self.z * vector.z
    }

    /// The transposed inverse, times the determinant.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn cofactors(self) -> Self {
        Self { x: self.y.cross(self.z), y: self.z.cross(self.x), z: self.x.cross(self.y) }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn determinant(self) -> F {
        self.x.dot(self.y.cross(self.z))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn scaled(self, scale: Vector3<F>) -> Self {
        Self { x: self.x * scale.x, y: self.y * scale.y, z: self.z * scale.z }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn unit_axes(self) -> Self {
        Self { x: self.x.normalize(), y: self.y.normalize(), z: self.z.normalize() }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn select(mask: F::Mask, if_true: Self, if_false: Self) -> Self {
        Self {
            x: Vector3::select(mask, if_true.x, if_false.x),
            y: Vector3::select(mask, if_true.y, if_false.y),
            z: Vector3::select(mask, if_true.z, if_false.z),
        }
    }

    /// Unit axes, with those that are zero replaced so that the three are right-handed.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn completed(self) -> Self {
        let Self { x, y, z } = self;
        if !(is_zero(x) | is_zero(y) | is_zero(z)).any() {
            return self;
        }
        rarely();
        let x = Vector3::select(is_zero(x), unit_or_perpendicular(y.cross(z), y + z), x);
        let y = Vector3::select(is_zero(y), unit_or_perpendicular(z.cross(x), x), y);
        Self { x, y, z: Vector3::select(is_zero(z), x.cross(y), z) }
    }

    /// The rotation nearest to this basis, given `unit`, its axes at unit length.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn nearest_rotation(self, unit: Self) -> Quaternion<F> {
        let skew = Vector3::new(unit.x.dot(unit.y), unit.y.dot(unit.z), unit.z.dot(unit.x));
        // The rounding of a rotation's matrix leaves its axes about this far from square.
        let sheared = skew.abs().max_element().greater(F::constant(4.0 * F::Scalar::EPSILON.to_f64()));
        if !sheared.any() {
            return unit.to_rotation();
        }
        rarely();
        // Newton's iteration for the polar decomposition averages a matrix with its transposed inverse.
        let mut basis = self.normalized();
        for _ in 0..POLAR_STEPS {
            let dual = basis.cofactors().normalized();
            basis = Self { x: basis.x + dual.x, y: basis.y + dual.y, z: basis.z + dual.z }.normalized();
        }
        Self::select(sheared, basis, unit).to_rotation()
    }

    /// This basis, scaled as a whole to the Frobenius norm of a rotation.
    #[cfg_attr(optimized, inline(always))]
    fn normalized(self) -> Self {
        let largest = self.x.abs().max(self.y.abs()).max(self.z.abs()).max_element();
        let safe = self.scaled(Vector3::splat(normalizing_power(largest)));
        let norm = (safe.x.length_squared() + safe.y.length_squared() + safe.z.length_squared()).sqrt();
        safe.scaled(Vector3::splat(ratio(F::constant(3.0).sqrt(), norm)))
    }
}

/// `vector` at unit length or, where it is zero, a unit vector that is perpendicular to the unit `other`.
#[cfg_attr(optimized, inline(always))]
pub(super) fn unit_or_perpendicular<F: Float>(vector: Vector3<F>, other: Vector3<F>) -> Vector3<F> {
    let (zero, one) = (F::zero(), F::one());
    let along_x = other.x.abs().greater(F::constant(0.75));
    let across = Vector3::select(along_x, Vector3::new(zero, one, zero), Vector3::new(one, zero, zero));
    Vector3::select(is_zero(vector), across - other * other.dot(across), vector).normalize()
}
