//! Contacts, sweeps and fields: a batch gives what each element gives alone.

use abreast::index::SegmentIndex;
use abreast_physics::prelude::*;

use crate::draw::{Draw, Drawn};
use crate::{bits, each_seed, engines};

/// Spoils every third pair. `$holds` is the promise for a result, given what was drawn for it.
macro_rules! check {
    ($draw:ident, $len:literal, |$a:ident: $first:ident, $b:ident: $second:ident| $single:expr, $batch:expr, |$result:ident| $holds:expr) => {{
        let (mut firsts, mut seconds, mut alone) = (Vec::new(), Vec::new(), Vec::new());
        for at in 0..$len {
            let ($a, $b) = ($draw.start(at % 3 == 0).$first::<V>(), $draw.$second::<V>());
            let $result = $single;
            assert!($holds, "{}: {:?} gives {:?}", stringify!($single), ($a, $b), $result);
            firsts.push($a);
            seconds.push($b);
            alone.push($result);
        }
        for engine in engines() {
            let ($a, $b) = (&firsts, &seconds);
            for (at, batched) in $batch.on(engine).to_vec().unwrap().iter().enumerate() {
                let pair = (firsts[at], seconds[at]);
                assert_eq!(bits(batched), bits(alone[at]), "{}, {engine:?}: {pair:?}", stringify!($single));
            }
        }
    }};
}

fn contacts<V: Drawn>() {
    let mut draw = Draw::new(1);
    macro_rules! contacts {
        ($($name:ident($a:ident, $b:ident)),+) => {$(
            check!(draw, 900, |a: $a, b: $b| contact::$name(a, b), contact::batch::$name(a, b), |it| {
                !(draw.has_nan || draw.has_infinity) || it.separation.is_nan()
            });
        )+};
    }
    contacts!(
        sphere_sphere(sphere, sphere),
        sphere_capsule(sphere, capsule),
        sphere_cuboid(sphere, cuboid),
        capsule_capsule(capsule, capsule),
        capsule_cuboid(capsule, cuboid),
        cuboid_cuboid(cuboid, cuboid)
    );
    check!(
        draw,
        900,
        |a: cuboid, b: cuboid| contact::cuboids_overlap(a, b),
        contact::batch::cuboids_overlap(a, b),
        |overlaps| !(overlaps && (draw.has_nan || draw.has_infinity))
    );
}

#[test]
fn a_contact_depends_on_its_own_pair_and_is_nan_unless_that_is_finite() {
    contacts::<Vec3>();
    contacts::<DVec2>();
}

fn sweeps<V: Drawn>(seed: u64) {
    let (mut draw, still) = (Draw::new(seed), V::zero());
    let is_sound = |t: V::Float, must_miss: bool| {
        t == Float::infinity() || !must_miss && t >= Float::zero() && t <= Float::one()
    };
    let draw = draw.start(seed % 2 == 1);
    let (motion, outline) = (draw.vector::<V>(), draw.vectors::<V>(6));
    let field = draw.field::<V>();
    let tracing = Tracing::default().with_tolerance(draw.number());
    let scene = draw.accepted(|draw| SegmentIndex::new(&[(); 3].map(|()| draw.capsule::<V>().segment)));

    check!(
        draw,
        30,
        |a: sphere, b: cuboid| sweep::sphere_to_cuboid(a, motion, b, still),
        sweep::batch::sphere_to_cuboid(a, motion, b, still),
        |it| is_sound(it.t, draw.has_nan)
    );
    check!(
        draw,
        30,
        |a: sphere, by: vector| sweep::sphere_to_polygon(a, by, &outline, still),
        sweep::batch::sphere_to_polygon(a, by, &outline, still),
        |it| is_sound(it.t, draw.has_nan)
    );
    check!(
        draw,
        30,
        |a: sphere, by: vector| sweep::batch::sphere_to_scene(a, by, &scene).to_vec().unwrap()[0],
        sweep::batch::sphere_to_scene(a, by, &scene),
        |it| is_sound(it.t, draw.has_nan) && it.is_hit() == it.is_some()
    );
    check!(
        draw,
        30,
        |a: sphere, by: vector| field.sweep(a, by, tracing),
        sdf::batch::sweep(&field, a, by, tracing),
        |it| is_sound(it.t, draw.has_nan || draw.has_infinity)
    );
    check!(draw, 30, |at: vector, _unused: vector| field.sample(at), sdf::batch::sample(&field, at), |it| {
        at.is_finite() || it.distance.is_nan()
    });
}

#[test]
fn a_sweep_or_a_sample_depends_on_its_own_element_and_a_nan_misses() {
    each_seed(100, sweeps::<Vec3>);
    each_seed(100, sweeps::<DVec2>);
}
