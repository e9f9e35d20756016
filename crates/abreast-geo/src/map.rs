//! A layer's searches, in `f64`. None is generic, so they are compiled once, here.

use std::sync::OnceLock;

use abreast::batch::Kernel;
use abreast::prelude::*;
use abreast::soa::Id;

use crate::boundary::{Boundary, Polygon};
use crate::error::Error;
use crate::feature::Feature;
use crate::found::{Hit, NONE, OnFeature, hit, miss};
use crate::globe::{self, Edges, Globe};
use crate::lines::Lines;
use crate::outline::Outline;
use crate::regions::{Finds, Regions};
use crate::threads;
use crate::tree::Search;

#[derive(Clone)]
pub struct Map {
    outline: Outline,
    surface: Surface,
    is_solid: bool,
    first_holder: OnceLock<Regions>,
    all_holders: OnceLock<Regions>,
}

#[derive(Clone)]
enum Surface {
    Plane(Lines<DVec2>),
    Globe(Globe),
}

impl Map {
    /// With `edges`, it is on the Earth.
    pub fn new(
        features: &mut dyn Iterator<Item = Feature>,
        edges: Option<Edges>,
        engine: Engine,
    ) -> Result<Self, Error> {
        let outline = Outline::new(features)?;
        let surface = match edges {
            Some(edges) => Surface::Globe(Globe::new(&outline, edges, engine)?),
            None => {
                let mut edges = outline
                    .parts
                    .iter()
                    .flat_map(|part| outline.edges(part).map(|edge| (edge, part.feature)));
                Surface::Plane(Lines::new(&mut edges, engine)?)
            }
        };
        Ok(Self {
            outline,
            surface,
            is_solid: false,
            first_holder: OnceLock::new(),
            all_holders: OnceLock::new(),
        })
    }

    pub fn solid(self) -> Self {
        Self { is_solid: true, ..self }
    }

    pub fn features(&self) -> usize {
        self.outline.features
    }

    pub fn shortened_edges(&self) -> usize {
        match &self.surface {
            Surface::Plane(_) => 0,
            Surface::Globe(globe) => globe.shortened_edges(),
        }
    }

    pub fn nearest(&self, points: &[DVec2], reach: f64, engine: Engine) -> Result<Vec<Hit>, abreast::Error> {
        if !(self.is_solid && reach >= 0.0) {
            return self.nearest_elements(points, reach, engine);
        }
        let held = points.iter().zip(self.holders(points, engine));
        let mut hits = Vec::from_iter(held.map(|(&point, feature)| self.inside(point, feature)));
        let outside = Vec::from_iter(
            points.iter().zip(&hits).filter(|(_, hit)| !hit.is_some()).map(|(&point, _)| point),
        );
        let found = self.nearest_elements(&outside, reach, engine)?;
        hits.iter_mut().filter(|hit| !hit.is_some()).zip(found).for_each(|(hit, found)| *hit = found);
        Ok(hits)
    }

    pub fn signed_nearest(
        &self,
        points: &[DVec2],
        reach: f64,
        engine: Engine,
    ) -> Result<Vec<Hit>, abreast::Error> {
        let mut hits = self.nearest_elements(points, reach, engine)?;
        for (hit, holder) in hits.iter_mut().zip(self.holders(points, engine)) {
            if hit.is_some() && holder != NONE {
                // Subtracting from zero keeps a point on the boundary at +0.
                hit.result.distance = 0.0 - hit.distance;
            }
        }
        Ok(hits)
    }

    fn nearest_elements(
        &self,
        points: &[DVec2],
        reach: f64,
        engine: Engine,
    ) -> Result<Vec<Hit>, abreast::Error> {
        match &self.surface {
            Surface::Plane(lines) => lines.nearest(points, reach, engine),
            Surface::Globe(globe) => Ok(globe.nearest(points, reach, engine)),
        }
    }

