//! Stretches of geodesic, and their nearest points.

use std::cmp::min_by;
use std::f64::consts::PI;

use abreast::prelude::*;

use super::{POLAR_RADIUS, Place, ROUNDING, TIGHTEST_RADIUS};

/// The shortest way between two places, which may be the same.
#[derive(Clone, Copy, Debug)]
pub struct Arc {
    pub start: Place,
    pub end: Place,
    pub length: f64,
    headings: [f64; 2],
}

/// The point of an arc that is nearest to some place.
#[derive(Clone, Copy, Debug)]
pub struct Foot {
    pub place: Place,
    pub distance: f64,
    /// Which way the other place lies from here.
    heading: f64,
}

impl Arc {
    pub fn new(start: Place, end: Place) -> Self {
        let course = start.course_to(end);
        Self { start, end, length: course.length, headings: course.headings }
    }

    pub fn chord(&self) -> DSegment3 {
        Segment::new(self.start.position, self.end.position)
    }

    /// How far the arc can be from its chord.
    pub fn sag(&self) -> f64 {
        self.length * self.length / (8.0 * TIGHTEST_RADIUS)
    }

    /// Cuts the arc into equal pieces, no longer than `longest`.
    pub fn pieces(self, longest: f64) -> impl Iterator<Item = Self> {
        let count = (self.length / longest).ceil().max(1.0);
        let mut previous = self.at(0.0);
        (1..=count as usize).map(move |piece| {
            let next = self.at(self.length * (piece as f64 / count));
            let (start, leaving) = std::mem::replace(&mut previous, next);
            Self { start, end: next.0, length: self.length / count, headings: [leaving, next.1] }
        })
    }

    /// The place so far along, and the heading there. The ends are exact.
    fn at(&self, along: f64) -> (Place, f64) {
        match along {
            0.0 => (self.start, self.headings[0]),
            _ if along == self.length => (self.end, self.headings[1]),
            _ => self.start.travel(self.headings[0], along),
        }
    }

    /// The point nearest to `place`. The arc must be short against the Earth.
    pub fn foot(&self, place: Place) -> Foot {
        const MOST_STEPS: usize = 8;
        // From about a quarter of the way round, the distance can peak within an arc.
        const FAR: f64 = 9e6;

        let mut along = query::point_segment(place.position, self.chord()).t * self.length;
        let (mut best, mut step) = self.probe(along, place);
        for _ in 0..MOST_STEPS {
            let next = (along + step).clamp(0.0, self.length);
            // Stop within a millimetre of the foot, once a step could not change the distance either.
            if (next - along).abs() <= (ROUNDING * best.distance).sqrt().clamp(ROUNDING, 1e-3) {
                break;
            }
            let foot;
            (along, (foot, step)) = (next, self.probe(next, place));
            // Far away the distances tie within their rounding, and the later step is the better one.
            if foot.distance <= best.distance + ROUNDING {
                best = foot;
            }
        }
        if best.distance > FAR {
            for (along, end) in [(0.0, self.start), (self.length, self.end)] {
                if end != best.place {
                    best = min_by(best, self.probe(along, place).0, |a, b| a.distance.total_cmp(&b.distance));
                }
            }
        }
        best
    }

    /// The way to `place` from so far along, and how much further the foot would be on a sphere.
    fn probe(&self, along: f64, place: Place) -> (Foot, f64) {
        let (here, onward) = self.at(along);
        let course = here.course_to(place);
        let foot = Foot { place: here, distance: course.length, heading: course.headings[0] };
        let (sin, cos) = (foot.distance / POLAR_RADIUS).sin_cos();
        (foot, POLAR_RADIUS * (sin * (foot.heading - onward).to_radians().cos()).atan2(cos))
    }
}

/// Tells which arcs may be as near to a place as some foot is.
///
/// The ellipsoid's Gaussian curvature is nowhere above that of a sphere of the polar radius. So if that
/// sphere touches at the foot, and the place is laid out on it at the same heading and distance, no point
/// near the foot has come to be further from the place. On a sphere, chords rank as arcs do.
pub struct Rivals {
    /// The place on that sphere.
    pub centre: DVec3,
    /// The straight distance from there to the foot.
    pub radius: f64,
    foot: DVec3,
    /// How far from the foot the comparison holds.
    near: f64,
}

impl Rivals {
    pub fn of(foot: Foot) -> Self {
        const NEAR: f64 = 1e6;
        let (up, level) = foot.place.frame(foot.heading);
        let (sin, cos) = (foot.distance / (2.0 * POLAR_RADIUS)).sin_cos();
        let (radius, near) = (2.0 * POLAR_RADIUS * sin, NEAR.min(PI * POLAR_RADIUS - foot.distance));
        let foot = foot.place.position;
        Self { centre: foot + (level * cos - up * sin) * radius, radius, foot, near }
    }

    /// How far beyond the radius a rival can be, if it is within `span` of the foot.
    pub fn slack(&self, span: f64) -> f64 {
        // Twice what the two surfaces can part by, for each square metre of the span.
        const PARTING: f64 = 0.007 / POLAR_RADIUS;
        if span < self.near { PARTING * span * span + ROUNDING } else { f64::INFINITY }
    }

    /// It is true of every rival, and of few others.
    pub fn may_include(&self, arc: &Arc) -> bool {
        let slack = arc.sag() + self.slack((arc.start.position - self.foot).length() + arc.length);
        query::point_segment(self.centre, arc.chord()).distance <= self.radius + slack
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::anywhere;
    use super::*;

    fn arc_from(start: Place, random: &mut fastrand::Rng) -> Arc {
        Arc::new(start, start.travel(random.f64() * 360.0, 1e4 * random.f64()).0)
    }

    #[test]
    fn a_place_set_off_at_a_right_angle_leads_back_to_its_foot() {
        let mut random = fastrand::Rng::with_seed(2);
        for distance in [0.0, 1e-3, 1.0, 1e3, 1e6, 5e6] {
            for _ in 0..200 {
                let arc = arc_from(anywhere(&mut random), &mut random);
                let (expected, heading) = arc.at(arc.length * random.f64());
                let foot = arc.foot(expected.travel(heading + 90.0, distance).0);
                assert!((foot.distance - distance).abs() < 1e-6, "{foot:?} at {distance}");
                assert!((foot.place.position - expected.position).length() < 2e-3, "{foot:?} at {distance}");
            }
        }
    }

    #[test]
    fn no_sample_of_an_arc_is_nearer_than_its_foot() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..500 {
            let (arc, place) = (arc_from(anywhere(&mut random), &mut random), anywhere(&mut random));
            let foot = arc.foot(place);
            for sample in arc.pieces(arc.length / 8.0).flat_map(|piece| [piece.start, piece.end]) {
                assert!(foot.distance <= sample.course_to(place).length + 1e-6);
            }
        }
    }

    #[test]
    fn rivals_are_all_that_is_as_near_as_a_foot_and_little_else() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..5000 {
            let place = anywhere(&mut random);
            let (heading, distance) = (random.f64() * 360.0, 1.99e7 * random.f64().powi(2));
            let point = |turn: f64, distance| {
                let end = place.travel(heading + turn, distance).0;
                Arc::new(end, end)
            };
            let rivals = Rivals::of(point(0.0, distance).foot(place));
            let turn = 90.0 * random.f64().powi(6);
            assert!(rivals.may_include(&point(turn, distance)), "{place:?} at {distance}, turned by {turn}");
            if distance < 1.5e7 {
                assert!(!rivals.may_include(&point(0.03, distance + 1.0)), "{place:?} at {distance}");
            }
        }
    }
}
