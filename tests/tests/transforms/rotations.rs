//! The conventions of rotations, and the promises that span several operations.

use std::f32::consts::{FRAC_PI_2, PI};

use abreast::prelude::*;
use approx::assert_abs_diff_eq;

use crate::{many, rotation, vector};

#[test]
fn a_quarter_turn_about_y_takes_x_to_minus_z() {
    let quaternions = [
        Quat::from_axis_angle(Vec3::Y, FRAC_PI_2),
        Quat::from_rotation_y(FRAC_PI_2),
        Quat::from_euler(Euler { yaw: FRAC_PI_2, ..Euler::default() }),
    ];
    for turn in quaternions {
        assert_abs_diff_eq!(turn * Vec3::X, -Vec3::Z, epsilon = 2e-7);
    }
    assert_abs_diff_eq!(Mat4::from_rotation_y(FRAC_PI_2).transform_vector3(Vec3::X), -Vec3::Z);
}

#[test]
fn defaults_are_the_identity() {
    assert_eq!((Quat::default(), Mat4::default()), (Quat::IDENTITY, Mat4::IDENTITY));
    assert_eq!((Transform::default(), Transform::default().to_mat4()), (Transform::IDENTITY, Mat4::IDENTITY));
}

#[test]
fn a_quaternion_and_a_matrix_from_one_axis_and_angle_agree() {
    for (axis, angle) in many(1, 200, |rng| (vector(rng), rng.f32() * 7.0)) {
        let matrix = Quat::from_axis_angle(axis, angle).to_mat4();
        assert_eq!(matrix, Mat4::from_axis_angle(axis, angle));
        let theirs = glam::DMat4::from_axis_angle(glam::DVec3::from(axis.cast()).normalize(), angle.into());
        assert_abs_diff_eq!(matrix.cast(), DMat4::from(theirs), epsilon = 1e-6);
        for (axis, about) in
            [(Vec3::X, Quat::from_rotation_x(angle)), (Vec3::Z, Quat::from_rotation_z(angle))]
        {
            assert_eq!(about, Quat::from_axis_angle(axis, angle));
        }
    }
}

#[test]
fn rotating_agrees_with_glam_in_f64() {
    for (q, v) in many(2, 500, |rng| (rotation(rng).cast::<f64>().normalize(), vector(rng).cast::<f64>())) {
        let theirs = DVec3::from(glam::DQuat::from(q) * glam::DVec3::from(v));
        assert_abs_diff_eq!(q * v, theirs, epsilon = 2e-15);
        assert_abs_diff_eq!((q.cast::<f32>() * v.cast()).cast(), theirs, epsilon = 1e-6);
    }
}

#[test]
fn slerp_keeps_its_angular_speed_between_any_two_orientations() {
    for (from, other) in many(3, 100, |rng| (rotation(rng), rotation(rng))) {
        let opposite = from * Quat::from_axis_angle(other.xyz(), PI);
        for to in [other, from, -from, opposite, from * Quat::from_rotation_x(1e-3)] {
            let at = |step: u8| from.slerp(to, f32::from(step) / 16.0);
            for step in 0..16 {
                assert_abs_diff_eq!(
                    at(step).angle_between(at(step + 1)),
                    from.angle_between(to) / 16.0,
                    epsilon = 1e-6
                );
            }
        }
    }
}

#[test]
fn at_a_pitch_of_ninety_degrees_all_three_axes_still_turn() {
    for pitch in [FRAC_PI_2, -FRAC_PI_2] {
        let upright = Quat::from_rotation_y(0.7) * Quat::from_rotation_x(pitch) * Quat::from_rotation_z(-0.3);
        // The axes of three small turns span a unit volume. Two of Euler's would coincide here.
        let [x, y, z] = [Vec3::X, Vec3::Y, Vec3::Z]
            .map(|axis| (upright * Quat::from_axis_angle(axis, 0.1) * upright.conjugate()).to_axis_angle().0);
        assert_abs_diff_eq!(x.dot(y.cross(z)), 1.0, epsilon = 1e-5);
    }
}

#[test]
fn euler_angles_come_back_as_the_same_rotation_through_both_poles() {
    for Vec3 { x: yaw, y: roll, z: side } in many(4, 200, |rng| vector(rng) * PI) {
        for off in [0.0, 1e-7, -1e-6, 1e-5, -1e-4, 1e-2, -0.5] {
            let pitch = FRAC_PI_2.copysign(side) + off;
            let q = Quat::from_euler(Euler { pitch, yaw, roll });
            let composed =
                Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch) * Quat::from_rotation_z(roll);
            assert!(q.angle_between(composed) < 5e-7);
            assert!(q.angle_between(Quat::from_euler(q.to_euler())) < 1e-6, "{pitch} {yaw} {roll}");
        }
    }
}

#[test]
fn shear_is_removed_to_leave_the_nearest_rotation() {
    for (q, frame, spread) in many(5, 200, |rng| (rotation(rng), rotation(rng), vector(rng))) {
        // A stretch along any three perpendicular axes is symmetric, so `q` is the polar factor.
        let (q, frame) = (q.cast::<f64>().normalize(), frame.cast::<f64>().normalize().to_mat4());
        for reach in [1e-9, 1e-3, 3.0] {
            let scale = DVec3::from(spread.to_array().map(|x| (f64::from(x) * reach).exp()));
            let matrix = q.to_mat4() * frame * DMat4::from_scale(scale) * frame.transpose();
            assert!(DQuat::try_from_mat4(matrix).unwrap().angle_between(q) < 1e-12);
        }
    }
}

#[test]
fn what_has_no_rotation_or_inverse_is_reported() {
    assert_eq!(Quat::try_look_at(Vec3::ZERO, Vec3::Y), None);
    assert_eq!(Quat::try_look_at(Vec3::X, Vec3::splat(f32::NAN)), None);
    assert_eq!(Quat::try_look_at(-Vec3::Z, Vec3::ZERO), Some(Quat::IDENTITY));
    for scale in [0.0, f32::NAN, f32::INFINITY] {
        let matrix = Mat4::from_rotation_x(1.0) * Mat4::from_scale(Vec3::new(1.0, scale, 1.0));
        assert_eq!((Quat::try_from_mat4(matrix), matrix.try_inverse()), (None, None));
    }
    assert_eq!(Mat4::from_scale(Vec3::splat(1e-40)).try_inverse(), None, "the inverse overflows");
    assert_eq!(Mat4::from_translation(Vec3::X).try_inverse(), Some(Mat4::from_translation(-Vec3::X)));
}
