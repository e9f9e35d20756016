//! The parts of a vector along and across another.

use serde_json::json;

use crate::exact::{Dd, Dd3};
use crate::harness::{Bound, Query, Scene, Trial, kernel};

pub(super) fn queries() -> Vec<Query> {
    vec![
        Query::new(kernel!(project<V>(vector: direction, onto: any_vector)), |trial| {
            mix(trial, 8.0, 0.0, 1.0);
        })
        .degenerate("Onto zero gives zero.")
        .by_hand("keeps the part along", json!([[3, 4, 0], [1, 0, 0], [3, 0, 0]]))
        .by_hand("onto zero gives zero", json!([[3, 4], [0, 0], [0, 0]])),
        Query::new(kernel!(reject<V>(vector: direction, from: any_vector)), |trial| {
            mix(trial, 8.0, 1.0, -1.0);
        })
        .degenerate("From zero gives the whole vector.")
        .by_hand("keeps the part across", json!([[3, 4, 0], [-2, 0, 0], [0, 4, 0]]))
        .by_hand("from zero keeps all", json!([[3, 4], [0, 0], [3, 4]])),
        Query::new(kernel!(scalar_projection<V>(vector: direction, onto: any_vector)), scalar_projection)
            .degenerate("Onto zero gives 0.")
            .by_hand("is signed", json!([[3, 4], [0, -2], -4])),
        Query::new(kernel!(reflect<V>(vector: direction, normal: any_vector)), |trial| {
            mix(trial, 16.0, 1.0, -2.0);
        })
        .degenerate("A zero normal leaves the vector as it is.")
        .by_hand("bounces off the floor", json!([[1, 1, 0], [0, 1, 0], [1, -1, 0]]))
        .by_hand("takes a normal of any length", json!([[1, 0], [-3, -3], [0, -1]]))
        .by_hand("zero normal changes nothing", json!([[1, 2], [0, 0], [1, 2]])),
        Query::new(kernel!(refract<V>(vector: direction, normal: direction, ratio: index_ratio)), refract)
            .degenerate("Total internal reflection gives zero. A zero normal leaves the vector as it is.")
            .by_hand("bends toward the normal", json!([[4, -3], [0, 1], 0.75, [3, -4]]))
            .by_hand("takes a normal that faces either way", json!([[4, -3], [0, -7], 0.75, [3, -4]]))
            .by_hand("total reflection gives zero", json!([[4, -3, 0], [0, 1, 0], 1.5, [0, 0, 0]])),
    ]
}

impl Scene {
    fn index_ratio(&mut self) {
        let ratio = 1.0 + self.signed().abs() * if self.is_awkward() { self.slight() } else { 2.0 };
        let ratio = if self.one_in(2) { ratio } else { ratio.recip() };
        self.push(ratio);
    }
}

/// For an answer that is a sum of the whole vector and its part along the other.
fn mix(trial: &mut Trial, factor: f64, whole: f64, along: f64) {
    let [vector, other] = trial.vectors();
    let size = vector.size().max(trial.shortest());
    trial.vector(Bound("value", factor, "u V"), vector * whole + vector.along(other) * along, size);
}

fn scalar_projection(trial: &mut Trial) {
    let [vector, onto] = trial.vectors();
    trial.number(Bound("value", 8.0, "u V"), vector.dot(onto.unit()), vector.size().max(trial.shortest()));
}

/// Snell's law scales the part across the normal, and the rest keeps the length.
fn refract(trial: &mut Trial) {
    let ([vector, normal], [ratio]) = (trial.vectors(), trial.numbers());
    let (length, along, rounding) = (vector.length(), vector.along(normal), 16.0 * trial.u());
    if normal == Dd3::ZERO || vector == Dd3::ZERO {
        return trial.require("a zero vector or normal changes nothing", trial.got_vector("value") == vector);
    }
    let across = (vector - along) * ratio;
    let cos_squared = Dd::ONE - across.dot(across) / (length * length);
    let stretch = ratio.size().max(1.0).powi(2);
    if length.size() < trial.shortest() || along.size() < rounding * length.size() {
        return; // Rounding decides which side a grazing vector is on.
    }
    if cos_squared.to_f64() < -rounding * stretch {
        trial.require("total reflection gives zero", trial.got_vector("value") == Dd3::ZERO);
    } else if cos_squared.to_f64() > rounding * stretch {
        let (cos, bound) = (cos_squared.sqrt(), Bound("value", 16.0, "u A N / cos"));
        trial.vector(bound, across + along.unit() * (length * cos), (length * stretch / cos).size());
    }
}
