//! Other crates' vectors, rotations and matrices mean the same as ours.

use abreast::prelude::*;
use nalgebra as na;

#[test]
fn conversions_keep_each_component_in_its_place() {
    let (q, v) = (Quat::from_xyzw(1.0, 2.0, 3.0, 4.0), DVec3::new(1.0, 2.0, 3.0));
    assert_eq!(glam033::Quat::from(q), glam033::Quat::from_xyzw(1.0, 2.0, 3.0, 4.0));
    assert_eq!(na::Quaternion::from(q), na::Quaternion::new(4.0, 1.0, 2.0, 3.0));
    assert_eq!(DVec3::from(glam033::DVec3::new(1.0, 2.0, 3.0)), v);
    assert_eq!(DVec3::from(na::Point3::new(1.0, 2.0, 3.0)), v);
    assert_eq!(na::Vector2::from(v.truncate()), na::Vector2::new(1.0, 2.0));

    let matrix = Mat4::from_cols_array(&std::array::from_fn(|at| at as f32));
    assert_eq!(glam033::Mat4::from(matrix).y_axis, matrix.y_axis.into());
    assert_eq!(na::Matrix4::from(matrix).column(1), na::Vector4::from(matrix.y_axis));
}

#[test]
fn poses_of_nalgebra_move_points_as_they_did() {
    let pose = na::Similarity3::new(na::Vector3::new(1.0, 2.0, 3.0), na::Vector3::new(0.3, -0.2, 0.9), 2.5);
    let point = na::Point3::new(4.0, -5.0, 6.0);
    for (ours, theirs) in [(pose.into(), pose * point), (pose.isometry.into(), pose.isometry * point)] {
        let ours: Transform3<f64> = ours;
        assert!(ours.to_mat4().transform_point3(point.into()).distance(theirs.into()) < 1e-13);
    }
}

#[test]
fn slices_are_inputs_and_outputs() {
    let vectors: Vec<_> = (0..37).map(|at| Vec3::new(at as f32, 1.0, -2.0)).collect();
    let rotations: Vec<_> = vectors.iter().map(|&axis| Quat::from_axis_angle(axis, 1.0)).rev().collect();
    let expected: Vec<_> = rotations.iter().zip(&vectors).map(|(&q, &v)| q * v).collect();
    macro_rules! check {
        ($quaternion:ty, $input:ty, $output:ty) => {
            let a: Vec<$quaternion> = rotations.iter().map(|&q| q.into()).collect();
            let b: Vec<$input> = vectors.iter().map(|&v| v.into()).collect();
            let mut out = [<$output>::from(Vec3::ZERO); 37];
            batch::rotate(&a, &b).write(&mut out).unwrap();
            assert_eq!(out.map(Vec3::from).to_vec(), expected);
            assert_eq!(batch::rotate(a[3], b[3]).to_vec().unwrap(), [expected[3]]);
        };
    }
    check!(glam033::Quat, glam033::Vec3, glam033::Vec3A);
    check!(na::UnitQuaternion<f32>, na::Point3<f32>, na::Vector3<f32>);
}
