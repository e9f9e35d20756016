//! Seeded inputs.

use abreast::prelude::*;
use abreast::soa::Record;

/// A source of inputs that are the same in every run.
#[derive(Debug)]
pub struct Random(fastrand::Rng);

impl Random {
    /// The sequence that belongs to `seed`.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        // Forking scrambles the seed, so that neighbouring seeds give unrelated sequences.
        Self(fastrand::Rng::with_seed(seed).fork())
    }

    /// `len` of anything, as in `random.many(100, Random::vector)`.
    pub fn many<T>(&mut self, len: usize, mut one: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..len).map(|_| one(self)).collect()
    }

    /// The same as [`many`](Self::many), in columns.
    pub fn columns<R: Record<Plain = R>>(&mut self, len: usize, one: fn(&mut Self) -> R) -> Soa<R> {
        (0..len).map(|_| one(self)).collect()
    }

    /// An index into `len` elements.
    pub fn index(&mut self, len: usize) -> u32 {
        self.0.usize(..len) as u32
    }

    /// A number from 0 to 1.
    pub fn fraction(&mut self) -> f32 {
        self.0.f32()
    }

    /// A number from -1 to 1.
    pub fn number(&mut self) -> f32 {
        2.0 * self.fraction() - 1.0
    }

    /// A vector in the cube from -1 to 1.
    pub fn vector(&mut self) -> Vec3 {
        Vec3::new(self.number(), self.number(), self.number())
    }

    /// A segment with both ends in that cube.
    pub fn segment(&mut self) -> Segment3 {
        Segment3::new(self.vector(), self.vector())
    }

    /// A ray that starts in that cube.
    pub fn ray(&mut self) -> Ray3 {
        Ray3::new(self.vector(), self.vector())
    }

    /// A plane through that cube.
    pub fn plane(&mut self) -> Plane {
        Plane::new(self.vector(), self.vector())
    }

    /// A triangle with its corners in that cube.
    pub fn triangle(&mut self) -> Triangle3 {
        Triangle::new(self.vector(), self.vector(), self.vector())
    }

    /// A box inside that cube.
    pub fn aabb(&mut self) -> Aabb3 {
        let (a, b) = (self.vector(), self.vector());
        Aabb::new(a.min(b), a.max(b))
    }

    /// A unit quaternion.
    pub fn rotation(&mut self) -> Quat {
        let (Vec3 { x, y, z }, w) = (self.vector(), self.number());
        let length = (x * x + y * y + z * z + w * w).sqrt();
        Quat::from_xyzw(x / length, y / length, z / length, w / length)
    }
}
