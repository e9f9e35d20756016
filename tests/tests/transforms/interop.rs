//! Bytes for shaders, the types of glam and mint, and the stored forms of serde.

use abreast::prelude::*;
use serde_json::json;

use crate::{engines, many, rotation, vector};

#[test]
fn a_matrix_casts_to_its_columns_in_order() {
    let entries: [f32; 16] = std::array::from_fn(|at| at as f32);
    let matrix = Mat4::from_cols_array(&entries);
    assert_eq!(matrix.y_axis, Vec4::new(4.0, 5.0, 6.0, 7.0));
    assert_eq!(bytemuck::cast_slice::<_, u8>(&[matrix]), bytemuck::bytes_of(&entries));
    assert_eq!(glam::Mat4::from(matrix).y_axis, matrix.y_axis.into());
    assert_eq!(mint::ColumnMatrix4::from(matrix).y, matrix.y_axis.into());
    assert_eq!(Mat4::from_cols_array_2d(&matrix.to_cols_array_2d()), matrix);
}

#[test]
fn conversions_keep_each_component_in_its_place() {
    let q = Quat::from_xyzw(1.0, 2.0, 3.0, 4.0);
    assert_eq!(glam::Quat::from(q), glam::Quat::from_xyzw(1.0, 2.0, 3.0, 4.0));
    assert_eq!(mint::Quaternion::from(q), mint::Quaternion { v: [1.0, 2.0, 3.0].into(), s: 4.0 });
    assert_eq!(Vec3::from(glam::Vec3A::new(1.0, 2.0, 3.0)), q.xyz());
    assert_eq!(DVec2::from(mint::Point2 { x: 1.0, y: 2.0 }), DVec2::new(1.0, 2.0));
}

#[test]
fn slices_of_other_crates_are_inputs_and_outputs() {
    let (rotations, vectors) = (many(1, 19, rotation), many(2, 19, vector));
    let expected: Vec<_> = rotations.iter().zip(&vectors).map(|(&q, &v)| q * v).collect();
    macro_rules! check {
        ($quaternion:ty, $input:ty, $output:ty) => {
            let a: Vec<$quaternion> = rotations.iter().map(|&q| q.into()).collect();
            let b: Vec<$input> = vectors.iter().map(|&v| v.into()).collect();
            for engine in engines() {
                let mut out = [<$output>::from(Vec3::ZERO); 19];
                batch::rotate(&a, &b).on(engine).write(&mut out).unwrap();
                assert_eq!(out.map(Vec3::from).to_vec(), expected);
                assert_eq!(batch::rotate(a[3], b[3]).on(engine).to_vec().unwrap(), [expected[3]]);
            }
        };
    }
    check!(glam::Quat, glam::Vec3, glam::Vec3A);
    check!(glam::Quat, glam::Vec3A, glam::Vec3);
    check!(mint::Quaternion<f32>, mint::Point3<f32>, mint::Vector3<f32>);
}

/// These names are a stored format: files written with them must stay readable.
#[test]
fn stored_forms_keep_their_field_names() {
    macro_rules! pin {
        ($($value:expr => $form:tt;)+) => {$(
            assert_eq!(serde_json::to_value(&$value).unwrap(), json!($form));
            assert_eq!($value, same_type(&$value, serde_json::from_value(json!($form)).unwrap()));
        )+};
    }
    fn same_type<T>(_: &T, value: T) -> T {
        value
    }
    let (a, b, c) = (Vec2::new(1.0, 2.0), Vec2::new(3.0, 4.0), Vec4::new(1.0, 2.0, 3.0, 4.0));
    let (ja, jb) = (json!({"x": 1.0, "y": 2.0}), json!({"x": 3.0, "y": 4.0}));
    let (j3, j4) = (json!({"x": 1.0, "y": 2.0, "z": 3.0}), json!({"x": 1.0, "y": 2.0, "z": 3.0, "w": 4.0}));
    pin! {
        Euler { pitch: 1.0, yaw: 2.0, roll: 3.0 } => {"pitch": 1.0, "yaw": 2.0, "roll": 3.0};
        Transform::new(c.truncate(), Quat::from_vec4(c), c.truncate()) => {"position": j3, "rotation": j4, "scale": j3};
        Mat4::from_cols(c, c, c, c) => {"x_axis": j4, "y_axis": j4, "z_axis": j4, "w_axis": j4};
        Frustum { left: c, right: c, bottom: c, top: c, near: c, far: c }
            => {"left": j4, "right": j4, "bottom": j4, "top": j4, "near": j4, "far": j4};
        Ray::new(a, b) => {"origin": ja, "direction": jb};
        Line::new(a, b) => {"origin": ja, "direction": jb};
        Plane::new(a, b) => {"point": ja, "normal": jb};
        Aabb::new(a, b) => {"min": ja, "max": jb};
        Triangle::new(a, b, a) => {"a": ja, "b": jb, "c": ja};
        Sphere::new(a, 5.0) => {"center": ja, "radius": 5.0};
        Capsule { segment: Segment::new(a, b), radius: 5.0 } => {"segment": {"start": ja, "end": jb}, "radius": 5.0};
        Cone::new(a, b, 0.0).with_range(5.0) => {"apex": ja, "direction": jb, "range": 5.0, "sin": 0.0, "cos": 1.0};
        Soa::from_iter([a, b]) => [ja, jb];
    }
}
