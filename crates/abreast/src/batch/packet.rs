//! Moves records into and out of lanes, for a [`Task`](super::Task) that runs its own loop.
//!
//! Like slice indexing, these panic if a slice has fewer than `F::LANES` entries, or an index is out
//! of range. A [`Kernel`](super::Kernel) needs none of this, and is the better choice where it fits.
//!
//! ```
//! use abreast::batch::{Task, packet};
//! use abreast::prelude::*;
//!
//! /// The sum of many vectors, as one partial sum for each lane.
//! struct Sums<'a>(&'a [Vec3]);
//!
//! impl Task<f32> for Sums<'_> {
//!     type Output = Vec<Vec3>;
//!
//!     #[inline(always)]
//!     fn run<F: Float<Scalar = f32>>(self) -> Vec<Vec3> {
//!         let mut sums = packet::splat::<Vec3, F>(Vec3::ZERO);
//!         for vectors in self.0.chunks_exact(F::LANES) {
//!             sums += packet::load::<Vec3, F>(vectors);
//!         }
//!         (0..F::LANES).map(|lane| packet::lane::<Vec3, F>(sums, lane)).collect()
//!     }
//! }
//!
//! let sums = Engine::new().run(Sums(&[Vec3::X; 16]));
//! assert_eq!(sums.iter().map(|sum| sum.x).sum::<f32>(), 16.0);
//! ```

use crate::fields::Fields;
use crate::math::Float;
use crate::soa::{self, Lanes, Slot, Value};

/// A lane type with twice the lanes of `F` on backends that gain from it, and otherwise `F` itself.
///
/// It suits a [`Task`](super::Task) that is one long chain of operations, each waiting for the last. The CPU
/// then works on two packets at once. Other tasks lose by it, as it needs twice the registers.
///
/// ```
/// use abreast::{batch::{MAX_LANES, Task, packet::Twice}, prelude::*};
///
/// struct Roots([f32; MAX_LANES]);
///
/// impl Task<f32> for Roots {
///     type Output = [f32; MAX_LANES];
///
///     #[inline(always)]
///     fn run<F: Float<Scalar = f32>>(mut self) -> [f32; MAX_LANES] {
///         for numbers in self.0.chunks_mut(Twice::<F>::LANES) {
///             Twice::<F>::load(numbers).sqrt().sqrt().store(numbers);
///         }
///         self.0
///     }
/// }
///
/// assert_eq!(Engine::new().run(Roots([81.0; MAX_LANES])), [3.0; MAX_LANES]);
/// ```
pub type Twice<F> = abreast_lanes::Twice<F>;

/// The same record in every lane.
#[cfg_attr(optimized, inline(always))]
pub fn splat<R: Value, F: Float<Scalar = R::Scalar>>(record: R) -> Lanes<R, F> {
    soa::splat::<R, F>(record)
}

/// Fills each lane from its number, counted from 0.
#[cfg_attr(optimized, inline(always))]
pub fn from_fn<R: Value, F: Float<Scalar = R::Scalar>>(record: impl FnMut(usize) -> R) -> Lanes<R, F> {
    soa::from_each_lane::<R, F>(record)
}

/// The first `F::LANES` records.
#[cfg_attr(optimized, inline(always))]
pub fn load<R: Value, F: Float<Scalar = R::Scalar>>(records: &[R]) -> Lanes<R, F> {
    soa::load_elements::<R, F>(records)
}

/// The records at the first `F::LANES` indices.
#[cfg_attr(optimized, inline(always))]
pub fn gather<R: Value, F: Float<Scalar = R::Scalar>>(records: &[R], indices: &[u32]) -> Lanes<R, F> {
    soa::gather_elements::<R, F>(records, indices)
}

/// Overwrites the first `F::LANES` records.
#[cfg_attr(optimized, inline(always))]
pub fn store<R: Value, F: Float<Scalar = R::Scalar>>(records: &mut [R], lanes: Lanes<R, F>) {
    <R as Slot<R>>::store::<F>(records, lanes);
}

/// The record in one lane. `lane` wraps around at `F::LANES`.
#[cfg_attr(optimized, inline(always))]
pub fn lane<R: Value, F: Float<Scalar = R::Scalar>>(lanes: Lanes<R, F>, lane: usize) -> R {
    soa::in_lane::<R, F>(&R::split(lanes), lane)
}

/// `if_true` in the lanes where `mask` holds, and `if_false` in the others.
#[cfg_attr(optimized, inline(always))]
pub fn select<R: Value, F: Float>(mask: F::Mask, if_true: Lanes<R, F>, if_false: Lanes<R, F>) -> Lanes<R, F> {
    let (if_true, if_false) = (R::split(if_true), R::split(if_false));
    soa::assemble::<R, F>(
        #[cfg_attr(optimized, inline(always))]
        |field| F::select(mask, *if_true.get(field), *if_false.get(field)),
    )
}

/// Overwrites the records at the first `F::LANES` indices. Where indices repeat, it is not defined
/// which lane's record stays.
#[cfg_attr(optimized, inline(always))]
pub fn scatter<R: Value, F: Float<Scalar = R::Scalar>>(
    records: &mut [R],
    indices: &[u32],
    lanes: Lanes<R, F>,
) {
    let indices = &indices[..F::LANES];
    if let (4, Some(numbers)) = (soa::width::<R>(), R::numbers_mut(records)) {
        let fields = R::split(lanes);
        let quad = [*fields.get(0), *fields.get(1), *fields.get(2), *fields.get(3)];
        return F::store_quads(
            quad,
            numbers,
            #[cfg_attr(optimized, inline(always))]
            |lane| indices[lane] as usize * 4,
        );
    }
    for (at, &index) in indices.iter().enumerate() {
        records[index as usize] = lane::<R, F>(lanes, at);
    }
}
