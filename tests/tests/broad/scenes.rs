//! Seeded scenes that are hard on a grid.

use abreast::prelude::*;
use fastrand::Rng;

/// Draws the lowest corner and the size of the box with this index, in a world of this width.
type Draw = fn(&mut Rng, usize, f64) -> ([f64; 3], [f64; 3]);

fn three(rng: &mut Rng, low: f64, high: f64) -> [f64; 3] {
    [(); 3].map(|()| low + (high - low) * rng.f64())
}

fn plain(rng: &mut Rng, _: usize, width: f64) -> ([f64; 3], [f64; 3]) {
    (three(rng, -width / 2.0, width / 2.0), three(rng, 0.5, 1.5))
}

pub const SCENES: &[(&str, Draw)] = &[
    ("even", plain),
    ("touching", |rng, at, width| (plain(rng, at, width).0.map(f64::floor), [1.0; 3])),
    ("points", |rng, at, width| (plain(rng, at, width).0.map(f64::floor), [0.0; 3])),
    ("points near and far", |rng, at, width| {
        (plain(rng, at, width).0.map(|x| x.floor() * if at % 5 < 2 { 1.0 } else { 1e30 }), [0.0; 3])
    }),
    ("wide pitch", |rng, at, width| (plain(rng, at, width).0.map(|x| x.floor() * 4096.0), [1.0; 3])),
    ("far off", |rng, at, width| {
        let (corner, size) = plain(rng, at, width);
        // So far out, `f32` puts all the boxes in one place, so only a few go there.
        let offset = if at < 120 { [1e12, -1e30][at % 2] } else { [0.0, -3e6, 1e5][at % 3] };
        (corner.map(|x| x + offset), size)
    }),
    ("a few huge", |rng, at, width| {
        let (corner, size) = plain(rng, at, width);
        if at < 3 { ([-1e8; 3], [2e8, 1e8, 2e8]) } else { (corner, size) }
    }),
    ("some large", |rng, at, width| {
        let (corner, size) = plain(rng, at, width);
        (corner, size.map(|x| if at % 16 == 0 { x * 8.0 } else { x }))
    }),
    ("every scale", |rng, at, width| {
        let ((corner, size), scale) = (plain(rng, at, width), 2f64.powi(rng.i32(-20..20)));
        (corner.map(|x| x * scale), size.map(|x| x * scale))
    }),
    ("every shape", |rng, at, width| (plain(rng, at, width).0, three(rng, -8.0, 3.0).map(f64::exp2))),
    ("fine cluster", |rng, at, width| {
        let ((corner, size), scale) = (plain(rng, at, width), if at % 3 == 0 { 1e-4 } else { 1.0 });
        (corner.map(|x| x * scale), size.map(|x| x * scale))
    }),
    ("rods", |rng, at, width| {
        let (corner, mut size) = plain(rng, at, 3.0 * width);
        size[at % 3] *= 40.0;
        (corner, size)
    }),
    ("shelves and posts", |rng, at, _| {
        let place = at as f64 * 0.5 + rng.f64();
        if at % 2 == 0 {
            ([-1e6, place, 0.0], [1e6, 0.5, 0.0])
        } else {
            ([place, -1e6, 0.0], [0.5, 1e6, 0.0])
        }
    }),
    ("parquet", |rng, at, width| {
        let (corner, size) = plain(rng, at, width / 8.0);
        let corner = corner.map(|x| x.floor() * 64.0);
        let across = usize::from((corner[0] + corner[1]) % 128.0 == 0.0);
        let (mut corner, mut size) = (corner, size);
        (corner[across], size[1 - across]) = (corner[across] + 62.0 * rng.f64(), 62.0);
        (corner, size)
    }),
    ("diagonal", |rng, at, _| ([at as f64; 3], three(rng, 0.5, 1.5))),
];

/// `len` boxes, at a density that does not depend on `len`.
pub fn scene<V: PlainVector>(draw: Draw, len: usize, seed: u64) -> Vec<Aabb<V>> {
    let (mut rng, width) = (Rng::with_seed(seed), (len as f64).powf(1.0 / V::DIMENSIONS as f64) * 1.3);
    let aabb = |at| {
        let (corner, size) = draw(&mut rng, at, width);
        let point = |share: f64| V::from_fn(|axis| Float::constant(corner[axis] + share * size[axis]));
        Aabb::new(point(0.0), point(1.0))
    };
    (0..len).map(aabb).collect()
}

pub fn even<V: PlainVector>(len: usize, seed: u64) -> Vec<Aabb<V>> {
    scene(plain, len, seed)
}
