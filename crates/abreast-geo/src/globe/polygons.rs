//! Polygons of the Earth, laid out in longitude and latitude.

use abreast::prelude::*;

use super::edges::{Edge, Edges, is_pole};
use super::ellipsoid::{on_map, place, wrap};
use super::pieces::Cutter;
use crate::boundary::{Boundary, Curve, Polygon};
use crate::outline::Outline;

pub fn polygons(outline: &Outline, cutter: Cutter) -> Vec<Polygon> {
    let polygons =
        outline.polygons().map(|rings| {
            let mut polygon = Polygon { feature: rings[0].feature, boundary: Vec::new(), holds_top: false };
            let is_curved = cutter.edges == Edges::Geodesic;
            for ring in rings {
                let edges = cutter.edges.through(outline.vertices(ring));
                let ring: Vec<_> = if is_curved {
                    edges.flat_map(|edge| pieces(edge, cutter)).collect()
                } else {
                    edges.collect()
                };
                polygon.holds_top ^= holds_north_pole(&ring);
                polygon.boundary.extend(ring.iter().flat_map(|edge| {
                    lay_out(edge, (is_curved && edge.eastward != 0.0).then(|| curve(edge)))
                }));
            }
            polygon
        });
    polygons.collect()
}

fn pieces(edge: Edge, cutter: Cutter) -> impl Iterator<Item = Edge> {
    let (path, count) = (edge.path(cutter.edges), cutter.count(&edge));
    (0..count).map(move |piece| {
        let [start, end] = [piece, piece + 1].map(|end| path.position(end as f64 / count as f64));
        Edge { start, end, eastward: wrap(end.x - start.x) }
    })
}

/// The edge on the map: once more for each time that it crosses the antimeridian.
fn lay_out(edge: &Edge, curve: Option<Curve>) -> impl Iterator<Item = Boundary> {
    let (start, end) = (on_map(edge.start), on_map(edge.end));
    let turns = ((edge.eastward - (end.x - start.x)) / 360.0).round() as i32;
    let moved = |position: DVec2, turns: i32| position + DVec2::X * (360.0 * f64::from(turns));
    (turns.min(0)..=turns.max(0))
        .map(move |turn| Boundary::new(moved(start, -turn), moved(end, turns - turn), curve))
}

/// A short geodesic, as the plane through its ends and the Earth's centre.
fn curve(edge: &Edge) -> Curve {
    let length = place(edge.start).distance(place(edge.end)).to_degrees();
    let side = |boundary: &Boundary, point: DVec2| {
        let (west, east) = (place(boundary.west), place(boundary.east));
        west.cross(east - west).dot(place(point) - west)
    };
    // Over a pole it rises by half its length, and elsewhere by less than this.
    Curve { bulge: length * edge.eastward.abs().to_radians() / 2.0, side }
}

/// A ring round the Earth's axis holds the one pole that it is drawn through, or else its smaller side.
fn holds_north_pole(ring: &[Edge]) -> bool {
    let turn: f64 = ring.iter().map(|edge| edge.eastward).sum();
    let touches = |sign: f64| ring.iter().any(|edge| is_pole(edge.start) && edge.start.y * sign > 0.0);
    let height = |edge: &Edge| edge.eastward * (place(edge.start).z + place(edge.end).z);
    let is_northern = || ring.iter().map(height).sum::<f64>() / turn > 0.0;
    turn.abs() > 180.0 && if touches(1.0) == touches(-1.0) { is_northern() } else { touches(1.0) }
}
