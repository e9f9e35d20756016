//! Makes an index of the kind that has this name.

use std::ops::Range;

use abreast::jobs::Route;
use abreast::prelude::*;
use pyo3::PyResult;

use crate::arguments::{Arguments, Number, unknown, value_error};
use crate::searches::{Built, built};

/// The first array holds the vertices, and for a route in 3D the second is the way up. `indices` has the corners of
/// triangles; or where each ring starts and the last ends, and then perhaps the same for the rings of each polygon.
pub fn build<T: Number>(kind: &str, dimension: usize, arrays: &[&[T]], indices: &[Vec<u32>]) -> Built<T> {
    let a = Arguments::new(arrays);
    match (kind, dimension, arrays, indices) {
        ("mesh", 3, _, [corners]) => built(MeshIndex::<T>::new(a.next(), corners.as_chunks().0)),
        ("points", 2, ..) => built(PointIndex::<Vector2<T>>::new(a.next())),
        ("points", 3, ..) => built(PointIndex::<Vector3<T>>::new(a.next())),
        ("segments", 2, ..) => built(SegmentIndex::<Vector2<T>>::new(a.next())),
        ("segments", 3, ..) => built(SegmentIndex::<Vector3<T>>::new(a.next())),
        ("polygons", 2, [vertices], [rings]) => {
            built(PolygonIndex::<T>::new(cut(vertices.as_chunks::<2>().0, rings)?))
        }
        ("polygons", 2, [vertices], [rings, polygons]) => {
            built(PolygonIndex::<T>::from_polygons(cut(&cut(vertices.as_chunks::<2>().0, rings)?, polygons)?))
        }
        ("route", 2, ..) => built(Route::<Vector2<T>>::new(a.next())),
        ("route", 3, &[_, &[x, y, z]], _) => {
            built(Route::<Vector3<T>>::new(a.next()).map(|route| route.with_up(Vector3::new(x, y, z))))
        }
        _ => unknown(kind),
    }
}

/// The items between each two `offsets`.
fn cut<'a, I>(items: &'a [I], offsets: &[u32]) -> PyResult<Vec<&'a [I]>> {
    offsets.windows(2).map(|ends| part(items, ends[0] as usize..ends[1] as usize)).collect()
}

/// Only a damaged pickle has a range that does not fit.
pub fn part<I>(items: &[I], range: Range<usize>) -> PyResult<&[I]> {
    items.get(range).ok_or_else(|| value_error("the parts of this index do not match its vertices"))
}
