//! Slices of structs, which are transposed as they are read and written.

use abreast_lanes::MAX_LANES;

use super::record::assemble;
use super::rows::{gather_rows, load_by_quads, load_rows, store_by_quads, store_rows};
use super::{Flag, Id, Lanes, Record, Same, Value};
use crate::fields::Fields;
use crate::math::{Float, Matrix4, Scalar, Vector2, Vector3, Vector4};
use crate::shape::{Segment, Triangle};

/// A type whose slices a batch can read and write, because it stands for a [`Record`].
///
/// Every record of this crate is one, and so are `[T; 2]`, `[T; 3]` and `[T; 4]`, as vectors; two or
/// three points, as a segment or a triangle; `[[T; 4]; 4]`, as the columns of a matrix; and, with their
/// features, the types of glam, mint and nalgebra. Implement it to use your own types as they are:
///
/// ```
/// use abreast::prelude::*;
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// struct Velocity(Vec3);
///
/// impl abreast::soa::Element for Velocity {
///     type Record = Vec3;
///
///     fn to_record(&self) -> Vec3 {
///         self.0
///     }
///     fn set_record(&mut self, record: Vec3) {
///         self.0 = record;
///     }
/// }
///
/// let mut velocities = [Velocity(Vec3::Y); 20];
/// batch::update(&mut velocities, |velocity| batch::reflect(velocity, Vec3::Y))?;
/// assert_eq!(velocities[19], Velocity(-Vec3::Y));
/// # Ok::<(), abreast::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "a batch cannot read or write a slice of `{Self}`",
    note = "implement `abreast::soa::Element` for it, or read it through `batch::field`"
)]
pub trait Element: Send + Sync + Sized {
    /// The record that this type stands for.
    type Record: Value;

    /// Reads the record.
    fn to_record(&self) -> Self::Record;

    /// Replaces the record. Whatever else the type holds may stay.
    fn set_record(&mut self, record: Self::Record);

    /// The elements as numbers, if each is its record's numbers in order and then only padding.
    #[doc(hidden)]
    #[cfg_attr(optimized, inline(always))]
    fn numbers(_: &[Self]) -> Option<&[Number<Self>]> {
        None
    }

    #[doc(hidden)]
    #[cfg_attr(optimized, inline(always))]
    fn numbers_mut(_: &mut [Self]) -> Option<&mut [Number<Self>]> {
        None
    }
}

type Number<E> = <<E as Element>::Record as Record>::Scalar;

#[diagnostic::do_not_recommend]
impl<R: Value> Element for R {
    type Record = R;

    #[cfg_attr(optimized, inline(always))]
    fn to_record(&self) -> R {
        *self
    }
    #[cfg_attr(optimized, inline(always))]
    fn set_record(&mut self, record: R) {
        *self = record;
    }
    #[cfg_attr(optimized, inline(always))]
    fn numbers(values: &[R]) -> Option<&[R::Scalar]> {
        <R as Value>::numbers(values)
    }
    #[cfg_attr(optimized, inline(always))]
    fn numbers_mut(values: &mut [R]) -> Option<&mut [R::Scalar]> {
        <R as Value>::numbers_mut(values)
    }
}

/// Implements [`Element`] for `Pod` types that have the numbers of their record, in order.
macro_rules! same_layout {
    ($([$($generics:tt)*] $element:ty => $record:ty;)+) => {$(
        impl<$($generics)*> $crate::soa::Element for $element {
            type Record = $record;

            #[cfg_attr(optimized, inline(always))]
            fn to_record(&self) -> $record {
                bytemuck::must_cast(*self)
            }
            #[cfg_attr(optimized, inline(always))]
            fn set_record(&mut self, record: $record) {
                *self = bytemuck::must_cast(record);
            }
            #[cfg_attr(optimized, inline(always))]
            fn numbers(elements: &[Self]) -> Option<&[<$record as $crate::soa::Record>::Scalar]> {
                Some(bytemuck::must_cast_slice(elements))
            }
            #[cfg_attr(optimized, inline(always))]
            fn numbers_mut(elements: &mut [Self]) -> Option<&mut [<$record as $crate::soa::Record>::Scalar]> {
                Some(bytemuck::must_cast_slice_mut(elements))
            }
        }
    )+};
}

