//! How a shape's area is spread.

use core::f64::consts::TAU;

use abreast::prelude::*;

use super::plane::edges;
use crate::error::{Error, require};
use crate::shape::Convex;

/// The default is that of a body that nothing can move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mass<T> {
    /// The center of mass, from the origin of the shape.
    pub(super) center: Vector2<T>,
    pub(super) inverse: T,
    pub(super) inverse_inertia: T,
}

/// Whether a body is over twice as heavy as another, by their inverse masses. The lighter is kept from tunnelling
/// through it.
#[inline]
pub(super) fn outweighs<T: Scalar>(inverse_mass: T, other: T) -> bool {
    inverse_mass + inverse_mass < other
}

impl<T: Scalar> Mass<T> {
    pub(super) fn of(parts: &[Convex<Vector2<T>>], density: T, mass: Option<T>) -> Result<Self, Error> {
        let origin = parts[0].vertices()[0].cast();
        let moments = parts.iter().fold(Moments::default(), |sum, part| sum.with_convex(part, origin));
        require(moments.area > 0.0, "area of a dynamic body", "positive")?;
        let mass = mass.map_or(density.to_f64() * moments.area, T::to_f64);
        let center = moments.first / moments.area;
        let inertia = mass * (moments.second / moments.area - center.length_squared());

        let [inverse, inverse_inertia] = [mass, inertia].map(|heft| T::constant(1.0 / heft));
        let is_usable = |inverse: T| inverse > T::ZERO && inverse.is_finite();
        require(
            is_usable(inverse) && is_usable(inverse_inertia),
            "mass of a dynamic body",
            "positive and finite",
        )?;
        Ok(Self { center: (origin + center).cast(), inverse, inverse_inertia })
    }
}

/// The integrals of 1, of the position and of its square over an area.
#[derive(Clone, Copy, Default)]
struct Moments {
    area: f64,
    first: DVec2,
    second: f64,
}

impl Moments {
    /// Adds an area whose moments are given about the point `at`.
    fn with(self, at: DVec2, area: f64, first: DVec2, second: f64) -> Self {
        Self {
            area: self.area + area,
            first: self.first + first + at * area,
            second: self.second + second + 2.0 * at.dot(first) + at.length_squared() * area,
        }
    }

    /// A rounded polygon is a fan of triangles, a strip along each edge and a sector at each corner.
    fn with_convex<T: Scalar>(mut self, part: &Convex<Vector2<T>>, origin: DVec2) -> Self {
        let (radius, vertices) = (part.radius().to_f64(), part.vertices());
        let outward = |from: Vector2<T>, to: Vector2<T>| (from.cast::<f64>() - to.cast()).perp().normalize();
        let (hub, mut before) =
            (vertices[0].cast() - origin, outward(vertices[vertices.len() - 1], vertices[0]));
        let radius_squared = radius * radius;
        for edge in edges(vertices) {
            let (start, end, normal) =
                (edge.start.cast() - origin, edge.end.cast() - origin, outward(edge.start, edge.end));

            let (a, b) = (start - hub, end - hub);
            let area = a.perp_dot(b) / 2.0;
            self =
                self.with(hub, area, (a + b) * (area / 3.0), (a.dot(a) + a.dot(b) + b.dot(b)) * area / 6.0);

            let area = start.distance(end) * radius;
            let middle = start.lerp(end, 0.5) + normal * (radius / 2.0);
            self = self.with(
                middle,
                area,
                DVec2::ZERO,
                area * (start.distance_squared(end) + radius_squared) / 12.0,
            );

            let turn = if vertices.len() == 1 { TAU } else { query::angle(before, normal).radians() };
            let first = (before - normal).perp() * (radius_squared * radius / 3.0);
            self = self.with(
                start,
                turn * radius_squared / 2.0,
                first,
                turn * radius_squared * radius_squared / 4.0,
            );
            before = normal;
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rounded_shape_weighs_what_its_cells_do() {
        let corners = [DVec2::new(1.0, 1.0), DVec2::new(3.0, 1.5), DVec2::new(1.5, 2.5)];
        for count in 1..=3 {
            let part = Convex::hull(&corners[..count]).unwrap().rounded(0.5).unwrap();
            let core = Triangle::new(corners[0], corners[1 % count], corners[count - 1]);
            let cells = (0..160_000)
                .map(|cell| DVec2::new(f64::from(cell % 400) + 0.5, f64::from(cell / 400) + 0.5) * 0.01);
            let inside = cells.filter(|&cell| query::point_triangle(cell, core).distance < 0.5);
            let cells = inside.fold(Moments::default(), |sum, cell| sum.with(cell, 1e-4, DVec2::ZERO, 0.0));
            let center = cells.first / cells.area;

            let mass = Mass::of(&[part], 1.0, None).unwrap();
            assert!(mass.center.distance(center) < 2e-3);
            assert!((mass.inverse * cells.area - 1.0).abs() < 5e-3);
            assert!(
                (mass.inverse_inertia * (cells.second - cells.area * center.length_squared()) - 1.0).abs()
                    < 5e-3
            );
        }
    }
}
