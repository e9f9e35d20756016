//! The pairs of a grid.

use abreast::prelude::*;
use abreast_physics::Error;
use abreast_physics::broad::{BroadPhase, Layered, Layers};

use crate::scenes::{SCENES, even, scene};

type Pairs = Vec<[u32; 2]>;

fn sorted(pairs: &[[u32; 2]]) -> Pairs {
    let mut pairs = pairs.to_vec();
    pairs.sort_unstable();
    pairs
}

/// Every overlap of a box of `first` with one of `second`.
fn brute_force<V: PlainVector>(first: &[Aabb<V>], second: &[Aabb<V>]) -> Pairs {
    let plain =
        |aabb: &Aabb<V>| [aabb.min, aabb.max].map(|corner| [0, 1, 2].map(|axis| corner.component(axis)));
    let (mut pairs, second): (_, Vec<_>) = (Vec::new(), second.iter().map(plain).collect());
    for (i, [min, max]) in (0..).zip(first.iter().map(plain)) {
        for (j, [low, high]) in second.iter().enumerate() {
            let meets = |axis: usize| min[axis] <= high[axis] && low[axis] <= max[axis];
            if meets(0) && meets(1) && meets(2) {
                pairs.push([i, j as u32]);
            }
        }
    }
    pairs
}

fn brute_force_within<V: PlainVector>(boxes: &[Aabb<V>]) -> Pairs {
    brute_force(boxes, boxes).into_iter().filter(|[i, j]| i < j).collect()
}

fn scenes_equal_brute_force<V: PlainVector>() {
    let mut grid = BroadPhase::<V>::new();
    for (seed, &(name, draw)) in (0..).zip(SCENES) {
        let boxes = scene::<V>(draw, 600, seed);
        let expected = brute_force_within(&boxes);
        assert!(!expected.is_empty(), "{name}");
        assert!(sorted(grid.within(&boxes).unwrap().pairs) == expected, "{name}");
        for size in [1e-30, 0.7, 1e4] {
            let mut grid = BroadPhase::with_cell_size(Float::constant(size)).unwrap();
            assert!(sorted(grid.within(&boxes).unwrap().pairs) == expected, "{name}, cells of {size}");
        }
        let others = scene::<V>(SCENES[(seed as usize + 6) % SCENES.len()].1, 200, 99);
        let (first, second) = (&boxes[..400], &[&boxes[400..], &others].concat());
        assert!(sorted(grid.between(first, second).unwrap().pairs) == brute_force(first, second), "{name}");
    }
}

#[test]
fn pairs_equal_brute_force_in_2d() {
    scenes_equal_brute_force::<Vec2>();
    scenes_equal_brute_force::<DVec2>();
}

#[test]
fn pairs_equal_brute_force_in_3d() {
    scenes_equal_brute_force::<Vec3>();
    scenes_equal_brute_force::<DVec3>();
}

#[test]
fn every_short_length_equals_brute_force() {
    let mut grid = BroadPhase::new();
    for len in (0..100).rev() {
        let boxes = even::<Vec3>(len, len as u64);
        assert_eq!(sorted(grid.within(&boxes).unwrap().pairs), brute_force_within(&boxes));
        assert!(grid.between(&boxes, &[]).unwrap().pairs.is_empty());
    }
}

#[test]
fn layers_leave_out_just_the_pairs_that_they_forbid() {
    let (boxes, mut rng, mut grid) = (even::<Vec2>(700, 1), fastrand::Rng::with_seed(1), BroadPhase::new());
    // With four bits there are more kinds that ignore themselves than get levels of their own.
    for kinds in [2, 4, 16] {
        let layers: Vec<_> = boxes.iter().map(|_| Layers::new(rng.u32(..kinds), rng.u32(..kinds))).collect();
        let likes = |i: u32, j: u32| layers[i as usize].pairs_with & layers[j as usize].member_of != 0;
        let set = Layered::new(&boxes, &layers);

        let mut expected = brute_force(&boxes, &boxes);
        expected.retain(|&[i, j]| likes(i, j) && likes(j, i));
        assert_eq!(sorted(grid.between(set, set).unwrap().pairs), expected);
        expected.retain(|[i, j]| i < j);
        assert_eq!(sorted(grid.within(set).unwrap().pairs), expected);

        let mut expected = brute_force(&boxes, &boxes);
        expected.retain(|&[_, j]| layers[j as usize].allows(Layers::ALL));
        assert_eq!(sorted(grid.between(&boxes, set).unwrap().pairs), expected);
    }
}

#[test]
fn a_pile_that_ignores_itself_is_never_searched() {
    // Looking at each of these 5e9 overlaps would take many minutes.
    let boxes = vec![Aabb2::new(Vec2::ZERO, Vec2::ONE); 100_000];
    let mut layers = vec![Layers::new(1, 2); boxes.len()];
    layers[7] = Layers::ALL;
    assert_eq!(BroadPhase::new().within(Layered::new(&boxes, &layers)).unwrap().pairs.len(), boxes.len() - 1);
}

#[test]
fn bad_boxes_are_reported_and_disturb_no_other_pair() {
    let mut boxes = even::<Vec3>(400, 2);
    let (mut expected, bad) = (brute_force_within(&boxes), [0, 17, 18, 250, 399]);
    expected.retain(|pair| !pair.iter().any(|id| bad.contains(id)));
    boxes[0].min.x = f32::NAN;
    boxes[17].max.z = f32::INFINITY;
    boxes[18].min.y = f32::NEG_INFINITY;
    boxes[250] = Aabb::new(boxes[250].max, boxes[250].min);
    boxes[399].max = Vec3::splat(f32::NAN);

    let mut grid = BroadPhase::new();
    let found = grid.between(&boxes[1..18], &boxes).unwrap();
    assert_eq!((found.skipped, found.skipped_second), (&[16][..], &bad[..]));
    let found = grid.within(&boxes).unwrap();
    assert_eq!((sorted(found.pairs), found.skipped, found.skipped_second), (expected, &bad[..], &[][..]));
}

