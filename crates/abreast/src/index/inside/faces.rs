//! The triangles of a mesh, whatever their precision.

use crate::math::{DVec3, Scalar, Vector3};
use crate::shape::Triangle;

/// Corner `k` of face `f` has the number `3 f + k`.
pub(crate) trait Faces: Sync {
    fn count(&self) -> usize;

    fn corners(&self, face: usize) -> [DVec3; 3];

    /// The machine epsilon of the stored coordinates.
    fn epsilon(&self) -> f64;

    fn corner(&self, corner: u32) -> DVec3 {
        self.corners(corner as usize / 3)[corner as usize % 3]
    }

    /// The normal times twice the area.
    fn area_normal(&self, face: usize) -> DVec3 {
        let [a, b, c] = self.corners(face);
        (b - a).cross(c - a)
    }
}

impl<T: Scalar> Faces for &[Triangle<Vector3<T>>] {
    fn count(&self) -> usize {
        self.len()
    }

    fn corners(&self, face: usize) -> [DVec3; 3] {
        let Triangle { a, b, c } = self[face];
        [a.cast(), b.cast(), c.cast()]
    }

    fn epsilon(&self) -> f64 {
        T::EPSILON.to_f64()
    }
}
