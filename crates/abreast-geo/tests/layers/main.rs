//! Layers against brute force, and against GeographicLib.

mod globe;
mod hostile;
#[cfg(feature = "geo-types")]
mod interop;
mod model;
mod plane;
mod seams;

use abreast::index::Found;
use abreast::prelude::*;
use abreast_geo::{Layer, Nearby, OnFeature};

const NONE: u32 = u32::MAX;

/// So many draws in a debug build, and ten times as many in an optimised one.
fn draws(count: usize) -> usize {
    if cfg!(debug_assertions) { count } else { 10 * count }
}

fn nearest(layer: &Layer, points: &[[f64; 2]]) -> Vec<Found<OnFeature>> {
    layer.nearest(points).to_vec().unwrap()
}

fn containing(layer: &Layer, points: &[[f64; 2]]) -> Vec<u32> {
    layer.containing(points).to_vec().unwrap()
}

fn lists(layer: &Layer, points: &[[f64; 2]], k: usize, radius: f64) -> Nearby {
    let mut nearby = Nearby::new();
    layer.k_nearest_within(points, k, radius, &mut nearby, Engine::new()).unwrap();
    nearby
}

fn rectangle([west, south]: [f64; 2], [east, north]: [f64; 2]) -> [[f64; 2]; 4] {
    [[west, south], [east, south], [east, north], [west, north]]
}

#[track_caller]
fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found}, expected {expected}");
}
