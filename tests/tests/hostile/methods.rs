//! The methods of numbers, vectors, rotations, matrices and shapes that no registered query repeats.

use abreast::batch::Kernel;
use abreast::prelude::*;

use crate::alike::{assert_alike, engines};
use crate::draw::Draw;

pub fn check<T: Scalar>(draw: &mut Draw<'_>) {
    let matrices = draw.list(11, |draw| Matrix4::from_cols_array(&[(); 16].map(|()| draw.any::<T>())));
    matrices.iter().for_each(|&matrix| of_one_lane(matrix));
    for which in 0..METHODS {
        for engine in engines() {
            let got = batch::map(Method(which), &matrices).on(engine).to_vec().unwrap();
            for (got, &matrix) in got.into_iter().zip(&matrices) {
                assert_alike(got, method(which, matrix), (which, engine.backend(), matrix));
            }
        }
    }
}

struct Method(usize);

impl<T: Scalar> Kernel<Matrix4<T>> for Method {
    type Output = Matrix4<T>;

    fn apply<F: Float<Scalar = T>>(&self, input: Matrix4<F>) -> Matrix4<F> {
        method(self.0, input)
    }
}

const METHODS: usize = 19;

/// Some methods, with sixteen numbers as their arguments and sixteen as their results.
fn method<F: Float>(which: usize, m: Matrix4<F>) -> Matrix4<F> {
    let (p, q) = (m.x_axis, m.y_axis);
    let [a, b, c] = [p, q, m.z_axis].map(Vector4::truncate);
    let (Vector4 { x, y, z, w }, turn) = (m.w_axis, Quaternion::from_vec4(p));
    let flag = |mask| F::select(mask, F::one(), F::zero());
    let quads = |[a, b, c, d]: [Vector4<F>; 4]| Matrix4::from_cols(a, b, c, d);
    let numbers = |four: [F; 4]| quads(four.map(Vector4::splat));
    let vectors = |four: [Vector3<F>; 4]| quads(four.map(|vector| vector.extend(w)));
    let turns = |four: [Quaternion<F>; 4]| quads(four.map(Quaternion::to_vec4));
    let (aabb, other) = (Aabb::new(a, b), Aabb::around(c, m.w_axis.truncate()));
    match which {
        0 => numbers([x.sin(), x.cos(), y.asin(), y.acos()]),
        1 => numbers([x.atan2(y), x.floor(), y.round_ties_even(), x.div_or_zero(y)]),
        2 => numbers([x.clamp(y, z), x.copysign(y), x.times_sign(y), flag(x.is_nan())]),
        3 => vectors([a.min(b), a.max(b), a.abs(), a.lerp(b, x)]),
        4 => vectors([a / b, -a / x, a.truncate().perp().extend(z), Vector3::select(x.less(y), a, b)]),
        5 => numbers([a.min_element(), a.max_element(), p.max_element(), p.element_sum()]),
        6 => numbers([a.is_finite(), p.is_finite(), turn.is_finite(), m.is_finite()].map(flag)),
        7 => quads([p.min(q), p.max(q), p.abs(), p.lerp(q, x)]),
        8 => numbers([p.length_squared(), turn.length_squared(), turn.xyz().x, flag(aabb.contains(c))]),
        9 => {
            let about =
                [Quaternion::from_rotation_x, Quaternion::from_rotation_y, Quaternion::from_rotation_z];
            turns([about[0](x), about[1](y), about[2](z), Quaternion::from_xyzw(x, y, z, w) * x])
        }
        10 => {
            let to = Quaternion::from_vec4(q);
            turns([turn.slerp(to, x), turn.nlerp(to, x), turn.fast_slerp(to, x), -turn + to])
        }
        11 => turn.to_mat4(),
        12 => Matrix4::perspective_infinite(x, y, z),
        13 => Matrix4::from_scale_rotation_translation(b, turn, c),
        14 => {
            let (scale, rotation, translation) = m.to_scale_rotation_translation();
            quads([scale.extend(w), rotation.to_vec4(), translation.extend(w), p])
        }
        15 => {
            let angle = query::angle(a, b);
            numbers([angle.radians(), angle.degrees(), angle.cos(), angle.sin()])
        }
        16 => {
            let (line, triangle) = (Line::through(a, b), Triangle::new(a, b, c));
            vectors([Segment::new(a, b).at(x), Ray::new(a, b).at(x), line.at(x), triangle.at(c)])
        }
        17 => vectors([aabb.center(), aabb.size(), aabb.union(other).min, Segment::new(a, b).direction()]),
        _ => {
            let seen = query::in_cone(c, Cone::new(a, b, x).with_range(y));
            numbers([flag(aabb.overlaps(other)), flag(seen), x.min(y), x.max(y)])
        }
    }
}

/// What only plain numbers can do. A `try_` form gives nothing, or what the plain form does, which is finite.
fn of_one_lane<T: Scalar>(m: Matrix4<T>) {
    let (a, b) = (m.x_axis.truncate(), m.y_axis.truncate());
    if let Some(unit) = a.try_normalize() {
        assert!(unit == a.normalize() && unit.is_finite(), "{a:?}");
    }
    if let Some(inverse) = m.try_inverse() {
        assert!(inverse == m.inverse() && inverse.is_finite(), "{m:?}");
    }
    if let Some(rotation) = Quaternion::try_look_at(a, b) {
        assert!(rotation == Quaternion::look_at(a, b) && rotation.is_finite(), "{a:?}, {b:?}");
    }
    if let Some(rotation) = Quaternion::try_from_mat4(m) {
        assert!(rotation == Quaternion::from_mat4(m) && rotation.is_finite(), "{m:?}");
    }
    assert_alike(m.cast::<f64>().cast(), m, "a cast there and back");
    assert_alike(Matrix4::from_cols_array_2d(&m.to_cols_array_2d()).to_cols_array(), m.to_cols_array(), m);
    let (flat, turn) = (a.truncate(), Quaternion::from_array(m.z_axis.to_array()));
    assert_alike(Vector2::from_array(flat.to_array()), flat, flat);
    assert_alike(Vector3::from_array(a.to_array()), a, a);
    assert_alike(Vector4::from_array(m.w_axis.to_array()), m.w_axis, m);
    let pose = Transform3::new(a, turn, b);
    assert_alike(pose.cast::<f64>().cast(), pose, "a cast there and back");
}
