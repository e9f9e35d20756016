//! Meshes as people have them: faces wound either way or stored twice, and sheets that have sides but no inside.

use abreast::prelude::*;
use abreast_tests::index::scenes::{Model, jitter, lattice, probes, vectors};
use fastrand::Rng;

use crate::{engines, mesh, sized};

type Face = [DVec3; 3];

fn reversed([a, b, c]: Face) -> Face {
    [c, b, a]
}

fn two_sided(faces: &[Face]) -> Vec<Face> {
    faces.iter().copied().chain(faces.iter().copied().map(reversed)).collect()
}

/// The front is pairs of faces that start with their diagonal's first end. The back has the other diagonals.
fn two_sided_quads(front: &[Face]) -> Vec<Face> {
    let back = front.chunks(2).flat_map(|pair| {
        let ([a, p, q], [_, r, s]) = (pair[0], pair[1]);
        let [b, c, d] = if q == r { [p, q, s] } else { [r, s, q] };
        [[d, c, b], [d, b, a]]
    });
    front.iter().copied().chain(back).collect()
}

fn reversed_where(faces: &[Face], mut is_wrong: impl FnMut(usize, Face) -> bool) -> Vec<Face> {
    (0..).zip(faces).map(|(at, &face)| if is_wrong(at, face) { reversed(face) } else { face }).collect()
}

fn placed(model: &Model, scale: f64, shift: DVec3) -> Vec<Face> {
    model.moved(|at| at * scale + shift).corners().collect()
}

/// Asserts that the faces are closed, with the inside and the sides of the clean ones.
#[track_caller]
fn assert_repaired(name: &str, faces: Vec<Face>, clean: &[Face], points: &[DVec3]) {
    let (index, clean) = (mesh::<f64>(&Model::loose(faces)), mesh::<f64>(&Model::loose(clean.to_vec())));
    assert!(index.is_closed(), "{name}: {} open edges", index.open_edges());
    let expected = clean.signed_distance(points).to_vec().unwrap();
    assert!(
        expected.iter().any(|&distance| distance < 0.0) && expected.iter().any(|&distance| distance > 0.0)
    );
    let signed = index.signed_distance(points).to_vec().unwrap();
    let sides = index.side_distance(points).to_vec().unwrap();
    for (at, point) in points.iter().enumerate() {
        assert!((signed[at] - expected[at]).abs() < 0.02, "{name}: {point:?} is at {}", signed[at]);
        assert!((sides[at] - signed[at]).abs() < 1e-9, "{name}: {point:?} is on the side {}", sides[at]);
    }
}

fn scattered(reach: f64) -> Vec<DVec3> {
    let rng = &mut Rng::with_seed(5);
    (0..sized(60, 2000)).map(|_| jitter(rng) * reach).collect()
}

#[test]
fn a_shell_has_its_inside_however_its_faces_are_wound_or_repeated() {
    let (rng, points) = (&mut Rng::with_seed(2), &scattered(1.2));
    let blob = &placed(&Model::blob(4), 1.0, DVec3::ZERO);
    let mut shuffled = two_sided(blob);
    rng.shuffle(&mut shuffled);
    for (name, faces) in [
        ("first face", reversed_where(blob, |at, _| at == 0)),
        ("a third", reversed_where(blob, |at, _| at % 3 == 0)),
        ("two thirds", reversed_where(blob, |at, _| at % 3 != 0)),
        ("at random", reversed_where(blob, |_, _| rng.bool())),
        ("left half", reversed_where(blob, |_, [a, b, c]| (a + b + c).x < 0.0)),
        ("right half", reversed_where(blob, |_, [a, b, c]| (a + b + c).x > 0.0)),
        ("two-sided", two_sided(blob)),
        ("two-sided and shuffled", shuffled),
        ("partly two-sided", [&two_sided(&blob[..70]), &blob[70..]].concat()),
        ("partly twice", [blob, &blob[..70]].concat()),
        ("300 times", blob[..1].repeat(300).into_iter().chain(blob.clone()).collect()),
    ] {
        assert_repaired(name, faces, blob, points);
    }
}

#[test]
fn a_junction_that_cannot_balance_leaves_a_scan_its_inside() {
    let blob = &placed(&Model::blob(4), 1.0, DVec3::ZERO);
    let ([a, b, c], holed) = (blob[0], &blob[1..]);
    let scraps = [[a, b, c * 1.1], [b, a, c * 1.2]];
    for (name, faces) in [
        ("one face twice", [holed, &holed[50..51], &scraps].concat()),
        ("all twice", [holed, holed, &scraps].concat()),
    ] {
        let inside = mesh::<f64>(&Model::loose(faces)).contains(&[DVec3::ZERO, DVec3::X * 3.0]).to_vec();
        assert_eq!(inside.unwrap(), [true, false], "{name}");
    }
}

