//! Numbers and vectors of one lane: the kinds that can be stored.

use core::marker::PhantomData;

use abreast_lanes::Real;
use bytemuck::Pod;

use super::{Float, Vector, Vector2, Vector3, Vector4};
use crate::fields::{Fields, One};

/// `f32` or `f64`. The trait is sealed.
///
/// ```
/// use abreast::prelude::*;
///
/// fn lengths<T: Scalar>(points: &[Vector3<T>], wall: Segment<Vector3<T>>) -> Vec<T> {
///     batch::point_segment(points, wall).distance().to_vec().unwrap()
/// }
///
/// assert_eq!(lengths(&[DVec3::Y], Segment::new(DVec3::ZERO, DVec3::X)), [1.0]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `f32` or `f64`",
    note = "to use one field of a query's result, name it first, as in `.distance()`"
)]
pub trait Scalar: Real + Pod + Components<Number = Self, Family = Numbers> {
    /// 0.
    const ZERO: Self;
    /// 1.
    const ONE: Self;
}

/// A 2D or 3D vector of `f32` or `f64`, as opposed to one of SIMD lanes. The trait is sealed.
///
/// ```
/// use abreast::prelude::*;
///
/// fn bounce<V: PlainVector>(velocities: &[V], normal: V) -> Vec<V> {
///     batch::reflect(velocities, normal).to_vec().unwrap()
/// }
///
/// assert_eq!(bounce(&[Vec2::Y], Vec2::Y), [-Vec2::Y]);
/// assert_eq!(bounce(&[DVec3::X], DVec3::Y), [DVec3::X]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a 2D or 3D vector",
    note = "expected `Vec2`, `Vec3`, `DVec2` or `DVec3`",
    note = "borrow a column with `&`; to pass one field of a query's result, name it first, as in `.point()`"
)]
pub trait PlainVector:
    Vector<Float: Scalar>
    + Pod
    + PartialEq
    + Default
    + Components<Number = <Self as Vector>::Float, Family = Vectors<Self>>
    + Operand<Self, Result = Self>
    + Operand<<Self as Vector>::Float, Result = Self>
{
    /// The unit vector in this direction, or `None` for zero or a vector that is not finite.
    #[inline]
    fn try_normalize(self) -> Option<Self> {
        (self != Self::zero() && self.is_finite()).then(|| self.normalize())
    }
}

/// A number or a vector, as a list of numbers.
///
/// Through this one trait, one blanket implementation makes both kinds records. That lets generic
/// code know that a `T: Scalar` over lanes is `F`, and that a `V: PlainVector` over lanes is a vector.
pub trait Components: Pod + Send + Sync {
    type Number: Scalar;
    type Family: Family;
    type Fields<X: Send + Sync>: Fields<X>;

    fn split<F: Float>(lanes: <Self::Family as Family>::Over<F>) -> Self::Fields<F>;
    fn join<F: Float>(fields: Self::Fields<F>) -> <Self::Family as Family>::Over<F>;
    fn into_numbers(self) -> Self::Fields<Self::Number>;
    fn from_numbers(fields: Self::Fields<Self::Number>) -> Self;
}

/// The types that differ only in their number.
pub trait Family {
    type Over<F: Float>: Copy;
}

#[derive(Debug)]
pub struct Numbers;

impl Family for Numbers {
    type Over<F: Float> = F;
}

#[derive(Debug)]
pub struct Vectors<V>(PhantomData<V>);

impl<V: Vector> Family for Vectors<V> {
    type Over<F: Float> = V::With<F>;
}

macro_rules! components {
    ([$($generics:tt)*] $type:ty: $number:ty, $family:ty, $over:ty, $fields:ty, $value:tt <=> $list:tt) => {
        impl<$($generics)*> Components for $type {
            type Number = $number;
            type Family = $family;
            type Fields<X: Send + Sync> = $fields;

            #[cfg_attr(optimized, inline(always))]
            fn split<F: Float>(components!(@ $value): $over) -> Self::Fields<F> {
                components!(@ $list)
            }
            #[cfg_attr(optimized, inline(always))]
            fn join<F: Float>(components!(@ $list): Self::Fields<F>) -> $over {
                components!(@ $value)
            }
            #[cfg_attr(optimized, inline(always))]
            fn into_numbers(self) -> Self::Fields<$number> {
                Self::split(self)
            }
            #[cfg_attr(optimized, inline(always))]
            fn from_numbers(fields: Self::Fields<$number>) -> Self {
                Self::join(fields)
            }
        }
    };
    (@ [$($pattern_or_value:tt)*]) => { $($pattern_or_value)* };
}

components!([] f32: f32, Numbers, F, One<X>, [x] <=> [One(x)]);
components!([] f64: f64, Numbers, F, One<X>, [x] <=> [One(x)]);
components!([T: Scalar] Vector2<T>: T, Vectors<Self>, Vector2<F>, (One<X>, One<X>), [Vector2 { x, y }] <=> [(One(x), One(y))]);
components!(
    [T: Scalar] Vector3<T>: T, Vectors<Self>, Vector3<F>, (One<X>, One<X>, One<X>),
    [Vector3 { x, y, z }] <=> [(One(x), One(y), One(z))]
);

impl Scalar for f32 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;
}

impl Scalar for f64 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;
}

impl<T: Scalar> PlainVector for Vector2<T> {}
impl<T: Scalar> PlainVector for Vector3<T> {}

/// What can stand to the right of a `Left` in arithmetic on batches. A number stands for each component of a vector.
#[diagnostic::on_unimplemented(
    message = "a batch of `{Left}` cannot be combined with `{Self}`",
    note = "both sides share one precision, and are numbers or vectors of one dimension"
)]
pub trait Operand<Left> {
    type Result;
}

impl<T: Scalar, C: Components<Number = T>> Operand<C> for T {
    type Result = C;
}

impl<T: Scalar> Operand<Vector4<T>> for T {
    type Result = Vector4<T>;
}

macro_rules! operands {
    ($($vector:ident),+) => {$(
        impl<T: Scalar> Operand<Self> for $vector<T> {
            type Result = Self;
        }

        impl<T: Scalar> Operand<T> for $vector<T> {
            type Result = Self;
        }
    )+};
}

operands!(Vector2, Vector3, Vector4);