#[test]
fn the_ends_of_the_range_of_floats_lose_no_pair() {
    let ends = [-f64::MAX, -1e300, -1.0, -5e-324, -0.0, 0.0, 5e-324, 1e-300, 1e17, f64::MAX];
    let mut rng = fastrand::Rng::with_seed(3);
    for longest in [1, 2, ends.len()] {
        let mut aabb = |_| {
            let [x, y] = [(); 2].map(|()| rng.usize(..ends.len()));
            let [right, top] = [x, y].map(|low| (low + rng.usize(..longest)).min(ends.len() - 1));
            Aabb::new(DVec2::new(ends[x], ends[y]), DVec2::new(ends[right], ends[top]))
        };
        let boxes: Vec<_> = (0..600).map(&mut aabb).collect();
        assert!(sorted(BroadPhase::new().within(&boxes).unwrap().pairs) == brute_force_within(&boxes));
    }
}

#[test]
fn bad_arguments_are_named() {
    for size in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let error = BroadPhase::<Vec2>::with_cell_size(size).unwrap_err();
        assert_eq!(error.to_string(), "the cell size must be positive and finite");
    }
    let error = BroadPhase::new().within(Layered::new(&even::<Vec2>(3, 0), &[Layers::ALL])).unwrap_err();
    assert!(matches!(error, Error::LengthMismatch { expected: 3, found: 1, .. }));
}

#[test]
fn the_order_is_the_same_on_every_backend_and_thread_count() {
    // These have several levels, and are long enough for threads.
    let (_, draw) = *SCENES.iter().find(|scene| scene.0 == "some large").unwrap();
    let (flat, solid) = (scene::<Vec2>(draw, 36_000, 6), scene::<DVec3>(draw, 8000, 6));
    let pairs = |engine| {
        let (mut first, mut second) = (BroadPhase::new().on(engine), BroadPhase::new().on(engine));
        [first.within(&flat).unwrap().pairs, second.within(&solid).unwrap().pairs].concat()
    };
    let expected = pairs(Engine::new().single_threaded());
    assert!(expected.len() > 40_000);
    for (backend, threads) in Backend::available().zip([2, 3, 1, 4]) {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let engine = Engine::new().with_backend(backend).unwrap();
        assert!(pool.install(|| pairs(engine)) == expected, "{backend}");
    }
}

#[test]
fn columns_and_batches_give_the_pairs_of_a_slice() {
    let (boxes, mut broad) = (even::<Vec2>(300, 1), BroadPhase::new().on(Engine::new().single_threaded()));
    let (columns, few): (Soa<_>, _) = (boxes.iter().copied().collect(), &boxes[..40]);
    let expected = broad.between(few, &boxes).unwrap().pairs.to_vec();
    assert_eq!(broad.between(batch::of(few), &columns).unwrap().pairs, expected);

    let again = || assert_eq!(broad.between(batch::of(few), &columns).unwrap().pairs, expected);
    assert_eq!(allocation_counter::measure(again).count_total, 0);
    assert_eq!(sorted(broad.within(batch::gather(&columns, &[7, 7])).unwrap().pairs), [[0, 1]]);
    assert!(matches!(broad.within(batch::gather(&columns, &[300])), Err(Error::Input(_))));
}

#[test]
fn a_warm_grid_allocates_nothing_for_new_frames() {
    let mut grid = BroadPhase::new().on(Engine::new().single_threaded());
    let &(_, mixed) = SCENES.iter().find(|(name, _)| *name == "some large").unwrap();
    let frames: Vec<_> = (0..8).map(|seed| scene::<Vec2>(mixed, 2000, seed)).collect();
    let mut frame = |boxes: &Vec<Aabb2>| assert!(!grid.within(boxes).unwrap().pairs.is_empty());
    frames[..2].iter().for_each(&mut frame);
    assert_eq!(allocation_counter::measure(|| frames[2..].iter().for_each(&mut frame)).count_total, 0);
}

/// The most bytes that a new grid holds at once, for each box, and the pairs for each box.
fn memory<V: PlainVector>(boxes: &[Aabb<V>]) -> (f64, f64) {
    let (mut grid, mut pairs) = (BroadPhase::new().on(Engine::new().single_threaded()), 0);
    let used = allocation_counter::measure(|| pairs = grid.within(boxes).unwrap().pairs.len());
    (used.bytes_max as f64 / boxes.len() as f64, pairs as f64 / boxes.len() as f64)
}

#[test]
fn memory_follows_the_boxes_and_not_the_world() {
    for &(name, draw) in SCENES {
        let (bytes, pairs) = memory(&scene::<Vec3>(draw, 1000, 4));
        assert!(bytes <= 200.0 + 24.0 * pairs, "{name}: {bytes} bytes a box");
    }
}

#[test]
#[ignore = "slow in a debug build"]
fn memory_is_linear_up_to_a_million_boxes() {
    for len in [10_000, 100_000, 1_000_000] {
        for (name, (bytes, pairs)) in
            [("2D", memory(&even::<Vec2>(len, 5))), ("3D", memory(&even::<Vec3>(len, 5)))]
        {
            println!("{len} boxes in {name}: {bytes:.0} bytes and {pairs:.2} pairs a box");
            assert!(bytes <= 80.0 + 24.0 * pairs);
        }
    }
}