#[cfg(any(feature = "glam", feature = "glam033", feature = "nalgebra"))]
pub(crate) use same_layout;

same_layout! {
    [T: Scalar] [T; 2] => Vector2<T>;
    [T: Scalar] [T; 3] => Vector3<T>;
    [T: Scalar] [T; 4] => Vector4<T>;
    [T: Scalar] [[T; 4]; 4] => Matrix4<T>;
    [T: Scalar] [[T; 2]; 3] => Triangle<Vector2<T>>;
    [T: Scalar] [[T; 3]; 3] => Triangle<Vector3<T>>;
    [T: Scalar] [[T; 2]; 2] => Segment<Vector2<T>>;
    [T: Scalar] [[T; 3]; 2] => Segment<Vector3<T>>;
}

/// How many numbers lie between the starts of two elements.
const fn stride<E: Element>() -> usize {
    size_of::<E>() / size_of::<Number<E>>()
}

/// Reads the first `F::LANES` elements.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn load_elements<E: Element, F: Float<Scalar = Number<E>>>(elements: &[E]) -> Lanes<E::Record, F> {
    let elements = &elements[..F::LANES];
    match E::numbers(elements) {
        Some(numbers) => load_rows::<E::Record, F>(numbers, stride::<E>()),
        None => from_each_lane::<E::Record, F>(
            #[cfg_attr(optimized, inline(always))]
            |lane| elements[lane].to_record(),
        ),
    }
}

#[cfg_attr(optimized, inline(always))]
pub(crate) fn gather_elements<E: Element, F: Float<Scalar = Number<E>>>(
    elements: &[E],
    indices: &[u32],
) -> Lanes<E::Record, F> {
    match E::numbers(elements) {
        Some(numbers) if stride::<E>() >= 4 => gather_rows::<E::Record, F>(numbers, stride::<E>(), indices),
        _ => from_each_lane::<E::Record, F>(
            #[cfg_attr(optimized, inline(always))]
            |lane| elements[indices[lane] as usize].to_record(),
        ),
    }
}

/// Reads every `step`th element, one for each lane.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn load_spaced<E: Element, F: Float<Scalar = Number<E>>>(
    elements: &[E],
    step: usize,
) -> Lanes<E::Record, F> {
    match E::numbers(elements) {
        Some(numbers) if stride::<E>() >= 4 => load_by_quads::<E::Record, F>(
            numbers,
            stride::<E>(),
            #[cfg_attr(optimized, inline(always))]
            |lane| lane * step * stride::<E>(),
        ),
        _ => from_each_lane::<E::Record, F>(
            #[cfg_attr(optimized, inline(always))]
            |lane| elements[lane * step].to_record(),
        ),
    }
}

/// Overwrites every `step`th element, one for each lane.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn store_spaced<E: Element, F: Float<Scalar = Number<E>>>(
    elements: &mut [E],
    step: usize,
    lanes: Lanes<E::Record, F>,
) {
    let fields = E::Record::split(lanes);
    match E::numbers_mut(elements) {
        Some(numbers) if stride::<E>() >= 4 => {
            store_by_quads::<E::Record, F>(
                &fields,
                numbers,
                stride::<E>(),
                #[cfg_attr(optimized, inline(always))]
                |lane| lane * step * stride::<E>(),
            );
        }
        _ => {
            for lane in 0..F::LANES {
                elements[lane * step].set_record(in_lane::<E::Record, F>(&fields, lane));
            }
        }
    }
}

/// Builds a record over lanes from one plain record for each lane.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn from_each_lane<R: Record, F: Float<Scalar = R::Scalar>>(
    mut record: impl FnMut(usize) -> R::Plain,
) -> R::Lanes<F> {
    let mut columns: R::Fields<[R::Scalar; MAX_LANES]> = Fields::make(
        #[cfg_attr(optimized, inline(always))]
        |_| [R::Scalar::ZERO; MAX_LANES],
    );
    for lane in 0..F::LANES {
        let numbers = R::to_fields(record(lane));
        columns.visit(
            #[cfg_attr(optimized, inline(always))]
            |field, column| column[lane] = *numbers.get(field),
        );
    }
    assemble::<R, F>(
        #[cfg_attr(optimized, inline(always))]
        |field| F::load(columns.get(field)),
    )
}

