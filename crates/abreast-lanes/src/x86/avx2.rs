//! Registers of 256 bits, whose masks are vectors too.

use core::arch::x86_64::*;

use super::{prefetch, transpose};
use crate::Real;
use crate::register::{
    Bitwise, MaskRegister, Register, instructions, load_and_store, load_by_lane, store_by_lane,
};

/// Implements what differs between `f32` and `f64` in the names of the intrinsics alone.
macro_rules! register {
    (
        $register:ident of $scalar:ident: $splat:ident, $sqrt:ident, $blend:ident, $sign_bits:ident, $compare:ident;
        $($bitwise:ident $bitwise_intrinsic:ident),*;
        $($name:ident $intrinsic:expr),*;
        $($rest:item)*
    ) => {
        impl Bitwise for $register {
            binary!(Avx2, $register => $register: $($bitwise $bitwise_intrinsic),*);
        }

        impl MaskRegister for $register {
            const WIDTH: usize = <Self as Register>::LANES;

            #[inline(always)]
            fn filled(value: bool) -> Self {
                Self::splat($scalar::from_raw(u64::from(value).wrapping_neg()))
            }

            instructions! { u32: bits(mask) => intrinsics!(Avx2 |mask: $register| -> u32 { $sign_bits(mask) as u32 }); }
        }

        impl Register for $register {
            type Scalar = $scalar;
            type Mask = Self;
            type Twice = [Self; 2];
            type Narrow = Self;

            load_and_store!();
            binary!(Avx2, $register => $register: $($name $intrinsic),*);
            binary!(Avx2, $register => $register:
                less $compare::<_CMP_LT_OQ>, less_eq $compare::<_CMP_LE_OQ>, equals $compare::<_CMP_EQ_OQ>
            );
            instructions! { Self: sqrt(a) => intrinsics!(Avx2 |a: $register| -> $register { $sqrt(a) }); }

            #[inline(always)]
            fn select(mask: Self, a: Self, b: Self) -> Self {
                intrinsics!(Avx2 |mask: $register, a: $register, b: $register| -> $register { $blend(b, a, mask) })
            }

            #[inline(always)]
            fn splat(value: $scalar) -> Self {
                intrinsics!(Avx2 |value: $scalar| -> $register { $splat(value) })
            }

            #[inline(always)]
            fn prefetch(line: *const i8) {
                prefetch::prefetch(line);
            }

            $($rest)*
        }
    };
}

register! {
    __m256 of f32: _mm256_set1_ps, _mm256_sqrt_ps, _mm256_blendv_ps, _mm256_movemask_ps, _mm256_cmp_ps;
    and _mm256_and_ps, or _mm256_or_ps, xor _mm256_xor_ps;
    add _mm256_add_ps, sub _mm256_sub_ps, mul _mm256_mul_ps, div _mm256_div_ps, min _mm256_min_ps, max _mm256_max_ps,
    sub_half_bits |a, b| {
        _mm256_castsi256_ps(_mm256_sub_epi32(_mm256_castps_si256(a), _mm256_srli_epi32::<1>(_mm256_castps_si256(b))))
    };

    #[cfg_attr(optimized, inline(always))]
    fn load_rows<const N: usize>(rows: &[f32]) -> [Self; N] {
        let (rows, mut columns) = (&rows[..8 * N], [Self::splat(0.0); N]);
        match N {
            2 => columns.copy_from_slice(&transpose::load_pairs(rows)),
            3 => columns.copy_from_slice(&transpose::load_triples(rows)),
            4 => columns.copy_from_slice(&transpose::load_quads(rows, |lane| 4 * lane)),
            _ => columns = load_by_lane(rows, |lane| lane * N),
        }
        columns
    }

    #[cfg_attr(optimized, inline(always))]
    fn store_rows<const N: usize>(columns: [Self; N], rows: &mut [f32]) {
        let rows = &mut rows[..8 * N];
        match columns[..] {
            [x, y] => transpose::store_pairs(x, y, rows),
            [x, y, z] => transpose::store_triples(x, y, z, rows),
            [x, y, z, w] => transpose::store_quads([x, y, z, w], rows, |lane| 4 * lane),
            _ => store_by_lane(columns, rows, |lane| lane * N),
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn load_quads(data: &[f32], start: impl Fn(usize) -> usize) -> [Self; 4] {
        transpose::load_quads(data, start)
    }

    #[cfg_attr(optimized, inline(always))]
    fn store_quads(columns: [Self; 4], data: &mut [f32], start: impl Fn(usize) -> usize) {
        transpose::store_quads(columns, data, start);
    }
}

register! {
    __m256d of f64: _mm256_set1_pd, _mm256_sqrt_pd, _mm256_blendv_pd, _mm256_movemask_pd, _mm256_cmp_pd;
    and _mm256_and_pd, or _mm256_or_pd, xor _mm256_xor_pd;
    add _mm256_add_pd, sub _mm256_sub_pd, mul _mm256_mul_pd, div _mm256_div_pd, min _mm256_min_pd, max _mm256_max_pd,
    sub_half_bits |a, b| {
        _mm256_castsi256_pd(_mm256_sub_epi64(_mm256_castpd_si256(a), _mm256_srli_epi64::<1>(_mm256_castpd_si256(b))))
    };
}
