//! Features of segments, in plain coordinates.

use std::collections::HashMap;
use std::sync::OnceLock;

use abreast::index::SegmentIndex;
use abreast::prelude::*;

use crate::error::Error;
use crate::found::{Hit, OnFeature, hit, miss};
use crate::tree::{Items, Probe, Tree};
use crate::volume::{Volume, WIDTH};

/// The segments of features, in 2D or 3D.
#[derive(Clone)]
pub struct Lines<V: PlainVector> {
    index: SegmentIndex<V>,
    stations: Vec<Station>,
    tree: OnceLock<Tree>,
}

/// Where a segment lies in its feature.
#[derive(Clone, Copy)]
struct Station {
    along: f64,
    length: f64,
    feature: u32,
}

impl<V: PlainVector<Float = f64>> Lines<V> {
    /// Takes each segment with its feature. Those of one feature need not come together.
    pub fn new(segments: &mut dyn Iterator<Item = (Segment<V>, u32)>, engine: Engine) -> Result<Self, Error> {
        let (segments, mut stations): (Vec<_>, Vec<_>) = segments
            .map(|(segment, feature)| {
                (segment, Station { along: 0.0, length: segment.direction().length(), feature })
            })
            .unzip();
        // Features that come in order, as a layer's do, never resume.
        let (can_resume, mut lengths) =
            (!stations.is_sorted_by_key(|station| station.feature), HashMap::new());
        for run in stations.chunk_by_mut(|a, b| a.feature == b.feature) {
            let along = if can_resume { lengths.entry(run[0].feature).or_default() } else { &mut 0.0 };
            for station in run {
                station.along = *along;
                *along += station.length;
            }
        }
        Ok(Self { index: SegmentIndex::new_on(&segments, engine)?, stations, tree: OnceLock::new() })
    }

    pub fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| {
            Tree::new(
                self.stations.len(),
                self.stations.chunk_by(|a, b| a.feature == b.feature).count(),
                &self.probe(V::zero()),
            )
        })
    }

    pub fn probe(&self, point: V) -> impl Probe<Point = V> {
        FromPoint { lines: self, point }
    }

    pub fn nearest(&self, points: &[V], reach: f64, engine: Engine) -> Result<Vec<Hit<V>>, abreast::Error> {
        let found = self.index.nearest_within(points, reach).on(engine).to_vec()?;
        let locate = |found: abreast::index::Found<query::Closest<V>>| {
            if found.is_some() { self.locate(found.element, found.result) } else { miss() }
        };
        Ok(found.into_iter().map(locate).collect())
    }

    fn locate(&self, element: u32, closest: query::Closest<V>) -> Hit<V> {
        let Station { along, length, feature } = self.stations[element as usize];
        let query::Closest { distance, point, t, .. } = closest;
        hit(element, OnFeature { distance, point, along: along + length * t, feature })
    }
}

struct FromPoint<'a, V: PlainVector> {
    lines: &'a Lines<V>,
    point: V,
}

fn in_space(point: impl Vector<Float = f64>) -> DVec3 {
    DVec3::from_fn(|axis| point.component(axis))
}

impl<V: PlainVector<Float = f64>> Items for FromPoint<'_, V> {
    fn volume(&self, item: u32) -> Volume {
        let Segment { start, end } = self.lines.index.elements()[item as usize];
        Volume::capsule(
            Segment::new(in_space(start), in_space(end)),
            0.0,
            self.lines.stations[item as usize].feature,
        )
    }
}

impl<V: PlainVector<Float = f64>> Probe for FromPoint<'_, V> {
    type Point = V;

    fn least_distances(&self, volumes: &[Volume]) -> [f64; WIDTH] {
        Volume::least_distances(volumes, in_space(self.point))
    }

    fn measure(&self, item: u32) -> (Hit<V>, f64) {
        let closest = query::point_segment(self.point, self.lines.index.elements()[item as usize]);
        (self.lines.locate(item, closest), closest.distance_squared)
    }
}
