//! Shortest ways over the ellipsoid, from the operations that round alike on every CPU.
//!
//! A geodesic is a great circle of places whose longitude lags behind as it goes (Bessel). The length and the lag
//! are series in the arc, here in the form of Karney's "Algorithms for geodesics". Places are unit vectors, so
//! poles and the antimeridian need no care.

use abreast::prelude::*;

use super::ellipsoid::{ECCENTRICITY_SQUARED, EQUATORIAL_RADIUS, FLATTENING, POLAR_RADIUS};

/// The shortest way between two places.
#[derive(Clone, Copy)]
pub struct Course<F> {
    /// In metres.
    pub distance: F,
    /// The angle of the great circle.
    pub arc: F,
    pub cos_arc: F,
    /// The great circle's tangent at the start. Its length is the sine of the arc.
    pub heading: Vector3<F>,
}

/// Finds the shortest way, by Newton's method on the lag: in one step up to about 1,000 km.
#[cfg_attr(optimized, inline(always))]
pub fn course<F: Float>(from: Vector3<F>, to: Vector3<F>) -> Course<F> {
    // Beside the antipode and at its latitude, it takes up to 20.
    const MOST_STEPS: usize = 40;
    // Places at exactly opposite latitudes can have two shortest ways, which no lag tells apart.
    const NUDGE: f64 = 1e-11;
    let (c, e2) = (F::constant, ECCENTRICITY_SQUARED);

    // This stands for `to` in cross products with `from`. It is short where they would cancel.
    let cos = from.dot(to);
    let mut gap = to - from * F::select(cos.less(F::zero()), -F::one(), F::one());
    let eastward = from.x * gap.y - from.y * gap.x;
    let (mut nudge, mut most_lag) = (F::zero(), F::infinity());
    let is_opposite = cos.less(c(-0.99));
    if is_opposite.any() {
        let is_level = is_opposite & gap.z.abs().less(c(NUDGE));
        nudge = F::select(is_level, F::select(gap.z.less(F::zero()), c(-NUDGE), c(NUDGE)), nudge);
        gap.z = F::select(is_level, gap.z + nudge, gap.z);
        // The great circle must not pass half a turn. From that limit, the steps all go one way.
        let to_half_turn = eastward.abs().atan2(-from.truncate().dot(to.truncate()));
        most_lag = F::select(is_opposite, to_half_turn, most_lag);
    }

    let arc_over_sin = F::one() + (F::one() - cos) * (c(1.0 / 3.0) + (F::one() - cos) * c(2.0 / 15.0));
    let mut lag = eastward * (c(e2 / 2.0) + c(0.375 * e2 * e2) * (F::one() - from.z * to.z)) * arc_over_sin;
    let mut steps = 0;
    loop {
        lag = lag.clamp(-most_lag, most_lag);
        let shift = turn_shift(to, lag);
        let (end, normal) = (to + shift, from.cross(gap + shift));
        let (sin_arc, cos_arc) = (normal.length_squared().sqrt(), from.dot(end));
        let (arc, over_sin) = (sin_arc.atan2(cos_arc), F::one().div_or_zero(sin_arc));
        let axis = normal * over_sin;
        let series = Series::new(axis, from, end);

        let miss = series.lag(arc) - lag;
        // How fast the axis tilts as the end moves east.
        let tilt = (from.truncate().dot(end.truncate()) - axis.z * axis.z * cos_arc) * over_sin;
        let step = miss / (F::one() - c(FLATTENING) * (tilt * arc + axis.z * axis.z));
        // The miss is made good to first order below. What is left is then under 10 nm.
        let is_open = miss.abs().greater(c(2e-8)) | (miss * step * tilt).abs().greater(c(3e-15));
        steps += 1;
        if !is_open.any() || steps == MOST_STEPS {
            let made_good =
                c(EQUATORIAL_RADIUS) * axis.z * miss - c(POLAR_RADIUS) * axis.cross(end).z * nudge;
            let last_shift = Vector3::new(-end.y, end.x, F::zero()) * step;
            return Course {
                distance: F::zero().max(series.length(arc) + made_good),
                arc: arc + axis.z * step,
                cos_arc,
                heading: (normal + from.cross(last_shift)).cross(from),
            };
        }
        lag = F::select(is_open, lag + step, lag);
    }
}

/// Where a geodesic leads that leaves along the unit vector `heading`, after so much of its great circle.
pub fn travel(from: DVec3, heading: DVec3, arc: f64) -> DVec3 {
    let (sin, cos) = Float::sin_cos(arc);
    let end = from * cos + heading * sin;
    end + turn_shift(end, -Series::new(from.cross(heading), from, end).lag(arc))
}

