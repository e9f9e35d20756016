//! Values and stored data, as batches.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::source::{Number, Plan};
use super::{Batch, Lazy};
use crate::Error;
use crate::fields::Fields;
#[cfg(any(feature = "glam", feature = "glam033", feature = "mint", feature = "nalgebra"))]
use crate::math;
use crate::math::Float;
use crate::soa::{
    Columns, Element, Lanes, Record, Rows, Soa, Value, from_each_lane, gather_elements, load_elements, splat,
    width,
};

/// Implements [`Batch`] for data that needs no checking. `packets` names what it narrows to a
/// range once, and then how it loads from that.
macro_rules! stored {
    (
        [$($generics:tt)*] $type:ty => $item:ty, cost $per_number:literal, |$this:ident|
        len: $len:expr;
        packets: |$range:pat_param| let $window:ident = $narrow:expr, |$at:pat_param| $load:expr;
        pick: |$indices:pat_param| $pick:expr;
    ) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Batch for $type {
            type Item = $item;
            const COST: usize = $per_number * width::<$item>();

            #[inline]
            fn prepare(&mut self, _: Plan) -> Result<Option<usize>, Error> {
                let $this = &*self;
                Ok($len)
            }

            #[cfg_attr(optimized, inline(always))]
            fn packets<F: Float<Scalar = Number<Self>>, C: Fields<F>>(&self, $range: Range<usize>) -> impl Fn(usize, &C) -> Lanes<$item, F> {
                let $this = self;
                let $window = $narrow;
                #[cfg_attr(optimized, inline(always))]
                move |$at, _| $load
            }

            #[cfg_attr(optimized, inline(always))]
            fn pick<F: Float<Scalar = Number<Self>>>(&self, $indices: &[u32]) -> Lanes<$item, F> {
                let $this = self;
                $pick
            }
        }
    };
}

/// Repeats one [`Element`] for every element of the batch.
macro_rules! values {
    ($generics:tt $($type:ty => $record:ty),+) => {$(
        stored! {
            $generics $type => $record, cost 0, |_value|
            len: None;
            packets: |_| let lanes = splat::<$record, F>(_value.to_record()), |_| lanes;
            pick: |_| splat::<$record, F>(_value.to_record());
        }
    )+};
}

values!([R: Value] R => R);

#[cfg(any(feature = "glam", feature = "glam033"))]
macro_rules! glam_values {
    ($glam:ident) => {
        values!([]
            $glam::Vec2 => math::Vec2, $glam::Vec3 => math::Vec3, $glam::Vec3A => math::Vec3,
            $glam::Vec4 => math::Vec4, $glam::Quat => math::Quat, $glam::Mat4 => math::Mat4,
            $glam::DVec2 => math::DVec2, $glam::DVec3 => math::DVec3, $glam::DVec4 => math::DVec4,
            $glam::DQuat => math::DQuat, $glam::DMat4 => math::DMat4
        );
    };
}

#[cfg(feature = "glam")]
glam_values!(glam);
#[cfg(feature = "glam033")]
glam_values!(glam033);

#[cfg(feature = "mint")]
values!([T: math::Scalar]
    mint::Vector2<T> => math::Vector2<T>, mint::Point2<T> => math::Vector2<T>,
    mint::Vector3<T> => math::Vector3<T>, mint::Point3<T> => math::Vector3<T>,
    mint::Vector4<T> => math::Vector4<T>, mint::Quaternion<T> => math::Quaternion<T>,
    mint::ColumnMatrix4<T> => math::Matrix4<T>
);

#[cfg(feature = "nalgebra")]
values!([T: math::Scalar]
    nalgebra::Vector2<T> => math::Vector2<T>, nalgebra::Point2<T> => math::Vector2<T>,
    nalgebra::Vector3<T> => math::Vector3<T>, nalgebra::Point3<T> => math::Vector3<T>,
    nalgebra::Vector4<T> => math::Vector4<T>, nalgebra::Matrix4<T> => math::Matrix4<T>,
    nalgebra::Quaternion<T> => math::Quaternion<T>, nalgebra::UnitQuaternion<T> => math::Quaternion<T>
);

macro_rules! lists {
    ($($type:ty),+) => {$(
        stored! {
            [R: Record] $type => R, cost 2, |list|
            len: Some(list.len());
            packets: |range| let columns = list.columns_of(range), |at| columns.load::<F>(at);
            pick: |indices| list.as_columns().gather::<F>(indices);
        }
    )+};
}

// Here and for slices, a second `&` lets `&points` serve where `points` is itself a reference.
lists!(&Soa<R>, &&Soa<R>, &&mut Soa<R>);

stored! {
    [R: Value] Rows<'_, R> => R, cost 4, |rows|
    len: Some(rows.len());
    packets: |range| let start = range.start, |at| rows.load::<F>(start + at);
    pick: |indices| rows.gather::<F>(indices);
}

macro_rules! columns {
    ($($type:ty),+) => {$(
        stored! {
            [R: Record] $type => R, cost 2, |columns|
            len: Some(columns.len());
            packets: |range| let columns = columns.narrow(range), |at| columns.load::<F>(at);
            pick: |indices| columns.gather::<F>(indices);
        }
    )+};
}

columns!(Columns<'_, R>, &Columns<'_, R>);

macro_rules! slices {
    ($([$($generics:tt)*] $type:ty),+) => {$(
        stored! {
            [E: Element, $($generics)*] $type => E::Record, cost 3, |elements|
            len: Some(elements.len());
            packets: |range| let elements = &elements[range], |at| load_elements::<E, F>(&elements[at..]);
            pick: |indices| gather_elements::<E, F>(&elements[..], indices);
        }
    )+};
}

slices!([] &[E], [] &&[E], [] &&mut [E], [] &Box<[E]>, [const N: usize] &[E; N]);
slices!([] &Vec<E>, [] &&Vec<E>, [] &&mut Vec<E>);

/// Reads a record out of each struct in a slice, such as one field of an entity.
///
/// The numbers are moved one at a time, so this is slower than the layouts of [`soa`](crate::soa).
///
/// ```
/// use abreast::prelude::*;
///
/// struct Ball {
///     name: &'static str,
///     velocity: Vec2,
/// }
///
/// let balls = [Ball { name: "cue", velocity: Vec2::new(1.0, 1.0) }];
/// let velocities = batch::field(&balls, |ball| ball.velocity);
/// assert_eq!(batch::reflect(velocities, Vec2::X).to_vec()?, [Vec2::new(-1.0, 1.0)]);
/// # Ok::<(), abreast::Error>(())
/// ```
pub fn field<S: Sync, E: Element>(
    structs: &[S],
    read: impl Fn(&S) -> E + Sync,
) -> Lazy<impl Batch<Item = E::Record>> {
    Lazy::new(Field { structs, read })
}

struct Field<'a, S, G> {
    structs: &'a [S],
    read: G,
}

stored! {
    [S: Sync, E: Element, G: Fn(&S) -> E + Sync] Field<'_, S, G> => E::Record, cost 8, |field|
    len: Some(field.structs.len());
    packets: |range| let structs = &field.structs[range], |at| {
        let structs = &structs[at..][..F::LANES];
        from_each_lane::<E::Record, F>(#[cfg_attr(optimized, inline(always))] |lane| (field.read)(&structs[lane]).to_record())
    };
    pick: |indices| from_each_lane::<E::Record, F>(#[cfg_attr(optimized, inline(always))] |lane| (field.read)(&field.structs[indices[lane] as usize]).to_record());
}
