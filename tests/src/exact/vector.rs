//! Vectors of double-double numbers.

use std::ops::{Add, Div, Mul, Neg, Sub};

use super::Dd;

/// A 3D vector. A 2D one has a `z` of 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dd3(pub [Dd; 3]);

impl Dd3 {
    /// The zero vector.
    pub const ZERO: Self = Self([Dd::ZERO; 3]);

    /// The vector with up to three components.
    pub fn new(components: &[f64]) -> Self {
        let mut vector = Self::ZERO;
        vector.0.iter_mut().zip(components).for_each(|(slot, &value)| *slot = Dd::new(value));
        vector
    }

    /// The dot product.
    pub fn dot(self, Self(b): Self) -> Dd {
        self.0[0] * b[0] + self.0[1] * b[1] + self.0[2] * b[2]
    }

    /// The sum of the magnitudes of the dot product's terms, which its rounding error scales with.
    pub fn dot_size(self, other: Self) -> f64 {
        self.0.iter().zip(other.0).map(|(a, b)| a.size() * b.size()).sum()
    }

    /// The cross product.
    pub fn cross(self, Self(b): Self) -> Self {
        let Self(a) = self;
        Self([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])
    }

    /// The largest magnitude of a component, or NaN if one is NaN.
    pub fn size(self) -> f64 {
        self.0.map(Dd::size).into_iter().max_by(f64::total_cmp).unwrap_or_default()
    }

    /// The length, even where its square is out of range.
    pub fn length(self) -> Dd {
        let (scaled, power) = self.scaled();
        scaled.dot(scaled).sqrt() * power
    }

    /// The unit vector, or zero.
    pub fn unit(self) -> Self {
        let (scaled, _) = self.scaled();
        scaled * Dd::ONE.div_or_zero(scaled.dot(scaled).sqrt())
    }

    /// This vector over a power of two that brings it near 1, which is exact, and that power.
    pub fn scaled(self) -> (Self, f64) {
        let power = f64::from_bits(self.size().max(f64::MIN_POSITIVE).to_bits() & f64::INFINITY.to_bits());
        (self * power.recip(), power)
    }

    /// The sine of the angle to another vector, or 0 if either is zero.
    pub fn sin_to(self, other: Self) -> f64 {
        self.unit().cross(other.unit()).length().to_f64()
    }

    /// The part of this vector that lies along `direction`, or zero if that is zero.
    pub fn along(self, direction: Self) -> Self {
        let unit = direction.unit();
        unit * self.dot(unit)
    }
}

/// `L`: the largest difference between two of the points along one axis.
pub fn extent(points: &[Dd3]) -> f64 {
    let from = |(at, &a): (usize, &Dd3)| points[..at].iter().map(|&b| (a - b).size()).fold(0.0, f64::max);
    points.iter().enumerate().map(from).fold(0.0, f64::max)
}

impl Neg for Dd3 {
    type Output = Self;

    fn neg(self) -> Self {
        Self([-self.0[0], -self.0[1], -self.0[2]])
    }
}

impl Add for Dd3 {
    type Output = Self;

    fn add(self, Self(b): Self) -> Self {
        Self([self.0[0] + b[0], self.0[1] + b[1], self.0[2] + b[2]])
    }
}

impl Sub for Dd3 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(-other)
    }
}

impl<N: Into<Dd>> Mul<N> for Dd3 {
    type Output = Self;

    fn mul(self, factor: N) -> Self {
        let factor = factor.into();
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}

impl<N: Into<Dd>> Div<N> for Dd3 {
    type Output = Self;

    fn div(self, divisor: N) -> Self {
        self.mul(Dd::ONE / divisor)
    }
}
