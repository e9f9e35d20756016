//! The inverse of a matrix that is nearly singular, or near an end of the float range.

use core::array::from_fn;

use abreast_lanes::{MAX_LANES, Real};

use crate::math::numeric::{exact_product, normalizing_power};
use crate::math::{Float, Mask, Matrix4, Vector4};

/// The entries of a matrix, column after column.
type Entries<T> = [[T; 4]; 4];

/// `inverse`, with the lanes where it is `doubtful` found again from `matrix`.
#[cfg_attr(optimized, inline(always))]
pub(super) fn invert_lanes<F: Float>(
    matrix: Matrix4<F>,
    inverse: Matrix4<F>,
    doubtful: F::Mask,
) -> Matrix4<F> {
    let (matrices, mut inverses) = (by_lane(matrix), by_lane(inverse));
    for lane in 0..F::LANES {
        if doubtful.bits() >> lane & 1 == 1 {
            inverses[lane] = invert(matrices[lane]);
        }
    }
    let (numbers, mut columns) = (inverses.as_flattened().as_flattened(), [matrix.x_axis; 4]);
    for (at, column) in columns.iter_mut().enumerate() {
        *column = F::load_quads(numbers, |lane| 16 * lane + 4 * at).into();
    }
    Matrix4::from_cols(columns[0], columns[1], columns[2], columns[3])
}

#[cfg_attr(optimized, inline(always))]
fn by_lane<F: Float>(matrix: Matrix4<F>) -> [Entries<F::Scalar>; MAX_LANES] {
    let mut matrices = [Entries::default(); MAX_LANES];
    for (at, column) in [matrix.x_axis, matrix.y_axis, matrix.z_axis, matrix.w_axis].iter().enumerate() {
        F::store_quads(column.to_array(), matrices.as_flattened_mut().as_flattened_mut(), |lane| {
            16 * lane + 4 * at
        });
    }
    matrices
}

#[inline(never)]
fn invert<T: Real>(matrix: Entries<T>) -> Entries<T> {
    let is_finite = |entries: &Entries<T>| entries.as_flattened().iter().all(|entry| entry.is_finite());
    if !is_finite(&matrix) {
        return [[T::constant(f64::NAN); 4]; 4];
    }
    let inverse = invert_finite(table(|column, row| matrix[column][row].to_f64()), T::EPSILON.to_f64());
    let inverse = inverse.map(|inverse| table(|column, row| T::from_f64(inverse[column][row])));
    inverse.filter(is_finite).unwrap_or_default()
}

/// The inverse, unless changing each entry by the part `epsilon` of itself could make the matrix singular.
fn invert_finite(matrix: Entries<f64>, epsilon: f64) -> Option<Entries<f64>> {
    let column_scales = matrix.map(safe_scale);
    let matrix = table(|column, row| matrix[column][row] * column_scales[column]);
    let row_scales: [f64; 4] = from_fn(|row| safe_scale(matrix.map(|column| column[row])));
    let matrix = table(|column, row| matrix[column][row] * row_scales[row]);

    let cofactors = table(|column, row| cofactor(&matrix, column, row));
    let determinant = (0..4).fold(Sum::default(), |sum, row| sum.plus(cofactors[0][row], matrix[0][row]));
    // To first order, changing each entry by a part of itself moves the determinant by that part of this.
    let sensitivity = table(|column, row| (matrix[column][row] * cofactors[column][row].value()).abs());
    // At rank two the cofactors vanish as well, and the second order decides.
    let sensitivity = sensitivity.as_flattened().iter().sum::<f64>() + 8.0 * epsilon * determinant.terms;
    let determinant = determinant.value();
    let entry = |column: usize, row: usize| {
        cofactors[row][column].value() / determinant * column_scales[row] * row_scales[column]
    };
    (determinant.abs() > epsilon * sensitivity).then(|| table(entry))
}

/// A power of two that lets four such rows or columns be multiplied. It is 1 wherever it can be, since
/// shrinking a column to suit one row may take another row out of range.
fn safe_scale(entries: [f64; 4]) -> f64 {
    let largest = Vector4::from(entries).abs().max_element();
    if (1e-72..1e72).contains(&largest) { 1.0 } else { normalizing_power(largest) }
}

fn table<X>(entry: impl Fn(usize, usize) -> X) -> Entries<X> {
    from_fn(|column| from_fn(|row| entry(column, row)))
}

fn cofactor(matrix: &Entries<f64>, column: usize, row: usize) -> Sum {
    // Three indices in cyclic order are an even permutation of the same three in rising order.
    let [a, b, c] = [1, 2, 3].map(|step| matrix[(column + step) % 4]);
    let sign = if (column + row).is_multiple_of(2) { 1.0 } else { -1.0 };
    (0..3).fold(Sum::default(), |sum, step| {
        let [i, j, k] = [0, 1, 2].map(|next| (row + 1 + (step + next) % 3) % 4);
        let minor = Sum::default().plus(Sum::of(b[j]), c[k]).plus(Sum::of(b[k]), -c[j]);
        sum.plus(minor, a[i] * sign)
    })
}

/// A sum of products, with twice the digits of `f64`.
#[derive(Clone, Copy, Default)]
struct Sum {
    high: f64,
    low: f64,
    /// What the sum would be if nothing cancelled.
    terms: f64,
}

impl Sum {
    fn of(number: f64) -> Self {
        Self { high: number, low: 0.0, terms: number.abs() }
    }

    fn plus(self, other: Self, factor: f64) -> Self {
        let (product, lost_in_product) = exact_product(other.high, factor);
        let high = self.high + product;
        let taken = high - self.high;
        let lost_in_sum = (self.high - (high - taken)) + (product - taken);
        let low = self.low + other.low * factor + lost_in_product + lost_in_sum;
        Self { high, low, terms: self.terms + other.terms * factor.abs() }
    }

    fn value(self) -> f64 {
        self.high + self.low
    }
}
