//! Searches in plain coordinates.

use abreast::prelude::*;
use abreast_io::{Points, Polylines};
use anyhow::Result;

use super::{Hit, Search, Settings};
use crate::threads;

/// The points as vectors, without any coordinate that `V` lacks.
fn vectors<V: Vector<Float = f64>>(points: &Points) -> Vec<V> {
    let rows = points.coordinates().chunks_exact(points.space().dimension());
    rows.map(|row| V::from_fn(|axis| row[axis])).collect()
}

/// Tries every segment for every point.
pub struct Lines<V: PlainVector> {
    segments: Soa<Segment<V>>,
    settings: Settings,
}

impl<V: PlainVector<Float = f64>> Lines<V> {
    pub fn new(lines: &Polylines, settings: Settings) -> Self {
        let vertices = vectors::<V>(&lines.vertices);
        let segments = lines.segments().map(|[start, end]| Segment::new(vertices[start], vertices[end]));
        Self { segments: segments.collect(), settings }
    }

    fn hit(&self, point: V) -> Result<Hit> {
        let squares = batch::point_segment(point, &self.segments).distance_squared();
        let nearest = squares.on(self.settings.engine.single_threaded()).argmin()?;
        let hit = nearest.and_then(|(element, _)| {
            let closest = query::point_segment(point, self.segments.get(element)?);
            let point = [0, 1, 2].map(|axis| closest.point.component(axis));
            Some(Hit { distance: closest.distance, point, element: element as u32 })
        });
        Ok(hit.filter(|hit| hit.distance <= self.settings.reach).unwrap_or(Hit::MISS))
    }
}

impl<V: PlainVector<Float = f64>> Search for Lines<V> {
    fn nearest(&self, points: &Points) -> Result<Vec<Hit>> {
        let points = vectors::<V>(points);
        let hits =
            |piece: std::ops::Range<usize>| points[piece].iter().map(|&p| self.hit(p)).collect::<Vec<_>>();
        threads::map_pieces(0..points.len(), 64, hits).into_iter().flatten().collect()
    }
}