    pub fn holder(&self) -> Holder<'_> {
        Holder { map: self, regions: self.first_holder.get_or_init(|| self.regions(Finds::First)) }
    }

    fn holders(&self, points: &[DVec2], engine: Engine) -> Vec<u32> {
        let holder = self.holder();
        threads::fill(engine, points.len(), 1 << 13, NONE, &|rows, features| {
            features.iter_mut().zip(&points[rows]).for_each(|(feature, &point)| *feature = holder.of(point));
        })
    }

    pub fn lists(&self, points: &[DVec2], k: usize, radius: f64, engine: Engine) -> Vec<Vec<Hit>> {
        let regions = (self.is_solid && radius >= 0.0)
            .then(|| self.all_holders.get_or_init(|| self.regions(Finds::All)));
        let tree = match &self.surface {
            Surface::Plane(lines) => lines.tree(),
            Surface::Globe(globe) => globe.tree(),
        };
        threads::fill(engine, points.len(), 64, Vec::new(), &|rows, lists| {
            let mut search = Search::new(tree);
            for (list, &point) in lists.iter_mut().zip(&points[rows]) {
                let on_map = self.on_map(point);
                if let Some(regions) = regions {
                    list.extend(regions.holding(on_map).map(|feature| self.inside(point, feature)));
                    list.dedup();
                    list.truncate(k);
                }
                match &self.surface {
                    _ if !on_map.is_finite() => {}
                    Surface::Plane(lines) => search.extend(&lines.probe(point), k, radius, list),
                    Surface::Globe(globe) => search.extend(&globe.probe(point, engine), k, radius, list),
                }
            }
        })
    }

    fn regions(&self, finds: Finds) -> Regions {
        match &self.surface {
            Surface::Plane(_) => Regions::new(planar_polygons(&self.outline), None, finds),
            Surface::Globe(globe) => Regions::new(globe.polygons(&self.outline), Some(globe::MAP), finds),
        }
    }

    /// The point in the coordinates of the regions. It is not finite if it is nowhere.
    fn on_map(&self, point: DVec2) -> DVec2 {
        match &self.surface {
            Surface::Plane(_) => point,
            Surface::Globe(_) => globe::on_map(point),
        }
    }

    /// What a point finds in the solid feature that holds it, if there is one.
    fn inside(&self, point: DVec2, feature: u32) -> Hit {
        if feature == NONE {
            return miss();
        }
        let result = OnFeature { distance: 0.0, point: self.on_map(point), along: 0.0, feature };
        hit(self.outline.first_element(feature), result)
    }
}

fn planar_polygons(outline: &Outline) -> Vec<Polygon> {
    let polygons = outline.polygons().map(|rings| {
        let edges = rings.iter().flat_map(|ring| outline.edges(ring));
        let boundary = edges.map(|edge| Boundary::new(edge.start, edge.end, None)).collect();
        Polygon { feature: rings[0].feature, boundary, holds_top: false }
    });
    polygons.collect()
}

/// Finds the first feature that holds a point. As a kernel, it needs no copy of the batch.
pub struct Holder<'a> {
    map: &'a Map,
    regions: &'a Regions,
}

impl Holder<'_> {
    fn of(&self, point: DVec2) -> u32 {
        self.regions.first(self.map.on_map(point))
    }
}

impl<T: Scalar> Kernel<Vector2<T>> for Holder<'_> {
    type Output = Id<T>;
    const COST: usize = 200;

    #[cfg_attr(optimized, inline(always))]
    fn apply<F: Float<Scalar = T>>(&self, point: Vector2<F>) -> F {
        const MOST_LANES: usize = 32;
        const { assert!(F::LANES <= MOST_LANES) };
        let [mut x, mut y, mut features] = [[T::ZERO; MOST_LANES]; 3];
        point.x.store(&mut x);
        point.y.store(&mut y);
        for lane in 0..F::LANES {
            let feature = self.of(DVec2::new(x[lane].to_f64(), y[lane].to_f64()));
            features[lane] = Id::<T>::join::<T>(Id::<T>::to_fields(feature));
        }
        F::load(&features)
    }
}
