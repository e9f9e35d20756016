//! Where a shape is, and which way it faces.

use core::fmt::Debug;

use abreast::math::{Float, PlainVector, Quaternion, Scalar, Vector2, Vector3, Vector4};

use super::frame::{Frame, epsilon, tiny};

/// `Vec2`, `Vec3`, `DVec2` or `DVec3`, with the way that it rotates. The trait is sealed.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::shape::{Pose, Space};
///
/// fn turned<V: Space>(point: V, rotation: V::Rotation) -> V {
///     Pose::new(V::zero(), rotation).transform_point(point)
/// }
///
/// assert_eq!(turned(Vec2::X, Vec2::Y), Vec2::Y);
/// assert_eq!(turned(Vec3::X, Quat::IDENTITY), Vec3::X);
/// ```
#[diagnostic::on_unimplemented(
    message = "shapes cannot be made of `{Self}`",
    label = "not `Vec2`, `Vec3`, `DVec2` or `DVec3`",
    note = "shapes, poses and colliders take the type of their vector, and not that of its number"
)]
pub trait Space: PlainVector {
    /// In 2D the direction that X turns to, which is `(cos, sin)`. In 3D a quaternion.
    type Rotation: Copy + Debug + PartialEq + Send + Sync;

    /// A rate of turning, in radians: anticlockwise in 2D, and about the vector itself in 3D.
    type Spin: Copy + Debug + Default + PartialEq + Send + Sync;

    #[doc(hidden)]
    const UNTURNED: Self::Rotation;

    #[doc(hidden)]
    fn rotation_row(rotation: Self::Rotation) -> Vector4<Self::Float>;

    #[doc(hidden)]
    fn spin_vector(spin: Self::Spin) -> Vector3<Self::Float>;
}

impl<T: Scalar> Space for Vector2<T> {
    type Rotation = Self;
    type Spin = T;
    const UNTURNED: Self = Self::X;

    #[inline]
    fn rotation_row(rotation: Self) -> Vector4<T> {
        Vector4::new(rotation.x, rotation.y, T::ZERO, T::ZERO)
    }

    #[inline]
    fn spin_vector(spin: T) -> Vector3<T> {
        Vector3::new(T::ZERO, T::ZERO, spin)
    }
}

impl<T: Scalar> Space for Vector3<T> {
    type Rotation = Quaternion<T>;
    type Spin = Self;
    const UNTURNED: Quaternion<T> = Quaternion::IDENTITY;

    #[inline]
    fn rotation_row(rotation: Quaternion<T>) -> Vector4<T> {
        rotation.to_array().into()
    }

    #[inline]
    fn spin_vector(spin: Self) -> Self {
        spin
    }
}

/// A rotation about the origin, and then a move. The default does neither.
///
/// ```
/// use abreast::prelude::*;
/// use abreast_physics::shape::Pose;
///
/// let pose = Pose::from_angle(Vec2::X, 90f32.to_radians());
/// assert!(pose.transform_point(Vec2::X).distance(Vec2::ONE) < 1e-6);
/// assert!((pose.angle().to_degrees() - 90.0).abs() < 1e-4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Pose<V: Space> {
    /// Where the origin goes.
    pub position: V,
    /// The rotation. It is normalised where it is used, and zero counts as not finite.
    pub rotation: V::Rotation,
}

impl<V: Space> Pose<V> {
    /// The pose with this position and rotation.
    #[inline]
    pub const fn new(position: V, rotation: V::Rotation) -> Self {
        Self { position, rotation }
    }

    /// A move without a rotation.
    #[inline]
    pub const fn at(position: V) -> Self {
        Self::new(position, V::UNTURNED)
    }

    /// Where a point of a shape in this pose is.
    #[inline]
    #[must_use]
    pub fn transform_point(self, point: V) -> V {
        self.frame().place(point)
    }

    /// The rotation as a row of unit length, unless it is zero or not finite.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn unit_rotation(self) -> Option<Vector4<V::Float>> {
        let row = V::rotation_row(self.rotation);
        let flat = row.x * row.x + row.y * row.y;
        let square = if V::DIMENSIONS == 2 { flat } else { flat + (row.z * row.z + row.w * row.w) };
        // Dividing would bring it no nearer than this.
        if (square - Float::one()).abs() <= epsilon::<V::Float>() * Float::constant(2.0) {
            return Some(row);
        }
        (square.is_finite() && square >= tiny()).then(|| row / square.sqrt())
    }

    #[inline]
    pub(crate) fn frame(self) -> Frame<V> {
        let nan = V::Float::constant(f64::NAN);
        Frame::new(self.position, self.unit_rotation().unwrap_or(Vector4::new(nan, nan, nan, nan)))
    }
}

impl<T: Scalar> Pose<Vector2<T>> {
    /// A 2D pose that turns anticlockwise by an angle in radians.
    #[inline]
    pub fn from_angle(position: Vector2<T>, angle: T) -> Self {
        let (sin, cos) = Float::sin_cos(angle);
        Self::new(position, Vector2::new(cos, sin))
    }

    /// How far a 2D pose turns anticlockwise, from -pi to pi.
    #[inline]
    #[must_use]
    pub fn angle(self) -> T {
        Float::atan2(self.rotation.y, self.rotation.x)
    }
}

impl<V: Space> Default for Pose<V> {
    fn default() -> Self {
        Self::at(V::zero())
    }
}
