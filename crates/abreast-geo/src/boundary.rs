//! The edges of polygons, as a ray towards +y meets them.

use abreast::prelude::*;

/// An edge of a polygon, from its end of lower x to the other.
#[derive(Clone, Copy)]
pub struct Boundary {
    pub west: DVec2,
    pub east: DVec2,
    curve: Option<Curve>,
}

/// How an edge departs from a straight line. It must meet each x once.
#[derive(Clone, Copy)]
pub struct Curve {
    /// How far it can pass above or below both of its ends.
    pub bulge: f64,
    /// Positive for a point above the edge.
    pub side: fn(&Boundary, DVec2) -> f64,
}

pub struct Polygon {
    pub feature: u32,
    pub boundary: Vec<Boundary>,
    /// Whether the rays end inside it, as they do round the north pole.
    pub holds_top: bool,
}

/// Where an edge is, from a cell or a point.
pub enum Passes {
    Above,
    Through,
    Elsewhere,
}

impl Boundary {
    pub fn new(start: DVec2, end: DVec2, curve: Option<Curve>) -> Self {
        let (west, east) = if start.x <= end.x { (start, end) } else { (end, start) };
        Self { west, east, curve }
    }

    pub fn bounds(&self) -> DAabb2 {
        let bulge = DVec2::new(0.0, self.curve.map_or(0.0, |curve| curve.bulge));
        Aabb::new(self.west.min(self.east) - bulge, self.west.max(self.east) + bulge)
    }

    /// Positive for a point above the edge. For a straight one, the sign is exact.
    fn side(&self, point: DVec2) -> f64 {
        let coord = |DVec2 { x, y }| robust::Coord { x, y };
        match self.curve {
            Some(curve) => (curve.side)(self, point),
            None => robust::orient2d(coord(self.west), coord(self.east), coord(point)),
        }
    }

    pub fn passes(&self, cell: DAabb2) -> Passes {
        let bounds = self.bounds();
        if bounds.max.x < cell.min.x || bounds.min.x > cell.max.x || bounds.max.y < cell.min.y {
            return Passes::Elsewhere;
        } else if bounds.min.y > cell.max.y {
            return Passes::Above;
        } else if self.curve.is_some() {
            return Passes::Through;
        }
        // Only the corners that reach furthest across the edge can tell.
        let (left, right) = (cell.min.x, cell.max.x);
        let (top, bottom) = if self.west.y <= self.east.y { (left, right) } else { (right, left) };
        if self.side(DVec2::new(top, cell.max.y)) < 0.0 {
            Passes::Above
        } else if self.side(DVec2::new(bottom, cell.min.y)) > 0.0 {
            Passes::Elsewhere
        } else {
            Passes::Through
        }
    }

    #[inline]
    pub fn passes_point(&self, point: DVec2) -> Passes {
        let bounds = self.bounds();
        if (point.x < bounds.min.x) | (point.x > bounds.max.x) | (point.y > bounds.max.y) {
            return Passes::Elsewhere;
        }
        match if point.y < bounds.min.y { -1.0 } else { self.side(point) } {
            0.0 => Passes::Through,
            side if side < 0.0 && point.x < self.east.x => Passes::Above,
            _ => Passes::Elsewhere,
        }
    }
}
