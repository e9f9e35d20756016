//! Reductions across the lanes of one number. No lane is NaN.

use abreast_lanes::MAX_LANES;

use crate::math::Float;

#[inline(always)]
pub(super) fn least_lane<F: Float>(lanes: F) -> F::Scalar {
    reduce(lanes, Float::min)
}

#[inline(always)]
pub(super) fn greatest_lane<F: Float>(lanes: F) -> F::Scalar {
    reduce(lanes, Float::max)
}

#[inline(always)]
fn reduce<F: Float>(lanes: F, pick: impl Fn(F::Scalar, F::Scalar) -> F::Scalar) -> F::Scalar {
    let mut values = [F::Scalar::zero(); MAX_LANES];
    lanes.store(&mut values);
    let mut left = F::LANES / 2;
    while left > 0 {
        for lane in 0..left {
            values[lane] = pick(values[lane], values[lane + left]);
        }
        left /= 2;
    }
    values[0]
}
