//! Seeded numbers and shapes, some of them spoilt.

use abreast_physics::prelude::*;
use abreast_physics::shape::Space;
use fastrand::Rng;

pub trait Drawn: Space {
    fn rotation(draw: &mut Draw) -> Self::Rotation;
    fn turn(draw: &mut Draw) -> Self::Spin;
}

impl<T: Scalar> Drawn for Vector2<T> {
    fn rotation(draw: &mut Draw) -> Self {
        draw.vector()
    }

    fn turn(draw: &mut Draw) -> T {
        draw.number()
    }
}

impl<T: Scalar> Drawn for Vector3<T> {
    fn rotation(draw: &mut Draw) -> Quaternion<T> {
        Quaternion::from_xyzw(draw.number(), draw.number(), draw.number(), draw.number())
    }

    fn turn(draw: &mut Draw) -> Self {
        draw.vector()
    }
}

pub struct Draw {
    pub rng: Rng,
    /// The share of the numbers that are spoilt.
    share: f64,
    /// What has been drawn since the share was set.
    pub has_nan: bool,
    pub has_infinity: bool,
}

impl Draw {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), share: 0.0, has_nan: false, has_infinity: false }
    }

    /// Starts an element, which has a few spoilt numbers or many if `is_wild`, and otherwise none.
    pub fn start(&mut self, is_wild: bool) -> &mut Self {
        self.share = if is_wild { [0.05, 0.15, 0.6][self.rng.usize(..3)] } else { 0.0 };
        (self.has_nan, self.has_infinity) = (false, false);
        self
    }

    /// From 0.25 to 2, unless it is spoilt.
    pub fn size<T: Scalar>(&mut self) -> T {
        if self.rng.f64() >= self.share {
            return T::constant(0.25 + 1.75 * self.rng.f64());
        }
        let (tiniest, least, most) = match size_of::<T>() {
            4 => (f32::from_bits(1).into(), f32::MIN_POSITIVE.into(), f32::MAX.into()),
            _ => (f64::from_bits(1), f64::MIN_POSITIVE, f64::MAX),
        };
        let small = [0.0, tiniest, least / 3.0, least, least.sqrt()];
        let large = [most.sqrt(), most / 3.0, most, f64::INFINITY, f64::NAN];
        let number = (if self.rng.bool() { small } else { large })[self.rng.usize(..5)];
        self.has_nan |= number.is_nan();
        self.has_infinity |= number.is_infinite();
        T::constant(number)
    }

    pub fn number<T: Scalar>(&mut self) -> T {
        if self.rng.bool() { self.size() } else { -self.size::<T>() }
    }

    pub fn vector<V: PlainVector>(&mut self) -> V {
        V::from_fn(|_| self.number())
    }

    pub fn vectors<V: PlainVector>(&mut self, most: usize) -> Vec<V> {
        (0..self.rng.usize(1..=most)).map(|_| self.vector()).collect()
    }

    pub fn pose<V: Drawn>(&mut self) -> Pose<V> {
        Pose::new(self.vector(), V::rotation(self))
    }

    pub fn sphere<V: PlainVector>(&mut self) -> Sphere<V> {
        Sphere::new(self.vector(), self.size())
    }

    pub fn capsule<V: PlainVector>(&mut self) -> Capsule<V> {
        Capsule::new(Segment::new(self.vector(), self.vector()), self.size())
    }

    pub fn aabb<V: PlainVector>(&mut self) -> Aabb<V> {
        let (a, b): (V, V) = (self.vector(), self.vector());
        Aabb::new(a.min(b), b.max(a))
    }

    pub fn cuboid<V: Drawn>(&mut self) -> Cuboid<V> {
        Cuboid::new(self.pose(), V::from_fn(|_| self.size()))
    }

    /// Draws until `make` gives no error.
    pub fn accepted<R, E>(&mut self, mut make: impl FnMut(&mut Self) -> Result<R, E>) -> R {
        (0..10_000).find_map(|_| make(self).ok()).expect("some input is valid")
    }

    pub fn convex<V: Drawn>(&mut self) -> Convex<V> {
        self.accepted(|draw| match draw.rng.u8(..6) {
            0 => Convex::sphere(draw.size()),
            1 => Convex::capsule(draw.vector(), draw.vector(), draw.size()),
            2 => Convex::cuboid(V::from_fn(|_| draw.size())),
            3 => Convex::hull(&draw.vectors::<V>(40)),
            4 => Convex::hull(&draw.vectors::<V>(5))?.rounded(draw.size()),
            _ => Convex::hull(&draw.vectors::<V>(5))?.placed(draw.pose()),
        })
    }

    pub fn parts<V: Drawn>(&mut self) -> Vec<Convex<V>> {
        (0..[1, 1, 3][self.rng.usize(..3)]).map(|_| self.convex()).collect()
    }

    pub fn field<V: Drawn>(&mut self) -> Field<V> {
        let mut leaf = || {
            self.accepted(|draw| match draw.rng.u8(..7) {
                0 => Field::sphere(draw.sphere()),
                1 => Field::capsule(draw.capsule()),
                2 => Field::aabb(draw.aabb())?.grown(draw.number()),
                3 => Field::cuboid(draw.cuboid()),
                4 => Field::half_space(Plane::new(draw.vector(), draw.vector())),
                5 => Ok(Field::empty()),
                _ => DistanceGrid::bake(draw.aabb(), draw.size(), |_, distances| {
                    distances.fill(draw.number());
                    distances[0] = draw.number();
                    Ok(())
                })
                .map(Field::from),
            })
        };
        leaf().difference(leaf()).union(leaf().intersection(leaf().complement()))
    }
}
