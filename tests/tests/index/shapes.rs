//! Shapes against a mesh give what brute force gives.

use std::fmt::Debug;

use abreast::Error;
use abreast::index::{Found, Lists};
use abreast::prelude::*;
use abreast_tests::index::scenes::{Model, awkward, jitter, probes, vector};
use fastrand::Rng;

use crate::{engines, mesh, sized};

/// A triangle with a radius, which gives a shape of each kind, and a motion.
#[derive(Clone, Copy, Debug)]
struct Drawn<T: Scalar> {
    corners: Triangle<Vector3<T>>,
    radius: T,
    motion: Vector3<T>,
}

impl<T: Scalar> Drawn<T> {
    /// Shapes from far smaller than the model to larger, which mostly move toward a vertex.
    fn many(model: &Model, rng: &mut Rng) -> Vec<Self> {
        let vertex = |rng: &mut Rng| model.vertices[rng.usize(..model.vertices.len())];
        let starts = probes(&model.vertices, sized(25, 80), rng);
        let draw = |start: DVec3| {
            let span = vertex(rng).distance(vertex(rng));
            let [size, radius] = [(); 2].map(|()| span * [0.0, 1e-6, 0.02, 0.2, 1.5][rng.usize(..5)]);
            let [b, c] = [(); 2].map(|()| vector(start + jitter(rng) * size));
            let motion = (vertex(rng) - start) * [0.0, 0.3, 1.0, 2.0, -1.0, 1e4][rng.usize(..6)];
            Self {
                corners: Triangle::new(vector(start), b, c),
                radius: T::constant(radius),
                motion: vector(motion),
            }
        };
        starts.into_iter().map(draw).collect()
    }

    fn segment(self) -> Segment<Vector3<T>> {
        Segment::new(self.corners.a, self.corners.b)
    }

    fn sphere(self) -> Sphere<Vector3<T>> {
        Sphere::new(self.corners.a, self.radius)
    }

    fn capsule(self) -> Capsule<Vector3<T>> {
        Capsule::new(self.segment(), self.radius)
    }

    fn aabb(self) -> Aabb<Vector3<T>> {
        Aabb::new(self.corners.a.min(self.corners.b), self.corners.a.max(self.corners.b))
    }
}

fn for_each_scene<T: Scalar>(check: impl Fn(&str, &MeshIndex<T>, &[Drawn<T>])) {
    let mut rng = Rng::with_seed(16);
    let mut models = awkward(&mut rng);
    models.push(("deep", Model::blob(sized(7, 20) as u32)));
    for (name, model) in models {
        check(name, &mesh(&model), &Drawn::many(&model, &mut rng));
    }
}

fn each<T: Scalar, S>(drawn: &[Drawn<T>], shape: fn(Drawn<T>) -> S) -> Vec<S> {
    drawn.iter().copied().map(shape).collect()
}

/// The triangle of the least finite measure, and the lowest of equals.
fn least<T: Scalar>(mesh: &MeshIndex<T>, measure: impl Fn(Triangle<Vector3<T>>) -> T) -> Option<u32> {
    let measures = (0..).zip(mesh.elements().iter().map(|&triangle| measure(triangle)));
    measures
        .filter(|(_, measure)| measure.is_finite())
        .reduce(|a, b| if b.1 < a.1 { b } else { a })
        .map(|best| best.0)
}

/// Compares a search on every backend with the `kernel` on the triangle that has the least `measure`.
fn assert_best<T: Scalar, R: Copy + Debug + PartialEq>(
    (name, mesh, drawn): (&str, &MeshIndex<T>, &[Drawn<T>]),
    search: impl Fn(Engine) -> Result<Vec<Found<R>>, Error>,
    measure: impl Fn(Drawn<T>, Triangle<Vector3<T>>) -> T,
    kernel: impl Fn(Drawn<T>, Triangle<Vector3<T>>) -> R,
) {
    let best = |&shape: &Drawn<T>| {
        least(mesh, |triangle| measure(shape, triangle))
            .map(|at| (at, kernel(shape, mesh.elements()[at as usize])))
    };
    let expected: Vec<_> = drawn.iter().map(best).collect();
    for engine in engines() {
        let found = search(engine).unwrap();
        assert_eq!(found.len(), drawn.len());
        for ((found, expected), shape) in found.iter().zip(&expected).zip(drawn) {
            let found = found.is_some().then_some((found.element, found.result));
            assert_eq!(&found, expected, "{name} on {:?}: {shape:?}", engine.backend());
        }
    }
}

