//! Rotations, matrices, cameras and skeletons.

use abreast::jobs::Hierarchy;
use abreast::prelude::*;

use crate::dice::{Dice, Form, LEN};
use crate::ledger::{Ledger, Outcome, batches, values};

fn transform<T: Scalar>(dice: &mut Dice) -> Transform3<T> {
    Transform3::new(dice.vector(), Vector3::rotation(dice), dice.vector())
}

pub fn rotations<T: Scalar>(ledger: &mut Ledger) -> Outcome {
    let dice = &mut ledger.dice();
    let [p, q] = &dice.columns(Vector3::<T>::rotation);
    let [a, b] = &dice.columns(Dice::vector::<Vector3<T>>);
    let [from, to] = &dice.columns(transform::<T>);
    let (t, angle) = (&dice.column(Dice::size::<T>), &dice.column(Dice::number::<T>));
    let unnormalized = &dice.column(|dice| Quaternion::from_vec4(dice.vector4::<T>()));
    let euler =
        &dice.column(|dice| Euler::<T> { pitch: dice.number(), yaw: dice.number(), roll: dice.number() });

    batches! { ledger:
        batch::rotate(p, a);
        batch::quat_mul(p, q);
        batch::quat_angle_between(p, q);
        batch::quat_conjugate(p);
        batch::quat_dot(p, q);
        batch::quat_inverse(unnormalized);
        batch::quat_length(unnormalized);
        batch::quat_normalize(unnormalized);

        batch::slerp(p, q, t);
        batch::nlerp(p, q, t);
        batch::fast_slerp(p, q, t);
        batch::blend(from, to, t);
        batch::integrate_rotation(p, a, t);
        batch::integrate(from, a, b, t);

        batch::quat_from_axis_angle(a, angle);
        batch::quat_from_scaled_axis(a);
        batch::quat_from_euler(euler);
        batch::quat_from_rotation_arc(a, b);
        batch::quat_look_at(a, b);
        batch::quat_to_axis_angle(p);
        batch::quat_to_euler(p);

        batch::transform(a, p, b);
        batch::transform_to_mat4(from);
        batch::trs_matrix(a, p, b);
        batch::mat4_from_quat(p);
    }
    Ok(())
}

pub fn matrices<T: Scalar>(ledger: &mut Ledger) -> Outcome {
    let dice = &mut ledger.dice();
    let [m, n] = &dice.columns(Dice::matrix::<T>);
    let [a, b, c] = &dice.columns(Dice::vector::<Vector3<T>>);
    let [left, right, bottom, top, angle] = &dice.columns(Dice::number::<T>);
    let [fov, aspect, near, far] = &dice.columns(Dice::size::<T>);
    let vector = &dice.column(Dice::vector4::<T>);
    let (sphere, aabb) = (&dice.column(Dice::sphere::<Vector3<T>>), &dice.column(Dice::aabb::<Vector3<T>>));
    let frustum = &dice.column(|dice| Frustum::from_mat4(dice.matrix::<T>()));

    batches! { ledger:
        batch::mat4_from_translation(a);
        batch::mat4_from_scale(a);
        batch::mat4_from_rotation_x(angle);
        batch::mat4_from_rotation_y(angle);
        batch::mat4_from_rotation_z(angle);
        batch::mat4_from_axis_angle(a, angle);
        batch::mat4_look_at(a, b, c);
        batch::mat4_perspective(fov, aspect, near, far);
        batch::mat4_perspective_gl(fov, aspect, near, far);
        batch::mat4_orthographic(left, right, bottom, top, near, far);
        batch::mat4_orthographic_gl(left, right, bottom, top, near, far);

        batch::mat4_mul(m, n);
        batch::mat4_mul_vec4(m, vector);
        batch::mat4_transpose(m);
        batch::mat4_determinant(m);
        batch::mat4_inverse(m);
        batch::mat4_is_invertible(m);
        batch::mat4_is_right_handed(m);
        batch::quat_from_mat4(m);
        batch::transform_from_mat4(m);

        batch::mat4_transform_point3(m, a);
        batch::mat4_transform_vector3(m, a);
        batch::mat4_transform_normal3(m, a);
        batch::mat4_project_point3(m, a);

        batch::frustum_from_mat4(m);
        batch::frustum_from_mat4_gl(m);
        batch::sphere_in_frustum(sphere, frustum);
        batch::aabb_in_frustum(aabb, frustum);
    }
    Ok(())
}

pub fn skeletons<T: Scalar>(ledger: &mut Ledger) -> Outcome {
    const JOINTS: u32 = 11;
    let (dice, engine) = (&mut ledger.dice(), ledger.engine);
    let parents: Vec<_> = (0..JOINTS).map(|joint| (joint > 0).then(|| dice.below(joint))).collect();
    let skeleton = Hierarchy::new(&parents)?;
    let poses: Vec<_> = (0..JOINTS).map(|_| dice.tame(83, Dice::matrix::<T>)).collect();
    let palette = &dice.tame(JOINTS as usize, Dice::matrix::<T>)[..];
    let joints = &dice.tame(LEN, |dice| [(); 4].map(|()| dice.below(JOINTS)))[..];
    let weights = &dice.column(Dice::vector4::<T>);
    let [positions, normals] = &dice.columns(Dice::vector::<Vector3<T>>);
    let (mut one, mut all) = (palette.to_vec(), poses.concat());

    batches! { ledger:
        batch::skin(palette, joints, weights, positions, normals);
        batch::skin_matrix(palette, joints, weights);
    }
    values! { ledger:
        (skeleton.propagate(palette, &mut one, engine)?, one);
        (skeleton.propagate_instances(|joint| &poses[joint], &mut all, engine)?, all);
    }
    Ok(())
}