/// How far a place moves in a turn to the east. The angle is no more than a lag can be: 0.011.
#[cfg_attr(optimized, inline(always))]
fn turn_shift<F: Float>(place: Vector3<F>, angle: F) -> Vector3<F> {
    let (c, square) = (F::constant, angle * angle);
    let sin = angle - angle * square * (c(1.0 / 6.0) - square * c(1.0 / 120.0));
    let versine = square * (c(0.5) - square * (c(1.0 / 24.0) - square * c(1.0 / 720.0)));
    Vector3::new(-(place.x * versine + place.y * sin), place.x * sin - place.y * versine, F::zero())
}

/// What the length and the lag of a stretch of great circle have in common.
struct Series<F> {
    /// Clairaut's constant: the sine of the azimuth at the equator.
    clairaut: F,
    epsilon: F,
    /// The change of `epsilon^l * sin(2 l sigma)` for `l` from 1, where `sigma` is the arc from the equator.
    waves: [F; 4],
}

impl<F: Float> Series<F> {
    #[cfg_attr(optimized, inline(always))]
    fn new(axis: Vector3<F>, start: Vector3<F>, end: Vector3<F>) -> Self {
        const SECOND_ECCENTRICITY_SQUARED: f64 = ECCENTRICITY_SQUARED / (1.0 - ECCENTRICITY_SQUARED);
        let (c, cos_squared) = (F::constant, F::one() - axis.z * axis.z);
        let k2 = cos_squared * c(SECOND_ECCENTRICITY_SQUARED);
        let scale = c(SECOND_ECCENTRICITY_SQUARED / 4.0)
            * (F::one() - k2 * (c(0.5) - k2 * (c(5.0 / 16.0) - k2 * (c(7.0 / 32.0) - k2 * c(21.0 / 128.0)))));
        let (a, b) = (waves(axis, start, scale), waves(axis, end, scale));
        let waves = [b[0] - a[0], b[1] - a[1], b[2] - a[2], b[3] - a[3]];
        Self { clairaut: axis.z, epsilon: scale * cos_squared, waves }
    }

    #[cfg_attr(optimized, inline(always))]
    fn length(&self, arc: F) -> F {
        let (c, e, [first, second, third, fourth]) = (F::constant, self.epsilon, self.waves);
        let mean = (F::one() + e) * (F::one() + e * e * (c(5.0 / 4.0) + e * e * c(81.0 / 64.0)));
        let ripple = first * (e * e * c(3.0 / 16.0) - c(0.5))
            + second * (e * e * c(1.0 / 32.0) - c(1.0 / 16.0))
            - (third * c(1.0 / 48.0) + fourth * c(5.0 / 512.0));
        c(POLAR_RADIUS) * mean * (arc + ripple)
    }

    /// How far the longitude falls behind that of the great circle.
    #[cfg_attr(optimized, inline(always))]
    fn lag(&self, arc: F) -> F {
        const N: f64 = FLATTENING / (2.0 - FLATTENING);
        let (c, e, [first, second, third, _]) = (F::constant, self.epsilon, self.waves);
        let higher = c(0.25 + N / 8.0 - 3.0 * N * N / 8.0) + e * c((1.0 + 3.0 * N) / 16.0);
        let mean = F::one() - e * (c(0.5 - N / 2.0) + e * higher);
        let ripple = first * (c(0.25 - N / 4.0) + e * (c((1.0 - N * N) / 8.0) + e * c(3.0 / 64.0)))
            + second * (c(1.0 / 16.0 - 3.0 * N / 32.0) + e * c(3.0 / 64.0))
            + third * c(5.0 / 192.0);
        c(FLATTENING) * self.clairaut * mean * (arc + ripple)
    }
}

/// The imaginary parts of the powers of `epsilon * exp(2 i sigma)`.
#[cfg_attr(optimized, inline(always))]
fn waves<F: Float>(axis: Vector3<F>, place: Vector3<F>, scale: F) -> [F; 4] {
    // Both hold a factor that cancels against one in `epsilon`, and is 0 along the equator.
    let (cos, sin) = (axis.cross(place).z, place.z);
    let (real, first) = ((cos * cos - sin * sin) * scale, (cos + cos) * sin * scale);
    let (real_of_square, second) = (real * real - first * first, (real + real) * first);
    [first, second, real_of_square * first + second * real, (real_of_square + real_of_square) * second]
}
