//! The batches that are no registered query: constructors, conditions, gathers and sinks.

use std::fmt::Debug;

use abreast::batch::{Batch, Lazy};
use abreast::prelude::*;
use abreast::soa::{Flag, Value};

use crate::alike::{assert_alike, engines};
use crate::draw::Draw;

/// More than one of the widest packets.
const LEN: usize = 27;

pub fn check<T: Scalar>(draw: &mut Draw<'_>) {
    for engine in engines() {
        shapes::<Vector2<T>>(draw, engine);
        shapes::<Vector3<T>>(draw, engine);
        frames::<T>(draw, engine);
        numbers::<T>(draw, engine);
    }
}

#[track_caller]
fn each<R: Value + Debug + PartialEq>(
    batch: Lazy<impl Batch<Item = R>>,
    engine: Engine,
    single: impl Fn(usize) -> R,
) {
    assert_alike(
        batch.on(engine).to_soa().unwrap().to_vec(),
        (0..LEN).map(single).collect(),
        engine.backend(),
    );
}

fn shapes<V: PlainVector>(draw: &mut Draw<'_>, engine: Engine) {
    let [a, b, c] = &[(); 3].map(|()| draw.list(LEN, Draw::any_vector::<V>));
    let sizes = &draw.list(LEN, Draw::any::<V::Float>);
    each(batch::segment(a, b), engine, |at| Segment::new(a[at], b[at]));
    each(batch::ray(a, b), engine, |at| Ray::new(a[at], b[at]));
    each(batch::line(a, b), engine, |at| Line::new(a[at], b[at]));
    each(batch::plane(a, b), engine, |at| Plane::new(a[at], b[at]));
    each(batch::aabb(a, b), engine, |at| Aabb::new(a[at], b[at]));
    each(batch::triangle(a, b, c), engine, |at| Triangle::new(a[at], b[at], c[at]));
    each(batch::sphere(a, sizes), engine, |at| Sphere::new(a[at], sizes[at]));
    let capsule = |at: usize| Capsule::new(Segment::new(a[at], b[at]), sizes[at]);
    each(batch::capsule(batch::segment(a, b), sizes), engine, capsule);
    each(batch::cone(a, b, sizes), engine, |at| Cone::new(a[at], b[at], sizes[at]));

    let indices = draw.list(LEN, |draw| draw.below(LEN) as u32);
    each(batch::gather(batch::normalize(a), &indices), engine, |at| a[indices[at] as usize].normalize());
    let labelled: Vec<_> = a.iter().map(|&vector| ("label", vector)).collect();
    each(batch::length(batch::field(&labelled, |item| item.1)), engine, |at| a[at].length());
    let mut moved = a.clone();
    batch::update(&mut moved, |old| batch::reflect(old, b).on(engine)).unwrap();
    each(batch::of(&moved), engine, |at| query::reflect(a[at], b[at]));
}

fn frames<T: Scalar>(draw: &mut Draw<'_>, engine: Engine) {
    let [a, b] = &[(); 2].map(|()| draw.list(LEN, Draw::any_vector::<Vector3<T>>));
    let turns = &draw.list(LEN, |draw| Quaternion::from_array([(); 4].map(|()| draw.any::<T>())));
    let matrices = &draw.list(LEN, |draw| Matrix4::from_cols_array(&[(); 16].map(|()| draw.any::<T>())));
    each(batch::transform(a, turns, b), engine, |at| Transform3::new(a[at], turns[at], b[at]));
    each(batch::frustum_from_mat4(matrices), engine, |at| Frustum::from_mat4(matrices[at]));
    each(batch::frustum_from_mat4_gl(matrices), engine, |at| Frustum::from_mat4_gl(matrices[at]));
}

#[track_caller]
fn holds<T: Scalar, B: Batch<Item = Flag<T>>>(
    batch: impl Fn() -> Lazy<B>,
    engine: Engine,
    single: impl Fn(usize) -> bool,
) {
    let expected: Vec<_> = (0..LEN as u32).filter(|&at| single(at as usize)).collect();
    let mut appended = Vec::new();
    batch().on(engine).append_indices(&mut appended).unwrap();
    assert_eq!((&batch().on(engine).indices().unwrap(), &appended), (&expected, &expected));
    assert_eq!(batch().on(engine).count().unwrap(), expected.len());
    assert_eq!(batch().on(engine).any().unwrap(), !expected.is_empty());
}

fn numbers<T: Scalar>(draw: &mut Draw<'_>, engine: Engine) {
    let [a, b] = &[(); 2].map(|()| draw.list(LEN, Draw::any::<T>));
    let mut sizes = vec![T::ZERO; LEN];
    batch::of(a).abs().on(engine).write(&mut sizes).unwrap();
    assert_alike(sizes, a.iter().map(|number| number.abs()).collect(), a);

    let (less, positive) = (|| batch::of(a).less_than(b), || batch::of(a).greater_than(T::ZERO));
    holds(|| less().and(positive()), engine, |at| a[at] < b[at] && a[at] > T::ZERO);
    holds(|| batch::of(a).at_most(b).or(positive()), engine, |at| a[at] <= b[at] || a[at] > T::ZERO);
    holds(|| batch::of(b).at_least(a).and_not(less()), engine, |at| a[at] == b[at]);

    // The sum is of one lane's elements, as the others are 0.
    let sparse: Vec<_> =
        (0..LEN).map(|at| if at % 16 == 3 { Vector2::new(a[at], b[at]) } else { Vector2::ZERO }).collect();
    let (sum, of) = (Vector2::ZERO + sparse[3] + sparse[19], || batch::of(&sparse).on(engine));
    assert_alike(of().sum().unwrap(), sum, &sparse);
    assert_alike(of().mean().unwrap().map(|mean| mean.x.is_nan()), Some(sum.x.is_nan()), &sparse);
    assert!(of().bounds().unwrap().is_some_and(|bounds| bounds.contains(Vector2::ZERO)), "{sparse:?}");
    let extreme = |at: usize| if a[at].is_nan() || b[at].is_nan() { T::from_f64(f64::NAN) } else { b[at] };
    each(less().select(batch::of(a).max(b), batch::of(a).min(b)), engine, extreme);

    let real = || a.iter().copied().enumerate().filter(|&(_, number)| number < T::infinity());
    assert_eq!(
        batch::of(a).on(engine).argmin().unwrap(),
        real().min_by(|a, b| a.1.partial_cmp(&b.1).unwrap())
    );
    assert_eq!(
        batch::of(a).on(engine).argmax().unwrap(),
        real().min_by(|a, b| b.1.partial_cmp(&a.1).unwrap())
    );
}
