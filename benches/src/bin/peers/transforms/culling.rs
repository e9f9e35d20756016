//! Lists of what a camera may see. About a third of the shapes are in view.
//!
//! glam has no frustum, so its sides are what its users would write: a test of plane after plane that
//! stops early, and a test of four planes at once that has no branch.

use abreast::prelude::*;
use abreast_benches::loops::convert;
use abreast_benches::{Job, Peer, Random, Side, agree, one_thread};
use glam::{Vec3A, Vec4, Vec4Swizzles};

use super::LEN;

fn frustum() -> Frustum {
    let view = Mat4::look_at(Vec3::new(0.1, 0.2, 1.0), Vec3::ZERO, Vec3::Y);
    Frustum::from_mat4(Mat4::perspective(1.0, 1.5, 0.1, 1.8) * view)
}

fn planes(Frustum { left, right, bottom, top, near, far }: Frustum) -> [Vec4; 6] {
    [left, right, bottom, top, near, far].map(Vec4::from)
}

/// The planes in two groups of four, each as its columns of x, y, z and offset.
fn transposed([a, b, c, d, e, f]: [Vec4; 6]) -> [glam::Mat4; 2] {
    [glam::Mat4::from_cols(a, b, c, d).transpose(), glam::Mat4::from_cols(e, f, e, f).transpose()]
}

fn heights(planes: &glam::Mat4, point: Vec4) -> Vec4 {
    planes.x_axis * point.xxxx()
        + planes.y_axis * point.yyyy()
        + (planes.z_axis * point.zzzz() + planes.w_axis)
}

/// A side that lists the shapes that are `visible`, without a branch of its own.
fn list<'a, S: Copy>(shapes: &'a [S], visible: impl Fn(S) -> bool + 'a) -> Side<'a, (Vec<u32>, usize)> {
    Side::new((vec![0; shapes.len()], 0), move |(list, len)| {
        let mut count = 0;
        for (index, &shape) in shapes.iter().enumerate() {
            list[count] = index as u32;
            count += usize::from(visible(shape));
        }
        *len = count;
    })
}

fn race(job: &mut Job, glam: Peer, mut ours: Side<Vec<u32>>, sides: [Side<(Vec<u32>, usize)>; 2]) {
    for mut theirs in sides {
        job.race(glam, LEN, &mut ours, &mut theirs, |a, (b, len)| agree(a.clone(), b[..*len].to_vec(), 0.0));
    }
}

pub fn spheres(job: &mut Job, glam: Peer) {
    let spheres = Random::new(10).many(LEN, |random| Sphere::new(random.vector(), random.fraction() * 0.05));
    let (columns, frustum, engine) = (Soa::from(&spheres[..]), frustum(), one_thread());
    let ours = Side::new(Vec::new(), |list| {
        list.clear();
        batch::sphere_in_frustum(&columns, frustum).on(engine).append_indices(list).unwrap();
    });

    let spheres = convert(&spheres, |sphere| Vec4::from(sphere.center.extend(sphere.radius)));
    let (planes, [sides, ends]) = (planes(frustum), transposed(planes(frustum)));
    let by_plane =
        list(&spheres, |sphere| planes.iter().all(|plane| plane.dot(sphere.with_w(1.0)) >= -sphere.w));
    let by_four = list(&spheres, |sphere| {
        heights(&sides, sphere).min(heights(&ends, sphere)).cmpge(-sphere.wwww()).all()
    });
    race(job, glam, ours, [by_plane, by_four]);
}

pub fn boxes(job: &mut Job, glam: Peer) {
    let boxes =
        Random::new(11).many(LEN, |random| Aabb::around(random.vector(), random.vector().abs() * 0.05));
    let (columns, frustum, engine) = (Soa::from(&boxes[..]), frustum(), one_thread());
    let ours = Side::new(Vec::new(), |list| {
        list.clear();
        batch::aabb_in_frustum(&columns, frustum).on(engine).append_indices(list).unwrap();
    });

    let boxes =
        convert(&boxes, |aabb| (Vec4::from(aabb.center().extend(1.0)), Vec3A::from(aabb.size() * 0.5)));
    let (planes, groups) = (planes(frustum), transposed(planes(frustum)));
    let sizes = groups.map(|group| group.abs());
    let by_plane = list(&boxes, |(center, half)| {
        planes.iter().all(|&plane| plane.dot(center) >= -Vec3A::from_vec4(plane).abs().dot(half))
    });
    let by_four = list(&boxes, |(center, half)| {
        let reach = |at: usize| {
            let glam::Mat4 { x_axis, y_axis, z_axis, .. } = sizes[at];
            heights(&groups[at], center) + (x_axis * half.x + y_axis * half.y + z_axis * half.z)
        };
        reach(0).min(reach(1)).cmpge(Vec4::ZERO).all()
    });
    race(job, glam, ours, [by_plane, by_four]);
}
