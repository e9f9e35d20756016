//! The kernels for balls, capsules and boxes.

use abreast::prelude::*;
use abreast_physics::contact::{self, Contact};
use abreast_physics::shape::{Collider, Cuboid};

use crate::scenes::{Scene, Turning, number, roundoff, trials, wide};
use crate::truth::{Errors, outside};

crate::in_every_space!(kernels_match_brute_force);

#[derive(Clone, Copy)]
enum Simple<V: Turning> {
    Sphere(Sphere<V>),
    Capsule(Capsule<V>),
    Cuboid(Cuboid<V>),
}

/// The colliders of a pair as simple shapes, from the position of the first.
fn simple<V: Turning>(scene: &Scene<V>, pair: usize) -> [Option<Simple<V>>; 2] {
    [0, 1].map(|side| {
        let Collider { shape, mut pose, .. } = scene.colliders[2 * pair + side];
        pose.position -= scene.colliders[2 * pair].pose.position;
        let convex = &scene.shapes.get(shape).unwrap()[0];
        let (vertices, radius) = (convex.vertices(), convex.radius());
        let is_box = *convex == abreast_physics::shape::Convex::cuboid(vertices[0].abs()).unwrap();
        match *vertices {
            _ if is_box => Some(Simple::Cuboid(Cuboid::new(pose, vertices[0].abs()))),
            [center] => Some(Simple::Sphere(Sphere::new(pose.transform_point(center), radius))),
            [a, b] => Some(Simple::Capsule(Capsule::new(
                Segment::new(pose.transform_point(a), pose.transform_point(b)),
                radius,
            ))),
            _ => None,
        }
    })
}

fn contact_of<V: Turning>(a: Simple<V>, b: Simple<V>) -> Option<Contact<V>> {
    Some(match (a, b) {
        (Simple::Sphere(a), Simple::Sphere(b)) => contact::sphere_sphere(a, b),
        (Simple::Sphere(a), Simple::Capsule(b)) => contact::sphere_capsule(a, b),
        (Simple::Sphere(a), Simple::Cuboid(b)) => contact::sphere_cuboid(a, b),
        (Simple::Capsule(a), Simple::Capsule(b)) => contact::capsule_capsule(a, b),
        (Simple::Capsule(a), Simple::Cuboid(b)) => contact::capsule_cuboid(a, b),
        (Simple::Cuboid(a), Simple::Cuboid(b)) => contact::cuboid_cuboid(a, b),
        _ => return None,
    })
}

fn kernels_match_brute_force<V: Turning>() {
    let (scene, mut errors) = (Scene::<V>::seeded(5, trials(500)), Errors::default());
    for pair in 0..scene.pairs.len() {
        let ([Some(mut first), Some(mut second)], [mut a, mut b]) =
            (simple(&scene, pair), scene.solids(pair))
        else {
            continue;
        };
        if contact_of(first, second).is_none() {
            (first, second, a, b) = (second, first, b, a);
        }
        let (contact, rounding) = (contact_of(first, second).unwrap(), scene.rounding(pair));
        let (normal, separation, truth) =
            (wide(contact.normal), number(contact.separation), a.separation(&b));
        errors.note("separation", 32, pair, (separation - truth).abs(), rounding);
        errors.note("length of the normal", 16, pair, (normal.length() - 1.0).abs(), roundoff::<V>());
        errors.note(
            "room along the normal",
            256,
            pair,
            separation - a.room_along(&b, normal.normalize()),
            rounding,
        );
        let stray = outside(&a, wide(contact.point_a)).max(outside(&b, wide(contact.point_b)));
        errors.note("point", 64, pair, stray, rounding);
        if let (Simple::Cuboid(first), Simple::Cuboid(second)) = (first, second) {
            let is_wrong = contact::cuboids_overlap(first, second) != (truth <= 0.0);
            errors.note("wrong overlap", 16, pair, if is_wrong { truth.abs() } else { 0.0 }, rounding);
        }
    }
    errors.check();
}

#[test]
fn batches_have_the_bits_of_single_calls() {
    let scene = Scene::<Vec3>::seeded(6, 1500);
    let pairs: Vec<_> = (0..scene.pairs.len()).map(|pair| simple(&scene, pair)).collect();
    macro_rules! check {
        ($($kernel:ident($a:ident, $b:ident)),+) => {$(
            let of_kind = pairs.iter().filter_map(|pair| match *pair {
                [Some(Simple::$a(a)), Some(Simple::$b(b))] => Some((a, b)),
                _ => None,
            });
            let (a, b): (Vec<_>, Vec<_>) = of_kind.unzip();
            let single: Vec<_> = a.iter().zip(&b).map(|(&a, &b)| contact::$kernel(a, b)).collect();
            assert!(single.len() > 8);
            for backend in Backend::available() {
                let batched = contact::batch::$kernel(&a, &b).on(Engine::new().with_backend(backend).unwrap());
                assert_eq!(format!("{:?}", batched.to_vec().unwrap()), format!("{single:?}"), "{backend}");
            }
        )+};
    }
    check!(
        sphere_sphere(Sphere, Sphere),
        sphere_capsule(Sphere, Capsule),
        sphere_cuboid(Sphere, Cuboid),
        capsule_capsule(Capsule, Capsule),
        capsule_cuboid(Capsule, Cuboid),
        cuboid_cuboid(Cuboid, Cuboid),
        cuboids_overlap(Cuboid, Cuboid)
    );
}

#[test]
fn a_number_that_is_not_finite_gives_nan_and_no_overlap() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let shapes = |spoilt: usize| {
            let mut numbers = [0.5, 0.25, 0.0, 1.0, 1.0, 1.0, 0.5, 0.0];
            numbers[spoilt] = bad;
            let [x, y, z, u, v, w, radius, _] = numbers;
            let (start, end) = (Vec3::new(x, y, z), Vec3::new(u, v, w));
            let cuboid = Cuboid { center: start, half_size: end, x_axis: Vec3::X, y_axis: Vec3::Y };
            [
                (Simple::Sphere(Sphere::new(start, radius)), spoilt < 3 || spoilt == 6),
                (Simple::Capsule(Capsule::new(Segment::new(start, end), radius)), spoilt < 7),
                (Simple::Cuboid(cuboid), spoilt < 6),
            ]
        };
        for (spoilt, _) in (0..7).flat_map(shapes).filter(|&(_, is_spoilt)| is_spoilt) {
            for (sound, _) in shapes(7) {
                for contact in [contact_of(spoilt, sound), contact_of(sound, spoilt)].into_iter().flatten() {
                    assert!(contact.separation.is_nan() && !contact.overlaps(), "{bad}: {contact:?}");
                }
                if let (Simple::Cuboid(a), Simple::Cuboid(b)) = (spoilt, sound) {
                    assert!(!contact::cuboids_overlap(a, b) && !contact::cuboids_overlap(b, a));
                }
            }
        }
    }
}

#[test]
fn concentric_circles_part_along_y() {
    let (small, large) = (Circle::new(Vec2::ONE, 1.0), Circle::new(Vec2::ONE, 2.0));
    assert_eq!(contact::batch::sphere_sphere(small, large).normal().to_vec().unwrap(), [Vec2::Y]);
    assert_eq!(contact::sphere_sphere(small, large).separation, -3.0);
}
