//! The kernels of vectors, distances, rays and angles.

use abreast::prelude::*;

use crate::dice::Dice;
use crate::ledger::{Ledger, Outcome, batches};

pub fn in_any_space<V: PlainVector>(ledger: &mut Ledger) -> Outcome {
    let dice = &mut ledger.dice();
    let [a, b] = &dice.columns(Dice::vector::<V>);
    let [segment, other_segment] = &dice.columns(Dice::segment::<V>);
    let [ray, other_ray] = &dice.columns(Dice::ray::<V>);
    let [plane, other_plane] = &dice.columns(Dice::plane::<V>);
    let [line, other_line] = &dice.columns(|dice| Line::<V>::new(dice.vector(), dice.vector()));
    let (size, triangle) = (&dice.column(Dice::size::<V::Float>), &dice.column(Dice::triangle::<V>));
    let (sphere, capsule) = (&dice.column(Dice::sphere::<V>), &dice.column(Dice::capsule::<V>));
    let aabb = &dice.column(Dice::aabb::<V>);
    let cone = &dice.column(|dice| {
        let (angle, range) = (dice.size::<V::Float>(), dice.size::<V::Float>());
        Cone::<V>::new(dice.vector(), dice.vector(), angle + angle).with_range(range + range)
    });

    batches! { ledger:
        batch::segment(a, b);
        batch::ray(a, b);
        batch::line(a, b);
        batch::plane(a, b);
        batch::triangle(a, b, a);
        batch::aabb(a, b);
        batch::sphere(a, size);
        batch::capsule(segment, size);
        batch::cone(a, b, size);

        batch::dot(a, b);
        batch::length(a);
        batch::length_squared(a);
        batch::distance(a, b);
        batch::distance_squared(a, b);
        batch::normalize(a);
        batch::fast_normalize(a);
        batch::project(a, b);
        batch::reject(a, b);
        batch::scalar_projection(a, b);
        batch::reflect(a, b);
        batch::refract(a, b, size);
        batch::integrate_position(a, b, size);

        batch::point_point(a, b);
        batch::point_line(a, line);
        batch::point_ray(a, ray);
        batch::point_segment(a, segment);
        batch::point_plane(a, plane);
        batch::point_triangle(a, triangle);
        batch::point_aabb(a, aabb);
        batch::point_sphere(a, sphere);
        batch::line_line(line, other_line);
        batch::line_ray(line, ray);
        batch::ray_ray(ray, other_ray);
        batch::line_segment(line, segment);
        batch::segment_ray(segment, ray);
        batch::segment_segment(segment, other_segment);
        batch::line_plane(line, plane);
        batch::segment_plane(segment, plane);
        batch::plane_plane(plane, other_plane);

        batch::ray_plane(ray, plane);
        batch::ray_sphere(ray, sphere);
        batch::ray_capsule(ray, capsule);
        batch::ray_aabb(ray, aabb);
        batch::line_line_intersection(line, other_line);

        batch::angle(a, b);
        batch::angle(a, b).radians();
        batch::fast_angle(a, b);
        batch::incidence_angle(a, b);
        batch::line_line_angle(line, other_line);
        batch::line_plane_angle(line, plane);
        batch::plane_plane_angle(plane, other_plane);
        batch::in_cone(a, cone);
        batch::within_radius(a, b, size);
    }
    Ok(())
}

pub fn in_one_space<T: Scalar>(ledger: &mut Ledger) -> Outcome {
    let dice = &mut ledger.dice();
    let [u, v] = &dice.columns(Dice::vector::<Vector2<T>>);
    let (flat_ray, segment) = (&dice.column(Dice::ray::<Vector2<T>>), &dice.column(Dice::segment));
    let [a, b, c, d] = &dice.columns(Dice::vector::<Vector3<T>>);
    let (ray, triangle) = (&dice.column(Dice::ray::<Vector3<T>>), &dice.column(Dice::triangle));
    let [plane, other_plane] = &dice.columns(Dice::plane::<Vector3<T>>);
    let [p, q] = &dice.columns(Dice::vector4::<T>);
    let angles = &batch::signed_angle(u, v).on(ledger.engine).to_soa()?;

    batches! { ledger:
        batch::perp_dot(u, v);
        batch::cross(a, b);
        batch::ray_segment(flat_ray, segment);
        batch::ray_triangle(ray, triangle);
        batch::plane_plane_intersection(plane, other_plane);

        batch::signed_angle(u, v);
        batch::signed_angle_about(a, b, c);
        batch::yaw_toward(a, b, c, d);
        batch::of(angles).radians();
        batch::of(angles).degrees();
        batch::of(angles).cos();
        batch::of(angles).sin();

        batch::vec4_add(p, q);
        batch::vec4_mul(p, q);
        batch::vec4_dot(p, q);
        batch::vec4_length(p);
        batch::vec4_normalize(p);
    }
    Ok(())
}
