//! Turns eight rows of `f32` into columns, and back.
//!
//! AVX shuffles are cheap only inside each half of a register. So rows 0 to 3 go to the low halves
//! and rows 4 to 7 to the high halves as they are loaded, and both are then shuffled alike.

use core::arch::x86_64::*;

/// Four numbers from `low` and four from `high`.
#[inline(always)]
fn load_halves(data: &[f32], low: usize, high: usize) -> __m256 {
    let low: __m128 = bytemuck::must_cast(*data[low..].first_chunk::<4>().expect("four numbers"));
    let high: __m128 = bytemuck::must_cast(*data[high..].first_chunk::<4>().expect("four numbers"));
    intrinsics!(Avx2 |low: __m128, high: __m128| -> __m256 { _mm256_set_m128(high, low) })
}

#[inline(always)]
fn store_halves(both: __m256, data: &mut [f32], low: usize, high: usize) {
    let halves = intrinsics!(Avx2 |both: __m256| -> [__m128; 2] {
        [_mm256_castps256_ps128(both), _mm256_extractf128_ps::<1>(both)]
    });
    *data[low..].first_chunk_mut::<4>().expect("four numbers") = bytemuck::must_cast(halves[0]);
    *data[high..].first_chunk_mut::<4>().expect("four numbers") = bytemuck::must_cast(halves[1]);
}

/// In each half: `[a[i], a[j], b[k], b[l]]`.
macro_rules! pick {
    ($a:expr, $i:literal $j:literal, $b:expr, $k:literal $l:literal) => {{
        let (a, b) = ($a, $b);
        intrinsics!(Avx2 |a: __m256, b: __m256| -> __m256 {
            _mm256_shuffle_ps::<{ $i + 4 * $j + 16 * $k + 64 * $l }>(a, b)
        })
    }};
}

/// In each half: `[a0, b0, a1, b1]` and `[a2, b2, a3, b3]`.
#[inline(always)]
fn interleave(a: __m256, b: __m256) -> (__m256, __m256) {
    intrinsics!(Avx2 |a: __m256, b: __m256| -> (__m256, __m256) { (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b)) })
}

#[inline(always)]
fn transpose_halves([a, b, c, d]: [__m256; 4]) -> [__m256; 4] {
    let ((ab_low, ab_high), (cd_low, cd_high)) = (interleave(a, b), interleave(c, d));
    [
        pick!(ab_low, 0 1, cd_low, 0 1),
        pick!(ab_low, 2 3, cd_low, 2 3),
        pick!(ab_high, 0 1, cd_high, 0 1),
        pick!(ab_high, 2 3, cd_high, 2 3),
    ]
}

#[inline(always)]
pub(super) fn load_pairs(rows: &[f32]) -> [__m256; 2] {
    let (a, b) = (load_halves(rows, 0, 8), load_halves(rows, 4, 12));
    [pick!(a, 0 2, b, 0 2), pick!(a, 1 3, b, 1 3)]
}

#[inline(always)]
pub(super) fn store_pairs(x: __m256, y: __m256, rows: &mut [f32]) {
    let (a, b) = interleave(x, y);
    store_halves(a, rows, 0, 8);
    store_halves(b, rows, 4, 12);
}

#[inline(always)]
pub(super) fn load_triples(rows: &[f32]) -> [__m256; 3] {
    let x0_y0_z0_x1 = load_halves(rows, 0, 12);
    let y1_z1_x2_y2 = load_halves(rows, 4, 16);
    let z2_x3_y3_z3 = load_halves(rows, 8, 20);
    let y0_z0_y1_z1 = pick!(x0_y0_z0_x1, 1 2, y1_z1_x2_y2, 0 1);
    let x2_y2_x3_y3 = pick!(y1_z1_x2_y2, 2 3, z2_x3_y3_z3, 1 2);
    [
        pick!(x0_y0_z0_x1, 0 3, x2_y2_x3_y3, 0 2),
        pick!(y0_z0_y1_z1, 0 2, x2_y2_x3_y3, 1 3),
        pick!(y0_z0_y1_z1, 1 3, z2_x3_y3_z3, 0 3),
    ]
}

#[inline(always)]
pub(super) fn store_triples(x: __m256, y: __m256, z: __m256, rows: &mut [f32]) {
    let x0_x2_y0_y2 = pick!(x, 0 2, y, 0 2);
    let y1_y3_z1_z3 = pick!(y, 1 3, z, 1 3);
    let z0_z2_x1_x3 = pick!(z, 0 2, x, 1 3);
    store_halves(pick!(x0_x2_y0_y2, 0 2, z0_z2_x1_x3, 0 2), rows, 0, 12);
    store_halves(pick!(y1_y3_z1_z3, 0 2, x0_x2_y0_y2, 1 3), rows, 4, 16);
    store_halves(pick!(z0_z2_x1_x3, 1 3, y1_y3_z1_z3, 1 3), rows, 8, 20);
}

#[inline(always)]
pub(super) fn load_quads(data: &[f32], start: impl Fn(usize) -> usize) -> [__m256; 4] {
    transpose_halves([
        load_halves(data, start(0), start(4)),
        load_halves(data, start(1), start(5)),
        load_halves(data, start(2), start(6)),
        load_halves(data, start(3), start(7)),
    ])
}

#[inline(always)]
pub(super) fn store_quads(columns: [__m256; 4], data: &mut [f32], start: impl Fn(usize) -> usize) {
    let [a, b, c, d] = transpose_halves(columns);
    store_halves(a, data, start(0), start(4));
    store_halves(b, data, start(1), start(5));
    store_halves(c, data, start(2), start(6));
    store_halves(d, data, start(3), start(7));
}