#[test]
fn the_back_of_a_quad_may_be_cut_along_the_other_diagonal() {
    for model in [Model::cube(1), Model::cube(3), Model::blob(8)] {
        let front = &placed(&model, 1.0, DVec3::ZERO);
        let clean = mesh::<f64>(&model);
        let is_clear = |&point: &DVec3| clean.nearest_one(point, 0.02).is_none();
        let points: Vec<_> = scattered(1.3).into_iter().filter(is_clear).collect();
        assert_repaired("quads", two_sided_quads(front), front, &points);
    }
}

#[test]
fn a_part_that_faces_inward_stays_a_cavity() {
    let (cube, points) = (Model::cube(2), &scattered(1.2));
    let (outer, inner) = (&placed(&cube, 1.0, DVec3::ZERO), &placed(&cube, -0.6, DVec3::ZERO));
    let hollow = &[&outer[..], inner].concat();
    assert!(
        mesh::<f32>(&Model::loose(hollow.clone())).signed_distance(Vec3::ZERO).to_vec().unwrap()[0] > 0.5
    );
    for (name, faces) in [
        ("a few of each", reversed_where(hollow, |at, _| at % 6 == 0)),
        (
            "mirrored around it",
            [reversed_where(outer, |_, [a, b, c]| (a + b + c).x < 0.0), inner.clone()].concat(),
        ),
        ("two-sided", two_sided(hollow)),
    ] {
        assert_repaired(name, faces, hollow, points);
    }
}

#[test]
fn solids_that_touch_or_overlap_are_one_solid() {
    let cube = Model::cube(2);
    let row =
        |shifts: &[DVec3]| shifts.iter().flat_map(|&shift| placed(&cube, 1.0, shift)).collect::<Vec<_>>();
    let (pair, points) = (&row(&[DVec3::ZERO, DVec3::X * 2.0]), &scattered(3.2)[..]);
    let in_cubes =
        |shifts: &[DVec3], point: DVec3| shifts.iter().any(|&at| (point - at).abs().max_element() < 1.0);
    let is_wall = |face: Face| face.iter().all(|corner| corner.x == 1.0);
    let (side_by_side, overlapping) = ([DVec3::ZERO, DVec3::X * 2.0], [DVec3::ZERO, DVec3::X]);
    let by_an_edge = [DVec3::ZERO, DVec3::new(2.0, 2.0, 0.0)];
    let block: Vec<_> = lattice(1).into_iter().map(|at| at * 2.0).collect();
    let fin = [DVec3::new(0.0, 1.0, 1.0), DVec3::ONE, DVec3::splat(3.0)];
    for (name, faces, shifts) in [
        ("side by side", pair.clone(), &side_by_side[..]),
        ("one wall reversed", reversed_where(pair, |at, face| at < 48 && is_wall(face)), &side_by_side),
        ("one cube but its wall", reversed_where(pair, |at, face| at < 48 && !is_wall(face)), &side_by_side),
        ("two-sided", two_sided(pair), &side_by_side),
        ("sharing faces", row(&overlapping), &overlapping),
        ("by an edge", reversed_where(&row(&by_an_edge), |at, _| at % 5 == 0), &by_an_edge),
        ("a block", row(&block), &block),
        (
            "filled",
            [row(&[DVec3::ZERO]), two_sided(&placed(&cube, -0.8, DVec3::ZERO))].concat(),
            &[DVec3::ZERO],
        ),
        ("with a fin", [row(&[DVec3::ZERO]), two_sided(&[fin])].concat(), &[DVec3::ZERO]),
    ] {
        let index = mesh::<f64>(&Model::loose(faces));
        assert!(index.is_closed(), "{name}");
        let points = &[points, &scattered(1.1)].concat()[..];
        for (&point, inside) in points.iter().zip(index.contains(points).to_vec().unwrap()) {
            assert_eq!(inside, in_cubes(shifts, point), "{name}: {point:?}");
        }
    }
}