fn distances<T: Scalar>(name: &str, mesh: &MeshIndex<T>, drawn: &[Drawn<T>]) {
    let (spheres, capsules) = (each(drawn, Drawn::sphere), each(drawn, Drawn::capsule));
    assert_best(
        (name, mesh, drawn),
        |engine| mesh.nearest_to(&spheres[..]).on(engine).to_vec(),
        |shape, triangle| query::point_triangle(shape.corners.a, triangle).distance_squared,
        |shape, triangle| query::sphere_triangle(shape.sphere(), triangle),
    );
    assert_best(
        (name, mesh, drawn),
        |engine| mesh.nearest_to(&capsules[..]).on(engine).to_vec(),
        |shape, triangle| query::segment_triangle(shape.segment(), triangle).distance_squared,
        |shape, triangle| query::capsule_triangle(shape.capsule(), triangle),
    );
    assert_best(
        (name, mesh, drawn),
        |engine| mesh.nearest_to(&each(drawn, |shape| shape.corners)[..]).on(engine).to_vec(),
        |shape, triangle| query::triangle_triangle(shape.corners, triangle).distance_squared,
        |shape, triangle| query::triangle_triangle(shape.corners, triangle),
    );
}

fn casts<T: Scalar>(name: &str, mesh: &MeshIndex<T>, drawn: &[Drawn<T>]) {
    let motions = each(drawn, |shape| shape.motion);
    let ball =
        |shape: Drawn<T>, triangle| query::sphere_triangle_touch(shape.sphere(), shape.motion, triangle);
    let pill =
        |shape: Drawn<T>, triangle| query::capsule_triangle_touch(shape.capsule(), shape.motion, triangle);
    assert_best(
        (name, mesh, drawn),
        |engine| mesh.first_touch(&each(drawn, Drawn::sphere)[..], &motions[..]).on(engine).to_vec(),
        |shape, triangle| ball(shape, triangle).t,
        ball,
    );
    assert_best(
        (name, mesh, drawn),
        |engine| mesh.first_touch(&each(drawn, Drawn::capsule)[..], &motions[..]).on(engine).to_vec(),
        |shape, triangle| pill(shape, triangle).t,
        pill,
    );
}

#[test]
fn distances_are_those_of_brute_force() {
    for_each_scene(distances::<f32>);
    for_each_scene(distances::<f64>);
}

#[test]
fn casts_are_those_of_brute_force() {
    for_each_scene(casts::<f32>);
    for_each_scene(casts::<f64>);
}

#[test]
fn overlaps_are_those_of_brute_force() {
    for_each_scene::<f32>(|name, mesh, drawn| {
        let assert_lists = |lists: &Lists<u32>, overlaps: &dyn Fn(Drawn<f32>, Triangle) -> bool| {
            assert_eq!(lists.len(), drawn.len());
            for (list, &shape) in lists.iter().zip(drawn) {
                let expected = (0..).zip(mesh.elements()).filter(|&(_, &triangle)| overlaps(shape, triangle));
                assert_eq!(list, expected.map(|(at, _)| at).collect::<Vec<u32>>(), "{name}: {shape:?}");
            }
        };
        let (lists, engine) = (&mut Lists::new(), Engine::new());
        mesh.overlapping(&each(drawn, Drawn::aabb)[..], lists, engine).unwrap();
        assert_lists(lists, &|shape, triangle| query::aabb_overlaps_triangle(shape.aabb(), triangle));
        mesh.overlapping(&each(drawn, Drawn::sphere)[..], lists, engine).unwrap();
        assert_lists(lists, &|shape, triangle| {
            query::sphere_triangle(shape.sphere(), triangle).distance == 0.0
        });
        mesh.overlapping(&each(drawn, Drawn::capsule)[..], lists, engine).unwrap();
        assert_lists(lists, &|shape, triangle| {
            query::capsule_triangle(shape.capsule(), triangle).distance == 0.0
        });
    });
}

