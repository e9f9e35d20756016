//! No ray slips between neighbours.

use abreast::prelude::*;
use fastrand::Rng;

use crate::in_cube;

/// Sizes, and distances from the origin in those sizes.
const PLACINGS: [(f64, f64); 5] = [(1.0, 0.0), (1e-8, 0.0), (1e8, 0.0), (1e-3, 100.0), (1.0, 1e4)];

/// Casts rays from inside closed, crumpled and squashed surfaces, at their corners and edges.
fn triangles<T: Scalar>() {
    let mut rng = Rng::with_seed(5);
    for (size, far) in PLACINGS.repeat(30) {
        let center = in_cube::<Vector3<T>>(&mut rng) * T::constant(size * far);
        let stretch =
            Vector3::new(1.0, [1.0, 0.05][rng.usize(..2)], 1.0).to_array().map(|x| T::constant(x * size));
        let mut near = |point: Vector3<T>| {
            center + (point + in_cube::<Vector3<T>>(&mut rng) * T::constant(0.15)) * Vector3::from(stretch)
        };
        let [x, y, z] = [Vector3::X, Vector3::Y, Vector3::Z].map(|axis| [near(axis), near(-axis)]);
        let origin = near(Vector3::ZERO);
        // Neighbours of either winding must agree on their edge.
        let faces: Vec<_> = (0..8).map(|at| Triangle::new(x[at & 1], y[at >> 1 & 1], z[at >> 2])).collect();
        for Triangle { a, b, c } in faces.iter().copied() {
            let share = in_cube::<Vector2<T>>(&mut rng).x.abs();
            for target in [a, b, c, a.lerp(b, share), b.lerp(c, share), c.lerp(a, share)] {
                let ray = Ray::new(origin, target - origin);
                let t =
                    faces.iter().map(|&face| query::ray_triangle(ray, face).t).fold(T::infinity(), T::min);
                assert!((t.to_f64() - 1.0).abs() < 0.2, "{ray:?} leaves {faces:?} at {t}");
            }
        }
    }
}

#[test]
fn no_ray_leaves_a_closed_surface_unseen() {
    triangles::<f32>();
    triangles::<f64>();
}

fn segments<T: Scalar>() {
    let mut rng = Rng::with_seed(6);
    for (size, far) in PLACINGS.repeat(200) {
        let center = in_cube::<Vector2<T>>(&mut rng) * T::constant(size * far);
        let mut near = |point: Vector2<T>| {
            center + (point + in_cube::<Vector2<T>>(&mut rng) * T::constant(0.2)) * T::constant(size)
        };
        let [x, y] = [Vector2::X, Vector2::Y].map(|axis| [near(axis), near(-axis)]);
        let (origin, walls) =
            (near(Vector2::ZERO), [0, 1, 2, 3].map(|at| Segment::new(x[at & 1], y[at >> 1])));
        for corner in [x, y].concat() {
            let ray = Ray::new(origin, (corner - origin) * T::constant(0.3));
            assert!(
                walls.iter().any(|&wall| query::ray_segment(ray, wall).t.is_finite()),
                "{ray:?} leaves {walls:?}"
            );
        }
    }
}

#[test]
fn no_ray_leaves_a_closed_outline_unseen() {
    segments::<f32>();
    segments::<f64>();
}
