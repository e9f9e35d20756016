//! Seeded input that is awkward on purpose.
//!
//! Only operations that round alike on every CPU are used, so a seed gives the same bits everywhere.

use abreast::prelude::*;
use fastrand::Rng;

use super::Precision;

/// Draws the arguments of one query, and adds their numbers to a row.
///
/// A scene has a size, from tiny to huge, and may lie far from the origin. A quarter of scenes are
/// in general position. A quarter lie on a small grid, where ties and exact zeros are common. In the
/// rest, each argument tends to touch, repeat, or run along or across those before it, exactly or nearly.
#[derive(Debug)]
pub struct Scene {
    /// The numbers drawn so far.
    pub row: Vec<f64>,
    /// The source of chance. Its `usize` methods differ among CPUs.
    pub rng: Rng,
    /// The precision that numbers are rounded to.
    pub precision: Precision,
    /// 2 or 3.
    pub dimensions: usize,
    /// About how far apart the points are.
    pub size: f64,
    style: Style,
    centre: DVec3,
    points: Vec<DVec3>,
    directions: Vec<DVec3>,
    rotations: Vec<DQuat>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    General,
    Grid,
    Awkward,
}

/// Two to a power that is within the normal range of `f64`.
fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

impl Scene {
    /// An empty scene.
    pub fn new(precision: Precision, dimensions: usize, seed: u64) -> Self {
        // Neighbouring seeds would start the generator on related values.
        let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..));
        let style = [Style::General, Style::Grid, Style::Awkward, Style::Awkward][rng.u8(..4) as usize];
        let (row, points, directions, rotations) = Default::default();
        let (size, centre) = (1.0, DVec3::ZERO);
        let mut scene =
            Self { row, rng, precision, dimensions, size, style, centre, points, directions, rotations };
        scene.size = scene.magnitude();
        if scene.one_in(4) {
            let far = power_of_two(scene.rng.i32(2..precision.pick(20, 48)));
            scene.centre = scene.in_cube() * (scene.size * far);
        }
        scene
    }

    /// True once in `count` times.
    pub fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    /// A number in [-1, 1]: on a grid, a multiple of a quarter.
    pub fn signed(&mut self) -> f64 {
        if self.style == Style::Grid {
            f64::from(self.rng.i32(-4..=4)) / 4.0
        } else {
            self.rng.i64(..) as f64 / i64::MAX as f64
        }
    }

    /// A vector of [`signed`](Self::signed) numbers.
    pub fn in_cube(&mut self) -> DVec3 {
        DVec3::from_fn(|axis| if axis < self.dimensions { self.signed() } else { 0.0 })
    }

    /// A power of two: near 1, anywhere among the supported lengths, or at one end of them.
    pub fn magnitude(&mut self) -> f64 {
        let supported = self.precision.supported_exponents();
        power_of_two(match self.rng.u8(..8) {
            0 => *supported.start(),
            1 => *supported.end(),
            2 | 3 => self.rng.i32(supported),
            _ => self.rng.i32(-3..=6),
        })
    }

    /// By how much a near coincidence misses: 0, or any power of two from a half to below roundoff.
    pub fn slight(&mut self) -> f64 {
        if self.one_in(4) { 0.0 } else { power_of_two(-self.rng.i32(1..=self.precision.pick(26, 55))) }
    }

    /// Whether the next argument should depend on those before it.
    pub fn is_awkward(&mut self) -> bool {
        self.style == Style::Awkward && !self.one_in(3)
    }

    fn any_of<T: Copy>(rng: &mut Rng, list: &[T]) -> T {
        list[rng.u32(..list.len() as u32) as usize]
    }

    /// Adds a number to the row, and gives it as rounded.
    pub fn push(&mut self, number: f64) -> f64 {
        self.row.push(self.precision.round(number));
        self.precision.round(number)
    }

    /// Adds a vector to the row, and gives it as rounded.
    pub fn push_vector(&mut self, vector: DVec3) -> DVec3 {
        DVec3::from_fn(|axis| if axis < self.dimensions { self.push(vector.component(axis)) } else { 0.0 })
    }

    /// Adds a point that later arguments can be placed against.
    pub fn push_point(&mut self, point: DVec3) -> DVec3 {
        let point = self.push_vector(point);
        self.points.push(point);
        point
    }

    /// A direction of about unit length or zero, which is not added to the row.
    pub fn heading(&mut self) -> DVec3 {
        let free = self.in_cube();
        if !self.is_awkward() {
            return free;
        }
        let known = if self.points.len() > 1 && (self.directions.is_empty() || self.one_in(3)) {
            Self::any_of(&mut self.rng, &self.points) - Self::any_of(&mut self.rng, &self.points)
        } else if self.directions.is_empty() || self.one_in(8) {
            Self::any_of(&mut self.rng, &[DVec3::X, DVec3::Y, DVec3::Z][..self.dimensions])
        } else {
            Self::any_of(&mut self.rng, &self.directions)
        };
        let known = known.normalize();
        let related = match self.rng.u8(..12) {
            0 => return DVec3::ZERO,
            1..4 => known.cross(if self.dimensions == 2 { DVec3::Z } else { free }).normalize(),
            4..8 => -known,
            _ => known,
        };
        if related == DVec3::ZERO { free } else { related + self.in_cube() * self.slight() }
    }

    /// A place for a point, which is not added to the row.
    pub fn place(&mut self) -> DVec3 {
        if self.points.is_empty() || !self.is_awkward() {
            return self.centre + self.in_cube() * self.size;
        }
        let [a, b, c] = [(); 3].map(|()| Self::any_of(&mut self.rng, &self.points));
        let related = match self.rng.u8(..6) {
            0 => a,
            1 | 2 => a + self.heading() * (self.size * self.signed()),
            3 | 4 => a.lerp(b, self.signed() + 0.5),
            _ => a.lerp(b, self.signed().abs()).lerp(c, self.signed().abs()),
        };
        related + self.in_cube() * (self.size * self.slight())
    }

    /// Draws a point.
    pub fn point(&mut self) -> DVec3 {
        let place = self.place();
        self.push_point(place)
    }

    /// Draws a vector of any supported length, or zero.
    pub fn direction(&mut self) -> DVec3 {
        let heading = self.heading();
        self.push_direction(heading)
    }

    /// Adds a vector along `heading`, which is of about unit length, at any supported length.
    pub fn push_direction(&mut self, heading: DVec3) -> DVec3 {
        let stretch = if self.style == Style::Grid { 1.0 } else { 1.0 + self.signed() / 4.0 };
        let direction = heading * (self.magnitude() * stretch);
        let direction = self.push_vector(direction);
        self.directions.push(direction);
        direction
    }

    /// Draws a vector of any length that floats can hold, subnormal ones too.
    pub fn any_vector(&mut self) {
        if self.one_in(2) {
            self.direction();
            return;
        }
        let heading = self.heading();
        self.directions.push(heading);
        let exponent = self.rng.i32(self.precision.pick(-149..=125, -1074..=1021));
        self.push_vector(heading * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2));
    }

    /// Draws a segment.
    pub fn segment(&mut self) -> [DVec3; 2] {
        let start = self.point();
        let reach = if self.is_awkward() && self.one_in(4) { self.slight() } else { self.signed() };
        let end = if self.one_in(2) { self.place() } else { start + self.heading() * (self.size * reach) };
        let end = self.push_point(end);
        self.directions.push(end - start);
        [start, end]
    }

    /// Draws a line, a ray or a plane: a point, and then a direction.
    pub fn line(&mut self) -> [DVec3; 2] {
        [self.point(), self.direction()]
    }

    /// Draws a triangle.
    pub fn triangle(&mut self) -> [DVec3; 3] {
        let [a, b] = self.segment();
        [a, b, self.point()]
    }

    /// Draws a box, which may be flat.
    pub fn aabb(&mut self) -> [DVec3; 2] {
        let (a, b) = (self.place(), self.place());
        [self.push_point(a.min(b)), self.push_point(a.max(b))]
    }

    /// Draws a radius around the last point. It may be 0, or reach just to another point.
    pub fn radius(&mut self) -> f64 {
        let radius = match self.rng.u8(..3) {
            _ if !self.is_awkward() => self.size * self.signed().abs(),
            0 => self.size * self.slight(),
            _ => {
                let other = Self::any_of(&mut self.rng, &self.points);
                other.distance(self.points[self.points.len() - 1]) * (1.0 + self.slight() * self.signed())
            }
        };
        self.push(radius)
    }

    /// Draws a ball.
    pub fn sphere(&mut self) -> (DVec3, f64) {
        (self.point(), self.radius())
    }

    /// Draws a capsule.
    pub fn capsule(&mut self) -> ([DVec3; 2], f64) {
        (self.segment(), self.radius())
    }

    /// Draws a ray that mostly passes through `target` or very near it, and puts it first in the row.
    pub fn ray_toward(&mut self, target: DVec3) {
        let drawn = self.row.len();
        let way = target - self.point();
        if self.one_in(4) {
            self.direction();
        } else if self.style == Style::Grid {
            self.push_direction(way / self.size);
        } else {
            let heading = way.normalize() + self.in_cube() * (self.slight() * self.slight());
            self.push_direction(heading);
        }
        self.row.rotate_left(drawn);
    }

    /// Draws a number from 0 to 1, or at times one beyond them.
    pub fn fraction(&mut self) -> f64 {
        let share = self.share();
        self.push(share)
    }

    /// A number for [`fraction`](Self::fraction), which is not added to the row.
    pub fn share(&mut self) -> f64 {
        match self.rng.u8(..8) {
            0 => self.slight(),
            1 => 1.0 - self.slight(),
            2 => 2.0 * self.signed(),
            _ => self.signed().abs(),
        }
    }

    /// Draws a unit quaternion. It may be near an earlier one, its negation, or a half turn from it.
    pub fn rotation(&mut self) -> DQuat {
        let mut q = DQuat::from_xyzw(self.signed(), self.signed(), self.signed(), self.signed());
        if self.is_awkward() {
            let known = self.rotations.last().copied().unwrap_or(DQuat::IDENTITY);
            let half_turn = DQuat::from_xyzw(1.0, 0.0, 0.0, 0.0);
            q = Self::any_of(&mut self.rng, &[known, -known, known * half_turn]) + q * self.slight();
        }
        let q = if q.dot(q) == 0.0 { DQuat::IDENTITY } else { q * q.dot(q).sqrt().recip() };
        let q = DQuat::from(q.to_array().map(|component| self.push(component)));
        self.rotations.push(q);
        q
    }
}
