//! The queries that are worth compiling for every backend. They write straight into their arrays.

use abreast::Error;
use abreast::batch::Kernel;
use abreast::prelude::*;
use abreast::query::Closest;
use abreast::soa::{Lanes, Output};

use crate::arguments::{Arguments, Number};

/// Takes the arguments, and the same rows of the array for each field.
pub type Query<T> = fn(&Arguments<'_, T>, &mut [&mut [T]]) -> Result<(), Error>;

pub fn find<T: Number>(name: &str, dimension: usize) -> Option<Query<T>> {
    match (name, dimension) {
        ("point_segment", 2) => Some(point_segment::<T, Vector2<T>, 2>),
        ("point_segment", 3) => Some(point_segment::<T, Vector3<T>, 3>),
        ("slerp", _) => Some(slerp),
        _ => None,
    }
}

fn slerp<T: Number>(a: &Arguments<'_, T>, fields: &mut [&mut [T]]) -> Result<(), Error> {
    batch::map(AsVector, batch::slerp::<T>(a.next(), a.next(), a.next()))
        .write(fields[0].as_chunks_mut::<4>().0)
}

fn point_segment<T: Number, V: PlainVector<Float = T>, const N: usize>(
    a: &Arguments<'_, T>,
    fields: &mut [&mut [T]],
) -> Result<(), Error>
where
    [[T; N]]: Output<V>,
{
    let [distances, points, ts] = fields else { unreachable!("`results.Closest` has three fields") };
    batch::map(InPairs, batch::point_segment::<V>(a.next(), a.segments()))
        .write(&mut (&mut **distances, (points.as_chunks_mut::<N>().0, &mut **ts)))
}

/// Nests the fields of a result as a pair of outputs does.
struct InPairs;

impl<T: Number, V: PlainVector<Float = T>> Kernel<Closest<V>> for InPairs {
    type Output = (T, (V, T));
    const COST: usize = 0;

    #[inline(always)]
    fn apply<F: Float<Scalar = T>>(&self, closest: Lanes<Closest<V>, F>) -> Lanes<Self::Output, F> {
        (closest.distance, (closest.point, closest.t))
    }
}

/// A quaternion cannot be written to a plain array, whose order it could not tell.
struct AsVector;

impl<T: Number> Kernel<Quaternion<T>> for AsVector {
    type Output = Vector4<T>;
    const COST: usize = 0;

    #[inline(always)]
    fn apply<F: Float>(&self, rotation: Quaternion<F>) -> Vector4<F> {
        Vector4::new(rotation.x, rotation.y, rotation.z, rotation.w)
    }
}
