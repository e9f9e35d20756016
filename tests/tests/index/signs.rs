//! The inside of a mesh is where its solid angles add up to more than half a sphere.

use std::f64::consts::PI;

use abreast::index::MeshIndex;
use abreast::prelude::*;
use abreast_tests::index::scenes::{Model, jitter, lattice, probes, vectors};
use fastrand::Rng;

use crate::{engines, mesh, sized};

/// Each solid angle is the excess of a spherical triangle: the sum of its corners' angles, less pi.
fn winding_number<T: Scalar>(triangles: &[Triangle<Vector3<T>>], point: Vector3<T>) -> f64 {
    let solid_angle = |triangle: &Triangle<Vector3<T>>| {
        let [a, b, c] = [triangle.a, triangle.b, triangle.c].map(|at| at.cast::<f64>() - point.cast());
        let (ab, bc, ca) = (a.cross(b), b.cross(c), c.cross(a));
        let volume = a.dot((b - a).cross(c - a));
        if volume == 0.0 {
            return 0.0;
        }
        let corner = |at: DVec3, left: DVec3, right: DVec3| {
            f64::atan2(volume.abs() * at.length_squared().sqrt(), -left.dot(right))
        };
        (corner(a, ab, ca) + corner(b, bc, ab) + corner(c, ca, bc) - PI) * volume.signum()
    };
    triangles.iter().map(solid_angle).sum::<f64>() / (4.0 * PI)
}

/// Checks every point whose side rounding cannot change. Both sides must occur.
pub fn check<T: Scalar>(name: &str, index: &MeshIndex<T>, points: &[DVec3]) {
    let points = &vectors::<Vector3<T>>(points)[..];
    let nearest = index.nearest(points).to_vec().unwrap();
    let blur = index.bounds().unwrap().size().max_element() * T::constant(1e-5);
    let side = |(&point, distance): (_, T)| {
        let excess = winding_number(index.elements(), point).abs() - 0.5;
        if distance == T::ZERO {
            Some(true)
        } else {
            (distance > blur && excess.abs() > 1e-3).then_some(excess > 0.0)
        }
    };
    let sides: Vec<_> = points.iter().zip(nearest.iter().map(|found| found.distance)).map(side).collect();
    let off_surface =
        |side| sides.iter().zip(&nearest).any(|(&got, near)| got == Some(side) && near.distance > blur);
    assert!(off_surface(true) && off_surface(false), "{name}: the points lie on one side");

    for engine in engines() {
        let inside = index.contains(points).on(engine).to_vec().unwrap();
        let signed = index.signed_distance(points).on(engine).to_vec().unwrap();
        for (at, point) in points.iter().enumerate() {
            assert_eq!(inside[at], sides[at].unwrap_or(inside[at]), "{name}: {point:?}, {engine:?}");
            let distance = nearest[at].distance;
            assert_eq!(signed[at], if inside[at] { -distance } else { distance }, "{name}: {point:?}");
        }

        let limit = nearest[points.len() / 2].distance;
        let near = index.signed_nearest_within(points, limit).on(engine).to_vec().unwrap();
        for ((near, mut expected), distance) in near.into_iter().zip(nearest.iter().copied()).zip(signed) {
            assert_eq!(near.is_some(), expected.distance <= limit, "{name}: {expected:?}");
            expected.result.distance = distance;
            assert!(if near.is_some() { near == expected } else { near.distance == T::infinity() }, "{name}");
        }
    }
}

fn check_both(name: &str, model: &Model, points: &[DVec3]) {
    check(name, &mesh::<f32>(model), points);
    check(name, &mesh::<f64>(model), points);
}

#[test]
fn signs_match_the_sum_of_solid_angles() {
    let rng = &mut Rng::with_seed(1);
    let blob = Model::blob(sized(4, 10) as u32);
    let without =
        |every| Model::loose((1..).zip(blob.corners()).filter(|(n, _)| n % every != 0).map(|(_, t)| t));
    let models = [
        ("closed", blob.clone()),
        ("unwelded", Model::loose(blob.corners())),
        ("jittered soup", Model::loose(blob.corners()).moved(|at| at + jitter(rng) * 0.02)),
        ("small holes", without(37)),
        ("many holes", without(4)),
        ("one wide hole", Model::loose(blob.corners().take(blob.triangles.len() * 5 / 6))),
        ("inside out", blob.moved(|at| -at)),
        ("overlapping", Model::loose(blob.corners().chain(blob.moved(|at| at + DVec3::X * 0.5).corners()))),
        ("hollow", Model::loose(blob.corners().chain(blob.moved(|at| at * -0.5).corners()))),
        ("collapsed triangles", Model::loose(blob.corners().flat_map(|[a, b, c]| [[a, b, c], [a, a, b]]))),
    ];
    let mut points = probes(&blob.vertices, sized(25, 200), rng);
    points.extend((0..sized(40, 300)).map(|_| jitter(rng)));
    for (name, model) in &models {
        check_both(name, model, &points);
    }
    for (scale, shift) in [(1e-8, 0.0), (1e9, 0.0), (1.0, 1e4)] {
        let place = |at: DVec3| at * scale + DVec3::splat(shift);
        let points: Vec<_> = points.iter().filter(|at| at.length() < 9.0).map(|&at| place(at)).collect();
        for (name, model) in &models[2..4] {
            check(&format!("{name} at {scale}, {shift}"), &mesh::<f32>(&model.moved(place)), &points);
        }
    }
}

