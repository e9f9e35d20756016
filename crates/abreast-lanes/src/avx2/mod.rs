//! AVX2 registers, for programs that were compiled without AVX2 and find it at run time.
//!
//! The `Register` implementations here are sound only after detection. No other module names
//! them: they are reached through [`Detected`] alone.

use core::arch::x86_64::*;

use fearless_simd::{Avx2, Level, Simd};

use crate::Task;
use crate::packed::{Packed, Register, instructions, load_and_store, load_by_lane, store_by_lane};

/// Evaluates an expression of AVX2 intrinsics over the listed variables.
macro_rules! avx2 {
    (|$($argument:ident: $type:ty),*| -> $output:ty $body:block) => {{
        fearless_simd::kernel!(
            #[inline(always)]
            fn with_avx2(token: Avx2 $(, $argument: $type)*) -> $output { $body }
        );
        with_avx2(token() $(, $argument)*)
    }};
}

mod prefetch;
mod transpose;

/// Proof that this CPU has AVX2.
#[derive(Clone, Copy)]
pub(crate) struct Detected(Avx2);

impl Detected {
    /// Without `std`, nothing is detected that the program was not compiled for.
    #[inline]
    pub(crate) fn new() -> Option<Self> {
        Level::try_detect().unwrap_or(Level::baseline()).as_avx2().map(Self)
    }

    /// Inlined, this would have the whole task compiled again in each unit of code that calls it.
    #[inline(never)]
    pub(crate) fn run_f32<K: Task<f32>>(self, task: K) -> K::Output {
        self.0.vectorize(
            #[inline(always)]
            || run_aligned::<__m256, K>(task),
        )
    }

    #[inline(never)]
    pub(crate) fn run_f64<K: Task<f64>>(self, task: K) -> K::Output {
        self.0.vectorize(
            #[inline(always)]
            || run_aligned::<__m256d, K>(task),
        )
    }
}

/// Runs `task` in a frame that is aligned for whole registers.
///
/// Left alone, the compiler spills them to a stack that is aligned to 16 bytes. Whether a spill
/// straddles a cache line or a page is then decided by where the stack happens to start.
#[inline(always)]
fn run_aligned<R: Register, K: Task<R::Scalar>>(task: K) -> K::Output {
    let aligned = core::mem::MaybeUninit::<R>::uninit();
    core::hint::black_box(&aligned);
    task.run::<Packed<R>>()
}

/// `Float::splat` has no argument to carry a token, so the lane type makes its own.
#[inline(always)]
#[expect(unsafe_code)]
fn token() -> Avx2 {
    // SAFETY: only the `Register` implementations of this module call this. The trait is private to
    // the crate, and they are instantiated in `Detected`'s methods alone, which hold a real token.
    unsafe { Avx2::assume_supported() }
}

/// Implements the instructions that differ between `f32` and `f64` in their names alone.
macro_rules! arithmetic {
    ($register:ident: $splat:ident, $sqrt:ident, $blend:ident, $sign_bits:ident; $($name:ident $intrinsic:expr),*) => {
        type Twice = [Self; 2];

        load_and_store!();

        instructions! {
            $($name(a, b) => avx2!(|a: $register, b: $register| -> $register { $intrinsic(a, b) });)*
            sqrt(a) => avx2!(|a: $register| -> $register { $sqrt(a) });
            select(mask, a, b) => avx2!(|mask: $register, a: $register, b: $register| -> $register { $blend(b, a, mask) });
        }

        #[inline(always)]
        fn splat(value: Self::Scalar) -> Self {
            avx2!(|value: <$register as Register>::Scalar| -> $register { $splat(value) })
        }

        #[inline(always)]
        fn prefetch(line: *const i8) {
            prefetch::prefetch(line);
        }

        #[inline(always)]
        fn sign_bits(self) -> u32 {
            let mask = self;
            avx2!(|mask: $register| -> u32 { $sign_bits(mask) as u32 })
        }
    };
}

impl Register for __m256 {
    type Scalar = f32;

    arithmetic!(__m256: _mm256_set1_ps, _mm256_sqrt_ps, _mm256_blendv_ps, _mm256_movemask_ps;
        add _mm256_add_ps, sub _mm256_sub_ps, mul _mm256_mul_ps, div _mm256_div_ps,
        min _mm256_min_ps, max _mm256_max_ps, and _mm256_and_ps, or _mm256_or_ps, xor _mm256_xor_ps,
        less _mm256_cmp_ps::<_CMP_LT_OQ>, less_eq _mm256_cmp_ps::<_CMP_LE_OQ>, equals _mm256_cmp_ps::<_CMP_EQ_OQ>,
        sub_half_bits |a, b| {
            _mm256_castsi256_ps(_mm256_sub_epi32(_mm256_castps_si256(a), _mm256_srli_epi32::<1>(_mm256_castps_si256(b))))
        }
    );

    #[inline(always)]
    fn load_rows<const N: usize>(rows: &[f32]) -> [Self; N] {
        let (rows, mut columns) = (&rows[..8 * N], [Self::splat(0.0); N]);
        match N {
            2 => columns.copy_from_slice(&transpose::load_pairs(rows)),
            3 => columns.copy_from_slice(&transpose::load_triples(rows)),
            _ => columns = load_by_lane(rows, |lane| lane * N),
        }
        columns
    }

    #[inline(always)]
    fn store_rows<const N: usize>(columns: [Self; N], rows: &mut [f32]) {
        let rows = &mut rows[..8 * N];
        match columns[..] {
            [x, y] => transpose::store_pairs(x, y, rows),
            [x, y, z] => transpose::store_triples(x, y, z, rows),
            _ => store_by_lane(columns, rows, |lane| lane * N),
        }
    }

    #[inline(always)]
    fn load_quads(data: &[f32], start: impl Fn(usize) -> usize) -> [Self; 4] {
        transpose::load_quads(data, start)
    }

    #[inline(always)]
    fn store_quads(columns: [Self; 4], data: &mut [f32], start: impl Fn(usize) -> usize) {
        transpose::store_quads(columns, data, start);
    }
}

impl Register for __m256d {
    type Scalar = f64;

    arithmetic!(__m256d: _mm256_set1_pd, _mm256_sqrt_pd, _mm256_blendv_pd, _mm256_movemask_pd;
        add _mm256_add_pd, sub _mm256_sub_pd, mul _mm256_mul_pd, div _mm256_div_pd,
        min _mm256_min_pd, max _mm256_max_pd, and _mm256_and_pd, or _mm256_or_pd, xor _mm256_xor_pd,
        less _mm256_cmp_pd::<_CMP_LT_OQ>, less_eq _mm256_cmp_pd::<_CMP_LE_OQ>, equals _mm256_cmp_pd::<_CMP_EQ_OQ>,
        sub_half_bits |a, b| {
            _mm256_castsi256_pd(_mm256_sub_epi64(_mm256_castpd_si256(a), _mm256_srli_epi64::<1>(_mm256_castpd_si256(b))))
        }
    );
}
