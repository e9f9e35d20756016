//! One line for each operation on rotations, matrices and transforms.

use core::ops::{Add, Mul};

use crate::__lift as lift;
use crate::math::*;
use crate::query;
use crate::shape::*;
use crate::soa::Flag;

/// Lifts methods, and links to each from its batch.
macro_rules! lift_methods {
    ($($name:ident $arguments:tt -> $output:ty = $type:ident::$method:ident, cost $cost:literal $(, latency_bound $waits:literal)?;)+) => {
        lift! { in math; $(
            #[doc = concat!("[`", stringify!($type), "::", stringify!($method), "`] for each element.")]
            $name<T> $arguments -> $output = $type::$method, cost $cost $(, latency_bound $waits)?;
        )+}
    };
}

lift! {
    in query;

    /// `rotation * vector` for each element. Each component is within 16 u of the vector's length.
    rotate<T>(rotation: Quaternion<T>, vector: Vector3<T>) -> Vector3<T> = Mul::mul, cost 30;
    /// `a * b` for each element: the rotation `b` followed by `a`. Each component is within 4 u.
    quat_mul<T>(a: Quaternion<T>, b: Quaternion<T>) -> Quaternion<T> = Mul::mul, cost 28;
    /// `a * b` for each element. Each entry is within 4 u of the sum of its terms' sizes.
    mat4_mul<T>(a: Matrix4<T>, b: Matrix4<T>) -> Matrix4<T> = Mul::mul, cost 112;
    /// `matrix * vector` for each element. Each component is within 4 u of the sum of its terms' sizes.
    mat4_mul_vec4<T>(matrix: Matrix4<T>, vector: Vector4<T>) -> Vector4<T> = Mul::mul, cost 28;
    /// `a + b` for each element.
    vec4_add<T>(a: Vector4<T>, b: Vector4<T>) -> Vector4<T> = Add::add, cost 4;
    /// `a * b` for each element, component by component.
    vec4_mul<T>(a: Vector4<T>, b: Vector4<T>) -> Vector4<T> = Mul::mul, cost 4;

    nlerp<T>(from: Quaternion<T>, to: Quaternion<T>, t: T) -> Quaternion<T>, cost 55;
    fast_slerp<T>(from: Quaternion<T>, to: Quaternion<T>, t: T) -> Quaternion<T>, cost 68;
    blend<T>(from: Transform3<T>, to: Transform3<T>, t: T) -> Transform3<T>, cost 110;
    trs_matrix<T>(position: Vector3<T>, rotation: Quaternion<T>, scale: Vector3<T>) -> Matrix4<T>, cost 33;

    integrate_position<V>(position: V, velocity: V, time: V::Float) -> V, cost 6;
    integrate_rotation<T>(rotation: Quaternion<T>, angular_velocity: Vector3<T>, time: T) -> Quaternion<T>, cost 170;
    integrate<T>(transform: Transform3<T>, velocity: Vector3<T>, angular_velocity: Vector3<T>, time: T) -> Transform3<T>, cost 180;

    sphere_in_frustum<T>(sphere: Sphere<Vector3<T>>, frustum: Frustum<T>) -> Flag<T>, cost 48;
    aabb_in_frustum<T>(aabb: Aabb<Vector3<T>>, frustum: Frustum<T>) -> Flag<T>, cost 96;
}

