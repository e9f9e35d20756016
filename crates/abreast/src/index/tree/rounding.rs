//! How much bounds are widened, so that they prune nothing that brute force would find.

use abreast_lanes::Real;

use crate::math::{Float, Vector};
use crate::shape::Aabb;

/// A multiple of the machine epsilon, which is 2 u.
#[derive(Clone, Copy)]
pub(crate) struct Epsilons(f64);

impl Epsilons {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn of<F: Float>(self) -> F {
        F::constant(self.0) * F::splat(Real::EPSILON)
    }
}

/// How far a kernel and a bound can err between them, as a part of an element's size and of its
/// distance. Kernels are within 8 u L, where L is up to the sum of both. Bounds are widened by this
/// much of their size, and searches reach further by this much of their square.
pub(crate) const ROUNDING: Epsilons = Epsilons(32.0);

/// The box, grown on every side by at least [`ROUNDING`] of its size, and by at least one float.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn widened<V: Vector>(bounds: Aabb<V>) -> Aabb<V> {
    let slack = V::splat(bounds.size().max_element() * ROUNDING.of() + Float::splat(Real::MIN_POSITIVE));
    let step: V::Float = Epsilons(1.0).of();
    Aabb::new(bounds.min - (slack + bounds.min.abs() * step), bounds.max + (slack + bounds.max.abs() * step))
}
