//! The errors of the lanes' own trigonometry.

use std::f64::consts::FRAC_PI_2;

use abreast::prelude::*;

use crate::exact::Dd;
use crate::harness::{Precision, Scene};

/// The functions, in the order in which this module lists anything about them.
pub const NAMES: [&str; 5] = ["sin", "cos", "atan2", "asin", "acos"];

/// The functions, of an angle, a point and a sine or cosine.
#[inline(always)]
pub fn evaluate<F: Float>([angle, y, x, ratio]: [F; 4]) -> [F; 5] {
    [angle.sin(), angle.cos(), y.atan2(x), ratio.asin(), ratio.acos()]
}

/// Input for [`evaluate`] within the stated ranges, often near a zero, a pole or a seam.
pub fn draw(precision: Precision, seed: u64) -> [f64; 4] {
    let mut scene = Scene::new(precision, 2, seed);
    let reach = if scene.one_in(2) { precision.pick(6e3, 1e6) - 2.0 } else { 7.0 };
    let angle = match scene.rng.u8(..4) {
        0 => (scene.signed() * reach / FRAC_PI_2).round() * FRAC_PI_2 + scene.signed() * scene.slight(),
        1 => scene.signed() * scene.slight(),
        _ => scene.signed() * reach,
    };
    let (scale, slope) = (scene.magnitude(), if scene.one_in(3) { scene.magnitude() } else { 1.0 });
    let (y, x) = (scene.signed() * scale * slope, scene.signed() * scale);
    let ratio = match scene.rng.u8(..4) {
        0 => (1.0 - scene.slight() * scene.signed().abs()).copysign(scene.signed()),
        1 => scene.signed() * scene.slight(),
        _ => scene.signed(),
    };
    // Adding zero drops the sign of a zero, which the oracle ignores.
    [angle, y + 0.0, x, ratio].map(|number| precision.round(number))
}

/// The worst error of each function over the seeds, in units in the last place.
pub fn worst_ulps(precision: Precision, seeds: std::ops::Range<u64>) -> [f64; 5] {
    let mut worst = [0.0; 5];
    for input in seeds.map(|seed| draw(precision, seed)) {
        let got = precision.pick(evaluate(input.map(|x| x as f32)).map(f64::from), evaluate(input));
        let [angle, y, x, ratio] = input.map(Dd::new);
        let ((sin, cos), other_side) = (angle.sin_cos(), ((Dd::ONE - ratio) * (Dd::ONE + ratio)).sqrt());
        let exact = [sin, cos, y.atan2(x), ratio.atan2(other_side), other_side.atan2(ratio)];
        for ((worst, got), exact) in worst.iter_mut().zip(got).zip(exact) {
            let leading_bit = f64::from_bits(exact.size().to_bits() & f64::INFINITY.to_bits());
            let ulp = 2.0 * precision.roundoff() * leading_bit.max(precision.normal_range().0);
            *worst = std::cmp::max_by(*worst, ((exact - got).size() / ulp).abs(), f64::total_cmp);
        }
    }
    worst
}