lift_methods! {
    vec4_dot(a: Vector4<T>, b: Vector4<T>) -> T = Vector4::dot, cost 7;
    vec4_length(vector: Vector4<T>) -> T = Vector4::length, cost 30;
    vec4_normalize(vector: Vector4<T>) -> Vector4<T> = Vector4::normalize, cost 60;

    quat_from_axis_angle(axis: Vector3<T>, angle: T) -> Quaternion<T> = Quaternion::from_axis_angle, cost 95;
    quat_from_scaled_axis(vector: Vector3<T>) -> Quaternion<T> = Quaternion::from_scaled_axis, cost 85;
    quat_from_euler(angles: Euler<T>) -> Quaternion<T> = Quaternion::from_euler, cost 125;
    quat_from_rotation_arc(from: Vector3<T>, to: Vector3<T>) -> Quaternion<T> = Quaternion::from_rotation_arc, cost 300;
    quat_look_at(forward: Vector3<T>, up: Vector3<T>) -> Quaternion<T> = Quaternion::look_at, cost 300;
    quat_to_axis_angle(rotation: Quaternion<T>) -> (Vector3<T>, T) = Quaternion::to_axis_angle, cost 100;
    quat_to_euler(rotation: Quaternion<T>) -> Euler<T> = Quaternion::to_euler, cost 180, latency_bound true;
    quat_from_mat4(matrix: Matrix4<T>) -> Quaternion<T> = Quaternion::from_mat4, cost 260;
    quat_angle_between(a: Quaternion<T>, b: Quaternion<T>) -> T = Quaternion::angle_between, cost 110;
    quat_conjugate(rotation: Quaternion<T>) -> Quaternion<T> = Quaternion::conjugate, cost 3;
    quat_dot(a: Quaternion<T>, b: Quaternion<T>) -> T = Quaternion::dot, cost 7;
    quat_inverse(quaternion: Quaternion<T>) -> Quaternion<T> = Quaternion::inverse, cost 30;
    quat_length(quaternion: Quaternion<T>) -> T = Quaternion::length, cost 30;
    quat_normalize(quaternion: Quaternion<T>) -> Quaternion<T> = Quaternion::normalize, cost 65;

    mat4_from_translation(translation: Vector3<T>) -> Matrix4<T> = Matrix4::from_translation, cost 0;
    mat4_from_scale(scale: Vector3<T>) -> Matrix4<T> = Matrix4::from_scale, cost 0;
    mat4_from_rotation_x(angle: T) -> Matrix4<T> = Matrix4::from_rotation_x, cost 35;
    mat4_from_rotation_y(angle: T) -> Matrix4<T> = Matrix4::from_rotation_y, cost 35;
    mat4_from_rotation_z(angle: T) -> Matrix4<T> = Matrix4::from_rotation_z, cost 35;
    mat4_from_axis_angle(axis: Vector3<T>, angle: T) -> Matrix4<T> = Matrix4::from_axis_angle, cost 120;
    mat4_from_quat(rotation: Quaternion<T>) -> Matrix4<T> = Matrix4::from_quat, cost 24;
    mat4_look_at(eye: Vector3<T>, target: Vector3<T>, up: Vector3<T>) -> Matrix4<T> = Matrix4::look_at, cost 240;
    mat4_perspective(fov_y: T, aspect: T, near: T, far: T) -> Matrix4<T> = Matrix4::perspective, cost 95;
    mat4_perspective_gl(fov_y: T, aspect: T, near: T, far: T) -> Matrix4<T> = Matrix4::perspective_gl, cost 95;
    mat4_orthographic(left: T, right: T, bottom: T, top: T, near: T, far: T) -> Matrix4<T> = Matrix4::orthographic, cost 80;
    mat4_orthographic_gl(left: T, right: T, bottom: T, top: T, near: T, far: T) -> Matrix4<T> = Matrix4::orthographic_gl, cost 80;
    mat4_transpose(matrix: Matrix4<T>) -> Matrix4<T> = Matrix4::transpose, cost 0;
    mat4_determinant(matrix: Matrix4<T>) -> T = Matrix4::determinant, cost 47;
    mat4_inverse(matrix: Matrix4<T>) -> Matrix4<T> = Matrix4::inverse, cost 500;
    mat4_is_invertible(matrix: Matrix4<T>) -> Flag<T> = Matrix4::is_invertible, cost 500;
    mat4_is_right_handed(matrix: Matrix4<T>) -> Flag<T> = Matrix4::is_right_handed, cost 150;
    mat4_transform_point3(matrix: Matrix4<T>, point: Vector3<T>) -> Vector3<T> = Matrix4::transform_point3, cost 18;
    mat4_transform_vector3(matrix: Matrix4<T>, vector: Vector3<T>) -> Vector3<T> = Matrix4::transform_vector3, cost 15;
    mat4_transform_normal3(matrix: Matrix4<T>, normal: Vector3<T>) -> Vector3<T> = Matrix4::transform_normal3, cost 100;
    mat4_project_point3(matrix: Matrix4<T>, point: Vector3<T>) -> Vector3<T> = Matrix4::project_point3, cost 56;

    transform(position: Vector3<T>, rotation: Quaternion<T>, scale: Vector3<T>) -> Transform3<T> = Transform3::new, cost 0;
    transform_to_mat4(transform: Transform3<T>) -> Matrix4<T> = Transform3::to_mat4, cost 33;
    transform_from_mat4(matrix: Matrix4<T>) -> Transform3<T> = Transform3::from_mat4, cost 280;

    frustum_from_mat4(view_projection: Matrix4<T>) -> Frustum<T> = Frustum::from_mat4, cost 400;
    frustum_from_mat4_gl(view_projection: Matrix4<T>) -> Frustum<T> = Frustum::from_mat4_gl, cost 400;
}

// Only quaternions convert to and from Euler angles, so these need no prefix.
pub use {quat_from_euler as from_euler, quat_to_euler as to_euler};
