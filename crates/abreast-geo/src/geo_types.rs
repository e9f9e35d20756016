//! Features from the geometries of geo-types.

use std::iter;

use geo_types::{
    Coord, CoordNum, Geometry, GeometryCollection, Line, LineString, MultiLineString, MultiPoint,
    MultiPolygon, Point, Polygon, Rect, Triangle,
};

use crate::Feature;

fn position<T: CoordNum>(coord: Coord<T>) -> [f64; 2] {
    [coord.x, coord.y].map(|number| number.to_f64().unwrap_or(f64::NAN))
}

fn vertices<T: CoordNum>(line: &LineString<T>) -> impl Iterator<Item = [f64; 2]> {
    line.coords().copied().map(position)
}

trait Shape {
    fn add_to(&self, feature: Feature) -> Feature;
}

fn add_all<S: Shape>(shapes: &[S], feature: Feature) -> Feature {
    shapes.iter().fold(feature, |feature, shape| shape.add_to(feature))
}

macro_rules! shapes {
    ($($type:ident: |$shape:ident, $feature:ident| $added:expr;)+) => {$(
        impl<T: CoordNum> Shape for $type<T> {
            fn add_to(&self, $feature: Feature) -> Feature {
                let $shape = self;
                $added
            }
        }

        impl<T: CoordNum> From<&$type<T>> for Feature {
            fn from(shape: &$type<T>) -> Self {
                shape.add_to(Self::default())
            }
        }

        impl<T: CoordNum> From<$type<T>> for Feature {
            fn from(shape: $type<T>) -> Self {
                Self::from(&shape)
            }
        }
    )+};
}

shapes! {
    Point: |point, feature| feature.with_point(position(point.0));
    Line: |line, feature| feature.with_line([line.start, line.end].map(position));
    LineString: |line, feature| feature.with_line(vertices(line));
    Polygon: |polygon, feature| feature.with_polygon(iter::once(polygon.exterior()).chain(polygon.interiors()).map(vertices));
    Rect: |rect, feature| rect.to_polygon().add_to(feature);
    Triangle: |triangle, feature| triangle.to_polygon().add_to(feature);
    MultiPoint: |points, feature| add_all(&points.0, feature);
    MultiLineString: |lines, feature| add_all(&lines.0, feature);
    MultiPolygon: |polygons, feature| add_all(&polygons.0, feature);
    GeometryCollection: |collection, feature| add_all(&collection.0, feature);
    Geometry: |geometry, feature| match geometry {
        Geometry::Point(shape) => shape.add_to(feature),
        Geometry::Line(shape) => shape.add_to(feature),
        Geometry::LineString(shape) => shape.add_to(feature),
        Geometry::Polygon(shape) => shape.add_to(feature),
        Geometry::Rect(shape) => shape.add_to(feature),
        Geometry::Triangle(shape) => shape.add_to(feature),
        Geometry::MultiPoint(shape) => shape.add_to(feature),
        Geometry::MultiLineString(shape) => shape.add_to(feature),
        Geometry::MultiPolygon(shape) => shape.add_to(feature),
        Geometry::GeometryCollection(shape) => shape.add_to(feature),
    };
}
