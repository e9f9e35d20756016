//! Sums, means and bounds.

use abreast::prelude::*;
use abreast_tests::exact::Dd;
use abreast_tests::harness::costly;

use crate::{engines, lengths};

/// Of many sizes and both signs, so that any other order of additions gives other bits.
fn numbers(len: usize) -> Vec<f32> {
    let mut rng = fastrand::Rng::with_seed(len as u64);
    (0..len).map(|_| (rng.f32() - 0.5) * (1 << rng.u32(..12)) as f32).collect()
}

/// The order that the documentation states.
fn by_definition<T: Scalar>(numbers: &[T]) -> T {
    let blocks = numbers.len().div_ceil(4096);
    if blocks > 1 {
        let (first, second) = numbers.split_at(blocks / 2 * 4096);
        return by_definition(first) + by_definition(second);
    }
    let mut sums = vec![T::ZERO; 16];
    numbers.iter().enumerate().for_each(|(at, &number)| sums[at % 16] += number);
    while sums.len() > 1 {
        let upper = sums.split_off(sums.len() / 2);
        sums.iter_mut().zip(upper).for_each(|(sum, other)| *sum += other);
    }
    sums[0]
}

#[test]
fn a_sum_has_the_bits_of_its_definition_on_any_lanes_and_threads() {
    let pools = [2, 5].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap());
    for len in lengths().chain([4095, 4096, 4097, 3 * 4096 + 21, 7 * 4096]) {
        let single = numbers(len);
        let double: Vec<_> = single.iter().map(|&x| DVec2::new(f64::from(x) / 3.0, 0.1)).collect();
        let columns = [0, 1].map(|axis| double.iter().map(|v| v.component(axis)).collect::<Vec<_>>());
        let expected = (by_definition(&single), DVec2::from(columns.map(|column| by_definition(&column))));
        for (engine, pool) in engines().zip(pools.iter().flat_map(|pool| [pool; 2]).cycle()) {
            let got = pool.install(|| {
                (
                    costly(batch::of(&single)).on(engine).sum().unwrap(),
                    batch::of(&double).on(engine).sum().unwrap(),
                )
            });
            assert_eq!(got, expected, "{len} on {engine:?}");
        }
    }
}

#[test]
fn a_long_sum_keeps_its_digits() {
    let tenths = vec![0.1f32; 300_000];
    for numbers in [tenths, numbers(300_000)] {
        let exact = numbers.iter().fold(Dd::ZERO, |sum, &x| sum + Dd::new(x.into()));
        let size: f64 = numbers.iter().map(|&x| f64::from(x.abs())).sum();
        let error = (Dd::new(batch::of(&numbers).sum().unwrap().into()) - exact).size();
        assert!(error <= 64.0 * size / f64::from(1 << 24), "off by {error} of {size}");
    }
}

#[test]
fn nothing_sums_to_zero_and_has_no_mean_or_bounds() {
    let none: &[Vec3] = &[];
    assert_eq!(batch::of(none).sum(), Ok(Vec3::ZERO));
    assert_eq!((batch::of(none).mean(), batch::of(none).bounds()), (Ok(None), Ok(None)));
}

#[test]
fn a_nan_spoils_its_component_of_a_mean() {
    let mean = batch::of(&[Vec3::new(1.0, f32::NAN, 2.0), Vec3::new(2.0, 0.0, f32::INFINITY)][..]).mean();
    assert_eq!(format!("{:?}", mean.unwrap().unwrap().to_array()), "[1.5, NaN, inf]");
}

#[test]
fn bounds_hold_every_point_that_has_no_nan() {
    let mut rng = fastrand::Rng::with_seed(5);
    let pool = [0.0, -0.0, f32::NAN, 1.0, -2.0, 3.0, f32::INFINITY, f32::NEG_INFINITY];
    for (len, kinds) in lengths().flat_map(|len| [2, 3, 8].map(|kinds| (len, kinds))) {
        let points: Vec<_> = (0..len).map(|_| Vec3::from_fn(|_| pool[rng.usize(..kinds)])).collect();
        let whole = points.iter().filter(|point| !point.to_array().iter().any(|x| x.is_nan()));
        let expected =
            whole.map(|&point| Aabb::new(point + Vec3::ZERO, point + Vec3::ZERO)).reduce(Aabb::union);
        for engine in engines() {
            // As text, the two zeros differ.
            let got = costly(batch::of(&points)).on(engine).bounds().unwrap();
            assert_eq!(format!("{got:?}"), format!("{expected:?}"), "{engine:?}: {points:?}");
        }
    }
}
