//! The broad phase, the narrow phase and outlines.

use abreast_physics::decompose::OutlineError;
use abreast_physics::prelude::*;

use crate::draw::{Draw, Drawn};
use crate::{bits, each_seed, engines};

fn broad<V: PlainVector>(seed: u64) {
    let mut draw = Draw::new(seed);
    let boxes: Vec<Aabb<V>> = (0..150).map(|at| draw.start(at % (1 + seed % 3) == 0).aabb()).collect();
    let is_valid = |at: &u32| boxes[*at as usize].min.is_finite() && boxes[*at as usize].max.is_finite();
    let (valid, skipped): (Vec<u32>, Vec<u32>) = (0..150).partition(is_valid);
    let all = valid.iter().flat_map(|&a| valid.iter().map(move |&b| [a, b]));
    let between: Vec<_> = all.filter(|&[a, b]| boxes[a as usize].overlaps(boxes[b as usize])).collect();
    let within: Vec<_> = between.iter().copied().filter(|[a, b]| a < b).collect();

    let sorted = |pairs: &[[u32; 2]]| {
        let mut pairs = pairs.to_vec();
        pairs.sort_unstable();
        pairs
    };
    for engine in engines() {
        let mut broad = BroadPhase::with_cell_size(draw.start(true).size()).unwrap_or_default().on(engine);
        let found = broad.within(&boxes).unwrap();
        assert!(found.skipped == skipped && sorted(found.pairs) == within, "seed {seed}, {broad:?}");
        let mut broad = BroadPhase::new().on(engine);
        assert!(sorted(broad.between(&boxes, &boxes).unwrap().pairs) == between, "seed {seed}, {broad:?}");
    }
}

#[test]
fn the_broad_phase_finds_the_pairs_of_brute_force() {
    each_seed(20, broad::<Vec3>);
    each_seed(20, broad::<DVec2>);
}

fn narrow<V: Drawn>(seed: u64) {
    let (mut draw, mut shapes) = (Draw::new(seed), Shapes::<V>::new());
    let (mut colliders, mut motions) = (Vec::new(), Vec::new());
    for at in 0..24 {
        let shape = shapes.add_compound(draw.start(at % 4 == 0).parts()).unwrap();
        colliders.push(Collider::new(shape, draw.start(at % 5 == 0).pose()).with_margin(draw.size()));
        motions.push(Motion::new(draw.start(at % 7 == 0).vector(), V::turn(&mut draw)));
        let (pose, bounds) = (colliders[at].pose, shapes.bounds(&colliders[at]).unwrap());
        assert!(pose.position.is_finite() || !bounds.min.is_finite(), "seed {seed}: {pose:?}");
    }
    let pairs: Vec<_> = (0..30).map(|_| [draw.rng.u32(..24), draw.rng.u32(..24)]).collect();

    let answers = |engine, pairs: &[[u32; 2]]| {
        let (mut narrow, mut answers) = (NarrowPhase::new().on(engine), vec![String::new(); pairs.len()]);
        for it in narrow.contacts(&shapes, &colliders, pairs).unwrap() {
            assert!(!it.separation().is_nan() && it.normal.is_finite(), "seed {seed}: {it:?}");
            answers[it.pair as usize] += &bits((it.parts, it.normal, it.points()));
        }
        for (answer, it) in answers.iter_mut().zip(narrow.distances(&shapes, &colliders, pairs).unwrap()) {
            *answer += &bits(it);
        }
        let impacts = narrow.impacts(&shapes, &colliders, &motions, pairs).unwrap();
        for (answer, it) in answers.iter_mut().zip(impacts) {
            assert!(it.t >= Float::zero(), "seed {seed}: {it:?}");
            *answer += &bits(it);
        }
        answers
    };
    let alone: Vec<_> = pairs.iter().flat_map(|&pair| answers(engines().next().unwrap(), &[pair])).collect();
    for engine in engines() {
        for (at, together) in answers(engine, &pairs).iter().enumerate() {
            assert_eq!(*together, alone[at], "seed {seed}, pair {at}, {engine:?}");
        }
    }
}

#[test]
fn the_narrow_phase_answers_each_pair_as_if_it_were_alone() {
    each_seed(20, narrow::<Vec3>);
    each_seed(20, narrow::<DVec2>);
}

fn outline<T: Scalar>(seed: u64) {
    let mut draw = Draw::new(seed);
    let (outer, hole) = (draw.start(true).vectors::<Vector2<T>>(6), draw.start(true).vectors(4));
    let holes = &[hole][..usize::from(seed.is_multiple_of(4))];
    let is_finite = |ring: &Vec<Vector2<T>>| ring.iter().all(|vertex| vertex.is_finite());

    let hull = Convex::hull(&outer);
    assert_eq!(hull.is_ok(), is_finite(&outer), "{outer:?}");
    for shape in [hull, Convex::polygon(&outer)].iter().flatten() {
        let corners = shape.vertices();
        assert!(!corners.is_empty() && corners.iter().all(|corner| outer.contains(corner)), "{outer:?}");
    }
    let pieces = Outline::new(&outer).with_holes(holes).convex_pieces();
    let is_refused = matches!(pieces, Err(OutlineError::NotFinite { .. }));
    assert_eq!(is_refused, !(is_finite(&outer) && holes.iter().all(is_finite)), "{outer:?}");
    for piece in pieces.iter().flatten() {
        let is_in_range = piece.iter().all(|corner| corner.cast::<f64>().abs().max_element() < 1e70);
        assert!(
            piece.len() >= 3 && (!is_in_range || Convex::polygon(piece).is_ok()),
            "{outer:?} gives {piece:?}"
        );
    }
}

#[test]
fn an_outline_is_refused_or_gives_convex_pieces() {
    each_seed(3000, outline::<f32>);
    each_seed(3000, outline::<f64>);
}