#[test]
fn signs_near_open_sheets_match_the_sum_of_solid_angles() {
    let rng = &mut Rng::with_seed(4);
    let hills = Model::sheet(sized(12, 30) as u32)
        .moved(|at| at + DVec3::Z * (0.2 * (4.0 * at.x).sin() * (3.0 * at.y).cos() + 0.02 * rng.f64()));
    let pitted = Model::loose(hills.corners().filter(|_| rng.f64() > 0.03));
    let mut points = probes(&hills.vertices, sized(10, 100), rng);
    points.extend(hills.vertices.iter().step_by(3).map(|&at| at + jitter(rng) * 0.03));
    for model in [hills, pitted] {
        for turn in 0..3 {
            let turned = |at: DVec3| DVec3::from_fn(|axis| at.component((axis + turn) % 3));
            let points: Vec<_> = points.iter().copied().map(turned).collect();
            check("hills", &mesh::<f32>(&model.moved(turned)), &points);
        }
    }
}

#[test]
fn points_in_line_with_open_edges_get_their_side() {
    let rng = &mut Rng::with_seed(6);
    let points: Vec<_> =
        lattice(sized(3, 5) as i32).iter().map(|&at| at * sized(2, 1) as f64 * 0.25).collect();
    for _ in 0..sized(2, 30) {
        let broken = Model::loose(Model::cube(2).corners().filter(|_| rng.f64() > 0.2));
        check_both("broken cube", &broken, &points);
    }
}

#[test]
fn a_flat_sheet_has_no_inside() {
    let (rng, tilt) = (&mut Rng::with_seed(7), DQuat::from_axis_angle(DVec3::new(1.0, 2.0, 3.0), 0.7));
    let points: Vec<_> = (0..sized(50, 5000))
        .map(|at| jitter(rng) * DVec3::new(1.2, 1.2, 0.0) + DVec3::Z * [1e-3, -1e-3][at % 2])
        .collect();
    for turn in [DQuat::IDENTITY, tilt] {
        let sheet = mesh::<f32>(&Model::sheet(20).moved(|at| turn * at));
        let points: Vec<Vec3> = points.iter().map(|&at| (turn * at).cast()).collect();
        assert!(!sheet.contains(&points[..]).to_vec().unwrap().contains(&true));
    }
}

#[test]
fn points_in_line_with_vertices_and_edges_get_their_side() {
    let cube = Model::cube(2).moved(|at| at * 2.0);
    check_both("cube", &cube, &lattice(3));
    let corner = Model::cube(1).moved(|at| at + DVec3::ONE * 2.0);
    check_both("two cubes", &Model::loose(cube.corners().chain(corner.corners())), &lattice(3));
}

#[test]
fn points_in_the_plane_of_a_hole_get_their_side() {
    // The walls have so many triangles that the holes count as small.
    let cube = Model::cube(sized(8, 16) as u32).moved(|at| at * 2.0);
    for axis in 0..3 {
        let on_end = |corners: &[DVec3; 3]| corners.iter().all(|at| at.component(axis).abs() == 2.0);
        let is_central = |corners: &[DVec3; 3]| corners.iter().all(|at| at.length_squared() <= 6.0);
        let pierced =
            Model::loose(cube.corners().filter(|corners| !(on_end(corners) && is_central(corners))));
        let points: Vec<_> = lattice(1)
            .iter()
            .map(|&at| at * DVec3::from_fn(|a| if a == axis { 2.0 } else { 0.25 }))
            .collect();
        check_both("pierced cube", &pierced, &points);
    }
}

#[test]
fn points_on_the_surface_are_inside() {
    let (points, slopes) = (lattice(6), DVec3::new(1.0, 3.0, 5.0));
    let [x, y, z] = [DVec3::X, DVec3::Y, DVec3::Z].map(|axis| axis * 15.0 / slopes);
    let upper = [[x, y, z], [y, -x, z], [-x, -y, z], [-y, x, z]];
    let octahedron =
        mesh::<f32>(&Model::loose(upper.into_iter().flat_map(|[a, b, c]| [[a, b, c], [b, a, -c]])));
    for engine in engines() {
        let inside = octahedron.contains(&vectors::<Vec3>(&points)[..]).on(engine).to_vec().unwrap();
        for (point, inside) in points.iter().zip(inside) {
            assert_eq!(inside, point.abs().dot(slopes) <= 15.0, "{point:?}");
        }
    }
    let distance = |&point: &DVec3| octahedron.nearest_one(point.cast(), 1.0).unwrap().distance;
    let mut surface = points.iter().filter(|point| point.abs().dot(slopes) == 15.0);
    assert!(surface.any(|point| distance(point) > 0.0), "no distance is rounded, so this proves little");

    let on_cube = mesh::<f32>(&Model::cube(1)).signed_distance(&[Vec3::X, Vec3::ONE][..]).to_vec().unwrap();
    assert!(on_cube.iter().all(|distance| distance.to_bits() == 0), "{on_cube:?}");
}

#[test]
fn the_inside_follows_a_refit() {
    let mut model = Model::blob(5);
    model.triangles.truncate(296);
    let mut index = mesh::<f32>(&model);
    check("before", &index, &lattice(1));
    index.refit(&vectors::<Vec3>(&model.moved(|at| at * 2.5 + DVec3::Z).vertices)[..]).unwrap();
    check("after", &index, &lattice(2));
}
