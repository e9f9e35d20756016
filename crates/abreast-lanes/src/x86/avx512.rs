//! Registers of 512 bits, whose masks have a bit for each lane and registers of their own.

use core::arch::x86_64::*;

use super::permute::{self, Permute};
use super::prefetch;
use crate::register::{Bitwise, MaskRegister, Register, instructions, load_and_store};

/// Implements what differs between `f32` and `f64` in the names of the intrinsics alone.
macro_rules! register {
    (
        $register:ident of $scalar:ident, $mask:ident, $half:ident, $index:ident:
        $splat:ident, $sqrt:ident, $blend:ident, $compare:ident, $widen:ident, $insert:ident, $extract:ident, $permute:ident;
        $($bitwise:ident $bitwise_intrinsic:ident),*;
        $($name:ident $intrinsic:expr),*;
    ) => {
        // The compiler keeps these integers in mask registers, from the comparison to the blend.
        impl Bitwise for $mask {
            instructions! { Self:
                and(a, b) => a & b;
                or(a, b) => a | b;
                xor(a, b) => a ^ b;
            }
        }

        impl MaskRegister for $mask {
            const WIDTH: usize = Self::BITS as usize;

            #[inline(always)]
            fn filled(value: bool) -> Self {
                Self::from(value).wrapping_neg()
            }

            instructions! { u32: bits(mask) => mask.into(); }
        }

        impl Bitwise for $register {
            binary!(Avx512, $register => $register: $($bitwise $bitwise_intrinsic),*);
        }

        impl Halves for $register {
            type Half = $half;

            #[inline(always)]
            fn join([low, high]: [$half; 2]) -> Self {
                intrinsics!(Avx512 |low: $half, high: $half| -> $register { $insert::<1>($widen(low), high) })
            }

            instructions! { [$half; 2]:
                halves(a) => intrinsics!(Avx512 |a: $register| -> [$half; 2] { [$extract::<0>(a), $extract::<1>(a)] });
            }
        }

        impl Permute for $register {
            #[inline(always)]
            fn order(source: impl Fn(usize) -> usize) -> __m512i {
                let mut sources = [0; <Self as Register>::LANES];
                for (lane, index) in sources.iter_mut().enumerate() {
                    *index = source(lane) as $index;
                }
                bytemuck::must_cast(sources)
            }

            #[inline(always)]
            fn permute(low: Self, order: __m512i, high: Self) -> Self {
                intrinsics!(Avx512 |low: $register, order: __m512i, high: $register| -> $register {
                    $permute(low, order, high)
                })
            }
        }

        impl Register for $register {
            type Scalar = $scalar;
            type Mask = $mask;
            type Twice = Self;
            type Narrow = $half;

            load_and_store!();
            binary!(Avx512, $register => $register: $($name $intrinsic),*);
            binary!(Avx512, $register => $mask:
                less $compare::<_CMP_LT_OQ>, less_eq $compare::<_CMP_LE_OQ>, equals $compare::<_CMP_EQ_OQ>
            );
            instructions! { Self: sqrt(a) => intrinsics!(Avx512 |a: $register| -> $register { $sqrt(a) }); }

            #[inline(always)]
            fn select(mask: $mask, a: Self, b: Self) -> Self {
                intrinsics!(Avx512 |mask: $mask, a: $register, b: $register| -> $register { $blend(mask, b, a) })
            }

            #[inline(always)]
            fn splat(value: $scalar) -> Self {
                intrinsics!(Avx512 |value: $scalar| -> $register { $splat(value) })
            }

            #[inline(always)]
            fn prefetch(line: *const i8) {
                prefetch::prefetch(line);
            }

            #[inline(always)]
            fn list_lanes(bits: u16, first: u32, list: &mut [u32]) {
                let indices: [u32; 16] = bytemuck::must_cast(intrinsics!(Avx512 |bits: u16, first: u32| -> __m512i {
                    let lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
                    let all = _mm512_add_epi32(_mm512_set1_epi32(first as i32), lanes);
                    _mm512_mask_compress_epi32(all, bits, all)
                }));
                list[..Self::LANES].copy_from_slice(&indices[..Self::LANES]);
            }

            #[cfg_attr(optimized, inline(always))]
            fn load_rows<const N: usize>(rows: &[$scalar]) -> [Self; N] {
                permute::load_rows(rows)
            }

            #[cfg_attr(optimized, inline(always))]
            fn store_rows<const N: usize>(columns: [Self; N], rows: &mut [$scalar]) {
                permute::store_rows(columns, rows);
            }

            #[cfg_attr(optimized, inline(always))]
            fn load_quads(data: &[$scalar], start: impl Fn(usize) -> usize) -> [Self; 4] {
                joined(Register::load_quads(data, start))
            }

            #[cfg_attr(optimized, inline(always))]
            fn store_quads(columns: [Self; 4], data: &mut [$scalar], start: impl Fn(usize) -> usize) {
                Register::store_quads(halved(columns), data, start);
            }
        }
    };
}

/// Rows that lie apart are transposed by AVX2's shuffles, half a packet at a time.
trait Halves: Register {
    type Half: Register;

    fn join(halves: [Self::Half; 2]) -> Self;
    fn halves(self) -> [Self::Half; 2];
}

#[cfg_attr(optimized, inline(always))]
fn joined<R: Halves, const N: usize>(pairs: [[R::Half; 2]; N]) -> [R; N] {
    let mut columns = [R::zeroed(); N];
    for at in 0..N {
        columns[at] = R::join(pairs[at]);
    }
    columns
}

#[cfg_attr(optimized, inline(always))]
fn halved<R: Halves, const N: usize>(columns: [R; N]) -> [[R::Half; 2]; N] {
    let mut pairs = [bytemuck::Zeroable::zeroed(); N];
    for at in 0..N {
        pairs[at] = columns[at].halves();
    }
    pairs
}

register! {
    __m512 of f32, __mmask16, __m256, u32:
    _mm512_set1_ps, _mm512_sqrt_ps, _mm512_mask_blend_ps, _mm512_cmp_ps_mask,
    _mm512_castps256_ps512, _mm512_insertf32x8, _mm512_extractf32x8_ps, _mm512_permutex2var_ps;
    and _mm512_and_ps, or _mm512_or_ps, xor _mm512_xor_ps;
    add _mm512_add_ps, sub _mm512_sub_ps, mul _mm512_mul_ps, div _mm512_div_ps, min _mm512_min_ps, max _mm512_max_ps,
    sub_half_bits |a, b| {
        _mm512_castsi512_ps(_mm512_sub_epi32(_mm512_castps_si512(a), _mm512_srli_epi32::<1>(_mm512_castps_si512(b))))
    };
}

register! {
    __m512d of f64, __mmask8, __m256d, u64:
    _mm512_set1_pd, _mm512_sqrt_pd, _mm512_mask_blend_pd, _mm512_cmp_pd_mask,
    _mm512_castpd256_pd512, _mm512_insertf64x4, _mm512_extractf64x4_pd, _mm512_permutex2var_pd;
    and _mm512_and_pd, or _mm512_or_pd, xor _mm512_xor_pd;
    add _mm512_add_pd, sub _mm512_sub_pd, mul _mm512_mul_pd, div _mm512_div_pd, min _mm512_min_pd, max _mm512_max_pd,
    sub_half_bits |a, b| {
        _mm512_castsi512_pd(_mm512_sub_epi64(_mm512_castpd_si512(a), _mm512_srli_epi64::<1>(_mm512_castpd_si512(b))))
    };
}
