//! Rotations as axes, and the arithmetic that lets 2D and 3D share their code.

use abreast::math::{Float, Scalar, Vector, Vector3, Vector4};

/// The mask that goes with the vector `V`.
pub(crate) type MaskOf<V> = <<V as Vector>::Float as Float>::Mask;

/// The gap between 1 and the next float: 2 u.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn epsilon<F: Float>() -> F {
    F::constant(if size_of::<F::Scalar>() == 4 { f32::EPSILON.into() } else { f64::EPSILON })
}

/// The smallest positive normal number.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn tiny<F: Float>() -> F {
    F::constant(if size_of::<F::Scalar>() == 4 { f32::MIN_POSITIVE.into() } else { f64::MIN_POSITIVE })
}

/// `to_f64`, which method syntax does not find on a `V::Float`.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn widen<T: Scalar>(number: T) -> f64 {
    number.to_f64()
}

/// A vector of these components, of which 2D takes the first two.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn vector<V: Vector>(x: V::Float, y: V::Float, z: V::Float) -> V {
    V::from_fn(
        #[cfg_attr(optimized, inline(always))]
        |axis| [x, y, z][axis],
    )
}

/// The vector at the start of a row.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn from_row<V: Vector>(row: Vector4<V::Float>) -> V {
    vector(row.x, row.y, row.z)
}

/// A vector and one more number as a row: four numbers are what lanes gather fastest.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn to_row<V: Vector>(vector: V, last: V::Float) -> Vector4<V::Float> {
    Vector4::new(vector.component(0), vector.component(1), vector.component(2), last)
}

/// A vector in 3D, with z = 0 if it was in 2D.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn to_3d<V: Vector>(vector: V) -> Vector3<V::Float> {
    Vector3::new(vector.component(0), vector.component(1), vector.component(2))
}

/// The cross product, which is zero in 2D.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn cross<V: Vector>(a: V, b: V) -> V {
    let Vector3 { x, y, z } = to_3d(a).cross(to_3d(b));
    vector(x, y, z)
}

/// A quarter turn anticlockwise about Z.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn perp<V: Vector>(of: V) -> V {
    vector(-of.component(1), of.component(0), Float::zero())
}

/// The unit vector along X, Y or Z.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn unit<V: Vector>(axis: usize) -> V {
    V::from_fn(
        #[cfg_attr(optimized, inline(always))]
        |other| V::Float::constant(if other == axis { 1.0 } else { 0.0 }),
    )
}

/// Some unit vector at right angles to this one. Zero gives Y.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn perpendicular<V: Vector>(to: V) -> V {
    let (x, y, z) = (to.component(0), to.component(1), to.component(2));
    let across = V::select(x.abs().less(z.abs()), vector(Float::zero(), z, -y), perp(to));
    V::select(to.abs().max_element().equals(Float::zero()), unit(1), across.normalize())
}

/// An origin and the images of X, Y and Z. In 2D the last is unused.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame<V> {
    pub(crate) origin: V,
    pub(crate) axes: [V; 3],
}

impl<V: Vector> Frame<V> {
    /// `rotation` is a unit quaternion, or in 2D starts with a cosine and a sine.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn new(origin: V, rotation: Vector4<V::Float>) -> Self {
        if V::DIMENSIONS == 2 {
            let x_axis = from_row(rotation);
            return Self { origin, axes: [x_axis, perp(x_axis), V::zero()] };
        }
        let (Vector4 { x, y, z, w }, one) = (rotation, V::Float::one());
        let (x2, y2, z2) = (x + x, y + y, z + z);
        let axes = [
            vector(one - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2),
            vector(x * y2 - w * z2, one - (x * x2 + z * z2), y * z2 + w * x2),
            vector(x * z2 + w * y2, y * z2 - w * x2, one - (x * x2 + y * y2)),
        ];
        Self { origin, axes }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn rotate(&self, local: V) -> V {
        let flat = self.axes[0] * local.component(0) + self.axes[1] * local.component(1);
        if V::DIMENSIONS == 2 { flat } else { flat + self.axes[2] * local.component(2) }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn unrotate(&self, direction: V) -> V {
        V::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |axis| self.axes[axis].dot(direction),
        )
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn place(&self, local: V) -> V {
        self.origin + self.rotate(local)
    }
}
