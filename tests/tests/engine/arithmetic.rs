//! Operators on batches, and kernels of one's own.

use abreast::Error;
use abreast::prelude::*;
use abreast::soa::Flag;

use crate::{counting, engines, records};

const LEN: usize = 45;

#[test]
fn operators_give_the_bits_of_single_values() {
    let (points, sizes) = (records::<f32, 3, Vec3>(LEN), counting::<f32>(LEN));
    let (columns, offset) = (Soa::from(&points[..]), Vec3::new(0.1, -0.2, 0.3));
    let expected: Vec<_> = (0..LEN)
        .map(|at| (-(points[at] / sizes[at] - offset) * 0.3 + offset * (1.0 / sizes[at])) * points[at])
        .collect();
    for engine in engines() {
        let all = (-(&columns / &sizes - offset) * 0.3 + 1.0 / batch::of(&sizes) * offset) * &points;
        assert_eq!(all.on(engine).to_vec().unwrap(), expected, "{engine:?}");
    }
}

#[test]
fn generic_code_steps_positions_in_place() {
    fn step<V: PlainVector>(positions: &mut Soa<V>, velocities: &Soa<V>, dt: V::Float) {
        batch::update(positions, |position| position + velocities * dt).unwrap();
    }
    let (mut positions, velocities) = (Soa::from([DVec2::Y; LEN]), Soa::from([DVec2::X; LEN]));
    step(&mut positions, &velocities, 0.25);
    assert_eq!(positions.to_vec(), [DVec2::new(0.25, 1.0); LEN]);
}

#[test]
fn min_and_max_keep_a_nan_of_either_side_and_select_takes_only_its_choice() {
    let nan = f64::NAN;
    let (a, b) = ([1.0, 5.0, nan, 2.0].repeat(8), [3.0, -1.0, 0.0, nan].repeat(8));
    for engine in engines() {
        let chosen = batch::of(&a).less_than(3.0).select(batch::of(&a).min(&b), batch::of(&a).max(&b));
        let got =
            batch::of((chosen, batch::of(&a).at_least(0.0).select(&a, &b))).on(engine).to_vec().unwrap();
        assert_eq!(format!("{:?}", &got[28..]), "[(1.0, 1.0), (5.0, 5.0), (NaN, 0.0), (NaN, 2.0)]");
    }
}

#[test]
fn sides_of_different_lengths_are_an_error() {
    let sum = (batch::of(&[1.0f32; 3][..]) + &[1.0; 4][..]).sum();
    assert!(matches!(sum, Err(Error::LengthMismatch { .. })), "{sum:?}");
}

abreast::kernel! {
    batch fn is_rising<F>(velocity: DVec2) -> Flag<f64> {
        upward(velocity).greater(F::zero())
    }

    fn upward<F: Float>(velocity: Vector2<F>) -> F {
        velocity.y
    }
}

#[test]
fn the_macro_makes_a_condition_of_one_argument() {
    let velocities = [DVec2::X, DVec2::Y, -DVec2::Y].repeat(9);
    for engine in engines() {
        assert!(is_rising(&velocities).on(engine).indices().unwrap().into_iter().eq((1..27).step_by(3)));
    }
}
