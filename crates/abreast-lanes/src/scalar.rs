//! Plain `f32` and `f64`, as floats of one lane.

use core::fmt::Display;

use crate::raw::Sealed;
use crate::{Float, Raw, Task};

/// `f32` or `f64`: a [`Float`] of one lane. The trait is sealed.
pub trait Real: Float<Scalar = Self, Mask = bool> + PartialOrd + Default + Display + Widths {
    /// The gap between 1 and the next float.
    const EPSILON: Self;
    /// The smallest positive normal number.
    const MIN_POSITIVE: Self;
    /// The largest finite number.
    const MAX: Self;
    /// The bits of precision: 24 or 53.
    const MANTISSA_DIGITS: u32;
    #[doc(hidden)]
    const SIGN_BIT: u64;

    /// The nearest number of this precision.
    fn from_f64(value: f64) -> Self;

    /// The same number as an `f64`.
    fn to_f64(self) -> f64;

    #[doc(hidden)]
    fn from_raw(bits: u64) -> Self;
    #[doc(hidden)]
    fn to_raw(self) -> u64;
}

/// Names the lane types of a number, without making them public.
pub trait Widths: Sized {
    /// Runs `task` on `backend`, or on the widest one below it if `backend` is unavailable.
    fn run_on<K: Task<Self>>(backend: crate::Backend, task: K) -> K::Output;
}

macro_rules! scalar {
    ($float:ident, $bits:ident, $sqrt:ident, $wide128:ident, $wide256:ident, $avx2:ident) => {
        impl Sealed for $float {}

        impl Real for $float {
            const EPSILON: Self = $float::EPSILON;
            const MIN_POSITIVE: Self = $float::MIN_POSITIVE;
            const MAX: Self = $float::MAX;
            const MANTISSA_DIGITS: u32 = $float::MANTISSA_DIGITS;
            const SIGN_BIT: u64 = 1 << ($bits::BITS - 1);

            #[inline(always)]
            fn from_f64(value: f64) -> Self {
                value as Self
            }
            #[inline(always)]
            fn to_f64(self) -> f64 {
                self.into()
            }
            #[inline(always)]
            fn from_raw(bits: u64) -> Self {
                Self::from_bits(bits as $bits)
            }
            #[inline(always)]
            fn to_raw(self) -> u64 {
                self.to_bits().into()
            }
        }

        impl Widths for $float {
            #[inline]
            fn run_on<K: Task<Self>>(backend: crate::Backend, task: K) -> K::Output {
                use crate::backend::run_as;
                #[cfg(feature = "simd")]
                use crate::{Backend, packed::Packed};

                #[cfg(all(feature = "simd", target_arch = "x86_64"))]
                if let (Backend::Avx2, Some(avx2)) = (backend, crate::avx2::Detected::new()) {
                    return avx2.$avx2(task);
                }
                match backend {
                    #[cfg(feature = "simd")]
                    Backend::Wide128 => run_as::<Packed<wide::$wide128>, K>(task),
                    #[cfg(feature = "simd")]
                    Backend::Wide256 | Backend::Avx2 => run_as::<Packed<wide::$wide256>, K>(task),
                    _ => run_as::<Self, K>(task),
                }
            }
        }

        impl Raw<$float> for $float {
            type Twice = Self;

            #[inline(always)]
            fn and_bits(self, other: Self) -> Self {
                Self::from_bits(self.to_bits() & other.to_bits())
            }
            #[inline(always)]
            fn or_bits(self, other: Self) -> Self {
                Self::from_bits(self.to_bits() | other.to_bits())
            }
            #[inline(always)]
            fn xor_bits(self, other: Self) -> Self {
                Self::from_bits(self.to_bits() ^ other.to_bits())
            }
            #[inline(always)]
            fn sub_half_bits(self, other: Self) -> Self {
                Self::from_bits(self.to_bits().wrapping_sub(other.to_bits() >> 1))
            }
            #[inline(always)]
            fn load_rows<const N: usize>(rows: &[Self]) -> [Self; N] {
                *rows.first_chunk().expect("a row for the lane")
            }
            #[inline(always)]
            fn store_rows<const N: usize>(columns: [Self; N], rows: &mut [Self]) {
                *rows.first_chunk_mut().expect("a row for the lane") = columns;
            }
            #[inline(always)]
            fn load_quads(data: &[Self], start: impl Fn(usize) -> usize) -> [Self; 4] {
                Self::load_rows(&data[start(0)..])
            }
            #[inline(always)]
            fn store_quads(columns: [Self; 4], data: &mut [Self], start: impl Fn(usize) -> usize) {
                Self::store_rows(columns, &mut data[start(0)..]);
            }
        }

        impl Float for $float {
            type Scalar = Self;
            type Mask = bool;
            const LANES: usize = 1;

            #[inline(always)]
            fn splat(value: Self) -> Self {
                value
            }
            #[inline(always)]
            fn from_fn(mut lane: impl FnMut(usize) -> Self) -> Self {
                lane(0)
            }
            #[inline(always)]
            fn load(values: &[Self]) -> Self {
                values[0]
            }
            #[inline(always)]
            fn store(self, values: &mut [Self]) {
                values[0] = self;
            }
            #[inline(always)]
            fn lane(self, _: usize) -> Self {
                self
            }
            #[inline(always)]
            fn select(mask: bool, if_true: Self, if_false: Self) -> Self {
                if mask { if_true } else { if_false }
            }
            #[inline(always)]
            fn less(self, other: Self) -> bool {
                self < other
            }
            #[inline(always)]
            fn less_eq(self, other: Self) -> bool {
                self <= other
            }
            #[inline(always)]
            fn equals(self, other: Self) -> bool {
                self == other
            }
            #[inline(always)]
            fn min(self, other: Self) -> Self {
                if self < other { self } else { other }
            }
            #[inline(always)]
            fn max(self, other: Self) -> Self {
                if self > other { self } else { other }
            }
            #[inline(always)]
            fn abs(self) -> Self {
                $float::abs(self)
            }
            #[inline(always)]
            fn sqrt(self) -> Self {
                #[cfg(feature = "std")]
                return $float::sqrt(self);
                #[cfg(not(feature = "std"))]
                return libm::$sqrt(self);
            }
        }
    };
}

scalar!(f32, u32, sqrtf, f32x4, f32x8, run_f32);
scalar!(f64, u64, sqrt, f64x2, f64x4, run_f64);
