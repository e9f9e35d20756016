//! Mistakes that must not compile. Each comment is a part of the first message for the line below it.

use abreast::prelude::*;

fn precision(points: Soa<Vec3>, wall: DSegment3, mesh: MeshIndex<f64>) {
    // share one precision
    let _ = batch::point_segment(&points, wall);
    // share one precision
    let _ = mesh.nearest(&points);
    // share one precision
    let _ = batch::length(&points).less_than(1f64);
    // share one precision
    let _ = batch::slerp(Quat::IDENTITY, Quat::IDENTITY, &[0.5f64]);
}

fn dimension(points: Vec<Vec2>, wall: Segment3, mesh: MeshIndex) {
    // one dimension (2D or 3D)
    let _ = batch::point_segment(&points, wall);
    // one dimension (2D or 3D)
    let _ = mesh.signed_distance(&points);
    // one dimension (2D or 3D)
    let _ = batch::cross(&points, Vec3::X);
}

fn borrows(columns: Soa<Vec3>, list: Vec<Vec3>, other: Vec<Vec3>, wall: Segment3, mesh: MeshIndex) {
    // borrow a `Soa`, `Vec` or array with `&`
    let _ = batch::point_segment(columns, wall);
    // borrow a `Soa`, `Vec` or array with `&`
    let _ = mesh.nearest(list);
    // pass a single value without it
    let _ = batch::point_segment(&other, &wall);
}

fn foreign_types(points: Vec<(f32, f32, f32)>) {
    // `soa::Element` or `batch::field`
    let _ = batch::reflect(&points, Vec3::X);
}

fn parts(points: Soa<Vec3>, wall: Segment3) {
    // is not a 2D or 3D vector
    let _ = batch::reflect(batch::point_segment(&points, wall), Vec3::X);
    // has no such part
    let _ = batch::reflect(&points, Vec3::X).distance();
    // name it first, as in `.distance()`
    let _ = batch::point_segment(&points, wall).argmin();
    // name it first, as in `.distance()`
    let _ = batch::point_segment(&points, wall).less_than(1.0);
}

fn outputs(
    points: Soa<Vec3>,
    wall: Segment3,
    doubles: &mut Vec<f64>,
    singles: &mut [f32],
    flat: &mut Soa<Vec2>,
) {
    // cannot be written to
    let _ = batch::point_segment(&points, wall).distance().write(doubles);
    // name it first, as in `.distance()`
    let _ = batch::point_segment(&points, wall).write(singles);
    // cannot be written to
    let _ = batch::reflect(&points, Vec3::X).write(flat);
    // cannot be written to
    let _ = batch::length(&points).less_than(1.0).write(singles);
}
