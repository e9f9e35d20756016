//! Short stretches of an edge, and their nearest points.

use abreast::prelude::*;

use super::ellipsoid::{ECCENTRICITY_SQUARED, EQUATORIAL_RADIUS, FLATTENING, in_space};
use super::geodesic::course;

/// A cubic through places, for `t` from 0 to 1. Over 16 km it follows either kind of edge within 0.0002 mm.
#[derive(Clone, Copy)]
pub struct Curve<F> {
    pub start: Vector3<F>,
    pub end: Vector3<F>,
    /// It departs from its chord by `t (1 - t) (bow + t skew)`.
    bow: Vector3<F>,
    skew: Vector3<F>,
}

abreast::record!(Curve<T: Scalar> { start: Vector3<T>, end: Vector3<T>, bow: Vector3<T>, skew: Vector3<T> });

/// The point of a curve that is nearest to some place.
#[derive(Clone, Copy)]
pub struct Foot<F> {
    pub distance: F,
    pub t: F,
}

abreast::record!(Foot<T: Scalar> { distance: T, t: T });

/// The distance from a point of a curve to a place, and the derivatives in `t` of a function that rises with it:
/// nearby, of half its square, in Earth radii.
struct Slope<F> {
    distance: F,
    first: F,
    second: F,
    /// What `first` is to the derivative of the distance itself.
    lever: F,
    speed_squared: F,
}

/// Newton's method is trusted where the second derivative is at least this much of what it is in a plane.
const CONVEX: f64 = 0.15;

impl<F: Float> Curve<F> {
    /// The ends are exact, so that curves which meet tie there.
    #[cfg_attr(optimized, inline(always))]
    pub fn at(&self, t: F) -> Vector3<F> {
        let rest = F::one() - t;
        self.start * rest + self.end * t + (self.bow + self.skew * t) * (t * rest)
    }

    #[cfg_attr(optimized, inline(always))]
    fn velocity(&self, t: F) -> Vector3<F> {
        let rest = F::one() - (t + t);
        self.end - self.start + self.bow * rest + self.skew * (t * (rest + F::one() - t))
    }

    #[cfg_attr(optimized, inline(always))]
    fn acceleration(&self, t: F) -> Vector3<F> {
        (self.skew * (F::one() - t * F::constant(3.0)) - self.bow) * F::constant(2.0)
    }

    /// The foot, by Newton's method. Its `t` is NaN where that does not apply, and [`settle`](Curve::settle)
    /// must finish: from about a quarter of the way round, or near the centre of a bend.
    #[cfg_attr(optimized, inline(always))]
    pub fn foot(&self, place: Vector3<F>) -> Foot<F> {
        const MOST_STEPS: usize = 6;
        let (c, metre) = (F::constant, 1.0 / EQUATORIAL_RADIUS);

        let (mut t, mut steps) = (self.nearest_in_space(place), 0);
        loop {
            let Slope { distance, first, second, lever, speed_squared } = self.slope(t, place);
            let is_concave = second.less(speed_squared * c(CONVEX));
            let next = (t - first.div_or_zero(second)).clamp(F::zero(), F::one());
            let step = (next - t).abs();
            let length_squared = step * step * speed_squared;
            // A step of under 10 cm that gains under 20 nm is taken without measuring again.
            let gains = (first.abs() * step).greater(lever * c(2e-8 * metre));
            let matters = length_squared.greater(c(1e-2 * metre * metre))
                | (gains & length_squared.greater(c(1e-16 * metre * metre)));
            let is_open = matters & !is_concave;
            steps += 1;
            if !is_open.any() || steps == MOST_STEPS {
                return Foot { distance, t: F::select(is_open | is_concave, c(f64::NAN), next) };
            }
            t = F::select(is_open, next, t);
        }
    }

    /// About the `t` that is nearest in a straight line. Up to some 100 km, that is the foot.
    #[cfg_attr(optimized, inline(always))]
    fn nearest_in_space(&self, place: Vector3<F>) -> F {
        let chord = self.end - self.start;
        let t = dot(place - self.start, chord).div_or_zero(dot(chord, chord)).clamp(F::zero(), F::one());
        let (gap, velocity) = (place - self.at(t), self.velocity(t));
        let speed_squared = dot(velocity, velocity);
        let second =
            (speed_squared - dot(gap, self.acceleration(t))).max(speed_squared * F::constant(CONVEX));
        (t + dot(gap, velocity).div_or_zero(second)).clamp(F::zero(), F::one())
    }

