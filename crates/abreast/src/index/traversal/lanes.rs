//! Filling the lanes of a packet, and reductions across them. No lane that is reduced is NaN.

use abreast_lanes::MAX_LANES;

use crate::index::tree::{Row, WIDTH, across};
use crate::math::{Float, PlainVector, Vector};
use crate::shape::Aabb;
use crate::soa::{Lanes, Value, from_each_lane, load_elements};

/// A packet of up to `F::LANES` records. The last fills the lanes that are left.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn load_some<R: Value, F: Float<Scalar = R::Scalar>>(records: &[R]) -> Lanes<R, F> {
    if records.len() >= F::LANES {
        return load_elements::<R, F>(records);
    }
    from_each_lane::<R, F>(
        #[cfg_attr(optimized, inline(always))]
        |lane| records[lane.min(records.len() - 1)],
    )
}

/// The box around the points in all lanes.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn around_lanes<V: PlainVector, F: Float<Scalar = V::Float>>(points: V::With<F>) -> Aabb<V> {
    union_of_lanes::<V, F>(Aabb::new(points, points))
}

/// The box around the boxes in all lanes.
#[cfg_attr(optimized, inline(always))]
pub(super) fn union_of_lanes<V: PlainVector, F: Float<Scalar = V::Float>>(
    boxes: Aabb<V::With<F>>,
) -> Aabb<V> {
    Aabb::new(
        V::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |axis| least_lane(boxes.min.component(axis)),
        ),
        V::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |axis| greatest_lane(boxes.max.component(axis)),
        ),
    )
}

#[cfg_attr(optimized, inline(always))]
fn least_lane<F: Float>(lanes: F) -> F::Scalar {
    reduce(lanes, Float::min)
}

#[cfg_attr(optimized, inline(always))]
pub(crate) fn greatest_lane<F: Float>(lanes: F) -> F::Scalar {
    reduce(lanes, Float::max)
}

/// The least number of a row, and the first slot that has it.
#[cfg_attr(optimized, inline(always))]
pub(super) fn least_of_row<F: Float>(row: &Row<F::Scalar>) -> (F::Scalar, usize) {
    let mut least = F::load(&row.0);
    for part in 1..WIDTH / F::LANES {
        least = least.min(F::load(&row.0[part * F::LANES..]));
    }
    let least = least_lane(least);
    let (_, ties) = across(
        #[cfg_attr(optimized, inline(always))]
        |first| (F::zero(), F::load(&row.0[first..]).equals(F::splat(least))),
    );
    (least, ties.0.trailing_zeros() as usize % WIDTH)
}

#[cfg_attr(optimized, inline(always))]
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
