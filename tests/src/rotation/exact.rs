//! Rotations and matrices in 106 bits.

use std::array::from_fn;

use crate::exact::{Dd, Dd3};
use crate::harness::{Bound, Trial};

pub(super) type Dd4 = [Dd; 4];

/// Columns.
pub(super) type Matrix = [Dd4; 4];

/// The images of +X, +Y and +Z.
pub(super) type Axes = [Dd3; 3];

pub(super) fn identity() -> Axes {
    from_fn(|axis| Dd3(from_fn(|at| Dd::new(f64::from(at == axis)))))
}

pub(super) fn four(numbers: &[f64]) -> Dd4 {
    from_fn(|at| Dd::new(numbers[at]))
}

pub(super) fn xyz([x, y, z, _]: Dd4) -> Dd3 {
    Dd3([x, y, z])
}

pub(super) fn extend(Dd3([x, y, z]): Dd3, w: impl Into<Dd>) -> Dd4 {
    [x, y, z, w.into()]
}

pub(super) fn dot(a: Dd4, b: Dd4) -> Dd {
    a.into_iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(super) fn length(q: Dd4) -> Dd {
    Dd3([xyz(q).length(), q[3], Dd::ZERO]).length()
}

pub(super) fn unit(q: Dd4) -> Dd4 {
    q.map(|x| x.div_or_zero(length(q)))
}

pub(super) fn conjugate(q: Dd4) -> Dd4 {
    extend(-xyz(q), q[3])
}

/// Hamilton's product, term by term.
pub(super) fn product([x, y, z, w]: Dd4, b: Dd4) -> Dd4 {
    [[w, -z, y, x], [z, w, -x, y], [-y, x, w, z], [-x, -y, -z, w]].map(|row| dot(row, b))
}

pub(super) fn about(axis: Dd3, angle: Dd) -> Dd4 {
    let (sin, cos) = (if axis == Dd3::ZERO { Dd::ZERO } else { angle * 0.5 }).sin_cos();
    extend(axis.unit() * sin, cos)
}

pub(super) fn from_euler([pitch, yaw, roll]: [Dd; 3]) -> Dd4 {
    let [x, y, z] = identity();
    product(about(y, yaw), product(about(x, pitch), about(z, roll)))
}

/// The angle of the shortest turn between two rotations.
pub(super) fn angle_between(a: Dd4, b: Dd4) -> Dd {
    let turn = product(conjugate(a), b);
    xyz(turn).length().atan2(turn[3].abs()) * 2.0
}

pub(super) fn rotate(q: Dd4, vector: Dd3) -> Dd3 {
    xyz(product(product(q, extend(vector, 0.0)), conjugate(q))) / dot(q, q)
}

/// The axes that rotating by `q` gives, which takes it to be of unit length.
pub(super) fn axes_as_is(q: Dd4) -> Axes {
    identity().map(|axis| axis + xyz(q).cross(xyz(q).cross(axis) + axis * q[3]) * 2.0)
}

pub(super) fn axes(q: Dd4) -> Axes {
    identity().map(|axis| rotate(q, axis))
}

/// The axes of a camera, or `None` if `up` does not settle them.
pub(super) fn looking(forward: Dd3, up: Dd3) -> Option<Axes> {
    let (x, z) = (forward.scaled().0.cross(up.scaled().0).unit(), -forward.unit());
    (x != Dd3::ZERO).then(|| [x, z.cross(x), z])
}

pub(super) fn affine([x, y, z]: Axes, origin: Dd3) -> Matrix {
    [extend(x, 0.0), extend(y, 0.0), extend(z, 0.0), extend(origin, 1.0)]
}

pub(super) fn upper(matrix: Matrix) -> Axes {
    from_fn(|column| xyz(matrix[column]))
}

pub(super) fn transpose(matrix: Matrix) -> Matrix {
    from_fn(|row| matrix.map(|column| column[row]))
}

pub(super) fn apply(matrix: Matrix, vector: Dd4) -> Dd4 {
    transpose(matrix).map(|row| dot(row, vector))
}

pub(super) fn multiply(a: Matrix, b: Matrix) -> Matrix {
    b.map(|column| apply(a, column))
}

pub(super) fn abs(matrix: Matrix) -> Matrix {
    matrix.map(|column| column.map(Dd::abs))
}

impl Trial<'_> {
    /// The next matrix of the input.
    pub(super) fn matrix(&mut self) -> Matrix {
        from_fn(|_| self.numbers())
    }

    /// Compares the numbers of the answer from `first` on. All errors count against one `size`.
    pub(super) fn numbers_from(&mut self, first: usize, bound: Bound, exact: &[Dd], size: f64) {
        self.entries_from(first, bound, exact, &vec![Dd::new(size); exact.len()]);
    }

    /// Compares the numbers of the answer from `first` on. Each error counts against its own size.
    pub(super) fn entries_from(&mut self, first: usize, bound: Bound, exact: &[Dd], sizes: &[Dd]) {
        // Below this, products lose digits to underflow.
        let least = self.precision.normal_range().0 * 4.0;
        for (at, (&exact, size)) in exact.iter().zip(sizes).enumerate() {
            self.within(bound, (exact - self.answer.numbers[first + at]).size(), size.size().max(least));
        }
    }

    /// Compares the axes of the quaternion that is the answer.
    pub(super) fn axes(&mut self, bound: Bound, exact: Axes) {
        let got = four(self.answer.numbers);
        self.within(Bound("length", 4.0, "u"), (length(got) - 1.0).size(), 1.0);
        for (got, exact) in axes_as_is(got).into_iter().zip(exact) {
            self.within(bound, (got - exact).size(), 1.0);
        }
    }
}
