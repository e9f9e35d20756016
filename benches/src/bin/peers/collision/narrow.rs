//! Contacts and distances, against parry's calls for the very shapes, with no dispatch, and its call for any shapes.

use std::f32::consts::TAU;

use abreast::prelude::*;
use abreast_benches::{Bench, Job, Peer, Random, Side, Verdict, agree, one_thread};
use abreast_physics::contact::{self, Contact, Manifold, NarrowPhase};
use abreast_physics::shape::{Collider, Convex, Pose, Shapes, Space};
use parry2d::query::PointQuery as _;
use parry2d::query::details as flat;
use parry3d::query::PointQuery as _;
use parry3d::query::details as solid;

use super::backends::against_avx2;

const PAIRS: usize = 2000;

pub fn run(bench: &mut Bench) {
    let parry = Peer::new("parry");
    bench.job("circle_contact", |job| circle_columns(job, parry.target(4.0)));
    bench.job("circle_contact_mixed", mixed_circles);
    bench.job("polygon_contact", |job| polygon_contact(job, parry.target(5.0), &polygons(8, 1.9)));
    bench.job("polygon_contact_16", |job| polygon_contact(job, parry.target(2.0), &polygons(16, 1.975)));
    bench.job("hull_distance", |job| hull_distance(job, parry.target(2.5)));
    bench.job("hull_contact", |job| hull_contact(job, parry.target(1.5)));
    bench.job("narrow_one_pair", one_pair);
    for len in [5, 17, 81] {
        bench.job(&format!("narrow_{len}_pairs"), |job| few_pairs(job, len));
    }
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

    fn contacts(&self, engine: Engine) -> Side<'_, NarrowPhase<V>> {
        Side::new(NarrowPhase::new().on(engine), |narrow| {
            narrow.contacts(&self.shapes, &self.colliders, &self.pairs).unwrap();
        })
    }

    fn manifolds(&self, narrow: &NarrowPhase<V>) -> Vec<Manifold<V>> {
        narrow.clone().contacts(&self.shapes, &self.colliders, &self.pairs).unwrap().to_vec()
    }

    fn race_backends(&self, job: &mut Job) {
        against_avx2(job, self.pairs.len(), |engine| self.contacts(engine), |narrow| self.manifolds(narrow));
    }

    /// Checks every manifold against parry's separations, which are 0 for pairs that do not touch.
    /// `outside` is how far parry finds a point to be outside a collider.
    fn check(
        &self,
        narrow: &NarrowPhase<V>,
        theirs: impl Iterator<Item = f32>,
        outside: impl Fn(usize, V) -> f32,
        tolerance: f64,
    ) -> Verdict {
        let (theirs, manifolds) = (theirs.collect::<Vec<_>>(), &self.manifolds(narrow));
        let (mut separations, mut gaps, mut strays) = (vec![0.0; PAIRS], vec![0.0; PAIRS], Vec::new());
        for manifold in manifolds {
            let pair = manifold.pair as usize;
            if (manifold.colliders, manifold.parts) != (self.pairs[pair], [0, 0]) {
                return Err(format!("the manifold of pair {pair} names other colliders or parts"));
            }
            (separations[pair], gaps[pair]) = (manifold.separation(), self.gap_along_normal(manifold));
            for at in manifold.points() {
                let half = manifold.normal * (at.separation / 2.0);
                strays.extend([outside(2 * pair, at.point - half), outside(2 * pair + 1, at.point + half)]);
            }
        }
        let about = |what: &str, verdict: Verdict| verdict.map_err(|how| format!("{what}: {how}"));
        about("the share that touch", agree([manifolds.len() as f32 / PAIRS as f32], [0.5], 0.05))?;
        about("separations", agree(separations, theirs.clone(), tolerance))?;
        // Two normals can be almost as good as each other, so ours is judged by the gap that it leaves.
        about("normals", agree(gaps, theirs, tolerance))?;
        about("points", agree(strays.clone(), vec![0.0; strays.len()], tolerance))
    }

    fn gap_along_normal(&self, manifold: &Manifold<V>) -> f32 {
        let reach = |collider: u32, toward: V| {
            let Collider { shape, pose, .. } = self.colliders[collider as usize];
            let shape = &self.shapes.get(shape).unwrap()[0];
            let heights = shape.vertices().iter().map(|&vertex| pose.transform_point(vertex).dot(toward));
            heights.fold(f32::MIN, f32::max) + shape.radius()
        };
        -reach(manifold.colliders[0], manifold.normal) - reach(manifold.colliders[1], -manifold.normal)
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

fn circles() -> Scene<Vec2> {
    let mut random = Random::new(1);
    let centers = positions::<Vec2>(&mut random, 2.0).into_iter();
    Scene::new(centers.map(|at| (Convex::sphere(1.0 + 0.2 * random.number()).unwrap(), Pose::at(at))))
}

type ParryBall = (parry2d::shape::Ball, parry2d::math::Vector);

fn parry_ball(ball: &Convex<Vec2>, pose: Pose<Vec2>) -> ParryBall {
    (parry2d::shape::Ball::new(ball.radius()), pose.position.to_array().into())
}

/// Each of its points is measured from the center of its own ball.
fn ball_ball(a: &ParryBall, b: &ParryBall) -> Option<parry2d::query::Contact> {
    flat::contact_ball_ball(&parry2d::math::Pose::from_translation(b.1 - a.1), &a.0, &b.0, 0.0)
}

fn flat_separations(contacts: &[Option<parry2d::query::Contact>]) -> impl Iterator<Item = f32> {
    contacts.iter().map(|contact| contact.map_or(0.0, |contact| contact.dist))
}

fn circle_columns(job: &mut Job, parry: Peer) {
    let scene = circles();
    let (twos, circles) =
        (scene.twos(parry_ball), scene.twos(|ball, pose| Circle::new(pose.position, ball.radius())));
    let [a, b] = [0, 1].map(|side| circles.iter().map(|pair| pair[side]).collect::<Soa<_>>());
    let (a, b) = (&a, &b);
    let ours = |engine| {
        Side::new(Soa::zeroed(PAIRS), move |out| {
            contact::batch::sphere_sphere(a, b).on(engine).write(out).unwrap();
        })
    };
    job.race(parry, PAIRS, &mut ours(one_thread()), &mut each(&twos, ball_ball), |ours, theirs| {
        agree(ours.iter().map(|contact| contact.separation.min(0.0)), flat_separations(theirs), 1e-5)?;
        let touching = ours.iter().zip(theirs).zip(&twos).filter_map(|((ours, theirs), [a, b])| {
            let (Contact { normal, point_a, point_b, .. }, theirs) = (ours, (*theirs)?);
            let theirs = [theirs.normal1, a.1 + theirs.point1, b.1 + theirs.point2].map(|at| at.to_array());
            Some(([normal, point_a, point_b].map(Vec2::to_array), theirs))
        });
        let (ours, theirs): (Vec<_>, Vec<_>) = touching.unzip();
        agree(ours.concat().concat(), theirs.concat().concat(), 1e-5)
    });
    against_avx2(job, PAIRS, ours, |contacts| contacts.iter().collect::<Vec<_>>());
}

/// Our call for mixed shapes, against parry's call for balls, and against its own for mixed shapes.
fn mixed_circles(job: &mut Job) {
    let scene = circles();
    let balls = scene.twos(parry_ball);
    let shared = scene.twos(|ball, pose| {
        let (ball, center) = parry_ball(ball, pose);
        (parry2d::shape::SharedShape::new(ball), parry2d::math::Pose::from_translation(center))
    });
    let outside = |at: usize, point: Vec2| {
        let (ball, pose) = &shared.as_flattened()[at];
        ball.distance_to_point(pose, point.to_array().into(), true)
    };
    let mixed = each(&shared, |a, b| parry2d::query::contact(&a.1, &*a.0, &b.1, &*b.0, 0.0).unwrap());
    let peers =
        [(Peer::new("parry"), each(&balls, ball_ball)), (Peer::new("parry_mixed").target(2.0), mixed)];
    for (peer, mut theirs) in peers {
        job.race(peer, PAIRS, &mut scene.contacts(one_thread()), &mut theirs, |ours, theirs| {
            scene.check(ours, flat_separations(theirs), outside, 1e-5)
        });
    }
    scene.race_backends(job);
}

/// One pair among 100,000 colliders, against the same pair alone.
fn one_pair(job: &mut Job) {
    let mut shapes = Shapes::new();
    let square = shapes.add(Convex::cuboid(Vec2::ONE).unwrap());
    let row: Vec<_> =
        (0..100_000).map(|at| Collider::new(square, Pose::at(Vec2::X * 1.5 * at as f32))).collect();
    let (shapes, row) = (&shapes, &row);
    let [mut among, mut alone] = [row.len(), 2].map(|len| {
        let mut narrow = NarrowPhase::new().on(one_thread());
        Side::new(Vec::new(), move |out| {
            narrow.contacts(shapes, &row[..len], &[[0, 1]]).unwrap().clone_into(out);
        })
    });
    job.race(Peer::new("ours_alone"), 1, &mut among, &mut alone, |among, alone| {
        agree(among.iter().map(Manifold::separation), [-0.5], 0.0)?;
        if among == alone { Ok(()) } else { Err("the manifolds differ".into()) }
    });
}

/// So few pairs that they leave packets half empty.
fn few_pairs(job: &mut Job, len: usize) {
    let mut scene = polygons(16, 1.975);
    scene.pairs.truncate(len);
    scene.colliders.truncate(2 * len);
    scene.race_backends(job);
}

/// Polygons with their corners on the unit circle.
fn polygons(corners: usize, reach: f32) -> Scene<Vec2> {
    let mut random = Random::new(2);
    Scene::new(positions::<Vec2>(&mut random, reach).into_iter().map(|at| {
        let mut corner = |step| {
            let angle = (step as f32 + 0.2 * random.number()) * TAU / corners as f32;
            Pose::from_angle(Vec2::ZERO, angle).rotation
        };
        let outline: Vec<_> = (0..corners).map(&mut corner).collect();
        (Convex::polygon(&outline).unwrap(), Pose::from_angle(at, TAU * random.fraction()))
    }))
}

fn polygon_contact(job: &mut Job, parry: Peer, scene: &Scene<Vec2>) {
    let twos = scene.twos(|polygon, pose| {
        let points = polygon.vertices().iter().map(|vertex| vertex.to_array().into()).collect();
        let angle = pose.rotation.y.atan2(pose.rotation.x);
        let pose = parry2d::math::Pose::new(pose.position.to_array().into(), angle);
        (parry2d::shape::ConvexPolygon::from_convex_polyline(points).unwrap(), pose)
    });

    // This gives one point where we give two, and is faster than parry's manifold.
    let mut theirs =
        each(&twos, |a, b| flat::contact_support_map_support_map(&a.1.inv_mul(&b.1), &a.0, &b.0, 0.0));
    job.race(parry, PAIRS, &mut scene.contacts(one_thread()), &mut theirs, |ours, theirs| {
        let outside = |at: usize, point: Vec2| {
            let (polygon, pose) = &twos.as_flattened()[at];
            polygon.distance_to_point(pose, point.to_array().into(), true)
        };
        scene.check(ours, flat_separations(theirs), outside, 1e-3)
    });
    scene.race_backends(job);
}

/// Hulls of 16 points on the unit sphere.
fn hulls(reach: f32) -> Scene<Vec3> {
    let mut random = Random::new(3);
    Scene::new(positions::<Vec3>(&mut random, reach).into_iter().map(|at| {
        let points = random.many(16, |random| random.vector().normalize());
        (Convex::hull(&points).unwrap(), Pose::new(at, random.rotation()))
    }))
}

type ParryHull = (parry3d::shape::ConvexPolyhedron, parry3d::math::Pose);

fn parry_hull(hull: &Convex<Vec3>, pose: Pose<Vec3>) -> ParryHull {
    let points: Vec<_> = hull.vertices().iter().map(|vertex| vertex.to_array().into()).collect();
    let rotation = parry3d::math::Rotation::from_array(pose.rotation.to_array());
    let pose = parry3d::math::Pose::from_parts(pose.position.to_array().into(), rotation);
    (parry3d::shape::ConvexPolyhedron::from_convex_hull(&points).unwrap(), pose)
}

fn outside_hull((hull, pose): &ParryHull, point: Vec3) -> f32 {
    hull.distance_to_point(pose, point.to_array().into(), true)
}

fn hull_distance(job: &mut Job, parry: Peer) {
    let scene = hulls(2.5);
    let twos = scene.twos(parry_hull);
    let mut theirs =
        each(&twos, |a, b| solid::distance_support_map_support_map(&a.1.inv_mul(&b.1), &a.0, &b.0));
    let ours = |engine| {
        Side::new(NarrowPhase::new().on(engine), |narrow| {
            narrow.distances(&scene.shapes, &scene.colliders, &scene.pairs).unwrap();
        })
    };
    let answers = |narrow: &NarrowPhase<Vec3>| {
        narrow.clone().distances(&scene.shapes, &scene.colliders, &scene.pairs).unwrap().to_vec()
    };
    job.race(parry, PAIRS, &mut ours(one_thread()), &mut theirs, |narrow, theirs| {
        let ours = answers(narrow);
        agree(ours.iter().map(|nearest| nearest.distance), theirs.clone(), 1e-3)?;
        // Points of the two hulls that are so far apart are closest points.
        agree(ours.iter().map(|nearest| nearest.point_a.distance(nearest.point_b)), theirs.clone(), 1e-3)?;
        let points = ours.iter().flat_map(|nearest| [nearest.point_a, nearest.point_b]);
        let strays = twos.as_flattened().iter().zip(points).map(|(hull, point)| outside_hull(hull, point));
        agree(strays, vec![0.0; 2 * PAIRS], 1e-3)
    });
    against_avx2(job, PAIRS, ours, answers);
}

fn hull_contact(job: &mut Job, parry: Peer) {
    let scene = hulls(1.63);
    let twos = scene.twos(parry_hull);
    let mut theirs =
        each(&twos, |a, b| solid::contact_support_map_support_map(&a.1.inv_mul(&b.1), &a.0, &b.0, 0.0));
    job.race(parry, PAIRS, &mut scene.contacts(one_thread()), &mut theirs, |ours, theirs| {
        let separations = theirs.iter().map(|contact| contact.map_or(0.0, |contact| contact.dist));
        scene.check(ours, separations, |at, point| outside_hull(&twos.as_flattened()[at], point), 1e-3)
    });
    scene.race_backends(job);
}