#[test]
fn open_edges_are_counted() {
    let cube = &placed(&Model::cube(2), 1.0, DVec3::ZERO);
    for (faces, count) in [
        (&cube[..], 0),
        (&cube[1..], 3),
        (&cube[..8], 8),
        (&two_sided_quads(&cube[..2]), 4),
        (&two_sided(&cube[..8]), 8),
        (&[], 0),
    ] {
        let index = mesh::<f32>(&Model::loose(faces.to_vec()));
        assert_eq!((index.open_edges(), index.is_closed()), (count, count == 0));
    }
    let mut model = Model::loose(cube.clone());
    let mut index = mesh::<f64>(&model);
    assert!(index.is_closed());
    model.vertices[0] *= 1.5;
    index.refit(&model.vertices[..]).unwrap();
    assert_eq!(index.open_edges(), 4);
}

#[test]
fn sides_are_right_at_sharp_edges_and_corners() {
    let rng = &mut Rng::with_seed(3);
    // Fans of thin faces would outvote a wide one, were normals not weighted by their angles.
    let (tip, [a, b, c]) =
        (DVec3::Z * 6.0, [DVec3::X, DVec3::new(-1.0, 0.25, 0.0), DVec3::new(-1.0, -0.25, 0.0)]);
    let steps: Vec<_> = (0..=8).map(|step| a.lerp(b, f64::from(step) / 8.0)).collect();
    let fans = steps.windows(2).flat_map(|edge| [[edge[0], edge[1], tip], [edge[1], edge[0], c]]);
    let spike = Model::loose(fans.chain([[b, c, tip], [c, a, tip]]));
    // A face of no area fills the crack where a vertex lies on a sharp edge.
    let middle = (a + tip) * 0.5;
    let filled = Model::loose([
        [middle, a, tip],
        [a, b, middle],
        [middle, b, tip],
        [b, c, tip],
        [c, a, tip],
        [b, a, c],
    ]);
    let spiky = Model::blob(4).moved(|at| at * (0.3 + rng.f64()));
    for (name, model) in [("spike", spike), ("filled", filled), ("spiky", spiky)] {
        let index = mesh::<f32>(&model);
        assert!(index.is_closed(), "{name}");
        let mut points = probes(&model.vertices, sized(150, 5000), rng);
        points.retain(|at| at.length() < 100.0);
        let points = &vectors::<Vec3>(&points)[..];
        let expected = index.signed_distance(points).to_vec().unwrap();
        for engine in engines() {
            let sides = index.side_distance(points).on(engine).to_vec().unwrap();
            for ((point, side), &expected) in points.iter().zip(sides).zip(&expected) {
                assert!(side == expected || expected.abs() < 1e-5, "{name}: {point:?} is at {side}");
            }
        }
    }
}

#[test]
fn a_sheet_is_positive_where_most_of_its_faces_point() {
    let height = |at: DVec3| (at.x * 2.0).abs();
    let valley = &Model::sheet(4).moved(|at| at + DVec3::Z * height(at)).corners().collect::<Vec<_>>();
    let points: Vec<_> = scattered(1.0).into_iter().map(|at| at * DVec3::new(0.5, 1.5, 1.0)).collect();
    for (name, faces, up) in [
        ("clean", valley.clone(), 1.0),
        ("upside down", reversed_where(valley, |_, _| true), -1.0),
        ("a few reversed", reversed_where(valley, |at, _| at % 4 == 0), 1.0),
        ("two-sided", two_sided(valley), 1.0),
        ("two-sided quads", two_sided_quads(valley), 1.0),
    ] {
        let index = mesh::<f64>(&Model::loose(faces));
        let near = index.side_nearest_within(&points[..], 0.5).to_vec().unwrap();
        let sides = index.side_nearest(&points[..]).to_vec().unwrap();
        for (at, mut expected) in index.nearest(&points[..]).to_vec().unwrap().into_iter().enumerate() {
            expected.result.distance *= up * (points[at].z - height(points[at])).signum();
            assert_eq!(sides[at], expected, "{name}: {:?}", points[at]);
            assert_eq!(
                near[at].is_some().then_some(near[at]),
                (expected.distance.abs() <= 0.5).then_some(expected)
            );
        }
    }
    let (flat, points) = (mesh::<f32>(&Model::sheet(2)), [Vec3::ZERO, Vec3::X * 3.0, Vec3::splat(f32::NAN)]);
    let bits = flat.side_distance(&points[..]).to_vec().unwrap().into_iter().map(f32::to_bits);
    assert!(bits.eq([0.0, 2.0, f32::INFINITY].map(f32::to_bits)));
}
