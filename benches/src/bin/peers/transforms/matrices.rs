//! Composing, applying, multiplying and inverting matrices.

use abreast::prelude::*;
use abreast_benches::loops::{convert, each, packets, pairwise, unpack, vectors_x8};
use abreast_benches::{Job, Peer, Random, Side, agree, one_thread};
use glam::{Affine3A, Vec3A};
use ultraviolet::{Mat3x8, Mat4x8, Vec3x8, Vec4x8, f32x8};

use super::{LEN, ULTRAVIOLET, components, entries, parts, rotors, transform};

/// Every side ends with a slice of matrices, ready for upload.
pub fn trs_matrix(job: &mut Job, glam: Peer) {
    let transforms = Random::new(3).many(LEN, transform);
    let (columns, engine) = (Soa::from(&transforms[..]), one_thread());
    let mut ours = Side::new(vec![Mat4::ZERO; LEN], |out| {
        batch::transform_to_mat4(&columns).on(engine).write(out).unwrap();
    });

    let mut theirs =
        each(convert(&transforms, parts), |(s, r, t)| glam::Mat4::from_scale_rotation_translation(s, r, t));
    job.race(glam, LEN, &mut ours, &mut theirs, |a, b| agree(entries(a.clone()), entries(b.clone()), 1e-5));

    let packed = packets(&transforms, |t| {
        (vectors_x8(t.map(|t| t.scale)), rotors(t.map(|t| t.rotation)), vectors_x8(t.map(|t| t.position)))
    });
    let mut theirs = each(packed, |(scale, rotor, position)| {
        let [x, y, z] = rotor.into_matrix().cols;
        let (x, y, z, zero) = (x * scale.x, y * scale.y, z * scale.z, f32x8::ZERO);
        let halves = [
            f32x8::transpose([x.x, x.y, x.z, zero, y.x, y.y, y.z, zero]),
            f32x8::transpose([z.x, z.y, z.z, zero, position.x, position.y, position.z, f32x8::ONE]),
        ];
        std::array::from_fn::<_, 8, _>(|lane| [halves[0][lane], halves[1][lane]])
    });
    job.race(ULTRAVIOLET, LEN, &mut ours, &mut theirs, |a, b| {
        agree(entries(a.clone()), b.iter().flatten().flatten().flat_map(|half| half.to_array()), 1e-5)
    });
}

pub fn transform_points(job: &mut Job, glam: Peer) {
    let mut random = Random::new(4);
    let (matrix, points) = (transform(&mut random).to_mat4(), random.many(LEN, Random::vector));
    let (columns, engine) = (Soa::from(&points[..]), one_thread());
    let mut ours = Side::new(Soa::zeroed(LEN), |out| {
        batch::mat4_transform_point3(matrix, &columns).on(engine).write(out).unwrap();
    });

    let affine = Affine3A::from_mat4(matrix.into());
    let mut theirs = each(convert(&points, Vec3A::from), |point| affine.transform_point3a(point));
    job.race(glam, LEN, &mut ours, &mut theirs, |a, b| agree(components(a), components(b.clone()), 1e-5));
    let mut theirs = each(convert(&points, glam::Vec3::from), |point| affine.transform_point3(point));
    job.race(glam, LEN, &mut ours, &mut theirs, |a, b| agree(components(a), components(b.clone()), 1e-5));

    let [x, y, z, origin] = matrix.to_cols_array_2d().map(|[x, y, z, _]| Vec3x8::new_splat(x, y, z));
    let linear = Mat3x8::new(x, y, z);
    let mut theirs = each(packets(&points, vectors_x8), |point| linear * point + origin);
    job.race(ULTRAVIOLET, LEN, &mut ours, &mut theirs, |a, b| {
        agree(components(a), unpack(b, |v| [v.x, v.y, v.z]), 1e-5)
    });
}

fn matrices(seed: u64) -> Vec<Mat4> {
    Random::new(seed).many(LEN, |random| transform(random).to_mat4())
}

fn glam_products(a: &[Mat4], b: &[Mat4]) -> Side<'static, Vec<glam::Mat4>> {
    pairwise(convert(a, glam::Mat4::from), convert(b, glam::Mat4::from), |a, b| a * b)
}

pub fn products_in_columns(job: &mut Job, glam: Peer) {
    let (a, b) = (matrices(5), matrices(6));
    let (left, right, engine) = (Soa::from(&a[..]), Soa::from(&b[..]), one_thread());
    let mut ours =
        Side::new(Soa::zeroed(LEN), |out| batch::mat4_mul(&left, &right).on(engine).write(out).unwrap());
    job.race(glam, LEN, &mut ours, &mut glam_products(&a, &b), |a, b| {
        agree(entries(a), entries(b.clone()), 1e-5)
    });

    let pack = |matrices: [Mat4; 8]| {
        let column =
            |at: usize| Vec4x8::from(matrices.map(|m| ultraviolet::Vec4::from(m.to_cols_array_2d()[at])));
        Mat4x8::new(column(0), column(1), column(2), column(3))
    };
    let mut theirs = pairwise(packets(&a, pack), packets(&b, pack), |a, b| a * b);
    job.race(ULTRAVIOLET, LEN, &mut ours, &mut theirs, |a, b| {
        agree(entries(a), unpack(b, |m| *m.as_array()), 1e-5)
    });
}

pub fn products_in_slices(job: &mut Job, glam: Peer) {
    let (a, b, engine) = (matrices(5), matrices(6), one_thread());
    let mut ours =
        Side::new(vec![Mat4::ZERO; LEN], |out| batch::mat4_mul(&a, &b).on(engine).write(out).unwrap());
    job.race(glam, LEN, &mut ours, &mut glam_products(&a, &b), |a, b| {
        agree(entries(a.clone()), entries(b.clone()), 1e-5)
    });
}

/// Ours also refines each inverse and judges whether there is one.
pub fn inverses(job: &mut Job, glam: Peer) {
    let matrices = matrices(7);
    let (columns, engine) = (Soa::from(&matrices[..]), one_thread());
    let mut ours =
        Side::new(Soa::zeroed(LEN), |out| batch::mat4_inverse(&columns).on(engine).write(out).unwrap());
    let mut theirs = each(convert(&matrices, glam::Mat4::from), |matrix| matrix.inverse());
    job.race(glam, LEN, &mut ours, &mut theirs, |a, b| agree(entries(a), entries(b.clone()), 1e-5));
}
