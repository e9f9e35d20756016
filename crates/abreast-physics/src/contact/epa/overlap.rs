//! Two cores that meet, taken out of their lanes.

use core::ops::Range;

use abreast::math::{DVec3, Vector4};

use crate::shape::Space;
use crate::shape::frame::{Frame, to_3d, widen};

/// Lengths below this share of the whole are taken for rounding.
const NOISE: f64 = 4.0 * f64::EPSILON;

/// The core of one part.
#[derive(Clone, Debug)]
pub(in crate::contact) struct LoneCore<V> {
    /// Among the vertices of all shapes.
    pub(in crate::contact) vertices: Range<u32>,
    pub(in crate::contact) frame: Frame<V>,
}

impl<V: Space> LoneCore<V> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn rows<'a>(&self, all: &'a [Vector4<V::Float>]) -> &'a [Vector4<V::Float>] {
        &all[self.vertices.start as usize..self.vertices.end as usize]
    }
}

/// Two cores that meet.
#[derive(Clone, Debug)]
pub(in crate::contact) struct Overlap<V: Space> {
    pub(in crate::contact) cores: [LoneCore<V>; 2],
    /// A length that spans both.
    pub(in crate::contact) size: V::Float,
}

impl<V: Space> Overlap<V> {
    /// The longest length that may be mere rounding.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn noise(&self) -> f64 {
        NOISE * widen(self.size)
    }
}

/// A vector in 3D and `f64`, whatever `V` is.
#[cfg_attr(optimized, inline(always))]
pub(super) fn in_f64<V: Space>(vector: V) -> DVec3 {
    to_3d(vector).cast()
}
