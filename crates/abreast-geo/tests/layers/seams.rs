//! The antimeridian and the poles.

use abreast_geo::{Edges, Feature, Layer};

use crate::globe::metres;
use crate::{NONE, assert_close, containing, nearest, rectangle};

const ALL_EDGES: [Edges; 3] = [Edges::Straight, Edges::StraightShortWay, Edges::Geodesic];

fn signed(layer: &Layer, point: [f64; 2]) -> f64 {
    layer.signed_distance(&[point][..]).to_vec().unwrap()[0]
}

fn polygon(ring: impl IntoIterator<Item = [f64; 2]>, edges: Edges) -> Layer {
    Layer::wgs84([Feature::polygon([ring])], edges).unwrap()
}

#[test]
fn a_polar_continent_has_no_coast_along_its_seam() {
    for (edges, sign, west) in
        ALL_EDGES.into_iter().flat_map(|edges| [(edges, 1.0, -180.0), (edges, -1.0, 0.0)])
    {
        let coast = (0..=360).map(|step| [west + f64::from(step), 85.0 * sign]);
        let layer = polygon(coast.chain([[west + 360.0, 90.0 * sign], [west, 90.0 * sign]]), edges);
        for (lon, lat) in [(0.0, 89.9), (179.9, 87.0), (180.0, 87.0), (0.0, 87.0), (7.0, 90.0)] {
            assert_close(signed(&layer, [lon, lat * sign]), -metres([0.0, lat], [0.0, 85.0]), 25.0);
        }
        assert_close(signed(&layer, [180.0, 80.0 * sign]), metres([0.0, 80.0], [0.0, 85.0]), 1e-6);
        assert_eq!(layer.shortened_edges(), 0);
    }
}

#[test]
fn a_cut_is_no_boundary_where_the_other_side_goes_on() {
    let (west, east) =
        (rectangle([170.0, -9.0], [180.0, 9.0]), rectangle([-179.99999999999994, -9.0], [-170.0, 3.0]));
    let (whole, apart) =
        ([Feature::polygon([west]).with_polygon([east])], [west, east].map(|ring| Feature::polygon([ring])));
    for (features, edges) in
        ALL_EDGES.into_iter().flat_map(|edges| [(&whole[..], edges), (&apart[..], edges)])
    {
        let layer = Layer::wgs84(features, edges).unwrap();
        assert_close(signed(&layer, [179.9, 0.0]), -metres([179.9, 0.0], [180.0, 3.0]), 1e-6);
        assert_close(signed(&layer, [179.9, 6.0]), -metres([179.9, 6.0], [180.0, 6.0]), 1e-3);
        let found = nearest(&layer, &[[179.999, 6.0]])[0];
        let south = metres([170.0, -9.0], [180.0, -9.0]);
        assert_close(found.along, south + metres([0.0, -9.0], [0.0, 6.0]), 50.0);
        assert_eq!(found.element, 1);
    }
    assert_close(signed(&polygon(west, Edges::Straight), [179.9, 0.0]), -metres([0.0; 2], [0.1, 0.0]), 1e-6);
}

#[test]
fn a_slit_to_the_pole_is_no_boundary() {
    let ring = [[30.0, -80.0], [150.0, -80.0], [-90.0, -80.0], [30.0, -80.0], [30.0, -90.0]];
    let layer = polygon(ring, Edges::StraightShortWay);
    assert_close(signed(&layer, [30.1, -85.0]), -metres([0.0, 85.0], [0.0, 80.0]), 1e-6);
}

#[test]
fn an_edge_over_half_way_round_goes_as_it_is_told() {
    let (wide, points) = (rectangle([-110.0, 5.0], [95.0, 8.0]), [[10.0, 7.0], [170.0, 7.0], [-190.0, 7.0]]);
    let (drawn, short) = (polygon(wide, Edges::Straight), polygon(wide, Edges::StraightShortWay));
    assert_eq!((containing(&drawn, &points), drawn.shortened_edges()), (vec![0, NONE, NONE], 0));
    assert_eq!((containing(&short, &points), short.shortened_edges()), (vec![NONE, 0, 0], 2));
    let past = polygon(rectangle([95.0, 5.0], [250.0, 8.0]), Edges::Straight);
    assert_eq!(containing(&past, &points), [NONE, 0, 0]);
}

#[test]
fn a_whole_turn_is_a_band_unless_the_ring_only_steps_across() {
    let band = polygon(rectangle([-180.0, 70.0], [180.0, 72.0]), Edges::StraightShortWay);
    assert_close(signed(&band, [179.99, 70.5]), -metres([0.0, 70.0], [0.0, 70.5]), 1e-6);
    let ring = [
        [178.0, 0.0],
        [180.0, 0.0],
        [-180.0, 0.0],
        [-178.0, 0.0],
        [-178.0, 2.0],
        [-180.0, 2.0],
        [180.0, 2.0],
        [178.0, 2.0],
    ];
    let points = [[179.0, 1.0], [-179.0, 1.0], [0.0, 1.0]];
    assert_eq!(containing(&polygon(ring, Edges::StraightShortWay), &points), [0, 0, NONE]);
}

#[test]
fn the_whole_world_holds_everything_and_has_no_boundary() {
    let world = polygon(rectangle([-180.0, -90.0], [180.0, 90.0]), Edges::StraightShortWay);
    let points = [[0.0, 0.0], [180.0, 9.0], [3.0, 90.0], [3.0, -90.0]];
    assert_eq!(containing(&world, &points), [0; 4]);
    assert!(nearest(&world, &points).iter().all(|found| !found.is_some()));
    assert!(nearest(&world.solid(), &points).iter().all(|found| found.distance == 0.0));
}