#[test]
fn limit_of_each_capsule_is_closed_and_single_queries_agree() {
    for_each_scene::<f32>(|name, mesh, drawn| {
        let (capsules, motions) = (each(drawn, Drawn::capsule), each(drawn, |shape| shape.motion));
        let found = mesh.nearest_to(&capsules[..]).to_vec().unwrap();
        let touches = mesh.first_touch(&capsules[..], &motions[..]).to_vec().unwrap();
        let exact: Vec<_> = found.iter().map(|found| found.distance).collect();
        let short: Vec<_> = exact.iter().map(|distance| distance.next_down()).collect();
        assert_eq!(mesh.nearest_to_within(&capsules[..], &exact[..]).to_vec().unwrap(), found, "{name}");
        let beyond = mesh.nearest_to_within(&capsules[..], &short[..]).to_vec().unwrap();
        assert!(beyond.iter().all(|found| !found.is_some()), "{name}");
        for (at, &capsule) in capsules.iter().enumerate() {
            assert_eq!(
                mesh.nearest_to_one(capsule, exact[at]),
                Some(found[at]).filter(Found::is_some),
                "{name}"
            );
            assert_eq!(mesh.nearest_to_one(capsule, short[at]), None, "{name}");
            assert_eq!(mesh.first_touch_one(capsule, motions[at]), Some(touches[at]).filter(Found::is_some));
        }
    });
}

#[test]
fn nothing_thin_slips_out_through_an_edge_or_a_corner() {
    let blob = mesh::<f32>(&Model::blob(4));
    let targets: Vec<_> =
        blob.elements().iter().flat_map(|face| [face.a, face.a.lerp(face.b, 0.3)]).collect();
    let start = Vec3::new(0.01, -0.02, 0.005);
    let motions: Vec<_> = targets.iter().map(|&target| (target - start) * 2.0).collect();
    let points = vec![Sphere::new(start, 0.0); motions.len()];
    let touches = blob.first_touch(&points[..], &motions[..]).to_vec().unwrap();
    for (touch, motion) in touches.iter().zip(&motions) {
        assert!((touch.t - 0.5).abs() < 1e-5 && touch.normal.dot(*motion) < 0.0, "{motion:?}: {touch:?}");
    }
    let needles: Vec<_> = motions.iter().map(|&motion| Segment::new(start, start + motion)).collect();
    assert!(blob.nearest_to(&needles[..]).to_vec().unwrap().iter().all(|found| found.distance == 0.0));
}

#[test]
fn endless_box_holds_all_and_an_empty_mesh_has_nothing() {
    let (cube, empty, lists) =
        (mesh::<f32>(&Model::cube(1)), mesh::<f32>(&Model::default()), &mut Lists::new());
    let endless = Vec3::splat(f32::INFINITY);
    let boxes =
        [Aabb::new(-endless, endless), Aabb::new(Vec3::ONE, endless), Aabb::new(Vec3::ONE, -Vec3::ONE)];
    cube.overlapping(&boxes[..], lists, Engine::new()).unwrap();
    assert_eq!(lists.iter().map(<[_]>::len).collect::<Vec<_>>(), [12, 6, 0]);

    let capsule = Capsule::new(Segment::new(Vec3::ZERO, Vec3::X), 1.0);
    empty.overlapping(&boxes[..], lists, Engine::new()).unwrap();
    assert_eq!((lists.len(), lists.items().len()), (3, 0));
    assert!(!empty.nearest_to(&[capsule][..]).to_vec().unwrap()[0].is_some());
    assert!(!empty.first_touch(&[capsule][..], &[Vec3::X][..]).to_vec().unwrap()[0].is_some());
}
