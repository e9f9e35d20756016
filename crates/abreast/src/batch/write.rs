//! Sinks that store every result.

use alloc::vec;
use alloc::vec::Vec;
use core::any::TypeId;
use core::marker::PhantomData;
use core::ops::Range;

use abreast_lanes::Real;

use super::driver::{Packet, Packets, Sink, reader, run, run_part};
use super::source::{Number, Plan, common_length};
use super::{Batch, Engine, Lazy};
use crate::Error;
use crate::fields::Fields;
use crate::math::{Float, Scalar};
use crate::soa::{Output, Record, Seal, Slot, Soa, Target, assemble, width};

impl<B: Batch> Lazy<B> {
    /// Writes the results over `output`, which is never resized. On one thread, a batch of kernels
    /// allocates nothing.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] if the inputs and the output differ in length, or the error of an
    /// input. The output is then unchanged.
    #[inline]
    pub fn write(mut self, output: &mut (impl Output<B::Item> + ?Sized)) -> Result<(), Error> {
        let plan = self.plan();
        self.write_to::<_, false>(plan, output.target(Seal))
    }

    /// The results, in a new `Vec`.
    ///
    /// # Errors
    /// [`Error::LengthMismatch`] if the inputs differ in length, or the error of an input.
    pub fn to_vec(mut self) -> Result<Vec<<B::Item as Record>::Plain>, Error>
    where
        <B::Item as Record>::Plain: Slot<B::Item>,
    {
        let (engine, len) = self.start()?;
        Ok(collect(engine, &self.batch, 0..len))
    }

    /// The results, in a new [`Soa`].
    ///
    /// # Errors
    /// As for [`to_vec`](Self::to_vec).
    pub fn to_soa(mut self) -> Result<Soa<B::Item>, Error> {
        let (engine, len) = self.start()?;
        let mut results = Soa::zeroed(len);
        run(engine, &self.batch, len, Write::<_, false>(results.target(Seal)));
        Ok(results)
    }

    #[inline]
    fn write_to<T: Target<B::Item>, const UPDATE: bool>(
        &mut self,
        plan: Plan,
        target: T,
    ) -> Result<(), Error> {
        let len = target.len()?;
        common_length(self.batch.prepare(plan)?, Some(len))?;
        run(plan.engine, &self.batch, len, Write::<T, UPDATE>(target));
        Ok(())
    }
}

/// Some results of a batch that has been prepared.
pub(crate) fn collect<B: Batch<Item: Record<Plain: Slot<B::Item>>>>(
    engine: Engine,
    batch: &B,
    range: Range<usize>,
) -> Vec<<B::Item as Record>::Plain> {
    let mut results = vec![B::Item::from_fields(Fields::make(|_| Scalar::ZERO)); range.len()];
    run_part(engine, batch, range, Write::<_, false>(&mut results[..]));
    results
}

/// Fills `results` with those from `first` on, of a batch that has been prepared.
pub(crate) fn read_into<B: Batch, E: Slot<B::Item>>(
    engine: Engine,
    batch: &B,
    first: usize,
    results: &mut [E],
) {
    run_part(engine, batch, first..first + <[E]>::len(results), Write::<_, false>(results));
}

/// Replaces each element of `data` with a result that is computed from it, in one pass.
///
/// `change` is called once. It gets a batch that stands for the current values, and returns the
/// batch of the new ones.
///
/// ```
/// use abreast::prelude::*;
///
/// let mut velocities: Soa<Vec2> = [Vec2::new(1.0, -2.0); 11].into_iter().collect();
/// batch::update(&mut velocities, |velocity| batch::reflect(velocity, Vec2::Y))?;
/// assert!(velocities.iter().all(|velocity| velocity == Vec2::new(1.0, 2.0)));
/// # Ok::<(), abreast::Error>(())
/// ```
///
/// # Errors
/// As for [`Lazy::write`], and [`Error::CurrentOutOfPlace`] if the current values are gathered or
/// searched for in an index. The data is then unchanged.
#[inline]
pub fn update<R: Record, B: Batch<Item = R>>(
    data: &mut (impl Output<R> + ?Sized),
    change: impl FnOnce(Current<R>) -> Lazy<B>,
) -> Result<(), Error> {
    let mut changed = change(Current(PhantomData));
    let plan = Plan { current: Some(TypeId::of::<R>()), ..changed.plan() };
    changed.write_to::<_, true>(plan, data.target(Seal))
}

/// The values that an [`update`] is about to replace.
#[derive(Clone, Copy, Debug)]
pub struct Current<R>(PhantomData<R>);

impl<R: Record> Batch for Current<R> {
    type Item = R;
    const COST: usize = width::<R>();

    #[inline]
    fn prepare(&mut self, plan: Plan) -> Result<Option<usize>, Error> {
        if plan.current == Some(TypeId::of::<R>()) { Ok(None) } else { Err(Error::CurrentOutOfPlace) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn packets<F: Float<Scalar = R::Scalar>, C: Fields<F>>(
        &self,
        _: Range<usize>,
    ) -> impl Fn(usize, &C) -> R::Lanes<F> {
        #[cfg_attr(optimized, inline(always))]
        |_, current| {
            assemble::<R, F>(
                #[cfg_attr(optimized, inline(always))]
                |field| *current.get(field),
            )
        }
    }

    fn pick<F: Float<Scalar = R::Scalar>>(&self, _: &[u32]) -> R::Lanes<F> {
        unreachable!("`prepare` refuses to gather the current values")
    }
}

struct Write<T, const UPDATE: bool>(T);

impl<B: Batch, T: Target<B::Item>, const UPDATE: bool> Sink<B> for Write<T, UPDATE> {
    type Result = ();
    const COST: usize = 3 * width::<B::Item>();
    const TAKES_TWO: bool = true;
    // Sixteen matrices spill the registers as they are transposed.
    const IS_NARROW: bool = T::IS_IN_ROWS && width::<B::Item>() >= 16;

    fn split(self, mid: usize) -> (Self, Self) {
        let (first, second) = self.0.split(mid);
        (Self(first), Self(second))
    }

    fn merge((): (), (): ()) {}

    #[cfg_attr(optimized, inline(always))]
    fn consume<F: Float<Scalar = Number<B>>>(self, batch: &B, range: Range<usize>) {
        // Cut to the inputs' length, the output shares their bounds check.
        let len = range.end - range.start;
        let (mut target, _) = self.0.split(len);
        if UPDATE {
            let read = batch.packets::<F, _>(range);
            for Packet { at, repeated } in Packets::new::<F>(len) {
                let current = B::Item::split(target.load::<F>(at));
                let mut new = B::Item::split(read(at, &current));
                if repeated > 0 {
                    let done =
                        F::from_fn(|lane| Real::from_f64(lane as f64)).less(F::constant(repeated as f64));
                    new.visit(
                        #[cfg_attr(optimized, inline(always))]
                        |field, new| *new = F::select(done, *current.get(field), *new),
                    );
                }
                target.store::<F>(at, B::Item::join(new));
            }
        } else {
            let read = reader::<B, F>(batch, range);
            for Packet { at, .. } in Packets::new::<F>(len) {
                target.store::<F>(at, read(at));
            }
        }
    }
}
