//! The ops of `cases/contact.jsonl`.

use std::fmt::Debug;

use abreast::prelude::*;
use abreast_physics::contact::{self, NarrowPhase};
use abreast_physics::shape::{Collider, Convex, Cuboid, Pose, Shapes, Space};

use crate::cases::{Op, Outcome, Run};
use crate::harness::Mode;

pub(super) fn ops() -> Vec<Op> {
    vec![
        Op::new("sat_obb", |run| run.precision.pick::<fn(&Run) -> _>(sat_obb::<f32>, sat_obb::<f64>)(run)),
        Op::new("sat_2d", |run| run.precision.pick::<fn(&Run) -> _>(sat_2d::<f32>, sat_2d::<f64>)(run)),
        Op::new("gjk_distance", |run| run.precision.pick::<fn(&Run) -> _>(gjk::<f32>, gjk::<f64>)(run)),
    ]
}

fn sat_obb<T: Scalar>(run: &Run) -> Outcome {
    let [a, b] = ["a", "b"].map(|side| {
        let vector = |name: &str| points::<Vector3<T>>(run, &format!("{name}_{side}"))[0];
        let q = run.rotation(&format!("q_{side}"));
        let rotation = Quaternion::from_array([0, 1, 2, 3].map(|at| T::constant(q[at])));
        Cuboid::new(Pose::new(vector("center"), rotation), vector("half"))
    });
    let overlap = match run.mode {
        Mode::Single => contact::cuboids_overlap(a, b),
        Mode::Batched(engine) => {
            the_same(&contact::batch::cuboids_overlap(&[a; Run::COPIES], b).on(engine).to_vec().unwrap())
        }
    };
    Outcome::default().with_exact("overlap", &[f64::from(overlap)])
}

fn sat_2d<T: Scalar>(run: &Run) -> Outcome {
    let (mut narrow, shapes, colliders) =
        scene(run, |outline| Convex::<Vector2<T>>::polygon(outline).unwrap());
    let manifolds = narrow.contacts(&shapes, &colliders, &[[0, 1]; Run::COPIES]).unwrap();
    let depths: Vec<f64> = manifolds.iter().map(|manifold| -manifold.separation().to_f64()).collect();
    let depth = if depths.is_empty() { 0.0 } else { the_same(&depths) };
    let overlap = Outcome::default().with_exact("overlap", &[f64::from(!depths.is_empty())]);
    overlap.with_fall_back("depth", &[depth], depths.is_empty())
}

/// Points in 2D are put in the plane z = 0.
fn gjk<T: Scalar>(run: &Run) -> Outcome {
    let (mut narrow, shapes, colliders) = scene(run, |points| Convex::<Vector3<T>>::hull(points).unwrap());
    let nearest = the_same(narrow.distances(&shapes, &colliders, &[[0, 1]; Run::COPIES]).unwrap());
    Outcome::default().with("dist", &[nearest.distance.to_f64()])
}

/// One point, or a list of them.
fn points<V: Space>(run: &Run, name: &str) -> Vec<V> {
    let width = run.input[name][0].as_array().map_or(V::DIMENSIONS, Vec::len);
    let point = |row: &[f64]| V::from_fn(|axis| Float::constant(row.get(axis).copied().unwrap_or(0.0)));
    run.numbers(&[name]).chunks(width).map(point).collect()
}

/// The case's `a` and `b`, where they are given.
fn scene<V: Space>(run: &Run, shape: fn(&[V]) -> Convex<V>) -> (NarrowPhase<V>, Shapes<V>, [Collider<V>; 2]) {
    let mut shapes = Shapes::new();
    let colliders =
        ["a", "b"].map(|name| Collider::new(shapes.add(shape(&points(run, name))), Pose::default()));
    let engine = match run.mode {
        Mode::Single => Engine::new().with_backend(Backend::Scalar).unwrap(),
        Mode::Batched(engine) => engine,
    };
    (NarrowPhase::new().on(engine), shapes, colliders)
}

fn the_same<T: Copy + Debug + PartialEq>(answers: &[T]) -> T {
    assert_eq!(answers, [answers[0]; Run::COPIES], "lanes differ");
    answers[0]
}
