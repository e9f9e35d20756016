//! Products and lengths.

use serde_json::json;

use crate::exact::{Dd, Dd3};
use crate::harness::{Bound, Query, Trial, kernel};

pub(super) fn queries() -> Vec<Query> {
    vec![
        Query::new(kernel!(dot<V>(a: direction, b: direction)), dot)
            .by_hand("sums the products", json!([[1, 2, 3], [4, -5, 6], 12]))
            .symmetric("value", &[&[1, 0]]),
        Query::new(kernel!(cross<T, 3>(a: direction, b: direction)), |trial| {
            cross(trial, trial.got_vector("value"));
        })
        .by_hand("is right handed", json!([[2, 0, 0], [0, 3, 0], [0, 0, 6]])),
        Query::new(kernel!(perp_dot<T, 2>(a: direction, b: direction)), |trial| {
            cross(trial, Dd3([Dd::ZERO, Dd::ZERO, trial.got("value")]));
        })
        .by_hand("is positive anticlockwise", json!([[2, 0], [1, 3], 6])),
        Query::new(kernel!(length<V>(vector: any_vector)), |trial| {
            let [vector] = trial.vectors();
            length(trial, 3.0, vector);
        })
        .degenerate("Right over the whole range of floats.")
        .by_hand("is the hypotenuse", json!([[2, -3, 6], 7])),
        Query::new(kernel!(length_squared<V>(vector: direction)), |trial| {
            let [vector] = trial.vectors();
            length_squared(trial, 3.0, vector);
        })
        .by_hand("takes no root", json!([[2, -3, 6], 49])),
        Query::new(kernel!(distance<V>(a: any_vector, b: any_vector)), |trial| {
            let [a, b] = trial.vectors();
            length(trial, 4.0, a - b);
        })
        .degenerate("Right over the whole range of floats.")
        .by_hand("is the hypotenuse", json!([[1, 1], [4, 5], 5]))
        .symmetric("value", &[&[1, 0]]),
        Query::new(kernel!(distance_squared<V>(a: point, b: point)), |trial| {
            let [a, b] = trial.vectors();
            length_squared(trial, 5.0, a - b);
        })
        .by_hand("takes no root", json!([[1, 1], [4, 5], 25])),
        Query::new(kernel!(normalize<V>(vector: any_vector)), |trial| {
            let [vector] = trial.vectors();
            trial.vector(Bound("value", 4.0, "u"), vector.unit(), 1.0);
        })
        .degenerate("Zero gives zero. Right over the whole range of floats.")
        .by_hand("keeps the direction", json!([[3, -4], [0.6, -0.8]]))
        .by_hand("zero gives zero", json!([[0, 0, 0], [0, 0, 0]])),
        Query::new(kernel!(fast_normalize<V>(vector: direction)), fast_normalize)
            .degenerate("Zero gives zero.")
            .by_hand("zero gives zero", json!([[0, 0, 0], [0, 0, 0]])),
    ]
}

fn dot(trial: &mut Trial) {
    let [a, b] = trial.vectors();
    trial.number(Bound("value", 3.0, "u S"), a.dot(b), a.dot_size(b).max(trial.precision.normal_range().0));
}

fn cross(trial: &mut Trial, got: Dd3) {
    let [a, b] = trial.vectors();
    let size = (a.length() * b.length()).size().max(trial.precision.normal_range().0);
    trial.within(Bound("value", 2.0, "u A B"), (got - a.cross(b)).size(), size);
}

fn length(trial: &mut Trial, factor: f64, vector: Dd3) {
    let length = vector.length();
    trial.number(Bound("value", factor, "u R"), length, length.size().max(trial.precision.normal_range().0));
}

fn length_squared(trial: &mut Trial, factor: f64, vector: Dd3) {
    let square = vector.dot(vector);
    trial.number(Bound("value", factor, "u R"), square, square.size().max(trial.shortest().powi(2)));
}

fn fast_normalize(trial: &mut Trial) {
    let [vector] = trial.vectors();
    if vector.size() >= trial.shortest() {
        trial.vector(Bound("value", 2e-3, ""), vector.unit(), 1.0 / trial.u());
    }
}
