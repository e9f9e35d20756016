//! Kernels that wait on latency run two packets at once, which changes no result.

use std::fmt::Debug;

use abreast::prelude::*;
use abreast::soa::{Record, Value};

use crate::{engines, records};

struct LatencyBound;

impl<R: Record> batch::Kernel<R> for LatencyBound {
    type Output = R;
    const LATENCY_BOUND: bool = true;

    #[inline(always)]
    fn apply<F: Float>(&self, lanes: R::Lanes<F>) -> R::Lanes<F> {
        lanes
    }
}

/// Every length up to two pairs of packets and one.
const LONGEST: usize = 33;

fn assert_moves<R: Value + PartialEq + Debug>(all: Vec<R>) {
    for (engine, len) in engines().flat_map(|engine| (0..=LONGEST).map(move |len| (engine, len))) {
        assert_eq!(
            batch::map(LatencyBound, &all[..len]).on(engine).to_vec().unwrap(),
            all[..len],
            "{engine:?}"
        );
    }
}

#[test]
fn rows_of_each_width_keep_their_order() {
    assert_moves(records::<f32, 2, Vec2>(LONGEST));
    assert_moves(records::<f32, 3, Vec3>(LONGEST));
    assert_moves(records::<f32, 6, Segment3>(LONGEST));
    assert_moves(records::<f64, 4, DQuat>(LONGEST));
}

#[test]
fn an_update_from_gathered_input_changes_each_element_once() {
    let all: Vec<Quat> = records::<f32, 4, Quat>(LONGEST).into_iter().map(Quat::normalize).collect();
    let targets: Vec<Quat> = all.iter().map(|rotation| rotation.inverse()).collect();
    for (engine, len) in engines().flat_map(|engine| (0..=LONGEST).map(move |len| (engine, len))) {
        let (mut rotations, picks) = (all[..len].to_vec(), (0..len as u32).rev().collect::<Vec<_>>());
        batch::update(&mut rotations, |from| {
            batch::slerp(from, batch::gather(&targets, &picks), 0.25).on(engine)
        })
        .unwrap();
        let expected = (0..len).map(|at| all[at].slerp(targets[len - 1 - at], 0.25));
        assert_eq!(rotations, expected.collect::<Vec<_>>(), "{engine:?}");
    }
}

/// Gives the width of the lanes that it runs on.
struct Width;

impl batch::Kernel<f32> for Width {
    type Output = f32;
    const LATENCY_BOUND: bool = true;

    fn apply<F: Float>(&self, _: F) -> F {
        F::constant(F::LANES as f64)
    }
}

#[test]
fn the_harness_runs_a_latency_bound_kernel_on_two_registers() {
    for engine in engines() {
        let expected = match engine.backend() {
            Backend::Scalar => 1.0,
            Backend::Wide128 => 4.0,
            Backend::Wide256 => 8.0,
            _ => 16.0,
        };
        let widths = abreast_tests::harness::costly(batch::map(Width, &[0.0; 128])).on(engine).to_vec();
        assert_eq!(widths.unwrap(), [expected; 128], "{engine:?}");
    }
}
