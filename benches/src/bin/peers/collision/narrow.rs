//! Contacts and distances, against parry's calls for the very shapes, with no dispatch.

use std::f32::consts::TAU;

use abreast::prelude::*;
use abreast_benches::{Bench, Job, Peer, Random, Side, Verdict, agree, one_thread};
use abreast_physics::contact::{self, NarrowPhase};
use abreast_physics::shape::{Collider, Convex, Pose, Shapes, Space};
use parry2d::query::details as flat;
use parry3d::query::details as solid;

const PAIRS: usize = 2000;

pub fn run(bench: &mut Bench) {
    let parry = Peer::new("parry");
    bench.job("circle_contact", |job| circles(job, parry.target(4.0), false));
    bench.job("circle_contact_mixed", |job| circles(job, parry, true));
    bench.job("polygon_contact", |job| polygons(job, parry.target(5.0), 8, 1.9));
    bench.job("polygon_contact_16", |job| polygons(job, parry, 16, 1.975));
    bench.job("hull_distance", |job| hull_distance(job, parry.target(2.5)));
    bench.job("hull_contact", |job| hull_contact(job, parry));
}

/// Colliders in twos, each with a shape of its own.
struct Scene<V: Space> {
    shapes: Shapes<V>,
    colliders: Vec<Collider<V>>,
    pairs: Vec<[u32; 2]>,
}

impl<V: Space<Float = f32>> Scene<V> {
    fn new(bodies: impl Iterator<Item = (Convex<V>, Pose<V>)>) -> Self {
        let mut shapes = Shapes::new();
        let colliders = bodies.map(|(shape, pose)| Collider::new(shapes.add(shape), pose)).collect();
        Self { shapes, colliders, pairs: (0..PAIRS as u32).map(|pair| [2 * pair, 2 * pair + 1]).collect() }
    }

    fn contacts(&self) -> Side<'_, NarrowPhase<V>> {
        Side::new(NarrowPhase::new().on(one_thread()), |narrow| {
            narrow.contacts(&self.shapes, &self.colliders, &self.pairs).unwrap();
        })
    }

    /// Compares the separation of each pair, taking 0 where they do not touch.
    fn check(&self, narrow: &NarrowPhase<V>, theirs: impl Iterator<Item = f32>, tolerance: f64) -> Verdict {
        let mut ours = vec![0.0; PAIRS];
        for manifold in narrow.clone().contacts(&self.shapes, &self.colliders, &self.pairs).unwrap() {
            ours[manifold.pair as usize] = manifold.separation();
        }
        let touching = ours.iter().filter(|&&separation| separation < 0.0).count();
        agree([touching as f32 / PAIRS as f32], [0.5], 0.05).and(agree(ours, theirs, tolerance))
    }

    /// Parry's form of each pair.
    fn twos<T>(&self, convert: impl Fn(&Convex<V>, Pose<V>) -> T) -> Vec<[T; 2]> {
        let one = |index: u32| {
            let Collider { shape, pose, .. } = self.colliders[index as usize];
            convert(&self.shapes.get(shape).unwrap()[0], pose)
        };
        self.pairs.iter().map(|pair| pair.map(one)).collect()
    }
}

/// Two positions for each pair, whose distance is spread about `reach`.
fn positions<V: Space<Float = f32>>(random: &mut Random, reach: f32) -> Vec<V> {
    let pair = |random: &mut Random| {
        let [first, direction] = [(); 2].map(|()| V::from_fn(|_| random.number()));
        [first * 10.0, first * 10.0 + direction.normalize() * (reach * (1.0 + 0.25 * random.number()))]
    };
    random.many(PAIRS, pair).concat()
}

/// A loop of parry's that writes one answer for each pair.
fn each<'a, T, A: Clone + Default>(twos: &'a [[T; 2]], call: impl Fn(&T, &T) -> A + 'a) -> Side<'a, Vec<A>> {
    Side::new(vec![A::default(); PAIRS], move |out| {
        out.iter_mut().zip(twos).for_each(|(out, [a, b])| *out = call(a, b));
    })
}

