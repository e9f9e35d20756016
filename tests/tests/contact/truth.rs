//! Contacts and distances of mixed shapes, against brute force.

use abreast::prelude::*;
use abreast_physics::contact::NarrowPhase;

use crate::oracle::Solid;
use crate::scenes::{Scene, Turning, number, roundoff, trials, wide};

crate::in_every_space!(
    contacts_match_brute_force,
    distances_match_brute_force,
    swapping_the_shapes_mirrors_the_contact,
    a_margin_keeps_just_the_pairs_within_it,
);

/// The worst error of each kind in units of u L, so that one run shows every bound that is broken.
#[derive(Default)]
pub struct Errors(std::collections::BTreeMap<(&'static str, u32), (f64, usize)>);

impl Errors {
    pub fn note(&mut self, what: &'static str, bound: u32, pair: usize, error: f64, rounding: f64) {
        assert!(!error.is_nan(), "{what} of pair {pair} is NaN");
        let (worst, error) =
            (self.0.entry((what, bound)).or_default(), error / rounding.max(f64::MIN_POSITIVE));
        if error > worst.0 {
            *worst = (error, pair);
        }
    }

    pub fn check(self) {
        println!("{:.1?}", self.0);
        assert!(
            !self.0.is_empty() && self.0.iter().all(|((_, bound), (worst, _))| *worst <= f64::from(*bound))
        );
    }
}

/// How far a point is outside a shape.
pub fn outside(solid: &Solid, point: DVec3) -> f64 {
    solid.separation(&Solid::point(point, solid.dimensions))
}

fn contacts_match_brute_force<V: Turning>() {
    let scene = Scene::<V>::seeded(1, trials(100)).with_margin(f64::INFINITY);
    let (manifolds, mut errors) = (scene.contacts(), Errors::default());
    assert_eq!(manifolds.len(), scene.pairs.len());
    for (pair, manifold) in manifolds.iter().enumerate() {
        let ([a, b], rounding) = (scene.solids(pair), scene.rounding(pair));
        let (normal, separation) = (wide(manifold.normal), number(manifold.separation()));
        errors.note("separation", 32, pair, (separation - a.separation(&b)).abs(), rounding);
        // Edges in 3D that are parallel to within the root of u make slivers, which cost half the digits.
        let has_slivers = V::DIMENSIONS == 3 && pair % 5 == 2;
        let rounding = if has_slivers { rounding / roundoff::<V>().sqrt() / 32.0 } else { rounding };
        errors.note("length of the normal", 16, pair, (normal.length() - 1.0).abs(), roundoff::<V>());
        errors.note(
            "room along the normal",
            64,
            pair,
            separation - a.room_along(&b, normal.normalize()),
            rounding,
        );
        for point in manifold.points() {
            let (middle, half) = (wide(point.offset), normal * number(point.separation) / 2.0);
            errors.note(
                "point",
                64,
                pair,
                outside(&a, middle - half).max(outside(&b, middle + half)),
                rounding,
            );
        }
    }
    errors.check();
}

fn distances_match_brute_force<V: Turning>() {
    let (scene, mut narrow, mut errors) =
        (Scene::<V>::seeded(2, trials(100)), NarrowPhase::new(), Errors::default());
    for (pair, nearest) in
        narrow.distances(&scene.shapes, &scene.colliders, &scene.pairs).unwrap().iter().enumerate()
    {
        let ([a, b], rounding) = (scene.solids(pair), scene.rounding(pair));
        errors.note(
            "distance",
            16,
            pair,
            (number(nearest.distance) - a.separation(&b).max(0.0)).abs(),
            rounding,
        );
        let origin = wide(scene.colliders[2 * pair].pose.position);
        let (on_a, on_b) = (wide(nearest.point_a) - origin, wide(nearest.point_b) - origin);
        let rounding = rounding + roundoff::<V>() * origin.length();
        errors.note("point", 32, pair, outside(&a, on_a).max(outside(&b, on_b)), rounding);
        errors.note(
            "between the points",
            8,
            pair,
            (on_a.distance(on_b) - number(nearest.distance)).abs(),
            rounding,
        );
    }
    errors.check();
}

fn swapping_the_shapes_mirrors_the_contact<V: Turning>() {
    let scene = Scene::<V>::seeded(3, trials(200)).with_margin(f64::INFINITY);
    let swapped = Scene { pairs: scene.pairs.iter().map(|&[a, b]| [b, a]).collect(), ..scene.clone() };
    let mut errors = Errors::default();
    for (pair, (forth, back)) in scene.contacts().iter().zip(swapped.contacts()).enumerate() {
        let rounding = scene.rounding(pair);
        errors.note("separation", 32, pair, number(forth.separation() - back.separation()).abs(), rounding);
        // In general position the normal is unique, unless the shapes are too thin to have an inside.
        if pair % 5 == 0 && number(forth.separation()).abs() > 1e-3 * rounding / roundoff::<V>() {
            let [a, b] = scene.solids(pair);
            if (number(forth.separation()) + a.radius + b.radius).abs() > 1e-3 * a.span(&b) {
                errors.note(
                    "normal",
                    4,
                    pair,
                    wide(forth.normal + back.normal).length(),
                    roundoff::<V>().sqrt(),
                );
            }
        }
    }
    errors.check();
}

fn a_margin_keeps_just_the_pairs_within_it<V: Turning>() {
    let mut scene = Scene::<V>::seeded(4, trials(200));
    let all = scene.clone().with_margin(f64::INFINITY).contacts();
    for pair in 0..all.len() {
        let margin = 0.02 * (pair % 3) as f64 * scene.rounding(pair) / roundoff::<V>();
        scene.colliders[2 * pair..][..2]
            .iter_mut()
            .for_each(|collider| collider.margin = Float::constant(margin));
    }
    let kept = scene.contacts();
    for (pair, manifold) in all.iter().enumerate() {
        let margin = 2.0 * number(scene.colliders[2 * pair].margin);
        let beyond = number(manifold.separation()) - margin;
        match kept.binary_search_by_key(&manifold.pair, |kept| kept.pair) {
            Ok(at) => assert!(kept[at].points().iter().all(|point| number(point.separation) <= margin)),
            Err(_) => assert!(beyond > -16.0 * scene.rounding(pair), "pair {pair} is missing"),
        }
    }
    assert!(kept.len() > all.len() / 4 && kept.len() < all.len());
}