    #[cfg_attr(optimized, inline(always))]
    fn slope(&self, t: F, place: Vector3<F>) -> Slope<F> {
        let (c, here, velocity) = (F::constant, self.at(t), self.velocity(t));
        let course = course(here, place);
        let heading = course.heading * course.distance.div_or_zero(course.arc * c(EQUATORIAL_RADIUS));
        // Azimuths are true among places, but a step to the north is shorter on the ellipsoid, by this factor.
        let squash = (c(1.0 - ECCENTRICITY_SQUARED) + c(ECCENTRICITY_SQUARED) * here.z * here.z).sqrt();
        let northward = heading.z * velocity.z * c(ECCENTRICITY_SQUARED) / (F::one() + squash);
        let speed_squared = dot(velocity, velocity);
        Slope {
            distance: course.distance,
            first: northward - heading.dot(velocity),
            second: speed_squared * course.cos_arc - heading.dot(self.acceleration(t)),
            lever: heading.length_squared().sqrt(),
            speed_squared,
        }
    }
}

/// The dot product in space of two changes of place, in Earth radii.
#[cfg_attr(optimized, inline(always))]
fn dot<F: Float>(a: Vector3<F>, b: Vector3<F>) -> F {
    a.x * b.x + a.y * b.y + a.z * b.z * F::constant((1.0 - FLATTENING) * (1.0 - FLATTENING))
}

impl Curve<f64> {
    /// The curve through the places at `t` = 0, 1/3, 2/3 and 1.
    pub fn through([start, first, second, end]: [DVec3; 4]) -> Self {
        let third = (end - start) * (1.0 / 3.0);
        let (first, second) = ((first - start - third) * 4.5, (second - end + third) * 4.5);
        // Under about a metre of length, all of the departure is rounding.
        if first.abs().max(second.abs()).max_element() < 5e-15 {
            return Self { start, end, bow: DVec3::ZERO, skew: DVec3::ZERO };
        }
        Self { start, end, bow: first * 2.0 - second, skew: (second - first) * 3.0 }
    }

    pub fn chord(&self) -> DSegment3 {
        Segment::new(in_space(self.start), in_space(self.end))
    }

    /// How far it can be from its chord, in metres.
    pub fn sag(&self) -> f64 {
        self.bow.length_squared().max((self.bow + self.skew).length_squared()).sqrt()
            * (EQUATORIAL_RADIUS / 4.0)
    }

    /// The metres from the start to `t`, by Gauss's rule of two points.
    pub fn length_to(&self, t: f64) -> f64 {
        const NODE: f64 = 0.211_324_865_405_187_1;
        let speed = |t| dot(self.velocity(t), self.velocity(t)).sqrt();
        (speed(t * NODE) + speed(t * (1.0 - NODE))) * t * (EQUATORIAL_RADIUS / 2.0)
    }

    /// Whether it is so far round from `place` that Newton's method is not worth a try.
    pub fn is_far(&self, place: DVec3) -> bool {
        self.start.dot(place) < CONVEX
    }

    /// Finishes what [`foot`](Self::foot) began.
    #[inline]
    pub fn settle(&self, place: DVec3, foot: Foot<f64>) -> Foot<f64> {
        if foot.t.is_nan() { self.foot_from_ends(place) } else { foot }
    }

    /// The nearer end or, if the distance falls from both, the foot by false position.
    pub fn foot_from_ends(&self, place: DVec3) -> Foot<f64> {
        const STEPS: usize = 3;
        let (mut low, mut high) = ((0.0, self.plain_slope(0.0, place)), (1.0, self.plain_slope(1.0, place)));
        let (t, slope) = if low.1.distance <= high.1.distance { &low } else { &high };
        let mut best = Foot { distance: slope.distance, t: *t };
        for _ in 0..STEPS {
            if !(low.1.first < 0.0 && high.1.first > 0.0) {
                break;
            }
            let t = low.0 + (high.0 - low.0) * (low.1.first / (low.1.first - high.1.first));
            let slope = self.plain_slope(t, place);
            if slope.distance <= best.distance + 1e-8 {
                best = Foot { distance: slope.distance, t };
            }
            let end = if slope.first < 0.0 { &mut low } else { &mut high };
            *end = (t, slope);
        }
        best
    }

    /// One copy of the geodesic's code for the three calls.
    #[inline(never)]
    fn plain_slope(&self, t: f64, place: DVec3) -> Slope<f64> {
        self.slope(t, place)
    }
}
