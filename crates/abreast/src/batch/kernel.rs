//! Kernels: ours and yours.

use core::any::TypeId;
use core::ops::Range;

use super::Batch;
use super::source::{Number, Plan};
use crate::Error;
use crate::fields::Fields;
use crate::math::Float;
use crate::soa::{Lanes, Record};

/// A function of one element that is written once for lanes of any width.
/// [`map`](super::map) runs it.
///
/// `Input` is a [`Record`], and a tuple for several arguments. A condition has
/// [`Flag`](crate::soa::Flag) as its output, and returns a mask.
///
/// Prefer [`kernel!`](crate::kernel), which writes this for you. By hand, the `#[inline(always)]` below is
/// essential: without it the kernel is right, but tens of times slower.
///
/// ```
/// use abreast::{batch::Kernel, prelude::*};
///
/// /// The velocity that is left after sliding along a wall, less some friction.
/// struct Slide {
///     friction: f32,
/// }
///
/// impl Kernel<(Vec3, Vec3)> for Slide {
///     type Output = Vec3;
///
///     #[inline(always)]
///     fn apply<F: Float<Scalar = f32>>(&self, (velocity, normal): (Vector3<F>, Vector3<F>)) -> Vector3<F> {
///         let along_wall = (velocity + query::reflect(velocity, normal)) * F::constant(0.5);
///         along_wall * F::splat(1.0 - self.friction)
///     }
/// }
///
/// let velocities = vec![Vec3::new(4.0, -1.0, 0.0); 100];
/// let slid = batch::map(Slide { friction: 0.25 }, (&velocities, Vec3::Y)).to_vec()?;
/// assert_eq!(slid[99], Vec3::new(3.0, 0.0, 0.0));
/// # Ok::<(), abreast::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a kernel for input of type `{Input}`",
    note = "several arguments are passed as one tuple, in the kernel's order, precision and dimension"
)]
pub trait Kernel<Input: Record>: Sync {
    /// The record that each element gives.
    type Output: Record<Scalar = Input::Scalar>;

    /// About how many additions and multiplications an element takes. Count ten for a division or a
    /// square root. It decides only how long a batch must be before threads share it.
    const COST: usize = 20;

    /// Whether it waits on latency, and has been measured to gain from two packets at once.
    #[doc(hidden)]
    const LATENCY_BOUND: bool = false;

    /// The name of the one part of its input that it reads, if it reads no more.
    #[doc(hidden)]
    #[inline]
    fn __only_part() -> Option<TypeId> {
        None
    }

    /// Computes a packet of elements, one in each lane.
    ///
    /// Mark this, and every function and closure that it calls, `#[inline(always)]`: code that stays
    /// out of line is right, but many times slower. A lane's result must depend on that lane alone. An
    /// element may be computed more than once.
    fn apply<F: Float<Scalar = Input::Scalar>>(&self, input: Lanes<Input, F>) -> Lanes<Self::Output, F>;
}

#[derive(Debug)]
pub struct Map<K, B> {
    pub(super) kernel: K,
    pub(super) input: B,
}

impl<B: Batch, K: Kernel<B::Item>> Batch for Map<K, B> {
    type Item = K::Output;
    const COST: usize = B::COST.saturating_add(K::COST);
    // Picking a part changes nothing. With more work than that on either side, two packets would not fit the registers.
    const LATENCY_BOUND: bool =
        K::LATENCY_BOUND && B::COST <= 60 || B::LATENCY_BOUND && (K::COST == 0 || K::LATENCY_BOUND);

    #[inline]
    fn prepare(&mut self, plan: Plan) -> Result<Option<usize>, Error> {
        match K::__only_part() {
            Some(name) => self.input.prepare_part(plan, name),
            None => self.input.prepare(plan),
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn packets<F: Float<Scalar = Number<B>>, C: Fields<F>>(
        &self,
        range: Range<usize>,
    ) -> impl Fn(usize, &C) -> Lanes<K::Output, F> {
        let input = self.input.packets::<F, C>(range);
        #[cfg_attr(optimized, inline(always))]
        move |at, current| self.kernel.apply::<F>(input(at, current))
    }

    #[cfg_attr(optimized, inline(always))]
    fn pick<F: Float<Scalar = Number<B>>>(&self, indices: &[u32]) -> Lanes<K::Output, F> {
        self.kernel.apply::<F>(self.input.pick::<F>(indices))
    }
}

/// Makes batch functions of your own arithmetic, which run as fast as the built-in ones.
///
/// A `batch fn` names plain types: up to eight [`Record`](crate::soa::Record)s of one precision. Its body sees
/// them over the lane type `F`, so that a `Vec3` is a `Vector3<F>` there, and an `f32` is an `F`. Each argument
/// of the function that it makes is any [`Input`](crate::batch::Input), and the result is [`Lazy`](crate::batch::Lazy).
///
/// Put the functions that the body calls into the macro too. It has them all inlined into the loop, without which
/// they could not use the instructions that are found at run time.
///
/// ```
/// use abreast::prelude::*;
///
/// abreast::kernel! {
///     /// The velocity that is left after sliding along a wall, less some friction.
///     pub batch fn slide<F>(velocity: Vec3, normal: Vec3, friction: f32) -> Vec3 {
///         along_wall(velocity, normal) * (F::one() - friction)
///     }
///
///     fn along_wall<V: Vector>(velocity: V, normal: V) -> V {
///         (velocity + query::reflect(velocity, normal)) * V::Float::constant(0.5)
///     }
/// }
///
/// let velocities = vec![Vec3::new(4.0, -1.0, 0.0); 100];
/// assert_eq!(slide(&velocities, Vec3::Y, 0.25).to_vec()?[99], Vec3::new(3.0, 0.0, 0.0));
/// # Ok::<(), abreast::Error>(())
/// ```
#[macro_export]
macro_rules! kernel {
    () => {};
    (
        $(#[$meta:meta])*
        $visibility:vis batch fn $name:ident<$lanes:ident>($($argument:ident: $type:ty),+ $(,)?) -> $output:ty $body:block
        $($rest:tt)*
    ) => {
        $(#[$meta])*
        $visibility fn $name(
            $($argument: impl $crate::batch::Input<$type>),+
        ) -> $crate::batch::Lazy<impl $crate::batch::Batch<Item = $output>> {
            struct __Kernel;

            impl $crate::batch::Kernel<($($type,)+)> for __Kernel {
                type Output = $output;

                #[inline(always)]
                fn apply<$lanes: $crate::math::Float<Scalar = <$output as $crate::soa::Record>::Scalar>>(
                    &self,
                    ($($argument,)+): $crate::soa::Lanes<($($type,)+), $lanes>,
                ) -> $crate::soa::Lanes<$output, $lanes> $body
            }

            $crate::batch::map(__Kernel, ($($argument,)+))
        }

        $crate::kernel! { $($rest)* }
    };
    ($function:item $($rest:tt)*) => {
        #[inline(always)]
        $function

        $crate::kernel! { $($rest)* }
    };
}
