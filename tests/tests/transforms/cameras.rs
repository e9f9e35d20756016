//! Projections, and what a frustum holds.

use abreast::prelude::*;
use approx::assert_relative_eq;
use glam::camera::rh::proj::{directx, opengl};

use crate::{many, vector};

#[test]
fn cameras_have_the_conventions_of_glam() {
    let (eye, target) = (Vec3::new(1.0, 2.0, 3.0), Vec3::new(-4.0, 0.5, 1.0));
    let pairs = [
        (Mat4::perspective(1.0, 1.5, 0.1, 50.0), directx::perspective(1.0, 1.5, 0.1, 50.0)),
        (Mat4::perspective_gl(1.0, 1.5, 0.1, 50.0), opengl::perspective(1.0, 1.5, 0.1, 50.0)),
        (Mat4::perspective_infinite(1.0, 1.5, 0.1), directx::perspective_infinite(1.0, 1.5, 0.1)),
        (
            Mat4::perspective(1.0, 1.5, f32::INFINITY, 0.1),
            directx::perspective_infinite_reverse(1.0, 1.5, 0.1),
        ),
        (
            Mat4::orthographic(-1.0, 2.0, 3.0, 5.0, 0.5, 9.0),
            directx::orthographic(-1.0, 2.0, 3.0, 5.0, 0.5, 9.0),
        ),
        (
            Mat4::orthographic_gl(-1.0, 2.0, 3.0, 5.0, 0.5, 9.0),
            opengl::orthographic(-1.0, 2.0, 3.0, 5.0, 0.5, 9.0),
        ),
        (
            Mat4::look_at(eye, target, Vec3::Y),
            glam::camera::rh::view::look_at_mat4(eye.into(), target.into(), glam::Vec3::Y),
        ),
    ];
    for (ours, theirs) in pairs {
        assert_relative_eq!(ours, Mat4::from(theirs), max_relative = 1e-6);
    }
}

#[test]
fn a_frustum_holds_the_points_that_project_into_view() {
    let view = Mat4::look_at(Vec3::new(0.5, 1.0, 2.0), Vec3::ZERO, Vec3::Y);
    let points = many(1, 500, |rng| Sphere::new(vector(rng) * 3.0, 0.0));
    let lenses = [
        (Mat4::perspective(1.0, 1.5, 1.0, 3.0), 0.0),
        (Mat4::perspective(1.0, 1.5, 3.0, 1.0), 0.0),
        (Mat4::perspective_infinite(1.0, 1.5, 1.0), 0.0),
        (Mat4::perspective(1.0, 1.5, f32::INFINITY, 1.0), 0.0),
        (Mat4::orthographic(-1.0, 2.0, -2.0, 1.0, 1.0, 3.0), 0.0),
        (Mat4::perspective_gl(1.0, 1.5, 1.0, 3.0), -1.0),
        (Mat4::perspective_gl(1.0, 1.5, 1.0, f32::INFINITY), -1.0),
    ];
    for (lens, least_depth) in lenses {
        let (camera, screen) = (lens * view, Aabb::new(Vec3::new(-1.0, -1.0, least_depth), Vec3::ONE));
        let frustum =
            if least_depth == 0.0 { Frustum::from_mat4(camera) } else { Frustum::from_mat4_gl(camera) };
        let shown: Vec<u32> = (0..500)
            .filter(|&at| screen.contains(camera.project_point3(points[at as usize].center)))
            .collect();
        assert!((5..400).contains(&shown.len()));
        assert_eq!(batch::sphere_in_frustum(&points, frustum).indices().unwrap(), shown);
    }
}

#[test]
fn bounds_that_hold_the_whole_frustum_are_in_view() {
    let frustum = Frustum::from_mat4(Mat4::perspective(1.0, 1.0, 1.0, 10.0));
    for size in [100.0, f32::MAX, f32::INFINITY] {
        assert!(query::aabb_in_frustum(Aabb::around(Vec3::ZERO, Vec3::splat(size)), frustum));
        assert!(query::sphere_in_frustum(Sphere::new(Vec3::ZERO, size), frustum));
    }
    let behind = Aabb::new(Vec3::new(f32::NEG_INFINITY, f32::NEG_INFINITY, 1.0), Vec3::splat(f32::INFINITY));
    assert!(!query::aabb_in_frustum(behind, frustum));
}

#[test]
fn a_radius_counts_in_world_units() {
    let frustum = Frustum::from_mat4(Mat4::perspective(90f32.to_radians(), 1.0, 1.0, 100.0));
    // The centre is 2 from the right plane.
    let center = Vec3::new(10.0 + 8f32.sqrt(), 0.0, -10.0);
    assert_eq!(
        [1.99, 2.01].map(|radius| query::sphere_in_frustum(Sphere::new(center, radius), frustum)),
        [false, true]
    );
}
