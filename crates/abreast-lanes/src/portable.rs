//! The registers of `wide`, whose instructions are picked at compile time.

use crate::Real;
use crate::register::{Bitwise, MaskRegister, Register, instructions, load_and_store};

/// `wide` leaves open what its `fast_min` and `fast_max` do with NaN and zeros. SSE2 defines its own as
/// compare-and-select, and other CPUs get just that.
macro_rules! extreme {
    ($a:ident, $b:ident: $part:ident, $intrinsic:ident, $compare:ident) => {{
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        {
            use core::arch::x86_64::{$intrinsic, $part};

            const PARTS: usize = size_of::<Whole>() / size_of::<$part>();
            let [mut a, b]: [[$part; PARTS]; 2] = bytemuck::must_cast([$a, $b]);
            let (first, second) = (a[0], b[0]);
            a[0] = intrinsics!(Sse2 |first: $part, second: $part| -> $part { $intrinsic(first, second) });
            if PARTS == 2 {
                let (first, second) = (a[PARTS - 1], b[PARTS - 1]);
                a[PARTS - 1] = intrinsics!(Sse2 |first: $part, second: $part| -> $part { $intrinsic(first, second) });
            }
            bytemuck::must_cast(a)
        }
        #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
        {
            $a.$compare($b).select($a, $b)
        }
    }};
}

macro_rules! register {
    ($scalar:ident, $part:ident, $min:ident, $max:ident: $($register:ident),*) => {$(
        const _: () = {
            type Whole = wide::$register;

            impl Bitwise for Whole {
                instructions! { Self:
                    and(a, b) => a & b;
                    or(a, b) => a | b;
                    xor(a, b) => a ^ b;
                }
            }

            impl MaskRegister for Whole {
                const WIDTH: usize = <Self as Register>::LANES;

                #[cfg_attr(optimized, inline(always))]
                fn filled(value: bool) -> Self {
                    Self::splat($scalar::from_raw(u64::from(value).wrapping_neg()))
                }

                instructions! { u32: bits(mask) => mask.to_bitmask(); }
            }

            impl Register for Whole {
                type Scalar = $scalar;
                type Mask = Self;
                type Twice = Self;
                type Narrow = Self;

                load_and_store!();

                instructions! { Self:
                    add(a, b) => a + b;
                    sub(a, b) => a - b;
                    mul(a, b) => a * b;
                    div(a, b) => a / b;
                    sqrt(a) => a.sqrt();
                    min(a, b) => extreme!(a, b: $part, $min, simd_lt);
                    max(a, b) => extreme!(a, b: $part, $max, simd_gt);
                    sub_half_bits(a, b) => Self::from_bits(a.to_bits() - (b.to_bits() >> 1));
                    less(a, b) => a.simd_lt(b);
                    less_eq(a, b) => a.simd_le(b);
                    equals(a, b) => a.simd_eq(b);
                }

                #[cfg_attr(optimized, inline(always))]
                fn select(mask: Self, if_true: Self, if_false: Self) -> Self {
                    mask.select(if_true, if_false)
                }

                #[cfg_attr(optimized, inline(always))]
                fn splat(value: $scalar) -> Self {
                    Self::splat(value)
                }
            }
        };
    )*};
}

register!(f32, __m128, _mm_min_ps, _mm_max_ps: f32x4, f32x8);
register!(f64, __m128d, _mm_min_pd, _mm_max_pd: f64x2, f64x4);
