//! A batch that has not run yet.

use core::any::TypeId;
use core::fmt;
use core::ops::Range;

use super::kernel::Map;
use super::source::{Number, Plan};
use super::{Batch, Engine, Kernel};
use crate::Error;
use crate::fields::Fields;
use crate::math::Float;
use crate::soa::Lanes;

/// Results that are yet to be computed. Pass it to another query, pick a part of it, or end it
/// with a sink.
///
/// | Sink | For | Gives |
/// |---|---|---|
/// | [`write`](Self::write), [`update`](super::update) | anything | the results, in memory that you own |
/// | [`to_vec`](Self::to_vec), [`to_soa`](Self::to_soa) | anything | the results, in new memory |
/// | [`argmin`](Self::argmin), [`argmax`](Self::argmax) | numbers | one index and its value |
/// | [`sum`](Self::sum), [`mean`](Self::mean) | numbers and vectors | one of them |
/// | [`bounds`](Self::bounds) | points | the box around them |
/// | [`indices`](Self::indices), [`count`](Self::count), [`any`](Self::any) | conditions | where they hold |
///
/// Batches of numbers and vectors have `+`, `-`, `*` and `/`, component by component and in the same pass. On the right
/// is any batch, and a number beside a vector stands for each component. A `&Soa` and the current values of an
/// update can be on the left too. Each result has the bits that the operator gives on single values.
///
/// ```
/// use abreast::prelude::*;
///
/// let (mut positions, velocities, dt) = (Soa::from([Vec2::ZERO; 20]), Soa::from([Vec2::X; 20]), 0.5);
/// batch::update(&mut positions, |position| position + &velocities * dt)?;
/// assert_eq!((2.0 * -batch::length(&positions) + 1.0).to_vec()?, [0.0; 20]);
/// # Ok::<(), abreast::Error>(())
/// ```
#[must_use = "a batch does nothing until a sink, such as `write` or `to_vec`, is called"]
pub struct Lazy<B> {
    pub(super) batch: B,
    engine: Option<Engine>,
}

/// Runs `kernel` on each element of `input`. See [`Kernel`] for an example.
pub fn map<B: Batch, K: Kernel<B::Item>>(kernel: K, input: B) -> Lazy<impl Batch<Item = K::Output>> {
    Lazy::new(Map { kernel, input })
}

/// Takes any argument of a batch as it is, to give it the sinks of [`Lazy`].
///
/// ```
/// use abreast::prelude::*;
///
/// assert_eq!(batch::of(&[3.0f32, 1.0, f32::NAN, 1.0]).argmin()?, Some((1, 1.0)));
/// # Ok::<(), abreast::Error>(())
/// ```
pub fn of<B: Batch>(input: B) -> Lazy<B> {
    Lazy::new(input)
}

impl<B: Batch> Lazy<B> {
    pub(crate) fn new(batch: B) -> Self {
        Self { batch, engine: None }
    }

    /// Chooses where the batch runs. Without it, that is [`Engine::new`].
    ///
    /// A batch that is an argument of another runs where the outer one does.
    pub fn on(self, engine: Engine) -> Self {
        Self { engine: Some(engine), ..self }
    }

    /// Runs `kernel` on each result, in the same pass.
    pub fn map<K: Kernel<B::Item>>(self, kernel: K) -> Lazy<impl Batch<Item = K::Output>> {
        self.wrap(|input| Map { kernel, input })
    }

    /// Checks the inputs, and gives the length that an output for [`write`](Self::write) needs.
    ///
    /// No kernel runs, but an index is searched both here and by the sink.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let (mut bounced, mut kept) = (batch::reflect(&[Vec2::Y; 3], Vec2::Y), Vec::new());
    /// kept.resize(bounced.checked_len()?, Vec2::ZERO);
    /// bounced.write(&mut kept)?;
    /// assert_eq!(kept, [-Vec2::Y; 3]);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`to_vec`](Self::to_vec).
    pub fn checked_len(&mut self) -> Result<usize, Error> {
        Ok(self.start()?.1)
    }

    /// Builds on this batch, and keeps its engine.
    pub(super) fn wrap<C>(self, outer: impl FnOnce(B) -> C) -> Lazy<C> {
        Lazy { batch: outer(self.batch), engine: self.engine }
    }

    #[inline]
    pub(super) fn plan(&self) -> Plan {
        Plan::new(self.engine.unwrap_or_default())
    }

    /// Checks the batch for a sink that has no length of its own.
    #[inline]
    pub(super) fn start(&mut self) -> Result<(Engine, usize), Error> {
        let plan = self.plan();
        Ok((plan.engine, self.batch.prepare(plan)?.unwrap_or(1)))
    }
}

impl<B> fmt::Debug for Lazy<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lazy").field("engine", &self.engine).finish_non_exhaustive()
    }
}

impl<B: Batch> Batch for Lazy<B> {
    type Item = B::Item;
    const COST: usize = B::COST;
    const LATENCY_BOUND: bool = B::LATENCY_BOUND;

    #[inline]
    fn prepare(&mut self, plan: Plan) -> Result<Option<usize>, Error> {
        self.batch.prepare(plan)
    }

    #[inline]
    fn prepare_part(&mut self, plan: Plan, name: TypeId) -> Result<Option<usize>, Error> {
        self.batch.prepare_part(plan, name)
    }

    #[cfg_attr(optimized, inline(always))]
    fn packets<F: Float<Scalar = Number<B>>, C: Fields<F>>(
        &self,
        range: Range<usize>,
    ) -> impl Fn(usize, &C) -> Lanes<B::Item, F> {
        self.batch.packets::<F, C>(range)
    }

    #[cfg_attr(optimized, inline(always))]
    fn pick<F: Float<Scalar = Number<B>>>(&self, indices: &[u32]) -> Lanes<B::Item, F> {
        self.batch.pick::<F>(indices)
    }
}
