//! The features of a mesh.

use std::sync::OnceLock;

use abreast::index::Found;
use abreast::prelude::*;

use crate::found::{Hit, OnFeature, hit, miss};
use crate::tree::{Items, Probe, Tree};
use crate::volume::{Volume, WIDTH};

#[derive(Clone)]
pub struct Objects {
    mesh: MeshIndex<f64>,
    /// That of each triangle.
    features: Vec<u32>,
    tree: OnceLock<Tree>,
    /// Each feature as a mesh of its own, in order.
    solids: OnceLock<Vec<Solid>>,
}

/// Where a distance is negative.
#[derive(Clone, Copy, PartialEq)]
pub enum Negative {
    Nowhere,
    Inside,
    Behind,
}

#[derive(Clone)]
struct Solid {
    mesh: MeshIndex<f64>,
    bounds: DAabb3,
    first_triangle: u32,
}

impl Objects {
    pub fn new(mesh: MeshIndex<f64>, features: Vec<u32>) -> Self {
        Self { mesh, features, tree: OnceLock::new(), solids: OnceLock::new() }
    }

    pub fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| {
            Tree::new(self.features.len(), self.features.chunk_by(u32::eq).count(), &self.probe(DVec3::ZERO))
        })
    }

    pub fn probe(&self, point: DVec3) -> impl Probe<Point = DVec3> {
        FromPoint { objects: self, point }
    }

    pub fn nearest(
        &self,
        points: &[DVec3],
        reach: f64,
        negative: Negative,
        engine: Engine,
    ) -> Result<Vec<Hit<DVec3>>, abreast::Error> {
        let found = match negative {
            Negative::Nowhere => self.mesh.nearest_within(points, reach).on(engine).to_vec()?,
            Negative::Inside => self.mesh.signed_nearest_within(points, reach).on(engine).to_vec()?,
            Negative::Behind => self.mesh.side_nearest_within(points, reach).on(engine).to_vec()?,
        };
        let locate = |found: Found<query::ClosestOnTriangle<DVec3>>| {
            if found.is_some() { self.on(found.element, found.point, found.distance) } else { miss() }
        };
        Ok(found.into_iter().map(locate).collect())
    }

    fn on(&self, triangle: u32, point: DVec3, distance: f64) -> Hit<DVec3> {
        hit(triangle, OnFeature { distance, point, along: 0.0, feature: self.features[triangle as usize] })
    }

    /// A hit for each point and each feature that holds it, in order of row and then of feature.
    pub fn held(&self, points: &[DVec3], engine: Engine) -> Result<Vec<(usize, Hit<DVec3>)>, abreast::Error> {
        let inside = |mesh: &MeshIndex<f64>, rows: &[usize]| {
            let points = Vec::from_iter(rows.iter().map(|&row| points[row]));
            let flags = mesh.contains(&points[..]).on(engine).to_vec()?;
            Ok::<_, abreast::Error>(Vec::from_iter(
                rows.iter().zip(flags).filter_map(|(&row, flag)| flag.then_some(row)),
            ))
        };
        let mut rows = inside(&self.mesh, &Vec::from_iter(0..points.len()))?;
        rows.sort_unstable_by(|&a, &b| points[a].x.total_cmp(&points[b].x));

        let (mut held, mut is_held) = (Vec::new(), vec![false; points.len()]);
        for Solid { mesh, bounds, first_triangle } in self.solids.get_or_init(|| self.find_solids(engine)) {
            let slab = rows[rows.partition_point(|&row| points[row].x < bounds.min.x)..].iter().copied();
            let slab = slab.take_while(|&row| points[row].x <= bounds.max.x);
            for row in inside(mesh, &Vec::from_iter(slab.filter(|&row| bounds.contains(points[row]))))? {
                held.push((row, self.on(*first_triangle, points[row], 0.0)));
                is_held[row] = true;
            }
        }
        rows.retain(|&row| !is_held[row]);
        let rest = Vec::from_iter(rows.iter().map(|&row| points[row]));
        let nearest = self.nearest(&rest, f64::INFINITY, Negative::Nowhere, engine)?;
        let nearest = rows.into_iter().zip(nearest).filter(|(_, found)| found.is_some());
        held.extend(nearest.map(|(row, found)| (row, self.on(found.element, points[row], 0.0))));
        held.sort_by_key(|&(row, _)| row);
        Ok(held)
    }

    /// With one feature there is nothing to tell apart, and no second index is built.
    fn find_solids(&self, engine: Engine) -> Vec<Solid> {
        let mut triangles = Vec::from_iter(0..self.features.len() as u32);
        triangles.sort_by_key(|&triangle| self.features[triangle as usize]);
        let features = triangles.chunk_by(|&a, &b| self.features[a as usize] == self.features[b as usize]);
        let solid = |triangles: &[u32]| {
            let shapes = triangles.iter().map(|&triangle| self.mesh.elements()[triangle as usize]);
            let mesh = MeshIndex::from_triangles(shapes.collect(), engine).ok()?;
            Some(Solid { bounds: mesh.bounds()?, mesh, first_triangle: triangles[0] })
        };
        features.filter(|triangles| triangles.len() < self.features.len()).filter_map(solid).collect()
    }
}

struct FromPoint<'a> {
    objects: &'a Objects,
    point: DVec3,
}

impl Items for FromPoint<'_> {
    fn volume(&self, item: u32) -> Volume {
        let Triangle { a, b, c } = self.objects.mesh.elements()[item as usize];
        let around = |start, end, apex| {
            (Segment::new(start, end), query::point_segment(apex, Segment::new(start, end)).distance)
        };
        let capsules = [around(b, c, a), around(c, a, b)].into_iter();
        let (spine, radius) =
            capsules.fold(around(a, b, c), |thin, other| if other.1 < thin.1 { other } else { thin });
        let bounds = Aabb::new(a.min(b).min(c), a.max(b).max(c));
        Volume { bounds, spine, radius, feature: self.objects.features[item as usize] }
    }
}

impl Probe for FromPoint<'_> {
    type Point = DVec3;

    fn least_distances(&self, volumes: &[Volume]) -> [f64; WIDTH] {
        Volume::least_distances(volumes, self.point)
    }

    fn measure(&self, item: u32) -> (Hit<DVec3>, f64) {
        let closest = query::point_triangle(self.point, self.objects.mesh.elements()[item as usize]);
        (self.objects.on(item, closest.point, closest.distance), closest.distance_squared)
    }
}
