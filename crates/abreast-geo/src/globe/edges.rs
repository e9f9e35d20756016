//! How an edge runs between two positions.

use abreast::prelude::*;

use super::curve::Curve;
use super::ellipsoid::{place, position, wrap};
use super::geodesic::{Course, course, travel};

/// How an edge runs between two positions on the Earth.
///
/// ```
/// use abreast_geo::{Edges, Feature, Layer};
///
/// let line = Feature::line([[170.0, 60.0], [-170.0, 60.0]]);
/// let from = |position: [f64; 2], edges| -> Result<f64, abreast_geo::Error> {
///     let layer = Layer::wgs84([&line], edges)?;
///     assert_eq!(layer.shortened_edges(), usize::from(edges == Edges::StraightShortWay));
///     Ok(layer.nearest(&[position]).distance().to_vec()?[0].round())
/// };
/// assert_eq!(from([0.0, 60.0], Edges::Straight)?, 0.0);
/// assert_eq!(from([180.0, 60.0], Edges::StraightShortWay)?, 0.0);
/// assert!(from([180.0, 60.0], Edges::Geodesic)? > 40_000.0);
/// # Ok::<(), abreast_geo::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Straight in longitude and latitude, as on a flat map and as GeoJSON's RFC 7946 says. An edge along a
    /// parallel keeps to it, and one from 170 to -170 passes through 0.
    Straight,
    /// As `Straight`, for files that may cross the antimeridian without a cut. An edge that spans more than 180
    /// degrees and less than 360 goes the short way round. One of 360 degrees is as drawn, unless the line only
    /// passes from one side of the map to the other there.
    StraightShortWay,
    /// The shortest way over the surface, as between the fixes of a track.
    Geodesic,
}

/// Positions that differ by no more than so many degrees, or 11 cm, are on the same seam or pole.
pub const SAME: f64 = 1e-6;

pub fn is_pole(position: DVec2) -> bool {
    position.y.abs() >= 90.0 - SAME
}

/// An edge, and the way that it goes round.
#[derive(Clone, Copy)]
pub struct Edge {
    pub start: DVec2,
    pub end: DVec2,
    /// The change of longitude along it.
    pub eastward: f64,
}

impl Edges {
    /// The edges of a line or ring. A point has one, of no length.
    pub(crate) fn through(self, vertices: &[DVec2]) -> impl Iterator<Item = Edge> {
        (0..(vertices.len() - 1).max(1)).map(move |at| {
            let (start, end) = (vertices[at], vertices[(at + 1) % vertices.len()]);
            let drawn = end.x - start.x;
            let is_short = match self {
                Self::Straight => false,
                Self::Geodesic => true,
                _ if drawn.abs() <= 180.0 || (is_pole(start) && is_pole(end)) => false,
                _ => (drawn.abs() - 360.0).abs() > SAME || is_jump(vertices, at),
            };
            Edge { start, end, eastward: if is_short { wrap(drawn) } else { drawn } }
        })
    }
}

/// Whether the edge `at` has the same place at both ends, and the line comes and goes across their meridian.
fn is_jump(vertices: &[DVec2], at: usize) -> bool {
    let (start, end, last) = (vertices[at], vertices[at + 1], vertices.len() - 1);
    let is_closed = vertices[0] == vertices[last];
    let before = at.checked_sub(1).or(is_closed.then_some(last - 1));
    let after = (at + 2 <= last).then_some(at + 2).or(is_closed.then_some(1));
    let crosses =
        |other: Option<usize>| other.is_some_and(|other| wrap(vertices[other].x - start.x).abs() > SAME);
    (start.y - end.y).abs() <= SAME && crosses(before) && crosses(after)
}

/// An edge, ready to give the points along it.
pub struct Path {
    edge: Edge,
    ends: [DVec3; 2],
    /// The unit heading and the arc of a geodesic.
    geodesic: Option<(DVec3, f64)>,
}

/// One copy of the geodesic's code for the calls of a build.
#[inline(never)]
pub fn plain_course(from: DVec3, to: DVec3) -> Course<f64> {
    course(from, to)
}

impl Edge {
    /// Whether it goes the other way round than it is drawn.
    pub fn is_shortened(&self) -> bool {
        self.eastward != self.end.x - self.start.x
    }

    /// How many pieces it needs, as a fraction.
    pub fn pieces(&self, edges: Edges) -> f64 {
        // 10 km, over which a geodesic is within 1 cm of a plane through the Earth's centre.
        const LONGEST_ARC: f64 = 1.0 / 637.0;
        const MOST_DEGREES: f64 = 0.15;
        match edges {
            Edges::Geodesic => query::angle(place(self.start), place(self.end)).radians() / LONGEST_ARC,
            _ => (self.eastward.abs() + (self.end.y - self.start.y).abs()) / MOST_DEGREES,
        }
    }

    pub fn path(self, edges: Edges) -> Path {
        let ends = [self.start, self.end].map(place);
        let geodesic = (edges == Edges::Geodesic).then(|| {
            let Course { heading, arc, .. } = plain_course(ends[0], ends[1]);
            // From pole to pole, any meridian would do.
            (heading.try_normalize().unwrap_or_else(|| place(DVec2::new(self.start.x, 0.0))), arc)
        });
        Path { edge: self, ends, geodesic }
    }
}

impl Path {
    /// The position at a fraction of the way. The ends are exact.
    pub fn position(&self, fraction: f64) -> DVec2 {
        let Edge { start, end, eastward } = self.edge;
        let DVec2 { x: lon, y: lat } = match fraction {
            0.0 => start,
            1.0 => end,
            _ if self.geodesic.is_some() => position(self.place(fraction)),
            _ => start + DVec2::new(eastward, end.y - start.y) * fraction,
        };
        DVec2::new(wrap(lon), lat)
    }

    fn place(&self, fraction: f64) -> DVec3 {
        match (fraction, self.geodesic) {
            (0.0, _) => self.ends[0],
            (1.0, _) => self.ends[1],
            (_, Some((heading, arc))) => travel(self.ends[0], heading, arc * fraction),
            _ => place(self.position(fraction)),
        }
    }

    /// One of `count` equal pieces.
    pub fn curve(&self, piece: usize, count: usize) -> Curve<f64> {
        Curve::through([0, 1, 2, 3].map(|third| self.place((3 * piece + third) as f64 / (3 * count) as f64)))
    }
}
