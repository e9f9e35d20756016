//! The fields of each of this crate's records.

use crate::math::*;
use crate::query::*;
use crate::record;
use crate::shape::*;

record!(Quaternion<T: Scalar> { x: T, y: T, z: T, w: T } numbers);

record!(Segment<V: PlainVector> { start: V, end: V } numbers);
record!(Ray<V: PlainVector> { origin: V, direction: V } numbers);
record!(Plane<V: PlainVector> { point: V, normal: V } numbers);

record!(Closest<V: PlainVector> { distance: V::Float, distance_squared: V::Float, point: V, t: V::Float });
