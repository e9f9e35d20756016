//! Same bits, bad input and allocation.

use abreast::prelude::*;
use abreast_physics::Error;
use abreast_physics::contact::{Motion, NarrowPhase};

use crate::scenes::{Scene, Turning};

crate::in_every_space!(no_backend_or_neighbour_changes_a_bit);

/// Contacts, distances and impacts, as text that tells all floats apart.
fn everything<V: Turning>(
    engine: Engine,
    scene: &Scene<V>,
    motions: &[Motion<V>],
    pairs: &[[u32; 2]],
) -> [Vec<String>; 3] {
    let (mut narrow, Scene { shapes, colliders, .. }) = (NarrowPhase::new().on(engine), scene);
    let contacts = narrow.contacts(shapes, colliders, pairs).unwrap().iter();
    [
        contacts.map(|at| format!("{:?}", (at.colliders, at.normal, at.points()))).collect(),
        narrow.distances(shapes, colliders, pairs).unwrap().iter().map(|at| format!("{at:?}")).collect(),
        narrow
            .impacts(shapes, colliders, motions, pairs)
            .unwrap()
            .iter()
            .map(|at| format!("{at:?}"))
            .collect(),
    ]
}

fn no_backend_or_neighbour_changes_a_bit<V: Turning>() {
    let mut scene = Scene::<V>::seeded(7, crate::scenes::trials(60));
    scene.colliders.iter_mut().step_by(6).for_each(|collider| collider.margin = Float::infinity());
    let motions = scene.motions(8);
    let scalar =
        everything(Engine::new().with_backend(Backend::Scalar).unwrap(), &scene, &motions, &scene.pairs);
    let reversed: Vec<_> = scene.pairs.iter().rev().copied().collect();
    for backend in Backend::available() {
        let lists = everything(Engine::new().with_backend(backend).unwrap(), &scene, &motions, &reversed);
        for (list, expected) in lists.iter().zip(&scalar) {
            assert_eq!(list.len(), expected.len(), "{backend}");
            list.iter()
                .rev()
                .zip(expected)
                .for_each(|(got, expected)| assert_eq!(got, expected, "{backend}"));
        }
    }
}

#[test]
fn threads_change_nothing() {
    let mut scene = Scene::<Vec2>::seeded(9, 101);
    scene.pairs = scene.pairs.repeat(65);
    let on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| scene.contacts())
    };
    let alone = on(1);
    assert!(alone.len() > 2000 && alone == on(2) && alone == on(3));
}

#[test]
fn colliders_that_are_not_finite_are_listed_and_disturb_no_other_pair() {
    let sound = Scene::<Vec2>::seeded(10, 20).with_margin(f64::INFINITY);
    let (mut scene, mut motions) = (sound.clone(), sound.motions(11));
    scene.colliders[0].pose.position.x = f32::NAN;
    scene.colliders[3].pose.position.y = f32::INFINITY;
    scene.colliders[4].pose.rotation = Vec2::ZERO;
    scene.colliders[7].pose.rotation.x = f32::INFINITY;
    scene.colliders[8].margin = f32::NAN;
    assert_eq!(scene.contacts(), sound.contacts()[5..]);

    let mut narrow = NarrowPhase::new();
    let distances = narrow.distances(&scene.shapes, &scene.colliders, &scene.pairs).unwrap();
    assert!(distances.iter().enumerate().all(|(pair, nearest)| nearest.distance.is_nan() == (pair < 5)));
    assert_eq!(narrow.skipped(), [0, 3, 4, 7, 8]);

    (motions[1].turn, motions[3].turn, motions[10].translation.x) = (f32::NAN, f32::NAN, f32::INFINITY);
    let impacts = narrow.impacts(&scene.shapes, &scene.colliders, &motions, &scene.pairs).unwrap();
    assert!(impacts.iter().enumerate().all(|(pair, impact)| (impact.t == f32::INFINITY) == (pair < 6)));
    assert_eq!(narrow.skipped(), [0, 1, 3, 4, 7, 8, 10]);
}

#[test]
fn numbers_at_the_ends_of_the_range_end_the_call() {
    fn run<V: Turning>() {
        let rng = &mut fastrand::Rng::with_seed(12);
        let sizes = [0.0, 1e-44, 1e-30, 1e-20, 1.0, 1e19, 1e30, 3e38];
        let mut body = |size: f64| {
            let position = crate::scenes::narrow(crate::scenes::vector::<V>(rng) * size);
            (crate::scenes::convex::<V>(rng, size, false), abreast_physics::shape::Pose::at(position))
        };
        let scene =
            Scene::of((0..128).map(|at| [body(sizes[at % 8]), body(sizes[at / 16])])).with_margin(1e38);
        let motions = vec![Motion::default(); 256];
        let [contacts, ..] = everything(Engine::new(), &scene, &motions, &scene.pairs);
        assert!(contacts.len() > 16 && contacts.iter().all(|manifold| !manifold.contains("NaN")));
    }
    run::<Vec2>();
    run::<Vec3>();
}

#[test]
fn stray_indices_ids_and_margins_are_errors() {
    let (mut scene, mut narrow) = (Scene::<Vec2>::seeded(13, 2), NarrowPhase::new());
    let error = narrow.contacts(&scene.shapes, &scene.colliders, &[[0, 1], [2, 4]]).unwrap_err();
    assert_eq!(error.to_string(), "pair 1 names collider 4, but there are only 4");
    assert!(narrow.impacts(&scene.shapes, &scene.colliders, &[], &[]).is_err());
    assert_eq!(narrow.contacts(&scene.shapes, &[], &[]), Ok(&[][..]));

    scene.colliders[3].margin = -1.0;
    assert!(matches!(narrow.contacts(&scene.shapes, &scene.colliders, &[]), Err(Error::Invalid { .. })));
    scene.shapes.remove(scene.colliders[2].shape);
    let error = narrow.distances(&scene.shapes, &scene.colliders, &[]);
    assert!(matches!(error, Err(Error::NoSuchShape { collider: 2, .. })));
}

#[test]
fn a_warm_narrow_phase_allocates_nothing() {
    let mut scene = Scene::<Vec3>::seeded(14, 40);
    let parts = [0, 1, 2].map(|at| scene.shapes.get(scene.colliders[at].shape).unwrap()[0].clone());
    scene.colliders[0].shape = scene.shapes.add_compound(parts).unwrap();
    let (motions, mut narrow) = (scene.motions(15), NarrowPhase::new().on(Engine::new().single_threaded()));
    let mut run = || {
        narrow.contacts(&scene.shapes, &scene.colliders, &scene.pairs).unwrap();
        narrow.distances(&scene.shapes, &scene.colliders, &scene.pairs).unwrap();
        narrow.impacts(&scene.shapes, &scene.colliders, &motions, &scene.pairs).unwrap();
    };
    assert!(allocation_counter::measure(&mut run).count_total > 0);
    assert_eq!(allocation_counter::measure(run).count_total, 0);
}
