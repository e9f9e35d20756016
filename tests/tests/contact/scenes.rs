//! Seeded pairs of shapes, many of them awkward.

use abreast::prelude::*;
use abreast_physics::contact::{Manifold, Motion, NarrowPhase};
use abreast_physics::shape::{Collider, Convex, Pose, Shapes, Space};
use fastrand::Rng;

use crate::oracle::Solid;

/// How many pairs a property is tried on, given how many a debug build has time for.
pub fn trials(in_debug: usize) -> usize {
    if cfg!(debug_assertions) { in_debug } else { 50 * in_debug }
}

pub fn number<T: Scalar>(value: T) -> f64 {
    value.to_f64()
}

pub fn wide<V: Space>(vector: V) -> DVec3 {
    DVec3::from_fn(|axis| number(vector.component(axis)))
}

pub fn narrow<V: Space>(vector: DVec3) -> V {
    V::from_fn(|axis| Float::constant(vector.component(axis)))
}

/// The unit roundoff.
pub fn roundoff<V: Space>() -> f64 {
    if size_of::<V::Float>() == 4 { f64::from(f32::EPSILON) / 2.0 } else { f64::EPSILON / 2.0 }
}

/// Converts rotations to and from those of 3D, where 2D turns about Z.
pub trait Turning: Space {
    fn rotation(turn: DVec3) -> Self::Rotation;
    fn spin(turn: DVec3) -> Self::Spin;
    fn rotate(rotation: Self::Rotation, point: DVec3) -> DVec3;
}

pub fn quaternion(turn: DVec3) -> DQuat {
    let (sin, cos) = Float::sin_cos(turn.length() / 2.0);
    let axis = turn.normalize() * sin;
    DQuat::from_xyzw(axis.x, axis.y, axis.z, cos)
}

impl<T: Scalar> Turning for Vector2<T> {
    fn rotation(turn: DVec3) -> Self {
        Pose::from_angle(DVec2::ZERO, turn.z).rotation.cast()
    }
    fn spin(turn: DVec3) -> T {
        T::constant(turn.z)
    }
    fn rotate(rotation: Self, point: DVec3) -> DVec3 {
        let x_axis = rotation.cast::<f64>().normalize();
        (x_axis * point.x + x_axis.perp() * point.y).extend(0.0)
    }
}

impl<T: Scalar> Turning for Vector3<T> {
    fn rotation(turn: DVec3) -> Quaternion<T> {
        quaternion(turn).cast()
    }
    fn spin(turn: DVec3) -> Self {
        turn.cast()
    }
    fn rotate(rotation: Quaternion<T>, point: DVec3) -> DVec3 {
        let rotation = rotation.cast::<f64>();
        (rotation / rotation.dot(rotation).sqrt()) * point
    }
}

/// Each number from -1 to 1.
pub fn vector<V: Space>(rng: &mut Rng) -> DVec3 {
    wide(V::from_fn(|_| Float::constant(2.0 * rng.f64() - 1.0)))
}

/// An axis times an angle.
pub fn turn<V: Space>(rng: &mut Rng) -> DVec3 {
    vector::<DVec3>(rng) * if V::DIMENSIONS == 2 { DVec3::Z * 3.2 } else { DVec3::ONE * 2.0 }
}

/// Any kind of shape, about `size` across. On a `lattice`, its faces tie and its corners line up.
pub fn convex<V: Space>(rng: &mut Rng, size: f64, lattice: bool) -> Convex<V> {
    let snap = |point: DVec3| DVec3::from_fn(|axis| (2.0 * point.component(axis)).round() / 2.0);
    let point = |rng: &mut Rng| {
        let point = vector::<V>(rng);
        narrow::<V>(if lattice { snap(point) } else { point } * size)
    };
    let core = match rng.u32(..8) {
        0 => Convex::hull(&[point(rng)]),
        1 | 2 => Convex::hull(&[point(rng), point(rng)]),
        3 | 4 => Convex::cuboid(point(rng).abs()),
        5 if V::DIMENSIONS == 2 => {
            let on_circle = |_| narrow(vector::<V>(rng).normalize() * size);
            Convex::hull(&(0..40).map(on_circle).collect::<Vec<V>>())
        }
        _ => Convex::hull(&(0..rng.u32(3..=8)).map(|_| point(rng)).collect::<Vec<V>>()),
    };
    core.unwrap().rounded(Float::constant(if rng.u32(..3) == 0 { size / 4.0 } else { 0.0 })).unwrap()
}

/// Colliders in twos.
#[derive(Clone, Default)]
pub struct Scene<V: Space> {
    pub shapes: Shapes<V>,
    pub colliders: Vec<Collider<V>>,
    pub pairs: Vec<[u32; 2]>,
}

