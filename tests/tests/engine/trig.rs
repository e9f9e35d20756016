//! The lanes' own trigonometry.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use abreast::prelude::*;
use abreast_lanes::{Task, dispatch};
use abreast_tests::harness::{Precision, same_bits};
use abreast_tests::trig::{NAMES, draw, evaluate, worst_ulps};

#[test]
fn each_function_is_within_4_ulp_on_its_range() {
    let count = if cfg!(debug_assertions) { 4_000 } else { 300_000 };
    for precision in Precision::ALL {
        for (name, ulps) in NAMES.iter().zip(worst_ulps(precision, 0..count)) {
            assert!(ulps <= 4.0, "{name} is off by {ulps} ulp in {precision}");
        }
    }
}

#[test]
fn edges_of_the_domains_give_what_is_documented() {
    const INFINITY: f64 = f64::INFINITY;
    assert_eq!(evaluate([0.0, 0.0, -0.0, 1.0]), [0.0, 1.0, 0.0, FRAC_PI_2, 0.0]);
    assert_eq!(evaluate([0.0, 0.0, -1.0, -1.0])[2..], [PI, -FRAC_PI_2, PI]);
    assert_eq!([Float::atan2(INFINITY, INFINITY), Float::atan2(-INFINITY, 1.0)], [FRAC_PI_4, -FRAC_PI_2]);
    for input in [[INFINITY, f64::NAN, 1.0, 1.0 + f64::EPSILON], [f64::NAN, 0.0, f64::NAN, f64::NAN]] {
        assert!(evaluate(input).iter().all(|x| x.is_nan()), "{input:?}");
    }
    for angle in [1e5, -1e9, 1e20, f32::MAX] {
        assert!(evaluate([angle; 4])[..2].iter().all(|x| x.abs() <= 1.0), "{angle}");
    }
}

struct SameBits(Precision);

impl<T: Scalar> Task<T> for SameBits {
    type Output = ();

    fn run<F: Float<Scalar = T>>(self) {
        let hostile =
            [f64::NAN, f64::INFINITY, -0.0, 1e-40, 1e-320, -1e30, 1e300, 1.5].map(|x| [x, x, -x, x]);
        let inputs: Vec<_> = (0..408).map(|seed| draw(self.0, seed)).chain(hostile).collect();
        for packet in inputs.chunks(F::LANES) {
            let got = evaluate([0, 1, 2, 3].map(|at| F::from_fn(|lane| T::from_f64(packet[lane][at]))));
            for (lane, input) in packet.iter().enumerate() {
                let plain = evaluate(input.map(T::from_f64)).map(T::to_f64);
                assert!(same_bits(&got.map(|x| x.lane(lane).to_f64()), &plain), "{input:?}");
            }
        }
    }
}

#[test]
fn every_backend_gives_the_same_bits() {
    for backend in Backend::available() {
        dispatch::<f32, _>(backend, SameBits(Precision::F32));
        dispatch::<f64, _>(backend, SameBits(Precision::F64));
    }
}
