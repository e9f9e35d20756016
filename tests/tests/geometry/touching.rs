//! Shapes are closed. Where the input touches exactly, rounding must not part it.

use abreast::prelude::*;
use fastrand::Rng;

use crate::{in_cube, on_lattice};

fn repeat(mut check: impl FnMut(&mut Rng)) {
    let mut rng = Rng::with_seed(7);
    (0..2_000).for_each(|_| check(&mut rng));
}

#[test]
fn a_ray_from_a_floor_hits_it_at_once() {
    repeat(|rng| {
        let height = in_cube::<Vec2>(rng).x;
        let mut near = |x, z| {
            (Vec3::new(x, 0.0, z) + in_cube::<Vec3>(rng)) * Vec3::new(1.0, 0.0, 1.0) + Vec3::Y * height
        };
        let (floor, origin) =
            (Triangle::new(near(-9.0, -5.0), near(9.0, -5.0), near(0.0, 9.0)), near(0.0, 0.0));
        let ray = Ray::new(origin, in_cube(rng));
        assert!(query::ray_triangle(ray, floor).t < 1e-5 / ray.direction.y.abs(), "{ray:?}, {floor:?}");

        let wall = Segment::new(floor.a.truncate(), floor.b.truncate());
        assert_eq!(query::ray_segment(Ray::new(origin.truncate(), ray.direction.truncate()), wall).t, 0.0);
    });
}

#[test]
fn a_ray_from_just_over_a_floor_misses_it() {
    repeat(|rng| {
        let floor = Triangle::new(Vec3::new(-9.0, 0.0, -5.0), Vec3::new(9.0, 0.0, -5.0), Vec3::Z * 9.0);
        let ray = Ray::new(
            in_cube::<Vec3>(rng) * Vec3::new(1.0, 0.0, 1.0) + Vec3::Y * 1e-4,
            Vec3::Y + in_cube::<Vec3>(rng) * 0.9,
        );
        assert_eq!(query::ray_triangle(ray, floor).t, f32::INFINITY, "{ray:?}");
    });
}

#[test]
fn a_ray_from_a_slanted_shape_hits_it_at_once() {
    repeat(|rng| {
        let [origin, a, b] = [(); 3].map(|()| on_lattice::<Vec3>(rng, 20));
        let (ray, triangle) = (
            Ray::new(origin, in_cube(rng)),
            Triangle::new(origin + a, origin + b, origin - a * 2.0 - b * 3.0),
        );
        let cos = ray.direction.dot(a.cross(b).normalize()).abs();
        assert!(cos < 1e-3 || query::ray_triangle(ray, triangle).t < 1e-4 / cos, "{ray:?}, {triangle:?}");

        let (origin, a) = (origin.truncate(), a.truncate());
        let hit =
            query::ray_segment(Ray::new(origin, in_cube(rng)), Segment::new(origin + a * 3.0, origin - a));
        assert_eq!((hit.t, hit.s), (0.0, if a == Vec2::ZERO { 0.0 } else { 0.75 }));
    });
}

#[test]
fn a_ray_through_the_rim_of_a_triangle_hits_unless_it_is_edge_on() {
    repeat(|rng| {
        let [a, b, c, direction] = [(); 4].map(|()| on_lattice::<Vec3>(rng, 9));
        let (triangle, is_edge_on) = (Triangle::new(a, b, c), (b - a).cross(c - a).dot(direction) == 0.0);
        for target in [a, b.lerp(c, 0.25)] {
            let t = query::ray_triangle(Ray::new(target - direction * 3.0, direction), triangle).t;
            assert!(
                if is_edge_on { t.is_infinite() } else { (t - 3.0).abs() < 1e-4 },
                "{triangle:?}, {direction:?}"
            );
        }
        assert_eq!(query::ray_triangle(Ray::new(a * 2.0 - b, b + c - a * 2.0), triangle).t, f32::INFINITY);
    });
}

#[test]
fn a_ray_through_a_speck_finds_its_depth() {
    let corner = Vec3::new(0.0, 1e-9, 5e-10);
    let speck = Triangle::new(corner, corner + Vec3::new(0.0, 2e-16, 1e-16), corner + Vec3::Z * 5e-17);
    let t = query::ray_triangle(Ray::new(Vec3::X * 1e-15, corner - Vec3::X * 1e-15), speck).t;
    assert!((t - 1.0).abs() < 1e-6, "{t}");
}

#[test]
fn a_slanted_tangent_hits_its_ball() {
    repeat(|rng| {
        let (center, steps, speed) = (on_lattice::<Vec3>(rng, 50), rng.u8(1..30) as f32, rng.u8(1..9) as f32);
        let (outward, along) = (Vec3::new(1.0, 2.0, 2.0), Vec3::new(2.0, 1.0, -2.0));
        let ray = Ray::new(center + outward - along * steps, along * speed);
        let span = query::ray_sphere(ray, Sphere::new(center, 3.0));
        assert_eq!((span.t, span.t_exit), (steps / speed, steps / speed), "{ray:?}");
    });
}

#[test]
fn a_ray_through_a_corner_hits_its_box() {
    repeat(|rng| {
        let (corner, way) = (on_lattice::<Vec3>(rng, 99), on_lattice::<Vec3>(rng, 99));
        let ray = Ray::new(corner - way, way * 7.0);
        assert!(query::ray_aabb(ray, Aabb::new(corner, corner + Vec3::ONE)).t <= 1.0 / 7.0, "{ray:?}");
    });
}

#[test]
fn a_cone_holds_its_edge_and_nothing_past_it() {
    for degrees in 0..=360 {
        let (sin, cos) = (f64::from(degrees).to_radians() / 2.0).sin_cos();
        let (edge, cone) =
            (DVec2::new(cos, sin), Cone::new(Vec2::ZERO, Vec2::X, (degrees as f32).to_radians()));
        let sees = |point: DVec2| query::in_cone(Vec2::new(point.x as f32, point.y as f32), cone);
        assert!(degrees == 0 || sees(edge - edge.perp() * 4e-6), "{degrees}");
        assert_eq!(sees(edge + edge.perp() * 4e-6), degrees == 360, "{degrees}");
    }
    for (degrees, x, y) in
        [(0.0, 1.0, 0.0), (90.0, 1.0, 1.0), (180.0, 0.0, 1.0), (270.0, -1.0, 1.0), (360.0, -1.0, 0.0)]
    {
        assert!(
            query::in_cone(DVec2::new(x, y), Cone::new(DVec2::ZERO, DVec2::X, f64::to_radians(degrees))),
            "{degrees}"
        );
        let cone = Cone::new(Vec2::ZERO, Vec2::X, (degrees as f32).to_radians());
        assert!(query::in_cone(Vec2::new(x as f32, y as f32), cone), "{degrees}");
    }
    assert!(!query::in_cone(Vec2::X, Cone::new(Vec2::ZERO, Vec2::X, f32::NAN)));
}
