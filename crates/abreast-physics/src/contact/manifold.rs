//! Where two convex parts touch.

use abreast::math::Float;

use crate::shape::Space;

/// Where two convex parts touch, or come within their margins. See the [module](super) for an example.
///
/// In 2D it has two points where edge faces edge, and otherwise one. In 3D it has one. The least
/// separation among them is that of the parts, within 32 u L, where L spans both parts and the positions
/// of their colliders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Manifold<V: Space> {
    /// Which pair of the list this is, counted from 0.
    pub pair: u32,
    /// The two colliders, as the pair names them.
    pub colliders: [u32; 2],
    /// Which part of each collider's shape: 0 unless it is a compound.
    pub parts: [u32; 2],
    /// The unit direction from the first part to the second.
    pub normal: V,
    pub(super) points: [ManifoldPoint<V>; 2],
    pub(super) has_two: bool,
}

/// One point of a [`Manifold`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ManifoldPoint<V: Space> {
    /// Midway between the two surfaces, which lie half the separation either way along the normal.
    pub point: V,
    /// The same point from the first collider's position, with the digits that a far-off `point` loses.
    pub offset: V,
    /// The gap along the normal, which is negative where the parts overlap.
    pub separation: V::Float,
    /// Tells the points of a manifold apart, and stays the same while the same edges face each other:
    /// with the colliders and parts, a key for warm starting. It is 0 in 3D.
    pub id: u32,
}

impl<V: Space> Manifold<V> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn of_balls(
        pair: u32,
        colliders: [u32; 2],
        normal: V,
        point: V,
        offset: V,
        separation: V::Float,
    ) -> Self {
        let points = [ManifoldPoint { point, offset, separation, id: 0 }; 2];
        Self { pair, colliders, parts: [0; 2], normal, points, has_two: false }
    }

    /// The one or two points.
    #[inline]
    pub fn points(&self) -> &[ManifoldPoint<V>] {
        &self.points[..1 + usize::from(self.has_two)]
    }

    /// The distance between the parts, or minus the depth of their overlap.
    #[inline]
    pub fn separation(&self) -> V::Float {
        self.points[0].separation.min(self.points[1].separation)
    }
}
