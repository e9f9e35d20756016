//! NaN, infinities, subnormals and the largest floats cause no panic and no hang, and spoil no other point.

use abreast_geo::{Edges, Feature, Layer};
use fastrand::Rng;

use crate::{containing, draws, lists, nearest};

/// The edges of the range of floats, and of the map.
const SIZES: [f64; 11] =
    [0.0, 5e-324, 1e-160, 1e-9, 1.0, 89.999_999_999, 90.0, 180.0, 360.0, 1e155, f64::MAX];

/// A position, each of whose numbers has one of the first `sizes`.
fn position(random: &mut Rng, sizes: [usize; 2]) -> [f64; 2] {
    sizes.map(|sizes| SIZES[random.usize(..sizes)] * if random.bool() { 1.0 } else { -1.0 })
}

#[test]
fn each_point_is_answered_as_if_alone() {
    for seed in 0..draws(8) as u64 {
        let random = &mut Rng::with_seed(seed);
        let edges = [None, Some(Edges::Straight), Some(Edges::StraightShortWay), Some(Edges::Geodesic)];
        let edges = edges[seed as usize % edges.len()];
        let sizes = if edges.is_some() { [9, 7] } else { [SIZES.len(); 2] };
        let mut line = |len| Vec::from_iter((0..len).map(|_| position(random, sizes)));
        let features = [Feature::polygon([line(3)]), Feature::line(line(2)), Feature::point(line(1)[0])];
        let layer = edges.map_or_else(|| Layer::planar(&features), |edges| Layer::wgs84(&features, edges));
        let layer = if seed % 3 == 0 { layer.unwrap().solid() } else { layer.unwrap() };

        let mut points = Vec::from_iter((0..6).map(|_| position(random, [SIZES.len(); 2])));
        points.extend([[f64::NAN, 0.0], [3.0, 4.0], [0.0, f64::INFINITY], [-70.0, 20.0]]);
        let answers = |points: &[[f64; 2]]| {
            let (found, holders) = (nearest(&layer, points), containing(&layer, points));
            let nearby = lists(&layer, points, 2, f64::INFINITY);
            Vec::from_iter(found.iter().zip(holders).zip(nearby.iter()).map(|answer| format!("{answer:?}")))
        };
        assert_eq!(
            answers(&points),
            points.chunks(1).flat_map(answers).collect::<Vec<_>>(),
            "with seed {seed}"
        );
    }
}
