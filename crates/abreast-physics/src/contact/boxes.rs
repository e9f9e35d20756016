//! The separating axes of two boxes.

use abreast::math::{Float, Vector};

use super::gjk::Support;
use super::touch::Axis;
use crate::shape::frame::{Frame, cross, epsilon};

/// A box, which may be flat or a mere segment. Its axes are of unit length.
#[derive(Clone, Copy)]
pub(super) struct OrientedBox<V> {
    pub(super) frame: Frame<V>,
    pub(super) half_size: V,
}

impl<V: Vector> OrientedBox<V> {
    /// Half the length of its shadow on a unit direction.
    #[cfg_attr(optimized, inline(always))]
    fn reach(&self, direction: V) -> V::Float {
        self.frame.unrotate(direction).abs().dot(self.half_size)
    }
}

impl<V: Vector> Support<V> for OrientedBox<V> {
    #[cfg_attr(optimized, inline(always))]
    fn middle(&self) -> V {
        self.frame.origin
    }

    #[cfg_attr(optimized, inline(always))]
    fn support(&self, direction: V) -> V {
        let local = self.frame.unrotate(direction);
        // `min` drops the sign of a NaN, which differs among CPUs.
        self.frame.place(V::from_fn(
            #[cfg_attr(optimized, inline(always))]
            |axis| self.half_size.component(axis).times_sign(local.component(axis).min(Float::one())),
        ))
    }
}

/// The widest separation along the normal of a face, or across an edge of each box.
#[cfg_attr(optimized, inline(always))]
pub(super) fn widest_axis<V: Vector>(a: &OrientedBox<V>, b: &OrientedBox<V>) -> Axis<V> {
    let mut best = Axis::worst();
    for axis in 0..V::DIMENSIONS {
        best = best.or_wider(measure(a, b, a.frame.axes[axis])).or_wider(measure(a, b, b.frame.axes[axis]));
    }
    if V::DIMENSIONS == 2 {
        return best;
    }
    for edge_a in a.frame.axes {
        for edge_b in b.frame.axes {
            // The cross product of edges that are almost parallel would be mostly rounding. With their
            // common part taken out first, it is at right angles to both. Then the shadows are measured
            // on that very direction, so that no padding is needed.
            let across = cross(edge_a, edge_b - edge_a * edge_a.dot(edge_b));
            let length = across.length_squared().sqrt();
            let axis = measure(a, b, across * (V::Float::one() / length));
            best = Axis::select(length.greater(epsilon()), best.or_wider(axis), best);
        }
    }
    best
}

#[cfg_attr(optimized, inline(always))]
fn measure<V: Vector>(a: &OrientedBox<V>, b: &OrientedBox<V>, direction: V) -> Axis<V> {
    let apart = (b.frame.origin - a.frame.origin).dot(direction);
    Axis {
        normal: V::select(apart.less(Float::zero()), -direction, direction),
        separation: apart.abs() - (a.reach(direction) + b.reach(direction)),
    }
}
