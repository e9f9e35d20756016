//! Plain `f32` and `f64`, as floats of one lane.

use crate::float::Sealed;
use crate::{Float, Raw, Real, trig};

macro_rules! scalar {
    ($float:ident, $bits:ident, $sqrt:ident) => {
        impl Sealed for $float {}

        impl Real for $float {
            const EPSILON: Self = $float::EPSILON;
            const MIN_POSITIVE: Self = $float::MIN_POSITIVE;
            const MAX: Self = $float::MAX;
            const MANTISSA_DIGITS: u32 = $float::MANTISSA_DIGITS;
            const SIGN_BIT: u64 = 1 << ($bits::BITS - 1);

            #[cfg_attr(optimized, inline(always))]
            fn from_f64(value: f64) -> Self {
                value as Self
            }
            #[cfg_attr(optimized, inline(always))]
            fn to_f64(self) -> f64 {
                self.into()
            }
            #[cfg_attr(optimized, inline(always))]
            fn from_raw(bits: u64) -> Self {
                Self::from_bits(bits as $bits)
            }
            #[cfg_attr(optimized, inline(always))]
            fn to_raw(self) -> u64 {
                self.to_bits().into()
            }
        }

        impl Raw<$float> for $float {
            type Twice = Self;
            type Narrow = Self;

            #[cfg_attr(optimized, inline(always))]
            fn and_bits(self, other: Self) -> Self {
                Self::from_bits(self.to_bits() & other.to_bits())
            }
            #[cfg_attr(optimized, inline(always))]
            fn or_bits(self, other: Self) -> Self {
                Self::from_bits(self.to_bits() | other.to_bits())
            }
            #[cfg_attr(optimized, inline(always))]
            fn xor_bits(self, other: Self) -> Self {
                Self::from_bits(self.to_bits() ^ other.to_bits())
            }
            #[cfg_attr(optimized, inline(always))]
            fn sub_half_bits(self, other: Self) -> Self {
                Self::from_bits(self.to_bits().wrapping_sub(other.to_bits() >> 1))
            }
            #[cfg_attr(optimized, inline(always))]
            fn list_lanes(_: u16, first: u32, list: &mut [u32]) {
                list[0] = first;
            }
            #[cfg_attr(optimized, inline(always))]
            fn load_rows<const N: usize>(rows: &[Self]) -> [Self; N] {
                *rows.first_chunk().expect("a row for the lane")
            }
            #[cfg_attr(optimized, inline(always))]
            fn store_rows<const N: usize>(columns: [Self; N], rows: &mut [Self]) {
                *rows.first_chunk_mut().expect("a row for the lane") = columns;
            }
            #[cfg_attr(optimized, inline(always))]
            fn load_quads(data: &[Self], start: impl Fn(usize) -> usize) -> [Self; 4] {
                Self::load_rows(&data[start(0)..])
            }
            #[cfg_attr(optimized, inline(always))]
            fn store_quads(columns: [Self; 4], data: &mut [Self], start: impl Fn(usize) -> usize) {
                Self::store_rows(columns, &mut data[start(0)..]);
            }
        }

        impl Float for $float {
            type Scalar = Self;
            type Mask = bool;
            const LANES: usize = 1;

            #[cfg_attr(optimized, inline(always))]
            fn splat(value: Self) -> Self {
                value
            }
            #[cfg_attr(optimized, inline(always))]
            fn from_fn(mut lane: impl FnMut(usize) -> Self) -> Self {
                lane(0)
            }
            #[cfg_attr(optimized, inline(always))]
            fn load(values: &[Self]) -> Self {
                values[0]
            }
            #[cfg_attr(optimized, inline(always))]
            fn store(self, values: &mut [Self]) {
                values[0] = self;
            }
            #[cfg_attr(optimized, inline(always))]
            fn lane(self, _: usize) -> Self {
                self
            }
            #[cfg_attr(optimized, inline(always))]
            fn select(mask: bool, if_true: Self, if_false: Self) -> Self {
                if mask { if_true } else { if_false }
            }
            #[cfg_attr(optimized, inline(always))]
            fn less(self, other: Self) -> bool {
                self < other
            }
            #[cfg_attr(optimized, inline(always))]
            fn less_eq(self, other: Self) -> bool {
                self <= other
            }
            #[cfg_attr(optimized, inline(always))]
            fn equals(self, other: Self) -> bool {
                self == other
            }
            #[cfg_attr(optimized, inline(always))]
            fn min(self, other: Self) -> Self {
                if self < other { self } else { other }
            }
            #[cfg_attr(optimized, inline(always))]
            fn max(self, other: Self) -> Self {
                if self > other { self } else { other }
            }
            #[cfg_attr(optimized, inline(always))]
            fn abs(self) -> Self {
                $float::abs(self)
            }
            #[cfg_attr(optimized, inline(always))]
            fn sqrt(self) -> Self {
                #[cfg(feature = "std")]
                return $float::sqrt(self);
                #[cfg(not(feature = "std"))]
                return libm::$sqrt(self);
            }

            trig::methods!();
        }
    };
}

scalar!(f32, u32, sqrtf);
scalar!(f64, u64, sqrt);
