//! Which country holds each point, against an R-tree of prepared polygons.

use abreast_benches::{Job, Peer, Random, Side, agree, one_thread, sized};
use abreast_geo::{Feature, Layer};
use geo::indexed::IntervalTreeMultiPolygon;
use geo::{BoundingRect, Contains, Coord, LineString, MultiPolygon, Polygon};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

use super::map::{self, Line};

pub fn race(job: &mut Job) {
    let (countries, points) = (map::countries(), Random::new(1).many(sized(1_000_000), map::anywhere));
    let features = countries
        .iter()
        .map(|polygons| polygons.iter().cloned().fold(Feature::default(), Feature::with_polygon));
    let layer = Layer::planar(features).unwrap();

    // A box for each polygon is tighter than one for each country.
    let prepare = |rings: &Vec<Line>, country: u32| {
        let mut rings = rings.iter().cloned().map(LineString::from);
        let polygon = Polygon::new(rings.next().unwrap(), rings.collect());
        let bounds = polygon.bounding_rect().unwrap();
        let prepared = IntervalTreeMultiPolygon::new(&MultiPolygon(vec![polygon]));
        GeomWithData::new(
            Rectangle::<[f64; 2]>::from_corners(bounds.min().into(), bounds.max().into()),
            (country, prepared),
        )
    };
    let polygons = countries
        .iter()
        .zip(0..)
        .flat_map(|(polygons, country)| polygons.iter().map(move |rings| prepare(rings, country)));
    let tree = RTree::bulk_load(polygons.collect());

    let mut ours =
        Side::new(Vec::new(), |out| *out = layer.containing(&points).on(one_thread()).to_vec().unwrap());
    let mut geo = Side::new(vec![0; points.len()], |out| {
        for (out, &point) in out.iter_mut().zip(&points) {
            let holders = tree
                .locate_all_at_point(point)
                .filter(|polygon| polygon.data.1.contains(&Coord::from(point)));
            *out = holders.map(|polygon| polygon.data.0).min().unwrap_or(u32::MAX);
        }
    });
    job.race(Peer::new("geo").target(5.0), points.len(), &mut ours, &mut geo, |ours, geo| {
        agree(ours.iter().copied(), geo.iter().copied(), 0.0)
    });
}