impl<V: Turning> Scene<V> {
    pub fn of(pairs: impl IntoIterator<Item = [(Convex<V>, Pose<V>); 2]>) -> Self {
        let mut scene = Self::default();
        for pair in pairs {
            scene.pairs.push([0, 1].map(|side| scene.colliders.len() as u32 + side));
            scene.colliders.extend(pair.map(|(shape, pose)| Collider::new(scene.shapes.add(shape), pose)));
        }
        scene
    }

    /// Pairs at every scale: in general position, on a lattice, almost parallel, just touching, and
    /// small against a kilometre.
    pub fn seeded(seed: u64, len: usize) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let mut scene = Self::of((0..len).map(|at| {
            let size = 2f64.powi(rng.i32(-24..=24));
            let (lattice, origin) = (at % 5 == 1 || at % 5 == 2, vector::<V>(rng) * size * 1000.0);
            let mut shapes = [convex(rng, size, lattice), convex(rng, size, lattice)];
            let (mut turns, mut apart) = ([turn::<V>(rng), turn::<V>(rng)], vector::<V>(rng) * size * 1.25);
            if lattice {
                let common = if at % 5 == 1 { DVec3::ZERO } else { turns[0] };
                let nudge = turns[1] * (at % 5 - 1) as f64 * 0.1f64.powi(rng.i32(2..18));
                let steps = DVec3::from_fn(|axis| (2.0 * apart.component(axis) / size).round() / 2.0);
                (turns, apart) = ([common, common + nudge], quaternion(common) * steps * size);
            } else if at % 5 == 3 {
                let half_size = DVec3::new(500.0, [500.0, 0.5][rng.usize(..2)], 500.0) * size;
                shapes[0] = Convex::cuboid(narrow(half_size)).unwrap();
                let on_top =
                    vector::<V>(rng) * DVec3::new(half_size.x, 0.0, half_size.z) + DVec3::Y * half_size.y;
                apart += quaternion(turns[0]) * on_top;
            }
            let origin = if lattice { DVec3::ZERO } else { origin };
            let pose = |side: usize, at| Pose::new(narrow(at), V::rotation(turns[side]));
            let [a, b] = shapes;
            [(a, pose(0, origin)), (b, pose(1, if at % 5 == 4 { apart } else { origin + apart }))]
        }));
        for at in (4..len).step_by(5) {
            scene.colliders[2 * at].pose.position = V::zero();
            scene.bring_to_touch(at, rng);
        }
        scene
    }

    /// Slides the second of a pair until the two are a little apart, or overlap by as little.
    fn bring_to_touch(&mut self, pair: usize, rng: &mut Rng) {
        let mut both = [0, 1].map(|side| self.colliders[2 * pair + side]);
        both[0].margin = Float::infinity();
        let manifold = NarrowPhase::new().contacts(&self.shapes, &both, &[[0, 1]]).unwrap()[0];
        let left = (rng.f64() - 0.5) * 0.1f64.powi(rng.i32(1..17));
        self.colliders[2 * pair + 1].pose.position -=
            manifold.normal * (manifold.separation() * Float::constant(1.0 - left));
    }

    pub fn with_margin(mut self, margin: f64) -> Self {
        self.colliders.iter_mut().for_each(|collider| collider.margin = Float::constant(margin));
        self
    }

    pub fn contacts(&self) -> Vec<Manifold<V>> {
        NarrowPhase::new().contacts(&self.shapes, &self.colliders, &self.pairs).unwrap().to_vec()
    }

    /// A pair of convex colliders, from the position of the first.
    pub fn solids(&self, pair: usize) -> [Solid; 2] {
        let colliders = self.pairs[pair].map(|index| self.colliders[index as usize]);
        colliders.map(|Collider { shape, pose, .. }| {
            let convex = &self.shapes.get(shape).unwrap()[0];
            let position = wide(pose.position) - wide(colliders[0].pose.position);
            let place = |&vertex| position + V::rotate(pose.rotation, wide(vertex));
            let points = convex.vertices().iter().map(place).collect();
            Solid { points, radius: number(convex.radius()), dimensions: V::DIMENSIONS }
        })
    }

    /// u L for a pair, with the positions of its colliders counted in.
    pub fn rounding(&self, pair: usize) -> f64 {
        let [mut a, mut b] = self.solids(pair);
        let [first, second] =
            self.pairs[pair].map(|index| wide(self.colliders[index as usize].pose.position));
        a.points.push(DVec3::ZERO);
        b.points.push(second - first);
        roundoff::<V>() * a.span(&b)
    }

    /// A motion for each collider that takes it about as far as its pair is wide.
    pub fn motions(&self, seed: u64) -> Vec<Motion<V>> {
        let rng = &mut Rng::with_seed(seed);
        let motion = |at: usize| {
            let span = self.rounding(at / 2) / roundoff::<V>();
            Motion::new(narrow(vector::<V>(rng) * span), V::spin(turn::<V>(rng)))
        };
        (0..self.colliders.len()).map(motion).collect()
    }
}
