//! Determinants and inverses.

use std::array::from_fn;

use abreast::prelude::*;
use serde_json::json;

use super::exact::{Matrix, abs, dot, multiply, transpose};
use crate::exact::Dd;
use crate::harness::{Bound, Query, Trial, kernel};

/// A bit for each row or column.
const ALL: u8 = 0b1111;

pub(super) fn queries() -> Vec<Query> {
    let diagonal = |x: f64| json!([[x, 0, 0, 0], [0, x, 0, 0], [0, 0, x, 0], [0, 0, 0, 1]]);
    let counting: Vec<_> = (1..=16).collect();
    vec![
        Query::new(kernel!(mat4_determinant(matrix: matrix) = Matrix4::determinant), |trial| {
            let (exact, terms) = expand(&trial.matrix(), ALL, ALL);
            trial.entries_from(0, Bound("value", 10.0, "u S"), &[exact], &[Dd::new(terms)]);
        })
        .by_hand("is the volume", json!([diagonal(-2.0), -8])),
        Query::new(kernel!(mat4_inverse(matrix: matrix) = Matrix4::inverse), inverse)
            .degenerate("A singular matrix gives zeros. The scale of rows and columns does not matter.")
            .by_hand("inverts where the determinant underflows", json!([diagonal(1e-30), diagonal(1e30)]))
            .by_hand("gives zeros at rank two", json!([counting, vec![0; 16]])),
        Query::new(kernel!(mat4_is_invertible(matrix: matrix) = Matrix4::is_invertible), |trial| {
            let matrix = trial.matrix();
            judge_singularity(trial, matrix, trial.answer.numbers == [1.0]);
        })
        .by_hand("holds for a tiny scale", json!([diagonal(1e-30), 1])),
    ]
}

/// The determinant of the columns and rows whose bits are set, by Laplace's rule, and the sum of its
/// terms' sizes.
fn expand(matrix: &Matrix, columns: u8, rows: u8) -> (Dd, f64) {
    let Some(first) = matrix.get(columns.trailing_zeros() as usize) else { return (Dd::ONE, 1.0) };
    (0..4).filter(|row| rows >> row & 1 == 1).enumerate().fold((Dd::ZERO, 0.0), |(sum, terms), (at, row)| {
        let (minor, size) = expand(matrix, columns & (columns - 1), rows ^ (1 << row));
        let term = minor * first[row];
        (if at % 2 == 0 { sum + term } else { sum - term }, terms + size * first[row].size())
    })
}

/// Checks the verdict, and gives the inverse if the verdict was that there is one.
fn judge_singularity(trial: &mut Trial, matrix: Matrix, is_invertible: bool) -> Option<Matrix> {
    let cofactor = |column: usize, row: usize| {
        expand(&matrix, ALL ^ (1 << column), ALL ^ (1 << row)).0 * [1.0, -1.0][(column + row) % 2]
    };
    let cofactors: Matrix = from_fn(|column| from_fn(|row| cofactor(column, row)));
    let (determinant, terms) = expand(&matrix, ALL, ALL);
    let sensitivity: Dd = (0..4).map(|at| dot(abs(matrix)[at], abs(cofactors)[at])).sum();
    // By what part of itself each entry must change, to second order, for the matrix to become singular.
    let change = determinant.size() / (sensitivity.size() + 16.0 * trial.u() * terms).max(f64::MIN_POSITIVE);
    trial.require("a singular matrix has no inverse", !is_invertible || change > trial.u());
    trial.within(Bound("doubt in the entries", 4.0, "u R"), if is_invertible { 0.0 } else { change }, 1.0);
    is_invertible.then(|| transpose(cofactors).map(|column| column.map(|entry| entry / determinant)))
}

fn inverse(trial: &mut Trial) {
    let matrix = trial.matrix();
    let is_invertible = trial.answer.numbers.iter().any(|&entry| entry != 0.0);
    let Some(exact) = judge_singularity(trial, matrix, is_invertible) else { return };
    let sizes = multiply(multiply(abs(exact), abs(matrix)), abs(exact));
    trial.entries_from(0, Bound("value", 8.0, "u C"), exact.as_flattened(), sizes.as_flattened());
}
