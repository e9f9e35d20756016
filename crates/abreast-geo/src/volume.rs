//! The bounds of a node of the tree.

use abreast::prelude::*;

/// The most children that a node has.
pub const WIDTH: usize = 4;

/// Stands for the feature of a volume that holds several.
pub const MIXED: u32 = u32::MAX;

/// A box and a capsule around some elements. The capsule hugs a slanted line, where the box does not.
#[derive(Clone, Copy)]
pub struct Volume {
    pub bounds: DAabb3,
    /// The capsule's axis. Its ends are points of the elements.
    pub spine: DSegment3,
    pub radius: f64,
    pub feature: u32,
}

impl Volume {
    pub fn capsule(spine: DSegment3, radius: f64, feature: u32) -> Self {
        let (low, high, margin) =
            (spine.start.min(spine.end), spine.start.max(spine.end), DVec3::splat(radius));
        Self { bounds: Aabb::new(low - margin, high + margin), spine, radius, feature }
    }

    /// `parts` must not be empty.
    pub fn around(parts: &[Self]) -> Self {
        let ends = || parts.iter().flat_map(|part| [part.spine.start, part.spine.end]);
        let farthest = |from: DVec3| {
            ends().fold(
                from,
                |far, end| if end.distance_squared(from) > far.distance_squared(from) { end } else { far },
            )
        };
        let start = farthest(parts[0].spine.start);
        let spine = Segment::new(start, farthest(start));
        let off = |end: DVec3| query::point_segment(end, spine).distance;
        parts.iter().fold(Self { spine, radius: 0.0, ..parts[0] }, |whole, part| Self {
            bounds: whole.bounds.union(part.bounds),
            radius: whole.radius.max(off(part.spine.start).max(off(part.spine.end)) + part.radius),
            feature: if whole.feature == part.feature { part.feature } else { MIXED },
            spine,
        })
    }

    /// For each volume, a straight distance from `point` that no element is under, even as a kernel rounds it.
    pub fn least_distances(volumes: &[Self], point: DVec3) -> [f64; WIDTH] {
        std::array::from_fn(|at| volumes.get(at).map_or(f64::INFINITY, |volume| volume.least_distance(point)))
    }

    fn least_distance(&self, point: DVec3) -> f64 {
        const ROUNDING: f64 = 256.0 * f64::EPSILON;
        let to_box = (point - point.max(self.bounds.min).min(self.bounds.max)).length_squared().sqrt();
        let to_capsule = query::point_segment(point, self.spine).distance - self.radius;
        let size = self.bounds.size().max_element();
        (to_box.max(to_capsule) * (1.0 - ROUNDING) - size * ROUNDING).max(0.0)
    }
}