/// Through the kernel, or through the call for `mixed` shapes.
fn circles(job: &mut Job, parry: Peer, mixed: bool) {
    let mut random = Random::new(1);
    let centers = positions::<Vec2>(&mut random, 2.0).into_iter();
    let scene =
        Scene::new(centers.map(|at| (Convex::sphere(1.0 + 0.2 * random.number()).unwrap(), Pose::at(at))));

    let twos = scene.twos(|ball, pose| {
        (parry2d::shape::Ball::new(ball.radius()), parry2d::math::Vector::from(pose.position.to_array()))
    });
    let mut theirs = each(&twos, |a, b| {
        flat::contact_ball_ball(&parry2d::math::Pose::from_translation(b.1 - a.1), &a.0, &b.0, 0.0)
    });
    let depth = |contact: &Option<parry2d::query::Contact>| contact.map_or(0.0, |contact| contact.dist);
    if mixed {
        return job.race(parry, PAIRS, &mut scene.contacts(), &mut theirs, |ours, theirs| {
            scene.check(ours, theirs.iter().map(depth), 1e-5)
        });
    }

    let circles = scene.twos(|ball, pose| Circle::new(pose.position, ball.radius()));
    let [a, b] = [0, 1].map(|side| circles.iter().map(|pair| pair[side]).collect::<Soa<_>>());
    let mut ours = Side::new(contact::batch::sphere_sphere(&a, &b).to_soa().unwrap(), |out| {
        contact::batch::sphere_sphere(&a, &b).on(one_thread()).write(out).unwrap();
    });
    job.race(parry, PAIRS, &mut ours, &mut theirs, |ours, theirs| {
        agree(ours.iter().map(|contact| contact.separation.min(0.0)), theirs.iter().map(depth), 1e-5)
    });
}

fn polygons(job: &mut Job, parry: Peer, corners: usize, reach: f32) {
    let mut random = Random::new(2);
    let scene = Scene::new(positions::<Vec2>(&mut random, reach).into_iter().map(|at| {
        let mut corner = |step| {
            let angle = (step as f32 + 0.2 * random.number()) * TAU / corners as f32;
            Pose::from_angle(Vec2::ZERO, angle).rotation
        };
        let outline: Vec<_> = (0..corners).map(&mut corner).collect();
        (Convex::polygon(&outline).unwrap(), Pose::from_angle(at, TAU * random.fraction()))
    }));
    let twos = scene.twos(|polygon, pose| {
        let points = polygon.vertices().iter().map(|vertex| vertex.to_array().into()).collect();
        let angle = pose.rotation.y.atan2(pose.rotation.x);
        let pose = parry2d::math::Pose::new(pose.position.to_array().into(), angle);
        (parry2d::shape::ConvexPolygon::from_convex_polyline(points).unwrap(), pose)
    });

    // This gives one point where we give two, and is faster than parry's manifold.
    let mut theirs =
        each(&twos, |a, b| flat::contact_support_map_support_map(&a.1.inv_mul(&b.1), &a.0, &b.0, 0.0));
    job.race(parry, PAIRS, &mut scene.contacts(), &mut theirs, |ours, theirs| {
        scene.check(ours, theirs.iter().map(|contact| contact.map_or(0.0, |contact| contact.dist)), 1e-3)
    });
}

/// Hulls of 16 points on the unit sphere.
fn hulls(reach: f32) -> Scene<Vec3> {
    let mut random = Random::new(3);
    Scene::new(positions::<Vec3>(&mut random, reach).into_iter().map(|at| {
        let points = random.many(16, |random| random.vector().normalize());
        (Convex::hull(&points).unwrap(), Pose::new(at, random.rotation()))
    }))
}

fn parry_hull(
    hull: &Convex<Vec3>,
    pose: Pose<Vec3>,
) -> (parry3d::shape::ConvexPolyhedron, parry3d::math::Pose) {
    let points: Vec<_> = hull.vertices().iter().map(|vertex| vertex.to_array().into()).collect();
    let rotation = parry3d::math::Rotation::from_array(pose.rotation.to_array());
    let pose = parry3d::math::Pose::from_parts(pose.position.to_array().into(), rotation);
    (parry3d::shape::ConvexPolyhedron::from_convex_hull(&points).unwrap(), pose)
}

fn hull_distance(job: &mut Job, parry: Peer) {
    let scene = hulls(2.5);
    let twos = scene.twos(parry_hull);
    let mut theirs =
        each(&twos, |a, b| solid::distance_support_map_support_map(&a.1.inv_mul(&b.1), &a.0, &b.0));
    let mut narrow = NarrowPhase::new().on(one_thread());
    let mut ours = Side::new(vec![0.0; PAIRS], |out| {
        let nearest = narrow.distances(&scene.shapes, &scene.colliders, &scene.pairs).unwrap();
        out.iter_mut().zip(nearest).for_each(|(out, nearest)| *out = nearest.distance);
    });
    job.race(parry, PAIRS, &mut ours, &mut theirs, |ours, theirs| agree(ours.clone(), theirs.clone(), 1e-3));
}

fn hull_contact(job: &mut Job, parry: Peer) {
    let scene = hulls(1.63);
    let twos = scene.twos(parry_hull);
    let mut theirs =
        each(&twos, |a, b| solid::contact_support_map_support_map(&a.1.inv_mul(&b.1), &a.0, &b.0, 0.0));
    job.race(parry, PAIRS, &mut scene.contacts(), &mut theirs, |ours, theirs| {
        scene.check(ours, theirs.iter().map(|contact| contact.map_or(0.0, |contact| contact.dist)), 1e-3)
    });
}
