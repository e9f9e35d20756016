//! The result of comparing lanes.

use core::fmt::Debug;
use core::ops::{BitAnd, BitOr, BitXor, Not};

pub trait Sealed {}

/// One truth value for each lane of a [`Float`](crate::Float). For `f32` and `f64` it is `bool`.
///
/// Combine masks with `&`, `|`, `^` and `!`, and use them through
/// [`Float::select`](crate::Float::select).
pub trait Mask:
    Sealed
    + Copy
    + Debug
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    /// The same truth value in every lane.
    fn splat(value: bool) -> Self;

    /// An integer whose bit `i` is set where lane `i` is true.
    fn bits(self) -> u32;

    /// Whether every lane is true.
    fn all(self) -> bool;

    /// Whether some lane is true.
    #[cfg_attr(optimized, inline(always))]
    fn any(self) -> bool {
        self.bits() != 0
    }
}

impl Sealed for bool {}

impl Mask for bool {
    #[cfg_attr(optimized, inline(always))]
    fn splat(value: bool) -> Self {
        value
    }

    #[cfg_attr(optimized, inline(always))]
    fn bits(self) -> u32 {
        u32::from(self)
    }

    #[cfg_attr(optimized, inline(always))]
    fn all(self) -> bool {
        self
    }
}