/// The plain record in one lane.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn in_lane<R: Record, F: Float<Scalar = R::Scalar>>(
    fields: &R::Fields<F>,
    lane: usize,
) -> R::Plain {
    R::from_fields(Fields::make(
        #[cfg_attr(optimized, inline(always))]
        |field| fields.get(field).lane(lane),
    ))
}

/// A type that can hold the item `R` of a batch.
#[diagnostic::on_unimplemented(
    message = "a batch of `{R}` cannot be written to a slice of `{Self}`",
    note = "precision and dimension must match; to write one field of a result, name it first, as in `.distance()`"
)]
pub trait Slot<R: Record>: Send + Sized {
    /// Reads the first `F::LANES` slots.
    fn load<F: Float<Scalar = R::Scalar>>(slots: &[Self]) -> R::Lanes<F>;

    /// Overwrites the first `F::LANES` slots.
    fn store<F: Float<Scalar = R::Scalar>>(slots: &mut [Self], lanes: R::Lanes<F>);
}

/// `Element<Record = R>`, with a message for outputs.
#[diagnostic::on_unimplemented(
    message = "a batch of `{R}` cannot be written to a slice of `{Self}`",
    label = "this does not hold `{R}`",
    note = "precision and dimension must match, and a condition is written to `bool`",
    note = "to write one field of a result, name it first, as in `.distance()`"
)]
pub trait Holds<R>: Element<Record = R> {}

#[diagnostic::do_not_recommend]
impl<R, E: Element<Record = R> + HasRecord<R>> Holds<R> for E {}

pub trait HasRecord<R> {}

impl<R, E: Element<Record: Same<R>>> HasRecord<R> for E {}

impl<E: Element + Holds<R>, R: Value> Slot<R> for E {
    #[cfg_attr(optimized, inline(always))]
    fn load<F: Float<Scalar = R::Scalar>>(slots: &[E]) -> R::Lanes<F> {
        load_elements::<E, F>(slots)
    }

    #[cfg_attr(optimized, inline(always))]
    fn store<F: Float<Scalar = R::Scalar>>(slots: &mut [E], lanes: R::Lanes<F>) {
        let (slots, fields) = (&mut slots[..F::LANES], E::Record::split(lanes));
        if let Some(numbers) = E::numbers_mut(slots) {
            return store_rows::<E::Record, F>(&fields, numbers, stride::<E>());
        }
        for (lane, slot) in slots.iter_mut().enumerate() {
            slot.set_record(in_lane::<E::Record, F>(&fields, lane));
        }
    }
}

/// Implements [`Slot`] for the plain form of records that are not values.
macro_rules! plain_slot {
    ([$($generics:tt)*] $record:ty => $plain:ty) => {
        impl<$($generics)*> Slot<$record> for $plain {
            #[cfg_attr(optimized, inline(always))]
            fn load<F: Float<Scalar = <$record as Record>::Scalar>>(slots: &[Self]) -> Lanes<$record, F> {
                from_each_lane::<$record, F>(#[cfg_attr(optimized, inline(always))] |lane| slots[lane])
            }

            #[cfg_attr(optimized, inline(always))]
            fn store<F: Float<Scalar = <$record as Record>::Scalar>>(slots: &mut [Self], lanes: Lanes<$record, F>) {
                let fields = <$record>::split::<F>(lanes);
                for (lane, slot) in slots[..F::LANES].iter_mut().enumerate() {
                    *slot = in_lane::<$record, F>(&fields, lane);
                }
            }
        }
    };
}

plain_slot!([T: Scalar] Flag<T> => bool);
plain_slot!([T: Scalar] Id<T> => u32);

macro_rules! tuple {
    ($($part:ident $at:tt),+) => {
        plain_slot!([R: Record<Plain = ($($part,)+)>, $($part: Copy + Send),+] R => ($($part,)+));
    };
}

crate::fields::for_each_tuple!(tuple);
