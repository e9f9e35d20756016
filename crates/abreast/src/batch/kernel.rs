//! Kernels: ours and yours.

use core::ops::Range;

use super::source::{Number, Plan};
use super::{Batch, Lazy};
use crate::Error;
use crate::fields::Fields;
use crate::math::Float;
use crate::soa::{Lanes, Record};

/// A function of one element that is written once for lanes of any width. [`map`] runs it.
///
/// `Input` is a [`Record`], and a tuple for several arguments. A condition has
/// [`Flag`](crate::soa::Flag) as its output, and returns a mask.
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
    const WAITS: bool = false;

    /// Computes a packet of elements, one in each lane.
    ///
    /// Mark this, and every function and closure that it calls, `#[inline(always)]`: code that stays
    /// out of line is right, but loses AVX2. A lane's result must depend on that lane alone. An
    /// element may be computed more than once.
    fn apply<F: Float<Scalar = Input::Scalar>>(&self, input: Lanes<Input, F>) -> Lanes<Self::Output, F>;
}

/// Runs `kernel` on each element of `input`. See [`Kernel`] for an example.
pub fn map<B: Batch, K: Kernel<B::Item>>(kernel: K, input: B) -> Lazy<impl Batch<Item = K::Output>> {
    Lazy::new(Map { kernel, input })
}

pub(super) struct Map<K, B> {
    pub(super) kernel: K,
    pub(super) input: B,
}

impl<B: Batch, K: Kernel<B::Item>> Batch for Map<K, B> {
    type Item = K::Output;
    const COST: usize = B::COST.saturating_add(K::COST);
    // Picking a part changes nothing. With more work than that on either side, two packets would not fit the registers.
    const WAITS: bool = K::WAITS && B::COST <= 60 || B::WAITS && K::COST == 0;

    #[inline]
    fn prepare(&mut self, plan: Plan) -> Result<Option<usize>, Error> {
        self.input.prepare(plan)
    }

    #[inline(always)]
    fn packets<F: Float<Scalar = Number<B>>, C: Fields<F>>(
        &self,
        range: Range<usize>,
    ) -> impl Fn(usize, &C) -> Lanes<K::Output, F> {
        let input = self.input.packets::<F, C>(range);
        #[inline(always)]
        move |at, current| self.kernel.apply::<F>(input(at, current))
    }

    #[inline(always)]
    fn pick<F: Float<Scalar = Number<B>>>(&self, indices: &[u32]) -> Lanes<K::Output, F> {
        self.kernel.apply::<F>(self.input.pick::<F>(indices))
    }
}

/// Lifts functions of [`query`](crate::query) to batches of the same name.
///
/// A signature is written over `T`, a scalar, or `V`, a plain vector. `= path` names another
/// function as the kernel, and the number is its [`Kernel::COST`]. `waits` sets [`Kernel::WAITS`].
macro_rules! lift {
    ($($(#[$meta:meta])* $name:ident<$parameter:ident> $arguments:tt -> $output:ty $(= $function:expr)?, cost $cost:literal $(, waits $waits:literal)?;)+) => {$(
        lift!(@bound $parameter [$(#[$meta])*] $name $parameter $arguments $output, ($cost $(, $waits)?), $($function)?);
    )+};
    (@bound T $($rest:tt)*) => { lift!(@function Scalar $($rest)*); };
    (@bound V $($rest:tt)*) => { lift!(@function PlainVector $($rest)*); };
    (@function $bound:ident [$($meta:tt)*] $name:ident $parameter:ident $arguments:tt $output:ty, $cost:tt,) => {
        lift!(
            @function $bound
            [#[doc = concat!("[`query::", stringify!($name), "`](crate::query::", stringify!($name), ") for each element.")] #[doc = ""] $($meta)*]
            $name $parameter $arguments $output, $cost, $crate::query::$name
        );
    };
    (@function $bound:ident [$($meta:tt)*] $name:ident $parameter:ident ($($argument:ident: $type:ty),+) $output:ty, ($cost:literal $(, $waits:literal)?), $function:expr) => {
        $($meta)*
        pub fn $name<$parameter: $crate::math::$bound>(
            $($argument: impl $crate::batch::Input<$type>),+
        ) -> $crate::batch::Lazy<impl $crate::batch::Batch<Item = $output>> {
            struct Lifted;

            impl<$parameter: $crate::math::$bound> $crate::batch::Kernel<($($type,)+)> for Lifted {
                type Output = $output;
                const COST: usize = $cost;
                $(const WAITS: bool = $waits;)?

                #[inline(always)]
                fn apply<F: $crate::math::Float>(
                    &self,
                    ($($argument,)+): $crate::soa::Lanes<($($type,)+), F>,
                ) -> $crate::soa::Lanes<$output, F> {
                    $function($($argument),+)
                }
            }

            $crate::batch::map(Lifted, ($($argument,)+))
        }
    };
}

pub(super) use lift;
