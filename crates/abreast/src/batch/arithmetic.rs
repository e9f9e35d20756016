//! Arithmetic on batches of numbers and vectors, component by component.

use core::ops::{Add, Div, Mul, Neg, Sub};

use super::kernel::Map;
use super::{Batch, Current, Input, Kernel, Lazy, packet};
use crate::fields::Fields;
use crate::math::plain::{Components, Operand};
use crate::math::{Float, Scalar, Vector4};
use crate::soa::{Flag, Lanes, Record, Soa, Value, assemble, width};

/// A number or a vector: what a batch can add, scale and sum.
#[diagnostic::on_unimplemented(
    message = "arithmetic needs a batch of numbers or vectors, and this one gives `{Self}`",
    note = "to use one field of a query's result, name it first, as in `.distance()`"
)]
pub trait Quantity: Value {}

#[diagnostic::do_not_recommend]
impl<C: Components> Quantity for C {}

impl<T: Scalar> Quantity for Vector4<T> {}

/// An [`Operand`] as the item of a batch.
pub trait Beside<Left: Record>:
    Record<Scalar = Left::Scalar> + Operand<Left, Result: Quantity<Scalar = Left::Scalar>>
{
}

impl<L: Record, R: Record<Scalar = L::Scalar> + Operand<L, Result: Quantity<Scalar = L::Scalar>>> Beside<L>
    for R
{
}

/// Makes a kernel of a function of two numbers.
macro_rules! componentwise {
    ($($name:ident, cost $cost:literal: |$a:ident, $b:ident| $result:expr;)+) => {$(
        #[derive(Debug)]
        pub struct $name;

        impl<A: Record, B: Beside<A>> Kernel<(A, B)> for $name {
            type Output = B::Result;
            const COST: usize = $cost * width::<B::Result>();

            #[cfg_attr(optimized, inline(always))]
            fn apply<F: Float>(&self, (left, right): Lanes<(A, B), F>) -> Lanes<B::Result, F> {
                let (left, right) = (A::split(left), B::split(right));
                assemble::<B::Result, F>(
                    #[cfg_attr(optimized, inline(always))]
                    |field| {
                        let ($a, $b): (F, F) = (*left.get(field % width::<A>()), *right.get(field % width::<B>()));
                        $result
                    },
                )
            }
        }
    )+};
}

componentwise! {
    Plus, cost 1: |a, b| a + b;
    Minus, cost 1: |a, b| a - b;
    Times, cost 1: |a, b| a * b;
    Over, cost 10: |a, b| a / b;
    Least, cost 3: |a, b| F::select(a.is_nan(), a, a.min(b));
    Greatest, cost 3: |a, b| F::select(a.is_nan(), a, a.max(b));
}

macro_rules! operators {
    ($($trait:ident $method:ident $kernel:ident),+) => {$(
        impl<B: Batch, R: Batch<Item: Beside<B::Item>>> $trait<R> for Lazy<B> {
            type Output = Lazy<Map<$kernel, (B, R)>>;

            fn $method(self, right: R) -> Self::Output {
                self.wrap(|left| Map { kernel: $kernel, input: (left, right) })
            }
        }

        operators!(@stored $trait $method $kernel: Current<Q>, &Soa<Q>);
        operators!(@number $trait $method $kernel: f32, f64);
    )+};
    (@stored $trait:ident $method:ident $kernel:ident: $($left:ty),+) => {$(
        impl<Q: Quantity, R: Batch<Item: Beside<Q>>> $trait<R> for $left {
            type Output = Lazy<Map<$kernel, (Self, R)>>;

            fn $method(self, right: R) -> Self::Output {
                Lazy::new(self).$method(right)
            }
        }
    )+};
    (@number $trait:ident $method:ident $kernel:ident: $($left:ty),+) => {$(
        impl<B: Batch<Item: Beside<Self>>> $trait<Lazy<B>> for $left {
            type Output = Lazy<Map<$kernel, (Self, B)>>;

            fn $method(self, right: Lazy<B>) -> Self::Output {
                right.wrap(|right| Map { kernel: $kernel, input: (self, right) })
            }
        }
    )+};
}

operators!(Add add Plus, Sub sub Minus, Mul mul Times, Div div Over);

impl<T: Scalar, B: Batch<Item: Quantity<Scalar = T>>> Neg for Lazy<B> {
    type Output = Lazy<Map<Times, (B, T)>>;

    fn neg(self) -> Self::Output {
        self.wrap(|left| Map { kernel: Times, input: (left, -T::ONE) })
    }
}

impl<B: Batch> Lazy<B> {
    /// The lesser of each two numbers, or of each two components. It is NaN if either is.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let clamped = batch::of(&[Vec2::new(-3.0, 0.5)]).max(Vec2::ZERO).min(0.25).to_vec()?;
    /// assert_eq!(clamped, [Vec2::new(0.0, 0.25)]);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    pub fn min<R: Beside<B::Item>>(self, other: impl Batch<Item = R>) -> Lazy<impl Batch<Item = R::Result>> {
        self.wrap(|left| Map { kernel: Least, input: (left, other) })
    }

    /// The greater of each two numbers, or of each two components. It is NaN if either is.
    pub fn max<R: Beside<B::Item>>(self, other: impl Batch<Item = R>) -> Lazy<impl Batch<Item = R::Result>> {
        self.wrap(|left| Map { kernel: Greatest, input: (left, other) })
    }

    /// For each element, `if_true` where this condition holds, and `if_false` where it does not. Both are computed.
    ///
    /// ```
    /// use abreast::prelude::*;
    ///
    /// let (heights, velocities) = ([-0.1, 2.0], [-Vec2::Y; 2]);
    /// let bounced = batch::of(&heights).less_than(0.0).select(batch::reflect(&velocities, Vec2::Y), &velocities);
    /// assert_eq!(bounced.to_vec()?, [Vec2::Y, -Vec2::Y]);
    /// # Ok::<(), abreast::Error>(())
    /// ```
    pub fn select<R: Value>(
        self,
        if_true: impl Input<R>,
        if_false: impl Input<R>,
    ) -> Lazy<impl Batch<Item = R>>
    where
        B: Batch<Item = Flag<R::Scalar>>,
    {
        self.wrap(|condition| Map { kernel: Select, input: (condition, if_true, if_false) })
    }
}

struct Select;

impl<R: Value> Kernel<(Flag<R::Scalar>, R, R)> for Select {
    type Output = R;
    const COST: usize = width::<R>();

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float>(&self, (mask, if_true, if_false): (F::Mask, Lanes<R, F>, Lanes<R, F>)) -> Lanes<R, F> {
        packet::select::<R, F>(mask, if_true, if_false)
    }
}
