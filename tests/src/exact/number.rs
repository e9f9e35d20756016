//! Double-double numbers.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};
use std::iter::Sum;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// The sum of an `f64` and a far smaller one. Arithmetic on an infinity gives NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Dd {
    high: f64,
    low: f64,
}

/// `pi / 2` to 160 bits.
const QUARTER_TURN: [f64; 3] = [FRAC_PI_2, 6.123233995736766e-17, -1.4973849048591698e-33];

impl Dd {
    /// 0.
    pub const ZERO: Self = Self::new(0.0);
    /// 1.
    pub const ONE: Self = Self::new(1.0);
    /// Half a turn.
    pub const PI: Self = Self { high: 2.0 * QUARTER_TURN[0], low: 2.0 * QUARTER_TURN[1] };

    /// The same number.
    pub const fn new(value: f64) -> Self {
        Self { high: value, low: 0.0 }
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        self.high
    }

    /// The magnitude, as the nearest `f64`.
    pub fn size(self) -> f64 {
        self.high.abs()
    }

    /// The magnitude.
    pub fn abs(self) -> Self {
        if self.high < 0.0 { -self } else { self }
    }

    /// The smaller number.
    pub fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    /// The larger number.
    pub fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    /// The quotient, or 0 if the divisor is.
    pub fn div_or_zero(self, divisor: Self) -> Self {
        if divisor == Self::ZERO { Self::ZERO } else { self / divisor }
    }

    /// The square root.
    pub fn sqrt(self) -> Self {
        let root = Self::new(self.high.sqrt());
        root + (self - root * root).div_or_zero(root + root)
    }

    /// The sine and the cosine, from their Taylor series.
    pub fn sin_cos(self) -> (Self, Self) {
        let turns = (self.high * FRAC_2_PI).round();
        let rest = QUARTER_TURN.iter().fold(self, |rest, &part| rest - Self::new(part) * turns);
        let (mut sin, mut term, mut power) = (rest, rest, 1.0);
        while term.size() > 1e-33 * sin.size() {
            power += 2.0;
            term = -term * rest * rest / (power * (power - 1.0));
            sin = sin + term;
        }
        let cos = (Self::ONE - sin * sin).sqrt();
        [(sin, cos), (cos, -sin), (-sin, -cos), (-cos, sin)][turns.rem_euclid(4.0) as usize]
    }

    /// The angle of the point (`x`, `self`), in (-pi, pi], and 0 for the origin.
    pub fn atan2(self, x: Self) -> Self {
        // Adding zero drops the sign of a zero. One step of Newton's method doubles the digits.
        let guess = Self::new((self.high + 0.0).atan2(x.high + 0.0));
        let (sin, cos) = guess.sin_cos();
        guess + (self * cos - x * sin).div_or_zero(x * cos + self * sin)
    }

    fn exact_sum(a: f64, b: f64) -> Self {
        let high = a + b;
        let b_taken = high - a;
        Self { high, low: (a - (high - b_taken)) + (b - b_taken) }
    }
}

impl From<f64> for Dd {
    fn from(value: f64) -> Self {
        Self::new(value)
    }
}

impl Neg for Dd {
    type Output = Self;

    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}

impl<N: Into<Self>> Add<N> for Dd {
    type Output = Self;

    fn add(self, other: N) -> Self {
        let other = other.into();
        let (highs, lows) = (Self::exact_sum(self.high, other.high), Self::exact_sum(self.low, other.low));
        let sum = Self::exact_sum(highs.high, highs.low + lows.high);
        Self::exact_sum(sum.high, sum.low + lows.low)
    }
}

impl<N: Into<Self>> Sub<N> for Dd {
    type Output = Self;

    fn sub(self, other: N) -> Self {
        self.add(-other.into())
    }
}

impl<N: Into<Self>> Mul<N> for Dd {
    type Output = Self;

    fn mul(self, other: N) -> Self {
        let other = other.into();
        let high = self.high * other.high;
        let lost = self.high.mul_add(other.high, -high);
        Self::exact_sum(high, lost + (self.high * other.low + self.low * other.high))
    }
}

impl<N: Into<Self>> Div<N> for Dd {
    type Output = Self;

    fn div(self, other: N) -> Self {
        let other = other.into();
        let quotient = self.high / other.high;
        Self::exact_sum(quotient, (self - other * quotient).high / other.high)
    }
}

impl Sum for Dd {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}
