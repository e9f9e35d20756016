//! One part of each result. What the other parts need is never computed.

use core::any::TypeId;
use core::marker::PhantomData;

use super::{Batch, Kernel, Lazy};
use crate::math::*;
use crate::query::*;
use crate::soa::{Lanes, Record};

/// A record that has the part named by the marker `Name`.
#[diagnostic::on_unimplemented(
    message = "the results of this batch are `{Self}`, which has no such part",
    note = "a query that gives a plain number or vector is ready for a sink, such as `to_vec`"
)]
pub trait Has<Name>: Record {
    /// The record that the part is.
    type Part: Record<Scalar = Self::Scalar>;

    /// The part of each lane.
    fn part<F: Float>(lanes: Self::Lanes<F>) -> Lanes<Self::Part, F>;
}

struct Pick<Name>(PhantomData<fn() -> Name>);

impl<Name: 'static, R: Has<Name>> Kernel<R> for Pick<Name> {
    type Output = R::Part;
    const COST: usize = 0;

    #[inline]
    fn __only_part() -> Option<TypeId> {
        Some(TypeId::of::<Name>())
    }

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float>(&self, lanes: R::Lanes<F>) -> Lanes<R::Part, F> {
        R::part::<F>(lanes)
    }
}

/// Gives [`Lazy`] a method for each name, and makes the name's marker type.
macro_rules! names {
    ($($(#[$meta:meta])* $name:ident;)+) => {
        #[expect(non_camel_case_types, reason = "a marker is spelt as its method, for `parts!` and for error messages")]
        /// The names of parts, as types.
        pub mod name {
            $($(#[$meta])* #[derive(Debug)] pub struct $name;)+
        }

        impl<B: Batch> Lazy<B> {$(
            $(#[$meta])*
            pub fn $name(self) -> Lazy<impl Batch<Item = <B::Item as Has<name::$name>>::Part>>
            where
                B::Item: Has<name::$name>,
            {
                self.map(Pick::<name::$name>(PhantomData))
            }
        )+}
    };
}

/// Lets batches of a [`record!`](crate::record) be picked apart, as those of the queries are.
///
/// Each part is a field, or with `()` a method, and has the name of one of the parts of
/// [`Lazy`](crate::batch::Lazy), such as `distance`, `point` or `t`. A field of any other name is picked
/// by a [`Kernel`](crate::batch::Kernel).
///
/// ```
/// use abreast::prelude::*;
///
/// #[derive(Clone, Copy)]
/// struct Echo<V: Vector> {
///     point: V,
///     t: V::Float,
/// }
///
/// impl<V: Vector> Echo<V> {
///     #[inline(always)]
///     fn distance(self) -> V::Float {
///         self.point.length()
///     }
/// }
///
/// abreast::record!(Echo<V: PlainVector> { point: V, t: V::Float });
/// abreast::parts!(Echo<V: PlainVector> { point: V, t: V::Float, distance(): V::Float });
///
/// let echoes = [Echo { point: Vec2::new(3.0, 4.0), t: 0.5 }];
/// assert_eq!(batch::of(&echoes).t().to_vec()?, [0.5]);
/// assert_eq!(batch::of(&echoes).distance().to_vec()?, [5.0]);
/// # Ok::<(), abreast::Error>(())
/// ```
#[macro_export]
macro_rules! parts {
    ($($record:ident<$parameter:ident: $bound:ident> { $($name:ident $(($($call:tt)?))?: $type:ty),+ $(,)? })+) => {$($(
        impl<$parameter: $crate::math::$bound> $crate::batch::Has<$crate::batch::name::$name> for $record<$parameter> {
            type Part = $type;

            #[inline(always)]
            fn part<Lane: $crate::math::Float>(lanes: Self::Lanes<Lane>) -> $crate::soa::Lanes<$type, Lane> {
                lanes.$name $(($($call)?))?
            }
        }
    )+)+};
}

names! {
    /// The distance of each result.
    distance;
    /// The squared distance of each result, which takes no square root.
    distance_squared;
    /// The distance of each result, negative behind a plane.
    signed_distance;
    /// The point of each result.
    point;
    /// The point of each result on the first shape.
    point_a;
    /// The point of each result on the second shape.
    point_b;
    /// The parameter `s` of each result.
    s;
    /// The parameter `t` of each result.
    t;
    /// The parameter at which each ray leaves the shape.
    t_exit;
    /// The unit normal of each result.
    normal;
    /// The gradient of each result.
    gradient;
    /// The gap between each two shapes, which is negative where they overlap.
    separation;
    /// Whether each two shapes overlap or touch.
    overlaps;
    /// Whether each search ran out of steps.
    capped;
    /// The weights of the triangle's corners in each result.
    barycentric;
    /// How far along the route or feature each result lies.
    along;
    /// The number of the feature that each result lies on, or `u32::MAX` for none.
    feature;
    /// The angle of each result.
    angle;
    /// Each angle in radians.
    radians;
    /// Each angle in degrees.
    degrees;
    /// The cosine of each angle, which takes no trigonometry.
    cos;
    /// The sine of each angle, which takes no trigonometry.
    sin;
    /// The pitch of each set of Euler angles.
    pitch;
    /// The yaw of each set of Euler angles.
    yaw;
    /// The roll of each set of Euler angles.
    roll;
    /// The position of each transform.
    position;
    /// The rotation of each transform.
    rotation;
    /// The scale of each transform.
    scale;
}

parts! {
    Closest<V: PlainVector> { distance: V::Float, distance_squared: V::Float, point: V, t: V::Float }
    ClosestPoint<V: PlainVector> { distance: V::Float, distance_squared: V::Float, point: V }
    ClosestOnPlane<V: PlainVector> { distance: V::Float, distance_squared: V::Float, signed_distance: V::Float, point: V }
    ClosestOnTriangle<V: PlainVector> {
        distance: V::Float, distance_squared: V::Float, point: V, barycentric: Vector3<V::Float>
    }
    ClosestPair<V: PlainVector> {
        distance: V::Float, distance_squared: V::Float, point_a: V, point_b: V, s: V::Float, t: V::Float
    }
    ClosestToPlane<V: PlainVector> {
        distance: V::Float, distance_squared: V::Float, signed_distance: V::Float, point_a: V, point_b: V, t: V::Float
    }
    ClosestToTriangle<V: PlainVector> {
        distance: V::Float, distance_squared: V::Float, separation: V::Float, point_a: V, point_b: V, normal: V
    }
    Touch<V: PlainVector> { t: V::Float, point: V, normal: V }
    Crossing<V: PlainVector> { point: V, s: V::Float, t: V::Float }
    Span<T: Scalar> { t: T, t_exit: T }
    SegmentHit<T: Scalar> { t: T, s: T }
    TriangleHit<T: Scalar> { t: T, barycentric: Vector3<T> }
    Euler<T: Scalar> { pitch: T, yaw: T, roll: T }
    Transform3<T: Scalar> { position: Vector3<T>, rotation: Quaternion<T>, scale: Vector3<T> }
    Angle<T: Scalar> { radians(): T, degrees(): T, cos(): T, sin(): T }
}
