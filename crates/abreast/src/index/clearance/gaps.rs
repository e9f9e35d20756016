//! Bounds on the distance between parts of two meshes, both in one space.
//!
//! Each is the width of a gap along one direction, so it holds whichever direction is tried.

use crate::index::tree::{Disc, ROUNDING};
use crate::math::numeric::ratio;
use crate::math::{Float, Mask, Vector, Vector3};
use crate::shape::Triangle;

/// At most the squared distance between what two discs hold.
#[cfg_attr(optimized, inline(always))]
pub(super) fn between_discs<F: Float>(a: Disc<Vector3<F>>, b: Disc<Vector3<F>>) -> F {
    let gap = gap_toward(a, b).max(gap_toward(b, a)).max(F::zero());
    gap * gap
}

/// The width of the gap along the shortest way from one disc to the center of another.
#[cfg_attr(optimized, inline(always))]
fn gap_toward<F: Float>(from: Disc<Vector3<F>>, to: Disc<Vector3<F>>) -> F {
    let way = from.way_out(to.center - from.center);
    let length = way.length_squared().sqrt();
    length - to.reach_along(way * ratio(F::one(), length))
}

/// A triangle, and a vector no longer than 1 that is about its normal.
type Facing<F> = (Triangle<Vector3<F>>, Vector3<F>);

/// False only where two triangles are further apart than `distance`. From afar, the line between their
/// middles shows that, and from nearby their normals.
#[cfg_attr(optimized, inline(always))]
pub(super) fn triangles_may_be_within<F: Float>(
    distance: F,
    (a, a_normal): Facing<F>,
    (b, b_normal): Facing<F>,
) -> F::Mask {
    let (own, others) = ([a.b - a.a, a.c - a.a], [b.a - a.a, b.b - a.a, b.c - a.a]);
    let sizes = own[0].abs().max(own[1].abs()).max(others[0].abs()).max(others[1].abs()).max(others[2].abs());
    let distance = distance + sizes.max_element() * ROUNDING.of();

    let between = (others[0] + others[1] + others[2]) - (own[0] + own[1]);
    let between = between * ratio(F::one(), between.length_squared().sqrt());
    let may_be = !gap_along(between, own, others).greater(distance);
    if !may_be.any() {
        return may_be;
    }
    may_be & !gap_along(a_normal, own, others).max(gap_along(b_normal, own, others)).greater(distance)
}

/// The gap between the shadows on `direction` of two triangles, the first with a corner at the origin.
#[cfg_attr(optimized, inline(always))]
fn gap_along<F: Float>(direction: Vector3<F>, own: [Vector3<F>; 2], others: [Vector3<F>; 3]) -> F {
    let own = Vector3::new(F::zero(), own[0].dot(direction), own[1].dot(direction));
    let others = Vector3::new(others[0].dot(direction), others[1].dot(direction), others[2].dot(direction));
    (others.min_element() - own.max_element()).max(own.min_element() - others.max_element())
}
