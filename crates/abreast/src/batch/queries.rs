//! One line for each query.

use super::kernel::lift;
use crate::math::*;
use crate::query::Closest;
use crate::shape::*;

lift! {
    point_segment<V>(point: V, segment: Segment<V>) -> Closest<V>, cost 35;
    ray_plane<V>(ray: Ray<V>, plane: Plane<V>) -> V::Float, cost 25;
    reflect<V>(vector: V, normal: V) -> V, cost 30;
    slerp<T>(from: Quaternion<T>, to: Quaternion<T>, t: T) -> Quaternion<T>, cost 90;
}
