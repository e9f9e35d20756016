//! Which places lie inside polygons on the ellipsoid.

use abreast::math::{DVec3, Vector};

use super::{Arc, Place};

/// Polygons with holes. A place is inside one if its meridian crosses the polygon's rings an odd number
/// of times on the way to the north pole, or an even number if the polygon holds that pole.
pub struct Regions {
    /// In order of `west`. The middle of any halved range is the root of a tree over that range.
    edges: Vec<Edge>,
    /// A polygon for each ring that holds the north pole.
    round_the_pole: Vec<u32>,
}

struct Edge {
    /// The longitudes that it crosses, without `east` itself.
    west: f64,
    east: f64,
    /// The greatest `east` in its tree.
    reach: f64,
    /// A point of the edge, and the normal on the north side of its plane through the Earth's centre.
    origin: DVec3,
    north: DVec3,
    polygon: u32,
}

impl Regions {
    /// Takes each ring, as short arcs, with the number of its polygon.
    pub fn new<'a>(rings: impl Iterator<Item = (u32, &'a [Arc])>) -> Self {
        let (mut edges, mut round_the_pole) = (Vec::new(), Vec::new());
        for (polygon, ring) in rings {
            round_the_pole.extend(holds_north_pole(ring).then_some(polygon));
            for arc in ring {
                let (from, to) =
                    if eastward(arc) < 0.0 { (arc.end, arc.start) } else { (arc.start, arc.end) };
                let (origin, north) = (from.position, from.position.cross(to.position - from.position));
                let edge = |west, east| Edge { west, east, reach: east, origin, north, polygon };
                match (meridian(from), meridian(to)) {
                    (west, east) if west <= east => edges.push(edge(west, east)),
                    (west, east) => edges.extend([edge(west, 180.0), edge(-180.0, east)]),
                }
            }
        }
        edges.sort_unstable_by(|a, b| a.west.total_cmp(&b.west));
        set_reach(&mut edges);
        Self { edges, round_the_pole }
    }

    /// Whether any of the polygons holds `place`.
    pub fn contains(&self, place: Place) -> bool {
        let mut crossed = self.round_the_pole.clone();
        cross(&self.edges, place, &mut crossed);
        crossed.sort_unstable();
        crossed.chunk_by(u32::eq).any(|crossings| crossings.len() % 2 == 1)
    }
}

/// The longitude, with one name for the antimeridian.
fn meridian(place: Place) -> f64 {
    if place.lon == 180.0 { -180.0 } else { place.lon }
}

/// The change of longitude along a short arc.
fn eastward(arc: &Arc) -> f64 {
    let change = meridian(arc.end) - meridian(arc.start);
    if change.abs() > 180.0 { change - 360f64.copysign(change) } else { change }
}

/// A ring round the Earth's axis holds the one pole that it is drawn through, or else its smaller side.
fn holds_north_pole(ring: &[Arc]) -> bool {
    let turn: f64 = ring.iter().map(eastward).sum();
    let touches = |lat: f64| ring.iter().any(|arc| arc.start.lat == lat);
    let height = || ring.iter().map(|arc| eastward(arc) * arc.start.position.z).sum::<f64>() / turn;
    turn.abs() > 180.0 && if touches(90.0) == touches(-90.0) { height() > 0.0 } else { touches(90.0) }
}

fn set_reach(edges: &mut [Edge]) -> f64 {
    let (before, [root, after @ ..]) = edges.split_at_mut(edges.len() / 2) else { return f64::MIN };
    root.reach = root.east.max(set_reach(before)).max(set_reach(after));
    root.reach
}

/// Adds the polygon of each edge that passes north of `place`.
fn cross(edges: &[Edge], place: Place, crossed: &mut Vec<u32>) {
    let (before, [root, after @ ..]) = edges.split_at(edges.len() / 2) else { return };
    let lon = meridian(place);
    if lon < root.reach {
        cross(before, place, crossed);
        if root.west <= lon {
            let passes_north = lon < root.east && root.north.dot(place.position - root.origin) < 0.0;
            crossed.extend(passes_north.then_some(root.polygon));
            cross(after, place, crossed);
        }
    }
}
