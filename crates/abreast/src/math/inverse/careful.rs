//! The inverse of a matrix that is nearly singular, or near an end of the float range.

use core::array::from_fn;

use abreast_lanes::{MAX_LANES, Real};

use crate::math::numeric::{exact_product, normalizing_power};
use crate::math::{Float, Mask, Matrix4, Vector4};

/// The entries of a matrix, column after column.
type Entries<T> = [[T; 4]; 4];

/// `inverse`, with the lanes where it is `doubtful` found again from `matrix`.
#[inline(always)]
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

#[inline(always)]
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
    // Powers of two bring each column, and then each row, near 1. They round nothing.
    let power = |entries: [T; 4]| normalizing_power(Vector4::from(entries).abs().max_element());
    let column_scales = matrix.map(power);
    let matrix = table(|column, row| matrix[column][row] * column_scales[column]);
    let row_scales: [T; 4] = from_fn(|row| power(matrix.map(|column| column[row])));
    let matrix = table(|column, row| matrix[column][row] * row_scales[row]);

    let cofactors = table(|column, row| cofactor(&matrix, column, row));
    let determinant = (0..4).fold(Sum::default(), |sum, row| sum.plus(cofactors[0][row], matrix[0][row]));
    // To first order, changing each entry by a part of itself moves the determinant by that part of this.
    let sensitivity = table(|column, row| (matrix[column][row] * cofactors[column][row].value()).abs());
    let sensitivity = sensitivity.as_flattened().iter().fold(T::zero(), |sum, &term| sum + term);
    // At rank two the cofactors vanish as well, and only the rounding of the long sums is left.
    let rounding = T::constant(8.0) * T::EPSILON * determinant.terms;
    if determinant.value().abs() <= T::EPSILON * (sensitivity + rounding) {
        return Entries::default();
    }
    let inverse = table(|column, row| {
        cofactors[row][column].value() / determinant.value() * column_scales[row] * row_scales[column]
    });
    if is_finite(&inverse) { inverse } else { Entries::default() }
}

fn table<X>(entry: impl Fn(usize, usize) -> X) -> Entries<X> {
    from_fn(|column| from_fn(|row| entry(column, row)))
}

fn cofactor<T: Real>(matrix: &Entries<T>, column: usize, row: usize) -> Sum<T> {
    // Three indices in cyclic order are an even permutation of the same three in rising order.
    let [a, b, c] = [1, 2, 3].map(|step| matrix[(column + step) % 4]);
    let sign = if (column + row).is_multiple_of(2) { T::one() } else { -T::one() };
    (0..3).fold(Sum::default(), |sum, step| {
        let [i, j, k] = [0, 1, 2].map(|next| (row + 1 + (step + next) % 3) % 4);
        let minor = Sum::default().plus(Sum::of(b[j]), c[k]).plus(Sum::of(b[k]), -c[j]);
        sum.plus(minor, a[i] * sign)
    })
}

/// A sum of products, with twice the digits of `T`.
#[derive(Clone, Copy, Default)]
struct Sum<T> {
    high: T,
    low: T,
    /// What the sum would be if nothing cancelled.
    terms: T,
}

impl<T: Real> Sum<T> {
    fn of(number: T) -> Self {
        Self { high: number, low: T::zero(), terms: number.abs() }
    }

    fn plus(self, other: Self, factor: T) -> Self {
        let (product, lost_in_product) = exact_product(other.high, factor);
        let high = self.high + product;
        let taken = high - self.high;
        let lost_in_sum = (self.high - (high - taken)) + (product - taken);
        let low = self.low + other.low * factor + lost_in_product + lost_in_sum;
        Self { high, low, terms: self.terms + other.terms * factor.abs() }
    }

    fn value(self) -> T {
        self.high + self.low
    }
}
