//! The loops that a user of glam or ultraviolet would write, and their layouts.

use abreast::prelude::*;
use ultraviolet::{Rotor3x8, Vec3x8, f32x8};

use crate::Side;

/// A side that maps one list, in the peer's own layout, to another.
pub fn each<'a, A: Copy + 'a, R: 'a>(inputs: Vec<A>, query: impl Fn(A) -> R + 'a) -> Side<'a, Vec<R>> {
    Side::new(inputs.iter().map(|&input| query(input)).collect(), move |results: &mut Vec<R>| {
        for (result, &input) in results.iter_mut().zip(&inputs) {
            *result = query(input);
        }
    })
}

/// A side that maps two lists, pair by pair.
pub fn pairwise<'a, A: Copy + 'a, B: Copy + 'a, R: 'a>(
    first: Vec<A>,
    second: Vec<B>,
    query: impl Fn(A, B) -> R + 'a,
) -> Side<'a, Vec<R>> {
    Side::new(first.iter().zip(&second).map(|(&a, &b)| query(a, b)).collect(), move |results: &mut Vec<R>| {
        for ((result, &a), &b) in results.iter_mut().zip(&first).zip(&second) {
            *result = query(a, b);
        }
    })
}

/// A list in another type.
pub fn convert<A: Copy, B>(values: &[A], convert: impl Fn(A) -> B) -> Vec<B> {
    values.iter().map(|&value| convert(value)).collect()
}

/// One of our vectors as a peer's.
pub fn vector<V: From<[f32; 3]>>(vector: Vec3) -> V {
    vector.to_array().into()
}

/// A list in packets of eight, of which it must have a whole number.
pub fn packets<A: Copy, B>(values: &[A], pack: impl Fn([A; 8]) -> B) -> Vec<B> {
    let (packets, rest) = values.as_chunks();
    assert!(rest.is_empty(), "a whole number of packets");
    convert(packets, pack)
}

/// Eight vectors as ultraviolet's packet.
#[must_use]
pub fn vectors_x8(vectors: [Vec3; 8]) -> Vec3x8 {
    vectors.map(vector::<ultraviolet::Vec3>).into()
}

/// Eight quaternions as ultraviolet's packet, with `x y z` in the order of the bivector's fields.
#[must_use]
pub fn rotors_x8(rotations: [Quat; 8]) -> Rotor3x8 {
    let Vec3x8 { x, y, z } = vectors_x8(rotations.map(|q| Vec3::new(q.x, q.y, q.z)));
    Rotor3x8::new(rotations.map(|q| q.w).into(), ultraviolet::Bivec3x8::new(x, y, z))
}

/// The numbers of some packets, element by element, from the `fields` of each packet.
pub fn unpack<P, const N: usize>(packets: &[P], fields: impl Fn(&P) -> [f32x8; N]) -> Vec<f32> {
    let elements =
        |fields: [f32x8; N]| (0..8).flat_map(move |lane| fields.map(|field| field.to_array()[lane]));
    packets.iter().map(fields).flat_map(elements).collect()
}

/// Runs a block once with each of glam's two 3D vectors under the given name. They share no trait.
#[macro_export]
macro_rules! with_each_glam_vector {
    ($name:ident => $body:block) => {{
        {
            type $name = glam::Vec3;
            $body
        }
        {
            type $name = glam::Vec3A;
            $body
        }
    }};
}
