//! The registers of `wide`, whose instructions are picked at compile time.

use crate::packed::{Register, instructions, load_and_store};

/// On x86 the minimum and maximum instructions are exactly compare-and-select. Elsewhere they
/// treat NaN and zeros in other ways.
const MIN_IS_SELECT: bool = cfg!(target_feature = "sse2");

macro_rules! register {
    ($($register:ident of $scalar:ident),*) => {$(
        impl Register for wide::$register {
            type Scalar = $scalar;
            type Twice = Self;

            load_and_store!();

            instructions! {
                add(a, b) => a + b;
                sub(a, b) => a - b;
                mul(a, b) => a * b;
                div(a, b) => a / b;
                sqrt(a) => a.sqrt();
                min(a, b) => if MIN_IS_SELECT { a.fast_min(b) } else { a.simd_lt(b).select(a, b) };
                max(a, b) => if MIN_IS_SELECT { a.fast_max(b) } else { a.simd_gt(b).select(a, b) };
                and(a, b) => a & b;
                or(a, b) => a | b;
                xor(a, b) => a ^ b;
                sub_half_bits(a, b) => Self::from_bits(a.to_bits() - (b.to_bits() >> 1));
                less(a, b) => a.simd_lt(b);
                less_eq(a, b) => a.simd_le(b);
                equals(a, b) => a.simd_eq(b);
                select(mask, a, b) => mask.select(a, b);
            }

            #[inline(always)]
            fn splat(value: $scalar) -> Self {
                Self::splat(value)
            }

            #[inline(always)]
            fn sign_bits(self) -> u32 {
                self.to_bitmask()
            }
        }
    )*};
}

register!(f32x4 of f32, f32x8 of f32, f64x2 of f64, f64x4 of f64);
