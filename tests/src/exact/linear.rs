//! Lines, rays and segments.

use super::{Dd, Dd3};

/// How far a [`Linear`] runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Without end, both ways.
    Line,
    /// From 0 on.
    Ray,
    /// From 0 to 1.
    Segment,
}

/// A line, a ray or a segment.
#[derive(Clone, Copy, Debug)]
pub struct Linear {
    /// The point at 0.
    pub origin: Dd3,
    /// The step from 0 to 1.
    pub direction: Dd3,
    /// Which it is.
    pub reach: Reach,
}

impl Linear {
    /// The shape with these two fields: its ends, or its origin and direction.
    pub fn new(reach: Reach, [origin, second]: [Dd3; 2]) -> Self {
        Self { origin, direction: if reach == Reach::Segment { second - origin } else { second }, reach }
    }

    /// The point at `t`.
    pub fn at(self, t: Dd) -> Dd3 {
        self.origin + self.direction * t
    }

    /// The end of a segment, and otherwise the origin again.
    pub fn last(self) -> Dd3 {
        self.at(if self.reach == Reach::Segment { Dd::ONE } else { Dd::ZERO })
    }

    /// The nearest parameter that is on the shape.
    pub fn limit(self, t: Dd) -> Dd {
        match self.reach {
            Reach::Line => t,
            Reach::Ray => t.max(Dd::ZERO),
            Reach::Segment => t.max(Dd::ZERO).min(Dd::ONE),
        }
    }

    /// The parameter of the point that is closest to `point`.
    pub fn closest(self, point: Dd3) -> Dd {
        self.limit((point - self.origin).dot(self.direction.unit()).div_or_zero(self.direction.length()))
    }

    /// The distance to a point: by the area that it spans with the shape, unless it is past an end.
    pub fn distance(self, point: Dd3) -> Dd {
        let (offset, t) = (point - self.origin, self.closest(point));
        if t == Dd::ZERO || t == Dd::ONE {
            (offset - self.direction * t).length()
        } else {
            offset.cross(self.direction.unit()).length()
        }
    }

    /// The distance to another shape, and the parameters on both: the best of the common
    /// perpendicular and the ways from each end.
    pub fn closest_pair(self, other: Self) -> (Dd, Dd, Dd) {
        if self.reach != Reach::Segment && other.reach == Reach::Segment {
            let (distance, t, s) = other.closest_pair(self);
            return (distance, s, t);
        }
        let offset = other.origin - self.origin;
        let (a, b) = (Self { origin: Dd3::ZERO, ..self }, Self { origin: offset, ..other });
        let from_a = |s| (b.distance(a.at(s)), s, b.closest(a.at(s)));
        let from_b = |t| (a.distance(b.at(t)), a.closest(b.at(t)), t);
        let mut pairs =
            vec![from_a(Dd::ZERO), from_b(Dd::ZERO), from_a(Dd::ONE * f64::from(a.reach == Reach::Segment))];
        pairs.push(from_b(Dd::ONE * f64::from(b.reach == Reach::Segment)));

        let normal = a.direction.cross(b.direction);
        if normal != Dd3::ZERO {
            let (unit, area) = (normal.unit(), normal.length());
            let [s, t] = [b, a].map(|shape| offset.cross(shape.direction).dot(unit) / area);
            if a.reach == Reach::Segment {
                pairs.push(from_a(a.limit(s)));
            } else if (a.limit(s), b.limit(t)) == (s, t) {
                pairs.push((offset.dot(unit).abs(), s, t));
            }
        }
        pairs.into_iter().reduce(|best, next| if next.0 < best.0 { next } else { best }).expect("some pair")
    }
}
