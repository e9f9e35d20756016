//! Separation by brute force, in `f64`: the best of every direction that could be the normal.

use abreast::prelude::*;

/// A convex shape in its place. In 2D, z is 0.
#[derive(Clone, Debug)]
pub struct Solid {
    pub points: Vec<DVec3>,
    pub radius: f64,
    pub dimensions: usize,
}

impl Solid {
    pub fn point(point: DVec3, dimensions: usize) -> Self {
        Self { points: vec![point], radius: 0.0, dimensions }
    }

    fn reach(&self, direction: DVec3) -> f64 {
        self.points.iter().map(|point| point.dot(direction)).fold(f64::MIN, f64::max) + self.radius
    }

    /// Each chord that could be an edge, as a start and a direction. In 2D the points are in order.
    fn chords(&self) -> Vec<(DVec3, DVec3)> {
        let len = self.points.len();
        let ends = (0..len).flat_map(|from| (from + 1..len).map(move |to| (from, to)));
        let ends = ends.filter(|&(from, to)| self.dimensions == 3 || to == from + 1 || to - from == len - 1);
        ends.map(|(from, to)| (self.points[from], self.points[to] - self.points[from])).collect()
    }

    /// The room from this shape to the other along a unit direction.
    pub fn room_along(&self, other: &Self, direction: DVec3) -> f64 {
        -other.reach(-direction) - self.reach(direction)
    }

    /// The distance, or minus the depth.
    pub fn separation(&self, other: &Self) -> f64 {
        let chords = [self.chords(), other.chords()];
        let mut directions = vec![DVec3::X, DVec3::Y];
        for (chords, points) in chords.iter().zip([&other.points, &self.points]) {
            for &(start, along) in chords {
                directions.push(along.cross(DVec3::Z));
                if self.dimensions == 3 {
                    directions.extend(points.iter().map(|&point| (point - start).cross(along).cross(along)));
                }
            }
        }
        directions.extend(self.points.iter().flat_map(|&a| other.points.iter().map(move |&b| b - a)));
        if self.dimensions == 3 {
            let all = chords.concat();
            for (at, (_, first)) in all.iter().enumerate() {
                directions
                    .extend(all[..at].iter().map(|&(_, second)| first.cross(query::reject(second, *first))));
            }
        }
        let units = directions.into_iter().filter_map(DVec3::try_normalize);
        units
            .map(|unit| self.room_along(other, unit).max(self.room_along(other, -unit)))
            .fold(f64::MIN, f64::max)
    }

    /// The largest difference between two coordinates of both shapes.
    pub fn span(&self, other: &Self) -> f64 {
        let along =
            |axis| self.reach(axis).max(other.reach(axis)) + self.reach(-axis).max(other.reach(-axis));
        along(DVec3::X).max(along(DVec3::Y)).max(along(DVec3::Z))
    }
}
