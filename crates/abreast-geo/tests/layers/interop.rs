//! Features from geo-types.

use abreast_geo::{Feature, Layer};
use geo_types::{Geometry, GeometryCollection, Rect, line_string, point, polygon};

use crate::{NONE, containing, rectangle};

#[test]
fn a_collection_is_one_feature_with_its_parts_in_order() {
    let pond = polygon!(
        exterior: [(x: 0.0, y: 0.0), (x: 9.0, y: 0.0), (x: 0.0, y: 9.0)],
        interiors: [[(x: 1.0, y: 1.0), (x: 3.0, y: 1.0), (x: 1.0, y: 3.0)]],
    );
    let parts: Vec<Geometry> = vec![
        point!(x: 7.0, y: 8.0).into(),
        line_string![(x: 5.0, y: 6.0), (x: 6.0, y: 6.0)].into(),
        pond.into(),
    ];
    let expected = Feature::point([7.0, 8.0])
        .with_line([[5.0, 6.0], [6.0, 6.0]])
        .with_polygon([[[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]], [[1.0, 1.0], [3.0, 1.0], [1.0, 3.0]]]);
    assert_eq!(Feature::from(GeometryCollection(parts.clone())), expected);
    assert_eq!(containing(&Layer::planar(&parts).unwrap(), &[[4.0, 4.0], [1.5, 1.5]]), [2, NONE]);
}

#[test]
fn whole_numbers_are_coordinates_too() {
    let layer = Layer::planar([Rect::new((0, 0), (2, 1))]).unwrap();
    assert_eq!(containing(&layer, &rectangle([1.0, 0.5], [3.0, 2.0])), [0, NONE, NONE, NONE]);
}
