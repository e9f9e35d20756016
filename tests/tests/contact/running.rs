//! Same bits, bad input and allocation.

use abreast::prelude::*;
use abreast_physics::Error;
use abreast_physics::contact::{Motion, NarrowPhase};
use abreast_physics::shape::{Collider, Convex, Pose};

use crate::scenes::{Scene, Turning};

/// More colliders than a few pairs make a narrow phase read.
const MANY: u32 = 1000;

crate::in_every_space!(
    no_backend_or_neighbour_changes_a_bit,
    no_number_of_pairs_changes_a_bit,
    a_ball_has_the_same_contacts_alone_and_in_a_compound
);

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

/// Only many pairs of one kind take the widest lanes, and one pair takes none.
fn no_number_of_pairs_changes_a_bit<V: Turning>() {
    let scene = Scene::<V>::seeded(16, 12).with_margin(f64::INFINITY);
    let motions = scene.motions(17);
    let all = everything(Engine::new(), &scene, &motions, &scene.pairs);
    for len in [0, 1, 2, 9] {
        let first = everything(Engine::new(), &scene, &motions, &scene.pairs[..len]);
        assert_eq!(first, all.clone().map(|answers| answers[..len].to_vec()));
    }
    for (at, four) in scene.pairs.chunks(4).enumerate() {
        let expected = all.each_ref().map(|answers| vec![&answers[4 * at..4 * at + 4]; 64].concat());
        for backend in Backend::available().filter(|backend| backend.narrow() != *backend) {
            let engine = Engine::new().with_backend(backend).unwrap();
            assert!(everything(engine, &scene, &motions, &four.repeat(64)) == expected, "{backend}");
        }
    }
}

/// The scene with so many colliders in no pair before its own, which are therefore not read.
fn among_many(scene: &Scene<Vec2>, motions: &[Motion<Vec2>]) -> (Scene<Vec2>, Vec<Motion<Vec2>>) {
    let unread = scene.colliders[1].with_margin(-1.0);
    let colliders = [&[unread; MANY as usize], &scene.colliders[..]].concat();
    let pairs = scene.pairs.iter().map(|pair| pair.map(|index| MANY + index)).collect();
    let motions = [&[Motion::linear(Vec2::splat(f32::NAN)); MANY as usize], motions].concat();
    (Scene { shapes: scene.shapes.clone(), colliders, pairs }, motions)
}

#[test]
fn colliders_in_no_pair_change_no_answer() {
    let mut few = Scene::<Vec2>::seeded(18, 30);
    let parts = [0, 1].map(|at| few.shapes.get(few.colliders[at].shape).unwrap()[0].clone());
    few.colliders[0].shape = few.shapes.add_compound(parts).unwrap();
    few.pairs.extend([[1, 0], [0, 1], [5, 0]]);
    let motions = few.motions(19);
    let (many, more_motions) = among_many(&few, &motions);

    let mut expected = few.contacts();
    expected.iter_mut().for_each(|manifold| manifold.colliders = many.pairs[manifold.pair as usize]);
    assert!(expected.len() > 10 && many.contacts() == expected);
    assert_eq!(
        everything(Engine::new(), &many, &more_motions, &many.pairs)[1..],
        everything(Engine::new(), &few, &motions, &few.pairs)[1..]
    );
}

#[test]
fn among_many_colliders_those_of_the_pairs_are_still_checked() {
    let few = Scene::<Vec2>::seeded(20, 3);
    let ((mut scene, mut motions), mut narrow) = (among_many(&few, &few.motions(21)), NarrowPhase::new());
    let (pairs, first) = ([[5, 4], [0, 1], [1, 5]].map(|pair| pair.map(|at| MANY + at)), MANY as usize);
    scene.colliders[first + 5].pose.position.x = f32::NAN;
    motions[first + 1].turn = f32::INFINITY;
    narrow.impacts(&scene.shapes, &scene.colliders, &motions, &pairs).unwrap();
    assert_eq!(narrow.skipped(), [MANY + 1, MANY + 5]);

    scene.shapes.remove(scene.colliders[first + 4].shape);
    let error = narrow.contacts(&scene.shapes, &scene.colliders, &pairs);
    assert!(matches!(error, Err(Error::NoSuchShape { collider, .. }) if collider == first + 4));
    assert!(matches!(
        narrow.contacts(&scene.shapes, &scene.colliders, &[[0, 1]]),
        Err(Error::Invalid { .. })
    ));
}

/// Lone balls are answered before all other pairs, by code of their own.
fn a_ball_has_the_same_contacts_alone_and_in_a_compound<V: Turning>() {
    let rng = &mut fastrand::Rng::with_seed(22);
    let mut scene = Scene::<V>::seeded(23, 60);
    let radius = V::Float::constant(0.5);
    let (ball, far_off) = (Convex::sphere(radius).unwrap(), Convex::hull(&[V::splat(Float::constant(9.0))]));
    let forms =
        [scene.shapes.add(ball.clone()), scene.shapes.add_compound([ball, far_off.unwrap()]).unwrap()];
    // On a lattice, some balls just touch and some are concentric. Every third pair keeps its other shapes.
    let poses: Vec<_> =
        (0..80).map(|_| Pose::at(V::from_fn(|_| Float::constant(f64::from(rng.i8(-1..=1)) / 2.0)))).collect();
    let [alone, in_compound] = forms.map(|form| {
        let balls = scene.colliders.iter_mut().enumerate().filter(|(at, _)| at / 2 % 3 != 0);
        for ((at, collider), &pose) in balls.zip(&poses) {
            *collider = Collider::new(if at % 2 == 0 { form } else { forms[0] }, pose);
        }
        scene.contacts()
    });
    assert!(alone.len() > 20 && alone.is_sorted_by_key(|manifold| manifold.pair));
    assert_eq!(format!("{alone:?}"), format!("{in_compound:?}"));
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
            (crate::scenes::convex::<V>(rng, size, false), Pose::at(position))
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
fn a_hull_of_very_many_points_is_not_copied_for_each_lane() {
    let mut points = Convex::cuboid(Vec3::ONE).unwrap().vertices().to_vec();
    points.resize(70_000, Vec3::ZERO);
    let (hull, ball) = (Convex::hull(&points).unwrap(), Convex::sphere(1.0).unwrap());
    let pair = |x| [(hull.clone(), Pose::default()), (ball.clone(), Pose::at(Vec3::X * x))];
    let scene = Scene::of([1.5, 0.75].map(pair));
    let memory = allocation_counter::measure(|| {
        let [outside, inside] = scene.contacts()[..] else { panic!() };
        assert_eq!((outside.normal, inside.normal), (Vec3::X, Vec3::X));
        assert_eq!((outside.separation(), inside.separation()), (-0.5, -1.25));
    });
    assert!(memory.bytes_max < 64 * points.len() as u64, "{memory:?}");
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
